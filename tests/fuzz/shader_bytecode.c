/* SPDX-License-Identifier: MIT */

/* Bytecode of models 4 and 5: its listing must assemble to the same tokens, and it must translate.
 */

#include <stdlib.h>
#include <string.h>

#include "util/ralloc.h"

#include "shader/shader.h"
#include "shader/text.h"
#include "vgpu/vgpu.h"

#include "fuzz.h"

static void
check_round_trip(const uint8_t *data, size_t size_bytes)
{
   struct shader_code code;
   struct error error;

   char *text = shader_disassemble(data, size_bytes, &error);
   if (!text)
      return;

   if (!shader_assemble(text, strlen(text), SHADER_TOKENS, &code, &error))
      abort();
   if (memcmp(data, "DXBC", 4) != 0 &&
       memcmp(data, code.tokens, code.count * sizeof(uint32_t)) != 0)
      abort();
   free(code.tokens);
   free(text);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes)
{
   static const struct shader_class_instance instances[SHADER_INTERFACES];
   static struct pipe_screen *screen;
   struct error error;

   /* Models 1 to 3 have a target of their own. */
   if (size_bytes < 4 || data[3] == 0xff)
      return 0;
   if (!screen)
      screen = vgpu_create_for_direct3d();

   check_round_trip(data, size_bytes);

   struct shader *shader = shader_create(data, size_bytes, &error);
   if (shader) {
      struct shader_key key = {.class_instances = instances};
      ralloc_free(shader_translate(shader, &key, screen, &error));
   }
   shader_destroy(shader);
   return 0;
}
