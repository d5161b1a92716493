/* SPDX-License-Identifier: MIT */

#include "support/api9.h"

static IDirect3DTexture9 *
new_square(UINT levels, DWORD usage, D3DPOOL pool)
{
   return new_texture(SIDE, SIDE, levels, usage, D3DFMT_A8R8G8B8, pool);
}

static void
managed_texture_follows_its_dirty_region(void **state)
{
   IDirect3DTexture9 *texture = new_square(1, 0, D3DPOOL_MANAGED);

   fill_level(texture, 0, RED, 0);
   bind_texture(texture);
   draw_mapped(1, 1);

   fill_level(texture, 0, GREEN, D3DLOCK_NO_DIRTY_UPDATE);
   OK(IDirect3DTexture9_AddDirtyRect(texture, (&(RECT){0, 0, 2, 2})));
   draw_mapped(1, 1);
   expect_pixel(1, 1, GREEN, 0);
   expect_pixel(2, 2, RED, 0);

   CALL(EvictManagedResources);
   draw_mapped(1, 1);
   expect_pixel(2, 2, GREEN, 0);
}

static void
lod_and_max_mip_level_take_the_coarser(void **state)
{
   IDirect3DTexture9 *texture = new_square(3, 0, D3DPOOL_MANAGED);

   fill_level(texture, 0, RED, 0);
   fill_level(texture, 1, GREEN, 0);
   fill_level(texture, 2, BLUE, 0);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   assert_int_equal(IDirect3DTexture9_SetLOD(texture, 1), 0);
   for (DWORD level = 0; level < 3; level++) {
      CALL(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, level);
      draw_mapped(1, 1);
      expect_center(level < 2 ? GREEN : BLUE);
   }
}

static void
update_texture_copies_only_what_is_dirty(void **state)
{
   IDirect3DTexture9 *source = new_square(1, 0, D3DPOOL_SYSTEMMEM);
   void *from = source, *to = new_square(1, 0, D3DPOOL_DEFAULT);

   fill_level(source, 0, RED, 0);
   CALL(UpdateTexture, from, to);
   fill_level(source, 0, GREEN, D3DLOCK_NO_DIRTY_UPDATE);
   CALL(UpdateTexture, from, to);
   CALL(UpdateSurface, level_of(from, 0), &(RECT){0, 0, 1, 1}, level_of(to, 0), &(POINT){3, 4});
   INVALID(TRY(UpdateTexture, to, from));

   bind_texture(to);
   draw_mapped(1, 1);
   expect_center(RED);
   expect_pixel(3, 4, GREEN, 0);
}

static void
volume_is_sampled_by_slice(void **state)
{
   IDirect3DVolumeTexture9 *volume;
   D3DLOCKED_BOX locked;

   CALL(CreateVolumeTexture, 1, 1, 2, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &volume, NULL);
   OK(IDirect3DVolumeTexture9_LockBox(volume, 0, &locked, (&(D3DBOX){0, 0, 1, 1, 1, 2}), 0));
   *(D3DCOLOR *)locked.pBits = BLUE;
   OK(IDirect3DVolumeTexture9_UnlockBox(volume, 0));
   bind_texture(keep(volume));
   draw_sample(0, 0, 0.75f);
   expect_center(BLUE);
}

static void
rendered_texture_gets_automatic_mips(void **state)
{
   IDirect3DTexture9 *texture =
      new_square(0, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP, D3DPOOL_DEFAULT);
   IDirect3DSurface9 *top = level_of(texture, 0);

   CALL(ColorFill, top, NULL, RED);
   CALL(ColorFill, top, &(RECT){0, 0, SIDE / 2, SIDE}, BLUE);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   draw_mapped(SIDE, SIDE);
   expect_pixel(0, 0, 0xff800080, 1);
}

/* A point filter picks one texel, where the usual one would give grey. */
static void
evicted_texture_keeps_its_mip_filter(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(2, 2, 1, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);

   write_level(texture, 0, (D3DCOLOR[]){BLACK, WHITE, WHITE, BLACK}, 8);
   OK(IDirect3DTexture9_SetAutoGenFilterType(texture, D3DTEXF_POINT));
   CALL(EvictManagedResources);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   CALL(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, 1);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0);
   draw_sample(0, 0, 0);
   assert_true(read_pixel(0, 0) == BLACK || read_pixel(0, 0) == WHITE);
}

static void
format_without_automatic_mips_has_one_level(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(2, 2, 0, D3DUSAGE_AUTOGENMIPMAP, D3DFMT_R3G3B2, D3DPOOL_MANAGED);
   IDirect3D9 *factory;

   CALL(GetDirect3D, &factory);
   keep(factory);
   assert_result(IDirect3D9_CheckDeviceFormat(factory, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8,
                                              D3DUSAGE_AUTOGENMIPMAP, D3DRTYPE_TEXTURE,
                                              D3DFMT_R3G3B2),
                 D3DOK_NOAUTOGEN);
   write_level(texture, 0, (BYTE[]){0xe0, 0x03, 0x03, 0x03}, 2);
   IDirect3DTexture9_GenerateMipSubLevels(texture);
   bind_texture(texture);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   CALL(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, 1);
   draw_sample(0.25f, 0.25f, 0);
   expect_center(RED);
}

/* There are more of them than a dirty region has boxes. */
static void
scattered_locks_all_reach_the_sampler(void **state)
{
   IDirect3DTexture9 *texture = new_texture(SIDE, SIDE, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);

   fill_level(texture, 0, RED, 0);
   IDirect3DTexture9_PreLoad(texture);
   for (LONG i = 0; i < SIDE; i++) {
      D3DLOCKED_RECT locked;

      OK(IDirect3DTexture9_LockRect(texture, 0, &locked, &((RECT){i, i, i + 1, i + 1}), 0));
      *(D3DCOLOR *)locked.pBits = GREEN;
      OK(IDirect3DTexture9_UnlockRect(texture, 0));
   }
   bind_texture(texture);
   draw_mapped(1, 1);
   for (UINT i = 0; i < SIDE; i++) {
      expect_pixel(i, i, GREEN, 0);
      expect_pixel(i, (i + 1) % SIDE, RED, 0);
   }
}

static void
stretch_rect_scales_into_a_target_only(void **state)
{
   IDirect3DSurface9 *plain, *target;

   CALL(CreateOffscreenPlainSurface, 2, 2, D3DFMT_R5G6B5, D3DPOOL_DEFAULT, &plain, NULL);
   CALL(GetRenderTarget, 0, &target);
   CALL(ColorFill, keep(plain), NULL, GREEN);
   CALL(StretchRect, plain, NULL, keep(target), &(RECT){0, 0, 8, 8}, D3DTEXF_LINEAR);
   expect_pixel(7, 7, GREEN, 0);
   expect_pixel(8, 8, BLACK, 0);
   INVALID(TRY(StretchRect, target, NULL, plain, NULL, D3DTEXF_POINT));
}

static void
update_texture_converts_between_sizes_of_texel(void **state)
{
   void *from = new_square(1, 0, D3DPOOL_SYSTEMMEM);
   void *to = new_texture(SIDE, SIDE, 1, 0, D3DFMT_R5G6B5, D3DPOOL_DEFAULT);

   fill_level(from, 0, GREEN, 0);
   CALL(UpdateTexture, from, to);
   bind_texture(to);
   draw_mapped(1, 1);
   expect_center(GREEN);
}

static void
target_that_is_sampled_reads_as_before_the_draw(void **state)
{
   IDirect3DTexture9 *texture = new_square(1, D3DUSAGE_RENDERTARGET, D3DPOOL_DEFAULT);
   IDirect3DSurface9 *target = level_of(texture, 0);

   CALL(SetRenderTarget, 0, target);
   CALL(ColorFill, target, NULL, RED);
   CALL(ColorFill, target, &(RECT){0, 0, SIDE / 2, SIDE}, BLUE);
   bind_texture(texture);
   for (int mirrorings = 1; mirrorings <= 2; mirrorings++) {
      draw_mapped(-1, 1);
      expect_pixel(0, 0, mirrorings % 2 ? RED : BLUE, 0);
      expect_pixel(SIDE - 1, 0, mirrorings % 2 ? BLUE : RED, 0);
   }
}

static void
indexed_surface_is_filled_but_not_converted(void **state)
{
   IDirect3DSurface9 *indices, *target;
   D3DLOCKED_RECT locked;

   CALL(CreateOffscreenPlainSurface, 2, 2, D3DFMT_P8, D3DPOOL_DEFAULT, &indices, NULL);
   CALL(ColorFill, keep(indices), NULL, 0x11223344);
   OK(IDirect3DSurface9_LockRect(indices, &locked, NULL, D3DLOCK_READONLY));
   assert_int_equal(*(const BYTE *)locked.pBits, 0x44);
   OK(IDirect3DSurface9_UnlockRect(indices));
   CALL(GetRenderTarget, 0, &target);
   INVALID(TRY(StretchRect, indices, NULL, keep(target), NULL, D3DTEXF_POINT));
}

static void
ex_texture_lives_in_the_programs_memory(void **state)
{
   D3DCOLOR texel = BLUE;
   HANDLE memory = &texel;
   IDirect3DTexture9 *texture;
   void *copy = new_texture(1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);

   INVALID(TRY(CreateTexture, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL));
   CALL(CreateTexture, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &texture, &memory);
   texel = GREEN;
   CALL(UpdateTexture, (IDirect3DBaseTexture9 *)texture, copy);
   IDirect3DTexture9_Release(texture);
   bind_texture(copy);
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

static void
binding_keeps_a_released_texture_alive(void **state)
{
   IDirect3DTexture9 *texture;
   IDirect3DSurface9 *level;

   CALL(CreateTexture, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL);
   fill_level(texture, 0, GREEN, 0);
   bind_texture(texture);
   OK(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &level));
   assert_int_equal(references(device), 2);
   assert_int_equal(IDirect3DTexture9_Release(texture), 1);
   assert_int_equal(IDirect3DSurface9_Release(level), 0);
   assert_int_equal(references(device), 1);
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

static void
impossible_images_are_refused(void **state)
{
   IDirect3DTexture9 *texture;

   INVALID(TRY(CreateTexture, 0, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL));
   INVALID(TRY(CreateTexture, UINT32_MAX, 4, 1, 0, D3DFMT_L8, D3DPOOL_SCRATCH, &texture, NULL));
   INVALID(TRY(CreateTexture, 4, 4, 4, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL));
   INVALID(TRY(CreateTexture, 6, 4, 1, 0, D3DFMT_DXT1, D3DPOOL_MANAGED, &texture, NULL));
   INVALID(TRY(CreateTexture, 4, 4, 1, 0, 12345, D3DPOOL_SCRATCH, &texture, NULL));
   assert_null(texture);
   INVALID(IDirect3DTexture9_LockRect(new_square(1, 0, D3DPOOL_DEFAULT), 0, &(D3DLOCKED_RECT){0},
                                      NULL, 0));
}

static void
ex_texture_is_shared_with_another_device(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   const DWORD usage = D3DUSAGE_RENDERTARGET;
   const D3DFORMAT format = D3DFMT_A8R8G8B8;
   IDirect3DTexture9 *original, *opened;
   IDirect3DSurface9 *surface;
   IDirect3DDevice9 *writer;
   IDirect3DQuery9 *event;
   IDirect3D9 *factory;
   HANDLE handle = NULL;

   CALL(GetDirect3D, &factory);
   keep(factory);
   OK(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING,
                              &parameters, &writer));
   OK(IDirect3DDevice9_CreateTexture(writer, 6, 4, 2, usage, format, D3DPOOL_DEFAULT, &original,
                                     &handle));
   assert_non_null(handle);
   INVALID(TRY(CreateTexture, 6, 5, 2, usage, format, D3DPOOL_DEFAULT, &opened, &handle));
   INVALID(
      TRY(CreateTexture, 6, 4, 2, usage, format, D3DPOOL_DEFAULT, &opened, &(HANDLE){&handle}));
   CALL(CreateTexture, 6, 4, 2, usage, format, D3DPOOL_DEFAULT, &opened, &handle);

   OK(IDirect3DTexture9_GetSurfaceLevel(original, 1, &surface));
   OK(IDirect3DDevice9_ColorFill(writer, surface, NULL, GREEN));
   OK(IDirect3DDevice9_CreateQuery(writer, D3DQUERYTYPE_EVENT, &event));
   OK(IDirect3DQuery9_Issue(event, D3DISSUE_END));
   while (IDirect3DQuery9_GetData(event, NULL, 0, D3DGETDATA_FLUSH) == S_FALSE)
      continue;

   bind_texture(opened);
   set_filters(D3DTEXF_POINT, D3DTEXF_POINT);
   CALL(SetSamplerState, 0, D3DSAMP_MAXMIPLEVEL, 1);
   draw_sample(0.5f, 0.5f, 0);
   expect_center(GREEN);

   /* The texels outlive their maker, and the handle goes with its last user. */
   IDirect3DQuery9_Release(event);
   IDirect3DSurface9_Release(surface);
   IDirect3DTexture9_Release(original);
   assert_int_equal(IDirect3DDevice9_Release(writer), 0);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 1.0f, 0);
   draw_sample(0.5f, 0.5f, 0);
   expect_center(GREEN);
   CALL(SetTexture, 0, NULL);
   IDirect3DTexture9_Release(opened);
   INVALID(TRY(CreateTexture, 6, 4, 2, usage, format, D3DPOOL_DEFAULT, &opened, &handle));
}

static void
ex_shared_texture_survives_a_discard(void **state)
{
   const DWORD usage = D3DUSAGE_DYNAMIC;
   const D3DFORMAT format = D3DFMT_A8R8G8B8;
   IDirect3DTexture9 *original, *opened;
   HANDLE handle = NULL;

   CALL(CreateTexture, 4, 4, 1, usage, format, D3DPOOL_DEFAULT, &original, &handle);
   keep(original);
   keep(device);
   open_ex_device(state);
   CALL(CreateTexture, 4, 4, 1, usage, format, D3DPOOL_DEFAULT, &opened, &handle);
   bind_texture(keep(opened));

   fill_level(original, 0, GREEN, D3DLOCK_DISCARD);
   draw_sample(0.5f, 0.5f, 0);
   expect_center(GREEN);

   /* The texture is in use when it is discarded, which tempts a driver to give it new memory. */
   draw_sample(0.5f, 0.5f, 0);
   fill_level(opened, 0, RED, D3DLOCK_DISCARD);
   expect_center(GREEN);
   fill_level(original, 0, BLUE, D3DLOCK_DISCARD);
   draw_sample(0.5f, 0.5f, 0);
   expect_center(BLUE);
}

static void
ex_every_kind_of_image_is_shared(void **state)
{
   const D3DMULTISAMPLE_TYPE samples = D3DMULTISAMPLE_4_SAMPLES;
   const D3DFORMAT format = D3DFMT_A8R8G8B8;
   const D3DPOOL pool = D3DPOOL_DEFAULT;
   IDirect3DVolumeTexture9 *volume;
   IDirect3DCubeTexture9 *cube;
   IDirect3DTexture9 *texture;
   IDirect3DSurface9 *surface;
   HANDLE handles[6] = {NULL};

   /* The first round creates, and the second opens. */
   for (unsigned round = 0; round < 2; round++) {
      keep(device);
      open_ex_device(state);
      CALL(CreateTexture, 8, 4, 0, 0, D3DFMT_DXT1, pool, &texture, &handles[0]);
      keep(texture);
      CALL(CreateCubeTexture, 5, 0, 0, format, pool, &cube, &handles[1]);
      keep(cube);
      CALL(CreateVolumeTexture, 3, 4, 5, 0, 0, format, pool, &volume, &handles[2]);
      keep(volume);
      CALL(CreateOffscreenPlainSurface, 3, 2, format, pool, &surface, &handles[3]);
      keep(surface);
      CALL(CreateRenderTarget, 3, 2, format, samples, 0, FALSE, &surface, &handles[4]);
      keep(surface);
      CALL(CreateDepthStencilSurface, 3, 2, D3DFMT_D24S8, 0, 0, FALSE, &surface, &handles[5]);
      keep(surface);
   }
   INVALID(TRY(CreateRenderTarget, 3, 2, format, 0, 0, FALSE, &surface, &handles[3]));
   INVALID(TRY(CreateRenderTarget, 3, 2, format, 0, 0, FALSE, &surface, &handles[4]));
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(managed_texture_follows_its_dirty_region),
      TEST(lod_and_max_mip_level_take_the_coarser),
      TEST(update_texture_copies_only_what_is_dirty),
      TEST(volume_is_sampled_by_slice),
      TEST(rendered_texture_gets_automatic_mips),
      TEST(evicted_texture_keeps_its_mip_filter),
      TEST(scattered_locks_all_reach_the_sampler),
      TEST(format_without_automatic_mips_has_one_level),
      TEST(stretch_rect_scales_into_a_target_only),
      TEST(update_texture_converts_between_sizes_of_texel),
      TEST(target_that_is_sampled_reads_as_before_the_draw),
      TEST(indexed_surface_is_filled_but_not_converted),
      EX_TEST(ex_texture_lives_in_the_programs_memory),
      EX_TEST(ex_texture_is_shared_with_another_device),
      EX_TEST(ex_shared_texture_survives_a_discard),
      EX_TEST(ex_every_kind_of_image_is_shared),
      TEST(binding_keeps_a_released_texture_alive),
      TEST(impossible_images_are_refused),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
