/* SPDX-License-Identifier: MIT */

/* Setting up the device's own swap chain and full screen; losing them, and resetting. */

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
   if (!(api9_format_operations(format) & FORMATOP_DISPLAYMODE) || !desktop_has_mode(0, &mode)) {
      return api9_invalid(device, "the monitor has no mode of %ux%u at %u Hz in format %s",
                          mode.width, mode.height, mode.refresh_Hz,
                          format_name(FORMAT_D3D9, format).text);
   }

   const HRESULT result = device->ddi->pfnSetDisplayMode(
      device->handle, &(D3DDDIARG_SETDISPLAYMODE){front->image->video});

   if (FAILED(result))
      return api9_result(device, result);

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
   api9_lights_remove(device);
   api9_patches_remove(device);
   api9_records_clear(&device->recording);
   device->is_recording = false;
   api9_scene_end(device);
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
   if (device->extended && device->fullscreen.inactive)
      return S_PRESENT_OCCLUDED;
   if (device->extended)
      return device->fullscreen.interrupted ? S_PRESENT_MODE_CHANGED : D3D_OK;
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
   if (claim->in_force && (window == claim->window) == claim->inactive)
      return S_PRESENT_OCCLUDED;
   return claim->interrupted && !claim->inactive ? S_PRESENT_MODE_CHANGED : D3D_OK;
}

static HRESULT
check_released(struct api9_device *device)
{
   const struct api9_resource *resource;

   LIST_FOREACH(resource, &device->resources, link)
   {
      if (resource->pool == D3DPOOL_DEFAULT && resource->child.object.references) {
         return api9_blame(
            device, &resource->child.face,
            "a %s of the default pool has not been released; release all before Reset",
            resource->child.object.class->name);
      }
   }
   if (device->reset_blockers)
      return api9_invalid(
         device,
         "a state block or an additional swap chain has not been released; release all before Reset");
   return D3D_OK;
}

static HRESULT WINAPI
Device_Reset(IDirect3DDevice9Ex *iface, D3DPRESENT_PARAMETERS *parameters)
{
   API9_DEVICE_METHOD(iface);

   if (device->extended)
      return configure(device, parameters, true);
   if (device->fullscreen.inactive)
      return com_answer(D3DERR_DEVICELOST, "Reset", "another program has the focus");

   HRESULT result = check_released(device);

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

API9_ADD(TestCooperativeLevel);
API9_ADD(CheckDeviceState);
API9_ADD(Reset);
API9_ADD(ResetEx);
