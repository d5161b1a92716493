/* SPDX-License-Identifier: MIT */

/* One-bit textures, validation, and sampling that takes a loop to check. */

#include "support/api9.h"

static const D3DCOLOR level_colors[] = {RED, GREEN, BLUE, WHITE};

static void
set_sampler(D3DSAMPLERSTATETYPE state, DWORD value)
{
   CALL(SetSamplerState, 0, state, value);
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
validation_refuses_no_filter(void **state)
{
   DWORD passes = 0;

   CALL(ValidateDevice, &passes);
   assert_int_equal(passes, 1);
   set_sampler(D3DSAMP_MAGFILTER, D3DTEXF_NONE);
   assert_result(TRY(ValidateDevice, &passes), 0x88760822);
   bind_ramp();
   assert_result(TRY(ValidateDevice, &passes), 0x88760822);
}

/* A compilation for each would take far longer than the test may. */
static void
ten_thousand_biases_all_draw(void **state)
{
   bind_levels();
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   for (int i = 1; i <= 10000; i++) {
      set_sampler(D3DSAMP_MIPMAPLODBIAS, float_bits(i * 0.0003f));
      draw_mapped(1, 1);
      if (i % 3333 == 0)
         expect_center(level_colors[i / 3333]);
   }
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

static void
automatic_mips_follow_a_target_that_stays_bound(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(SIDE, SIDE, 0, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8,
                  D3DPOOL_DEFAULT);

   CALL(SetRenderTarget, 0, level_of(texture, 0));
   draw_color(GREEN, 0);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   draw_mapped(SIDE, SIDE);
   expect_center(GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      EX_TEST(convolution_averages_the_kernel),
      EX_TEST(composed_rectangles_can_be_sampled),
      TEST(validation_refuses_no_filter),
      TEST(ten_thousand_biases_all_draw),
      TEST(shifted_quad_copies_exactly),
      TEST(automatic_mips_follow_a_target_that_stays_bound),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
