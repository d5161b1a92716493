/* SPDX-License-Identifier: MIT */

/* IDirect3DSwapChain9Ex. Presenting copies the first back buffer to the front, and shows that. */

#include "runtime/d3d9/swap_chain.h"

#include <stdlib.h>

#include "runtime/desktop/win32.h"

#define MAX_CLASSIC_BACK_BUFFERS 3

struct api9_presentation {
   HWND window;
   const RECT *source, *destination;
};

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
      return api9_invalid(device, "presentation interval %#x is not available", interval);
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

      if (!given->Windowed || !win32 || !desktop_is_window(window))
         return api9_invalid(device, "the back buffer has no size, and no window to take it from");
      if (!given->BackBufferWidth)
         given->BackBufferWidth = API9_MAX(client.cx, 1);
      if (!given->BackBufferHeight)
         given->BackBufferHeight = API9_MAX(client.cy, 1);
   }
   if (given->Windowed && given->BackBufferFormat == D3DFMT_UNKNOWN)
      given->BackBufferFormat = API9_DESKTOP_FORMAT;
   if (given->Windowed && !api9_format_can_show(API9_DESKTOP_FORMAT, given->BackBufferFormat, true))
      return api9_invalid(device, "format %s cannot be shown",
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
   };

   *buffers = (struct api9_back_buffers){0};

   HRESULT result = api9_surface_create_implicit(device, &desc, &buffers->front);

   desc.samples = parameters->MultiSampleType;
   desc.quality = parameters->MultiSampleQuality;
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

void
api9_swap_chain_show(void *user, const struct weft_image *frame)
{
   const struct api9_presentation *presentation = ((struct api9_device *)user)->presentation;

   desktop_show(presentation->window, frame, presentation->source, presentation->destination);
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
   const D3DBOX part = source ? api9_rect_to_box(source) : (D3DBOX){0};
   const struct api9_presentation presentation = {
      window ? window : chain->parameters.hDeviceWindow,
      api9_surface_contains(buffers->front, &part) ? source : NULL, destination};
   const D3DDDIARG_PRESENT args = {
      .hSrcResource = buffers->surfaces[0]->image->video,
      .hDstResource = buffers->front->image->video,
      .Flags.Blt = true,
      .FlipInterval = chain->parameters.PresentationInterval != D3DPRESENT_INTERVAL_IMMEDIATE,
   };
   HRESULT result = api9_screen_status(device);

   if (result != D3D_OK)
      return result;
   for (UINT i = 0; i < buffers->count; i++) {
      if (buffers->surfaces[i]->is_locked && buffers->count > 1)
         return api9_invalid(device, "back buffer %u is locked", i);
   }

   device->presentation = &presentation;
   result = device->ddi->pfnPresent(device->handle, &args);
   device->presentation = NULL;
   if (FAILED(result))
      return api9_result(device, result);

   chain->present_count++;
   if (buffers->count > 1)
      rotate(device, buffers);
   return D3D_OK;
}

/* The surface stands for the screen, so a window's frame goes where the window is. */
static HRESULT WINAPI
Chain_GetFrontBufferData(IDirect3DSwapChain9Ex *iface, IDirect3DSurface9 *destination)
{
   API9_CHILD_METHOD(iface);
   const struct api9_swap_chain *chain = com_object_of(iface);
   const struct api9_surface *front = chain->buffers.front;
   struct api9_surface *screen;
   POINT origin = {0};

   if (FAILED(api9_surface_find(device, destination, &screen)))
      return D3DERR_INVALIDCALL;
   if (screen->image->resource.pool != D3DPOOL_SYSTEMMEM ||
       screen->image->format != D3DFMT_A8R8G8B8)
      return api9_invalid(device, "the destination is not A8R8G8B8 in system memory");
   if (win32 && chain->parameters.Windowed)
      win32->ClientToScreen(chain->parameters.hDeviceWindow, &origin);

   const RECT to = {API9_MAX(origin.x, 0), API9_MAX(origin.y, 0),
                    API9_MIN(origin.x + (LONG)front->width, (LONG)screen->width),
                    API9_MIN(origin.y + (LONG)front->height, (LONG)screen->height)};
   const RECT from = {to.left - origin.x, to.top - origin.y, to.right - origin.x,
                      to.bottom - origin.y};
   const D3DBOX box = api9_rect_to_box(&to);

   if (to.left >= to.right || to.top >= to.bottom)
      return D3D_OK;

   api9_surface_changed(screen, &box);
   return api9_result(
      device, device->ddi->pfnBlt(device->handle,
                                  &(D3DDDIARG_BLT){front->image->video, 0, from,
                                                   screen->image->system, screen->index, to}));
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
      return api9_invalid(device, "there is no back buffer %u", index);

   *out = com_give(&chain->buffers.surfaces[index]->face);
   return D3D_OK;
}

/* Nothing scans the frame out, so a program that waits for the vertical blank need not. */
static HRESULT WINAPI
Chain_GetRasterStatus(IDirect3DSwapChain9Ex *iface, D3DRASTER_STATUS *status)
{
   API9_CHILD_METHOD(iface);

   return api9_answer(device, status, &(D3DRASTER_STATUS){.InVBlank = TRUE}, sizeof(*status));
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

static const IDirect3DSwapChain9ExVtbl chain_methods = {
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
};

static bool
is_extended(const struct com_object *object)
{
   return ((const struct api9_child *)object)->device->extended;
}

static void
destroy_chain(struct com_object *object)
{
   struct api9_swap_chain *chain = (struct api9_swap_chain *)object;
   COM_LOCKED(&chain->child.device->lock);

   api9_back_buffers_drop(&chain->buffers);
   free(chain);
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
