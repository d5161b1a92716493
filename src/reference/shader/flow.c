/* SPDX-License-Identifier: MIT */

/*
 * Control flow (§22.7). Each thread runs alone until it needs the others, for a derivative or at a
 * barrier. Then those that are furthest behind take that step together.
 */

#include <stdlib.h>
#include <string.h>

#include "reference/shader/program.h"

/* An invocation that takes more is lost. */
#define MAX_STEPS (UINT64_C(1) << 24)

bool
reference_takes_derivatives(enum opcode opcode)
{
   return opcode == OP_DERIV_RTX || opcode == OP_DERIV_RTY || opcode == OP_SAMPLE ||
          opcode == OP_SAMPLE_B || opcode == OP_SAMPLE_C || opcode == OP_LOD ||
          (opcode >= OP_DERIV_RTX_COARSE && opcode <= OP_DERIV_RTY_FINE);
}

static bool
is_phase(enum opcode opcode)
{
   return opcode >= OP_HS_CONTROL_POINT_PHASE && opcode <= OP_HS_JOIN_PHASE;
}

static enum reference_truth
condition(struct thread *thread, const struct instruction *instruction)
{
   enum reference_truth set =
      reference_is_set(read_scalar(thread, instruction->operands[0], TYPE_INTEGER));
   return instruction->token >> 18 & 1 ? set : reference_not(set);
}

/* An instruction without operands has no condition. */
static bool
holds(struct thread *thread, const struct instruction *instruction)
{
   if (!instruction->operand_count)
      return true;

   bool set = read_scalar(thread, instruction->operands[0], TYPE_INTEGER).ideal;
   thread->invocation->lost |= condition(thread, instruction) == REFERENCE_MAYBE;
   return set == (instruction->token >> 18 & 1);
}

static void
call(struct thread *thread, enum file file, uint32_t number)
{
   const struct program *program = thread->program;

   /* §7.12: a call that would nest too deep is skipped. */
   for (unsigned i = 0; i < program->instruction_count && thread->depth < MAX_CALL_DEPTH; i++) {
      const struct instruction *label = &program->instructions[i];
      if (label->opcode == OP_LABEL && label->operands[0]->file == file &&
          label->operands[0]->indices[0].offset == number) {
         thread->places[++thread->depth] = i + 1;
         return;
      }
   }
}

/* §22.7.19. A table's declaration has its number, its length, and then its bodies. */
static void
call_interface(struct thread *thread, const struct instruction *instruction)
{
   const struct reference_stage *stage = thread->batch->stage;
   const struct operand *interface = instruction->operands[0];
   uint32_t slot = reference_index(thread, interface, 0) + reference_index(thread, interface, 1);
   uint32_t site = instruction->body[0];

   for (unsigned i = 0; i < thread->program->instruction_count && slot < stage->instance_count;
        i++) {
      const struct instruction *table = &thread->program->instructions[i];
      if (table->opcode == DCL_FUNCTION_TABLE && table->body_size > 2 + (uint64_t)site &&
          table->body[0] == stage->instances[slot].table) {
         call(thread, FILE_FUNCTION_BODY, table->body[2 + site]);
         return;
      }
   }
   thread->invocation->lost = true;
}

static unsigned
find_case(struct thread *thread, const struct instruction *instruction)
{
   const struct instruction *all = thread->program->instructions;
   uint32_t value =
      reference_decide(thread, read_scalar(thread, instruction->operands[0], TYPE_INTEGER));
   unsigned otherwise = instruction->link;

   for (unsigned i = instruction - all + 1; i < instruction->link; i++) {
      if (all[i].opcode == OP_CASE && all[i].operands[0]->literal[0] == value)
         return i;
      if (all[i].opcode == OP_DEFAULT)
         otherwise = i;
      if (all[i].opcode == OP_SWITCH)
         i = all[i].link;
   }
   return otherwise;
}

/* §22.8 */
static void
emit_or_cut(struct thread *thread, const struct instruction *instruction, bool emits, bool cuts)
{
   unsigned stream = instruction->operand_count
                        ? instruction->operands[0]->indices[0].offset % REFERENCE_STREAMS
                        : 0;

   if (emits)
      thread->batch->emit(thread->batch, stream);
   if (cuts)
      thread->batch->cut(thread->batch, stream);

   /* §22.3.5 */
   thread->emitted += emits;
   thread->done = thread->emitted >= thread->batch->stage->shader->max_vertices;

   /* §13.4 */
   for (unsigned i = 0; i < REFERENCE_REGISTERS * 4 && emits; i++) {
      struct reference_word *output = &thread->outputs->registers[i / 4][i % 4];
      *output = reference_any(output->ideal);
   }
}

static bool
execute_flow(struct thread *thread, const struct instruction *instruction)
{
   const struct instruction *all = thread->program->instructions;
   const struct operand *const *operands = instruction->operands;
   struct reference_invocation *invocation = thread->invocation;
   unsigned *place = &thread->places[thread->depth];

   switch (instruction->opcode) {
   case OP_IF:
      *place = holds(thread, instruction) ? *place : instruction->link + 1;
      return true;
   case OP_ELSE:
   case OP_ENDLOOP:
   case OP_CONTINUE:
   case OP_CONTINUEC:
      *place = holds(thread, instruction) ? instruction->link + 1 : *place;
      return true;
   case OP_BREAK:
   case OP_BREAKC:
      *place = holds(thread, instruction) ? all[instruction->link].link + 1 : *place;
      return true;
   case OP_SWITCH:
      *place = find_case(thread, instruction);
      return true;
   case OP_CALL:
      call(thread, operands[0]->file, operands[0]->indices[0].offset);
      return true;
   case OP_CALLC:
      if (holds(thread, instruction))
         call(thread, operands[1]->file, operands[1]->indices[0].offset);
      return true;
   case OP_FCALL:
      call_interface(thread, instruction);
      return true;
   case OP_RET:
   case OP_RETC:
      if (holds(thread, instruction)) {
         thread->done = !thread->depth;
         thread->depth -= !thread->done;
      }
      return true;
   case OP_DISCARD:
      /* §22.5.1: it goes on, as a helper. */
      invocation->discarded = reference_not(reference_both(
         reference_not(invocation->discarded), reference_not(condition(thread, instruction))));
      return true;
   case OP_EMIT:
   case OP_EMIT_STREAM:
      emit_or_cut(thread, instruction, true, false);
      return true;
   case OP_CUT:
   case OP_CUT_STREAM:
      emit_or_cut(thread, instruction, false, true);
      return true;
   case OP_EMIT_THEN_CUT:
   case OP_EMIT_THEN_CUT_STREAM:
      emit_or_cut(thread, instruction, true, true);
      return true;
   default:
      return false;
   }
}

/* What none of them knows, such as a declaration or the end of a block, does nothing. */
static void
step(struct thread *thread)
{
   const struct instruction *instruction =
      &thread->program->instructions[thread->places[thread->depth]++];

   if (!execute_flow(thread, instruction) && !reference_execute_float(thread, instruction) &&
       !reference_execute_integer(thread, instruction) &&
       !reference_execute_memory(thread, instruction) &&
       !reference_execute_texture(thread, instruction))
      reference_execute_double(thread, instruction);
}

static void
run_alone(struct thread *thread)
{
   const struct program *program = thread->program;

   while (!thread->done && !thread->waiting) {
      unsigned place = thread->places[thread->depth];
      const struct instruction *next = &program->instructions[place];

      if (place >= program->instruction_count || is_phase(next->opcode))
         thread->done = true;
      else if (++thread->steps > MAX_STEPS || !reference_spend(thread->batch->observer, 1))
         thread->done = thread->invocation->lost = true;
      else if (reference_takes_derivatives(next->opcode) ||
               (next->opcode == OP_SYNC && next->token >> 11 & 1))
         thread->waiting = true;
      else
         step(thread);
   }
}

/* Negative if the first is behind. */
static int
compare_places(const struct thread *a, const struct thread *b)
{
   for (unsigned i = 0; i <= a->depth && i <= b->depth; i++) {
      if (a->places[i] != b->places[i])
         return a->places[i] < b->places[i] ? -1 : 1;
   }
   return (int)b->depth - (int)a->depth;
}

/* §16.8.2: only what the shader has not computed can be had from a pixel that went another way. */
static void
gather_quad(struct thread *threads, const struct thread *leader, const struct operand *source)
{
   struct reference_word quad[4][4];
   bool computed = source->file == FILE_TEMP || source->file == FILE_ARRAY;

   for (unsigned i = 0; i < 4; i++) {
      bool present = threads[i].waiting && !compare_places(&threads[i], leader);
      reference_read(&threads[i], source, TYPE_FLOAT, quad[i]);
      for (unsigned c = 0; c < 4 && computed && (!present || threads[i].invocation->lost); c++)
         quad[i][c] = reference_any(quad[i][c].ideal);
   }
   for (unsigned i = 0; i < 4; i++)
      memcpy(threads[i].quad, quad, sizeof(quad));
}

static void
run_together(struct thread *threads, unsigned count)
{
   for (;;) {
      struct thread leader = {0};
      for (unsigned i = 0; i < count; i++) {
         run_alone(&threads[i]);
         if (threads[i].waiting && (!leader.waiting || compare_places(&threads[i], &leader) < 0))
            leader = threads[i];
      }
      if (!leader.waiting)
         return;

      const struct instruction *next = &leader.program->instructions[leader.places[leader.depth]];
      if (next->opcode != OP_SYNC && count == 4)
         gather_quad(threads, &leader, next->operands[1]);
      for (unsigned i = 0; i < count; i++) {
         if (threads[i].waiting && !compare_places(&threads[i], &leader)) {
            threads[i].waiting = false;
            step(&threads[i]);
         }
      }
   }
}

static uint32_t
phase_instances(const struct program *program, unsigned phase)
{
   const struct instruction *all = program->instructions;

   if (all[phase].opcode == OP_HS_CONTROL_POINT_PHASE)
      return program->output_points;
   for (unsigned i = phase + 1; i < program->instruction_count && !is_phase(all[i].opcode); i++) {
      if (all[i].opcode == DCL_FORK_INSTANCES || all[i].opcode == DCL_JOIN_INSTANCES)
         return all[i].body[0];
   }
   return 1;
}

/* §10.4, §10.5, §10.12. Without a phase for them, the control points pass through. */
static void
run_phases(const struct thread *start)
{
   const struct program *program = start->program;
   struct reference_invocation *invocation = start->invocation;

   if (!reference_shader_uses(&program->shader, OP_HS_CONTROL_POINT_PHASE))
      memcpy(invocation->control_points, invocation->inputs,
             invocation->input_count * sizeof(*invocation->inputs));

   for (unsigned phase = 0; phase < program->instruction_count; phase++) {
      enum opcode opcode = program->instructions[phase].opcode;
      for (uint32_t i = 0; is_phase(opcode) && i < phase_instances(program, phase); i++) {
         struct thread thread = *start;
         thread.places[0] = phase + 1;
         thread.phase_instance = i;
         if (opcode == OP_HS_CONTROL_POINT_PHASE)
            thread.outputs = &invocation->control_points[i];
         memset(thread.temps, 0, program->storage_count * sizeof(*thread.temps));
         run_together(&thread, 1);
      }
   }
}

/* It starts undefined. */
static bool
create_shared(const struct program *program, struct reference_surface *shared)
{
   for (unsigned i = 0; i < program->shared_count; i++) {
      shared[i] = (struct reference_surface){reference_format_find(REFERENCE_D3D10, REFERENCE_RAW),
                                             program->shared[i].size_B / 4, 1, 1, 1};
      if (!reference_surface_init(&shared[i], NULL))
         return false;
      reference_surface_forget(&shared[i]);
   }
   return true;
}

bool
reference_run_program(const struct reference_shader *shader, struct reference_batch *batch)
{
   const struct program *program = (const struct program *)shader;
   size_t storage_count = program->storage_count;
   struct thread *threads = malloc(batch->count * sizeof(*threads));
   struct reference_word(*temps)[4] = calloc(batch->count * storage_count + 1, sizeof(*temps));
   struct reference_surface *shared = calloc(program->shared_count + 1, sizeof(*shared));
   bool ready = threads && temps && shared && create_shared(program, shared);

   for (unsigned i = 0; i < batch->count && ready; i++) {
      struct reference_invocation *invocation = &batch->invocations[i];
      threads[i] = (struct thread){
         program, batch, invocation, &invocation->outputs, temps + i * storage_count, shared};
   }
   if (ready && batch->count && shader->kind == REFERENCE_HULL_STAGE)
      run_phases(threads);
   else if (ready)
      run_together(threads, batch->count);

   for (unsigned i = 0; i < program->shared_count && shared; i++)
      reference_surface_finish(&shared[i]);
   free(shared);
   free(temps);
   free(threads);
   return ready;
}
