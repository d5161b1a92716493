/* SPDX-License-Identifier: MIT */

/* The part of ir.h that moves values between lanes. */

#include "jit/ir.h"

static ir_value
shuffle_two(struct gallivm_state *g, ir_value a, ir_value b, const unsigned *lanes, unsigned length)
{
   ir_value mask[IR_MAX_LENGTH];

   for (unsigned i = 0; i < length; i++)
      mask[i] = ir_int(g, lanes[i]);
   return LLVMBuildShuffleVector(g->builder, a, b, LLVMConstVector(mask, length), "");
}

ir_value
ir_shuffle(struct gallivm_state *g, ir_value a, const unsigned *lanes, unsigned length)
{
   return shuffle_two(g, a, LLVMGetPoison(LLVMTypeOf(a)), lanes, length);
}

ir_value
ir_repeat(struct gallivm_state *g, ir_value a, unsigned length)
{
   const unsigned period = ir_length(a);
   unsigned lanes[IR_MAX_LENGTH];

   if (period >= length)
      return a;
   if (period == 1) {
      ir_value vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(a), length));
      a = LLVMBuildInsertElement(g->builder, vector, a, ir_int(g, 0), "");
   }

   for (unsigned i = 0; i < length; i++)
      lanes[i] = i % period;
   return ir_shuffle(g, a, lanes, length);
}

ir_value
ir_concat(struct gallivm_state *g, ir_value a, ir_value b)
{
   unsigned lanes[IR_MAX_LENGTH];

   for (unsigned i = 0; i < 2 * ir_length(a); i++)
      lanes[i] = i;
   return shuffle_two(g, a, b, lanes, 2 * ir_length(a));
}

ir_value
ir_part(struct gallivm_state *g, ir_value a, unsigned part, unsigned count)
{
   const unsigned length = ir_length(a) / count;
   unsigned lanes[IR_MAX_LENGTH];

   for (unsigned i = 0; i < length; i++)
      lanes[i] = part * length + i;
   return count == 1 ? a : ir_shuffle(g, a, lanes, length);
}

ir_value
ir_join(struct gallivm_state *g, ir_value *parts, unsigned count)
{
   for (; count > 1; count /= 2) {
      for (size_t i = 0; i < count / 2; i++)
         parts[i] = ir_concat(g, parts[2 * i], parts[2 * i + 1]);
   }
   return parts[0];
}

ir_value
ir_quad_corner(struct gallivm_state *g, ir_value a, unsigned corner)
{
   unsigned lanes[IR_MAX_LENGTH];

   for (unsigned i = 0; i < ir_length(a); i++)
      lanes[i] = (i & ~3u) + corner;
   return ir_shuffle(g, a, lanes, ir_length(a));
}

ir_value
ir_quad_step(struct gallivm_state *g, ir_value a, unsigned axis)
{
   unsigned from[IR_MAX_LENGTH], to[IR_MAX_LENGTH];

   for (unsigned i = 0; i < ir_length(a); i++) {
      from[i] = i & ~(1u << axis);
      to[i] = i | 1u << axis;
   }
   return ir_sub(g, ir_shuffle(g, a, to, ir_length(a)), ir_shuffle(g, a, from, ir_length(a)));
}

ir_value
ir_lane(struct gallivm_state *g, ir_value a, ir_value lane)
{
   return ir_length(a) == 1 ? a : LLVMBuildExtractElement(g->builder, a, lane, "");
}

ir_value
ir_lane_numbers(struct gallivm_state *g, unsigned length)
{
   ir_value lanes[IR_MAX_LENGTH];

   for (unsigned i = 0; i < length; i++)
      lanes[i] = ir_int(g, i);
   return LLVMConstVector(lanes, length);
}

ir_value
ir_mask_to_bits(struct gallivm_state *g, ir_value mask)
{
   return LLVMBuildBitCast(g->builder, mask, ir_int_type(g, ir_length(mask)), "");
}

ir_value
ir_mask_from_bits(struct gallivm_state *g, ir_value bits, unsigned length)
{
   bits = ir_convert(g, LLVMTrunc, bits, ir_int_type(g, length));
   return LLVMBuildBitCast(g->builder, bits, LLVMVectorType(ir_int_type(g, 1), length), "");
}
