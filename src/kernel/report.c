/* SPDX-License-Identifier: MIT */

/* How a driver's errors reach its client. */

#include "kernel/kernel.h"

/* The count of the thread's last error, if an escape has explained the pfnSetErrorCb to come. */
static _Thread_local unsigned announced;

bool
kernel_fail_sharing(HRESULT result, const char *invalid)
{
   return last_error_set(result, "%s",
                         result == E_INVALIDARG ? invalid : "out of memory or file descriptors");
}

void
kernel_report(const struct kernel *kernel, HRESULT result, const char *message)
{
   last_error_deliver(&(struct message){
      .id = result == DXGI_DDI_ERR_WASSTILLDRAWING ? MESSAGE_DRIVER_BUSY : MESSAGE_DRIVER_FAILED,
      .result = result,
      .text = message,
      .on_error = kernel ? kernel->options.on_error : NULL,
      .user = kernel ? kernel->options.user : NULL,
   });
}

void
kernel_announce(const struct kernel *kernel, HRESULT result, const char *message)
{
   kernel_report(kernel, result, message);
   announced = last_error_count();
}

void
kernel_report_late(const struct kernel *kernel, const char *call, HRESULT result,
                   const char *message)
{
   if (kernel->on_late_error)
      kernel->on_late_error(kernel->options.user, call, result, message);
}

void
kernel_set_error(D3D10DDI_HRTCORELAYER kernel, HRESULT result)
{
   if (announced != last_error_count() || weft_last_result() != result) {
      kernel_report(kernel.handle, result,
                    result == DXGI_DDI_ERR_WASSTILLDRAWING ? "still drawing"
                                                           : "the driver gave no cause");
   }
   announced = 0;
}
