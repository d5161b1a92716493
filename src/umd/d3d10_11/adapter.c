/* SPDX-License-Identifier: MIT */

/* The library's two ways in for Direct3D 10 and 11. */

#include "umd/d3d10_11/entries.h"
#include "umd/gallium/layer.h"

struct adapter {
   D3D10DDI_HRTADAPTER runtime;
};

static const UINT64 supported_versions[] = {
   [D3D10_VERSION_10_0] = D3D10_0_DDI_SUPPORTED,
   [D3D10_VERSION_10_1] = D3D10_1_DDI_SUPPORTED,
   [D3D10_VERSION_11_0] = D3D11_0_DDI_SUPPORTED,
   [D3D10_VERSION_11_1] = D3D11_1_DDI_SUPPORTED,
   [D3D10_VERSION_WDDM_1_3] = D3DWDDM1_3_DDI_SUPPORTED,
   [D3D10_VERSION_WDDM_2_0] = D3DWDDM2_0_DDI_SUPPORTED,
};

static bool
find_version(UINT interface, enum d3d10_version *version)
{
   for (*version = 0; *version < ARRAY_SIZE(supported_versions); ++*version) {
      if (supported_versions[*version] >> 32 == interface)
         return true;
   }
   return false;
}

static SIZE_T
calc_private_device_size(D3D10DDI_HADAPTER handle, const D3D10DDIARG_CALCPRIVATEDEVICESIZE *args)
{
   return sizeof(struct d3d10_device);
}

static HRESULT
refuse(const struct adapter *adapter, const D3D10DDIARG_CREATEDEVICE *args, HRESULT result,
       const char *message)
{
   const struct weft_kernel kernel = {args->pKTCallbacks, adapter->runtime.handle,
                                      args->hRTDevice.handle};

   d3d10_send_message(&kernel, result, message);
   return result;
}

static HRESULT
create_device(D3D10DDI_HADAPTER handle, D3D10DDIARG_CREATEDEVICE *args)
{
   const struct adapter *adapter = handle.pDrvPrivate;
   enum d3d10_version version;

   if (!adapter || !args)
      return E_INVALIDARG;
   if (!find_version(args->Interface, &version))
      return refuse(adapter, args, E_NOINTERFACE, "that version of the interface is not supported");
   if (!args->hDrvDevice.pDrvPrivate || !args->pDeviceFuncs)
      return refuse(adapter, args, E_INVALIDARG, "the device's memory or its table is null");
   if (!d3d10_level_of(version, args->Flags))
      return refuse(adapter, args, DXGI_DDI_ERR_UNSUPPORTED, "that feature level is not supported");

   const HRESULT result =
      d3d10_device_init(d3d10_device(args->hDrvDevice), version, adapter->runtime, args);
   if (SUCCEEDED(result))
      d3d10_fill_tables(version, args->pDeviceFuncs, args->DXGIBaseDDI.pDXGIDDIBaseFunctions);
   return result;
}

static HRESULT
close_adapter(D3D10DDI_HADAPTER handle)
{
   free(handle.pDrvPrivate);
   return S_OK;
}

static HRESULT
get_supported_versions(D3D10DDI_HADAPTER handle, UINT32 *count, UINT64 *versions)
{
   if (!count)
      return E_INVALIDARG;
   if (versions && *count < ARRAY_SIZE(supported_versions))
      return E_OUTOFMEMORY;

   *count = ARRAY_SIZE(supported_versions);
   if (versions)
      memcpy(versions, supported_versions, sizeof(supported_versions));
   return S_OK;
}

static HRESULT
open_adapter(D3D10DDIARG_OPENADAPTER *args, const void *funcs, size_t funcs_size_B)
{
   if (!args || !args->pAdapterFuncs)
      return E_INVALIDARG;

   struct adapter *adapter = malloc(sizeof(*adapter));
   if (!adapter)
      return E_OUTOFMEMORY;

   adapter->runtime = args->hRTAdapter;
   args->hAdapter.pDrvPrivate = adapter;
   memcpy(args->pAdapterFuncs, funcs, funcs_size_B);
   return S_OK;
}

static HRESULT
open_adapter_10(void *data)
{
   D3D10DDIARG_OPENADAPTER *args = data;
   static const D3D10DDI_ADAPTERFUNCS funcs = {calc_private_device_size, create_device,
                                               close_adapter};
   enum d3d10_version version;

   if (args && !find_version(args->Interface, &version))
      return E_NOINTERFACE;
   return open_adapter(args, &funcs, sizeof(funcs));
}

/* Here the version is agreed afterwards, through GetSupportedVersions. */
static HRESULT
open_adapter_10_2(void *args)
{
   static const D3D10_2DDI_ADAPTERFUNCS funcs = {calc_private_device_size, create_device,
                                                 close_adapter, get_supported_versions,
                                                 d3d10_get_caps};

   return open_adapter(args, &funcs, sizeof(funcs));
}

HRESULT
OpenAdapter10(D3D10DDIARG_OPENADAPTER *args)
{
   return layer_open_adapter("OpenAdapter10", open_adapter_10, args);
}

HRESULT
OpenAdapter10_2(D3D10DDIARG_OPENADAPTER *args)
{
   return layer_open_adapter("OpenAdapter10_2", open_adapter_10_2, args);
}
