/* SPDX-License-Identifier: MIT */

/* tests/trace/test_names.py traces this case, and looks for its words. */

#include "support/api9.h"

/* WKPDID_D3DDebugObjectName, for which programs of Direct3D 9 link no library. */
static const GUID debug_name = {
   0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};

#define NAME(object, text) \
   OK((object)->lpVtbl->SetPrivateData(object, &debug_name, text, sizeof(text), 0))

static void
named_resources_draw(void **state)
{
   IDirect3DTexture9 *texture = new_texture(2, 2, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
   IDirect3DVertexBuffer9 *buffer = new_buffer((float[4]){0}, 16, 0);
   IDirect3DSurface9 *target;

   CALL(GetRenderTarget, 0, &target);
   keep(target);
   NAME(target, "back");
   NAME(texture, "grass");
   NAME(buffer, "corners");
   fill_level(texture, 0, GREEN, 0);
   bind_texture(texture);

   assert_int_equal(D3DPERF_BeginEvent(RED, L"meadow"), 0);
   draw_sample(0, 0, 0);
   D3DPERF_SetMarker(RED, L"evicted");
   CALL(EvictManagedResources);
   draw_sample(0, 0, 0);
   assert_int_equal(D3DPERF_EndEvent(), 0);
   assert_int_equal(D3DPERF_GetStatus(), 0);
   expect_center(GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(named_resources_draw),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
