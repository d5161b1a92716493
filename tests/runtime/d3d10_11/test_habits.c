/* SPDX-License-Identifier: MIT */

/* What real programs do, and what Windows makes of it. */

#include "rig.h"

#include <dxgi1_6.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define DEVICE(...)               CALL(rig.device, __VA_ARGS__)
#define CONTEXT(...)              CALL(rig.context, __VA_ARGS__)

#define RGBA8 DXGI_FORMAT_R8G8B8A8_UNORM

static struct rig rig;

/* What the running case has made. */
static void *kept[64];
static size_t kept_count;

static void *
keep(void *object)
{
   return kept[kept_count++] = object;
}

/* Calls a method whose last parameter gets a new object. */
#define CREATE(...)                                   \
   ({                                                 \
      void *made_;                                    \
      assert_ok(DEVICE(__VA_ARGS__, (void *)&made_)); \
      keep(made_);                                    \
   })

static int
set_up(void **state)
{
   rig = rig_open();
   rig_paint(&rig, rig.context, BLUE);
   return 0;
}

static int
tear_down(void **state)
{
   while (kept_count) {
      kept_count--;
      RELEASE(kept[kept_count]);
   }
   rig_close(&rig);
   return 0;
}

static void *
new_texture(UINT side, DXGI_FORMAT format, UINT samples, UINT bind)
{
   return CREATE(CreateTexture2D,
                 (&(D3D11_TEXTURE2D_DESC){side, side, 1, 1, format, {samples}, .BindFlags = bind}),
                 NULL);
}

static void *
new_buffer(UINT bind)
{
   return CREATE(CreateBuffer, (&(D3D11_BUFFER_DESC){64, .BindFlags = bind}), NULL);
}

static void *
new_target(UINT side, UINT samples)
{
   void *texture = new_texture(side, RGBA8, samples, D3D11_BIND_RENDER_TARGET);

   return CREATE(CreateRenderTargetView, texture, NULL);
}

static void *
new_depth(UINT side, UINT samples)
{
   void *texture = new_texture(side, DXGI_FORMAT_D32_FLOAT, samples, D3D11_BIND_DEPTH_STENCIL);
   void *view = CREATE(CreateDepthStencilView, texture, NULL);

   CONTEXT(ClearDepthStencilView, view, D3D11_CLEAR_DEPTH, 1, 0);
   return view;
}

static void *
new_chain(DXGI_SWAP_EFFECT effect)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {
      8, 8, RGBA8, FALSE, {1}, .BufferCount = 2, .SwapEffect = effect};
   IDXGISwapChain1 *chain;
   IDXGIFactory2 *factory;

   assert_ok(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
   keep(factory);
   assert_ok(CALL(factory, CreateSwapChainForHwnd, (IUnknown *)rig.device, NULL, &desc, NULL, NULL,
                  &chain));
   return keep(chain);
}

static void
set_green(ID3D11DeviceContext *context)
{
   rig_set_pixel_shader(&rig, context, "ps_4_0\ndcl_output o0\nmov o0, l(0, 1.0, 0, 1.0)\n");
}

/* With whatever else is bound. */
static void
expect_green_draw(void)
{
   CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0});
   set_green(rig.context);
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
a_draw_past_a_limit_removes_the_device(void **state)
{
   IDXGISwapChain *chain = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   void *event = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT});
   void *staging = CREATE(
      CreateBuffer, (&(D3D11_BUFFER_DESC){4, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ}), NULL);
   const int saved = dup(STDERR_FILENO), file = memfd_create("stderr", 0);
   D3D11_MAPPED_SUBRESOURCE mapped;
   char text[256] = "";

   dup2(file, STDERR_FILENO);
   CONTEXT(DrawInstanced, 3, 1 << 28, 0, 0);
   dup2(saved, STDERR_FILENO);
   assert_true(pread(file, text, sizeof(text) - 1, 0) > 0);
   close(file);
   close(saved);
   assert_non_null(strstr(text, "DrawInstanced: the device was removed: 268435456 instances"));

   CONTEXT(End, event);
   assert_result(DEVICE(GetDeviceRemovedReason), DXGI_ERROR_DRIVER_INTERNAL_ERROR);
   assert_result(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped), DXGI_ERROR_DEVICE_REMOVED);
   assert_result(CONTEXT(GetData, event, NULL, 0, 0), DXGI_ERROR_DEVICE_REMOVED);
   assert_result(CALL(chain, Present, 0, 0), DXGI_ERROR_DEVICE_REMOVED);
   assert_result(CALL(chain, Present, 0, DXGI_PRESENT_TEST), DXGI_ERROR_DEVICE_REMOVED);
}

static void
draws_of_nothing_do_no_harm(void **state)
{
   void *predicate = CREATE(CreatePredicate, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION_PREDICATE});

   set_green(rig.context);
   CONTEXT(Begin, predicate);
   CONTEXT(Draw, 2, 0);
   CONTEXT(Draw, 3, UINT32_MAX - 1);
   CONTEXT(DrawInstanced, UINT32_MAX, 0, 0, 0);
   CONTEXT(DrawIndexed, 3, 0, 0); /* with no index buffer, so one vertex three times */
   CONTEXT(Dispatch, 65535, 65535, 0);
   CONTEXT(End, predicate);
   CONTEXT(SetPredication, predicate, FALSE);
   CONTEXT(DrawInstanced, 3, UINT32_MAX, 0, 0);
   CONTEXT(SetPredication, NULL, FALSE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   expect_green_draw();
}

static void
a_target_and_an_unordered_view_in_one_slot(void **state)
{
   void *texture = new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_UNORDERED_ACCESS);
   ID3D11UnorderedAccessView *views[] = {CREATE(CreateUnorderedAccessView, texture, NULL), NULL};

   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, &rig.target_view, NULL, 0, 2, views, NULL);
   rig_set_pixel_shader(&rig, rig.context,
                        "ps_5_0\ndcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) u0\n"
                        "store_uav_typed u0, l(0), l(0, 1.0, 0, 1.0)\n");
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, texture), GREEN);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);

   CONTEXT(OMSetRenderTargets, 0, NULL, NULL);
   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, &rig.target_view, NULL, 0, 1, views + 1,
           NULL);
   expect_green_draw();
}

static void
targets_that_do_not_fit_together_are_ignored(void **state)
{
   ID3D11RenderTargetView *sizes[] = {new_target(8, 1), new_target(16, 1)};
   ID3D11RenderTargetView *samples[] = {sizes[0], new_target(8, 4)};

   CONTEXT(OMSetRenderTargets, 2, sizes, NULL);
   CONTEXT(OMSetRenderTargets, 2, samples, NULL);
   CONTEXT(OMSetRenderTargets, 1, sizes, new_depth(4, 1));
   CONTEXT(OMSetRenderTargets, 1, sizes, new_depth(8, 4));
   expect_green_draw();
}

static void
depth_may_be_larger_than_colour(void **state)
{
   CONTEXT(OMSetRenderTargets, 0, NULL, NULL);
   CONTEXT(OMSetRenderTargets, 1, &rig.target_view, new_depth(2 * RIG_SIZE, 1));
   expect_green_draw();
}

static void
read_only_depth_is_not_cleared(void **state)
{
   const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D,
                                               D3D11_DSV_READ_ONLY_DEPTH};
   ID3D11DepthStencilView *view = new_depth(RIG_SIZE, 1);
   ID3D11Resource *texture;

   CALL(view, GetResource, &texture);
   keep(texture);
   CONTEXT(ClearDepthStencilView, CREATE(CreateDepthStencilView, texture, &desc), D3D11_CLEAR_DEPTH,
           0, 0);
   CONTEXT(OMSetRenderTargets, 1, &rig.target_view, view);
   expect_green_draw();
}

static void
invalid_viewports_are_ignored(void **state)
{
   static const D3D11_VIEWPORT invalid[] = {{2, 2, -1, 1, 0, 1},
                                            {2, 2, 1, -1, 0, 1},
                                            {2, 2, 1, 1, 1, 0},
                                            {2, 2, 1, 1, -1, 1},
                                            {2, 2, 1, 1, 0, 1000}};
   D3D11_VIEWPORT got;

   for (size_t i = 0; i < sizeof(invalid) / sizeof(*invalid); i++)
      CONTEXT(RSSetViewports, 1, &invalid[i]);
   CONTEXT(RSGetViewports, &(UINT){1}, &got);
   assert_memory_equal(&got, (&(D3D11_VIEWPORT){0, 0, RIG_SIZE, RIG_SIZE, 0, 1}), sizeof(got));
   expect_green_draw();
}

static void
getters_after_odd_setters(void **state)
{
   void *indices = new_buffer(D3D11_BIND_INDEX_BUFFER);
   DXGI_FORMAT format;
   FLOAT factor[4];
   UINT value;

   CONTEXT(OMSetDepthStencilState, NULL, 0x1234);
   CONTEXT(OMGetDepthStencilState, NULL, &value);
   assert_int_equal(value, 0x34);

   CONTEXT(IASetIndexBuffer, indices, DXGI_FORMAT_R16_UINT, 2);
   CONTEXT(IASetIndexBuffer, indices, DXGI_FORMAT_R8_UINT, 0);
   CONTEXT(IASetIndexBuffer, indices, DXGI_FORMAT_R32_UINT, 6);
   CONTEXT(IAGetIndexBuffer, NULL, &format, &value);
   assert_int_equal(format, DXGI_FORMAT_R16_UINT);
   assert_int_equal(value, 2);

   CONTEXT(OMSetBlendState, NULL, (FLOAT[4]){0}, 1);
   CONTEXT(OMSetBlendState, NULL, NULL, 5);
   CONTEXT(OMGetBlendState, NULL, factor, &value);
   assert_memory_equal(factor, ((FLOAT[]){1, 1, 1, 1}), sizeof(factor));
   assert_int_equal(value, 5);
}

static void
stream_offsets_append_once_they_are_set(void **state)
{
   ID3D10Buffer *none[4] = {0};
   ID3D10Device *device;
   UINT offsets[4] = {0};

   assert_ok(
      D3D10CreateDevice(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION, &device));
   keep(device);
   CALL(device, SOSetTargets, 4, none, offsets);
   CALL(device, SOGetTargets, 4, none, offsets);
   assert_memory_equal(offsets, ((UINT[]){~0u, ~0u, ~0u, ~0u}), sizeof(offsets));

   CALL(device, ClearState);
   CALL(device, SOGetTargets, 4, none, offsets);
   assert_memory_equal(offsets, (UINT[4]){0}, sizeof(offsets));
}

static void
a_resolve_of_one_sample_copies(void **state)
{
   void *copy = new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_SHADER_RESOURCE);

   CONTEXT(ResolveSubresource, copy, 0, (void *)rig.target, 0, RGBA8);
   assert_int_equal(rig_read(&rig, copy), BLUE);
}

static void
constants_that_stay_mapped(void **state)
{
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Buffer *buffer;

   CONTEXT(PSGetConstantBuffers, 0, 1, &buffer);
   assert_ok(CONTEXT(Map, keep(buffer), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   for (int blue = 0; blue < 2; blue++) {
      memcpy(mapped.pData, (FLOAT[]){0, (FLOAT)!blue, (FLOAT)blue, 1}, 16);
      CONTEXT(Draw, 3, 0);
      assert_int_equal(rig_read(&rig, rig.target), blue ? BLUE : GREEN);
   }
   CONTEXT(Unmap, (void *)buffer, 0);
}

static void
run_list(ID3D11DeviceContext *deferred)
{
   ID3D11CommandList *list;

   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   CONTEXT(ExecuteCommandList, keep(list), TRUE);
}

static void
a_query_ends_with_its_list(void **state)
{
   void *query = CREATE(CreateQuery, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION});
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   UINT64 pixels;

   CALL(deferred, Begin, query);
   rig_paint(&rig, deferred, GREEN);
   run_list(deferred);
   expect_green_draw();
   assert_ok(CONTEXT(GetData, query, &pixels, sizeof(pixels), 0));
   assert_int_equal(pixels, RIG_SIZE * RIG_SIZE);
}

static void
what_a_list_leaves_unwritten_is_zero(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {4,
                                      4,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      D3D11_USAGE_DYNAMIC,
                                      D3D11_BIND_SHADER_RESOURCE,
                                      D3D11_CPU_ACCESS_WRITE};
   void *texture = CREATE(CreateTexture2D, &desc, NULL);
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   D3D11_MAPPED_SUBRESOURCE mapped;

   /* The first list's memory is free for the second. */
   for (int i = 0; i < 2; i++) {
      assert_ok(CALL(deferred, Map, texture, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
      if (!i)
         memset(mapped.pData, 0xff, mapped.DepthPitch);
      run_list(deferred);
      assert_int_equal(rig_read(&rig, texture), i ? 0 : UINT32_MAX);
      kept_count--;
      RELEASE(kept[kept_count]);
   }
}

static void
flags_for_what_is_missing(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {
      4, 4, 1, 1, RGBA8, {1}, .MiscFlags = D3D11_RESOURCE_MISC_SHARED_NTHANDLE};
   static const UINT flags[] = {D3D11_CREATE_DEVICE_VIDEO_SUPPORT, D3D11_CREATE_DEVICE_DEBUGGABLE};

   for (int i = 0; i < 2; i++) {
      assert_result(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, flags[i], NULL, 0,
                                      D3D11_SDK_VERSION, NULL, NULL, NULL),
                    DXGI_ERROR_UNSUPPORTED);
   }
   assert_result(DEVICE(CreateTexture2D, &desc, NULL, NULL), E_INVALIDARG);
   assert_result(DEVICE(CheckFormatSupport, 200, &(UINT){0}), E_FAIL);
   expect_green_draw();
}

static void
frame_statistics(void **state)
{
   IDXGISwapChain *flips = new_chain(DXGI_SWAP_EFFECT_FLIP_DISCARD);
   IDXGISwapChain *copies = new_chain(DXGI_SWAP_EFFECT_DISCARD);
   DXGI_FRAME_STATISTICS first, second;

   assert_result(CALL(flips, GetFrameStatistics, &first), DXGI_ERROR_FRAME_STATISTICS_DISJOINT);
   assert_ok(CALL(flips, Present, 1, 0));
   assert_ok(CALL(flips, GetFrameStatistics, &first));
   assert_ok(CALL(flips, Present, 9, DXGI_PRESENT_TEST));
   assert_ok(CALL(flips, Present, 2, 0));
   assert_ok(CALL(flips, GetFrameStatistics, &second));
   assert_int_equal(second.PresentCount, 2);
   assert_int_equal(second.PresentRefreshCount, first.PresentRefreshCount + 2);
   assert_true(second.SyncQPCTime.QuadPart > first.SyncQPCTime.QuadPart);

   assert_ok(CALL(copies, Present, 1, 0));
   assert_result(CALL(copies, GetFrameStatistics, &first), DXGI_ERROR_INVALID_CALL);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(a_draw_past_a_limit_removes_the_device),
      CASE(draws_of_nothing_do_no_harm),
      CASE(a_target_and_an_unordered_view_in_one_slot),
      CASE(targets_that_do_not_fit_together_are_ignored),
      CASE(depth_may_be_larger_than_colour),
      CASE(read_only_depth_is_not_cleared),
      CASE(invalid_viewports_are_ignored),
      CASE(getters_after_odd_setters),
      CASE(stream_offsets_append_once_they_are_set),
      CASE(a_resolve_of_one_sample_copies),
      CASE(constants_that_stay_mapped),
      CASE(a_query_ends_with_its_list),
      CASE(what_a_list_leaves_unwritten_is_zero),
      CASE(flags_for_what_is_missing),
      CASE(frame_statistics),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
