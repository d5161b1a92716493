/* SPDX-License-Identifier: MIT */

/* Model 2's instructions, with the same results as src/shader/sm1 gives Direct3D 9. */

#include "shader/level9/translator.h"

/* Zero times anything is zero. min passes over a NaN. */
#define MULTIPLY(result, x, y)                                           \
   "min T, |" x "|, |" y "|\neq T, T, Z\nmul " result ", " x ", " y "\n" \
   "movc " result ", T, Z, " result "\n"

#define DOT2 MULTIPLY("C", "A", "B") "add R, C.xxxx, C.yyyy\n"
#define DOT3 DOT2 "add R, R, C.zzzz\n"
#define DOT4 DOT3 "add R, R, C.wwww\n"

#define POWER(x, y) "log R, |" x "|\n" MULTIPLY("R", "R", y) "exp R, R\n"

/* From the sources A to C, to R. Scalar instructions read w. */
static const char *const arithmetic[SM1_BREAKP + 1] = {
   [SM1_MOV] = "mov R, A",
   [SM1_MOVA] = "round_ne R, A\nftoi R, R",
   [SM1_ADD] = "add R, A, B",
   [SM1_SUB] = "add R, A, -B",
   [SM1_MUL] = MULTIPLY("R", "A", "B"),
   [SM1_MAD] = MULTIPLY("R", "A", "B") "add R, R, C",
   [SM1_LRP] = "add B, B, -C\n" MULTIPLY("R", "A", "B") "add R, R, C",
   [SM1_DP2ADD] = "mov D, C.wwww\n" DOT2 "add R, R, D",
   [SM1_DP3] = DOT3,
   [SM1_DP4] = DOT4,
   [SM1_M3X2] = DOT3,
   [SM1_M3X3] = DOT3,
   [SM1_M3X4] = DOT3,
   [SM1_M4X3] = DOT4,
   [SM1_M4X4] = DOT4,
   [SM1_CRS] = MULTIPLY("R", "A.yzxw", "B.zxyw") MULTIPLY("C", "A.zxyw", "B.yzxw") "add R, R, -C",
   [SM1_NRM] = "dp3 R, A, A\nrsq R, R\n" MULTIPLY("R", "A", "R"),
   [SM1_MIN] = "min R, A, B",
   [SM1_MAX] = "max R, A, B",
   [SM1_ABS] = "mov R, |A|",
   [SM1_SGN] = "lt R, A, Z\nlt T, Z, A\niadd R, R, -T\nitof R, R",
   [SM1_FRC] = "frc R, A",
   [SM1_SLT] = "lt R, A, B\nand R, R, O",
   [SM1_SGE] = "ge R, A, B\nand R, R, O",
   [SM1_CMP] = "ge R, A, Z\nmovc R, R, B, C",
   [SM1_LIT] = "max B, A.wwww, l(-127.9961)\nmin B, B, l(127.9961)\n" POWER(
      "A.yyyy", "B") "lt T, Z, A\nand T, T.xxxx, T.yyyy\nand R, R, T\nmax R.y, A.x, Z\nmov R.xw, O",
   [SM1_DST] = MULTIPLY("R", "A", "B") "mov R.x, O\nmov R.z, A\nmov R.w, B",
   [SM1_DSX] = "deriv_rtx R, A",
   [SM1_DSY] = "deriv_rty R, A",
   [SM1_RCP] = "div R, O, A.wwww",
   [SM1_RSQ] = "rsq R, |A.wwww|",
   [SM1_EXP] = "exp R, A.wwww",
   [SM1_EXPP] = "exp R, A.wwww",
   [SM1_LOG] = "log R, |A.wwww|",
   [SM1_LOGP] = "log R, |A.wwww|",
   [SM1_POW] = POWER("A.wwww", "B.wwww"),
   [SM1_SINCOS] = "sincos R.y, R.x, A.wwww",
};

/* Of A with B, to R. */
static const char *const comparisons[] = {
   [SM1_COMPARE_GT] = "lt R, B, A", [SM1_COMPARE_EQ] = "eq R, A, B",
   [SM1_COMPARE_GE] = "ge R, A, B", [SM1_COMPARE_LT] = "lt R, A, B",
   [SM1_COMPARE_NE] = "ne R, A, B", [SM1_COMPARE_LE] = "ge R, B, A",
};

static void
emit_matrix(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const enum sm1_opcode opcode = instruction->form->opcode;
   struct sm1_operand row = instruction->sources[1];

   for (unsigned i = 0; i < sm1_matrix_rows(opcode); i++, row.index++) {
      level9_load(t, 'B', &row);
      level9_emit(t, "%smov M.%c, R", arithmetic[opcode], "xyzw"[i]);
   }
   level9_emit(t, "mov R, M");
}

static bool
emit_sample(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const unsigned index = instruction->sources[1].index;
   const unsigned texture = t->samplers[index].texture, sampler = t->samplers[index].sampler;

   if (!(t->mapped_samplers & 1u << index) || !t->dimensions[index])
      return error_set(t->error, "s%u has no mapping, or is not declared", index);

   if (instruction->control == SM1_TEXLD_PROJECT)
      level9_emit(t, "div A, A, A.wwww");

   /* Section 7.18.15.1.1: the reference is the third coordinate. */
   if (t->comparison_samplers & 1u << sampler)
      level9_emit(t, "sample_c_lz R, A, t%u.xxxx, s%u, A.z", texture, sampler);
   else if (instruction->form->opcode == SM1_TEXLDD)
      level9_emit(t, "sample_d R, A, t%u.xyzw, s%u, C, D", texture, sampler);
   else if (instruction->control == SM1_TEXLD_BIAS)
      level9_emit(t, "sample_b R, A, t%u.xyzw, s%u, A.w", texture, sampler);
   else
      level9_emit(t, "sample R, A, t%u.xyzw, s%u", texture, sampler);
   return true;
}

static void
emit_kill(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const struct sm1_operand *tested = &instruction->destination;

   level9_load(t, 'A',
               &(struct sm1_operand){tested->index, tested->file, .swizzle = SM1_SWIZZLE_IDENTITY});
   level9_emit(t, "lt R, A, Z");
   if (instruction->predicated) {
      level9_load(t, 'A', &instruction->predicate);
      level9_emit(t, "and R, R, A");
   }
   for (unsigned i = 0; i < 4; i++) {
      if (tested->mask & 1u << i)
         level9_emit(t, "discard_nz R.%c", "xyzw"[i]);
   }
}

/* A loop's register has what is left of its count, aL's step in z, and the outer aL in w. */
static bool
begin_loop(struct level9_translator *t, bool counts)
{
   if (t->depth == LEVEL9_MAX_NESTING)
      return error_set(t->error, "loops are nested more than %u deep", LEVEL9_MAX_NESTING);

   const unsigned temp = t->open_loops[t->depth++] = LEVEL9_TEMP_LOOP + t->next_loop++;

   level9_emit(t, "mov r%u, %c\nimin r%u.x, r%u.x, l(255)", temp, counts ? 'B' : 'A', temp, temp);
   if (counts)
      level9_emit(t, "mov r%u.w, L.x\nmov L.x, B.y", temp);
   level9_emit(t, "loop\nige T.x, l(0), r%u.x\nbreakc_nz T.x\niadd r%u.x, r%u.x, l(-1)", temp, temp,
               temp);
   return true;
}

static bool
end_loop(struct level9_translator *t, bool counts)
{
   if (!t->depth)
      return error_set(t->error, "no loop has begun");

   const unsigned temp = t->open_loops[--t->depth];

   if (counts)
      level9_emit(t, "iadd L.x, L.x, r%u.z\nendloop\nmov L.x, r%u.w", temp, temp);
   else
      level9_emit(t, "endloop");
   return true;
}

static bool
emit_flow(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const enum sm1_opcode opcode = instruction->form->opcode;
   const unsigned label = instruction->sources[0].index;

   switch (opcode) {
   case SM1_LOOP:
   case SM1_REP:
      return begin_loop(t, opcode == SM1_LOOP);
   case SM1_ENDLOOP:
   case SM1_ENDREP:
      return end_loop(t, opcode == SM1_ENDLOOP);
   case SM1_IF:
   case SM1_BREAKP:
      level9_emit(t, "%s_nz A.x", opcode == SM1_IF ? "if" : "breakc");
      break;
   case SM1_IFC:
   case SM1_BREAKC:
      level9_emit(t, "%s\n%s_nz R.x", comparisons[instruction->control],
                  opcode == SM1_IFC ? "if" : "breakc");
      break;
   case SM1_CALLNZ:
      level9_emit(t, "callc_nz B.x, l%u", label);
      break;
   case SM1_CALL:
   case SM1_LABEL:
      level9_emit(t, "%s l%u", instruction->form->name, label);
      break;
   default: /* else, endif, break, ret and nop are spelt alike */
      level9_emit(t, "%s", instruction->form->name);
   }
   return true;
}

bool
level9_emit_instruction(struct level9_translator *t, const struct sm1_instruction *instruction)
{
   const enum sm1_opcode opcode = instruction->form->opcode;

   for (unsigned i = 0; i < instruction->source_count; i++) {
      const struct sm1_operand *source = &instruction->sources[i];

      if (source->file != SM1_FILE_SAMPLER && source->file != SM1_FILE_LABEL)
         level9_load(t, "ABCD"[i], source);
   }

   if (opcode == SM1_TEXKILL) {
      emit_kill(t, instruction);
      return true;
   }

   if (opcode == SM1_TEX || opcode == SM1_TEXLDD) {
      if (!emit_sample(t, instruction))
         return false;
   } else if (sm1_matrix_rows(opcode) > 1) {
      emit_matrix(t, instruction);
   } else if (opcode == SM1_SETP) {
      level9_emit(t, "%s", comparisons[instruction->control]);
   } else if (arithmetic[opcode]) {
      level9_emit(t, "%s", arithmetic[opcode]);
   } else {
      return emit_flow(t, instruction);
   }
   level9_store(t, instruction);
   return true;
}
