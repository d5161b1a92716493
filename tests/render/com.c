/* SPDX-License-Identifier: MIT */

#include "render/com.h"

void
com_check(HRESULT result, const char *method)
{
   if (result != S_OK)
      fail("%s gave 0x%08x", method, (unsigned)result);
}

void
com_release_all(void)
{
   const unsigned references = release_kept();

   if (references)
      fail("the device is left with %u references", references);
}
