/* SPDX-License-Identifier: MIT */

/* Flow control, and the order in which instructions take effect. */

#include "shader/sm1/sm1_translate.h"

#include <string.h>

#define MAX_LOOP_COUNT          255
#define MAX_SOFTWARE_LOOP_COUNT (INT32_MAX / 64)

static const struct sm1_instruction *emit_block(struct sm1_translator *t,
                                                const struct sm1_instruction *at);

static nir_def *
condition(struct sm1_translator *t, const struct sm1_instruction *at)
{
   if (at->form->control == SM1_CONTROL_COMPARES)
      return nir_channel(t->b, sm1_emit_comparison(t, at), 0);
   if (at->form->opcode == SM1_BREAK)
      return nir_imm_true(t->b);
   return nir_channel(t->b, sm1_load_condition(t, &at->sources[at->source_count - 1]), 0);
}

static const struct sm1_instruction *
emit_if(struct sm1_translator *t, const struct sm1_instruction *at)
{
   nir_push_if(t->b, condition(t, at));
   at = emit_block(t, at + 1);
   if (at->form->opcode == SM1_ELSE) {
      nir_push_else(t->b, NULL);
      at = emit_block(t, at + 1);
   }
   nir_pop_if(t->b, NULL);
   return at;
}

/* Returns the counter's value from before the step. */
static nir_def *
count_up(nir_builder *b, nir_variable *counter)
{
   nir_def *count = nir_load_var(b, counter);
   nir_store_var(b, counter, nir_iadd_imm(b, count, 1), 1);
   return count;
}

static nir_variable *
create_counter(nir_builder *b)
{
   nir_variable *counter = nir_local_variable_create(b->impl, glsl_int_type(), NULL);
   nir_store_var(b, counter, nir_imm_int(b, 0), 1);
   return counter;
}

static const struct sm1_instruction *
emit_loop(struct sm1_translator *t, const struct sm1_instruction *at)
{
   nir_builder *b = t->b;
   nir_def *control = sm1_load_integers(t, &at->sources[at->source_count - 1]);
   const int limit = sm1_is_software(t->shader->version) ? MAX_SOFTWARE_LOOP_COUNT : MAX_LOOP_COUNT;
   nir_def *count = nir_imin(b, nir_channel(b, control, 0), nir_imm_int(b, limit));
   nir_deref_instr *al = at->form->opcode == SM1_LOOP ? sm1_register(t, SM1_FILE_LOOP, 0) : NULL;
   nir_def *outer_al = al ? nir_load_deref(b, al) : NULL;
   nir_variable *counter = create_counter(b);

   nir_loop *loop = nir_push_loop(b);
   nir_def *iteration = count_up(b, counter);
   nir_break_if(b, nir_ige(b, iteration, count));
   if (al) {
      nir_def *value = nir_iadd(b, nir_channel(b, control, 1),
                                nir_imul(b, iteration, nir_channel(b, control, 2)));
      nir_store_deref(b, al, nir_replicate(b, nir_i2f32(b, value), 4), SM1_MASK_ALL);
   }
   at = emit_block(t, at + 1);
   nir_pop_loop(b, loop);

   if (al)
      nir_store_deref(b, al, outer_al, SM1_MASK_ALL);
   return at;
}

static void
emit_call(struct sm1_translator *t, const struct sm1_instruction *at)
{
   nir_if *branch = at->form->opcode == SM1_CALLNZ ? nir_push_if(t->b, condition(t, at)) : NULL;
   emit_block(t, &t->shader->instructions[t->shader->labels[at->sources[0].index]]);
   if (branch)
      nir_pop_if(t->b, branch);
}

static nir_def *
compute(struct sm1_translator *t, const struct sm1_instruction *at)
{
   bool texture = strncmp(at->form->name, "tex", 3) == 0;
   return texture ? sm1_emit_texture(t, at) : sm1_emit_arithmetic(t, at);
}

/* The two halves of a co-issued pair both read their sources before either writes. */
static const struct sm1_instruction *
emit_operation(struct sm1_translator *t, const struct sm1_instruction *at)
{
   unsigned count = at[1].coissue ? 2 : 1;
   nir_def *results[2];
   for (unsigned i = 0; i < count; i++)
      results[i] = compute(t, &at[i]);
   for (unsigned i = 0; i < count; i++) {
      if (results[i])
         sm1_store_result(t, &at[i], results[i]);
   }
   return &at[count - 1];
}

/* Returns the instruction that closes the block. */
static const struct sm1_instruction *
emit_block(struct sm1_translator *t, const struct sm1_instruction *at)
{
   for (;; at++) {
      sm1_strict_instruction(t, at);
      switch (at->form->opcode) {
      case SM1_ELSE:
      case SM1_ENDIF:
      case SM1_ENDLOOP:
      case SM1_ENDREP:
      case SM1_RET:
      case SM1_END:
         return at;
      case SM1_IF:
      case SM1_IFC:
         at = emit_if(t, at);
         break;
      case SM1_LOOP:
      case SM1_REP:
         at = emit_loop(t, at);
         break;
      case SM1_BREAK:
      case SM1_BREAKC:
      case SM1_BREAKP:
         nir_break_if(t->b, condition(t, at));
         break;
      case SM1_CALL:
      case SM1_CALLNZ:
         emit_call(t, at);
         break;
      case SM1_NOP:
      case SM1_PHASE:
      case SM1_DCL:
      case SM1_DEF:
      case SM1_DEFI:
      case SM1_DEFB:
         break;
      default:
         at = emit_operation(t, at);
         break;
      }
   }
}

void
sm1_emit_body(struct sm1_translator *t)
{
   emit_block(t, t->shader->instructions);
}
