/* SPDX-License-Identifier: MIT */

/* Windows leaves a region that does not fit undefined (§5.9.3.1). Here the call is refused. */

#include "runtime/d3d10_11/tiles.h"

#include "runtime/d3d10_11/context.h"

#define MISC(name) D3D11_RESOURCE_MISC_##name
#define TILE_B     D3DWDDM1_3DDI_TILE_SIZE_IN_BYTES

#define KEEP_ARRAY(array, count) \
   d3d11_keep_data(port->context, array, (size_t)(count) * sizeof(*(array)))

static struct tile_layout
standard_layout(const struct d3d11_resource_desc *desc)
{
   const bool is_buffer = desc->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;

   return tile_layout_of(is_buffer ? NULL : format_get(FORMAT_DXGI, desc->format),
                         desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D,
                         (const unsigned[]){desc->width, desc->height, desc->depth}, desc->levels,
                         desc->layers, desc->samples.Count);
}

const char *
d3d11_tiles_check_desc(const struct d3d11_device *device, const struct d3d11_resource_desc *desc)
{
   const UINT sharing = D3D11_SHARING_FLAGS | MISC(SHARED_NTHANDLE);

   if (!(desc->misc & D3D11_TILE_FLAGS))
      return NULL;
   if (device->level < D3D_FEATURE_LEVEL_11_0)
      return "tiled resources and their pools need feature level 11_0";
   if (desc->misc & MISC(TILE_POOL))
      return desc->misc & ~(MISC(TILE_POOL) | sharing) ? "a tile pool's only other flags share it"
                                                       : NULL;
   if (desc->misc & MISC(GDI_COMPATIBLE))
      return "GDI cannot draw on a tiled texture";

   /* §5.9.7.2 */
   if (desc->layers > 1 &&
       tile_format_is_supported(format_get(FORMAT_DXGI, desc->format), desc->samples.Count) &&
       standard_layout(desc).standard_levels < desc->levels)
      return "each level of a tiled array or cube must fill at least one tile along every axis";
   return NULL;
}

void
d3d11_tiles_note_pool(struct d3d11_resource *resource, struct d3d11_resource *pool)
{
   if (pool && SUCCEEDED(weft_last_result()))
      d3d11_bind(&resource->pool, pool);
}

/* The face may be NULL, or that of any child. Gives NULL unless it is a resource with the flag. */
static struct d3d11_resource *
find(const struct d3d11_port *port, const void *face, UINT misc)
{
   struct d3d11_resource *resource = com_object_of(face);

   return resource && resource->child.device == port->device && resource->desc.misc & misc
             ? resource
             : NULL;
}

static const char *
find_layout(const struct d3d11_port *port, const void *face, struct tile_layout *layout)
{
   const struct d3d11_resource *resource = find(port, face, MISC(TILED));

   if (!resource)
      return "the resource is null, another device's, or not tiled";

   *layout = standard_layout(&resource->desc);
   layout->layer_tiles += resource->packed_tiles;
   return NULL;
}

static const char *
check_region(const struct d3d11_port *port, const void *face,
             const D3D11_TILED_RESOURCE_COORDINATE *start, const D3D11_TILE_REGION_SIZE *size)
{
   struct tile_layout layout;
   struct tile_region region;
   const char *fault = find_layout(port, face, &layout);

   if (fault || !start || !size)
      return fault ? fault : "the region's coordinate or size is null";
   return tile_region_find(&layout, (const struct tile_coordinate *)start,
                           (const struct tile_extent *)size, &region);
}

/* NO_OVERWRITE has one value in the flags of mappings and of copies. */
static const char *
check_flags(UINT flags)
{
   return flags & ~D3D11_TILE_MAPPING_NO_OVERWRITE ? "a flag does not suit the method" : NULL;
}

static HRESULT
refuse(const char *method, const char *fault)
{
   return com_reject(E_INVALIDARG, method, "%s", fault);
}

/* Of a command that was just submitted. */
static HRESULT
outcome(const struct d3d11_port *port)
{
   if (port->device->removed_reason)
      return DXGI_ERROR_DEVICE_REMOVED;
   if (port->context->records)
      return port->context->recording.out_of_memory ? E_OUTOFMEMORY : S_OK;
   return weft_last_result();
}

static D3D11_SUBRESOURCE_TILING
tiling_of(const struct tile_layout *layout, UINT subresource)
{
   const struct tile_level *level = &layout->standard[subresource % layout->levels];

   if (subresource % layout->levels >= layout->standard_levels)
      return (D3D11_SUBRESOURCE_TILING){.StartTileIndexInOverallResource = D3D11_PACKED_TILE};
   return (D3D11_SUBRESOURCE_TILING){level->size[0], level->size[1], level->size[2],
                                     subresource / layout->levels * layout->layer_tiles +
                                        level->first};
}

/* Of a resource that is not tiled, everything is 0. */
static void WINAPI
GetResourceTiling(struct d3d11_port *port, void *resource, UINT *tile_count,
                  D3D11_PACKED_MIP_DESC *packed, D3D11_TILE_SHAPE *shape, UINT *count, UINT first,
                  D3D11_SUBRESOURCE_TILING *tilings)
{
   struct tile_layout layout = {0};
   const char *fault = find_layout(port, resource, &layout);
   const UINT subresources = layout.levels * layout.layers;
   const UINT packed_levels = layout.levels - layout.standard_levels;

   if (fault)
      refuse(__func__, fault);
   if (tile_count)
      *tile_count = layout.layers * layout.layer_tiles;
   if (packed) {
      *packed = (D3D11_PACKED_MIP_DESC){layout.standard_levels, packed_levels,
                                        layout.layer_tiles - layout.standard_tiles,
                                        packed_levels ? layout.standard_tiles : 0};
   }
   if (shape) {
      *shape = layout.standard_levels
                  ? (D3D11_TILE_SHAPE){layout.shape[0], layout.shape[1], layout.shape[2]}
                  : (D3D11_TILE_SHAPE){0};
   }
   if (!count)
      return;

   const UINT left = tilings && first < subresources ? subresources - first : 0;

   *count = *count < left ? *count : left;
   for (UINT i = 0; i < *count; i++)
      tilings[i] = tiling_of(&layout, first + i);
}

static UINT
count_tiles(const struct tile_mappings *mappings)
{
   UINT count = 0;

   if (!mappings->extents)
      return mappings->region_count;
   for (UINT i = 0; i < mappings->region_count; i++)
      count += mappings->extents[i].count;
   return count;
}

static HRESULT WINAPI
UpdateTileMappings(struct d3d11_port *port, void *resource, UINT region_count,
                   const D3D11_TILED_RESOURCE_COORDINATE *starts,
                   const D3D11_TILE_REGION_SIZE *sizes, void *pool_face, UINT range_count,
                   const UINT *range_flags, const UINT *pool_offsets, const UINT *tile_counts,
                   UINT flags)
{
   static const struct tile_coordinate origin;
   struct d3d11_resource *pool = find(port, pool_face, MISC(TILE_POOL));
   struct tile_mappings mappings = {
      region_count,
      (const struct tile_coordinate *)starts,
      (const struct tile_extent *)sizes,
      range_count,
      range_flags,
      pool_offsets,
      tile_counts,
   };
   struct tile_layout layout;
   const char *fault = find_layout(port, resource, &layout);
   COM_LOCKED(&port->context->lock);

   if (!fault)
      fault = check_flags(flags);
   if (fault)
      return refuse(__func__, fault);
   if (pool_face && !pool)
      return refuse(__func__, "the buffer is not a tile pool of this device");

   const struct tile_extent whole = {layout.layers * layout.layer_tiles};
   if (region_count == 1 && !starts) {
      mappings.starts = &origin;
      mappings.extents = sizes ? mappings.extents : &whole;
   }

   const uint32_t all = count_tiles(&mappings);
   if (range_count == 1 && !tile_counts)
      mappings.counts = &all;

   /* A recorded command meets the pool at the size that it has then, and the driver checks that. */
   const UINT pool_tiles = !pool                    ? 0
                           : port->context->records ? UINT32_MAX
                                                    : pool->desc.width / TILE_B;
   fault = tile_mappings_check(&layout, &mappings, pool_tiles);
   if (fault)
      return refuse(__func__, fault);

   mappings.starts = KEEP_ARRAY(mappings.starts, region_count);
   mappings.extents = KEEP_ARRAY(mappings.extents, region_count);
   mappings.kinds = KEEP_ARRAY(mappings.kinds, range_count);
   mappings.offsets = KEEP_ARRAY(mappings.offsets, range_count);
   mappings.counts = KEEP_ARRAY(mappings.counts, range_count);
   D3D11_SUBMIT(port->context, UpdateTileMappings,
                .resource = d3d11_keep(port->context, com_object_of(resource)),
                .pool = d3d11_keep(port->context, pool), .mappings = KEEP_ARRAY(&mappings, 1),
                .flags = flags);
   return outcome(port);
}

static HRESULT WINAPI
CopyTileMappings(struct d3d11_port *port, void *to, const D3D11_TILED_RESOURCE_COORDINATE *to_start,
                 void *from, const D3D11_TILED_RESOURCE_COORDINATE *from_start,
                 const D3D11_TILE_REGION_SIZE *size, UINT flags)
{
   const char *fault = check_region(port, to, to_start, size);

   if (!fault)
      fault = check_region(port, from, from_start, size);
   if (!fault)
      fault = check_flags(flags);
   if (fault)
      return refuse(__func__, fault);

   D3D11_SUBMIT(port->context, CopyTileMappings, .to = d3d11_keep(port->context, com_object_of(to)),
                .from = d3d11_keep(port->context, com_object_of(from)),
                .to_start = KEEP_ARRAY(to_start, 1), .from_start = KEEP_ARRAY(from_start, 1),
                .size = KEEP_ARRAY(size, 1), .flags = flags);
   return outcome(port);
}

/* The driver checks the buffer and the flags. */
static void WINAPI
CopyTiles(struct d3d11_port *port, void *resource, const D3D11_TILED_RESOURCE_COORDINATE *start,
          const D3D11_TILE_REGION_SIZE *size, void *buffer, UINT64 offset_B, UINT flags)
{
   const char *fault = buffer ? check_region(port, resource, start, size) : "the buffer is null";

   if (fault) {
      refuse(__func__, fault);
      return;
   }
   D3D11_SUBMIT(port->context, CopyTiles, .resource = D3D11_USE_FACE(port->context, resource),
                .start = KEEP_ARRAY(start, 1), .size = KEEP_ARRAY(size, 1),
                .buffer = D3D11_USE_FACE(port->context, buffer), .offset_B = offset_B,
                .flags = flags);
}

static void WINAPI
UpdateTiles(struct d3d11_port *port, void *resource, const D3D11_TILED_RESOURCE_COORDINATE *start,
            const D3D11_TILE_REGION_SIZE *size, const void *data, UINT flags)
{
   const char *fault = data ? check_region(port, resource, start, size) : "the data is null";

   if (!fault && (uint64_t)size->NumTiles * TILE_B > INT32_MAX)
      fault = "the data of one call is less than 2 GiB";
   if (!fault)
      fault = check_flags(flags);
   if (fault) {
      refuse(__func__, fault);
      return;
   }
   D3D11_SUBMIT(port->context, UpdateTiles, .resource = D3D11_USE_FACE(port->context, resource),
                .start = KEEP_ARRAY(start, 1), .size = KEEP_ARRAY(size, 1),
                .data = d3d11_keep_data(port->context, data, (size_t)size->NumTiles * TILE_B),
                .flags = flags);
}

static HRESULT WINAPI
ResizeTilePool(struct d3d11_port *port, void *face, UINT64 size_B)
{
   struct d3d11_resource *pool = find(port, face, MISC(TILE_POOL));

   if (!pool)
      return refuse(__func__, "the buffer is not a tile pool of this device");
   if (size_B % TILE_B)
      return refuse(__func__, "the size is not a multiple of 64 KiB");
   if (pool->desc.misc & D3D11_SHARING_FLAGS)
      return refuse(__func__, "a shared tile pool cannot be resized");

   D3D11_SUBMIT(port->context, ResizeTilePool, .pool = d3d11_keep(port->context, pool),
                .size_B = size_B);
   return outcome(port);
}

static bool
has_interface(const struct com_object *object, REFIID iid)
{
   const struct com_interface *row = object->class->interfaces;

   while (row->iid && !IsEqualIID(iid, row->iid))
      row++;
   return row->iid;
}

/* Replaces a tiled resource, or a view of one, by the resource. NULL stays. */
static bool
find_accessed(const struct d3d11_port *port, void **face)
{
   if (!*face)
      return true;

   struct com_object *object = com_object_of(*face);
   if (has_interface(object, &IID_ID3D11View))
      *face = &((struct d3d11_view *)object)->resource->child.d3d11;
   else if (!has_interface(object, &IID_ID3D11Resource))
      return false;
   return find(port, *face, MISC(TILED));
}

static void WINAPI
TiledResourceBarrier(struct d3d11_port *port, void *before, void *after)
{
   if (!find_accessed(port, &before) || !find_accessed(port, &after)) {
      refuse(__func__, "an object is neither a tiled resource of this device nor a view of one");
      return;
   }
   D3D11_SUBMIT(port->context, TiledResourceBarrier,
                .before = D3D11_USE_FACE(port->context, before),
                .after = D3D11_USE_FACE(port->context, after));
}

D3D11_ADD(device, GetResourceTiling);
D3D11_ADD(context, UpdateTileMappings);
D3D11_ADD(context, CopyTileMappings);
D3D11_ADD(context, CopyTiles);
D3D11_ADD(context, UpdateTiles);
D3D11_ADD(context, ResizeTilePool);
D3D11_ADD(context, TiledResourceBarrier);
