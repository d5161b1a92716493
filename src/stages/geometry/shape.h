/* SPDX-License-Identifier: MIT */

/* What all shapes do alike on their way into the tiles. */

#pragma once

#include "stages/geometry/batch.h"

/*
 * The box is a shape's left, top, right and bottom in subpixels. Returns a primitive that has only
 * its face and its bounds, or NULL if no sample is in the box. shape_end() follows.
 */
static ALWAYS_INLINE struct primitive *
shape_begin(const struct source *source, ints4 box, ints4 *tiles)
{
   typedef uint16_t shorts4 __attribute__((vector_size(8), aligned(2), may_alias));
   const int spread = source->setup->spread;
   const ints4 limits = __builtin_convertvector(*(const shorts4 *)&source->viewport->bounds, ints4);
   const ints4 pixels =
      (box + (SUBPIXELS / 2 - 1) + (ints4){-spread, -spread, spread, spread}) >> SUBPIXEL_BITS;
   const ints4 bounds = ints4_min(ints4_max(pixels, SHUFFLE(limits, limits, 0, 1, 0, 1)),
                                  SHUFFLE(limits, limits, 2, 3, 2, 3));

   if (ints4_signs(bounds < SHUFFLE(bounds, bounds, 2, 3, 0, 1)) != 3)
      return NULL;

   struct primitive *primitive = bin_next(source->batch, source->expected);
   if (primitive) {
      primitive->face = source->face;
      *(shorts4 *)&primitive->bounds = __builtin_convertvector(bounds, shorts4);
      primitive->is_cut = ints4_signs(bounds != pixels);
      *tiles = (bounds - (ints4){0, 0, 1, 1}) >> util_logbase2(TILE_PX);
   }
   return primitive;
}

static ALWAYS_INLINE void
shape_end(const struct source *source, const struct primitive *primitive, ints4 tiles)
{
   bin_add(source->batch, primitive, tiles[1] * TILES_A_ROW + tiles[0],
           tiles[3] * TILES_A_ROW + tiles[2]);
}
