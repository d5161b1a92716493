/* SPDX-License-Identifier: MIT */

#include "stages/bindings.h"

#include "stages/context.h"

unsigned
bindings_list_resources(const struct stage *stage, struct resource_use *uses)
{
   const struct jit_shader_info *info = stage_info(stage);
   const enum scene_access image_access = info->writes_memory ? SCENE_SCATTERS : SCENE_READS;
   unsigned slot, count = 0;

   BITSET_FOREACH_SET(slot, info->views, PIPE_MAX_SHADER_SAMPLER_VIEWS)
   {
      if (stage->views[slot])
         uses[count++] = (struct resource_use){stage->views[slot]->texture, SCENE_READS};
   }
   u_foreach_bit64(image, info->images) {
      if (stage->images[image].resource)
         uses[count++] = (struct resource_use){stage->images[image].resource, image_access};
      if (stage->counters[image].buffer)
         uses[count++] = (struct resource_use){stage->counters[image].buffer, image_access};
   }
   return count;
}

/* What the shader reads without a check is there, as zeros if the buffer is too small. */
static bool
record_buffer(const struct stage *stage, unsigned slot, bool copies, struct arena *arena,
              struct jit_constants *out)
{
   const struct jit_shader_info *info = stage_info(stage);
   const struct constants *constants = &stage->constants[slot];
   const unsigned needed_B = MAX2(info->constants_B[slot], JIT_REGISTER_B);
   const unsigned given_B = info->indexed_constants & BITFIELD_BIT(slot)
                               ? constants->size_B
                               : MIN2(constants->size_B, needed_B);

   *out = (struct jit_constants){constants->data, given_B / JIT_REGISTER_B};
   if (!copies && given_B >= needed_B)
      return true;

   uint8_t *copy = arena_allocate(arena, MAX2(given_B, needed_B));
   if (copy && given_B)
      memcpy(copy, constants->data, given_B);
   if (copy && given_B < needed_B)
      memset(copy + given_B, 0, needed_B - given_B);
   out->data = copy;
   return copy;
}

static bool
record_constants(const struct stage *stage, bool copies, struct arena *arena,
                 struct jit_bindings *bindings)
{
   const uint32_t slots = stage_info(stage)->constants;
   struct jit_constants *table = arena_allocate(arena, util_bitcount(slots) * sizeof(*table));

   bindings->constants = table;
   u_foreach_bit(slot, table ? slots : 0) {
      if (!record_buffer(stage, slot, copies, arena, table++))
         return false;
   }
   return table;
}

static bool
record_views(const struct stage *stage, struct arena *arena, struct jit_bindings *bindings)
{
   const struct jit_shader_info *info = stage_info(stage);
   struct jit_view *table = arena_allocate(arena, info->view_count * sizeof(*table));
   unsigned slot;

   if (!table)
      return false;

   bindings->views = table;
   BITSET_FOREACH_SET(slot, info->views, PIPE_MAX_SHADER_SAMPLER_VIEWS)
   *table++ =
      stage->views[slot] ? ((struct sampler_view *)stage->views[slot])->jit : resource_no_view;
   return true;
}

static bool
record_samplers(const struct stage *stage, struct arena *arena, struct jit_bindings *bindings)
{
   const struct jit_shader_info *info = stage_info(stage);
   struct jit_sampler *table = arena_allocate(arena, info->sampler_count * sizeof(*table));

   bindings->samplers = table;
   u_foreach_bit(slot, table ? info->samplers : 0)
      *table++ = stage->samplers[slot] ? stage->samplers[slot]->jit : (struct jit_sampler){0};
   return table;
}

static struct jit_view
describe_image(const struct pipe_image_view *image)
{
   if (!image->resource)
      return resource_no_view;
   if (image->resource->target == PIPE_BUFFER)
      return resource_buffer_view(image->resource, image->format, image->u.buf.offset,
                                  image->u.buf.size);

   const unsigned level = image->u.tex.level;
   struct jit_view view = resource_texture_view(image->resource, level, level,
                                                image->u.tex.first_layer, image->u.tex.last_layer);

   /* Sizes are those of level 0, and an image's slices are counted at its own. */
   if (image->resource->target == PIPE_TEXTURE_3D)
      view.size[2] <<= level;
   return view;
}

static bool
record_images(const struct stage *stage, struct arena *arena, struct jit_bindings *bindings)
{
   const struct jit_shader_info *info = stage_info(stage);
   struct jit_view *table = arena_allocate(arena, info->image_count * sizeof(*table));

   bindings->images = table;
   u_foreach_bit64(slot, table ? info->images : 0) {
      const struct pipe_shader_buffer *counter = &stage->counters[slot];

      *table = describe_image(&stage->images[slot]);
      table++->counter =
         counter->buffer
            ? (uint32_t *)(stages_resource(counter->buffer)->data + counter->buffer_offset)
            : NULL;
   }
   return table;
}

static bool
record(const struct stage *stage, unsigned tables, bool copies, struct arena *arena,
       struct jit_bindings *bindings)
{
   const struct jit_shader_info *info = stage_info(stage);

   return (!(tables & DIRTY_CONSTANTS) || !info->constants ||
           record_constants(stage, copies, arena, bindings)) &&
          (!(tables & DIRTY_VIEWS) || !info->view_count || record_views(stage, arena, bindings)) &&
          (!(tables & DIRTY_SAMPLERS) || !info->samplers ||
           record_samplers(stage, arena, bindings)) &&
          (!(tables & DIRTY_IMAGES) || !info->images || record_images(stage, arena, bindings));
}

bool
bindings_record(const struct stage *stage, unsigned tables, struct arena *arena,
                struct jit_bindings *bindings)
{
   return record(stage, tables, true, arena, bindings);
}

bool
bindings_prepare(struct context *context, struct stage *stage, struct jit_bindings *bindings)
{
   const struct jit_shader_info *info = stage_info(stage);

   if (info->view_count || info->images) {
      struct resource_use uses[MAX_STAGE_RESOURCES];

      for (unsigned i = bindings_list_resources(stage, uses); i--;)
         scene_wait(context, scene_last_use(uses[i].resource, uses[i].access & SCENE_WRITES));
   }
   return shader_choose_variant(context, stage) &&
          (record(stage, DIRTY_TABLES, false, &context->call_memory, bindings) ||
           context_no_memory(context));
}
