/* SPDX-License-Identifier: MIT */

/* The device's side of presentation: its own swap chain, full screen, loss and reset. */

#include "runtime/d3d9/swap_chain.h"

static HRESULT
claim_monitor(struct api9_device *device, const D3DPRESENT_PARAMETERS *parameters,
              const struct api9_surface *front)
{
   const struct desktop_mode mode = {parameters->BackBufferWidth, parameters->BackBufferHeight,
                                     parameters->FullScreen_RefreshRateInHz};
   const D3DFORMAT format = api9_format_without_alpha(parameters->BackBufferFormat);

   if (parameters->Windowed) {
      api9_fullscreen_leave(&device->fullscreen);
      return D3D_OK;
   }
   if (!(api9_format_operations(format) & FORMATOP_DISPLAYMODE) || !api9_modes_contain(mode)) {
      return api9_invalid(device, "the monitor has no mode of %ux%u at %u Hz in format %#x",
                          mode.width, mode.height, mode.refresh_Hz, format);
   }

   const HRESULT result = device->ddi->pfnSetDisplayMode(
      device->handle, &(D3DDDIARG_SETDISPLAYMODE){front->image->video});

   if (FAILED(result))
      return api9_result(result);

   return api9_fullscreen_enter(&device->fullscreen, parameters->hDeviceWindow, mode)
             ? D3D_OK
             : api9_fail(device, D3DERR_NOTAVAILABLE, "the monitor refused the mode");
}

static HRESULT
create_depth_stencil(struct api9_device *device, const D3DPRESENT_PARAMETERS *parameters,
                     struct api9_surface **out)
{
   const struct api9_image_desc desc = {
      .width = parameters->BackBufferWidth,
      .height = parameters->BackBufferHeight,
      .usage = D3DUSAGE_DEPTHSTENCIL,
      .format = parameters->AutoDepthStencilFormat,
      .samples = parameters->MultiSampleType,
      .quality = parameters->MultiSampleQuality,
   };

   return parameters->EnableAutoDepthStencil ? api9_surface_create_implicit(device, &desc, out)
                                             : D3D_OK;
}

/* Takes the hold on the depth buffer. */
static void
bind_targets(struct api9_device *device, struct api9_surface *color, struct api9_surface *depth)
{
   for (UINT i = 0; i < API9_RENDER_TARGETS; i++)
      api9_target_bind(device, i, i ? NULL : color);
   api9_target_bind_depth(device, depth);
   api9_surface_drop(device->auto_depth_stencil);
   device->auto_depth_stencil = depth;
}

static void
restore_defaults(struct api9_device *device, bool has_depth)
{
   /* The vendors' switches stay on when the state that carried them changes again. */
   for (UINT i = 0; i < API9_SAMPLERS; i++) {
      api9_state_write(
         device, api9_slot(API9_SAMPLER_STATE, i * API9_SAMPLER_STATES + D3DSAMP_MIPMAPLODBIAS),
         &(DWORD){WEFT_D3D9_FETCH4_OFF});
   }
   api9_state_write(device, api9_slot(API9_RENDER_STATE, D3DRS_POINTSIZE),
                    &(DWORD){WEFT_D3D9_ALPHA_TO_COVERAGE_OFF});

   api9_records_apply(&device->defaults, device);
   api9_state_write(device, api9_slot(API9_DECLARATION, 0), &(void *){NULL});
   api9_state_write(device, api9_slot(API9_RENDER_STATE, D3DRS_ZENABLE), &(DWORD){has_depth});
   api9_state_remove_lights(device);
   api9_records_clear(&device->recording);
   device->is_recording = device->in_scene = false;
}

/* Nothing changes unless everything succeeds. */
static HRESULT
configure(struct api9_device *device, D3DPRESENT_PARAMETERS *given, bool keeps_state)
{
   const D3DVIEWPORT9 viewport = keeps_state ? device->state.viewport : (D3DVIEWPORT9){.MaxZ = 1};
   D3DPRESENT_PARAMETERS parameters;
   struct api9_back_buffers buffers = {0};
   struct api9_surface *depth = NULL;
   HRESULT result =
      device->hung ? api9_hung_result(device) : api9_parameters_resolve(device, given, &parameters);

   if (SUCCEEDED(result))
      result = api9_back_buffers_create(device, &parameters, &buffers);
   if (SUCCEEDED(result))
      result = create_depth_stencil(device, &parameters, &depth);
   if (SUCCEEDED(result))
      result = claim_monitor(device, &parameters, buffers.front);
   if (FAILED(result)) {
      api9_surface_drop(depth);
      api9_back_buffers_drop(&buffers);
      return result;
   }

   bind_targets(device, buffers.surfaces[0], depth);
   api9_swap_chain_adopt(device->swap_chain, &parameters, &buffers);
   if (!keeps_state)
      restore_defaults(device, depth);
   api9_target_cover(device, viewport.MinZ, viewport.MaxZ);
   return D3D_OK;
}

HRESULT
api9_screen_init(struct api9_device *device, D3DPRESENT_PARAMETERS *parameters)
{
   D3DGAMMARAMP *ramp = &device->gamma_ramp;

   for (size_t i = 0; i < COM_COUNT(ramp->red); i++)
      ramp->red[i] = ramp->green[i] = ramp->blue[i] = i * 0x101;

   device->fullscreen.focus_window = device->creation.hFocusWindow;
   device->fullscreen.leaves_windows_alone =
      device->creation.BehaviorFlags & D3DCREATE_NOWINDOWCHANGES;
   device->fullscreen.resumes_by_itself = device->extended;
   device->swap_chain = api9_swap_chain_create(device);
   if (!device->swap_chain)
      return api9_out_of_memory(device);

   api9_child_keep(&device->swap_chain->child);
   return configure(device, parameters, false);
}

void
api9_screen_finish(struct api9_device *device)
{
   api9_fullscreen_leave(&device->fullscreen);
   bind_targets(device, NULL, NULL);
   if (device->swap_chain)
      com_drop(&device->swap_chain->child.object);
}

HRESULT
api9_screen_status(const struct api9_device *device)
{
   if (device->hung)
      return api9_hung_result(device);
   if (device->extended)
      return device->fullscreen.inactive ? S_PRESENT_OCCLUDED : D3D_OK;
   return device->fullscreen.interrupted || device->needs_reset ? D3DERR_DEVICELOST : D3D_OK;
}

static HRESULT WINAPI
Device_TestCooperativeLevel(IDirect3DDevice9Ex *iface)
{
   API9_DEVICE_METHOD(iface);

   if (device->extended || SUCCEEDED(api9_screen_status(device)))
      return D3D_OK;
   return device->fullscreen.inactive || device->hung ? D3DERR_DEVICELOST : D3DERR_DEVICENOTRESET;
}

/* A full-screen device hides every other window, until it loses the focus and is itself hidden. */
static HRESULT WINAPI
Device_CheckDeviceState(IDirect3DDevice9Ex *iface, HWND window)
{
   API9_DEVICE_METHOD(iface);
   const struct api9_fullscreen *claim = &device->fullscreen;

   if (device->hung)
      return api9_hung_result(device);
   return device->fullscreen.in_force && (window == claim->window) == claim->inactive
             ? S_PRESENT_OCCLUDED
             : D3D_OK;
}

static HRESULT
check_default_pool(struct api9_device *device)
{
   const struct api9_resource *resource;

   LIST_FOREACH(resource, &device->resources, link)
   {
      if (resource->pool == D3DPOOL_DEFAULT && resource->child.object.references) {
         return api9_invalid(device, "a %s of the default pool has not been released",
                             resource->child.object.class->name);
      }
   }
   return D3D_OK;
}

static HRESULT WINAPI
Device_Reset(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters)
{
   API9_DEVICE_METHOD(iface);

   if (device->extended)
      return configure(device, parameters, true);
   if (device->fullscreen.inactive)
      return api9_fail(device, D3DERR_DEVICELOST, "another program has the focus");

   HRESULT result = check_default_pool(device);

   if (SUCCEEDED(result))
      result = configure(device, parameters, false);
   device->needs_reset = FAILED(result);
   return result;
}

static HRESULT WINAPI
Device_ResetEx(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters, D3DDISPLAYMODEEX *mode)
{
   API9_DEVICE_METHOD(iface);

   if (!parameters)
      return api9_null_argument(device);
   if (parameters->Windowed ? mode != NULL
                            : !mode || mode->Width != parameters->BackBufferWidth ||
                                 mode->Height != parameters->BackBufferHeight)
      return api9_invalid(device,
                          "a full screen needs a mode of its size, and a window needs none");
   return configure(device, parameters, true);
}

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

   com_reject(D3DERR_INVALIDCALL, method, "there is no swap chain %u", index);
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
   return chain && out ? D3D_OK : D3DERR_INVALIDCALL;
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

/* As the caps say, the ramp has no effect. */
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

void
api9_screen_init_methods(IDirect3DDevice9ExVtbl *methods)
{
   methods->TestCooperativeLevel = Device_TestCooperativeLevel;
   methods->CheckDeviceState = Device_CheckDeviceState;
   methods->Reset = Device_Reset;
   methods->ResetEx = Device_ResetEx;
   methods->CreateAdditionalSwapChain = Device_CreateAdditionalSwapChain;
   methods->GetNumberOfSwapChains = Device_GetNumberOfSwapChains;
   methods->GetSwapChain = Device_GetSwapChain;
   methods->PresentEx = Device_PresentEx;
   methods->Present = Device_Present;
   methods->GetBackBuffer = Device_GetBackBuffer;
   methods->GetFrontBufferData = Device_GetFrontBufferData;
   methods->GetRasterStatus = Device_GetRasterStatus;
   methods->WaitForVBlank = Device_WaitForVBlank;
   methods->GetDisplayMode = Device_GetDisplayMode;
   methods->GetDisplayModeEx = Device_GetDisplayModeEx;
   methods->SetDialogBoxMode = Device_SetDialogBoxMode;
   methods->SetGammaRamp = Device_SetGammaRamp;
   methods->GetGammaRamp = Device_GetGammaRamp;
}
