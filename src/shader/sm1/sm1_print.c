/* SPDX-License-Identifier: MIT */

#include "shader/sm1/sm1_code.h"
#include "shader/sm1/sm1_text.h"

#define COMMENT_TOKENS_PER_LINE 6
#define MAX_INDENT_LEVELS       16

static const char channels[] = "xyzw";

static void
print_swizzle(struct buffer *text, unsigned swizzle)
{
   if (swizzle == SM1_SWIZZLE_IDENTITY)
      return;
   unsigned count = swizzle == (swizzle & 3) * 0x55 ? 1 : 4;
   buffer_printf(text, ".");
   for (unsigned i = 0; i < count; i++)
      buffer_printf(text, "%c", channels[sm1_swizzle_channel(swizzle, i)]);
}

static void
print_operand(struct buffer *text, const struct sm1_version *version,
              const struct sm1_operand *operand, bool destination)
{
   const struct sm1_register_range *range = sm1_find_register(version, operand);
   const struct sm1_modifier_syntax *syntax = &sm1_modifiers[operand->modifier];
   buffer_printf(text, "%s%s", syntax->prefix, range->name);
   if (range->count)
      buffer_printf(text, "%u", operand->index);
   buffer_printf(text, "%s", syntax->suffix);

   if (operand->relative) {
      buffer_printf(text, "[%s", operand->address_file == SM1_FILE_LOOP ? "aL" : "a0");
      print_swizzle(text, operand->address_swizzle);
      buffer_printf(text, "]");
   }

   if (!destination) {
      print_swizzle(text, operand->swizzle);
   } else if (operand->mask != SM1_MASK_ALL) {
      buffer_printf(text, ".");
      for (unsigned i = 0; i < 4; i++) {
         if (operand->mask & 1 << i)
            buffer_printf(text, "%c", channels[i]);
      }
   }
}

static void
print_usage(struct buffer *text, const struct sm1_version *version,
            const struct sm1_instruction *instruction)
{
   unsigned file = instruction->destination.file;
   bool has_semantic = (version->model & (SM1_VS | SM1_PS_3_0)) &&
                       (file == SM1_FILE_INPUT || file == SM1_FILE_OUTPUT);
   if (instruction->dimension)
      buffer_printf(text, "_%s", sm1_dimension_words[instruction->dimension]);
   if (has_semantic || instruction->usage || instruction->usage_index)
      buffer_printf(text, "_%s", sm1_usage_words[instruction->usage]);
   if (instruction->usage_index)
      buffer_printf(text, "%u", instruction->usage_index);
}

static void
print_mnemonic(struct buffer *text, const struct sm1_version *version,
               const struct sm1_instruction *instruction)
{
   if (instruction->predicated) {
      buffer_printf(text, "(");
      print_operand(text, version, &instruction->predicate, false);
      buffer_printf(text, ") ");
   }
   buffer_printf(text, "%s%s", instruction->coissue ? "+" : "", instruction->form->name);
   if (instruction->form->opcode == SM1_DCL)
      print_usage(text, version, instruction);
   if (instruction->form->control == SM1_CONTROL_COMPARES)
      buffer_printf(text, "_%s", sm1_comparison_words[instruction->control]);
   if (instruction->destination.shift)
      buffer_printf(text, "_%s", sm1_shift_words[instruction->destination.shift & 15]);
   for (unsigned flag = 1; flag <= SM1_RESULT_CENTROID; flag <<= 1) {
      if (instruction->destination.flags & flag)
         buffer_printf(text, "_%s", sm1_flag_words[flag]);
   }
}

void
sm1_print_instruction(struct buffer *text, const struct sm1_version *version,
                      const struct sm1_instruction *instruction)
{
   print_mnemonic(text, version, instruction);

   const uint32_t *literal = instruction->literals;
   const struct sm1_operand *source = instruction->sources;
   const char *separator = " ";
   for (const char *role = instruction->form->operands; *role; role++) {
      if (*role == 'U')
         continue;
      buffer_printf(text, "%s", separator);
      separator = ", ";
      if (*role == 'F')
         buffer_print_float(text, *literal++);
      else if (*role == 'B' && *literal <= 1)
         buffer_printf(text, "%s", *literal ? "true" : "false");
      else if (sm1_is_literal(*role))
         buffer_printf(text, "%d", (int32_t)*literal++);
      else if (sm1_is_destination(*role))
         print_operand(text, version, &instruction->destination, true);
      else
         print_operand(text, version, source++, false);
   }

   /* Microsoft's listings drop comments, but programs read their constant tables from them. */
   struct cursor comment = instruction->comment;
   for (unsigned i = 1; cursor_left(&comment); i++) {
      buffer_printf(text, "%s0x%08x", separator, cursor_read(&comment));
      separator = i % COMMENT_TOKENS_PER_LINE ? ", " : ",\n        ";
   }
   buffer_printf(text, "\n");
}

bool
sm1_disassemble(const uint32_t *tokens, size_t count, struct buffer *text, struct error *error)
{
   struct cursor cursor = {.tokens = tokens, .end = count};
   const struct sm1_version *version = sm1_version_from_token(cursor_read(&cursor), error);
   if (!version)
      return false;
   buffer_printf(text, "%s\n", version->name);

   for (int depth = 0;;) {
      size_t position = cursor.position;
      struct sm1_instruction instruction;
      if (!sm1_decode(version, &cursor, &instruction, error))
         return error_prefix(error, "token %zu", position);

      enum sm1_opcode op = instruction.form->opcode;
      if (op == SM1_END)
         return buffer_check(text, error);
      if (op == SM1_ELSE || op == SM1_ENDIF || op == SM1_ENDLOOP || op == SM1_ENDREP)
         depth -= depth > 0;
      buffer_printf(text, "%*s", 2 * (depth < MAX_INDENT_LEVELS ? depth : MAX_INDENT_LEVELS), "");
      sm1_print_instruction(text, version, &instruction);
      depth += op == SM1_IF || op == SM1_IFC || op == SM1_ELSE || op == SM1_LOOP || op == SM1_REP;
   }
}
