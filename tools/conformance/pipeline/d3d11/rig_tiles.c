/* SPDX-License-Identifier: MIT */

/* Maps the tiles that the reference has, by the coordinates that it gives them. */

#include "reference/format/tiles.h"
#include "rig.h"

struct rig_pool
rig_create_pool(struct rig *rig, D3D10DDI_HRESOURCE resource)
{
   const UINT size_B = RIG_POOL_TILES * D3DWDDM1_3DDI_TILE_SIZE_IN_BYTES;
   const D3D11DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){size_B, 1, 1, size_B, 1, 1},
      .ResourceDimension = D3D10DDIRESOURCE_BUFFER,
      .MiscFlags = D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL,
      .SampleDesc.Count = 1,
      .MipLevels = 1,
      .ArraySize = 1,
   };

   return (struct rig_pool){
      resource,
      {rig_keep(rig, weft_d3d11_create_resource(rig->device, &desc).pDrvPrivate)},
      RIG_POOL_TILES};
}

void
rig_map_level(struct rig *rig, struct rig_pool *pool, const struct reference_tiles *tiles,
              bool is_volume, UINT level, UINT level_count)
{
   UINT packed_levels = 0, packed_tiles = 0;

   rig->funcs->pfnGetMipPacking(rig->handle, pool->resource, &packed_levels, &packed_tiles);

   const D3DWDDM1_3DDI_TILE_REGION_SIZE size = {level < level_count - packed_levels ? 1
                                                                                    : packed_tiles};

   /* The first packed level stands for them all. */
   for (unsigned i = 0; i < reference_tile_count(tiles) && level <= level_count - packed_levels;
        i++) {
      const UINT row = i / tiles->counts[0], z = row / tiles->counts[1];
      const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE start = {
         i % tiles->counts[0], row % tiles->counts[1], is_volume ? z : 0,
         level + (is_volume ? 0 : z * level_count)};

      if (!tiles->mapped[i])
         continue;

      /* Backwards, so that no neighbours in the resource are neighbours in memory. */
      pool->left -= size.NumTiles;
      rig->funcs->pfnUpdateTileMappings(rig->handle, pool->resource, 1, &start, &size, pool->pool,
                                        1, NULL, &pool->left, &size.NumTiles, 0);
   }
}
