/* SPDX-License-Identifier: MIT */

/* The callbacks that Windows' kernel answers for a driver. */

#pragma once

#include "message/last_error.h"

/* For a result of allocation.h's. The message is that of E_INVALIDARG. */
bool kernel_fail_sharing(HRESULT result, const char *invalid);

#define KERNEL_GAMMA_LEVELS 256

/* The levels of red, green and blue, or no tables at all. */
struct kernel_gamma {
   const uint16_t *tables[3];
};

/* The kernel's side of one device. Its address is the runtime's handle of that device. */
struct kernel {
   struct weft_options options;
   struct weft_display *display;
   bool client_rotates;       /* its own handles, so allocations keep theirs */
   struct kernel_gamma gamma; /* that frames pass through on their way to the display */

   /* In a DLL, whose calls reach the driver in batches: the error of one that has long returned. */
   void (*on_late_error)(void *user, const char *call, HRESULT result, const char *message);
   struct connection *connection;
};

extern const D3DDDI_ADAPTERCALLBACKS kernel_adapter_callbacks;
extern const D3DDDI_DEVICECALLBACKS kernel_device_callbacks;

/* The options may be NULL. */
bool kernel_init(struct kernel *kernel, const struct weft_options *options);
void kernel_finish(struct kernel *kernel);

/* A pfnSetErrorCb, for a core layer handle that holds the kernel. */
void kernel_set_error(D3D10DDI_HRTCORELAYER kernel, HRESULT result);

/* Returns once the driver has had every call so far, and its errors have been reported. */
void kernel_catch_up(struct kernel *kernel);

/* To the last error and to on_error. The kernel may be NULL. */
void kernel_report(const struct kernel *kernel, HRESULT result, const char *message);

/* The same, ahead of the pfnSetErrorCb for that failure. */
void kernel_announce(const struct kernel *kernel, HRESULT result, const char *message);

void kernel_report_late(const struct kernel *kernel, const char *call, HRESULT result,
                        const char *message);
