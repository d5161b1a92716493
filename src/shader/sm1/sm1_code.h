/* SPDX-License-Identifier: MIT */

/* The instruction set of shader models 1 to 3, and its tokens ("Shader Code Format" in the WDK). */

#pragma once

#include "base/error.h"
#include "shader/cursor.h"

struct buffer;

#define SM1_END_TOKEN          0x0000ffffu
#define SM1_MAX_COMMENT_TOKENS 0x7fffu
#define SM1_MAX_SOURCES        4
#define SM1_SWIZZLE_IDENTITY   0xe4
#define SM1_MASK_ALL           0xf

/* Version 1.0 counts as 1.1, and a software model as the best of its generation. */
enum sm1_model {
   SM1_VS_1_1 = 1 << 0,
   SM1_VS_2_0 = 1 << 1,
   SM1_VS_2_X = 1 << 2,
   SM1_VS_3_0 = 1 << 3,
   SM1_PS_1_1 = 1 << 4,
   SM1_PS_1_2 = 1 << 5,
   SM1_PS_1_3 = 1 << 6,
   SM1_PS_1_4 = 1 << 7,
   SM1_PS_2_0 = 1 << 8,
   SM1_PS_2_X = 1 << 9,
   SM1_PS_3_0 = 1 << 10,

   SM1_VS_2_X_UP = SM1_VS_2_X | SM1_VS_3_0,
   SM1_VS_2_UP = SM1_VS_2_0 | SM1_VS_2_X_UP,
   SM1_VS_BELOW_3 = SM1_VS_1_1 | SM1_VS_2_0 | SM1_VS_2_X,
   SM1_VS = SM1_VS_1_1 | SM1_VS_2_UP,
   SM1_PS_BELOW_1_4 = SM1_PS_1_1 | SM1_PS_1_2 | SM1_PS_1_3,
   SM1_PS_1 = SM1_PS_BELOW_1_4 | SM1_PS_1_4,
   SM1_PS_2 = SM1_PS_2_0 | SM1_PS_2_X,
   SM1_PS_2_X_UP = SM1_PS_2_X | SM1_PS_3_0,
   SM1_PS_2_UP = SM1_PS_2_0 | SM1_PS_2_X_UP,
   SM1_PS = SM1_PS_1 | SM1_PS_2_UP,
};

struct sm1_version {
   const char *name;
   uint32_t token;
   enum sm1_model model;
};

/* D3DSHADER_INSTRUCTION_OPCODE_TYPE */
enum sm1_opcode {
   SM1_NOP,
   SM1_MOV,
   SM1_ADD,
   SM1_SUB,
   SM1_MAD,
   SM1_MUL,
   SM1_RCP,
   SM1_RSQ,
   SM1_DP3,
   SM1_DP4,
   SM1_MIN,
   SM1_MAX,
   SM1_SLT,
   SM1_SGE,
   SM1_EXP,
   SM1_LOG,
   SM1_LIT,
   SM1_DST,
   SM1_LRP,
   SM1_FRC,
   SM1_M4X4,
   SM1_M4X3,
   SM1_M3X4,
   SM1_M3X3,
   SM1_M3X2,
   SM1_CALL,
   SM1_CALLNZ,
   SM1_LOOP,
   SM1_RET,
   SM1_ENDLOOP,
   SM1_LABEL,
   SM1_DCL,
   SM1_POW,
   SM1_CRS,
   SM1_SGN,
   SM1_ABS,
   SM1_NRM,
   SM1_SINCOS,
   SM1_REP,
   SM1_ENDREP,
   SM1_IF,
   SM1_IFC,
   SM1_ELSE,
   SM1_ENDIF,
   SM1_BREAK,
   SM1_BREAKC,
   SM1_MOVA,
   SM1_DEFB,
   SM1_DEFI,
   SM1_TEXCOORD = 64,
   SM1_TEXKILL,
   SM1_TEX,
   SM1_TEXBEM,
   SM1_TEXBEML,
   SM1_TEXREG2AR,
   SM1_TEXREG2GB,
   SM1_TEXM3X2PAD,
   SM1_TEXM3X2TEX,
   SM1_TEXM3X3PAD,
   SM1_TEXM3X3TEX,
   SM1_TEXM3X3SPEC = 76,
   SM1_TEXM3X3VSPEC,
   SM1_EXPP,
   SM1_LOGP,
   SM1_CND,
   SM1_DEF,
   SM1_TEXREG2RGB,
   SM1_TEXDP3TEX,
   SM1_TEXM3X2DEPTH,
   SM1_TEXDP3,
   SM1_TEXM3X3,
   SM1_TEXDEPTH,
   SM1_CMP,
   SM1_BEM,
   SM1_DP2ADD,
   SM1_DSX,
   SM1_DSY,
   SM1_TEXLDD,
   SM1_SETP,
   SM1_TEXLDL,
   SM1_BREAKP,
   SM1_PHASE = 0xfffd,
   SM1_COMMENT,
   SM1_END,
};

/* What the control field of an instruction token may hold. */
enum sm1_control {
   SM1_TEXLD_PROJECT = 1,
   SM1_TEXLD_BIAS = 2,

   SM1_COMPARE_GT = 1,
   SM1_COMPARE_EQ,
   SM1_COMPARE_GE,
   SM1_COMPARE_LT,
   SM1_COMPARE_NE,
   SM1_COMPARE_LE,

   SM1_CONTROL_COMPARES = 0x100, /* In a form: any of the comparisons. */
};

/*
 * One way to write an opcode. Each letter of `operands` stands for a token, in order:
 *
 *   d  destination         v  value             S  sampler
 *   D  declared register   i  integer constant  l  label
 *   k  register to test    b  boolean constant  L  loop counter
 *   U  usage or dimension     or predicate      F, I, B  literal float, integer, boolean
 */
struct sm1_form {
   const char *name;
   enum sm1_opcode opcode;
   unsigned models;
   const char *operands;
   unsigned control;
};

/* D3DSHADER_PARAM_REGISTER_TYPE. Decoding folds the three further banks of constants into one. */
enum sm1_file {
   SM1_FILE_TEMP,
   SM1_FILE_INPUT,
   SM1_FILE_FLOAT,
   SM1_FILE_ADDRESS,
   SM1_FILE_TEXTURE = SM1_FILE_ADDRESS,
   SM1_FILE_RASTER_OUT,
   SM1_FILE_ATTRIBUTE_OUT,
   SM1_FILE_OUTPUT,
   SM1_FILE_INTEGER,
   SM1_FILE_COLOR_OUT,
   SM1_FILE_DEPTH_OUT,
   SM1_FILE_SAMPLER,
   SM1_FILE_FLOAT_BANK_1,
   SM1_FILE_FLOAT_BANK_3 = 13,
   SM1_FILE_BOOLEAN,
   SM1_FILE_LOOP,
   SM1_FILE_MISC = 17,
   SM1_FILE_LABEL,
   SM1_FILE_PREDICATE,
   SM1_FILE_COUNT,
};

enum {
   SM1_RASTER_POSITION,
   SM1_RASTER_FOG,
   SM1_RASTER_POINT_SIZE,
};

enum {
   SM1_MISC_POSITION,
   SM1_MISC_FACE,
};

/* Registers that share a name. One with no count has no number in its name. */
struct sm1_register_range {
   const char *name;
   enum sm1_file file;
   unsigned models;
   unsigned first, count;
   const char *roles; /* The operand letters that it may stand for, and '[' if it can be indexed. */
   unsigned software_count; /* In the software models, if they have more. */
};

/* D3DSHADER_PARAM_SRCMOD_TYPE */
enum sm1_modifier {
   SM1_MODIFIER_NONE,
   SM1_MODIFIER_NEGATE,
   SM1_MODIFIER_BIAS,
   SM1_MODIFIER_BIAS_NEGATE,
   SM1_MODIFIER_SIGN,
   SM1_MODIFIER_SIGN_NEGATE,
   SM1_MODIFIER_COMPLEMENT,
   SM1_MODIFIER_X2,
   SM1_MODIFIER_X2_NEGATE,
   SM1_MODIFIER_DIVIDE_Z,
   SM1_MODIFIER_DIVIDE_W,
   SM1_MODIFIER_ABS,
   SM1_MODIFIER_ABS_NEGATE,
   SM1_MODIFIER_NOT,
   SM1_MODIFIER_COUNT,
};

struct sm1_modifier_syntax {
   const char *prefix, *suffix;
   unsigned models;
};

enum sm1_result_flag {
   SM1_RESULT_SATURATE = 1,
   SM1_RESULT_PARTIAL = 2,
   SM1_RESULT_CENTROID = 4,
};

struct sm1_operand {
   uint16_t index;
   uint8_t file;
   bool relative;
   uint8_t address_file, address_swizzle;
   uint8_t swizzle, modifier; /* Of a source. */
   uint8_t mask, flags;       /* Of a destination, whose result is scaled by 2^shift. */
   int8_t shift;
};

struct sm1_instruction {
   const struct sm1_form *form;
   uint8_t control;
   bool coissue, predicated;
   uint8_t usage, usage_index, dimension; /* Of a declaration. */
   uint8_t source_count;
   struct sm1_operand destination, predicate, sources[SM1_MAX_SOURCES];
   uint32_t literals[4];
   struct cursor comment;
};

/* The first two end with an entry that has no name. Gaps in the lists of words are NULL. */
extern const struct sm1_form sm1_forms[];
extern const struct sm1_register_range sm1_registers[];
extern const struct sm1_modifier_syntax sm1_modifiers[SM1_MODIFIER_COUNT];
extern const char *const sm1_usage_words[16];
extern const char *const sm1_dimension_words[16];
extern const char *const sm1_comparison_words[16];
extern const char *const sm1_shift_words[16];
extern const char *const sm1_flag_words[16];

const struct sm1_version *sm1_version_from_name(const char *name);
const struct sm1_version *sm1_version_from_token(uint32_t token, struct error *error);
const struct sm1_register_range *sm1_find_register(const struct sm1_version *version,
                                                   const struct sm1_operand *operand);

static inline bool
sm1_is_software(const struct sm1_version *version)
{
   return (version->token & 0xff) == 0xff;
}

static inline unsigned
sm1_register_count(const struct sm1_version *version, const struct sm1_register_range *range)
{
   return range->software_count && sm1_is_software(version) ? range->software_count : range->count;
}

/* How many consecutive registers, from its second source on, an instruction reads. */
unsigned sm1_matrix_rows(enum sm1_opcode opcode);

/* Whether an instruction is valid by itself. Both decoding and assembling end with it. */
bool sm1_check(const struct sm1_version *version, const struct sm1_instruction *instruction,
               struct error *error);

/* Comments and the end token are instructions too. */
bool sm1_decode(const struct sm1_version *version, struct cursor *cursor,
                struct sm1_instruction *instruction, struct error *error);
void sm1_encode(const struct sm1_version *version, const struct sm1_instruction *instruction,
                struct buffer *tokens);

/* It ends the line. */
void sm1_print_instruction(struct buffer *text, const struct sm1_version *version,
                           const struct sm1_instruction *instruction);

static inline bool
sm1_is_destination(char role)
{
   return role == 'd' || role == 'D' || role == 'k';
}

static inline bool
sm1_is_literal(char role)
{
   return role == 'F' || role == 'I' || role == 'B';
}

static inline unsigned
sm1_swizzle_channel(unsigned swizzle, unsigned channel)
{
   return swizzle >> (2 * channel) & 3;
}
