/* SPDX-License-Identifier: MIT */

/* Addresses, loads and stores. Offsets count bytes, and nothing needs to be aligned. */

#pragma once

#include "jit/ir.h"

/* A scalar offset is unsigned. A vector of them, each below 2^31, gives a vector of addresses. */
ir_value ir_offset(struct gallivm_state *g, ir_value address, ir_value offset_B);
ir_value ir_at(struct gallivm_state *g, ir_value address, int offset_B);
ir_value ir_element(struct gallivm_state *g, ir_value array, ir_value index, unsigned element_B);

ir_value ir_load(struct gallivm_state *g, LLVMTypeRef type, ir_value address);
void ir_store(struct gallivm_state *g, ir_value value, ir_value address);

/* For what does not change while the function runs. Less than a word is zero-extended to one. */
ir_value ir_read(struct gallivm_state *g, LLVMTypeRef type, ir_value address);

#define IR_TYPE_OF(g, value)        \
   _Generic((value),                \
      float: ir_float_type(g),      \
      uint16_t: ir_int_type(g, 16), \
      uint32_t: ir_int_type(g, 32), \
      default: ir_pointer_type(g))

/* The address of a member of a C structure, and ir_read() of it. */
#define IR_MEMBER(g, address, type, member) ir_at(g, address, (int)offsetof(type, member))
#define IR_READ(g, address, type, member) \
   ir_read(g, IR_TYPE_OF(g, ((type *)0)->member), IR_MEMBER(g, address, type, member))

/* Memory that LLVM will keep in a register. */
ir_value ir_variable(struct gallivm_state *g, LLVMTypeRef type);

/* One load for each lane. Gives each lane's words in turn; less than a word is zero-extended. */
ir_value ir_load_lanes(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B);

/* The same, as one vector for each word. */
void ir_load_words(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
                   ir_value words[4]);

/* The reverse, for every lane in order. */
void ir_store_words(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
                    const ir_value words[4]);

/* The same for the lanes of a mask, as a loop. */
void ir_store_words_if(struct gallivm_state *g, ir_value mask, ir_value base, ir_value offset_B,
                       unsigned size_B, const ir_value words[4]);

#define IR_RUN_LANES 4

/* Whether each run of lanes lies side by side in memory. These two are then several times faster.
 */
ir_value ir_is_runs(struct gallivm_state *g, ir_value offset_B, unsigned size_B);
void ir_load_runs(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
                  ir_value words[4]);
void ir_store_runs(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
                   const ir_value words[4]);

/* No faster than lane by lane, but far quicker to compile where the CPU has the instruction. */
ir_value ir_gather(struct gallivm_state *g, ir_value base, ir_value offset_B, LLVMTypeRef element);
void ir_scatter(struct gallivm_state *g, ir_value words, ir_value base, ir_value offset_B);

/* Stores the lanes of a mask one after another, and leaves the rest untouched. */
void ir_store_masked(struct gallivm_state *g, ir_value mask, ir_value value, ir_value address);

/* From one vector for each of COUNT words to each lane's words in turn, and back. */
ir_value ir_interleave(struct gallivm_state *g, const ir_value *words, unsigned count);
void ir_deinterleave(struct gallivm_state *g, ir_value all, unsigned count, ir_value *words);

/* It never faults, so the address may be anything. */
void ir_prefetch(struct gallivm_state *g, ir_value address);
