/* SPDX-License-Identifier: MIT */

/* What odd calls leave in the state, and what state blocks and Reset do with it. */

#include "support/api9.h"

static void
set_ambient_light(DWORD index, float red, float green)
{
   CALL(SetLight, index, &(D3DLIGHT9){D3DLIGHT_DIRECTIONAL, .Ambient = {red, green}});
   CALL(LightEnable, index, TRUE);
}

static void
expect_lit(D3DCOLOR color)
{
   CALL(SetMaterial, &(D3DMATERIAL9){.Ambient = {1, 1, 1}});
   draw_corners(WHITE, 0);
   expect_center(color);
}

static void
light_that_did_not_exist_is_captured_as_off(void **state)
{
   IDirect3DStateBlock9 *block;
   D3DLIGHT9 light;
   BOOL enabled;

   CALL(BeginStateBlock);
   set_ambient_light(2, 1, 0);
   CALL(EndStateBlock, &block);
   keep(block);
   OK(IDirect3DStateBlock9_Capture(block));
   set_ambient_light(2, 0, 1);
   OK(IDirect3DStateBlock9_Apply(block));

   CALL(GetLightEnable, 2, &enabled);
   assert_false(enabled);
   CALL(GetLight, 2, &light);
   assert_true(light.Ambient.r == 0 && light.Diffuse.r == 1);
   expect_lit(BLACK);
}

static void
ninth_light_shines_once_there_is_room(void **state)
{
   for (DWORD i = 0; i < 8; i++)
      set_ambient_light(i, 0, 0);
   set_ambient_light(8, 0, 1);
   expect_lit(BLACK);
   CALL(LightEnable, 3, FALSE);
   expect_lit(GREEN);
}

static void
state_block_swaps_one_set_of_lights_for_another(void **state)
{
   IDirect3DStateBlock9 *block;

   set_ambient_light(0, 0, 1);
   for (DWORD i = 1; i <= 8; i++)
      CALL(LightEnable, i, FALSE);
   CALL(CreateStateBlock, D3DSBT_VERTEXSTATE, &block);

   CALL(LightEnable, 0, FALSE);
   for (DWORD i = 1; i <= 8; i++)
      set_ambient_light(i, 1, 0);
   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   expect_lit(GREEN);
}

static void
light_of_no_type_is_kept_and_dark(void **state)
{
   D3DLIGHT9 light;

   set_ambient_light(0, 1, 0);
   CALL(SetLight, 0, &(D3DLIGHT9){.Ambient = {0, 1}});
   CALL(GetLight, 0, &light);
   assert_int_equal(light.Type, 0);
   expect_lit(BLACK);
}

static void
stage_past_the_last_is_the_last(void **state)
{
   DWORD value;

   CALL(SetTextureStageState, 9, D3DTSS_CONSTANT, 123);
   CALL(GetTextureStageState, 7, D3DTSS_CONSTANT, &value);
   assert_int_equal(value, 123);
}

static void
odd_values_are_read_back_as_set(void **state)
{
   D3DVIEWPORT9 viewport;
   DWORD value;
   BOOL truth;

   STATE(ZFUNC, 0xdead);
   CALL(GetRenderState, D3DRS_ZFUNC, &value);
   assert_int_equal(value, 0xdead);
   CALL(SetSamplerState, D3DVERTEXTEXTURESAMPLER3, D3DSAMP_MAXANISOTROPY, 0);
   CALL(GetSamplerState, D3DVERTEXTEXTURESAMPLER3, D3DSAMP_MAXANISOTROPY, &value);
   assert_int_equal(value, 0);
   CALL(SetViewport, &(D3DVIEWPORT9){0, 0, 5000, 5000, 0, 1});
   CALL(GetViewport, &viewport);
   assert_int_equal(viewport.Width, 5000);
   CALL(SetPixelShaderConstantB, 15, &(BOOL){-7}, 1);
   CALL(GetPixelShaderConstantB, 15, &truth, 1);
   assert_true(truth);
   CALL(SetNPatchMode, 1);
   assert_true(TRY(GetNPatchMode) == 1);
}

static void
recording_leaves_the_device_alone_and_the_last_value_wins(void **state)
{
   IDirect3DStateBlock9 *block;

   CALL(BeginStateBlock);
   STATE(COLORWRITEENABLE, 0);
   STATE(COLORWRITEENABLE, D3DCOLORWRITEENABLE_BLUE);
   CALL(EndStateBlock, &block);
   draw_color(GREEN, 0);
   expect_center(GREEN);

   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   draw_color(0xffff00ff, 0);
   expect_center(0xff00ffff);
}

static void
state_block_keeps_a_released_texture(void **state)
{
   IDirect3DStateBlock9 *block;
   IDirect3DTexture9 *texture;

   CALL(CreateTexture, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL);
   fill_level(texture, 0, GREEN, 0);
   bind_texture(texture);
   CALL(CreateStateBlock, D3DSBT_ALL, &block);
   bind_texture(NULL);
   IDirect3DTexture9_Release(texture);

   keep(block);
   OK(IDirect3DStateBlock9_Apply(block));
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

static void
expect_reset_to_wait_for(void *object)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   INVALID(TRY(Reset, &parameters));
   assert_result(TRY(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
   IUnknown_Release((IUnknown *)object);
   CALL(Reset, &parameters);
}

static void
reset_waits_for_state_blocks_and_swap_chains(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DStateBlock9 *block;
   IDirect3DSwapChain9 *chain;

   CALL(CreateStateBlock, D3DSBT_ALL, &block);
   expect_reset_to_wait_for(block);
   CALL(CreateAdditionalSwapChain, &parameters, &chain);
   expect_reset_to_wait_for(chain);
}

static void
reset_within_a_scene_empties_the_streams_and_keeps_managed_texels(void **state)
{
   const struct corner corners[] = CORNERS(0, RED);
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DTexture9 *texture = new_texture(1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED);
   IDirect3DVertexBuffer9 *buffer;
   struct corner *memory;

   CALL(CreateVertexBuffer, sizeof(corners), 0, 0, D3DPOOL_MANAGED, &buffer, NULL);
   OK(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, (void **)&memory, 0));
   for (size_t i = 0; i < ARRAYSIZE(corners); i++)
      memory[i] = corners[i];
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
   fill_level(texture, 0, GREEN, 0);
   CALL(BeginScene);
   CALL(SetStreamSource, 0, keep(buffer), 0, sizeof(corners[0]));
   CALL(Reset, &parameters);

   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLUE, 1, 0);
   CALL(SetFVF, CORNER_FVF);
   CALL(DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
   expect_center(BLUE);
   bind_texture(texture);
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

static void
ex_has_the_managed_pool_under_another_number(void **state)
{
   IDirect3DTexture9 *texture = new_texture(2, 2, 0, 0, D3DFMT_A8R8G8B8, 6);
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DIndexBuffer9 *buffer;
   IDirect3DStateBlock9 *block;

   CALL(CreateIndexBuffer, 2, 0, D3DFMT_INDEX16, 6, &buffer, NULL);
   keep(buffer);
   INVALID(TRY(CreateIndexBuffer, 2, D3DUSAGE_DYNAMIC, D3DFMT_INDEX16, 6, &buffer, NULL));

   fill_level(texture, 0, GREEN, 0);
   bind_texture(texture);
   CALL(CreateStateBlock, D3DSBT_ALL, &block);
   keep(block);
   CALL(Reset, &parameters);
   draw_sample(0, 0, 0);
   expect_center(GREEN);
}

static void
only_ex_has_that_number(void **state)
{
   IDirect3DTexture9 *texture;

   INVALID(TRY(CreateTexture, 1, 1, 1, 0, D3DFMT_L8, 6, &texture, NULL));
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(light_that_did_not_exist_is_captured_as_off),
      TEST(ninth_light_shines_once_there_is_room),
      TEST(state_block_swaps_one_set_of_lights_for_another),
      TEST(light_of_no_type_is_kept_and_dark),
      TEST(stage_past_the_last_is_the_last),
      TEST(odd_values_are_read_back_as_set),
      TEST(recording_leaves_the_device_alone_and_the_last_value_wins),
      TEST(state_block_keeps_a_released_texture),
      TEST(reset_waits_for_state_blocks_and_swap_chains),
      TEST(reset_within_a_scene_empties_the_streams_and_keeps_managed_texels),
      EX_TEST(ex_has_the_managed_pool_under_another_number),
      TEST(only_ex_has_that_number),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
