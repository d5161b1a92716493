/* SPDX-License-Identifier: MIT */

/* Each allocation behind each kind of call fails in turn. */

#include "support/api10_11.h"

#include <stdlib.h>

#include "support/allocations.h"

static struct shader_code vertex_code, pixel_code;

/* A call may fail only for the lack of memory, and must then work once there is enough. */
static bool
must_retry(HRESULT result)
{
   if (result == S_OK)
      return false;
   assert_result(result, E_OUTOFMEMORY);
   assert_true(allocation_has_failed());
   stop_failing_allocations();
   return true;
}

#define TRY(call)           \
   do {                     \
      if (must_retry(call)) \
         assert_ok(call);   \
   } while (0)

/* The last argument is the place for the result, which is released. */
#define TRY_CREATE(Type, ...)                                                    \
   do {                                                                          \
      void *created;                                                             \
      TRY(ID3D11Device_Create##Type(rig.device, __VA_ARGS__, (void *)&created)); \
      assert_int_equal(RELEASE(created), 0);                                     \
   } while (0)

static void
devices(void)
{
   DXGI_SWAP_CHAIN_DESC desc = {.BufferDesc = {8, 8, .Format = RGBA8},
                                .SampleDesc = {1},
                                .BufferCount = 2,
                                .SwapEffect = DXGI_SWAP_EFFECT_SEQUENTIAL};
   IDXGISwapChain *chain;
   ID3D10Device *device;

   TRY(D3D10CreateDeviceAndSwapChain(NULL, D3D10_DRIVER_TYPE_HARDWARE, NULL, 0, D3D10_SDK_VERSION,
                                     &desc, &chain, &device));
   TRY(IDXGISwapChain_ResizeBuffers(chain, 3, 4, 4, RGBA8, 0));
   TRY(IDXGISwapChain_Present(chain, 0, 0));
   assert_int_equal(RELEASE(chain), 0);
   assert_int_equal(RELEASE(device), 0);
}

static void
resources_and_views(void)
{
   const UINT bind =
      D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS;
   const D3D11_TEXTURE2D_DESC depth_desc = {
      4, 4, 1, 1, DXGI_FORMAT_D32_FLOAT, {1}, .BindFlags = D3D11_BIND_DEPTH_STENCIL};
   const D3D11_TEXTURE3D_DESC volume_desc = {1, 1, 1, 1, RGBA8, .BindFlags = bind};
   const D3D11_BUFFER_DESC buffer_desc = {4, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
   const D3D11_SUBRESOURCE_DATA data = {"RGBA", 4, 4};
   ID3D11Resource *volume, *depth;

   TRY_CREATE(Buffer, &buffer_desc, &data);
   TRY(ID3D11Device_CreateTexture3D(rig.device, &volume_desc, &data, (ID3D11Texture3D **)&volume));
   TRY(ID3D11Device_CreateTexture2D(rig.device, &depth_desc, NULL, (ID3D11Texture2D **)&depth));
   TRY(ID3D11Resource_SetPrivateData(volume, &IID_IUnknown, sizeof(bind), &bind));
   TRY_CREATE(ShaderResourceView, volume, NULL);
   TRY_CREATE(RenderTargetView, volume, NULL);
   TRY_CREATE(UnorderedAccessView, volume, NULL);
   TRY_CREATE(DepthStencilView, depth, NULL);
   RELEASE(volume);
   RELEASE(depth);
}

static void
shaders(void)
{
   const D3D11_INPUT_ELEMENT_DESC element = {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT};
   const D3D11_SO_DECLARATION_ENTRY entry = {0, "SV_Position", 0, 0, 4, 0};
   const size_t vertex_B = vertex_code.count * sizeof(uint32_t);
   ID3D11ClassInstance *instance;
   ID3D11ClassLinkage *linkage;

   TRY_CREATE(PixelShader, pixel_code.tokens, pixel_code.count * sizeof(uint32_t), NULL);
   TRY_CREATE(InputLayout, &element, 1, vertex_code.tokens, vertex_B);
   TRY_CREATE(GeometryShaderWithStreamOutput, vertex_code.tokens, vertex_B, &entry, 1, NULL, 0, 0,
              NULL);
   TRY(ID3D11Device_CreateClassLinkage(rig.device, &linkage));
   TRY(ID3D11ClassLinkage_GetClassInstance(linkage, "name", 0, &instance));
   RELEASE(linkage);
   RELEASE(instance);
}

static void
states_and_queries(void)
{
   const D3D11_SAMPLER_DESC sampler = {.AddressU = 1, .AddressV = 1, .AddressW = 1};
   const D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_NONE};

   TRY_CREATE(SamplerState, &sampler);
   TRY_CREATE(RasterizerState, &rasterizer);
   TRY_CREATE(BlendState, &(D3D11_BLEND_DESC){0});
   TRY_CREATE(DepthStencilState, &(D3D11_DEPTH_STENCIL_DESC){0});
   TRY_CREATE(Query, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION});
}

static void
context_states(void)
{
   const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
   ID3D11DeviceContext1 *context = rig_query(rig.context, &IID_ID3D11DeviceContext1);
   ID3D11Device1 *device = rig_query(rig.device, &IID_ID3D11Device1);
   ID3DDeviceContextState *state, *previous;

   TRY(ID3D11Device1_CreateDeviceContextState(device, 0, &level, 1, D3D11_SDK_VERSION,
                                              &IID_ID3D11Device, NULL, &state));
   ID3D11DeviceContext1_SwapDeviceContextState(context, state, &previous);
   if (previous) {
      ID3D11DeviceContext1_SwapDeviceContextState(context, previous, NULL);
      RELEASE(previous);
   }
   RELEASE(state);
   RELEASE(device);
   RELEASE(context);
}

static void
sharing(void)
{
   const D3D11_TEXTURE2D_DESC desc = {4,
                                      4,
                                      1,
                                      1,
                                      RGBA8,
                                      {1},
                                      .BindFlags = D3D11_BIND_RENDER_TARGET,
                                      .MiscFlags = D3D11_RESOURCE_MISC_SHARED};
   ID3D11Texture2D *texture;
   HANDLE handle;
   void *opened;

   TRY(ID3D11Device_CreateTexture2D(rig.device, &desc, NULL, &texture));

   IDXGIResource *resource = rig_query(texture, &IID_IDXGIResource);

   TRY(IDXGIResource_GetSharedHandle(resource, &handle));
   TRY(ID3D11Device_OpenSharedResource(rig.device, handle, &IID_IUnknown, &opened));
   RELEASE(opened);
   RELEASE(resource);
   RELEASE(texture);
}

/* A method that returns nothing leaves it to FinishCommandList to fail. */
static HRESULT
record(ID3D11DeviceContext *deferred, ID3D11Resource *buffer, ID3D11CommandList **list)
{
   D3D11_MAPPED_SUBRESOURCE mapped;

   ID3D11DeviceContext_ClearRenderTargetView(deferred, rig.target_view, ((float[]){0, 0, 1, 1}));
   TRY(ID3D11DeviceContext_Map(deferred, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   ID3D11DeviceContext_Unmap(deferred, buffer, 0);
   return ID3D11DeviceContext_FinishCommandList(deferred, FALSE, list);
}

static void
command_lists(void)
{
   const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   ID3D11DeviceContext *deferred;
   ID3D11CommandList *list;
   ID3D11Resource *buffer;

   TRY(ID3D11Device_CreateBuffer(rig.device, &desc, NULL, (ID3D11Buffer **)&buffer));
   TRY(ID3D11Device_CreateDeferredContext(rig.device, 0, &deferred));
   TRY(record(deferred, buffer, &list));
   stop_failing_allocations();
   ID3D11DeviceContext_ExecuteCommandList(rig.context, list, TRUE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   RELEASE(list);
   RELEASE(deferred);
   RELEASE(buffer);
}

/* A new shader's code is made as it first draws. */
static void
draws(void)
{
   ID3D11PixelShader *shader;

   TRY(ID3D11Device_CreatePixelShader(rig.device, pixel_code.tokens,
                                      pixel_code.count * sizeof(uint32_t), NULL, &shader));
   ID3D11DeviceContext_PSSetShader(rig.context, shader, NULL, 0);
   ID3D11DeviceContext_Draw(rig.context, 3, 0);
   RELEASE(shader);
}

static void
attempt_and_draw(void *attempt)
{
   ((void (*)(void))attempt)();
   stop_failing_allocations();
   ID3D11DeviceContext_ClearRenderTargetView(rig.context, rig.target_view, (float[4]){0});
   ID3D11DeviceContext_Draw(rig.context, 3, 0);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
}

static void
run(void **state)
{
   fail_each_allocation(attempt_and_draw, *state);
}

static int
set_up(void **state)
{
   vertex_code = rig_assemble(rig_vertex_shader);
   pixel_code = rig_assemble(rig_constant_shader);
   rig = rig_open();
   rig_paint(&rig, rig.context, GREEN);
   return 0;
}

static int
tear_down(void **state)
{
   rig_close(&rig);
   free(vertex_code.tokens);
   free(pixel_code.tokens);
   return 0;
}

#define OWN_CASE(attempt) {#attempt, run, set_up, tear_down, attempt}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      OWN_CASE(devices),        OWN_CASE(resources_and_views),
      OWN_CASE(shaders),        OWN_CASE(states_and_queries),
      OWN_CASE(context_states), OWN_CASE(sharing),
      OWN_CASE(command_lists),  OWN_CASE(draws),
   };

   return cmocka_run_group_tests(tests, NULL, NULL);
}
