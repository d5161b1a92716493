/* SPDX-License-Identifier: MIT */

/*
 * How Direct3D numbers the tiles of a tiled resource, and which of them a call names (§5.9.3).
 * Checks return NULL, or a static text that says what is wrong.
 */

#pragma once

#include "format/format.h"

#define TILE_LAYOUT_MAX_LEVELS 15

struct tile_layout {
   unsigned shape[3]; /* of a standard tile, in texels, or in a buffer's bytes */
   unsigned levels, layers;
   bool is_volume;

   /* Of one layer. Its packed levels come last, and share its last tiles. */
   unsigned standard_levels, standard_tiles, layer_tiles;
   struct tile_level {
      unsigned first, size[3];
   } standard[TILE_LAYOUT_MAX_LEVELS];
};

/* §5.9.2.8.2, §5.9.2.5.1 */
bool tile_format_is_supported(const struct format *format, unsigned samples);

/* A buffer has no format. The count of packed tiles is the driver's choice, which it adds. */
struct tile_layout tile_layout_of(const struct format *format, bool is_volume,
                                  const unsigned size[3], unsigned levels, unsigned layers,
                                  unsigned samples);

/* These two are laid out as the API's and the DDI's. */
struct tile_coordinate {
   uint32_t x, y, z, subresource;
};

struct tile_extent {
   uint32_t count, is_box, width;
   uint16_t height, depth;
};

/* Rows of consecutive tiles. */
struct tile_region {
   unsigned first, count, width, height, row_step, slab_step;
};

const char *tile_region_find(const struct tile_layout *layout, const struct tile_coordinate *start,
                             const struct tile_extent *extent, struct tile_region *region);

static inline unsigned
tile_region_at(const struct tile_region *region, unsigned index)
{
   const unsigned row = index / region->width;

   return region->first + index % region->width + row % region->height * region->row_step +
          row / region->height * region->slab_step;
}

/* With the numbers of D3D11_TILE_RANGE_FLAG. */
enum tile_range_kind {
   TILE_RANGE_SEQUENCE = 0,
   TILE_RANGE_NULL = 1,
   TILE_RANGE_SKIP = 2,
   TILE_RANGE_SINGLE = 4,
};

/* The arguments of the DDI's UpdateTileMappings. Missing extents and counts are all 1. */
struct tile_mappings {
   unsigned region_count;
   const struct tile_coordinate *starts;
   const struct tile_extent *extents;
   unsigned range_count;
   const uint32_t *kinds, *offsets, *counts;
};

const char *tile_mappings_region(const struct tile_layout *layout,
                                 const struct tile_mappings *mappings, unsigned index,
                                 struct tile_region *region);

/* Without a pool, it has 0 tiles. */
const char *tile_mappings_check(const struct tile_layout *layout,
                                const struct tile_mappings *mappings, unsigned pool_tiles);
