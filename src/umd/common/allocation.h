/* SPDX-License-Identifier: MIT */

/* Memory from the kernel's side, through which devices and processes share a resource. */

#pragma once

#include "common/error.h"
#include "weft/escape.h"

/* All zeros when there is none. */
struct umd_allocation {
   D3DKMT_HANDLE handle;
   void *memory;
};

/* The private data starts with struct weft_allocation, and comes back to whoever opens it. */
bool umd_allocation_create(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                           HANDLE runtime_resource, void *private_data, size_t private_size_B,
                           struct error *error);

bool umd_allocation_open(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                         D3DKMT_HANDLE handle, struct error *error);

void umd_allocation_fini(const struct weft_kernel *kernel, struct umd_allocation *allocation);
