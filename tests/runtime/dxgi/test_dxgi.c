/* SPDX-License-Identifier: MIT */

/* DXGI in a Linux program, which has no windows. Wine's dxgi suite covers those. */

#include "support/api10_11.h"

static IDXGIFactory2 *factory;
static IDXGIAdapter *adapter;
static IDXGIOutput *output;
static ID3D11Device *device;
static ID3D11DeviceContext *context;

static int
set_up(void **state)
{
   assert_ok(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
   assert_ok(IDXGIFactory2_EnumAdapters(factory, 0, &adapter));
   assert_ok(IDXGIAdapter_EnumOutputs(adapter, 0, &output));
   assert_ok(D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, NULL, 0,
                               D3D11_SDK_VERSION, &device, NULL, &context));
   return 0;
}

/* So every case also shows that it left no reference behind. */
static int
tear_down(void **state)
{
   ID3D11DeviceContext_Release(context);
   assert_int_equal(ID3D11Device_Release(device), 0);
   assert_int_equal(IDXGIOutput_Release(output), 0);
   assert_int_equal(IDXGIAdapter_Release(adapter), 0);
   assert_int_equal(IDXGIFactory2_Release(factory), 0);
   return 0;
}

static DXGI_SWAP_CHAIN_DESC1
describe(DXGI_SWAP_EFFECT effect, UINT count)
{
   return (DXGI_SWAP_CHAIN_DESC1){
      800, 600, RGBA8, FALSE, {1, 0}, DXGI_USAGE_RENDER_TARGET_OUTPUT, count, .SwapEffect = effect,
   };
}

static IDXGISwapChain1 *
create(DXGI_SWAP_CHAIN_DESC1 desc, HRESULT expected)
{
   IDXGISwapChain1 *chain;

   assert_result(IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device, NULL, &desc,
                                                      NULL, NULL, &chain),
                 expected);
   return chain;
}

static ID3D11Resource *
get_buffer(IDXGISwapChain1 *chain, UINT index)
{
   ID3D11Resource *buffer;

   assert_ok(IDXGISwapChain1_GetBuffer(chain, index, &IID_ID3D11Resource, (void **)&buffer));
   return buffer;
}

static ID3D11RenderTargetView *
create_view(IDXGISwapChain1 *chain)
{
   ID3D11Resource *buffer = get_buffer(chain, 0);
   ID3D11RenderTargetView *view;

   assert_ok(ID3D11Device_CreateRenderTargetView(device, buffer, NULL, &view));
   ID3D11Resource_Release(buffer);
   return view;
}

static BYTE
read_red(IDXGISwapChain1 *chain, UINT index)
{
   const D3D11_TEXTURE2D_DESC desc = {
      1, 1, 1, 1, RGBA8, {1, 0}, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ,
   };
   const D3D11_BOX corner = {799, 599, 0, 800, 600, 1};
   ID3D11Resource *buffer = get_buffer(chain, index), *staging;
   D3D11_MAPPED_SUBRESOURCE mapped;

   assert_ok(ID3D11Device_CreateTexture2D(device, &desc, NULL, (ID3D11Texture2D **)&staging));
   ID3D11DeviceContext_CopySubresourceRegion(context, staging, 0, 0, 0, 0, buffer, 0, &corner);
   assert_ok(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped));

   const BYTE red = *(const BYTE *)mapped.pData;

   ID3D11DeviceContext_Unmap(context, staging, 0);
   ID3D11Resource_Release(staging);
   ID3D11Resource_Release(buffer);
   return red;
}

static LONG
desktop_width(void)
{
   DXGI_OUTPUT_DESC desc;

   assert_ok(IDXGIOutput_GetDesc(output, &desc));
   return desc.DesktopCoordinates.right;
}

static void
there_is_one_adapter_with_one_output(void **state)
{
   DXGI_ADAPTER_DESC desc;
   IDXGIAdapter *other;
   IDXGIOutput *second;

   assert_ok(IDXGIAdapter_GetDesc(adapter, &desc));
   assert_memory_equal(desc.Description, L"Weft", 4 * sizeof(WCHAR));
   assert_result(IDXGIFactory2_EnumAdapters(factory, 1, &other), DXGI_ERROR_NOT_FOUND);
   assert_result(IDXGIAdapter_EnumOutputs(adapter, 1, &second), DXGI_ERROR_NOT_FOUND);
   assert_null(second);
}

static void
modes_are_listed_and_matched(void **state)
{
   DXGI_MODE_DESC modes[2] = {0}, wanted = {1290, 715, .Format = RGBA8};
   UINT count = 1;

   assert_result(IDXGIOutput_GetDisplayModeList(output, RGBA8, 0, &count, modes),
                 DXGI_ERROR_MORE_DATA);
   assert_int_equal(modes[0].Width, 640);
   assert_int_equal(modes[1].Width, 0);
   assert_ok(IDXGIOutput_GetDisplayModeList(output, DXGI_FORMAT_BC1_UNORM, 0, &count, NULL));
   assert_int_equal(count, 0);

   assert_ok(IDXGIOutput_FindClosestMatchingMode(output, &wanted, &wanted, NULL));
   assert_int_equal(wanted.Width, 1280);
   assert_int_equal(wanted.Height, 720);
}

static void
bad_descriptions_are_refused(void **state)
{
   DXGI_SWAP_CHAIN_DESC1 desc = describe(DXGI_SWAP_EFFECT_FLIP_DISCARD, 2);

   assert_null(create(describe(DXGI_SWAP_EFFECT_DISCARD, 0), DXGI_ERROR_INVALID_CALL));
   assert_null(create(describe(DXGI_SWAP_EFFECT_SEQUENTIAL, 17), DXGI_ERROR_INVALID_CALL));
   assert_null(create(describe(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, 1), DXGI_ERROR_INVALID_CALL));
   desc.Format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
   assert_null(create(desc, DXGI_ERROR_INVALID_CALL));
   desc.Format = RGBA8;
   desc.Width = 100000;
   assert_null(create(desc, E_INVALIDARG));
}

static void
buffers_rotate_at_each_present(void **state)
{
   IDXGISwapChain1 *chain = create(describe(DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, 3), S_OK);
   ID3D11RenderTargetView *view = create_view(chain), *bound;
   UINT count;

   ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
   for (int frame = 1; frame <= 3; frame++) {
      ID3D11DeviceContext_ClearRenderTargetView(context, view, ((float[4]){frame / 255.0f}));
      assert_ok(IDXGISwapChain1_Present(chain, 1, 0));
   }
   assert_ok(IDXGISwapChain1_Present(chain, 0, DXGI_PRESENT_TEST));
   assert_ok(IDXGISwapChain1_Present(chain, 0, DXGI_PRESENT_DO_NOT_SEQUENCE));
   for (UINT i = 0; i < 3; i++)
      assert_int_equal(read_red(chain, i), i + 1);

   assert_ok(IDXGISwapChain1_GetLastPresentCount(chain, &count));
   assert_int_equal(count, 4);
   ID3D11DeviceContext_OMGetRenderTargets(context, 1, &bound, NULL);
   assert_null(bound);
   ID3D11RenderTargetView_Release(view);
   assert_int_equal(IDXGISwapChain1_Release(chain), 0);
}

static void
a_view_forbids_resizing_and_a_failure_keeps_the_buffers(void **state)
{
   IDXGISwapChain1 *chain = create(describe(DXGI_SWAP_EFFECT_DISCARD, 1), S_OK);
   ID3D11RenderTargetView *view = create_view(chain);
   DXGI_SWAP_CHAIN_DESC1 desc;

   ID3D11DeviceContext_ClearRenderTargetView(context, view, ((float[4]){1}));
   assert_result(IDXGISwapChain1_ResizeBuffers(chain, 0, 32, 16, 0, 0), DXGI_ERROR_INVALID_CALL);
   ID3D11RenderTargetView_Release(view);
   assert_result(IDXGISwapChain1_ResizeBuffers(chain, 0, 100000, 16, 0, 0), E_INVALIDARG);
   assert_int_equal(read_red(chain, 0), 255);

   assert_ok(IDXGISwapChain1_ResizeBuffers(chain, 0, 32, 0, 0, 0));
   assert_ok(IDXGISwapChain1_GetDesc1(chain, &desc));
   assert_int_equal(desc.Width, 32);
   assert_int_equal(desc.Height, 8);
   assert_int_equal(IDXGISwapChain1_Release(chain), 0);
}

static void
a_buffer_keeps_its_swap_chain(void **state)
{
   IDXGISwapChain1 *chain = create(describe(DXGI_SWAP_EFFECT_DISCARD, 1), S_OK);
   ID3D11Resource *buffer = get_buffer(chain, 0);

   assert_int_equal(IDXGISwapChain1_Release(chain), 1);
   assert_ok(IDXGISwapChain1_Present(chain, 0, 0));
   assert_int_equal(ID3D11Resource_Release(buffer), 0);
}

static void
the_mode_comes_back_when_a_full_screen_swap_chain_goes(void **state)
{
   DXGI_SWAP_CHAIN_DESC1 desc = describe(DXGI_SWAP_EFFECT_DISCARD, 1);

   desc.Flags = DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH;

   IDXGISwapChain1 *chain = create(desc, S_OK);

   assert_ok(IDXGISwapChain1_SetFullscreenState(chain, TRUE, output));
   assert_int_equal(desktop_width(), 800);
   assert_ok(IDXGISwapChain1_ResizeTarget(chain, (&(DXGI_MODE_DESC){1024, 768})));
   assert_int_equal(desktop_width(), 1024);
   assert_int_equal(IDXGISwapChain1_Release(chain), 0);
   assert_int_equal(desktop_width(), 1920);
}

static void
the_adapter_is_found_by_its_luid(void **state)
{
   IDXGIFactory4 *newer;
   DXGI_ADAPTER_DESC desc;
   IDXGIAdapter *found;

   assert_ok(IDXGIFactory2_QueryInterface(factory, &IID_IDXGIFactory4, (void **)&newer));
   assert_ok(IDXGIAdapter_GetDesc(adapter, &desc));
   assert_ok(
      IDXGIFactory4_EnumAdapterByLuid(newer, desc.AdapterLuid, &IID_IDXGIAdapter, (void **)&found));
   IDXGIAdapter_Release(found);
   desc.AdapterLuid.HighPart++;
   assert_result(
      IDXGIFactory4_EnumAdapterByLuid(newer, desc.AdapterLuid, &IID_IDXGIAdapter, (void **)&found),
      DXGI_ERROR_NOT_FOUND);
   assert_ok(IDXGIFactory4_EnumWarpAdapter(newer, &IID_IDXGIAdapter, (void **)&found));
   IDXGIAdapter_Release(found);
   IDXGIFactory4_Release(newer);
}

static void
a_swap_chain_keeps_its_settings(void **state)
{
   const DXGI_RGBA red = {1, 0, 0, 1};
   DXGI_SWAP_CHAIN_DESC1 desc = describe(DXGI_SWAP_EFFECT_FLIP_DISCARD, 2);
   UINT width, height, latency;
   DXGI_RGBA color;

   desc.Flags = DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;

   IDXGISwapChain2 *chain = (IDXGISwapChain2 *)create(desc, S_OK);

   assert_ok(IDXGISwapChain2_SetBackgroundColor(chain, &red));
   assert_ok(IDXGISwapChain2_SetMaximumFrameLatency(chain, 5));
   assert_ok(IDXGISwapChain2_SetSourceSize(chain, 400, 300));
   assert_ok(IDXGISwapChain2_GetSourceSize(chain, &width, &height));
   assert_true(width == 400 && height == 300);

   /* Only the source size goes with the buffers. */
   assert_ok(IDXGISwapChain2_ResizeBuffers(chain, 0, 64, 32, 0, desc.Flags));
   assert_ok(IDXGISwapChain2_GetSourceSize(chain, &width, &height));
   assert_true(width == 64 && height == 32);
   assert_ok(IDXGISwapChain2_GetBackgroundColor(chain, &color));
   assert_memory_equal(&color, &red, sizeof(red));
   assert_ok(IDXGISwapChain2_GetMaximumFrameLatency(chain, &latency));
   assert_int_equal(latency, 5);
   assert_int_equal(IDXGISwapChain2_Release(chain), 0);
}

#define OWN_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
   const struct CMUnitTest cases[] = {
      OWN_CASE(there_is_one_adapter_with_one_output),
      OWN_CASE(the_adapter_is_found_by_its_luid),
      OWN_CASE(modes_are_listed_and_matched),
      OWN_CASE(a_swap_chain_keeps_its_settings),
      OWN_CASE(bad_descriptions_are_refused),
      OWN_CASE(buffers_rotate_at_each_present),
      OWN_CASE(a_view_forbids_resizing_and_a_failure_keeps_the_buffers),
      OWN_CASE(a_buffer_keeps_its_swap_chain),
      OWN_CASE(the_mode_comes_back_when_a_full_screen_swap_chain_goes),
   };

   return cmocka_run_group_tests(cases, NULL, NULL);
}
