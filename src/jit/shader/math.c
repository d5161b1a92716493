/* SPDX-License-Identifier: MIT */

/* The functions of §22.10 that no CPU has, from their Taylor series. */

#include <float.h>
#include <math.h>

#include "jit/shader/translator.h"

/* Adding this to a smaller number leaves the nearest whole one in the lowest bits. */
#define ROUNDING_SHIFT 0x1.8p23f

static ir_value
polynomial(struct gallivm_state *g, ir_value x, const double *coefficients, unsigned count)
{
   ir_value sum = ir_float(g, coefficients[count - 1]);

   for (int power = (int)count - 2; power >= 0; power--)
      sum = ir_mad(g, sum, x, ir_float(g, coefficients[power]));
   return sum;
}

ir_value
math_round_even(struct gallivm_state *g, ir_value x)
{
   ir_value size = ir_call(g, "llvm.fabs", x, NULL), whole = ir_float(g, 0x1p23f);
   ir_value rounded = ir_sub(g, ir_add(g, size, whole), whole);

   return ir_select(g, ir_less(g, size, whole), ir_call(g, "llvm.copysign", rounded, x), x);
}

/* Within 2^-22, where 2^-21 is allowed, and exact for whole numbers. */
ir_value
math_exp2(struct gallivm_state *g, ir_value x)
{
   double series[7] = {1};

   for (unsigned power = 1; power < ARRAY_SIZE(series); power++)
      series[power] = series[power - 1] * M_LN2 / power;

   ir_value clamped = ir_clamp(g, x, ir_float(g, -126), ir_float(g, 128));
   ir_value shifted = ir_add(g, clamped, ir_float(g, ROUNDING_SHIFT));
   ir_value rest = ir_sub(g, clamped, ir_sub(g, shifted, ir_float(g, ROUNDING_SHIFT)));
   ir_value bits = ir_add(g, ir_as_int(g, polynomial(g, rest, series, ARRAY_SIZE(series))),
                          ir_shl(g, ir_as_int(g, shifted), ir_int(g, 23)));

   return ir_select(g, ir_compare(g, PIPE_FUNC_GEQUAL, x, ir_float(g, -126)), ir_as_float(g, bits),
                    ir_max(g, ir_float(g, 0), x));
}

/* Of the mantissa m, taken around 1, the logarithm is 2 artanh((m - 1) / (m + 1)). */
ir_value
math_log2(struct gallivm_state *g, ir_value x)
{
   static const double series[] = {2 * M_LOG2E, 2 * M_LOG2E / 3, 2 * M_LOG2E / 5, 2 * M_LOG2E / 7,
                                   2 * M_LOG2E / 9};
   ir_value bits = ir_as_int(g, x), one = ir_float(g, 1);
   ir_value exponent = ir_shr(g, ir_sub(g, bits, ir_int(g, fui(M_SQRT1_2))), ir_int(g, 23));
   ir_value m = ir_as_float(g, ir_sub(g, bits, ir_shl(g, exponent, ir_int(g, 23))));
   ir_value ratio = ir_div(g, ir_sub(g, m, one), ir_add(g, m, one));
   ir_value result = ir_mad(g, polynomial(g, ir_mul(g, ratio, ratio), series, ARRAY_SIZE(series)),
                            ratio, ir_to_float(g, exponent));

   result = ir_select(g, ir_less(g, x, ir_float(g, INFINITY)), result, x);
   result = ir_select(g, ir_less(g, x, ir_float(g, FLT_MIN)), ir_float(g, -INFINITY), result);
   return ir_select(g, ir_less(g, ir_float(g, -FLT_MIN), x), result, ir_float(g, NAN));
}

ir_value
math_sine(struct gallivm_state *g, ir_value x, bool cosine)
{
   static const double sines[] = {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880};
   static const double cosines[] = {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320};

   /* A quarter turn in two parts. The first is short, so that its multiples are exact. */
   const float coarse = 1.5703125f, fine = M_PI_2 - coarse;
   ir_value size = ir_call(g, "llvm.fabs", x, NULL);
   ir_value shifted = ir_mad(g, size, ir_float(g, M_2_PI), ir_float(g, ROUNDING_SHIFT));
   ir_value quarters = ir_sub(g, shifted, ir_float(g, ROUNDING_SHIFT));
   ir_value rest = ir_mad(g, quarters, ir_float(g, -coarse), size);

   rest =
      ir_clamp(g, ir_mad(g, quarters, ir_float(g, -fine), rest), ir_float(g, -1), ir_float(g, 1));

   ir_value square = ir_mul(g, rest, rest);
   ir_value quarter = ir_add(g, ir_as_int(g, shifted), ir_int(g, cosine));
   ir_value result = ir_select(g, ir_nonzero(g, ir_bits(g, quarter, 0, 1)),
                               polynomial(g, square, cosines, ARRAY_SIZE(cosines)),
                               ir_mul(g, polynomial(g, square, sines, ARRAY_SIZE(sines)), rest));
   ir_value sign = ir_shl(g, quarter, ir_int(g, 30));

   if (!cosine)
      sign = ir_xor(g, sign, ir_as_int(g, x));
   result = ir_as_float(g, ir_xor(g, ir_as_int(g, result), ir_and(g, sign, ir_int(g, INT32_MIN))));
   return ir_select(g, ir_less(g, size, ir_float(g, INFINITY)), result, ir_float(g, NAN));
}
