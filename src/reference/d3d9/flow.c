/* SPDX-License-Identifier: MIT */

/* Flow control. The lanes keep step: a branch or a break turns some of them off for a while. */

#include "reference/d3d9/program.h"

/* An invocation that takes more is lost. */
#define MAX_STEPS (1u << 22)

struct flow {
   struct machine *machine;
   const struct instruction *all;
   unsigned steps, depth;
};

static void run_block(struct flow *flow, unsigned at);

/* The active lanes in which a comparison, a boolean or a predicate holds. */
static unsigned
lanes_where(struct machine *machine, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   bool compares = opcode == OP_IFC || opcode == OP_BREAKC;
   enum reference_comparison comparison =
      compares ? reference9_comparison(instruction) : REFERENCE_NOT_EQUAL;
   unsigned lanes = 0;

   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      if (!(machine->active >> lane & 1))
         continue;

      struct reference_word a =
         reference9_read(machine, lane, &instruction->sources[opcode == OP_CALLNZ], 0).c[0];
      struct reference_word b =
         compares ? reference9_read(machine, lane, &instruction->sources[1], 0).c[0]
                  : reference_float(0);
      machine->sampling.batch->invocations[lane].lost |=
         reference_compare(comparison, a, b) == REFERENCE_MAYBE;
      if (reference_compare(comparison, reference_exact(a.ideal), reference_exact(b.ideal)) ==
          REFERENCE_YES)
         lanes |= 1u << lane;
   }
   return lanes;
}

/* Returns those of the lanes that reach the block's end. */
static unsigned
run_lanes(struct flow *flow, unsigned at, unsigned lanes)
{
   flow->machine->active = lanes;
   run_block(flow, at);
   return flow->machine->active;
}

/* This and the next return where the block ends. */
static unsigned
run_branch(struct flow *flow, unsigned at)
{
   unsigned end = flow->all[at].link, taken = lanes_where(flow->machine, &flow->all[at]);
   unsigned others = flow->machine->active & ~taken;

   taken = run_lanes(flow, at + 1, taken);
   if (flow->all[end].opcode == OP_ELSE) {
      others = run_lanes(flow, end + 1, others);
      end = flow->all[end].link;
   }
   flow->machine->active = taken | others;
   return end;
}

/* "loop - vs", "rep - vs". Inside a rep, aL is still the enclosing loop's. */
static unsigned
run_loop(struct flow *flow, unsigned at)
{
   struct machine *machine = flow->machine;
   bool counts = flow->all[at].opcode == OP_LOOP;
   int limit = machine->program->software ? INT32_MAX / 64 : 255; /* "Software Shaders" */
   uint32_t control[4];
   unsigned entered = machine->active;
   int outer = machine->loop_counter;

   reference9_constant(machine, FILE_INTEGER, flow->all[at].sources[counts].index, control);
   for (int i = 0; i < (int32_t)control[0] && i < limit && machine->active; i++) {
      if (counts)
         machine->loop_counter = (int)(control[1] + (unsigned)i * control[2]);
      run_block(flow, at + 1);
   }
   machine->active = entered;
   machine->loop_counter = outer;
   return flow->all[at].link;
}

static void
call(struct flow *flow, const struct instruction *instruction)
{
   struct machine *machine = flow->machine;
   unsigned entered = machine->active;

   for (unsigned i = 0; i < machine->program->instruction_count; i++) {
      if (flow->all[i].opcode == OP_LABEL &&
          flow->all[i].sources[0].index == instruction->sources[0].index)
         run_lanes(flow, i + 1,
                   instruction->opcode == OP_CALL ? entered : lanes_where(machine, instruction));
   }
   machine->active = entered;
}

/* "Instruction pairing" in "ps_1_1 to ps_1_4 Instructions": both read before either writes. */
static unsigned
compute(struct machine *machine, const struct instruction *instruction)
{
   unsigned count = 1 + (instruction[1].coissued && instruction[1].opcode != OP_END);

   for (unsigned lane = 0; lane < machine->lane_count; lane++) {
      struct vector results[2];
      if (!(machine->active >> lane & 1))
         continue;

      for (unsigned i = 0; i < count; i++)
         results[i] = reference9_compute(machine, lane, &instruction[i]);
      for (unsigned i = 0; i < count; i++)
         reference9_write(machine, lane, &instruction[i], results[i]);
   }
   return count;
}

static bool
ends_block(enum opcode opcode)
{
   return opcode == OP_ELSE || opcode == OP_ENDIF || opcode == OP_ENDLOOP || opcode == OP_ENDREP ||
          opcode == OP_RET || opcode == OP_LABEL || opcode == OP_END;
}

static void
run_block(struct flow *flow, unsigned at)
{
   struct machine *machine = flow->machine;

   if (++flow->depth > MAX_DEPTH || ++flow->steps > MAX_STEPS)
      flow->steps = MAX_STEPS + 1;

   for (; machine->active && flow->steps <= MAX_STEPS && !ends_block(flow->all[at].opcode); at++) {
      const struct instruction *instruction = &flow->all[at];

      flow->steps += reference_spend(machine->sampling.batch->observer, 4) ? 1 : MAX_STEPS;
      switch (instruction->opcode) {
      case OP_IF:
      case OP_IFC:
         at = run_branch(flow, at);
         break;
      case OP_LOOP:
      case OP_REP:
         at = run_loop(flow, at);
         break;
      case OP_BREAK:
         machine->active = 0;
         break;
      case OP_BREAKC:
      case OP_BREAKP:
         machine->active &= ~lanes_where(machine, instruction);
         break;
      case OP_CALL:
      case OP_CALLNZ:
         call(flow, instruction);
         break;
      case OP_NOP:
      case OP_DCL:
      case OP_DEF:
      case OP_DEFI:
      case OP_DEFB:
      case OP_PHASE:
         break;
      default:
         if (!reference9_execute_texture(machine, instruction))
            at += compute(machine, instruction) - 1;
      }
   }
   flow->depth--;
}

void
reference9_run(struct machine *machine)
{
   struct flow flow = {machine, machine->program->instructions};

   run_block(&flow, 0);
   for (unsigned lane = 0; lane < machine->lane_count; lane++)
      machine->sampling.batch->invocations[lane].lost |= flow.steps > MAX_STEPS;
}
