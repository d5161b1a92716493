/* SPDX-License-Identifier: MIT */

/* Which tiled resources and pools can exist, and the life of a pool. */

#include <inttypes.h>

#include "format/tile_layout.h"
#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/tiles.h"

#define TILED_BINDS                                                                                \
   (D3D10_DDI_BIND_SHADER_RESOURCE | D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_DEPTH_STENCIL | \
    D3D11_DDI_BIND_UNORDERED_ACCESS)

static bool
check_pool_size(struct d3d10_device *device, uint64_t size_B)
{
   if (size_B % TILE_B)
      return d3d10_invalid(device, "a pool of %" PRIu64 " bytes is no multiple of 64 KiB", size_B);
   return size_B / TILE_B <= TILE_POOL_MAX_TILES ||
          d3d10_fail(device, E_OUTOFMEMORY, "a tile pool holds at most %u tiles",
                     TILE_POOL_MAX_TILES);
}

bool
d3d10_tiles_check_desc(struct d3d10_device *device, const struct d3d10_resource_desc *desc)
{
   const bool is_buffer = desc->dimension == D3D10DDIRESOURCE_BUFFER;

   if (!(desc->misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILED) && !d3d10_desc_is_pool(desc))
      return true;
   if (device->version < D3D10_VERSION_WDDM_1_3)
      return d3d10_invalid(device, "tiled resources need the interface of WDDM 1.3");
   if (desc->usage != D3D10_DDI_USAGE_DEFAULT || desc->cpu_access)
      return d3d10_invalid(device,
                           "a tiled resource or a pool has default usage and no CPU access");

   if (d3d10_desc_is_pool(desc)) {
      if (!is_buffer || desc->bind || desc->misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILED)
         return d3d10_invalid(device, "a tile pool is a buffer that is neither bound nor tiled");
      return check_pool_size(device, desc->width);
   }

   if (desc->misc & D3D10_DDI_RESOURCE_MISC_SHARED)
      return d3d10_invalid(device, "a tiled resource cannot be shared, though its pool can");
   if (desc->bind & ~TILED_BINDS)
      return d3d10_invalid(device, "a tiled resource cannot have bind flags 0x%x", desc->bind);
   if (desc->dimension == D3D10DDIRESOURCE_TEXTURE1D)
      return d3d10_invalid(device, "a 1D texture cannot be tiled");
   return is_buffer ||
          tile_format_is_supported(format_get(FORMAT_DXGI, desc->format), desc->samples) ||
          d3d10_invalid(device, "%s with a sample count of %u cannot be tiled",
                        format_name(FORMAT_DXGI, desc->format).text, desc->samples);
}

bool
d3d10_tile_pool_init(struct d3d10_resource *resource, void *memory, struct error *error)
{
   resource->object.kind = D3D10_KIND_TILE_POOL;
   resource->pool = tile_pool_create(resource->desc.width / TILE_B, memory);
   return resource->pool || error_set(error, "out of memory for a tile pool");
}

/* The runtime's name for an allocation ends with the handle, so tiles still in use get a copy. */
void
d3d10_tile_pool_fini(struct d3d10_device *device, struct d3d10_resource *resource)
{
   struct tile_pool *pool = resource->pool;

   if (!pool)
      return;

   umd_context_finish(&device->context);
   if (pool->is_borrowed) {
      device->shared_resources--;
      if (pool->references > 1 && !tile_pool_stop_borrowing(pool)) {
         /* Tiled resources go on reading it, so it stays until the device goes. */
         resource->allocation = (struct umd_allocation){0};
         d3d10_no_memory(device, "tile pool");
      }
   }
   tile_pool_reference(&resource->pool, NULL);
}

void
wddm1_3_resize_tile_pool(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE pool_handle, UINT64 size_B)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *resource =
      d3d10_object_require(device, pool_handle.pDrvPrivate, D3D10_KIND_TILE_POOL);
   D3D10_LOCK(device);

   if (!resource || !check_pool_size(device, size_B))
      return;
   if (resource->pool->is_borrowed) {
      d3d10_invalid(device, "a shared tile pool cannot be resized");
      return;
   }

   umd_context_finish(&device->context);
   if (!tile_pool_resize(resource->pool, size_B / TILE_B))
      d3d10_no_memory(device, "tile pool");
}
