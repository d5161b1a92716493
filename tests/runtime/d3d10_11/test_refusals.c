/* SPDX-License-Identifier: MIT */

/* A call that is refused gives Windows' code, explains itself in one line, and does no harm. */

#include "support/api10_11.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static ID3D11Device1 *device;
static ID3D11DeviceContext1 *context;
static ID3D11Resource *target;
static IDXGIDevice3 *dxgi_device;
static IDXGIAdapter3 *adapter;
static IDXGIFactory5 *factory;
static IDXGIOutput6 *output;
static IDXGISwapChain4 *chain;

static int saved_stderr;

static void
listen_to_stderr(void)
{
   const int file = memfd_create("stderr", 0);

   saved_stderr = dup(STDERR_FILENO);
   dup2(file, STDERR_FILENO);
   close(file);
}

static void
assert_heard(const char *call, const char *words)
{
   char text[1024] = "";
   const ssize_t size_B = pread(STDERR_FILENO, text, sizeof(text) - 1, 0);

   dup2(saved_stderr, STDERR_FILENO);
   close(saved_stderr);
   if (!strstr(text, words) || strchr(text, '\n') != text + size_B - 1)
      fail_msg("%s printed \"%s\"", call, text);
}

/* For a method that returns nothing. */
#define IGNORED(words, ...)              \
   do {                                  \
      listen_to_stderr();                \
      CALL(__VA_ARGS__);                 \
      assert_heard(#__VA_ARGS__, words); \
   } while (0)

#define REFUSED(code, words, ...)               \
   do {                                         \
      listen_to_stderr();                       \
      const HRESULT result = CALL(__VA_ARGS__); \
      assert_heard(#__VA_ARGS__, words);        \
      assert_result(result, code);              \
   } while (0)

#define INVALID(...)      REFUSED(E_INVALIDARG, __VA_ARGS__)
#define INVALID_CALL(...) REFUSED(DXGI_ERROR_INVALID_CALL, __VA_ARGS__)

static int
set_up(void **state)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {8,     8,   DXGI_FORMAT_R8G8B8A8_UNORM,
                                       FALSE, {1}, .BufferCount = 1};

   rig = rig_open();
   device = rig_query(rig.device, &IID_ID3D11Device1);
   context = rig_query(rig.context, &IID_ID3D11DeviceContext1);
   target = (ID3D11Resource *)rig.target;
   dxgi_device = rig_query(device, &IID_IDXGIDevice3);
   assert_ok(CALL(dxgi_device, GetParent, &IID_IDXGIAdapter3, (void **)&adapter));
   assert_ok(CALL(adapter, GetParent, &IID_IDXGIFactory5, (void **)&factory));
   assert_ok(CALL(adapter, EnumOutputs, 0, (IDXGIOutput **)&output));
   assert_ok(CALL(factory, CreateSwapChainForHwnd, (IUnknown *)device, NULL, &desc, NULL, NULL,
                  (IDXGISwapChain1 **)&chain));
   return 0;
}

static int
tear_down(void **state)
{
   void *objects[] = {chain, output, factory, adapter, dxgi_device, context, device};

   rig_paint(&rig, rig.context, GREEN);
   assert_int_equal(rig_read(&rig, rig.target), GREEN);
   for (size_t i = 0; i < ARRAYSIZE(objects); i++)
      RELEASE(objects[i]);
   rig_close(&rig);
   return 0;
}

static void
null_pointers(void **state)
{
   IDXGISurface1 *surface = rig_query(target, &IID_IDXGISurface1);
   IDXGIResource1 *resource = rig_query(target, &IID_IDXGIResource1);
   ID3D10Texture2D *d3d10 = rig_query(target, &IID_ID3D10Texture2D);
   D3D11_MAPPED_SUBRESOURCE mapped;
   UINT size_B = 0;
   void *out;

   REFUSED(E_POINTER, "null", device, QueryInterface, &IID_IUnknown, NULL);
   INVALID("null", device, QueryInterface, NULL, &out);
   INVALID("null", device, GetPrivateData, NULL, &size_B, NULL);
   INVALID("null", device, SetPrivateData, NULL, sizeof(size_B), &size_B);
   INVALID("null", device, SetPrivateDataInterface, NULL, NULL);
   INVALID("null", device, CreateBuffer, NULL, NULL, NULL);
   INVALID("null", device, CreateBlendState, NULL, NULL);
   INVALID("null", device, CreateRenderTargetView, NULL, NULL, NULL);
   INVALID("null", device, CheckFormatSupport, DXGI_FORMAT_R8_UNORM, NULL);
   INVALID("null", device, CheckFeatureSupport, D3D11_FEATURE_DOUBLES, NULL, 0);
   INVALID("DXBC", device, CreateVertexShader, NULL, 100, NULL, NULL);
   INVALID("CreateInputLayout", device, CreateInputLayout, NULL, 0, NULL, 100, NULL);
   IGNORED("null", device, GetImmediateContext, NULL);
   IGNORED("null", device, CheckCounterInfo, NULL);

   IGNORED("null", context, ClearRenderTargetView, rig.target_view, NULL);
   IGNORED("null", context, ClearRenderTargetView, NULL, (float[4]){0});
   IGNORED("null", context, ClearUnorderedAccessViewUint, NULL, NULL);
   IGNORED("null", context, ClearUnorderedAccessViewFloat, NULL, NULL);
   IGNORED("null", context, ClearView, (ID3D11View *)rig.target_view, NULL, NULL, 0);
   IGNORED("null", context, CopyResource, target, NULL);
   IGNORED("null", context, CopyResource, NULL, target);
   IGNORED("null", context, UpdateSubresource, target, 0, NULL, NULL, 0, 0);
   IGNORED("null", context, DrawInstancedIndirect, NULL, 0);
   IGNORED("null", context, ExecuteCommandList, NULL, FALSE);
   IGNORED("null", context, Begin, NULL);
   IGNORED("null", context, Unmap, NULL, 0);
   IGNORED("null", context, PSSetSamplers, 0, 1, NULL);
   IGNORED("null", context, IAGetInputLayout, NULL);
   IGNORED("null", context, IAGetPrimitiveTopology, NULL);
   IGNORED("null", context, RSGetState, NULL);
   INVALID("null", context, Map, target, 0, D3D11_MAP_READ, 0, NULL);
   INVALID("does not exist", context, Map, NULL, 0, D3D11_MAP_READ, 0, &mapped);

   IGNORED("null", rig.target, GetDevice, NULL);
   IGNORED("null", rig.target, GetType, NULL);
   IGNORED("null", rig.target, GetDesc, NULL);
   IGNORED("null", d3d10, GetDesc, NULL);
   IGNORED("null", rig.target_view, GetDesc, NULL);
   IGNORED("null", rig.target_view, GetResource, NULL);
   INVALID("null", surface, GetDesc, NULL);
   INVALID("null", surface, Map, NULL, DXGI_MAP_READ);
   INVALID("null", resource, GetUsage, NULL);
   INVALID("null", dxgi_device, GetAdapter, NULL);
   INVALID("null", adapter, GetDesc2, NULL);
   INVALID("null", adapter, CheckInterfaceSupport, NULL, NULL);
   INVALID("null", output, GetDesc1, NULL);
   INVALID("null", chain, GetDesc1, NULL);
   INVALID_CALL("NULL", chain, Present1, 0, 0, NULL);
   INVALID_CALL("NULL", factory, CreateSwapChain, (IUnknown *)device, NULL,
                (IDXGISwapChain **)&out);
   assert_null(out);
   RELEASE(d3d10);
   RELEASE(resource);
   RELEASE(surface);
}

static void
slots_and_ranges(void **state)
{
   ID3D11RenderTargetView *twice[] = {rig.target_view, rig.target_view};
   const D3D11_BOX too_wide = {0, 0, 0, RIG_SIZE + 1, 1, 1};
   ID3D11Buffer *none = NULL;

   IGNORED("not among 14", context, VSSetConstantBuffers, UINT32_MAX, 2, &none);
   IGNORED("multiples of 16", context, VSSetConstantBuffers1, 0, 1, &none, &(UINT){1}, &(UINT){16});
   IGNORED("not among 8", context, OMSetRenderTargets, 9, NULL, NULL);
   IGNORED("overlap", context, OMSetRenderTargets, 2, twice, NULL);
   IGNORED("outside", context, UpdateSubresource, target, 0, &too_wide, &too_wide, 0, 0);
   IGNORED("RESOURCE_CLAMP", context, SetResourceMinLOD, target, 1);
   INVALID_CALL("not deferred", context, FinishCommandList, FALSE, NULL);
   INVALID("do not exist", device, SetExceptionMode, 2);
   INVALID("no counters", device, CreateCounter, &(D3D11_COUNTER_DESC){0}, NULL);
   INVALID("later Direct3D", device, CheckFeatureSupport, 99, &none, sizeof(none));
   INVALID("outside -7 to 7", dxgi_device, SetGPUThreadPriority, 8);
}

static void
lists_that_nest_too_deep(void **state)
{
   ID3D11DeviceContext *deferred;
   ID3D11CommandList *list;

   assert_ok(CALL(device, CreateDeferredContext, 0, &deferred));
   rig_paint(&rig, deferred, BLUE);
   assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   for (int i = 0; i < 256; i++) {
      CALL(deferred, ExecuteCommandList, list, FALSE);
      RELEASE(list);
      assert_ok(CALL(deferred, FinishCommandList, FALSE, &list));
   }
   IGNORED("at most 256 deep", deferred, ExecuteCommandList, list, FALSE);
   assert_result(CALL(deferred, FinishCommandList, FALSE, NULL), E_OUTOFMEMORY);
   CALL(context, ExecuteCommandList, list, FALSE);
   assert_int_equal(rig_read(&rig, rig.target), BLUE);
   RELEASE(list);
   RELEASE(deferred);
}

static void
objects_of_another_device(void **state)
{
   const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
   struct rig other = rig_open();
   ID3D11Device1 *other_device = rig_query(other.device, &IID_ID3D11Device1);
   ID3DDeviceContextState *other_state;

   assert_ok(CALL(other_device, CreateDeviceContextState, 0, &level, 1, D3D11_SDK_VERSION,
                  &IID_ID3D11Device, NULL, &other_state));
   INVALID("another device", device, CreateShaderResourceView, (ID3D11Resource *)other.target, NULL,
           NULL);
   IGNORED("another device", context, CopyResource, target, (ID3D11Resource *)other.target);
   IGNORED("another device", context, OMSetRenderTargets, 1, &other.target_view, NULL);
   IGNORED("another device", context, SwapDeviceContextState, other_state, NULL);
   RELEASE(other_state);
   RELEASE(other_device);
   rig_close(&other);
}

static void
swap_chains_and_their_makers(void **state)
{
   const DXGI_PRESENT_PARAMETERS outside = {1, &(RECT){0, 0, 9, 8}};
   DXGI_MATRIX_3X2_F matrix;
   BOOL supported;
   void *out;

   INVALID_CALL("above 4", chain, Present, 5, 0);
   INVALID_CALL("tearing", chain, Present, 0, DXGI_PRESENT_ALLOW_TEARING);
   INVALID_CALL("dirty rectangle", chain, Present1, 0, 0, &outside);
   INVALID_CALL("buffer 1", chain, GetBuffer, 1, &IID_IUnknown, &out);
   INVALID_CALL("HWND", chain, GetCoreWindow, &IID_IUnknown, &out);
   INVALID_CALL("composition", chain, GetMatrixTransform, &matrix);
   INVALID_CALL("waitable", chain, SetMaximumFrameLatency, 1);
   INVALID_CALL("Direct3D 12", chain, ResizeBuffers1, 0, 0, 0, 0, 0, NULL, NULL);
   INVALID("cannot change", chain, ResizeBuffers, 0, 0, 0, 0, DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING);
   INVALID("not inside", chain, SetSourceSize, 9, 8);
   INVALID("sRGB", chain, SetColorSpace1, DXGI_COLOR_SPACE_RGB_FULL_G10_NONE_P709);
   INVALID("that much", adapter, SetVideoMemoryReservation, 0, 0, UINT64_MAX);
   INVALID_CALL("unknown", factory, CheckFeatureSupport, 1, &supported, sizeof(supported));
   INVALID_CALL("unknown flags", factory, MakeWindowAssociation, NULL, 8);
}

/* test_unimplemented.py checks that the manual lists these. */
static void
dxgi_methods(void **state)
{
   IDXGIResource1 *resource = rig_query(target, &IID_IDXGIResource1);

   INVALID_CALL("ppSurface is null", resource, CreateSubresourceSurface, 0, NULL);
   INVALID("is not a", dxgi_device, EnqueueSetEvent, NULL);
   INVALID_CALL("NULL", factory, CreateSwapChainForCoreWindow, NULL, NULL, NULL, NULL, NULL);
   INVALID_CALL("NULL", factory, CreateSwapChainForComposition, NULL, NULL, NULL, NULL);
   INVALID_CALL("NULL", factory, RegisterOcclusionStatusWindow, NULL, 0, NULL);
   INVALID_CALL("NULL", factory, RegisterOcclusionStatusEvent, NULL, NULL);
   INVALID_CALL("pDevice", output, TakeOwnership, NULL, FALSE);
   INVALID_CALL("full screen", output, GetGammaControlCapabilities, NULL);
   INVALID_CALL("full screen", output, GetGammaControl, NULL);
   INVALID_CALL("full screen", output, SetGammaControl, NULL);
   INVALID_CALL("full screen", output, SetDisplaySurface, NULL);
   INVALID_CALL("full screen", output, GetDisplaySurfaceData, NULL);
   INVALID_CALL("full screen", output, GetFrameStatistics, NULL);
   INVALID("device", output, DuplicateOutput, NULL, NULL);
   INVALID_CALL("rotation 9", chain, SetRotation, 9);
   INVALID("HDR10", chain, SetHDRMetaData, DXGI_HDR_METADATA_TYPE_HDR10, 0, NULL);
   RELEASE(resource);
}

#define OWN_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
   const struct CMUnitTest tests[] = {
      OWN_CASE(null_pointers),
      OWN_CASE(slots_and_ranges),
      OWN_CASE(lists_that_nest_too_deep),
      OWN_CASE(objects_of_another_device),
      OWN_CASE(swap_chains_and_their_makers),
      OWN_CASE(dxgi_methods),
   };

   setenv("WEFT_DEBUG", "errors,info", true);
   return cmocka_run_group_tests(tests, NULL, NULL);
}
