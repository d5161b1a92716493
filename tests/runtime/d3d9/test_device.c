/* SPDX-License-Identifier: MIT */

#include "support/api9.h"

#include <stdlib.h>
#include <string.h>

static void
adapter_names_weft_and_its_filters(void **state)
{
   IDirect3D9 *factory;
   D3DADAPTER_IDENTIFIER9 identifier;

   CALL(GetDirect3D, &factory);
   keep(factory);
   OK(IDirect3D9_GetAdapterIdentifier(factory, 0, 0, &identifier));
   assert_non_null(strstr(identifier.Description, "Weft"));
   OK(IDirect3D9_CheckDeviceFormat(factory, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8,
                                   D3DUSAGE_QUERY_FILTER, D3DRTYPE_TEXTURE, D3DFMT_A32B32G32R32F));
   assert_result(IDirect3D9_CheckDeviceFormat(factory, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8,
                                              D3DUSAGE_RENDERTARGET, D3DRTYPE_TEXTURE, D3DFMT_DXT1),
                 D3DERR_NOTAVAILABLE);
}

static void
formats_convert_to_themselves_and_to_argb(void **state)
{
   IDirect3D9 *factory;

   CALL(GetDirect3D, &factory);
   keep(factory);
   OK(IDirect3D9_CheckDeviceFormatConversion(factory, 0, D3DDEVTYPE_HAL, D3DFMT_DXT1, D3DFMT_DXT1));
   OK(IDirect3D9_CheckDeviceFormatConversion(factory, 0, D3DDEVTYPE_HAL, D3DFMT_YUY2,
                                             D3DFMT_A16B16G16R16F));
   assert_result(IDirect3D9_CheckDeviceFormatConversion(factory, 0, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8,
                                                        D3DFMT_L8),
                 D3DERR_NOTAVAILABLE);
}

static void
automatic_depth_buffer_hides_what_is_behind(void **state)
{
   draw_color(GREEN, 0.25f);
   draw_color(RED, 0.5f);
   expect_center(GREEN);
}

static void
indexed_buffers_draw_with_a_light(void **state)
{
   static const float vertices[][6] = {
      {0}, {-1, -1, 0, 0, 0, -1}, {-1, 3, 0, 0, 0, -1}, {3, -1, 0, 0, 0, -1}};
   IDirect3DIndexBuffer9 *indices;
   void *memory;

   CALL(CreateIndexBuffer, 6, 0, D3DFMT_INDEX16, D3DPOOL_MANAGED, &indices, NULL);
   OK(IDirect3DIndexBuffer9_Lock(indices, 0, 0, &memory, 0));
   memcpy(memory, (WORD[]){0, 1, 2}, 6);
   OK(IDirect3DIndexBuffer9_Unlock(indices));
   CALL(SetIndices, keep(indices));
   CALL(SetStreamSource, 0, new_buffer(vertices, sizeof(vertices), 0), 0, sizeof(vertices[0]));
   INVALID(TRY(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 1, 0, 3, 0, 1));

   CALL(SetFVF, D3DFVF_XYZ | D3DFVF_NORMAL);
   CALL(SetMaterial, &(D3DMATERIAL9){.Diffuse = {0, 1, 0, 1}});
   CALL(LightEnable, 1000000, TRUE);
   CALL(DrawIndexedPrimitive, D3DPT_TRIANGLELIST, 1, 0, 3, 0, 1);
   expect_center(GREEN);
}

static void
recorded_block_changes_nothing_until_applied(void **state)
{
   IDirect3DStateBlock9 *block;

   set_pixel_shader("ps_2_0\nmov oC0, c3\n");
   CALL(SetPixelShaderConstantF, 3, (float[]){1, 0, 0, 1}, 1);
   CALL(BeginStateBlock);
   CALL(SetPixelShaderConstantF, 3, (float[]){0, 1, 0, 1}, 1);
   CALL(EndStateBlock, &block);
   keep(block);
   draw_color(WHITE, 0);
   expect_center(RED);
   OK(IDirect3DStateBlock9_Apply(block));
   draw_color(WHITE, 0);
   expect_center(GREEN);
}

static void
pixel_block_leaves_vertex_state_alone(void **state)
{
   IDirect3DStateBlock9 *block;
   DWORD value;

   CALL(CreateStateBlock, D3DSBT_PIXELSTATE, &block);
   keep(block);
   CALL(SetRenderState, D3DRS_COLORWRITEENABLE, 0);
   CALL(SetRenderState, D3DRS_CULLMODE, D3DCULL_NONE);
   OK(IDirect3DStateBlock9_Apply(block));
   CALL(GetRenderState, D3DRS_CULLMODE, &value);
   assert_int_equal(value, D3DCULL_NONE);
   draw_color(BLUE, 0);
   expect_center(BLUE);
}

static void
occlusion_query_counts_the_scissored_pixels(void **state)
{
   IDirect3DQuery9 *query;
   DWORD pixels = 0;
   HRESULT result;

   CALL(CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
   keep(query);
   CALL(SetRenderState, D3DRS_SCISSORTESTENABLE, TRUE);
   CALL(SetScissorRect, &(RECT){1, 1, 4, 6});
   OK(IDirect3DQuery9_Issue(query, D3DISSUE_BEGIN));
   draw_color(RED, 0);
   OK(IDirect3DQuery9_Issue(query, D3DISSUE_END));
   do {
      result = IDirect3DQuery9_GetData(query, &pixels, sizeof(pixels), D3DGETDATA_FLUSH);
   } while (result == S_FALSE);
   OK(result);
   assert_int_equal(pixels, 3 * 5);
}

static void
processed_vertices_are_in_window_coordinates(void **state)
{
   static const float zeros[8], expected[8] = {0, 0, 0, 0, 12, 4, 0.25f, 1};
   IDirect3DVertexBuffer9 *output = new_buffer(zeros, sizeof(zeros), D3DFVF_XYZRHW);
   void *memory;

   CALL(SetFVF, D3DFVF_XYZ);
   CALL(SetStreamSource, 0, new_buffer((float[]){0.5f, 0.5f, 0.25f}, 12, 0), 0, 12);
   CALL(ProcessVertices, 0, 1, 1, output, NULL, 0);
   INVALID(TRY(ProcessVertices, 0, 2, 1, output, NULL, 0));
   OK(IDirect3DVertexBuffer9_Lock(output, 0, 0, &memory, D3DLOCK_READONLY));
   assert_memory_equal(memory, expected, sizeof(expected));
   OK(IDirect3DVertexBuffer9_Unlock(output));
}

static void
reset_waits_for_the_default_pool_and_restores_state(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DTexture9 *texture;

   parameters.BackBufferWidth = 2 * SIDE;
   CALL(SetRenderState, D3DRS_COLORWRITEENABLE, 0);
   CALL(CreateTexture, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT, &texture, NULL);
   bind_texture(texture);
   INVALID(TRY(Reset, &parameters));
   assert_result(TRY(TestCooperativeLevel), D3DERR_DEVICENOTRESET);
   IDirect3DTexture9_Release(texture);

   CALL(Reset, &parameters);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLUE, 1.0f, 0);
   draw_color(GREEN, 0);
   expect_center(GREEN);
   expect_pixel(2 * SIDE - 1, 0, BLUE, 0);
}

static void
presented_frame_is_the_front_buffer(void **state)
{
   IDirect3DSurface9 *screen;
   D3DLOCKED_RECT locked;

   draw_color(GREEN, 0);
   CALL(Present, NULL, NULL, NULL, NULL);
   draw_color(RED, 0);
   CALL(CreateOffscreenPlainSurface, 64, 64, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &screen, NULL);
   CALL(GetFrontBufferData, 0, keep(screen));
   OK(IDirect3DSurface9_LockRect(screen, &locked, NULL, D3DLOCK_READONLY));
   assert_int_equal(*(const D3DCOLOR *)locked.pBits, GREEN);
   OK(IDirect3DSurface9_UnlockRect(screen));
}

static void
ex_reset_keeps_state_and_changes_the_mode(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   D3DDISPLAYMODE mode;

   set_pixel_shader("ps_2_0\ndef c0, 0, 1, 0, 1\nmov oC0, c0\n");
   parameters.Windowed = parameters.EnableAutoDepthStencil = FALSE;
   INVALID(TRY(Reset, &parameters));
   parameters.BackBufferWidth = 640;
   parameters.BackBufferHeight = 480;
   CALL(Reset, &parameters);
   CALL(GetDisplayMode, 0, &mode);
   assert_int_equal(mode.Width, 640);
   draw_color(RED, 0);
   expect_center(GREEN);
}

static void
bad_shaders_are_refused(void **state)
{
   static const DWORD unknown_opcode[] = {D3DPS_VERSION(2, 0), 0x1234, D3DSIO_END};
   IDirect3DPixelShader9 *pixel;
   IDirect3DVertexShader9 *vertex;

   INVALID(TRY(CreatePixelShader, unknown_opcode, &pixel));
   INVALID(TRY(CreateVertexShader, unknown_opcode, &vertex));
   INVALID(TRY(SetVertexShaderConstantF, 256, (float[4]){0}, 1));
}

static void
shader_gives_its_code_back(void **state)
{
   /* The literal and the comment both look like the end. */
   static const DWORD code[] = {
      D3DPS_VERSION(1, 1), 0x0001fffe, D3DSIO_END, D3DSIO_DEF, 0xa00f0000,
      D3DSIO_END,          0,          0,          0,          D3DSIO_END};
   IDirect3DPixelShader9 *shader;
   DWORD copy[ARRAYSIZE(code)];
   UINT size_B = 4;

   CALL(CreatePixelShader, code, &shader);
   keep(shader);
   INVALID(IDirect3DPixelShader9_GetFunction(shader, copy, &size_B));
   OK(IDirect3DPixelShader9_GetFunction(shader, NULL, &size_B));
   assert_int_equal(size_B, sizeof(code));
   OK(IDirect3DPixelShader9_GetFunction(shader, copy, &size_B));
   assert_memory_equal(copy, code, sizeof(code));
}

static void
ex_settings_are_read_back(void **state)
{
   D3DGAMMARAMP ramp;
   D3DCLIPSTATUS9 status;
   INT priority;

   CALL(SetGPUThreadPriority, -7);
   INVALID(TRY(SetGPUThreadPriority, 8));
   CALL(GetGPUThreadPriority, &priority);
   assert_int_equal(priority, -7);

   CALL(SetClipStatus, &(D3DCLIPSTATUS9){D3DCS_LEFT, D3DCS_TOP});
   CALL(GetClipStatus, &status);
   assert_int_equal(status.ClipIntersection, D3DCS_TOP);

   TRY(GetGammaRamp, 0, &ramp);
   assert_int_equal(ramp.blue[255], 0xffff);
   TRY(SetGammaRamp, 0, 0, &(D3DGAMMARAMP){.blue[255] = 5});
   TRY(GetGammaRamp, 0, &ramp);
   assert_int_equal(ramp.blue[255], 5);
}

static int
open_impatient_device(void **state)
{
   setenv("WEFT_TIMEOUT_MS", "50", 1);
   open_device(state);
   return unsetenv("WEFT_TIMEOUT_MS");
}

static void
endless_shader_loses_the_device_for_good(void **state)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();
   IDirect3DSurface9 *target, *copy;

   set_pixel_shader("ps_3_0\ndefi i0, 255, 0, 0, 0\ndef c0, 1, 1, 1, 1\nmov r0, c0\n"
                    "rep i0\nrep i0\nrep i0\nrep i0\nadd r0, r0, c0\n"
                    "endrep\nendrep\nendrep\nendrep\nmov oC0, r0\n");
   draw_color(WHITE, 0);
   CALL(GetRenderTarget, 0, &target);
   CALL(CreateOffscreenPlainSurface, SIDE, SIDE, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &copy, NULL);
   assert_result(TRY(GetRenderTargetData, target, keep(copy)), D3DERR_DEVICELOST);
   IDirect3DSurface9_Release(target);
   assert_result(TRY(Present, NULL, NULL, NULL, NULL), D3DERR_DEVICELOST);
   assert_result(TRY(Reset, &parameters), D3DERR_DEVICELOST);
   assert_result(TRY(TestCooperativeLevel), D3DERR_DEVICELOST);
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      TEST(adapter_names_weft_and_its_filters),
      TEST(formats_convert_to_themselves_and_to_argb),
      TEST(automatic_depth_buffer_hides_what_is_behind),
      TEST(indexed_buffers_draw_with_a_light),
      TEST(recorded_block_changes_nothing_until_applied),
      TEST(pixel_block_leaves_vertex_state_alone),
      TEST(occlusion_query_counts_the_scissored_pixels),
      TEST(processed_vertices_are_in_window_coordinates),
      TEST(reset_waits_for_the_default_pool_and_restores_state),
      TEST(presented_frame_is_the_front_buffer),
      EX_TEST(ex_reset_keeps_state_and_changes_the_mode),
      TEST(bad_shaders_are_refused),
      TEST(shader_gives_its_code_back),
      EX_TEST(ex_settings_are_read_back),
      cmocka_unit_test_setup_teardown(endless_shader_loses_the_device_for_good,
                                      open_impatient_device, close_device),
   };

   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
