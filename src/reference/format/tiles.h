/* SPDX-License-Identifier: MIT */

/* Which texels of a tiled resource have memory (§5.9). The others read as zeros and take no writes.
 */

#pragma once

#include "reference/format/format.h"

/* One level of a texture, with all its layers or slices, or a view of a buffer. */
struct reference_tiles {
   unsigned shape[3]; /* in texels; a layer is one deep, and a packed level is a single tile */
   unsigned counts[3];
   unsigned origin;    /* the elements of a buffer that lie before its view */
   const bool *mapped; /* by slab, row and column */
};

/*
 * Without its array, for a level of this size. The third size is a volume's depth, or else the
 * number of layers. Returns whether the level is packed (§5.9.7.2).
 */
bool reference_tiles_of_level(struct reference_tiles *tiles, const struct reference_format *format,
                              bool is_volume, unsigned samples, const unsigned size[3]);
void reference_tiles_of_buffer(struct reference_tiles *tiles, const struct reference_format *format,
                               unsigned origin, unsigned elements);

static inline unsigned
reference_tile_count(const struct reference_tiles *tiles)
{
   return tiles->counts[0] * tiles->counts[1] * tiles->counts[2];
}

/* NULL stands for a resource that is not tiled. */
bool reference_is_mapped(const struct reference_tiles *tiles, unsigned x, unsigned y, unsigned z);
