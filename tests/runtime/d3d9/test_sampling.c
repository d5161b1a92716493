/* SPDX-License-Identifier: MIT */

/* Every filter type, and the sampler inputs that other implementations have got wrong. */

#include "runtime/d3d9/fixture.h"

#include <math.h>
#include <string.h>

#define GREY(level) (BLACK | (level) * 0x010101u)

static const D3DCOLOR level_colors[] = {RED, GREEN, BLUE, WHITE};

static void
set_sampler(D3DSAMPLERSTATETYPE state, DWORD value)
{
   CALL(SetSamplerState, 0, state, value);
}

static DWORD
bits_of(float value)
{
   DWORD bits;

   memcpy(&bits, &value, sizeof(bits));
   return bits;
}

static IDirect3DTexture9 *
bind_dynamic(UINT width, UINT height, UINT levels, D3DFORMAT format)
{
   IDirect3DTexture9 *texture =
      new_texture(width, height, levels, D3DUSAGE_DYNAMIC, format, D3DPOOL_DEFAULT);

   bind_texture(texture);
   return texture;
}

static void
bind_ramp(void)
{
   write_level(bind_dynamic(2, 1, 1, D3DFMT_A8R8G8B8), 0, (D3DCOLOR[]){BLACK, WHITE}, 8);
}

static void
bind_levels(void)
{
   IDirect3DTexture9 *texture = bind_dynamic(SIDE, SIDE, 4, D3DFMT_A8R8G8B8);

   for (UINT level = 0; level < 4; level++)
      fill_level(texture, level, level_colors[level], 0);
}

/* A quarter of the way from the ramp's black texel to its white one. */
#define expect_ramp(level)                \
   do {                                   \
      draw_sample(0.375f, 0.5f, 0);       \
      expect_pixel(0, 0, GREY(level), 1); \
   } while (0)

/* docs/sampling.md gives the Gaussian's weight at a quarter as 0.2022. */
static void
each_filter_weighs_two_texels_its_own_way(void **state)
{
   static const DWORD cases[][2] = {
      {D3DTEXF_NONE, 0},         {D3DTEXF_POINT, 0},          {D3DTEXF_LINEAR, 64},
      {D3DTEXF_ANISOTROPIC, 64}, {D3DTEXF_PYRAMIDALQUAD, 64}, {D3DTEXF_GAUSSIANQUAD, 52},
   };

   bind_ramp();
   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      set_filters(cases[i][0], D3DTEXF_NONE);
      expect_ramp(cases[i][1]);
   }
}

static void
convolution_averages_the_kernel(void **state)
{
   write_level(bind_dynamic(8, 4, 1, D3DFMT_A1), 0, (BYTE[]){0xc0, 0x80, 0x00, 0x00}, 1);
   set_filters(D3DTEXF_CONVOLUTIONMONO, D3DTEXF_NONE);
   CALL(SetConvolutionMonoKernel, 3, 3, NULL, NULL);
   draw_sample(1.5f / 8, 1.5f / 4, 0);
   expect_pixel(0, 0, 0x55555555, 1);

   INVALID(TRY(SetConvolutionMonoKernel, 8, 1, NULL, NULL));
   INVALID(TRY(SetConvolutionMonoKernel, 1, 1, &(float){1}, NULL));
}

static void
composed_rectangles_can_be_sampled(void **state)
{
   static const USHORT glyphs[][4] = {{0, 0, 2, 1}};
   static const SHORT places[][4] = {{0, 0, 1, 0}, {0, 0, 4, 0}};
   IDirect3DTexture9 *font = bind_dynamic(8, 1, 1, D3DFMT_A1);
   IDirect3DTexture9 *page = bind_dynamic(8, 1, 1, D3DFMT_A1);

   write_level(font, 0, &(BYTE){0xc0}, 1);
   write_level(page, 0, &(BYTE){0x80}, 1);
   CALL(ComposeRects, level_of(font, 0), level_of(page, 0), new_buffer(glyphs, sizeof(glyphs), 0),
        2, new_buffer(places, sizeof(places), 0), D3DCOMPOSERECTS_OR, 1, 0);

   set_filters(D3DTEXF_CONVOLUTIONMONO, D3DTEXF_NONE);
   draw_mapped(2, SIDE);
   for (UINT x = 0; x < 8; x++)
      expect_pixel(x, 0, 0xb6 << x & 0x80 ? WHITE : 0, 1);
}

static void
unknown_address_mode_wraps(void **state)
{
   bind_ramp();
   set_sampler(D3DSAMP_ADDRESSU, D3DTADDRESS_CLAMP);
   draw_sample(1.25f, 0.5f, 0);
   expect_center(WHITE);
   set_sampler(D3DSAMP_ADDRESSU, 6);
   draw_sample(1.25f, 0.5f, 0);
   expect_center(BLACK);
}

static void
anisotropy_above_the_cap_is_one(void **state)
{
   bind_levels();
   set_filters(D3DTEXF_ANISOTROPIC, D3DTEXF_POINT);
   set_sampler(D3DSAMP_MAXANISOTROPY, 16);
   draw_mapped(4, 1);
   expect_center(level_colors[0]);
   set_sampler(D3DSAMP_MAXANISOTROPY, 17);
   draw_mapped(4, 1);
   expect_center(level_colors[2]);
}

static void
filter_of_16_or_more_keeps_the_earlier_one(void **state)
{
   bind_ramp();
   set_filters(0x12, D3DTEXF_NONE);
   expect_ramp(0);
   set_filters(D3DTEXF_LINEAR, D3DTEXF_NONE);
   set_filters(0x11, D3DTEXF_NONE);
   expect_ramp(64);
}

static void
unassigned_filters_are_point(void **state)
{
   bind_ramp();
   for (DWORD filter = 4; filter < 16; filter += filter == 5 ? 4 : 1) {
      set_filters(D3DTEXF_LINEAR, D3DTEXF_NONE);
      set_filters(filter, D3DTEXF_NONE);
      expect_ramp(0);
   }
}

static void
anisotropic_mip_filter_is_linear(void **state)
{
   bind_levels();
   set_filters(D3DTEXF_POINT, D3DTEXF_ANISOTROPIC);
   set_sampler(D3DSAMP_MIPMAPLODBIAS, bits_of(0.5f));
   draw_mapped(1, 1);
   expect_pixel(0, 0, 0xff808000, 1);
}

static void
validation_refuses_no_filter(void **state)
{
   DWORD passes = 0;

   CALL(ValidateDevice, &passes);
   assert_int_equal(passes, 1);
   set_sampler(D3DSAMP_MAGFILTER, D3DTEXF_NONE);
   expect_result(TRY(ValidateDevice, &passes), 0x88760822);
   bind_ramp();
   expect_result(TRY(ValidateDevice, &passes), 0x88760822);
}

static void
max_mip_level_needs_a_mip_filter(void **state)
{
   bind_levels();
   set_sampler(D3DSAMP_MAXMIPLEVEL, 2);
   draw_mapped(1, 1);
   expect_center(level_colors[0]);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   draw_mapped(1, 1);
   expect_center(level_colors[2]);
   draw_mapped(8, 8);
   expect_center(level_colors[3]);
}

static void
any_bias_is_defined(void **state)
{
   static const struct {
      float bias;
      UINT level;
   } cases[] = {{NAN, 1}, {INFINITY, 3}, {-INFINITY, 0}, {1e30f, 3}, {1e-40f, 1}};

   bind_levels();
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      set_sampler(D3DSAMP_MIPMAPLODBIAS, bits_of(cases[i].bias));
      draw_mapped(2, 2);
      expect_center(level_colors[cases[i].level]);
   }
}

/* A compilation for each would take far longer than the test may. */
static void
ten_thousand_biases_all_draw(void **state)
{
   bind_levels();
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   for (int i = 1; i <= 10000; i++) {
      set_sampler(D3DSAMP_MIPMAPLODBIAS, bits_of(i * 0.0003f));
      draw_mapped(1, 1);
      if (i % 3333 == 0)
         expect_center(level_colors[i / 3333]);
   }
}

static void
any_srgb_value_but_zero_is_on(void **state)
{
   static const DWORD values[] = {2, 0, 3, 100};

   fill_level(bind_dynamic(1, 1, 1, D3DFMT_A8R8G8B8), 0, GREY(0x80), 0);
   for (size_t i = 0; i < ARRAYSIZE(values); i++) {
      set_sampler(D3DSAMP_SRGBTEXTURE, values[i]);
      draw_sample(0, 0, 0);
      expect_center(values[i] ? GREY(0x37) : GREY(0x80));
   }
}

static void
cube_filter_stays_in_one_face(void **state)
{
   IDirect3DCubeTexture9 *cube;
   D3DLOCKED_RECT locked;

   CALL(CreateCubeTexture, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &cube, NULL);
   for (UINT face = 0; face < 6; face++) {
      OK(IDirect3DCubeTexture9_LockRect(cube, face, 0, &locked, NULL, 0));
      *(D3DCOLOR *)locked.pBits = face == D3DCUBEMAP_FACE_POSITIVE_X ? RED : BLUE;
      OK(IDirect3DCubeTexture9_UnlockRect(cube, face, 0));
   }
   bind_texture(keep(cube));
   set_filters(D3DTEXF_LINEAR, D3DTEXF_NONE);
   draw_sample(1, 0, 0.999f);
   expect_center(RED);
}

static void
shadow_reference_is_clamped(void **state)
{
   IDirect3DTexture9 *map =
      new_texture(SIDE, SIDE, 1, D3DUSAGE_DEPTHSTENCIL, D3DFMT_D24S8, D3DPOOL_DEFAULT);
   IDirect3DSurface9 *depth = level_of(map, 0);

   set_pixel_shader("ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmov oC0, r0\n");
   bind_texture(map);
   for (int i = 0; i < 2; i++) {
      CALL(SetDepthStencilSurface, depth);
      CALL(Clear, 0, NULL, D3DCLEAR_ZBUFFER, 0, i ? 0.5f : 1.0f, 0);
      CALL(SetDepthStencilSurface, NULL);
      draw_sample(0.5f, 0.5f, 1.5f);
      expect_center(i ? 0 : WHITE);
   }
}

static void
fetch4_applies_only_to_one_channel(void **state)
{
   write_level(bind_dynamic(2, 2, 1, D3DFMT_R32F), 0, (float[]){0.2f, 0.4f, 0.6f, 0.8f}, 8);
   set_sampler(D3DSAMP_MIPMAPLODBIAS, MAKEFOURCC('G', 'E', 'T', '4'));
   draw_sample(0.25f, 0.25f, 0);
   expect_center(0x336699cc);

   bind_ramp();
   draw_sample(0.75f, 0.5f, 0);
   expect_center(WHITE);
}

static void
shifted_quad_copies_exactly(void **state)
{
   D3DCOLOR texels[SIDE * SIDE];

   for (UINT i = 0; i < ARRAYSIZE(texels); i++)
      texels[i] = i * 0x9e3779b1;
   write_level(bind_dynamic(SIDE, SIDE, 1, D3DFMT_A8R8G8B8), 0, texels, sizeof(D3DCOLOR[SIDE]));
   set_filters(D3DTEXF_LINEAR, D3DTEXF_NONE);
   draw_mapped(1, 1);
   for (UINT i = 0; i < ARRAYSIZE(texels); i++)
      expect_pixel(i % SIDE, i / SIDE, texels[i], 0);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(each_filter_weighs_two_texels_its_own_way),
      EX_TEST(convolution_averages_the_kernel),
      EX_TEST(composed_rectangles_can_be_sampled),
      TEST(unknown_address_mode_wraps),
      TEST(anisotropy_above_the_cap_is_one),
      TEST(filter_of_16_or_more_keeps_the_earlier_one),
      TEST(unassigned_filters_are_point),
      TEST(anisotropic_mip_filter_is_linear),
      TEST(validation_refuses_no_filter),
      TEST(max_mip_level_needs_a_mip_filter),
      TEST(any_bias_is_defined),
      TEST(ten_thousand_biases_all_draw),
      TEST(any_srgb_value_but_zero_is_on),
      TEST(cube_filter_stays_in_one_face),
      TEST(shadow_reference_is_clamped),
      TEST(fetch4_applies_only_to_one_channel),
      TEST(shifted_quad_copies_exactly),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
