/* SPDX-License-Identifier: MIT */

/* The entry points of d3d11.dll. */

#include "runtime/d3d10_11/context.h"

#include "runtime/layer/layer.h"

static HRESULT
open_default_adapter(bool for_d3d10, IDXGIAdapter **adapter)
{
   IDXGIFactory *factory;
   HRESULT result =
      (for_d3d10 ? CreateDXGIFactory : CreateDXGIFactory1)(&IID_IDXGIFactory, (void **)&factory);

   if (SUCCEEDED(result)) {
      result = IDXGIFactory_EnumAdapters(factory, 0, adapter);
      IDXGIFactory_Release(factory);
   }
   return result;
}

static HRESULT
create_swap_chain(struct d3d11_device *device, DXGI_SWAP_CHAIN_DESC desc,
                  IDXGISwapChain **swap_chain)
{
   IDXGIFactory *factory;
   HRESULT result = IDXGIAdapter_GetParent(device->adapter, &IID_IDXGIFactory, (void **)&factory);

   if (SUCCEEDED(result)) {
      result = IDXGIFactory_CreateSwapChain(factory, (IUnknown *)&device->dxgi, &desc, swap_chain);
      IDXGIFactory_Release(factory);
   }
   return result;
}

HRESULT
d3d11_create_with_swap_chain(IDXGIAdapter *given, UINT flags, D3D_FEATURE_LEVEL level,
                             bool for_d3d10, const DXGI_SWAP_CHAIN_DESC *desc,
                             IDXGISwapChain **swap_chain, struct d3d11_device **device)
{
   IDXGIAdapter *adapter = given;

   if (swap_chain && !com_check_pointer("CreateDeviceAndSwapChain", desc))
      return E_INVALIDARG;

   HRESULT result = given ? S_OK : open_default_adapter(for_d3d10, &adapter);

   if (FAILED(result))
      return result;

   result = d3d11_device_create(adapter, flags, level, for_d3d10, device);
   if (!given)
      IDXGIAdapter_Release(adapter);

   if (SUCCEEDED(result) && swap_chain) {
      result = create_swap_chain(*device, *desc, swap_chain);
      if (FAILED(result))
         com_unref(&(*device)->object);
   }
   return result;
}

static HRESULT
check_driver(const IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software)
{
   const char *cause = NULL;

   if ((unsigned)type > D3D_DRIVER_TYPE_WARP)
      cause = "the driver type does not exist";
   else if (!adapter == (type == D3D_DRIVER_TYPE_UNKNOWN))
      cause = "the driver type is UNKNOWN if an adapter is given, and only then";
   else if (!software == (type == D3D_DRIVER_TYPE_SOFTWARE))
      cause = "the driver type is SOFTWARE if a module is given, and only then";
   return cause ? LAYER_REJECT(CREATEDEVICE_INVALIDARGS, E_INVALIDARG, "D3D11CreateDevice", "%s",
                               cause)
                : S_OK;
}

COM_EXPORT HRESULT WINAPI
D3D11CreateDeviceAndSwapChain(IDXGIAdapter *given, D3D_DRIVER_TYPE type, HMODULE software,
                              UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count,
                              UINT sdk_version, const DXGI_SWAP_CHAIN_DESC *desc,
                              IDXGISwapChain **swap_chain, ID3D11Device **out,
                              D3D_FEATURE_LEVEL *chosen, ID3D11DeviceContext **context)
{
   const D3D_FEATURE_LEVEL level =
      levels && level_count ? d3d11_choose_level(levels, level_count) : D3D_FEATURE_LEVEL_11_0;
   struct d3d11_device *device;

   d3d11_clear_result((void **)swap_chain);
   d3d11_clear_result((void **)out);
   d3d11_clear_result((void **)context);
   if (chosen)
      *chosen = 0;
   if (flags & D3D11_CREATE_DEVICE_DEBUG)
      layer_turn_on();

   HRESULT result = check_driver(given, type, software);

   if (FAILED(result))
      return result;
   if (!level)
      return com_reject(DXGI_ERROR_UNSUPPORTED, "D3D11CreateDevice",
                        "none of the feature levels is offered");
   if (flags & (D3D11_CREATE_DEVICE_VIDEO_SUPPORT | D3D11_CREATE_DEVICE_DEBUGGABLE))
      return com_reject(DXGI_ERROR_UNSUPPORTED, "D3D11CreateDevice",
                        "there is neither a video device nor a shader debugger");
   if (!swap_chain && !out && !context) {
      if (chosen)
         *chosen = level;
      return S_FALSE;
   }

   result = d3d11_create_with_swap_chain(given, flags, level, false, desc, swap_chain, &device);
   if (FAILED(result))
      return result;

   if (out)
      *out = com_give(&device->d3d11.face);
   if (context)
      *context = com_give(&device->immediate->port.face);
   if (chosen)
      *chosen = level;
   com_unref(&device->object);
   return result;
}

COM_EXPORT HRESULT WINAPI
D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software, UINT flags,
                  const D3D_FEATURE_LEVEL *levels, UINT level_count, UINT sdk_version,
                  ID3D11Device **device, D3D_FEATURE_LEVEL *chosen, ID3D11DeviceContext **context)
{
   return D3D11CreateDeviceAndSwapChain(adapter, type, software, flags, levels, level_count,
                                        sdk_version, NULL, NULL, device, chosen, context);
}

/* Not in the headers. */
HRESULT WINAPI D3D11CoreCreateDevice(IDXGIFactory *factory, IDXGIAdapter *adapter, UINT flags,
                                     const D3D_FEATURE_LEVEL *levels, UINT level_count,
                                     ID3D11Device **device);

COM_EXPORT HRESULT WINAPI
D3D11CoreCreateDevice(IDXGIFactory *factory, IDXGIAdapter *adapter, UINT flags,
                      const D3D_FEATURE_LEVEL *levels, UINT level_count, ID3D11Device **device)
{
   return D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, flags, levels, level_count,
                            D3D11_SDK_VERSION, device, NULL, NULL);
}
