/* SPDX-License-Identifier: MIT */

/*
 * Decodes BC6H and BC7 (19.5.13, 19.5.14) with Mesa's tables. Mesa's own decoders work a texel and
 * a channel at a time, which is too slow to sample through.
 */

#include "jit/sampling/jit_decode.h"

#include <string.h>

#include "util/format/texcompress_bptc_tmp.h"

/* A colour has 16 bits for each channel, so one multiplication weighs all four. */
#define EACH_CHANNEL 0x0001000100010001ull

/* In this order, one shift packs them as RGBA8. */
static const unsigned channel_shift[4] = {0, 32, 16, 48};

struct bit_reader {
   uint64_t low, high;
};

/* Up to 63 bits. */
static ALWAYS_INLINE uint64_t
take(struct bit_reader *bits, unsigned count)
{
   const uint64_t value = bits->low & ((1ull << count) - 1);

   if (count) {
      bits->low = bits->low >> count | bits->high << (64 - count);
      bits->high >>= count;
   }
   return value;
}

/* To 8 bits, by repeating the top ones. */
static ALWAYS_INLINE uint64_t
widen(uint64_t channels, unsigned bits)
{
   return (channels << (8 - bits) | channels >> (2 * bits - 8)) & 0xff * EACH_CHANNEL;
}

static ALWAYS_INLINE void
read_endpoints(const struct bptc_unorm_mode *mode, struct bit_reader *bits, uint64_t ends[6])
{
   const unsigned count = 2 * mode->n_subsets,
                  extra = mode->has_endpoint_pbits | mode->has_shared_pbits;
   const uint64_t alpha = 0xffull << channel_shift[3];

#pragma GCC unroll 4
   for (unsigned c = 0; c < 4; c++) {
#pragma GCC unroll 6
      for (unsigned i = 0; i < count; i++)
         ends[i] |= take(bits, c < 3 ? mode->n_color_bits : mode->n_alpha_bits) << channel_shift[c];
   }

   const unsigned p_bits = take(bits, extra * count >> mode->has_shared_pbits);

   for (unsigned i = 0; i < count; i++) {
      const uint64_t end =
         ends[i] << extra | (p_bits >> (i >> mode->has_shared_pbits) & 1) * EACH_CHANNEL;

      ends[i] = (widen(end, mode->n_color_bits + extra) & ~alpha) |
                (mode->n_alpha_bits ? widen(end, mode->n_alpha_bits + extra) & alpha : alpha);
   }
}

/* Each subset's anchor texel is stored without its top bit, which is zero. This puts them back. */
static ALWAYS_INLINE uint64_t
read_indices(struct bit_reader *bits, unsigned width, unsigned subsets, unsigned partition)
{
   const unsigned second = anchor_indices[subsets == 3][partition];
   const unsigned third = subsets == 3 ? anchor_indices[2][partition] : second;
   const unsigned anchors[3] = {0, MIN2(second, third), MAX2(second, third)};
   uint64_t indices = take(bits, JIT_BLOCK_TEXELS * width - subsets);

   for (unsigned i = 0; i < subsets; i++)
      indices += indices & ~0ull << ((anchors[i] + 1) * width - 1);
   return indices;
}

/* Of the second endpoint, in 64ths. */
static ALWAYS_INLINE int
weight_of(uint64_t indices, unsigned width, unsigned texel)
{
   static const uint8_t weights[3][16] = {
      {0, 21, 43, 64},
      {0, 9, 18, 27, 37, 46, 55, 64},
      {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
   };

   return weights[width - 2][indices >> texel * width & BITFIELD_MASK(width)];
}

static ALWAYS_INLINE uint32_t
blend(const uint64_t ends[2], uint64_t indices, unsigned width, unsigned texel)
{
   const uint64_t weight = weight_of(indices, width, texel);
   const uint64_t sum = 64 * ends[0] + 32 * EACH_CHANNEL + weight * (ends[1] - ends[0]);
   const uint64_t color = sum >> 6 & 0xff * EACH_CHANNEL;

   return color | color >> 24;
}

/* Inlined for each mode, which makes every width a constant. */
static ALWAYS_INLINE void
decode_mode(unsigned number, struct bit_reader bits, uint32_t texels[JIT_BLOCK_TEXELS])
{
   const struct bptc_unorm_mode *mode = &bptc_unorm_modes[number];
   const unsigned subsets = mode->n_subsets, second_width = mode->n_secondary_index_bits;
   uint64_t ends[6] = {0};

   take(&bits, number + 1);

   const unsigned partition = take(&bits, mode->n_partition_bits);
   const unsigned rotation = take(&bits, mode->has_rotation_bits ? 2 : 0);
   const bool exchange_indices = take(&bits, mode->has_index_selection_bit);
   const uint32_t subset_of =
      subsets == 1 ? 0 : (subsets == 2 ? partition_table1 : partition_table2)[partition];

   read_endpoints(mode, &bits, ends);

   const uint64_t indices = read_indices(&bits, mode->n_index_bits, subsets, partition);

#pragma GCC unroll 16
   for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++)
      texels[i] =
         blend(&ends[(size_t)2 * (subset_of >> 2 * i & 3)], indices, mode->n_index_bits, i);
   if (!second_width)
      return;

   /* Alpha has indices of its own, and then changes places with the channel that the rotation
    * names. */
   const uint64_t second_indices = read_indices(&bits, second_width, 1, 0);
   const uint32_t from_second = exchange_indices ? 0x00ffffff : 0xff000000;
   const unsigned shift = 8 * ((rotation + 3) % 4);

#pragma GCC unroll 16
   for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++) {
      const uint32_t texel =
         (texels[i] & ~from_second) | (blend(ends, second_indices, second_width, i) & from_second);
      const uint32_t difference = (texel >> 24 ^ texel >> shift) & 0xff;

      texels[i] = texel ^ difference << 24 ^ difference << shift;
   }
}

void
jit_decode_bc7(const uint8_t *block, uint32_t texels[JIT_BLOCK_TEXELS])
{
   struct bit_reader bits;

   memcpy(&bits, block, sizeof(bits));
   switch (ffs(block[0])) {
      /* clang-format off */
   case 1: decode_mode(0, bits, texels); break;
   case 2: decode_mode(1, bits, texels); break;
   case 3: decode_mode(2, bits, texels); break;
   case 4: decode_mode(3, bits, texels); break;
   case 5: decode_mode(4, bits, texels); break;
   case 6: decode_mode(5, bits, texels); break;
   case 7: decode_mode(6, bits, texels); break;
   case 8: decode_mode(7, bits, texels); break;
   /* clang-format on */
   default:
      memset(texels, 0, JIT_BLOCK_TEXELS * sizeof(*texels));
   }
}

/* Red, green, blue, and a lane that is not used. */
typedef int32_t hdr_color __attribute__((vector_size(16)));
typedef uint16_t half_color __attribute__((vector_size(8)));

void
jit_decode_bc6h(const uint8_t *block, bool is_signed, uint64_t texels[JIT_BLOCK_TEXELS])
{
   const bool long_mode = block[0] & 2;
   const struct bptc_float_mode *mode =
      &bptc_float_modes[(block[0] & 1) + (long_mode ? (block[0] >> 1 & 14) + 2 : 0)];
   const half_color opaque = {0, 0, 0, FP16_ONE};

   if (mode->reserved) {
      for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++)
         texels[i] = (uint64_t)opaque;
      return;
   }

   int32_t ends[4][3];
   struct bit_reader bits = {0};
   const unsigned subsets = mode->n_partition_bits ? 2 : 1;
   const unsigned used = extract_float_endpoints(mode, block, long_mode ? 5 : 2, ends, is_signed);

   /* The endpoints always reach into the second half. */
   memcpy(&bits.low, block + 8, sizeof(bits.low));
   take(&bits, used - 64);

   const unsigned partition = take(&bits, mode->n_partition_bits);
   const uint64_t indices = read_indices(&bits, mode->n_index_bits, subsets, partition);
   const uint32_t subset_of = subsets == 2 ? partition_table1[partition] : 0;
   hdr_color start[2], span[2];

   for (size_t i = 0; i < subsets; i++) {
      const hdr_color from = {ends[2 * i][0], ends[2 * i][1], ends[2 * i][2]};

      start[i] = 64 * from + 32;
      span[i] = (hdr_color){ends[2 * i + 1][0], ends[2 * i + 1][1], ends[2 * i + 1][2]} - from;
   }

   for (unsigned i = 0; i < JIT_BLOCK_TEXELS; i++) {
      const unsigned subset = subset_of >> 2 * i & 1;
      const hdr_color value =
         (start[subset] + span[subset] * weight_of(indices, mode->n_index_bits, i)) >> 6;
      const hdr_color sign = value >> 31;
      const hdr_color half = ((value ^ sign) - sign) * 31 >> (is_signed ? 5 : 6) | (sign & 0x8000);

      texels[i] = (uint64_t)(__builtin_convertvector(half, half_color) | opaque);
   }
}
