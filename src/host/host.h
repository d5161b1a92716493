/* SPDX-License-Identifier: MIT */

/* What the Direct3D 9 and 10 halves of the host share. */

#pragma once

#include "common/error.h"
#include "weft/weft.h"

/* Sets the calling thread's last error, and returns false. */
bool host_fail(HRESULT result, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The same for an error, with E_OUTOFMEMORY in place of the result if that is its cause. */
bool host_fail_with(HRESULT result, const struct error *error);

/* For an entry of the driver's that has failed without naming its cause. */
bool host_fail_entry(HRESULT result, const char *name);

/* For a result of allocation.h's. The message is that of E_INVALIDARG. */
bool host_fail_sharing(HRESULT result, const char *invalid);

/* The kernel's side of one device. Its address is the runtime's handle of that device. */
struct host_kernel {
   struct weft_options options;
   struct weft_display *display;
};

extern const D3DDDI_ADAPTERCALLBACKS host_adapter_callbacks;
extern const D3DDDI_DEVICECALLBACKS host_kernel_callbacks;

/* The options may be NULL. */
bool host_kernel_init(struct host_kernel *kernel, const struct weft_options *options);
void host_kernel_finish(struct host_kernel *kernel);

/* A pfnSetErrorCb, for a core layer handle that holds the kernel. */
void host_set_error(D3D10DDI_HRTCORELAYER kernel, HRESULT result);

/* How many failures this thread has had; a call that returns nothing has failed if it grows. */
unsigned host_failure_count(void);

/* A size of 0 stays, for the driver to refuse. */
static inline UINT
host_minify(UINT size, UINT level)
{
   return size >> level || !size ? size >> level : 1;
}
