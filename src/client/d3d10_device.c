/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include "client/d3d10.h"

/* Weft's driver keeps its own state, and never asks for it again. */
static const D3D10DDI_CORELAYER_DEVICECALLBACKS core_callbacks = {.pfnSetErrorCb =
                                                                     kernel_set_error};
static DXGI_DDI_BASE_CALLBACKS dxgi_callbacks;

struct kernel *
client_d3d10_kernel(struct weft_device *device)
{
   return &((struct client_device *)device)->kernel;
}

static bool
open_adapter(struct client_device *device)
{
   const bool d3d11 = weft_d3d11_funcs(&device->base);
   const char *name = d3d11 ? "OpenAdapter10_2" : "OpenAdapter10";
   D3D10DDIARG_OPENADAPTER arguments = {
      .hRTAdapter = {device},
      .Interface = device->version.Interface,
      .Version = device->version.Version,
      .pAdapterCallbacks = &kernel_adapter_callbacks,
      .pAdapterFuncs_2 = &device->adapter_funcs,
   };

   HRESULT result = (d3d11 ? OpenAdapter10_2 : OpenAdapter10)(&arguments);

   device->adapter = arguments.hAdapter;
   return SUCCEEDED(result) || last_error_set_entry(result, name);
}

static bool
create_device(struct client_device *device)
{
   const D3D10DDIARG_CALCPRIVATEDEVICESIZE version = device->version;
   void *memory =
      calloc(1, device->adapter_funcs.pfnCalcPrivateDeviceSize(device->adapter, &version));
   D3D10DDIARG_CREATEDEVICE arguments = {
      .hRTDevice = {&device->kernel},
      .Interface = version.Interface,
      .Version = version.Version,
      .pKTCallbacks = &kernel_device_callbacks,
      .pDeviceFuncs = &device->base.funcs,
      .hDrvDevice = {memory},
      .DXGIBaseDDI = {&dxgi_callbacks, {&device->base.dxgi}},
      .hRTCoreLayer = {&device->kernel},
      .pUMCallbacks = &core_callbacks,
      .Flags = version.Flags,
   };

   if (!memory)
      return last_error_set(E_OUTOFMEMORY, "out of memory");

   if (weft_wddm2_funcs(&device->base))
      arguments.pWDDM2_0DeviceFuncs = &device->wddm2_funcs;
   else if (weft_d3d11_funcs(&device->base))
      arguments.pWDDM1_3DeviceFuncs = &device->d3d11_funcs;

   unsigned failures = last_error_count();
   HRESULT result = device->adapter_funcs.pfnCreateDevice(device->adapter, &arguments);

   if (FAILED(result)) {
      free(memory);
      if (last_error_count() == failures)
         last_error_set_entry(result, "CreateDevice");
      return false;
   }
   device->base.handle = arguments.hDrvDevice;
   return true;
}

static struct weft_device *
create(const struct weft_options *options, const D3D10DDIARG_CALCPRIVATEDEVICESIZE *version)
{
   struct client_device *device = calloc(1, sizeof(*device));

   if (!device) {
      last_error_set(E_OUTOFMEMORY, "out of memory");
      return NULL;
   }
   device->version = *version;
   if (!kernel_init(&device->kernel, options))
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
   kernel_finish(&device->kernel);
free_device:
   free(device);
   return NULL;
}

struct weft_device *
weft_create_device(const struct weft_options *options)
{
   return create(options, &(D3D10DDIARG_CALCPRIVATEDEVICESIZE){D3D10_0_DDI_INTERFACE_VERSION,
                                                               D3D10_0_DDI_BUILD_VERSION << 16});
}

/* Direct3D 10's table is the start of the later one, apart from these changed signatures. */
static void
share_unchanged_entries(D3D10DDI_DEVICEFUNCS *funcs, const D3DWDDM1_3DDI_DEVICEFUNCS *later)
{
   memcpy(funcs, later, sizeof(*funcs));
   funcs->pfnDefaultConstantBufferUpdateSubresourceUP = NULL;
   funcs->pfnVsSetConstantBuffers = NULL;
   funcs->pfnPsSetConstantBuffers = NULL;
   funcs->pfnGsSetConstantBuffers = NULL;
   funcs->pfnSetRenderTargets = NULL;
   funcs->pfnResourceCopyRegion = NULL;
   funcs->pfnResourceUpdateSubresourceUP = NULL;
   funcs->pfnFlush = NULL;
   funcs->pfnRelocateDeviceFuncs = NULL;
   funcs->pfnCalcPrivateResourceSize = NULL;
   funcs->pfnCreateResource = NULL;
   funcs->pfnCalcPrivateShaderResourceViewSize = NULL;
   funcs->pfnCreateShaderResourceView = NULL;
   funcs->pfnCalcPrivateDepthStencilViewSize = NULL;
   funcs->pfnCreateDepthStencilView = NULL;
   funcs->pfnCalcPrivateBlendStateSize = NULL;
   funcs->pfnCreateBlendState = NULL;
   funcs->pfnCalcPrivateRasterizerStateSize = NULL;
   funcs->pfnCreateRasterizerState = NULL;
   funcs->pfnCalcPrivateShaderSize = NULL;
   funcs->pfnCreateVertexShader = NULL;
   funcs->pfnCreateGeometryShader = NULL;
   funcs->pfnCreatePixelShader = NULL;
   funcs->pfnCalcPrivateGeometryShaderWithStreamOutput = NULL;
   funcs->pfnCreateGeometryShaderWithStreamOutput = NULL;
   funcs->pfnCheckMultisampleQualityLevels = NULL;
}

/* And so is the table of WDDM 1.3. */
static void
share_wddm2_entries(D3DWDDM1_3DDI_DEVICEFUNCS *funcs, const D3DWDDM2_0DDI_DEVICEFUNCS *later)
{
   memcpy(funcs, later, sizeof(*funcs));
   funcs->pfnFlush = NULL;
   funcs->pfnRelocateDeviceFuncs = NULL;
   funcs->pfnCalcPrivateResourceSize = NULL;
   funcs->pfnCreateResource = NULL;
   funcs->pfnCalcPrivateShaderResourceViewSize = NULL;
   funcs->pfnCreateShaderResourceView = NULL;
   funcs->pfnCalcPrivateRenderTargetViewSize = NULL;
   funcs->pfnCreateRenderTargetView = NULL;
   funcs->pfnCalcPrivateUnorderedAccessViewSize = NULL;
   funcs->pfnCreateUnorderedAccessView = NULL;
   funcs->pfnCalcPrivateRasterizerStateSize = NULL;
   funcs->pfnCreateRasterizerState = NULL;
   funcs->pfnCalcPrivateQuerySize = NULL;
   funcs->pfnCreateQuery = NULL;
}

static struct weft_device *
create_at_level(const struct weft_options *options, UINT interface_version, UINT build,
                D3D11DDI_3DPIPELINELEVEL level)
{
   const D3D10DDIARG_CALCPRIVATEDEVICESIZE version = {
      .Interface = interface_version,
      .Version = build << 16,
      .Flags = (level << D3D11DDI_CREATEDEVICE_FLAG_3DPIPELINESUPPORT_SHIFT &
                D3D11DDI_CREATEDEVICE_FLAG_3DPIPELINESUPPORT_MASK) |
               (level << D3D11DDI_CREATEDEVICE_FLAG_3DPIPELINESUPPORT_SHIFT2 &
                D3D11DDI_CREATEDEVICE_FLAG_3DPIPELINESUPPORT_MASK2),
   };

   if ((unsigned)level > D3DWDDM2_0DDI_3DPIPELINELEVEL_12_1) {
      last_error_set(E_INVALIDARG, "feature level %u does not exist", level);
      return NULL;
   }

   struct weft_device *device = create(options, &version);

   if (!device)
      return NULL;
   if (weft_wddm2_funcs(device))
      share_wddm2_entries(weft_d3d11_funcs(device), weft_wddm2_funcs(device));
   share_unchanged_entries(&device->funcs, weft_d3d11_funcs(device));
   return device;
}

struct weft_device *
weft_d3d11_create_device(const struct weft_options *options, D3D11DDI_3DPIPELINELEVEL level)
{
   return create_at_level(options, D3DWDDM1_3_DDI_INTERFACE_VERSION, D3DWDDM1_3_DDI_BUILD_VERSION,
                          level);
}

struct weft_device *
weft_wddm2_create_device(const struct weft_options *options, D3D11DDI_3DPIPELINELEVEL level)
{
   return create_at_level(options, D3DWDDM2_0_DDI_INTERFACE_VERSION, D3DWDDM2_0_DDI_BUILD_VERSION,
                          level);
}

D3DWDDM2_0DDI_DEVICEFUNCS *
weft_wddm2_funcs(struct weft_device *base)
{
   struct client_device *device = (struct client_device *)base;

   return device->version.Interface == D3DWDDM2_0_DDI_INTERFACE_VERSION ? &device->wddm2_funcs
                                                                        : NULL;
}

bool
weft_d3d11_get_caps(struct weft_device *base, D3D10_2DDICAPS_TYPE type, void *data, UINT size_B)
{
   const struct client_device *device = (struct client_device *)base;

   if (!client_check_entry(device->adapter_funcs.pfnGetCaps, __func__))
      return false;

   const HRESULT result = device->adapter_funcs.pfnGetCaps(
      device->adapter, &(D3D10_2DDIARG_GETCAPS){type, NULL, data, size_B});

   return SUCCEEDED(result) || last_error_set_entry(result, "GetCaps");
}

D3DWDDM1_3DDI_DEVICEFUNCS *
weft_d3d11_funcs(struct weft_device *base)
{
   struct client_device *device = (struct client_device *)base;

   return device->version.Interface == D3D10_0_DDI_INTERFACE_VERSION ? NULL : &device->d3d11_funcs;
}

void
weft_destroy_device(struct weft_device *base)
{
   struct client_device *device = (struct client_device *)base;

   if (!device)
      return;

   while (device->newest)
      weft_destroy(base, device->newest->private_memory);
   base->funcs.pfnDestroyDevice(base->handle);
   free(base->handle.pDrvPrivate);
   device->adapter_funcs.pfnCloseAdapter(device->adapter);
   kernel_finish(&device->kernel);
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
      return last_error_set(E_INVALIDARG, "the resource to present is null");
   return SUCCEEDED(device->dxgi.pfnPresent(&arguments));
}
