/* SPDX-License-Identifier: MIT */

/* Conversion between a shader's values and those that a format holds (§3.2). */

#include <math.h>

#include "reference/format/surface.h"

/* §3.2.3.4, §3.2.3.6, §3.2.3.8 */
#define TOLERANCE 0.6

/* A small float has five bits of exponent, and only that of 16 bits has a sign. */
static double
small_float_step(double value, unsigned bits)
{
   return ldexp(1, ilogb(fmax(fabs(value), 0x1p-14)) - (bits == 16 ? 10 : (int)bits - 5));
}

double
reference_truncate_float(double value, unsigned bits)
{
   if (bits < 16 && value <= 0)
      return 0;
   if (!isfinite(value))
      return value;

   double step = small_float_step(value, bits), most = 0x1p16 - small_float_step(0x1p15, bits);
   return fmax(fmin(trunc(value / step) * step, most), -most);
}

static double
steps_in_one(struct reference_channel channel)
{
   return ldexp(1, channel.bits - (channel.type == REFERENCE_SNORM)) - 1;
}

void
reference_unpack(const struct reference_format *format, const void *texel,
                 struct reference_word cells[4])
{
   for (unsigned c = 0; c < 4; c++) {
      struct reference_channel channel = format->channels[c];
      uint32_t raw = reference_bits(texel, channel.shift, channel.bits);

      if (format->layout == REFERENCE_SHARED_EXPONENT)
         cells[c] = reference_float(
            reference_decode(format, false, &(struct reference_image){texel}, 0, 0, 0).ideal[c]);
      else if (channel.type == REFERENCE_UNORM)
         cells[c] = reference_float(raw / steps_in_one(channel));
      else if (channel.type == REFERENCE_SNORM)
         cells[c] = reference_float(
            fmax(reference_sign_extend(raw, channel.bits) / steps_in_one(channel), -1));
      else if (channel.type == REFERENCE_SINT)
         cells[c] = reference_exact(reference_sign_extend(raw, channel.bits));
      else if (channel.type == REFERENCE_FLOAT && channel.bits < 32)
         cells[c] = reference_float(reference_small_float(raw, channel.bits));
      else
         cells[c] = reference_exact(raw);
   }
}

/* §3.2.3.7: half a step on the encoded side, except at the ends. */
static struct reference_word
decode_srgb(struct reference_word cell)
{
   struct reference_span span = reference_span_of(reference_saturate(cell));

   span.ideal = reference_srgb_to_linear(span.ideal);
   span.low = span.low == 1 ? 1 : reference_srgb_to_linear(fmax(span.low - 0.5 / 255, 0));
   span.high = span.high == 0 ? 0 : reference_srgb_to_linear(fmin(span.high + 0.5 / 255, 1));
   return reference_word_of(span);
}

void
reference_load(const struct reference_format *format, bool srgb,
               const struct reference_word cells[4], struct reference_word colour[4])
{
   for (unsigned c = 0; c < 4; c++) {
      const struct reference_channel *stored = reference_channel_of(format, c);
      bool one = format->swizzle[c] == '1';

      if (!stored)
         colour[c] =
            reference_format_is_integer(format) ? reference_exact(one) : reference_float(one);
      else if (srgb && c < 3)
         colour[c] = decode_srgb(cells[stored - format->channels]);
      else
         colour[c] = cells[stored - format->channels];
   }
}

/* The multiples of 1/steps that the span may round to. Adding zero rids -0 of its sign. */
static struct reference_span
quantize(struct reference_span span, double steps)
{
   span.ideal = round(span.ideal * steps) / steps + 0.0;
   span.low = ceil(span.low * steps - TOLERANCE) / steps + 0.0;
   span.high = floor(span.high * steps + TOLERANCE) / steps + 0.0;
   return span;
}

static struct reference_word
store_normalized(struct reference_channel channel, bool srgb, struct reference_word value)
{
   double least = channel.type == REFERENCE_SNORM ? -1 : 0;
   struct reference_span span = reference_span_of(value);

   if (span.nan)
      reference_span_add(&span, 0);
   span.nan = false;

   double *ends[] = {&span.ideal, &span.low, &span.high};
   for (unsigned i = 0; i < 3; i++) {
      double clamped = isnan(*ends[i]) ? 0 : fmin(fmax(*ends[i], least), 1);
      *ends[i] = srgb ? reference_linear_to_srgb(clamped) : clamped;
   }

   /* §17.5: a channel of under eight bits may be rounded to eight on its way. */
   if (channel.bits < 8) {
      struct reference_span finer = quantize(span, 255);
      reference_span_add(&span, finer.low);
      reference_span_add(&span, finer.high);
   }

   /* A float holds a 24-bit code only to half a step, and must come back as that code (§19.1.2). */
   return reference_word_of(quantize(span, steps_in_one(channel)));
}

/* §3.2.3.13 */
static struct reference_word
store_integer(struct reference_channel channel, struct reference_word value)
{
   bool is_signed = channel.type == REFERENCE_SINT;
   int64_t most = (INT64_C(1) << (channel.bits - is_signed)) - 1, least = is_signed ? -most - 1 : 0;
   int64_t given = is_signed ? (int64_t)(int32_t)value.ideal : value.ideal;
   uint32_t clamped = given < least ? least : given > most ? most : given;

   return channel.bits == 32          ? value
          : reference_is_exact(value) ? reference_exact(clamped)
                                      : reference_any(clamped);
}

struct reference_word
reference_store(const struct reference_format *format, bool srgb, unsigned channel,
                struct reference_word value)
{
   struct reference_channel stored = format->channels[channel];
   struct reference_span span = reference_span_of(value);

   switch (stored.type) {
   case REFERENCE_UNORM:
   case REFERENCE_SNORM:
      return store_normalized(stored, srgb && channel < 3, value);
   case REFERENCE_UINT:
   case REFERENCE_SINT:
      return store_integer(stored, value);
   case REFERENCE_FLOAT:
      value.nan = span.nan;
      if (stored.bits == 32 || span.low > span.high)
         return value;
      span.ideal = reference_truncate_float(span.ideal, stored.bits);
      span.low = reference_truncate_float(span.low, stored.bits);
      span.high = reference_truncate_float(span.high, stored.bits);
      return reference_word_of(span);
   default:
      return reference_exact(0);
   }
}

struct reference_word
reference_coarsen(const struct reference_format *format, unsigned channel,
                  struct reference_word value)
{
   struct reference_channel stored = format->channels[channel];
   struct reference_span span = reference_span_of(value);

   if (stored.bits == 32 || stored.type == REFERENCE_ABSENT || span.low > span.high)
      return value;
   if (stored.type != REFERENCE_FLOAT) {
      /* One step of a one-bit alpha would allow everything, so eight bits are the least. */
      stored.bits = stored.bits < 8 ? 8 : stored.bits;
      return reference_either(value, reference_word_of(quantize(span, steps_in_one(stored))));
   }

   /* Toward zero as a conversion, or to the nearest as a result (§3.1.5, §3.1.6). */
   double ends[] = {span.low, span.high};
   for (unsigned i = 0; i < 2; i++) {
      double step = isfinite(ends[i]) ? small_float_step(ends[i], stored.bits) : 1;
      reference_span_add(&span, reference_truncate_float(ends[i], stored.bits));
      reference_span_add(&span, nearbyint(ends[i] / step) * step);
   }
   return reference_word_of(span);
}

bool
reference_is_undecided(const struct reference_format *format, unsigned channel,
                       struct reference_word cell)
{
   struct reference_channel stored = format->channels[channel];
   struct reference_span span = reference_span_of(cell);
   bool is_integer = stored.type == REFERENCE_UINT || stored.type == REFERENCE_SINT;

   if (reference_is_exact(cell) || stored.type == REFERENCE_ABSENT)
      return false;

   /* Raw memory may hold floats. As such, small integers are denormals, which flush. */
   if (is_integer && (stored.bits < 32 || (span.low == 0 && span.high == 0 && cell.high << 1)))
      return true;
   if (span.low >= span.high)
      return span.nan && span.low == span.high;

   double step = stored.type == REFERENCE_FLOAT || is_integer ? 0 : 1.5 / steps_in_one(stored);
   double scale = fmax(fmin(fabs(span.low), fabs(span.high)), 1);
   return span.nan || span.high - span.low > fmax(scale / 16, step);
}
