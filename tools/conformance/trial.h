/* SPDX-License-Identifier: MIT */

/*
 * A trial is one conformance case: a texture, a sampler, an instruction, and that instruction's
 * operands for each pixel of a small target. The operands reach the shader as floats in memory, so
 * the reference knows them exactly.
 */

#pragma once

#include <stdio.h>

#include "base/name.h"
#include "random.h"
#include "reference/format/format.h"

#define TRIAL_SIDE   16
#define TRIAL_PIXELS (TRIAL_SIDE * TRIAL_SIDE)

/* Consecutive cases share all that the driver compiles into a shader. */
#define TRIALS_PER_VARIANT 16

#define TRIAL_MAX_LEVELS 12
#define TRIAL_MAX_LAYERS 18

enum family {
   FAMILY_POINT,
   FAMILY_LINEAR,
   FAMILY_ANISOTROPIC,
   FAMILY_COMPARISON,
   FAMILY_MINIMUM,
   FAMILY_MAXIMUM,
   FAMILY_ONE_BIT,
   FAMILY_TENT,
   FAMILY_GAUSSIAN,
   FAMILY_GATHER,
   FAMILY_LOD,
   FAMILY_LOAD,
   FAMILY_COUNT,
};

enum stage {
   STAGE_PIXEL,
   STAGE_VERTEX,
   STAGE_GEOMETRY,
   STAGE_HULL,
   STAGE_DOMAIN,
   STAGE_COMPUTE,
   STAGE_FIXED, /* Direct3D 9's texture stages, which interpolate their coordinates */
};

enum instruction {
   INSTRUCTION_SAMPLE,
   INSTRUCTION_SAMPLE_B,
   INSTRUCTION_SAMPLE_C,
   INSTRUCTION_PROJECT, /* Direct3D 9's texldp */
   INSTRUCTION_LOD,
   INSTRUCTION_SAMPLE_D,
   INSTRUCTION_SAMPLE_L,
   INSTRUCTION_SAMPLE_C_LZ,
   INSTRUCTION_GATHER,
   INSTRUCTION_GATHER_C,
   INSTRUCTION_LD,
};

/* How the operands are spread over the target. */
enum pattern {
   PATTERN_SCATTERED, /* each quad, or each pixel, on its own */
   PATTERN_PLANE,     /* one mapping for all, as real draws have and fast paths look for */
   PATTERN_EXTREME,   /* scattered, with NaN, infinite and huge values */
};

extern const struct name api_names[], family_names[];

/* Indices of Direct3D 9's sampler states. */
enum d3d9_state {
   STATE_ADDRESSU = 1,
   STATE_BORDERCOLOR = 4,
   STATE_MAGFILTER,
   STATE_MINFILTER,
   STATE_MIPFILTER,
   STATE_MIPMAPLODBIAS,
   STATE_MAXMIPLEVEL,
   STATE_MAXANISOTROPY,
   STATE_SRGBTEXTURE,
};

struct operands {
   float coordinates[3], layer;
   float ddx[3], ddy[3]; /* for instructions that take them from the quad, what it will give */
   float lod;            /* the bias, the level, or texldp's divisor (a power of two) */
   float compare;
};

struct trial {
   enum reference_api api;
   uint32_t seed, number;
   enum family family;
   enum stage stage;
   enum instruction instruction;
   int offset[3];
   unsigned channel;

   struct reference_d3d10_state d3d10;
   uint32_t d3d9[REFERENCE_D3D9_STATE_COUNT];
   bool fetch4;
   unsigned kernel_width, kernel_height;

   /* The resource, and then the part of it that the view shows. */
   const struct reference_format *format;
   enum reference_kind kind;
   unsigned size[3], level_count, layer_count;
   unsigned first_level, view_levels, first_layer, view_layers;
   struct reference_image images[TRIAL_MAX_LAYERS * TRIAL_MAX_LEVELS];
   uint8_t *texels;
   size_t texels_B;

   enum pattern pattern;
   struct operands operands[TRIAL_PIXELS];
};

/* What the driver drew, along rows. Integer formats give integers. */
union pixel {
   float f[4];
   uint32_t u[4];
   int32_t i[4];
};

/* variant.c */

/* The number of variants after which every filter has been drawn. */
unsigned variant_slice_size(enum reference_api api);

/* The number after which every format has been too. */
unsigned variant_default_count(enum reference_api api);

/* Fills in what a case shares with the others of its variant. It allocates nothing. */
void variant_choose(struct trial *trial, enum reference_api api, uint32_t seed, uint32_t number);

void variant_print(FILE *stream, const struct trial *trial);

/* trial.c */

/* Completes a case after variant_choose. Returns false if memory is short. */
bool trial_generate(struct trial *trial);

/* Makes zeroed images for the resource as it is described. */
bool trial_allocate(struct trial *trial);

void trial_finish(struct trial *trial);
void trial_print(FILE *stream, const struct trial *trial);
struct reference_sampler trial_sampler(const struct trial *trial);

/* 40, 41 or 50: the first shader model that has all that the case needs. */
unsigned trial_shader_model(const struct trial *trial);

static inline bool
trial_is_cube(const struct trial *trial)
{
   return trial->kind == REFERENCE_CUBE || trial->kind == REFERENCE_CUBE_ARRAY;
}

static inline bool
trial_is_array(const struct trial *trial)
{
   return trial->kind == REFERENCE_1D_ARRAY || trial->kind == REFERENCE_2D_ARRAY ||
          trial->kind == REFERENCE_CUBE_ARRAY;
}

/* The number of coordinates, apart from the layer. */
static inline unsigned
trial_axes(const struct trial *trial)
{
   return trial->kind <= REFERENCE_1D_ARRAY ? 1 : trial->kind <= REFERENCE_2D_ARRAY ? 2 : 3;
}

static inline bool
trial_uses_quads(const struct trial *trial)
{
   return trial->instruction <= INSTRUCTION_LOD;
}

static inline unsigned
trial_level_size(const struct trial *trial, unsigned level, unsigned axis)
{
   return trial->size[axis] >> level ? trial->size[axis] >> level : 1;
}

/* noise.c */
void noise_block(const struct reference_format *format, uint8_t *block, struct random *random);
void noise_fill(struct trial *trial, struct random *random);

/* operands.c */
void operands_generate(struct trial *trial, struct random *random);
