/* SPDX-License-Identifier: MIT */

#include "umd/gallium/layer.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "message/message.h"

/* From the folder of this library. Not by "$ORIGIN", which in a program that is built with a
 * sanitizer means the folder of the sanitizer's own dlopen().
 */
static void *
open_layer(void)
{
   static const char name[] = "/libweft-capture.so";
   char path[PATH_MAX + sizeof(name)] = "";
   void *library;
   Dl_info info;

   if (dladdr1(name, &info, &library, RTLD_DL_LINKMAP))
      dlinfo(library, RTLD_DI_ORIGIN, path);
   memcpy(path + strlen(path), name, sizeof(name));
   return dlopen(path, RTLD_NOW);
}

int32_t
layer_open_adapter(const char *name, int32_t (*open_adapter)(void *), void *data)
{
   const char *trace = secure_getenv("WEFT_TRACE");

   if (!trace || !*trace)
      return open_adapter(data);

   void *layer = open_layer();
   int32_t (*capture)(const char *, void *, void *) =
      layer ? dlsym(layer, "weft_capture_open_adapter") : NULL;

   if (capture)
      return capture(name, open_adapter, data);

   message_send(MESSAGE_CAPTURE_FAILED, NULL, "%s; nothing is captured", dlerror());
   return open_adapter(data);
}
