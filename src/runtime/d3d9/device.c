/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/client.h"
#include "runtime/d3d9/layer.h"
#include "runtime/d3d9/shader.h"
#include "runtime/d3d9/swap_chain.h"

#define DEFAULT_FRAME_LATENCY 3
#define MAX_FRAME_LATENCY     30
#define MAX_THREAD_PRIORITY   7

HRESULT
api9_answer(struct api9_device *device, void *out, const void *value, size_t size_B)
{
   if (!out)
      return api9_null_argument(device);

   memcpy(out, value, size_B);
   return D3D_OK;
}

void *
api9_child_create(struct api9_device *device, size_t size_B, const struct com_class *class,
                  const void *methods)
{
   struct api9_child *child = calloc(1, size_B);

   if (child) {
      com_init(&child->object, class, &device->object);
      com_face_init(&child->face, &child->object, methods);
      child->device = device;
      LIST_INSERT_HEAD(&device->children, child, link);
   }
   return child;
}

void
api9_child_free(struct api9_child *child)
{
   LIST_REMOVE(child, link);
   free(child);
}

void
api9_child_keep(struct api9_child *child)
{
   com_hold(&child->object);
   com_unref(&child->object);
}

HRESULT WINAPI
Child_GetDevice(void *iface, IDirect3DDevice9 **out)
{
   API9_CHILD_METHOD(iface);

   if (!out)
      return api9_null_argument(device);

   *out = com_give(&device->face);
   return D3D_OK;
}

static HRESULT WINAPI
Device_GetDirect3D(IDirect3DDevice9Ex *iface, IDirect3D9 **out)
{
   API9_DEVICE_METHOD(iface);

   if (!out)
      return api9_null_argument(device);

   *out = com_give(&((struct api9_factory *)device->object.parent)->face);
   return D3D_OK;
}

static HRESULT WINAPI
Device_GetDeviceCaps(IDirect3DDevice9Ex *iface, D3DCAPS9 *out)
{
   API9_DEVICE_METHOD(iface);
   D3DCAPS9 caps = *api9_adapter_caps();

   caps.DeviceType = device->creation.DeviceType;
   if (device->creation.BehaviorFlags & D3DCREATE_SOFTWARE_VERTEXPROCESSING)
      caps.MaxVertexShaderConst = API9_SOFTWARE_FLOATS;
   return api9_answer(device, out, &caps, sizeof(caps));
}

static HRESULT WINAPI
Device_GetCreationParameters(IDirect3DDevice9Ex *iface, D3DDEVICE_CREATION_PARAMETERS *out)
{
   API9_DEVICE_METHOD(iface);

   return api9_answer(device, out, &device->creation, sizeof(*out));
}

static HRESULT WINAPI
Device_GetGPUThreadPriority(IDirect3DDevice9Ex *iface, INT *priority)
{
   API9_DEVICE_METHOD(iface);

   return api9_answer(device, priority, &device->thread_priority, sizeof(*priority));
}

static HRESULT WINAPI
Device_SetGPUThreadPriority(IDirect3DDevice9Ex *iface, INT priority)
{
   API9_DEVICE_METHOD(iface);

   if (priority < -MAX_THREAD_PRIORITY || priority > MAX_THREAD_PRIORITY)
      return api9_invalid(device, "priority %d is beyond %d", priority, MAX_THREAD_PRIORITY);

   device->thread_priority = priority;
   return D3D_OK;
}

/* Present finishes its frame, so every limit is kept. */
static HRESULT WINAPI
Device_SetMaximumFrameLatency(IDirect3DDevice9Ex *iface, UINT frames)
{
   API9_DEVICE_METHOD(iface);

   if (frames > MAX_FRAME_LATENCY)
      return api9_invalid(device, "%u frames are more than %d", frames, MAX_FRAME_LATENCY);

   device->frame_latency = frames ? frames : DEFAULT_FRAME_LATENCY;
   return D3D_OK;
}

static HRESULT WINAPI
Device_GetMaximumFrameLatency(IDirect3DDevice9Ex *iface, UINT *frames)
{
   API9_DEVICE_METHOD(iface);

   return api9_answer(device, frames, &device->frame_latency, sizeof(*frames));
}

COM_ADD_UNKNOWN(IDirect3DDevice9Ex);
API9_ADD(GetDirect3D);
API9_ADD(GetDeviceCaps);
API9_ADD(GetCreationParameters);
API9_ADD(GetGPUThreadPriority);
API9_ADD(SetGPUThreadPriority);
API9_ADD(SetMaximumFrameLatency);
API9_ADD(GetMaximumFrameLatency);

/* Whatever the program refers to refers to the device, so only the device's own holds are left. */
static void
destroy_device(struct com_object *object)
{
   struct api9_device *device = (struct api9_device *)object;

   if (device->layer)
      api9_layer_destroy(device);
   if (device->driver) {
      api9_screen_finish(device);
      api9_records_apply(&device->defaults, device);
      api9_state_write(device, api9_slot(API9_DECLARATION, 0), &(void *){NULL});
      api9_lights_remove(device);
      api9_patches_remove(device);
      api9_records_clear(&device->recording);
      api9_records_clear(&device->defaults);
      api9_declaration_clear_cache(device);
      annotator_finish(&device->annotator);
      weft_d3d9_destroy_device(device->driver);
   }
   api9_cursor_finish(device);
   com_lock_finish(&device->lock);
   free(device->palettes);
   free(device);
}

static bool
is_extended(const struct com_object *object)
{
   return ((const struct api9_device *)object)->extended;
}

static const struct com_class device_class = {
   "device",
   (const struct com_interface[]){
      {&IID_IDirect3DDevice9, offsetof(struct api9_device, face)},
      {&IID_IDirect3DDevice9Ex, offsetof(struct api9_device, face), is_extended},
      {NULL},
   },
   destroy_device,
};

static void
report_driver_error(void *user, HRESULT result, const char *message)
{
   struct api9_device *device = user;

   device->hung |= result == D3DERR_DEVICEREMOVED;
   /* An object's end is no method, so the last one's subject may be gone. */
   api9_report(device, API9_BY_METHOD, NULL, "%s", message);
}

static void
report_late_error(void *user, const char *call, HRESULT result, const char *message)
{
   struct api9_device *device = user;
   const char *method = device->method;
   char name[64];

   snprintf(name, sizeof(name), "Driver_%s", call);
   device->method = name;
   report_driver_error(device, result, message);
   device->method = method;
}

static HRESULT
start_device(struct api9_device *device, D3DPRESENT_PARAMETERS *parameters)
{
   const DWORD flags = device->creation.BehaviorFlags;
   const DWORD processing =
      flags & (D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_SOFTWARE_VERTEXPROCESSING |
               D3DCREATE_MIXED_VERTEXPROCESSING);
   const struct weft_options options = {
      .on_error = report_driver_error, .on_frame = api9_front_show, .user = device};

   if (api9_layer_is_wanted() && !api9_layer_create(device))
      return api9_out_of_memory(device);
   if (__builtin_popcount(processing) != 1)
      return api9_invalid(device, "the flags must name one kind of vertex processing");

   device->driver = weft_d3d9_create_device(&options);
   if (!device->driver)
      return api9_fail(device,
                       weft_last_result() == E_OUTOFMEMORY ? E_OUTOFMEMORY : D3DERR_NOTAVAILABLE,
                       "%s", weft_last_error());

   client_d3d9_kernel(device->driver)->on_late_error = report_late_error;
   device->ddi = &device->driver->funcs;
   device->extension = weft_d3d9_extension();
   device->handle = device->driver->handle;
   annotator_init(&device->annotator, device->handle);
   device->software_processing = flags & D3DCREATE_SOFTWARE_VERTEXPROCESSING;
   api9_state_init(&device->state);
   api9_records_add_group(&device->defaults, device, D3DSBT_ALL);

   return device->defaults.incomplete ? api9_out_of_memory(device)
                                      : api9_screen_init(device, parameters);
}

HRESULT
api9_device_create(struct api9_factory *factory, const D3DDEVICE_CREATION_PARAMETERS *creation,
                   D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **out)
{
   struct api9_device *device = calloc(1, sizeof(*device));

   if (!device)
      return api9_reject(E_OUTOFMEMORY, "CreateDevice", "out of memory");

   com_init(&device->object, &device_class, &factory->object);
   com_face_init(&device->face, &device->object, &device->methods);
   com_lock_init(&device->lock, creation->BehaviorFlags & D3DCREATE_MULTITHREADED);
   COM_GATHER(IDirect3DDevice9Ex, device->methods);
   if (!(creation->BehaviorFlags & D3DCREATE_FPU_PRESERVE))
      desktop_round_to_single_precision();
   device->method = "Factory_CreateDevice";
   device->creation = *creation;
   device->extended = factory->extended;
   device->frame_latency = DEFAULT_FRAME_LATENCY;
   device->clip_status.ClipIntersection = UINT32_MAX;

   const HRESULT result = start_device(device, parameters);

   if (FAILED(result))
      com_unref(&device->object);
   else
      *out = (IDirect3DDevice9 *)&device->face;
   return result;
}
