/* SPDX-License-Identifier: MIT */

/* Arithmetic on sets, and conversions, against the tables and tolerances of §3 and §22. */

#include <float.h>

#include "near.h"
#include "reference/format/surface.h"

#define F reference_float

#define assert_word(word, least, most)                          \
   do {                                                         \
      struct reference_word word_ = (word);                     \
      assert_false(word_.nan);                                  \
      assert_int_equal(word_.low, reference_float_bits(least)); \
      assert_int_equal(word_.high, reference_float_bits(most)); \
      assert_true(reference_word_allows(word_, word_.ideal));   \
   } while (0)

#define assert_just(word, value) assert_word(word, value, value)

static void
assert_only_nan(struct reference_word word)
{
   assert_true(reference_word_allows(word, 0x7fc00000) && reference_word_allows(word, 0xff800001));
   assert_false(reference_word_allows(word, 0) || reference_word_allows(word, 0x7f800000));
}

static struct reference_word
between(float low, float high)
{
   return reference_either(F(low), F(high));
}

/* §3.1.3.1, §22.10.1, §22.10.12 */
static void
sums_and_products_are_exact(void **state)
{
   assert_just(reference_add(F(1), F(0x1p-24f)), 1);
   assert_just(reference_add(F(1 + 0x1p-23f), F(0x1p-24f)), 1 + 0x1p-22f);
   assert_just(reference_add(F(-0.0f), F(0)), 0);
   assert_just(reference_add(F(-0x1p-130f), F(-0.0f)), -0.0f);
   assert_just(reference_mul(F(-0x1p-100f), F(0x1p-30f)), -0.0f);
   assert_only_nan(reference_add(F(INFINITY), F(-INFINITY)));
   assert_only_nan(reference_mul(F(INFINITY), F(0x1p-130f)));
}

static void
ranges_travel(void **state)
{
   assert_word(reference_sub(between(1, 2), between(0.25, 0.5)), 0.5, 1.75);
   assert_word(reference_mul(between(-1, 2), between(-4, 3)), -8, 6);
   assert_word(reference_abs(between(-3, 2)), 0, 3);
   assert_word(reference_frc(between(2.25, 2.5)), 0.25, 0.5);
   assert_word(reference_frc(between(2.75, 3.25)), 0, 1 - 0x1p-24f);
   assert_word(reference_rcp(between(-1, 1)), -INFINITY, INFINITY);
   assert_true(reference_mul(between(-1, 1), F(INFINITY)).nan);
   assert_true(reference_word_allows(reference_mul(F(0), reference_any(0)), 0));
   assert_int_equal(reference_compare(REFERENCE_LESS, between(1, 2), F(3)), REFERENCE_YES);
   assert_int_equal(reference_compare(REFERENCE_LESS, between(1, 2), F(2)), REFERENCE_MAYBE);
   assert_int_equal(reference_compare(REFERENCE_LESS, between(1, 2), F(1)), REFERENCE_NO);
}

/* §3.1.3.2: (1 + 2^-12)^2 - 1 is 2^-11 with the product rounded, and 2^-24 more without. */
static void
a_product_may_be_fused(void **state)
{
   const struct reference_word a = F(1 + 0x1p-12f), ones[] = {F(1), F(1), F(1)};

   assert_word(reference_mad(a, a, F(-1)), 0x1p-11f, 0x1p-11f + 0x1p-24f);
   assert_word(reference_dot((struct reference_word[]){F(0x1p30f), F(1), F(-0x1p30f)}, ones, 3), 0,
               1);
   assert_just(reference_dot((struct reference_word[]){F(1), F(2), F(3)}, ones, 3), 6);
}

static void
tolerances(void **state)
{
   assert_just(reference_div(F(0.3f), F(1)), 0.3f);
   assert_word(reference_sqrt(F(9)), 3 - 0x1p-22f, 3 + 0x1p-22f);
   assert_word(reference_rcp(F(0.5)), 2 - 0x1p-20f, 2 + 0x1p-20f);
   assert_word(reference_log(F(1)), -0x1p-21f, 0x1p-21f);
   assert_word(reference_log(F(256)), 8 - 0x1p-18f, 8 + 0x1p-18f);
   assert_word(reference_cos(F(M_PI)), -1, (float)(-1 + 0.0008));
   assert_word(reference_sin(F(1000)), -1, 1);
}

static void
special_values(void **state)
{
   assert_just(reference_rsq(F(-0.0f)), -INFINITY);
   assert_just(reference_sqrt(F(-0x1p-130f)), -0.0f);
   assert_just(reference_exp(F(0x1p-130f)), 1);
   assert_just(reference_min(F(NAN), F(2)), 2);
   assert_just(reference_saturate(F(NAN)), 0);
   assert_word(reference_max(F(0), F(-0.0f)), -0.0f, 0);
   assert_only_nan(reference_log(F(-1)));
   assert_only_nan(reference_div(F(0), F(0)));
   assert_only_nan(reference_frc(F(INFINITY)));
   assert_int_equal(reference_compare(REFERENCE_NOT_EQUAL, F(NAN), F(NAN)), REFERENCE_YES);
   assert_int_equal(reference_compare(REFERENCE_GREATER_EQUAL, F(NAN), F(0)), REFERENCE_NO);
}

static struct reference_word
stored(uint32_t code, unsigned channel, struct reference_word value)
{
   const struct reference_format *format = reference_format_find(REFERENCE_D3D10, code);
   return reference_store(format, format->flags & REFERENCE_FORMAT_SRGB, channel, value);
}

/* §3.2.3: within 0.6 of a step. */
static void
normalized_formats(void **state)
{
   assert_just(stored(28, 0, F(100.3 / 255)), 100 / 255.0);
   assert_word(stored(28, 0, F(100.45 / 255)), 100 / 255.0, 101 / 255.0);
   assert_just(stored(28, 0, F(NAN)), 0);
   assert_just(stored(31, 0, F(-7)), -1);
   assert_just(stored(29, 0, F(0.2158605)), 128 / 255.0);
   assert_just(stored(29, 3, F(0.2)), 51 / 255.0);
}

/* §3.2.2: toward zero, with denormals. §3.2.3.13 */
static void
small_floats_and_integers(void **state)
{
   assert_just(stored(10, 0, F(1 + 0x1.fp-11f)), 1);
   assert_just(stored(10, 0, F(-FLT_MAX)), -65504);
   assert_just(stored(10, 0, F(0x1.8p-24f)), 0x1p-24f);
   assert_just(stored(26, 0, F(1e9)), 65024);
   assert_just(stored(26, 2, F(1e9)), 64512);
   assert_just(stored(26, 0, F(-1)), 0);
   assert_int_equal(stored(30, 0, reference_exact(256)).low, 255);
   assert_int_equal(stored(32, 0, reference_exact(-200)).high, (uint32_t)-128);
}

/* §19.2.4: half white is 0.5 in linear light, which is 187.52 in sRGB. */
static void
a_resolve_averages(void **state)
{
   struct reference_surface two = {reference_format_find(REFERENCE_D3D10, 29), 1, 1, 1, 2};
   struct reference_surface one = {two.format, 1, 1, 1, 1};

   assert_true(reference_surface_init(&two, (uint8_t[]){0, 0, 0, 10, 255, 0, 0, 20}));
   assert_true(reference_surface_init(&one, NULL));
   reference_resolve(&one, &two);
   assert_word(one.cells[0][0], 187 / 255.0, 188 / 255.0);
   assert_just(one.cells[0][3], 15 / 255.0);
   reference_surface_finish(&one);
   reference_surface_finish(&two);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(sums_and_products_are_exact),
      cmocka_unit_test(ranges_travel),
      cmocka_unit_test(a_product_may_be_fused),
      cmocka_unit_test(tolerances),
      cmocka_unit_test(special_values),
      cmocka_unit_test(normalized_formats),
      cmocka_unit_test(small_floats_and_integers),
      cmocka_unit_test(a_resolve_averages),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
