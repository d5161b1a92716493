/* SPDX-License-Identifier: MIT */

#include "message/message.h"

#include <limits.h>
#include <stdio.h>

#include "base/debug.h"
#include "base/error.h"
#include "base/standard_error.h"

/* One with neither "always" nor a flag is never printed: whoever made the call decides. */
static const struct kind {
   enum message_severity severity;
   bool always;
   enum debug_flag flag;
   bool continues_call; /* the call's name is the subject of the text, so no colon follows it */
} kinds[] = {
   [MESSAGE_CALL_FAILED] = {MESSAGE_ERROR},
   [MESSAGE_DRIVER_FAILED] = {MESSAGE_ERROR},
   [MESSAGE_DRIVER_BUSY] = {MESSAGE_INFO},
   [MESSAGE_CALL_REJECTED] = {MESSAGE_ERROR, .flag = DEBUG_FLAG_ERRORS},
   [MESSAGE_NOT_OFFERED] = {MESSAGE_INFO, .flag = DEBUG_FLAG_INFO},
   [MESSAGE_STILL_DRAWING] = {MESSAGE_INFO, .flag = DEBUG_FLAG_INFO},
   [MESSAGE_NOT_IMPLEMENTED] = {MESSAGE_ERROR, .always = true, .continues_call = true},
   [MESSAGE_PICTURE_INCOMPLETE] = {MESSAGE_WARNING, .always = true},
   [MESSAGE_NO_WINDOW] = {MESSAGE_WARNING, .always = true},
   [MESSAGE_WORK_LOST] = {MESSAGE_ERROR, .always = true, .continues_call = true},
   [MESSAGE_DEVICE_REMOVED] = {MESSAGE_ERROR, .always = true},
   [MESSAGE_BAD_SHADER_TEXT] = {MESSAGE_ERROR, .always = true},
   [MESSAGE_BRIDGE_FAILED] = {MESSAGE_ERROR, .always = true},
   [MESSAGE_BAD_VARIABLE] = {MESSAGE_WARNING, .always = true},
   [MESSAGE_CAPTURE_FAILED] = {MESSAGE_WARNING, .always = true},
   [MESSAGE_CALL_NOT_CAPTURED] = {MESSAGE_WARNING, .always = true, .continues_call = true},
   [MESSAGE_SAMPLER_CHOSEN] = {MESSAGE_INFO, .flag = DEBUG_FLAG_SAMPLERS},
};

enum message_severity
message_severity(enum message_id id)
{
   return kinds[id].severity;
}

static bool
is_printed(enum message_id id)
{
   return kinds[id].always || (kinds[id].flag && debug_enabled(kinds[id].flag));
}

void
message_deliver(const struct message *message)
{
   if (is_printed(message->id)) {
      const char *joint = kinds[message->id].continues_call ? " " : ": ";

      standard_error_print("weft: %s%s%s\n", message->call ? message->call : "",
                           message->call ? joint : "", message->text);
   }
   if (message->on_error && message_severity(message->id) == MESSAGE_ERROR)
      message->on_error(message->user, message->result, message->text);
}

void
message_send_v(enum message_id id, const char *call, int32_t result, const char *format,
               va_list arguments)
{
   if (!is_printed(id))
      return;

   /* Room for a file's name and a cause. */
   char text[PATH_MAX + sizeof(struct error)];

   vsnprintf(text, sizeof(text), format, arguments);
   message_deliver(&(struct message){id, call, result, text});
}

void
message_send(enum message_id id, const char *call, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   message_send_v(id, call, 0, format, arguments);
   va_end(arguments);
}
