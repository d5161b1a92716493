/* SPDX-License-Identifier: MIT */

#include "jit/ir.h"

#include <math.h>
#include <stdio.h>

#include "gallivm/lp_bld_arit.h"
#include "gallivm/lp_bld_intr.h"
#include "gallivm/lp_bld_type.h"
#include "pipe/p_defines.h"
#include "util/u_cpu_detect.h"

static LLVMTypeRef
element_type(ir_value a)
{
   LLVMTypeRef type = LLVMTypeOf(a);
   return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

static LLVMTypeRef
same_length_type(ir_value like, LLVMTypeRef element)
{
   return ir_length(like) == 1 ? element : LLVMVectorType(element, ir_length(like));
}

static bool
is_float(ir_value a)
{
   return LLVMGetTypeKind(element_type(a)) != LLVMIntegerTypeKind;
}

ir_value
ir_int(struct gallivm_state *g, int32_t value)
{
   return LLVMConstInt(ir_int_type(g, 32), value, true);
}

ir_value
ir_float(struct gallivm_state *g, float value)
{
   return LLVMConstReal(ir_float_type(g), value);
}

ir_value
ir_const(ir_value like, double value)
{
   ir_value lanes[IR_MAX_LENGTH];

   lanes[0] = is_float(like) ? LLVMConstReal(element_type(like), value)
                             : LLVMConstInt(element_type(like), (int64_t)value, true);
   for (unsigned i = 1; i < ir_length(like); i++)
      lanes[i] = lanes[0];
   return ir_length(like) == 1 ? lanes[0] : LLVMConstVector(lanes, ir_length(like));
}

unsigned
ir_length(ir_value a)
{
   LLVMTypeRef type = LLVMTypeOf(a);
   return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

static void
match_lengths(struct gallivm_state *g, ir_value *a, ir_value *b)
{
   *a = ir_repeat(g, *a, ir_length(*b));
   *b = ir_repeat(g, *b, ir_length(*a));
}

static bool
is_masked_by_constant(ir_value a)
{
   while (LLVMIsABitCastInst(a))
      a = LLVMGetOperand(a, 0);
   return LLVMIsABinaryOperator(a) && LLVMGetInstructionOpcode(a) == LLVMAnd &&
          (LLVMIsConstant(LLVMGetOperand(a, 0)) || LLVMIsConstant(LLVMGetOperand(a, 1)));
}

ir_value
ir_binary(struct gallivm_state *g, LLVMOpcode op, ir_value a, ir_value b)
{
   match_lengths(g, &a, &b);

   ir_value result = LLVMBuildBinOp(g->builder, op, a, b, "");

   /*
    * For AVX-512, LLVM 19 folds select(k, x & c | y & ~c, x) into one masked vpternlog with the
    * wrong truth table. The fence keeps the select apart, and is no instruction itself.
    */
   if ((op == LLVMOr || op == LLVMXor || op == LLVMAdd) && ir_length(a) > 1 &&
       element_type(a) == ir_int_type(g, 32) && is_masked_by_constant(a) &&
       is_masked_by_constant(b))
      return ir_as_int(g, ir_call(g, "llvm.arithmetic.fence", ir_as_float(g, result), NULL));
   return result;
}

ir_value
ir_add(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, is_float(a) ? LLVMFAdd : LLVMAdd, a, b);
}

ir_value
ir_sub(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, is_float(a) ? LLVMFSub : LLVMSub, a, b);
}

ir_value
ir_mul(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, is_float(a) ? LLVMFMul : LLVMMul, a, b);
}

ir_value
ir_div(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMFDiv, a, b);
}

ir_value
ir_and(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMAnd, a, b);
}

ir_value
ir_or(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMOr, a, b);
}

ir_value
ir_xor(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMXor, a, b);
}

ir_value
ir_shl(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMShl, a, b);
}

ir_value
ir_shr(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMAShr, a, b);
}

ir_value
ir_ushr(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_binary(g, LLVMLShr, a, b);
}

ir_value
ir_not(struct gallivm_state *g, ir_value a)
{
   return LLVMBuildNot(g->builder, a, "");
}

ir_value
ir_negate(struct gallivm_state *g, ir_value a)
{
   return is_float(a) ? LLVMBuildFNeg(g->builder, a, "") : LLVMBuildNeg(g->builder, a, "");
}

ir_value
ir_bits(struct gallivm_state *g, ir_value a, unsigned first, unsigned width)
{
   return ir_and(g, ir_ushr(g, a, ir_const(a, first)), ir_const(a, BITFIELD_MASK(width)));
}

ir_value
ir_mad(struct gallivm_state *g, ir_value a, ir_value b, ir_value c)
{
   const bool fuses = util_get_cpu_caps()->has_fma || DETECT_ARCH_AARCH64 ||
                      LLVMGetTypeKind(element_type(a)) == LLVMDoubleTypeKind;

   if (!is_float(a) || !fuses)
      return ir_add(g, ir_mul(g, a, b), c);

   match_lengths(g, &a, &b);
   match_lengths(g, &b, &c);
   match_lengths(g, &a, &b);

   /* Not llvm.fmuladd, which LLVM splits when the factors turn out to be constants. */
   char name[64];

   lp_format_intrinsic(name, sizeof(name), "llvm.fma", LLVMTypeOf(a));
   return lp_build_intrinsic(g->builder, name, LLVMTypeOf(a), (ir_value[]){a, b, c}, 3, 0);
}

ir_value
ir_min(struct gallivm_state *g, ir_value a, ir_value b)
{
   return is_float(a) ? ir_select(g, ir_less(g, a, b), a, b) : ir_call(g, "llvm.smin", a, b);
}

ir_value
ir_max(struct gallivm_state *g, ir_value a, ir_value b)
{
   return is_float(a) ? ir_select(g, ir_less(g, b, a), a, b) : ir_call(g, "llvm.smax", a, b);
}

ir_value
ir_min_number(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_select(g, ir_equal(g, b, b), ir_min(g, a, b), a);
}

ir_value
ir_max_number(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_select(g, ir_equal(g, b, b), ir_max(g, a, b), a);
}

ir_value
ir_clamp(struct gallivm_state *g, ir_value a, ir_value lo, ir_value hi)
{
   return ir_min(g, ir_max(g, a, lo), hi);
}

ir_value
ir_call(struct gallivm_state *g, const char *name, ir_value a, ir_value b)
{
   char typed_name[64];

   if (b)
      match_lengths(g, &a, &b);
   lp_format_intrinsic(typed_name, sizeof(typed_name), name, LLVMTypeOf(a));
   return lp_build_intrinsic(g->builder, typed_name, LLVMTypeOf(a), (ir_value[]){a, b}, b ? 2 : 1,
                             0);
}

ir_value
ir_count_zeros(struct gallivm_state *g, const char *name, ir_value a)
{
   char typed_name[64];

   lp_format_intrinsic(typed_name, sizeof(typed_name), name, LLVMTypeOf(a));
   return lp_build_intrinsic_binary(g->builder, typed_name, LLVMTypeOf(a), a,
                                    LLVMConstNull(ir_int_type(g, 1)));
}

ir_value
ir_compare(struct gallivm_state *g, unsigned func, ir_value a, ir_value b)
{
   static const struct {
      LLVMRealPredicate real;
      LLVMIntPredicate integer;
   } predicates[] = {
      [PIPE_FUNC_LESS] = {LLVMRealOLT, LLVMIntSLT},
      [PIPE_FUNC_EQUAL] = {LLVMRealOEQ, LLVMIntEQ},
      [PIPE_FUNC_LEQUAL] = {LLVMRealOLE, LLVMIntSLE},
      [PIPE_FUNC_GREATER] = {LLVMRealOGT, LLVMIntSGT},
      [PIPE_FUNC_NOTEQUAL] = {LLVMRealUNE, LLVMIntNE},
      [PIPE_FUNC_GEQUAL] = {LLVMRealOGE, LLVMIntSGE},
   };

   match_lengths(g, &a, &b);
   if (func == PIPE_FUNC_NEVER || func == PIPE_FUNC_ALWAYS)
      return ir_repeat(g, LLVMConstInt(ir_int_type(g, 1), func != PIPE_FUNC_NEVER, false),
                       ir_length(a));
   return is_float(a) ? LLVMBuildFCmp(g->builder, predicates[func].real, a, b, "")
                      : LLVMBuildICmp(g->builder, predicates[func].integer, a, b, "");
}

ir_value
ir_less(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_compare(g, PIPE_FUNC_LESS, a, b);
}

ir_value
ir_equal(struct gallivm_state *g, ir_value a, ir_value b)
{
   return ir_compare(g, PIPE_FUNC_EQUAL, a, b);
}

ir_value
ir_nonzero(struct gallivm_state *g, ir_value a)
{
   return ir_compare(g, PIPE_FUNC_NOTEQUAL, a, ir_const(a, 0));
}

ir_value
ir_unsigned_less(struct gallivm_state *g, ir_value a, ir_value b)
{
   match_lengths(g, &a, &b);
   return LLVMBuildICmp(g->builder, LLVMIntULT, a, b, "");
}

ir_value
ir_select(struct gallivm_state *g, ir_value condition, ir_value a, ir_value b)
{
   a = ir_repeat(g, a, ir_length(condition));
   match_lengths(g, &a, &b);
   if (ir_length(condition) > 1)
      condition = ir_repeat(g, condition, ir_length(a));
   return LLVMBuildSelect(g->builder, condition, a, b, "");
}

ir_value
ir_any(struct gallivm_state *g, ir_value condition)
{
   return ir_nonzero(g, ir_mask_to_bits(g, condition));
}

ir_value
ir_all(struct gallivm_state *g, ir_value condition)
{
   return ir_not(g, ir_any(g, ir_not(g, condition)));
}

ir_value
ir_convert(struct gallivm_state *g, LLVMOpcode op, ir_value a, LLVMTypeRef element)
{
   return LLVMBuildCast(g->builder, op, a, same_length_type(a, element), "");
}

ir_value
ir_to_float(struct gallivm_state *g, ir_value a)
{
   return ir_convert(g, LLVMSIToFP, a, ir_float_type(g));
}

ir_value
ir_truncate(struct gallivm_state *g, ir_value a)
{
   return ir_convert(g, LLVMFPToSI, a, ir_int_type(g, 32));
}

ir_value
ir_round(struct gallivm_state *g, ir_value a)
{
   LLVMTypeRef type = same_length_type(a, ir_int_type(g, 32));
   char name[64];

   snprintf(name, sizeof(name), "llvm.lrint.v%ui32.v%uf32", ir_length(a), ir_length(a));
   return lp_build_intrinsic_unary(g->builder, name, type, a);
}

ir_value
ir_floor(struct gallivm_state *g, ir_value a)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();

   if (!cpu->has_sse2 || cpu->has_sse4_1)
      return ir_call(g, "llvm.floor", a, NULL);

   /* SSE2 has no such instruction, and LLVM would call the C library for each lane. */
   struct lp_build_context builder;
   lp_build_context_init(&builder, g, lp_type_float_vec(32, 32 * ir_length(a)));
   return ir_call(g, "llvm.copysign", lp_build_floor(&builder, a), a);
}

ir_value
ir_zero_extend(struct gallivm_state *g, ir_value a)
{
   return ir_convert(g, LLVMZExt, a, ir_int_type(g, 32));
}

ir_value
ir_as_int(struct gallivm_state *g, ir_value a)
{
   return ir_convert(g, LLVMBitCast, a, ir_int_type(g, 32));
}

ir_value
ir_as_float(struct gallivm_state *g, ir_value a)
{
   return ir_convert(g, LLVMBitCast, a, ir_float_type(g));
}

ir_value
ir_canonical_nan(struct gallivm_state *g, ir_value a)
{
   return ir_select(g, ir_equal(g, a, a), a, ir_const(a, NAN));
}

ir_value
ir_flush_denormal(struct gallivm_state *g, ir_value a)
{
   ir_value bits = ir_as_int(g, a);
   ir_value normal = ir_nonzero(g, ir_and(g, bits, ir_int(g, 0x7f800000)));

   return ir_as_float(g, ir_select(g, normal, bits, ir_and(g, bits, ir_int(g, INT32_MIN))));
}
