/* SPDX-License-Identifier: MIT */

/* Direct3D 9's arithmetic on words, where it is not Direct3D 10's. */

#pragma once

#include "reference/d3d9.h"

struct vector {
   struct reference_word c[4];
};

struct matrix {
   struct vector columns[4];
};

static inline struct vector
vector_splat(struct reference_word word)
{
   return (struct vector){{word, word, word, word}};
}

static inline struct vector
vector_of(float x, float y, float z, float w)
{
   return (struct vector){
      {reference_float(x), reference_float(y), reference_float(z), reference_float(w)}};
}

static inline struct vector
vector_from(const float values[4])
{
   return vector_of(values[0], values[1], values[2], values[3]);
}

static inline struct vector
vector_at(const struct reference_word words[4])
{
   return (struct vector){{words[0], words[1], words[2], words[3]}};
}

static inline struct reference_word
word_between(float low, float high)
{
   return reference_either(reference_float(low), reference_float(high));
}

static inline struct reference_word
word_complement(struct reference_word word)
{
   return reference_sub(reference_float(1), word);
}

static inline struct reference_word
word_widen(struct reference_word word, double absolute, double relative)
{
   return reference_word_of(reference_span_widen(reference_span_of(word), absolute, relative));
}

static inline enum reference_truth
word_is(struct reference_word word, enum reference_comparison comparison, float value)
{
   return reference_compare(comparison, word, reference_float(value));
}

static inline struct vector
vector_of_colour(D3DCOLOR colour)
{
   struct vector result;

   reference_d3d9_colour(colour, result.c);
   return result;
}

/* Nothing in Direct3D 9 defines the sign of a zero. */
struct reference_word reference9_either_zero(struct reference_word word);

/* Zero times anything is zero. */
struct reference_word reference9_mul(struct reference_word a, struct reference_word b);
struct reference_word reference9_mad(struct reference_word a, struct reference_word b,
                                     struct reference_word c);
struct reference_word reference9_dot(const struct reference_word *a, const struct reference_word *b,
                                     unsigned count);

/* From one value at a share of 0 to the other at 1, by either of the usual formulas. */
struct reference_word reference9_mix(struct reference_word from, struct reference_word to,
                                     struct reference_word share);

/* Of the base's magnitude, to so many bits. */
struct reference_word reference9_pow(struct reference_word base, struct reference_word exponent,
                                     int bits);

/*
 * For the fixed pipeline, whose formulas may be regrouped: these have room for the roundings of a
 * product of three matrices, taken in any order. Vectors are rows.
 */
struct reference_word reference9_inner(struct vector a, struct vector b, unsigned count);
struct vector reference9_transform(struct vector row, const struct matrix *matrix, unsigned count);
struct vector reference9_normalize(struct vector vector);

struct matrix reference9_matrix(const D3DMATRIX *matrix);

/* The transposed inverse of a times b. A singular product stands in for its inverse. */
struct matrix reference9_inverse_transpose(const D3DMATRIX *a, const D3DMATRIX *b);
