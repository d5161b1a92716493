/* SPDX-License-Identifier: MIT */

/* Arithmetic. Every operation is defined for every operand, and gives the same on every CPU. */

#include "jit/shader/translator.h"
#include "jit/texel.h"

static LLVMTypeRef
double_type(struct gallivm_state *g)
{
   return LLVMDoubleTypeInContext(g->context);
}

static ir_value
resize(struct gallivm_state *g, ir_value a, unsigned from_bits, unsigned to_bits)
{
   return ir_convert(g, to_bits < from_bits ? LLVMTrunc : LLVMZExt, a, ir_int_type(g, to_bits));
}

/* Clamped, and NaN gives 0 (§22.13.3, §22.13.4). */
static ir_value
to_integer(struct gallivm_state *g, ir_value x, bool is_signed)
{
   ir_value fits = ir_less(g, x, ir_const(x, is_signed ? 0x1p31 : 0x1p32));
   ir_value clamped =
      ir_select(g, fits, ir_max(g, x, ir_const(x, is_signed ? -0x1p31 : 0)), ir_const(x, 0));
   ir_value result =
      ir_convert(g, is_signed ? LLVMFPToSI : LLVMFPToUI, clamped, ir_int_type(g, 32));

   return ir_select(g, ir_or(g, fits, ir_not(g, ir_equal(g, x, x))), result,
                    ir_int(g, is_signed ? INT32_MAX : -1));
}

/* No CPU divides vectors of integers, and a double holds the quotient exactly enough. */
static ir_value
divide(struct gallivm_state *g, ir_value a, ir_value b)
{
   b = ir_call(g, "llvm.umax", b, ir_int(g, 1));
   if (ir_length(a) == 1 && ir_length(b) == 1)
      return ir_binary(g, LLVMUDiv, a, b);

   return ir_convert(g, LLVMFPToUI,
                     ir_div(g, ir_convert(g, LLVMUIToFP, a, double_type(g)),
                            ir_convert(g, LLVMUIToFP, b, double_type(g))),
                     ir_int_type(g, 32));
}

static ir_value
quotient(struct gallivm_state *g, ir_value a, ir_value b)
{
   return LLVMIsAConstantInt(b) && !LLVMIsNull(b) ? ir_binary(g, LLVMUDiv, a, b) : divide(g, a, b);
}

static ir_value
multiply_high(struct gallivm_state *g, ir_value a, ir_value b, LLVMOpcode extend)
{
   LLVMTypeRef wide = ir_int_type(g, 64);
   ir_value product = ir_mul(g, ir_convert(g, extend, a, wide), ir_convert(g, extend, b, wide));

   return resize(g, ir_ushr(g, product, ir_const(product, 32)), 64, 32);
}

static ir_value
shift_count(struct gallivm_state *g, ir_value count)
{
   return ir_bits(g, count, 0, 5);
}

/* Direct3D 9's product, in which zero times anything is zero. */
static ir_value
multiply_zero_wins(struct gallivm_state *g, ir_value a, ir_value b)
{
   ir_value zero = ir_float(g, 0);

   return ir_select(g, ir_or(g, ir_equal(g, a, zero), ir_equal(g, b, zero)), zero, ir_mul(g, a, b));
}

static ir_value
float_operation(struct gallivm_state *g, nir_op op, ir_value *s)
{
   ir_value one = ir_const(s[0], 1);

   switch (op) {
   case nir_op_fadd:
      return ir_add(g, s[0], s[1]);
   case nir_op_fsub:
      return ir_sub(g, s[0], s[1]);
   case nir_op_fmul:
      return ir_mul(g, s[0], s[1]);
   case nir_op_fmulz:
      return multiply_zero_wins(g, s[0], s[1]);
   case nir_op_ffma:
      return ir_mad(g, s[0], s[1], s[2]);
   case nir_op_fdiv:
      return ir_div(g, s[0], s[1]);
   case nir_op_frcp:
      return ir_div(g, one, s[0]);
   case nir_op_fsqrt:
      return ir_call(g, "llvm.sqrt", s[0], NULL);
   case nir_op_frsq:
      return ir_div(g, one, ir_call(g, "llvm.sqrt", s[0], NULL));
   case nir_op_fneg:
      return ir_negate(g, s[0]);
   case nir_op_fabs:
      return ir_call(g, "llvm.fabs", s[0], NULL);
   case nir_op_fmin:
      return ir_min_number(g, s[0], s[1]);
   case nir_op_fmax:
      return ir_max_number(g, s[0], s[1]);
   case nir_op_fsat:
      return texel_saturate(g, s[0], false);
   case nir_op_ffloor:
      return ir_floor(g, s[0]);
   case nir_op_fceil:
      return ir_negate(g, ir_floor(g, ir_negate(g, s[0])));
   case nir_op_ftrunc:
      return ir_call(g, "llvm.copysign", ir_floor(g, ir_call(g, "llvm.fabs", s[0], NULL)), s[0]);
   case nir_op_fround_even:
      return math_round_even(g, s[0]);
   case nir_op_ffract:
      /* For a tiny negative number, the subtraction rounds up to 1. */
      return ir_min(g, ir_float(g, 0x1.fffffep-1f), ir_sub(g, s[0], ir_floor(g, s[0])));
   case nir_op_fexp2:
      return math_exp2(g, s[0]);
   case nir_op_flog2:
      return math_log2(g, s[0]);
   case nir_op_fsin:
   case nir_op_fcos:
      return math_sine(g, s[0], op == nir_op_fcos);
   case nir_op_flt:
      return ir_less(g, s[0], s[1]);
   case nir_op_fge:
      return ir_compare(g, PIPE_FUNC_GEQUAL, s[0], s[1]);
   case nir_op_feq:
      return ir_equal(g, s[0], s[1]);
   case nir_op_fneu:
      return ir_compare(g, PIPE_FUNC_NOTEQUAL, s[0], s[1]);
   case nir_op_f2i32:
   case nir_op_f2u32:
      return to_integer(g, s[0], op == nir_op_f2i32);
   case nir_op_f2f64:
      return ir_convert(g, LLVMFPExt, ir_flush_denormal(g, s[0]), double_type(g));
   case nir_op_f2f16_rtz:
      return resize(g, texel_encode_float(g, s[0], 16), 32, 16);
   default:
      unreachable("src/shader makes no other operation on floats");
   }
}

static ir_value
bit_operation(struct gallivm_state *g, nir_op op, ir_value *s)
{
   switch (op) {
   case nir_op_iand:
      return ir_and(g, s[0], s[1]);
   case nir_op_ior:
      return ir_or(g, s[0], s[1]);
   case nir_op_ixor:
      return ir_xor(g, s[0], s[1]);
   case nir_op_inot:
      return ir_not(g, s[0]);
   case nir_op_ishl:
      return ir_shl(g, s[0], shift_count(g, s[1]));
   case nir_op_ishr:
      return ir_shr(g, s[0], shift_count(g, s[1]));
   case nir_op_ushr:
      return ir_ushr(g, s[0], shift_count(g, s[1]));
   case nir_op_bit_count:
      return ir_call(g, "llvm.ctpop", s[0], NULL);
   case nir_op_bitfield_reverse:
      return ir_call(g, "llvm.bitreverse", s[0], NULL);
   case nir_op_find_lsb:
      return ir_select(g, ir_nonzero(g, s[0]), ir_count_zeros(g, "llvm.cttz", s[0]), ir_int(g, -1));
   case nir_op_ufind_msb:
      return ir_sub(g, ir_int(g, 31), ir_count_zeros(g, "llvm.ctlz", s[0]));
   case nir_op_bcsel:
      return ir_select(g, s[0], s[1], s[2]);
   case nir_op_pack_64_2x32_split:
      s[1] = resize(g, s[1], 32, 64);
      return ir_or(g, resize(g, s[0], 32, 64), ir_shl(g, s[1], ir_const(s[1], 32)));
   case nir_op_unpack_64_2x32_split_x:
      return resize(g, s[0], 64, 32);
   case nir_op_unpack_64_2x32_split_y:
      return resize(g, ir_ushr(g, s[0], ir_const(s[0], 32)), 64, 32);
   case nir_op_unpack_half_2x16_split_x:
      return texel_decode_half(g, s[0]);
   default:
      unreachable("src/shader makes no other operation on integers");
   }
}

static ir_value
integer_operation(struct gallivm_state *g, nir_op op, ir_value *s)
{
   switch (op) {
   case nir_op_iadd:
      return ir_add(g, s[0], s[1]);
   case nir_op_isub:
      return ir_sub(g, s[0], s[1]);
   case nir_op_imul:
      return ir_mul(g, s[0], s[1]);
   case nir_op_imul_high:
   case nir_op_umul_high:
      return multiply_high(g, s[0], s[1], op == nir_op_imul_high ? LLVMSExt : LLVMZExt);
   case nir_op_udiv:
      return quotient(g, s[0], s[1]);
   case nir_op_umod:
      return ir_sub(g, s[0], ir_mul(g, quotient(g, s[0], s[1]), s[1]));
   case nir_op_ineg:
      return ir_negate(g, s[0]);
   case nir_op_iabs:
      return ir_max(g, s[0], ir_negate(g, s[0]));
   case nir_op_imin:
      return ir_min(g, s[0], s[1]);
   case nir_op_imax:
      return ir_max(g, s[0], s[1]);
   case nir_op_umin:
      return ir_call(g, "llvm.umin", s[0], s[1]);
   case nir_op_umax:
      return ir_call(g, "llvm.umax", s[0], s[1]);
   case nir_op_uadd_sat:
      return ir_call(g, "llvm.uadd.sat", s[0], s[1]);
   case nir_op_uadd_carry:
      return ir_zero_extend(g, ir_unsigned_less(g, ir_add(g, s[0], s[1]), s[0]));
   case nir_op_usub_borrow:
      return ir_zero_extend(g, ir_unsigned_less(g, s[0], s[1]));
   case nir_op_ilt:
      return ir_less(g, s[0], s[1]);
   case nir_op_ige:
      return ir_not(g, ir_less(g, s[0], s[1]));
   case nir_op_ult:
      return ir_unsigned_less(g, s[0], s[1]);
   case nir_op_uge:
      return ir_not(g, ir_unsigned_less(g, s[0], s[1]));
   case nir_op_ieq:
      return ir_equal(g, s[0], s[1]);
   case nir_op_ine:
      return ir_not(g, ir_equal(g, s[0], s[1]));
   case nir_op_b2i32:
   case nir_op_u2u32:
      return ir_zero_extend(g, s[0]);
   case nir_op_b2f32:
      return ir_select(g, s[0], ir_float(g, 1), ir_float(g, 0));
   case nir_op_i2f32:
   case nir_op_i2f64:
      return ir_convert(g, LLVMSIToFP, s[0],
                        op == nir_op_i2f32 ? ir_float_type(g) : double_type(g));
   case nir_op_u2f32:
   case nir_op_u2f64:
      return ir_convert(g, LLVMUIToFP, s[0],
                        op == nir_op_u2f32 ? ir_float_type(g) : double_type(g));
   default:
      return bit_operation(g, op, s);
   }
}

static bool
is_float(nir_alu_type type)
{
   return nir_alu_type_get_base_type(type) == nir_type_float;
}

/*
 * Whether an operand may come through as it is: by a comparison, or since LLVM folds x * 1 and
 * x - 0, even where only one way of a branch or a select gives that constant.
 */
static bool
may_keep_denormal(nir_op op, const ir_value *s)
{
   if (op == nir_op_fmin || op == nir_op_fmax || op == nir_op_fsat)
      return true;

   for (unsigned i = 0; i < nir_op_infos[op].num_inputs; i++) {
      if (LLVMIsAConstantFP(s[i])) {
         const double size = fabs(LLVMConstRealGetDouble(s[i], &(LLVMBool){0}));

         return size == 0 || size == 1;
      }
   }
   return nir_op_infos[op].num_inputs > 1;
}

/* LLVM's builder folds constants as if denormals counted. */
static ir_value
flush_constant(struct gallivm_state *g, ir_value value)
{
   return LLVMIsConstant(value) && LLVMTypeOf(value) == ir_float_type(g)
             ? ir_flush_denormal(g, value)
             : value;
}

/* NaNs and denormals are made alike only where something can tell (§3.1.3.2). */
static ir_value
settled_operation(const struct translator *t, const nir_alu_instr *alu, ir_value *s)
{
   struct gallivm_state *g = t->g;

   if (alu->op == nir_op_fneg || alu->op == nir_op_fabs)
      return float_operation(g, alu->op, s);

   for (unsigned i = 0; i < nir_op_infos[alu->op].num_inputs; i++)
      s[i] = flush_constant(g, s[i]);

   ir_value result =
      nir_src_bit_size(alu->src[0].src) == 64 ? double_operation(t, alu->op, s) : NULL;
   result = flush_constant(g, result ? result : float_operation(g, alu->op, s));
   if (!t->definitions[alu->def.index].bits_are_seen || alu->def.bit_size < 32 ||
       !is_float(nir_op_infos[alu->op].output_type))
      return result;

   if (alu->def.bit_size == 32 && may_keep_denormal(alu->op, s))
      result = ir_flush_denormal(g, result);
   return alu->op == nir_op_fsat ? result : ir_canonical_nan(g, result);
}

void
emit_alu(struct translator *t, nir_alu_instr *alu)
{
   const nir_op_info *info = &nir_op_infos[alu->op];

   for (unsigned c = 0; c < alu->def.num_components; c++) {
      if (nir_op_is_vec(alu->op)) {
         value_define(t, &alu->def, c, source_int(t, alu->src[c].src, alu->src[c].swizzle[0]));
         continue;
      }

      ir_value s[3] = {NULL};

      for (unsigned i = 0; i < info->num_inputs; i++) {
         s[i] = (is_float(info->input_types[i]) ? source_float : source_int)(
            t, alu->src[i].src, alu->src[i].swizzle[c]);
      }
      if (alu->op == nir_op_mov)
         value_define(t, &alu->def, c, s[0]);
      else if (is_float(info->input_types[0]))
         value_define(t, &alu->def, c, settled_operation(t, alu, s));
      else
         value_define(t, &alu->def, c, integer_operation(t->g, alu->op, s));
   }
}
