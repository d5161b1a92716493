/* SPDX-License-Identifier: MIT */

/* Which operation stands for an instruction of LLVM's. */

#include "jit/interpreter/operation.h"

unsigned
operation_lane_bits(LLVMTypeRef type)
{
   const bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;

   if (is_vector && LLVMGetVectorSize(type) > IR_MAX_LENGTH)
      return 0;

   type = is_vector ? LLVMGetElementType(type) : type;
   switch (LLVMGetTypeKind(type)) {
   case LLVMHalfTypeKind:
      return 16;
   case LLVMFloatTypeKind:
      return 32;
   case LLVMDoubleTypeKind:
   case LLVMPointerTypeKind:
      return 64;
   case LLVMIntegerTypeKind: {
      const unsigned bits = LLVMGetIntTypeWidth(type);

      return bits <= 64 && (!is_vector || bits == 1 || bits % 8 == 0) ? bits : 0;
   }
   default:
      return 0;
   }
}

static enum operation_kind
kind_of_call(ir_value call)
{
   static const struct {
      const char *prefix;
      enum operation_kind kind;
   } intrinsics[] = {
      {"llvm.fma.", OP_FMA},
      {"llvm.smin.", OP_SMIN},
      {"llvm.smax.", OP_SMAX},
      {"llvm.umin.", OP_UMIN},
      {"llvm.umax.", OP_UMAX},
      {"llvm.uadd.sat.", OP_UADD_SAT},
      {"llvm.usub.sat.", OP_USUB_SAT},
      {"llvm.ctpop.", OP_CTPOP},
      {"llvm.ctlz.", OP_CTLZ},
      {"llvm.cttz.", OP_CTTZ},
      {"llvm.bitreverse.", OP_BITREVERSE},
      {"llvm.sqrt.", OP_SQRT},
      {"llvm.floor.", OP_FLOOR},
      {"llvm.fabs.", OP_FABS},
      {"llvm.copysign.", OP_COPYSIGN},
      {"llvm.lrint.", OP_LRINT},
      {"llvm.arithmetic.fence.", OP_COPY},
      {"llvm.masked.gather.", OP_GATHER},   /* ir_gather() masks nothing */
      {"llvm.masked.scatter.", OP_SCATTER}, /* nor does ir_scatter() */
      {"llvm.masked.store.", OP_STORE_MASKED},
      {"llvm.memset.", OP_MEMSET},
      {"llvm.x86.avx512.permvar.si.512", OP_PERMUTE},
      {"llvm.x86.avx512.vpermi2var.d.512", OP_PERMUTE},
   };
   const char *name = LLVMGetValueName2(LLVMGetCalledValue(call), &(size_t){0});

   if (!LLVMIsAIntrinsicInst(call)) {
      const bool is_probe =
         LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind &&
         LLVMGetNumArgOperands(call) == 2 &&
         LLVMTypeOf(LLVMGetOperand(call, 1)) == LLVMTypeOf(LLVMGetCalledValue(call));

      return is_probe ? OP_CALL : OP_NONE;
   }
   for (unsigned i = 0; i < ARRAY_SIZE(intrinsics); i++) {
      if (!strncmp(name, intrinsics[i].prefix, strlen(intrinsics[i].prefix)))
         return intrinsics[i].kind;
   }
   return OP_NONE;
}

static enum operation_kind
kind_of(ir_value instruction)
{
   static const uint8_t kinds[] = {
      [LLVMAdd] = OP_ADD,
      [LLVMSub] = OP_SUB,
      [LLVMMul] = OP_MUL,
      [LLVMUDiv] = OP_UDIV,
      [LLVMURem] = OP_UREM,
      [LLVMAnd] = OP_AND,
      [LLVMOr] = OP_OR,
      [LLVMXor] = OP_XOR,
      [LLVMShl] = OP_SHL,
      [LLVMLShr] = OP_LSHR,
      [LLVMAShr] = OP_ASHR,
      [LLVMICmp] = OP_ICMP,
      [LLVMTrunc] = OP_TRUNC,
      [LLVMSExt] = OP_SEXT,
      [LLVMFAdd] = OP_FADD,
      [LLVMFSub] = OP_FSUB,
      [LLVMFMul] = OP_FMUL,
      [LLVMFDiv] = OP_FDIV,
      [LLVMFNeg] = OP_FNEG,
      [LLVMFCmp] = OP_FCMP,
      [LLVMSIToFP] = OP_SITOFP,
      [LLVMUIToFP] = OP_UITOFP,
      [LLVMFPToSI] = OP_FPTOSI,
      [LLVMFPToUI] = OP_FPTOUI,
      [LLVMFPExt] = OP_FPEXT,
      [LLVMFPTrunc] = OP_FPTRUNC,
      [LLVMSelect] = OP_SELECT,
      [LLVMInsertElement] = OP_INSERT,
      [LLVMExtractElement] = OP_EXTRACT,
      [LLVMShuffleVector] = OP_SHUFFLE,
      [LLVMBitCast] = OP_BITCAST,
      [LLVMAlloca] = OP_VARIABLE,
      [LLVMGetElementPtr] = OP_OFFSET,
      [LLVMLoad] = OP_LOAD,
      [LLVMStore] = OP_STORE,
      [LLVMRet] = OP_RETURN,
   };
   const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);

   if (opcode == LLVMCall)
      return kind_of_call(instruction);
   return opcode < ARRAY_SIZE(kinds) ? kinds[opcode] : OP_NONE;
}

static unsigned
order_of(LLVMIntPredicate predicate)
{
   static const uint8_t orders[] = {
      [LLVMIntEQ] = ORDER_EQUAL,
      [LLVMIntNE] = ORDER_LESS | ORDER_GREATER,
      [LLVMIntUGT] = ORDER_GREATER,
      [LLVMIntUGE] = ORDER_GREATER | ORDER_EQUAL,
      [LLVMIntULT] = ORDER_LESS,
      [LLVMIntULE] = ORDER_LESS | ORDER_EQUAL,
      [LLVMIntSGT] = ORDER_SIGNED | ORDER_GREATER,
      [LLVMIntSGE] = ORDER_SIGNED | ORDER_GREATER | ORDER_EQUAL,
      [LLVMIntSLT] = ORDER_SIGNED | ORDER_LESS,
      [LLVMIntSLE] = ORDER_SIGNED | ORDER_LESS | ORDER_EQUAL,
   };

   return orders[predicate];
}

struct operation
operation_describe(struct gallivm_state *g, ir_value instruction)
{
   struct operation op = {kind_of(instruction)};
   if (!op.kind)
      return op;

   ir_value first = LLVMGetOperand(instruction, 0);
   ir_value shape =
      LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind ? first : instruction;

   op.bits = operation_lane_bits(LLVMTypeOf(shape));
   op.source_bits = operation_lane_bits(LLVMTypeOf(first));
   op.lanes = ir_length(shape);

   switch (op.kind) {
   case OP_ICMP:
      op.detail = order_of(LLVMGetICmpPredicate(instruction));
      break;
   case OP_FCMP:
      op.detail = LLVMGetFCmpPredicate(instruction);
      break;
   case OP_SELECT:
      op.kind = ir_length(first) == op.lanes ? OP_SELECT : OP_SELECT_WHOLE;
      break;
   case OP_EXTRACT:
      op.detail = ir_length(first);
      break;
   case OP_OFFSET:
      if (LLVMGetNumOperands(instruction) != 2 || ir_length(first) > 1)
         return (struct operation){OP_NONE};
      op.source_bits = operation_lane_bits(LLVMTypeOf(LLVMGetOperand(instruction, 1)));
      op.detail = LLVMABISizeOfType(g->target, LLVMGetGEPSourceElementType(instruction));
      break;
   default:
      break;
   }
   return op.bits && op.source_bits ? op : (struct operation){OP_NONE};
}
