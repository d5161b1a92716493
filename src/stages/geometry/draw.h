/* SPDX-License-Identifier: MIT */

/* What the stages before the rasterizer know of a draw. All threads read it. */

#pragma once

#include "stages/geometry/assembly.h"
#include "stages/geometry/setup.h"
#include "stages/state.h"

struct fetcher {
   struct jit_code *code; /* NULL if the element or its buffer is missing, which gives four zeros */
   const uint8_t *data;
   uint32_t stride_B, elements, divisor;
   struct pipe_resource *buffer;
};

/* A shader that runs before the rasterizer. */
struct program {
   const struct jit_shader_info *info; /* NULL if the stage is empty */
   struct jit_code *code;
   struct jit_bindings bindings;

   unsigned vertex_B, position_B; /* the size of an output vertex, and where its position is */
   bool has_gaps;                 /* a later stage reads what it does not write */
};

struct draw {
   struct assembler assembler;
   uint32_t base_vertex, first_instance;

   unsigned fetcher_count;
   struct fetcher fetchers[JIT_REGISTERS];

   struct program programs[PIPE_SHADER_TYPES];
   const struct program *last;
   unsigned frame_B;
   bool is_serial; /* the order of its accesses to UAVs shows, so batches run one at a time */

   const struct nir_xfb_info *stream_output; /* or NULL */
   struct setup setup;
};

void draw_init_context(struct pipe_context *pipe);
void stream_output_init_context(struct pipe_context *pipe);
