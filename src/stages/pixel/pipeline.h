/* SPDX-License-Identifier: MIT */

/* What happens to a draw's pixels, worked out from the state and recorded in the scene. */

#pragma once

#include "stages/scene.h"
#include "stages/state.h"
#include "stages/wide.h"

typedef void command_rasterizer(struct pixel_list *list, const struct command *command,
                                struct rect tile);
WIDE_DECLARE(command_rasterizer, rasterize_command);

struct pixel_pipeline {
   struct jit_pixel_state state;

   /* In the order in which they run, with the shader after the first. Any may be NULL. */
   struct jit_code *early_depth, *coverage, *late_depth, *merges[PIPE_MAX_COLOR_BUFS];

   unsigned targets;                /* those with a merge */
   unsigned capacity;               /* the blocks that the steps take at once */
   unsigned primitive_B, outputs_B; /* for each of them */
   bool clears_outputs;             /* a step reads one that the shader leaves out */
   bool has_shader, runs_shader, counts_early, smooths_lines;
   bool writes_depth, scatters, is_conservative;

   unsigned positions; /* that the rasterizer tests: 1, or one for each of its samples */
   unsigned sample_mask;
   bool per_sample;
   bool is_plain; /* one sample, which is not masked */

   command_rasterizer *rasterize;
   unsigned attribute_count;
   uint32_t flat_attributes;
   float depth_ranges[PIPE_MAX_VIEWPORTS][2];
};

struct pixel_draw {
   const struct pixel_pipeline *pipeline;
   struct jit_bindings bindings;
   struct jit_code *shader;
   uint32_t frame_B;        /* or 0 if all blocks can share one */
   struct query_mark *mark; /* or NULL */
};

struct pixels {
   struct pixel_pipeline pipeline;
   size_t reserved_B; /* by each worker */

   uint64_t scene; /* that these two are in */
   const struct pixel_draw *recorded;
   struct pixel_draw draw;
};

/* A buffer has one row, which the tiles of other views of it divide otherwise. */
static inline enum scene_access
pixels_target_access(const struct pipe_surface *surface)
{
   return surface->texture->target == PIPE_BUFFER ? SCENE_SCATTERS : SCENE_WRITES;
}

/* steps.c. It reports a failure. */
bool pixels_choose_steps(struct context *context, struct pixel_pipeline *pipeline);

/* Before a draw. It may end the scene, and reports a failure. */
bool pixels_prepare(struct context *context);

/* The draw in the scene that is being built, which may be a new one. NULL for lack of memory. */
const struct pixel_draw *pixels_record(struct context *context);
