/* SPDX-License-Identifier: MIT */

/* Samples whose values are worked out from the formulas of §7.18 and §22.4. */

#include <float.h>
#include <string.h>

#include "near.h"
#include "reference/reference.h"

#define R32_FLOAT 41
#define R16_UNORM 56
#define R8_UNORM  61
#define R1_UNORM  66
#define D3D9_D16  80
#define D3D9_R32F 114

#define POINT       0x00
#define MAG_LINEAR  0x04
#define BILINEAR    0x14
#define TRILINEAR   0x15
#define ANISOTROPIC 0x55
#define COMPARISON  0x80
#define MINIMUM     0x100
#define MAXIMUM     0x180

#define MAX_SIDE 64
#define EXACT    1e-9

static struct {
   float texels[12 * 7][MAX_SIDE * MAX_SIDE];
   struct reference_image images[12 * 7];
   struct reference_texture texture;
   struct reference_sampler sampler;
   struct reference_result result;
   struct reference_account account;
} the;

static void
use_filter(uint32_t filter)
{
   the.sampler = reference_sampler_from_d3d10(
      &(struct reference_d3d10_state){filter,
                                      {REFERENCE_CLAMP, REFERENCE_CLAMP, REFERENCE_CLAMP},
                                      .max_anisotropy = 16,
                                      .max_lod = FLT_MAX});
}

/* A texel holds its own position: x, 100 for each row, 10,000 for each slice or layer. */
static void
use_positions(enum reference_kind kind, unsigned width, unsigned height, unsigned depth,
              unsigned levels, unsigned layers)
{
   the.texture = (struct reference_texture){reference_format_find(REFERENCE_D3D10, R32_FLOAT),
                                            kind,
                                            width,
                                            height,
                                            depth,
                                            levels,
                                            layers,
                                            the.images};

   for (unsigned i = 0; i < levels * layers; i++) {
      the.images[i] = (struct reference_image){the.texels[i], 4 * width, 4 * width * height};
      for (unsigned t = 0; t < width * height * depth; t++) {
         unsigned row = t / width % height, slice = t / width / height + i / levels;
         the.texels[i][t] = t % width + 100 * row + 10000 * slice;
      }
   }
}

/* Each level holds its own number, so trilinear filtering returns the LOD. */
static void
use_levels(enum reference_kind kind, uint32_t filter)
{
   unsigned layers = kind == REFERENCE_CUBE ? 6 : 1;

   use_positions(kind, MAX_SIDE, kind == REFERENCE_1D ? 1 : MAX_SIDE, 1, 7, layers);
   for (unsigned i = 0; i < 7 * layers; i++) {
      for (unsigned t = 0; t < MAX_SIDE * MAX_SIDE; t++)
         the.texels[i][t] = i % 7;
   }
   use_filter(filter);
}

static void
use_bytes(enum reference_api api, uint32_t format, const void *row, size_t row_B, unsigned width)
{
   use_positions(REFERENCE_2D, width, 1, 1, 1, 1);
   the.texture.format = reference_format_find(api, format);
   memcpy(the.texels[0], row, row_B);
}

static double
sample(struct reference_request request)
{
   reference_sample(&the.texture, &the.sampler, &request, &the.result, &the.account);
   assert_true(reference_allows(&the.result, the.result.ideal));
   return the.result.ideal[0];
}

#define AT(...)     sample((struct reference_request){.coordinates = {__VA_ARGS__}})
#define LEVEL(lod_) sample((struct reference_request){REFERENCE_SAMPLE_LEVEL, .lod = (lod_)})

/* The derivatives are in texels. */
static double
with_derivatives(double xu, double xv, double yu, double yv)
{
   double width = the.texture.width, height = the.texture.height;
   return sample((struct reference_request){.coordinates = {0.5, 0.5},
                                            .ddx = {xu / width, xv / height},
                                            .ddy = {yu / width, yv / height}});
}

static void
address_modes(void **state)
{
   /* Texels -6 to 9 of a row of four, with 9 for the border. */
   static const char *const expected[] = {
      [REFERENCE_WRAP] = "2301230123012301",        [REFERENCE_MIRROR] = "2332100123321001",
      [REFERENCE_CLAMP] = "0000000123333333",       [REFERENCE_BORDER] = "9999990123999999",
      [REFERENCE_MIRROR_ONCE] = "3332100123333333",
   };

   use_positions(REFERENCE_1D, 4, 1, 1, 1, 1);
   use_filter(POINT);
   the.sampler.border[0] = 9;
   for (unsigned mode = REFERENCE_WRAP; mode <= REFERENCE_MIRROR_ONCE; mode++) {
      the.sampler.address[0] = mode;
      for (int i = -6; i <= 9; i++)
         assert_near(AT((i + 0.5) / 4), expected[mode][i + 6] - '0', 0);
   }
}

static void
linear_weights(void **state)
{
   use_positions(REFERENCE_3D, 5, 3, 2, 1, 1);
   use_filter(BILINEAR);
   assert_near(AT(0.35, 0.5, 0.5), 1.25 + 100 + 5000, EXACT);

   the.sampler.address[0] = REFERENCE_WRAP;
   assert_near(AT(0.05, 0, 0), 0.25 * 4, EXACT);
   assert_near(sample((struct reference_request){.coordinates = {0.1}, .offset = {-2, 1}}), 3 + 50,
               EXACT);
}

static void
layers_round_to_even_and_clamp(void **state)
{
   static const double layers[][2] = {{0.5, 0}, {1.5, 2}, {2.5, 2}, {-7, 0}, {99, 3}, {NAN, 0}};

   use_positions(REFERENCE_2D_ARRAY, 1, 1, 1, 1, 4);
   use_filter(POINT);
   for (unsigned i = 0; i < 6; i++)
      assert_near(sample((struct reference_request){.layer = layers[i][0]}), 10000 * layers[i][1],
                  0);
}

static void
coordinates_that_are_not_finite(void **state)
{
   use_positions(REFERENCE_1D, 4, 1, 1, 1, 1);
   use_filter(BILINEAR);
   assert_near(AT(INFINITY), 3, 0);

   the.sampler.address[0] = REFERENCE_WRAP;
   assert_near(AT(NAN), 0, 0);
   assert_near(AT(INFINITY), 0, 0);
   assert_near(AT(1e20), 1.5, 0);
}

static void
lod_is_the_long_axis_of_the_ellipse(void **state)
{
   use_levels(REFERENCE_2D, TRILINEAR);
   assert_near(with_derivatives(3, 4, 0, 0), log2(5), EXACT);

   /* The singular values of a shear are the golden ratio and its inverse. */
   assert_near(with_derivatives(4, 0, 4, 4), 2 + log2((1 + sqrt(5)) / 2), EXACT);
   assert_near(the.result.high[0] - the.result.low[0], 4.0 / 256, 1e-4);

   assert_near(with_derivatives(INFINITY, 0, 0, 1), 6, 0);
   assert_near(with_derivatives(NAN, 0, 0, 4), 2, EXACT);
}

static void
parallel_derivatives_skip_the_ellipse(void **state)
{
   use_levels(REFERENCE_1D, TRILINEAR);
   assert_near(with_derivatives(4, 0, 4, 0), 2, EXACT);
   assert_near(the.result.high[0], 2, 0.01);

   use_levels(REFERENCE_2D, TRILINEAR);
   assert_near(with_derivatives(3, 4, 3, 4), log2(5), EXACT);
   assert_near(the.result.high[0], log2(5) + 0.5, 0.01);
}

static void
bias_comes_before_the_clamps(void **state)
{
   use_levels(REFERENCE_2D, TRILINEAR);
   the.sampler.lod_bias = 1.25;
   assert_near(LEVEL(1), 2.25, EXACT);
   assert_near(sample((struct reference_request){.ddx = {1 / 16.0}, .lod = -0.5}), 2.75, EXACT);

   the.sampler.max_lod = 2;
   assert_near(LEVEL(1), 2, 0);
   assert_near(LEVEL(NAN), 2, 0);
   the.sampler.min_lod = 4;
   assert_near(LEVEL(1), 4, 0);
}

/* In 256ths: a clamp at 11.4 may round to 11, which is below all that a LOD of 13.2 allows. */
static void
a_clamp_rounds_before_it_applies(void **state)
{
   use_levels(REFERENCE_2D, TRILINEAR);
   the.sampler.max_lod = 2 + 11.4 / 256;
   LEVEL(2 + 13.2 / 256);
   assert_near(the.result.low[0], 2 + 10.8 / 256, 0.05 / 256);
   assert_near(the.result.high[0], 2 + 12.0 / 256, 0.05 / 256);
}

static void
mip_point_rounds_halves_up(void **state)
{
   use_levels(REFERENCE_2D, POINT);
   assert_near(LEVEL(0.5), 1, 0);
   assert_near(the.result.low[0], 0, 0);
   assert_near(LEVEL(2.5), 3, 0);
   assert_near(LEVEL(2.49), 2, 0);
   assert_near(the.result.high[0], 2, 0);
}

static void
lod_zero_magnifies(void **state)
{
   use_positions(REFERENCE_1D, 2, 1, 1, 1, 1);
   use_filter(MAG_LINEAR);
   assert_near(sample((struct reference_request){REFERENCE_SAMPLE_LEVEL, {0.375}}), 0.25, 0);
   assert_near(sample((struct reference_request){REFERENCE_SAMPLE_LEVEL, {0.375}, .lod = 0.1}), 0,
               0);

   the.sampler.min_lod = 0.25;
   assert_near(AT(0.375), 0, 0);
}

static void
anisotropy_uses_the_short_axis(void **state)
{
   use_levels(REFERENCE_2D, ANISOTROPIC);
   assert_near(with_derivatives(16, 0, 0, 2), 1, EXACT);
   assert_int_equal(the.account.tap_count, 8);

   /* The same ellipse, with the screen turned by 45 degrees. */
   assert_near(with_derivatives(16 * M_SQRT1_2, 2 * M_SQRT1_2, -16 * M_SQRT1_2, 2 * M_SQRT1_2), 1,
               EXACT);

   the.sampler.max_anisotropy = 2;
   assert_near(with_derivatives(16, 0, 0, 2), 3, EXACT);
   assert_int_equal(the.account.tap_count, 2);

   the.sampler.max_anisotropy = 16;
   with_derivatives(3, 0, 0, 0.25);
   assert_near(the.account.unclamped_lod, -2, EXACT);
   assert_int_equal(the.account.tap_count, 3);
}

static void
taps_lie_along_the_long_axis(void **state)
{
   /* Four taps, at 14, 15, 16 and 17 texels down. */
   use_positions(REFERENCE_2D, 1, 32, 1, 1, 1);
   use_filter(MINIMUM | ANISOTROPIC);
   assert_near(with_derivatives(1, 0, 0, 4), 1400, 0);
   use_filter(MAXIMUM | ANISOTROPIC);
   assert_near(with_derivatives(0, 4, 1, 0), 1700, 0);

   memset(the.texels[0], 0, sizeof(the.texels[0]));
   the.texels[0][17] = 1;
   use_filter(ANISOTROPIC);
   assert_near(with_derivatives(0, 4, 1, 0), 0.25, EXACT);
}

static void
extremes_span_the_levels_that_have_weight(void **state)
{
   use_levels(REFERENCE_2D, MAXIMUM | TRILINEAR);
   assert_near(LEVEL(1.25), 2, 0);
   assert_near(LEVEL(1), 1, 0);
   use_filter(MINIMUM | TRILINEAR);
   assert_near(LEVEL(1.75), 1, 0);

   use_bytes(REFERENCE_D3D10, R32_FLOAT, (float[]){NAN, 7}, 8, 2);
   assert_near(AT(0.5), 7, 0);
   assert_false(the.result.may_be_nan[0]);
}

static void
cube_faces_and_ties(void **state)
{
   use_positions(REFERENCE_CUBE, 4, 4, 1, 1, 6);
   use_filter(POINT);
   assert_near(AT(1, 0.8, 0.3), 1, 0);
   assert_near(AT(-1, 0.8, 0.3), 10002, 0);
   assert_near(AT(0.8, 1, 0.3), 20203, 0);
   assert_near(AT(0.8, -1, 0.3), 30103, 0);
   assert_near(AT(0.8, 0.3, 1), 40103, 0);
   assert_near(AT(0.8, 0.3, -1), 50100, 0);
   assert_near(AT(1, 1, 1), 40003, 0);
   assert_near(AT(1, 1, 0.3), 20203, 0);
}

static void
cube_edges_and_corners(void **state)
{
   use_positions(REFERENCE_CUBE, 4, 4, 1, 1, 6);
   use_filter(BILINEAR);
   assert_near(AT(1, 0.25, 1), (40103 + 100) / 2.0, EXACT);

   /* The corner of +X, +Y and +Z. Splitting between the two neighbours alone is tolerated. */
   assert_near(AT(1, 1, 1), (40003 + 0 + 20303) / 3.0, EXACT);
   assert_true(reference_allows(&the.result, (double[]){40003 / 4.0 + 20303 * 3 / 8.0, 0, 0, 1}));

   the.sampler.api = REFERENCE_D3D9;
   the.texture.format = reference_format_find(REFERENCE_D3D9, D3D9_R32F);
   assert_near(AT(1, 0.25, 1), 40103, 0);
}

static void
cube_lod_follows_the_quotient_rule(void **state)
{
   /* Moving outwards at s = 0.5 by 0.5 / 2 changes s by 0.125, which is four texels. */
   use_levels(REFERENCE_CUBE, ANISOTROPIC);
   assert_near(sample((struct reference_request){.coordinates = {1, 0, 2}, .ddx = {0, 0, 0.5}}), 2,
               EXACT);
   assert_int_equal(the.account.tap_count, 1);
}

static void
comparison_rounds_its_reference(void **state)
{
   use_bytes(REFERENCE_D3D10, R16_UNORM, (uint16_t[]){1000, 65535}, 4, 2);
   use_filter(COMPARISON | BILINEAR);
   the.sampler.comparison = REFERENCE_EQUAL;
   assert_near(
      sample((struct reference_request){.coordinates = {0.375}, .compare = 1000.3 / 65535}), 0.75,
      0);
   assert_near(sample((struct reference_request){.coordinates = {0.375}, .compare = 1.5}), 0.25, 0);

   the.sampler.comparison = REFERENCE_LESS;
   assert_near(sample((struct reference_request){.coordinates = {0.375}, .compare = 0.5}), 0.25, 0);
}

static void
gather_order(void **state)
{
   use_positions(REFERENCE_2D, 4, 4, 1, 1, 1);
   use_filter(ANISOTROPIC);
   sample((struct reference_request){REFERENCE_GATHER, {0.375, 0.625}});
   assert_memory_equal(the.result.ideal, ((double[]){301, 302, 202, 201}), 4 * sizeof(double));

   the.texture.format = reference_format_find(REFERENCE_D3D9, D3D9_R32F);
   the.sampler.fetch4 = true;
   AT(0.3, 0.55);
   assert_memory_equal(the.result.ideal, ((double[]){202, 301, 302, 201}), 4 * sizeof(double));
}

static void
lod_query(void **state)
{
   use_levels(REFERENCE_2D, TRILINEAR);
   the.sampler.max_lod = 1.5;
   assert_near(sample((struct reference_request){REFERENCE_QUERY_LOD, .ddx = {0.125}}), 1.5, 0);
   assert_near(the.result.ideal[1], 3, EXACT);
}

static void
load_outside_gives_defaults(void **state)
{
   use_positions(REFERENCE_2D, 4, 4, 1, 1, 1);
   assert_near(sample((struct reference_request){REFERENCE_LOAD, {1, 2}, .offset = {2}}), 203, 0);
   assert_near(sample((struct reference_request){REFERENCE_LOAD, {1, 2}, .offset = {3}}), 0, 0);
   assert_near(sample((struct reference_request){REFERENCE_LOAD, {1, 2}, .lod = 1}), 0, 0);
   assert_near(the.result.ideal[3], 1, 0);
}

static void
one_bit_kernel_is_a_box(void **state)
{
   use_bytes(REFERENCE_D3D10, R1_UNORM, (uint8_t[]){0xd0}, 1, 8);
   use_filter(0x80000000);
   the.sampler.border[0] = 1;
   the.sampler.kernel_width = 3;

   /* The box covers 0.75 to 3.75, then -1.5 to 1.5. */
   assert_near(AT(2.25 / 8, 0.5), (0.25 + 1 + 0 + 0.75) / 3, EXACT);
   assert_near(AT(0, 0.5), 0.5, EXACT);
   the.sampler.kernel_height = 4;
   assert_near(AT(0, 0.5), 0.125, EXACT);
}

static void
use_d3d9(uint32_t mag, uint32_t min, uint32_t mip, uint32_t first_level)
{
   the.sampler = reference_sampler_from_d3d9(
      (uint32_t[]){0, 3, 3, 3, 0, mag, min, mip, 0, first_level, 16, 0});
}

static void
tent_and_gaussian(void **state)
{
   use_positions(REFERENCE_2D, 2, 1, 1, 1, 1);
   the.texture.format = reference_format_find(REFERENCE_D3D9, D3D9_R32F);
   use_d3d9(6, 1, 0, 0);
   assert_near(AT(0.375), 0.25, 0);
   use_d3d9(7, 1, 0, 0);
   assert_near(AT(0.375), 0.2022, 5e-5);
}

static void
d3d9_levels(void **state)
{
   use_levels(REFERENCE_2D, POINT);
   the.texture.format = reference_format_find(REFERENCE_D3D9, D3D9_R32F);
   use_d3d9(1, 1, 0, 2);
   assert_near(with_derivatives(16, 0, 0, 16), 0, 0);
   use_d3d9(1, 1, 1, 2);
   assert_near(with_derivatives(1, 0, 0, 1), 2, 0);
   use_d3d9(1, 1, 3, 0);
   assert_near(LEVEL(1.25), 1.25, 0);
}

static void
d3d9_depth_is_a_shadow_map(void **state)
{
   use_bytes(REFERENCE_D3D9, D3D9_D16, (uint16_t[]){0, 65535}, 4, 2);
   use_d3d9(2, 2, 0, 0);
   assert_near(sample((struct reference_request){.coordinates = {0.375}, .compare = 1}), 0.25, 0);
   assert_near(the.result.ideal[3], 0.25, 0);
}

static void
interval_is_the_snap_and_one_unit(void **state)
{
   use_bytes(REFERENCE_D3D10, R8_UNORM, (uint8_t[]){0, 255, 255}, 3, 3);
   use_filter(BILINEAR);
   AT(1 / 3.0);
   assert_near(the.result.low[0], 0.5 - 0.6 / 256 - 1 / 255.0, 1e-5);
   assert_near(the.result.high[0], 0.5 + 0.6 / 256 + 1 / 255.0, 1e-5);

   /* Between equal texels there is no room at all. */
   AT(2 / 3.0);
   assert_near(the.result.low[0], 1, 1e-5);
   assert_false(reference_allows(&the.result, (double[]){1, 1e-9, 0, 1}));
   assert_false(reference_allows(&the.result, (double[]){NAN, 0, 0, 1}));
}

static void
point_has_two_answers_only_at_an_edge(void **state)
{
   use_positions(REFERENCE_1D, 4, 1, 1, 1, 1);
   use_filter(POINT);
   AT((2 - 0.5 / 256) / 4);
   assert_near(the.result.high[0], 2, 0);
   AT((2 - 0.7 / 256) / 4);
   assert_near(the.result.high[0], 1, 0);
   assert_near(the.result.low[0], 1, 0);
}

static void
account_adds_up_to_the_result(void **state)
{
   use_positions(REFERENCE_2D, 16, 16, 1, 3, 1);
   use_filter(ANISOTROPIC);
   double result = with_derivatives(5, 3, -0.5, 1.5), weight = 0, sum = 0;

   assert_int_equal(the.account.level_count, 2);
   assert_int_equal(the.account.texel_count, 8 * the.account.tap_count);
   for (unsigned i = 0; i < the.account.texel_count; i++) {
      weight += the.account.texels[i].weight;
      sum += the.account.texels[i].weight * the.account.texels[i].value[0];
   }
   assert_near(weight, 1, EXACT);
   assert_near(sum, result, EXACT);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(address_modes),
      cmocka_unit_test(linear_weights),
      cmocka_unit_test(layers_round_to_even_and_clamp),
      cmocka_unit_test(coordinates_that_are_not_finite),
      cmocka_unit_test(lod_is_the_long_axis_of_the_ellipse),
      cmocka_unit_test(parallel_derivatives_skip_the_ellipse),
      cmocka_unit_test(bias_comes_before_the_clamps),
      cmocka_unit_test(a_clamp_rounds_before_it_applies),
      cmocka_unit_test(mip_point_rounds_halves_up),
      cmocka_unit_test(lod_zero_magnifies),
      cmocka_unit_test(anisotropy_uses_the_short_axis),
      cmocka_unit_test(taps_lie_along_the_long_axis),
      cmocka_unit_test(extremes_span_the_levels_that_have_weight),
      cmocka_unit_test(cube_faces_and_ties),
      cmocka_unit_test(cube_edges_and_corners),
      cmocka_unit_test(cube_lod_follows_the_quotient_rule),
      cmocka_unit_test(comparison_rounds_its_reference),
      cmocka_unit_test(gather_order),
      cmocka_unit_test(lod_query),
      cmocka_unit_test(load_outside_gives_defaults),
      cmocka_unit_test(one_bit_kernel_is_a_box),
      cmocka_unit_test(tent_and_gaussian),
      cmocka_unit_test(d3d9_levels),
      cmocka_unit_test(d3d9_depth_is_a_shadow_map),
      cmocka_unit_test(interval_is_the_snap_and_one_unit),
      cmocka_unit_test(point_has_two_answers_only_at_an_edge),
      cmocka_unit_test(account_adds_up_to_the_result),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
