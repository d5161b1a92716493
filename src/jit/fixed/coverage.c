/* SPDX-License-Identifier: MIT */

/* Direct3D 9's alpha test, and alpha to coverage (§17.18). */

#include "jit/block.h"
#include "jit/fixed/fixed.h"
#include "jit/texel.h"

static ir_value
test_alpha(const struct block *b, const struct jit_coverage_key *key, ir_value alpha)
{
   ir_value reference = BLOCK_STATE(b, alpha_reference);

   if (key->rounds_alpha) {
      alpha = texel_encode_unorm(b->g, alpha, 8);
      reference = texel_encode_unorm(b->g, reference, 8);
   }
   return ir_compare(b->g, key->alpha_func, alpha, reference);
}

/* Alpha covers the nearest whole number of samples, from the first on. */
static ir_value
covers(const struct block *b, ir_value alpha, ir_value sample)
{
   struct gallivm_state *g = b->g;

   return ir_compare(g, PIPE_FUNC_GEQUAL, ir_mul(g, alpha, ir_to_float(g, b->samples)),
                     ir_add(g, ir_to_float(g, sample), ir_float(g, 0.5f)));
}

void
jit_emit_coverage(struct gallivm_state *g, ir_value call, const struct jit_step_key *key)
{
   struct ir_loop blocks, samples;
   struct block b = block_begin(g, call, key->is_multisampled);

   block_for_each(&b, &blocks);

   ir_value alpha = ir_load(g, LLVMVectorType(ir_float_type(g), JIT_LANES),
                            block_color_output(&b, ir_int(g, 0), 3));
   ir_value passes = test_alpha(&b, &key->coverage, alpha), alive;

   ir_value narrowing = block_begin_narrowing(&b);
   ir_value sample = block_for_each_sample(&b, &samples, &alive);

   if (key->coverage.alpha_to_coverage)
      passes = ir_and(g, passes, covers(&b, alpha, sample));
   block_narrow(&b, narrowing, sample, ir_and(g, alive, passes));
   ir_loop_end(&samples);
   block_end_narrowing(&b, narrowing);
   ir_loop_end(&blocks);
}
