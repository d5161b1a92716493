/* SPDX-License-Identifier: MIT */

/* The bindings as a whole, and conflicts between them. */

#include "runtime/d3d10_11/context.h"

#include <string.h>

void
d3d11_give_slots(const struct d3d11_port *port, const void *slots, UINT slot_count, UINT first,
                 UINT count, void **out)
{
   for (size_t i = 0; out && i < count; i++) {
      void *child = NULL;

      if (first + i < slot_count)
         memcpy(&child, (const char *)slots + (first + i) * sizeof(child), sizeof(child));
      out[i] = d3d11_child_give(port, child);
   }
}

void
d3d11_copy_slots(const UINT *slots, UINT slot_count, UINT first, UINT count, UINT *out)
{
   for (size_t i = 0; out && i < count; i++)
      out[i] = first + i < slot_count ? slots[first + i] : 0;
}

void
d3d11_bindings_init(struct d3d11_bindings *bound)
{
   memset(bound, 0, sizeof(*bound));
   for (size_t i = 0; i < D3D11_STAGES; i++) {
      for (size_t j = 0; j < D3D11_CONSTANT_SLOTS; j++)
         bound->stages[i].constant_counts[j] = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT;
   }
   for (size_t i = 0; i < COM_COUNT(bound->blend_factor); i++)
      bound->blend_factor[i] = 1;
   bound->sample_mask = D3D11_DEFAULT_SAMPLE_MASK;
   bound->text_filter_width = bound->text_filter_height = 1;
}

/* Empties the slots that hold the object, or all for NULL. Returns whether any changed. */
static bool
unbind(void *slots, size_t size_B, const void *object)
{
   bool changed = false;

   for (char *slot = slots; slot < (char *)slots + size_B; slot += sizeof(void *)) {
      if (!object || !memcmp(slot, &object, sizeof(object)))
         changed |= d3d11_bind(slot, NULL);
   }
   return changed;
}

#define UNBIND(array, object) unbind(array, sizeof(array), object)

void
d3d11_bindings_clear(struct d3d11_bindings *bound)
{
   void *const singles[] = {&bound->layout,       &bound->indices, &bound->rasterizer,
                            &bound->depth_target, &bound->blend,   &bound->depth_stencil,
                            &bound->predicate};

   for (struct d3d11_stage_bindings *stage = bound->stages; stage < bound->stages + D3D11_STAGES;
        stage++) {
      d3d11_bind(&stage->shader, NULL);
      UNBIND(stage->instances, NULL);
      UNBIND(stage->constants, NULL);
      UNBIND(stage->samplers, NULL);
      UNBIND(stage->views, NULL);
   }
   for (size_t i = 0; i < COM_COUNT(singles); i++)
      d3d11_bind(singles[i], NULL);
   UNBIND(bound->vertices, NULL);
   UNBIND(bound->streams, NULL);
   UNBIND(bound->targets, NULL);
   unbind(bound->pixel_uavs, bound->uavs_end * sizeof(void *), NULL);
   unbind(bound->compute_uavs, bound->uavs_end * sizeof(void *), NULL);
   d3d11_bindings_init(bound);
}

void
d3d11_unbind_abandoned(struct com_object *object)
{
   const struct d3d11_device *device = ((struct d3d11_child *)object)->device;
   struct d3d11_context *context = device->immediate;
   struct d3d11_bindings *bound = &context->bound;

   if (!device->made_for_d3d10 || object->holds == 1)
      return;

   COM_LOCKED(&context->lock);

   /* Another thread may have got the same sampler from the device since. */
   if (object->references)
      return;

   for (enum d3d11_stage stage = 0; stage < D3D11_STAGES; stage++) {
      if (UNBIND(bound->stages[stage].samplers, object))
         d3d11_emit_samplers(context, stage, 0, D3D11_SAMPLER_SLOTS);
      if (UNBIND(bound->stages[stage].views, object))
         d3d11_emit_views(context, stage, 0, D3D11_VIEW_SLOTS);
   }
   if (UNBIND(bound->targets, object) || unbind(&bound->depth_target, sizeof(void *), object))
      d3d11_emit_targets(context, NULL);
   if (unbind(&bound->predicate, sizeof(void *), object))
      d3d11_emit_predicate(context);
}

bool
d3d11_is_output(const struct d3d11_bindings *bound, const struct d3d11_range *range)
{
   const UINT outputs = D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL |
                        D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_STREAM_OUTPUT;

   if (!(range->resource->desc.bind & outputs))
      return false;

   for (size_t i = 0; i < D3D11_TARGET_SLOTS; i++) {
      if (d3d11_view_overlaps(bound->targets[i], range) ||
          (i < D3D11_STREAM_SLOTS && bound->streams[i] == range->resource))
         return true;
   }
   for (size_t i = 0; i < bound->uavs_end; i++) {
      if (d3d11_view_overlaps(bound->pixel_uavs[i], range) ||
          d3d11_view_overlaps(bound->compute_uavs[i], range))
         return true;
   }
   return d3d11_view_overlaps(bound->depth_target, range);
}

static bool
unbind_views(struct d3d11_view **views, UINT count, const struct d3d11_range *range)
{
   bool changed = false;

   for (UINT i = 0; i < count; i++) {
      if (d3d11_view_overlaps(views[i], range))
         changed |= d3d11_bind(&views[i], NULL);
   }
   return changed;
}

void
d3d11_unbind_inputs(struct d3d11_context *context, const struct d3d11_range *range)
{
   struct d3d11_bindings *bound = &context->bound;
   const UINT bind = range->resource->desc.bind;

   for (enum d3d11_stage stage = 0; bind & D3D11_BIND_SHADER_RESOURCE && stage < D3D11_STAGES;
        stage++) {
      if (unbind_views(bound->stages[stage].views, bound->stages[stage].views_end, range))
         d3d11_emit_views(context, stage, 0, bound->stages[stage].views_end);
   }
   if (bind & D3D11_BIND_VERTEX_BUFFER && UNBIND(bound->vertices, range->resource))
      d3d11_emit_vertices(context, 0, D3D11_VERTEX_SLOTS);
   if (bound->indices == range->resource && d3d11_bind(&bound->indices, NULL))
      d3d11_emit_indices(context);
}

void
d3d11_unbind_outputs(struct d3d11_context *context, const struct d3d11_range *range)
{
   struct d3d11_bindings *bound = &context->bound;
   bool changed = unbind_views(bound->targets, D3D11_TARGET_SLOTS, range);

   changed |= unbind_views(&bound->depth_target, 1, range);
   changed |= unbind_views(bound->pixel_uavs, bound->uavs_end, range);
   if (changed)
      d3d11_emit_targets(context, NULL);
   if (unbind_views(bound->compute_uavs, bound->uavs_end, range))
      d3d11_emit_compute_uavs(context, NULL);
   if (UNBIND(bound->streams, range->resource))
      d3d11_emit_streams(context, NULL);
}
