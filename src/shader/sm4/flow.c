/* SPDX-License-Identifier: MIT */

/*
 * Control flow. Calls are expanded in place. A switch, and a routine that returns early, become
 * loops that run once, so that every jump is a break or a continue and nesting stays as it was.
 */

#include "shader/sm4/translator.h"

/* Indexed registers make some instructions hundreds of operations long. */
#define MAX_NIR_VALUES (1u << 20)

static struct sm4_block *
push_block(struct sm4_translator *t, enum sm4_opcode kind)
{
   t->blocks[t->depth] = (struct sm4_block){kind};
   return &t->blocks[t->depth++];
}

static struct sm4_block *
innermost(struct sm4_translator *t)
{
   return &t->blocks[t->depth - 1];
}

static nir_variable *
cleared_flag(struct sm4_translator *t, nir_cursor where)
{
   nir_builder b = nir_builder_at(where);
   nir_variable *flag = nir_local_variable_create(b.impl, glsl_bool_type(), NULL);

   nir_store_var(&b, flag, nir_imm_false(&b), 1);
   return flag;
}

/* Returns to a routine, or continues a loop, from inside any number of blocks. */
static void
jump_to(struct sm4_translator *t, enum sm4_opcode kind, bool flag_is_set)
{
   struct sm4_block *target = innermost(t), *crossed = NULL;
   nir_builder *b = t->b;

   for (; target->kind != kind; target--) {
      if (target->loop && !crossed)
         crossed = target;
   }

   if (!crossed) {
      nir_jump(b, kind == SM4_OP_LOOP ? nir_jump_continue : nir_jump_break);
      return;
   }

   if (!target->leaving)
      target->leaving =
         cleared_flag(t, nir_before_block_after_phis(nir_loop_first_block(target->loop)));
   if (!flag_is_set)
      nir_store_var(b, target->leaving, nir_imm_true(b), 1);
   *(kind == SM4_OP_LOOP ? &crossed->passes_continue : &crossed->passes_return) = true;
   nir_jump(b, nir_jump_break);
}

static void
resume_jump(struct sm4_translator *t, enum sm4_opcode kind)
{
   const struct sm4_block *target = innermost(t);

   while (target->kind != kind)
      target--;

   nir_push_if(t->b, nir_load_var(t->b, target->leaving));
   jump_to(t, kind, true);
   nir_pop_if(t->b, NULL);
}

static void
pop_loop(struct sm4_translator *t)
{
   const struct sm4_block block = t->blocks[--t->depth];

   if (block.kind != SM4_OP_LOOP)
      nir_jump(t->b, nir_jump_break);
   nir_pop_loop(t->b, block.loop);

   if (block.passes_return)
      resume_jump(t, SM4_OP_LABEL);
   if (block.passes_continue)
      resume_jump(t, SM4_OP_LOOP);
}

static nir_def *
condition(struct sm4_translator *t)
{
   if (!(sm4_opcodes[t->instruction->opcode].suffixes & SM4_SUFFIXES_TEST))
      return nir_imm_true(t->b);

   nir_def *nonzero = nir_ine_imm(t->b, sm4_scalar(t, 0), 0);
   return t->instruction->controls & SM4_TEST_NONZERO ? nonzero : nir_inot(t->b, nonzero);
}

/* Nothing may follow a jump in NIR, so unless the block ends here, it gets one of its own. */
static void
jump(struct sm4_translator *t, const struct cursor *rest)
{
   enum sm4_opcode opcode = t->instruction->opcode, next = cursor_peek(rest) & SM4_OPCODE_MASK;
   bool is_last = !t->instruction->operand_count &&
                  (next == SM4_OP_ELSE || next == SM4_OP_ENDIF || next == SM4_OP_CASE ||
                   next == SM4_OP_DEFAULT || next == SM4_OP_ENDSWITCH);

   if (!is_last)
      nir_push_if(t->b, condition(t));

   if (opcode == SM4_OP_BREAK || opcode == SM4_OP_BREAKC)
      nir_jump(t->b, nir_jump_break);
   else
      jump_to(t, opcode == SM4_OP_RET || opcode == SM4_OP_RETC ? SM4_OP_LABEL : SM4_OP_LOOP, false);

   if (!is_last)
      nir_pop_if(t->b, NULL);
}

static void
begin_switch(struct sm4_translator *t)
{
   struct sm4_block *block = push_block(t, SM4_OP_SWITCH);

   block->selector = sm4_scalar(t, 0);
   block->matched = nir_local_variable_create(t->b->impl, glsl_bool_type(), NULL);
   nir_store_var(t->b, block->matched, nir_imm_false(t->b), 1);
   block->loop = nir_push_loop(t->b);

   /* Whatever comes before the first case never runs. */
   nir_push_if(t->b, nir_imm_false(t->b));
}

/* An earlier case that matched has either left the switch or is falling through. */
static nir_def *
no_later_case_matches(struct sm4_translator *t, struct cursor rest, nir_def *selector)
{
   struct sm4_instruction later;
   nir_def *none = nir_imm_true(t->b);

   for (unsigned depth = 1; depth && sm4_decode(&rest, &later, t->error);) {
      depth += (later.opcode == SM4_OP_SWITCH) - (later.opcode == SM4_OP_ENDSWITCH);
      if (later.opcode == SM4_OP_CASE && depth == 1)
         none = nir_iand(t->b, none, nir_ine_imm(t->b, selector, later.operands[0].value[0]));
   }
   return none;
}

static void
translate_case(struct sm4_translator *t, const struct cursor *rest)
{
   struct sm4_block *block = innermost(t);
   nir_builder *b = t->b;

   nir_pop_if(b, NULL);
   if (t->instruction->opcode == SM4_OP_ENDSWITCH) {
      pop_loop(t);
      return;
   }

   nir_def *matches = t->instruction->opcode == SM4_OP_CASE
                         ? nir_ieq_imm(b, block->selector, t->instruction->operands[0].value[0])
                         : no_later_case_matches(t, *rest, block->selector);
   matches = nir_ior(b, matches, nir_load_var(b, block->matched));
   nir_store_var(b, block->matched, matches, 1);
   nir_push_if(b, matches);
}

static bool
call(struct sm4_translator *t)
{
   const struct sm4_operand *label = &t->instruction->operands[t->instruction->operand_count - 1];
   nir_if *branch = t->instruction->opcode == SM4_OP_CALLC ? nir_push_if(t->b, condition(t)) : NULL;

   if (!sm4_translate_routine(t, sm4_find_routine(t->shader, label->file, label->index[0].offset)))
      return false;
   if (branch)
      nir_pop_if(t->b, branch);
   return true;
}

static bool
call_method(struct sm4_translator *t, uint32_t slot, uint32_t site)
{
   const struct sm4_list *tables = &t->shader->interfaces[slot].tables;
   uint32_t table = t->key->class_instances[slot].function_table;

   for (uint32_t i = 0; i < tables->count; i++) {
      if (tables->items[i] == table)
         return sm4_translate_routine(t, sm4_find_method(t->shader, table, site));
   }
   return error_set(t->error, "the class ft%u does not implement the interface in slot %u", table,
                    slot);
}

static bool
call_interface(struct sm4_translator *t)
{
   const struct sm4_operand *operand = &t->instruction->operands[0];
   const struct sm4_operand *address = operand->index[1].address;
   uint32_t site = t->instruction->words[0];
   uint32_t first, end = sm4_call_slots(t->shader, operand, &first);
   nir_builder *b = t->b;

   if (!address)
      return call_method(t, first, site);

   nir_def *index = sm4_index_value(t, &operand->index[1]);
   for (uint32_t slot = first; slot < end; slot++) {
      nir_push_if(b, nir_ieq_imm(b, index, slot - first));

      /* Telling the register what it holds here makes the instance's slots constant. */
      if (address->file == SM4_FILE_TEMP) {
         nir_def *known = nir_imm_int(b, (int)(slot - first - operand->index[1].offset));
         nir_store_var(b, t->temps[address->index[0].offset], nir_replicate(b, known, 4),
                       BITFIELD_BIT(address->swizzle[0]));
      }
      if (!call_method(t, slot, site))
         return false;
      nir_pop_if(b, NULL);
   }
   return true;
}

static void
emit_or_cut(struct sm4_translator *t, bool emits, bool cuts)
{
   unsigned stream =
      t->instruction->operand_count ? t->instruction->operands[0].index[0].offset : 0;

   if (emits) {
      sm4_write_vertex(t, stream);
      nir_emit_vertex(t->b, .stream_id = stream);
   }
   if (cuts)
      nir_end_primitive(t->b, .stream_id = stream);
}

static bool
translate_instruction(struct sm4_translator *t, const struct cursor *rest)
{
   nir_builder *b = t->b;

   switch (t->instruction->opcode) {
   case SM4_OP_IF:
      nir_push_if(b, condition(t));
      push_block(t, SM4_OP_IF);
      break;
   case SM4_OP_ELSE:
      nir_push_else(b, NULL);
      break;
   case SM4_OP_ENDIF:
      nir_pop_if(b, NULL);
      t->depth--;
      break;
   case SM4_OP_LOOP:
      push_block(t, SM4_OP_LOOP)->loop = nir_push_loop(b);

      /* NIR would take a loop that does nothing to end. */
      nir_barrier(b, .execution_scope = SCOPE_NONE);
      break;
   case SM4_OP_ENDLOOP:
      pop_loop(t);
      break;
   case SM4_OP_SWITCH:
      begin_switch(t);
      break;
   case SM4_OP_CASE:
   case SM4_OP_DEFAULT:
   case SM4_OP_ENDSWITCH:
      translate_case(t, rest);
      break;
   case SM4_OP_BREAK:
   case SM4_OP_BREAKC:
   case SM4_OP_CONTINUE:
   case SM4_OP_CONTINUEC:
   case SM4_OP_RET:
   case SM4_OP_RETC:
      jump(t, rest);
      break;
   case SM4_OP_CALL:
   case SM4_OP_CALLC:
      return call(t);
   case SM4_OP_FCALL:
      return call_interface(t);
   case SM4_OP_DISCARD:
      nir_terminate_if(b, condition(t));
      break;
   case SM4_OP_EMIT:
   case SM4_OP_EMIT_STREAM:
      emit_or_cut(t, true, false);
      break;
   case SM4_OP_CUT:
   case SM4_OP_CUT_STREAM:
      emit_or_cut(t, false, true);
      break;
   case SM4_OP_EMIT_THEN_CUT:
   case SM4_OP_EMIT_THEN_CUT_STREAM:
      emit_or_cut(t, true, true);
      break;
   default:
      /* What none of these takes is a declaration, a nop, or meant for a debugger. */
      if (!sm4_translate_texture(t) && !sm4_translate_memory(t))
         sm4_translate_arithmetic(t);
      break;
   }
   return true;
}

bool
sm4_translate_routine(struct sm4_translator *t, const struct sm4_routine *routine)
{
   struct cursor cursor = sm4_routine_cursor(t->shader, routine);
   struct sm4_block *block = push_block(t, SM4_OP_LABEL);
   struct sm4_instruction instruction;

   if (routine->returns_early)
      block->loop = nir_push_loop(t->b);

   while (sm4_routine_continues(&cursor) && sm4_decode(&cursor, &instruction, t->error)) {
      if (t->strict)
         sm4_strict_instruction(t, &cursor);
      if (instruction.opcode == SM4_OP_RET && innermost(t) == block)
         break;
      if (t->b->impl->ssa_alloc > MAX_NIR_VALUES)
         return error_set(t->error, "the shader needs more than %u operations", MAX_NIR_VALUES);

      sm4_split_feedback(&instruction);
      t->instruction = &instruction;
      bool translated = translate_instruction(t, &cursor);
      t->instruction = NULL;
      if (!translated)
         return false;
   }

   if (block->loop)
      pop_loop(t);
   else
      t->depth--;
   return true;
}
