/* SPDX-License-Identifier: MIT */

/*
 * Float arithmetic on words. A sum, product, quotient or root of floats that is computed in double
 * precision and then rounded is the correctly rounded one.
 */

#include <float.h>
#include <math.h>

#include "reference/word/word.h"

#define SIGN 0x80000000u

/* §22.10.6, §22.10.8, §22.10.18, §22.10.19 */
#define RELAXED 0x1p-21

static bool
is_empty(struct reference_span span)
{
   return span.low > span.high;
}

static bool
holds_zero(struct reference_span span)
{
   return span.low <= 0 && span.high >= 0;
}

static bool
holds_infinity(struct reference_span span)
{
   return !is_empty(span) && (isinf(span.low) || isinf(span.high));
}

/* Of a span that has one. */
static struct reference_span
finite_part(struct reference_span span)
{
   if (span.low < span.high) {
      span.low = fmax(span.low, -FLT_MAX);
      span.high = fmin(span.high, FLT_MAX);
   }
   return span;
}

/* For a function that is monotonic in each argument, so that its extremes lie at the corners. */
static struct reference_span
corners(struct reference_span a, struct reference_span b, double (*function)(double, double))
{
   struct reference_span result = reference_span_start(function(a.ideal, b.ideal));

   result.nan = a.nan || b.nan;
   for (unsigned i = 0; i < 4 && !is_empty(a) && !is_empty(b); i++)
      reference_span_add(&result, function(i & 1 ? a.high : a.low, i & 2 ? b.high : b.low));

   /* A corner may be NaN where its finite neighbours are not, as in zero times anything. */
   if (result.nan && (a.low != finite_part(a).low || a.high != finite_part(a).high ||
                      b.low != finite_part(b).low || b.high != finite_part(b).high)) {
      struct reference_span inner = corners(finite_part(a), finite_part(b), function);
      for (unsigned i = 0; i < 2 && !is_empty(inner); i++)
         reference_span_add(&result, i ? inner.high : inner.low);
   }
   return result;
}

static double
sum(double a, double b)
{
   return a + b;
}

static double
product(double a, double b)
{
   return a * b;
}

static struct reference_span
multiply(struct reference_span a, struct reference_span b)
{
   struct reference_span result = corners(a, b, product);
   result.nan |= (holds_zero(a) && holds_infinity(b)) || (holds_zero(b) && holds_infinity(a));
   return result;
}

struct reference_word
reference_add(struct reference_word a, struct reference_word b)
{
   return reference_word_of(corners(reference_span_of(a), reference_span_of(b), sum));
}

struct reference_word
reference_sub(struct reference_word a, struct reference_word b)
{
   return reference_add(a, reference_negate(b));
}

struct reference_word
reference_mul(struct reference_word a, struct reference_word b)
{
   return reference_word_of(multiply(reference_span_of(a), reference_span_of(b)));
}

/* §3.1.3.2: the product may be rounded, or kept whole. */
struct reference_word
reference_mad(struct reference_word a, struct reference_word b, struct reference_word c)
{
   struct reference_span whole = multiply(reference_span_of(a), reference_span_of(b));
   return reference_either(reference_add(reference_word_of(whole), c),
                           reference_word_of(corners(whole, reference_span_of(c), sum)));
}

/* §3.1.3.2: any serial order, fused or not. Entry S of the table sums the terms in the set S. */
struct reference_word
reference_dot(const struct reference_word *a, const struct reference_word *b, unsigned count)
{
   struct reference_word sums[16] = {0};
   struct reference_span whole = {-0.0, -0.0, -0.0};

   for (unsigned last = 0; last < count; last++) {
      whole = corners(whole, multiply(reference_span_of(a[last]), reference_span_of(b[last])), sum);
      sums[1u << last] = reference_mul(a[last], b[last]);

      for (unsigned set = (1u << last) + 1; set < 2u << last; set++) {
         sums[set] = reference_mad(a[last], b[last], sums[set ^ 1u << last]);
         for (unsigned i = 0; i < last; i++) {
            if (set >> i & 1)
               sums[set] =
                  reference_either(sums[set], reference_mad(a[i], b[i], sums[set ^ 1u << i]));
         }
      }
   }

   struct reference_word result =
      reference_either(sums[(1u << count) - 1], reference_word_of(whole));
   for (unsigned pair = 1; count == 4 && pair < 4; pair++)
      result = reference_either(result, reference_add(sums[1 | 1u << pair], sums[14 ^ 1u << pair]));
   return result;
}

/* The floats within one unit in the last place of a number. */
static double
one_unit_from(double value, int direction)
{
   if (!isnormal((float)value))
      return value;

   double unit = ldexp(1, ilogb(value) - 23), limit = value / unit + direction;
   return (direction > 0 ? floor(limit) : ceil(limit)) * unit;
}

static struct reference_word
within_one_unit(struct reference_span span)
{
   span.low = one_unit_from(span.low, -1);
   span.high = one_unit_from(span.high, 1);
   return reference_word_of(span);
}

static double
reciprocal(double value)
{
   return 1 / value;
}

static double
quotient(double a, double b)
{
   return a / b;
}

/* §3.1.3.2: directly, or by a reciprocal that is good to one unit. Dividing by 1 is exact. */
struct reference_word
reference_div(struct reference_word a, struct reference_word b)
{
   struct reference_span divisor = reference_span_of(b);
   struct reference_word direct =
      reference_word_of(corners(reference_span_of(a), divisor, quotient));

   if (reference_is_exact(b) && fabs(divisor.ideal) == 1)
      return direct;
   return reference_either(direct,
                           reference_mul(a, within_one_unit(reference_span_map(b, reciprocal))));
}

/* What only passes a denormal on may flush it or not (§3.1.3.2). */
static struct reference_word
maybe_flushed(struct reference_word word)
{
   return reference_either(reference_word_of(reference_span_of(word)), word);
}

struct reference_word
reference_negate(struct reference_word a)
{
   return maybe_flushed(
      (struct reference_word){a.ideal ^ SIGN, a.high ^ SIGN, a.low ^ SIGN, a.nan});
}

struct reference_word
reference_abs(struct reference_word a)
{
   if (!(a.low & SIGN))
      return maybe_flushed(a);
   if (a.high & SIGN)
      return reference_negate(a);

   uint32_t most = (a.low & ~SIGN) > a.high ? a.low & ~SIGN : a.high;
   return (struct reference_word){a.ideal & ~SIGN, 0, most, a.nan};
}

/* §22.10.10, §22.10.11: a NaN loses, and of two that compare equal either may win. */
static struct reference_word
extreme(struct reference_word a, struct reference_word b, bool greatest)
{
   struct reference_span x = reference_span_of(a), y = reference_span_of(b);
   double (*pick)(double, double) = greatest ? fmax : fmin;
   struct reference_span span = corners(x, y, pick);

   for (unsigned i = 0; i < 2; i++) {
      struct reference_span one = i ? x : y, other = i ? y : x;
      if (other.nan && !is_empty(one)) {
         reference_span_add(&span, one.low);
         reference_span_add(&span, one.high);
      }
   }
   span.nan = x.nan && y.nan;

   struct reference_word result = reference_word_of(span);
   for (unsigned i = 0; i < 2 && holds_zero(span); i++) {
      struct reference_word one = i ? a : b;
      struct reference_span values = i ? x : y;
      if (!holds_zero(values))
         continue;

      /* Its zeros and denormals. */
      one.low = values.low < 0 ? 0x807fffff : one.low;
      one.high = values.high > 0 ? 0x007fffff : one.high;
      one.nan = false;
      result = reference_either(result, maybe_flushed(one));
   }
   return result;
}

struct reference_word
reference_min(struct reference_word a, struct reference_word b)
{
   return extreme(a, b, false);
}

struct reference_word
reference_max(struct reference_word a, struct reference_word b)
{
   return extreme(a, b, true);
}

struct reference_word
reference_clamp(struct reference_word a, float least, float most)
{
   return reference_min(reference_float(most), reference_max(reference_float(least), a));
}

/* §22.19.1 */
struct reference_word
reference_saturate(struct reference_word a)
{
   return reference_clamp(a, 0, 1);
}

struct reference_word
reference_rcp(struct reference_word a)
{
   return reference_word_of(reference_span_widen(reference_span_map(a, reciprocal), 0, RELAXED));
}

static double
reciprocal_root(double value)
{
   return 1 / sqrt(value);
}

struct reference_word
reference_rsq(struct reference_word a)
{
   return reference_word_of(
      reference_span_widen(reference_span_map(a, reciprocal_root), 0, RELAXED));
}

struct reference_word
reference_sqrt(struct reference_word a)
{
   return within_one_unit(reference_span_map(a, sqrt));
}

static bool
is_zero(struct reference_word word)
{
   struct reference_span span = reference_span_of(word);
   return span.low == 0 && span.high == 0;
}

struct reference_word
reference_exp(struct reference_word a)
{
   return reference_word_of(
      reference_span_widen(reference_span_map(a, exp2), 0, is_zero(a) ? 0 : RELAXED));
}

/* The error is absolute between 0.5 and 2, where the result is within 1 of zero. */
struct reference_word
reference_log(struct reference_word a)
{
   struct reference_span span = reference_span_map(a, log2);

   span.low -= isfinite(span.low) ? RELAXED * fmax(fabs(span.low), 1) : 0;
   span.high += isfinite(span.high) ? RELAXED * fmax(fabs(span.high), 1) : 0;
   return reference_word_of(span);
}

/* §22.10.7: below 1, even where the difference would round to it. */
struct reference_word
reference_frc(struct reference_word a)
{
   const double most = 1 - REFERENCE_EPSILON;
   struct reference_span x = reference_span_of(a);
   struct reference_span y = {fmin(x.ideal - floor(x.ideal), most), 0, most,
                              x.nan || holds_infinity(x)};

   if (is_empty(x) || (x.low == x.high && isinf(x.low)))
      return reference_float(NAN);
   if (floor(x.low) == floor(x.high)) {
      y.low = fmin(fabs(x.low - floor(x.low)), most);
      y.high = fmin(fabs(x.high - floor(x.high)), most);
   }
   return reference_word_of(y);
}

/* §22.10.20. Neither function changes faster than its argument. */
static struct reference_word
wave(struct reference_word a, double (*function)(double))
{
   struct reference_span x = reference_span_of(a);
   if (is_empty(x) || is_zero(a) || (x.low == x.high && isinf(x.low)))
      return reference_word_of(reference_span_map(a, function));

   struct reference_span y = {function(x.ideal), -1, 1, x.nan || holds_infinity(x)};
   if (x.low >= -100 * M_PI && x.high <= 100 * M_PI) {
      double middle = function((x.low + x.high) / 2), error = (x.high - x.low) / 2 + 0.0008;
      y.low = fmax(middle - error, -1);
      y.high = fmin(middle + error, 1);
   }
   return reference_word_of(y);
}

struct reference_word
reference_sin(struct reference_word a)
{
   return wave(a, sin);
}

struct reference_word
reference_cos(struct reference_word a)
{
   return wave(a, cos);
}
