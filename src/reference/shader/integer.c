/* SPDX-License-Identifier: MIT */

/* Integer and bitwise instructions (§22.6, §22.11, §22.12). */

#include <stdlib.h>

#include "reference/shader/program.h"

static const uint8_t source_counts[OPCODE_COUNT] = {
   [OP_AND] = 2,         [OP_IADD] = 2,  [OP_IEQ] = 2,          [OP_IGE] = 2,
   [OP_ILT] = 2,         [OP_IMAD] = 3,  [OP_IMAX] = 2,         [OP_IMIN] = 2,
   [OP_IMUL] = 2,        [OP_INE] = 2,   [OP_INEG] = 1,         [OP_ISHL] = 2,
   [OP_ISHR] = 2,        [OP_NOT] = 1,   [OP_OR] = 2,           [OP_UDIV] = 2,
   [OP_ULT] = 2,         [OP_UGE] = 2,   [OP_UMUL] = 2,         [OP_UMAD] = 3,
   [OP_UMAX] = 2,        [OP_UMIN] = 2,  [OP_USHR] = 2,         [OP_XOR] = 2,
   [OP_UADDC] = 2,       [OP_USUBB] = 2, [OP_COUNTBITS] = 1,    [OP_FIRSTBIT_HI] = 1,
   [OP_FIRSTBIT_LO] = 1, [OP_UBFE] = 3,  [OP_IBFE] = 3,         [OP_BFI] = 4,
   [OP_BFREV] = 1,       [OP_MSAD] = 3,  [OP_FIRSTBIT_SHI] = 1,
};

static uint32_t
reversed(uint32_t value)
{
   uint32_t result = 0;
   for (unsigned i = 0; i < 32; i++)
      result |= (value >> i & 1) << (31 - i);
   return result;
}

static uint32_t
lowest_bit(uint32_t value)
{
   return value ? (uint32_t)__builtin_ctz(value) : ~0u;
}

/* §22.11.6, §22.11.11: a field ends with the word. */
static uint32_t
extract(uint32_t width, uint32_t offset, uint32_t value, bool is_signed)
{
   width = width + offset < 32 ? width : 32 - offset;
   if (!width)
      return 0;

   uint32_t bits = value >> offset & ((1u << width) - 1);
   return is_signed ? (uint32_t)reference_sign_extend(bits, width) : bits;
}

static uint32_t
insert(uint32_t width, uint32_t offset, uint32_t bits, uint32_t base)
{
   uint32_t mask = ((1u << width) - 1) << offset;
   return (bits << offset & mask) | (base & ~mask);
}

/* §22.12.15 */
static uint32_t
masked_differences(uint32_t reference, uint32_t source)
{
   uint32_t sum = 0;
   for (unsigned shift = 0; shift < 32; shift += 8) {
      int byte = reference >> shift & 255;
      sum += byte ? abs(byte - (int)(source >> shift & 255)) : 0;
   }
   return sum;
}

static uint64_t
pair(uint32_t first, uint32_t second)
{
   return (uint64_t)first << 32 | second;
}

/* Of two results, the first is the upper half. */
static uint64_t
compute(enum opcode opcode, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
   int32_t x = a, y = b;

   switch (opcode) {
      /* clang-format off */
   case OP_AND:          return a & b;
   case OP_OR:           return a | b;
   case OP_XOR:          return a ^ b;
   case OP_NOT:          return ~a;
   case OP_INEG:         return -a;
   case OP_IADD:         return a + b;
   case OP_IMAD:
   case OP_UMAD:         return a * b + c;
   case OP_IMAX:         return x > y ? a : b;
   case OP_IMIN:         return x < y ? a : b;
   case OP_UMAX:         return a > b ? a : b;
   case OP_UMIN:         return a < b ? a : b;
   case OP_IEQ:          return a == b ? ~0u : 0;
   case OP_INE:          return a != b ? ~0u : 0;
   case OP_IGE:          return x >= y ? ~0u : 0;
   case OP_ILT:          return x < y ? ~0u : 0;
   case OP_UGE:          return a >= b ? ~0u : 0;
   case OP_ULT:          return a < b ? ~0u : 0;
   case OP_ISHL:         return a << (b & 31);
   case OP_ISHR:         return (uint32_t)(x >> (b & 31));
   case OP_USHR:         return a >> (b & 31);
   case OP_COUNTBITS:    return __builtin_popcount(a);
   case OP_BFREV:        return reversed(a);
   case OP_FIRSTBIT_LO:  return lowest_bit(a);
   case OP_FIRSTBIT_HI:  return lowest_bit(reversed(a));
   case OP_FIRSTBIT_SHI: return lowest_bit(reversed(x < 0 ? ~a : a));
   case OP_UBFE:         return extract(a & 31, b & 31, c, false);
   case OP_IBFE:         return extract(a & 31, b & 31, c, true);
   case OP_BFI:          return insert(a & 31, b & 31, c, d);
   case OP_MSAD:         return c + masked_differences(a, b);
   case OP_IMUL:         return (int64_t)x * y;
   case OP_UMUL:         return (uint64_t)a * b;
   case OP_UDIV:         return b ? pair(a / b, a % b) : UINT64_MAX;
   case OP_UADDC:        return pair(a + b, a + b < a);
   default:              return pair(a - b, a < b);
      /* clang-format on */
   }
}

struct reference_word
reference_integer_op(enum opcode opcode, struct reference_word a, struct reference_word b)
{
   uint32_t result = compute(opcode, a.ideal, b.ideal, 0, 0);
   return reference_is_exact(a) && reference_is_exact(b) ? reference_exact(result)
                                                         : reference_any(result);
}

bool
reference_execute_integer(struct thread *thread, const struct instruction *instruction)
{
   enum opcode opcode = instruction->opcode;
   unsigned source_count = source_counts[opcode];
   if (!source_count)
      return false;

   unsigned destinations = instruction->operand_count > source_count + 1 ? 2 : 1;
   struct reference_word sources[4][4] = {0}, results[2][4];
   for (unsigned i = 0; i < source_count; i++)
      reference_read(thread, instruction->operands[destinations + i], TYPE_INTEGER, sources[i]);

   for (unsigned c = 0; c < 4; c++) {
      uint64_t both = compute(opcode, sources[0][c].ideal, sources[1][c].ideal, sources[2][c].ideal,
                              sources[3][c].ideal);
      bool exact = true;
      for (unsigned i = 0; i < source_count; i++)
         exact &= reference_is_exact(sources[i][c]);

      for (unsigned i = 0; i < destinations; i++) {
         uint32_t bits = i + 1 < destinations ? both >> 32 : both;
         results[i][c] = exact ? reference_exact(bits) : reference_any(bits);
      }

      /* §22.12.15: the sum may wrap, or saturate. */
      if (opcode == OP_MSAD && both < sources[2][c].ideal)
         results[0][c] = reference_either(results[0][c], reference_exact(~0u));
   }
   for (unsigned i = 0; i < destinations; i++)
      reference_write(thread, instruction, i, results[i]);
   return true;
}
