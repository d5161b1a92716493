/* SPDX-License-Identifier: MIT */

#include "common/layer.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int32_t
layer_open_adapter(const char *name, int32_t (*open_adapter)(void *), void *data)
{
   const char *trace = secure_getenv("WEFT_TRACE");

   if (!trace || !*trace)
      return open_adapter(data);

   /* $ORIGIN is the folder of the library that this code is in. */
   void *layer = dlopen("$ORIGIN/libweft-capture.so", RTLD_NOW);
   int32_t (*capture)(const char *, void *, void *) =
      layer ? dlsym(layer, "weft_capture_open_adapter") : NULL;

   if (capture)
      return capture(name, open_adapter, data);

   fprintf(stderr, "weft: %s; nothing is captured\n", dlerror());
   return open_adapter(data);
}
