/* SPDX-License-Identifier: MIT */

#include "runtime/com/com.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/debug.h"
#include "base/error.h"

HRESULT
com_reject(HRESULT result, const char *method, const char *format, ...)
{
   struct error error;
   va_list arguments;

   if (!debug_enabled(DEBUG_FLAG_ERRORS))
      return result;

   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);
   fprintf(stderr, "weft: %s: %s\n", method, error.message);
   return result;
}

HRESULT
com_unimplemented(const char *method)
{
   static _Atomic(const char *) reported[128];

   for (size_t i = 0; i < COM_COUNT(reported); i++) {
      const char *other = NULL;

      if (atomic_compare_exchange_strong(&reported[i], &other, method))
         break;
      if (other == method)
         return E_NOTIMPL;
   }
   fprintf(stderr, "weft: %s is not implemented\n", method);
   return E_NOTIMPL;
}
