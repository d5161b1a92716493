/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/caps.h"
#include "umd/d3d9/device.h"
#include "umd/gallium/layer.h"

struct adapter {
   HANDLE runtime;
};

static HRESULT
get_caps(HANDLE hAdapter, const D3DDDIARG_GETCAPS *args)
{
   return d3d9_get_caps(args);
}

static HRESULT
create_device(HANDLE hAdapter, D3DDDIARG_CREATEDEVICE *args)
{
   const struct adapter *adapter = hAdapter;
   femode_t mode;

   if (!args->pDeviceFuncs)
      return E_INVALIDARG;

   /* The rasterizer's threads inherit the mode. */
   umd_float_mode_enter(&mode);
   const HRESULT result = d3d9_device_create(adapter->runtime, args);
   umd_float_mode_leave(&mode);
   return result;
}

static HRESULT
close_adapter(HANDLE hAdapter)
{
   free(hAdapter);
   return S_OK;
}

static HRESULT
open_adapter(void *data)
{
   D3DDDIARG_OPENADAPTER *pOpenData = data;

   if (!pOpenData || !pOpenData->pAdapterFuncs)
      return E_INVALIDARG;

   struct adapter *adapter = malloc(sizeof(*adapter));
   if (!adapter)
      return E_OUTOFMEMORY;

   adapter->runtime = pOpenData->hAdapter;
   pOpenData->hAdapter = adapter;
   pOpenData->DriverVersion = D3D_UMD_INTERFACE_VERSION_WIN7;
   *pOpenData->pAdapterFuncs = (D3DDDI_ADAPTERFUNCS){get_caps, create_device, close_adapter};
   return S_OK;
}

HRESULT
OpenAdapter(D3DDDIARG_OPENADAPTER *pOpenData)
{
   return layer_open_adapter("OpenAdapter", open_adapter, pOpenData);
}
