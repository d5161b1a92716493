/* SPDX-License-Identifier: MIT */

/* Direct3D 9Ex's shared handles, by which several devices open the same image. */

#include "runtime/d3d9/resource.h"

#include <string.h>

#include "runtime/desktop/share.h"

static HRESULT
driver_failed(const struct api9_device *device)
{
   return api9_result(device, weft_last_result());
}

static HRESULT
create_share(struct api9_image *image, const struct weft_d3d9_image *desc, HANDLE *handle)
{
   struct api9_device *device = image->resource.child.device;

   image->video = weft_d3d9_create_image(device->driver, desc);

   const int file = image->video ? weft_d3d9_export_image(device->driver, image->video) : -1;

   if (file < 0)
      return driver_failed(device);

   image->share = share_create(SHARE_D3D9_IMAGE, file);
   if (!image->share)
      return api9_out_of_memory(device);

   memcpy(share_lock(image->share), desc, sizeof(*desc));
   share_unlock(image->share);
   *handle = share_global_handle(image->share);
   return D3D_OK;
}

static HRESULT
open_share(struct api9_image *image, const struct weft_d3d9_image *desc, HANDLE handle)
{
   struct api9_device *device = image->resource.child.device;

   image->share = share_open(SHARE_D3D9_IMAGE, handle);
   if (!image->share)
      return api9_invalid(device, "no Direct3D 9 resource has the shared handle");

   const bool is_alike = !memcmp(share_lock(image->share), desc, sizeof(*desc));

   share_unlock(image->share);
   if (!is_alike)
      return api9_invalid(device, "the shared resource has another type, size, format or usage");

   image->video = weft_d3d9_import_image(device->driver, share_file(image->share));
   return image->video ? D3D_OK : driver_failed(device);
}

HRESULT
api9_share_join(struct api9_image *image, HANDLE *handle)
{
   struct weft_d3d9_image desc = {
      .format = (D3DDDIFORMAT)image->format,
      .flags = api9_image_flags(image),
      .width = image->surfaces->width,
      .height = image->surfaces->height,
      .depth = image->surfaces->depth,
      .levels = image->levels,
      .samples = (D3DDDIMULTISAMPLE_TYPE)image->samples,
   };

   desc.flags.SharedResource = 1;
   return *handle ? open_share(image, &desc, *handle) : create_share(image, &desc, handle);
}
