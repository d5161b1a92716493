/* SPDX-License-Identifier: MIT */

#include "shader/shader.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/debug.h"
#include "shader/sm4/container.h"
#include "shader/sm4/program.h"

static bool
accept_instruction(struct shader *shader, struct sm4_instruction *instruction, size_t next_token,
                   struct error *error)
{
   const struct sm4_opcode_info *opcode = &sm4_opcodes[instruction->opcode];
   const struct shader_summary *info = &shader->info;

   if (!(opcode->stages & 1 << info->stage))
      return error_set(error, "not allowed in a %s shader", name_of(sm4_stages, info->stage));
   if (opcode->model > 10 * info->major + info->minor)
      return error_set(error, "needs shader model %u.%u", opcode->model / 10, opcode->model % 10);

   if (sm4_is_declaration(instruction->opcode) || sm4_starts_routine(instruction->opcode))
      return sm4_declare(shader, instruction, next_token, error);

   sm4_split_feedback(instruction);
   return sm4_check_instruction(shader, instruction, error);
}

static bool
validate(struct shader *shader, struct error *error)
{
   struct sm4_instruction instruction;
   struct sm4_version version;
   struct cursor cursor;

   if (!sm4_decode_header(shader->code.tokens, shader->code.count, &version, &cursor, error))
      return false;

   shader->info = (struct shader_summary){version.stage, version.major, version.minor};
   if (!sm4_begin_declarations(shader, error))
      return false;

   while (cursor_left(&cursor)) {
      size_t start = cursor.position;

      if (!sm4_decode(&cursor, &instruction, error))
         return false;

      const char *name = sm4_opcodes[instruction.opcode].name;
      if (!accept_instruction(shader, &instruction, cursor.position, error))
         return error_prefix(error, "token %zu: %s", start, name);
   }
   return sm4_finish_declarations(shader, error) && sm4_check_flow(shader, error);
}

static void
print_listing(const void *code, size_t size_bytes)
{
   struct error error;
   char *listing = shader_disassemble(code, size_bytes, &error);

   if (listing)
      fputs(listing, stderr);
   free(listing);
}

struct shader *
shader_create(const void *code, size_t size_bytes, struct error *error)
{
   struct shader *shader = calloc(1, sizeof(*shader));
   if (!shader) {
      error_no_memory(error);
      return NULL;
   }

   if (debug_enabled(DEBUG_FLAG_SHADERS))
      print_listing(code, size_bytes);

   if (!container_copy_tokens(code, size_bytes, &shader->code, error) || !validate(shader, error)) {
      shader_destroy(shader);
      return NULL;
   }
   return shader;
}

void
shader_destroy(struct shader *shader)
{
   if (!shader)
      return;

   free(shader->tables.items);
   free(shader->bodies.items);
   free(shader->labels.items);
   free(shader->phases.items);
   free(shader->shared.items);
   free(shader->indexable_temps.items);
   free(shader->code.tokens);
   free(shader);
}

const struct shader_summary *
shader_get_summary(const struct shader *shader)
{
   return &shader->info;
}
