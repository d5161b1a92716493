/* SPDX-License-Identifier: MIT */

#include "reference/word/word.h"

#include <float.h>
#include <math.h>

#include "reference/reference.h"

#define SIGN 0x80000000u

static const struct reference_word only_nan = {0x7fc00000, 0x7fc00000, 0x7fc00000, true};

static uint32_t
rank(uint32_t bits)
{
   return bits & SIGN ? ~bits : bits | SIGN;
}

static bool
is_nan(uint32_t bits)
{
   return (bits & ~SIGN) > 0x7f800000;
}

static bool
is_only_nan(struct reference_word word)
{
   return is_nan(word.low) && is_nan(word.high) && !((word.low ^ word.high) & SIGN);
}

struct reference_word
reference_float(float value)
{
   return isnan(value) ? only_nan : reference_exact(reference_float_bits(value));
}

bool
reference_word_allows(struct reference_word word, uint32_t bits)
{
   return (word.nan && is_nan(bits)) ||
          (rank(word.low) <= rank(bits) && rank(bits) <= rank(word.high));
}

struct reference_word
reference_either(struct reference_word a, struct reference_word b)
{
   if (reference_is_exact(a) && reference_is_exact(b) && a.low == b.low)
      return a;
   if (is_only_nan(a))
      return (struct reference_word){a.ideal, b.low, b.high, true};
   if (is_only_nan(b))
      return (struct reference_word){a.ideal, a.low, a.high, true};
   return (struct reference_word){a.ideal, rank(a.low) < rank(b.low) ? a.low : b.low,
                                  rank(a.high) > rank(b.high) ? a.high : b.high, a.nan || b.nan};
}

struct reference_word
reference_select(enum reference_truth condition, struct reference_word yes,
                 struct reference_word no)
{
   return condition == REFERENCE_YES  ? yes
          : condition == REFERENCE_NO ? no
                                      : reference_either(yes, no);
}

enum reference_truth
reference_is_set(struct reference_word word)
{
   return reference_truth_of(word.low || word.high || word.nan, reference_word_allows(word, 0));
}

struct reference_word
reference_boolean(enum reference_truth truth, bool ideal)
{
   struct reference_word word = reference_select(truth, reference_exact(~0u), reference_exact(0));
   if (truth == REFERENCE_MAYBE)
      word.ideal = ideal ? ~0u : 0;
   return word;
}

static double
flushed(uint32_t bits)
{
   return reference_bits_float(bits & 0x7f800000 ? bits : bits & SIGN);
}

struct reference_span
reference_span_of(struct reference_word word)
{
   if (is_only_nan(word))
      return (struct reference_span){NAN, INFINITY, -INFINITY, true};
   return (struct reference_span){
      flushed(word.ideal),
      is_nan(word.low) ? -INFINITY : flushed(word.low),
      is_nan(word.high) ? INFINITY : flushed(word.high),
      word.nan || is_nan(word.low) || is_nan(word.high),
   };
}

/* A result just short of the least normal float may be flushed before it is rounded, or after. */
static uint32_t
nearest(double value, bool flush_first)
{
   float rounded = (float)value;
   bool tiny = flush_first ? fabs(value) < FLT_MIN : fabsf(rounded) < FLT_MIN;
   return reference_float_bits(rounded) & (tiny ? SIGN : ~0u);
}

struct reference_word
reference_word_of(struct reference_span span)
{
   if (span.low > span.high)
      return only_nan;

   struct reference_word word = {nearest(span.ideal, false), nearest(span.low, span.low > 0),
                                 nearest(span.high, span.high < 0), span.nan};
   if (!reference_word_allows(word, word.ideal))
      word.ideal = rank(word.ideal) < rank(word.low) ? word.low : word.high;
   return word;
}

struct reference_span
reference_span_start(double ideal)
{
   return (struct reference_span){ideal, INFINITY, -INFINITY};
}

void
reference_span_add(struct reference_span *span, double value)
{
   span->nan |= isnan(value);
   if (value < span->low || (value == span->low && signbit(value)))
      span->low = value;
   if (value > span->high || (value == span->high && !signbit(value)))
      span->high = value;
}

struct reference_span
reference_span_widen(struct reference_span span, double absolute, double relative)
{
   double below = absolute + relative * fabs(span.low);
   double above = absolute + relative * fabs(span.high);

   if (isfinite(span.low) && below > 0)
      span.low -= below;
   if (isfinite(span.high) && above > 0)
      span.high += above;
   return span;
}

struct reference_span
reference_span_map(struct reference_word word, double (*function)(double))
{
   struct reference_span x = reference_span_of(word);
   struct reference_span y = reference_span_start(function(x.ideal));

   y.nan = x.nan;
   if (x.low > x.high)
      return y;
   reference_span_add(&y, function(x.low));
   reference_span_add(&y, function(x.high));

   /* Roots and logarithms begin at zero, and the reciprocal leaps there. */
   if (signbit(x.low) && !signbit(x.high)) {
      reference_span_add(&y, function(-0.0));
      reference_span_add(&y, function(0.0));
   }
   return y;
}

enum reference_truth
reference_compare_spans(unsigned comparison, struct reference_span a, struct reference_span b)
{
   /* Direct3D's numbers, less one, have a bit each for less, equal and greater. */
   unsigned passing = comparison - REFERENCE_NEVER, possible = 0;
   if (a.low <= a.high && b.low <= b.high)
      possible =
         (a.low < b.high) | (a.low <= b.high && b.low <= a.high) << 1 | (a.high > b.low) << 2;

   /* §3.1.3.1 */
   bool nan = a.nan || b.nan;
   bool nan_passes = comparison == REFERENCE_NOT_EQUAL || comparison == REFERENCE_ALWAYS;
   return reference_truth_of(possible & passing || (nan && nan_passes),
                             possible & ~passing || (nan && !nan_passes));
}

enum reference_truth
reference_compare(unsigned comparison, struct reference_word a, struct reference_word b)
{
   return reference_compare_spans(comparison, reference_span_of(a), reference_span_of(b));
}
