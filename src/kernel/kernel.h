/* SPDX-License-Identifier: MIT */

/* The callbacks that Windows' kernel answers for a driver. */

#pragma once

#include "message/last_error.h"

/* For a result of allocation.h's. The message is that of E_INVALIDARG. */
bool kernel_fail_sharing(HRESULT result, const char *invalid);

/* 256 levels of 16 bits each for red, green and blue, or no tables at all. */
struct kernel_gamma {
   const uint16_t *tables[3];
};

/* The kernel's side of one device. Its address is the runtime's handle of that device. */
struct kernel {
   struct weft_options options;
   struct weft_display *display;
   bool client_rotates;       /* its own handles, so allocations keep theirs */
   struct kernel_gamma gamma; /* that frames pass through on their way to the display */
};

extern const D3DDDI_ADAPTERCALLBACKS kernel_adapter_callbacks;
extern const D3DDDI_DEVICECALLBACKS kernel_device_callbacks;

/* The options may be NULL. */
bool kernel_init(struct kernel *kernel, const struct weft_options *options);
void kernel_finish(struct kernel *kernel);

/* A pfnSetErrorCb, for a core layer handle that holds the kernel. */
void kernel_set_error(D3D10DDI_HRTCORELAYER kernel, HRESULT result);
