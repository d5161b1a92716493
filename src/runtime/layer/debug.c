/* SPDX-License-Identifier: MIT */

/* A device's layer, ID3D11Debug and ID3D10Debug, and DXGI's debug object. */

#include "runtime/layer/state.h"

#include <stdlib.h>

#include "runtime/d3d10_11/fence.h"

#define FEATURE(name) D3D11_DEBUG_FEATURE_##name##_PER_RENDER_OP

static struct layer *
layer_of(void *face)
{
   return ((struct d3d11_device *)com_object_of(face))->layer;
}

static HRESULT WINAPI
SetFeatureMask(void *face, UINT mask)
{
   layer_of(face)->features = mask;
   return S_OK;
}

static UINT WINAPI
GetFeatureMask(void *face)
{
   return layer_of(face)->features;
}

static HRESULT WINAPI
SetPresentPerRenderOpDelay(void *face, UINT delay_ms)
{
   layer_of(face)->delay_ms = delay_ms;
   return S_OK;
}

static UINT WINAPI
GetPresentPerRenderOpDelay(void *face)
{
   return layer_of(face)->delay_ms;
}

static HRESULT WINAPI
SetSwapChain(void *face, IDXGISwapChain *swap_chain)
{
   struct com_object *chain = com_object_of(swap_chain);

   if (chain && chain->parent != com_object_of(face))
      return com_reject(E_INVALIDARG, __func__, "the swap chain is another device's");
   layer_set_swap_chain(layer_of(face), chain);
   return S_OK;
}

static HRESULT WINAPI
GetSwapChain(void *face, IDXGISwapChain **swap_chain)
{
   if (!com_check_pointer(__func__, swap_chain))
      return E_INVALIDARG;
   *swap_chain = layer_get_swap_chain(layer_of(face));
   return S_OK;
}

void
layer_follow_work(struct d3d11_context *context)
{
   struct d3d11_device *device = context->child.device;
   const UINT features = context->is_deferred ? 0 : device->layer->features;
   IDXGISwapChain *chain = features & FEATURE(PRESENT) ? layer_get_swap_chain(device->layer) : NULL;

   if (features & FEATURE(FLUSH))
      d3d11_flush(device);
   if (features & FEATURE(FINISH))
      d3d11_submit_signal(device, NULL, 0);
   if (chain) {
      IDXGISwapChain_Present(chain, 0, 0);
      IDXGISwapChain_Release(chain);
      Sleep(device->layer->delay_ms);
   }
}

static HRESULT
validate(void *face, const char *method, struct d3d11_context *context,
         void (*check)(struct d3d11_context *))
{
   if (!context || context->child.device != com_object_of(face))
      return com_reject(E_INVALIDARG, method, "the context is null or another device's");

   LAYER_CALL(layer_of(face), context, method);

   check(context);
   return S_OK;
}

static HRESULT WINAPI
ValidateContext(void *face, void *context)
{
   return validate(face, __func__, com_object_of(context), layer_validate_draw);
}

static HRESULT WINAPI
ValidateContextForDispatch(void *face, void *context)
{
   return validate(face, __func__, com_object_of(context), layer_validate_dispatch);
}

static HRESULT WINAPI
Validate(void *face)
{
   return validate(face, __func__, layer_of(face)->device->immediate, layer_validate_draw);
}

static HRESULT WINAPI
ReportLiveDeviceObjects(void *face, D3D11_RLDO_FLAGS flags)
{
   layer_report_live(layer_of(face), flags);
   return S_OK;
}

#define DEBUG_METHODS                                                                         \
   COM_UNKNOWN_METHODS, .SetFeatureMask = SetFeatureMask, .GetFeatureMask = GetFeatureMask,   \
      .SetPresentPerRenderOpDelay = SetPresentPerRenderOpDelay,                               \
      .GetPresentPerRenderOpDelay = GetPresentPerRenderOpDelay, .SetSwapChain = SetSwapChain, \
      .GetSwapChain = GetSwapChain

static COM_VTABLE(ID3D11Debug, d3d11_vtable, {
   DEBUG_METHODS,
   .ValidateContext = ValidateContext,
   .ValidateContextForDispatch = ValidateContextForDispatch,
   .ReportLiveDeviceObjects = ReportLiveDeviceObjects,
});

static COM_VTABLE(ID3D10Debug, d3d10_vtable, {
   DEBUG_METHODS,
   .Validate = Validate,
});

bool
layer_create(struct d3d11_device *device)
{
   struct layer *layer = calloc(1, sizeof(*layer));

   if (!layer)
      return false;
   layer->device = device;
   layer->queue.limit = LAYER_DEFAULT_LIMIT;
   device->layer = layer;
   device->methods = layer_methods();
   com_face_init(&device->debug, &device->object, &d3d11_vtable);
   com_face_init(&device->d3d10_debug, &device->object, &d3d10_vtable);
   com_face_init(&device->info_queue, &device->object, &layer_info_queue_vtable);
   layer_turn_on();
   finding_log_device(device->made_for_d3d10 ? "Direct3D 10" : "Direct3D 11");
   return layer_track(&device->object, layer);
}

void
layer_destroy(struct layer *layer)
{
   if (layer)
      layer_queue_finish(&layer->queue);
   free(layer);
}

static HRESULT WINAPI
ReportLiveObjects(void *face, GUID producer, DXGI_DEBUG_RLO_FLAGS flags)
{
   const bool is_all =
      IsEqualGUID(&producer, &DXGI_DEBUG_ALL) || IsEqualGUID(&producer, &DXGI_DEBUG_DX);

   if (is_all || IsEqualGUID(&producer, &DXGI_DEBUG_DXGI))
      layer_report_live(NULL, flags);
   if (is_all || IsEqualGUID(&producer, &DXGI_DEBUG_D3D11))
      layer_report_live_devices(flags);
   return S_OK;
}

static void WINAPI
EnableLeakTrackingForThread(void *face)
{
   *layer_thread_ignores_leaks() = false;
}

static void WINAPI
DisableLeakTrackingForThread(void *face)
{
   *layer_thread_ignores_leaks() = true;
}

static BOOL WINAPI
IsLeakTrackingEnabledForThread(void *face)
{
   return !*layer_thread_ignores_leaks();
}

static COM_VTABLE(IDXGIDebug1, dxgi_vtable, {
   COM_UNKNOWN_METHODS,
   .ReportLiveObjects = ReportLiveObjects,
   .EnableLeakTrackingForThread = EnableLeakTrackingForThread,
   .DisableLeakTrackingForThread = DisableLeakTrackingForThread,
   .IsLeakTrackingEnabledForThread = IsLeakTrackingEnabledForThread,
});

struct dxgi_debug {
   struct com_object object;
   struct com_face debug, info_queue;
};

static const struct com_class dxgi_class = {
   "DXGI debug object",
   (const struct com_interface[]){
      {&IID_IDXGIDebug, offsetof(struct dxgi_debug, debug)},
      {&IID_IDXGIDebug1, offsetof(struct dxgi_debug, debug)},
      {&IID_IDXGIInfoQueue, offsetof(struct dxgi_debug, info_queue)},
      {0},
   },
};

/* Its one hold never ends. */
static struct dxgi_debug dxgi_debug = {
   {&dxgi_class, .holds = 1},
   {&dxgi_vtable, &dxgi_debug.object},
   {&layer_dxgi_info_queue_vtable, &dxgi_debug.object},
};

COM_EXPORT HRESULT WINAPI
DXGIGetDebugInterface(REFIID iid, void **out)
{
   return com_query(&dxgi_debug.object, iid, out);
}

COM_EXPORT HRESULT WINAPI
DXGIGetDebugInterface1(UINT flags, REFIID iid, void **out)
{
   return DXGIGetDebugInterface(iid, out);
}
