/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d9/state.h"

#include "base/error.h"
#include "check/check9.h"
#include "d3d9_methods.h"
#include "runtime/com/annotation.h"
#include "runtime/d3d9/fullscreen.h"
#include "weft/extension.h"

#define API9_RENDER_TARGETS 4

struct api9_factory {
   struct com_object object;
   struct com_face face;
   bool extended;
};

/* How every object of a device starts. */
struct api9_child {
   struct com_object object;
   struct com_face face;
   struct api9_device *device;
   LIST_ENTRY(api9_child) link;
};

struct api9_palette {
   bool defined;
   PALETTEENTRY entries[256];
};

struct api9_device {
   struct com_object object;
   struct com_face face;
   struct com_lock lock;
   const char *method;             /* the function that the program called, for messages */
   const struct com_face *subject; /* and its object, unless that is the device */
   struct api9_layer *layer;       /* NULL while the debug layer is off */

   struct error last_warning;
   UINT warning_count;

   /* The driver's device. */
   struct weft_d3d9_device *driver;
   const D3DDDI_DEVICEFUNCS *ddi;
   const WEFT9_FUNCS *extension;
   struct annotator annotator;
   HANDLE handle;

   D3DDEVICE_CREATION_PARAMETERS creation;
   bool extended;
   bool software_processing;
   bool in_scene;
   bool needs_reset;
   atomic_uint reset_blockers; /* state blocks and additional swap chains */
   bool hung;                  /* the driver has removed the device, for good */

   bool is_recording;
   struct api9_records recording;
   struct api9_records defaults;

   /* Left for the next draw. */
   uint32_t stale_samplers;
   bool vertex_shader_refused;

   /* Streams that the program has emptied in this scene, and that the driver still has. */
   uint32_t lingering_streams;

   /* The levels that SetLOD has cut from each sampler's texture. */
   UINT sampler_lods[API9_SAMPLERS];

   struct api9_surface *targets[API9_RENDER_TARGETS], *depth_stencil, *auto_depth_stencil;
   struct api9_swap_chain *swap_chain;
   const struct api9_presentation *presentation; /* during the driver's Present */
   struct api9_fullscreen fullscreen;

   LIST_HEAD(, api9_child) children;
   LIST_HEAD(, api9_resource) resources;
   LIST_HEAD(, api9_declaration) fvf_declarations;

   HCURSOR cursor;
   bool has_cursor, shows_cursor;

   D3DGAMMARAMP gamma_ramp;
   D3DCLIPSTATUS9 clip_status;
   bool watches_clip_status;

   void *patches; /* a tree of those that have a handle */
   struct api9_palette *palettes;
   UINT palette_count;

   /* Kept only to be read back. */
   UINT frame_latency;
   INT thread_priority;

   /* Overlays patch a device's table, so each has its own. */
   struct IDirect3DDevice9Ex_methods methods;

   struct api9_state state;
};

struct com_lock *api9_enter_locked(struct api9_device *device, const char *method);

static inline struct com_lock *
api9_enter(struct api9_device *device, const char *method)
{
   if (atomic_load_explicit(&device->lock.enabled, memory_order_relaxed))
      return api9_enter_locked(device, method);
   device->method = method;
   return NULL;
}

/* Starts a method: declares "device", and holds its lock to the end of the block. */
#define API9_ENTER(the_device)                                                      \
   struct api9_device *device = (the_device);                                       \
   struct com_lock *entered_lock __attribute__((cleanup(com_lock_leave), unused)) = \
      api9_enter(device, __func__)

#define API9_DEVICE_METHOD(iface) API9_ENTER(com_object_of(iface))
#define API9_CHILD_METHOD(iface)                                    \
   API9_ENTER(((struct api9_child *)com_object_of(iface))->device); \
   device->subject = (const struct com_face *)(iface)

const char *api9_method(const struct api9_device *device) __attribute__((cold));

/* Says on standard error what the picture lacks. Without WEFT_DEBUG=errors, it soon falls silent.
 * The layer has its own words for all of this.
 */
void api9_warn(struct api9_device *device, const char *message) __attribute__((cold));

/* The object whose method is in hand, or NULL. */
const struct com_face *api9_subject(const struct api9_device *device) __attribute__((cold));

/* Stands for the layer's identifier of any refusal by the method in hand. */
#define API9_BY_METHOD CHECK9_IDS

/* Reports to the layer, or else under WEFT_DEBUG=errors. Warns for a draw or an Issue, whose
 * results nobody checks. The face, of the object at fault, may be NULL.
 */
void api9_report(struct api9_device *device, enum check9_id id, const struct com_face *face,
                 const char *format, ...) __attribute__((cold, format(printf, 4, 5)));

/* Each reports the cause, and is the result to return. */
#define api9_fail(device, result, ...) \
   (api9_report(device, API9_BY_METHOD, api9_subject(device), __VA_ARGS__), (HRESULT)(result))
#define api9_blame(device, face, ...) \
   (api9_report(device, API9_BY_METHOD, face, __VA_ARGS__), D3DERR_INVALIDCALL)
#define api9_invalid(device, ...) api9_fail(device, D3DERR_INVALIDCALL, __VA_ARGS__)
#define api9_null_argument(device) \
   api9_invalid(device, "an argument is null, and must point to something")
#define api9_out_of_memory(device) api9_fail(device, E_OUTOFMEMORY, "out of memory")

static inline HRESULT
api9_hung_result(const struct api9_device *device)
{
   return device->extended ? D3DERR_DEVICEHUNG : D3DERR_DEVICELOST;
}

/* Turns the driver's result into the API's. Its cause has been reported already. */
static inline HRESULT
api9_result(const struct api9_device *device, HRESULT result)
{
   return result == E_INVALIDARG           ? D3DERR_INVALIDCALL
          : result == D3DERR_DEVICEREMOVED ? api9_hung_result(device)
                                           : result;
}

HRESULT api9_device_create(struct api9_factory *factory,
                           const D3DDEVICE_CREATION_PARAMETERS *creation,
                           D3DPRESENT_PARAMETERS *parameters, IDirect3DDevice9 **out);

/* Returns a zeroed object with one reference, or NULL. */
void *api9_child_create(struct api9_device *device, size_t size_B, const struct com_class *class,
                        const void *methods);

/* The last step of destroying one, with the device's lock held. */
void api9_child_free(struct api9_child *child);

/* Turns a new object's reference into a hold, for what the device keeps to itself. */
void api9_child_keep(struct api9_child *child);

HRESULT WINAPI Child_GetDevice(void *iface, IDirect3DDevice9 **out);

#define API9_CHILD_METHODS COM_UNKNOWN_METHODS, .GetDevice = Child_GetDevice

/* The rows of QueryInterface's table for such an object. */
#define API9_INTERFACE(name) {&IID_##name, offsetof(struct api9_child, face)}

/* Stores a method's answer. */
HRESULT api9_answer(struct api9_device *device, void *out, const void *value, size_t size_B);

static inline UINT
api9_vertex_float_count(const struct api9_device *device)
{
   return device->creation.BehaviorFlags & D3DCREATE_HARDWARE_VERTEXPROCESSING
             ? API9_HARDWARE_FLOATS
             : API9_SOFTWARE_FLOATS;
}

static inline UINT
api9_vertex_integer_count(const struct api9_device *device)
{
   return api9_vertex_float_count(device) == API9_HARDWARE_FLOATS ? API9_INTEGERS
                                                                  : API9_SOFTWARE_INTEGERS;
}

/* The driver has no palette 0. */
static inline UINT
api9_palette_handle(UINT index)
{
   return index + 1;
}

/* Checks what any draw needs, and brings its textures up to date. */
HRESULT api9_draw_prepare(struct api9_device *device);

void api9_patches_remove(struct api9_device *device);
void api9_cursor_finish(struct api9_device *device);
void api9_scene_end(struct api9_device *device);

/* Runs the vertex stage over these vertices of the bound streams, to learn which are clipped. */
HRESULT api9_clip_status_update(struct api9_device *device, UINT first, UINT count);

/* Puts the function Device_NAME in its slot of the device's vtable. */
#define API9_ADD(name) COM_METHOD(IDirect3DDevice9Ex, name, Device_##name)
