/* SPDX-License-Identifier: MIT */

#include "jit/ir_flow.h"

#include "jit/ir_memory.h"

void
ir_if(struct gallivm_state *g, struct ir_branch *branch, ir_value condition)
{
   *branch = (struct ir_branch){0};
   lp_build_if(&branch->state, g, condition);
}

void
ir_seldom(struct gallivm_state *g, struct ir_branch *branch, ir_value condition)
{
   ir_if(g, branch, condition);
   branch->seldom = true;
}

void
ir_otherwise(struct ir_branch *branch)
{
   branch->taken_end = LLVMGetInsertBlock(branch->state.gallivm->builder);
   lp_build_else(&branch->state);
}

void
ir_end(struct ir_branch *branch)
{
   struct gallivm_state *g = branch->state.gallivm;

   branch->other_end = LLVMGetInsertBlock(g->builder);
   if (!branch->taken_end) {
      branch->taken_end = branch->other_end;
      branch->other_end = branch->state.entry_block;
   }
   lp_build_endif(&branch->state);
   if (!branch->seldom)
      return;

   ir_value weights[] = {LLVMMDStringInContext(g->context, "branch_weights", 14), ir_int(g, 1),
                         ir_int(g, 15)};
   LLVMSetMetadata(LLVMGetBasicBlockTerminator(branch->state.entry_block),
                   LLVMGetMDKindIDInContext(g->context, "prof", 4),
                   LLVMMDNodeInContext(g->context, weights, ARRAY_SIZE(weights)));
}

ir_value
ir_merge(const struct ir_branch *branch, ir_value taken, ir_value other)
{
   ir_value phi = LLVMBuildPhi(branch->state.gallivm->builder, LLVMTypeOf(taken), "");

   LLVMAddIncoming(phi, (ir_value[]){taken, other},
                   (LLVMBasicBlockRef[]){branch->taken_end, branch->other_end}, 2);
   return phi;
}

LLVMBasicBlockRef
ir_label(struct gallivm_state *g)
{
   return lp_build_insert_new_block(g, "");
}

void
ir_place(struct gallivm_state *g, LLVMBasicBlockRef label)
{
   LLVMBuildBr(g->builder, label);
   LLVMPositionBuilderAtEnd(g->builder, label);
}

void
ir_jump_if(struct gallivm_state *g, ir_value condition, LLVMBasicBlockRef label)
{
   LLVMBasicBlockRef rest = ir_label(g);

   LLVMBuildCondBr(g->builder, condition, label, rest);
   LLVMPositionBuilderAtEnd(g->builder, rest);
}

void
ir_jump(struct gallivm_state *g, LLVMBasicBlockRef label)
{
   LLVMBasicBlockRef rest = ir_label(g);

   LLVMBuildBr(g->builder, label);
   LLVMPositionBuilderAtEnd(g->builder, rest);
}

static ir_value
begin_loop(struct gallivm_state *g, struct ir_loop *loop, ir_value first)
{
   LLVMBasicBlockRef entry = LLVMGetInsertBlock(g->builder);

   loop->g = g;
   loop->done = ir_label(g);
   loop->next = ir_label(g);
   loop->head = ir_label(g);
   ir_place(g, loop->head);
   loop->state = LLVMBuildPhi(g->builder, LLVMTypeOf(first), "");
   LLVMAddIncoming(loop->state, &first, &entry, 1);
   return loop->state;
}

ir_value
ir_for(struct gallivm_state *g, struct ir_loop *loop, ir_value count)
{
   LLVMTypeRef wide = ir_int_type(g, 64);

   if (count == ir_int(g, 1)) {
      *loop = (struct ir_loop){g, .next = ir_label(g), .state = LLVMConstNull(wide)};
      return ir_int(g, 0);
   }

   ir_value end = ir_convert(g, LLVMZExt, count, wide),
            index = begin_loop(g, loop, LLVMConstNull(wide));

   ir_jump_if(g, ir_equal(g, index, end), loop->done);
   loop->following = ir_add(g, index, ir_const(index, 1));
   return ir_convert(g, LLVMTrunc, index, ir_int_type(g, 32));
}

ir_value
ir_for_each_lane(struct gallivm_state *g, struct ir_loop *loop, ir_value mask)
{
   ir_value left = begin_loop(g, loop, ir_zero_extend(g, ir_mask_to_bits(g, mask)));

   ir_jump_if(g, ir_equal(g, left, ir_int(g, 0)), loop->done);
   loop->following = ir_and(g, left, ir_sub(g, left, ir_int(g, 1)));
   return ir_count_zeros(g, "llvm.cttz", left);
}

void
ir_loop_end(struct ir_loop *loop)
{
   ir_place(loop->g, loop->next);
   if (!loop->head)
      return;

   LLVMAddIncoming(loop->state, &loop->following, &loop->next, 1);
   LLVMBuildBr(loop->g->builder, loop->head);
   LLVMPositionBuilderAtEnd(loop->g->builder, loop->done);
}

ir_value
ir_spill(struct gallivm_state *g, ir_value words)
{
   ir_value memory = ir_variable(g, LLVMTypeOf(words));

   LLVMBuildStore(g->builder, words, memory);
   return memory;
}

ir_value
ir_spilled_lane(struct gallivm_state *g, ir_value spilled, ir_value lane)
{
   return ir_load(g, ir_int_type(g, 32), ir_element(g, spilled, lane, 4));
}
