/* SPDX-License-Identifier: MIT */

/* Joins a suite's program, so that it runs only the function that WEFT_WINE_FUNCTION names. */

#define COBJMACROS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <d3d9.h>
#include <dxgi.h>

static void
print_adapter9(void)
{
   IDirect3D9 *(WINAPI * create)(UINT) =
      (void *)GetProcAddress(LoadLibraryA("d3d9.dll"), "Direct3DCreate9");
   IDirect3D9 *d3d = create ? create(D3D_SDK_VERSION) : NULL;
   D3DADAPTER_IDENTIFIER9 adapter;

   if (!d3d)
      return;
   if (SUCCEEDED(IDirect3D9_GetAdapterIdentifier(d3d, 0, 0, &adapter)))
      printf("adapter: %s\n", adapter.Description);
   IDirect3D9_Release(d3d);
}

static void
print_adapter(void)
{
   HRESULT(WINAPI * create)
   (REFIID, IDXGIFactory **) =
      (void *)GetProcAddress(LoadLibraryA("dxgi.dll"), "CreateDXGIFactory");
   DXGI_ADAPTER_DESC desc;
   IDXGIAdapter *adapter;
   IDXGIFactory *factory;

   if (!create || FAILED(create(&IID_IDXGIFactory, &factory)))
      return;
   if (SUCCEEDED(IDXGIFactory_EnumAdapters(factory, 0, &adapter))) {
      IDXGIAdapter_GetDesc(adapter, &desc);
      printf("adapter: %ls\n", desc.Description);
      IDXGIAdapter_Release(adapter);
   }
   IDXGIFactory_Release(factory);
}

int
weft_selects(const char *name)
{
   const char *wanted = getenv("WEFT_WINE_FUNCTION");

   if (!wanted || strcmp(name, wanted) != 0)
      return 0;
   if (GetModuleHandleA("d3d9.dll"))
      print_adapter9();
   else
      print_adapter();
   fflush(stdout);
   return 1;
}
