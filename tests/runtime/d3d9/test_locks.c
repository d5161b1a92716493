/* SPDX-License-Identifier: MIT */

/* Odd combinations of pools, usages and lock flags. */

#include "support/api9.h"

#include <string.h>

static void
write_corners(IDirect3DVertexBuffer9 *buffer, UINT offset_B, UINT size_B, DWORD flags,
              D3DCOLOR color)
{
   const struct corner corners[] = CORNERS(0, color);
   void *memory;

   OK(IDirect3DVertexBuffer9_Lock(buffer, offset_B, size_B, &memory, flags));
   memcpy(memory, corners, sizeof(corners));
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

static void
expect_strip(UINT first_vertex, D3DCOLOR color)
{
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, first_vertex, 2);
   expect_center(color);
}

/* A size of 0 means the rest, and only a dynamic buffer in the default pool may lose anything. */
static void
buffers_take_any_flags_and_keep_the_rest(void **state)
{
   const struct {
      D3DPOOL pool;
      DWORD usage, flags;
   } cases[] = {
      {D3DPOOL_DEFAULT, D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD | D3DLOCK_NOOVERWRITE},
      {D3DPOOL_DEFAULT, D3DUSAGE_WRITEONLY, D3DLOCK_READONLY},
      {D3DPOOL_DEFAULT, D3DUSAGE_POINTS | D3DUSAGE_DONOTCLIP, D3DLOCK_DONOTWAIT},
      {D3DPOOL_MANAGED, D3DUSAGE_SOFTWAREPROCESSING, D3DLOCK_DISCARD},
      {D3DPOOL_SYSTEMMEM, D3DUSAGE_DYNAMIC, D3DLOCK_DISCARD | D3DLOCK_NOSYSLOCK},
   };
   const UINT strip_B = 4 * sizeof(struct corner);

   STATE(LIGHTING, FALSE);
   CALL(SetFVF, CORNER_FVF);
   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      IDirect3DVertexBuffer9 *buffer;

      CALL(CreateVertexBuffer, 2 * strip_B, cases[i].usage, 0, cases[i].pool, &buffer, NULL);
      CALL(SetStreamSource, 0, keep(buffer), 0, sizeof(struct corner));
      write_corners(buffer, 0, 100 * strip_B, 0, BLUE);
      write_corners(buffer, strip_B, 0, cases[i].flags, GREEN);
      expect_strip(0, BLUE);
      expect_strip(4, GREEN);
   }
}

static void
discarding_one_level_keeps_the_others(void **state)
{
   const D3DPOOL pools[] = {D3DPOOL_DEFAULT, D3DPOOL_MANAGED, D3DPOOL_SYSTEMMEM};

   for (size_t i = 0; i < ARRAYSIZE(pools); i++) {
      IDirect3DTexture9 *texture = new_texture(
         2, 2, 2, pools[i] == D3DPOOL_MANAGED ? 0 : D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, pools[i]);

      fill_level(texture, 0, BLUE, 0);
      bind_texture(texture);
      draw_sample(0, 0, 0);
      fill_level(texture, 1, GREEN, D3DLOCK_DISCARD);
      draw_sample(0, 0, 0);
      expect_center(BLUE);
   }
}

static void
discard_does_not_reach_an_earlier_draw(void **state)
{
   IDirect3DTexture9 *texture =
      new_texture(1, 1, 1, D3DUSAGE_DYNAMIC, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);

   bind_texture(texture);
   fill_level(texture, 0, BLUE, D3DLOCK_DISCARD);
   draw_sample(0, 0, 0);
   fill_level(texture, 0, GREEN, D3DLOCK_DISCARD | D3DLOCK_NOOVERWRITE);
   CALL(SetViewport, &(D3DVIEWPORT9){0, 0, 2, 2, 0, 1});
   draw_sample(0, 0, 0);
   expect_center(BLUE);
   expect_pixel(1, 1, GREEN, 0);
}

static void
old_pointer_and_a_dirty_rectangle_update_a_texture(void **state)
{
   IDirect3DTexture9 *texture = new_texture(1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
   D3DLOCKED_RECT locked;

   OK(IDirect3DTexture9_LockRect(texture, 0, &locked, NULL, 0));
   OK(IDirect3DTexture9_UnlockRect(texture, 0));
   bind_texture(texture);
   draw_sample(0, 0, 0);

   *(D3DCOLOR *)locked.pBits = GREEN;
   OK(IDirect3DTexture9_AddDirtyRect(texture, NULL));
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(buffers_take_any_flags_and_keep_the_rest),
      TEST(discarding_one_level_keeps_the_others),
      TEST(discard_does_not_reach_an_earlier_draw),
      TEST(old_pointer_and_a_dirty_rectangle_update_a_texture),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
