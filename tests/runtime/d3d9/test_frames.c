/* SPDX-License-Identifier: MIT */

/* What Present shows. test_tools.py reads the frames of the gamma case. */

#include "support/api9.h"

/* Takes a screenshot as programs do. */
static D3DCOLOR
shown_pixel(UINT x, UINT y)
{
   const RECT pixel = {x, y, x + 1, y + 1};
   IDirect3DSurface9 *screen;
   D3DLOCKED_RECT locked;

   CALL(CreateOffscreenPlainSurface, 64, 64, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, &screen, NULL);
   CALL(GetFrontBufferData, 0, keep(screen));
   OK(IDirect3DSurface9_LockRect(screen, &locked, &pixel, D3DLOCK_READONLY));

   const D3DCOLOR color = *(const D3DCOLOR *)locked.pBits;

   OK(IDirect3DSurface9_UnlockRect(screen));
   return color;
}

/* Red, with a green quarter at the bottom right. */
static void
paint(void)
{
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0);
   CALL(Clear, 1, &(D3DRECT){SIDE / 2, SIDE / 2, SIDE, SIDE}, D3DCLEAR_TARGET, GREEN, 0, 0);
}

static void
reset_to(D3DPRESENT_PARAMETERS parameters, BOOL windowed)
{
   parameters.Windowed = windowed;
   parameters.BackBufferWidth = 640;
   parameters.BackBufferHeight = 480;
   parameters.BackBufferFormat = D3DFMT_X8R8G8B8;
   CALL(Reset, &parameters);
}

static void
present_linear(void)
{
   IDirect3DSwapChain9 *chain;

   CALL(GetSwapChain, 0, &chain);
   OK(IDirect3DSwapChain9_Present(chain, NULL, NULL, NULL, NULL, D3DPRESENT_LINEAR_CONTENT));
   IDirect3DSwapChain9_Release(chain);
}

static void
screenshot_goes_to_a_scratch_surface(void **state)
{
   paint();
   CALL(Present, NULL, NULL, NULL, NULL);
   assert_int_equal(shown_pixel(0, 0), RED);
   assert_int_equal(shown_pixel(SIDE - 1, SIDE - 1), GREEN);
}

static void
source_rectangle_is_clipped_and_stretched(void **state)
{
   paint();
   CALL(Present, &(RECT){SIDE / 2, SIDE / 2, 1000, 1000}, NULL, NULL, NULL);
   assert_int_equal(shown_pixel(0, 0), GREEN);
}

static void
destination_rectangle_leaves_the_rest(void **state)
{
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, BLUE, 0, 0);
   CALL(Present, NULL, NULL, NULL, NULL);
   paint();
   CALL(Present, NULL, &(RECT){0, 0, 4, 4}, NULL, NULL);
   CALL(Present, NULL, &(RECT){100, 100, 200, 200}, NULL, NULL);
   assert_int_equal(shown_pixel(1, 1), RED);
   assert_int_equal(shown_pixel(3, 3), GREEN);
   assert_int_equal(shown_pixel(4, 4), BLUE);
}

/* The sRGB curve takes 0x37 / 255 to 0x80 / 255. */
static void
linear_content_is_encoded_in_a_window(void **state)
{
   reset_to(usual_parameters(), TRUE);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, 0xff3700ff, 0, 0);
   present_linear();
   assert_int_equal(shown_pixel(1, 1), 0xff8000ff);
   assert_int_equal(read_pixel(1, 1) | BLACK, 0xff3700ff);
   CALL(Present, NULL, NULL, NULL, NULL);
   assert_int_equal(shown_pixel(1, 1), 0xff3700ff);

   reset_to(usual_parameters(), FALSE);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, 0xff3700ff, 0, 0);
   present_linear();
   assert_int_equal(shown_pixel(1, 1), 0xff3700ff);
}

static void
multisampled_frame_takes_rectangles(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   parameters.MultiSampleType = D3DMULTISAMPLE_4_SAMPLES;
   CALL(Reset, &parameters);
   paint();
   CALL(Present, &(RECT){SIDE / 2, SIDE / 2, SIDE, SIDE}, NULL, NULL, NULL);
   assert_int_equal(shown_pixel(0, 0), GREEN);
}

/* One frame in a window, and one on a full screen. */
static void
gamma_ramp_leaves_screenshots_alone(void **state)
{
   D3DGAMMARAMP ramp;
   D3DCAPS9 caps;

   CALL(GetDeviceCaps, &caps);
   assert_true(caps.Caps2 & D3DCAPS2_FULLSCREENGAMMA);
   for (UINT i = 0; i < 256; i++) {
      ramp.red[i] = i * 0x80;
      ramp.green[i] = i * 0x101;
      ramp.blue[i] = ~(i * 0x101);
   }

   for (int windowed = TRUE; windowed >= FALSE; windowed--) {
      reset_to(usual_parameters(), windowed);
      TRY(SetGammaRamp, 0, D3DSGR_NO_CALIBRATION, &ramp);
      CALL(Clear, 0, NULL, D3DCLEAR_TARGET, 0xffc86432, 0, 0);
      CALL(Present, NULL, NULL, NULL, NULL);
      assert_int_equal(shown_pixel(1, 1), 0xffc86432);
   }
}

static void
beam_passes_every_line_and_the_blank(void **state)
{
   D3DRASTER_STATUS status;
   D3DDISPLAYMODE mode;

   CALL(GetDisplayMode, 0, &mode);
   for (UINT i = 0; i < 2 * (mode.Height + 1); i++) {
      const UINT step = i % (mode.Height + 1);

      CALL(GetRasterStatus, 0, &status);
      assert_int_equal(status.InVBlank, !step);
      assert_int_equal(status.ScanLine, step ? step - 1 : 0);
   }
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(screenshot_goes_to_a_scratch_surface),  TEST(source_rectangle_is_clipped_and_stretched),
      TEST(destination_rectangle_leaves_the_rest), TEST(linear_content_is_encoded_in_a_window),
      TEST(multisampled_frame_takes_rectangles),   TEST(gamma_ramp_leaves_screenshots_alone),
      TEST(beam_passes_every_line_and_the_blank),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
