/* SPDX-License-Identifier: MIT */

/*
 * The mappings of tiled resources, and copies of whole tiles. A call that is wrong does nothing,
 * and none is predicated (section 20.2).
 */

#include "umd/d3d10_11/tiles.h"

#include <inttypes.h>

#include "format/tile_layout.h"
#include "umd/d3d10_11/entries.h"

#define TO_TILES   D3DWDDM1_3DDI_TILE_COPY_LINEAR_BUFFER_TO_SWIZZLED_TILED_RESOURCE
#define FROM_TILES D3DWDDM1_3DDI_TILE_COPY_SWIZZLED_TILED_RESOURCE_TO_LINEAR_BUFFER

struct tiled {
   struct tiling *tiling;
   struct tile_layout layout;
   struct tile_region region;
};

static bool
find_tiled(struct d3d10_device *device, D3D10DDI_HRESOURCE handle, struct tiled *out)
{
   const struct d3d10_resource *resource = d3d10_resource_require(device, handle);

   out->tiling = resource ? tiling_of(resource->base.pipe) : NULL;
   if (resource && !out->tiling)
      d3d10_invalid(device, "the resource is not tiled");
   if (!out->tiling)
      return false;

   const struct d3d10_resource_desc *desc = &resource->desc;

   out->layout = tile_layout_of(resource->format ? format_get(FORMAT_DXGI, desc->format) : NULL,
                                desc->dimension == D3D10DDIRESOURCE_TEXTURE3D,
                                (unsigned[]){desc->width, desc->height, desc->depth}, desc->levels,
                                desc->layers, desc->samples);
   out->layout.layer_tiles = out->tiling->layer_tiles;
   return true;
}

static bool
check(struct d3d10_device *device, const char *fault)
{
   return !fault || d3d10_invalid(device, "%s", fault);
}

static bool
find_region(struct d3d10_device *device, D3D10DDI_HRESOURCE handle,
            const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
            const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, struct tiled *out)
{
   return find_tiled(device, handle, out) &&
          d3d10_check_pointer(device, start, "the region's start") &&
          d3d10_check_pointer(device, size, "the region's size") &&
          check(device, tile_region_find(&out->layout, (const struct tile_coordinate *)start,
                                         (const struct tile_extent *)size, &out->region));
}

/* NO_OVERWRITE, which has one value in both sets, only promises that there is no need to wait. */
static bool
check_flags(struct d3d10_device *device, UINT flags)
{
   return !(flags & ~D3DWDDM1_3DDI_TILE_MAPPING_NO_OVERWRITE) ||
          d3d10_invalid(device, "flags 0x%x do not suit the call", flags);
}

/* So many consecutive tiles, from the given place in a range on. */
static void
map_run(struct tiling *tiling, unsigned first, unsigned count, const struct tile_mappings *mappings,
        unsigned range, unsigned place)
{
   const uint32_t kind = mappings->kinds ? mappings->kinds[range] : TILE_RANGE_SEQUENCE;

   if (kind == TILE_RANGE_NULL)
      tiling_unmap(tiling, first, count);
   if (kind == TILE_RANGE_NULL || kind == TILE_RANGE_SKIP)
      return;

   for (unsigned i = 0; i < count; i++) {
      const unsigned tile = mappings->offsets[range] + (kind == TILE_RANGE_SINGLE ? 0 : place + i);

      tiling_map(tiling, first + i, tile_pool_offset_B(tile));
   }
}

static void
apply_mappings(struct tiled *tiled, const struct tile_mappings *mappings)
{
   const struct tile_region *region = &tiled->region;
   unsigned range = 0, place = 0;

   for (unsigned i = 0; i < mappings->region_count; i++) {
      tile_mappings_region(&tiled->layout, mappings, i, &tiled->region);

      for (unsigned done = 0; done < region->count;) {
         const unsigned length = mappings->counts ? mappings->counts[range] : 1;
         const unsigned count = MIN2(length - place, region->width - done % region->width);

         map_run(tiled->tiling, tile_region_at(region, done), count, mappings, range, place);
         done += count;
         place += count;
         if (place == length) {
            range++;
            place = 0;
         }
      }
   }
}

void
wddm1_3_update_tile_mappings(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                             UINT region_count,
                             const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *starts,
                             const D3DWDDM1_3DDI_TILE_REGION_SIZE *sizes,
                             D3D10DDI_HRESOURCE pool_handle, UINT range_count,
                             const UINT *range_flags, const UINT *pool_offsets,
                             const UINT *tile_counts, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   const struct d3d10_resource *pool =
      d3d10_object_optional(device, pool_handle.pDrvPrivate, D3D10_KIND_TILE_POOL);
   const struct tile_mappings mappings = {
      region_count,
      (const struct tile_coordinate *)starts,
      (const struct tile_extent *)sizes,
      range_count,
      range_flags,
      pool_offsets,
      tile_counts,
   };
   struct tiled tiled;
   D3D10_LOCK(device);

   if ((pool_handle.pDrvPrivate && !pool) || !find_tiled(device, resource, &tiled) ||
       !check_flags(device, flags) ||
       !check(device, tile_mappings_check(&tiled.layout, &mappings, pool ? pool->pool->count : 0)))
      return;

   umd_context_finish(&device->context);
   if (pool)
      tiling_use_pool(tiled.tiling, pool->pool);
   apply_mappings(&tiled, &mappings);
}

struct mapping {
   uint32_t index, place_B;
};

/* Lists the mapped tiles of a region, unless the list is NULL. Returns their number. */
static unsigned
list_mappings(const struct tiled *tiled, struct mapping *list)
{
   const struct tile_region *region = &tiled->region;
   unsigned count = 0;

   for (unsigned row = 0; row < region->count; row += region->width) {
      const unsigned first = tile_region_at(region, row), end = first + region->width;

      for (unsigned tile = first; (tile = tiling_next_mapped(tiled->tiling, tile, end)) < end;
           tile++, count++) {
         if (list)
            list[count] = (struct mapping){row + tile - first, tiled->tiling->jit.tiles_B[tile]};
      }
   }
   return count;
}

void
wddm1_3_copy_tile_mappings(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE to_handle,
                           const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *to_start,
                           D3D10DDI_HRESOURCE from_handle,
                           const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *from_start,
                           const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct tiled to, from;
   D3D10_LOCK(device);

   if (!find_region(device, to_handle, to_start, size, &to) ||
       !find_region(device, from_handle, from_start, size, &from) || !check_flags(device, flags))
      return;

   const unsigned count = list_mappings(&from, NULL);
   struct mapping *list = calloc((size_t)count + 1, sizeof(*list));
   if (!list) {
      d3d10_no_memory(device, "copy of tile mappings");
      return;
   }

   umd_context_finish(&device->context);
   list_mappings(&from, list);
   if (from.tiling->pool)
      tiling_use_pool(to.tiling, from.tiling->pool);

   /* The regions may overlap, and a tile past the pool's end lasts only while it is held. */
   for (unsigned i = 0; i < count; i++)
      tile_pool_hold(to.tiling->pool, list[i].place_B);
   for (unsigned row = 0; row < to.region.count; row += to.region.width)
      tiling_unmap(to.tiling, tile_region_at(&to.region, row), to.region.width);
   for (unsigned i = 0; i < count; i++) {
      tiling_map(to.tiling, tile_region_at(&to.region, list[i].index), list[i].place_B);
      tile_pool_drop(to.tiling->pool, list[i].place_B);
   }
   free(list);
}

static void
write_tiles(const struct tiled *tiled, const uint8_t *data)
{
   for (size_t i = 0; i < tiled->region.count; i++)
      tiles_write_tile(tiled->tiling, tile_region_at(&tiled->region, i), data + i * TILE_B);
}

static bool
check_buffer(struct d3d10_device *device, const struct d3d10_resource *buffer, uint64_t offset_B,
             uint64_t size_B, bool writes)
{
   if (!d3d10_resource_is_buffer(buffer))
      return d3d10_invalid(device, "tiles are copied to and from a buffer");
   if (offset_B > buffer->desc.width || size_B > buffer->desc.width - offset_B) {
      return d3d10_invalid(device, "%" PRIu64 " bytes from %" PRIu64 " leave a buffer of %u",
                           size_B, offset_B, buffer->desc.width);
   }
   return !writes || buffer->desc.usage != D3D10_DDI_USAGE_IMMUTABLE ||
          d3d10_invalid(device, "the destination is immutable");
}

void
wddm1_3_copy_tiles(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                   const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
                   const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, D3D10DDI_HRESOURCE buffer_handle,
                   UINT64 offset_B, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *buffer = d3d10_resource_require(device, buffer_handle);
   const bool to_tiles = flags & TO_TILES;
   struct umd_mapping mapping;
   struct pipe_box box;
   struct tiled tiled;
   D3D10_LOCK(device);

   if (!buffer || !find_region(device, resource, start, size, &tiled) ||
       !check_flags(device, flags & ~(to_tiles ? TO_TILES : FROM_TILES)) ||
       !check_buffer(device, buffer, offset_B, (uint64_t)tiled.region.count * TILE_B, !to_tiles) ||
       !tiled.region.count)
      return;

   umd_context_finish(&device->context);
   u_box_1d(offset_B, tiled.region.count * TILE_B, &box);
   if (!umd_resource_map(&device->context, &buffer->base, 0, &box,
                         to_tiles ? PIPE_MAP_READ : PIPE_MAP_WRITE, &mapping)) {
      d3d10_no_memory(device, "copy");
      return;
   }

   if (to_tiles) {
      write_tiles(&tiled, mapping.data);
   } else {
      for (size_t i = 0; i < tiled.region.count; i++)
         tiles_read_tile(tiled.tiling, tile_region_at(&tiled.region, i), mapping.data + i * TILE_B);
      d3d10_resource_written(device, buffer);
   }
   umd_resource_unmap(&device->context, &buffer->base, &mapping);
}

void
wddm1_3_update_tiles(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource,
                     const D3DWDDM1_3DDI_TILED_RESOURCE_COORDINATE *start,
                     const D3DWDDM1_3DDI_TILE_REGION_SIZE *size, const void *data, UINT flags)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct tiled tiled;
   D3D10_LOCK(device);

   if (!find_region(device, resource, start, size, &tiled) || !check_flags(device, flags) ||
       !tiled.region.count || !d3d10_check_pointer(device, data, "the tiles' data"))
      return;

   umd_context_finish(&device->context);
   write_tiles(&tiled, data);
}

/* It orders all that came before, so what it names does not matter. */
void
wddm1_3_tiled_resource_barrier(D3D10DDI_HDEVICE handle, D3D11DDI_HANDLETYPE before_type,
                               D3D11DDI_HANY before, D3D11DDI_HANDLETYPE after_type,
                               D3D11DDI_HANY after)
{
   struct d3d10_device *device = d3d10_device(handle);
   D3D10_LOCK(device);

   umd_context_finish(&device->context);
}

void
wddm1_3_get_mip_packing(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE resource, UINT *packed_levels,
                        UINT *packed_tiles)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct tiled tiled;

   if (find_tiled(device, resource, &tiled) &&
       d3d10_check_pointer(device, packed_levels, "the place for the count of levels") &&
       d3d10_check_pointer(device, packed_tiles, "the place for the count of tiles")) {
      *packed_levels = tiled.layout.levels - tiled.layout.standard_levels;
      *packed_tiles = tiled.layout.layer_tiles - tiled.layout.standard_tiles;
   }
}
