/* SPDX-License-Identifier: MIT */

/* Threads share a device that was made with D3DCREATE_MULTITHREADED. */

#include "support/api9.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#define WORKERS 3
#define ROUNDS  100

static IDirect3DTexture9 *shared;
static atomic_int failed_line;

/* cmocka's assertions belong to the main thread. */
#define REQUIRE(condition) require(condition, __LINE__)

static void
require(bool condition, int line)
{
   if (!condition)
      failed_line = line;
}

static void
fill_and_read_back(D3DCOLOR color)
{
   IDirect3DSurface9 *surface;
   D3DLOCKED_RECT locked;

   REQUIRE(!TRY(CreateRenderTarget, 8, 8, D3DFMT_A8R8G8B8, 0, 0, TRUE, &surface, NULL));
   REQUIRE(!TRY(ColorFill, surface, NULL, color));
   REQUIRE(!IDirect3DSurface9_LockRect(surface, &locked, NULL, D3DLOCK_READONLY));
   REQUIRE(*(const D3DCOLOR *)locked.pBits == color);
   REQUIRE(!IDirect3DSurface9_Release(surface));
}

/* The binding outlives the reference, so another thread may be the one that destroys each. */
static void
bind_and_release(void)
{
   IDirect3DTexture9 *texture;
   IDirect3DIndexBuffer9 *buffer;
   IDirect3DStateBlock9 *block;

   REQUIRE(!TRY(CreateTexture, 4, 4, 0, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, NULL));
   REQUIRE(!TRY(CreateIndexBuffer, 6, 0, D3DFMT_INDEX16, D3DPOOL_MANAGED, &buffer, NULL));
   REQUIRE(!TRY(SetTexture, 5, (IDirect3DBaseTexture9 *)texture));
   REQUIRE(!TRY(SetIndices, buffer));
   IDirect3DTexture9_Release(texture);
   IDirect3DIndexBuffer9_Release(buffer);

   REQUIRE(!TRY(CreateStateBlock, D3DSBT_ALL, &block));
   REQUIRE(!TRY(GetIndices, &buffer));
   IDirect3DIndexBuffer9_Release(buffer);
   IDirect3DStateBlock9_Release(block);
}

static void
change_the_shared_texture(DWORD number)
{
   IDirect3DTexture9_SetLOD(shared, number % 2);
   IDirect3DTexture9_SetPriority(shared, number % 2);
   REQUIRE(IDirect3DTexture9_GetLOD(shared) < 2 && IDirect3DTexture9_GetPriority(shared) < 2);
   REQUIRE(!IDirect3DTexture9_SetPrivateData(shared, &(GUID){1}, &number, sizeof(number), 0));
   REQUIRE(!TRY(EvictManagedResources));
}

static void *
work(void *data)
{
   const DWORD first = *(const DWORD *)data;

   for (DWORD number = first; number < first + ROUNDS; number++) {
      fill_and_read_back(number);
      bind_and_release();
      change_the_shared_texture(number);
      REQUIRE(!TRY(LightEnable, number, FALSE));
   }
   return NULL;
}

static int
open_shared_device(void **state)
{
   return open_device_on(Direct3DCreate9(D3D_SDK_VERSION), D3DCREATE_MULTITHREADED);
}

static void
one_thread_draws_while_others_load(void **state)
{
   pthread_t threads[WORKERS];
   DWORD firsts[WORKERS];

   shared = new_texture(2, 2, 2, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
   fill_level(shared, 0, GREEN, 0);
   fill_level(shared, 1, GREEN, 0);
   bind_texture(shared);

   for (DWORD i = 0; i < WORKERS; i++) {
      firsts[i] = i * ROUNDS;
      assert_int_equal(pthread_create(&threads[i], NULL, work, &firsts[i]), 0);
   }
   for (unsigned i = 0; i < ROUNDS; i++) {
      CALL(Clear, 0, NULL, D3DCLEAR_TARGET, RED, 0, 0);
      draw_sample(0, 0, 0);
      expect_center(GREEN);
      CALL(Present, NULL, NULL, NULL, NULL);
   }
   for (unsigned i = 0; i < WORKERS; i++)
      pthread_join(threads[i], NULL);
   assert_int_equal(failed_line, 0);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(one_thread_draws_while_others_load, open_shared_device,
                                      close_device),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
