/* SPDX-License-Identifier: MIT */

/* An instruction with a status or a LOD clamp is the plain one with two more operands (§5.9.4.5).
 */

#include <string.h>

#include "shader/sm4/instruction.h"

void
sm4_split_feedback(struct sm4_instruction *instruction)
{
   static const uint8_t plain[SM4_OP_COUNT] = {
      [SM4_OP_GATHER4_S] = SM4_OP_GATHER4,
      [SM4_OP_GATHER4_C_S] = SM4_OP_GATHER4_C,
      [SM4_OP_GATHER4_PO_S] = SM4_OP_GATHER4_PO,
      [SM4_OP_GATHER4_PO_C_S] = SM4_OP_GATHER4_PO_C,
      [SM4_OP_LD_S] = SM4_OP_LD,
      [SM4_OP_LD_MS_S] = SM4_OP_LD_MS,
      [SM4_OP_LD_UAV_TYPED_S] = SM4_OP_LD_UAV_TYPED,
      [SM4_OP_LD_RAW_S] = SM4_OP_LD_RAW,
      [SM4_OP_LD_STRUCTURED_S] = SM4_OP_LD_STRUCTURED,
      [SM4_OP_SAMPLE_L_S] = SM4_OP_SAMPLE_L,
      [SM4_OP_SAMPLE_C_LZ_S] = SM4_OP_SAMPLE_C_LZ,
      [SM4_OP_SAMPLE_CL_S] = SM4_OP_SAMPLE,
      [SM4_OP_SAMPLE_B_CL_S] = SM4_OP_SAMPLE_B,
      [SM4_OP_SAMPLE_D_CL_S] = SM4_OP_SAMPLE_D,
      [SM4_OP_SAMPLE_C_CL_S] = SM4_OP_SAMPLE_C,
   };
   struct sm4_operand *operands = instruction->operands;

   if (!plain[instruction->opcode])
      return;

   const struct sm4_operand status = operands[1];

   instruction->has_status = true;
   instruction->has_clamp = instruction->opcode >= SM4_OP_SAMPLE_CL_S;
   instruction->opcode = plain[instruction->opcode];
   if (instruction->has_clamp)
      operands[SM4_CLAMP_OPERAND] = operands[--instruction->operand_count];
   instruction->operand_count--;
   memmove(&operands[1], &operands[2], (instruction->operand_count - 1) * sizeof(*operands));
   operands[SM4_STATUS_OPERAND] = status;
}
