/* SPDX-License-Identifier: MIT */

/* Float arithmetic, comparisons, moves, conversions and derivatives (§22.5, §22.6, §22.9, §22.10).
 */

#include <math.h>

#include "reference/shader/program.h"

/* The number of sources, which are floats unless the instruction converts or selects. */
static const uint8_t source_counts[OPCODE_COUNT] = {
   [OP_ADD] = 2,      [OP_DIV] = 2,      [OP_DP2] = 2,      [OP_DP3] = 2,      [OP_DP4] = 2,
   [OP_EQ] = 2,       [OP_EXP] = 1,      [OP_FRC] = 1,      [OP_FTOI] = 1,     [OP_FTOU] = 1,
   [OP_GE] = 2,       [OP_ITOF] = 1,     [OP_LOG] = 1,      [OP_LT] = 2,       [OP_MAD] = 3,
   [OP_MIN] = 2,      [OP_MAX] = 2,      [OP_MOV] = 1,      [OP_MOVC] = 3,     [OP_MUL] = 2,
   [OP_NE] = 2,       [OP_ROUND_NE] = 1, [OP_ROUND_NI] = 1, [OP_ROUND_PI] = 1, [OP_ROUND_Z] = 1,
   [OP_RSQ] = 1,      [OP_SQRT] = 1,     [OP_SINCOS] = 1,   [OP_UTOF] = 1,     [OP_RCP] = 1,
   [OP_F32TOF16] = 1, [OP_F16TOF32] = 1, [OP_SWAPC] = 3,
};

static struct reference_word
compare(enum reference_comparison comparison, struct reference_word a, struct reference_word b)
{
   enum reference_truth ideal =
      reference_compare(comparison, reference_exact(a.ideal), reference_exact(b.ideal));
   return reference_boolean(reference_compare(comparison, a, b), ideal == REFERENCE_YES);
}

/* For a conversion that never falls as the float rises, but for its sign bit. */
static struct reference_word
to_bits(struct reference_word word, uint32_t (*convert)(double), struct reference_word for_nan)
{
   struct reference_span span = reference_span_of(word);
   if (span.low > span.high)
      return for_nan;

   uint32_t low = convert(span.low), high = convert(span.high);
   uint32_t ideal = isnan(span.ideal) ? for_nan.ideal : convert(span.ideal);
   struct reference_word result = low == high ? reference_exact(low)
                                  : span.low > 0 && high >> 31 == 0
                                     ? (struct reference_word){ideal, low, high}
                                     : reference_any(ideal);
   return span.nan ? reference_either(result, for_nan) : result;
}

/* §22.13.3, §22.13.4 */
static uint32_t
to_signed(double value)
{
   return (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
}

static uint32_t
to_unsigned(double value)
{
   return fmin(fmax(value, 0), UINT32_MAX);
}

/* §22.13.2 */
static uint32_t
to_half(double value)
{
   double size = fabs(reference_truncate_float(value, 16));
   int exponent = isinf(size) ? 16 : ilogb(fmax(size, 0x1p-14));
   uint32_t mantissa = isinf(size) ? 1024 : ldexp(size, 10 - exponent);
   return (signbit(value) ? 0x8000 : 0) + ((exponent + 14) << 10) + mantissa;
}

/* §22.13.5, §22.13.6: rounding to the nearest is only recommended. */
static struct reference_word
from_integer(struct reference_word word, double value)
{
   float nearest = value, other = nextafterf(nearest, nearest < value ? INFINITY : -INFINITY);

   if (reference_is_exact(word))
      return reference_either(reference_float(nearest),
                              reference_float(nearest == value ? nearest : other));
   if (!word.nan && word.low <= word.high && word.high < 1 << 24)
      return reference_word_of((struct reference_span){value, word.low, word.high});
   return reference_any(reference_float_bits(nearest));
}

static struct reference_word
from_half(struct reference_word word)
{
   struct reference_word value = reference_float(reference_small_float(word.ideal & 0xffff, 16));
   return reference_is_exact(word) ? value : reference_any(value.ideal);
}

static struct reference_word
rounded(struct reference_word word, double (*function)(double))
{
   return reference_word_of(reference_span_map(word, function));
}

static struct reference_word
compute(enum opcode opcode, unsigned destination, struct reference_word a, struct reference_word b,
        struct reference_word c)
{
   switch (opcode) {
      /* clang-format off */
   case OP_ADD:      return reference_add(a, b);
   case OP_MUL:      return reference_mul(a, b);
   case OP_DIV:      return reference_div(a, b);
   case OP_MAD:      return reference_mad(a, b, c);
   case OP_MIN:      return reference_min(a, b);
   case OP_MAX:      return reference_max(a, b);
   case OP_EXP:      return reference_exp(a);
   case OP_LOG:      return reference_log(a);
   case OP_FRC:      return reference_frc(a);
   case OP_RCP:      return reference_rcp(a);
   case OP_RSQ:      return reference_rsq(a);
   case OP_SQRT:     return reference_sqrt(a);
   case OP_SINCOS:   return destination ? reference_cos(a) : reference_sin(a);
   case OP_ROUND_NE: return rounded(a, nearbyint);
   case OP_ROUND_NI: return rounded(a, floor);
   case OP_ROUND_PI: return rounded(a, ceil);
   case OP_ROUND_Z:  return rounded(a, trunc);
   case OP_EQ:       return compare(REFERENCE_EQUAL, a, b);
   case OP_NE:       return compare(REFERENCE_NOT_EQUAL, a, b);
   case OP_LT:       return compare(REFERENCE_LESS, a, b);
   case OP_GE:       return compare(REFERENCE_GREATER_EQUAL, a, b);
   case OP_FTOI:     return to_bits(a, to_signed, reference_exact(0));
   case OP_FTOU:     return to_bits(a, to_unsigned, reference_exact(0));
   case OP_F32TOF16: return to_bits(a, to_half, (struct reference_word){0x7e00, 0x7c01, 0xffff});
   case OP_F16TOF32: return from_half(a);
   case OP_ITOF:     return from_integer(a, (int32_t)a.ideal);
   case OP_UTOF:     return from_integer(a, a.ideal);
   case OP_MOVC:     return reference_select(reference_is_set(a), b, c);
   case OP_SWAPC:    return reference_select(reference_is_set(a), destination ? b : c, destination ? c : b);
   default:          return a;
      /* clang-format on */
   }
}

/* A coarse one may come from either row or column. */
struct reference_word
reference_derivative(const struct thread *thread, unsigned component, bool vertical, bool fine)
{
   unsigned across = vertical ? 2 : 1, along = 3 - across;
   unsigned own = (thread->invocation - thread->batch->invocations) & along;
   struct reference_word differences[2];

   for (unsigned i = 0; i < 2; i++) {
      unsigned start = i ? own ^ along : own;
      differences[i] =
         reference_sub(thread->quad[start + across][component], thread->quad[start][component]);
   }
   return fine ? differences[0] : reference_either(differences[0], differences[1]);
}

static bool
execute_derivative(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   bool fine = opcode == OP_DERIV_RTX_FINE || opcode == OP_DERIV_RTY_FINE;
   bool vertical =
      opcode == OP_DERIV_RTY || opcode == OP_DERIV_RTY_COARSE || opcode == OP_DERIV_RTY_FINE;
   struct reference_word result[4];

   if (!fine && !vertical && opcode != OP_DERIV_RTX && opcode != OP_DERIV_RTX_COARSE)
      return false;
   for (unsigned c = 0; c < 4; c++)
      result[c] = reference_derivative(thread, c, vertical, fine);
   reference_write(thread, instruction, 0, result);
   return true;
}

bool
reference_execute_float(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   unsigned source_count = source_counts[opcode];
   unsigned destinations = opcode == OP_SINCOS || opcode == OP_SWAPC ? 2 : 1;
   struct reference_word sources[3][4] = {0}, results[2][4] = {0};

   if (!source_count)
      return execute_derivative(thread, instruction);

   for (unsigned i = 0; i < source_count; i++)
      reference_read(thread, instruction->operands[destinations + i],
                     opcode == OP_ITOF || opcode == OP_UTOF ? TYPE_INTEGER : TYPE_FLOAT,
                     sources[i]);

   if (opcode >= OP_DP2 && opcode <= OP_DP4) {
      results[0][0] = reference_dot(sources[0], sources[1], opcode - OP_DP2 + 2);
      results[0][1] = results[0][2] = results[0][3] = results[0][0];
   } else {
      for (unsigned i = 0; i < 4 * destinations; i++) {
         if (instruction->operands[i / 4]->mask >> i % 4 & 1)
            results[i / 4][i % 4] =
               compute(opcode, i / 4, sources[0][i % 4], sources[1][i % 4], sources[2][i % 4]);
      }
   }
   for (unsigned i = 0; i < destinations; i++)
      reference_write(thread, instruction, i, results[i]);
   return true;
}
