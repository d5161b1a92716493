/* SPDX-License-Identifier: MIT */

/* From a DDS file's rows to an image's. */

#include "command/texture/dds_encoding.h"

#include <math.h>
#include <string.h>

#include "util/bitscan.h"
#include "util/format/u_format.h"

size_t
dds_row_B(const struct dds_encoding *encoding, unsigned width)
{
   const struct dds_video *video = &encoding->video;

   if (encoding->packing == DDS_AS_STORED)
      return util_format_get_stride(encoding->format, width);
   if (encoding->packing != DDS_VIDEO)
      return (size_t)width * encoding->texel_B;
   return (size_t)DIV_ROUND_UP(width, video->group_px) *
          (video->plane_rows ? video->group_px * video->bits / 8 : video->group_B);
}

/* NV11's chroma is given as many bytes as its luma, and fills half of them. */
unsigned
dds_row_count(const struct dds_encoding *encoding, unsigned height)
{
   const unsigned plane_rows = encoding->video.plane_rows;

   return util_format_get_nblocksy(encoding->format, height) +
          (plane_rows ? DIV_ROUND_UP(height, plane_rows) : 0);
}

static uint64_t
read_word(const uint8_t *bytes, size_t size_B)
{
   uint64_t word = 0;

   memcpy(&word, bytes, size_B);
   return word;
}

static float
field(uint64_t word, unsigned shift, unsigned bits)
{
   return (float)(word >> shift & BITFIELD64_MASK(bits));
}

static void
unpack_video(const struct dds_video *video, const uint8_t *slice, size_t pitch_B, unsigned height,
             size_t x, unsigned y, float texel[4])
{
   const size_t sample_B = video->bits / 8;
   const uint8_t *row = slice + y * pitch_B, *groups = row;

   if (video->plane_rows) {
      const size_t chroma_pitch_B = pitch_B * 2 / video->group_px;

      groups = slice + height * pitch_B + y / video->plane_rows * chroma_pitch_B;
   }

   const uint64_t group = read_word(groups + x / video->group_px * video->group_B, video->group_B);
   const float stored =
      video->plane_rows
         ? (float)read_word(row + x * sample_B, sample_B)
         : field(group, video->y + x % video->group_px * 2 * video->bits, video->bits);
   const float scale = (float)(1 << (video->bits - 8));
   const float luma = (stored / scale - 16) / 219;
   const float u = (field(group, video->u, video->bits) / scale - 128) / 224;
   const float v = (field(group, video->v, video->bits) / scale - 128) / 224;

   texel[0] = luma + 1.402f * v;
   texel[1] = luma - 0.344136f * u - 0.714136f * v;
   texel[2] = luma + 1.772f * u;
   texel[3] = video->alpha_bits ? field(group, video->alpha, video->alpha_bits) /
                                     (float)BITFIELD_MASK(video->alpha_bits)
                                : 1;
}

/* Ten bits with no sign and no infinity. */
static float
small_float(uint32_t value, int mantissa_bits)
{
   const int exponent = (int)(value >> mantissa_bits), bias = (1 << (9 - mantissa_bits)) - 1;
   const uint32_t mantissa = (value & BITFIELD_MASK(mantissa_bits)) | !!exponent << mantissa_bits;

   return ldexpf((float)mantissa, MAX2(exponent, 1) - bias - mantissa_bits);
}

static float
unpack_channel(enum dds_packing packing, uint32_t word, uint32_t mask)
{
   const uint32_t value = (word & mask) >> (ffs((int)mask) - 1);

   switch (packing) {
   case DDS_SIGNED:
      return MAX2((float)((int)(value ^ 512) - 512) / 511, -1);
   case DDS_EXTENDED:
      return ((float)value - 384) / 510;
   case DDS_FLOAT_7E3:
      return small_float(value, 7);
   case DDS_FLOAT_6E4:
      return small_float(value, 6);
   default:
      return (float)(word & mask) / (float)mask;
   }
}

static void
unpack_masked(const struct dds_encoding *encoding, uint32_t word, float texel[4])
{
   const uint32_t *masks = encoding->masks;

   for (unsigned i = 0; i < 3; i++)
      texel[i] = masks[i] ? unpack_channel(encoding->packing, word ^ encoding->signs, masks[i]) : 0;
   texel[3] = masks[3] ? unpack_channel(DDS_UNSIGNED, word, masks[3]) : 1;
}

void
dds_read_slice(const struct dds_encoding *encoding, const uint8_t *source, size_t pitch_B,
               const struct image *image, unsigned z)
{
   const size_t texel_B = util_format_get_blocksize(encoding->format);

   for (size_t y = 0; y < image->slice_B / image->row_B; y++) {
      uint8_t *row = image->bytes + z * image->slice_B + y * image->row_B;

      if (encoding->packing == DDS_AS_STORED) {
         memcpy(row, source + y * pitch_B, image->row_B);
         continue;
      }

      for (size_t x = 0; x < image->width; x++) {
         const uint32_t word =
            read_word(source + y * pitch_B + x * encoding->texel_B, encoding->texel_B);
         float texel[4];

         if (encoding->packing == DDS_PALETTE) {
            /* As in DirectXTex, a texel's own alpha can only add bits to its entry's. */
            memcpy(row + x * texel_B, encoding->palette + (word & 0xff) * texel_B, texel_B);
            row[x * texel_B + 3] |= word >> 8;
            continue;
         }

         if (encoding->packing == DDS_VIDEO)
            unpack_video(&encoding->video, source, pitch_B, image->height, x, y, texel);
         else
            unpack_masked(encoding, word, texel);
         util_format_pack_rgba(util_format_linear(encoding->format), row + x * texel_B, texel, 1);
      }
   }
}
