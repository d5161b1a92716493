/* SPDX-License-Identifier: MIT */

/* The capture layer stands in for the driver, so a program that is not traced never loads it. */

#include <dlfcn.h>
#include <stdlib.h>

#include "host/host.h"

void *
host_entry_point(const char *name, void *driver_entry_point)
{
   const char *trace = secure_getenv("WEFT_TRACE");

   if (!trace || !*trace)
      return driver_entry_point;

   /* The library's run path leads to it. */
   void *layer = dlopen("libweft-capture.so", RTLD_NOW);
   void *entry_point = layer ? dlsym(layer, name) : NULL;

   if (!entry_point)
      host_fail(E_FAIL, "WEFT_TRACE is set, but %s", dlerror());
   return entry_point;
}
