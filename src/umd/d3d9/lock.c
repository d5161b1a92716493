/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/resource.h"

/* Of locks that are nested, the first to end says nothing of what the others will write. */
static void
note_buffer_lock(struct strict *strict, struct d3d9_resource *buffer, D3DDDIRANGE range,
                 D3DDDI_LOCKFLAGS flags)
{
   const unsigned usage = flags.Discard       ? PIPE_MAP_DISCARD_WHOLE_RESOURCE
                          : flags.NoOverwrite ? PIPE_MAP_UNSYNCHRONIZED
                                              : 0;
   struct pipe_box box;

   /* Our runtime gives a range only for a dynamic one. Without memory, it is merely not watched. */
   if (usage || flags.RangeValid || buffer->flags.Dynamic)
      strict_track_uses(strict, buffer->storage.pipe, "Lock");

   u_box_1d(range.Offset, range.Size, &box);
   strict_note_map(strict, buffer->storage.pipe, 0, &box,
                   PIPE_MAP_WRITE | usage | (buffer->buffer_locks ? PIPE_MAP_PERSISTENT : 0));
}

/* Vertices are fetched within the draw call, so no flag has anything to wait for or to rename. */
static HRESULT
lock_buffer(struct d3d9_resource *buffer, D3DDDIARG_LOCK *args)
{
   const struct d3d9_device *device = buffer->device;
   const unsigned size_B = buffer->desc.width0;
   const D3DDDIRANGE range = args->Flags.RangeValid ? args->Range : (D3DDDIRANGE){0, size_B};

   if (args->SubResourceIndex)
      return d3d9_invalid(device, "a buffer has no subresource %u", args->SubResourceIndex);
   if ((uint64_t)range.Offset + range.Size > size_B) {
      return d3d9_invalid(device, "%u bytes from %u leave the locked buffer of %u", range.Size,
                          range.Offset, size_B);
   }

   if (unlikely(device->context.strict))
      note_buffer_lock(device->context.strict, buffer, range, args->Flags);
   buffer->buffer_locks++;
   args->pSurfData = buffer->storage.data + range.Offset;
   args->Pitch = args->SlicePitch = 0;
   return S_OK;
}

static unsigned
map_usage(const struct d3d9_resource *resource, D3DDDI_LOCKFLAGS flags)
{
   if (flags.ReadOnly)
      return PIPE_MAP_READ;
   if (flags.NoOverwrite)
      return PIPE_MAP_READ_WRITE | PIPE_MAP_UNSYNCHRONIZED;

   /* Programs count on keeping what lies outside the part that they discard. */
   if (flags.Discard && !flags.AreaValid && !flags.BoxValid && resource->subresource_count == 1)
      return PIPE_MAP_WRITE | PIPE_MAP_DISCARD_WHOLE_RESOURCE;
   return PIPE_MAP_READ_WRITE;
}

static HRESULT
lock_image(struct d3d9_device *device, D3DDDIARG_LOCK *args)
{
   const char *role = "locked surface";
   struct d3d9_region region;

   if (!d3d9_lookup_region(device, args->hResource, args->SubResourceIndex, role, &region) ||
       (args->Flags.AreaValid && !d3d9_region_narrow_to_rect(&region, &args->Area, role)) ||
       (args->Flags.BoxValid && !d3d9_region_narrow(&region, &args->Box, role)))
      return E_INVALIDARG;

   struct d3d9_resource *resource = region.resource;
   struct d3d9_subresource *subresource = &resource->subresources[region.subresource];
   const unsigned usage = map_usage(resource, args->Flags);

   if (resource->desc.nr_samples > 1)
      return d3d9_invalid(device, "a multisampled surface cannot be locked");
   if (subresource->lock.data)
      return d3d9_invalid(device, "subresource %u is locked already", region.subresource);

   /* A second try waits: polling would take a core from the rasterizer, and differ between runs. */
   if (args->Flags.DoNotWait && !subresource->lock_refused && !resource->in_client_memory &&
       !(usage & (PIPE_MAP_UNSYNCHRONIZED | PIPE_MAP_DISCARD_WHOLE_RESOURCE)) &&
       umd_resource_is_busy(&device->context, &resource->storage)) {
      umd_context_flush(&device->context);
      subresource->lock_refused = true;
      return D3DDDIERR_WASSTILLDRAWING;
   }
   subresource->lock_refused = false;

   d3d9_region_align(&region);
   if (usage == PIPE_MAP_READ)
      d3d9_region_check_read(&region, "LockRect");
   if (!d3d9_region_map(device, &region, usage, &subresource->lock))
      return d3d9_out_of_memory(device, "a lock");

   /* Locks for writing still work on a removed device, as programs seldom check for it. */
   if (!(usage & PIPE_MAP_WRITE) && FAILED(d3d9_removal_status(device))) {
      d3d9_region_unmap(device, &region, &subresource->lock);
      return D3DDDIERR_DEVICEREMOVED;
   }

   subresource->locked_for_writing = usage & PIPE_MAP_WRITE;
   args->pSurfData = subresource->lock.data;
   args->Pitch = subresource->lock.row_pitch_B;
   args->SlicePitch = subresource->lock.slice_pitch_B;
   return S_OK;
}

static HRESULT
lock(HANDLE hDevice, D3DDDIARG_LOCK *args)
{
   struct d3d9_resource *resource =
      d3d9_lookup(hDevice, D3D9_OBJECT_RESOURCE, args->hResource, "resource");

   if (!resource)
      return E_INVALIDARG;
   if (args->Flags.RangeValid + args->Flags.AreaValid + args->Flags.BoxValid > 1)
      return d3d9_invalid(hDevice, "a lock takes only one of a range, an area and a box");

   return resource->format ? lock_image(hDevice, args) : lock_buffer(resource, args);
}

static HRESULT
unlock(HANDLE hDevice, const D3DDDIARG_UNLOCK *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_resource *resource =
      d3d9_lookup(device, D3D9_OBJECT_RESOURCE, args->hResource, "resource");
   const unsigned index = args->SubResourceIndex;

   if (!resource)
      return E_INVALIDARG;
   if (index >= resource->subresource_count ||
       !(resource->buffer_locks || resource->subresources[index].lock.data))
      return d3d9_invalid(device, "subresource %u is not locked", index);

   if (!resource->format) {
      if (unlikely(device->context.strict))
         strict_note_unmap(device->context.strict, resource->storage.pipe);
      resource->buffer_locks--;
      return S_OK;
   }

   const struct d3d9_region region = d3d9_region_whole(resource, index);

   d3d9_region_unmap(device, &region, &resource->subresources[index].lock);
   if (resource->subresources[index].locked_for_writing)
      d3d9_resource_written(device, resource);
   return S_OK;
}

void
d3d9_lock_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnLock = lock;
   funcs->pfnUnlock = unlock;
}
