/* SPDX-License-Identifier: MIT */

/*
 * What the rest of the runtime sees of the debug layer (docs/debug-layer.md).
 *
 * A device with the layer has other vtables, whose methods check a call and then make it. So a
 * device without it pays nothing, and the layer changes no result.
 */

#pragma once

#include "runtime/com/com.h"

#include "layer_messages.h"
#include "message/finding.h"

struct DXGI_PRESENT_PARAMETERS;
struct IDXGIResource;
struct d3d11_context;
struct d3d11_device;
struct d3d11_methods;
struct d3d11_resource;
struct d3d11_resource_desc;
struct layer;

/* Whether the environment or a flag has asked for the layer, anywhere in the process. */
bool layer_is_on(void);
void layer_turn_on(void);

/* Gives a new device its layer, before it has any child. Fails for lack of memory. */
bool layer_create(struct d3d11_device *device);
void layer_destroy(struct layer *layer);

/* Adds 1 or -1, for a device with or without the layer. */
void layer_count_device(const struct d3d11_device *device, int change);

/* The vtables of a device with the layer. */
const struct d3d11_methods *layer_methods(void);

/* Makes an object known as alive. DXGI's have no layer. Fails for lack of memory. */
bool layer_track(struct com_object *object, struct layer *layer);
void layer_forget(struct com_object *object);

static inline bool
layer_tracks(const struct com_object *object)
{
   return object->record;
}

/* A call in progress on this thread. One that starts within another is part of that. */
struct layer_call {
   struct layer *layer; /* NULL if it is not checked, or is within another */
   const char *method;
   struct com_lock *lock;
   struct layer_record *claimed; /* the context that it keeps other threads from */

   /* What the runtime's or the driver's rejection would be about. */
   enum layer_id suspect;
   const void *subject;
   const struct d3d11_resource_desc *desc; /* to quote; may be NULL */
   bool is_explained;                      /* such a rejection would only repeat a message */
};

/* The context is NULL for a call that any number of threads may make at once. */
void layer_enter(struct layer_call *call, struct layer *layer, struct d3d11_context *context,
                 const char *method);
void layer_leave(struct layer_call *call);

/* Is in such a call to the end of the block. */
#define LAYER_CALL(layer, context, method)                             \
   struct layer_call layer_call __attribute__((cleanup(layer_leave))); \
   layer_enter(&layer_call, layer, context, method)

/* For a method of a device's child, whose rejections then name it and reach its device's queue. */
#define LAYER_CHILD_CALL(child)                        \
   LAYER_CALL((child)->device->layer, NULL, __func__); \
   layer_call.subject = (child)

/*
 * Sends a message about the call in progress, or else to the queue of the object's device. The
 * object is NULL, or starts with a struct com_object. messages.txt gives severity and category.
 */
void layer_report(enum layer_id id, const void *object, const char *format, ...)
   __attribute__((cold, format(printf, 3, 4)));

/* For com_reject(). */
void layer_rejected(HRESULT result, const char *method, const char *format, va_list arguments)
   __attribute__((format(printf, 3, 0)));

/* For the driver's rejection of a command, which may come during a later call, or in none. */
void layer_driver_rejected(struct layer *layer, const char *method, const char *text);

/* Names the identifier under which the call in progress would be rejected. */
void layer_suspect(enum layer_id id) __attribute__((cold));

/* The value, which says why a call is rejected, with the identifier for that. */
#define LAYER_FAULT(name, value) (layer_suspect(LAYER_ID_##name), value)

/* The same two for DXGI's methods, which no layer wraps. The rejection must follow. */
void layer_suspect_next(enum layer_id id, const void *object) __attribute__((cold));

#define LAYER_LONE_FAULT(name, value) (layer_suspect_next(LAYER_ID_##name, NULL), value)

/* com_reject() with its identifier, or with UNKNOWN if Microsoft has none. */
#define LAYER_REJECT(name, ...) LAYER_LONE_FAULT(name, com_reject(__VA_ARGS__))

/* An identifier from a family that has one for each enum d3d11_view_kind. */
#define LAYER_BY_VIEW(kind, name)                                                       \
   ((const enum layer_id[]){                                                            \
      LAYER_ID_CREATESHADERRESOURCEVIEW_##name, LAYER_ID_CREATERENDERTARGETVIEW_##name, \
      LAYER_ID_CREATEDEPTHSTENCILVIEW_##name, LAYER_ID_CREATEUNORDEREDACCESSVIEW_##name})[kind]

/* These are for a device with the layer. Reclaiming is the opposite of offering. */
void layer_note_offer(struct d3d11_device *device, UINT count, struct IDXGIResource *const *faces,
                      bool is_offered);
void layer_check_get_dc(const struct d3d11_resource *resource);
void layer_count_dc(const struct d3d11_resource *resource, int change);

/* These are for a swap chain that is tracked, in a call that it accepts. */
void layer_check_chain_flags(const struct com_object *chain, UINT flags, bool resizes);
void layer_check_present(const struct com_object *chain, const struct com_object *buffer,
                         bool discards, UINT flags,
                         const struct DXGI_PRESENT_PARAMETERS *parameters);

/* Before Present takes the buffer off the output merger. */
void layer_note_flip(struct d3d11_context *context, const struct com_object *buffer);
