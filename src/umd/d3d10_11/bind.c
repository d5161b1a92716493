/* SPDX-License-Identifier: MIT */

/* The setters of the fixed stages. */

#include "umd/d3d10_11/bind.h"

#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/state.h"

#define MAX_VERTEX_STRIDE_B 2048u
#define VIEWPORT_BOUND      32768.0f

void
d3d10_ia_set_topology(D3D10DDI_HDEVICE handle, D3D10_DDI_PRIMITIVE_TOPOLOGY topology)
{
   struct d3d10_device *device = d3d10_device(handle);
   unsigned control_points = 0;
   enum mesa_prim primitive;

   switch (topology) {
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_UNDEFINED:
      primitive = MESA_PRIM_UNKNOWN;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_POINTLIST:
      primitive = MESA_PRIM_POINTS;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST:
      primitive = MESA_PRIM_LINES;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_LINESTRIP:
      primitive = MESA_PRIM_LINE_STRIP;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST:
      primitive = MESA_PRIM_TRIANGLES;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP:
      primitive = MESA_PRIM_TRIANGLE_STRIP;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_LINELIST_ADJ:
      primitive = MESA_PRIM_LINES_ADJACENCY;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ:
      primitive = MESA_PRIM_LINE_STRIP_ADJACENCY;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ:
      primitive = MESA_PRIM_TRIANGLES_ADJACENCY;
      break;
   case D3D10_DDI_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ:
      primitive = MESA_PRIM_TRIANGLE_STRIP_ADJACENCY;
      break;
   default:
      if (topology < D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST ||
          topology > D3D11_DDI_PRIMITIVE_TOPOLOGY_32_CONTROL_POINT_PATCHLIST) {
         d3d10_invalid(device, "topology %u does not exist", topology);
         return;
      }
      primitive = MESA_PRIM_PATCHES;
      control_points = topology - D3D11_DDI_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST + 1;
   }

   struct d3d10_pipeline *pipeline = &device->pipeline;
   if (pipeline->topology != primitive || pipeline->control_points != control_points) {
      pipeline->topology = primitive;
      pipeline->control_points = control_points;
      pipeline->dirty |= D3D10_DIRTY_TOPOLOGY;
   }
}

/* Binds the object of a handle that may be null. */
static void
set_object(struct d3d10_device *device, void *slot, const void *handle, enum d3d10_kind kind,
           enum d3d10_dirty dirty)
{
   if (d3d10_object_assign(slot, d3d10_object_optional(device, handle, kind)))
      device->pipeline.dirty |= dirty;
}

void
d3d10_ia_set_input_layout(D3D10DDI_HDEVICE handle, D3D10DDI_HELEMENTLAYOUT layout)
{
   struct d3d10_device *device = d3d10_device(handle);

   set_object(device, &device->pipeline.layout, layout.pDrvPrivate, D3D10_KIND_ELEMENT_LAYOUT,
              D3D10_DIRTY_VERTEX_ELEMENTS);
}

void
d3d10_ia_set_vertex_buffers(D3D10DDI_HDEVICE handle, UINT first_slot, UINT count,
                            const D3D10DDI_HRESOURCE *buffers, const UINT *strides_B,
                            const UINT *offsets_B)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_pipeline *pipeline = &device->pipeline;

   if (!d3d10_check_slots(device, "vertex buffer", first_slot, count, D3D10_VERTEX_BUFFER_SLOTS,
                          strides_B && offsets_B ? buffers : NULL))
      return;

   for (unsigned i = 0; i < count; i++) {
      struct d3d10_vertex_buffer *slot = &pipeline->vertex_buffers[first_slot + i];
      struct d3d10_resource *buffer =
         d3d10_resource_to_bind(device, buffers[i], D3D10_DDI_BIND_VERTEX_BUFFER, "vertex buffer");

      if (buffer && strides_B[i] > MAX_VERTEX_STRIDE_B) {
         d3d10_invalid(device, "a vertex stride of %u is above %u", strides_B[i],
                       MAX_VERTEX_STRIDE_B);
         buffer = NULL;
      }

      /* An empty slot keeps its stride, which is part of the compiled vertex fetch. */
      if (buffer && slot->stride_B != strides_B[i]) {
         slot->stride_B = strides_B[i];
         pipeline->dirty |= D3D10_DIRTY_VERTEX_ELEMENTS;
      }
      if (d3d10_object_assign(&slot->buffer, buffer) || slot->offset_B != offsets_B[i]) {
         slot->offset_B = offsets_B[i];
         pipeline->dirty |= D3D10_DIRTY_VERTEX_BUFFERS;
      }
   }
}

void
d3d10_ia_set_index_buffer(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE buffer_handle,
                          DXGI_FORMAT format, UINT offset_B)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *buffer =
      d3d10_resource_to_bind(device, buffer_handle, D3D10_DDI_BIND_INDEX_BUFFER, "index buffer");
   const struct format *facts = format_get(FORMAT_DXGI, format);
   const unsigned size_B = facts->block.size_B;

   if (buffer && !facts->levels[FORMAT_USE_INDEX]) {
      d3d10_invalid(device, "indices are R16_UINT or R32_UINT, not format %s",
                    format_name(FORMAT_DXGI, format).text);
      return;
   }
   if (buffer && offset_B % size_B) {
      d3d10_invalid(device, "an index offset of %u is not a multiple of %u", offset_B, size_B);
      return;
   }

   d3d10_object_assign(&device->pipeline.index_buffer, buffer);
   device->pipeline.index_size_B = size_B;
   device->pipeline.index_offset_B = offset_B;
}

/* This and the other setters with a count to clear always replace every slot. */
void
d3d10_so_set_targets(D3D10DDI_HDEVICE handle, UINT count, UINT clear_count,
                     const D3D10DDI_HRESOURCE *buffers, const UINT *offsets_B)
{
   struct d3d10_device *device = d3d10_device(handle);

   if (!d3d10_check_slots(device, "stream output", 0, count, D3D10_STREAM_OUTPUT_SLOTS,
                          offsets_B ? buffers : NULL))
      return;

   D3D10_LOCK(device);
   struct pipe_context *pipe = device->context.pipe;
   struct pipe_stream_output_target *targets[D3D10_STREAM_OUTPUT_SLOTS] = {0};
   unsigned starts_B[D3D10_STREAM_OUTPUT_SLOTS] = {0};

   for (unsigned i = 0; i < D3D10_STREAM_OUTPUT_SLOTS; i++) {
      struct d3d10_resource *buffer =
         i < count ? d3d10_resource_to_bind(device, buffers[i], D3D10_DDI_BIND_STREAM_OUTPUT,
                                            "stream output buffer")
                   : NULL;

      if (buffer && offsets_B[i] != UINT_MAX && offsets_B[i] % 4) {
         d3d10_invalid(device, "a stream output offset of %u is not a multiple of 4", offsets_B[i]);
         buffer = NULL;
      }
      if (buffer && !buffer->stream_output) {
         buffer->stream_output =
            pipe->create_stream_output_target(pipe, buffer->base.pipe, 0, buffer->desc.width);
         if (!buffer->stream_output)
            d3d10_no_memory(device, "stream output buffer");
      }
      if (buffer) {
         targets[i] = buffer->stream_output;
         starts_B[i] = offsets_B[i] == UINT_MAX ? UINT_MAX : MIN2(offsets_B[i], buffer->desc.width);
      }
      d3d10_object_assign(&device->pipeline.stream_output[i], buffer);
   }

   /* This cannot wait for a draw: an offset changes the filled size, which DrawAuto reads. */
   pipe->set_stream_output_targets(pipe, D3D10_STREAM_OUTPUT_SLOTS, targets, starts_B,
                                   MESA_PRIM_UNKNOWN);
}

void
d3d10_set_rasterizer_state(D3D10DDI_HDEVICE handle, D3D10DDI_HRASTERIZERSTATE state)
{
   struct d3d10_device *device = d3d10_device(handle);

   set_object(device, &device->pipeline.rasterizer, state.pDrvPrivate, D3D10_KIND_RASTERIZER_STATE,
              D3D10_DIRTY_RASTERIZER);
}

static bool
viewport_is_valid(const D3D10_DDI_VIEWPORT *in)
{
   return in->Width >= 0 && in->Height >= 0 && in->TopLeftX >= -VIEWPORT_BOUND &&
          in->TopLeftY >= -VIEWPORT_BOUND && in->TopLeftX + in->Width <= VIEWPORT_BOUND &&
          in->TopLeftY + in->Height <= VIEWPORT_BOUND && isfinite(in->MinDepth) &&
          isfinite(in->MaxDepth);
}

void
d3d10_set_viewports(D3D10DDI_HDEVICE handle, UINT count, UINT clear_count,
                    const D3D10_DDI_VIEWPORT *viewports)
{
   static const D3D10_DDI_VIEWPORT empty;
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_pipeline *pipeline = &device->pipeline;
   D3D10_LOCK(device);

   if (!d3d10_check_slots(device, "viewport", 0, count, D3D10_VIEWPORT_SLOTS, viewports))
      return;

   pipeline->dirty |= D3D10_DIRTY_VIEWPORTS;

   for (unsigned i = 0; i < D3D10_VIEWPORT_SLOTS; i++) {
      const D3D10_DDI_VIEWPORT *in = i < count ? &viewports[i] : &empty;

      /* The runtime marks an unused viewport with NaNs. */
      if (!viewport_is_valid(in)) {
         if (!isnan(in->TopLeftX))
            d3d10_invalid(
               device, "a viewport of %gx%g at %g,%g with depth %g to %g is out of range",
               in->Width, in->Height, in->TopLeftX, in->TopLeftY, in->MinDepth, in->MaxDepth);
         in = &empty;
      }
      pipeline->viewports[i] = *in;
   }
}

void
d3d10_set_scissor_rects(D3D10DDI_HDEVICE handle, UINT count, UINT clear_count,
                        const D3D10_DDI_RECT *rects)
{
   struct d3d10_device *device = d3d10_device(handle);

   if (!d3d10_check_slots(device, "scissor", 0, count, D3D10_VIEWPORT_SLOTS, rects))
      return;

   for (unsigned i = 0; i < D3D10_VIEWPORT_SLOTS; i++)
      device->pipeline.scissors[i] = d3d10_rect_to_pipe(i < count ? &rects[i] : &(RECT){0});
   device->pipeline.dirty |= D3D10_DIRTY_VIEWPORTS;
}

void
d3d11_set_render_targets(D3D10DDI_HDEVICE handle, const D3D10DDI_HRENDERTARGETVIEW *targets,
                         UINT count, UINT clear_count, D3D10DDI_HDEPTHSTENCILVIEW depth,
                         const D3D11DDI_HUNORDEREDACCESSVIEW *uavs, const UINT *initial_counts,
                         UINT first_uav, UINT uav_count, UINT first_changed, UINT changed_count)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_pipeline *pipeline = &device->pipeline;

   if (!d3d10_check_slots(device, "render target", 0, count, D3D10_RENDER_TARGET_SLOTS, targets) ||
       (uav_count &&
        !d3d10_check_slots(device, "unordered access", first_uav, uav_count, SHADER_UAVS, uavs)))
      return;

   for (unsigned i = 0; i < D3D10_RENDER_TARGET_SLOTS; i++) {
      set_object(device, &pipeline->targets[i], i < count ? targets[i].pDrvPrivate : NULL,
                 D3D10_KIND_RENDER_TARGET_VIEW, D3D10_DIRTY_TARGETS);
   }
   set_object(device, &pipeline->depth_target, depth.pDrvPrivate, D3D10_KIND_DEPTH_STENCIL_VIEW,
              D3D10_DIRTY_TARGETS);

   const uint64_t given_slots = uav_count ? BITFIELD64_RANGE(first_uav, uav_count) : 0;

   u_foreach_bit64(slot, pipeline->graphics_uavs.bound | given_slots) {
      const unsigned i = slot - first_uav;
      const bool given = given_slots & BITFIELD64_BIT(slot);

      d3d10_set_uav(device, SHADER_PIXEL, slot, given ? uavs[i].pDrvPrivate : NULL,
                    given && initial_counts ? &initial_counts[i] : NULL);
   }
}

void
d3d10_set_blend_state(D3D10DDI_HDEVICE handle, D3D10DDI_HBLENDSTATE state, const FLOAT *factor,
                      UINT sample_mask)
{
   static const float white[4] = {1, 1, 1, 1};
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_pipeline *pipeline = &device->pipeline;

   set_object(device, &pipeline->blend, state.pDrvPrivate, D3D10_KIND_BLEND_STATE,
              D3D10_DIRTY_BLEND);
   memcpy(pipeline->blend_factor.color, factor ? factor : white, sizeof(white));
   pipeline->dirty |= D3D10_DIRTY_BLEND;

   if (pipeline->sample_mask != sample_mask) {
      pipeline->sample_mask = sample_mask;
      pipeline->dirty |= D3D10_DIRTY_RASTERIZER;
   }
}

void
d3d10_set_depth_stencil_state(D3D10DDI_HDEVICE handle, D3D10DDI_HDEPTHSTENCILSTATE state,
                              UINT reference)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_pipeline *pipeline = &device->pipeline;

   set_object(device, &pipeline->depth_stencil, state.pDrvPrivate, D3D10_KIND_DEPTH_STENCIL_STATE,
              D3D10_DIRTY_DEPTH_STENCIL);

   if (pipeline->stencil_reference != (uint8_t)reference) {
      pipeline->stencil_reference = reference;
      pipeline->dirty |= D3D10_DIRTY_DEPTH_STENCIL;
   }
}
