/* SPDX-License-Identifier: MIT */

/*
 * The fixed steps that depend on state. Each is a small function of its own, which takes a list of
 * vertices or of blocks, so no change of a format, a test or a blend compiles a shader again.
 */

#pragma once

#include "jit/module.h"

enum jit_step {
   JIT_STEP_FETCH,    /* takes a struct jit_fetch_call, and the others a struct jit_pixel_call */
   JIT_STEP_COVERAGE, /* ends samples by the first colour's alpha */
   JIT_STEP_DEPTH,
   JIT_STEP_MERGE,
};

struct jit_coverage_key {
   uint8_t alpha_func;
   bool rounds_alpha; /* to 8 bits, before the test */
   bool alpha_to_coverage;
};

struct jit_depth_key {
   uint8_t func;
   bool writes, from_shader, bounds, stencil, reference_from_shader;
   struct jit_stencil_key {
      uint8_t func, fail_op, depth_fail_op, pass_op;
   } faces[2];
};

struct jit_merge_key {
   uint8_t mask;
   bool blends, has_logic_op, rounds_to_even;
   uint8_t logic_op;
   struct jit_blend_key {
      uint8_t func, source, destination;
   } color, alpha;
};

/* Compared and hashed as bytes. */
struct jit_step_key {
   uint16_t step, format;
   bool is_multisampled;
   uint8_t layout; /* enum jit_target_layout */
   union {
      struct jit_coverage_key coverage;
      struct jit_depth_key depth;
      struct jit_merge_key merge;
   };
};

static inline struct jit_step_key
jit_step_key(enum jit_step step, enum pipe_format format)
{
   struct jit_step_key key;

   memset(&key, 0, sizeof(key));
   key.step = step;
   key.format = format;
   return key;
}

/* The key must outlive the code. */
bool jit_step_init(struct jit_code *code, struct disk_cache *cache, const struct jit_step_key *key);

/* For jit_step_init(). */
void jit_emit_coverage(struct gallivm_state *g, ir_value call, const struct jit_step_key *key);
void jit_emit_depth(struct gallivm_state *g, ir_value call, const struct jit_step_key *key);
void jit_emit_fetch(struct gallivm_state *g, ir_value call, const struct jit_step_key *key);
void jit_emit_merge(struct gallivm_state *g, ir_value call, const struct jit_step_key *key);
