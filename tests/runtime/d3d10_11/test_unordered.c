/* SPDX-License-Identifier: MIT */

/* The 64 UAV slots of level 11_1, what lower levels refuse, and the caps of the pipeline. */

#include <stdlib.h>

#include "support/api10_11.h"

#define LAST (D3D11_1_UAV_SLOT_COUNT - 1)

#define STORE_GREEN(stage, slot)                                              \
   stage "_5_0\ndcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) " slot "\n" \
         "store_uav_typed " slot ", l(0), l(0, 1.0, 0, 1.0)\n"

static ID3D11Texture2D *texture;
static ID3D11UnorderedAccessView *view;

static int
set_up_11_1(void **state)
{
   rig = rig_open_at(D3D_FEATURE_LEVEL_11_1);
   rig_paint(&rig, rig.context, BLUE);
   texture =
      new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_UNORDERED_ACCESS | D3D11_BIND_SHADER_RESOURCE);
   view = CREATE(CreateUnorderedAccessView, (ID3D11Resource *)texture, NULL);
   return 0;
}

static void
bind_last(ID3D11DeviceContext *context)
{
   CALL(context, OMSetRenderTargetsAndUnorderedAccessViews,
        D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, LAST, 1, &view, NULL);
}

static bool
is_in_slot(bool compute, UINT slot)
{
   ID3D11UnorderedAccessView *bound;

   if (compute)
      CONTEXT(CSGetUnorderedAccessViews, slot, 1, &bound);
   else
      CONTEXT(OMGetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, slot, 1, &bound);
   if (bound)
      RELEASE(bound);
   return bound == view;
}

static void
dispatch_to_last(void)
{
   struct shader_code code = rig_assemble(STORE_GREEN("cs", "u63") "dcl_thread_group 1, 1, 1\n");

   CONTEXT(CSSetShader, CREATE(CreateComputeShader, code.tokens, code.count * 4, NULL), NULL, 0);
   CONTEXT(Dispatch, 1, 1, 1);
   free(code.tokens);
}

static void
the_last_slot_lasts_until_targets_are_set(void **state)
{
   rig_set_pixel_shader(&rig, rig.context, STORE_GREEN("ps", "u63"));
   bind_last(rig.context);
   CONTEXT(OMSetRenderTargets, 1, &rig.target_view, NULL);
   assert_false(is_in_slot(false, LAST));
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, texture), 0);

   bind_last(rig.context);
   CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 1, &rig.target_view, NULL, 0,
           D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
   assert_true(is_in_slot(false, LAST));
   CONTEXT(Draw, 3, 0);
   assert_int_equal(rig_read(&rig, texture), GREEN);
}

static void
a_high_slot_conflicts_like_any_other(void **state)
{
   ID3D11ShaderResourceView *source =
      CREATE(CreateShaderResourceView, (ID3D11Resource *)texture, NULL);

   CONTEXT(CSSetUnorderedAccessViews, LAST, 1, &view, NULL);
   CONTEXT(PSSetShaderResources, 0, 1, &source);
   CONTEXT(PSGetShaderResources, 0, 1, &source);
   assert_null(source);

   bind_last(rig.context);
   assert_false(is_in_slot(true, LAST));
   dispatch_to_last();
   assert_int_equal(rig_read(&rig, texture), 0);

   CONTEXT(CSSetUnorderedAccessViews, LAST, 1, &view, NULL);
   assert_false(is_in_slot(false, LAST));
   dispatch_to_last();
   assert_int_equal(rig_read(&rig, texture), GREEN);
}

static void
clearing_the_state_empties_every_slot(void **state)
{
   CONTEXT(CSSetUnorderedAccessViews, LAST, 1, &view, NULL);
   CONTEXT(ClearState);
   dispatch_to_last();
   assert_int_equal(rig_read(&rig, texture), 0);
}

static void
a_list_records_a_high_slot(void **state)
{
   ID3D11DeviceContext *deferred = CREATE(CreateDeferredContext, 0);
   ID3D11CommandList *list;

   rig_paint(&rig, deferred, BLUE);
   rig_set_pixel_shader(&rig, deferred, STORE_GREEN("ps", "u63"));
   bind_last(deferred);
   CALL(deferred, Draw, 3, 0);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   CONTEXT(ExecuteCommandList, keep(list), FALSE);
   assert_int_equal(rig_read(&rig, texture), GREEN);
}

static void
level_11_0_has_eight_slots_in_two_stages(void **state)
{
   struct shader_code pixel = rig_assemble(STORE_GREEN("ps", "u8"));
   struct shader_code vertex = rig_assemble(STORE_GREEN("vs", "u1"));

   assert_int_equal(DEVICE(CreatePixelShader, pixel.tokens, pixel.count * 4, NULL, NULL),
                    E_INVALIDARG);
   assert_int_equal(DEVICE(CreateVertexShader, vertex.tokens, vertex.count * 4, NULL, NULL),
                    E_INVALIDARG);
   free(pixel.tokens);
   free(vertex.tokens);

   view = CREATE(CreateUnorderedAccessView,
                 new_texture(RIG_SIZE, RGBA8, 1, D3D11_BIND_UNORDERED_ACCESS), NULL);
   CONTEXT(CSSetUnorderedAccessViews, 8, 1, &view, NULL);
   assert_false(is_in_slot(true, 8));
   CONTEXT(CSSetUnorderedAccessViews, 7, 1, &view, NULL);
   assert_true(is_in_slot(true, 7));
}

static void
rasterizer_states_that_cannot_be(void **state)
{
   static const D3D11_RASTERIZER_DESC2 descs[] = {
      {D3D11_FILL_WIREFRAME, D3D11_CULL_NONE, .ConservativeRaster = 1},
      {D3D11_FILL_SOLID, D3D11_CULL_NONE, .ConservativeRaster = 2},
      {D3D11_FILL_SOLID, D3D11_CULL_NONE, .ForcedSampleCount = 3},
      {D3D11_FILL_SOLID, D3D11_CULL_NONE, .ForcedSampleCount = 32},
   };
   ID3D11Device3 *device = keep(rig_query(rig.device, &IID_ID3D11Device3));
   ID3D11RasterizerState2 *made;

   for (size_t i = 0; i < sizeof(descs) / sizeof(*descs); i++)
      assert_int_equal(CALL(device, CreateRasterizerState2, &descs[i], &made), E_INVALIDARG);
}

static void
the_caps_offer_what_the_pipeline_has(void **state)
{
   D3D11_FEATURE_DATA_DOUBLES doubles;
   D3D11_FEATURE_DATA_D3D11_OPTIONS options;
   D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2;

   assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_DOUBLES, &doubles, sizeof(doubles)));
   assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS, &options, sizeof(options)));
   assert_ok(
      DEVICE(CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS2, &options2, sizeof(options2)));
   assert_true(doubles.DoublePrecisionFloatShaderOps && options.ExtendedDoublesShaderInstructions &&
               options.SAD4ShaderInstructions);
   assert_true(options.UAVOnlyRenderingForcedSampleCount &&
               options.MultisampleRTVWithForcedSampleCountOne);
   assert_true(options2.PSSpecifiedStencilRefSupported && options2.ROVsSupported &&
               options2.TypedUAVLoadAdditionalFormats);
   assert_int_equal(options2.ConservativeRasterizationTier,
                    D3D11_CONSERVATIVE_RASTERIZATION_TIER_3);
}

#define CASE_11_1(name) cmocka_unit_test_setup_teardown(name, set_up_11_1, rig_tear_down)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE_11_1(the_last_slot_lasts_until_targets_are_set),
      CASE_11_1(a_high_slot_conflicts_like_any_other),
      CASE_11_1(clearing_the_state_empties_every_slot),
      CASE_11_1(a_list_records_a_high_slot),
      CASE(level_11_0_has_eight_slots_in_two_stages),
      CASE_11_1(rasterizer_states_that_cannot_be),
      CASE_11_1(the_caps_offer_what_the_pipeline_has),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
