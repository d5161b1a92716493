/* SPDX-License-Identifier: MIT */

#include "runtime/com/com.h"

#include "runtime/layer/layer.h"

HRESULT
com_reject(HRESULT result, const char *method, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   message_send_v(MESSAGE_CALL_REJECTED, method, result, format, arguments);
   va_end(arguments);

   va_start(arguments, format);
   layer_rejected(result, method, format, arguments);
   va_end(arguments);
   return result;
}

HRESULT
com_answer(HRESULT result, const char *method, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   message_send_v(MESSAGE_NOT_OFFERED, method, result, format, arguments);
   va_end(arguments);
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
   message_deliver(
      &(struct message){MESSAGE_NOT_IMPLEMENTED, method, E_NOTIMPL, "is not implemented"});
   return E_NOTIMPL;
}
