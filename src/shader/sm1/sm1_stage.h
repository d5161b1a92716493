/* SPDX-License-Identifier: MIT */

/*
 * What Direct3D 9's programmable and fixed stages have in common: the state that shapes them, how
 * they link, and their constant buffers.
 *
 * The generated shaders do fog, flat shading, point size and sprite coordinates. They leave these
 * to Gallium's state: the alpha test, sRGB writes, the half-pixel convention, and clip planes,
 * which set_clip_state takes exactly as the program gave them, for either kind of vertex stage.
 * Sampler n reads view n with sampler state n; the vertex samplers are 0 to 3 of their own stage.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

struct nir_shader;
struct pipe_screen;

#define SM1_VERTEX_SAMPLERS 4
#define SM1_PIXEL_SAMPLERS  16
#define SM1_TEXTURE_STAGES  8
#define SM1_RENDER_STATES   256
#define SM1_STAGE_STATES    36
#define SM1_MAX_INPUTS      16

/* A pixel shader's inputs, and the fog factor. */
#define SM1_MAX_VARYINGS (SM1_MAX_INPUTS + 1)

/* Pretransformed vertices may supply every varying, besides their position and point size. */
#define SM1_MAX_SIGNATURE (SM1_MAX_VARYINGS + 2)

/* D3DDECLUSAGE */
enum sm1_usage {
   SM1_USAGE_POSITION,
   SM1_USAGE_BLENDWEIGHT,
   SM1_USAGE_BLENDINDICES,
   SM1_USAGE_NORMAL,
   SM1_USAGE_PSIZE,
   SM1_USAGE_TEXCOORD,
   SM1_USAGE_TANGENT,
   SM1_USAGE_BINORMAL,
   SM1_USAGE_TESSFACTOR,
   SM1_USAGE_POSITIONT,
   SM1_USAGE_COLOR,
   SM1_USAGE_FOG,
   SM1_USAGE_DEPTH,
   SM1_USAGE_SAMPLE,
   SM1_USAGE_COUNT,
};

/* A usage and its index, 0 to 15, in one byte. */
#define SM1_SEMANTIC(usage, index)   ((uint8_t)((usage) << 4 | (index)))
#define SM1_SEMANTIC_USAGE(semantic) ((semantic) >> 4)
#define SM1_SEMANTIC_INDEX(semantic) ((semantic) & 15)
#define SM1_SEMANTIC_COUNT           256

/* What the fog stage blends by. No declaration can name it. */
#define SM1_SEMANTIC_FOG_FACTOR SM1_SEMANTIC(SM1_USAGE_COUNT, 0)

/*
 * Semantics in slot order, with zeros past the count. Stages link through one: the pixel stage
 * lists what it reads, and the vertex stage is built to write entry i to VARYING_SLOT_VAR0 + i,
 * with Direct3D's default for whatever it does not compute.
 */
struct sm1_signature {
   uint8_t count;
   uint8_t semantics[SM1_MAX_SIGNATURE];
};

/* What a sampler has bound: one kind, and perhaps a flag. */
enum sm1_texture {
   SM1_TEXTURE_NONE, /* Reads (0, 0, 0, 1) without touching the slot. */
   SM1_TEXTURE_2D,
   SM1_TEXTURE_CUBE,
   SM1_TEXTURE_VOLUME,
   SM1_TEXTURE_KIND_MASK = 3,
   SM1_TEXTURE_SHADOW = 1 << 2, /* The sampler state compares; the result fills all channels. */
   SM1_TEXTURE_FETCH4 = 1 << 3, /* FETCH4 is on, and the format is one that it applies to. */
};

/*
 * An input that is a texel of the displacement map. Its vertex element holds the coordinates, and
 * in w, 2 to the power of the LOD. Each kind has a sampler of its own, after the shader's.
 */
enum sm1_lookup_kind {
   SM1_LOOKUP_NONE,
   SM1_LOOKUP_FILTERED,
   SM1_LOOKUP_PRESAMPLED,
};

#define SM1_LOOKUP_SAMPLER(kind) (SM1_VERTEX_SAMPLERS - 1 + (kind))
#define SM1_VERTEX_TEXTURES      (SM1_LOOKUP_SAMPLER(SM1_LOOKUP_PRESAMPLED) + 1)

/* The driver keeps this current. Render and stage states are raw, and may hold any value. */
struct sm1_state {
   uint32_t render[SM1_RENDER_STATES];                   /* By D3DDDIRENDERSTATETYPE. */
   uint32_t stage[SM1_TEXTURE_STAGES][SM1_STAGE_STATES]; /* By D3DDDITEXTURESTAGESTATETYPE. */
   uint8_t pixel_textures[SM1_PIXEL_SAMPLERS];           /* enum sm1_texture */
   uint8_t vertex_textures[SM1_VERTEX_TEXTURES];
   float projection[4][4]; /* As D3DMATRIX. It decides whether table fog uses z or w. */

   /* The vertex declaration: how many components each semantic has, and 0 if it is absent. */
   uint8_t components[SM1_SEMANTIC_COUNT];
   bool color_indices; /* BLENDINDICES has the type D3DCOLOR. */
   bool vertex_shader; /* One is set, and the declaration has no POSITIONT. */
   bool points;        /* The draw makes points, by its primitive type or the fill mode. */

   const uint8_t *lookups; /* enum sm1_lookup_kind by semantic, or NULL for none */
};

/* Constant buffer slots, the same in both stages. */
enum sm1_buffer {
   SM1_BUFFER_FLOATS,      /* float[][4]; reads past the bound size give 0. */
   SM1_BUFFER_INTEGERS,    /* struct sm1_integers */
   SM1_BUFFER_STATE,       /* struct sm1_vertex_constants or struct sm1_pixel_constants */
   SM1_BUFFER_DEFINITIONS, /* See struct sm1_info. */
   SM1_BUFFER_FIXED,       /* struct fixed_vertex_constants */
   SM1_BUFFER_WORLD,       /* struct fixed_world[] */
   SM1_BUFFER_SOFTWARE,    /* struct sm1_software_integers */
};

#define SM1_INTEGERS          16
#define SM1_SOFTWARE_INTEGERS 2048

struct sm1_integers {
   int32_t integers[SM1_INTEGERS][4];
   uint32_t booleans[SM1_INTEGERS]; /* Any value but zero is true. */
};

/* The software models read from here those that the other structure lacks. */
struct sm1_software_integers {
   int32_t integers[SM1_SOFTWARE_INTEGERS][4];
   uint32_t booleans[SM1_SOFTWARE_INTEGERS];
};

struct sm1_vertex_constants {
   float point_size, point_size_min, point_size_max, padding;
};

struct sm1_fog_constants {
   float end, scale, density, padding; /* Linear fog is (end - distance) * scale. */
};

struct sm1_pixel_constants {
   float fog_color[4];
   struct sm1_fog_constants fog;
   float texture_factor[4];
   struct {
      float bump_matrix[4]; /* 00, 01, 10, 11 */
      float luminance_scale, luminance_offset, padding[2];
      float constant[4];
   } stages[SM1_TEXTURE_STAGES];
};

void sm1_unpack_color(float rgba[4], uint32_t argb);

/* Both serve the programmable and the fixed stage, and read only render and stage states. */
void sm1_vertex_constants_init(struct sm1_vertex_constants *constants,
                               const struct sm1_state *state);
void sm1_pixel_constants_init(struct sm1_pixel_constants *constants, const struct sm1_state *state);

/* The first four are D3DFOGMODE. */
enum sm1_fog {
   SM1_FOG_NONE,
   SM1_FOG_EXP,
   SM1_FOG_EXP2,
   SM1_FOG_LINEAR,
   SM1_FOG_FACTOR, /* The vertex stage has computed it. */
};

/* The part of a pixel key that does not depend on what computes the colour. */
struct sm1_raster_key {
   uint8_t fog; /* enum sm1_fog */
   bool fog_from_w;
   bool flat;
   bool sprite;
};
