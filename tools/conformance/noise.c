/* SPDX-License-Identifier: MIT */

/* Texels that all differ, so that reading a wrong one shows. */

#include <string.h>

#include "trial.h"

static void
write_bits(uint8_t *block, unsigned first, unsigned count, uint32_t value)
{
   for (unsigned i = 0; i < count; i++) {
      uint8_t *byte = &block[(first + i) / 8], mask = 1 << (first + i) % 8;
      *byte = value >> i & 1 ? *byte | mask : *byte & ~mask;
   }
}

/* Random exponents would leave all but the largest texel of a footprint without effect. */
static void
tame_floats(const struct reference_format *format, uint8_t *block, struct random *random)
{
   for (unsigned c = 0; c < 4; c++) {
      struct reference_channel channel = format->channels[c];
      if (channel.type != REFERENCE_FLOAT)
         continue;

      if (channel.bits == 32) {
         float value = random_real(random, format->flags & REFERENCE_FORMAT_COMPARE ? 0 : -2, 1);
         memcpy(block + channel.shift / 8, &value, sizeof(value));
      } else {
         unsigned exponent = random_one_in(random, 16) ? 0 : random_int(random, 13, 15);
         write_bits(block, channel.shift + channel.bits - (channel.bits == 16 ? 6 : 5), 5,
                    exponent);
      }
   }
}

void
noise_block(const struct reference_format *format, uint8_t *block, struct random *random)
{
   for (unsigned byte = 0; byte < format->block_B; byte++)
      block[byte] = random_next(random);

   if (format->layout == REFERENCE_PLAIN) {
      tame_floats(format, block, random);
   } else if (format->layout == REFERENCE_SHARED_EXPONENT) {
      write_bits(block, 27, 5, random_int(random, 13, 16));
   } else if (format->layout == REFERENCE_BC7) {
      /* Each mode alike, and the reserved one. */
      unsigned mode = random_int(random, 0, 8);
      write_bits(block, 0, mode + 1, 1u << mode);
   }
}

void
noise_fill(struct trial *trial, struct random *random)
{
   const struct reference_format *format = trial->format;
   size_t count = trial->texels_B / format->block_B;

   /* With only a few depths, a reference is often equal to one. */
   size_t palette =
      format->flags & REFERENCE_FORMAT_COMPARE && random_one_in(random, 2) ? 4 : count;

   for (size_t i = 0; i < count; i++) {
      uint8_t *block = trial->texels + i * format->block_B;
      if (i >= palette) {
         memcpy(block, trial->texels + random_next(random) % palette * format->block_B,
                format->block_B);
         continue;
      }

      noise_block(format, block, random);
   }
}
