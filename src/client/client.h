/* SPDX-License-Identifier: MIT */

/* What the Direct3D 9 and 10 halves of the weft_ API share. */

#pragma once

#include "kernel/kernel.h"

/* A size of 0 stays, for the driver to refuse. */
static inline UINT
client_minify(UINT size, UINT level)
{
   return size >> level || !size ? size >> level : 1;
}

struct weft_d3d9_device;

struct kernel *client_d3d9_kernel(struct weft_d3d9_device *device);

struct kernel *client_d3d10_kernel(struct weft_device *device);
