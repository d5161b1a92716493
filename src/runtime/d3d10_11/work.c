/* SPDX-License-Identifier: MIT */

/* Draws, dispatches and clears, all of which the driver checks. */

#include "runtime/d3d10_11/context.h"

#include "runtime/d3d10_11/level.h"

#define USE(face) D3D11_USE_FACE(port->context, face)
#define NEEDS(level) \
   d3d11_level_needs(port->context, D3D_FEATURE_LEVEL_##level, __func__, "this call")

static void WINAPI
Draw(struct d3d11_port *port, UINT count, UINT first)
{
   if (d3d11_level_allows_draw(port->context, __func__, count, false))
      D3D11_SUBMIT(port->context, Draw, .count = count, .first = first);
}

static void WINAPI
DrawIndexed(struct d3d11_port *port, UINT count, UINT first, INT base)
{
   if (d3d11_level_allows_draw(port->context, __func__, count, true))
      D3D11_SUBMIT(port->context, DrawIndexed, .count = count, .first = first, .base = base);
}

static void WINAPI
DrawInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, UINT first_instance)
{
   if (NEEDS(10_0))
      D3D11_SUBMIT(port->context, DrawInstanced, .count = count, .instances = instances,
                   .first = first, .first_instance = first_instance);
}

static void WINAPI
DrawIndexedInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, INT base,
                     UINT first_instance)
{
   if (NEEDS(9_3) && d3d11_level_allows_draw(port->context, __func__, count, true))
      D3D11_SUBMIT(port->context, DrawIndexedInstanced, .count = count, .instances = instances,
                   .first = first, .base = base, .first_instance = first_instance);
}

static void WINAPI
DrawAuto(struct d3d11_port *port)
{
   if (NEEDS(10_0))
      D3D11_SUBMIT(port->context, DrawAuto);
}

static void WINAPI
DrawInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   if (NEEDS(11_0))
      D3D11_SUBMIT(port->context, DrawInstancedIndirect, .buffer = USE(buffer),
                   .offset_B = offset_B);
}

static void WINAPI
DrawIndexedInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   if (NEEDS(11_0))
      D3D11_SUBMIT(port->context, DrawIndexedInstancedIndirect, .buffer = USE(buffer),
                   .offset_B = offset_B);
}

static void WINAPI
Dispatch(struct d3d11_port *port, UINT x, UINT y, UINT z)
{
   if (NEEDS(10_0) && (z <= 1 || d3d11_level_needs(port->context, D3D_FEATURE_LEVEL_11_0, __func__,
                                                   "a third dimension")))
      D3D11_SUBMIT(port->context, Dispatch, .x = x, .y = y, .z = z);
}

static void WINAPI
DispatchIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   if (NEEDS(11_0))
      D3D11_SUBMIT(port->context, DispatchIndirect, .buffer = USE(buffer), .offset_B = offset_B);
}

static void WINAPI
ClearRenderTargetView(struct d3d11_port *port, void *view, const FLOAT *color)
{
   if (com_check_pointer(__func__, color))
      D3D11_SUBMIT(port->context, ClearRenderTargetView, .view = USE(view),
                   .color = D3D11_FOUR(color));
}

static void WINAPI
ClearDepthStencilView(struct d3d11_port *port, void *view, UINT flags, FLOAT depth, UINT8 stencil)
{
   D3D11_SUBMIT(port->context, ClearDepthStencilView, .view = USE(view), .flags = flags,
                .depth = depth, .stencil = stencil);
}

static void WINAPI
ClearUnorderedAccessViewUint(struct d3d11_port *port, void *view, const UINT *values)
{
   if (com_check_pointer(__func__, values))
      D3D11_SUBMIT(port->context, ClearUnorderedAccessViewUint, .view = USE(view),
                   .values = D3D11_FOUR(values));
}

static void WINAPI
ClearUnorderedAccessViewFloat(struct d3d11_port *port, void *view, const FLOAT *values)
{
   if (com_check_pointer(__func__, values))
      D3D11_SUBMIT(port->context, ClearUnorderedAccessViewFloat, .view = USE(view),
                   .values = D3D11_FOUR(values));
}

static struct d3d11_area
area_of(struct d3d11_context *context, const void *face, const D3D11_RECT *rects, UINT count)
{
   static const D3D11DDI_HANDLETYPE types[] = {
      [D3D11_VIEW_SHADER_RESOURCE] = D3D10DDI_HT_SHADERRESOURCEVIEW,
      [D3D11_VIEW_RENDER_TARGET] = D3D10DDI_HT_RENDERTARGETVIEW,
      [D3D11_VIEW_DEPTH_STENCIL] = D3D10DDI_HT_DEPTHSTENCILVIEW,
      [D3D11_VIEW_UNORDERED_ACCESS] = D3D11DDI_HT_UNORDEREDACCESSVIEW,
   };
   struct d3d11_view *view = com_object_of(face);

   return (struct d3d11_area){
      .type = types[view ? view->kind : D3D11_VIEW_RENDER_TARGET],
      .handle = d3d11_use(context, view),
      .rect_count = rects ? count : 0,
      .rects = d3d11_keep_data(context, rects, count * sizeof(*rects)),
   };
}

static void WINAPI
ClearView(struct d3d11_port *port, void *view, const FLOAT *color, const D3D11_RECT *rects,
          UINT count)
{
   if (com_check_pointer(__func__, color))
      D3D11_SUBMIT(port->context, ClearView, .area = area_of(port->context, view, rects, count),
                   .color = D3D11_FOUR(color));
}

static void WINAPI
DiscardView1(struct d3d11_port *port, void *view, const D3D11_RECT *rects, UINT count)
{
   D3D11_SUBMIT(port->context, Discard, .area = area_of(port->context, view, rects, count));
}

static void WINAPI
DiscardView(struct d3d11_port *port, void *view)
{
   DiscardView1(port, view, NULL, 0);
}

static void WINAPI
DiscardResource(struct d3d11_port *port, void *resource)
{
   D3D11_SUBMIT(port->context, Discard, .area.type = D3D10DDI_HT_RESOURCE,
                .area.handle = d3d11_use(port->context, com_object_of(resource)));
}

static void WINAPI
GenerateMips(struct d3d11_port *port, void *face)
{
   const struct d3d11_view *view = com_object_of(face);

   if (view && view->resource->desc.misc & D3D11_RESOURCE_MISC_GENERATE_MIPS)
      D3D11_SUBMIT(port->context, GenerateMips, .view = USE(face));
   else
      com_reject(E_INVALIDARG, __func__, "the resource was created without GENERATE_MIPS");
}

static void WINAPI
SetResourceMinLOD(struct d3d11_port *port, void *face, FLOAT lod)
{
   const struct d3d11_resource *resource = com_object_of(face);

   if (resource && resource->desc.misc & D3D11_RESOURCE_MISC_RESOURCE_CLAMP)
      D3D11_SUBMIT(port->context, SetResourceMinLOD,
                   .resource = d3d11_keep(port->context, com_object_of(face)), .lod = lod);
   else
      com_reject(E_INVALIDARG, __func__, "the resource was created without RESOURCE_CLAMP");
}

static FLOAT WINAPI
GetResourceMinLOD(struct d3d11_port *port, void *face)
{
   const struct d3d11_resource *resource = com_object_of(face);

   return resource ? resource->min_lod : 0;
}

D3D11_BOTH(context, Draw);
D3D11_BOTH(context, DrawIndexed);
D3D11_BOTH(context, DrawInstanced);
D3D11_BOTH(context, DrawIndexedInstanced);
D3D11_BOTH(context, DrawAuto);
D3D11_ADD(context, DrawInstancedIndirect);
D3D11_ADD(context, DrawIndexedInstancedIndirect);
D3D11_ADD(context, Dispatch);
D3D11_ADD(context, DispatchIndirect);
D3D11_BOTH(context, ClearRenderTargetView);
D3D11_BOTH(context, ClearDepthStencilView);
D3D11_ADD(context, ClearUnorderedAccessViewUint);
D3D11_ADD(context, ClearUnorderedAccessViewFloat);
D3D11_ADD(context, ClearView);
D3D11_ADD(context, DiscardView);
D3D11_ADD(context, DiscardView1);
D3D11_ADD(context, DiscardResource);
D3D11_BOTH(context, GenerateMips);
D3D11_ADD(context, SetResourceMinLOD);
D3D11_ADD(context, GetResourceMinLOD);
