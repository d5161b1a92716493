/* SPDX-License-Identifier: MIT */

/* IDirect3DSwapChain9Ex. Presenting copies the first back buffer to the front, and shows that. */

#include "runtime/d3d9/swap_chain.h"

#include "runtime/d3d9/layer.h"

#include <stdlib.h>

#include "runtime/desktop/desktop.h"

#define MAX_CLASSIC_BACK_BUFFERS 3

static HRESULT
check_parameters(struct api9_device *device, const D3DPRESENT_PARAMETERS *parameters)
{
   const D3DSWAPEFFECT effect = parameters->SwapEffect;
   const UINT interval = parameters->PresentationInterval;
   const UINT max_count = effect == D3DSWAPEFFECT_COPY ? 1
                          : device->extended           ? API9_MAX_BACK_BUFFERS
                                                       : MAX_CLASSIC_BACK_BUFFERS;

   if (!(effect >= D3DSWAPEFFECT_DISCARD && effect <= D3DSWAPEFFECT_COPY) &&
       !(effect == D3DSWAPEFFECT_FLIPEX && device->extended))
      return api9_invalid(device, "swap effect %u is not available", effect);
   if (parameters->BackBufferCount > max_count)
      return api9_invalid(device, "%u back buffers are more than %u", parameters->BackBufferCount,
                          max_count);
   if (interval & (interval - 1) || interval & ~api9_adapter_caps()->PresentationIntervals)
      return api9_invalid(
         device, "presentation interval %#x is not available; the caps have PresentationIntervals",
         interval);
   return D3D_OK;
}

HRESULT
api9_parameters_resolve(struct api9_device *device, D3DPRESENT_PARAMETERS *given,
                        D3DPRESENT_PARAMETERS *resolved)
{
   const HRESULT result = given ? check_parameters(device, given) : api9_null_argument(device);

   if (FAILED(result))
      return result;

   HWND window = given->hDeviceWindow ? given->hDeviceWindow : device->creation.hFocusWindow;

   if (!given->BackBufferWidth || !given->BackBufferHeight) {
      const SIZE client = desktop_client_size(window);

      if (!given->Windowed)
         return api9_invalid(device, "the back buffer of a full screen has no size");
      if (!desktop_has_window(window)) {
         message_send(MESSAGE_NO_WINDOW, api9_method(device),
                      "the back buffer has no size, and no window to take it from");
         api9_mistake(device, CREATE_REJECTED, NULL,
                      "without a window, BackBufferWidth and BackBufferHeight must not be 0");
         return D3DERR_INVALIDCALL;
      }
      if (!given->BackBufferWidth)
         given->BackBufferWidth = API9_MAX(client.cx, 1);
      if (!given->BackBufferHeight)
         given->BackBufferHeight = API9_MAX(client.cy, 1);
   }
   if (given->Windowed && given->BackBufferFormat == D3DFMT_UNKNOWN)
      given->BackBufferFormat = API9_DESKTOP_FORMAT;
   if (given->Windowed && !api9_format_can_show(API9_DESKTOP_FORMAT, given->BackBufferFormat, true))
      return api9_invalid(device, "format %s cannot be shown; CheckDeviceType tells what can",
                          format_name(FORMAT_D3D9, given->BackBufferFormat).text);

   given->BackBufferCount = API9_MAX(given->BackBufferCount, 1);
   *resolved = *given;
   resolved->hDeviceWindow = window;
   return D3D_OK;
}

HRESULT
api9_back_buffers_create(struct api9_device *device, const D3DPRESENT_PARAMETERS *parameters,
                         struct api9_back_buffers *buffers)
{
   struct api9_image_desc desc = {
      .width = parameters->BackBufferWidth,
      .height = parameters->BackBufferHeight,
      .usage = D3DUSAGE_RENDERTARGET,
      .format = parameters->BackBufferFormat,
      .refresh_Hz = parameters->Windowed ? 0 : parameters->FullScreen_RefreshRateInHz,
   };

   *buffers = (struct api9_back_buffers){0};

   HRESULT result = api9_surface_create_implicit(device, &desc, &buffers->front);

   desc.refresh_Hz = 0;
   desc.samples = parameters->MultiSampleType;
   desc.quality = parameters->MultiSampleQuality;
   desc.discards = parameters->SwapEffect == D3DSWAPEFFECT_DISCARD;
   desc.lockable = parameters->Flags & D3DPRESENTFLAG_LOCKABLE_BACKBUFFER && !desc.samples;
   while (SUCCEEDED(result) && buffers->count < parameters->BackBufferCount)
      result = api9_surface_create_implicit(device, &desc, &buffers->surfaces[buffers->count++]);

   if (FAILED(result))
      api9_back_buffers_drop(buffers);
   return result;
}

void
api9_back_buffers_drop(struct api9_back_buffers *buffers)
{
   for (UINT i = 0; i < buffers->count; i++) {
      if (buffers->surfaces[i])
         buffers->surfaces[i]->image->swap_chain = NULL;
      api9_surface_drop(buffers->surfaces[i]);
   }
   api9_surface_drop(buffers->front);
   *buffers = (struct api9_back_buffers){0};
}

void
api9_swap_chain_adopt(struct api9_swap_chain *chain, const D3DPRESENT_PARAMETERS *parameters,
                      const struct api9_back_buffers *buffers)
{
   api9_back_buffers_drop(&chain->buffers);
   chain->parameters = *parameters;
   chain->buffers = *buffers;
   for (UINT i = 0; i < buffers->count; i++)
      buffers->surfaces[i]->image->swap_chain = &chain->child;
}

/* The surfaces keep their places, and pass their contents forward. */
static void
rotate(struct api9_device *device, const struct api9_back_buffers *buffers)
{
   HANDLE first = buffers->surfaces[0]->image->video;

   for (UINT i = 1; i < buffers->count; i++)
      buffers->surfaces[i - 1]->image->video = buffers->surfaces[i]->image->video;
   buffers->surfaces[buffers->count - 1]->image->video = first;

   for (UINT i = 0; i < API9_RENDER_TARGETS; i++) {
      if (device->targets[i])
         api9_target_bind(device, i, device->targets[i]);
   }
}

static HRESULT WINAPI
Chain_Present(IDirect3DSwapChain9Ex *iface, const RECT *source, const RECT *destination,
              HWND window, const RGNDATA *dirty, DWORD flags)
{
   API9_CHILD_METHOD(iface);
   struct api9_swap_chain *chain = com_object_of(iface);
   const struct api9_back_buffers *buffers = &chain->buffers;
   const HRESULT status = api9_screen_status(device);

   if (status != D3D_OK && status != S_PRESENT_MODE_CHANGED)
      return status;
   if (device->in_scene)
      api9_mistake(device, PRESENT_INSIDE_SCENE, NULL,
                   "the scene has not ended; call EndScene first");
   for (UINT i = 0; i < buffers->count; i++) {
      if (buffers->surfaces[i]->is_locked && buffers->count > 1)
         return api9_invalid(device, "back buffer %u is locked; call UnlockRect first", i);
   }

   const HRESULT result = api9_front_present(
      chain, window ? window : chain->parameters.hDeviceWindow, source, destination, flags);
   if (FAILED(result))
      return result;

   chain->present_count++;
   if (buffers->count > 1)
      rotate(device, buffers);
   return status;
}

static HRESULT WINAPI
Chain_GetFrontBufferData(IDirect3DSwapChain9Ex *iface, IDirect3DSurface9 *destination)
{
   API9_CHILD_METHOD(iface);
   struct api9_surface *screen;

   if (FAILED(api9_surface_find(device, destination, &screen)))
      return D3DERR_INVALIDCALL;
   return api9_front_read(com_object_of(iface), screen);
}

static HRESULT WINAPI
Chain_GetBackBuffer(IDirect3DSwapChain9Ex *iface, UINT index, D3DBACKBUFFER_TYPE type,
                    IDirect3DSurface9 **out)
{
   API9_CHILD_METHOD(iface);
   const struct api9_swap_chain *chain = com_object_of(iface);

   if (!out)
      return api9_null_argument(device);
   if (index >= chain->buffers.count)
      return api9_invalid(device, "there is no back buffer %u; it has %u", index,
                          chain->buffers.count);

   *out = com_give(&chain->buffers.surfaces[index]->face);
   return D3D_OK;
}

/*
 * Nothing scans the frame out. The beam moves a line at each call, from the vertical blank on, so
 * that a program that waits for any place gets there soon, and in every run alike.
 */
static HRESULT WINAPI
Chain_GetRasterStatus(IDirect3DSwapChain9Ex *iface, D3DRASTER_STATUS *out)
{
   API9_CHILD_METHOD(iface);
   struct api9_swap_chain *chain = com_object_of(iface);
   const D3DRASTER_STATUS status = {!chain->beam, chain->beam ? chain->beam - 1 : 0};

   chain->beam = (chain->beam + 1) % (desktop_get_mode(0).height + 1);
   return api9_answer(device, out, &status, sizeof(status));
}

static HRESULT WINAPI
Chain_GetDisplayMode(IDirect3DSwapChain9Ex *iface, D3DDISPLAYMODE *mode)
{
   return api9_mode_get("GetDisplayMode", mode);
}

static HRESULT WINAPI
Chain_GetDisplayModeEx(IDirect3DSwapChain9Ex *iface, D3DDISPLAYMODEEX *mode,
                       D3DDISPLAYROTATION *rotation)
{
   return api9_mode_get_ex("GetDisplayModeEx", mode, rotation);
}

static HRESULT WINAPI
Chain_GetPresentParameters(IDirect3DSwapChain9Ex *iface, D3DPRESENT_PARAMETERS *out)
{
   API9_CHILD_METHOD(iface);
   const struct api9_swap_chain *chain = com_object_of(iface);

   return api9_answer(device, out, &chain->parameters, sizeof(*out));
}

static HRESULT WINAPI
Chain_GetLastPresentCount(IDirect3DSwapChain9Ex *iface, UINT *count)
{
   API9_CHILD_METHOD(iface);
   const struct api9_swap_chain *chain = com_object_of(iface);

   return api9_answer(device, count, &chain->present_count, sizeof(*count));
}

static HRESULT WINAPI
Chain_GetPresentStats(IDirect3DSwapChain9Ex *iface, D3DPRESENTSTATS *out)
{
   API9_CHILD_METHOD(iface);
   const UINT count = ((const struct api9_swap_chain *)com_object_of(iface))->present_count;

   return api9_answer(device, out, &(D3DPRESENTSTATS){count, count, count}, sizeof(*out));
}

static COM_VTABLE(IDirect3DSwapChain9Ex, chain_methods, {
   API9_CHILD_METHODS,
   .Present = Chain_Present,
   .GetFrontBufferData = Chain_GetFrontBufferData,
   .GetBackBuffer = Chain_GetBackBuffer,
   .GetRasterStatus = Chain_GetRasterStatus,
   .GetDisplayMode = Chain_GetDisplayMode,
   .GetPresentParameters = Chain_GetPresentParameters,
   .GetLastPresentCount = Chain_GetLastPresentCount,
   .GetPresentStats = Chain_GetPresentStats,
   .GetDisplayModeEx = Chain_GetDisplayModeEx,
});

static bool
is_extended(const struct com_object *object)
{
   return ((const struct api9_child *)object)->device->extended;
}

static void
destroy_chain(struct com_object *object)
{
   struct api9_swap_chain *chain = (struct api9_swap_chain *)object;
   struct api9_device *device = chain->child.device;
   COM_LOCKED(&device->lock);

   if (chain != device->swap_chain)
      device->reset_blockers--;
   api9_back_buffers_drop(&chain->buffers);
   api9_child_free(&chain->child);
}

static const struct com_class chain_class = {
   "swap chain",
   (const struct com_interface[]){
      API9_INTERFACE(IDirect3DSwapChain9),
      {&IID_IDirect3DSwapChain9Ex, offsetof(struct api9_child, face), is_extended},
      {NULL},
   },
   destroy_chain,
};

struct api9_swap_chain *
api9_swap_chain_create(struct api9_device *device)
{
   return api9_child_create(device, sizeof(struct api9_swap_chain), &chain_class, &chain_methods);
}
