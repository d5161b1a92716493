/* SPDX-License-Identifier: MIT */

/* Tiled resources, which the caps do not offer. */

#include "umd/d3d10_11/entries.h"

static void
refuse(D3D10DDI_HDEVICE handle)
{
   d3d10_fail(d3d10_device(handle), E_NOTIMPL, "tiled resources are not supported");
}

void
wddm1_3_update_tile_mappings(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                             UINT region_count,
                             const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *starts,
                             const D3DWDDM1_3DDI_TILE_REGION_SIZE *sizes, D3D10DDI_HRESOURCE pool,
                             UINT range_count, const UINT *range_flags, const UINT *pool_offsets,
                             const UINT *tile_counts, UINT flags)
{
   refuse(handle);
}

void
wddm1_3_copy_tile_mappings(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE to,
                           const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *to_start,
                           D3D10DDI_HRESOURCE from,
                           const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *from_start,
                           const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, UINT flags)
{
   refuse(handle);
}

void
wddm1_3_copy_tiles(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                   const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
                   const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, D3D10DDI_HRESOURCE buffer,
                   UINT64 offset_B, UINT flags)
{
   refuse(handle);
}

void
wddm1_3_update_tiles(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                     const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
                     const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, const void *data, UINT flags)
{
   refuse(handle);
}

void
wddm1_3_tiled_resource_barrier(D3D10DDI_HDEVICE handle, D3D11DDI_HANDLETYPE before_type,
                               D3D11DDI_HANY before, D3D11DDI_HANDLETYPE after_type,
                               D3D11DDI_HANY after)
{
   refuse(handle);
}

void
wddm1_3_get_mip_packing(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource, UINT *packed_levels,
                        UINT *packed_tiles)
{
   refuse(handle);
}

void
wddm1_3_resize_tile_pool(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE pool, UINT64 size_B)
{
   refuse(handle);
}
