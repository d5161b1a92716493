/* SPDX-License-Identifier: MIT */

/* Pins the pipe_sampler_state of every filter value, and of every other member of a sampler. */

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include <weft/d3d10umddi.h>

#include "pipe/p_state.h"
#include "util/u_math.h"

#include "sampler/sampler_extension.h"
#include "sampler/sampler_options.h"

enum {
   P = PIPE_TEX_FILTER_NEAREST,
   L = PIPE_TEX_FILTER_LINEAR,
   NO_MIP = PIPE_TEX_MIPFILTER_NONE
};

static struct pipe_sampler_state
from_d3d10(const D3D10_DDI_SAMPLER_DESC *in)
{
   struct pipe_sampler_state state;
   struct sampler_desc desc;
   struct error error;

   assert_true(sampler_from_d3d10(in, &desc, &error));
   sampler_to_pipe(&desc, &state);
   return state;
}

static struct pipe_sampler_state
from_d3d9(const struct sampler_d3d9 *in, bool shadow_map)
{
   struct pipe_sampler_state state;
   struct sampler_desc desc;

   sampler_from_d3d9(in, shadow_map, &desc);
   sampler_to_pipe(&desc, &state);
   return state;
}

static struct pipe_sampler_state
d3d9_with(enum sampler_d3d9_state name, uint32_t value)
{
   struct sampler_d3d9 sampler = sampler_d3d9_defaults;

   sampler_d3d9_set(&sampler, name, value);
   return from_d3d9(&sampler, false);
}

/* The table of the Functional Specification, 7.18.3. */
static void
ordinary_filters(void **unused)
{
   static const struct {
      uint32_t values[4]; /* plain, comparison, minimum, maximum */
      unsigned min, mag, mip, anisotropy;
   } rows[] = {
      {{0x00, 0x80, 0x100, 0x180}, P, P, P, 0},  {{0x01, 0x81, 0x101, 0x181}, P, P, L, 0},
      {{0x04, 0x84, 0x104, 0x184}, P, L, P, 0},  {{0x05, 0x85, 0x105, 0x185}, P, L, L, 0},
      {{0x10, 0x90, 0x110, 0x190}, L, P, P, 0},  {{0x11, 0x91, 0x111, 0x191}, L, P, L, 0},
      {{0x14, 0x94, 0x114, 0x194}, L, L, P, 0},  {{0x15, 0x95, 0x115, 0x195}, L, L, L, 0},
      {{0x55, 0xd5, 0x155, 0x1d5}, L, L, L, 16},
   };
   static const unsigned reductions[] = {PIPE_TEX_REDUCTION_WEIGHTED_AVERAGE,
                                         PIPE_TEX_REDUCTION_WEIGHTED_AVERAGE,
                                         PIPE_TEX_REDUCTION_MIN, PIPE_TEX_REDUCTION_MAX};

   for (unsigned i = 0; i < 4 * ARRAY_SIZE(rows); i++) {
      D3D10_DDI_SAMPLER_DESC desc = sampler_d3d10_defaults;
      desc.Filter = rows[i / 4].values[i % 4];

      const struct pipe_sampler_state state = from_d3d10(&desc);
      assert_int_equal(state.min_img_filter, rows[i / 4].min);
      assert_int_equal(state.mag_img_filter, rows[i / 4].mag);
      assert_int_equal(state.min_mip_filter, rows[i / 4].mip);
      assert_int_equal(state.max_anisotropy, rows[i / 4].anisotropy);
      assert_int_equal(state.compare_mode, i % 4 == 1);
      assert_int_equal(state.reduction_mode, reductions[i % 4]);
      assert_int_equal(state.pad, SAMPLER_RULES_D3D10);
      assert_true(state.seamless_cube_map);
   }
}

static void
text_filter(void **unused)
{
   D3D10_DDI_SAMPLER_DESC in = sampler_d3d10_empty_slot;
   struct pipe_sampler_state state;
   struct sampler_desc desc;
   struct error error;

   in.Filter = D3D10_DDI_FILTER_TEXT_1BIT;
   assert_true(sampler_from_d3d10(&in, &desc, &error));
   desc.kernel_width = 3;
   desc.kernel_height = 7;
   sampler_to_pipe(&desc, &state);

   assert_int_equal(state.pad, SAMPLER_RULES_D3D10 | SAMPLER_EXTENSION_MONO);
   assert_int_equal(state.min_mip_filter, NO_MIP);
   assert_int_equal(state.wrap_s, PIPE_TEX_WRAP_CLAMP_TO_BORDER);
   assert_memory_equal(state.border_color.f, ((float[]){3, 7, 0, 0}), 16);
}

static void
only_37_filters_are_valid(void **unused)
{
   D3D10_DDI_SAMPLER_DESC in = sampler_d3d10_defaults;
   struct sampler_desc desc;
   struct error error;
   unsigned valid = 0;

   for (uint32_t i = 0; i < 2048; i++) {
      in.Filter = (i >> 1) | (i << 31);
      valid += sampler_from_d3d10(&in, &desc, &error);
   }
   assert_int_equal(valid, 37);
   assert_non_null(strstr(error.message, "0x800003ff"));
}

static void
other_members(void **unused)
{
   static const unsigned wraps[] = {PIPE_TEX_WRAP_REPEAT, PIPE_TEX_WRAP_MIRROR_REPEAT,
                                    PIPE_TEX_WRAP_CLAMP_TO_EDGE, PIPE_TEX_WRAP_CLAMP_TO_BORDER,
                                    PIPE_TEX_WRAP_MIRROR_CLAMP_TO_EDGE};
   static const unsigned funcs[] = {PIPE_FUNC_NEVER,  PIPE_FUNC_LESS,    PIPE_FUNC_EQUAL,
                                    PIPE_FUNC_LEQUAL, PIPE_FUNC_GREATER, PIPE_FUNC_NOTEQUAL,
                                    PIPE_FUNC_GEQUAL, PIPE_FUNC_ALWAYS};

   for (unsigned i = 0; i <= 16; i++) {
      const D3D10_DDI_SAMPLER_DESC desc = {0xd5, 1 + i % 5, 1 + (i + 1) % 5,  4, -2.5f,
                                           i,    1 + i % 8, {2, -1, 0.5f, 0}, 3, 1};
      const struct pipe_sampler_state state = from_d3d10(&desc);

      assert_int_equal(state.wrap_s, wraps[i % 5]);
      assert_int_equal(state.wrap_t, wraps[(i + 1) % 5]);
      assert_int_equal(state.wrap_r, PIPE_TEX_WRAP_CLAMP_TO_BORDER);
      assert_int_equal(state.compare_func, funcs[i % 8]);
      assert_int_equal(state.max_anisotropy, i > 1 ? i : 0);
      assert_true(state.lod_bias == -2.5f && state.min_lod == 3 && state.max_lod == 1);
      assert_memory_equal(state.border_color.f, desc.BorderColor, 16);
   }
}

static void
both_defaults(void **unused)
{
   const D3D10_DDI_SAMPLER_DESC page = {0x00, 3, 3, 3, 0, 16, 1, {0, 0, 0, 0}, 0, FLT_MAX};
   const D3D10_DDI_SAMPLER_DESC slot = {0x15, 3, 3, 3, 0, 1, 1, {1, 1, 1, 1}, -FLT_MAX, FLT_MAX};

   assert_memory_equal(&sampler_d3d10_defaults, &page, sizeof(page));
   assert_memory_equal(&sampler_d3d10_empty_slot, &slot, sizeof(slot));
}

static void
errors_name_the_member(void **unused)
{
   static const struct {
      D3D10_DDI_SAMPLER_DESC desc;
      const char *member;
   } rows[] = {
      {{0, 0, 1, 1}, "AddressU"},
      {{0, 1, 6, 1}, "AddressV"},
      {{0, 1, 1, 9}, "AddressW"},
      {{0, 1, 1, 1, 16}, "MipLODBias"},
      {{0, 1, 1, 1, NAN}, "MipLODBias"},
      {{0x55, 1, 1, 1, 0, 17}, "MaxAnisotropy"},
      {{0x80, 1, 1, 1, 0, 1, 0}, "ComparisonFunc"},
      {{0x80, 1, 1, 1, 0, 1, 9}, "ComparisonFunc"},
      {{0, 1, 1, 1, .MinLOD = NAN}, "MinLOD"},
      {{0, 1, 1, 1, .MaxLOD = NAN}, "MaxLOD"},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(rows); i++) {
      struct sampler_desc desc;
      struct error error;

      assert_false(sampler_from_d3d10(&rows[i].desc, &desc, &error));
      assert_non_null(strstr(error.message, rows[i].member));
   }
}

static void
d3d9_filters(void **unused)
{
   static const struct {
      uint32_t type;
      unsigned image, mip, anisotropy, min_bits, mag_bits;
   } rows[] = {
      {0, P, NO_MIP},
      {1, P, P},
      {2, L, L},
      {3, L, L, 8},
      {6, L, L},
      {7, L, L, 0, SAMPLER_EXTENSION_MIN_GAUSSIAN, SAMPLER_EXTENSION_MAG_GAUSSIAN},
      {8, L, L, 0, SAMPLER_EXTENSION_MONO, SAMPLER_EXTENSION_MONO},
      {4, P, L},
      {15, P, L},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(rows); i++) {
      struct sampler_d3d9 sampler = sampler_d3d9_defaults;

      sampler_d3d9_set(&sampler, SAMPLER_D3D9_MAXANISOTROPY, 8);
      sampler_d3d9_set(&sampler, SAMPLER_D3D9_MINFILTER, rows[i].type);

      const struct pipe_sampler_state min = from_d3d9(&sampler, false);
      const struct pipe_sampler_state mag = d3d9_with(SAMPLER_D3D9_MAGFILTER, rows[i].type);

      assert_int_equal(min.min_img_filter, rows[i].image);
      assert_int_equal(min.max_anisotropy, rows[i].anisotropy);
      assert_int_equal(min.pad, SAMPLER_RULES_D3D9 | rows[i].min_bits);
      assert_int_equal(mag.mag_img_filter, rows[i].image);
      assert_int_equal(mag.pad, SAMPLER_RULES_D3D9 | rows[i].mag_bits);
      assert_int_equal(d3d9_with(SAMPLER_D3D9_MIPFILTER, rows[i].type).min_mip_filter, rows[i].mip);
      assert_false(min.seamless_cube_map);
   }
}

static void
d3d9_other_states(void **unused)
{
   struct sampler_d3d9 sampler = sampler_d3d9_defaults;

   assert_int_equal(d3d9_with(SAMPLER_D3D9_ADDRESSV, 2).wrap_t, PIPE_TEX_WRAP_MIRROR_REPEAT);
   assert_int_equal(d3d9_with(SAMPLER_D3D9_ADDRESSU, 6).wrap_s, PIPE_TEX_WRAP_REPEAT);
   assert_true(d3d9_with(SAMPLER_D3D9_MIPMAPLODBIAS, fui(NAN)).lod_bias == 0);
   assert_true(d3d9_with(SAMPLER_D3D9_MIPMAPLODBIAS, fui(-1e9f)).lod_bias == -16);
   assert_true(d3d9_with(SAMPLER_D3D9_MAXMIPLEVEL, 2).min_lod == 0);

   assert_true(sampler_d3d9_set(&sampler, SAMPLER_D3D9_MIPFILTER, 1));
   assert_false(sampler_d3d9_set(&sampler, SAMPLER_D3D9_MIPFILTER, 1));
   assert_false(sampler_d3d9_set(&sampler, SAMPLER_D3D9_MIPFILTER, 0x12));
   sampler_d3d9_set(&sampler, SAMPLER_D3D9_MAXMIPLEVEL, 2);
   sampler_d3d9_set(&sampler, SAMPLER_D3D9_ADDRESSW, 4);
   sampler_d3d9_set(&sampler, SAMPLER_D3D9_BORDERCOLOR, 0x33ff0066);
   sampler_d3d9_set(&sampler, SAMPLER_D3D9_MIPMAPLODBIAS, 0x34544547);

   const struct pipe_sampler_state state = from_d3d9(&sampler, true);
   assert_int_equal(state.min_mip_filter, P);
   assert_true(state.min_lod == 2 && state.lod_bias == 0 && sampler.fetch4);
   assert_true(state.compare_mode && state.compare_func == PIPE_FUNC_LEQUAL);
   assert_memory_equal(state.border_color.f, ((float[]){1, 0, 0.4f, 0.2f}), 16);
}

static void
gl_states(void **unused)
{
   struct pipe_sampler_state state = {.wrap_s = PIPE_TEX_WRAP_CLAMP, .unnormalized_coords = 1};
   struct sampler_desc desc;
   struct error error;

   assert_true(sampler_from_pipe(&state, &desc, &error));
   assert_true(desc.rules == SAMPLER_RULES_GL && desc.unnormalized);
   assert_int_equal(desc.address[0], SAMPLER_ADDRESS_CLAMP);

   state.mag_img_filter = L;
   assert_false(sampler_from_pipe(&state, &desc, &error));
}

static struct sampler_options
parsed(const char *text)
{
   struct sampler_options options = {0};
   struct error error;

   assert_true(sampler_options_parse(&options, text, &error));
   return options;
}

static void
options_as_users_type_them(void **unused)
{
   assert_int_equal(parsed("filter=min_mag_mip_linear").filter, 0x15);
   assert_int_equal(parsed(" Filter = D3D10_DDI_FILTER_ANISOTROPIC \r\n;").filter, 0x55);
   assert_int_equal(parsed("filter=d3d11_filter_comparison-anisotropic").filter, 0xd5);
   assert_int_equal(parsed("filter=0X1D5").filter, 0x1d5);
   assert_int_equal(parsed("filter=021").filter, 21);
   assert_int_equal(parsed("filter=2147483648").filter, 0x80000000);
   assert_int_equal(parsed("min=D3DTEXF_GAUSSIANQUAD").min, 7);
   assert_int_equal(parsed("address=D3D11_TEXTURE_ADDRESS_MIRROR_ONCE").address[2], 5);
   assert_int_equal(parsed("comparison=D3DCMP_LESSEQUAL").comparison, 4);
   assert_int_equal(parsed("kernel=2 X 5").kernel_height, 5);
   assert_true(parsed("bias=-1.5f").lod_bias == -1.5f);
   assert_true(parsed("min_lod=-FLT_MAX").min_lod == -FLT_MAX);

   const struct sampler_options hexadecimal = parsed("border=#FF006633");
   const struct sampler_options numbers = parsed("border=1, 0, .4");
   assert_memory_equal(hexadecimal.border, ((float[]){1, 0, 0.4f, 0.2f}), 16);
   assert_memory_equal(numbers.border, ((float[]){1, 0, 0.4f, 1}), 16);
}

static void
bad_options_name_the_cause(void **unused)
{
   static const char *const rows[][2] = {
      {"filter=anistropic", "did you mean 'ANISOTROPIC'"},
      {"filter=Linear", "did you mean 'MIN_MAG_MIP_LINEAR'"},
      {"filter=gaussianquad", "--min gaussianquad"},
      {"min=nearest", "did you mean 'POINT'"},
      {"filter=0x02", "not one of the 37"},
      {"filtre=0", "did you mean 'filter'"},
      {"min=5", "no valid Direct3D 9 filter"},
      {"filter=0;mip=none", "either --filter"},
      {"bias=1,5", "'1,5' is not a number"},
      {"bias=16", "outside"},
      {"anisotropy=-1", "whole number"},
      {"border=1,2", "R,G,B"},
      {"border=1,2,3,4,5", "R,G,B"},
      {"kernel=8x1", "from 1 to 7"},
      {"max-lod", "--max-lod"},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(rows); i++) {
      struct sampler_options options = {0};
      struct error error;

      assert_false(sampler_options_parse(&options, rows[i][0], &error));
      assert_non_null(strstr(error.message, rows[i][1]));
   }
}

static struct sampler_desc
overridden(uint32_t filter, const char *text)
{
   const struct sampler_options options = parsed(text);
   D3D10_DDI_SAMPLER_DESC in = sampler_d3d10_empty_slot;
   struct sampler_desc desc;
   struct error error;

   in.Filter = filter;
   assert_true(sampler_from_d3d10(&in, &desc, &error));
   sampler_options_override(&options, &desc);
   return desc;
}

static void
overrides(void **unused)
{
   assert_int_equal(overridden(0x15, "filter=anisotropic").max_anisotropy, 16);
   assert_int_equal(overridden(0x15, "anisotropy=4").min, SAMPLER_FILTER_ANISOTROPIC);
   assert_int_equal(overridden(0x00, "anisotropy=4").min, SAMPLER_FILTER_POINT);
   assert_int_equal(overridden(0x95, "filter=0x100").reduction, SAMPLER_REDUCTION_COMPARISON);
   assert_int_equal(overridden(0x15, "filter=0x80").reduction, SAMPLER_REDUCTION_AVERAGE);
   assert_int_equal(overridden(0x15, "mip=none").mip, SAMPLER_MIP_NONE);
   assert_int_equal(overridden(0x80000000, "filter=0").min, SAMPLER_FILTER_MONO);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(ordinary_filters),
      cmocka_unit_test(text_filter),
      cmocka_unit_test(only_37_filters_are_valid),
      cmocka_unit_test(other_members),
      cmocka_unit_test(both_defaults),
      cmocka_unit_test(errors_name_the_member),
      cmocka_unit_test(d3d9_filters),
      cmocka_unit_test(d3d9_other_states),
      cmocka_unit_test(gl_states),
      cmocka_unit_test(options_as_users_type_them),
      cmocka_unit_test(bad_options_name_the_cause),
      cmocka_unit_test(overrides),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
