/* SPDX-License-Identifier: MIT */

/* A primary that is shared, on a kernel of the test's own that sees which mode is asked for. */

#include "support/ddi9.h"

#include <string.h>

#include "weft/escape.h"

static struct {
   _Alignas(4096) char memory[1 << 16];
   char private_data[256];
   D3DDDI_OPENALLOCATIONINFO allocation;
   struct weft_display_mode mode;
} kernel;

static HRESULT
allocate(HANDLE handle, D3DDDICB_ALLOCATE *args)
{
   D3DDDI_ALLOCATIONINFO *info = args->pAllocationInfo;
   const struct weft_allocation *head = info->pPrivateDriverData;

   assert_in_range(head->size_B, 1, sizeof(kernel.memory));
   assert_in_range(info->PrivateDriverDataSize, 1, sizeof(kernel.private_data));
   memcpy(kernel.private_data, head, info->PrivateDriverDataSize);
   info->hAllocation = 1;
   kernel.allocation =
      (D3DDDI_OPENALLOCATIONINFO){1, kernel.private_data, info->PrivateDriverDataSize};
   return S_OK;
}

static HRESULT
deallocate(HANDLE handle, const D3DDDICB_DEALLOCATE *args)
{
   return S_OK;
}

static HRESULT
lock(HANDLE handle, D3DDDICB_LOCK *args)
{
   args->pData = kernel.memory;
   return S_OK;
}

static HRESULT
unlock(HANDLE handle, const D3DDDICB_UNLOCK *args)
{
   return S_OK;
}

static HRESULT
escape(HANDLE handle, const D3DDDICB_ESCAPE *args)
{
   const struct weft_escape *request = args->pPrivateDriverData;

   assert_int_equal(request->type, WEFT_ESCAPE_SET_MODE);
   kernel.mode = request->mode;
   return S_OK;
}

static void
opened_primary_keeps_its_refresh_rate(void **state)
{
   const D3DDDI_DEVICECALLBACKS callbacks = {
      .pfnAllocateCb = allocate,
      .pfnDeallocateCb = deallocate,
      .pfnLockCb = lock,
      .pfnUnlockCb = unlock,
      .pfnEscapeCb = escape,
   };
   D3DDDI_DEVICEFUNCS funcs;
   D3DDDIARG_CREATEDEVICE own = {.pCallbacks = &callbacks, .pDeviceFuncs = &funcs};
   D3DDDIARG_CREATERESOURCE primary = {
      .Format = D3DDDIFMT_X8R8G8B8,
      .pSurfList = &(D3DDDI_SURFACEINFO){16, 12},
      .SurfCount = 1,
      .RefreshRate = {75, 1},
      .Flags = {.Primary = 1, .SharedResource = 1},
   };
   D3DDDIARG_OPENRESOURCE opened = {1, &kernel.allocation};

   assert_int_equal(device->adapter_funcs.pfnCreateDevice(device->adapter, &own), S_OK);
   assert_int_equal(funcs.pfnCreateResource(own.hDevice, &primary), S_OK);
   assert_int_equal(funcs.pfnOpenResource(own.hDevice, &opened), S_OK);
   assert_int_equal(
      funcs.pfnSetDisplayMode(own.hDevice, &(D3DDDIARG_SETDISPLAYMODE){opened.hResource}), S_OK);
   assert_int_equal(kernel.mode.refresh_mHz, 75000);
   funcs.pfnDestroyDevice(own.hDevice);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {D3D9_TEST(opened_primary_keeps_its_refresh_rate)};

   return cmocka_run_group_tests(tests, NULL, NULL);
}
