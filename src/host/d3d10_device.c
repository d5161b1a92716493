/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "host/d3d10.h"

/* Weft's driver keeps its own state, and never asks for it again. */
static const D3D10DDI_CORELAYER_DEVICECALLBACKS core_callbacks = {.pfnSetErrorCb = host_set_error};
static DXGI_DDI_BASE_CALLBACKS dxgi_callbacks;

static bool
open_adapter(struct host_device *device)
{
   D3D10DDIARG_OPENADAPTER arguments = {
      .hRTAdapter = {device},
      .Interface = D3D10_0_DDI_INTERFACE_VERSION,
      .Version = D3D10_0_DDI_BUILD_VERSION << 16,
      .pAdapterCallbacks = &host_adapter_callbacks,
      .pAdapterFuncs = &device->adapter_funcs,
   };

   HRESULT result = OpenAdapter10(&arguments);

   device->adapter = arguments.hAdapter;
   return SUCCEEDED(result) || host_fail(result, "OpenAdapter10 failed with 0x%08x", result);
}

static bool
create_device(struct host_device *device)
{
   const D3D10DDIARG_CALCPRIVATEDEVICESIZE version = {
      .Interface = D3D10_0_DDI_INTERFACE_VERSION,
      .Version = D3D10_0_DDI_BUILD_VERSION << 16,
   };
   void *memory =
      calloc(1, device->adapter_funcs.pfnCalcPrivateDeviceSize(device->adapter, &version));
   D3D10DDIARG_CREATEDEVICE arguments = {
      .hRTDevice = {&device->kernel},
      .Interface = version.Interface,
      .Version = version.Version,
      .pKTCallbacks = &host_kernel_callbacks,
      .pDeviceFuncs = &device->base.funcs,
      .hDrvDevice = {memory},
      .DXGIBaseDDI = {&dxgi_callbacks, {&device->base.dxgi}},
      .hRTCoreLayer = {&device->kernel},
      .pUMCallbacks = &core_callbacks,
   };

   if (!memory)
      return host_fail(E_OUTOFMEMORY, "out of memory");

   unsigned failures = host_failure_count();
   HRESULT result = device->adapter_funcs.pfnCreateDevice(device->adapter, &arguments);

   if (FAILED(result)) {
      free(memory);
      if (host_failure_count() == failures)
         host_fail(result, "CreateDevice failed with 0x%08x", result);
      return false;
   }
   device->base.handle = arguments.hDrvDevice;
   return true;
}

struct weft_device *
weft_create_device(const struct weft_options *options)
{
   struct host_device *device = calloc(1, sizeof(*device));

   if (!device) {
      host_fail(E_OUTOFMEMORY, "out of memory");
      return NULL;
   }
   if (!host_kernel_init(&device->kernel, options))
      goto free_device;
   if (!open_adapter(device))
      goto finish_kernel;
   if (!create_device(device))
      goto close_adapter;

   pthread_mutex_init(&device->objects_lock, NULL);
   return &device->base;

close_adapter:
   device->adapter_funcs.pfnCloseAdapter(device->adapter);
finish_kernel:
   host_kernel_finish(&device->kernel);
free_device:
   free(device);
   return NULL;
}

void
weft_destroy_device(struct weft_device *base)
{
   struct host_device *device = (struct host_device *)base;

   if (!device)
      return;

   while (device->newest)
      weft_destroy(base, device->newest->private_memory);
   base->funcs.pfnDestroyDevice(base->handle);
   free(base->handle.pDrvPrivate);
   device->adapter_funcs.pfnCloseAdapter(device->adapter);
   host_kernel_finish(&device->kernel);
   pthread_mutex_destroy(&device->objects_lock);
   free(device);
}

bool
weft_present(struct weft_device *device, D3D10DDI_HRESOURCE resource)
{
   DXGI_DDI_ARG_PRESENT arguments = {
      .hDevice = (DXGI_DDI_HDEVICE)device->handle.pDrvPrivate,
      .hSurfaceToPresent = (DXGI_DDI_HRESOURCE)resource.pDrvPrivate,
      .Flags.Blt = 1,
   };

   if (!resource.pDrvPrivate)
      return host_fail(E_INVALIDARG, "the resource to present is null");
   return SUCCEEDED(device->dxgi.pfnPresent(&arguments));
}
