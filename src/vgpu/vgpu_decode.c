/* SPDX-License-Identifier: MIT */

/* Decodes blocks for the copies, to at least the precision that Direct3D asks of each format. */

#include "vgpu/vgpu_decoded.h"

#include <math.h>

#include "util/format/u_format.h"
#include "util/half_float.h"

#define BLOCK_TEXELS 16

enum pipe_format
vgpu_decoded_format(enum pipe_format format)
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

/* Mesa's decoder keeps 8 bits, too few between close endpoints (§19.5.2). */
static void
decode_rgtc_channel(const uint8_t *block, bool is_signed, uint16_t *texels, unsigned channels)
{
   const int first = is_signed ? (int8_t)block[0] : block[0];
   const int second = is_signed ? (int8_t)block[1] : block[1];
   const int steps = first > second ? 7 : 5;
   const int top = is_signed ? INT16_MAX : UINT16_MAX;
   const double unit = (double)top / (is_signed ? INT8_MAX : UINT8_MAX);
   const double from = MAX2(first, -INT8_MAX) * unit, to = MAX2(second, -INT8_MAX) * unit;

   uint16_t palette[8] = {lrint(from), lrint(to), [6] = is_signed ? -top : 0, [7] = top};
   for (int i = 1; i < steps; i++)
      palette[i + 1] = lrint(from + (to - from) * i / steps);

   uint64_t codes;
   memcpy(&codes, block, sizeof(codes));
   for (unsigned i = 0; i < BLOCK_TEXELS; i++)
      texels[i * channels] = palette[(codes >> (16 + 3 * i)) & 7];
}

/* Writes the block's texels in the decoded format, with no gap between its rows. */
static void
decode_block(enum pipe_format format, const uint8_t *block, uint16_t texels[BLOCK_TEXELS * 4])
{
   const struct util_format_description *desc = util_format_description(format);

   if (desc->layout == UTIL_FORMAT_LAYOUT_RGTC) {
      const unsigned channels = desc->block.bits / 64;

      for (unsigned c = 0; c < channels; c++)
         decode_rgtc_channel(block + 8 * c, util_format_is_snorm(format), texels + c, channels);
   } else if (vgpu_decoded_format(format) == PIPE_FORMAT_R16G16B16X16_FLOAT) {
      float values[BLOCK_TEXELS * 4];

      util_format_unpack_rgba_rect(format, values, sizeof(values) / 4, block, 0, 4, 4);
      for (unsigned i = 0; i < ARRAY_SIZE(values); i++)
         texels[i] = _mesa_float_to_half(values[i]);
   } else {
      util_format_unpack_rgba_8unorm_rect(format, texels, 4 * 4, block, 0, 4, 4);
   }
}

void
vgpu_decode(enum pipe_format format, uint8_t *dst, unsigned dst_stride_B, const uint8_t *src,
            unsigned src_stride_B, unsigned width, unsigned height)
{
   /* sRGB stays encoded, since a view decides whether it applies. */
   format = util_format_linear(format);

   const unsigned block_B = util_format_get_blocksize(format);
   const size_t texel_B = util_format_get_blocksize(vgpu_decoded_format(format));

   for (size_t y = 0; y < height; y += 4) {
      for (size_t x = 0; x < width; x += 4) {
         uint16_t texels[BLOCK_TEXELS * 4];

         decode_block(format, src + y / 4 * src_stride_B + x / 4 * block_B, texels);
         for (size_t row = 0; row < MIN2(4, height - y); row++) {
            memcpy(dst + (y + row) * dst_stride_B + x * texel_B,
                   (uint8_t *)texels + row * 4 * texel_B, MIN2(4, width - x) * texel_B);
         }
      }
   }
}
