/* SPDX-License-Identifier: MIT */

/* From bindings to commands. */

#include "runtime/d3d10_11/context.h"

/* As a counter or an offset. */
#define UNCHANGED UINT32_MAX

#define KEEP_ARRAY(context, array, count) \
   d3d11_keep_data(context, array, (count) * sizeof(*(array)))

void
d3d11_emit_shader(struct d3d11_context *context, enum d3d11_stage stage)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   struct d3d11_shader *shader = bound->shader;
   const UINT count = bound->instance_count;

   if (!shader || !count) {
      D3D11_SUBMIT(context, SetShader, .stage = stage, .shader = {d3d11_use(context, shader)});
      return;
   }

   UINT tables[D3D11_SHADER_MAX_INTERFACES] = {0};
   D3D11DDIARG_POINTERDATA pointers[D3D11_SHADER_MAX_INTERFACES] = {0};

   for (UINT i = 0; i < count; i++) {
      if (!d3d11_class_instance_resolve(bound->instances[i], bound->shader, i, &tables[i],
                                        &pointers[i])) {
         com_reject(E_INVALIDARG, "SetShader", "class instance %u does not suit its interface", i);
         shader = NULL;
      }
   }
   D3D11_SUBMIT(context, SetShader, .stage = stage, .shader = {d3d11_use(context, shader)},
                .instance_count = count, .tables = KEEP_ARRAY(context, tables, count),
                .pointers = KEEP_ARRAY(context, pointers, count));
}

/* Returns the handles for a command, which on the immediate context are in the given room. */
static const D3D10DDI_HRESOURCE *
use_buffers(struct d3d11_context *context, struct d3d11_resource *const *buffers, UINT count,
            D3D10DDI_HRESOURCE *room)
{
   for (UINT i = 0; i < count; i++)
      room[i].pDrvPrivate = d3d11_use(context, buffers[i]);
   return KEEP_ARRAY(context, room, count);
}

void
d3d11_emit_constants(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   D3D10DDI_HRESOURCE room[D3D11_CONSTANT_SLOTS];

   D3D11_SUBMIT(context, SetConstantBuffers, .stage = stage, .first = first, .count = count,
                .buffers = use_buffers(context, bound->constants + first, count, room),
                .first_constants = KEEP_ARRAY(context, bound->first_constants + first, count),
                .constant_counts = KEEP_ARRAY(context, bound->constant_counts + first, count));
}

void
d3d11_emit_vertices(struct d3d11_context *context, UINT first, UINT count)
{
   const struct d3d11_bindings *bound = &context->bound;
   D3D10DDI_HRESOURCE room[D3D11_VERTEX_SLOTS];

   D3D11_SUBMIT(context, IASetVertexBuffers, .first = first, .count = count,
                .buffers = use_buffers(context, bound->vertices + first, count, room),
                .strides_B = KEEP_ARRAY(context, bound->vertex_strides_B + first, count),
                .offsets_B = KEEP_ARRAY(context, bound->vertex_offsets_B + first, count));
}

void
d3d11_emit_streams(struct d3d11_context *context, const UINT *offsets_B)
{
   static const UINT append[D3D11_STREAM_SLOTS] = {UNCHANGED, UNCHANGED, UNCHANGED, UNCHANGED};
   D3D10DDI_HRESOURCE room[D3D11_STREAM_SLOTS];

   D3D11_SUBMIT(context, SOSetTargets,
                .buffers = use_buffers(context, context->bound.streams, D3D11_STREAM_SLOTS, room),
                .offsets_B =
                   offsets_B ? KEEP_ARRAY(context, offsets_B, D3D11_STREAM_SLOTS) : append);
}

void
d3d11_emit_samplers(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   D3D10DDI_HSAMPLER handles[D3D11_SAMPLER_SLOTS];

   for (UINT i = 0; i < count; i++)
      handles[i].pDrvPrivate = d3d11_use(context, context->bound.stages[stage].samplers[first + i]);
   D3D11_SUBMIT(context, SetSamplers, .stage = stage, .first = first, .count = count,
                .samplers = KEEP_ARRAY(context, handles, count));
}

void
d3d11_emit_views(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   D3D10DDI_HSHADERRESOURCEVIEW handles[D3D11_VIEW_SLOTS];

   for (UINT i = 0; i < count; i++)
      handles[i].pDrvPrivate = d3d11_use(context, context->bound.stages[stage].views[first + i]);
   D3D11_SUBMIT(context, SetShaderResources, .stage = stage, .first = first, .count = count,
                .views = KEEP_ARRAY(context, handles, count));
}

void
d3d11_emit_layout(struct d3d11_context *context)
{
   D3D11_SUBMIT(context, IASetInputLayout, .layout = {d3d11_use(context, context->bound.layout)});
}

void
d3d11_emit_indices(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   D3D11_SUBMIT(context, IASetIndexBuffer, .buffer = {d3d11_use(context, bound->indices)},
                .format = bound->index_format, .offset_B = bound->index_offset_B);
}

void
d3d11_emit_rasterizer(struct d3d11_context *context)
{
   D3D11_SUBMIT(context, RSSetState, .state = {d3d11_use(context, context->bound.rasterizer)});
}

void
d3d11_emit_viewports(struct d3d11_context *context)
{
   const UINT count = context->bound.viewport_count;

   D3D11_SUBMIT(context, RSSetViewports, .count = count,
                .viewports = KEEP_ARRAY(context, context->bound.viewports, count));
}

void
d3d11_emit_scissors(struct d3d11_context *context)
{
   const UINT count = context->bound.scissor_count;

   D3D11_SUBMIT(context, RSSetScissorRects, .count = count,
                .rects = KEEP_ARRAY(context, context->bound.scissors, count));
}

struct uav_room {
   D3D11DDI_HUNORDEREDACCESSVIEW views[D3D11_UAV_SLOTS];
   UINT counters[D3D11_UAV_SLOTS];
};

static struct d3d11_uav_list
list_uavs(struct d3d11_context *context, struct d3d11_view *const *uavs, const UINT *counters,
          UINT count, struct uav_room *room)
{
   for (UINT i = 0; i < count; i++) {
      room->views[i].pDrvPrivate = d3d11_use(context, uavs[i]);
      room->counters[i] = counters ? counters[i] : UNCHANGED;
   }
   return (struct d3d11_uav_list){count, KEEP_ARRAY(context, room->views, count),
                                  KEEP_ARRAY(context, room->counters, count)};
}

void
d3d11_emit_targets(struct d3d11_context *context, const UINT *counters)
{
   const struct d3d11_bindings *bound = &context->bound;
   struct uav_room room;
   D3D10DDI_HRENDERTARGETVIEW targets[D3D11_TARGET_SLOTS];
   UINT count = 0, first_uav = 0;

   for (UINT i = 0; i < D3D11_TARGET_SLOTS; i++) {
      targets[i].pDrvPrivate = d3d11_use(context, bound->targets[i]);
      count = bound->targets[i] ? i + 1 : count;
   }
   while (first_uav < bound->uavs_end && !bound->pixel_uavs[first_uav])
      first_uav++;
   D3D11_SUBMIT(context, OMSetRenderTargets, .count = count, .first_uav = first_uav,
                .targets = KEEP_ARRAY(context, targets, D3D11_TARGET_SLOTS),
                .depth = {d3d11_use(context, bound->depth_target)},
                .uavs = list_uavs(context, bound->pixel_uavs, counters, bound->uavs_end, &room));
}

static void
emit_compute_uavs(struct d3d11_context *context, const UINT *counters, UINT count)
{
   struct uav_room room;

   D3D11_SUBMIT(context, CSSetUnorderedAccessViews,
                .uavs = list_uavs(context, context->bound.compute_uavs, counters, count, &room));
}

void
d3d11_emit_compute_uavs(struct d3d11_context *context, const UINT *counters)
{
   emit_compute_uavs(context, counters, context->bound.uavs_end);
}

void
d3d11_emit_blend(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   D3D11_SUBMIT(context, OMSetBlendState, .state = {d3d11_use(context, bound->blend)},
                .factor = D3D11_FOUR(bound->blend_factor), .sample_mask = bound->sample_mask);
}

void
d3d11_emit_depth_stencil(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   D3D11_SUBMIT(context, OMSetDepthStencilState,
                .state = {d3d11_use(context, bound->depth_stencil)},
                .reference = bound->stencil_reference);
}

void
d3d11_emit_predicate(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   D3D11_SUBMIT(context, SetPredication, .predicate = {d3d11_use(context, bound->predicate)},
                .value = bound->predicate_value);
}

void
d3d11_emit_all(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   for (enum d3d11_stage stage = 0; stage < D3D11_STAGES; stage++) {
      d3d11_emit_shader(context, stage);
      d3d11_emit_constants(context, stage, 0, D3D11_CONSTANT_SLOTS);
      d3d11_emit_samplers(context, stage, 0, D3D11_SAMPLER_SLOTS);
      d3d11_emit_views(context, stage, 0, D3D11_VIEW_SLOTS);
   }
   d3d11_emit_vertices(context, 0, D3D11_VERTEX_SLOTS);
   d3d11_emit_indices(context);
   d3d11_emit_streams(context, NULL);
   d3d11_emit_viewports(context);
   d3d11_emit_scissors(context);
   d3d11_emit_targets(context, NULL);
   emit_compute_uavs(context, NULL, d3d11_uav_slots(context));
   d3d11_emit_blend(context);
   d3d11_emit_layout(context);
   D3D11_SUBMIT(context, IASetPrimitiveTopology, .topology = bound->topology);
   d3d11_emit_rasterizer(context);
   d3d11_emit_depth_stencil(context);
   d3d11_emit_predicate(context);
   D3D11_SUBMIT(context, SetTextFilterSize, .width = bound->text_filter_width,
                .height = bound->text_filter_height);
}
