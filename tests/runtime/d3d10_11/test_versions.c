/* SPDX-License-Identifier: MIT */

/* What Direct3D 11.1 to 11.4 add to the older objects: descriptions, caps and context states. */

#include "support/api10_11.h"

static void
numbered_descriptions_come_back(void **state)
{
   ID3D11Device5 *device = keep(rig_query(rig.device, &IID_ID3D11Device5));
   const D3D11_TEXTURE2D_DESC1 texture_desc = {
      8, 4, 2, 3, RGBA8, {1}, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
   const D3D11_SHADER_RESOURCE_VIEW_DESC1 view_desc = {RGBA8, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                                       .Texture2DArray = {1, 1, 1, 2, 0}};
   const D3D11_QUERY_DESC1 query_desc = {D3D11_QUERY_EVENT, 0, D3D11_CONTEXT_TYPE_COPY};
   D3D11_TEXTURE2D_DESC1 texture_got;
   D3D11_SHADER_RESOURCE_VIEW_DESC1 view_got;
   D3D11_QUERY_DESC1 query_got;
   ID3D11Texture2D1 *texture;
   ID3D11ShaderResourceView1 *view;
   ID3D11Query1 *query;

   assert_ok(CALL(device, CreateTexture2D1, &texture_desc, NULL, &texture));
   assert_ok(CALL(device, CreateShaderResourceView1, keep(texture), &view_desc, &view));
   assert_ok(CALL(device, CreateQuery1, &query_desc, &query));
   CALL(texture, GetDesc1, &texture_got);
   CALL(view, GetDesc1, &view_got);
   CALL(query, GetDesc1, &query_got);
   assert_memory_equal(&texture_got, &texture_desc, sizeof(texture_desc));
   assert_memory_equal(&view_got, &view_desc, sizeof(view_desc));
   assert_memory_equal(&query_got, &query_desc, sizeof(query_desc));
   RELEASE(view);
   RELEASE(query);
}

static void
only_a_numbered_description_names_a_plane(void **state)
{
   ID3D11Device5 *device = keep(rig_query(rig.device, &IID_ID3D11Device5));
   const D3D11_RENDER_TARGET_VIEW_DESC1 desc = {RGBA8, D3D11_RTV_DIMENSION_TEXTURE2D,
                                                .Texture2D = {0, 1}};
   ID3D11RenderTargetView1 *view;

   assert_result(CALL(device, CreateRenderTargetView1, (void *)rig.target, &desc, &view),
                 E_INVALIDARG);
   CREATE(CreateRenderTargetView, (void *)rig.target, (const void *)&desc);
}

static void
equal_rasterizer_states_of_any_version_are_one(void **state)
{
   ID3D11Device5 *device = keep(rig_query(rig.device, &IID_ID3D11Device5));
   const D3D11_RASTERIZER_DESC2 desc = {D3D11_FILL_WIREFRAME, D3D11_CULL_NONE};
   ID3D11RasterizerState2 *newer;

   assert_ok(CALL(device, CreateRasterizerState2, &desc, &newer));
   assert_ptr_equal(keep(newer), CREATE(CreateRasterizerState, (const void *)&desc));
}

#define FEATURE(name) {D3D11_FEATURE_##name, sizeof(D3D11_FEATURE_DATA_##name)}

static void
every_feature_takes_its_own_size_only(void **state)
{
   static const struct {
      D3D11_FEATURE feature;
      UINT size_B;
   } features[] = {
      FEATURE(THREADING),
      FEATURE(DOUBLES),
      FEATURE(FORMAT_SUPPORT),
      FEATURE(FORMAT_SUPPORT2),
      FEATURE(D3D10_X_HARDWARE_OPTIONS),
      FEATURE(D3D11_OPTIONS),
      FEATURE(ARCHITECTURE_INFO),
      FEATURE(D3D9_OPTIONS),
      FEATURE(SHADER_MIN_PRECISION_SUPPORT),
      FEATURE(D3D9_SHADOW_SUPPORT),
      FEATURE(D3D11_OPTIONS1),
      FEATURE(D3D9_SIMPLE_INSTANCING_SUPPORT),
      FEATURE(MARKER_SUPPORT),
      FEATURE(D3D9_OPTIONS1),
      FEATURE(D3D11_OPTIONS2),
      FEATURE(D3D11_OPTIONS3),
      FEATURE(GPU_VIRTUAL_ADDRESS_SUPPORT),
      FEATURE(D3D11_OPTIONS4),
      FEATURE(SHADER_CACHE),
      FEATURE(D3D11_OPTIONS5),
   };

   for (size_t i = 0; i < ARRAYSIZE(features); i++) {
      UINT data[32] = {RGBA8};

      assert_result(DEVICE(CheckFeatureSupport, features[i].feature, data, features[i].size_B + 4),
                    E_INVALIDARG);
      assert_ok(DEVICE(CheckFeatureSupport, features[i].feature, data, features[i].size_B));
   }
}

static void
a_context_state_turns_the_other_api_off(void **state)
{
   static const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_10_1;
   static const float green[] = {0, 1, 0, 1};
   ID3D11Device1 *device = keep(rig_query(rig.device, &IID_ID3D11Device1));
   ID3D11DeviceContext1 *context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext1));
   ID3DDeviceContextState *older, *first;
   D3D11_PRIMITIVE_TOPOLOGY topology;

   assert_result(CALL(device, CreateDeviceContextState, 0, &level, 1, D3D11_SDK_VERSION,
                      &IID_ID3D11Buffer, NULL, &older),
                 E_INVALIDARG);
   assert_ok(CALL(device, CreateDeviceContextState, 0, &level, 1, D3D11_SDK_VERSION,
                  &IID_ID3D10Device1, NULL, &older));

   ID3D10Device *d3d10 = keep(rig_query(device, &IID_ID3D10Device));
   ID3D10RenderTargetView *view = keep(rig_query(rig.target_view, &IID_ID3D10RenderTargetView));

   CALL(d3d10, ClearRenderTargetView, view, green);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);

   CALL(context, SwapDeviceContextState, keep(older), &first);
   CALL(d3d10, ClearRenderTargetView, view, green);
   CALL(d3d10, IASetPrimitiveTopology, D3D_PRIMITIVE_TOPOLOGY_LINELIST);
   CONTEXT(ClearRenderTargetView, rig.target_view, (FLOAT[4]){0});
   CONTEXT(IASetPrimitiveTopology, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
   CONTEXT(IAGetPrimitiveTopology, &topology);
   assert_int_equal(topology, D3D_PRIMITIVE_TOPOLOGY_UNDEFINED);
   CALL(d3d10, IAGetPrimitiveTopology, &topology);
   assert_int_equal(topology, D3D_PRIMITIVE_TOPOLOGY_LINELIST);

   CALL(context, SwapDeviceContextState, keep(first), NULL);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
a_subresource_is_a_surface(void **state)
{
   const D3D11_TEXTURE2D_DESC desc = {8,
                                      4,
                                      2,
                                      2,
                                      RGBA8,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      0,
                                      D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE};
   ID3D11Resource *texture = CREATE(CreateTexture2D, &desc, NULL);
   IDXGIResource1 *resource = keep(rig_query(texture, &IID_IDXGIResource1));
   D3D11_MAPPED_SUBRESOURCE mapped;
   DXGI_SURFACE_DESC shape;
   DXGI_MAPPED_RECT rect;
   IDXGISurface2 *surface;
   void *parent;
   UINT index;

   assert_result(CALL(resource, CreateSubresourceSurface, 4, &surface), DXGI_ERROR_INVALID_CALL);
   assert_ok(CALL(resource, CreateSubresourceSurface, 3, &surface));
   keep(surface);
   assert_ok(CALL(surface, GetDesc, &shape));
   assert_true(shape.Width == 4 && shape.Height == 2);
   assert_ok(CALL(surface, GetResource, &IID_ID3D11Resource, &parent, &index));
   assert_ptr_equal(keep(parent), texture);
   assert_int_equal(index, 3);

   assert_ok(CALL(surface, Map, &rect, DXGI_MAP_WRITE));
   *(uint32_t *)rect.pBits = GREEN;
   assert_ok(CALL(surface, Unmap));
   assert_ok(CONTEXT(Map, texture, 3, D3D11_MAP_READ, 0, &mapped));
   assert_int_equal(*(uint32_t *)mapped.pData, GREEN);
   CONTEXT(Unmap, texture, 3);
}

/* The last byte of the first row of the last subresource. */
static uint8_t
read_byte(const struct rig *on, ID3D11Texture2D *texture, UINT row_B)
{
   D3D11_TEXTURE2D_DESC desc;
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Resource *staging;

   CALL(texture, GetDesc, &desc);
   desc.Usage = D3D11_USAGE_STAGING;
   desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
   desc.BindFlags = desc.MiscFlags = 0;
   assert_ok(CALL(on->device, CreateTexture2D, &desc, NULL, (void *)&staging));
   CALL(on->context, CopyResource, staging, (void *)texture);
   assert_ok(CALL(on->context, Map, staging, desc.MipLevels * desc.ArraySize - 1, D3D11_MAP_READ, 0,
                  &mapped));

   const uint8_t byte = ((const uint8_t *)mapped.pData)[row_B - 1];

   CALL(on->context, Unmap, staging, desc.MipLevels * desc.ArraySize - 1);
   RELEASE(staging);
   return byte;
}

static void
the_third_tier_of_sharing_holds(void **state)
{
   static const struct {
      DXGI_FORMAT format;
      UINT levels, row_B;
   } cases[] = {
      {DXGI_FORMAT_R11G11B10_FLOAT, 2, 32},
      {DXGI_FORMAT_R32G32B32A32_TYPELESS, 2, 128},
      {DXGI_FORMAT_R16_SINT, 2, 16},
      {DXGI_FORMAT_BC3_UNORM_SRGB, 2, 32},
      {DXGI_FORMAT_NV12, 1, 16},
   };
   struct rig other = rig_open();
   ID3D11Device1 *device = rig_query(other.device, &IID_ID3D11Device1);
   D3D11_FEATURE_DATA_D3D11_OPTIONS5 options;
   uint8_t bytes[4096];

   assert_ok(DEVICE(CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS5, &options, sizeof(options)));
   assert_int_equal(options.SharedResourceTier, D3D11_SHARED_RESOURCE_TIER_3);
   for (size_t i = 0; i < sizeof(bytes); i++)
      bytes[i] = (uint8_t)i;

   for (size_t i = 0; i < ARRAYSIZE(cases); i++) {
      const D3D11_TEXTURE2D_DESC desc = {16,
                                         16,
                                         cases[i].levels,
                                         2,
                                         cases[i].format,
                                         {1},
                                         .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                         .MiscFlags = D3D11_RESOURCE_MISC_SHARED |
                                                      D3D11_RESOURCE_MISC_SHARED_NTHANDLE};
      void *texture = CREATE(CreateTexture2D, &desc, NULL), *opened;
      IDXGIResource1 *resource = keep(rig_query(texture, &IID_IDXGIResource1));
      HANDLE handle;

      assert_ok(
         CALL(resource, CreateSharedHandle, NULL, DXGI_SHARED_RESOURCE_READ, L"texture", &handle));
      assert_ok(CALL(device, OpenSharedResourceByName, L"texture", DXGI_SHARED_RESOURCE_READ,
                     &IID_ID3D11Texture2D, &opened));
      assert_true(CloseHandle(handle));
      CONTEXT(UpdateSubresource, texture, 2 * cases[i].levels - 1, NULL, bytes, cases[i].row_B, 0);
      CONTEXT(Flush);
      assert_int_equal(read_byte(&other, opened, cases[i].row_B), cases[i].row_B - 1);
      RELEASE(opened);
   }
   RELEASE(device);
   rig_close(&other);
}

static D3D_FEATURE_LEVEL
choose(const D3D_FEATURE_LEVEL *levels, UINT count)
{
   D3D_FEATURE_LEVEL chosen;

   D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, levels, count, D3D11_SDK_VERSION, NULL,
                     &chosen, NULL);
   return chosen;
}

static void
the_higher_levels_have_to_be_asked_for(void **state)
{
   static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_12_2, D3D_FEATURE_LEVEL_12_1,
                                              D3D_FEATURE_LEVEL_12_0, D3D_FEATURE_LEVEL_11_1};

   assert_int_equal(choose(NULL, 0), D3D_FEATURE_LEVEL_11_0);
   assert_int_equal(choose(levels, 1), 0);
   assert_int_equal(choose(levels, 4), D3D_FEATURE_LEVEL_12_1);
   assert_int_equal(choose(levels + 2, 2), D3D_FEATURE_LEVEL_12_0);
   assert_int_equal(choose(levels + 3, 1), D3D_FEATURE_LEVEL_11_1);
}

/* What it requires is from Microsoft's table of feature levels. */
static void
the_highest_level_has_its_caps_and_draws(void **state)
{
   struct rig top = rig_open_at(D3D_FEATURE_LEVEL_12_1);
   D3D11_FEATURE_DATA_D3D11_OPTIONS options;
   D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2;

   assert_int_equal(CALL(top.device, GetFeatureLevel), D3D_FEATURE_LEVEL_12_1);
   assert_ok(CALL(top.device, CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS, &options,
                  sizeof(options)));
   assert_ok(CALL(top.device, CheckFeatureSupport, D3D11_FEATURE_D3D11_OPTIONS2, &options2,
                  sizeof(options2)));
   assert_true(options.OutputMergerLogicOp && options.UAVOnlyRenderingForcedSampleCount &&
               options.MultisampleRTVWithForcedSampleCountOne && options.ConstantBufferOffsetting);
   assert_true(options2.TiledResourcesTier >= 2 && options2.ConservativeRasterizationTier >= 1 &&
               options2.ROVsSupported && options2.TypedUAVLoadAdditionalFormats);
   rig_paint(&top, top.context, GREEN);
   assert_int_equal(rig_read(&top, top.target), GREEN);
   rig_close(&top);
}

/* As Dawn starts: its own context state, swapped in under the lock, and a shared fence. */
static void
an_engine_sets_its_device_up(void **state)
{
   static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0};
   ID3D11Device5 *device = keep(rig_query(rig.device, &IID_ID3D11Device5));
   ID3D11DeviceContext4 *context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext4));
   ID3D11Multithread *lock = keep(rig_query(context, &IID_ID3D11Multithread));
   IDXGIDevice3 *dxgi = keep(rig_query(device, &IID_IDXGIDevice3));
   ID3DDeviceContextState *own, *previous;
   D3D_FEATURE_LEVEL chosen;
   DXGI_ADAPTER_DESC3 desc;
   IDXGIAdapter4 *adapter;
   ID3D11Fence *fence;
   HANDLE shared;

   assert_ok(CALL(dxgi, GetParent, &IID_IDXGIAdapter4, (void **)&adapter));
   keep(adapter);
   assert_ok(CALL(adapter, GetDesc3, &desc));
   assert_true(desc.Flags & DXGI_ADAPTER_FLAG3_SUPPORT_MONITORED_FENCES);
   keep(rig_query(context, &IID_ID3DUserDefinedAnnotation));
   assert_ok(CALL(device, CreateDeviceContextState, 0, levels, 2, D3D11_SDK_VERSION,
                  &IID_ID3D11Device3, &chosen, &own));
   assert_int_equal(chosen, D3D_FEATURE_LEVEL_11_1);
   assert_ok(
      CALL(device, CreateFence, 0, D3D11_FENCE_FLAG_SHARED, &IID_ID3D11Fence, (void **)&fence));
   assert_ok(CALL(fence, CreateSharedHandle, NULL, GENERIC_ALL, NULL, &shared));

   CALL(lock, SetMultithreadProtected, TRUE);
   CALL(lock, Enter);
   CALL(context, SwapDeviceContextState, keep(own), &previous);
   rig_paint(&rig, rig.context, GREEN);
   assert_ok(CALL(context, Signal, keep(fence), 1));
   CALL(context, SwapDeviceContextState, keep(previous), NULL);
   CALL(lock, Leave);

   assert_ok(CALL(fence, SetEventOnCompletion, 1, NULL));
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
   assert_true(CloseHandle(shared));
}

static void
clear_view_takes_rectangles_of_depth(void **state)
{
   ID3D11DeviceContext1 *context = keep(rig_query(rig.context, &IID_ID3D11DeviceContext1));
   ID3D11View *view = new_depth(RIG_SIZE, 1);
   const D3D11_TEXTURE2D_DESC desc = {RIG_SIZE,
                                      RIG_SIZE,
                                      1,
                                      1,
                                      DXGI_FORMAT_D32_FLOAT,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      0,
                                      D3D11_CPU_ACCESS_READ};
   ID3D11Resource *staging = CREATE(CreateTexture2D, &desc, NULL), *depth;
   D3D11_MAPPED_SUBRESOURCE mapped;

   CALL(view, GetResource, &depth);
   CALL(context, ClearView, view, (FLOAT[4]){0.25f}, &(D3D11_RECT){1, 0, 3, 2}, 1);
   CONTEXT(CopyResource, staging, keep(depth));
   assert_ok(CONTEXT(Map, staging, 0, D3D11_MAP_READ, 0, &mapped));
   assert_memory_equal(mapped.pData, ((float[]){1, 0.25f, 0.25f, 1}), 4 * sizeof(float));
   CONTEXT(Unmap, staging, 0);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      CASE(numbered_descriptions_come_back),
      CASE(only_a_numbered_description_names_a_plane),
      CASE(equal_rasterizer_states_of_any_version_are_one),
      CASE(every_feature_takes_its_own_size_only),
      CASE(a_context_state_turns_the_other_api_off),
      CASE(a_subresource_is_a_surface),
      CASE(the_third_tier_of_sharing_holds),
      CASE(the_higher_levels_have_to_be_asked_for),
      CASE(the_highest_level_has_its_caps_and_draws),
      CASE(an_engine_sets_its_device_up),
      CASE(clear_view_takes_rectangles_of_depth),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
