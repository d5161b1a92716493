/* SPDX-License-Identifier: MIT */

/* The host at its limits: of a frame's size, and with each allocation failing in turn. */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/allocations.h"
#include "support/memory_cap.h"
#include "weft/kernel.h"
#include "weft/weft_d3d11.h"
#include "weft/weft_d3d9.h"

#define MAX_SIZE_PX 16384

static const struct weft_options options = {.present = "png:/dev/null"};

static bool
check(bool done)
{
   if (!done) {
      if (!allocation_has_failed() || weft_last_result() != E_OUTOFMEMORY)
         fail_msg("0x%08x: %s", weft_last_result(), weft_last_error());
   }
   weft_clear_error();
   return done;
}

static void
create_devices(void *user)
{
   struct weft_device *d3d10 = weft_create_device(&options);

   check(d3d10);

   struct weft_device *d3d11 = weft_d3d11_create_device(&options, D3D11DDI_3DPIPELINELEVEL_11_0);

   check(d3d11);

   struct weft_d3d9_device *d3d9 = weft_d3d9_create_device(&options);

   check(d3d9);

   struct weft_kernel *kernel = weft_create_kernel(&options);

   check(kernel);
   weft_destroy_kernel(kernel);
   weft_d3d9_destroy_device(d3d9);
   weft_destroy_device(d3d11);
   weft_destroy_device(d3d10);
}

static void
share_and_save(void *device)
{
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){4, 4, 1, 4, 4, 1},
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_RENDER_TARGET,
      .MiscFlags = D3D10_DDI_RESOURCE_MISC_SHARED,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .SampleDesc = {1},
      .MipLevels = 1,
      .ArraySize = 1,
   };
   const D3D10DDI_HRESOURCE texture = weft_create_resource(device, &desc);

   if (!check(texture.pDrvPrivate))
      return;

   const int fd = weft_export_resource(device, texture);
   void *opened = weft_open_resource(device, texture).pDrvPrivate;

   check(opened);

   void *imported = weft_import_resource(device, fd).pDrvPrivate;

   check(imported);
   check(weft_present(device, texture));
   check(weft_save_texture(device, texture, 0, "/dev/null"));
   close(fd);
   weft_destroy(device, imported);
   weft_destroy(device, opened);
   weft_destroy(device, texture.pDrvPrivate);
}

static void
test_devices_without_memory(void **state)
{
   fail_each_allocation(create_devices, NULL);
}

static int
create_device(void **state)
{
   *state = weft_create_device(&options);
   return !*state;
}

static int
destroy_device(void **state)
{
   weft_destroy_device(*state);
   return 0;
}

static void
test_sharing_and_saving_without_memory(void **state)
{
   const int first_free_fd = dup(STDIN_FILENO);

   close(first_free_fd);
   fail_each_allocation(share_and_save, *state);
   assert_int_equal(dup(STDIN_FILENO), first_free_fd);
   close(first_free_fd);
}

static void
test_frames_and_modes_have_a_limit(void **state)
{
   static const uint32_t row[MAX_SIZE_PX + 1];
   struct weft_display *display = weft_open_display(options.present);

   assert_true(cap_memory(64 << 20));
   for (uint32_t past = 0; past < 2; past++) {
      const uint32_t size = MAX_SIZE_PX + past;
      const struct weft_image wide = {row, 0, size, 1, DXGI_FORMAT_R8G8B8A8_UNORM};
      const struct weft_image tall = {row, 0, 1, size, DXGI_FORMAT_R8G8B8A8_UNORM};

      assert_int_equal(weft_display_present(display, &wide), !past);
      assert_int_equal(weft_display_present(display, &tall), !past);
      assert_int_equal(weft_display_set_mode(display, &(struct weft_display_mode){size, 1}), !past);
      assert_int_equal(weft_display_set_mode(display, &(struct weft_display_mode){1, size}), !past);
   }
   assert_non_null(strstr(weft_last_error(), "16384"));
   weft_close_display(display);
}

int
main(void)
{
   /* The memory cap stays, so its case is the last. */
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_devices_without_memory),
      cmocka_unit_test_setup_teardown(test_sharing_and_saving_without_memory, create_device,
                                      destroy_device),
      cmocka_unit_test(test_frames_and_modes_have_a_limit),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
