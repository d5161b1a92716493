/* SPDX-License-Identifier: MIT */

#include "jit/ir_memory.h"

#include <stdio.h>

#include "gallivm/lp_bld_intr.h"

#include "util/u_math.h"

#include "jit/ir_flow.h"

/* A footprint of four texels for each of sixteen pixels. */
#define MAX_LANES 64

ir_value
ir_offset(struct gallivm_state *g, ir_value address, ir_value offset_B)
{
   if (ir_length(offset_B) == 1)
      offset_B = ir_convert(g, LLVMZExt, offset_B, ir_int_type(g, 64));
   return LLVMBuildGEP2(g->builder, ir_int_type(g, 8), address, &offset_B, 1, "");
}

ir_value
ir_at(struct gallivm_state *g, ir_value address, int offset_B)
{
   return ir_offset(g, address, LLVMConstInt(ir_int_type(g, 64), offset_B, true));
}

ir_value
ir_element(struct gallivm_state *g, ir_value array, ir_value index, unsigned element_B)
{
   return ir_offset(g, array, ir_mul(g, index, ir_const(index, element_B)));
}

ir_value
ir_load(struct gallivm_state *g, LLVMTypeRef type, ir_value address)
{
   ir_value value = LLVMBuildLoad2(g->builder, type, address, "");

   LLVMSetAlignment(value, 1);
   return value;
}

void
ir_store(struct gallivm_state *g, ir_value value, ir_value address)
{
   LLVMSetAlignment(LLVMBuildStore(g->builder, value, address), 1);
}

ir_value
ir_read(struct gallivm_state *g, LLVMTypeRef type, ir_value address)
{
   ir_value value = ir_load(g, type, address);

   LLVMSetMetadata(value, LLVMGetMDKindIDInContext(g->context, "invariant.load", 14),
                   LLVMMDNodeInContext(g->context, NULL, 0));
   if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) < 32)
      return ir_zero_extend(g, value);
   return value;
}

void
ir_prefetch(struct gallivm_state *g, ir_value address)
{
   /* Read, into the second-level cache, data. */
   ir_value args[] = {address, ir_int(g, 0), ir_int(g, 2), ir_int(g, 1)};

   lp_build_intrinsic(g->builder, "llvm.prefetch.p0", LLVMVoidTypeInContext(g->context), args,
                      ARRAY_SIZE(args), 0);
}

ir_value
ir_variable(struct gallivm_state *g, LLVMTypeRef type)
{
   return lp_build_alloca_undef(g, type, "");
}

static ir_value
lane_address(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned lane)
{
   return ir_offset(g, base, ir_lane(g, offset_B, ir_int(g, lane)));
}

ir_value
ir_load_lanes(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B)
{
   LLVMTypeRef i32 = ir_int_type(g, 32);
   const unsigned count = ir_length(offset_B), words = DIV_ROUND_UP(size_B, 4);

   if (size_B > 8) {
      ir_value parts[MAX_LANES];

      for (unsigned lane = 0; lane < count; lane++) {
         parts[lane] =
            ir_load(g, LLVMVectorType(i32, words), lane_address(g, base, offset_B, lane));
         parts[lane] = ir_repeat(g, parts[lane], 4);
      }
      return ir_join(g, parts, count);
   }

   LLVMTypeRef type = ir_int_type(g, 8 * size_B);
   ir_value vector = LLVMGetPoison(LLVMVectorType(type, count));

   for (unsigned lane = 0; lane < count; lane++) {
      ir_value value = ir_load(g, type, lane_address(g, base, offset_B, lane));
      vector = LLVMBuildInsertElement(g->builder, vector, value, ir_int(g, lane), "");
   }
   if (size_B < 4)
      return ir_zero_extend(g, vector);
   return LLVMBuildBitCast(g->builder, vector, LLVMVectorType(i32, count * words), "");
}

void
ir_deinterleave(struct gallivm_state *g, ir_value all, unsigned count, ir_value *words)
{
   const unsigned length = ir_length(all) / count;

   for (unsigned word = 0; word < count; word++) {
      unsigned lanes[MAX_LANES];

      for (unsigned i = 0; i < length; i++)
         lanes[i] = i * count + word;
      words[word] = ir_shuffle(g, all, lanes, length);
   }
}

ir_value
ir_interleave(struct gallivm_state *g, const ir_value *words, unsigned count)
{
   const unsigned length = ir_length(words[0]);
   unsigned lanes[MAX_LANES];
   ir_value parts[4];

   for (unsigned word = 0; word < 4; word++)
      parts[word] = ir_as_int(g, words[MIN2(word, count - 1)]);
   for (unsigned i = 0; i < count * length; i++)
      lanes[i] = i % count * length + i / count;
   return ir_shuffle(g, ir_join(g, parts, util_next_power_of_two(count)), lanes, count * length);
}

void
ir_load_words(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
              ir_value words[4])
{
   ir_value all = ir_load_lanes(g, base, offset_B, size_B);

   ir_deinterleave(g, all, ir_length(all) / ir_length(offset_B), words);
}

static ir_value
narrow(struct gallivm_state *g, ir_value word, unsigned size_B)
{
   return size_B < 4 ? ir_convert(g, LLVMTrunc, word, ir_int_type(g, 8 * size_B)) : word;
}

void
ir_store_words(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
               const ir_value words[4])
{
   const unsigned count = DIV_ROUND_UP(size_B, 4), padded = util_next_power_of_two(count);
   ir_value all = ir_interleave(g,
                                (ir_value[]){words[0], words[MIN2(1, count - 1)],
                                             words[MIN2(2, count - 1)], words[count - 1]},
                                padded);

   for (unsigned lane = 0; lane < ir_length(offset_B); lane++) {
      const unsigned first = lane * padded;
      ir_value value =
         count == 1
            ? narrow(g, ir_lane(g, all, ir_int(g, lane)), size_B)
            : ir_shuffle(g, all, (unsigned[]){first, first + 1, first + 2, first + 3}, count);

      ir_store(g, value, lane_address(g, base, offset_B, lane));
   }
}

ir_value
ir_is_runs(struct gallivm_state *g, ir_value offset_B, unsigned size_B)
{
   ir_value steps_B = ir_mul(g, ir_lane_numbers(g, IR_RUN_LANES), ir_int(g, size_B));

   return ir_all(g, ir_equal(g, offset_B, ir_add(g, ir_quad_corner(g, offset_B, 0), steps_B)));
}

static LLVMTypeRef
run_type(struct gallivm_state *g, unsigned size_B)
{
   return LLVMVectorType(ir_int_type(g, 8 * MIN2(size_B, 4)),
                         IR_RUN_LANES * DIV_ROUND_UP(size_B, 4));
}

void
ir_load_runs(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
             ir_value words[4])
{
   const unsigned count = DIV_ROUND_UP(size_B, 4), runs = ir_length(offset_B) / IR_RUN_LANES;
   ir_value parts[MAX_LANES / IR_RUN_LANES];

   for (unsigned i = 0; i < runs; i++)
      parts[i] = ir_load(g, run_type(g, size_B), lane_address(g, base, offset_B, i * IR_RUN_LANES));
   ir_deinterleave(g, ir_zero_extend(g, ir_join(g, parts, runs)), count, words);
}

void
ir_store_runs(struct gallivm_state *g, ir_value base, ir_value offset_B, unsigned size_B,
              const ir_value words[4])
{
   const unsigned runs = ir_length(offset_B) / IR_RUN_LANES;
   ir_value all = narrow(g, ir_interleave(g, words, DIV_ROUND_UP(size_B, 4)), size_B);

   for (unsigned i = 0; i < runs; i++)
      ir_store(g, ir_part(g, all, i, runs), lane_address(g, base, offset_B, i * IR_RUN_LANES));
}

void
ir_store_words_if(struct gallivm_state *g, ir_value mask, ir_value base, ir_value offset_B,
                  unsigned size_B, const ir_value words[4])
{
   const unsigned count = DIV_ROUND_UP(size_B, 4);
   ir_value offsets = ir_spill(g, offset_B), spilled[4];
   struct ir_loop loop;

   for (unsigned word = 0; word < count; word++)
      spilled[word] = ir_spill(g, ir_repeat(g, ir_as_int(g, words[word]), ir_length(mask)));

   ir_value lane = ir_for_each_lane(g, &loop, mask);
   ir_value address = ir_offset(g, base, ir_spilled_lane(g, offsets, lane));

   for (unsigned word = 0; word < count; word++) {
      ir_store(g, narrow(g, ir_spilled_lane(g, spilled[word], lane), size_B),
               ir_at(g, address, 4 * word));
   }
   ir_loop_end(&loop);
}

ir_value
ir_gather(struct gallivm_state *g, ir_value base, ir_value offset_B, LLVMTypeRef element)
{
   const unsigned count = ir_length(offset_B);
   LLVMTypeRef type = LLVMVectorType(element, count);
   ir_value args[] = {
      ir_offset(g, base, offset_B),
      ir_int(g, 1),
      LLVMConstAllOnes(LLVMVectorType(ir_int_type(g, 1), count)),
      LLVMGetPoison(type),
   };
   char name[64];

   snprintf(name, sizeof(name), "llvm.masked.gather.v%ui%u.v%up0", count,
            LLVMGetIntTypeWidth(element), count);
   return lp_build_intrinsic(g->builder, name, type, args, ARRAY_SIZE(args), 0);
}

void
ir_scatter(struct gallivm_state *g, ir_value words, ir_value base, ir_value offset_B)
{
   const unsigned count = ir_length(offset_B);
   ir_value args[] = {
      ir_repeat(g, ir_as_int(g, words), count),
      ir_offset(g, base, offset_B),
      ir_int(g, 1),
      LLVMConstAllOnes(LLVMVectorType(ir_int_type(g, 1), count)),
   };
   char name[64];

   snprintf(name, sizeof(name), "llvm.masked.scatter.v%ui32.v%up0", count, count);
   lp_build_intrinsic(g->builder, name, LLVMVoidTypeInContext(g->context), args, ARRAY_SIZE(args),
                      0);
}

void
ir_store_masked(struct gallivm_state *g, ir_value mask, ir_value value, ir_value address)
{
   ir_value args[] = {ir_as_int(g, value), address, ir_int(g, 1), mask};
   char name[64];

   snprintf(name, sizeof(name), "llvm.masked.store.v%ui32.p0", ir_length(value));
   lp_build_intrinsic(g->builder, name, LLVMVoidTypeInContext(g->context), args, ARRAY_SIZE(args),
                      0);
}
