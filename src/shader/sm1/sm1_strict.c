/* SPDX-License-Identifier: MIT */

/* The lines of a shader's instructions, by which strict mode's findings name them. */

#include "shader/sm1/sm1_translate.h"

static bool
has_line(const struct sm1_instruction *instruction)
{
   const enum sm1_opcode opcode = instruction->form->opcode;

   return opcode != SM1_DCL && opcode != SM1_DEF && opcode != SM1_DEFI && opcode != SM1_DEFB &&
          opcode != SM1_END;
}

void
sm1_strict_begin(struct sm1_translator *t)
{
   const struct sm1_shader *shader = t->shader;
   struct buffer listing = {0};

   t->lines = rzalloc_array(t->b->shader, unsigned, shader->instruction_count);
   for (unsigned i = 0, line = 0; t->lines && i < shader->instruction_count; i++) {
      if (has_line(&shader->instructions[i])) {
         t->lines[i] = ++line;
         sm1_print_instruction(&listing, shader->version, &shader->instructions[i]);
      }
   }
   probe_set_listing(t->b, &listing);
}

void
sm1_strict_instruction(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   if (t->lines)
      probe_instruction(t->b, t->lines[instruction - t->shader->instructions], false);
}

void
sm1_strict_last_writer(struct sm1_translator *t, enum sm1_file file, unsigned index)
{
   for (unsigned i = t->lines ? t->shader->instruction_count : 0; i--;) {
      const struct sm1_instruction *instruction = &t->shader->instructions[i];

      if (has_line(instruction) && sm1_is_destination(*instruction->form->operands) &&
          instruction->destination.file == file && instruction->destination.index == index) {
         sm1_strict_instruction(t, instruction);
         return;
      }
   }
   probe_instruction(t->b, 0, false);
}
