/* SPDX-License-Identifier: MIT */

#include "format/tile_layout.h"

#include <stddef.h>

#define TILE_B 65536

bool
tile_format_is_supported(const struct format *format, unsigned samples)
{
   const struct format_block block = format->block;

   return block.size_B && !(block.size_B & (block.size_B - 1)) && block.width == block.height &&
          !(format->traits & (FORMAT_PAIRED | FORMAT_VIDEO)) && !format->views[0] &&
          (samples == 1 || (samples == 4 && block.size_B < 16 && block.width == 1));
}

/* The tables of §5.9.2.8: each doubling of a block's size, or of the samples, halves one side. */
static void
standard_shape(struct format_block block, bool is_volume, unsigned samples, unsigned shape[3])
{
   const char *halved = is_volume ? "xzyx" : "yxyx";

   shape[0] = is_volume ? 64 : 256;
   shape[1] = is_volume ? 32 : 256;
   shape[2] = is_volume ? 32 : 1;
   for (unsigned size_B = 1; size_B < block.size_B; size_B *= 2)
      shape[*halved++ - 'x'] /= 2;
   for (unsigned i = 0; 1u << i < samples; i++)
      shape[i % 2] /= 2;
   shape[0] *= block.width;
   shape[1] *= block.height;
}

struct tile_layout
tile_layout_of(const struct format *format, bool is_volume, const unsigned size[3], unsigned levels,
               unsigned layers, unsigned samples)
{
   struct tile_layout layout = {{TILE_B, 1, 1}, levels, layers, is_volume};

   if (format)
      standard_shape(format->block, is_volume, samples, layout.shape);

   for (; layout.standard_levels < levels; layout.standard_levels++) {
      struct tile_level level = {layout.standard_tiles};

      for (unsigned axis = 0; axis < 3; axis++) {
         const unsigned halved = size[axis] >> layout.standard_levels, side = halved ? halved : 1;

         if (format && side < layout.shape[axis])
            return layout;
         level.size[axis] = (side - 1) / layout.shape[axis] + 1;
      }
      layout.standard[layout.standard_levels] = level;
      layout.layer_tiles = layout.standard_tiles += level.size[0] * level.size[1] * level.size[2];
   }
   return layout;
}

const char *
tile_region_find(const struct tile_layout *layout, const struct tile_coordinate *start,
                 const struct tile_extent *extent, struct tile_region *region)
{
   const unsigned number = start->subresource % layout->levels;
   const unsigned layer = start->subresource / layout->levels;
   const bool is_packed = number >= layout->standard_levels;
   const struct tile_level packed = {layout->standard_tiles,
                                     {layout->layer_tiles - layout->standard_tiles, 1, 1}};
   const struct tile_level *level = is_packed ? &packed : &layout->standard[number];
   const unsigned *size = level->size;

   if (layer >= layout->layers)
      return "a region's subresource does not exist";
   if (start->x >= size[0] || start->y >= size[1] || start->z >= size[2])
      return "a region starts outside its subresource";

   *region = (struct tile_region){
      .first = layer * layout->layer_tiles + level->first +
               (start->z * size[1] + start->y) * size[0] + start->x,
      .count = extent->count,
      .width = extent->is_box ? extent->width : extent->count,
      .height = extent->is_box ? extent->height : 1,
      .row_step = size[0],
      .slab_step = layout->is_volume ? size[0] * size[1] : layout->layer_tiles,
   };
   if (!extent->is_box) {
      return extent->count > layout->layers * layout->layer_tiles - region->first
                ? "a region runs past the resource's last tile"
                : NULL;
   }

   if (is_packed)
      return "a region of packed levels cannot be a box";
   if ((uint64_t)extent->width * extent->height * extent->depth != extent->count)
      return "a region's NumTiles is not its box's Width * Height * Depth";
   if (extent->width > size[0] - start->x || extent->height > size[1] - start->y ||
       extent->depth > (layout->is_volume ? size[2] - start->z : layout->layers - layer))
      return "a region's box leaves the resource";
   return NULL;
}

const char *
tile_mappings_region(const struct tile_layout *layout, const struct tile_mappings *mappings,
                     unsigned index, struct tile_region *region)
{
   static const struct tile_extent one = {1};

   return tile_region_find(layout, &mappings->starts[index],
                           mappings->extents ? &mappings->extents[index] : &one, region);
}

static const char *
check_range(const struct tile_mappings *mappings, unsigned index, unsigned count,
            unsigned pool_tiles)
{
   const uint32_t kind = mappings->kinds ? mappings->kinds[index] : TILE_RANGE_SEQUENCE;

   if (kind == TILE_RANGE_NULL || kind == TILE_RANGE_SKIP)
      return NULL;
   if (kind != TILE_RANGE_SEQUENCE && kind != TILE_RANGE_SINGLE)
      return "a range's flags are not one of NULL, SKIP and REUSE_SINGLE_TILE, or none";
   if (!mappings->offsets)
      return "a range needs its offset in the pool";
   if ((uint64_t)mappings->offsets[index] + (kind == TILE_RANGE_SINGLE ? 1 : count) > pool_tiles)
      return pool_tiles ? "a range leaves the pool" : "a range needs a pool that has tiles";
   return NULL;
}

const char *
tile_mappings_check(const struct tile_layout *layout, const struct tile_mappings *mappings,
                    unsigned pool_tiles)
{
   uint64_t in_regions = 0, in_ranges = 0;

   if (mappings->region_count && !mappings->starts)
      return "the regions need their coordinates";

   for (unsigned i = 0; i < mappings->region_count; i++) {
      struct tile_region region;
      const char *fault = tile_mappings_region(layout, mappings, i, &region);

      if (fault)
         return fault;
      in_regions += region.count;
   }

   /* A count with no array behind it must not keep us here. */
   for (unsigned i = 0; i < mappings->range_count && in_ranges <= in_regions; i++) {
      const unsigned count = mappings->counts ? mappings->counts[i] : 1;
      const char *fault = check_range(mappings, i, count, pool_tiles);

      if (fault)
         return fault;
      in_ranges += count;
   }
   return in_regions == in_ranges ? NULL
                                  : "the regions and the ranges differ in their count of tiles";
}
