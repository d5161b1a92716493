/* SPDX-License-Identifier: MIT */

/* The device behind every version of the Direct3D 10 and 11 tables. */

#pragma once

#include "c11/threads.h"
#include "umd/d3d10_11/object.h"
#include "umd/d3d10_11/pipeline.h"
#include "umd/gallium/annotation.h"
#include "umd/gallium/resource.h"
#include "weft/d3d11umddi.h"
#include "weft/escape.h"

enum d3d10_version {
   D3D10_VERSION_10_0,
   D3D10_VERSION_10_1,
   D3D10_VERSION_11_0,
   D3D10_VERSION_11_1,
   D3D10_VERSION_WDDM_1_3,
   D3D10_VERSION_WDDM_2_0,
};

struct d3d10_device {
   struct umd_annotated annotated;
   struct d3d10_pipeline pipeline;
   struct umd_context context;

   /* Any thread may create and destroy objects, so this guards the context and the list. */
   mtx_t mutex;
   struct list_head objects;

   enum d3d10_version version;
   unsigned level; /* see d3d10_level_of() */
   struct weft_kernel kernel;
   D3D10DDI_HRTCORELAYER core_layer;
   const D3D10DDI_CORELAYER_DEVICECALLBACKS *core_callbacks;
   const DXGI_DDI_BASE_CALLBACKS *dxgi_callbacks;

   /* Before feature level 10_1, MultisampleEnable applies to every primitive, not only to lines. */
   bool multisample_is_optional;

   /* From level 11_0 on, a viewport's edges round down. Before it, they go to the nearest. */
   bool floors_viewports;

   /* What stands in for an empty slot. */
   struct d3d10_sampler *empty_sampler;

   /* Set by destruction, which may run on any thread and so must leave the pipeline alone. */
   bool storage_replaced;

   bool uses_lod_clamps;
   unsigned shared_resources;
   uint64_t last_shader_id;
};

static inline struct d3d10_device *
d3d10_device(D3D10DDI_HDEVICE handle)
{
   return handle.pDrvPrivate;
}

/* The feature level that CreateDevice asks for, as 111 for 11_1; 0 if that version lacks it. */
unsigned d3d10_level_of(enum d3d10_version version, UINT flags);

HRESULT d3d10_device_init(struct d3d10_device *device, enum d3d10_version version,
                          D3D10DDI_HRTADAPTER adapter, const D3D10DDIARG_CREATEDEVICE *args);

/* Fills a client's table of that version, and DXGI's. */
void d3d10_fill_tables(enum d3d10_version version, void *funcs, DXGI_DDI_BASE_FUNCTIONS *dxgi);

extern const DXGI_DDI_BASE_FUNCTIONS d3d10_dxgi_functions;

/* Gives the cause of a failure that is about to be returned or reported. */
void d3d10_send_message(const struct weft_kernel *kernel, HRESULT result, const char *message);

/* These report to the runtime's error callback, and return false. */
bool d3d10_fail(struct d3d10_device *device, HRESULT result, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

#define d3d10_invalid(device, ...) d3d10_fail(device, E_INVALIDARG, __VA_ARGS__)

/* For work that Direct3D allows, and that is lost. A runtime then removes the device. */
#define d3d10_past_limit(device, ...) d3d10_fail(device, DXGI_DDI_ERR_UNSUPPORTED, __VA_ARGS__)

static inline HRESULT
d3d10_result_of(const struct error *error)
{
   return error->no_memory ? E_OUTOFMEMORY : E_INVALIDARG;
}

static inline bool
d3d10_no_memory(struct d3d10_device *device, const char *what)
{
   return d3d10_fail(device, E_OUTOFMEMORY, "out of memory for the %s", what);
}

static inline bool
d3d10_check_pointer(struct d3d10_device *device, const void *pointer, const char *what)
{
   if (!pointer)
      d3d10_invalid(device, "%s is null", what);
   return pointer;
}

/*
 * For a call that was told not to wait, and has work ahead of it. Before WDDM 2.0 it waits anyway,
 * as the DDI allows.
 */
static inline bool
d3d10_may_be_busy(const struct d3d10_device *device)
{
   return device->version >= D3D10_VERSION_WDDM_2_0;
}

/* For the calls that start rendering or hand out its results. */
static inline bool
d3d10_check_not_removed(struct d3d10_device *device)
{
   return !umd_context_is_removed(&device->context) ||
          d3d10_fail(device, D3DDDIERR_DEVICEREMOVED, UMD_REMOVED_MESSAGE);
}

/* Before emitting anything. */
static inline void
d3d10_notice_new_storage(struct d3d10_device *device)
{
   if (unlikely(device->storage_replaced)) {
      device->storage_replaced = false;
      d3d10_pipeline_dirty_storage(&device->pipeline, true);
   }
}

struct d3d10_lock {
   struct d3d10_device *device;
   femode_t float_mode;
};

static inline struct d3d10_lock
d3d10_lock(struct d3d10_device *device)
{
   struct d3d10_lock lock = {device};

   umd_float_mode_enter(&lock.float_mode);
   mtx_lock(&device->mutex);
   return lock;
}

static inline void
d3d10_unlock(struct d3d10_lock *lock)
{
   mtx_unlock(&lock->device->mutex);
   umd_float_mode_leave(&lock->float_mode);
}

/* Until the end of the block, the context is ours and floating point is in its default mode. */
#define D3D10_LOCK(device) \
   __attribute__((cleanup(d3d10_unlock), unused)) struct d3d10_lock device_lock = d3d10_lock(device)

/* For a struct umd_annotated. */
void d3d10_name_resource(void *owner, void *handle, const char *text, size_t size_B);
