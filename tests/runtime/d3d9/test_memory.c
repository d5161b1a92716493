/* SPDX-License-Identifier: MIT */

/* Each allocation fails in turn. The call says so, works at the second try, and the result is
 * right. */

#include "support/api9.h"

#include <string.h>

#include "support/allocations.h"

static bool reported;

/* Only the call in which the allocation failed may fail, and only for that. */
static bool
needs_retry(HRESULT result, int line)
{
   if (result == D3D_OK)
      return false;
   if (reported || !allocation_has_failed() ||
       (result != E_OUTOFMEMORY && result != D3DERR_OUTOFVIDEOMEMORY))
      fail_msg("line %d: %#x", line, (UINT)result);
   reported = true;
   return true;
}

#define INSIST(call)   while (needs_retry(call, __LINE__))
#define INSIST_ON(...) INSIST(TRY(__VA_ARGS__))

static void
begin(bool extended)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3D9Ex *factory;

   reported = false;
   INSIST(extended ? Direct3DCreate9Ex(D3D_SDK_VERSION, &factory)
          : (factory = (IDirect3D9Ex *)Direct3DCreate9(D3D_SDK_VERSION)) ? D3D_OK
                                                                         : E_OUTOFMEMORY);
   INSIST(IDirect3D9Ex_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL,
                                    D3DCREATE_MIXED_VERTEXPROCESSING, &parameters,
                                    (IDirect3DDevice9 **)&device));
   assert_int_equal(IDirect3D9Ex_Release(factory), 1);
}

static void
draw_and_end(D3DCOLOR expected)
{
   static const float triangle[3][4] = {{-1, -1, 0, 1}, {4 * SIDE, -1, 0, 1}, {-1, 4 * SIDE, 0, 1}};

   INSIST_ON(SetFVF, D3DFVF_XYZRHW);
   INSIST_ON(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 1, 0);
   INSIST_ON(DrawPrimitiveUP, D3DPT_TRIANGLELIST, 1, triangle, sizeof(*triangle));
   INSIST_ON(Present, NULL, NULL, NULL, NULL);
   stop_failing_allocations();
   expect_center(expected);
   assert_int_equal(close_device(NULL), 0);
}

static void
use_resources(void *user)
{
   IDirect3DTexture9 *texture;
   IDirect3DCubeTexture9 *cube;
   IDirect3DVertexBuffer9 *buffer;

   begin(false);
   INSIST_ON(CreateCubeTexture, 2, 0, 0, D3DFMT_L8, D3DPOOL_DEFAULT, &cube, NULL);
   keep(cube);
   INSIST_ON(CreateVertexBuffer, 16, 0, D3DFVF_XYZW, D3DPOOL_MANAGED, &buffer, NULL);
   INSIST_ON(SetFVF, D3DFVF_XYZ);
   INSIST_ON(ProcessVertices, 0, 0, 1, buffer, NULL, 0);
   keep(buffer);

   INSIST_ON(CreateTexture, 2, 2, 2, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL);
   INSIST(IDirect3DTexture9_SetPrivateData(texture, &(GUID){1}, "abc", 4, 0));
   fill_level(keep(texture), 1, BLUE, 0);
   IDirect3DTexture9_SetLOD(texture, 1);
   IDirect3DTexture9_PreLoad(texture);
   CALL(EvictManagedResources);
   bind_texture(texture);
   draw_and_end(BLUE);
}

static void
resources(void **state)
{
   fail_each_allocation(use_resources, NULL);
}

static HRESULT
record(IDirect3DPixelShader9 *shader, IDirect3DStateBlock9 **block)
{
   CALL(BeginStateBlock);
   CALL(SetPixelShader, shader);
   CALL(SetPixelShaderConstantF, 0, (float[]){0, 1, 0, 1}, 1);
   CALL(LightEnable, 7, TRUE);
   return TRY(EndStateBlock, block);
}

static void
use_state(void *user)
{
   static const DWORD move_c0_to_r0[] = {D3DPS_VERSION(1, 1), D3DSIO_MOV, 0x800f0000, 0xa0e40000,
                                         D3DSIO_END};
   IDirect3DStateBlock9 *recorded, *whole;
   IDirect3DPixelShader9 *shader;
   IDirect3DQuery9 *query;
   PALETTEENTRY palette[256];
   BOOL enabled;

   memset(palette, 0xff, sizeof(palette));
   begin(false);
   INSIST_ON(SetPaletteEntries, 1, palette);
   INSIST_ON(CreateQuery, D3DQUERYTYPE_EVENT, &query);
   keep(query);
   INSIST_ON(CreatePixelShader, move_c0_to_r0, &shader);
   keep(shader);
   INSIST(record(shader, &recorded));
   INSIST(IDirect3DStateBlock9_Apply(recorded));
   keep(recorded);
   CALL(GetLightEnable, 7, &enabled);
   assert_true(enabled);

   INSIST_ON(CreateStateBlock, D3DSBT_ALL, &whole);
   CALL(SetPixelShader, NULL);
   INSIST(IDirect3DStateBlock9_Apply(whole));
   keep(whole);
   draw_and_end(GREEN);
}

static void
shaders_and_state_blocks(void **state)
{
   fail_each_allocation(use_state, NULL);
}

static void
use_swap_chains(void *user)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DSwapChain9 *chain;

   begin(true);
   parameters.BackBufferWidth = 2 * SIDE;
   INSIST_ON(Reset, &parameters);
   parameters.BackBufferCount = 2;
   INSIST_ON(CreateAdditionalSwapChain, &parameters, &chain);
   INSIST(IDirect3DSwapChain9_Present(chain, NULL, NULL, NULL, NULL, 0));
   keep(chain);
   draw_and_end(WHITE);
}

static void
swap_chains_and_reset(void **state)
{
   fail_each_allocation(use_swap_chains, NULL);
}

/* The layer stays on, so this comes last. */
static void
with_the_debug_layer(void **state)
{
   IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION | 0x80000000);

   IDirect3D9_Release(factory);
   fail_each_allocation(use_state, NULL);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(resources),
      cmocka_unit_test(shaders_and_state_blocks),
      cmocka_unit_test(swap_chains_and_reset),
      cmocka_unit_test(with_the_debug_layer),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
