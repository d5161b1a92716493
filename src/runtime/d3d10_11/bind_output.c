/* SPDX-License-Identifier: MIT */

/* What the pipeline writes to, and the output merger's state. */

#include "runtime/d3d10_11/context.h"

#include <string.h>

#include "runtime/d3d10_11/level.h"

#define DEPTH D3D11_TARGET_SLOTS
#define UAVS  (DEPTH + 1)

/* The slots that a call sets, or the counters that it resets. */
struct outputs {
   struct d3d11_view *views[UAVS + D3D11_UAV_SLOTS];
   UINT counters[D3D11_UAV_SLOTS];
   UINT uavs_end; /* of those that it sets or that are bound; no later one is filled in */
};

/* For d3d11_check_slots(), where a null list empties the slots. */
#define ANY_LIST ""

static void
gather_uavs(struct outputs *outputs, const struct d3d11_bindings *bound, UINT first, UINT count,
            void *const *uavs, const UINT *counters)
{
   outputs->uavs_end = count && first + count > bound->uavs_end ? first + count : bound->uavs_end;
   memset(outputs->views, 0, (UAVS + outputs->uavs_end) * sizeof(void *));
   memset(outputs->counters, 0xff, outputs->uavs_end * sizeof(UINT));
   for (UINT i = 0; uavs && i < count; i++) {
      outputs->views[UAVS + first + i] = com_object_of(uavs[i]);
      if (counters)
         outputs->counters[first + i] = counters[i];
   }
}

/* Once the driver has been told of the slots that were emptied. */
static void
trim_uavs(struct d3d11_bindings *bound)
{
   while (bound->uavs_end && !bound->pixel_uavs[bound->uavs_end - 1] &&
          !bound->compute_uavs[bound->uavs_end - 1])
      bound->uavs_end--;
}

static bool
are_distinct(const char *method, const struct outputs *outputs)
{
   for (size_t i = 0; i < UAVS + outputs->uavs_end; i++) {
      for (size_t j = 0; outputs->views[i] && j < i; j++) {
         if (d3d11_view_overlaps(outputs->views[j], &outputs->views[i]->range))
            return !com_reject(E_INVALIDARG, method, "two of the views overlap");
      }
   }
   return true;
}

/* Section 17.16 wants one size for all, but Windows lets the depth-stencil view be larger. */
static bool
fit_together(const char *method, const struct outputs *outputs)
{
   const struct d3d11_view *first = NULL;

   for (size_t i = 0; i <= DEPTH; i++) {
      const struct d3d11_view *view = outputs->views[i];

      if (!view)
         continue;
      if (!first)
         first = view;

      if (view->resource->desc.samples.Count != first->resource->desc.samples.Count)
         return !com_reject(E_INVALIDARG, method, "the targets differ in sample count");
      if (d3d11_view_width(view) < d3d11_view_width(first) ||
          d3d11_view_height(view) < d3d11_view_height(first) ||
          (i != DEPTH && (d3d11_view_width(view) > d3d11_view_width(first) ||
                          d3d11_view_height(view) > d3d11_view_height(first))))
         return !com_reject(E_INVALIDARG, method, "a view of %ux%u cannot go with one of %ux%u",
                            d3d11_view_width(view), d3d11_view_height(view),
                            d3d11_view_width(first), d3d11_view_height(first));
   }
   return true;
}

/* Below feature level 11_0, only so many slots exist. */
static bool
level_has_uavs(const struct d3d11_context *context, const char *method,
               const struct outputs *outputs, UINT early_slots)
{
   if (context->child.device->level >= D3D_FEATURE_LEVEL_11_0)
      return true;

   for (UINT i = early_slots; i < outputs->uavs_end; i++) {
      if (outputs->views[UAVS + i])
         return d3d11_level_needs(context, D3D_FEATURE_LEVEL_11_0, method,
                                  "unordered access outside the compute shader's slot 0");
   }
   return true;
}

static void
bind_output(struct d3d11_context *context, struct d3d11_view **slot, struct d3d11_view *view)
{
   if (view && view != *slot) {
      d3d11_unbind_inputs(context, &view->range);
      d3d11_unbind_outputs(context, &view->range);
   }
   d3d11_bind(slot, view);
}

/*
 * Render targets and unordered access views share their slots, so either kind displaces what is
 * kept of the other. One call may name both for a slot: a shader writes only one of them.
 */
static void WINAPI
OMSetRenderTargetsAndUnorderedAccessViews(struct d3d11_port *port, UINT target_count,
                                          void *const *targets, void *depth, UINT first_uav,
                                          UINT uav_count, void *const *uavs, const UINT *counters)
{
   const char *method = "OMSetRenderTargets";
   const bool sets_targets = target_count != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
   const bool sets_uavs = uav_count != D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
   struct d3d11_context *context = port->context;
   struct d3d11_bindings *bound = &context->bound;
   struct outputs new;
   UINT targets_end = 0;
   COM_LOCKED(&context->lock);

   if ((sets_targets &&
        !d3d11_check_slots(method, 0, target_count, D3D11_TARGET_SLOTS, ANY_LIST)) ||
       (sets_uavs && uav_count &&
        !d3d11_check_slots(method, first_uav, uav_count, d3d11_uav_slots(context), ANY_LIST)))
      return;

   gather_uavs(&new, bound, first_uav, sets_uavs ? uav_count : 0, uavs, counters);
   new.views[DEPTH] = sets_targets ? com_object_of(depth) : NULL;
   for (UINT i = 0; sets_targets && targets && i < target_count; i++) {
      new.views[i] = com_object_of(targets[i]);
      targets_end = targets[i] ? i + 1 : targets_end;
   }
   if (!are_distinct(method, &new) || !fit_together(method, &new) ||
       !d3d11_level_allows_targets(context, new.views) || !level_has_uavs(context, method, &new, 0))
      return;

   bound->uavs_end = new.uavs_end;
   for (UINT i = 0; i < D3D11_TARGET_SLOTS; i++) {
      if (sets_targets || (sets_uavs && uav_count && i >= first_uav))
         bind_output(context, &bound->targets[i], new.views[i]);
   }
   for (UINT i = 0; i < new.uavs_end; i++) {
      if (sets_uavs || i < targets_end)
         bind_output(context, &bound->pixel_uavs[i], new.views[UAVS + i]);
   }
   if (sets_targets)
      bind_output(context, &bound->depth_target, new.views[DEPTH]);
   d3d11_emit_targets(context, new.counters);
   trim_uavs(bound);
}

static void WINAPI
OMSetRenderTargets(struct d3d11_port *port, UINT count, void *const *targets, void *depth)
{
   OMSetRenderTargetsAndUnorderedAccessViews(port, count, targets, depth, 0, 0, NULL, NULL);
}

static void WINAPI
OMGetRenderTargetsAndUnorderedAccessViews(struct d3d11_port *port, UINT target_count,
                                          void **targets, void **depth, UINT first_uav,
                                          UINT uav_count, void **uavs)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   D3D11_GIVE_SLOTS(port, bound->targets, 0, target_count, targets);
   D3D11_GIVE_SLOTS(port, bound->pixel_uavs, first_uav, uav_count, uavs);
   if (depth)
      *depth = d3d11_child_give(port, bound->depth_target);
}

static void WINAPI
OMGetRenderTargets(struct d3d11_port *port, UINT count, void **targets, void **depth)
{
   OMGetRenderTargetsAndUnorderedAccessViews(port, count, targets, depth, 0, 0, NULL);
}

static void WINAPI
CSSetUnorderedAccessViews(struct d3d11_port *port, UINT first, UINT count, void *const *uavs,
                          const UINT *counters)
{
   struct d3d11_context *context = port->context;
   struct outputs new;
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots(__func__, first, count, d3d11_uav_slots(context), uavs))
      return;

   gather_uavs(&new, &context->bound, first, count, uavs, counters);
   if (!are_distinct(__func__, &new) || !level_has_uavs(context, __func__, &new, 1))
      return;

   context->bound.uavs_end = new.uavs_end;
   for (UINT i = first; i < first + count; i++)
      bind_output(context, &context->bound.compute_uavs[i], new.views[UAVS + i]);
   d3d11_emit_compute_uavs(context, new.counters);
   trim_uavs(&context->bound);
}

static void WINAPI
CSGetUnorderedAccessViews(struct d3d11_port *port, UINT first, UINT count, void **uavs)
{
   COM_LOCKED(&port->context->lock);

   D3D11_GIVE_SLOTS(port, port->context->bound.compute_uavs, first, count, uavs);
}

static void WINAPI
SOSetTargets(struct d3d11_port *port, UINT count, void *const *buffers, const UINT *offsets_B)
{
   struct d3d11_context *context = port->context;
   struct d3d11_bindings *bound = &context->bound;
   UINT starts_B[D3D11_STREAM_SLOTS];
   COM_LOCKED(&context->lock);

   if (!d3d11_check_slots(__func__, 0, count, D3D11_STREAM_SLOTS, ANY_LIST))
      return;

   for (UINT i = 0; i < D3D11_STREAM_SLOTS; i++) {
      struct d3d11_resource *buffer = buffers && i < count ? com_object_of(buffers[i]) : NULL;

      if (buffer && buffer != bound->streams[i]) {
         d3d11_unbind_inputs(context, D3D11_WHOLE(buffer));
         d3d11_unbind_outputs(context, D3D11_WHOLE(buffer));
      }
      d3d11_bind(&bound->streams[i], buffer);
      starts_B[i] = buffer && offsets_B ? offsets_B[i] : 0;
   }
   bound->streams_were_set = true;
   d3d11_emit_streams(context, starts_B);
}

static void WINAPI
SOGetTargets(struct d3d11_port *port, UINT count, void **buffers)
{
   COM_LOCKED(&port->context->lock);

   D3D11_GIVE_SLOTS(port, port->context->bound.streams, 0, count, buffers);
}

static void WINAPI
OMSetBlendState(struct d3d11_port *port, void *state, const FLOAT *factor, UINT sample_mask)
{
   struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   if (!sample_mask &&
       !d3d11_level_needs(port->context, D3D_FEATURE_LEVEL_10_0, __func__, "a sample mask of 0"))
      return;

   d3d11_bind(&bound->blend, com_object_of(state));
   for (size_t i = 0; i < COM_COUNT(bound->blend_factor); i++)
      bound->blend_factor[i] = factor ? factor[i] : 1;
   bound->sample_mask = sample_mask;
   d3d11_emit_blend(port->context);
}

static void WINAPI
OMGetBlendState(struct d3d11_port *port, void **state, FLOAT *factor, UINT *sample_mask)
{
   const struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   if (state)
      *state = d3d11_child_give(port, bound->blend);
   if (factor)
      memcpy(factor, bound->blend_factor, sizeof(bound->blend_factor));
   if (sample_mask)
      *sample_mask = bound->sample_mask;
}

static void WINAPI
OMSetDepthStencilState(struct d3d11_port *port, void *state, UINT reference)
{
   struct d3d11_bindings *bound = &port->context->bound;
   COM_LOCKED(&port->context->lock);

   /* Windows keeps no more than this, and programs rely on reading that back. */
   reference &= UINT8_MAX;
   if (d3d11_bind(&bound->depth_stencil, com_object_of(state)) ||
       bound->stencil_reference != reference) {
      bound->stencil_reference = reference;
      d3d11_emit_depth_stencil(port->context);
   }
}

static void WINAPI
OMGetDepthStencilState(struct d3d11_port *port, void **state, UINT *reference)
{
   COM_LOCKED(&port->context->lock);

   if (state)
      *state = d3d11_child_give(port, port->context->bound.depth_stencil);
   if (reference)
      *reference = port->context->bound.stencil_reference;
}

D3D11_BOTH(context, OMSetRenderTargets);
D3D11_BOTH(context, OMGetRenderTargets);
D3D11_ADD(context, OMSetRenderTargetsAndUnorderedAccessViews);
D3D11_ADD(context, OMGetRenderTargetsAndUnorderedAccessViews);
D3D11_ADD(context, CSSetUnorderedAccessViews);
D3D11_ADD(context, CSGetUnorderedAccessViews);
D3D11_BOTH(context, SOSetTargets);
D3D11_ADD(context, SOGetTargets);
D3D11_BOTH(context, OMSetBlendState);
D3D11_BOTH(context, OMGetBlendState);
D3D11_BOTH(context, OMSetDepthStencilState);
D3D11_BOTH(context, OMGetDepthStencilState);
