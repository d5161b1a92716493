/* SPDX-License-Identifier: MIT */

/*
 * Blocks, branches and loops. A phi is a variable that each edge stores to, for the lanes that
 * take the edge. A pause saves what the rest needs, and moves on to the next vector.
 */

#include "jit/shader/translator.h"

/* Fewer than this cost less to run with no lanes than to branch around. */
#define MIN_SKIPPED_INSTRUCTIONS 12

/* LLVM's scheduler takes quadratic time over a basic block. */
#define MAX_BLOCK_INSTRUCTIONS 512

/* Instructions between two looks at the clock: some hundreds of microseconds' worth. */
#define WORK_PER_CHECK (1 << 18)

/* How many iterations helper pixels get on their own, in a loop that may trap them. */
#define MAX_HELPER_ITERATIONS 1024

struct loop {
   nir_loop *nir;
   bool masked, pauses;
   struct slot remaining; /* the lanes that have not left */
   struct slot helper_iterations;
   LLVMBasicBlockRef next, done;
};

static void emit_list(struct translator *t, struct exec_list *list);

static ir_value
running(const struct translator *t)
{
   return slot_load(t, &t->running);
}

static bool
has_pause(const struct translator *t, nir_cf_node *node)
{
   return t->info->pauses && node_contains(node, instr_is_pause);
}

/* They start as zero, so that lanes which never arrive hold nothing that depends on the past. */
static void
create_phis(struct translator *t, nir_block *block, bool outlast_pause)
{
   nir_foreach_phi(phi, block)
   {
      LLVMTypeRef type = phi->def.divergent ? lanes_type(t, phi->def.bit_size)
                                            : ir_int_type(t->g, phi->def.bit_size);

      for (unsigned i = 0; i < phi->def.num_components; i++) {
         struct slot *slot = &t->definitions[phi->def.index].phi[i];

         *slot = slot_create(t, type, outlast_pause);
         slot_store(t, slot, LLVMConstNull(type));
      }
   }
}

static void
store_phis(struct translator *t, nir_block *from, bool masked)
{
   nir_foreach_phi(phi, from->successors[0])
   {
      for (unsigned i = 0; i < phi->def.num_components; i++) {
         const struct slot *slot = &t->definitions[phi->def.index].phi[i];
         ir_value value = source_int(t, nir_phi_get_src_from_block(phi, from)->src, i);

         if (masked && phi->def.divergent)
            value = ir_select(t->g, running(t), value, slot_load(t, slot));
         slot_store(t, slot, value);
      }
   }
}

static void
emit_jump(struct translator *t, nir_jump_instr *jump)
{
   struct gallivm_state *g = t->g;
   const struct loop *loop = t->loop;
   const bool leaves = jump->type == nir_jump_break;

   store_phis(t, jump->instr.block, loop->masked);
   if (!loop->masked) {
      ir_jump(g, leaves ? loop->done : loop->next);
      return;
   }

   if (leaves)
      slot_store(t, &loop->remaining, ir_xor(g, slot_load(t, &loop->remaining), running(t)));
   slot_store(t, &t->running, LLVMConstNull(t->running.type));
}

static bool
is_used_after(const nir_def *def, const nir_instr *last)
{
   nir_foreach_use(use, def) {
      if (nir_src_parent_instr(use)->index > last->index)
         return true;
   }
   return false;
}

/* A branch that is never taken. It uses all that is live, so no work can be moved past it. */
static void
split_block(struct translator *t, nir_instr *last)
{
   struct gallivm_state *g = t->g;
   struct ir_branch branch;
   nir_instr *instr = last;

   ir_seldom(g, &branch, ir_equal(g, CALL(t, jit_call, frame_B), ir_int(g, -1)));
   for (unsigned i = 0; i < MAX_BLOCK_INSTRUCTIONS; i++, instr = nir_instr_prev(instr)) {
      nir_def *def = instr->type == nir_instr_type_alu ? nir_instr_def(instr) : NULL;

      for (unsigned c = 0; def && c < def->num_components && is_used_after(def, last); c++) {
         LLVMSetVolatile(
            LLVMBuildStore(g->builder, source_int(t, nir_src_for_ssa(def), c), t->thread), true);
      }
   }
   ir_end(&branch);
}

static void
emit_instruction(struct translator *t, nir_instr *instr)
{
   nir_def *def = nir_instr_def(instr);

   if (t->info->has_probes)
      emit_probes(t, instr);

   switch (instr->type) {
   case nir_instr_type_alu:
      emit_alu(t, nir_instr_as_alu(instr));
      break;
   case nir_instr_type_intrinsic:
      emit_intrinsic(t, nir_instr_as_intrinsic(instr));
      break;
   case nir_instr_type_tex:
      emit_texture(t, nir_instr_as_tex(instr));
      break;
   case nir_instr_type_jump:
      emit_jump(t, nir_instr_as_jump(instr));
      break;
   case nir_instr_type_phi:
      for (unsigned i = 0; i < def->num_components; i++)
         value_define(t, def, i, slot_load(t, &t->definitions[def->index].phi[i]));
      break;
   case nir_instr_type_load_const:
   case nir_instr_type_undef:
      for (unsigned i = 0; i < def->num_components; i++) {
         const uint64_t bits =
            instr->type == nir_instr_type_undef ? 0 : nir_src_comp_as_uint(nir_src_for_ssa(def), i);

         value_define(t, def, i, LLVMConstInt(ir_int_type(t->g, def->bit_size), bits, false));
      }
      break;
   default:
      /* A deref is read by the instruction that uses it. */
      break;
   }
}

static void
emit_block(struct translator *t, nir_block *block)
{
   unsigned count = 0;

   nir_foreach_instr(instr, block) {
      emit_instruction(t, instr);
      if (++count % MAX_BLOCK_INSTRUCTIONS == 0 && nir_instr_next(instr))
         split_block(t, instr);
   }
}

/* Whether any lane may leave the innermost loop's iteration inside the node. */
static bool
has_masked_jump(const struct translator *t, nir_cf_node *node)
{
   if (!t->loop || !t->loop->masked)
      return false;

   nir_foreach_block_in_cf_node(block, node) {
      if (block->successors[0] == nir_loop_first_block(t->loop->nir) ||
          block->successors[0] == nir_cf_node_cf_tree_next(&t->loop->nir->cf_node))
         return true;
   }
   return false;
}

struct side {
   struct exec_list *list;
   nir_block *first, *last;
};

static void
emit_side(struct translator *t, const struct side *side, bool masked)
{
   emit_list(t, side->list);
   if (!nir_block_ends_in_jump(side->last))
      store_phis(t, side->last, masked);
}

static bool
is_worth_skipping(const struct side *side)
{
   unsigned count = 0;

   nir_foreach_instr(instr, side->first) {
      const bool is_cheap = instr->type == nir_instr_type_alu || instr->type == nir_instr_type_jump;

      count += instr->type == nir_instr_type_load_const ? 0
               : is_cheap                               ? 1
                                                        : MIN_SKIPPED_INSTRUCTIONS;
   }
   return side->first != side->last || count >= MIN_SKIPPED_INSTRUCTIONS;
}

/* If only one side goes on, what follows uses its values directly. It comes last, unskipped. */
static void
emit_masked_sides(struct translator *t, const struct side sides[2], ir_value condition,
                  nir_block *after, bool pauses, bool jumps)
{
   struct gallivm_state *g = t->g;
   const unsigned first = nir_block_dominates(sides[0].last, after);
   const struct slot other = slot_create(t, t->running.type, pauses);
   const struct slot joined = slot_create(t, t->running.type, pauses);
   ir_value taken = ir_and(g, running(t), first ? ir_not(g, condition) : condition);

   slot_store(t, &other, ir_xor(g, running(t), taken));
   slot_store(t, &joined, jumps ? LLVMConstNull(t->running.type) : running(t));

   for (unsigned i = 0; i < 2; i++) {
      const struct side *side = &sides[i ^ first];
      const bool skips = is_worth_skipping(side) && !(i && nir_block_dominates(side->last, after));
      struct ir_branch branch;

      slot_store(t, &t->running, i ? slot_load(t, &other) : taken);
      if (skips)
         ir_if(g, &branch, ir_any(g, running(t)));
      emit_side(t, side, i);
      if (skips)
         ir_end(&branch);
      if (jumps)
         slot_store(t, &joined, ir_or(g, slot_load(t, &joined), running(t)));
   }
   slot_store(t, &t->running, slot_load(t, &joined));
}

static void
emit_if(struct translator *t, nir_if *nir)
{
   struct gallivm_state *g = t->g;
   const struct side sides[] = {
      {&nir->then_list, nir_if_first_then_block(nir), nir_if_last_then_block(nir)},
      {&nir->else_list, nir_if_first_else_block(nir), nir_if_last_else_block(nir)},
   };
   nir_block *after = nir_cf_node_cf_tree_next(&nir->cf_node);
   const bool pauses = has_pause(t, &nir->cf_node), jumps = has_masked_jump(t, &nir->cf_node);
   ir_value condition = source_int(t, nir->condition, 0);

   create_phis(t, after, pauses);
   if (nir->condition.ssa->divergent || (jumps && (nir_block_dominates(sides[0].last, after) ||
                                                   nir_block_dominates(sides[1].last, after)))) {
      emit_masked_sides(t, sides, condition, after, pauses, jumps);
   } else {
      struct ir_branch branch;

      ir_if(g, &branch, condition);
      emit_side(t, &sides[0], false);
      ir_otherwise(&branch);
      emit_side(t, &sides[1], false);
      ir_end(&branch);
   }

   if (jumps && nir->cf_node.parent->type == nir_cf_node_loop)
      ir_jump_if(g, ir_not(g, ir_any(g, running(t))), t->loop->next);
}

/* Vectors that pause in a loop take turns, so the time that passes is not one's own. */
static void
watch_loop(struct translator *t, const struct loop *loop)
{
   struct gallivm_state *g = t->g;
   const struct watch *watch = &t->watches[loop->pauses];
   const unsigned size =
      nir_loop_last_block(loop->nir)->end_ip - nir_loop_first_block(loop->nir)->start_ip;
   ir_value work = ir_add(g, slot_load(t, &watch->work), ir_int(g, size));
   struct ir_branch check, stop;

   slot_store(t, &watch->work, work);
   ir_seldom(g, &check, ir_less(g, ir_int(g, WORK_PER_CHECK), work));
   slot_store(t, &watch->work, ir_int(g, 0));

   LLVMTypeRef types[] = {ir_pointer_type(g), ir_pointer_type(g), ir_int_type(g, 32)};
   ir_value arguments[] = {t->thread, slot_address(t, &watch->time),
                           loop->pauses ? vector_count(t) : ir_int(g, 1)};
   ir_value expired =
      LLVMBuildCall2(g->builder, LLVMFunctionType(ir_int_type(g, 8), types, 3, false),
                     IR_READ(g, t->thread, struct jit_thread, timed_out), arguments, 3, "");

   ir_if(g, &stop, ir_nonzero(g, ir_bits(g, expired, 0, 1)));
   LLVMBuildRet(g->builder, ir_int(g, 0));
   LLVMPositionBuilderAtEnd(g->builder, ir_label(g));
   ir_end(&stop);
   ir_end(&check);
}

/* A loop may wait for a discard, or for an atomic, which gives a helper nothing (§16.13). */
static bool
may_trap_helpers(const nir_instr *instr)
{
   return instr_is_atomic(instr) ||
          (instr->type == nir_instr_type_intrinsic &&
           nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_terminate_if);
}

bool
instr_takes_derivatives(const nir_instr *instr)
{
   if (instr->type == nir_instr_type_tex)
      return nir_tex_instr_has_implicit_derivative(nir_instr_as_tex(instr)) ||
             nir_instr_as_tex(instr)->op == nir_texop_lod;
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   switch (nir_instr_as_intrinsic(instr)->intrinsic) {
   case nir_intrinsic_ddx:
   case nir_intrinsic_ddx_coarse:
   case nir_intrinsic_ddx_fine:
   case nir_intrinsic_ddy:
   case nir_intrinsic_ddy_coarse:
   case nir_intrinsic_ddy_fine:
      return true;
   default:
      return false;
   }
}

/*
 * Lanes whose results do not count keep no loop going. Those are a geometry shader's after its last
 * vertex (§22.3.5), and trapped helpers, which first get some time to finish (§22.5.1).
 */
static void
leave_if_done(struct translator *t, const struct loop *loop)
{
   struct gallivm_state *g = t->g;
   const bool traps = t->info->stage == MESA_SHADER_FRAGMENT &&
                      node_contains(&loop->nir->cf_node, may_trap_helpers);

   if (loop->masked) {
      slot_store(t, &t->running, slot_load(t, &loop->remaining));
      ir_jump_if(g, ir_not(g, ir_any(g, running(t))), loop->done);
   }
   if (!traps && t->info->stage != MESA_SHADER_GEOMETRY)
      return;

   ir_value leaves = ir_not(g, ir_any(g, effective_lanes(t)));
   if (traps && t->needs_helpers) {
      ir_value count = ir_add(g, slot_load(t, &loop->helper_iterations), ir_zero_extend(g, leaves));

      slot_store(t, &loop->helper_iterations, count);
      leaves = ir_less(g, ir_int(g, MAX_HELPER_ITERATIONS), count);
   }
   ir_jump_if(g, leaves, loop->done);
}

static void
emit_loop(struct translator *t, nir_loop *nir)
{
   struct gallivm_state *g = t->g;
   struct loop loop = {nir, nir->divergent_break, has_pause(t, &nir->cf_node)}, *outer = t->loop;
   nir_block *head = nir_loop_first_block(nir), *last = nir_loop_last_block(nir);
   const struct slot entered = slot_create(t, t->running.type, loop.pauses);

   loop.remaining = slot_create(t, t->running.type, loop.pauses);
   loop.helper_iterations = slot_create(t, ir_int_type(g, 32), false);
   loop.done = ir_label(g);
   loop.next = ir_label(g);
   slot_store(t, &entered, running(t));
   slot_store(t, &loop.remaining, running(t));
   slot_store(t, &loop.helper_iterations, ir_int(g, 0));

   create_phis(t, head, loop.pauses);
   create_phis(t, nir_cf_node_cf_tree_next(&nir->cf_node), loop.pauses);
   store_phis(t, nir_cf_node_as_block(nir_cf_node_prev(&nir->cf_node)), false);
   ir_jump_if(g, ir_not(g, ir_any(g, running(t))), loop.done);

   LLVMBasicBlockRef body = ir_label(g);
   ir_place(g, body);
   t->loop = &loop;
   emit_list(t, &nir->body);
   t->loop = outer;
   if (!nir_block_ends_in_jump(last))
      store_phis(t, last, loop.masked && head->predecessors->entries > 2);

   ir_place(g, loop.next);
   if (head->predecessors->entries > 1) {
      leave_if_done(t, &loop);
      watch_loop(t, &loop);
      ir_jump(g, body);
   }
   ir_place(g, loop.done);
   slot_store(t, &t->running, slot_load(t, &entered));
}

static void
emit_list(struct translator *t, struct exec_list *list)
{
   foreach_list_typed(nir_cf_node, node, node, list)
   {
      if (node->type == nir_cf_node_block)
         emit_block(t, nir_cf_node_as_block(node));
      else if (node->type == nir_cf_node_if)
         emit_if(t, nir_cf_node_as_if(node));
      else
         emit_loop(t, nir_cf_node_as_loop(node));
   }
}

void
emit_body(struct translator *t)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(t->nir);

   t->needs_helpers = node_contains(&impl->cf_node, instr_takes_derivatives);
   emit_list(t, &impl->body);
}

void
emit_pause(struct translator *t, enum jit_pause reason)
{
   struct gallivm_state *g = t->g;
   const struct slot *masks[] = {&t->running, &t->effective};
   ir_value point = ir_int(g, ++t->resume_points);
   LLVMBasicBlockRef resume = ir_label(g);
   struct slot saved[ARRAY_SIZE(masks)];

   for (unsigned i = 0; i < ARRAY_SIZE(masks); i++) {
      saved[i] = slot_create(t, masks[i]->type, true);
      slot_store(t, &saved[i], slot_load(t, masks[i]));
   }
   ir_store(g, point, t->frame);
   slot_store(t, &t->pauses, ir_or(g, slot_load(t, &t->pauses), ir_int(g, reason)));
   LLVMBuildBr(g->builder, t->next_vector);

   LLVMAddCase(t->resume_switch, point, resume);
   LLVMPositionBuilderAtEnd(g->builder, resume);
   for (unsigned i = 0; i < ARRAY_SIZE(masks); i++)
      slot_store(t, masks[i], slot_load(t, &saved[i]));
}
