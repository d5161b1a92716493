/* SPDX-License-Identifier: MIT */

/* Instructions from tokens and back. */

#include "shader/buffer.h"
#include "shader/sm1/sm1_code.h"

#define INSTRUCTION_PREDICATED (1u << 28)
#define INSTRUCTION_COISSUE    (1u << 30)
#define INSTRUCTION_RESERVED   0xa0000000u
#define PARAMETER              (1u << 31)
#define PARAMETER_RELATIVE     (1u << 13)
#define BANK_REGISTERS         2048u

/* Model 1 has neither lengths in its instruction tokens nor tokens for indices. */
static bool
is_model_1(const struct sm1_version *version)
{
   return version->model & (SM1_VS_1_1 | SM1_PS_1);
}

static unsigned
token_file(uint32_t token)
{
   return (token >> 28 & 7) | (token >> 8 & 0x18);
}

static uint32_t
register_token(unsigned file, unsigned index)
{
   if (file == SM1_FILE_FLOAT && index >= BANK_REGISTERS)
      file = SM1_FILE_FLOAT_BANK_1 + index / BANK_REGISTERS - 1;
   return PARAMETER | (file & 7) << 28 | (file & 0x18) << 8 | index % BANK_REGISTERS;
}

/* Returns whether the tokens are all marked as parameters. */
static bool
decode_operand(const struct sm1_version *version, struct cursor *cursor, bool destination,
               struct sm1_operand *operand)
{
   uint32_t token = cursor_read(cursor);
   operand->file = token_file(token);
   operand->index = token % BANK_REGISTERS;
   if (operand->file >= SM1_FILE_FLOAT_BANK_1 && operand->file <= SM1_FILE_FLOAT_BANK_3) {
      operand->index += (operand->file - SM1_FILE_FLOAT_BANK_1 + 1) * BANK_REGISTERS;
      operand->file = SM1_FILE_FLOAT;
   }

   if (destination) {
      operand->mask = token >> 16 & 15;
      operand->flags = token >> 20 & 7;
      operand->shift = (int8_t)((int)(token >> 24 & 7) - (int)(token >> 24 & 8));
   } else {
      operand->swizzle = token >> 16 & 0xff;
      operand->modifier = token >> 24 & 15;
   }

   operand->relative = token & PARAMETER_RELATIVE;
   operand->address_file = SM1_FILE_ADDRESS;
   if (operand->relative && !is_model_1(version)) {
      uint32_t address = cursor_read(cursor);
      operand->address_file = token_file(address);
      operand->address_swizzle = address >> 16 & 0xff;
      token &= address;
   }
   return token & PARAMETER;
}

static void
encode_operand(const struct sm1_version *version, const struct sm1_operand *operand,
               bool destination, struct buffer *tokens)
{
   uint32_t token = register_token(operand->file, operand->index);
   if (destination)
      token |= operand->mask << 16 | operand->flags << 20 | (operand->shift & 15) << 24;
   else
      token |= operand->swizzle << 16 | operand->modifier << 24;
   buffer_token(tokens, token | (operand->relative ? PARAMETER_RELATIVE : 0));

   if (operand->relative && !is_model_1(version))
      buffer_token(tokens,
                   register_token(operand->address_file, 0) | operand->address_swizzle << 16);
}

static const struct sm1_form *
find_form(const struct sm1_version *version, unsigned opcode, unsigned control, struct error *error)
{
   const struct sm1_form *known = NULL;
   bool in_model = false;
   for (const struct sm1_form *form = sm1_forms; form->name; form++) {
      if (form->opcode != opcode)
         continue;
      known = known ? known : form;
      if (!(form->models & version->model))
         continue;
      in_model = true;
      if (form->control == SM1_CONTROL_COMPARES ? control < 16 && sm1_comparison_words[control]
                                                : control == form->control)
         return form;
   }

   if (!known)
      error_set(error, "unknown opcode %u", opcode);
   else if (!in_model)
      error_set(error, "%s has no instruction %s", version->name, known->name);
   else
      error_set(error, "%s: unknown control %u", known->name, control);
   return NULL;
}

static bool
decode_operands(const struct sm1_version *version, struct cursor *cursor,
                struct sm1_instruction *instruction)
{
   bool marked = true;
   uint32_t *literal = instruction->literals;
   for (const char *role = instruction->form->operands; *role; role++) {
      if (*role == 'U') {
         uint32_t token = cursor_read(cursor);
         instruction->usage = token & 31;
         instruction->usage_index = token >> 16 & 15;
         instruction->dimension = token >> 27 & 15;
      } else if (sm1_is_literal(*role)) {
         *literal++ = cursor_read(cursor);
      } else if (sm1_is_destination(*role)) {
         marked &= decode_operand(version, cursor, true, &instruction->destination);

         /* The documentation puts the predicate last, but Microsoft's compiler puts it here. */
         if (instruction->predicated)
            marked &= decode_operand(version, cursor, false, &instruction->predicate);
      } else {
         marked &= decode_operand(version, cursor, false,
                                  &instruction->sources[instruction->source_count++]);
      }
   }
   return marked;
}

bool
sm1_decode(const struct sm1_version *version, struct cursor *cursor,
           struct sm1_instruction *instruction, struct error *error)
{
   if (!cursor_left(cursor))
      return error_set(error, "the shader has no end token");

   uint32_t token = cursor_read(cursor);
   unsigned opcode = token & 0xffff;
   *instruction = (struct sm1_instruction){0};
   if (opcode == SM1_COMMENT && !(token & PARAMETER)) {
      instruction->form = find_form(version, opcode, 0, error);
      instruction->comment = cursor_take(cursor, token >> 16);
      return !cursor->overrun || error_set(error, "a comment runs past the end");
   }
   if (token & INSTRUCTION_RESERVED)
      return error_set(error, "0x%08x is not an instruction", token);

   instruction->control = token >> 16 & 0xff;
   instruction->coissue = token & INSTRUCTION_COISSUE;
   instruction->predicated = token & INSTRUCTION_PREDICATED;
   instruction->form = find_form(version, opcode, instruction->control, error);
   if (!instruction->form)
      return false;

   const char *name = instruction->form->name;
   size_t start = cursor->position;
   bool marked = decode_operands(version, cursor, instruction);
   if (cursor->overrun)
      return error_set(error, "%s runs past the end", name);
   if (!marked)
      return error_set(error, "%s has too few operands", name);

   unsigned length = token >> 24 & 15;
   if (!is_model_1(version) && length != cursor->position - start) {
      return error_set(error, "%s claims %u tokens but has %zu", name, length,
                       cursor->position - start);
   }
   return sm1_check(version, instruction, error);
}

void
sm1_encode(const struct sm1_version *version, const struct sm1_instruction *instruction,
           struct buffer *tokens)
{
   size_t head = buffer_token(tokens, instruction->form->opcode | instruction->control << 16 |
                                         (instruction->coissue ? INSTRUCTION_COISSUE : 0) |
                                         (instruction->predicated ? INSTRUCTION_PREDICATED : 0));
   const uint32_t *literal = instruction->literals;
   const struct sm1_operand *source = instruction->sources;
   for (const char *role = instruction->form->operands; *role; role++) {
      if (*role == 'U') {
         buffer_token(tokens, PARAMETER | instruction->usage | instruction->usage_index << 16 |
                                 instruction->dimension << 27);
      } else if (sm1_is_literal(*role)) {
         buffer_token(tokens, *literal++);
      } else if (sm1_is_destination(*role)) {
         encode_operand(version, &instruction->destination, true, tokens);
         if (instruction->predicated)
            encode_operand(version, &instruction->predicate, false, tokens);
      } else {
         encode_operand(version, source++, false, tokens);
      }
   }
   if (!is_model_1(version))
      buffer_token_or(tokens, head, (uint32_t)(buffer_token_count(tokens) - head - 1) << 24);
}
