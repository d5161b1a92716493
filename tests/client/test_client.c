/* SPDX-License-Identifier: MIT */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "weft/d3d11umddi.h"
#include "weft/weft.h"

#define SLOTS(table) (sizeof(table) / sizeof(void *))

/* The generated assertions follow the headers; these come from the DDI's reference. */
_Static_assert(SLOTS(D3D10DDI_DEVICEFUNCS) == 101 && SLOTS(D3D10_1DDI_DEVICEFUNCS) == 103 &&
                  SLOTS(D3D11DDI_DEVICEFUNCS) == 150,
               "device tables");
_Static_assert(SLOTS(D3D10DDI_CORELAYER_DEVICECALLBACKS) == 26 &&
                  SLOTS(DXGI_DDI_BASE_FUNCTIONS) == 7,
               "other tables");
_Static_assert(sizeof(D3D10_DDI_SAMPLER_DESC) == 52 &&
                  D3DWDDM1_3DDI_FILTER_MAXIMUM_ANISOTROPIC == 0x1d5,
               "samplers");

struct seen {
   unsigned errors, frames;
   HRESULT result;
   uint32_t pixel;
};

static void
on_error(void *user, HRESULT result, const char *message)
{
   struct seen *seen = user;

   seen->errors++;
   seen->result = result;
   assert_string_equal(message, weft_last_error());
}

static void
on_frame(void *user, const struct weft_image *frame)
{
   struct seen *seen = user;

   seen->frames++;
   memcpy(&seen->pixel, frame->pixels, sizeof(seen->pixel));
}

static void
an_error_reaches_the_callback_once_with_its_cause(void **state)
{
   struct seen seen = {0};
   struct weft_device *device =
      weft_create_device(&(struct weft_options){.on_error = on_error, .user = &seen});

   assert_null(
      weft_create_sampler(device, &(D3D10_DDI_SAMPLER_DESC){.Filter = 0x7777}).pDrvPrivate);
   assert_int_equal(seen.errors, 1);
   assert_int_equal(seen.result, weft_last_result());
   assert_non_null(strstr(weft_last_error(), "7777"));

   weft_clear_error();
   assert_int_equal(weft_last_result(), S_OK);
   assert_string_equal(weft_last_error(), "");
   weft_destroy_device(device);
}

static void
present_hands_over_the_pixels(void **state)
{
   const uint32_t pixel = 0xff336699;
   struct seen seen = {0};
   struct weft_device *device =
      weft_create_device(&(struct weft_options){.on_frame = on_frame, .user = &seen});

   assert_true(weft_present(
      device, weft_create_texture_2d(device, D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_PRESENT,
                                     DXGI_FORMAT_R8G8B8A8_UNORM, 1, 1, &pixel, 4)));
   assert_int_equal(seen.frames, 1);
   assert_int_equal(seen.pixel, pixel);
   weft_destroy_device(device);
}

static void
bad_input_is_named(void **state)
{
   assert_null(weft_create_device(&(struct weft_options){.present = "pgn:a.png"}));
   assert_non_null(strstr(weft_last_error(), "did you mean 'png'"));

   assert_null(weft_assemble("ps_4_0\nmvo o0, v0\n", NULL));
   assert_non_null(strstr(weft_last_error(), "line 2"));

   assert_false(
      weft_save_image(&(struct weft_image){"abcd", 4, 1, 1, DXGI_FORMAT_R32_FLOAT}, "/dev/null"));
   assert_non_null(strstr(weft_last_error(), "format R32_FLOAT"));
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_error_reaches_the_callback_once_with_its_cause),
      cmocka_unit_test(present_hands_over_the_pixels),
      cmocka_unit_test(bad_input_is_named),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
