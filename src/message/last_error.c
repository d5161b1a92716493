/* SPDX-License-Identifier: MIT */

#include "message/last_error.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local struct {
   struct error error;
   HRESULT result;
   unsigned count;
   uint64_t mark;
} last;

static _Atomic uint64_t marks;

void
last_error_deliver(const struct message *message)
{
   /* The text may be the last one already. */
   if (message->text != last.error.message)
      snprintf(last.error.message, sizeof(last.error.message), "%s", message->text);
   last.result = message->result;
   last.count++;
   last.mark = ++marks;
   message_deliver(message);
}

bool
last_error_set(HRESULT result, const char *format, ...)
{
   struct error error;
   va_list arguments;

   /* An argument may be the last message. */
   va_start(arguments, format);
   vsnprintf(error.message, sizeof(error.message), format, arguments);
   va_end(arguments);

   last_error_deliver(&(struct message){MESSAGE_CALL_FAILED, NULL, result, error.message});
   return false;
}

bool
last_error_set_from(HRESULT result, const struct error *error)
{
   return last_error_set(error->no_memory ? E_OUTOFMEMORY : result, "%s", error->message);
}

bool
last_error_set_entry(HRESULT result, const char *name)
{
   return result == E_OUTOFMEMORY ? last_error_set(result, "%s: out of memory", name)
                                  : last_error_set(result, "%s failed with 0x%08x", name, result);
}

unsigned
last_error_count(void)
{
   return last.count;
}

uint64_t
last_error_mark(void)
{
   return marks;
}

bool
last_error_is_after(uint64_t mark)
{
   return marks != mark && last.mark > mark && FAILED(last.result);
}

HRESULT
weft_last_result(void)
{
   return last.result;
}

const char *
weft_last_error(void)
{
   return last.error.message;
}

void
weft_clear_error(void)
{
   last.result = S_OK;
   last.error.message[0] = '\0';
}
