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

#include "weft/weft_d3d9.h"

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
run_other_process(char *program, char *role, int fd)
{
   char *arguments[] = {program, role, NULL};
   posix_spawn_file_actions_t actions;
   pid_t child;
   int status;

   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, fd, STDIN_FILENO);
   assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ), 0);
   posix_spawn_file_actions_destroy(&actions);
   assert_int_equal(waitpid(child, &status, 0), child);
   assert_int_equal(status, 0);
}

static void
test_two_processes(void **state)
{
   struct side side;

   side_init(&side);

   const D3D10DDI_HRESOURCE texture = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const int fd = weft_export_resource(side.device, texture);

   assert_true(fd >= 0);
   paint(&side, texture, RED);
   run_other_process(*state, "d3d10", fd);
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

static void
test_an_export_follows_a_rotation(void **state)
{
   struct side side, other;

   side_init(&side);
   side_init(&other);

   const D3D10DDI_HRESOURCE first = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const D3D10DDI_HRESOURCE second = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const DXGI_DDI_HRESOURCE chain[] = {(DXGI_DDI_HRESOURCE)first.pDrvPrivate,
                                       (DXGI_DDI_HRESOURCE)second.pDrvPrivate};

   paint(&side, first, RED);
   paint(&side, second, GREEN);
   side.device->dxgi.pfnRotateResourceIdentities(&(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES){
      (DXGI_DDI_HDEVICE)side.device->handle.pDrvPrivate, chain, 2});

   const int fd = weft_export_resource(side.device, first);

   assert_int_equal(look(&other, weft_import_resource(other.device, fd)), GREEN);
   assert_int_equal(look(&other, weft_open_resource(other.device, second)), RED);
   close(fd);
   weft_destroy_device(other.device);
   weft_destroy_device(side.device);
}

/* A later object gets the address, and so the runtime's handle, of the first texture. */
static void
test_rotated_memory_outlives_its_first_texture(void **state)
{
   struct side side;

   side_init(&side);

   struct weft_device *device = side.device;
   const D3D10DDI_HRESOURCE first = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const D3D10DDI_HRESOURCE second = create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED);
   const DXGI_DDI_HRESOURCE chain[] = {(DXGI_DDI_HRESOURCE)first.pDrvPrivate,
                                       (DXGI_DDI_HRESOURCE)second.pDrvPrivate};
   D3D10DDI_HRESOURCE others[16];

   paint(&side, first, RED);
   assert_int_equal(
      device->dxgi.pfnRotateResourceIdentities(&(DXGI_DDI_ARG_ROTATE_RESOURCE_IDENTITIES){
         (DXGI_DDI_HDEVICE)device->handle.pDrvPrivate, chain, 2}),
      S_OK);

   /* These fill the allocator's cache of blocks of that size, which calloc() may pass over. */
   for (unsigned i = 0; i < 16; i++)
      others[i] = create_texture(&side, 0);
   for (unsigned i = 0; i < 16; i++)
      weft_destroy(device, others[i].pDrvPrivate);
   weft_destroy(device, first.pDrvPrivate);

   assert_null(weft_create_resource(device, &(D3D10DDIARG_CREATERESOURCE){0}).pDrvPrivate);
   for (unsigned i = 0; i < 32; i++)
      assert_int_equal(weft_export_resource(device, create_texture(&side, 0)), -1);
   assert_int_equal(look(&side, second), RED);
   weft_destroy_device(device);
}

/* Level 1 of the last face. */
#define CUBE_PART (6 * 3 - 2)

static void
paint_cube(struct weft_d3d9_device *device, HANDLE cube, uint32_t colour)
{
   const D3DDDIARG_COLORFILL fill = {cube, CUBE_PART, {0, 0, WIDTH / 2, WIDTH / 2}, colour};

   assert_int_equal(device->funcs.pfnColorFill(device->handle, &fill), S_OK);
   assert_int_equal(device->funcs.pfnFlush(device->handle), S_OK);
}

static void
expect_cube(struct weft_d3d9_device *device, HANDLE cube, uint32_t colour)
{
   uint32_t texels[WIDTH / 2 * (WIDTH / 2)];

   assert_true(
      weft_d3d9_read(device, cube, CUBE_PART, texels, sizeof(uint32_t[WIDTH / 2]), WIDTH / 2, 1));
   for (size_t i = 0; i < sizeof(texels) / sizeof(*texels); i++)
      assert_int_equal(texels[i], colour);
}

static int
repaint_imported_cube(void)
{
   struct weft_d3d9_device *device = weft_d3d9_create_device(NULL);
   HANDLE cube = weft_d3d9_import_image(device, STDIN_FILENO);

   expect_cube(device, cube, RED);
   paint_cube(device, cube, BLUE);
   weft_d3d9_destroy_device(device);
   return 0;
}

static void
test_direct3d_9(void **state)
{
   const struct weft_d3d9_image desc = {D3DDDIFMT_A8R8G8B8,
                                        {.RenderTarget = 1, .CubeMap = 1, .SharedResource = 1},
                                        WIDTH,
                                        WIDTH,
                                        .levels = 3};
   struct weft_d3d9_device *first = weft_d3d9_create_device(NULL);
   struct weft_d3d9_device *second = weft_d3d9_create_device(NULL);
   HANDLE original = weft_d3d9_create_image(first, &desc);
   const int fd = weft_d3d9_export_image(first, original);
   HANDLE opened = weft_d3d9_import_image(second, fd);

   paint_cube(second, opened, RED);
   expect_cube(first, original, RED);
   weft_d3d9_destroy_device(first);
   run_other_process(*state, "d3d9", fd);
   expect_cube(second, opened, BLUE);

   close(fd);
   weft_d3d9_destroy_device(second);
}

static void
test_direct3d_9_refusals(void **state)
{
   struct weft_d3d9_image desc = {D3DDDIFMT_A8R8G8B8, {.Texture = 1}, WIDTH, HEIGHT};
   struct weft_d3d9_device *device = weft_d3d9_create_device(NULL);
   struct side side;

   assert_int_equal(weft_d3d9_export_image(device, weft_d3d9_create_image(device, &desc)), -1);
   assert_non_null(strstr(weft_last_error(), "not shared"));

   desc.flags.SharedResource = 1;
   side_init(&side);

   const int fd9 = weft_d3d9_export_image(device, weft_d3d9_create_image(device, &desc));
   const int fd10 =
      weft_export_resource(side.device, create_texture(&side, D3D10_DDI_RESOURCE_MISC_SHARED));

   assert_true(fd9 >= 0 && fd10 >= 0);
   assert_null(weft_import_resource(side.device, fd9).pDrvPrivate);
   assert_null(weft_d3d9_import_image(device, fd10));
   assert_non_null(strstr(weft_last_error(), "not a Direct3D 9 image"));

   desc.flags.AutogenMipmap = 1;
   assert_null(weft_d3d9_create_image(device, &desc));
   assert_non_null(strstr(weft_last_error(), "automatic mips"));

   close(fd9);
   close(fd10);
   weft_destroy_device(side.device);
   weft_d3d9_destroy_device(device);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_two_devices),
      cmocka_unit_test_prestate(test_two_processes, argv[0]),
      cmocka_unit_test(test_a_descriptor_outlives_its_device),
      cmocka_unit_test(test_refusals),
      cmocka_unit_test(test_an_export_follows_a_rotation),
      cmocka_unit_test(test_rotated_memory_outlives_its_first_texture),
      cmocka_unit_test_prestate(test_direct3d_9, argv[0]),
      cmocka_unit_test(test_direct3d_9_refusals),
   };

   if (argc > 1)
      return strcmp(argv[1], "d3d9") == 0 ? repaint_imported_cube() : repaint_imported();
   return cmocka_run_group_tests(tests, NULL, NULL);
}
