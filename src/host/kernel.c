/* SPDX-License-Identifier: MIT */

/* The callbacks that Windows' kernel answers, and the last error. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "host/allocation.h"
#include "host/host.h"

static _Thread_local struct {
   struct error error;
   HRESULT result;
   unsigned count;
   bool announced; /* an escape has explained the pfnSetErrorCb that follows */
} last;

bool
host_fail(HRESULT result, const char *format, ...)
{
   struct error error;
   va_list arguments;

   /* An argument may be the last message. */
   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);

   last.error = error;
   last.result = result;
   last.announced = false;
   last.count++;
   return false;
}

bool
host_fail_with(HRESULT result, const struct error *error)
{
   return host_fail(error->no_memory ? E_OUTOFMEMORY : result, "%s", error->message);
}

bool
host_fail_entry(HRESULT result, const char *name)
{
   return result == E_OUTOFMEMORY ? host_fail(result, "%s: out of memory", name)
                                  : host_fail(result, "%s failed with 0x%08x", name, result);
}

bool
host_fail_sharing(HRESULT result, const char *invalid)
{
   return host_fail(result, "%s",
                    result == E_INVALIDARG ? invalid : "out of memory or file descriptors");
}

unsigned
host_failure_count(void)
{
   return last.count;
}

HRESULT
weft_last_result(void)
{
   return last.result;
}

const char *
weft_last_error(void)
{
   return last.error.message;
}

void
weft_clear_error(void)
{
   last.result = S_OK;
   last.error.message[0] = '\0';
   last.announced = false;
}

static void
report(const struct host_kernel *kernel, HRESULT result, const char *message)
{
   host_fail(result, "%s", message);
   if (kernel->options.on_error && result != DXGI_DDI_ERR_WASSTILLDRAWING)
      kernel->options.on_error(kernel->options.user, result, message);
}

void
host_set_error(D3D10DDI_HRTCORELAYER kernel, HRESULT result)
{
   if (!last.announced || last.result != result) {
      report(kernel.handle, result,
             result == DXGI_DDI_ERR_WASSTILLDRAWING ? "still drawing" : "the driver gave no cause");
   }
   last.announced = false;
}

/* The display has set the last error, but knows nothing of the device's callback. */
static HRESULT
display_result(const struct host_kernel *kernel, bool done)
{
   if (done)
      return S_OK;
   if (kernel->options.on_error)
      kernel->options.on_error(kernel->options.user, last.result, last.error.message);
   return last.result;
}

static HRESULT
present(const struct host_kernel *kernel, const struct weft_image *frame)
{
   if (kernel->options.on_frame)
      kernel->options.on_frame(kernel->options.user, frame);
   return display_result(kernel, weft_display_present(kernel->display, frame));
}

static HRESULT
escape(HANDLE adapter, const D3DDDICB_ESCAPE *data)
{
   const struct weft_escape *request = data->pPrivateDriverData;
   const struct host_kernel *kernel = data->hDevice;

   switch (request->type) {
   case WEFT_ESCAPE_ERROR:
      report(kernel, request->error.result, request->error.message);
      last.announced = true;
      return S_OK;
   case WEFT_ESCAPE_PRESENT:
      return present(kernel, &request->frame);
   case WEFT_ESCAPE_SET_MODE:
      return display_result(kernel, weft_display_set_mode(kernel->display, &request->mode));
   default:
      return E_NOTIMPL;
   }
}

const D3DDDI_ADAPTERCALLBACKS host_adapter_callbacks = {0};

const D3DDDI_DEVICECALLBACKS host_kernel_callbacks = {
   .pfnAllocateCb = allocation_create,
   .pfnDeallocateCb = allocation_destroy,
   .pfnLockCb = allocation_lock,
   .pfnUnlockCb = allocation_unlock,
   .pfnEscapeCb = escape,
};

bool
host_kernel_init(struct host_kernel *kernel, const struct weft_options *options)
{
   *kernel = (struct host_kernel){0};
   if (options && options->size_B && options->size_B != sizeof(*options))
      return host_fail(E_INVALIDARG, "struct weft_options is of a newer version of Weft");
   if (options)
      kernel->options = *options;

   kernel->display = kernel->options.display;
   if (!kernel->display)
      kernel->display = weft_open_display(kernel->options.present);
   return kernel->display;
}

void
host_kernel_finish(struct host_kernel *kernel)
{
   allocation_release(kernel, NULL);
   if (!kernel->options.display)
      weft_close_display(kernel->display);
}
