/* SPDX-License-Identifier: MIT */

/* The KMS back end's choices and failures, on a stand-in for libdrm. test_kms.py uses the kernel.
 */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "fake_drm.h"
#include "weft/weft.h"

#define RED  0xff0000u
#define BLUE 0x0000ffu

static struct weft_display *display;

static int
open_display(void **state)
{
   display = weft_open_display(fake_drm_reset());
   return !display;
}

/* Whatever has happened, the console comes back and nothing is left. */
static int
close_display(void **state)
{
   fake_drm.failing = NULL;
   weft_close_display(display);
   return fake_drm.objects || fake_drm.framebuffer != FAKE_CONSOLE_FRAMEBUFFER;
}

static bool
present(uint32_t width, uint32_t height, uint32_t colour)
{
   uint32_t row[64];

   for (unsigned x = 0; x < width; x++)
      row[x] = colour;
   return weft_display_present(
      display, &(struct weft_image){row, 0, width, height, DXGI_FORMAT_B8G8R8X8_UNORM});
}

static uint32_t
shown_at(unsigned x, unsigned y)
{
   assert_true(weft_display_wait(display, 0));
   return fake_drm_pixel(x, y);
}

static void
assert_refused(bool done, const char *words)
{
   if (done || !strstr(weft_last_error(), words))
      fail_msg("'%s' lacks '%s'", done ? "success" : weft_last_error(), words);
}

static void
test_a_frame_is_centred_on_black(void **state)
{
   assert_true(present(8, 6, BLUE) && present(8, 6, BLUE) && present(4, 2, RED));
   for (unsigned i = 0; i < 8 * 6; i++) {
      const unsigned x = i % 8, y = i / 8;

      assert_int_equal(shown_at(x, y), x >= 2 && x < 6 && y >= 2 && y < 4 ? RED : 0);
   }
}

static void
test_a_frame_gets_the_smallest_mode_that_holds_it(void **state)
{
   static const uint32_t widths[][2] = {{2, 8}, {9, 16}, {17, 32}, {33, 8}};

   for (unsigned i = 0; i < sizeof(widths) / sizeof(*widths); i++) {
      assert_true(present(widths[i][0], 6, RED));
      assert_int_equal(weft_display_get_mode(display).width, widths[i][1]);
   }
   assert_int_equal(shown_at(7, 5), RED);
}

static void
test_a_mode_has_the_nearest_refresh_rate_and_stays(void **state)
{
   assert_refused(weft_display_set_mode(display, &(struct weft_display_mode){16, 11}),
                  "best is 8x6");
   assert_true(weft_display_set_mode(display, &(struct weft_display_mode){16, 12, 70000}));
   assert_true(present(2, 2, RED));
   assert_int_equal(weft_display_get_mode(display).refresh_mHz, 75000);
   assert_int_equal(shown_at(7, 5), RED);
}

static void
test_a_mode_that_fails_leaves_the_old_one(void **state)
{
   static const char *const steps[] = {"drmModeCreateDumbBuffer", "drmModeAddFB2",
                                       "drmModeMapDumbBuffer", "drmModeSetCrtc"};

   assert_true(present(8, 6, RED));
   fake_drm.error = ENOSPC;
   for (unsigned i = 0; i < sizeof(steps) / sizeof(*steps); i++) {
      fake_drm.failing = steps[i];
      assert_refused(present(32, 24, BLUE), "cannot set a display mode: No space");
      assert_int_equal(weft_display_get_mode(display).width, 8);
      assert_int_equal(shown_at(0, 0), RED);
   }
}

static void
test_a_display_that_is_taken_and_given_back(void **state)
{
   assert_true(present(8, 6, RED));
   fake_drm.error = EACCES;
   fake_drm.failing = "drmHandleEvent";
   assert_refused(present(8, 6, BLUE), "cannot finish a page flip");
   fake_drm.failing = "drmModePageFlip";
   assert_refused(present(8, 6, BLUE), "another program has taken the display");
   assert_int_equal(shown_at(0, 0), RED);
   fake_drm.failing = NULL;
   assert_true(present(8, 6, BLUE));
   assert_int_equal(shown_at(0, 0), BLUE);
}

static void
test_export_and_restore(void **state)
{
   struct weft_scanout scanout;

   assert_refused(weft_display_export(display, &scanout), "nothing is showing");
   assert_true(present(9, 6, RED) && weft_display_export(display, &scanout));
   assert_int_equal(scanout.width, 16);
   assert_int_equal(close(scanout.dma_buf), 0);
   fake_drm.failing = "drmPrimeHandleToFD";
   assert_refused(weft_display_export(display, &scanout), "cannot export a dma-buf");
   weft_display_restore(display);
   assert_int_equal(fake_drm.framebuffer, FAKE_CONSOLE_FRAMEBUFFER);
}

static void
test_a_device_that_cannot_be_used_says_why(void **state)
{
   static const char *const causes[][2] = {
      {"drmModeGetResources", "cannot set display modes"},
      {"drmSetMaster", "is busy"},
      {"drmModeGetConnector", "no monitor"},
      {"drmModeGetEncoder", "no monitor"},
   };

   for (unsigned i = 0; i < sizeof(causes) / sizeof(*causes); i++) {
      const char *description = fake_drm_reset();

      fake_drm.failing = causes[i][0];
      assert_refused(weft_open_display(description), causes[i][1]);
      assert_int_equal(fake_drm.objects, 0);
   }
}

#define DISPLAY_TEST(name) cmocka_unit_test_setup_teardown(name, open_display, close_display)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      DISPLAY_TEST(test_a_frame_is_centred_on_black),
      DISPLAY_TEST(test_a_frame_gets_the_smallest_mode_that_holds_it),
      DISPLAY_TEST(test_a_mode_has_the_nearest_refresh_rate_and_stays),
      DISPLAY_TEST(test_a_mode_that_fails_leaves_the_old_one),
      DISPLAY_TEST(test_a_display_that_is_taken_and_given_back),
      DISPLAY_TEST(test_export_and_restore),
      cmocka_unit_test(test_a_device_that_cannot_be_used_says_why),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
