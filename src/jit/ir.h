/* SPDX-License-Identifier: MIT */

/*
 * Vector arithmetic that takes its type from its operands. gallivm's builders are tied to one
 * lp_type each, whereas a sample mixes scalars, a vector of pixels, and two or four texels for
 * each of those pixels. Here the shorter operand is repeated to the length of the longer, and
 * integers are signed unless a name says otherwise.
 */

#pragma once

#include "gallivm/lp_bld_init.h"

/* Four texels of sixteen bytes for each of sixteen pixels, as 32-bit words. */
#define IR_MAX_LENGTH 256

typedef LLVMValueRef ir_value;

static inline LLVMTypeRef
ir_int_type(struct gallivm_state *g, unsigned bits)
{
   return LLVMIntTypeInContext(g->context, bits);
}

static inline LLVMTypeRef
ir_float_type(struct gallivm_state *g)
{
   return LLVMFloatTypeInContext(g->context);
}

static inline LLVMTypeRef
ir_pointer_type(struct gallivm_state *g)
{
   return LLVMPointerTypeInContext(g->context, 0);
}

/* Scalar constants, and a constant with the type of another value. */
ir_value ir_int(struct gallivm_state *g, int32_t value);
ir_value ir_float(struct gallivm_state *g, float value);
ir_value ir_const(ir_value like, double value);

/* A scalar has length 1. */
unsigned ir_length(ir_value a);
ir_value ir_repeat(struct gallivm_state *g, ir_value a, unsigned length);
ir_value ir_concat(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_shuffle(struct gallivm_state *g, ir_value a, const unsigned *lanes, unsigned length);
ir_value ir_lane(struct gallivm_state *g, ir_value a, ir_value lane);
ir_value ir_lane_numbers(struct gallivm_state *g, unsigned length);

/* One of COUNT equal parts, and the reverse, which overwrites PARTS. COUNT is a power of two. */
ir_value ir_part(struct gallivm_state *g, ir_value a, unsigned part, unsigned count);
ir_value ir_join(struct gallivm_state *g, ir_value *parts, unsigned count);

/* Gives each lane the value at one corner of its 2x2 quad of pixels. */
ir_value ir_quad_corner(struct gallivm_state *g, ir_value a, unsigned corner);

/* The change along each lane's own row of its quad for axis 0, or its own column for axis 1. */
ir_value ir_quad_step(struct gallivm_state *g, ir_value a, unsigned axis);

ir_value ir_binary(struct gallivm_state *g, LLVMOpcode op, ir_value a, ir_value b);
ir_value ir_add(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_sub(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_mul(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_div(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_and(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_or(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_xor(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_shl(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_shr(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_ushr(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_not(struct gallivm_state *g, ir_value a);
ir_value ir_negate(struct gallivm_state *g, ir_value a);

/* The unsigned field of WIDTH bits that starts at bit FIRST. */
ir_value ir_bits(struct gallivm_state *g, ir_value a, unsigned first, unsigned width);

/* a * b + c, fused for doubles, and for floats where the CPU can. */
ir_value ir_mad(struct gallivm_state *g, ir_value a, ir_value b, ir_value c);

/* Both give b if either is NaN, which is one instruction on x86. So ir_clamp turns NaN into lo. */
ir_value ir_min(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_max(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_clamp(struct gallivm_state *g, ir_value a, ir_value lo, ir_value hi);

/* These give the other if one is NaN (§3.1.3.1). */
ir_value ir_min_number(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_max_number(struct gallivm_state *g, ir_value a, ir_value b);

/* An intrinsic, such as "llvm.sqrt", whose operands and result share one type. B may be NULL. */
ir_value ir_call(struct gallivm_state *g, const char *name, ir_value a, ir_value b);

/* "llvm.ctlz" or "llvm.cttz". Zero gives the number of bits. */
ir_value ir_count_zeros(struct gallivm_state *g, const char *name, ir_value a);

/* Takes a PIPE_FUNC. Only NOTEQUAL and ALWAYS hold for NaN. */
ir_value ir_compare(struct gallivm_state *g, unsigned func, ir_value a, ir_value b);
ir_value ir_less(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_equal(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_nonzero(struct gallivm_state *g, ir_value a);
ir_value ir_unsigned_less(struct gallivm_state *g, ir_value a, ir_value b);
ir_value ir_select(struct gallivm_state *g, ir_value condition, ir_value a, ir_value b);
ir_value ir_any(struct gallivm_state *g, ir_value condition);
ir_value ir_all(struct gallivm_state *g, ir_value condition);

/* Between a vector of conditions and an integer with a bit for each lane. */
ir_value ir_mask_to_bits(struct gallivm_state *g, ir_value mask);
ir_value ir_mask_from_bits(struct gallivm_state *g, ir_value bits, unsigned length);

/* Conversions keep the length. A float must be in range before it is rounded, to nearest even. */
ir_value ir_convert(struct gallivm_state *g, LLVMOpcode op, ir_value a, LLVMTypeRef element);
ir_value ir_to_float(struct gallivm_state *g, ir_value a);
ir_value ir_truncate(struct gallivm_state *g, ir_value a);
ir_value ir_round(struct gallivm_state *g, ir_value a);
ir_value ir_floor(struct gallivm_state *g, ir_value a);
ir_value ir_zero_extend(struct gallivm_state *g, ir_value a);
ir_value ir_as_int(struct gallivm_state *g, ir_value a);
ir_value ir_as_float(struct gallivm_state *g, ir_value a);

/* CPUs differ in the bits of the NaNs that they make. This gives the same on all. */
ir_value ir_canonical_nan(struct gallivm_state *g, ir_value a);

/* For where LLVM may have left out the arithmetic that would have done so. */
ir_value ir_flush_denormal(struct gallivm_state *g, ir_value a);
