/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"
#include "runtime/desktop/share.h"

struct d3d11_fence {
   struct d3d11_child child;
   _Atomic UINT64 *value; /* the next member, or the state of the share */
   _Atomic UINT64 own_value;
   struct share *share;
};

/* UINT64_MAX once its device is removed, so that nobody waits for ever. */
UINT64 d3d11_fence_value(const struct d3d11_fence *fence);

/* Runs the command: waits for all work before it, and then gives the fence, if any, its value. */
void d3d11_fence_signal(struct d3d11_device *device, struct d3d11_fence *fence, UINT64 value);

/* Sets the event once, when the fence has the value or a higher one. */
HRESULT d3d11_add_waiter(const char *method, struct d3d11_fence *fence, UINT64 value, HANDLE event);

/* Sets each event whose fence has reached its value, or whose device is removed. */
void d3d11_wake_waiters(void);

/* Forgets the device's events without setting them. */
void d3d11_drop_waiters(const struct d3d11_device *device);

/* Gives the immediate context that command. With no fence, it only waits. */
HRESULT d3d11_submit_signal(struct d3d11_device *device, struct d3d11_fence *fence, UINT64 value);

/* The immediate context's Flush. */
void d3d11_flush(struct d3d11_device *device);

/* Sets the event when the immediate context has done all that it was given so far. */
HRESULT d3d11_enqueue_event(struct d3d11_device *device, const char *method, HANDLE event);
