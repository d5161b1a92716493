/* SPDX-License-Identifier: MIT */

/* A decoded shader, and the machine that runs it for one vertex or for a quad in lockstep. */

#pragma once

#include "reference/d3d9/vector.h"

/* These three have the numbers of "Shader Code Format", in the driver documentation. */
/* clang-format off */
enum opcode {
   OP_NOP, OP_MOV, OP_ADD, OP_SUB, OP_MAD, OP_MUL, OP_RCP, OP_RSQ, OP_DP3, OP_DP4, OP_MIN, OP_MAX,
   OP_SLT, OP_SGE, OP_EXP, OP_LOG, OP_LIT, OP_DST, OP_LRP, OP_FRC, OP_M4X4, OP_M4X3, OP_M3X4,
   OP_M3X3, OP_M3X2, OP_CALL, OP_CALLNZ, OP_LOOP, OP_RET, OP_ENDLOOP, OP_LABEL, OP_DCL, OP_POW,
   OP_CRS, OP_SGN, OP_ABS, OP_NRM, OP_SINCOS, OP_REP, OP_ENDREP, OP_IF, OP_IFC, OP_ELSE, OP_ENDIF,
   OP_BREAK, OP_BREAKC, OP_MOVA, OP_DEFB, OP_DEFI,

   OP_TEXCOORD = 64, OP_TEXKILL, OP_TEX, OP_TEXBEM, OP_TEXBEML, OP_TEXREG2AR, OP_TEXREG2GB,
   OP_TEXM3X2PAD, OP_TEXM3X2TEX, OP_TEXM3X3PAD, OP_TEXM3X3TEX,

   OP_TEXM3X3SPEC = 76, OP_TEXM3X3VSPEC, OP_EXPP, OP_LOGP, OP_CND, OP_DEF, OP_TEXREG2RGB,
   OP_TEXDP3TEX, OP_TEXM3X2DEPTH, OP_TEXDP3, OP_TEXM3X3, OP_TEXDEPTH, OP_CMP, OP_BEM, OP_DP2ADD,
   OP_DSX, OP_DSY, OP_TEXLDD, OP_SETP, OP_TEXLDL, OP_BREAKP,

   OP_PHASE = 0xfffd, OP_COMMENT, OP_END,
};

enum file {
   FILE_TEMP, FILE_INPUT, FILE_FLOAT, FILE_TEXTURE /* in a vertex shader, a0 */, FILE_RASTER,
   FILE_COLOUR, FILE_OUTPUT, FILE_INTEGER, FILE_TARGET, FILE_DEPTH, FILE_SAMPLER,
   FILE_FLOAT_2048, FILE_FLOAT_4096,
   FILE_FLOAT_6144, FILE_BOOLEAN, FILE_LOOP, FILE_MISC = 17, FILE_LABEL, FILE_PREDICATE,
   FILE_COORDINATE, /* no token has it: what is interpolated for t#, which model 1 overwrites */
   FILE_COUNT,
};

enum modifier {
   MODIFIER_NONE, MODIFIER_NEGATE, MODIFIER_BIAS, MODIFIER_BIAS_NEGATE, MODIFIER_SIGN,
   MODIFIER_SIGN_NEGATE, MODIFIER_COMPLEMENT, MODIFIER_X2, MODIFIER_X2_NEGATE, MODIFIER_DIVIDE_Z,
   MODIFIER_DIVIDE_W, MODIFIER_ABS, MODIFIER_ABS_NEGATE, MODIFIER_NOT,
};
/* clang-format on */

#define MAX_SOURCES 4
#define MAX_DEPTH   64

struct operand {
   enum file file;
   unsigned index;
   bool relative;
   enum file address_file;
   unsigned address_component;

   /* Of a source. */
   uint8_t swizzle[4];
   enum modifier modifier;

   /* Of a destination. */
   unsigned mask;
   int shift;
   bool saturate, centroid;
};

struct instruction {
   enum opcode opcode;
   unsigned control;
   bool coissued, predicated;
   struct operand destination, predicate, sources[MAX_SOURCES];
   uint32_t literals[4]; /* of a definition; or a declaration's token */
   unsigned link;        /* the else or end that follows, for what opens a block */
};

/* A register that is linked by usage, whether a declaration or the model says so. */
struct port {
   enum file file;
   unsigned index, mask;
   D3DDECLUSAGE usage;
   unsigned usage_index;
   bool centroid;
};

struct reference_d3d9_program {
   bool pixel, software;
   unsigned version; /* 14 for 1.4 */
   struct instruction *instructions;
   unsigned instruction_count; /* the last is OP_END */
   unsigned definitions_end;   /* no instruction from here on defines a constant */

   struct port inputs[64], outputs[64];
   unsigned input_count, output_count;
   bool takes_derivatives, writes_depth;
   uint8_t target_masks[REFERENCE_D3D9_TARGETS];
};

#define LANE_REGISTERS 96

struct lane {
   struct vector registers[LANE_REGISTERS];
   struct vector rows; /* what the texm3x2pad and texm3x3pad before have found */
};

/* The samplers, as one batch of invocations sees them. */
struct sampling {
   const struct reference_d3d9_state *state;
   struct reference_batch *batch;
   unsigned divisors[REFERENCE_D3D9_STAGES]; /* the coordinate that projects a stage's, or 0 */
};

struct machine {
   const struct reference_d3d9_program *program;
   const struct reference_d3d9_stage *constants;
   struct sampling sampling;
   struct lane lanes[4];
   unsigned lane_count;
   unsigned active; /* a bit for each lane */
   unsigned row_count;
   int loop_counter;
};

/* registers.c. The first returns NULL for an index that is out of range, and for a constant. */
struct vector *reference9_register(struct lane *lane, enum file file, unsigned index);
struct vector reference9_read(struct machine *machine, unsigned lane, const struct operand *operand,
                              unsigned offset);
void reference9_write(struct machine *machine, unsigned lane, const struct instruction *instruction,
                      struct vector value);
void reference9_constant(const struct machine *machine, enum file file, unsigned index,
                         uint32_t bits[4]);
void reference9_machine_init(struct machine *machine, const struct reference_d3d9_stage *stage,
                             const struct sampling *sampling);

/* arithmetic.c */
struct vector reference9_compute(struct machine *machine, unsigned lane,
                                 const struct instruction *instruction);
enum reference_comparison reference9_comparison(const struct instruction *instruction);

/* texture.c. The first returns false for other instructions. Both take a whole batch. */
bool reference9_execute_texture(struct machine *machine, const struct instruction *instruction);
void reference9_sample(const struct sampling *sampling, unsigned sampler, unsigned active,
                       const struct vector *addresses, struct vector *results);
struct vector reference9_project(struct vector address, unsigned divisor);
struct vector reference9_perturb(const uint32_t *stage, struct vector address, struct vector bump);
struct reference_word reference9_luminance(const uint32_t *stage, struct vector bump);
bool reference9_needs_lod(const struct reference_d3d9_state *state, unsigned sampler);

/* flow.c */
void reference9_run(struct machine *machine);
