/* SPDX-License-Identifier: MIT */

#include "umd/gallium/present.h"

#include "umd/d3d9/blit.h"

static bool
lookup_frame(struct d3d9_device *device, HANDLE handle, unsigned subresource,
             struct d3d9_region *region)
{
   if (!d3d9_lookup_region(device, handle, subresource, "surface to show", region))
      return false;

   const struct d3d9_resource *resource = region->resource;
   if (resource->format->kind != D3D9_FORMAT_COLOR || resource->in_client_memory ||
       resource->flags.Volume || !(resource->desc.bind & PIPE_BIND_RENDER_TARGET)) {
      d3d9_invalid(device,
                   "only a surface in video memory, of a render target's format, can be shown");
      return false;
   }
   return true;
}

static bool
lookup_source(struct d3d9_device *device, const D3DDDIARG_PRESENT *args, struct d3d9_region *region)
{
   const bool takes_depth = args->Flags.Value & WEFT_PRESENT_ANY_FORMAT && !args->hDstResource;

   if (!d3d9_lookup_region(device, args->hSrcResource, args->SrcSubResourceIndex, "surface to show",
                           region))
      return false;
   return (takes_depth && d3d9_format_is_depth(region->resource->format) &&
           !region->resource->in_client_memory) ||
          lookup_frame(device, args->hSrcResource, args->SrcSubResourceIndex, region);
}

static HRESULT
present(HANDLE hDevice, const D3DDDIARG_PRESENT *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region src, dst;
   struct error error = {""};
   HRESULT result = S_OK;
   femode_t mode;

   if (!lookup_source(device, args, &src))
      return E_INVALIDARG;

   /* Without a destination the source may be a window's picture, of which only a part shows. */
   struct strict *strict =
      args->Flags.Value & WEFT_PRESENT_ANY_FORMAT ? NULL : device->context.strict;
   const struct d3d9_resource *back = src.resource;

   if (strict) {
      const struct pipe_box box = d3d9_region_storage_box(&src);

      strict_check_frame(strict, back->storage.pipe, d3d9_region_level(&src), &box,
                         args->hDstResource);
   }

   /* A destination is the primary surface, which gets the frame and is what shows. */
   if (args->hDstResource && args->Flags.Blt) {
      if (!lookup_frame(device, args->hDstResource, args->DstSubResourceIndex, &dst))
         return E_INVALIDARG;
      result = d3d9_blit(device, &dst, &src, (D3DDDI_BLTFLAGS){.Linear = 1});
      if (FAILED(result))
         return result;
      src = dst;
   }

   umd_context_finish(&device->context);
   if (FAILED(d3d9_removal_status(device)))
      return D3DDDIERR_DEVICEREMOVED;

   const struct umd_blit_image image = d3d9_blit_image(&src);

   umd_float_mode_enter(&mode);
   result = umd_present(&device->context, &device->kernel, &image, &error);
   umd_float_mode_leave(&mode);

   if (FAILED(result))
      return error.message[0] ? d3d9_fail(device, result, "%s", error.message) : result;

   if (strict && back->flags.DiscardRenderTarget)
      strict_discard(strict, back->storage.pipe, 0, NULL, STRICT_PRESENTED);
   if (strict)
      strict_end_frame(strict);
   if (device->callbacks.pfnPresentCb)
      return device->callbacks.pfnPresentCb(device->kernel.device, &(D3DDDICB_PRESENT){0});
   return S_OK;
}

static HRESULT
set_display_mode(HANDLE hDevice, const D3DDDIARG_SETDISPLAYMODE *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region primary;

   if (!lookup_frame(device, args->hResource, args->SubResourceIndex, &primary))
      return E_INVALIDARG;

   const D3DDDI_RATIONAL rate = primary.resource->refresh_rate;
   struct weft_escape escape = {
      .type = WEFT_ESCAPE_SET_MODE,
      .mode = {primary.box.width, primary.box.height,
               rate.Denominator ? 1000ull * rate.Numerator / rate.Denominator : 0},
   };

   return weft_send_escape(&device->kernel, &escape);
}

void
d3d9_present_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnPresent = present;
   funcs->pfnSetDisplayMode = set_display_mode;
}
