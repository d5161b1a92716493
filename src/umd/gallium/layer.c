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

bool
layer_is_wanted(void)
{
   const char *trace = secure_getenv("WEFT_TRACE");

   return trace && *trace;
}

/* NULL if the program is not traced. */
static void *
find_function(const char *name)
{
   if (!layer_is_wanted())
      return NULL;

   void *layer = open_layer();
   void *function = layer ? dlsym(layer, name) : NULL;

   if (!function)
      message_send(MESSAGE_CAPTURE_FAILED, NULL, "%s; nothing is captured", dlerror());
   return function;
}

int32_t
layer_open_adapter(const char *name, int32_t (*open_adapter)(void *), void *data)
{
   int32_t (*capture)(const char *, void *, void *) = find_function("weft_capture_open_adapter");

   return capture ? capture(name, open_adapter, data) : open_adapter(data);
}

const void *
layer_extension(const char *name, const void *functions)
{
   const void *(*capture)(const char *, const void *) = find_function("weft_capture_extension");

   return capture ? capture(name, functions) : functions;
}
