/* SPDX-License-Identifier: MIT */

/* Odd combinations of bindings, and what the getters say of them. */

#include "support/api10_11.h"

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

/* What a getter hands out, which the bindings keep alive. */
static void *
peek(void *object)
{
   if (object)
      RELEASE(object);
   return object;
}

#define BOUND(getter, ...)                         \
   ({                                              \
      void *got_;                                  \
      CONTEXT(getter, __VA_ARGS__, (void *)&got_); \
      peek(got_);                                  \
   })

static void *
bound_target(UINT slot)
{
   ID3D11RenderTargetView *views[2];

   CONTEXT(OMGetRenderTargets, 2, views, NULL);
   peek(views[!slot]);
   return peek(views[slot]);
}

static void
kept_outputs_give_way_only_in_their_slots(void **state)
{
   ID3D11RenderTargetView *targets[] = {rig.target_view, new_target(RIG_SIZE, 1)};
   void *texture = new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_UNORDERED_ACCESS);
   ID3D11UnorderedAccessView *view = CREATE(CreateUnorderedAccessView, texture, NULL);

   CONTEXT(OMSetRenderTargets, 2, targets, NULL);
   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL,
           NULL, NULL, 1, 1, &view, NULL);
   assert_ptr_equal(bound_target(0), targets[0]);
   assert_null(bound_target(1));

   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, targets, NULL, 0,
           D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
   assert_ptr_equal(BOUND(OMGetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 1, 1), view);
   CONTEXT(OMSetRenderTargets, 1, targets, NULL);
   assert_null(BOUND(OMGetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 1, 1));
}

static void
targets_trade_slots_and_leave_gaps(void **state)
{
   ID3D11RenderTargetView *other = new_target(RIG_SIZE, 1);

   CONTEXT(OMSetRenderTargets, 2, ((ID3D11RenderTargetView *[]){other, rig.target_view}), NULL);
   CONTEXT(OMSetRenderTargets, 2, ((ID3D11RenderTargetView *[]){rig.target_view, other}), NULL);
   assert_ptr_equal(bound_target(1), other);
   expect_green_draw();

   CONTEXT(OMSetRenderTargets, 2, ((ID3D11RenderTargetView *[]){NULL, rig.target_view}), NULL);
   rig_set_pixel_shader(
      &rig, rig.context,
      "ps_4_0\ndcl_output o0\ndcl_output o1\nmov o0, l(0)\nmov o1, l(0, 0, 1.0, 1.0)\n");
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
}

static void
the_newer_output_wins(void **state)
{
   void *texture =
      new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS);
   ID3D11UnorderedAccessView *view = CREATE(CreateUnorderedAccessView, texture, NULL);
   ID3D11RenderTargetView *target = CREATE(CreateRenderTargetView, texture, NULL);
   ID3D11Buffer *buffer = new_buffer(D3D11_BIND_INDEX_BUFFER | D3D11_BIND_STREAM_OUTPUT), *indices;

   CONTEXT(OMSetRenderTargets, 1, &target, NULL);
   CONTEXT(CSSetUnorderedAccessViews, 3, 1, &view, NULL);
   assert_null(bound_target(0));
   CONTEXT(OMSetRenderTargets, 1, &target, NULL);
   assert_null(BOUND(CSGetUnorderedAccessViews, 3, 1));

   CONTEXT(IASetIndexBuffer, buffer, DXGI_FORMAT_R16_UINT, 0);
   CONTEXT(SOSetTargets, 1, &buffer, NULL);
   CONTEXT(IAGetIndexBuffer, &indices, NULL, NULL);
   assert_null(indices);
}

/* Level 1 is drawn from level 0, and then all mips are made from what was drawn. */
static void
one_level_is_read_while_another_is_drawn(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {8,     8,
                                      3,     2,
                                      RGBA8, {1},
                                      0,     D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                      0,     D3D11_RESOURCE_MISC_GENERATE_MIPS};
   void *texture = CREATE(CreateTexture2D, &desc, NULL);
   ID3D11ShaderResourceView *views[2];
   ID3D11RenderTargetView *targets[2];

   for (UINT level = 0; level < 2; level++) {
      views[level] =
         CREATE(CreateShaderResourceView, texture,
                (&(D3D11_SHADER_RESOURCE_VIEW_DESC){RGBA8, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                                    .Texture2DArray = {level, level + 1, 1, 1}}));
      targets[level] =
         CREATE(CreateRenderTargetView, texture,
                (&(D3D11_RENDER_TARGET_VIEW_DESC){RGBA8, D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                  .Texture2DArray = {level, 1, 1}}));
   }
   CONTEXT(ClearRenderTargetView, targets[0], (FLOAT[]){0, 1, 0, 1});
   CONTEXT(PSSetShaderResources, 0, 2, views);
   CONTEXT(OMSetRenderTargets, 1, &targets[1], NULL);
   assert_null(BOUND(PSGetShaderResources, 1, 1));
   rig_set_pixel_shader(
      &rig, rig.context,
      "ps_4_0\ndcl_resource_texture2darray (float,float,float,float) t0\ndcl_output o0\nld o0, l(0), t0\n");
   CONTEXT(Draw, 3, 0);
   CONTEXT(GenerateMips, views[1]);

   for (UINT layer = 0; layer < 2; layer++) {
      CONTEXT(CopySubresourceRegion, (void *)rig.target, 0, 0, 0, 0, texture, 3 * layer + 2, NULL);
      assert_int_equal(rig_read(&rig, rig.target), layer ? GREEN : 0);
   }
}

static void
a_context_state_keeps_its_bindings(void **state)
{
   ID3D11Device1 *device = keep(rig_query(rig.device, &IID_ID3D11Device1));
   ID3D11DeviceContext1 *context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext1));
   ID3DDeviceContextState *other, *first;

   assert_ok(CALL(device, CreateDeviceContextState, 0, &(D3D_FEATURE_LEVEL){D3D_FEATURE_LEVEL_11_0},
                  1, D3D11_SDK_VERSION, &IID_ID3D11Device1, NULL, &other));
   CALL(context, SwapDeviceContextState, keep(other), &first);
   assert_null(bound_target(0));
   CONTEXT(ClearState);
   CALL(context, SwapDeviceContextState, keep(first), NULL);
   CALL(context, SwapDeviceContextState, first, NULL);
   expect_green_draw();
}

static void
a_list_inherits_nothing_and_runs_again(void **state)
{
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   ID3D11CommandList *lists[2];

   rig_paint(&rig, deferred, GREEN);
   for (int i = 0; i < 2; i++) {
      CALL(deferred, Draw, 3, 0);
      assert_ok(CALL(deferred, FinishCommandList, FALSE, &lists[i]));
      keep(lists[i]);
   }

   set_green(rig.context);
   CONTEXT(ExecuteCommandList, lists[1], TRUE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   assert_ptr_equal(bound_target(0), rig.target_view);

   for (int i = 0; i < 2; i++) {
      CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0});
      CONTEXT(ExecuteCommandList, lists[0], FALSE);
      assert_int_equal(rig_read(&rig, rig.target), GREEN);
      assert_null(bound_target(0));
   }
}

static void
a_list_keeps_its_bindings_for_the_next(void **state)
{
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   ID3D11CommandList *list;

   rig_paint(&rig, deferred, BLUE);
   set_green(deferred);
   assert_ok(CALL(deferred, FinishCommandList, TRUE, &list));
   RELEASE(list);
   CALL(deferred, Draw, 3, 0);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   CONTEXT(ClearState);
   CONTEXT(ExecuteCommandList, keep(list), FALSE);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
states_that_cover_nothing(void **state)
{
   const D3D11_RASTERIZER_DESC desc = {D3D11_FILL_SOLID, D3D11_CULL_NONE, .ScissorEnable = TRUE};

   set_green(rig.context);
   CONTEXT(RSSetState, CREATE(CreateRasterizerState, &desc));
   CONTEXT(Draw, 3, 0);
   CONTEXT(RSSetScissorRects, 1, (&(D3D11_RECT){4, 4, 0, 0}));
   CONTEXT(Draw, 3, 0);
   CONTEXT(RSSetScissorRects, 1, (&(D3D11_RECT){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}));
   CONTEXT(RSSetViewports, 0, NULL);
   CONTEXT(Draw, 3, 0);
   CONTEXT(RSSetViewports, 1, (&(D3D11_VIEWPORT){0, 0, 0, RIG_SIZE, 0, 1}));
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);

   CONTEXT(RSSetViewports, 1, (&(D3D11_VIEWPORT){0, 0, RIG_SIZE, RIG_SIZE, 0.5f, 0.5f}));
   expect_green_draw();
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(a_target_and_an_unordered_view_in_one_slot),
      CASE(targets_that_do_not_fit_together_are_ignored),
      CASE(depth_may_be_larger_than_colour),
      CASE(read_only_depth_is_not_cleared),
      CASE(invalid_viewports_are_ignored),
      CASE(getters_after_odd_setters),
      CASE(stream_offsets_append_once_they_are_set),
      CASE(kept_outputs_give_way_only_in_their_slots),
      CASE(targets_trade_slots_and_leave_gaps),
      CASE(the_newer_output_wins),
      CASE(one_level_is_read_while_another_is_drawn),
      CASE(a_context_state_keeps_its_bindings),
      CASE(a_list_inherits_nothing_and_runs_again),
      CASE(a_list_keeps_its_bindings_for_the_next),
      CASE(states_that_cover_nothing),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
