/* SPDX-License-Identifier: MIT */

/* Locking surfaces and volumes. */

#include "runtime/d3d9/layer.h"

bool
api9_surface_is_aligned(const struct api9_surface *surface, const D3DBOX *box)
{
   const struct format_block block = api9_format_block(surface->image->format);

   return surface->image->format == D3DFMT_A1 ||
          (box->Left % block.width == 0 && box->Top % block.height == 0 &&
           (box->Right % block.width == 0 || box->Right == surface->width) &&
           (box->Bottom % block.height == 0 || box->Bottom == surface->height));
}

static bool
is_in_memory(const struct api9_image *image)
{
   return image->resource.pool != D3DPOOL_DEFAULT;
}

/* The box may lie anywhere, and have negative corners. */
static void *
address_in_memory(const struct api9_surface *surface, uint8_t *memory, const D3DBOX *box)
{
   const struct api9_image *image = surface->image;
   const struct format_block block = api9_format_is_foreign(image->format)
                                        ? (struct format_block){1, 1, 1}
                                        : api9_format_block(image->format);

   return memory + surface->offset_B + (ptrdiff_t)box->Front * surface->slice_pitch_B +
          (ptrdiff_t)((INT)box->Top / (INT)block.height) * surface->pitch_B +
          (ptrdiff_t)((INT)box->Left / (INT)block.width) * block.size_B;
}

static D3DDDIARG_LOCK
describe_lock(const struct api9_surface *surface, const D3DBOX *box, DWORD flags)
{
   const struct api9_image *image = surface->image;
   D3DDDIARG_LOCK lock = {api9_image_handle(image), surface->index};

   /* The driver only takes note, and programs write outside their box. */
   if (is_in_memory(image)) {
      lock.Flags.NotifyOnly = true;
      return lock;
   }

   lock.Flags.ReadOnly = !!(flags & D3DLOCK_READONLY);
   lock.Flags.DoNotWait = !!(flags & D3DLOCK_DONOTWAIT);
   lock.Flags.Discard =
      flags & D3DLOCK_DISCARD && !lock.Flags.ReadOnly && image->resource.usage & D3DUSAGE_DYNAMIC;
   if (box) {
      lock.Flags.BoxValid = true;
      lock.Box = (D3DDDIBOX){box->Left, box->Top, box->Right, box->Bottom, box->Front, box->Back};
   }
   return lock;
}

HRESULT
api9_surface_map(struct api9_surface *surface, const D3DBOX *box, DWORD flags, D3DLOCKED_BOX *out)
{
   struct api9_image *image = surface->image;
   struct api9_device *device = image->resource.child.device;
   D3DDDIARG_LOCK lock = describe_lock(surface, box, flags);

   if (surface->is_locked || image->has_context)
      return api9_invalid(device,
                          "the surface is locked, or a device context is in use; end that first");

   uint8_t *memory = api9_image_map_memory(image);

   if (!memory && is_in_memory(image))
      return api9_out_of_memory(device);

   const HRESULT result = lock.hResource ? device->ddi->pfnLock(device->handle, &lock) : D3D_OK;

   if (FAILED(result)) {
      api9_image_unmap_memory(image);
      return api9_result(device, result);
   }

   surface->is_locked = true;
   surface->lock_dirties = !(flags & (D3DLOCK_READONLY | D3DLOCK_NO_DIRTY_UPDATE));
   surface->locked_box = box ? *box : api9_surface_box(surface);
   image->locks++;
   api9_surface_changed(surface, surface->lock_dirties ? &surface->locked_box : NULL);

   *out = memory ? (D3DLOCKED_BOX){surface->pitch_B, surface->slice_pitch_B,
                                   address_in_memory(surface, memory, &surface->locked_box)}
                 : (D3DLOCKED_BOX){lock.Pitch, lock.SlicePitch, lock.pSurfData};
   return D3D_OK;
}

HRESULT
api9_surface_lock(struct api9_surface *surface, const D3DBOX *box, DWORD flags, D3DLOCKED_BOX *out)
{
   const struct api9_image *image = surface->image;
   struct api9_device *device = image->resource.child.device;

   /* Windows XP took any rectangle in system memory, and programs depend on that. */
   const bool is_checked = !is_in_memory(image) || image->resource.type == D3DRTYPE_VOLUMETEXTURE;

   if (!image->lockable)
      return api9_invalid(
         device,
         "the %s is not lockable; make it dynamic or a lockable target, or use another pool",
         image->resource.child.object.class->name);
   if (box && is_checked &&
       !(api9_surface_contains(surface, box) && api9_surface_is_aligned(surface, box)))
      return api9_invalid(device, "the area is empty, leaves the level or splits its blocks");

   const HRESULT result = api9_surface_map(surface, box, flags, out);

   if (device->layer && SUCCEEDED(result))
      api9_layer_lock_surface(surface, box, flags);
   return result;
}

HRESULT
api9_surface_unlock(struct api9_surface *surface)
{
   struct api9_image *image = surface->image;
   struct api9_device *device = image->resource.child.device;
   const D3DDDIARG_UNLOCK unlock = {
      api9_image_handle(image), surface->index, {.NotifyOnly = is_in_memory(image)}};

   if (image->has_context)
      return D3D_OK;
   if (!surface->is_locked && (image->resource.type != D3DRTYPE_TEXTURE || !image->lockable))
      return api9_invalid(device, "the surface is not locked; unlock once for each lock");
   if (!surface->is_locked) {
      api9_mistake(device, UNLOCK_NOT_LOCKED, &surface->face, API9_NOT_LOCKED_TEXT);
      return D3D_OK;
   }

   /* Again, since a draw during the lock may have taken the dirty region. */
   api9_surface_changed(surface, surface->lock_dirties ? &surface->locked_box : NULL);
   surface->is_locked = false;
   image->locks--;
   api9_image_unmap_memory(image);
   return unlock.hResource ? api9_result(device, device->ddi->pfnUnlock(device->handle, &unlock))
                           : D3D_OK;
}
