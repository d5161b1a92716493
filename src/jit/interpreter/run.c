/* SPDX-License-Identifier: MIT */

/*
 * Runs operations. Floats use the CPU's own instructions in the thread's mode, as compiled code
 * does. Where LLVM leaves a result open, any will do that cannot trap.
 */

#include <alloca.h>
#include <tgmath.h>

#include "util/u_math.h"

#include "jit/interpreter/operation.h"

/* An operation with its places as addresses. */
struct step {
   const struct operation *op;
   uint64_t *result;
   const uint64_t *a, *b, *c;
};

#define EACH_LANE(expression)                                \
   for (size_t i = 0, lanes = s.op->lanes; i < lanes; i++) { \
      UNUSED const uint64_t a = s.a[i];                      \
      s.result[i] = (expression);                            \
   }                                                         \
   break

#define EACH_PAIR(expression)    \
   EACH_LANE(({                  \
      const uint64_t b = s.b[i]; \
      (expression);              \
   }))

/* The expression is written once, for floats and for doubles. */
#define EACH_FLOAT(is_double, expression) \
   if (is_double) {                       \
      typedef double real;                \
      EACH_LANE(expression);              \
   } else {                               \
      typedef float real;                 \
      EACH_LANE(expression);              \
   }

#define REAL(lanes) _Generic((real)0, float: uif, double: uid)((lanes)[i])
#define BITS(value) _Generic((real)0, float: fui, double: dui)(value)

static ALWAYS_INLINE unsigned
order_of(bool less, bool equal, bool greater)
{
   return less * ORDER_LESS | equal * ORDER_EQUAL | greater * ORDER_GREATER |
          !(less | equal | greater) * ORDER_NONE;
}

static ALWAYS_INLINE void
run_integers(struct step s)
{
   const unsigned bits = s.op->bits, source_bits = s.op->source_bits, passing = s.op->detail;
   const uint64_t all = BITFIELD64_MASK(bits), sign = BITFIELD64_BIT(source_bits - 1);
   const uint64_t bias = passing & ORDER_SIGNED ? sign : 0;

   switch (s.op->kind) {
   case OP_ADD:
      EACH_PAIR((a + b) & all);
   case OP_SUB:
      EACH_PAIR((a - b) & all);
   case OP_MUL:
      EACH_PAIR(a * b & all);
   case OP_UDIV:
      EACH_PAIR(a / MAX2(b, 1));
   case OP_UREM:
      EACH_PAIR(a % MAX2(b, 1));
   case OP_AND:
      EACH_PAIR(a & b);
   case OP_OR:
      EACH_PAIR(a | b);
   case OP_XOR:
      EACH_PAIR(a ^ b);
   case OP_SHL:
      EACH_PAIR(a << b % 64 & all);
   case OP_LSHR:
      EACH_PAIR(a >> b % 64);
   case OP_ASHR:
      EACH_PAIR(util_sign_extend(a, bits) >> b % 64 & all);
   case OP_SMIN:
      EACH_PAIR(MIN2(a ^ sign, b ^ sign) ^ sign);
   case OP_SMAX:
      EACH_PAIR(MAX2(a ^ sign, b ^ sign) ^ sign);
   case OP_UMIN:
      EACH_PAIR(MIN2(a, b));
   case OP_UMAX:
      EACH_PAIR(MAX2(a, b));
   case OP_UADD_SAT:
      EACH_PAIR(a + MIN2(b, all - a));
   case OP_USUB_SAT:
      EACH_PAIR(a - MIN2(a, b));
   case OP_CTPOP:
      EACH_LANE(util_bitcount64(a));
   case OP_CTLZ:
      EACH_LANE(bits - util_last_bit64(a));
   case OP_CTTZ:
      EACH_LANE(a ? (unsigned)__builtin_ctzll(a) : bits);
   case OP_BITREVERSE:
      EACH_LANE(((uint64_t)util_bitreverse(a) << 32 | util_bitreverse(a >> 32)) >> (64 - bits));
   case OP_ICMP:
      EACH_PAIR(!!(passing & ((a ^ bias) < (b ^ bias) ? ORDER_LESS : ORDER_GREATER >> (a == b))));
   case OP_TRUNC:
      EACH_LANE(a & all);
   default:
      EACH_LANE(((a ^ sign) - sign) & all);
   }
}

/* Exact, whether or not denormals are flushed. A NaN becomes quiet. */
static uint32_t
widen_half(uint32_t half)
{
   const uint32_t size = half & 0x7fff, sign = (half ^ size) << 16;

   if (size < 0x400)
      return sign | fui((float)size * 0x1p-24f);
   if (size < 0x7c00)
      return sign | ((size << 13) + ((127 - 15) << 23));
   return sign | size << 13 | 255 << 23 | (size > 0x7c00) << 22;
}

/* Out of range, x86 gives the most negative number. */
static ALWAYS_INLINE uint64_t
to_signed(double x, uint64_t all)
{
   const uint64_t sign = all / 2 + 1;

   return fabs(x) < (double)sign ? (int64_t)x & all : sign;
}

static ALWAYS_INLINE void
run_floats(struct step s)
{
   const unsigned source_bits = s.op->source_bits, passing = s.op->detail;
   const bool doubles = s.op->bits == 64, from_doubles = source_bits == 64;
   const uint64_t all = BITFIELD64_MASK(s.op->bits), sign = all / 2 + 1;

   switch (s.op->kind) {
   case OP_FADD:
      EACH_FLOAT(doubles, BITS(REAL(s.a) + REAL(s.b)));
   case OP_FSUB:
      EACH_FLOAT(doubles, BITS(REAL(s.a) - REAL(s.b)));
   case OP_FMUL:
      EACH_FLOAT(doubles, BITS(REAL(s.a) * REAL(s.b)));
   case OP_FDIV:
      EACH_FLOAT(doubles, BITS(REAL(s.a) / REAL(s.b)));
   case OP_FMA:
      EACH_FLOAT(doubles, BITS(fma(REAL(s.a), REAL(s.b), REAL(s.c))));
   case OP_SQRT:
      EACH_FLOAT(doubles, BITS(sqrt(REAL(s.a))));
   case OP_FLOOR:
      EACH_FLOAT(doubles, BITS(REAL(s.a) == 0 ? copysign((real)0, REAL(s.a)) : floor(REAL(s.a))));
   case OP_FNEG:
      EACH_LANE(a ^ sign);
   case OP_FABS:
      EACH_LANE(a & ~sign);
   case OP_COPYSIGN:
      EACH_PAIR((a & ~sign) | (b & sign));
   case OP_FCMP:
      EACH_FLOAT(from_doubles, !!(passing & order_of(REAL(s.a) < REAL(s.b), REAL(s.a) == REAL(s.b),
                                                     REAL(s.a) > REAL(s.b))));
   case OP_SITOFP:
      EACH_FLOAT(doubles, BITS((real)util_sign_extend(a, source_bits)));
   case OP_UITOFP:
      EACH_FLOAT(doubles, BITS((real)a));
   case OP_FPTOSI:
      EACH_FLOAT(from_doubles, to_signed(REAL(s.a), all));
   case OP_FPTOUI:
      EACH_FLOAT(from_doubles, to_signed(REAL(s.a), UINT64_MAX) & all);
   case OP_LRINT:
      EACH_FLOAT(from_doubles, to_signed(rint(REAL(s.a)), all));
   case OP_FPEXT:
      EACH_LANE(source_bits == 16 ? widen_half(a) : dui(uif(a)));
   default:
      EACH_LANE(fui((float)uid(a)));
   }
}

/* In memory a vector's lanes lie side by side, even if they are single bits. */
static void
unpack(uint64_t *lanes, const uint8_t *memory, size_t bits, size_t count)
{
   for (size_t i = 0; i < count && bits == 32; i++) {
      uint32_t word;

      memcpy(&word, memory + 4 * i, sizeof(word));
      lanes[i] = word;
   }
   for (size_t i = 0; i < count && bits == 1; i++)
      lanes[i] = memory[i / 8] >> i % 8 & 1;
   for (size_t i = 0; i < count && bits != 32 && bits != 1; i++) {
      lanes[i] = 0;
      memcpy(&lanes[i], memory + i * bits / 8, DIV_ROUND_UP(bits, 8));
      lanes[i] &= BITFIELD64_MASK(bits);
   }
}

static void
pack(uint8_t *memory, const uint64_t *lanes, size_t bits, size_t count)
{
   for (size_t i = 0; i < count && bits == 32; i++)
      memcpy(memory + 4 * i, &lanes[i], 4);
   for (size_t i = 0; i < count && bits == 1; i++)
      memory[i / 8] = (i % 8 ? memory[i / 8] : 0) | (lanes[i] & 1) << i % 8;
   for (size_t i = 0; i < count && bits != 32 && bits != 1; i++)
      memcpy(memory + i * bits / 8, &lanes[i], DIV_ROUND_UP(bits, 8));
}

static ALWAYS_INLINE uint8_t *
address(uint64_t lane)
{
   return (uint8_t *)(uintptr_t)lane;
}

static ALWAYS_INLINE void
move_lanes(struct step s, const uint16_t *indices, uint64_t *frame)
{
   const size_t bits = s.op->bits, lanes = s.op->lanes, detail = s.op->detail;
   uint8_t bytes[IR_MAX_LENGTH * sizeof(uint64_t)];

   switch (s.op->kind) {
   case OP_SELECT:
      EACH_PAIR(s.c[i] ^ ((b ^ s.c[i]) & -(a & 1)));
   case OP_GATHER:
      for (size_t i = 0; i < lanes; i++)
         unpack(&s.result[i], address(s.a[i]), bits, 1);
      break;
   case OP_INSERT:
      if (s.result != s.a)
         memcpy(s.result, s.a, lanes * sizeof(*s.a));
      s.result[MIN2(*s.c, lanes - 1)] = *s.b;
      break;
   case OP_EXTRACT:
      *s.result = s.a[MIN2(*s.b, detail - 1)];
      break;
   case OP_SELECT_WHOLE:
      memcpy(s.result, *s.a & 1 ? s.b : s.c, lanes * sizeof(*s.b));
      break;
   case OP_BROADCAST:
      for (uint64_t i = 0, value = *s.a; i < lanes; i++)
         s.result[i] = value;
      break;
   case OP_SHUFFLE:
      for (size_t i = 0; i < lanes; i++)
         s.result[i] =
            (indices[detail + i] & SHUFFLE_SECOND ? s.b
                                                  : s.a)[indices[detail + i] & ~SHUFFLE_SECOND];
      break;
   case OP_PERMUTE:
      EACH_PAIR((b & 16 ? s.c : s.a)[b % 16]);
   case OP_BITCAST:
      pack(bytes, s.a, s.op->source_bits, bits * lanes / s.op->source_bits);
      unpack(s.result, bytes, bits, lanes);
      break;
   case OP_VARIABLE:
      *s.result = (uintptr_t)&frame[detail];
      break;
   case OP_OFFSET:
      for (size_t i = 0; i < lanes; i++)
         s.result[i] = *s.a + util_sign_extend(s.b[i], s.op->source_bits) * detail;
      break;
   case OP_LOAD:
      unpack(s.result, address(*s.a), bits, lanes);
      break;
   case OP_STORE:
      pack(address(*s.b), s.a, bits, lanes);
      break;
   case OP_STORE_MASKED:
      for (size_t i = 0; i < lanes; i++)
         pack(address(*s.b + i * bits / 8), &s.a[i], bits, s.c[i] & 1);
      break;
   case OP_SCATTER:
      for (size_t i = 0; i < lanes; i++)
         pack(address(s.b[i]), &s.a[i], bits, 1);
      break;
   default:
      memset(address(*s.a), (uint8_t)*s.b, *s.c);
   }
}

uint32_t
interpreter_run(const struct interpreted *function, const void *argument, uint64_t *work)
{
   const struct operation *operations = function->operations.data;
   uint64_t *frame = alloca(function->frame_lanes * sizeof(*frame));
   const uint64_t *const bases[] = {frame, function->constants.data};

   frame[PLACE_OF_ARGUMENT] = (uintptr_t)argument;
   for (uint64_t next = 0, count = 0;; count++) {
      const struct operation *op = &operations[next++];
      const uint64_t *operands[3];

      for (unsigned i = 0; i < 3; i++)
         operands[i] = bases[op->operands[i] / PLACE_CONSTANT] + op->operands[i] % PLACE_CONSTANT;

      const struct step s = {op, &frame[op->result], operands[0], operands[1], operands[2]};
      if (op->kind == OP_COPY) {
         memmove(s.result, s.a, op->lanes * sizeof(*s.a));
      } else if (op->kind <= OP_SEXT) {
         run_integers(s);
      } else if (op->kind <= OP_FPTRUNC) {
         run_floats(s);
      } else if (op->kind <= OP_MEMSET) {
         move_lanes(s, function->indices.data, frame);
      } else if (op->kind == OP_CALL) {
         ((void (*)(void *, void *))address(*s.c))(address(*s.a), address(*s.b));
      } else if (op->kind == OP_RETURN) {
         *work = count;
         return *s.a;
      } else if (op->kind == OP_JUMP || *s.a == *s.b) {
         next = op->detail;
      }
   }
}
