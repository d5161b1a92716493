/* SPDX-License-Identifier: MIT */

/* One texture, seen by two devices and by two processes. */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "weft/weft.h"

#define WIDTH  67
#define HEIGHT 35

#define RED   0xff0000ffu
#define GREEN 0xff00ff00u
#define BLUE  0xffff0000u

/* A device, and the colour of its last frame: 0 unless every pixel is alike. */
struct side {
   struct weft_device *device;
   uint32_t colour;
};

static void
on_frame(void *user, const struct weft_image *frame)
{
   struct side *side = user;

   side->colour = frame->width == WIDTH && frame->height == HEIGHT ? *(uint32_t *)frame->pixels : 0;
   for (unsigned y = 0; y < frame->height; y++) {
      const uint32_t *row = (const void *)((const char *)frame->pixels + y * frame->row_pitch_B);

      for (unsigned x = 0; x < frame->width; x++)
         side->colour = row[x] == side->colour ? side->colour : 0;
   }
}

static void
side_init(struct side *side)
{
   side->device = weft_create_device(
      &(struct weft_options){.present = "none", .on_frame = on_frame, .user = side});
   assert_non_null(side->device);
}

static D3D10DDI_HRESOURCE
create_texture(struct side *side, UINT misc_flags)
{
   const D3D10DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &(D3D10DDI_MIPINFO){WIDTH, HEIGHT, 1, WIDTH, HEIGHT, 1},
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_SHADER_RESOURCE,
      .MiscFlags = misc_flags,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .SampleDesc = {1},
      .MipLevels = 1,
      .ArraySize = 1,
   };
   const D3D10DDI_HRESOURCE texture = weft_create_resource(side->device, &desc);

   assert_non_null(texture.pDrvPrivate);
   return texture;
}

static void
paint(struct side *side, D3D10DDI_HRESOURCE texture, uint32_t colour)
{
   struct weft_device *device = side->device;
   const D3D10DDIARG_CREATERENDERTARGETVIEW desc = {
      .hDrvResource = texture,
      .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Tex2D.ArraySize = 1,
   };
   const D3D10DDI_HRENDERTARGETVIEW view = weft_create_render_target_view(device, &desc);
   float channels[4] = {colour == RED, colour == GREEN, colour == BLUE, 1};

   assert_non_null(view.pDrvPrivate);
   device->funcs.pfnClearRenderTargetView(device->handle, view, channels);
   device->funcs.pfnFlush(device->handle);
   weft_destroy(device, view.pDrvPrivate);
}

static uint32_t
look(struct side *side, D3D10DDI_HRESOURCE texture)
{
   assert_true(weft_present(side->device, texture));
   return side->colour;
}

static void
test_two_devices(void **state)
{
   struct side first, second;

   side_init(&first);
   side_init(&second);

   const D3D10DDI_HRESOURCE original = create_texture(&first, D3D10_DDI_RESOURCE_MISC_SHARED);
   const D3D10DDI_HRESOURCE opened = weft_open_resource(second.device, original);

   paint(&first, original, RED);
   assert_int_equal(look(&second, opened), RED);
   paint(&second, opened, GREEN);
   assert_int_equal(look(&first, original), GREEN);

   weft_destroy_device(first.device);
   assert_int_equal(look(&second, opened), GREEN);
   weft_destroy_device(second.device);
}

/* The other process, which has the resource as its standard input. */
static int
repaint_imported(void)
{
   struct side side;

   side_init(&side);

   const D3D10DDI_HRESOURCE texture = weft_import_resource(side.device, STDIN_FILENO);

   assert_int_equal(look(&side, texture), RED);
   paint(&side, texture, BLUE);
   weft_destroy_device(side.device);
   return 0;
}

static void
test_two_processes(void **state)
{
   char *arguments[] = {*state, "--import", NULL};
   posix_spawn_file_actions_t actions;
   struct side side;
   pid_t child;
   int status;

   side_init(&side);

   const D3D10DDI_HRESOURCE texture = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const int fd = weft_export_resource(side.device, texture);

   assert_true(fd >= 0);
   paint(&side, texture, RED);

   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, fd, STDIN_FILENO);
   assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ), 0);
   posix_spawn_file_actions_destroy(&actions);
   assert_int_equal(waitpid(child, &status, 0), child);
   assert_int_equal(status, 0);

   assert_int_equal(look(&side, texture), BLUE);
   close(fd);
   weft_destroy_device(side.device);
}

static void
test_a_descriptor_outlives_its_device(void **state)
{
   struct side side;

   side_init(&side);

   const D3D10DDI_HRESOURCE texture = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const int fd = weft_export_resource(side.device, texture);

   paint(&side, texture, GREEN);
   weft_destroy_device(side.device);

   side_init(&side);

   const D3D10DDI_HRESOURCE imported = weft_import_resource(side.device, fd);

   /* Whoever shrank the file would crash the others. */
   assert_int_equal(ftruncate(fd, 0), -1);
   close(fd);
   assert_int_equal(look(&side, imported), GREEN);
   weft_destroy_device(side.device);
}

static void
test_refusals(void **state)
{
   const int other = memfd_create("other", MFD_ALLOW_SEALING);
   struct side side;

   side_init(&side);
   assert_int_equal(weft_export_resource(side.device, create_texture(&side, 0)), -1);
   assert_non_null(strstr(weft_last_error(), "not shared"));

   assert_int_equal(ftruncate(other, 1 << 16), 0);
   assert_int_equal(fcntl(other, F_ADD_SEALS, F_SEAL_SHRINK), 0);
   assert_null(weft_import_resource(side.device, other).pDrvPrivate);
   assert_non_null(strstr(weft_last_error(), "not a resource"));
   assert_null(weft_import_resource(side.device, -1).pDrvPrivate);

   close(other);
   weft_destroy_device(side.device);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_two_devices),
      cmocka_unit_test_prestate(test_two_processes, argv[0]),
      cmocka_unit_test(test_a_descriptor_outlives_its_device),
      cmocka_unit_test(test_refusals),
   };

   return argc > 1 ? repaint_imported() : cmocka_run_group_tests(tests, NULL, NULL);
}
