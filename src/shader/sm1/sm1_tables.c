/* SPDX-License-Identifier: MIT */

/* What each shader model has, for the decoder, the printer and the assembler alike. */

#include "shader/sm1/sm1_code.h"

#include <string.h>

#define ALL        (SM1_VS | SM1_PS)
#define FLOATING   (SM1_VS | SM1_PS_2_UP)
#define MODEL_2_UP (SM1_VS_2_UP | SM1_PS_2_UP)
#define MODEL_3    (SM1_VS_3_0 | SM1_PS_3_0)
#define BRANCHING  (SM1_VS_2_UP | SM1_PS_2_X_UP)
#define DYNAMIC    (SM1_VS_2_X_UP | SM1_PS_2_X_UP)
#define LOOPING    (SM1_VS_2_UP | SM1_PS_3_0)
#define PS_1_2_3   (SM1_PS_1_2 | SM1_PS_1_3)

/* The first name of a token is the one that is printed. */
static const struct sm1_version versions[] = {
   {"vs_1_0", 0xfffe0100, SM1_VS_1_1},
   {"vs_1_1", 0xfffe0101, SM1_VS_1_1},
   {"vs_2_0", 0xfffe0200, SM1_VS_2_0},
   {"vs_2_x", 0xfffe0201, SM1_VS_2_X},
   {"vs_2_a", 0xfffe0201, SM1_VS_2_X},
   {"vs_2_sw", 0xfffe02ff, SM1_VS_2_X},
   {"vs_3_0", 0xfffe0300, SM1_VS_3_0},
   {"vs_3_sw", 0xfffe03ff, SM1_VS_3_0},
   {"ps_1_0", 0xffff0100, SM1_PS_1_1},
   {"ps_1_1", 0xffff0101, SM1_PS_1_1},
   {"ps_1_2", 0xffff0102, SM1_PS_1_2},
   {"ps_1_3", 0xffff0103, SM1_PS_1_3},
   {"ps_1_4", 0xffff0104, SM1_PS_1_4},
   {"ps_2_0", 0xffff0200, SM1_PS_2_0},
   {"ps_2_x", 0xffff0201, SM1_PS_2_X},
   {"ps_2_a", 0xffff0201, SM1_PS_2_X},
   {"ps_2_b", 0xffff0201, SM1_PS_2_X},
   {"ps_2_sw", 0xffff02ff, SM1_PS_2_X},
   {"ps_3_0", 0xffff0300, SM1_PS_3_0},
   {"ps_3_sw", 0xffff03ff, SM1_PS_3_0},
   {NULL, 0, 0},
};

const struct sm1_form sm1_forms[] = {
   {"mov", SM1_MOV, ALL, "dv", 0},
   {"add", SM1_ADD, ALL, "dvv", 0},
   {"sub", SM1_SUB, ALL, "dvv", 0},
   {"mad", SM1_MAD, ALL, "dvvv", 0},
   {"mul", SM1_MUL, ALL, "dvv", 0},
   {"dp3", SM1_DP3, ALL, "dvv", 0},
   {"dp4", SM1_DP4, ALL & ~SM1_PS_1_1, "dvv", 0},
   {"dp2add", SM1_DP2ADD, SM1_PS_2_UP, "dvvv", 0},
   {"rcp", SM1_RCP, FLOATING, "dv", 0},
   {"rsq", SM1_RSQ, FLOATING, "dv", 0},
   {"min", SM1_MIN, FLOATING, "dvv", 0},
   {"max", SM1_MAX, FLOATING, "dvv", 0},
   {"slt", SM1_SLT, SM1_VS, "dvv", 0},
   {"sge", SM1_SGE, SM1_VS, "dvv", 0},
   {"exp", SM1_EXP, FLOATING, "dv", 0},
   {"log", SM1_LOG, FLOATING, "dv", 0},
   {"expp", SM1_EXPP, SM1_VS, "dv", 0},
   {"logp", SM1_LOGP, SM1_VS, "dv", 0},
   {"lit", SM1_LIT, SM1_VS, "dv", 0},
   {"dst", SM1_DST, SM1_VS, "dvv", 0},
   {"lrp", SM1_LRP, SM1_VS_2_UP | SM1_PS, "dvvv", 0},
   {"frc", SM1_FRC, FLOATING, "dv", 0},
   {"m4x4", SM1_M4X4, FLOATING, "dvv", 0},
   {"m4x3", SM1_M4X3, FLOATING, "dvv", 0},
   {"m3x4", SM1_M3X4, FLOATING, "dvv", 0},
   {"m3x3", SM1_M3X3, FLOATING, "dvv", 0},
   {"m3x2", SM1_M3X2, FLOATING, "dvv", 0},
   {"pow", SM1_POW, MODEL_2_UP, "dvv", 0},
   {"crs", SM1_CRS, MODEL_2_UP, "dvv", 0},
   {"sgn", SM1_SGN, SM1_VS_2_UP, "dvvv", 0},
   {"abs", SM1_ABS, MODEL_2_UP, "dv", 0},
   {"nrm", SM1_NRM, MODEL_2_UP, "dv", 0},
   {"sincos", SM1_SINCOS, MODEL_2_UP & ~MODEL_3, "dvvv", 0},
   {"sincos", SM1_SINCOS, MODEL_3, "dv", 0},
   {"mova", SM1_MOVA, SM1_VS_2_UP, "dv", 0},
   {"cnd", SM1_CND, SM1_PS_1, "dvvv", 0},
   {"cmp", SM1_CMP, SM1_PS & ~SM1_PS_1_1, "dvvv", 0},
   {"bem", SM1_BEM, SM1_PS_1_4, "dvv", 0},
   {"dsx", SM1_DSX, SM1_PS_2_X_UP, "dv", 0},
   {"dsy", SM1_DSY, SM1_PS_2_X_UP, "dv", 0},
   {"setp", SM1_SETP, DYNAMIC, "dvv", SM1_CONTROL_COMPARES},

   {"texld", SM1_TEX, SM1_PS_2_UP, "dvS", 0},
   {"texldp", SM1_TEX, SM1_PS_2_UP, "dvS", SM1_TEXLD_PROJECT},
   {"texldb", SM1_TEX, SM1_PS_2_UP, "dvS", SM1_TEXLD_BIAS},
   {"texldd", SM1_TEXLDD, SM1_PS_2_X_UP, "dvSvv", 0},
   {"texldl", SM1_TEXLDL, MODEL_3, "dvS", 0},
   {"texkill", SM1_TEXKILL, SM1_PS, "k", 0},
   {"texld", SM1_TEX, SM1_PS_1_4, "dv", 0},
   {"texcrd", SM1_TEXCOORD, SM1_PS_1_4, "dv", 0},
   {"texdepth", SM1_TEXDEPTH, SM1_PS_1_4, "d", 0},
   {"tex", SM1_TEX, SM1_PS_BELOW_1_4, "d", 0},
   {"texcoord", SM1_TEXCOORD, SM1_PS_BELOW_1_4, "d", 0},
   {"texbem", SM1_TEXBEM, SM1_PS_BELOW_1_4, "dv", 0},
   {"texbeml", SM1_TEXBEML, SM1_PS_BELOW_1_4, "dv", 0},
   {"texreg2ar", SM1_TEXREG2AR, SM1_PS_BELOW_1_4, "dv", 0},
   {"texreg2gb", SM1_TEXREG2GB, SM1_PS_BELOW_1_4, "dv", 0},
   {"texreg2rgb", SM1_TEXREG2RGB, PS_1_2_3, "dv", 0},
   {"texdp3", SM1_TEXDP3, PS_1_2_3, "dv", 0},
   {"texdp3tex", SM1_TEXDP3TEX, PS_1_2_3, "dv", 0},
   {"texm3x2pad", SM1_TEXM3X2PAD, SM1_PS_BELOW_1_4, "dv", 0},
   {"texm3x2tex", SM1_TEXM3X2TEX, SM1_PS_BELOW_1_4, "dv", 0},
   {"texm3x2depth", SM1_TEXM3X2DEPTH, SM1_PS_1_3, "dv", 0},
   {"texm3x3pad", SM1_TEXM3X3PAD, SM1_PS_BELOW_1_4, "dv", 0},
   {"texm3x3", SM1_TEXM3X3, PS_1_2_3, "dv", 0},
   {"texm3x3tex", SM1_TEXM3X3TEX, SM1_PS_BELOW_1_4, "dv", 0},
   {"texm3x3spec", SM1_TEXM3X3SPEC, SM1_PS_BELOW_1_4, "dvv", 0},
   {"texm3x3vspec", SM1_TEXM3X3VSPEC, SM1_PS_BELOW_1_4, "dv", 0},

   {"if", SM1_IF, BRANCHING, "b", 0},
   {"if", SM1_IFC, DYNAMIC, "vv", SM1_CONTROL_COMPARES},
   {"else", SM1_ELSE, BRANCHING, "", 0},
   {"endif", SM1_ENDIF, BRANCHING, "", 0},
   {"rep", SM1_REP, BRANCHING, "i", 0},
   {"endrep", SM1_ENDREP, BRANCHING, "", 0},
   {"loop", SM1_LOOP, LOOPING, "Li", 0},
   {"endloop", SM1_ENDLOOP, LOOPING, "", 0},
   {"break", SM1_BREAK, DYNAMIC, "", 0},
   {"break", SM1_BREAKC, DYNAMIC, "vv", SM1_CONTROL_COMPARES},
   {"breakp", SM1_BREAKP, DYNAMIC, "b", 0},
   {"call", SM1_CALL, BRANCHING, "l", 0},
   {"callnz", SM1_CALLNZ, BRANCHING, "lb", 0},
   {"label", SM1_LABEL, BRANCHING, "l", 0},
   {"ret", SM1_RET, BRANCHING, "", 0},

   {"dcl", SM1_DCL, FLOATING, "UD", 0},
   {"def", SM1_DEF, ALL, "DFFFF", 0},
   {"defi", SM1_DEFI, BRANCHING, "DIIII", 0},
   {"defb", SM1_DEFB, BRANCHING, "DB", 0},
   {"nop", SM1_NOP, ALL, "", 0},
   {"phase", SM1_PHASE, SM1_PS_1_4, "", 0},
   {"comment", SM1_COMMENT, ALL, "", 0},
   {"end", SM1_END, ALL, "", 0},
   {NULL, 0, 0, NULL, 0},
};

const struct sm1_register_range sm1_registers[] = {
   {"r", SM1_FILE_TEMP, SM1_VS | SM1_PS_2_UP, 0, 32, "dvk"},
   {"r", SM1_FILE_TEMP, SM1_PS_BELOW_1_4, 0, 2, "dv"},
   {"r", SM1_FILE_TEMP, SM1_PS_1_4, 0, 6, "dvk"},
   {"c", SM1_FILE_FLOAT, SM1_VS, 0, 8192, "Dv["},
   {"c", SM1_FILE_FLOAT, SM1_PS_1, 0, 8, "Dv"},
   {"c", SM1_FILE_FLOAT, SM1_PS_2, 0, 32, "Dv", 8192},
   {"c", SM1_FILE_FLOAT, SM1_PS_3_0, 0, 224, "Dv", 8192},
   {"v", SM1_FILE_INPUT, SM1_VS_BELOW_3, 0, 16, "Dv"},
   {"v", SM1_FILE_INPUT, SM1_VS_3_0, 0, 16, "Dv["},
   {"v", SM1_FILE_INPUT, SM1_PS_1 | SM1_PS_2, 0, 2, "Dv"},
   {"v", SM1_FILE_INPUT, SM1_PS_3_0, 0, 10, "Dvk["},
   {"t", SM1_FILE_TEXTURE, SM1_PS_BELOW_1_4, 0, 4, "dvk"},
   {"t", SM1_FILE_TEXTURE, SM1_PS_1_4, 0, 6, "vk"},
   {"t", SM1_FILE_TEXTURE, SM1_PS_2, 0, 8, "Dvk"},
   {"a", SM1_FILE_ADDRESS, SM1_VS, 0, 1, "d"},
   {"i", SM1_FILE_INTEGER, BRANCHING, 0, 16, "Di", 2048},
   {"b", SM1_FILE_BOOLEAN, BRANCHING, 0, 16, "Db", 2048},
   {"p", SM1_FILE_PREDICATE, DYNAMIC, 0, 1, "db"},
   {"l", SM1_FILE_LABEL, BRANCHING, 0, 2048, "l"},
   {"s", SM1_FILE_SAMPLER, SM1_VS_3_0, 0, 4, "DS"},
   {"s", SM1_FILE_SAMPLER, SM1_PS_2_UP, 0, 16, "DS"},
   {"aL", SM1_FILE_LOOP, LOOPING, 0, 0, "Lv"},
   {"vPos", SM1_FILE_MISC, SM1_PS_3_0, SM1_MISC_POSITION, 0, "Dv"},
   {"vFace", SM1_FILE_MISC, SM1_PS_3_0, SM1_MISC_FACE, 0, "Dv"},
   {"o", SM1_FILE_OUTPUT, SM1_VS_3_0, 0, 12, "Dd[", 16},
   {"oT", SM1_FILE_OUTPUT, SM1_VS_BELOW_3, 0, 8, "d"},
   {"oD", SM1_FILE_ATTRIBUTE_OUT, SM1_VS_BELOW_3, 0, 2, "d"},
   {"oPos", SM1_FILE_RASTER_OUT, SM1_VS_BELOW_3, SM1_RASTER_POSITION, 0, "d"},
   {"oFog", SM1_FILE_RASTER_OUT, SM1_VS_BELOW_3, SM1_RASTER_FOG, 0, "d"},
   {"oPts", SM1_FILE_RASTER_OUT, SM1_VS_BELOW_3, SM1_RASTER_POINT_SIZE, 0, "d"},
   {"oC", SM1_FILE_COLOR_OUT, SM1_PS_2_UP, 0, 4, "d"},
   {"oDepth", SM1_FILE_DEPTH_OUT, SM1_PS_2_UP, 0, 0, "d"},
   {NULL, 0, 0, 0, 0, NULL},
};

const struct sm1_modifier_syntax sm1_modifiers[SM1_MODIFIER_COUNT] = {
   [SM1_MODIFIER_NONE] = {"", "", ALL},
   [SM1_MODIFIER_NEGATE] = {"-", "", ALL},
   [SM1_MODIFIER_BIAS] = {"", "_bias", SM1_PS_1},
   [SM1_MODIFIER_BIAS_NEGATE] = {"-", "_bias", SM1_PS_1},
   [SM1_MODIFIER_SIGN] = {"", "_bx2", SM1_PS_1},
   [SM1_MODIFIER_SIGN_NEGATE] = {"-", "_bx2", SM1_PS_1},
   [SM1_MODIFIER_COMPLEMENT] = {"1-", "", SM1_PS_1},
   [SM1_MODIFIER_X2] = {"", "_x2", SM1_PS_1_4},
   [SM1_MODIFIER_X2_NEGATE] = {"-", "_x2", SM1_PS_1_4},
   [SM1_MODIFIER_DIVIDE_Z] = {"", "_dz", SM1_PS_1_4},
   [SM1_MODIFIER_DIVIDE_W] = {"", "_dw", SM1_PS_1_4},
   [SM1_MODIFIER_ABS] = {"", "_abs", MODEL_3},
   [SM1_MODIFIER_ABS_NEGATE] = {"-", "_abs", MODEL_3},
   [SM1_MODIFIER_NOT] = {"!", "", BRANCHING},
};

const char *const sm1_usage_words[16] = {
   "position", "blendweight", "blendindices", "normal", "psize", "texcoord", "tangent",
   "binormal", "tessfactor",  "positiont",    "color",  "fog",   "depth",    "sample",
};

const char *const sm1_dimension_words[16] = {[2] = "2d", "cube", "volume"};
const char *const sm1_comparison_words[16] = {[1] = "gt", "eq", "ge", "lt", "ne", "le"};
const char *const sm1_shift_words[16] = {[1] = "x2", "x4", "x8", [13] = "d8", "d4", "d2"};

const char *const sm1_flag_words[16] = {
   [SM1_RESULT_SATURATE] = "sat",
   [SM1_RESULT_PARTIAL] = "pp",
   [SM1_RESULT_CENTROID] = "centroid",
};

const struct sm1_version *
sm1_version_from_name(const char *name)
{
   for (const struct sm1_version *version = versions; version->name; version++) {
      if (strcmp(version->name, name) == 0)
         return version;
   }
   return NULL;
}

const struct sm1_version *
sm1_version_from_token(uint32_t token, struct error *error)
{
   for (const struct sm1_version *version = versions; version->name; version++) {
      if (version->token == token)
         return version;
   }
   error_set(error, "0x%08x is not the version of a Direct3D 9 shader", token);
   return NULL;
}

const struct sm1_register_range *
sm1_find_register(const struct sm1_version *version, const struct sm1_operand *operand)
{
   for (const struct sm1_register_range *range = sm1_registers; range->name; range++) {
      if (range->file == operand->file && (range->models & version->model) &&
          (range->count || range->first == operand->index))
         return range;
   }
   return NULL;
}

unsigned
sm1_matrix_rows(enum sm1_opcode opcode)
{
   switch (opcode) {
   case SM1_M4X4:
   case SM1_M3X4:
      return 4;
   case SM1_M4X3:
   case SM1_M3X3:
      return 3;
   case SM1_M3X2:
      return 2;
   default:
      return 1;
   }
}
