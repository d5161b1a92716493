/* SPDX-License-Identifier: MIT */

/* Instructions that compute from registers alone (§22.9 to §22.16). */

#include "shader/sm4/translator.h"

/* Those that are one NIR operation, but for comparisons giving all ones. */
static const nir_op direct_ops[SM4_OP_COUNT] = {
   [SM4_OP_ADD] = nir_op_fadd,
   [SM4_OP_AND] = nir_op_iand,
   [SM4_OP_BFREV] = nir_op_bitfield_reverse,
   [SM4_OP_COUNTBITS] = nir_op_bit_count,
   [SM4_OP_DADD] = nir_op_fadd,
   [SM4_OP_DDIV] = nir_op_fdiv,
   [SM4_OP_DEQ] = nir_op_feq,
   [SM4_OP_DFMA] = nir_op_ffma,
   [SM4_OP_DGE] = nir_op_fge,
   [SM4_OP_DIV] = nir_op_fdiv,
   [SM4_OP_DLT] = nir_op_flt,
   [SM4_OP_DMAX] = nir_op_fmax,
   [SM4_OP_DMIN] = nir_op_fmin,
   [SM4_OP_DMUL] = nir_op_fmul,
   [SM4_OP_DNE] = nir_op_fneu,
   [SM4_OP_DRCP] = nir_op_frcp,
   [SM4_OP_DTOF] = nir_op_f2f32,
   [SM4_OP_DTOI] = nir_op_f2i32,
   [SM4_OP_DTOU] = nir_op_f2u32,
   [SM4_OP_EQ] = nir_op_feq,
   [SM4_OP_EXP] = nir_op_fexp2,
   [SM4_OP_F16TOF32] = nir_op_unpack_half_2x16_split_x,
   [SM4_OP_FIRSTBIT_LO] = nir_op_find_lsb,
   [SM4_OP_FRC] = nir_op_ffract,
   [SM4_OP_FTOD] = nir_op_f2f64,
   [SM4_OP_FTOI] = nir_op_f2i32,
   [SM4_OP_FTOU] = nir_op_f2u32,
   [SM4_OP_GE] = nir_op_fge,
   [SM4_OP_IADD] = nir_op_iadd,
   [SM4_OP_IEQ] = nir_op_ieq,
   [SM4_OP_IGE] = nir_op_ige,
   [SM4_OP_ILT] = nir_op_ilt,
   [SM4_OP_IMAX] = nir_op_imax,
   [SM4_OP_IMIN] = nir_op_imin,
   [SM4_OP_INE] = nir_op_ine,
   [SM4_OP_INEG] = nir_op_ineg,
   [SM4_OP_ISHL] = nir_op_ishl,
   [SM4_OP_ISHR] = nir_op_ishr,
   [SM4_OP_ITOD] = nir_op_i2f64,
   [SM4_OP_ITOF] = nir_op_i2f32,
   [SM4_OP_LOG] = nir_op_flog2,
   [SM4_OP_LT] = nir_op_flt,
   [SM4_OP_MAX] = nir_op_fmax,
   [SM4_OP_MIN] = nir_op_fmin,
   [SM4_OP_MUL] = nir_op_fmul,
   [SM4_OP_NE] = nir_op_fneu,
   [SM4_OP_NOT] = nir_op_inot,
   [SM4_OP_OR] = nir_op_ior,
   [SM4_OP_RCP] = nir_op_frcp,
   [SM4_OP_ROUND_NE] = nir_op_fround_even,
   [SM4_OP_ROUND_NI] = nir_op_ffloor,
   [SM4_OP_ROUND_PI] = nir_op_fceil,
   [SM4_OP_ROUND_Z] = nir_op_ftrunc,
   [SM4_OP_RSQ] = nir_op_frsq,
   [SM4_OP_SQRT] = nir_op_fsqrt,
   [SM4_OP_UGE] = nir_op_uge,
   [SM4_OP_ULT] = nir_op_ult,
   [SM4_OP_UMAX] = nir_op_umax,
   [SM4_OP_UMIN] = nir_op_umin,
   [SM4_OP_USHR] = nir_op_ushr,
   [SM4_OP_UTOD] = nir_op_u2f64,
   [SM4_OP_UTOF] = nir_op_u2f32,
   [SM4_OP_XOR] = nir_op_ixor,
};

static nir_def *
all_ones(nir_builder *b)
{
   return nir_imm_int(b, -1);
}

static nir_def *
dot(nir_builder *b, nir_def *x, nir_def *y, unsigned components)
{
   nir_def *products = nir_fmul(b, x, y), *sum = nir_channel(b, products, 0);

   for (unsigned i = 1; i < components; i++)
      sum = nir_fadd(b, sum, nir_channel(b, products, i));
   return sum;
}

static nir_def *
low_bits(nir_builder *b, nir_def *count)
{
   return nir_inot(b, nir_ishl(b, all_ones(b), count));
}

static nir_def *
extract_signed(nir_builder *b, nir_def *width, nir_def *offset, nir_def *x)
{
   width = nir_iand_imm(b, width, 31);
   offset = nir_iand_imm(b, offset, 31);

   nir_def *above = nir_isub_imm(b, 32, nir_umin_imm(b, nir_iadd(b, width, offset), 32));
   nir_def *field = nir_ishr(b, nir_ishl(b, x, above), nir_iadd(b, above, offset));
   return nir_bcsel(b, nir_ieq_imm(b, width, 0), width, field);
}

static nir_def *
insert_bits(nir_builder *b, nir_def **s)
{
   nir_def *mask = nir_ishl(b, low_bits(b, s[0]), s[1]);

   return nir_ior(b, nir_iand(b, nir_ishl(b, s[2], s[1]), mask),
                  nir_iand(b, s[3], nir_inot(b, mask)));
}

static nir_def *
leading_zeros(nir_builder *b, nir_def *x)
{
   return nir_bcsel(b, nir_ieq_imm(b, x, 0), all_ones(b), nir_isub_imm(b, 31, nir_ufind_msb(b, x)));
}

static nir_def *
masked_differences(nir_builder *b, nir_def *reference, nir_def *source, nir_def *sum)
{
   for (unsigned shift = 0; shift < 32; shift += 8) {
      nir_def *r = nir_iand_imm(b, nir_ushr_imm(b, reference, shift), 0xff);
      nir_def *s = nir_iand_imm(b, nir_ushr_imm(b, source, shift), 0xff);
      sum = nir_uadd_sat(b, sum,
                         nir_bcsel(b, nir_ieq_imm(b, r, 0), r, nir_iabs(b, nir_isub(b, r, s))));
   }
   return sum;
}

static nir_def *
single_result(nir_builder *b, enum sm4_opcode opcode, nir_def **s)
{
   switch (opcode) {
   case SM4_OP_MOV:
   case SM4_OP_DMOV:
      return s[0];
   case SM4_OP_MOVC:
   case SM4_OP_DMOVC:
      return nir_bcsel(b, nir_ine_imm(b, s[0], 0), s[1], s[2]);
   case SM4_OP_DP2 ... SM4_OP_DP4:
      return dot(b, s[0], s[1], 2 + opcode - SM4_OP_DP2);
   case SM4_OP_MAD:
      return nir_fadd(b, nir_fmul(b, s[0], s[1]), s[2]);
   case SM4_OP_F32TOF16:
      return nir_u2u32(b, nir_f2f16_rtz(b, s[0]));
   case SM4_OP_IMAD:
   case SM4_OP_UMAD:
      return nir_iadd(b, nir_imul(b, s[0], s[1]), s[2]);
   case SM4_OP_UBFE:
      return nir_iand(b, nir_ushr(b, s[2], s[1]), low_bits(b, s[0]));
   case SM4_OP_IBFE:
      return extract_signed(b, s[0], s[1], s[2]);
   case SM4_OP_BFI:
      return insert_bits(b, s);
   case SM4_OP_FIRSTBIT_HI:
      return leading_zeros(b, s[0]);
   case SM4_OP_FIRSTBIT_SHI:
      return leading_zeros(b, nir_ixor(b, s[0], nir_ishr_imm(b, s[0], 31)));
   case SM4_OP_MSAD:
      return masked_differences(b, s[0], s[1], s[2]);
   case SM4_OP_DERIV_RTX:
   case SM4_OP_DERIV_RTX_FINE:
      return nir_ddx_fine(b, s[0]);
   case SM4_OP_DERIV_RTY:
   case SM4_OP_DERIV_RTY_FINE:
      return nir_ddy_fine(b, s[0]);
   case SM4_OP_DERIV_RTX_COARSE:
      return nir_ddx_coarse(b, s[0]);
   case SM4_OP_DERIV_RTY_COARSE:
      return nir_ddy_coarse(b, s[0]);
   default:
      return nir_build_alu_src_arr(b, direct_ops[opcode], s);
   }
}

static void
two_results(nir_builder *b, enum sm4_opcode opcode, nir_def **s, nir_def *results[2])
{
   switch (opcode) {
   case SM4_OP_SINCOS:
      results[0] = nir_fsin(b, s[0]);
      results[1] = nir_fcos(b, s[0]);
      break;
   case SM4_OP_IMUL:
   case SM4_OP_UMUL:
      results[0] = (opcode == SM4_OP_IMUL ? nir_imul_high : nir_umul_high)(b, s[0], s[1]);
      results[1] = nir_imul(b, s[0], s[1]);
      break;
   case SM4_OP_UDIV:
      results[0] = nir_bcsel(b, nir_ieq_imm(b, s[1], 0), all_ones(b), nir_udiv(b, s[0], s[1]));
      results[1] = nir_bcsel(b, nir_ieq_imm(b, s[1], 0), all_ones(b), nir_umod(b, s[0], s[1]));
      break;
   case SM4_OP_UADDC:
      results[0] = nir_iadd(b, s[0], s[1]);
      results[1] = nir_uadd_carry(b, s[0], s[1]);
      break;
   case SM4_OP_USUBB:
      results[0] = nir_isub(b, s[0], s[1]);
      results[1] = nir_usub_borrow(b, s[0], s[1]);
      break;
   default:
      assert(opcode == SM4_OP_SWAPC);
      results[0] = nir_bcsel(b, nir_ine_imm(b, s[0], 0), s[2], s[1]);
      results[1] = nir_bcsel(b, nir_ine_imm(b, s[0], 0), s[1], s[2]);
      break;
   }
}

/* Two 32-bit results of doubles go to the first and second components that the mask has. */
static nir_def *
spread_pair(nir_builder *b, nir_def *pair, unsigned mask)
{
   unsigned swizzle[4];

   for (unsigned i = 0; i < 4; i++)
      swizzle[i] = (mask & BITFIELD_MASK(i)) != 0;
   return nir_swizzle(b, pair, swizzle, 4);
}

bool
sm4_translate_arithmetic(struct sm4_translator *t)
{
   const struct sm4_instruction *instruction = t->instruction;
   const char *form = sm4_opcodes[instruction->opcode].form;
   nir_def *sources[SM4_MAX_OPERANDS] = {NULL}, *results[2];
   nir_builder *b = t->b;

   if (!*form || !strchr("FID", *form))
      return false;

   unsigned destinations = strchr("FI", form[2]) ? 2 : 1;
   for (unsigned i = destinations; i < instruction->operand_count; i++)
      sources[i - destinations] = nir_trim_vector(b, sm4_source(t, i), strpbrk(form, "Dd") ? 2 : 4);

   if (destinations == 2) {
      two_results(b, instruction->opcode, sources, results);
      sm4_store(t, 0, results[0]);
      sm4_store(t, 1, results[1]);
      return true;
   }

   nir_def *result = single_result(b, instruction->opcode, sources);
   if (result->bit_size == 1)
      result = nir_bcsel(b, result, all_ones(b), nir_imm_int(b, 0));
   if (result->bit_size == 32 && result->num_components == 2)
      result = spread_pair(b, result, instruction->operands[0].mask);
   sm4_store(t, 0, result);
   return true;
}
