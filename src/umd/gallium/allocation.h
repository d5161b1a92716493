/* SPDX-License-Identifier: MIT */

/* Memory from the kernel's side, through which devices and processes share a resource. */

#pragma once

#include "base/error.h"
#include "weft/escape.h"

/* All zeros when there is none. */
struct umd_allocation {
   D3DKMT_HANDLE handle;
   void *memory;
};

/* The private data may go on past its head, and comes back to whoever opens the allocation. */
bool umd_allocation_create(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                           HANDLE runtime_resource, struct weft_allocation *private_data,
                           size_t private_size_B, struct error *error);

bool umd_allocation_open(const struct weft_kernel *kernel, struct umd_allocation *allocation,
                         const D3DDDI_OPENALLOCATIONINFO *info, struct error *error);

void umd_allocation_fini(const struct weft_kernel *kernel, struct umd_allocation *allocation);
