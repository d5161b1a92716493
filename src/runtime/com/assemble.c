/* SPDX-License-Identifier: MIT */

#include "weft/runtime.h"

#include <string.h>

#include "message/message.h"
#include "shader/text.h"

void *
weft_runtime_assemble(const char *text, size_t *size_B)
{
   struct shader_code code = {0};
   struct error error;

   if (!shader_assemble(text ? text : "", text ? strlen(text) : 0, SHADER_CONTAINER, &code,
                        &error)) {
      message_send(MESSAGE_BAD_SHADER_TEXT, __func__, "%s", error.message);
      code = (struct shader_code){0};
   }
   if (size_B)
      *size_B = code.count * sizeof(*code.tokens);
   return code.tokens;
}
