/* SPDX-License-Identifier: MIT */

/* What is bound. Setters record it and mark it dirty; a draw works out the rest. */

#pragma once

#include "jit/shader/shader.h"
#include "stages/arena.h"

enum dirty {
   DIRTY_VERTEX_INPUT = 1 << 0,
   DIRTY_SETUP = 1 << 1,  /* what places primitives on the screen */
   DIRTY_OUTPUT = 1 << 2, /* what happens to pixels, but for their shader's slots */
   DIRTY_COUNTS = 1 << 3,
   DIRTY_ALL = (1 << 4) - 1,
};

enum stage_dirty {
   DIRTY_CONSTANTS = 1 << 0,
   DIRTY_VIEWS = 1 << 1,
   DIRTY_SAMPLERS = 1 << 2,
   DIRTY_IMAGES = 1 << 3,
   DIRTY_TABLES = (1 << 4) - 1,
   DIRTY_VARIANT = 1 << 4,
};

struct sampler_view {
   struct pipe_sampler_view base;
   struct jit_view jit;
   struct lp_static_texture_state key;
};

struct sampler {
   struct jit_sampler jit;
   struct lp_static_sampler_state key;
};

struct constants {
   struct pipe_resource *buffer; /* or NULL, if they are in the copy */
   struct scratch copy;
   const uint8_t *data;
   unsigned size_B;
};

struct stage {
   unsigned dirty;
   struct stages_shader *shader;
   struct jit_code *code;

   struct constants constants[JIT_CONSTANT_SLOTS];
   struct pipe_sampler_view *views[PIPE_MAX_SHADER_SAMPLER_VIEWS];
   const struct sampler *samplers[PIPE_MAX_SAMPLERS];
   struct pipe_image_view images[PIPE_MAX_SHADER_IMAGES];
   struct pipe_shader_buffer counters[PIPE_MAX_SHADER_IMAGES]; /* of the image in the same slot */
};

struct vertex_elements {
   struct pipe_vertex_element elements[PIPE_MAX_ATTRIBS];
};

struct stream_target {
   struct pipe_stream_output_target base;
   unsigned filled_B;
};

struct state {
   unsigned dirty;
   struct stage stages[PIPE_SHADER_TYPES];

   const struct vertex_elements *elements;
   struct pipe_vertex_buffer vertex_buffers[PIPE_MAX_ATTRIBS];
   unsigned vertex_buffer_count, patch_vertices;
   struct pipe_stream_output_target *stream_targets[PIPE_MAX_SO_BUFFERS];

   const struct pipe_rasterizer_state *rasterizer;
   struct pipe_viewport_state viewports[PIPE_MAX_VIEWPORTS];
   float depth_ranges[PIPE_MAX_VIEWPORTS][2];
   struct pipe_scissor_state scissors[PIPE_MAX_VIEWPORTS];
   struct pipe_clip_state clip_planes;

   struct pipe_framebuffer_state framebuffer;
   const struct pipe_blend_state *blend;
   const struct pipe_depth_stencil_alpha_state *depth_stencil;
   struct pipe_blend_color blend_color;
   struct pipe_stencil_ref stencil_reference;
   unsigned sample_mask;
   bool per_sample;

   bool is_counted; /* by queries */
};

void state_init_context(struct pipe_context *pipe);
void slots_init_context(struct pipe_context *pipe);

/* NULL for lack of memory. */
struct state *state_create(bool is_counted);
void state_destroy(struct state *state);
