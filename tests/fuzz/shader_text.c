/* SPDX-License-Identifier: MIT */

/* Shader text of any model, to a container and back. */

#include <stdlib.h>

#include "shader/text.h"

#include "fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes)
{
   struct shader_code code;
   struct error error;

   if (shader_assemble_numbered((const char *)data, size_bytes, 1, SHADER_CONTAINER, &code,
                                &error)) {
      free(shader_disassemble(code.tokens, code.count * sizeof(uint32_t), &error));
      free(code.tokens);
   }
   return 0;
}
