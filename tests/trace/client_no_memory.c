/* SPDX-License-Identifier: MIT */

/* In an instrumented build, CLIENT_FAIL_ALLOCATION=N fails the capture layer's Nth allocation. */

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((visibility("default"))) bool allocation_is_refused(void);

bool
allocation_is_refused(void)
{
   const char *number = getenv("CLIENT_FAIL_ALLOCATION");
   static unsigned long count;
   Dl_info caller;

   if (!number || !dladdr(__builtin_return_address(0), &caller) ||
       !strstr(caller.dli_fname, "libweft-capture") || ++count != strtoul(number, NULL, 10))
      return false;
   puts("refused");
   return true;
}
