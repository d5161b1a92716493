/* SPDX-License-Identifier: MIT */

#include "render/com.h"

static struct kept {
   IUnknown *object;
} *kept;
static size_t kept_count;

void
com_check(HRESULT result, const char *method)
{
   if (result != S_OK)
      fail("%s gave 0x%08x", method, (unsigned)result);
}

void *
com_keep(void *object)
{
   APPEND(kept, kept_count, {object});
   return object;
}

void
com_release_all(void)
{
   ULONG references = 0;

   for (; kept_count; kept_count--)
      references = IUnknown_Release(kept[kept_count - 1].object);
   if (references)
      fail("the device is left with %u references", (unsigned)references);
}
