/* SPDX-License-Identifier: MIT */

#include "support/kept.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <unknwn.h>

/* Not on the heap, since a case may be making allocations fail. */
static IUnknown *kept[1 << 16];
static size_t count;

void *
keep(void *object)
{
   if (count == ARRAYSIZE(kept)) {
      fprintf(stderr, "a case keeps more than %zu objects\n", count);
      abort();
   }
   return kept[count++] = object;
}

unsigned
release_kept(void)
{
   unsigned references = 0;

   /* A pointer that stayed would hide a leak from LeakSanitizer. */
   for (; count; kept[--count] = NULL)
      references = IUnknown_Release(kept[count - 1]);
   return references;
}
