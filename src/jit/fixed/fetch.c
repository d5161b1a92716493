/* SPDX-License-Identifier: MIT */

/* Reads one element of each vertex into a vector register. */

#include "jit/fixed/fixed.h"
#include "jit/ir_flow.h"
#include "jit/ir_memory.h"
#include "jit/texel.h"

#define CALL(member) IR_READ(g, call, struct jit_fetch_call, member)

void
jit_emit_fetch(struct gallivm_state *g, ir_value call, const struct jit_step_key *key)
{
   const struct util_format_description *format = util_format_description(key->format);
   const unsigned size_B = format->block.bits / 8;
   ir_value words[4], rgba[4], zero = ir_int(g, 0);
   struct ir_loop loop;

   ir_value vector = ir_for(g, &loop, CALL(vectors));
   ir_value index = ir_load(g, LLVMVectorType(ir_int_type(g, 32), JIT_LANES),
                            ir_element(g, CALL(indices), vector, 4 * JIT_LANES));

   index = ir_select(g, ir_nonzero(g, CALL(stride_B)), index, zero);

   /* Beyond the buffer the element is zero, and what the format lacks has its default (§8.19.2). */
   ir_value inside = ir_unsigned_less(g, index, CALL(elements));
   ir_load_words(g, CALL(data), ir_select(g, inside, ir_mul(g, index, CALL(stride_B)), zero),
                 size_B, words);
   for (unsigned word = 0; word < DIV_ROUND_UP(size_B, 4); word++)
      words[word] = ir_select(g, inside, words[word], zero);
   texel_decode(g, format, words, rgba);

   ir_value output = ir_offset(g, CALL(outputs), ir_mul(g, vector, CALL(vector_B)));
   for (int c = 0; c < 4; c++)
      ir_store(g, rgba[c], ir_at(g, output, c * 4 * JIT_LANES));
   ir_loop_end(&loop);
}
