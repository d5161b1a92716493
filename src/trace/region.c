/* SPDX-License-Identifier: MIT */

#include "trace/region.h"

#include <string.h>

#define XXH_INLINE_ALL
#include "util/xxhash.h"

const struct block block_of_buffer = {1, 1, 1}, block_unknown = {0, 1, 1};

struct block
block_of_dxgi(DXGI_FORMAT format)
{
   /* Formats of one size are numbered together. */
   static const struct {
      DXGI_FORMAT last;
      struct block block;
   } runs[] = {
      {DXGI_FORMAT_UNKNOWN, {0, 1, 1}},
      {DXGI_FORMAT_R32G32B32A32_SINT, {16, 1, 1}},
      {DXGI_FORMAT_R32G32B32_SINT, {12, 1, 1}},
      {DXGI_FORMAT_X32_TYPELESS_G8X24_UINT, {8, 1, 1}},
      {DXGI_FORMAT_X24_TYPELESS_G8_UINT, {4, 1, 1}},
      {DXGI_FORMAT_R16_SINT, {2, 1, 1}},
      {DXGI_FORMAT_A8_UNORM, {1, 1, 1}},
      {DXGI_FORMAT_R1_UNORM, {1, 8, 1}},
      {DXGI_FORMAT_R9G9B9E5_SHAREDEXP, {4, 1, 1}},
      {DXGI_FORMAT_G8R8_G8B8_UNORM, {4, 2, 1}},
      {DXGI_FORMAT_BC1_UNORM_SRGB, {8, 4, 4}},
      {DXGI_FORMAT_BC3_UNORM_SRGB, {16, 4, 4}},
      {DXGI_FORMAT_BC4_SNORM, {8, 4, 4}},
      {DXGI_FORMAT_BC5_SNORM, {16, 4, 4}},
      {DXGI_FORMAT_B5G5R5A1_UNORM, {2, 1, 1}},
      {DXGI_FORMAT_B8G8R8X8_UNORM_SRGB, {4, 1, 1}},
      {DXGI_FORMAT_BC7_UNORM_SRGB, {16, 4, 4}},
      {DXGI_FORMAT_A8P8, {0, 1, 1}}, /* video */
      {DXGI_FORMAT_B4G4R4A4_UNORM, {2, 1, 1}},
   };

   for (size_t i = 0; i < sizeof(runs) / sizeof(*runs); i++) {
      if (format <= runs[i].last)
         return runs[i].block;
   }
   return block_unknown;
}

struct block
block_of_d3d9(D3DDDIFORMAT format)
{
   static const struct {
      struct block block;
      UINT formats[28];
   } groups[] = {
      {{1, 1, 1},
       {D3DDDIFMT_R3G3B2, D3DDDIFMT_A8, D3DDDIFMT_P8, D3DDDIFMT_L8, D3DDDIFMT_A4L4,
        D3DDDIFMT_S8_LOCKABLE}},
      {{2, 1, 1},
       {D3DDDIFMT_R5G6B5, D3DDDIFMT_X1R5G5B5, D3DDDIFMT_A1R5G5B5, D3DDDIFMT_A4R4G4B4,
        D3DDDIFMT_A8R3G3B2, D3DDDIFMT_X4R4G4B4, D3DDDIFMT_A8P8, D3DDDIFMT_A8L8, D3DDDIFMT_V8U8,
        D3DDDIFMT_L6V5U5, D3DDDIFMT_D16_LOCKABLE, D3DDDIFMT_D15S1, D3DDDIFMT_D16, D3DDDIFMT_L16,
        D3DDDIFMT_R16F, D3DDDIFMT_CxV8U8, WEFT_D3DFMT_DF16}},
      {{3, 1, 1}, {D3DDDIFMT_R8G8B8}},
      {{4, 1, 1}, {D3DDDIFMT_A8R8G8B8,      D3DDDIFMT_X8R8G8B8,    D3DDDIFMT_A2B10G10R10,
                   D3DDDIFMT_A8B8G8R8,      D3DDDIFMT_X8B8G8R8,    D3DDDIFMT_G16R16,
                   D3DDDIFMT_A2R10G10B10,   D3DDDIFMT_X8L8V8U8,    D3DDDIFMT_Q8W8V8U8,
                   D3DDDIFMT_V16U16,        D3DDDIFMT_A2W10V10U10, D3DDDIFMT_D32,
                   D3DDDIFMT_D24S8,         D3DDDIFMT_D24X8,       D3DDDIFMT_D24X4S4,
                   D3DDDIFMT_D32F_LOCKABLE, D3DDDIFMT_D24FS8,      D3DDDIFMT_D32_LOCKABLE,
                   D3DDDIFMT_G16R16F,       D3DDDIFMT_R32F,        D3DDDIFMT_A2B10G10R10_XR_BIAS,
                   WEFT_D3DFMT_DF24,        WEFT_D3DFMT_INTZ}},
      {{8, 1, 1},
       {D3DDDIFMT_A16B16G16R16, D3DDDIFMT_Q16W16V16U16, D3DDDIFMT_A16B16G16R16F,
        D3DDDIFMT_G32R32F}},
      {{16, 1, 1}, {D3DDDIFMT_A32B32G32R32F}},
      {{1, 8, 1}, {D3DDDIFMT_A1}},
      {{4, 2, 1}, {D3DDDIFMT_YUY2, D3DDDIFMT_UYVY, D3DDDIFMT_G8R8_G8B8, D3DDDIFMT_R8G8_B8G8}},
      {{8, 4, 4}, {D3DDDIFMT_DXT1, WEFT_D3DFMT_ATI1}},
      {{16, 4, 4},
       {D3DDDIFMT_DXT2, D3DDDIFMT_DXT3, D3DDDIFMT_DXT4, D3DDDIFMT_DXT5, WEFT_D3DFMT_ATI2}},
      {{1, 1, 1, true}, {WEFT_D3DFMT_NV12, WEFT_D3DFMT_YV12}},
   };

   for (size_t i = 0; i < sizeof(groups) / sizeof(*groups); i++) {
      for (const UINT *candidate = groups[i].formats; *candidate; candidate++) {
         if (*candidate == format)
            return groups[i].block;
      }
   }
   return block_unknown;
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

static uint64_t
row_offset_B(const struct region *region, uint64_t row)
{
   return row / region->rows * region->slice_pitch_B + row % region->rows * region->row_pitch_B;
}

void
region_pack(const struct region *region, const void *memory, void *packed)
{
   for (uint64_t row = 0; region->row_B && row < region->rows * region->slices; row++)
      memcpy((char *)packed + row * region->row_B, (const char *)memory + row_offset_B(region, row),
             region->row_B);
}

uint64_t
region_hash(const struct region *region, const void *memory)
{
   XXH64_state_t state;

   XXH64_reset(&state, 0);
   for (uint64_t row = 0; region->row_B && row < region->rows * region->slices; row++)
      XXH64_update(&state, (const char *)memory + row_offset_B(region, row), region->row_B);
   return XXH64_digest(&state);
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
      memcpy((char *)memory + row_offset_B(region, row) + column_B, (const char *)packed + done_B,
             part_B);
   }
}
