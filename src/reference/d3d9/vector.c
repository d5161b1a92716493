/* SPDX-License-Identifier: MIT */

#include "reference/d3d9/vector.h"

#include <math.h>

#define REGROUPING (8 * REFERENCE_EPSILON)

/* The division by 255 may be a product with its reciprocal. */
void
reference_d3d9_colour(D3DCOLOR colour, struct reference_word channels[4])
{
   static const unsigned shifts[] = {16, 8, 0, 24};

   for (unsigned c = 0; c < 4; c++) {
      float value = colour >> shifts[c] & 255;
      channels[c] = word_between(value / 255, value * (1.0f / 255));
   }
}

static bool
may_be_zero(struct reference_word word)
{
   return word_is(word, REFERENCE_EQUAL, 0) & REFERENCE_YES;
}

struct reference_word
reference9_either_zero(struct reference_word word)
{
   return may_be_zero(word) ? reference_either(word, word_between(0, -0.0f)) : word;
}

static bool
is_finite(struct reference_word word)
{
   struct reference_span span = reference_span_of(word);
   return !span.nan && isfinite(span.low) && isfinite(span.high);
}

/* A factor as it acts beside another, which may make it zero. */
static struct reference_word
beside(struct reference_word factor, struct reference_word other)
{
   return is_finite(factor)
             ? factor
             : reference_select(word_is(other, REFERENCE_EQUAL, 0), reference_float(0), factor);
}

struct reference_word
reference9_mul(struct reference_word a, struct reference_word b)
{
   return reference9_either_zero(reference_mul(beside(a, b), beside(b, a)));
}

struct reference_word
reference9_mad(struct reference_word a, struct reference_word b, struct reference_word c)
{
   return reference9_either_zero(reference_mad(beside(a, b), beside(b, a), c));
}

struct reference_word
reference9_dot(const struct reference_word *a, const struct reference_word *b, unsigned count)
{
   struct reference_word left[4], right[4];

   for (unsigned i = 0; i < count; i++) {
      left[i] = beside(a[i], b[i]);
      right[i] = beside(b[i], a[i]);
   }
   return reference9_either_zero(reference_dot(left, right, count));
}

struct reference_word
reference9_mix(struct reference_word from, struct reference_word to, struct reference_word share)
{
   return reference_either(reference9_mad(share, reference_sub(to, from), from),
                           reference9_dot((struct reference_word[]){share, word_complement(share)},
                                          (struct reference_word[]){to, from}, 2));
}

/* "pow - vs" */
struct reference_word
reference9_pow(struct reference_word base, struct reference_word exponent, int bits)
{
   struct reference_span x = reference_span_of(reference_abs(base));
   struct reference_span y = reference_span_of(exponent);
   struct reference_span result = reference_span_start(pow(x.ideal, y.ideal));

   if (x.nan || !is_finite(exponent))
      return reference_any(reference_float_bits(result.ideal));
   for (unsigned i = 0; i < 4; i++)
      reference_span_add(&result, pow(fabs(i & 1 ? x.high : x.low), i & 2 ? y.high : y.low));
   return reference_word_of(reference_span_widen(result, 0, ldexp(1, -bits)));
}

struct reference_word
reference9_inner(struct vector a, struct vector b, unsigned count)
{
   struct reference_span sum = {0};
   double magnitude = 0;

   for (unsigned i = 0; i < count; i++) {
      struct reference_span term = reference_span_of(reference9_mul(a.c[i], b.c[i]));
      if (term.low > term.high)
         return reference_float(NAN);
      sum.ideal += term.ideal;
      sum.low += term.low;
      sum.high += term.high;
      magnitude += term.nan ? INFINITY : fmax(fabs(term.low), fabs(term.high));
   }
   return isfinite(magnitude)
             ? reference_word_of(reference_span_widen(sum, REGROUPING * magnitude, 0))
             : reference_any(reference_float_bits(sum.ideal));
}

struct vector
reference9_transform(struct vector row, const struct matrix *matrix, unsigned count)
{
   struct vector result = {0};

   for (unsigned c = 0; c < count; c++)
      result.c[c] = reference9_inner(row, matrix->columns[c], count);
   return result;
}

struct vector
reference9_normalize(struct vector vector)
{
   struct reference_word scale = reference_rsq(reference_abs(reference9_inner(vector, vector, 3)));

   for (unsigned c = 0; c < 3; c++)
      vector.c[c] = reference9_mul(vector.c[c], scale);
   return vector;
}

struct matrix
reference9_matrix(const D3DMATRIX *matrix)
{
   struct matrix result;

   for (unsigned i = 0; i < 16; i++)
      result.columns[i % 4].c[i / 4] = reference_float(matrix->m[i / 4][i % 4]);
   return result;
}

/* Also gives the sum of its terms' magnitudes, on which its error in float32 hangs. */
static double
cofactor(const double m[4][4], const double sizes[4][4], unsigned row, unsigned column,
         double *magnitude)
{
   static const unsigned orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                         {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};
   double sum = 0;

   *magnitude = 0;
   for (unsigned order = 0; order < 6; order++) {
      double term = (order < 3) == ((row + column) % 2 == 0) ? 1 : -1, size = 1;
      for (unsigned i = 0; i < 3; i++) {
         unsigned r = i + (i >= row), c = orders[order][i] + (orders[order][i] >= column);
         term *= m[r][c];
         size *= sizes[r][c];
      }
      sum += term;
      *magnitude += size;
   }
   return sum;
}

struct matrix
reference9_inverse_transpose(const D3DMATRIX *a, const D3DMATRIX *b)
{
   double m[4][4] = {0}, sizes[4][4] = {0}, cofactors[4][4], magnitudes[4][4];
   double determinant = 0, determinant_size = 0;
   struct matrix result;

   for (unsigned i = 0; i < 64; i++) {
      double term = (double)a->m[i / 16][i % 4] * b->m[i % 4][i / 4 % 4];
      m[i / 16][i / 4 % 4] += term;
      sizes[i / 16][i / 4 % 4] += fabs(term);
   }
   for (unsigned i = 0; i < 16; i++)
      cofactors[i / 4][i % 4] = cofactor((const double(*)[4])m, (const double(*)[4])sizes, i / 4,
                                         i % 4, &magnitudes[i / 4][i % 4]);
   for (unsigned c = 0; c < 4; c++) {
      determinant += m[0][c] * cofactors[0][c];
      determinant_size += sizes[0][c] * magnitudes[0][c];
   }

   for (unsigned r = 0; r < 4; r++) {
      for (unsigned c = 0; c < 4; c++) {
         double value = determinant != 0 ? cofactors[r][c] / determinant : m[c][r];
         double size = determinant != 0
                          ? (magnitudes[r][c] + fabs(value) * determinant_size) / fabs(determinant)
                          : sizes[c][r];
         result.columns[c].c[r] = word_widen(reference_float(value), REGROUPING * size, 0);
      }
   }
   return result;
}
