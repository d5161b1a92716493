/* SPDX-License-Identifier: MIT */

/* Decodes blocks, to at least the precision that Direct3D asks of each format. */

#include "jit/sampling/jit_decode.h"

#include <string.h>

#include "util/format/u_format.h"

enum pipe_format
jit_decoded_format(enum pipe_format format)
{
   switch (format) {
   case PIPE_FORMAT_DXT1_RGB:
      return PIPE_FORMAT_R8G8B8X8_UNORM;
   case PIPE_FORMAT_DXT1_SRGB:
      return PIPE_FORMAT_R8G8B8X8_SRGB;
   case PIPE_FORMAT_DXT1_RGBA:
   case PIPE_FORMAT_DXT3_RGBA:
   case PIPE_FORMAT_DXT5_RGBA:
   case PIPE_FORMAT_BPTC_RGBA_UNORM:
      return PIPE_FORMAT_R8G8B8A8_UNORM;
   case PIPE_FORMAT_DXT1_SRGBA:
   case PIPE_FORMAT_DXT3_SRGBA:
   case PIPE_FORMAT_DXT5_SRGBA:
   case PIPE_FORMAT_BPTC_SRGBA:
      return PIPE_FORMAT_R8G8B8A8_SRGB;
   case PIPE_FORMAT_RGTC1_UNORM:
      return PIPE_FORMAT_R16_UNORM;
   case PIPE_FORMAT_RGTC1_SNORM:
      return PIPE_FORMAT_R16_SNORM;
   case PIPE_FORMAT_RGTC2_UNORM:
      return PIPE_FORMAT_R16G16_UNORM;
   case PIPE_FORMAT_RGTC2_SNORM:
      return PIPE_FORMAT_R16G16_SNORM;
   case PIPE_FORMAT_BPTC_RGB_FLOAT:
   case PIPE_FORMAT_BPTC_RGB_UFLOAT:
      return PIPE_FORMAT_R16G16B16X16_FLOAT;
   default:
      return PIPE_FORMAT_NONE;
   }
}

static uint64_t
read_bits(const uint8_t *block)
{
   uint64_t bits;

   memcpy(&bits, block, sizeof(bits));
   return bits;
}

/* A colour of 5, 6 and 5 bits as 8 bits each, by repeating the top ones. */
static void
widen_color(unsigned packed, unsigned out[3])
{
   out[0] = (packed >> 11 & 31) * 33 >> 2;
   out[1] = (packed >> 5 & 63) * 65 >> 4;
   out[2] = (packed & 31) * 33 >> 2;
}

/* Only BC1 has the mode with three colours and black (19.5.6). */
static void
decode_colors(const uint8_t *block, bool is_bc1, uint32_t alpha, uint32_t black, uint32_t *texels)
{
   const uint64_t bits = read_bits(block);
   const bool three = is_bc1 && (uint16_t)bits <= (uint16_t)(bits >> 16);
   uint32_t palette[4] = {alpha, alpha, alpha, alpha};
   unsigned a[3], b[3];

   widen_color(bits, a);
   widen_color(bits >> 16, b);
#pragma GCC unroll 3
   for (unsigned c = 0; c < 3; c++) {
      palette[0] |= a[c] << 8 * c;
      palette[1] |= b[c] << 8 * c;
      palette[2] |= (three ? (a[c] + b[c]) / 2 : (2 * a[c] + b[c]) / 3) << 8 * c;
      palette[3] |= (a[c] + 2 * b[c]) / 3 << 8 * c;
   }
   if (three)
      palette[3] = black;

#pragma GCC unroll 16
   for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++)
      texels[i] = palette[bits >> (32 + 2 * i) & 3];
}

/* Scales a sum of endpoints, each of up to `one`, whose weights add up to `steps`. */
static ALWAYS_INLINE int
scale_sum(int sum, int steps, int one, int top)
{
   const int half = top == one ? 0 : steps * one / 2;

   return (sum * top + (sum < 0 ? -half : half)) / (steps * one);
}

/* BC3's alpha stays at 8 bits. BC4 and BC5 need 16 between close endpoints (19.5.2). */
static ALWAYS_INLINE void
add_channel(const uint8_t *block, bool is_signed, int top, unsigned shift, uint32_t *texels)
{
   const int first = is_signed ? (int8_t)block[0] : block[0];
   const int second = is_signed ? (int8_t)block[1] : block[1];
   const int one = is_signed ? INT8_MAX : UINT8_MAX;
   const int from = MAX2(first, -one), to = MAX2(second, -one);
   const uint64_t bits = read_bits(block);
   uint16_t palette[8] = {scale_sum(from, 1, one, top),
                          scale_sum(to, 1, one, top), [6] = is_signed ? -top : 0, [7] = top};

   for (int i = 1; first > second && i < 7; i++)
      palette[i + 1] = scale_sum(from * (7 - i) + to * i, 7, one, top);
   for (int i = 1; first <= second && i < 5; i++)
      palette[i + 1] = scale_sum(from * (5 - i) + to * i, 5, one, top);

#pragma GCC unroll 16
   for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++)
      texels[i] |= (uint32_t)palette[bits >> (16 + 3 * i) & 7] << shift;
}

static void
decode_rgtc(enum pipe_format format, const uint8_t *block, uint32_t *texels)
{
   const bool is_signed = format == PIPE_FORMAT_RGTC1_SNORM || format == PIPE_FORMAT_RGTC2_SNORM;
   const size_t channels =
      format == PIPE_FORMAT_RGTC1_UNORM || format == PIPE_FORMAT_RGTC1_SNORM ? 1 : 2;

   memset(texels, 0, JIT_BLOCK_TEXELS * sizeof(*texels));
   for (size_t c = 0; c < channels; c++) {
      if (is_signed)
         add_channel(block + 8 * c, true, INT16_MAX, 16 * c, texels);
      else
         add_channel(block + 8 * c, false, UINT16_MAX, 16 * c, texels);
   }
}

void
jit_decode_block(enum pipe_format format, const uint8_t *block, union jit_block *out)
{
   const uint32_t opaque = 0xff000000;

   switch (format) {
   case PIPE_FORMAT_DXT1_RGB:
   case PIPE_FORMAT_DXT1_RGBA:
      decode_colors(block, true, opaque, format == PIPE_FORMAT_DXT1_RGB ? opaque : 0, out->words);
      break;
   case PIPE_FORMAT_DXT3_RGBA:
      decode_colors(block + 8, false, 0, 0, out->words);
      for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++)
         out->words[i] |= (read_bits(block) >> 4 * i & 15) * 17 << 24;
      break;
   case PIPE_FORMAT_DXT5_RGBA:
      decode_colors(block + 8, false, 0, 0, out->words);
      add_channel(block, false, UINT8_MAX, 24, out->words);
      break;
   case PIPE_FORMAT_BPTC_RGBA_UNORM:
      jit_decode_bc7(block, out->words);
      break;
   case PIPE_FORMAT_BPTC_RGB_FLOAT:
   case PIPE_FORMAT_BPTC_RGB_UFLOAT:
      jit_decode_bc6h(block, format == PIPE_FORMAT_BPTC_RGB_FLOAT, out->wide);
      break;
   default:
      decode_rgtc(format, block, out->words);
   }
}

static void
store_row(uint8_t *dst, const union jit_block *block, size_t row, size_t count, size_t texel_B)
{
   const size_t first = row * JIT_BLOCK_SIDE;

   if (texel_B == sizeof(*block->wide)) {
      memcpy(dst, &block->wide[first], count * texel_B);
   } else if (texel_B == sizeof(*block->words)) {
      memcpy(dst, &block->words[first], count * texel_B);
   } else {
      for (size_t x = 0; x < count; x++)
         memcpy(dst + x * sizeof(uint16_t), &block->words[first + x], sizeof(uint16_t));
   }
}

void
jit_decode(enum pipe_format format, uint8_t *dst, unsigned dst_stride_B, const uint8_t *src,
           unsigned src_stride_B, unsigned width, unsigned height)
{
   const unsigned block_B = util_format_get_blocksize(format);
   const size_t texel_B = util_format_get_blocksize(jit_decoded_format(format));

   for (size_t y = 0; y < height; y += JIT_BLOCK_SIDE) {
      const uint8_t *next = src + y / JIT_BLOCK_SIDE * src_stride_B;

      for (size_t x = 0; x < width; x += JIT_BLOCK_SIDE, next += block_B) {
         union jit_block block;

         jit_decode_block(format, next, &block);
         for (size_t row = 0; row < MIN2(JIT_BLOCK_SIDE, height - y); row++) {
            store_row(dst + (y + row) * dst_stride_B + x * texel_B, &block, row,
                      MIN2(JIT_BLOCK_SIDE, width - x), texel_B);
         }
      }
   }
}
