/* SPDX-License-Identifier: MIT */

/* The device's methods that present. Most pass the call on to its own swap chain. */

#include "runtime/d3d9/swap_chain.h"

static HRESULT WINAPI
Device_CreateAdditionalSwapChain(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *given,
                                 IDirect3DSwapChain9 **out)
{
   API9_DEVICE_METHOD(iface);
   D3DPRESENT_PARAMETERS parameters;
   struct api9_back_buffers buffers;

   if (!given || !out)
      return api9_null_argument(device);

   *out = NULL;
   if (!given->Windowed || device->fullscreen.in_force)
      return api9_invalid(device, "a full screen has only the device's own swap chain");

   HRESULT result = api9_parameters_resolve(device, given, &parameters);

   if (SUCCEEDED(result))
      result = api9_back_buffers_create(device, &parameters, &buffers);
   if (FAILED(result))
      return result;

   struct api9_swap_chain *chain = api9_swap_chain_create(device);

   if (!chain) {
      api9_back_buffers_drop(&buffers);
      return api9_out_of_memory(device);
   }
   api9_swap_chain_adopt(chain, &parameters, &buffers);
   device->reset_blockers++;
   *out = (IDirect3DSwapChain9 *)&chain->child.face;
   return D3D_OK;
}

/* Adds no reference. Returns NULL after saying why. */
static IDirect3DSwapChain9Ex *
find_chain(IDirect3DDevice9Ex *iface, const char *method, UINT index)
{
   struct api9_device *device = com_object_of(iface);

   if (!index)
      return (IDirect3DSwapChain9Ex *)&device->swap_chain->child.face;

   api9_reject(D3DERR_INVALIDCALL, method, "there is no swap chain %u; a device has only number 0",
               index);
   return NULL;
}

static UINT WINAPI
Device_GetNumberOfSwapChains(IDirect3DDevice9Ex *iface)
{
   return 1;
}

static HRESULT WINAPI
Device_GetSwapChain(IDirect3DDevice9Ex *iface, UINT index, IDirect3DSwapChain9 **out)
{
   struct com_face *chain = (struct com_face *)find_chain(iface, "GetSwapChain", index);

   if (out)
      *out = chain ? com_give(chain) : NULL;
   return !chain ? D3DERR_INVALIDCALL
          : out  ? D3D_OK
                 : api9_reject(D3DERR_INVALIDCALL, "GetSwapChain", "the output is null");
}

static HRESULT WINAPI
Device_PresentEx(IDirect3DDevice9Ex *iface, const RECT *source, const RECT *destination,
                 HWND window, const RGNDATA *dirty, DWORD flags)
{
   return IDirect3DSwapChain9Ex_Present(find_chain(iface, "Present", 0), source, destination,
                                        window, dirty, flags);
}

static HRESULT WINAPI
Device_Present(IDirect3DDevice9Ex *iface, const RECT *source, const RECT *destination, HWND window,
               const RGNDATA *dirty)
{
   return Device_PresentEx(iface, source, destination, window, dirty, 0);
}

static HRESULT WINAPI
Device_GetBackBuffer(IDirect3DDevice9Ex *iface, UINT chain_index, UINT index,
                     D3DBACKBUFFER_TYPE type, IDirect3DSurface9 **out)
{
   IDirect3DSwapChain9Ex *chain = find_chain(iface, "GetBackBuffer", chain_index);

   if (out)
      *out = NULL;
   return chain ? IDirect3DSwapChain9Ex_GetBackBuffer(chain, index, type, out) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Device_GetFrontBufferData(IDirect3DDevice9Ex *iface, UINT index, IDirect3DSurface9 *destination)
{
   IDirect3DSwapChain9Ex *chain = find_chain(iface, "GetFrontBufferData", index);

   return chain ? IDirect3DSwapChain9Ex_GetFrontBufferData(chain, destination) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Device_GetRasterStatus(IDirect3DDevice9Ex *iface, UINT index, D3DRASTER_STATUS *status)
{
   IDirect3DSwapChain9Ex *chain = find_chain(iface, "GetRasterStatus", index);

   return chain ? IDirect3DSwapChain9Ex_GetRasterStatus(chain, status) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Device_WaitForVBlank(IDirect3DDevice9Ex *iface, UINT index)
{
   return find_chain(iface, "WaitForVBlank", index) ? D3D_OK : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Device_GetDisplayMode(IDirect3DDevice9Ex *iface, UINT index, D3DDISPLAYMODE *mode)
{
   const char *method = "GetDisplayMode";

   return find_chain(iface, method, index) ? api9_mode_get(method, mode) : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI
Device_GetDisplayModeEx(IDirect3DDevice9Ex *iface, UINT index, D3DDISPLAYMODEEX *mode,
                        D3DDISPLAYROTATION *rotation)
{
   const char *method = "GetDisplayModeEx";

   return find_chain(iface, method, index) ? api9_mode_get_ex(method, mode, rotation)
                                           : D3DERR_INVALIDCALL;
}

/* Frames are drawn with GDI, so dialogs show over them in either mode. */
static HRESULT WINAPI
Device_SetDialogBoxMode(IDirect3DDevice9Ex *iface, BOOL enable)
{
   return D3D_OK;
}

/* The ramp shows from the next Present of a full screen. */
static void WINAPI
Device_SetGammaRamp(IDirect3DDevice9Ex *iface, UINT index, DWORD flags, const D3DGAMMARAMP *ramp)
{
   API9_DEVICE_METHOD(iface);

   if (!index && ramp)
      device->gamma_ramp = *ramp;
}

static void WINAPI
Device_GetGammaRamp(IDirect3DDevice9Ex *iface, UINT index, D3DGAMMARAMP *ramp)
{
   API9_DEVICE_METHOD(iface);

   if (!index)
      api9_answer(device, ramp, &device->gamma_ramp, sizeof(*ramp));
}

API9_ADD(CreateAdditionalSwapChain);
API9_ADD(GetNumberOfSwapChains);
API9_ADD(GetSwapChain);
API9_ADD(PresentEx);
API9_ADD(Present);
API9_ADD(GetBackBuffer);
API9_ADD(GetFrontBufferData);
API9_ADD(GetRasterStatus);
API9_ADD(WaitForVBlank);
API9_ADD(GetDisplayMode);
API9_ADD(GetDisplayModeEx);
API9_ADD(SetDialogBoxMode);
API9_ADD(SetGammaRamp);
API9_ADD(GetGammaRamp);
