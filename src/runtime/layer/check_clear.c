/* SPDX-License-Identifier: MIT */

/* Clears, and the other calls that act on all of a view or a resource. */

#include "runtime/layer/check.h"

#include <math.h>

#include "shader/sm4/tokens.h"

static void
check_denormals(enum layer_id id, const struct d3d11_view *view, const FLOAT *values, UINT count)
{
   bool has_any = false;

   for (UINT i = 0; i < count; i++)
      has_any |= fpclassify(values[i]) == FP_SUBNORMAL;
   CHECK_ID(
      !has_any, id, view,
      "a value is a denormal, which a GPU may take for 0. Perhaps it holds an integer's bits");
}

static void WINAPI
ClearRenderTargetView(struct d3d11_port *port, void *face, const FLOAT *color)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view && layer_check_pointer(color, 2))
      check_denormals(ID(CLEARRENDERTARGETVIEW_DENORMFLUSH), view, color, 4);
   layer_use_view(port->context, view);
   NEXT(context, ClearRenderTargetView, face, color);
   layer_follow_work(port->context);
}

static void WINAPI
ClearDepthStencilView(struct d3d11_port *port, void *face, UINT flags, FLOAT depth, UINT8 stencil)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view) {
      const bool clears_depth = flags & D3D11_CLEAR_DEPTH;

      if (!CHECK(!(flags & ~(D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL)),
                 CLEARDEPTHSTENCILVIEW_INVALID, view,
                 "the flags are 0x%x, and only CLEAR_DEPTH and CLEAR_STENCIL exist", flags))
         layer_current()->is_explained = true;
      CHECK(!clears_depth || (isgreaterequal(depth, 0) && islessequal(depth, 1)),
            CLEARDEPTHSTENCILVIEW_INVALID, view, "depth %g is outside 0 to 1, and is clamped",
            depth);
      check_denormals(ID(CLEARDEPTHSTENCILVIEW_DENORMFLUSH), view, &depth, clears_depth);
      CHECK(!clears_depth || !(view->flags & D3D11_DSV_READ_ONLY_DEPTH),
            CLEARDEPTHSTENCILVIEW_DEPTH_READONLY, view,
            "its depth is read-only. Clear through a view without that flag");
      CHECK(!(flags & D3D11_CLEAR_STENCIL) || !(view->flags & D3D11_DSV_READ_ONLY_STENCIL),
            CLEARDEPTHSTENCILVIEW_STENCIL_READONLY, view,
            "its stencil is read-only. Clear through a view without that flag");
   }
   layer_use_view(port->context, view);
   NEXT(context, ClearDepthStencilView, face, flags, depth, stencil);
   layer_follow_work(port->context);
}

static void WINAPI
ClearUnorderedAccessViewUint(struct d3d11_port *port, void *face, const UINT *values)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view)
      layer_check_pointer(values, 2);
   layer_use_view(port->context, view);
   NEXT(context, ClearUnorderedAccessViewUint, face, values);
}

static void WINAPI
ClearUnorderedAccessViewFloat(struct d3d11_port *port, void *face, const FLOAT *values)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view && layer_check_pointer(values, 2)) {
      const DXGI_FORMAT format = view->desc.format;

      CHECK(format && format != DXGI_FORMAT_R32_TYPELESS &&
               layer_numbers(layer_format(port->device, format).type) ==
                  layer_numbers(SM4_RETURN_FLOAT),
            CLEARUNORDEREDACCESSVIEWFLOAT_INVALIDFORMAT, view,
            "its format %s holds no floats. Call ClearUnorderedAccessViewUint", FORMAT(format));
      check_denormals(ID(CLEARUNORDEREDACCESSVIEW_DENORMFLUSH), view, values, 4);
   }
   layer_use_view(port->context, view);
   NEXT(context, ClearUnorderedAccessViewFloat, face, values);
}

static void WINAPI
ClearView(struct d3d11_port *port, void *face, const FLOAT *color, const D3D11_RECT *rects,
          UINT count)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   SUSPECT(DEVICE_CLEARVIEW_INVALIDVIEW, view);
   if (view && layer_check_pointer(color, 2)) {
      CHECK(view->kind != D3D11_VIEW_SHADER_RESOURCE &&
               view->resource->desc.dimension != D3D11_RESOURCE_DIMENSION_TEXTURE3D,
            DEVICE_CLEARVIEW_INVALIDVIEW, view,
            "this call clears only an output's view, and none of a 3D texture");
      for (UINT i = 0; rects && i < count; i++) {
         const D3D11_RECT *r = &rects[i];
         const bool is_reversed = r->left > r->right || r->top > r->bottom;

         CHECK_ID(r->left != r->right && r->top != r->bottom && !is_reversed,
                  is_reversed ? ID(DEVICE_CLEARVIEW_INVALIDRECT) : ID(DEVICE_CLEARVIEW_EMPTYRECT),
                  view, "rectangle %u, from %d,%d to %d,%d, holds nothing. Its ends are exclusive",
                  i, (int)r->left, (int)r->top, (int)r->right, (int)r->bottom);
      }
   }
   layer_use_view(port->context, view);
   NEXT(context, ClearView, face, color, rects, count);
}

static void
check_discard(const void *object, const struct d3d11_resource *resource)
{
   CHECK(resource->desc.usage == D3D11_USAGE_DEFAULT || resource->desc.usage == D3D11_USAGE_DYNAMIC,
         DEVICE_DISCARDVIEW_INVALIDVIEW, object,
         "only a resource of default or dynamic usage can be discarded");
}

static void WINAPI
DiscardView1(struct d3d11_port *port, void *face, const D3D11_RECT *rects, UINT count)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view)
      check_discard(view, view->resource);
   NEXT(context, DiscardView1, face, rects, count);
}

static void WINAPI
DiscardView(struct d3d11_port *port, void *face)
{
   DiscardView1(port, face, NULL, 0);
}

static void WINAPI
DiscardResource(struct d3d11_port *port, void *face)
{
   const struct d3d11_resource *resource = layer_required(port, face, 1);

   if (resource)
      check_discard(resource, resource);
   NEXT(context, DiscardResource, face);
}

static void WINAPI
GenerateMips(struct d3d11_port *port, void *face)
{
   const struct d3d11_view *view = layer_required(port, face, 1);

   if (view &&
       CHECK(view->resource->desc.misc & D3D11_RESOURCE_MISC_GENERATE_MIPS,
             DEVICE_GENERATEMIPS_RESOURCE_INVALID, view,
             "the texture needs D3D11_RESOURCE_MISC_GENERATE_MIPS, and the bind flags for a "
             "render target and a shader resource"))
      CHECK(layer_format(port->device, view->desc.format).support &
               D3D11_FORMAT_SUPPORT_MIP_AUTOGEN,
            DEVICE_GENERATEMIPS_RESOURCE_INVALID, view,
            "its format %s lacks the support MIP_AUTOGEN", FORMAT(view->desc.format));
   layer_use_view(port->context, view);
   NEXT(context, GenerateMips, face);
}

static void WINAPI
SetResourceMinLOD(struct d3d11_port *port, void *face, FLOAT lod)
{
   const struct d3d11_resource *resource = layer_required(port, face, 1);

   SUSPECT(DEVICE_SETRESOURCEMINLOD_INVALIDRESOURCE, resource);
   if (resource)
      CHECK(isgreaterequal(lod, 0), DEVICE_SETRESOURCEMINLOD_INVALIDMINLOD, resource,
            "the clamp is %g, and levels start at 0", lod);
   NEXT(context, SetResourceMinLOD, face, lod);
}

static FLOAT WINAPI
GetResourceMinLOD(struct d3d11_port *port, void *face)
{
   const struct d3d11_resource *resource = layer_required(port, face, 1);

   if (resource) {
      CHECK(!port->context->is_deferred, DEVICE_GETRESOURCEMINLOD_INVALIDCONTEXT, resource,
            "only the immediate context knows its clamp");
      CHECK(resource->desc.misc & D3D11_RESOURCE_MISC_RESOURCE_CLAMP,
            DEVICE_GETRESOURCEMINLOD_INVALIDRESOURCE, resource,
            "it has no clamp. That takes D3D11_RESOURCE_MISC_RESOURCE_CLAMP");
   }
   return NEXT(context, GetResourceMinLOD, face);
}

void
layer_add_clear_checks(struct d3d11_methods *checks)
{
   BOTH(context, ClearRenderTargetView);
   BOTH(context, ClearDepthStencilView);
   ADD(context, ClearUnorderedAccessViewUint);
   ADD(context, ClearUnorderedAccessViewFloat);
   ADD(context, ClearView);
   ADD(context, DiscardView);
   ADD(context, DiscardView1);
   ADD(context, DiscardResource);
   BOTH(context, GenerateMips);
   ADD(context, SetResourceMinLOD);
   ADD(context, GetResourceMinLOD);
}
