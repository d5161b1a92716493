/* SPDX-License-Identifier: MIT */

/* Direct3D 9Ex's shared handles, by which the devices of one process open the same image. */

#include "runtime/d3d9/resource.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* No multiple of 4, like Direct3D 11's, and apart from them. */
#define FIRST_HANDLE 0xc0000002u

struct api9_share {
   LIST_ENTRY(api9_share) link;
   unsigned users;
   struct weft_d3d9_image desc;
   ULONG handle;
   int fd; /* of the memory */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static LIST_HEAD(, api9_share) shares;

static HRESULT
driver_failed(const struct api9_device *device)
{
   return api9_result(device, weft_last_result());
}

static HRESULT
create_share(struct api9_image *image, const struct weft_d3d9_image *desc, HANDLE *handle)
{
   static ULONG count;
   struct api9_device *device = image->resource.child.device;

   image->video = weft_d3d9_create_image(device->driver, desc);

   const int fd = image->video ? weft_d3d9_export_image(device->driver, image->video) : -1;

   if (fd < 0)
      return driver_failed(device);

   image->share = malloc(sizeof(*image->share));
   if (!image->share) {
      close(fd);
      return api9_out_of_memory(device);
   }
   *image->share = (struct api9_share){
      .users = 1, .desc = *desc, .handle = FIRST_HANDLE + 4 * count++, .fd = fd};
   LIST_INSERT_HEAD(&shares, image->share, link);
   *handle = ULongToHandle(image->share->handle);
   return D3D_OK;
}

static HRESULT
open_share(struct api9_image *image, const struct weft_d3d9_image *desc, HANDLE handle)
{
   struct api9_device *device = image->resource.child.device;
   struct api9_share *share = LIST_FIRST(&shares);

   while (share && share->handle != (uintptr_t)handle)
      share = LIST_NEXT(share, link);
   if (!share)
      return api9_invalid(device, "no Direct3D 9 resource of this process has the shared handle");

   const struct weft_d3d9_image *made = &share->desc;

   if (made->format != desc->format || made->flags.Value != desc->flags.Value ||
       made->width != desc->width || made->height != desc->height || made->depth != desc->depth ||
       made->levels != desc->levels || made->samples != desc->samples)
      return api9_invalid(device, "the shared resource has another type, size, format or usage");

   image->video = weft_d3d9_import_image(device->driver, share->fd);
   if (!image->video)
      return driver_failed(device);

   image->share = share;
   share->users++;
   return D3D_OK;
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
   pthread_mutex_lock(&lock);

   const HRESULT result =
      *handle ? open_share(image, &desc, *handle) : create_share(image, &desc, handle);

   pthread_mutex_unlock(&lock);
   return result;
}

void
api9_share_leave(struct api9_image *image)
{
   struct api9_share *share = image->share;

   if (!share)
      return;

   pthread_mutex_lock(&lock);
   if (!--share->users) {
      LIST_REMOVE(share, link);
      close(share->fd);
      free(share);
   }
   pthread_mutex_unlock(&lock);
}
