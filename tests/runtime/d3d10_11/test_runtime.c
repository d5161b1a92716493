/* SPDX-License-Identifier: MIT */

/* What Wine's suites leave out, and the main paths in a program that has no Wine. */

#include "support/api10_11.h"

#include <stdlib.h>
#include <string.h>

static const char sampling_shader[] = "ps_4_0\n"
                                      "dcl_sampler s0, mode_default\n"
                                      "dcl_resource_texture2d (float,float,float,float) t0\n"
                                      "dcl_output o0.xyzw\n"
                                      "sample o0.xyzw, l(0.5, 0.5, 0, 0), t0.xyzw, s0\n"
                                      "ret\n";

static void
assert_complete(const void *interface_pointer, size_t size_B)
{
   void *const *methods = *(void *const *const *)interface_pointer;

   for (size_t i = 0; i < size_B / sizeof(*methods); i++) {
      if (!methods[i])
         fail_msg("method %zu is null", i);
   }
}

static void
every_method_exists(void **state)
{
   struct rig rig = rig_open();
   ID3D10Device1 *d3d10;

   assert_complete(rig.device, sizeof(ID3D11Device1Vtbl));
   assert_complete(rig.context, sizeof(ID3D11DeviceContext1Vtbl));
   assert_ok(D3D10CreateDevice1(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_FEATURE_LEVEL_10_1,
                                D3D10_1_SDK_VERSION, &d3d10));
   assert_complete(d3d10, sizeof(ID3D10Device1Vtbl));
   assert_int_equal(ID3D10Device1_Release(d3d10), 0);
   rig_close(&rig);
}

static void
filters_average_and_reduce(void **state)
{
   static const uint32_t texels[] = {0xff000010, 0xff000020, 0xff000040, 0xff000090};
   static const struct {
      UINT filter;
      uint32_t expected;
   } cases[] = {{0x015, 0xff000040}, {0x115, 0xff000010}, {0x195, 0xff000090}};
   struct rig rig = rig_open();
   ID3D11Texture2D *texture = rig_texture(&rig, 2, D3D11_BIND_SHADER_RESOURCE, 0, texels);
   D3D11_FEATURE_DATA_D3D11_OPTIONS1 options;
   ID3D11ShaderResourceView *view;

   assert_ok(ID3D11Device_CheckFeatureSupport(rig.device, D3D11_FEATURE_D3D11_OPTIONS1, &options,
                                              sizeof(options)));
   assert_true(options.MinMaxFiltering);
   assert_ok(
      ID3D11Device_CreateShaderResourceView(rig.device, (ID3D11Resource *)texture, NULL, &view));
   ID3D11DeviceContext_PSSetShaderResources(rig.context, 0, 1, &view);
   rig_set_pixel_shader(&rig, rig.context, sampling_shader);

   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      const D3D11_SAMPLER_DESC desc = {cases[i].filter, D3D11_TEXTURE_ADDRESS_CLAMP,
                                       D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP};
      ID3D11SamplerState *sampler;

      assert_ok(ID3D11Device_CreateSamplerState(rig.device, &desc, &sampler));
      ID3D11DeviceContext_PSSetSamplers(rig.context, 0, 1, &sampler);
      ID3D11SamplerState_Release(sampler);
      rig_draw(&rig, rig.context);
      assert_int_equal(rig_read(&rig, rig.target), cases[i].expected);
   }
   ID3D11ShaderResourceView_Release(view);
   ID3D11Texture2D_Release(texture);
   rig_close(&rig);
}

/* Each view is likely to get the address of the one before. */
static void
a_new_compressed_view_is_not_taken_for_the_last(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {
      4, 4, 1, 1, DXGI_FORMAT_BC1_UNORM, {1}, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
   static const uint16_t blocks[2][4] = {{0x001f}, {0x07e0}};
   struct rig rig = rig_open();
   ID3D11Resource *textures[2];

   for (int i = 0; i < 2; i++) {
      const D3D11_SUBRESOURCE_DATA data = {blocks[i], sizeof(blocks[i])};

      assert_ok(
         ID3D11Device_CreateTexture2D(rig.device, &desc, &data, (ID3D11Texture2D **)&textures[i]));
   }
   rig_set_pixel_shader(&rig, rig.context, sampling_shader);
   rig_draw(&rig, rig.context);
   for (int i = 0; i < 256; i++) {
      ID3D11ShaderResourceView *view;

      assert_ok(ID3D11Device_CreateShaderResourceView(rig.device, textures[i % 2], NULL, &view));
      ID3D11DeviceContext_PSSetShaderResources(rig.context, 0, 1, &view);
      RELEASE(view);
      ID3D11DeviceContext_Draw(rig.context, 3, 0);
      assert_int_equal(rig_read(&rig, rig.target), i % 2 ? GREEN : BLUE);
   }
   RELEASE(textures[0]);
   RELEASE(textures[1]);
   rig_close(&rig);
}

static void
command_list_outlives_its_context_and_restores_state(void **state)
{
   struct rig rig = rig_open();
   ID3D11DeviceContext *deferred;
   ID3D11CommandList *list;

   rig_paint(&rig, rig.context, GREEN);
   assert_ok(ID3D11Device_CreateDeferredContext(rig.device, 0, &deferred));
   rig_paint(&rig, deferred, BLUE);
   assert_ok(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &list));
   ID3D11DeviceContext_Release(deferred);

   for (int i = 0; i < 2; i++) {
      assert_int_equal(rig_read(&rig, rig.target), GREEN);
      ID3D11DeviceContext_ExecuteCommandList(rig.context, list, TRUE);
      assert_int_equal(rig_read(&rig, rig.target), BLUE);
      ID3D11DeviceContext_Draw(rig.context, 3, 0);
   }
   ID3D11CommandList_Release(list);
   rig_close(&rig);
}

/* The program's memory changes, and its objects go, between the recording and the running. */
static void
command_list_keeps_what_its_commands_refer_to(void **state)
{
   struct rig rig = rig_open();
   ID3D11Texture2D *source = rig_texture(&rig, RIG_SIZE, D3D11_BIND_SHADER_RESOURCE, 0, NULL);
   ID3D11DeviceContext *deferred;
   ID3D11CommandList *copy, *clear;
   D3D11_BOX box = {1, 1, 0, 2, 2, 1};
   D3D11_RECT rect = {0, 0, 1, 1};
   FLOAT color[] = {0, 0, 1, 1};
   uint32_t texel = GREEN;

   assert_ok(ID3D11Device_CreateDeferredContext(rig.device, 0, &deferred));

   ID3D11DeviceContext1 *newer = rig_query(deferred, &IID_ID3D11DeviceContext1);

   CALL(deferred, UpdateSubresource, (ID3D11Resource *)source, 0, &box, &texel, 4, 4);
   CALL(deferred, CopySubresourceRegion, (ID3D11Resource *)rig.target, 0, 0, 0, 0,
        (ID3D11Resource *)source, 0, &box);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &copy));
   CALL(newer, ClearView, (ID3D11View *)rig.target_view, color, &rect, 1);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &clear));

   box = (D3D11_BOX){0};
   rect = (D3D11_RECT){0};
   color[2] = 0;
   texel = 0;
   RELEASE(source);
   RELEASE(newer);
   RELEASE(deferred);

   CONTEXT(ExecuteCommandList, copy, FALSE);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
   CONTEXT(ExecuteCommandList, clear, FALSE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   RELEASE(copy);
   RELEASE(clear);
   rig_close(&rig);
}

static void
a_target_is_not_also_read(void **state)
{
   struct rig rig = rig_open();
   ID3D11ShaderResourceView *view, *bound;

   assert_ok(
      ID3D11Device_CreateShaderResourceView(rig.device, (ID3D11Resource *)rig.target, NULL, &view));
   for (int bound_first = 0; bound_first < 2; bound_first++) {
      ID3D11DeviceContext_PSSetShaderResources(rig.context, 5, 1, &view);
      ID3D11DeviceContext_OMSetRenderTargets(rig.context, 1, &rig.target_view, NULL);
      ID3D11DeviceContext_PSGetShaderResources(rig.context, 5, 1, &bound);
      assert_null(bound);
   }
   ID3D11ShaderResourceView_Release(view);
   rig_close(&rig);
}

static void
keyed_mutex_hands_a_texture_to_another_device(void **state)
{
   struct rig writer = rig_open(), reader = rig_open();
   ID3D11Texture2D *opened, *shared = rig_texture(&writer, RIG_SIZE, D3D11_BIND_RENDER_TARGET,
                                                  D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX, NULL);
   IDXGIKeyedMutex *writing, *reading;
   IDXGIResource *resource;
   HANDLE handle;

   assert_ok(ID3D11Texture2D_QueryInterface(shared, &IID_IDXGIResource, (void **)&resource));
   assert_ok(IDXGIResource_GetSharedHandle(resource, &handle));
   assert_ok(ID3D11Device_OpenSharedResource(reader.device, handle, &IID_ID3D11Texture2D,
                                             (void **)&opened));
   assert_ok(ID3D11Texture2D_QueryInterface(shared, &IID_IDXGIKeyedMutex, (void **)&writing));
   assert_ok(ID3D11Texture2D_QueryInterface(opened, &IID_IDXGIKeyedMutex, (void **)&reading));

   assert_ok(IDXGIKeyedMutex_AcquireSync(writing, 0, INFINITE));
   assert_int_equal(IDXGIKeyedMutex_AcquireSync(reading, 0, 1), WAIT_TIMEOUT);
   rig_paint(&writer, writer.context, GREEN);
   ID3D11DeviceContext_CopyResource(writer.context, (ID3D11Resource *)shared,
                                    (ID3D11Resource *)writer.target);
   assert_ok(IDXGIKeyedMutex_ReleaseSync(writing, 7));

   IDXGIKeyedMutex_Release(writing);
   IDXGIResource_Release(resource);
   ID3D11Texture2D_Release(shared);
   rig_close(&writer);

   assert_int_equal(IDXGIKeyedMutex_ReleaseSync(reading, 0), DXGI_ERROR_INVALID_CALL);
   assert_int_equal(IDXGIKeyedMutex_AcquireSync(reading, 0, 0), WAIT_TIMEOUT);
   assert_ok(IDXGIKeyedMutex_AcquireSync(reading, 7, 0));
   assert_int_equal(rig_read(&reader, opened), GREEN);

   IDXGIKeyedMutex_Release(reading);
   ID3D11Texture2D_Release(opened);
   assert_int_equal(ID3D11Device_OpenSharedResource(reader.device, handle, &IID_ID3D11Texture2D,
                                                    (void **)&opened),
                    E_INVALIDARG);
   rig_close(&reader);
}

static void
broken_shaders_are_refused(void **state)
{
   const struct shader_code code = rig_assemble(rig_constant_shader);
   struct rig rig = rig_open();
   ID3D11PixelShader *shader;

   for (size_t size_B = 0; size_B < code.count * 4; size_B++) {
      assert_int_equal(
         ID3D11Device_CreatePixelShader(rig.device, code.tokens, size_B, NULL, &shader),
         E_INVALIDARG);
      assert_null(shader);
   }
   free(code.tokens);
   rig_close(&rig);
}

static void
a_shader_that_never_ends_removes_its_device(void **state)
{
   const D3D11_QUERY_DESC desc = {D3D11_QUERY_EVENT};
   ID3D11Asynchronous *query;
   BOOL done;

   setenv("WEFT_TIMEOUT_MS", "50", true);
   struct rig rig = rig_open();

   unsetenv("WEFT_TIMEOUT_MS");
   assert_ok(ID3D11Device_CreateQuery(rig.device, &desc, (ID3D11Query **)&query));
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_4_0\n"
                        "dcl_constantbuffer cb0[1], immediateIndexed\n"
                        "dcl_output o0.xyzw\n"
                        "loop\n"
                        "breakc_nz cb0[0].x\n"
                        "endloop\n"
                        "mov o0.xyzw, l(1.0, 1.0, 1.0, 1.0)\n"
                        "ret\n");
   assert_ok(ID3D11Device_GetDeviceRemovedReason(rig.device));
   rig_draw(&rig, rig.context);
   ID3D11DeviceContext_End(rig.context, query);
   assert_result(ID3D11DeviceContext_GetData(rig.context, query, &done, sizeof(done), 0),
                 DXGI_ERROR_DEVICE_REMOVED);
   assert_result(ID3D11Device_GetDeviceRemovedReason(rig.device), DXGI_ERROR_DEVICE_HUNG);
   RELEASE(query);
   rig_close(&rig);

   rig = rig_open();
   rig_paint(&rig, rig.context, GREEN);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
   rig_close(&rig);
}

static void
clear_view_keeps_to_its_rectangles(void **state)
{
   const D3D11_RECT rects[] = {{1, 0, RIG_SIZE, RIG_SIZE}, {0, 0, 1, 1}};
   struct rig rig = rig_open();
   ID3D11DeviceContext1 *context = rig_query(rig.context, &IID_ID3D11DeviceContext1);
   ID3D11View *view = (ID3D11View *)rig.target_view;

   ID3D11DeviceContext1_DiscardView(context, view);
   ID3D11DeviceContext1_DiscardResource(context, (ID3D11Resource *)rig.target);
   rig_paint(&rig, rig.context, GREEN);
   for (UINT count = 1; count <= ARRAYSIZE(rects); count++) {
      ID3D11DeviceContext1_ClearView(context, view, ((float[]){0, 0, 1, 1}), rects, count);
      assert_int_equal(rig_read(&rig, rig.target), count == 1 ? GREEN : BLUE);
   }
   RELEASE(context);
   rig_close(&rig);
}

static void
a_surface_gets_the_cpu_access_that_it_asks_for(void **state)
{
   const DXGI_SURFACE_DESC desc = {RIG_SIZE, RIG_SIZE, DXGI_FORMAT_R8G8B8A8_UNORM, {1}};
   struct rig rig = rig_open();
   IDXGIDevice *device = rig_query(rig.device, &IID_IDXGIDevice);
   IDXGISurface *surface;
   DXGI_MAPPED_RECT rect;

   assert_ok(
      IDXGIDevice_CreateSurface(device, &desc, 1, DXGI_CPU_ACCESS_READ_WRITE, NULL, &surface));
   assert_ok(IDXGISurface_Map(surface, &rect, DXGI_MAP_WRITE));
   memcpy(rect.pBits, &(uint32_t){BLUE}, sizeof(uint32_t));
   assert_ok(IDXGISurface_Unmap(surface));

   ID3D11Texture2D *texture = rig_query(surface, &IID_ID3D11Texture2D);

   assert_int_equal(rig_read(&rig, texture), BLUE);
   RELEASE(texture);
   RELEASE(surface);
   RELEASE(device);
   rig_close(&rig);
}

static void
a_mutex_is_abandoned_with_its_owner(void **state)
{
   const UINT misc = D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D11_RESOURCE_MISC_SHARED_NTHANDLE;
   struct rig owner = rig_open(), other = rig_open();
   ID3D11Texture2D *texture = rig_texture(&owner, 1, D3D11_BIND_SHADER_RESOURCE, misc, NULL);
   IDXGIResource1 *resource = rig_query(texture, &IID_IDXGIResource1);
   IDXGIKeyedMutex *waiting, *owning = rig_query(texture, &IID_IDXGIKeyedMutex);
   ID3D11Device1 *device = rig_query(other.device, &IID_ID3D11Device1);
   HANDLE handle;

   assert_result(IDXGIResource1_GetSharedHandle(resource, &handle), E_INVALIDARG);
   assert_ok(IDXGIResource1_CreateSharedHandle(resource, NULL, GENERIC_ALL, NULL, &handle));
   assert_ok(
      ID3D11Device1_OpenSharedResource1(device, handle, &IID_IDXGIKeyedMutex, (void **)&waiting));
   assert_ok(IDXGIKeyedMutex_AcquireSync(owning, 0, 0));
   assert_result(IDXGIKeyedMutex_AcquireSync(owning, 0, 0), DXGI_ERROR_INVALID_CALL);
   RELEASE(owning);
   RELEASE(resource);
   RELEASE(texture);
   assert_result(IDXGIKeyedMutex_AcquireSync(waiting, 0, INFINITE), WAIT_ABANDONED);
   RELEASE(waiting);
   RELEASE(device);
   rig_close(&owner);
   rig_close(&other);
}

/* The program that test_capture.py traces: it presents one green frame. */
static int
present_a_frame(void)
{
   const DXGI_SWAP_CHAIN_DESC desc = {
      .BufferDesc = {RIG_SIZE, RIG_SIZE, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
      .SampleDesc = {1},
      .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
      .BufferCount = 1,
      .OutputWindow = (HWND)&desc,
      .Windowed = TRUE,
   };
   IDXGISwapChain *swap_chain;
   struct rig rig;

   assert_ok(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                           D3D11_SDK_VERSION, &desc, &swap_chain, &rig.device, NULL,
                                           &rig.context));
   assert_ok(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Texture2D, (void **)&rig.target));
   assert_ok(ID3D11Device_CreateRenderTargetView(rig.device, (ID3D11Resource *)rig.target, NULL,
                                                 &rig.target_view));
   rig_paint(&rig, rig.context, GREEN);
   assert_ok(IDXGISwapChain_Present(swap_chain, 0, 0));
   IDXGISwapChain_Release(swap_chain);
   rig_close(&rig);
   return 0;
}

int
main(int argc, char **argv)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_method_exists),
      cmocka_unit_test(filters_average_and_reduce),
      cmocka_unit_test(command_list_outlives_its_context_and_restores_state),
      cmocka_unit_test(command_list_keeps_what_its_commands_refer_to),
      cmocka_unit_test(a_target_is_not_also_read),
      cmocka_unit_test(keyed_mutex_hands_a_texture_to_another_device),
      cmocka_unit_test(broken_shaders_are_refused),
      cmocka_unit_test(a_new_compressed_view_is_not_taken_for_the_last),
      cmocka_unit_test(a_shader_that_never_ends_removes_its_device),
      cmocka_unit_test(clear_view_keeps_to_its_rectangles),
      cmocka_unit_test(a_surface_gets_the_cpu_access_that_it_asks_for),
      cmocka_unit_test(a_mutex_is_abandoned_with_its_owner),
   };

   if (argc > 1 && !strcmp(argv[1], "--present"))
      return present_a_frame();
   if (argc > 1)
      cmocka_set_test_filter(argv[1]);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
