/* SPDX-License-Identifier: MIT */

/* Places a mesh's vertices on the screen, and sorts its primitives by what clipping does to them.
 */

#include "util/format/u_format.h"

#include "stages/geometry/batch.h"

static struct viewport
describe_viewport(const struct state *state, unsigned number)
{
   const struct pipe_viewport_state *given = &state->viewports[number];
   const struct pipe_scissor_state *scissor = &state->scissors[number];
   struct viewport viewport = {
      .depth_range = {0, 1}, .bounds = {0, 0, state->framebuffer.width, state->framebuffer.height}};

   memcpy(viewport.scale, given->scale, sizeof(viewport.scale));
   memcpy(viewport.offset, given->translate, sizeof(viewport.offset));
   if (state->rasterizer->depth_clamp)
      memcpy(viewport.depth_range, state->depth_ranges[number], sizeof(viewport.depth_range));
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
   setup->shader = last;
   setup->state = *rasterizer;
   for (unsigned i = 0; i < (last->writes_viewport ? PIPE_MAX_VIEWPORTS : 1); i++)
      setup->viewports[i] = describe_viewport(state, i);
   setup->layers = state->framebuffer.layers;

   setup->clip_distances = rasterizer->clip_plane_enable;
   setup->cull_distances = BITFIELD_RANGE(last->clip_distances, last->cull_distances);
   if (last->clip_distances || last->cull_distances)
      setup->clip_distances = BITFIELD_MASK(last->clip_distances);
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

/* Depth comes from a true division, so that z = w is the far plane exactly. */
static ALWAYS_INLINE void
place_corner(const struct setup *setup, const struct viewport *viewport, struct corner *corner)
{
   const float *position = (const float *)corner->vertex;
   const float z = position[2], w = position[3], inverse_w = 1 / w;
   const float x = position[0] * inverse_w * viewport->scale[0] + viewport->offset[0];
   const float y = position[1] * inverse_w * viewport->scale[1] + viewport->offset[1];
   const float depth = z / w * viewport->scale[2] + viewport->offset[2];
   unsigned outcodes = (setup->state.depth_clip_near && z < 0) * OUTSIDE_NEAR |
                       (setup->state.depth_clip_far && z > w) * OUTSIDE_FAR;

   if (inverse_w > 0 && fabsf(x) <= GUARD_BAND_PX && fabsf(y) <= GUARD_BAND_PX && !isnan(depth))
      corner->place = (struct point){lrintf(x * SUBPIXELS), lrintf(y * SUBPIXELS)};
   else
      outcodes |= OUTSIDE_GUARD_BAND;

   u_foreach_bit(i, setup->clip_distances | setup->cull_distances)
      outcodes |= !(setup_distance(setup, corner->vertex, i) >= 0) << i;

   corner->depth = depth;
   corner->inverse_w = inverse_w;
   corner->outcodes = outcodes;
   corner->kept = NULL;
}

static ALWAYS_INLINE struct corner *
find_corner(const struct source *source, const struct mesh *mesh, unsigned number, uint32_t tag)
{
   struct corner *corner = (struct corner *)source->batch->corners.data + number;

   if (corner->tag != tag) {
      corner->tag = tag;
      corner->vertex = mesh_vertex(mesh, number);
      place_corner(source->setup, source->viewport, corner);
   }
   return corner;
}

/* Forgets all corners. A tag is a generation plus a viewport's number, and is never 0. */
static void
next_generation(struct batch *batch, bool is_new_memory)
{
   batch->generation += PIPE_MAX_VIEWPORTS;
   if (is_new_memory || !batch->generation) {
      memset(batch->corners.data, 0, batch->corners.size_B);
      batch->generation = PIPE_MAX_VIEWPORTS;
   }
}

/* An index that is out of range chooses the first (§15.8.1, §15.15). */
static void
read_leading_vertex(struct source *source, const uint8_t *vertex)
{
   const struct setup *setup = source->setup;
   const struct jit_vertex_scalars *scalars =
      (const void *)(vertex + JIT_VERTEX_SCALARS * JIT_REGISTER_B);

   if (setup->shader->writes_viewport)
      source->viewport =
         &setup->viewports[scalars->viewport < PIPE_MAX_VIEWPORTS ? scalars->viewport : 0];
   if (setup->shader->writes_layer)
      source->layer = scalars->layer < setup->layers ? scalars->layer : 0;
   if (setup->shader->writes_primitive)
      source->id = scalars->primitive;
}

/* Returns how many primitives leave the clipper. */
static ALWAYS_INLINE unsigned
set_up(struct source *source, const struct mesh *mesh, const uint32_t *indices, unsigned size)
{
   const struct setup *setup = source->setup;
   const uint32_t tag = source->batch->generation + (source->viewport - setup->viewports);
   unsigned any = 0, all = ~OUTSIDE_GUARD_BAND;
   struct corner *corners[3] = {NULL};

   for (unsigned i = 0; i < size; i++) {
      corners[i] = find_corner(source, mesh, indices[i], tag);
      any |= corners[i]->outcodes;
      all &= corners[i]->outcodes;
   }
   source->leading = corners[0];

   if (all || (size == 1 && any))
      return 0;
   if (any & ~setup->cull_distances)
      return clip_and_draw(source, &(struct polygon){size, {corners[0], corners[1], corners[2]}});

   if (size == 3)
      shape_triangle(source, corners[0], corners[1], corners[2]);
   else if (size == 2)
      shape_line(source, corners[0], corners[1]);
   else
      shape_point(source, corners[0]);
   return 1;
}

void
setup_mesh(struct batch *batch, const struct mesh *mesh)
{
   const struct setup *setup = &batch->draw->setup;
   const size_t old_B = batch->corners.size_B;
   struct source source = {batch, setup, setup->viewports};
   unsigned survivors = 0;

   if (mesh->size > 3 ||
       !batch_reserve(batch, &batch->corners, mesh->vertex_count * sizeof(struct corner)))
      return;

   next_generation(batch, batch->corners.size_B != old_B);
   for (unsigned i = 0; i < mesh->count && !batch->failed; i++) {
      const uint32_t *indices = &mesh->indices[(size_t)i * mesh->size];

      source.id = mesh_id(mesh, i);
      source.followers = mesh->count - 1 - i;
      if (setup->shader->first_output < 0)
         read_leading_vertex(&source, mesh_vertex(mesh, indices[0]));
      survivors += mesh->size == 3 ? set_up(&source, mesh, indices, 3)
                                   : set_up(&source, mesh, indices, mesh->size);

      if (batch->arena->used_B > batch->full_B) {
         batch_hand_over(batch);
         next_generation(batch, false);
      }
   }
   batch->binned.counts.pipeline.c_invocations += mesh->count;
   batch->binned.counts.pipeline.c_primitives += survivors;
}
