/* SPDX-License-Identifier: MIT */

/* The entry points of d3d10.dll, d3d10_1.dll and d3d10core.dll that create devices. */

#include "runtime/d3d10_11/device.h"

static HRESULT
create(IDXGIAdapter *given, D3D10_DRIVER_TYPE type, UINT flags, D3D_FEATURE_LEVEL level,
       DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **swap_chain, void **out)
{
   struct d3d11_device *device;

   d3d11_clear_result((void **)swap_chain);
   d3d11_clear_result(out);
   if ((UINT)type > D3D10_DRIVER_TYPE_WARP)
      return com_reject(E_INVALIDARG, "D3D10CreateDevice", "driver type %u does not exist", type);
   if (!out || !d3d11_choose_level(&level, 1) || level > D3D_FEATURE_LEVEL_10_1)
      return com_reject(E_INVALIDARG, "D3D10CreateDevice",
                        "no place for the device, or a feature level outside 9_1 to 10_1");

   const HRESULT result =
      d3d11_create_with_swap_chain(given, flags, level, true, desc, swap_chain, &device);

   if (SUCCEEDED(result))
      *out = &device->d3d10.face;
   return result;
}

/* Not in the headers. */
HRESULT WINAPI D3D10CoreCreateDevice(IDXGIFactory *factory, IDXGIAdapter *adapter, UINT flags,
                                     D3D_FEATURE_LEVEL level, ID3D10Device **device);

COM_EXPORT HRESULT WINAPI
D3D10CoreCreateDevice(IDXGIFactory *factory, IDXGIAdapter *adapter, UINT flags,
                      D3D_FEATURE_LEVEL level, ID3D10Device **device)
{
   return create(adapter, D3D10_DRIVER_TYPE_HARDWARE, flags, level, NULL, NULL, (void **)device);
}

COM_EXPORT HRESULT WINAPI
D3D10CreateDevice(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE type, HMODULE software, UINT flags,
                  UINT sdk_version, ID3D10Device **device)
{
   return create(adapter, type, flags, D3D_FEATURE_LEVEL_10_0, NULL, NULL, (void **)device);
}

COM_EXPORT HRESULT WINAPI
D3D10CreateDevice1(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE type, HMODULE software, UINT flags,
                   D3D10_FEATURE_LEVEL1 level, UINT sdk_version, ID3D10Device1 **device)
{
   return create(adapter, type, flags, (D3D_FEATURE_LEVEL)level, NULL, NULL, (void **)device);
}

COM_EXPORT HRESULT WINAPI
D3D10CreateDeviceAndSwapChain(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE type, HMODULE software,
                              UINT flags, UINT sdk_version, DXGI_SWAP_CHAIN_DESC *desc,
                              IDXGISwapChain **swap_chain, ID3D10Device **device)
{
   return create(adapter, type, flags, D3D_FEATURE_LEVEL_10_0, desc, swap_chain, (void **)device);
}

COM_EXPORT HRESULT WINAPI
D3D10CreateDeviceAndSwapChain1(IDXGIAdapter *adapter, D3D10_DRIVER_TYPE type, HMODULE software,
                               UINT flags, D3D10_FEATURE_LEVEL1 level, UINT sdk_version,
                               DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **swap_chain,
                               ID3D10Device1 **device)
{
   return create(adapter, type, flags, (D3D_FEATURE_LEVEL)level, desc, swap_chain, (void **)device);
}
