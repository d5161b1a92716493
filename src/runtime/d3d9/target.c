/* SPDX-License-Identifier: MIT */

/* Render targets and the depth buffer, which state blocks do not cover. */

#include "runtime/d3d9/layer.h"

static void
replace(struct api9_surface **binding, struct api9_surface *surface)
{
   struct api9_surface *old = *binding;

   api9_surface_hold(surface);
   *binding = surface;
   api9_surface_drop(old);
}

HRESULT
api9_target_bind(struct api9_device *device, UINT index, struct api9_surface *surface)
{
   const D3DDDIARG_SETRENDERTARGET args = {index, surface ? surface->image->video : NULL,
                                           surface ? surface->index : 0};
   const HRESULT result = device->ddi->pfnSetRenderTarget(device->handle, &args);

   if (SUCCEEDED(result))
      replace(&device->targets[index], surface);
   return api9_result(device, result);
}

HRESULT
api9_target_bind_depth(struct api9_device *device, struct api9_surface *surface)
{
   const D3DDDIARG_SETDEPTHSTENCIL args = {surface ? surface->image->video : NULL};
   const HRESULT result =
      surface && surface->index
         ? device->extension->pfnSetDepthStencilLevel(device->handle, args.hZBuffer, surface->index)
         : device->ddi->pfnSetDepthStencil(device->handle, &args);

   if (SUCCEEDED(result))
      replace(&device->depth_stencil, surface);
   return api9_result(device, result);
}

void
api9_target_cover(struct api9_device *device, float min_z, float max_z)
{
   const struct api9_surface *target = device->targets[0];

   api9_state_write(device, api9_slot(API9_VIEWPORT, 0),
                    &(D3DVIEWPORT9){0, 0, target->width, target->height, min_z, max_z});
   api9_state_write(device, api9_slot(API9_SCISSOR, 0),
                    &(RECT){0, 0, target->width, target->height});
}

static unsigned
sample_count(const struct api9_surface *surface)
{
   return surface->image->samples == D3DMULTISAMPLE_NONMASKABLE ? FORMAT_NONMASKABLE_SAMPLES
                                                                : surface->image->samples;
}

static bool
covers(const struct api9_surface *surface, const struct api9_surface *first)
{
   return !surface || (surface->width >= first->width && surface->height >= first->height &&
                       sample_count(surface) == sample_count(first));
}

void
api9_target_warn(struct api9_device *device)
{
   const struct api9_surface *first = device->targets[0];
   const DWORD *render = device->state.render;

   /* Either may stand in for no target at all. */
   if ((UINT)first->image->format == WEFT_D3DFMT_NULL ||
       (first->width == 1 && first->height == 1 && !render[D3DRS_COLORWRITEENABLE]))
      return;

   if ((render[D3DRS_ZENABLE] || render[D3DRS_STENCILENABLE]) &&
       !covers(device->depth_stencil, first))
      api9_warn(device, "the depth buffer is not used: it is smaller than the render target, or "
                        "has other samples");
   for (UINT i = 1; i < API9_RENDER_TARGETS; i++) {
      if (!covers(device->targets[i], first) &&
          (UINT)device->targets[i]->image->format != WEFT_D3DFMT_NULL)
         api9_warn(device, "a render target gets nothing: it is smaller than the first, or has "
                           "other samples");
   }
}

/* Takes NULL. */
static HRESULT
find_target(struct api9_device *device, IDirect3DSurface9 *iface, DWORD usage,
            struct api9_surface **out)
{
   *out = NULL;
   if (!iface)
      return D3D_OK;
   if (FAILED(api9_surface_find(device, iface, out)))
      return D3DERR_INVALIDCALL;
   return (*out)->image->resource.usage & usage
             ? D3D_OK
             : api9_blame(device, &(*out)->face,
                          "the surface was not created with usage D3DUSAGE_%s",
                          usage == D3DUSAGE_RENDERTARGET ? "RENDERTARGET" : "DEPTHSTENCIL");
}

static HRESULT
give_target(struct api9_device *device, struct api9_surface *surface, IDirect3DSurface9 **out)
{
   if (!out)
      return api9_null_argument(device);

   *out = surface ? com_give(&surface->face) : NULL;
   return surface ? D3D_OK : D3DERR_NOTFOUND;
}

static HRESULT WINAPI
Device_SetRenderTarget(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 *target)
{
   API9_DEVICE_METHOD(iface);
   struct api9_surface *surface;

   if (index >= API9_RENDER_TARGETS || (!index && !target))
      return api9_invalid(device, "there are %d targets, and the first cannot be null",
                          API9_RENDER_TARGETS);

   HRESULT result = find_target(device, target, D3DUSAGE_RENDERTARGET, &surface);

   if (SUCCEEDED(result))
      result = api9_target_bind(device, index, surface);
   if (SUCCEEDED(result) && !index)
      api9_target_cover(device, 0.0f, 1.0f);
   return result;
}

static HRESULT WINAPI
Device_GetRenderTarget(IDirect3DDevice9Ex *iface, DWORD index, IDirect3DSurface9 **out)
{
   API9_DEVICE_METHOD(iface);

   return index < API9_RENDER_TARGETS
             ? give_target(device, device->targets[index], out)
             : api9_invalid(device, "there is no target %u; they are 0 to %d", index,
                            API9_RENDER_TARGETS - 1);
}

static HRESULT WINAPI
Device_SetDepthStencilSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 *depth_stencil)
{
   API9_DEVICE_METHOD(iface);
   struct api9_surface *surface;
   const HRESULT result = find_target(device, depth_stencil, D3DUSAGE_DEPTHSTENCIL, &surface);

   return FAILED(result) ? result : api9_target_bind_depth(device, surface);
}

static HRESULT WINAPI
Device_GetDepthStencilSurface(IDirect3DDevice9Ex *iface, IDirect3DSurface9 **out)
{
   API9_DEVICE_METHOD(iface);

   return give_target(device, device->depth_stencil, out);
}

static HRESULT WINAPI
Device_Clear(IDirect3DDevice9Ex *iface, DWORD rect_count, const D3DRECT *rects, DWORD flags,
             D3DCOLOR color, float z, DWORD stencil)
{
   API9_DEVICE_METHOD(iface);
   const D3DDDIARG_CLEAR args = {flags | D3DCLEAR_COMPUTERECTS, color, z, stencil};

   if (flags & (D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL) && !device->depth_stencil)
      return api9_invalid(device,
                          "there is no depth buffer to clear; set one, or leave its flags out");
   if (device->layer)
      api9_layer_check_clear(device, flags);

   /* An empty list clears nothing, and a missing one everything, whatever the count. */
   if (rects && !rect_count)
      return D3D_OK;
   return api9_result(device, device->ddi->pfnClear(device->handle, &args, rects ? rect_count : 0,
                                                    (const RECT *)rects));
}

API9_ADD(SetRenderTarget);
API9_ADD(GetRenderTarget);
API9_ADD(SetDepthStencilSurface);
API9_ADD(GetDepthStencilSurface);
API9_ADD(Clear);
