/* SPDX-License-Identifier: MIT */

/*
 * The debug layer, which docs/check.md describes. Only a device that has one may be given to the
 * api9_layer_ functions. An object is named by its face, since a surface has nothing else.
 */

#pragma once

#include "runtime/d3d9/resource.h"

/* The bit that D3D_DEBUG_INFO adds to D3D_SDK_VERSION. It holds for the rest of the process. */
#define API9_DEBUG_SDK_VERSION 0x80000000u

void api9_layer_request(void);
bool api9_layer_is_wanted(void);

bool api9_layer_create(struct api9_device *device);
void api9_layer_destroy(struct api9_device *device);

/* For the method in hand. */
struct check9_sink api9_layer_sink(struct api9_device *device);

/* Does nothing without the layer. */
#define api9_mistake(device, id, face, ...) \
   ((device)->layer ? api9_layer_report(device, CHECK9_##id, face, __VA_ARGS__) : (void)0)

#define API9_NOT_LOCKED_TEXT "it is not locked; unlock once for each lock"

void api9_layer_report(struct api9_device *device, enum check9_id id, const struct com_face *face,
                       const char *format, ...) __attribute__((cold, format(printf, 4, 5)));

/* A draw's vertices and indices, if they are in the program's memory. */
struct api9_user_data {
   UINT stride_B, index_size_B;
   const void *indices;
};

/* With a declaration. A patch has no draw. */
void api9_layer_check_draw(struct api9_device *device, const D3DDDIARG_DRAWINDEXEDPRIMITIVE *draw,
                           bool indexed, const struct api9_user_data *user);
void api9_layer_check_clear(struct api9_device *device, DWORD flags);

/* Each is called after a lock has succeeded, or before an unlock. */
void api9_layer_lock_buffer(struct api9_buffer *buffer, UINT offset_B, UINT size_B, DWORD flags,
                            const D3DDDIARG_LOCK *lock);
void api9_layer_unlock_buffer(struct api9_buffer *buffer);
void api9_layer_lock_surface(struct api9_surface *surface, const D3DBOX *box, DWORD flags);
