/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/win32.h"

const struct win32 *win32;

bool
weft_runtime_attach(void *(*find)(const char *library, const char *name))
{
   static struct win32 functions;
   bool found = true;

   if (win32)
      return true;

#define WIN32_FIND(library, name) found &= (functions.name = find(#library, #name)) != NULL;
   WIN32_FUNCTIONS(WIN32_FIND)

   functions.find = find;
   if (found)
      win32 = &functions;
   return found;
}
