/* SPDX-License-Identifier: MIT */

/* Each of DXGI's objects has one vtable, the newest, which begins with all the older ones. */

#pragma once

#include "runtime/com/com.h"

#include <d3dcommon.h>
#include <dxgi1_6.h>

#include "dxgi_methods.h"
#include "runtime/desktop/desktop.h"

/* Weft is the only adapter. */
#define DXGI_ADAPTER_LUID ((LUID){.LowPart = 0x57656674})

/* Khronos's number for Mesa, which has none from the PCI-SIG. */
#define DXGI_ADAPTER_VENDOR 0x10005

/* Its parent is the factory. */
struct dxgi_adapter {
   struct com_object object;
   struct com_face face;
   _Atomic UINT64 reservation_B;
};

/* Its parent is the adapter. */
struct dxgi_output {
   struct com_object object;
   struct com_face face;
   UINT monitor;
};

extern const struct com_class dxgi_output_class;

/* Each returns NULL when memory runs out. */
struct dxgi_adapter *dxgi_adapter_create(struct com_object *factory);
struct dxgi_output *dxgi_output_create(struct com_object *adapter, UINT monitor);

/* Zeros in the wanted mode stand for the current one's values. */
struct desktop_mode dxgi_closest_mode(UINT monitor, UINT width, UINT height, DXGI_RATIONAL rate);

/* The formats that can go to a monitor, from the lowest feature level that allows each; or 0. */
D3D_FEATURE_LEVEL dxgi_display_format_level(DXGI_FORMAT format);

HRESULT WINAPI dxgi_GetParent(void *face, REFIID iid, void **parent);

/* Trades a new object's reference for one of its interfaces. NULL stands for a lack of memory. */
HRESULT dxgi_hand_out(void *object, REFIID iid, void **out);

/* For events that never happen here: the adapter and its budget do not change. */
HRESULT WINAPI dxgi_register_event(void *face, HANDLE event, DWORD *cookie);
void WINAPI dxgi_unregister(void *face, DWORD cookie);

/* The destructor of an object that owns nothing. */
void dxgi_free(struct com_object *object);
