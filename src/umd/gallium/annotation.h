/* SPDX-License-Identifier: MIT */

#pragma once

#include <stddef.h>

struct strict;

/* The first member of either driver's device, since WEFT_FUNCS serves both. */
struct umd_annotated {
   struct strict *strict; /* NULL outside strict mode */

   /* For strict mode. It passes over a handle that is not a resource's. */
   void (*name_resource)(void *device, void *handle, const char *text, size_t size_B);
};
