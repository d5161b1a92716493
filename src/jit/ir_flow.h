/* SPDX-License-Identifier: MIT */

/* Branches and loops on scalar conditions. */

#pragma once

#include "gallivm/lp_bld_flow.h"

#include "jit/ir.h"

struct ir_branch {
   struct lp_build_if_state state;
   LLVMBasicBlockRef taken_end, other_end;
   bool seldom;
};

void ir_if(struct gallivm_state *g, struct ir_branch *branch, ir_value condition);

/* A branch that is seldom taken, and so is laid out away from the rest. */
void ir_seldom(struct gallivm_state *g, struct ir_branch *branch, ir_value condition);
void ir_otherwise(struct ir_branch *branch);
void ir_end(struct ir_branch *branch);

/* Call directly after ir_end. */
ir_value ir_merge(const struct ir_branch *branch, ir_value taken, ir_value other);

/* A new basic block after the present one, and moving to it. */
LLVMBasicBlockRef ir_label(struct gallivm_state *g);
void ir_place(struct gallivm_state *g, LLVMBasicBlockRef label);

/* Goes on in a new block if the jump is not taken. */
void ir_jump_if(struct gallivm_state *g, ir_value condition, LLVMBasicBlockRef label);

/* Goes on in a block that nothing reaches. */
void ir_jump(struct gallivm_state *g, LLVMBasicBlockRef label);

struct ir_loop {
   struct gallivm_state *g;
   LLVMBasicBlockRef head, next, done;
   ir_value state,
      following; /* ir_for()'s state is its index in 64 bits, which is best for addresses */
};

/* These return the index, from 0 up, or the number of each lane of a mask in turn. */
ir_value ir_for(struct gallivm_state *g, struct ir_loop *loop, ir_value count);
ir_value ir_for_each_lane(struct gallivm_state *g, struct ir_loop *loop, ir_value mask);
void ir_loop_end(struct ir_loop *loop);

/* A copy of a vector of words on the stack, from which a loop can pick lanes. */
ir_value ir_spill(struct gallivm_state *g, ir_value words);
ir_value ir_spilled_lane(struct gallivm_state *g, ir_value spilled, ir_value lane);
