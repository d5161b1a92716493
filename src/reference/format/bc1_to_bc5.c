/* SPDX-License-Identifier: MIT */

/* The compressed formats whose decoding has a tolerance (§19.5.2 to §19.5.12). */

#include <math.h>

#include "reference/format/format.h"

static void
set_channel(struct reference_value *value, unsigned c, double ideal, double error, double least)
{
   if (ideal == 0 || fabs(ideal) == 1)
      error = 0;
   value->ideal[c] = ideal;
   value->low[c] = fmax(ideal - error, least);
   value->high[c] = fmin(ideal + error, 1);
}

static void
decode_colour(const uint8_t *block, unsigned texel, bool may_be_transparent,
              struct reference_value *value)
{
   static const unsigned shifts[3] = {11, 5, 0}, sizes[3] = {5, 6, 5};
   static const double four_colours[4] = {0, 1, 1 / 3.0, 2 / 3.0}, three_colours[4] = {0, 1, 0.5};

   bool three = may_be_transparent && reference_bits(block, 0, 16) <= reference_bits(block, 16, 16);
   unsigned index = reference_bits(block, 32 + 2 * texel, 2);
   double weight = three ? three_colours[index] : four_colours[index];
   bool transparent = three && index == 3;

   for (unsigned c = 0; c < 3; c++) {
      double plain[2], promoted[2];
      for (unsigned end = 0; end < 2; end++) {
         unsigned raw = reference_bits(block, 16 * end + shifts[c], sizes[c]);
         plain[end] = raw / (double)((1u << sizes[c]) - 1);
         promoted[end] = (raw << (8 - sizes[c]) | raw >> (2 * sizes[c] - 8)) / 255.0;
      }
      double distance = fmax(fabs(plain[1] - plain[0]), fabs(promoted[1] - promoted[0]));
      double ideal =
         index < 2 ? promoted[index] : promoted[0] + weight * (promoted[1] - promoted[0]);
      set_channel(value, c, transparent ? 0 : ideal, 1 / 255.0 + 0.03 * distance, 0);
   }
   set_channel(value, 3, !transparent, 0, 0);
}

/* BC3's alpha, and each channel of BC4 and BC5. */
static void
decode_ramp(const uint8_t *block, unsigned texel, const struct reference_format *format, unsigned c,
            struct reference_value *value)
{
   bool is_signed = format->channels[c].type == REFERENCE_SNORM;
   double least = is_signed ? -1 : 0;
   int raw[2];
   double ends[2];

   for (unsigned end = 0; end < 2; end++) {
      raw[end] = is_signed ? reference_sign_extend(block[end], 8) : block[end];
      ends[end] = fmax(raw[end] / (is_signed ? 127.0 : 255.0), least);
   }

   unsigned index = reference_bits(block, 16 + 3 * texel, 3);
   unsigned steps = raw[0] > raw[1] ? 7 : 5;

   if (index < 2) {
      /*
       * An endpoint is exact, but §19.5.10 also lets it be filtered as SNORM16, where the nearest
       * value is its promotion by §19.5.4. Unsigned endpoints promote without change.
       */
      double promoted = is_signed ? round(ends[index] * 32767) / 32767 : ends[index];
      value->ideal[c] = ends[index];
      value->low[c] = fmin(ends[index], promoted);
      value->high[c] = fmax(ends[index], promoted);
   } else if (index > steps) {
      set_channel(value, c, index == 6 ? least : 1, 0, least);
   } else {
      double distance = ends[1] - ends[0];
      set_channel(value, c, ends[0] + distance * (index - 1) / steps,
                  reference_unit(format, c, 1) + 0.03 * fabs(distance), least);
   }
}

struct reference_value
reference_decode_bc1_to_bc5(const struct reference_format *format, const uint8_t *block,
                            unsigned texel)
{
   struct reference_value value = {0};

   switch (format->layout) {
   case REFERENCE_BC1:
      decode_colour(block, texel, true, &value);
      break;
   case REFERENCE_BC2:
      decode_colour(block + 8, texel, false, &value);
      set_channel(&value, 3, reference_bits(block, 4 * texel, 4) / 15.0, 1 / 255.0, 0);
      break;
   case REFERENCE_BC3:
      decode_colour(block + 8, texel, false, &value);
      decode_ramp(block, texel, format, 3, &value);
      break;
   default:
      decode_ramp(block, texel, format, 0, &value);
      if (format->layout == REFERENCE_BC5)
         decode_ramp(block + 8, texel, format, 1, &value);
      break;
   }
   return value;
}
