/* SPDX-License-Identifier: MIT */

/* From bindings to commands. */

#include "runtime/d3d10_11/context.h"

#include <string.h>

/* As a counter or an offset. */
#define KEEP UINT32_MAX

void
d3d11_emit_shader(struct d3d11_context *context, enum d3d11_stage stage)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];
   struct d3d11_child *shader = (struct d3d11_child *)bound->shader;

   if (!shader || !bound->instance_count) {
      D3D11_SUBMIT(context, SetShader, stage, {shader});
      return;
   }

   struct d3d11_interface_list list = {0};

   for (UINT i = 0; i < bound->instance_count; i++) {
      if (!d3d11_class_instance_resolve(bound->instances[i], bound->shader, i, &list.tables[i],
                                        &list.pointers[i])) {
         com_reject(E_INVALIDARG, "SetShader", "class instance %u does not suit its interface", i);
         shader = NULL;
      }
   }
   D3D11_SUBMIT(context, SetShader, stage, {shader}, {bound->instance_count}, .data = &list,
                .data_B = sizeof(list));
}

static void
emit_buffers(struct d3d11_context *context, enum d3d11_op op, enum d3d11_stage stage, UINT first,
             UINT count, struct d3d11_resource *const *buffers, const UINT *a, const UINT *b)
{
   struct d3d11_buffer_list list;

   for (UINT i = 0; i < count; i++) {
      list.handles[i].pDrvPrivate = d3d11_use(context, buffers[first + i]);
      list.numbers[0][i] = a ? a[first + i] : KEEP;
      list.numbers[1][i] = b ? b[first + i] : KEEP;
   }
   d3d11_submit(context, &(struct d3d11_command){op, stage, .values = {first, count}, .data = &list,
                                                 .data_B = sizeof(list)});
}

void
d3d11_emit_constants(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   const struct d3d11_stage_bindings *bound = &context->bound.stages[stage];

   emit_buffers(context, D3D11_OP_SetConstantBuffers, stage, first, count, bound->constants,
                bound->first_constants, bound->constant_counts);
}

void
d3d11_emit_vertices(struct d3d11_context *context, UINT first, UINT count)
{
   const struct d3d11_bindings *bound = &context->bound;

   emit_buffers(context, D3D11_OP_IASetVertexBuffers, 0, first, count, bound->vertices,
                bound->vertex_strides_B, bound->vertex_offsets_B);
}

void
d3d11_emit_streams(struct d3d11_context *context, const UINT *offsets_B)
{
   emit_buffers(context, D3D11_OP_SOSetTargets, 0, 0, D3D11_STREAM_SLOTS, context->bound.streams,
                offsets_B, NULL);
}

void
d3d11_emit_samplers(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   D3D10DDI_HSAMPLER handles[D3D11_SAMPLER_SLOTS];

   for (UINT i = 0; i < count; i++)
      handles[i].pDrvPrivate = d3d11_use(context, context->bound.stages[stage].samplers[first + i]);
   D3D11_SUBMIT(context, SetSamplers, stage, .values = {first, count}, .data = handles,
                .data_B = count * sizeof(*handles));
}

void
d3d11_emit_views(struct d3d11_context *context, enum d3d11_stage stage, UINT first, UINT count)
{
   D3D10DDI_HSHADERRESOURCEVIEW handles[D3D11_VIEW_SLOTS];

   for (UINT i = 0; i < count; i++)
      handles[i].pDrvPrivate = d3d11_use(context, context->bound.stages[stage].views[first + i]);
   D3D11_SUBMIT(context, SetShaderResources, stage, .values = {first, count}, .data = handles,
                .data_B = count * sizeof(*handles));
}

void
d3d11_emit_indices(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;

   D3D11_SUBMIT(context, IASetIndexBuffer, .objects = {(struct d3d11_child *)bound->indices},
                .values = {bound->index_format, bound->index_offset_B});
}

void
d3d11_emit_viewports(struct d3d11_context *context)
{
   const UINT count = context->bound.viewport_count;

   D3D11_SUBMIT(context, RSSetViewports, .values = {count}, .data = context->bound.viewports,
                .data_B = count * sizeof(D3D11_VIEWPORT));
}

void
d3d11_emit_scissors(struct d3d11_context *context)
{
   const UINT count = context->bound.scissor_count;

   D3D11_SUBMIT(context, RSSetScissorRects, .values = {count}, .data = context->bound.scissors,
                .data_B = count * sizeof(D3D11_RECT));
}

static struct d3d11_output_list
list_uavs(struct d3d11_context *context, struct d3d11_view *const *uavs, const UINT *counters)
{
   struct d3d11_output_list list = {0};

   for (UINT i = 0; i < D3D11_UAV_SLOTS; i++) {
      list.uavs[i].pDrvPrivate = d3d11_use(context, uavs[i]);
      list.counters[i] = counters ? counters[i] : KEEP;
   }
   return list;
}

void
d3d11_emit_targets(struct d3d11_context *context, const UINT *counters)
{
   const struct d3d11_bindings *bound = &context->bound;
   struct d3d11_output_list list = list_uavs(context, bound->pixel_uavs, counters);
   UINT count = 0, first_uav = 0;

   for (UINT i = 0; i < D3D11_TARGET_SLOTS; i++) {
      list.targets[i].pDrvPrivate = d3d11_use(context, bound->targets[i]);
      count = bound->targets[i] ? i + 1 : count;
   }
   while (first_uav < count && !bound->pixel_uavs[first_uav])
      first_uav++;
   D3D11_SUBMIT(context, OMSetRenderTargets, .objects = {(struct d3d11_child *)bound->depth_target},
                .values = {count, first_uav}, .data = &list, .data_B = sizeof(list));
}

void
d3d11_emit_compute_uavs(struct d3d11_context *context, const UINT *counters)
{
   const struct d3d11_output_list list = list_uavs(context, context->bound.compute_uavs, counters);

   D3D11_SUBMIT(context, CSSetUnorderedAccessViews, .data = &list, .data_B = sizeof(list));
}

void
d3d11_emit_blend(struct d3d11_context *context)
{
   const struct d3d11_bindings *bound = &context->bound;
   const FLOAT *factor = bound->blend_factor;

   D3D11_SUBMIT(context, OMSetBlendState, .objects = {bound->blend}, .values = {bound->sample_mask},
                .floats = {factor[0], factor[1], factor[2], factor[3]});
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
   d3d11_emit_compute_uavs(context, NULL);
   d3d11_emit_blend(context);
   D3D11_SUBMIT(context, IASetInputLayout, .objects = {bound->layout});
   D3D11_SUBMIT(context, IASetPrimitiveTopology, .values = {bound->topology});
   D3D11_SUBMIT(context, RSSetState, .objects = {bound->rasterizer});
   D3D11_SUBMIT(context, OMSetDepthStencilState, .objects = {bound->depth_stencil},
                .values = {bound->stencil_reference});
   D3D11_SUBMIT(context, SetPredication, .objects = {bound->predicate},
                .values = {bound->predicate_value});
   D3D11_SUBMIT(context, SetTextFilterSize,
                .values = {bound->text_filter_width, bound->text_filter_height});
}
