/* SPDX-License-Identifier: MIT */

/* Blocks must nest, and since calls are expanded in place, the expansion must be small enough. */

#include "shader/sm4/program.h"

#include "util/macros.h"

struct walk {
   struct shader *shader;
   struct sm4_routine *routine;
   unsigned outer_depth, depth;
   uint8_t open[SM4_MAX_NESTING]; /* each block's latest if, else, loop, switch or case */
   bool has_default[SM4_MAX_NESTING];
   unsigned *tables_tried;
   struct error *error;
};

/* Bounds the time spent on fcall, each of which has a choice of tables. */
#define MAX_TABLES_TRIED (1u << 22)

static bool measure(const struct walk *caller, struct sm4_routine *routine);

struct sm4_routine *
sm4_find_routine(const struct shader *shader, enum sm4_file file, uint32_t id)
{
   bool is_label = file == SM4_FILE_LABEL;

   if (id >= (is_label ? shader->labels.count : shader->bodies.count))
      return NULL;

   struct sm4_routine *routine = is_label ? &shader->labels.items[id] : &shader->bodies.items[id];
   return routine->start ? routine : NULL;
}

struct sm4_routine *
sm4_find_method(const struct shader *shader, uint32_t table, uint32_t site)
{
   if (table >= shader->tables.count || site >= shader->tables.items[table].count)
      return NULL;
   return sm4_find_routine(shader, SM4_FILE_FUNCTION_BODY, shader->tables.items[table].items[site]);
}

uint32_t
sm4_call_slots(const struct shader *shader, const struct sm4_operand *operand, uint32_t *first)
{
   uint32_t end = shader->interfaces[operand->index[0].offset].end;

   *first = operand->index[0].offset;
   if (operand->index[1].address)
      return end;

   *first += MIN2(operand->index[1].offset, SHADER_INTERFACES);
   return *first < end ? *first + 1 : *first;
}

static bool
reach_depth(struct walk *w, unsigned depth)
{
   if (w->outer_depth + depth > SM4_MAX_NESTING)
      return error_set(w->error, "blocks and calls nest more than %d deep", SM4_MAX_NESTING);

   w->routine->nesting = MAX2(w->routine->nesting, depth);
   return true;
}

static bool
add_size(struct walk *w, uint32_t instructions, uint32_t branches)
{
   w->routine->instructions += instructions;
   w->routine->branches += branches;

   bool too_long = w->routine->instructions > SM4_MAX_INSTRUCTIONS;
   if (too_long || w->routine->branches > SM4_MAX_BRANCHES)
      return error_set(w->error, "with its calls expanded, the shader has more than %d %s",
                       too_long ? SM4_MAX_INSTRUCTIONS : SM4_MAX_BRANCHES,
                       too_long ? "instructions" : "branches");
   return true;
}

static bool
is_branch(enum sm4_opcode opcode)
{
   return sm4_opcodes[opcode].suffixes & SM4_SUFFIXES_TEST || opcode == SM4_OP_LOOP ||
          opcode == SM4_OP_SWITCH || opcode == SM4_OP_CASE || opcode == SM4_OP_BREAK ||
          opcode == SM4_OP_CONTINUE;
}

static bool
measure_callee(struct walk *w, struct sm4_routine *callee)
{
   if (callee->measuring)
      return error_set(w->error, "a subroutine calls itself");

   return reach_depth(w, w->depth + 1) && (callee->measured || measure(w, callee)) &&
          reach_depth(w, w->depth + 1 + callee->nesting);
}

static bool
walk_call(struct walk *w, const struct sm4_operand *label)
{
   struct sm4_routine *callee = sm4_find_routine(w->shader, label->file, label->index[0].offset);

   if (!callee)
      return error_set(w->error, "the label l%u is not defined", label->index[0].offset);
   return measure_callee(w, callee) && add_size(w, callee->instructions, callee->branches);
}

static bool
walk_interface_call(struct walk *w, const struct sm4_instruction *instruction)
{
   uint32_t first, end = sm4_call_slots(w->shader, &instruction->operands[0], &first);
   uint32_t site = instruction->words[0];

   if (first == end)
      return error_set(w->error, "fcall reaches past its array of interfaces");

   for (uint32_t slot = first; slot < end; slot++) {
      const struct sm4_list *tables = &w->shader->interfaces[slot].tables;
      uint32_t instructions = 1, branches = 0;

      *w->tables_tried += tables->count;
      if (*w->tables_tried > MAX_TABLES_TRIED)
         return error_set(w->error, "interface calls have more than %u targets", MAX_TABLES_TRIED);

      for (uint32_t i = 0; i < tables->count; i++) {
         struct sm4_routine *method = sm4_find_method(w->shader, tables->items[i], site);
         if (!method)
            return error_set(w->error, "ft%u has no function body for call site %u",
                             tables->items[i], site);
         if (!measure_callee(w, method))
            return false;
         instructions = MAX2(instructions, method->instructions);
         branches = MAX2(branches, method->branches);
      }
      if (!add_size(w, instructions, branches + 1))
         return false;
   }
   return true;
}

static bool
is_inside(const struct walk *w, enum sm4_opcode block)
{
   for (unsigned i = 0; i < w->depth; i++) {
      if (w->open[i] == block)
         return true;
   }
   return false;
}

static bool
fail_misplaced(const struct walk *w, enum sm4_opcode opcode, const char *needed)
{
   return error_set(w->error, "%s has no matching %s", sm4_opcodes[opcode].name, needed);
}

static bool
walk_case(struct walk *w, enum sm4_opcode opcode, enum sm4_opcode innermost)
{
   if (innermost != SM4_OP_SWITCH && innermost != SM4_OP_CASE)
      return fail_misplaced(w, opcode, "switch");
   if (opcode == SM4_OP_DEFAULT && w->has_default[w->depth - 1])
      return error_set(w->error, "a switch has two defaults");

   w->open[w->depth - 1] = SM4_OP_CASE;
   w->has_default[w->depth - 1] |= opcode == SM4_OP_DEFAULT;
   w->depth -= opcode == SM4_OP_ENDSWITCH;
   return true;
}

static bool
walk_instruction(struct walk *w, const struct sm4_instruction *instruction)
{
   enum sm4_opcode opcode = instruction->opcode;
   enum sm4_opcode innermost = w->depth ? w->open[w->depth - 1] : SM4_OP_NOP;

   if (opcode == SM4_OP_CASE || opcode == SM4_OP_DEFAULT || opcode == SM4_OP_ENDSWITCH)
      return walk_case(w, opcode, innermost);

   switch (opcode) {
   case SM4_OP_IF:
   case SM4_OP_LOOP:
   case SM4_OP_SWITCH:
      if (!reach_depth(w, w->depth + 1))
         return false;
      w->has_default[w->depth] = false;
      w->open[w->depth++] = opcode;
      return true;
   case SM4_OP_ELSE:
      if (innermost != SM4_OP_IF)
         return fail_misplaced(w, opcode, "if");
      w->open[w->depth - 1] = SM4_OP_ELSE;
      return true;
   case SM4_OP_ENDIF:
      w->depth--;
      return innermost == SM4_OP_IF || innermost == SM4_OP_ELSE || fail_misplaced(w, opcode, "if");
   case SM4_OP_ENDLOOP:
      w->depth--;
      return innermost == SM4_OP_LOOP || fail_misplaced(w, opcode, "loop");
   case SM4_OP_BREAK:
   case SM4_OP_BREAKC:
      return is_inside(w, SM4_OP_LOOP) || is_inside(w, SM4_OP_SWITCH) ||
             is_inside(w, SM4_OP_CASE) || fail_misplaced(w, opcode, "loop or switch");
   case SM4_OP_CONTINUE:
   case SM4_OP_CONTINUEC:
      return is_inside(w, SM4_OP_LOOP) || fail_misplaced(w, opcode, "loop");
   case SM4_OP_RET:
   case SM4_OP_RETC:
      w->routine->returns_early |= w->depth || opcode == SM4_OP_RETC;
      return true;
   case SM4_OP_CALL:
   case SM4_OP_CALLC:
      return walk_call(w, &instruction->operands[instruction->operand_count - 1]);
   case SM4_OP_FCALL:
      return walk_interface_call(w, instruction);
   default:
      return true;
   }
}

static bool
measure(const struct walk *caller, struct sm4_routine *routine)
{
   struct walk w = {
      .shader = caller->shader,
      .routine = routine,
      .outer_depth = caller->routine->start ? caller->outer_depth + caller->depth + 1 : 0,
      .tables_tried = caller->tables_tried,
      .error = caller->error,
   };
   struct cursor cursor = sm4_routine_cursor(w.shader, routine);
   struct sm4_instruction instruction;

   routine->measuring = true;
   while (sm4_routine_continues(&cursor)) {
      if (!sm4_decode(&cursor, &instruction, w.error) ||
          !add_size(&w, 1, is_branch(instruction.opcode)) || !walk_instruction(&w, &instruction))
         return false;
   }
   routine->measuring = false;
   routine->measured = true;

   if (w.depth) {
      enum sm4_opcode open = w.open[w.depth - 1];
      return error_set(w.error, "%s is never closed",
                       sm4_opcodes[open == SM4_OP_CASE ? SM4_OP_SWITCH : open].name);
   }
   return true;
}

bool
sm4_check_flow(struct shader *shader, struct error *error)
{
   struct sm4_routine whole = {0};
   unsigned tables_tried = 0;
   struct walk w = {shader, &whole, .tables_tried = &tables_tried, .error = error};

   for (unsigned i = 0; i < shader->phases.count; i++) {
      struct sm4_routine *routine = &shader->phases.items[i].routine;
      if (!measure(&w, routine) || !add_size(&w, routine->instructions, routine->branches))
         return false;
   }
   return true;
}
