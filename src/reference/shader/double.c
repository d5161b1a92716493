/* SPDX-License-Identifier: MIT */

/* Doubles (§22.14 to §22.17.6). They are IEEE 754's, with denormals, and take two words each. */

#include <math.h>
#include <string.h>

#include "reference/shader/program.h"

struct number {
   double value;
   bool exact; /* or surely NaN */
};

static struct number
join(const struct reference_word words[2])
{
   uint64_t bits = (uint64_t)words[1].ideal << 32 | words[0].ideal;
   struct number number = {.exact = reference_is_exact(words[0]) && reference_is_exact(words[1])};

   memcpy(&number.value, &bits, sizeof(bits));
   number.exact |= isnan(number.value) && words[1].nan && words[1].low == words[1].high;
   return number;
}

/* The upper half of any NaN is one of a float's too. */
static void
split(double value, bool exact, struct reference_word words[2])
{
   uint64_t bits;

   memcpy(&bits, &value, sizeof(bits));
   words[0] = exact && !isnan(value) ? reference_exact(bits) : reference_any(bits);
   words[1] = exact ? reference_exact(bits >> 32) : reference_any(bits >> 32);
   words[1].nan |= isnan(value);
}

/* Gives the other result that is allowed too, which mostly is the same. */
static double
compute(enum opcode opcode, double a, double b, double c, double *other)
{
   switch (opcode) {
   case OP_DADD:
      return *other = a + b;
   case OP_DMUL:
      return *other = a * b;
   case OP_DDIV:
      return *other = a / b;
   case OP_DFMA:
      return *other = fma(a, b, c);
   case OP_DMAX:
   case OP_DMIN:
      /* §3.1.3.2: of two zeros, either. */
      *other = a == b ? b : opcode == OP_DMAX ? fmax(a, b) : fmin(a, b);
      return a == b ? a : *other;
   default: {
      /* §22.14.5: either neighbour of the reciprocal. */
      double excess = isfinite(a) && isfinite(1 / a) ? fma(1 / a, a, -1) : 0;
      *other = excess == 0 ? 1 / a : nextafter(1 / a, excess > 0 ? 0 : copysign(INFINITY, a));
      return 1 / a;
   }
   }
}

static void
saturate(struct reference_word words[2])
{
   struct number number = join(words);

   split(number.value > 0 ? fmin(number.value, 1) : 0, number.exact, words);
   if (number.value == 0 && signbit(number.value))
      words[1] = reference_either(words[1], reference_float(-0.0f));
}

/* One of the two results of an instruction that writes doubles. */
static void
make_double(enum opcode opcode, struct reference_word sources[3][4], unsigned i,
            struct reference_word result[2])
{
   struct reference_word single = sources[0][i], others[2];
   struct number a = join(&sources[0][2 * i]), b = join(&sources[1][2 * i]);
   struct number c = join(&sources[2][2 * i]);
   struct reference_span span = reference_span_of(single);
   bool exact = reference_is_exact(single);
   double value, other;

   switch (opcode) {
   case OP_DMOV:
   case OP_DMOVC:
      for (unsigned half = 0; half < 2; half++)
         result[half] = opcode == OP_DMOV
                           ? sources[0][2 * i + half]
                           : reference_select(reference_is_set(single), sources[1][2 * i + half],
                                              sources[2][2 * i + half]);
      return;
   case OP_FTOD:
      /* §22.17.2: a denormal may be flushed. */
      value = reference_bits_float(single.ideal);
      other = span.ideal;
      exact |= span.low > span.high;
      break;
   case OP_ITOD:
      value = other = (int32_t)single.ideal;
      break;
   case OP_UTOD:
      value = other = single.ideal;
      break;
   default:
      value = compute(opcode, a.value, b.value, c.value, &other);
      exact = a.exact && b.exact && c.exact;
      break;
   }
   split(value, exact, result);
   split(other, exact, others);
   for (unsigned half = 0; half < 2; half++)
      result[half] = reference_either(result[half], others[half]);
}

/* And of one that writes words. */
static struct reference_word
make_word(enum opcode opcode, struct number a, struct number b)
{
   double x = a.value, y = b.value, number = isnan(x) ? 0 : x;
   bool holds = opcode == OP_DEQ   ? x == y
                : opcode == OP_DGE ? x >= y
                : opcode == OP_DLT ? x < y
                                   : x != y;
   struct reference_word word = reference_exact(holds ? ~0u : 0);

   if (opcode == OP_DTOF)
      word =
         reference_either(reference_float(x), reference_word_of((struct reference_span){x, x, x}));
   if (opcode == OP_DTOI)
      word = reference_exact((int32_t)fmin(fmax(number, INT32_MIN), INT32_MAX));
   if (opcode == OP_DTOU)
      word = reference_exact(fmin(fmax(number, 0), UINT32_MAX));
   return a.exact && b.exact ? word : reference_any(word.ideal);
}

bool
reference_execute_double(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   if ((opcode < OP_DADD || opcode > OP_FTOD) && opcode < OP_DDIV)
      return false;

   struct reference_word sources[3][4] = {0}, result[4] = {0};
   enum type type = opcode == OP_FTOD ? TYPE_FLOAT : opcode >= OP_ITOD ? TYPE_INTEGER : TYPE_DOUBLE;
   for (unsigned i = 0; i < 3 && i + 1 < instruction->operand_count; i++)
      reference_read(thread, instruction->operands[i + 1], type, sources[i]);

   if ((opcode >= OP_DEQ && opcode <= OP_DNE) || opcode == OP_DTOF || opcode == OP_DTOI ||
       opcode == OP_DTOU) {
      /* §22.15.1: the results go to the components of the mask in turn. */
      for (unsigned c = 0, i = 0; c < 4 && i < 2; c++) {
         result[c] = make_word(opcode, join(&sources[0][2 * i]), join(&sources[1][2 * i]));
         i += instruction->operands[0]->mask >> c & 1;
      }
   } else {
      for (unsigned i = 0; i < 2; i++) {
         make_double(opcode, sources, i, &result[2 * i]);
         if (saturates(instruction))
            saturate(&result[2 * i]);
      }
   }
   reference_write(thread, instruction, 0, result);
   return true;
}
