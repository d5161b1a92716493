/* SPDX-License-Identifier: MIT */

/* The state of the fixed stages. Its objects are copies of Gallium's descriptions. */

#include "util/u_framebuffer.h"
#include "util/u_helpers.h"
#include "util/u_inlines.h"

#include "stages/context.h"
#include "stages/stages.h"

static struct state *
changing(struct pipe_context *pipe, enum dirty dirty)
{
   struct state *state = context_of(pipe)->state;

   state->dirty |= dirty;
   return state;
}

static void *
duplicate(const void *description, size_t size_B)
{
   void *copy = malloc(size_B);

   return copy ? memcpy(copy, description, size_B) : NULL;
}

static void
delete_object(struct pipe_context *pipe, void *object)
{
   free(object);
}

static void *
create_blend(struct pipe_context *pipe, const struct pipe_blend_state *description)
{
   return duplicate(description, sizeof(*description));
}

static void
bind_blend(struct pipe_context *pipe, void *object)
{
   changing(pipe, DIRTY_OUTPUT)->blend = object;
}

static void *
create_depth_stencil(struct pipe_context *pipe,
                     const struct pipe_depth_stencil_alpha_state *description)
{
   return duplicate(description, sizeof(*description));
}

static void
bind_depth_stencil(struct pipe_context *pipe, void *object)
{
   changing(pipe, DIRTY_OUTPUT)->depth_stencil = object;
}

static void *
create_rasterizer(struct pipe_context *pipe, const struct pipe_rasterizer_state *description)
{
   return duplicate(description, sizeof(*description));
}

static void
bind_rasterizer(struct pipe_context *pipe, void *object)
{
   changing(pipe, DIRTY_SETUP | DIRTY_OUTPUT)->rasterizer = object;
}

static void *
create_elements(struct pipe_context *pipe, unsigned count,
                const struct pipe_vertex_element *elements)
{
   struct vertex_elements *object = calloc(1, sizeof(*object));

   if (object)
      memcpy(object->elements, elements, count * sizeof(*elements));
   return object;
}

static void
bind_elements(struct pipe_context *pipe, void *object)
{
   changing(pipe, DIRTY_VERTEX_INPUT)->elements = object;
}

static void
set_vertex_buffers(struct pipe_context *pipe, unsigned count,
                   const struct pipe_vertex_buffer *buffers)
{
   struct state *state = changing(pipe, DIRTY_VERTEX_INPUT);

   util_set_vertex_buffers_count(state->vertex_buffers, &state->vertex_buffer_count, buffers, count,
                                 true);
}

static void
set_patch_vertices(struct pipe_context *pipe, uint8_t count)
{
   changing(pipe, 0)->patch_vertices = count;
}

static void
set_viewports(struct pipe_context *pipe, unsigned first, unsigned count,
              const struct pipe_viewport_state *viewports)
{
   memcpy(&changing(pipe, DIRTY_SETUP)->viewports[first], viewports, count * sizeof(*viewports));
}

void
stages_set_depth_ranges(struct pipe_context *pipe, unsigned count, const float (*ranges)[2])
{
   if (memcmp((const void *)context_of(pipe)->state->depth_ranges, (const void *)ranges,
              count * sizeof(*ranges)) != 0)
      memcpy(changing(pipe, DIRTY_OUTPUT)->depth_ranges, ranges, count * sizeof(*ranges));
}

static void
set_scissors(struct pipe_context *pipe, unsigned first, unsigned count,
             const struct pipe_scissor_state *scissors)
{
   memcpy(&changing(pipe, DIRTY_SETUP)->scissors[first], scissors, count * sizeof(*scissors));
}

static void
set_clip_planes(struct pipe_context *pipe, const struct pipe_clip_state *planes)
{
   changing(pipe, DIRTY_SETUP)->clip_planes = *planes;
}

static void
set_framebuffer(struct pipe_context *pipe, const struct pipe_framebuffer_state *framebuffer)
{
   util_copy_framebuffer_state(&changing(pipe, DIRTY_SETUP | DIRTY_OUTPUT)->framebuffer,
                               framebuffer);
}

static void
set_blend_color(struct pipe_context *pipe, const struct pipe_blend_color *color)
{
   changing(pipe, DIRTY_OUTPUT)->blend_color = *color;
}

static void
set_stencil_reference(struct pipe_context *pipe, const struct pipe_stencil_ref reference)
{
   changing(pipe, DIRTY_OUTPUT)->stencil_reference = reference;
}

static void
set_sample_mask(struct pipe_context *pipe, unsigned mask)
{
   changing(pipe, DIRTY_OUTPUT)->sample_mask = mask;
}

static void
set_min_samples(struct pipe_context *pipe, unsigned count)
{
   changing(pipe, DIRTY_OUTPUT)->per_sample = count > 1;
}

void
state_init_context(struct pipe_context *pipe)
{
   pipe->create_blend_state = create_blend;
   pipe->create_depth_stencil_alpha_state = create_depth_stencil;
   pipe->create_rasterizer_state = create_rasterizer;
   pipe->create_vertex_elements_state = create_elements;
   pipe->bind_blend_state = bind_blend;
   pipe->bind_depth_stencil_alpha_state = bind_depth_stencil;
   pipe->bind_rasterizer_state = bind_rasterizer;
   pipe->bind_vertex_elements_state = bind_elements;
   pipe->delete_blend_state = delete_object;
   pipe->delete_depth_stencil_alpha_state = delete_object;
   pipe->delete_rasterizer_state = delete_object;
   pipe->delete_sampler_state = delete_object;
   pipe->delete_vertex_elements_state = delete_object;

   pipe->set_vertex_buffers = set_vertex_buffers;
   pipe->set_patch_vertices = set_patch_vertices;
   pipe->set_viewport_states = set_viewports;
   pipe->set_scissor_states = set_scissors;
   pipe->set_clip_state = set_clip_planes;
   pipe->set_framebuffer_state = set_framebuffer;
   pipe->set_blend_color = set_blend_color;
   pipe->set_stencil_ref = set_stencil_reference;
   pipe->set_sample_mask = set_sample_mask;
   pipe->set_min_samples = set_min_samples;
}

struct state *
state_create(bool is_counted)
{
   struct state *state = calloc(1, sizeof(*state));

   if (state) {
      state->dirty = DIRTY_ALL;
      state->sample_mask = ~0u;
      state->is_counted = is_counted;
   }
   return state;
}

static void
release_stage(struct stage *stage)
{
   for (unsigned i = 0; i < ARRAY_SIZE(stage->constants); i++) {
      pipe_resource_reference(&stage->constants[i].buffer, NULL);
      scratch_fini(&stage->constants[i].copy);
   }
   for (unsigned i = 0; i < ARRAY_SIZE(stage->views); i++)
      pipe_sampler_view_reference(&stage->views[i], NULL);
   for (unsigned i = 0; i < ARRAY_SIZE(stage->images); i++)
      util_copy_image_view(&stage->images[i], NULL);
   for (unsigned i = 0; i < ARRAY_SIZE(stage->counters); i++)
      util_copy_shader_buffer(&stage->counters[i], NULL);
}

void
state_destroy(struct state *state)
{
   if (!state)
      return;

   for (unsigned i = 0; i < ARRAY_SIZE(state->stages); i++)
      release_stage(&state->stages[i]);
   for (unsigned i = 0; i < state->vertex_buffer_count; i++)
      pipe_vertex_buffer_unreference(&state->vertex_buffers[i]);
   for (unsigned i = 0; i < ARRAY_SIZE(state->stream_targets); i++)
      pipe_so_target_reference(&state->stream_targets[i], NULL);
   util_unreference_framebuffer_state(&state->framebuffer);
   free(state);
}
