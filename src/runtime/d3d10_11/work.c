/* SPDX-License-Identifier: MIT */

/* Draws, dispatches and clears, all of which the driver checks. */

#include "runtime/d3d10_11/context.h"

#define ON(face)    .objects = {com_object_of(face)}
#define FOUR(array) {(array)[0], (array)[1], (array)[2], (array)[3]}

static void WINAPI
Draw(struct d3d11_port *port, UINT count, UINT first)
{
   D3D11_SUBMIT(port->context, Draw, .values = {count, first});
}

static void WINAPI
DrawIndexed(struct d3d11_port *port, UINT count, UINT first, INT base)
{
   D3D11_SUBMIT(port->context, DrawIndexed, .values = {count, first, base});
}

static void WINAPI
DrawInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, UINT first_instance)
{
   D3D11_SUBMIT(port->context, DrawInstanced, .values = {count, instances, first, first_instance});
}

static void WINAPI
DrawIndexedInstanced(struct d3d11_port *port, UINT count, UINT instances, UINT first, INT base,
                     UINT first_instance)
{
   D3D11_SUBMIT(port->context, DrawIndexedInstanced,
                .values = {count, instances, first, base, first_instance});
}

static void WINAPI
DrawAuto(struct d3d11_port *port)
{
   D3D11_SUBMIT(port->context, DrawAuto);
}

static void WINAPI
DrawInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   D3D11_SUBMIT(port->context, DrawInstancedIndirect, ON(buffer), .values = {offset_B});
}

static void WINAPI
DrawIndexedInstancedIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   D3D11_SUBMIT(port->context, DrawIndexedInstancedIndirect, ON(buffer), .values = {offset_B});
}

static void WINAPI
Dispatch(struct d3d11_port *port, UINT x, UINT y, UINT z)
{
   D3D11_SUBMIT(port->context, Dispatch, .values = {x, y, z});
}

static void WINAPI
DispatchIndirect(struct d3d11_port *port, void *buffer, UINT offset_B)
{
   D3D11_SUBMIT(port->context, DispatchIndirect, ON(buffer), .values = {offset_B});
}

static void WINAPI
ClearRenderTargetView(struct d3d11_port *port, void *view, const FLOAT *color)
{
   if (com_check_pointer(__func__, color))
      D3D11_SUBMIT(port->context, ClearRenderTargetView, ON(view), .floats = FOUR(color));
}

static void WINAPI
ClearDepthStencilView(struct d3d11_port *port, void *view, UINT flags, FLOAT depth, UINT8 stencil)
{
   D3D11_SUBMIT(port->context, ClearDepthStencilView, ON(view), .values = {flags, stencil},
                .floats = {depth});
}

static void WINAPI
ClearUnorderedAccessViewUint(struct d3d11_port *port, void *view, const UINT *values)
{
   if (com_check_pointer(__func__, values))
      D3D11_SUBMIT(port->context, ClearUnorderedAccessViewUint, ON(view), .values = FOUR(values));
}

static void WINAPI
ClearUnorderedAccessViewFloat(struct d3d11_port *port, void *view, const FLOAT *values)
{
   if (com_check_pointer(__func__, values))
      D3D11_SUBMIT(port->context, ClearUnorderedAccessViewFloat, ON(view), .floats = FOUR(values));
}

static D3D11DDI_HANDLETYPE
handle_type(const void *face)
{
   static const D3D11DDI_HANDLETYPE types[] = {
      [D3D11_VIEW_SHADER_RESOURCE] = D3D10DDI_HT_SHADERRESOURCEVIEW,
      [D3D11_VIEW_RENDER_TARGET] = D3D10DDI_HT_RENDERTARGETVIEW,
      [D3D11_VIEW_DEPTH_STENCIL] = D3D10DDI_HT_DEPTHSTENCILVIEW,
      [D3D11_VIEW_UNORDERED_ACCESS] = D3D11DDI_HT_UNORDEREDACCESSVIEW,
   };
   const struct d3d11_view *view = com_object_of(face);

   return types[view ? view->kind : D3D11_VIEW_RENDER_TARGET];
}

#define ON_RECTS(view, rects, count)                                                \
   ON(view), .values = {handle_type(view), (rects) ? (count) : 0}, .data = (rects), \
      .data_B = (rects) ? (count) * sizeof(D3D11_RECT) : 0

static void WINAPI
ClearView(struct d3d11_port *port, void *view, const FLOAT *color, const D3D11_RECT *rects,
          UINT count)
{
   if (com_check_pointer(__func__, color))
      D3D11_SUBMIT(port->context, ClearView, ON_RECTS(view, rects, count), .floats = FOUR(color));
}

static void WINAPI
DiscardView1(struct d3d11_port *port, void *view, const D3D11_RECT *rects, UINT count)
{
   D3D11_SUBMIT(port->context, Discard, ON_RECTS(view, rects, count));
}

static void WINAPI
DiscardView(struct d3d11_port *port, void *view)
{
   DiscardView1(port, view, NULL, 0);
}

static void WINAPI
DiscardResource(struct d3d11_port *port, void *resource)
{
   D3D11_SUBMIT(port->context, Discard, ON(resource), .values = {D3D10DDI_HT_RESOURCE});
}

static void WINAPI
GenerateMips(struct d3d11_port *port, void *face)
{
   const struct d3d11_view *view = com_object_of(face);

   if (view && view->resource->desc.misc & D3D11_RESOURCE_MISC_GENERATE_MIPS)
      D3D11_SUBMIT(port->context, GenerateMips, ON(face));
   else
      com_reject(E_INVALIDARG, __func__, "the resource was created without GENERATE_MIPS");
}

static void WINAPI
SetResourceMinLOD(struct d3d11_port *port, void *face, FLOAT lod)
{
   const struct d3d11_resource *resource = com_object_of(face);

   if (resource && resource->desc.misc & D3D11_RESOURCE_MISC_RESOURCE_CLAMP)
      D3D11_SUBMIT(port->context, SetResourceMinLOD, ON(face), .floats = {lod});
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
