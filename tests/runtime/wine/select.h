/* SPDX-License-Identifier: MIT */

/* Follows one of Wine's test programs, to run only the function that WEFT_WINE_FUNCTION names. */

#ifdef D3D_SDK_VERSION

static void
weft_print_adapter(void)
{
   IDirect3D9 *d3d = Direct3DCreate9(D3D_SDK_VERSION);
   D3DADAPTER_IDENTIFIER9 adapter;

   if (!d3d)
      return;
   if (SUCCEEDED(d3d->lpVtbl->GetAdapterIdentifier(d3d, 0, 0, &adapter)))
      printf("adapter: %s\n", adapter.Description);
   d3d->lpVtbl->Release(d3d);
}

#else

/* Asks a device, since Wine would silently stand in for any one DLL that fails to load. */
static void
weft_print_adapter(void)
{
   IUnknown *(*create)(const void *) = (void *)create_device;
   IUnknown *unknown = create(NULL);
   DXGI_ADAPTER_DESC desc;
   IDXGIAdapter *adapter;
   IDXGIDevice *device;

   if (!unknown)
      return;
   if (SUCCEEDED(IUnknown_QueryInterface(unknown, &IID_IDXGIDevice, (void **)&device))) {
      if (SUCCEEDED(IDXGIDevice_GetAdapter(device, &adapter))) {
         IDXGIAdapter_GetDesc(adapter, &desc);
         printf("adapter: %ls\n", desc.Description);
         IDXGIAdapter_Release(adapter);
      }
      IDXGIDevice_Release(device);
   }
   IUnknown_Release(unknown);
}

#endif

static int
weft_selects(const char *name)
{
   const char *wanted = getenv("WEFT_WINE_FUNCTION");

   if (!wanted || strcmp(name, wanted) != 0)
      return 0;
   weft_print_adapter();
   return 1;
}
