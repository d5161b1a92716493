/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/fixture.h"

#include <malloc.h>

static void
quad_shifted_by_half_a_pixel_copies_exactly(void **state)
{
   D3DCOLOR texels[TARGET_SIZE * TARGET_SIZE], pixels[TARGET_SIZE * TARGET_SIZE];

   for (unsigned i = 0; i < COUNT(texels); i++)
      texels[i] = i * 2654435761u;
   CALL(SetTexture, 0,
        new_texture(D3DDDIFMT_A8R8G8B8, TARGET_SIZE, TARGET_SIZE, texels, 4 * TARGET_SIZE,
                    TARGET_SIZE));

   for (UINT filter = D3DTEXF_POINT; filter <= D3DTEXF_LINEAR; filter++) {
      clear(D3DCLEAR_TARGET, BACKGROUND, 0, 0);
      set_filters(0, filter, filter, D3DTEXF_NONE);
      draw_rect(-0.5f, -0.5f, TARGET_SIZE - 0.5f, TARGET_SIZE - 0.5f, 1);
      assert_true(weft_d3d9_read(device, target, 0, pixels, 4 * TARGET_SIZE, TARGET_SIZE, 1));
      assert_memory_equal(pixels, texels, sizeof(texels));
   }
}

/* Black, then white. */
static void
bind_ramp(void)
{
   CALL(SetTexture, 0, new_texture(D3DDDIFMT_A8R8G8B8, 2, 1, (D3DCOLOR[]){BLACK, WHITE}, 8, 1));
}

/* One colour a level, from 16x16 down. */
static const D3DCOLOR level_colors[] = {RED, GREEN, BLUE, WHITE, BLACK};

static void
bind_levels(void)
{
   HANDLE texture = new_image(D3DDDIFMT_A8R8G8B8, {.Texture = 1}, 16, 16, 1, 5);

   for (UINT i = 0; i < 5; i++)
      fill_level(texture, i, 16 >> i, 16 >> i, 1, level_colors[i]);
   CALL(SetTexture, 0, texture);
}

/* At a fraction of 0.25, the Gaussian's weight is 0.2022. */
static void
each_mag_filter_has_its_weights(void **state)
{
   static const struct {
      UINT filter;
      D3DCOLOR color;
   } cases[] = {
      {D3DTEXF_NONE, BLACK},
      {D3DTEXF_POINT, BLACK},
      {D3DTEXF_LINEAR, 0xff404040},
      {D3DTEXF_ANISOTROPIC, 0xff404040},
      {D3DTEXF_PYRAMIDALQUAD, 0xff404040},
      {D3DTEXF_GAUSSIANQUAD, 0xff343434},
      {4, BLACK},
      {5, BLACK},
      {9, BLACK},
      {15, BLACK},
   };

   bind_ramp();
   for (unsigned i = 0; i < COUNT(cases); i++) {
      set_filters(0, cases[i].filter, cases[i].filter, D3DTEXF_NONE);
      draw_sample(0.375f, 0.5f, 0);
      expect_center(cases[i].color, 1);
   }
}

static void
filter_of_16_or_more_leaves_the_earlier_one(void **state)
{
   bind_ramp();
   set_filters(0, D3DTEXF_LINEAR, D3DTEXF_LINEAR, D3DTEXF_NONE);
   set_filters(0, 0x11, 0x11, 0x12);
   draw_sample(0.375f, 0.5f, 0);
   expect_center(0xff404040, 1);
}

static void
address_above_5_wraps_and_border_has_its_colour(void **state)
{
   bind_ramp();
   set_stage(0, D3DDDITSS_BORDERCOLOR, 0x12345678);
   set_stage(0, D3DDDITSS_ADDRESSU, D3DTADDRESS_BORDER);
   draw_sample(1.25f, 0.5f, 0);
   expect_center(0x12345678, 0);

   set_stage(0, D3DDDITSS_ADDRESSU, 6);
   draw_sample(1.25f, 0.5f, 0);
   expect_center(BLACK, 0);
}

/* Four texels a pixel across and one down: level 2 if isotropic, and level 0 with four taps. */
static void
anisotropy_above_the_cap_acts_as_1(void **state)
{
   bind_levels();
   set_filters(0, D3DTEXF_ANISOTROPIC, D3DTEXF_LINEAR, D3DTEXF_POINT);
   set_stage(0, D3DDDITSS_MAXANISOTROPY, 16);
   draw_rect(6, 0, 10, 16, 1);
   expect_center(RED, 0);

   set_stage(0, D3DDDITSS_MAXANISOTROPY, 17);
   draw_rect(6, 0, 10, 16, 1);
   expect_center(BLUE, 0);
}

static void
anisotropic_mip_filter_is_linear(void **state)
{
   bind_levels();
   set_filters(0, D3DTEXF_POINT, D3DTEXF_POINT, D3DTEXF_ANISOTROPIC);
   set_stage(0, D3DDDITSS_MIPMAPLODBIAS, float_bits(0.5f));
   draw_quad(0, WHITE);
   expect_center(0xff808000, 2);
}

static void
max_mip_level_applies_only_with_a_mip_filter(void **state)
{
   bind_levels();
   set_stage(0, D3DDDITSS_MAXMIPLEVEL, 2);
   draw_quad(0, WHITE);
   expect_center(RED, 0);

   set_stage(0, D3DDDITSS_MIPFILTER, D3DTEXF_POINT);
   draw_quad(0, WHITE);
   expect_center(BLUE, 0);
   draw_rect(0, 0, 16, 16, 8);
   expect_center(WHITE, 0);
}

/* Unbiased, the quad reads level 1. */
static void
any_bits_make_a_bias(void **state)
{
   static const struct {
      UINT bits, level;
   } cases[] = {
      {0x7fc00000, 1}, {0xffffffff, 1}, {0x7f800000, 4}, {0xff800000, 0},
      {0x7f7fffff, 4}, {0x00000001, 1}, {0x40000000, 3},
   };

   bind_levels();
   set_stage(0, D3DDDITSS_MIPFILTER, D3DTEXF_POINT);
   for (unsigned i = 0; i < COUNT(cases); i++) {
      set_stage(0, D3DDDITSS_MIPMAPLODBIAS, cases[i].bits);
      draw_rect(0, 0, 16, 16, 2);
      expect_center(level_colors[cases[i].level], 0);
   }
}

/* A compiled variant takes far more than the 400 bytes a draw that this allows. */
static void
ten_thousand_biases_draw_in_bounded_memory(void **state)
{
   size_t before_B = 0;

   bind_levels();
   set_stage(0, D3DDDITSS_MIPFILTER, D3DTEXF_POINT);
   for (unsigned i = 0; i < 10000; i++) {
      set_stage(0, D3DDDITSS_MIPMAPLODBIAS, float_bits(i % 4 + i * 1e-5f));
      draw_quad(0, WHITE);
      expect_center(level_colors[i % 4], 0);
      if (i == 10)
         before_B = mallinfo2().uordblks;
   }
   assert_true(mallinfo2().uordblks < before_B + (4 << 20));
}

static void
any_non_zero_value_turns_srgb_on(void **state)
{
   static const UINT values[] = {1, 0, 2, 3, 100};

   CALL(SetTexture, 0, new_texture(D3DDDIFMT_A8R8G8B8, 1, 1, &(D3DCOLOR){0x7f7f7f7f}, 4, 1));
   for (unsigned i = 0; i < COUNT(values); i++) {
      set_stage(0, D3DDDITSS_SRGBTEXTURE, values[i]);
      draw_quad(0, WHITE);
      expect_center(values[i] ? 0x7f363636 : 0x7f7f7f7f, 1);
   }
}

/* 15/31 and 31/63 decode to 0.199 and 0.207. */
static void
sixteen_bit_colours_decode_as_srgb(void **state)
{
   static const struct {
      D3DDDIFORMAT format;
      uint16_t texel;
      D3DCOLOR expected;
   } cases[] = {
      {D3DDDIFMT_R5G6B5, 0x7bff, 0xff3335ff},
      {D3DDDIFMT_X1R5G5B5, 0x3c1f, 0xff3300ff},
      {D3DDDIFMT_A1R5G5B5, 0x7de0, 0x00ff3300},
   };

   set_stage(0, D3DDDITSS_SRGBTEXTURE, TRUE);
   for (unsigned i = 0; i < COUNT(cases); i++) {
      CALL(SetTexture, 0, new_texture(cases[i].format, 1, 1, &cases[i].texel, 2, 1));
      draw_quad(0, WHITE);
      expect_center(cases[i].expected, 1);
   }
}

static void
cube_filtering_stays_in_one_face(void **state)
{
   HANDLE cube = new_image(D3DDDIFMT_A8R8G8B8, {.CubeMap = 1}, 4, 4);

   for (UINT face = 0; face < 6; face++)
      fill_level(cube, face, 4, 4, 1, face ? BLUE : RED);
   CALL(SetTexture, 0, cube);
   set_filters(0, D3DTEXF_LINEAR, D3DTEXF_LINEAR, D3DTEXF_NONE);
   draw_sample(1, 0, 0.999f);
   expect_center(RED, 0);
}

static void
bind_depth_texture(D3DDDIFORMAT format, float depth)
{
   HANDLE texture = new_depth_buffer(format);

   clear(D3DCLEAR_ZBUFFER, 0, depth, 0);
   CALL(SetDepthStencil, &(D3DDDIARG_SETDEPTHSTENCIL){NULL});
   CALL(SetTexture, 0, texture);
}

static void
shadow_maps_compare_a_clamped_reference(void **state)
{
   bind_depth_texture(D3DDDIFMT_D24S8, 0.5f);
   draw_sample(0.5f, 0.5f, 0.4f);
   expect_center(WHITE, 0);
   draw_sample(0.5f, 0.5f, 0.6f);
   expect_center(0, 0);

   bind_depth_texture(D3DDDIFMT_D24S8, 1);
   draw_sample(0.5f, 0.5f, 1.5f);
   expect_center(WHITE, 0);
}

static void
raw_depth_formats_return_depth(void **state)
{
   bind_depth_texture(WEFT_D3DFMT_INTZ, 0.25f);
   draw_sample(0.5f, 0.5f, 1);
   expect_center(0x40404040, 0);

   for (unsigned i = 0; i < 2; i++) {
      bind_depth_texture(i ? WEFT_D3DFMT_DF24 : WEFT_D3DFMT_DF16, 0.25f);
      draw_sample(0.5f, 0.5f, 1);
      expect_center(0xff400000, 0);
   }
}

static void
fetch4_applies_only_to_one_channel(void **state)
{
   set_stage(0, D3DDDITSS_MIPMAPLODBIAS, WEFT_D3D9_FETCH4_ON);
   CALL(SetTexture, 0, new_texture(D3DDDIFMT_R32F, 2, 2, (float[]){0.2f, 0.4f, 0.6f, 0.8f}, 8, 2));
   draw_sample(0.25f, 0.25f, 0);
   expect_center(0x336699cc, 0);

   CALL(SetTexture, 0, new_texture(D3DDDIFMT_A8, 2, 2, (uint8_t[]){1, 2, 3, 4}, 2, 2));
   draw_sample(0.25f, 0.25f, 0);
   expect_center(0x01020304, 0);

   bind_ramp();
   draw_sample(0.25f, 0.25f, 0);
   expect_center(BLACK, 0);
}

static void
convolution_averages_the_kernel(void **state)
{
   CALL(SetTexture, 0, new_texture(D3DDDIFMT_A1, 8, 4, (uint8_t[]){0xc0, 0x80, 0x00, 0x00}, 1, 4));
   set_filters(0, D3DTEXF_CONVOLUTIONMONO, D3DTEXF_CONVOLUTIONMONO, D3DTEXF_NONE);
   draw_sample(1.5f / 8, 0.5f / 4, 0);
   expect_center(WHITE, 1);

   CALL(SetConvolutionKernelMono, &(D3DDDIARG_SETCONVOLUTIONKERNELMONO){3, 3});
   draw_sample(1.5f / 8, 1.5f / 4, 0);
   expect_center(0x55555555, 2);

   expect_invalid(TRY(SetConvolutionKernelMono, &(D3DDDIARG_SETCONVOLUTIONKERNELMONO){8, 1}),
                  "8x1");
   bind_ramp();
   expect_invalid(TRY(DrawPrimitive, &(D3DDDIARG_DRAWPRIMITIVE){D3DPT_POINTLIST, 0, 1}, NULL),
                  "A1");
}

static void
vertex_stage_sees_what_was_just_rendered(void **state)
{
   HANDLE texture = new_image(D3DDDIFMT_A8R8G8B8, {.Texture = 1, .RenderTarget = 1}, 16, 16);

   CALL(SetTexture, D3DVERTEXTEXTURESAMPLER1, texture);
   for (unsigned i = 0; i < 2; i++) {
      set_vertex_shader(NULL);
      set_target(texture, 16, 16);
      draw_quad(0, level_colors[i]);

      set_target(target, TARGET_SIZE, TARGET_SIZE);
      set_vertex_shader("vs_3_0\ndcl_position v0\ndcl_2d s1\ndcl_position o0\ndcl_color o1\n"
                        "mov o0, v0\ntexldl o1, c0, s1\n");
      draw_quad(0, WHITE);
      expect_center(level_colors[i], 0);
   }
}

static void
validation_refuses_no_filter_with_or_without_a_texture(void **state)
{
   D3DDDIARG_VALIDATETEXTURESTAGESTATE validation = {0};

   CALL(ValidateDevice, &validation);
   assert_int_equal(validation.NumPasses, 1);

   set_stage(0, D3DDDITSS_MAGFILTER, D3DTEXF_NONE);
   expect_failure(TRY(ValidateDevice, &validation), 0x88760822, "mag filter 0");
   bind_ramp();
   expect_failure(TRY(ValidateDevice, &validation), 0x88760822, "mag filter 0");
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      D3D9_TEST(quad_shifted_by_half_a_pixel_copies_exactly),
      D3D9_TEST(each_mag_filter_has_its_weights),
      D3D9_TEST(filter_of_16_or_more_leaves_the_earlier_one),
      D3D9_TEST(address_above_5_wraps_and_border_has_its_colour),
      D3D9_TEST(anisotropy_above_the_cap_acts_as_1),
      D3D9_TEST(anisotropic_mip_filter_is_linear),
      D3D9_TEST(max_mip_level_applies_only_with_a_mip_filter),
      D3D9_TEST(any_bits_make_a_bias),
      D3D9_TEST(ten_thousand_biases_draw_in_bounded_memory),
      D3D9_TEST(any_non_zero_value_turns_srgb_on),
      D3D9_TEST(sixteen_bit_colours_decode_as_srgb),
      D3D9_TEST(cube_filtering_stays_in_one_face),
      D3D9_TEST(shadow_maps_compare_a_clamped_reference),
      D3D9_TEST(raw_depth_formats_return_depth),
      D3D9_TEST(fetch4_applies_only_to_one_channel),
      D3D9_TEST(convolution_averages_the_kernel),
      D3D9_TEST(vertex_stage_sees_what_was_just_rendered),
      D3D9_TEST(validation_refuses_no_filter_with_or_without_a_texture),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
