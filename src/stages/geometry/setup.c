/* SPDX-License-Identifier: MIT */

#include "stages/geometry/setup.h"

#include "util/format/u_format.h"

#include "stages/shader.h"

static struct viewport
describe_viewport(const struct state *state, unsigned number)
{
   const struct pipe_viewport_state *given = &state->viewports[number];
   const struct pipe_scissor_state *scissor = &state->scissors[number];
   struct viewport viewport = {
      {given->scale[0], given->scale[1], given->scale[2], 1},
      {given->translate[0], given->translate[1], given->translate[2], 0},
      {0, 0, state->framebuffer.width, state->framebuffer.height},
   };

   if (state->rasterizer->scissor)
      viewport.bounds =
         rect_intersect(viewport.bounds,
                        (struct rect){scissor->minx, scissor->miny, scissor->maxx, scissor->maxy});
   return viewport;
}

/* §15.10 */
static float
depth_unit(const struct state *state)
{
   const struct pipe_surface *surface = state->framebuffer.zsbuf;
   const struct util_format_description *format =
      util_format_description(surface ? surface->format : PIPE_FORMAT_Z24X8_UNORM);
   const struct util_format_channel_description *depth = &format->channel[format->swizzle[0]];

   return depth->type == UTIL_FORMAT_TYPE_FLOAT ? 0 : 1.0 / BITFIELD64_MASK(depth->size);
}

void
setup_init(struct setup *setup, const struct state *state, const struct jit_shader_info *last)
{
   const struct pipe_rasterizer_state *rasterizer = state->rasterizer;
   const struct jit_shader_info *pixel = stage_info(&state->stages[PIPE_SHADER_FRAGMENT]);
   const uint32_t inputs = pixel ? pixel->inputs : 0;
   const unsigned first = inputs ? ffs(inputs) - 1 : 0;

   setup->rasterizes = !rasterizer->rasterizer_discard && last->writes_position;
   setup->place_mesh = WIDE_CHOOSE(place_mesh);
   setup->shader = last;
   setup->state = *rasterizer;
   for (unsigned i = 0; i < (last->writes_viewport ? PIPE_MAX_VIEWPORTS : 1); i++)
      setup->viewports[i] = describe_viewport(state, i);
   setup->layers = state->framebuffer.layers;

   setup->clip_distances = rasterizer->clip_plane_enable;
   setup->cull_distances = BITFIELD_RANGE(last->clip_distances, last->cull_distances);
   if (last->clip_distances || last->cull_distances)
      setup->clip_distances = BITFIELD_MASK(last->clip_distances);
   setup->depth_planes =
      rasterizer->depth_clip_near * OUTSIDE_NEAR | rasterizer->depth_clip_far * OUTSIDE_FAR;
   setup->planes = state->clip_planes;

   setup->attributes_offset_B = (JIT_VERTEX_GENERIC + first) * JIT_REGISTER_B;
   setup->attributes_B = (util_last_bit(inputs) - first) * JIT_REGISTER_B;
   setup->linear_attributes = pixel ? pixel->linear_inputs >> first : 0;

   setup->has_depth_bias = rasterizer->offset_units != 0 || rasterizer->offset_scale != 0;
   setup->depth_unit = depth_unit(state);
}

float
setup_distance(const struct setup *setup, const uint8_t *vertex, unsigned number)
{
   const struct jit_shader_info *shader = setup->shader;

   if (shader->clip_distances || shader->cull_distances)
      return ((const float *)(vertex + JIT_VERTEX_DISTANCES * JIT_REGISTER_B))[number];

   const float *p = (const float *)(vertex + (shader->writes_clip_position
                                                 ? JIT_VERTEX_CLIP_POSITION * JIT_REGISTER_B
                                                 : 0));
   const float *plane = setup->planes.ucp[number];
   return p[0] * plane[0] + p[1] * plane[1] + p[2] * plane[2] + p[3] * plane[3];
}
