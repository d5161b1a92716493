/* SPDX-License-Identifier: MIT */

/* Bytecode of models 1 to 3: its listing must assemble to the same listing, and it must translate.
 */

#include <stdlib.h>
#include <string.h>

#include "util/ralloc.h"

#include "shader/sm1/sm1.h"
#include "shader/text.h"
#include "vgpu/vgpu.h"

#include "fuzz.h"

/* Reserved bits are not printed, so the tokens themselves may differ. */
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

   char *again = shader_disassemble(code.tokens, code.count * sizeof(uint32_t), &error);
   if (!again || strcmp(text, again) != 0)
      abort();
   free(again);
   free(code.tokens);
   free(text);
}

/* The last bytes, which may lie past the end token, choose the textures. */
static void
translate(const struct sm1_shader *shader, const uint8_t *last, struct pipe_screen *screen)
{
   struct sm1_state state = {.points = last[0] & 1};
   memset(state.pixel_textures, last[1], sizeof(state.pixel_textures));
   memset(state.vertex_textures, last[1], sizeof(state.vertex_textures));

   if (sm1_shader_info(shader)->pixel) {
      struct sm1_pixel_key key;
      sm1_pixel_key_init(&key, shader, &state);
      ralloc_free(sm1_pixel_to_nir(shader, &key, screen));
   } else {
      struct sm1_signature varyings = {3, {last[2], last[3], SM1_SEMANTIC_FOG_FACTOR}};
      struct sm1_vertex_key key;
      sm1_vertex_key_init(&key, shader, &state, &varyings);
      ralloc_free(sm1_vertex_to_nir(shader, &key, screen));
   }
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_bytes)
{
   static struct pipe_screen *screen;
   if (size_bytes < 4 || data[3] != 0xff)
      return 0;
   if (!screen)
      screen = vgpu_create_for_direct3d();

   check_round_trip(data, size_bytes);

   struct error error;
   struct sm1_shader *shader = sm1_shader_create(data, size_bytes, &error);
   if (shader)
      translate(shader, data + size_bytes - 4, screen);
   sm1_shader_destroy(shader);
   return 0;
}
