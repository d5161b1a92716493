/* SPDX-License-Identifier: MIT */

/*
 * One Direct3D 10 or 11 case: shaders, resources, and a few draws or dispatches. The reference's
 * own description of the pipeline serves the driver's rig too. Its surfaces are those of the
 * images.
 */

#pragma once

#include "conformance/pipeline/family.h"

#define SCENE_IMAGES  14
#define SCENE_PASSES  3
#define SCENE_TEXT_B  32768
#define SCENE_ARENA_B (4 << 20)

enum image_use {
   IMAGE_TARGET,
   IMAGE_DEPTH,
   IMAGE_STREAM,
   IMAGE_UNORDERED,
   IMAGE_RESOURCE,
};

enum image_shape {
   IMAGE_2D,
   IMAGE_1D,
   IMAGE_3D,
   IMAGE_TYPED_BUFFER,
   IMAGE_RAW,
   IMAGE_STRUCTURED,
};

struct image {
   struct reference_surface surface; /* its cells exist while the case runs */
   enum image_use use;
   enum image_shape shape;
   unsigned stride_B;

   /* What it starts with. Without texels it is cleared; stencil is the second value. */
   const uint8_t *texels;
   float clear[4];

   enum {
      IMAGE_UNCOUNTED,
      IMAGE_COUNTER,
      IMAGE_APPEND,
   } counting;
   uint32_t first_count; /* or the offset at which stream output starts */

   /* Its view starts at the second level and layer of a 2D texture, or some way into a buffer. */
   bool inset;

   bool read_only_depth, read_only_stencil;
   bool unordered_records; /* its structures may be in any order */
   bool resolved;
};

struct pass {
   struct reference_pipeline pipeline;
   struct reference_draw draw;
   uint32_t groups[3]; /* with a compute shader */
   bool indirect;

   /* DrawAuto, from what an earlier pass streamed out. */
   struct image *streamed;

   /* It is skipped if the first pass's occlusion predicate has this value. */
   bool predicated, predicate_value;
};

struct scene {
   struct random *fixed, *random;

   unsigned model; /* 40, 41 or 50, which gives the feature level too */
   char texts[REFERENCE_STAGE_COUNT][SCENE_TEXT_B];
   struct reference_instance instances[4];
   struct reference_stream_entry entries[64];

   struct image images[SCENE_IMAGES];
   unsigned image_count;
   bool centre_pattern;

   /* A 2D array texture for t0, and the states of s0 and s1. */
   struct reference_texture texture;
   struct reference_d3d10_state sampler_states[2];
   struct reference_sampler samplers[2];

   /* The next pass, as it is being set up. */
   struct pass next;
   struct pass passes[SCENE_PASSES];
   unsigned pass_count;

   uint32_t counters; /* a bit for each enum reference_counter that is checked */

   size_t arena_used_B;
   _Alignas(16) uint8_t arena[SCENE_ARENA_B];
};

/* A family's data. */
struct recipe {
   void (*build)(struct scene *scene, uint32_t number);
};

void scene_build(struct scene *scene, struct attempt *attempt);
void scene_describe(const struct scene *scene, FILE *stream);

/* Zeros that last as long as the scene. The families' sizes are bounded so that it cannot fail. */
void *scene_allocate(struct scene *scene, size_t size_B);

/* Of one layer and one sample, and full of noise. */
struct image *scene_add_image(struct scene *scene, enum image_use use, enum image_shape shape,
                              const struct reference_format *format, unsigned width,
                              unsigned height);
struct image *scene_add_buffer(struct scene *scene, enum image_use use, unsigned stride_B,
                               unsigned size_B);

/* So many random texels, or blocks. */
const uint8_t *scene_noise(struct scene *scene, const struct reference_format *format,
                           size_t count);

/* After its size has changed. It gets texels, or if it cannot have any, a clear value. */
void scene_fill_image(struct scene *scene, struct image *image);

void scene_add_pass(struct scene *scene);

/* For all stages: 32 registers of integers, and then 32 of floats. */
#define SCENE_CONSTANTS 64
void scene_add_constants(struct scene *scene);

/* Mostly ordinary, and now and then at the edge of what the type can do. */
uint32_t random_word(struct random *random);
float random_float(struct random *random);

enum format_use {
   FORMAT_TARGET,
   FORMAT_BLENDED,
   FORMAT_LOGIC,
   FORMAT_VERTEX,
   FORMAT_BUFFER,
   FORMAT_UNORDERED,
};

const struct reference_format *format_of(uint32_t code);

/* The number wraps around the formats that have the use. */
const struct reference_format *format_for(enum format_use use, uint32_t number);

#define FORMAT_FLOAT4 format_of(2)
#define FORMAT_UINT4  format_of(3)
