/* SPDX-License-Identifier: MIT */

/*
 * A function as the interpreter holds it. Every value is a row of 64-bit lanes, whatever its type:
 * an integer is zero-extended, and a float is its bits.
 */

#pragma once

#include "util/u_dynarray.h"

#include "jit/interpreter/interpreter.h"

/* A value's place is its first lane in the frame, or with this bit among the constants. */
#define PLACE_CONSTANT (1u << 31)

#define PLACE_OF_ARGUMENT 0

enum operation_kind {
   OP_NONE,

   /* These go lane by lane, so the result may take an operand's place. */
   OP_COPY,
   OP_ADD,
   OP_SUB,
   OP_MUL,
   OP_UDIV,
   OP_UREM,
   OP_AND,
   OP_OR,
   OP_XOR,
   OP_SHL,
   OP_LSHR,
   OP_ASHR,
   OP_SMIN,
   OP_SMAX,
   OP_UMIN,
   OP_UMAX,
   OP_UADD_SAT,
   OP_USUB_SAT,
   OP_CTPOP,
   OP_CTLZ,
   OP_CTTZ,
   OP_BITREVERSE,
   OP_ICMP, /* the detail has the outcomes that pass, and ORDER_SIGNED */
   OP_TRUNC,
   OP_SEXT,
   OP_FADD,
   OP_FSUB,
   OP_FMUL,
   OP_FDIV,
   OP_FMA,
   OP_SQRT,
   OP_FLOOR,
   OP_FNEG,
   OP_FABS,
   OP_COPYSIGN,
   OP_FCMP, /* the detail has the outcomes that pass */
   OP_SITOFP,
   OP_UITOFP,
   OP_FPTOSI,
   OP_FPTOUI,
   OP_LRINT,
   OP_FPEXT,
   OP_FPTRUNC,
   OP_SELECT,
   OP_GATHER,
   OP_INSERT,

   OP_FIRST_ACROSS_LANES,
   OP_EXTRACT = OP_FIRST_ACROSS_LANES, /* the detail is the source's number of lanes */
   OP_SELECT_WHOLE,
   OP_BROADCAST,
   OP_SHUFFLE, /* the detail is where its indices start */
   OP_PERMUTE, /* sixteen lanes of the first or the third operand, by the second */
   OP_BITCAST,
   OP_VARIABLE, /* the detail is its place */
   OP_OFFSET,   /* the detail is an element's size */
   OP_LOAD,
   OP_STORE,
   OP_STORE_MASKED,
   OP_SCATTER,
   OP_MEMSET,
   OP_CALL, /* of the third operand, which takes two pointers and returns nothing */

   OP_JUMP,          /* to the operation that the detail numbers */
   OP_JUMP_IF_EQUAL, /* the same */
   OP_RETURN,
};

/* The first four are the bits of an LLVMRealPredicate. */
enum order {
   ORDER_EQUAL = 1 << 0,
   ORDER_GREATER = 1 << 1,
   ORDER_LESS = 1 << 2,
   ORDER_NONE = 1 << 3,
   ORDER_SIGNED = 1 << 4,
};

/* In a shuffle's index: the lane is the second operand's. */
#define SHUFFLE_SECOND (1u << 15)

struct operation {
   uint8_t kind;
   uint8_t bits, source_bits; /* of a lane of the result, and of the first operand or the index */
   uint16_t lanes;            /* of the result, or of what is stored */
   uint32_t result, operands[3];
   uint32_t detail;
};

struct interpreted {
   struct util_dynarray operations; /* struct operation */
   struct util_dynarray constants;  /* uint64_t */
   struct util_dynarray indices;    /* uint16_t */
   unsigned frame_lanes;
};

/* instruction.c. How many bits a lane of the type has, or 0 if no value can have that type. */
unsigned operation_lane_bits(LLVMTypeRef type);

/* All but the places, and the details that depend on them. The kind may be OP_NONE. */
struct operation operation_describe(struct gallivm_state *g, ir_value instruction);
