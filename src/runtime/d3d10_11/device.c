/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/device.h"

#include <stdlib.h>

#include "client/client.h"
#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/fence.h"
#include "runtime/d3d10_11/swap.h"
#include "runtime/layer/layer.h"

struct d3d11_methods d3d11_methods;

static const struct level {
   D3D_FEATURE_LEVEL api;
   D3D11DDI_3DPIPELINELEVEL ddi;
} known_levels[] = {
   {D3D_FEATURE_LEVEL_12_1, D3DWDDM2_0DDI_3DPIPELINELEVEL_12_1},
   {D3D_FEATURE_LEVEL_12_0, D3DWDDM2_0DDI_3DPIPELINELEVEL_12_0},
   {D3D_FEATURE_LEVEL_11_1, D3D11_1DDI_3DPIPELINELEVEL_11_1},
   {D3D_FEATURE_LEVEL_11_0, D3D11DDI_3DPIPELINELEVEL_11_0},
   {D3D_FEATURE_LEVEL_10_1, D3D11DDI_3DPIPELINELEVEL_10_1},
   {D3D_FEATURE_LEVEL_10_0, D3D11DDI_3DPIPELINELEVEL_10_0},
   {D3D_FEATURE_LEVEL_9_3, D3D11_1DDI_3DPIPELINELEVEL_9_3},
   {D3D_FEATURE_LEVEL_9_2, D3D11_1DDI_3DPIPELINELEVEL_9_2},
   {D3D_FEATURE_LEVEL_9_1, D3D11_1DDI_3DPIPELINELEVEL_9_1},
};

static const struct level *
find_level(D3D_FEATURE_LEVEL level)
{
   for (size_t i = 0; i < COM_COUNT(known_levels); i++) {
      if (known_levels[i].api == level)
         return &known_levels[i];
   }
   return NULL;
}

D3D_FEATURE_LEVEL
d3d11_choose_level(const D3D_FEATURE_LEVEL *levels, UINT count)
{
   for (UINT i = 0; i < count; i++) {
      if (find_level(levels[i]))
         return levels[i];
   }
   return 0;
}

HRESULT
d3d11_driver_failed(const char *method)
{
   HRESULT result = weft_last_result();

   if (result == DXGI_DDI_ERR_WASSTILLDRAWING) {
      message_deliver(&(struct message){MESSAGE_STILL_DRAWING, method, result, weft_last_error()});
      return DXGI_ERROR_WAS_STILL_DRAWING;
   }
   if (result == D3DDDIERR_DEVICEREMOVED)
      result = DXGI_ERROR_DEVICE_REMOVED;
   else if (result == DXGI_DDI_ERR_UNSUPPORTED)
      result = DXGI_ERROR_UNSUPPORTED;
   return com_reject(result, method, "%s", weft_last_error());
}

void
d3d11_device_remove(struct d3d11_device *device, HRESULT reason, const char *method,
                    const char *text)
{
   HRESULT none = S_OK;

   if (atomic_compare_exchange_strong(&device->removed_reason, &none, reason)) {
      message_deliver(&(struct message){MESSAGE_DEVICE_REMOVED, method, reason, text});
      if (device->layer && reason == DXGI_ERROR_DEVICE_HUNG)
         layer_report(LAYER_ID_DEVICE_REMOVAL_PROCESS_AT_FAULT, device, "%s", text);
      d3d11_wake_waiters();
   }
}

/* Windows ignores an invalid call too, but a valid one must not vanish in silence. */
void
d3d11_report_failure(void *device, const char *method, HRESULT result, const char *text)
{
   struct error error;

   if (result == DXGI_DDI_ERR_UNSUPPORTED) {
      error_set(&error, "the device was removed: %s", text);
      d3d11_device_remove(device, DXGI_ERROR_DRIVER_INTERNAL_ERROR, method, error.message);
   } else if (result == D3DDDIERR_DEVICEREMOVED) {
      d3d11_device_remove(device, DXGI_ERROR_DEVICE_HUNG, NULL, text);
   } else if (result == E_OUTOFMEMORY) {
      message_send(MESSAGE_WORK_LOST, method, "was lost: %s", text);
   } else {
      struct layer *layer = ((struct d3d11_device *)device)->layer;

      message_send(MESSAGE_CALL_REJECTED, method, "%s", text);
      if (layer)
         layer_driver_rejected(layer, method, text);
   }
}

static D3D_FEATURE_LEVEL WINAPI
GetFeatureLevel(struct d3d11_port *port)
{
   return port->device->level;
}

static D3D10_FEATURE_LEVEL1 WINAPI
d3d10_GetFeatureLevel(struct d3d11_port *port)
{
   return (D3D10_FEATURE_LEVEL1)GetFeatureLevel(port);
}

static UINT WINAPI
GetCreationFlags(struct d3d11_port *port)
{
   return port->device->flags;
}

static HRESULT WINAPI
GetDeviceRemovedReason(struct d3d11_port *port)
{
   kernel_catch_up(client_d3d10_kernel(port->device->driver));
   return port->device->removed_reason;
}

static void WINAPI
GetImmediateContext(struct d3d11_port *port, void **context)
{
   if (com_check_pointer(__func__, context))
      *context = com_give(&port->context->port.face);
}

static HRESULT WINAPI
SetExceptionMode(struct d3d11_port *port, UINT flags)
{
   if (flags & ~D3D11_RAISE_FLAG_DRIVER_INTERNAL_ERROR)
      return com_reject(E_INVALIDARG, __func__, "flags 0x%x do not exist", flags);
   port->device->exception_mode = flags;
   return S_OK;
}

static UINT WINAPI
GetExceptionMode(struct d3d11_port *port)
{
   return port->device->exception_mode;
}

COM_ADD_UNKNOWN(ID3D11Device5);
COM_ADD_UNKNOWN(ID3D10Device1);
COM_ADD_PRIVATE_DATA(ID3D11Device5);
COM_ADD_PRIVATE_DATA(ID3D10Device1);
D3D11_ADD(device, GetFeatureLevel);
D3D11_ADD_AS(d3d10, GetFeatureLevel, d3d10_GetFeatureLevel);
D3D11_BOTH(device, GetCreationFlags);
D3D11_BOTH(device, GetDeviceRemovedReason);
D3D11_BOTH(device, SetExceptionMode);
D3D11_BOTH(device, GetExceptionMode);
D3D11_ADD(device, GetImmediateContext);
D3D11_ADD_AS(device, GetImmediateContext1, GetImmediateContext);
D3D11_ADD_AS(device, GetImmediateContext2, GetImmediateContext);
D3D11_ADD_AS(device, GetImmediateContext3, GetImmediateContext);

static void
gather_methods(void)
{
   COM_GATHER(ID3D11Device5, d3d11_methods.device);
   COM_GATHER(ID3D11DeviceContext4, d3d11_methods.context);
   COM_GATHER(ID3D10Device1, d3d11_methods.d3d10);
   d3d11_gather_inactive_methods();
}

/* What is bound holds the device, so the bindings end when the program can reach none of them. */
static void
abandon(struct com_object *object)
{
   const struct d3d11_device *device = (struct d3d11_device *)object;

   if (device->immediate)
      d3d11_context_release(device->immediate);
   d3d11_drop_waiters(device);
}

static void
destroy(struct com_object *object)
{
   struct d3d11_device *device = (struct d3d11_device *)object;

   if (device->immediate)
      com_drop(&device->immediate->child.object);
   annotator_finish(&device->annotator);
   weft_destroy_device(device->driver);
   IDXGIAdapter_Release(device->adapter);
   pthread_mutex_destroy(&device->states_lock);
   layer_count_device(device, -1);
   layer_destroy(device->layer);
   free(device);
}

static bool
offers_d3d10(const struct com_object *object)
{
   return ((const struct d3d11_device *)object)->offers_d3d10;
}

/* A program that the environment has put under the layer must not see a difference. */
static bool
offers_debug(const struct com_object *object)
{
   return ((const struct d3d11_device *)object)->flags & D3D11_CREATE_DEVICE_DEBUG;
}

#define ROW(name, face, test) {&IID_##name, offsetof(struct d3d11_device, face), test}

const struct com_class d3d11_device_class = {
   .name = "device",
   .interfaces =
      (const struct com_interface[]){
         ROW(ID3D11Device, d3d11, NULL),
         ROW(ID3D11Device1, d3d11, NULL),
         ROW(ID3D11Device2, d3d11, NULL),
         ROW(ID3D11Device3, d3d11, NULL),
         ROW(ID3D11Device4, d3d11, NULL),
         ROW(ID3D11Device5, d3d11, NULL),
         ROW(ID3D10Device, d3d10, offers_d3d10),
         ROW(ID3D10Device1, d3d10, offers_d3d10),
         ROW(ID3D10Multithread, multithread, NULL),
         ROW(ID3D11Debug, debug, offers_debug),
         ROW(ID3D11InfoQueue, info_queue, offers_debug),
         ROW(ID3D10Debug, d3d10_debug, offers_debug),
         ROW(ID3D10InfoQueue, info_queue, offers_debug),
         ROW(IDXGIObject, dxgi, NULL),
         ROW(IDXGIDevice, dxgi, NULL),
         ROW(IDXGIDevice1, dxgi, NULL),
         ROW(IDXGIDevice2, dxgi, NULL),
         ROW(IDXGIDevice3, dxgi, NULL),
         ROW(IDXGIDevice4, dxgi, NULL),
         {0},
      },
   .destroy = destroy,
   .abandon = abandon,
};

static void
on_error(void *user, HRESULT result, const char *message)
{
   if (result == D3DDDIERR_DEVICEREMOVED)
      d3d11_device_remove(user, DXGI_ERROR_DEVICE_HUNG, NULL, message);
}

static void
on_frame(void *user, const struct weft_image *frame)
{
   const struct d3d11_present *present = ((const struct d3d11_device *)user)->present;

   if (present->on_frame)
      present->on_frame(present->user, frame);
}

HRESULT
d3d11_device_create(IDXGIAdapter *adapter, UINT flags, D3D_FEATURE_LEVEL level, bool for_d3d10,
                    struct d3d11_device **out)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   struct d3d11_device *device = malloc(sizeof(*device));

   if (!device)
      return E_OUTOFMEMORY;

   pthread_once(&once, gather_methods);
   *device = (struct d3d11_device){
      .methods = &d3d11_methods,
      .adapter = adapter,
      .level = level,
      .flags = flags,
      .made_for_d3d10 = for_d3d10,
      .offers_d3d10 = for_d3d10,
      .states_lock = PTHREAD_MUTEX_INITIALIZER,
   };
   com_init(&device->object, &d3d11_device_class, NULL);
   IDXGIAdapter_AddRef(adapter);

   const struct weft_options options = {.on_error = on_error, .on_frame = on_frame, .user = device};

   device->driver = weft_wddm2_create_device(&options, find_level(level)->ddi);
   if (device->driver) {
      client_d3d10_kernel(device->driver)->on_late_error = d3d11_report_failure;
      device->funcs = weft_wddm2_funcs(device->driver);
      annotator_init(&device->annotator, device->driver->handle.pDrvPrivate);
      d3d11_read_caps(device);
      if (!(flags & D3D11_CREATE_DEVICE_DEBUG || finding_layer_is_forced()) || layer_create(device))
         device->immediate = d3d11_context_create(device, false);
   }
   layer_count_device(device, 1);
   if (!device->immediate) {
      const HRESULT result = device->driver ? E_OUTOFMEMORY : d3d11_driver_failed("CreateDevice");

      com_unref(&device->object);
      return result;
   }

   device->d3d11 =
      (struct d3d11_port){{&device->methods->device, &device->object}, device, device->immediate};
   device->d3d10 = (struct d3d11_port){
      {&device->methods->d3d10, &device->object}, device, device->immediate, true};
   com_face_init(&device->dxgi, &device->object, &d3d11_dxgi_device_vtable);
   com_face_init(&device->multithread, &device->object, &d3d11_multithread_vtable);
   d3d11_activate_faces(device, true, for_d3d10);
   *out = device;
   return S_OK;
}
