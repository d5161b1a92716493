/* SPDX-License-Identifier: MIT */

/* tests/inspect/test_names.py traces these cases, and looks for their words. */

#include <string.h>

#include "support/api9.h"

#include <d3dcompiler.h>

#define NAME(object, text) \
   OK((object)->lpVtbl->SetPrivateData(object, &WKPDID_D3DDebugObjectName, text, sizeof(text), 0))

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

static void
a_shader_with_names_draws(void **state)
{
   static const char source[] = "float4 tint : register(c3); sampler albedo : register(s0);"
                                "float4 main() : COLOR { return tint * tex2D(albedo, 0); }";
   IDirect3DTexture9 *texture = new_texture(2, 2, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
   IDirect3DPixelShader9 *shader;
   ID3DBlob *code;

   if (FAILED(D3DCompile(source, strlen(source), NULL, NULL, NULL, "main", "ps_2_0", 0, 0, &code,
                         NULL)))
      skip();
   CALL(CreatePixelShader, ID3D10Blob_GetBufferPointer((ID3DBlob *)keep(code)), &shader);
   CALL(SetPixelShader, keep(shader));
   CALL(SetPixelShaderConstantF, 3, (float[]){0, 1, 0, 1}, 1);
   fill_level(texture, 0, WHITE, 0);
   bind_texture(texture);
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(named_resources_draw),
      TEST(a_shader_with_names_draws),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
