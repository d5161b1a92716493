/* SPDX-License-Identifier: MIT */

#include "support/ddi9.h"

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
      D3D9_TEST(ten_thousand_biases_draw_in_bounded_memory),
      D3D9_TEST(convolution_averages_the_kernel),
      D3D9_TEST(validation_refuses_no_filter_with_or_without_a_texture),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
