/* SPDX-License-Identifier: MIT */

#include "reference/format/format.h"

#include <math.h>
#include <string.h>

unsigned
reference_block_width(const struct reference_format *format)
{
   switch (format->layout) {
   case REFERENCE_PAIRED:
      return 2;
   case REFERENCE_BITS:
      return 8;
   default:
      return reference_block_height(format);
   }
}

unsigned
reference_block_height(const struct reference_format *format)
{
   return format->layout >= REFERENCE_BC1 ? 4 : 1;
}

bool
reference_format_is_integer(const struct reference_format *format)
{
   for (unsigned c = 0; c < 4; c++) {
      if (format->channels[c].type == REFERENCE_UINT || format->channels[c].type == REFERENCE_SINT)
         return true;
   }
   return false;
}

/* Negative for a constant. */
static int
source_of(const struct reference_format *format, unsigned channel)
{
   switch (format->swizzle[channel]) {
   case 'r':
      return 0;
   case 'g':
      return 1;
   case 'b':
      return 2;
   case 'a':
      return 3;
   default:
      return -1;
   }
}

const struct reference_channel *
reference_channel_of(const struct reference_format *format, unsigned channel)
{
   int source = source_of(format, channel);
   return source < 0 ? NULL : &format->channels[source];
}

uint32_t
reference_bits(const uint8_t *block, unsigned first, unsigned count)
{
   uint64_t bytes = 0;
   for (unsigned i = (first + count + 7) / 8; i > first / 8; i--)
      bytes = bytes << 8 | block[i - 1];
   return (bytes >> first % 8) & ((UINT64_C(1) << count) - 1);
}

int32_t
reference_sign_extend(uint32_t value, unsigned bits)
{
   int64_t sign = INT64_C(1) << (bits - 1);
   return ((value & (2 * sign - 1)) ^ sign) - sign;
}

static unsigned
mantissa_bits(unsigned bits)
{
   return bits == 32 ? 23 : bits == 16 ? 10 : bits - 5;
}

double
reference_small_float(uint32_t value, unsigned bits)
{
   int mantissa_size = mantissa_bits(bits);
   uint32_t mantissa = value & ((1u << mantissa_size) - 1);
   int exponent = value >> mantissa_size & 31;
   double sign = value >> 15 ? -1 : 1;

   if (exponent == 31)
      return mantissa ? NAN : sign * INFINITY;
   if (exponent == 0)
      return sign * ldexp(mantissa, -14 - mantissa_size);
   return sign * ldexp(mantissa + (1u << mantissa_size), exponent - 15 - mantissa_size);
}

double
reference_srgb_to_linear(double encoded)
{
   return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double
reference_linear_to_srgb(double linear)
{
   return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static double
decode_channel(struct reference_channel channel, const uint8_t *block)
{
   uint32_t raw = reference_bits(block, channel.shift, channel.bits);
   double codes = (double)(UINT64_C(1) << channel.bits);
   float single;

   switch (channel.type) {
   case REFERENCE_UNORM:
      return raw / (codes - 1);
   case REFERENCE_SNORM:
      return fmax(reference_sign_extend(raw, channel.bits) / (codes / 2 - 1), -1);
   case REFERENCE_UINT:
      return raw;
   case REFERENCE_SINT:
      return reference_sign_extend(raw, channel.bits);
   case REFERENCE_FLOAT:
      if (channel.bits < 32)
         return reference_small_float(raw, channel.bits);
      memcpy(&single, &raw, sizeof(single));
      return single;
   default:
      return 0;
   }
}

static struct reference_value
decode_block(const struct reference_format *format, const uint8_t *block, unsigned texel)
{
   struct reference_value value = {0};

   switch (format->layout) {
   case REFERENCE_PLAIN:
   case REFERENCE_PAIRED:
      for (unsigned c = 0; c < 4; c++) {
         struct reference_channel channel = format->channels[c];
         channel.shift += c == 1 ? 16 * texel : 0;
         value.ideal[c] = decode_channel(channel, block);
      }
      break;
   case REFERENCE_SHARED_EXPONENT:
      for (unsigned c = 0; c < 3; c++) {
         int exponent = reference_bits(block, 27, 5);
         value.ideal[c] = ldexp(reference_bits(block, 9 * c, 9), exponent - 15 - 9);
      }
      break;
   case REFERENCE_BITS:
      value.ideal[0] = reference_bits(block, 7 - texel, 1);
      break;
   case REFERENCE_BC6H_UNSIGNED:
   case REFERENCE_BC6H_SIGNED:
      reference_decode_bc6h(block, texel, format->layout == REFERENCE_BC6H_SIGNED, value.ideal);
      break;
   case REFERENCE_BC7:
      reference_decode_bc7(block, texel, value.ideal);
      break;
   default:
      return reference_decode_bc1_to_bc5(format, block, texel);
   }

   memcpy(value.low, value.ideal, sizeof(value.low));
   memcpy(value.high, value.ideal, sizeof(value.high));
   return value;
}

/* §3.2.3.7 allows half a unit on the encoded side, except at the ends. */
static void
decode_srgb(struct reference_value *value)
{
   for (unsigned c = 0; c < 3; c++) {
      if (value->high[c] == 0 || value->low[c] == 1)
         continue;
      value->ideal[c] = reference_srgb_to_linear(value->ideal[c]);
      value->low[c] = reference_srgb_to_linear(fmax(value->low[c] - 0.5 / 255, 0));
      value->high[c] = reference_srgb_to_linear(fmin(value->high[c] + 0.5 / 255, 1));
   }
}

static struct reference_value
swizzle(const struct reference_format *format, const struct reference_value *stored)
{
   struct reference_value value;

   for (unsigned c = 0; c < 4; c++) {
      int source = source_of(format, c);
      double constant = format->swizzle[c] == '1';
      value.ideal[c] = source < 0 ? constant : stored->ideal[source];
      value.low[c] = source < 0 ? constant : stored->low[source];
      value.high[c] = source < 0 ? constant : stored->high[source];
   }
   return value;
}

struct reference_value
reference_decode(const struct reference_format *format, bool srgb,
                 const struct reference_image *image, unsigned x, unsigned y, unsigned z)
{
   unsigned width = reference_block_width(format), height = reference_block_height(format);
   const uint8_t *block = (const uint8_t *)image->data + z * image->slice_pitch_B +
                          y / height * image->row_pitch_B + (size_t)(x / width) * format->block_B;
   struct reference_value stored = decode_block(format, block, y % height * width + x % width);

   if (srgb)
      decode_srgb(&stored);
   return swizzle(format, &stored);
}

double
reference_unit(const struct reference_format *format, unsigned channel, double magnitude)
{
   const struct reference_channel *stored = reference_channel_of(format, channel);
   if (!stored)
      return 0;

   /* Channels of under eight bits are held to eight: one unit of a one-bit alpha allows all. */
   double codes = ldexp(1, stored->bits < 8 ? 8 : stored->bits);

   switch (stored->type) {
   case REFERENCE_UNORM:
      return 1 / (codes - 1);
   case REFERENCE_SNORM:
      return 1 / (codes / 2 - 1);
   case REFERENCE_FLOAT:
      magnitude = fmax(magnitude, stored->bits == 32 ? 0x1p-126 : 0x1p-14);
      return isfinite(magnitude) ? ldexp(magnitude, -(int)mantissa_bits(stored->bits)) : 0;
   default:
      return 0;
   }
}

struct reference_value
reference_border(const struct reference_format *format, const double colour[4])
{
   struct reference_value value;

   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *stored = reference_channel_of(format, c);
      if (!stored) {
         value.ideal[c] = value.low[c] = value.high[c] = format->swizzle[c] == '1';
         continue;
      }

      bool is_float = stored->type == REFERENCE_FLOAT;
      double most = is_float ? INFINITY : 1;
      double least =
         stored->type == REFERENCE_SNORM || (is_float && stored->bits >= 16) ? -most : 0;
      /* The colour is in the order of the result, but luminance has only red to take. */
      double given = colour[format->swizzle[0] == 'r' ? (unsigned)source_of(format, c) : c];
      double ideal = fmin(fmax(given, least), most);

      /* It may be snapped to the precision of filtering, in which 0 and 1 are exact. */
      double snap = ideal == 0 || fabs(ideal) == 1 ? 0 : reference_unit(format, c, fabs(ideal));
      value.ideal[c] = ideal;
      value.low[c] = fmax(ideal - snap, least);
      value.high[c] = fmin(ideal + snap, most);
   }
   return value;
}
