/* SPDX-License-Identifier: MIT */

/*
 * What a 32-bit register may hold. Direct3D leaves room in many results, so the reference computes
 * with sets: each operation gives every value that it may give for any members of its operands.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Half a unit in the last place of a float, at most, as a share of its value. */
#define REFERENCE_EPSILON 0x1p-24

/*
 * The bit patterns from low to high in the order of floats, in which -0 comes before +0 and NaNs
 * lie beyond the infinities. Small integers have that order too. All zeros is exactly 0.
 */
struct reference_word {
   uint32_t ideal; /* one member, which a debugger can show and follow */
   uint32_t low, high;
   bool nan; /* every NaN is a member as well */
};

/* The answers that a question may have, as a set. */
enum reference_truth {
   REFERENCE_NO = 1,
   REFERENCE_YES = 2,
   REFERENCE_MAYBE = REFERENCE_NO | REFERENCE_YES,
};

/* A word as numbers. If it can only be NaN, low is above high. */
struct reference_span {
   double ideal, low, high;
   bool nan;
};

static inline enum reference_truth
reference_truth_of(bool may_be_true, bool may_be_false)
{
   return (may_be_true ? REFERENCE_YES : 0) | (may_be_false ? REFERENCE_NO : 0);
}

static inline enum reference_truth
reference_both(enum reference_truth a, enum reference_truth b)
{
   return (a & b & REFERENCE_YES) | ((a | b) & REFERENCE_NO);
}

static inline enum reference_truth
reference_not(enum reference_truth a)
{
   return reference_truth_of(a & REFERENCE_NO, a & REFERENCE_YES);
}

static inline struct reference_word
reference_exact(uint32_t bits)
{
   return (struct reference_word){bits, bits, bits};
}

/* Undecided: any bits at all. */
static inline struct reference_word
reference_any(uint32_t ideal)
{
   return (struct reference_word){ideal, 0xffffffff, 0x7fffffff, true};
}

static inline bool
reference_is_exact(struct reference_word word)
{
   return word.low == word.high && !word.nan;
}

static inline uint32_t
reference_float_bits(float value)
{
   const union {
      float value;
      uint32_t bits;
   } pun = {value};
   return pun.bits;
}

static inline float
reference_bits_float(uint32_t bits)
{
   const union {
      uint32_t bits;
      float value;
   } pun = {bits};
   return pun.value;
}

/* One NaN stands for all (§3.1.3.2). */
struct reference_word reference_float(float value);

bool reference_word_allows(struct reference_word word, uint32_t bits);

/* The smallest word that holds both. Its ideal is the first one's. */
struct reference_word reference_either(struct reference_word a, struct reference_word b);
struct reference_word reference_select(enum reference_truth condition, struct reference_word yes,
                                       struct reference_word no);

/* Whether a bit is set, and the 0 or 0xffffffff that a comparison writes. */
enum reference_truth reference_is_set(struct reference_word word);
struct reference_word reference_boolean(enum reference_truth truth, bool ideal);

/* Both flush denormals, as arithmetic does. The second rounds each end to the nearest float. */
struct reference_span reference_span_of(struct reference_word word);
struct reference_word reference_word_of(struct reference_span span);

/* An empty span, and the way to grow it. */
struct reference_span reference_span_start(double ideal);
void reference_span_add(struct reference_span *span, double value);

/* Widens both ends by the absolute error plus the relative one. Infinities stay. */
struct reference_span reference_span_widen(struct reference_span span, double absolute,
                                           double relative);

/* The image of a word under a function that never falls, or never rises. */
struct reference_span reference_span_map(struct reference_word word, double (*function)(double));

/* The float instructions of §22.10, with the tolerances there and in §3.1.3. */
struct reference_word reference_add(struct reference_word a, struct reference_word b);
struct reference_word reference_sub(struct reference_word a, struct reference_word b);
struct reference_word reference_mul(struct reference_word a, struct reference_word b);
struct reference_word reference_div(struct reference_word a, struct reference_word b);
struct reference_word reference_min(struct reference_word a, struct reference_word b);
struct reference_word reference_max(struct reference_word a, struct reference_word b);
struct reference_word reference_mad(struct reference_word a, struct reference_word b,
                                    struct reference_word c);
struct reference_word reference_dot(const struct reference_word *a, const struct reference_word *b,
                                    unsigned count);
struct reference_word reference_negate(struct reference_word a);
struct reference_word reference_abs(struct reference_word a);
struct reference_word reference_clamp(struct reference_word a, float least, float most);
struct reference_word reference_saturate(struct reference_word a);
struct reference_word reference_rcp(struct reference_word a);
struct reference_word reference_rsq(struct reference_word a);
struct reference_word reference_sqrt(struct reference_word a);
struct reference_word reference_exp(struct reference_word a);
struct reference_word reference_log(struct reference_word a);
struct reference_word reference_frc(struct reference_word a);
struct reference_word reference_sin(struct reference_word a);
struct reference_word reference_cos(struct reference_word a);

/* Takes an enum reference_comparison. */
enum reference_truth reference_compare(unsigned comparison, struct reference_word a,
                                       struct reference_word b);
enum reference_truth reference_compare_spans(unsigned comparison, struct reference_span a,
                                             struct reference_span b);
