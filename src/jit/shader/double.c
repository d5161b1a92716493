/* SPDX-License-Identifier: MIT */

/*
 * Doubles keep their denormals (§3.1.4), though shaders run in a mode that flushes those of floats
 * and doubles alike. So they are compared as integers, and arithmetic on the few operands that
 * might lead to one is left to a function that changes the mode.
 */

#include <fenv.h>

#include "jit/shader/translator.h"

/* A sum, product or quotient of numbers between these powers of two has no bit below 2^-1022. */
#define LEAST_SAFE    0x1p-450
#define GREATEST_SAFE 0x1p450

void
jit_compute_doubles(struct jit_thread *thread, enum jit_double_op op)
{
   /* Volatile, so that the arithmetic stays between the changes of mode. */
   volatile double *a = thread->doubles[0], *b = thread->doubles[1], *c = thread->doubles[2];
   fenv_t drawing;

   fegetenv(&drawing);
   fesetenv(FE_DFL_ENV);
   for (unsigned i = 0; i < JIT_LANES; i++) {
      a[i] = op == JIT_DOUBLE_ADD        ? a[i] + b[i]
             : op == JIT_DOUBLE_MULTIPLY ? a[i] * b[i]
             : op == JIT_DOUBLE_DIVIDE   ? a[i] / b[i]
                                         : fma(a[i], b[i], c[i]);
   }
   fesetenv(&drawing);
}

static ir_value
bits_of(struct gallivm_state *g, ir_value x)
{
   return ir_convert(g, LLVMBitCast, x, ir_int_type(g, 64));
}

static ir_value
magnitude(struct gallivm_state *g, ir_value x)
{
   return ir_and(g, bits_of(g, x), LLVMConstInt(ir_int_type(g, 64), INT64_MAX, false));
}

static ir_value
constant_bits(struct gallivm_state *g, double x)
{
   return LLVMConstInt(ir_int_type(g, 64), dui(x), false);
}

/* Zero wraps around, and so is not tiny. */
static ir_value
is_tiny(struct gallivm_state *g, ir_value x)
{
   ir_value size = magnitude(g, x);

   return ir_unsigned_less(g, ir_sub(g, size, ir_const(size, 1)), constant_bits(g, LEAST_SAFE));
}

static ir_value
call_for_denormals(const struct translator *t, enum jit_double_op op, const ir_value *operands,
                   unsigned count, LLVMTypeRef result)
{
   struct gallivm_state *g = t->g;
   LLVMTypeRef parameters[] = {ir_pointer_type(g), ir_int_type(g, 32)};

   for (unsigned i = 0; i < count; i++)
      ir_store(g, to_lanes(t, operands[i]), IR_MEMBER(g, t->thread, struct jit_thread, doubles[i]));
   LLVMBuildCall2(g->builder,
                  LLVMFunctionType(LLVMVoidTypeInContext(g->context), parameters, 2, false),
                  IR_READ(g, t->thread, struct jit_thread, compute_doubles),
                  (ir_value[]){t->thread, ir_int(g, op)}, 2, "");
   return ir_load(g, result, IR_MEMBER(g, t->thread, struct jit_thread, doubles));
}

static ir_value
compute(const struct translator *t, enum jit_double_op op, const ir_value *s)
{
   struct gallivm_state *g = t->g;
   const unsigned count = op == JIT_DOUBLE_FMA ? 3 : 2;
   ir_value usual = op == JIT_DOUBLE_ADD        ? ir_add(g, s[0], s[1])
                    : op == JIT_DOUBLE_MULTIPLY ? ir_mul(g, s[0], s[1])
                    : op == JIT_DOUBLE_DIVIDE   ? ir_div(g, s[0], s[1])
                                                : ir_mad(g, s[0], s[1], s[2]);
   ir_value is_unsafe = is_tiny(g, s[0]);
   struct ir_branch branch;

   for (unsigned i = 1; i < count; i++)
      is_unsafe = ir_or(g, is_unsafe, is_tiny(g, s[i]));
   if (op == JIT_DOUBLE_DIVIDE) {
      is_unsafe =
         ir_or(g, is_unsafe, ir_less(g, constant_bits(g, GREATEST_SAFE), magnitude(g, s[1])));
   }

   ir_seldom(g, &branch, ir_length(is_unsafe) > 1 ? ir_any(g, is_unsafe) : is_unsafe);
   ir_value exact = call_for_denormals(t, op, s, count, LLVMTypeOf(usual));
   ir_end(&branch);
   return ir_merge(&branch, exact, usual);
}

/* An integer in the order of the numbers, and the same for both zeros. */
static ir_value
rank(struct gallivm_state *g, ir_value x)
{
   ir_value size = magnitude(g, x);

   return ir_select(g, ir_less(g, bits_of(g, x), ir_const(size, 0)), ir_negate(g, size), size);
}

static ir_value
is_number(struct gallivm_state *g, ir_value x)
{
   return ir_not(g, ir_less(g, constant_bits(g, INFINITY), magnitude(g, x)));
}

/* It fails for NaN. */
static ir_value
compare(struct gallivm_state *g, unsigned func, ir_value a, ir_value b)
{
   return ir_and(g, ir_and(g, is_number(g, a), is_number(g, b)),
                 ir_compare(g, func, rank(g, a), rank(g, b)));
}

/* The first if it passes the comparison, or if the second is NaN (§22.14.2). */
static ir_value
choose(struct gallivm_state *g, unsigned func, ir_value a, ir_value b)
{
   return ir_select(g, ir_or(g, compare(g, func, a, b), ir_not(g, is_number(g, b))), a, b);
}

/* CPUs differ in whether they flush what would round up to the least normal float. */
static ir_value
narrow(struct gallivm_state *g, ir_value x)
{
   ir_value size = magnitude(g, x);
   ir_value rounds_up = ir_not(g, ir_less(g, size, constant_bits(g, 0x1.fffffep-127)));
   ir_value small = ir_select(g, rounds_up, ir_const(x, FLT_MIN), ir_const(x, 0));

   x = ir_select(g, ir_less(g, size, constant_bits(g, FLT_MIN)),
                 ir_call(g, "llvm.copysign", small, x), x);
   return ir_convert(g, LLVMFPTrunc, x, ir_float_type(g));
}

ir_value
double_operation(const struct translator *t, nir_op op, const ir_value *s)
{
   struct gallivm_state *g = t->g;

   switch (op) {
   case nir_op_fadd:
      return compute(t, JIT_DOUBLE_ADD, s);
   case nir_op_fmul:
      return compute(t, JIT_DOUBLE_MULTIPLY, s);
   case nir_op_fdiv:
      return compute(t, JIT_DOUBLE_DIVIDE, s);
   case nir_op_frcp:
      return compute(t, JIT_DOUBLE_DIVIDE, (ir_value[3]){ir_const(s[0], 1), s[0]});
   case nir_op_ffma:
      return compute(t, JIT_DOUBLE_FMA, s);
   case nir_op_fmin:
      return choose(g, PIPE_FUNC_LESS, s[0], s[1]);
   case nir_op_fmax:
      return choose(g, PIPE_FUNC_GREATER, s[0], s[1]);
   case nir_op_flt:
      return compare(g, PIPE_FUNC_LESS, s[0], s[1]);
   case nir_op_fge:
      return compare(g, PIPE_FUNC_GEQUAL, s[0], s[1]);
   case nir_op_feq:
      return compare(g, PIPE_FUNC_EQUAL, s[0], s[1]);
   case nir_op_fneu:
      return ir_not(g, compare(g, PIPE_FUNC_EQUAL, s[0], s[1]));
   case nir_op_f2f32:
      return narrow(g, s[0]);
   default:
      return NULL;
   }
}
