/* SPDX-License-Identifier: MIT */

/* Prints the start of the adapter's name as each API gives it, to a C++ program. */

#include <algorithm>
#include <iostream>
#include <string>

#include <d3d11.h>
#include <d3d9.h>
#include <weft/runtime.h>

int
main()
{
   IDirect3D9 *d3d9 = Direct3DCreate9(D3D_SDK_VERSION);
   D3DADAPTER_IDENTIFIER9 identifier;
   ID3D11Device *device;
   IDXGIDevice *dxgi_device;
   IDXGIAdapter *adapter;
   DXGI_ADAPTER_DESC desc;

   if (!d3d9 || FAILED(d3d9->GetAdapterIdentifier(0, 0, &identifier)) ||
       FAILED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_WARP, nullptr, 0, nullptr, 0,
                                D3D11_SDK_VERSION, &device, nullptr, nullptr)) ||
       FAILED(device->QueryInterface(IID_PPV_ARGS(&dxgi_device))) ||
       FAILED(dxgi_device->GetParent(IID_IDXGIAdapter, (void **)&adapter)) ||
       FAILED(adapter->GetDesc(&desc)))
      return 1;

   /* The standard library's max() would not compile beside Windows' macro. */
   const int length = std::max(0, 4);

   std::cout << std::string(identifier.Description, length) << ' '
             << std::string(desc.Description, desc.Description + length) << '\n';
   adapter->Release();
   dxgi_device->Release();
   return device->Release() + d3d9->Release();
}
