/* SPDX-License-Identifier: MIT */

#include "reference/format/tiles.h"

/* §5.9.2.8.2 and §5.9.2.8.3, by a block's bytes. A compressed format's sizes count its blocks. */
static const unsigned shapes[2][17][3] = {
   {[1] = {256, 256, 1},
    [2] = {256, 128, 1},
    [4] = {128, 128, 1},
    [8] = {128, 64, 1},
    [16] = {64, 64, 1}},
   {[1] = {64, 32, 32},
    [2] = {32, 32, 32},
    [4] = {32, 32, 16},
    [8] = {32, 16, 16},
    [16] = {16, 16, 16}},
};

bool
reference_tiles_of_level(struct reference_tiles *tiles, const struct reference_format *format,
                         bool is_volume, unsigned samples, const unsigned size[3])
{
   const unsigned *blocks = shapes[is_volume][format->block_B], divisor = samples == 4 ? 2 : 1;
   bool packed = false;

   *tiles =
      (struct reference_tiles){{blocks[0] * reference_block_width(format) / divisor,
                                blocks[1] * reference_block_height(format) / divisor, blocks[2]}};
   for (unsigned axis = 0; axis < 3; axis++)
      packed |= size[axis] < tiles->shape[axis];
   for (unsigned axis = 0; axis < 3; axis++) {
      if (packed && (axis < 2 || is_volume))
         tiles->shape[axis] = size[axis];
      tiles->counts[axis] = (size[axis] + tiles->shape[axis] - 1) / tiles->shape[axis];
   }
   return packed;
}

/* §5.9.2.8.4 */
void
reference_tiles_of_buffer(struct reference_tiles *tiles, const struct reference_format *format,
                          unsigned origin, unsigned elements)
{
   const unsigned each = 65536 / format->block_B;

   *tiles =
      (struct reference_tiles){{each, 1, 1}, {(origin + elements + each - 1) / each, 1, 1}, origin};
}

bool
reference_is_mapped(const struct reference_tiles *tiles, unsigned x, unsigned y, unsigned z)
{
   if (!tiles)
      return true;

   const unsigned row = z / tiles->shape[2] * tiles->counts[1] + y / tiles->shape[1];
   return tiles->mapped[row * tiles->counts[0] + (tiles->origin + x) / tiles->shape[0]];
}
