/* SPDX-License-Identifier: MIT */

/* The arithmetic instructions, after the pseudocode of their reference pages. */

#include "shader/sm1/sm1_translate.h"

#define LIT_MAX_POWER 127.9961f

/* Zero times anything is zero. Pixel shader model 1 was fixed point, and makes no infinity. */
static nir_def *
multiply(struct sm1_translator *t, nir_def *x, nir_def *y)
{
   return t->model & SM1_PS_1 ? nir_fmul(t->b, x, y) : nir_fmulz(t->b, x, y);
}

static nir_def *
dot(struct sm1_translator *t, nir_def *x, nir_def *y, unsigned count)
{
   nir_def *products = multiply(t, x, y);
   nir_def *sum = nir_channel(t->b, products, 0);
   for (unsigned i = 1; i < count; i++)
      sum = nir_fadd(t->b, sum, nir_channel(t->b, products, i));
   return sum;
}

static nir_def *
matrix(struct sm1_translator *t, const struct sm1_instruction *instruction, nir_def *vector,
       unsigned columns)
{
   unsigned rows = sm1_matrix_rows(instruction->form->opcode);
   struct sm1_operand row = instruction->sources[1];
   nir_def *results[4];
   for (unsigned i = 0; i < rows; i++, row.index++)
      results[i] = dot(t, vector, sm1_load_source(t, &row), columns);
   return nir_vec(t->b, results, rows);
}

static nir_def *
cross(struct sm1_translator *t, nir_def *x, nir_def *y)
{
   static const unsigned yzx[] = {1, 2, 0}, zxy[] = {2, 0, 1};
   nir_builder *b = t->b;
   return nir_fsub(b, multiply(t, nir_swizzle(b, x, yzx, 3), nir_swizzle(b, y, zxy, 3)),
                   multiply(t, nir_swizzle(b, x, zxy, 3), nir_swizzle(b, y, yzx, 3)));
}

static nir_def *
lit(nir_builder *b, nir_def *source)
{
   nir_def *zero = nir_imm_float(b, 0.0f), *one = nir_imm_float(b, 1.0f);
   nir_def *diffuse = nir_channel(b, source, 0), *specular = nir_channel(b, source, 1);
   nir_def *power = nir_fclamp(b, nir_channel(b, source, 3), nir_imm_float(b, -LIT_MAX_POWER),
                               nir_imm_float(b, LIT_MAX_POWER));
   nir_def *shines = nir_iand(b, nir_flt(b, zero, diffuse), nir_flt(b, zero, specular));
   return nir_vec4(b, one, nir_fmax(b, diffuse, zero),
                   nir_bcsel(b, shines, sm1_nir_power(b, specular, power), zero), one);
}

nir_def *
sm1_emit_comparison(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   nir_builder *b = t->b;
   nir_def *left = sm1_load_source(t, &instruction->sources[0]);
   nir_def *right = sm1_load_source(t, &instruction->sources[1]);
   switch (instruction->control) {
   case SM1_COMPARE_GT:
      return nir_flt(b, right, left);
   case SM1_COMPARE_EQ:
      return nir_feq(b, left, right);
   case SM1_COMPARE_GE:
      return nir_fge(b, left, right);
   case SM1_COMPARE_LT:
      return nir_flt(b, left, right);
   case SM1_COMPARE_NE:
      return nir_fneu(b, left, right);
   default:
      return nir_fge(b, right, left);
   }
}

/* These want a replicating swizzle. Without one they read w. */
static nir_def *
emit_scalar(struct sm1_translator *t, enum sm1_opcode opcode, nir_def *const sources[])
{
   nir_builder *b = t->b;
   nir_def *x = nir_channel(b, sources[0], 3);
   switch (opcode) {
   case SM1_RCP:
      return nir_frcp(b, x);
   case SM1_RSQ:
      return nir_frsq(b, nir_fabs(b, x));
   case SM1_EXPP:
      if (t->model == SM1_VS_1_1) {
         return nir_vec4(b, nir_fexp2(b, nir_ffloor(b, x)), nir_ffract(b, x), nir_fexp2(b, x),
                         nir_imm_float(b, 1.0f));
      }
      FALLTHROUGH;
   case SM1_EXP:
      return nir_fexp2(b, x);
   case SM1_LOG:
   case SM1_LOGP:
      return nir_flog2(b, nir_fabs(b, x));
   case SM1_POW:
      return sm1_nir_power(b, x, nir_channel(b, sources[1], 3));
   case SM1_SINCOS:
      return nir_vec2(b, nir_fcos(b, x), nir_fsin(b, x));
   default:
      unreachable("not an arithmetic instruction");
   }
}

nir_def *
sm1_emit_arithmetic(struct sm1_translator *t, const struct sm1_instruction *instruction)
{
   nir_builder *b = t->b;
   nir_def *s[SM1_MAX_SOURCES] = {NULL};
   for (unsigned i = 0; i < instruction->source_count; i++)
      s[i] = sm1_load_source(t, &instruction->sources[i]);

   switch (instruction->form->opcode) {
   case SM1_MOV:
   case SM1_MOVA:
      return s[0];
   case SM1_ADD:
      return nir_fadd(b, s[0], s[1]);
   case SM1_SUB:
      return nir_fsub(b, s[0], s[1]);
   case SM1_MUL:
      return multiply(t, s[0], s[1]);
   case SM1_MAD:
      return nir_fadd(b, multiply(t, s[0], s[1]), s[2]);
   case SM1_LRP:
      return nir_fadd(b, multiply(t, s[0], nir_fsub(b, s[1], s[2])), s[2]);
   case SM1_DP2ADD:
      return nir_fadd(b, dot(t, s[0], s[1], 2), nir_channel(b, s[2], 3));
   case SM1_DP3:
      return dot(t, s[0], s[1], 3);
   case SM1_DP4:
      return dot(t, s[0], s[1], 4);
   case SM1_M3X2:
   case SM1_M3X3:
   case SM1_M3X4:
      return matrix(t, instruction, s[0], 3);
   case SM1_M4X3:
   case SM1_M4X4:
      return matrix(t, instruction, s[0], 4);
   case SM1_CRS:
      return cross(t, s[0], s[1]);
   case SM1_NRM:
      return multiply(t, s[0], nir_frsq(b, nir_fdot3(b, s[0], s[0])));
   case SM1_MIN:
      return nir_fmin(b, s[0], s[1]);
   case SM1_MAX:
      return nir_fmax(b, s[0], s[1]);
   case SM1_ABS:
      return nir_fabs(b, s[0]);
   case SM1_SGN:
      return nir_fsub(b, nir_b2f32(b, nir_fgt_imm(b, s[0], 0.0)),
                      nir_b2f32(b, nir_flt_imm(b, s[0], 0.0)));
   case SM1_FRC:
      return nir_ffract(b, s[0]);
   case SM1_SLT:
      return nir_b2f32(b, nir_flt(b, s[0], s[1]));
   case SM1_SGE:
      return nir_b2f32(b, nir_fge(b, s[0], s[1]));
   case SM1_SETP:
      return nir_b2f32(b, sm1_emit_comparison(t, instruction));
   case SM1_CMP:
      return nir_bcsel(b, nir_fge_imm(b, s[0], 0.0), s[1], s[2]);
   case SM1_CND:
      return nir_bcsel(b, nir_fgt_imm(b, s[0], 0.5), s[1], s[2]);
   case SM1_LIT:
      return lit(b, s[0]);
   case SM1_DST:
      return nir_vec4(b, nir_imm_float(b, 1.0f), nir_channel(b, multiply(t, s[0], s[1]), 1),
                      nir_channel(b, s[0], 2), nir_channel(b, s[1], 3));
   case SM1_BEM:
      return nir_trim_vector(b, sm1_nir_bump(b, instruction->destination.index, s[0], s[1]), 2);
   case SM1_DSX:
      return nir_ddx(b, s[0]);
   case SM1_DSY:
      return nir_ddy(b, s[0]);
   default:
      return emit_scalar(t, instruction->form->opcode, s);
   }
}
