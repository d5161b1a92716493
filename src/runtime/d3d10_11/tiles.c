/* SPDX-License-Identifier: MIT */

/* Tiled resources. */

#include "runtime/d3d10_11/context.h"

static void WINAPI
GetResourceTiling(struct d3d11_port *port, void *resource, UINT *tile_count,
                  D3D11_PACKED_MIP_DESC *packed, D3D11_TILE_SHAPE *shape, UINT *count, UINT first,
                  D3D11_SUBRESOURCE_TILING *tilings)
{
   com_unimplemented("ID3D11Device::GetResourceTiling");
}

static HRESULT WINAPI
UpdateTileMappings(struct d3d11_port *port, void *resource, UINT region_count,
                   const D3D11_TILED_RESOURCE_COORDINATE *starts,
                   const D3D11_TILE_REGION_SIZE *sizes, void *pool, UINT range_count,
                   const UINT *range_flags, const UINT *pool_offsets, const UINT *tile_counts,
                   UINT flags)
{
   return com_unimplemented("ID3D11DeviceContext::UpdateTileMappings");
}

static HRESULT WINAPI
CopyTileMappings(struct d3d11_port *port, void *to, const D3D11_TILED_RESOURCE_COORDINATE *to_start,
                 void *from, const D3D11_TILED_RESOURCE_COORDINATE *from_start,
                 const D3D11_TILE_REGION_SIZE *size, UINT flags)
{
   return com_unimplemented("ID3D11DeviceContext::CopyTileMappings");
}

static void WINAPI
CopyTiles(struct d3d11_port *port, void *resource, const D3D11_TILED_RESOURCE_COORDINATE *start,
          const D3D11_TILE_REGION_SIZE *size, void *buffer, UINT64 offset_B, UINT flags)
{
   com_unimplemented("ID3D11DeviceContext::CopyTiles");
}

static void WINAPI
UpdateTiles(struct d3d11_port *port, void *resource, const D3D11_TILED_RESOURCE_COORDINATE *start,
            const D3D11_TILE_REGION_SIZE *size, const void *data, UINT flags)
{
   com_unimplemented("ID3D11DeviceContext::UpdateTiles");
}

static HRESULT WINAPI
ResizeTilePool(struct d3d11_port *port, void *pool, UINT64 size_B)
{
   return com_unimplemented("ID3D11DeviceContext::ResizeTilePool");
}

static void WINAPI
TiledResourceBarrier(struct d3d11_port *port, void *before, void *after)
{
   com_unimplemented("ID3D11DeviceContext::TiledResourceBarrier");
}

D3D11_ADD(device, GetResourceTiling);
D3D11_ADD(context, UpdateTileMappings);
D3D11_ADD(context, CopyTileMappings);
D3D11_ADD(context, CopyTiles);
D3D11_ADD(context, UpdateTiles);
D3D11_ADD(context, ResizeTilePool);
D3D11_ADD(context, TiledResourceBarrier);
