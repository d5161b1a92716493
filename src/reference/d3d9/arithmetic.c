/* SPDX-License-Identifier: MIT */

/* The arithmetic instructions, each from its own page, such as "lit - vs" or "cnd - ps". */

#include <math.h>

#include "reference/d3d9/program.h"

/* Of pow; and of expp and logp. */
#define POW_BITS     15
#define PARTIAL_STEP 0x1p-10

enum reference_comparison
reference9_comparison(const struct instruction *instruction)
{
   static const enum reference_comparison comparisons[] = {
      REFERENCE_NEVER, REFERENCE_GREATER,   REFERENCE_EQUAL,      REFERENCE_GREATER_EQUAL,
      REFERENCE_LESS,  REFERENCE_NOT_EQUAL, REFERENCE_LESS_EQUAL, REFERENCE_ALWAYS,
   };
   return comparisons[instruction->control];
}

static struct reference_word
one_if(enum reference_truth truth)
{
   return reference_select(truth, reference_float(1), reference_float(0));
}

static struct reference_word
floor_of(struct reference_word word)
{
   return reference_word_of(reference_span_map(word, floor));
}

static double
round_up(double value)
{
   return floor(value + 0.5);
}

static double
round_down(double value)
{
   return ceil(value - 0.5);
}

/* The pages' comparison passes a NaN in the second place on, and newer hardware drops it. */
static struct reference_word
extreme(bool greatest, struct reference_word a, struct reference_word b)
{
   struct reference_word result = greatest ? reference_max(a, b) : reference_min(a, b);

   result.nan |= reference_span_of(b).nan;
   return result;
}

/* Both reciprocals are exact at 1. */
static struct reference_word
exact_at_one(struct reference_word argument, struct reference_word result)
{
   return word_is(argument, REFERENCE_EQUAL, 1) == REFERENCE_YES ? argument : result;
}

static struct reference_word
sign_of(struct reference_word a)
{
   struct reference_word sign = reference_select(word_is(a, REFERENCE_LESS, 0), reference_float(-1),
                                                 one_if(word_is(a, REFERENCE_NOT_EQUAL, 0)));

   /* The page gives 1 for a NaN, and its expansion into two slt gives 0. */
   return reference_span_of(a).nan ? reference_either(sign, reference_float(0)) : sign;
}

static struct reference_word
compute_component(const struct instruction *instruction, struct reference_word a,
                  struct reference_word b, struct reference_word c)
{
   switch (instruction->opcode) {
      /* clang-format off */
   case OP_ADD:  return reference_add(a, b);
   case OP_SUB:  return reference_sub(a, b);
   case OP_MUL:  return reference9_mul(a, b);
   case OP_MAD:  return reference9_mad(a, b, c);
   case OP_LRP:  return reference9_mix(c, b, a);
   case OP_MIN:  return extreme(false, a, b);
   case OP_MAX:  return extreme(true, a, b);
   case OP_ABS:  return reference_abs(a);
   case OP_SGN:  return sign_of(a);
   case OP_SLT:  return one_if(reference_compare(REFERENCE_LESS, a, b));
   case OP_SGE:  return one_if(reference_compare(REFERENCE_GREATER_EQUAL, a, b));
   case OP_SETP: return one_if(reference_compare(reference9_comparison(instruction), a, b));
   case OP_CMP:  return reference_select(word_is(a, REFERENCE_GREATER_EQUAL, 0), b, c);
   case OP_CND:  return reference_select(word_is(a, REFERENCE_GREATER, 0.5f), b, c);
      /* clang-format on */
   case OP_FRC:
      return reference_either(reference_frc(a), reference_sub(a, floor_of(a)));
   case OP_MOVA:
      return reference_either(reference_word_of(reference_span_map(a, round_up)),
                              reference_word_of(reference_span_map(a, round_down)));
   default:
      return a;
   }
}

/* These take a replicated source. Without a swizzle, which only model 1 allows, that is w. */
static bool
compute_scalar(enum opcode opcode, struct reference_word a, struct reference_word b,
               struct reference_word *result)
{
   struct reference_word size = reference_abs(a);

   switch (opcode) {
      /* clang-format off */
   case OP_RCP:  *result = exact_at_one(a, reference_rcp(a));                return true;
   case OP_RSQ:  *result = exact_at_one(size, reference_rsq(size));          return true;
   case OP_EXP:  *result = reference_exp(a);                                 return true;
   case OP_LOG:  *result = reference_log(size);                              return true;
   case OP_POW:  *result = reference9_pow(a, b, POW_BITS);                   return true;
   case OP_EXPP: *result = word_widen(reference_exp(a), 0, PARTIAL_STEP);    return true;
   case OP_LOGP: *result = word_widen(reference_log(size), PARTIAL_STEP, 0); return true;
   default:      return false;
      /* clang-format on */
   }
}

static struct vector
light(struct vector a)
{
   const float most = 127.9961f;
   const struct reference_word zero = {0}, one = reference_float(1);
   enum reference_truth faces = word_is(a.c[0], REFERENCE_GREATER, 0);

   /* The page allows about one step of an 8-bit colour. */
   struct reference_word power = reference9_pow(a.c[1], reference_clamp(a.c[3], -most, most), 8);
   return (struct vector){{
      one,
      reference_select(faces, a.c[0], zero),
      reference_select(reference_both(faces, word_is(a.c[1], REFERENCE_GREATER, 0)), power, zero),
      one,
   }};
}

static struct vector
cross(struct vector a, struct vector b)
{
   struct vector result = {0};

   for (unsigned c = 0; c < 3; c++) {
      unsigned i = (c + 1) % 3, j = (c + 2) % 3;
      result.c[c] = reference9_dot((struct reference_word[]){a.c[i], reference_negate(a.c[j])},
                                   (struct reference_word[]){b.c[j], b.c[i]}, 2);
   }
   return result;
}

/* test_nrm_instruction: a zero vector stays zero. Hardware disagrees on its w. */
static struct vector
normalize(struct vector a)
{
   struct reference_word square = reference_abs(reference9_dot(a.c, a.c, 3));

   for (unsigned c = 0; c < 4; c++)
      a.c[c] = reference9_mul(a.c[c], reference_rsq(square));
   for (unsigned c = 0; c < 4 && word_is(square, REFERENCE_EQUAL, 0) & REFERENCE_YES; c++)
      a.c[c] = reference_either(a.c[c], reference9_either_zero(reference_float(0)));
   return a;
}

static struct vector
multiply_matrix(struct machine *machine, unsigned lane, const struct instruction *instruction,
                struct vector a)
{
   static const uint8_t shapes[][2] = {{4, 4}, {4, 3}, {3, 4}, {3, 3}, {3, 2}};
   const uint8_t *shape = shapes[instruction->opcode - OP_M4X4];
   struct vector result = {0};

   for (unsigned row = 0; row < shape[1]; row++) {
      struct vector b = reference9_read(machine, lane, &instruction->sources[1], row);
      result.c[row] = reference9_dot(a.c, b.c, shape[0]);
   }
   return result;
}

struct vector
reference9_compute(struct machine *machine, unsigned lane, const struct instruction *instruction)
{
   const struct operand *destination = &instruction->destination;
   const struct reference_word one = reference_float(1);
   struct vector a = reference9_read(machine, lane, &instruction->sources[0], 0);
   struct vector b = reference9_read(machine, lane, &instruction->sources[1], 0);
   struct vector c = reference9_read(machine, lane, &instruction->sources[2], 0);
   unsigned version = machine->program->version;
   enum opcode opcode = instruction->opcode;
   struct vector result = {0};

   if (compute_scalar(opcode, a.c[3], b.c[3], &result.c[2]))
      return opcode == OP_EXPP && version < 20
                ? (struct vector){{reference_exp(floor_of(a.c[3])),
                                   reference_sub(a.c[3], floor_of(a.c[3])), result.c[2], one}}
                : vector_splat(result.c[2]);
   if (opcode >= OP_M4X4 && opcode <= OP_M3X2)
      return multiply_matrix(machine, lane, instruction, a);

   /* test_mova: this rounds down, whatever "mov - vs" says. */
   if (opcode == OP_MOV && !machine->program->pixel && destination->file == FILE_TEXTURE)
      return vector_splat(floor_of(a.c[0]));

   switch (opcode) {
   case OP_DP3:
   case OP_DP4:
      return vector_splat(reference9_dot(a.c, b.c, opcode == OP_DP3 ? 3 : 4));
   case OP_DP2ADD:
      a.c[2] = c.c[3];
      b.c[2] = one;
      return vector_splat(reference9_dot(a.c, b.c, 3));
   case OP_DST:
      return (struct vector){{one, reference9_mul(a.c[1], b.c[1]), a.c[2], b.c[3]}};
   case OP_SINCOS:
      return (struct vector){{reference_cos(a.c[3]), reference_sin(a.c[3])}};
   case OP_LIT:
      return light(a);
   case OP_CRS:
      return cross(a, b);
   case OP_NRM:
      return normalize(a);
   case OP_BEM:
      return reference9_perturb(
         machine->sampling.state->stages[destination->index % REFERENCE_D3D9_STAGES], a, b);
   default:
      for (unsigned i = 0; i < 4; i++) {
         if (destination->mask >> i & 1)
            result.c[i] = compute_component(instruction, a.c[i], b.c[i], c.c[i]);
      }
      return result;
   }
}
