/* SPDX-License-Identifier: MIT */

/*
 * One-bit textures. TEXT_1BIT and CONVOLUTIONMONO give the coverage of a box of W x H texels
 * centred on the coordinate, so along each axis the weights are 1 - f, 1, ..., 1, f. A row of the
 * box is at most eight bits, which one population count sums.
 */

#include "jit/sampling/jit_sample.h"

/* The eight texels from x on, the first in bit 7, with zeros outside the row. */
static ir_value
load_window(const struct jit_sample *s, const struct jit_level *level, ir_value x, ir_value y)
{
   struct gallivm_state *g = s->g;
   ir_value zero = ir_int(g, 0), one = ir_int(g, 1), eight = ir_int(g, 8), ones = ir_int(g, 0xff);
   ir_value last_x = ir_sub(g, level->size[0], one), bytes = zero;
   struct jit_texels texel = {
      .y = ir_clamp(g, y, zero, ir_sub(g, level->size[1], one)),
      .z = s->layer,
   };

   for (unsigned i = 0; i < 2; i++) {
      texel.x = ir_clamp(g, ir_add(g, x, ir_int(g, 8 * i)), zero, last_x);
      bytes = ir_or(g, ir_shl(g, bytes, eight),
                    jit_load(s, s->base, jit_block_offset(s, level, &texel), 1));
   }

   ir_value before = ir_clamp(g, ir_sub(g, zero, x), zero, eight);
   ir_value until = ir_clamp(g, ir_sub(g, level->size[0], x), zero, eight);
   ir_value inside = ir_and(g, ir_ushr(g, ones, before), ir_not(g, ir_ushr(g, ones, until)));
   ir_value window = ir_ushr(g, bytes, ir_sub(g, eight, ir_bits(g, x, 0, 3)));

   return ir_select(g, ir_unsigned_less(g, y, level->size[1]), ir_and(g, window, inside), zero);
}

ir_value
jit_mono_filter(const struct jit_sample *s)
{
   struct gallivm_state *g = s->g;
   ir_value one = ir_int(g, 1), unit = ir_int(g, JIT_ONE), kernel[2], first[2], fraction[2];
   struct jit_level level;

   jit_texture_level(s, s->first_level, false, &level);
   for (unsigned axis = 0; axis < 2; axis++) {
      ir_value size = ir_clamp(g, jit_state_border(s, axis), ir_float(g, 1),
                               ir_float(g, SAMPLER_MAX_KERNEL_SIZE));
      ir_value position = jit_address_fix(s, axis, s->coord[axis], level.size[axis],
                                          ir_mul(g, size, ir_float(g, 0.5f)));

      kernel[axis] = ir_convert(g, LLVMFPToSI, size, LLVMInt32TypeInContext(g->context));
      first[axis] = ir_shr(g, position, ir_int(g, JIT_FRACTION_BITS));
      fraction[axis] = ir_bits(g, position, 0, JIT_FRACTION_BITS);
   }

   LLVMTypeRef type = LLVMTypeOf(first[0]);
   ir_value total = lp_build_alloca(g, type, "coverage");
   struct lp_build_loop_state rows;

   lp_build_loop_begin(&rows, g, ir_int(g, 0));
   ir_value window = load_window(s, &level, first[0], ir_add(g, first[1], rows.counter));
   ir_value box = ir_ushr(g, window, ir_sub(g, ir_int(g, 7), kernel[0]));
   ir_value whole = ir_call(g, "llvm.ctpop", ir_ushr(g, box, one), NULL);
   ir_value ends = ir_sub(g, ir_bits(g, box, 0, 1), ir_bits(g, window, 7, 1));
   ir_value row = ir_mad(g, ends, fraction[0], ir_mul(g, whole, unit));
   ir_value weight = ir_select(g, ir_equal(g, rows.counter, kernel[1]), fraction[1], unit);

   weight =
      ir_select(g, ir_equal(g, rows.counter, ir_int(g, 0)), ir_sub(g, unit, fraction[1]), weight);
   LLVMBuildStore(g->builder, ir_mad(g, row, weight, LLVMBuildLoad2(g->builder, type, total, "")),
                  total);
   lp_build_loop_end_cond(&rows, kernel[1], one, LLVMIntSGT);

   ir_value area = ir_mul(g, ir_mul(g, kernel[0], kernel[1]), ir_int(g, JIT_ONE * JIT_ONE));
   return ir_div(g, ir_to_float(g, LLVMBuildLoad2(g->builder, type, total, "")),
                 ir_to_float(g, area));
}

/* The ld instruction, which llvmpipe cannot do for this format. Out of range is zero (22.4.6). */
ir_value
jit_mono_load(const struct jit_sample *s)
{
   struct gallivm_state *g = s->g;
   struct jit_sample layered = *s;
   struct jit_texels index;
   struct jit_level level;
   ir_value exists = jit_texture_locate(s, &level, &index);

   layered.layer = index.z;

   ir_value texel = ir_bits(g, load_window(&layered, &level, index.x, index.y), 7, 1);
   return ir_to_float(g, ir_select(g, exists, texel, ir_int(g, 0)));
}
