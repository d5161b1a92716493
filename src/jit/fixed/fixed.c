/* SPDX-License-Identifier: MIT */

#include "jit/fixed/fixed.h"

static bool
emit_step(struct gallivm_state *g, ir_value call, const void *unused, const void *description,
          uint32_t *frame_B)
{
   static void (*const emitters[])(struct gallivm_state *, ir_value,
                                   const struct jit_step_key *) = {
      [JIT_STEP_FETCH] = jit_emit_fetch,
      [JIT_STEP_COVERAGE] = jit_emit_coverage,
      [JIT_STEP_DEPTH] = jit_emit_depth,
      [JIT_STEP_MERGE] = jit_emit_merge,
   };
   const struct jit_step_key *key = description;

   emitters[key->step](g, call, key);
   LLVMBuildRet(g->builder, ir_int(g, 0));
   return true;
}

bool
jit_step_init(struct jit_code *code, struct disk_cache *cache, const struct jit_step_key *key)
{
   struct jit_source source = {emit_step, .key = key, .cache = cache};

   _mesa_sha1_compute(key, sizeof(*key), source.hash);
   return jit_code_init(code, &source);
}
