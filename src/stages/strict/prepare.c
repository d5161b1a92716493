/* SPDX-License-Identifier: MIT */

/* Works out from the state what a call's threads are to watch. */

#include "util/format/u_format.h"

#include "stages/strict/watch.h"

static struct watched
watch(struct strict *strict, struct pipe_resource *resource, bool stencil)
{
   struct shadow *shadow = shadow_of(resource);

   shadow = shadow && stencil ? shadow->stencil : shadow;
   poison_remove(resource, false);
   stream_prepare(strict, resource);
   return (struct watched){resource, shadow, marks_remain(shadow)};
}

static struct watched
watch_buffer(struct strict *strict, struct pipe_resource *buffer, unsigned offset_B,
             unsigned size_B, unsigned element_B)
{
   struct watched watched = watch(strict, buffer, false);

   watched.offset_B = MIN2(offset_B, buffer->width0);
   watched.size_B = MIN2(size_B, buffer->width0 - watched.offset_B);
   watched.element_B = element_B;
   return watched;
}

static struct watched
watch_texture(struct strict *strict, struct pipe_resource *texture, bool stencil,
              unsigned first_level, unsigned last_level, unsigned first_layer, unsigned last_layer)
{
   struct watched watched = watch(strict, texture, stencil);

   if (watched.shadow) {
      watched.marks = resource_texture_view(&watched.shadow->marks->base, first_level, last_level,
                                            first_layer, last_layer);

      /* All samples share a mark. */
      watched.marks.samples = resource_samples(texture);
      watched.marks.sample_B = 0;
   }
   return watched;
}

static void
watch_constants(struct strict *strict, gl_shader_stage type, unsigned slot)
{
   const struct stage *stage = &strict->context->state->stages[type];
   const struct constants *constants = &stage->constants[slot];
   struct watched *watched = &strict->stages[type].constants[slot];
   unsigned sound_B = constants->size_B;

   *watched = (struct watched){.size_B = constants->size_B, .element_B = JIT_REGISTER_B};
   if (constants->buffer) {
      *watched = watch_buffer(strict, constants->buffer,
                              constants->data - stages_resource(constants->buffer)->data,
                              constants->size_B, JIT_REGISTER_B);
   }

   const unsigned fixed_B = MIN2(stage_info(stage)->constants_B[slot], watched->size_B);
   struct stream *stream = watched->shadow ? watched->shadow->stream : NULL;

   if (watched->has_marks) {
      const uint8_t *marks = watched->shadow->marks->data + watched->offset_B;
      const uint8_t *first = memchr(marks, UNDEFINED_MARK, fixed_B);

      sound_B = first ? first - marks : sound_B;
   }
   for (unsigned at_B = 0; stream && at_B < fixed_B; at_B += JIT_REGISTER_B)
      stream_use(stream, watched->offset_B + at_B, JIT_REGISTER_B);

   strict->watches[type].sound_registers[slot] = sound_B / JIT_REGISTER_B;
   strict->watches[type].unwatched_registers[slot] =
      watched->has_marks || stream ? 0 : watched->size_B / JIT_REGISTER_B;
}

static struct watched
watch_view(struct strict *strict, const struct pipe_sampler_view *view)
{
   if (!view)
      return (struct watched){0};

   struct pipe_resource *resource = view->texture;
   const bool is_volume = resource->target == PIPE_TEXTURE_3D;

   if (resource->target == PIPE_BUFFER) {
      return watch_buffer(strict, resource, view->u.buf.offset, view->u.buf.size,
                          util_format_get_blocksize(view->format));
   }
   if (util_format_get_blockwidth(view->format) != util_format_get_blockwidth(resource->format))
      return (struct watched){0};

   const struct util_format_description *format = util_format_description(view->format);
   const bool stencil = util_format_has_stencil(format) && !util_format_has_depth(format);

   return watch_texture(strict, resource, stencil, view->u.tex.first_level, view->u.tex.last_level,
                        is_volume ? 0 : view->u.tex.first_layer,
                        is_volume ? resource->depth0 - 1u : view->u.tex.last_layer);
}

static struct watched
watch_image(struct strict *strict, const struct pipe_image_view *image)
{
   if (!image->resource)
      return (struct watched){0};
   if (image->resource->target == PIPE_BUFFER) {
      return watch_buffer(strict, image->resource, image->u.buf.offset, image->u.buf.size,
                          util_format_get_blocksize(image->format));
   }
   return watch_texture(strict, image->resource, false, image->u.tex.level, image->u.tex.level,
                        image->u.tex.first_layer, image->u.tex.last_layer);
}

/* A new serial number forgets the earlier calls' accesses. */
static bool
give_cells(struct strict *strict, struct watched *watched)
{
   struct shadow *shadow = watched->shadow;
   const size_t count =
      shadow->marks_B / (watched->element_B ? MIN2(watched->element_B, 4) : 1) + 1;

   if (shadow->serial_call != strict->call_count) {
      shadow->serial_call = strict->call_count;
      if (!++shadow->serial)
         shadow->cell_count = 0;
   }
   if (shadow->cell_count < count) {
      free(shadow->cells);
      shadow->cells = calloc(count, RACE_CELL_B);
      shadow->cell_count = shadow->cells ? count : 0;
      shadow->serial = 1;
   }
   watched->has_cells = shadow->cells;
   return shadow->cells;
}

static bool
watch_stage(struct strict *strict, gl_shader_stage type, bool may_race)
{
   const struct stage *stage = &strict->context->state->stages[type];
   const struct jit_shader_info *info = stage_info(stage);
   struct watched_stage *watched = &strict->stages[type];
   struct jit_view *twin = &watched->twins[JIT_TWIN_RANK];
   struct jit_sampler *sampler = watched->samplers;
   unsigned view;

   watched->info = info;
   u_foreach_bit(slot, info->constants)
      watch_constants(strict, type, slot);

   BITSET_FOREACH_SET(view, info->views, PIPE_MAX_SHADER_SAMPLER_VIEWS)
   {
      watched->views[view] = watch_view(strict, stage->views[view]);
      *twin++ = watched->views[view].has_marks ? watched->views[view].marks : (struct jit_view){0};
   }
   u_foreach_bit(slot, info->samplers) {
      *sampler = stage->samplers[slot] ? stage->samplers[slot]->jit : (struct jit_sampler){0};
      memset(sampler++->border, 0, sizeof(sampler->border));
   }
   strict->watches[type].twins =
      (struct jit_bindings){.views = watched->twins, .samplers = watched->samplers};

   u_foreach_bit64(slot, info->images) {
      watched->images[slot] = watch_image(strict, &stage->images[slot]);
      if (may_race && watched->images[slot].shadow && !give_cells(strict, &watched->images[slot]))
         return false;
   }
   return true;
}

/* The pixels of a buffer are not followed. */
static struct watched
watch_surface(struct strict *strict, const struct pipe_surface *surface, bool stencil)
{
   if (surface && surface->texture->target == PIPE_BUFFER)
      marks_clear_bytes(surface->texture, 0, surface->texture->width0);
   if (!surface || surface->texture->target == PIPE_BUFFER)
      return (struct watched){0};
   return watch_texture(strict, surface->texture, stencil, surface->u.tex.level,
                        surface->u.tex.level, surface->u.tex.first_layer,
                        surface->u.tex.last_layer);
}

static void
watch_inputs(struct strict *strict, const struct state *state)
{
   struct watched *watched = strict->inputs;

   u_foreach_bit(i, state->elements ? strict->stages[MESA_SHADER_VERTEX].info->inputs : 0) {
      const struct pipe_vertex_element *element = &state->elements->elements[i];
      const struct pipe_vertex_buffer *slot = &state->vertex_buffers[element->vertex_buffer_index];

      *watched = (struct watched){0};
      if (element->src_format && element->vertex_buffer_index < state->vertex_buffer_count &&
          slot->buffer.resource) {
         *watched =
            watch_buffer(strict, slot->buffer.resource, slot->buffer_offset + element->src_offset,
                         UINT_MAX, util_format_get_blocksize(element->src_format));
      }
      watched++;
   }
}

bool
prepare_draw(struct strict *strict)
{
   const struct state *state = strict->context->state;
   const bool rasterizes = !state->rasterizer->rasterizer_discard;
   const struct jit_shader_info *next = NULL;
   bool may_race = false, is_last = true;

   for (unsigned type = 0; type <= MESA_SHADER_FRAGMENT; type++)
      may_race |= state->stages[type].shader && stage_info(&state->stages[type])->writes_memory;

   for (int type = MESA_SHADER_FRAGMENT; type >= 0; type--) {
      struct watched_stage *stage = &strict->stages[type];

      if (!state->stages[type].shader || (type == MESA_SHADER_FRAGMENT && !rasterizes))
         continue;
      if (!watch_stage(strict, type, may_race))
         return false;

      stage->next = next;
      stage->feeds_rasterizer = is_last && rasterizes;
      is_last = type == MESA_SHADER_FRAGMENT;
      next = stage->info;
   }

   watch_inputs(strict, state);
   for (unsigned i = 0; i < state->framebuffer.nr_cbufs; i++)
      strict->colors[i] = watch_surface(strict, state->framebuffer.cbufs[i], false);
   strict->depth = watch_surface(strict, state->framebuffer.zsbuf, false);
   strict->stencil = watch_surface(strict, state->framebuffer.zsbuf, true);
   return true;
}

bool
prepare_dispatch(struct strict *strict)
{
   const struct jit_shader_info *info =
      stage_info(&strict->context->state->stages[MESA_SHADER_COMPUTE]);

   for (unsigned i = 0; i < strict->context->pool.count; i++) {
      if (!scratch_reserve(&strict->groups[i].memory, (info->shared_B / 4 + 1) * (RACE_CELL_B + 1)))
         return false;
   }
   return watch_stage(strict, MESA_SHADER_COMPUTE, info->writes_memory);
}
