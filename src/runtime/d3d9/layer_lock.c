/* SPDX-License-Identifier: MIT */

/* The locks that the runtime forgives, and the layer's copy of each index buffer. */

#include "runtime/d3d9/layer.h"

#include <stdlib.h>
#include <string.h>

/* "D3DLOCK" */
static void
check_flags(const struct api9_resource *resource, const struct com_face *face, DWORD flags)
{
   struct api9_device *device = resource->child.device;

   if (flags & (D3DLOCK_DISCARD | D3DLOCK_NOOVERWRITE) && !(resource->usage & D3DUSAGE_DYNAMIC)) {
      api9_mistake(device, LOCK_INVALID_FLAGS, face,
                   "D3DLOCK_%s needs D3DUSAGE_DYNAMIC; add that usage, or leave the flag out",
                   flags & D3DLOCK_DISCARD ? "DISCARD" : "NOOVERWRITE");
   } else if (flags & D3DLOCK_READONLY &&
              (flags & D3DLOCK_DISCARD || resource->usage & D3DUSAGE_WRITEONLY)) {
      api9_mistake(device, LOCK_INVALID_FLAGS, face,
                   "there is nothing to read with %s; leave that or D3DLOCK_READONLY out",
                   flags & D3DLOCK_DISCARD ? "D3DLOCK_DISCARD" : "D3DUSAGE_WRITEONLY");
   }
}

/* Under Wine, a buffer need have no address while it is unlocked. */
static void
watch_indices(struct api9_buffer *buffer, UINT offset_B, UINT size_B, const D3DDDIARG_LOCK *lock)
{
   struct api9_shadow *shadow = &buffer->shadow;
   const UINT all_B = buffer->resource.size_B;

   /* Only one range is remembered, so after nested locks the indices go unchecked. */
   if (!shadow->is_lost && !shadow->bytes)
      shadow->bytes = calloc(1, all_B);
   if (!shadow->bytes || buffer->locks > 1) {
      free(shadow->bytes);
      *shadow = (struct api9_shadow){.is_lost = true};
      return;
   }
   shadow->source = lock->pSurfData;
   shadow->offset_B = lock->Flags.RangeValid ? offset_B : 0;
   shadow->size_B = lock->Flags.RangeValid ? size_B : all_B;
}

void
api9_layer_lock_buffer(struct api9_buffer *buffer, UINT offset_B, UINT size_B, DWORD flags,
                       const D3DDDIARG_LOCK *lock)
{
   const struct api9_resource *resource = &buffer->resource;

   check_flags(resource, &resource->child.face, flags);
   if ((uint64_t)offset_B + size_B > resource->size_B) {
      api9_mistake(resource->child.device, LOCK_OUT_OF_RANGE, &resource->child.face,
                   "%u bytes from offset %u leave its %u; lock less, or make it larger", size_B,
                   offset_B, (UINT)resource->size_B);
   }
   if (resource->type == D3DRTYPE_INDEXBUFFER)
      watch_indices(buffer, offset_B, size_B, lock);
}

void
api9_layer_unlock_buffer(struct api9_buffer *buffer)
{
   const struct api9_shadow *shadow = &buffer->shadow;

   if (!buffer->locks) {
      api9_mistake(buffer->resource.child.device, UNLOCK_NOT_LOCKED, &buffer->resource.child.face,
                   API9_NOT_LOCKED_TEXT);
   } else if (shadow->bytes) {
      memcpy(shadow->bytes + shadow->offset_B, shadow->source, shadow->size_B);
   }
}

void
api9_layer_lock_surface(struct api9_surface *surface, const D3DBOX *box, DWORD flags)
{
   const struct api9_resource *resource = &surface->image->resource;

   check_flags(resource, &surface->face, flags);
   if (box && !(api9_surface_contains(surface, box) && api9_surface_is_aligned(surface, box))) {
      api9_mistake(
         resource->child.device, LOCK_OUT_OF_RANGE, &surface->face,
         "the rectangle from %d,%d to %d,%d must lie inside the level's %ux%u, be made of "
         "whole blocks, and not be empty",
         (INT)box->Left, (INT)box->Top, (INT)box->Right, (INT)box->Bottom, surface->width,
         surface->height);
   }
}
