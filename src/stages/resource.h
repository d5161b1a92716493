/* SPDX-License-Identifier: MIT */

/* Buffers and textures. Rows, layers, levels and samples follow one another, in that order. */

#pragma once

#include "jit/abi.h"

struct stages_resource {
   struct pipe_resource base;
   uint8_t *data;
   void *allocation;      /* NULL if the memory is the caller's */
   struct tiling *tiling; /* of a tiled one, which has no data and no layout */
   struct shadow *shadow; /* what strict mode knows of it, or NULL */
   char *name;            /* the program's, in strict mode; or NULL */

   uint32_t offset_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t row_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t image_B[PIPE_MAX_TEXTURE_LEVELS];
   uint32_t sample_B;

   /* The last scenes that read and that write it. */
   uint64_t read_in, written_in;
};

static inline struct stages_resource *
stages_resource(struct pipe_resource *resource)
{
   return (struct stages_resource *)resource;
}

void resource_init_screen(struct pipe_screen *screen);

static inline unsigned
resource_samples(const struct pipe_resource *resource)
{
   return MAX2(resource->nr_samples, 1);
}

/* How many different places those samples have. */
unsigned resource_sample_positions(const struct pipe_resource *resource);

/* The block at the box's origin. */
uint8_t *resource_address(const struct stages_resource *resource, unsigned level,
                          const struct pipe_box *box, unsigned sample);

struct jit_target resource_target(const struct pipe_surface *surface);
enum jit_target_layout resource_target_layout(const struct pipe_surface *surface);

/* For an empty slot, which can be read but never written. */
extern const struct jit_view resource_no_view;

struct jit_view resource_buffer_view(struct pipe_resource *buffer, enum pipe_format format,
                                     unsigned offset_B, unsigned size_B);
struct jit_view resource_texture_view(struct pipe_resource *texture, unsigned first_level,
                                      unsigned last_level, unsigned first_layer,
                                      unsigned last_layer);
