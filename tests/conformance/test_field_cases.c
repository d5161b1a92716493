/* SPDX-License-Identifier: MIT */

/* Inputs that real programs send, and that other implementations have got wrong. */

#include <malloc.h>
#include <string.h>

#include "scene.h"

#define D3DFMT_R32F    114
#define D3DTEXF_LINEAR 2

static void
anisotropy_of_zero_acts_as_one(void **state)
{
   scene_start_levels(FILTER_ANISOTROPIC, REFERENCE_2D);
   scene.d3d10.max_anisotropy = 0;
   scene_place((struct operands){.ddx = {16 / 64.0f}, .ddy = {0, 2 / 64.0f}});
   assert_near(scene_draw(), 4, 2.0 / 256);
}

/* +X holds 1 and the rest 0. The direction is 0.002 of a texel short of the edge. */
static void
cube_edges_blend_only_in_d3d10(void **state)
{
   scene_start(FILTER_BILINEAR, DXGI_FORMAT_R32_FLOAT, REFERENCE_CUBE, 4, 4, 1);
   scene_fill(0, 1);
   scene_place((struct operands){{1, 0, 0.999f}});
   assert_near(scene_draw(), 0.502, 0.6 / 256);

   scene_use_d3d9(D3DFMT_R32F, D3DTEXF_LINEAR);
   assert_near(scene_draw(), 1, 0);
}

static void
reference_beyond_the_far_plane_is_clamped(void **state)
{
   scene_start(FILTER_COMPARISON | FILTER_BILINEAR, DXGI_FORMAT_R24_UNORM_X8_TYPELESS, REFERENCE_2D,
               4, 4, 1);
   memset(scene.texels, 0xff, scene.texels_B);
   scene.instruction = INSTRUCTION_SAMPLE_C;
   scene_place((struct operands){{0.5f, 0.5f}, .compare = 1.5f});
   assert_near(scene_draw(), 1, 0);
}

static void
one_to_one_quad_is_an_exact_copy(void **state)
{
   static const uint32_t filters[] = {FILTER_POINT, FILTER_BILINEAR, FILTER_TRILINEAR,
                                      FILTER_ANISOTROPIC, FILTER_MAXIMUM | FILTER_TRILINEAR};
   struct random random = {1};
   uint32_t source[TRIAL_PIXELS];

   for (unsigned i = 0; i < TRIAL_PIXELS; i++)
      source[i] = random_next(&random);
   for (unsigned i = 0; i < sizeof(filters) / sizeof(*filters); i++) {
      uint32_t result[TRIAL_PIXELS] = {0};
      scene_blit(filters[i], 0, source, result);
      assert_memory_equal(result, source, sizeof(source));
   }
}

/* A shader variant for each would hold tens of megabytes, even within llvmpipe's limit. */
static void
ten_thousand_biases_take_no_memory(void **state)
{
   const unsigned warm_up = 100;
   size_t before_B = 0;

   scene_start(FILTER_TRILINEAR, DXGI_FORMAT_R32_FLOAT, REFERENCE_2D, 2, 2, 2);
   scene_fill(1, 1);
   scene_place((struct operands){.ddx = {0.5f}, .ddy = {0, 0.5f}});

   for (unsigned i = 0; i < 10000; i++) {
      if (i == warm_up)
         before_B = mallinfo2().uordblks;
      scene.d3d10.lod_bias = i / 10000.0f;
      assert_near(scene_draw(), i / 10000.0, 2.0 / 256);
   }
   assert_in_range(mallinfo2().uordblks, 0, before_B + (4 << 20));
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(anisotropy_of_zero_acts_as_one),
      cmocka_unit_test(cube_edges_blend_only_in_d3d10),
      cmocka_unit_test(reference_beyond_the_far_plane_is_clamped),
      cmocka_unit_test(one_to_one_quad_is_an_exact_copy),
      cmocka_unit_test(ten_thousand_biases_take_no_memory),
   };
   return cmocka_run_group_tests(tests, NULL, scene_teardown);
}
