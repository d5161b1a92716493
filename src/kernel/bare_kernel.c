/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "kernel/allocation.h"
#include "kernel/kernel.h"
#include "weft/kernel.h"

struct bare_kernel {
   struct weft_kernel base;
   struct kernel inner;
};

struct weft_kernel *
weft_create_kernel(const struct weft_options *options)
{
   struct bare_kernel *kernel = malloc(sizeof(*kernel));

   if (!kernel)
      last_error_set(E_OUTOFMEMORY, "out of memory");
   if (!kernel || !kernel_init(&kernel->inner, options)) {
      free(kernel);
      return NULL;
   }
   kernel->inner.client_rotates = true;
   kernel->base =
      (struct weft_kernel){.callbacks = &kernel_device_callbacks, .device = &kernel->inner};
   return &kernel->base;
}

void
weft_destroy_kernel(struct weft_kernel *kernel)
{
   if (kernel)
      kernel_finish(kernel->device);
   free(kernel);
}

bool
weft_open_shared(struct weft_kernel *kernel, HANDLE shared, HANDLE resource,
                 struct weft_opened_resource *opened)
{
   struct allocation_opened found;
   HRESULT result = allocation_open(shared, kernel->device, resource, &found);

   if (FAILED(result))
      return kernel_fail_sharing(result, "the resource to open is not shared");

   *opened = (struct weft_opened_resource){found.info, found.resource_data, found.resource_data_B};
   return true;
}
