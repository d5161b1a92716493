/* SPDX-License-Identifier: MIT */

#include "ddi/region.h"

#include <string.h>

#include "format/format.h"

const struct block block_of_buffer = {1, 1, 1}, block_unknown = {0, 1, 1};

static struct block
block_of(const struct format *format)
{
   const struct format_block block = format->block;

   if (format->traits & FORMAT_NULL)
      return block_unknown;
   return (struct block){block.size_B, block.width, block.height, format->traits & FORMAT_PLANAR};
}

struct block
block_of_dxgi(DXGI_FORMAT format)
{
   return block_of(format_get(FORMAT_DXGI, format));
}

struct block
block_of_d3d9(D3DDDIFORMAT format)
{
   return block_of(format_get(FORMAT_D3D9, format));
}

struct region
region_of_bytes(uint64_t size_B)
{
   return (struct region){.row_B = size_B, .rows = 1, .slices = 1};
}

static uint64_t
blocks_between(uint64_t start, uint64_t end, unsigned block)
{
   return start < end ? (end + block - 1) / block - start / block : 0;
}

struct region
region_of_box(struct block block, const struct box *box, UINT row_pitch_B, UINT slice_pitch_B)
{
   return (struct region){
      .row_B = blocks_between(box->left, box->right, block.width) * block.size_B,
      .rows = blocks_between(box->top, box->bottom, block.height),
      .slices = blocks_between(box->front, box->back, 1),
      .row_pitch_B = row_pitch_B,
      .slice_pitch_B = slice_pitch_B,
   };
}

uint64_t
region_size_B(const struct region *region)
{
   uint64_t size_B;

   return __builtin_mul_overflow(region->row_B, region->rows * region->slices, &size_B) ? UINT64_MAX
                                                                                        : size_B;
}

bool
region_is_packed(const struct region *region)
{
   return !region_size_B(region) ||
          ((region->rows == 1 || region->row_pitch_B == region->row_B) &&
           (region->slices == 1 || region->slice_pitch_B == region->row_B * region->rows));
}

uint64_t
region_row_offset_B(const struct region *region, uint64_t row)
{
   return row / region->rows * region->slice_pitch_B + row % region->rows * region->row_pitch_B;
}

void
region_pack(const struct region *region, const void *memory, void *packed)
{
   for (uint64_t row = 0; region->row_B && row < region->rows * region->slices; row++)
      memcpy((char *)packed + row * region->row_B,
             (const char *)memory + region_row_offset_B(region, row), region->row_B);
}

void
region_unpack(const struct region *region, void *memory, uint64_t offset_B, uint64_t size_B,
              const void *packed)
{
   for (uint64_t done_B = 0, part_B; done_B < size_B; done_B += part_B) {
      uint64_t row = (offset_B + done_B) / region->row_B;
      uint64_t column_B = (offset_B + done_B) % region->row_B;

      part_B =
         region->row_B - column_B < size_B - done_B ? region->row_B - column_B : size_B - done_B;
      memcpy((char *)memory + region_row_offset_B(region, row) + column_B,
             (const char *)packed + done_B, part_B);
   }
}

uint64_t
region_extent_B(const struct region *region)
{
   const uint64_t size_B = region_size_B(region);

   /* Pitches have 32 bits, so below this no product overflows. */
   if (!size_B || size_B > UINT32_MAX)
      return size_B ? UINT64_MAX : 0;
   return region_row_offset_B(region, region->rows * region->slices - 1) + region->row_B;
}

void
region_set_packed_pitches(const struct region *region)
{
   if (region->row_pitch_argument) {
      *region->row_pitch_argument = region->row_B;
      *region->slice_pitch_argument = region->row_B * region->rows;
   }
}
