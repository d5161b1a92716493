/* SPDX-License-Identifier: MIT */

/* Which render, stage and sampler states exist, and the values that each can have. */

#include "check/check9.h"

#define RANGE(first, last) ((2ull << (last)) - (1ull << (first)))

#define COMPLEMENT_AND_REPLICATE 0x30
#define PROJECTED                0x100
#define TWEENING                 255
#define NO_WEIGHTS               256
#define LAST_GENERATOR           4

enum values {
   ANY,
   DEPTH,
   FILL,
   SHADE,
   BLEND,
   CULL,
   COMPARE,
   FOG,
   STENCIL,
   SOURCE,
   VERTEX_BLEND,
   BLEND_OP,
   DEGREE,
   OPERATION,
   ALPHA_OPERATION,
   ARGUMENT,
   RESULT,
   COORDINATES,
   TRANSFORM,
   ADDRESS,
   FILTER,
   MIP_FILTER,
   ANISOTROPY,
};

/* A mask of the valid ones, but for what is_valid() knows of a few. */
static const struct {
   const char *text;
   uint64_t mask;
} values[] = {
   [DEPTH] = {"a D3DZBUFFERTYPE", RANGE(0, 2)},
   [FILL] = {"a D3DFILLMODE", RANGE(1, 3)},
   [SHADE] = {"a D3DSHADEMODE", RANGE(1, 3)},
   [BLEND] = {"a D3DBLEND", RANGE(1, 17)},
   [CULL] = {"a D3DCULL", RANGE(1, 3)},
   [COMPARE] = {"a D3DCMPFUNC", RANGE(1, 8)},
   [FOG] = {"a D3DFOGMODE", RANGE(0, 3)},
   [STENCIL] = {"a D3DSTENCILOP", RANGE(1, 8)},
   [SOURCE] = {"a D3DMATERIALCOLORSOURCE", RANGE(0, 2)},
   [VERTEX_BLEND] = {"one of D3DVERTEXBLENDFLAGS", RANGE(0, 3)},
   [BLEND_OP] = {"a D3DBLENDOP", RANGE(1, 5)},
   [DEGREE] = {"a D3DDEGREETYPE", RANGE(1, 3) | RANGE(5, 5)},
   [OPERATION] = {"a D3DTEXTUREOP", RANGE(1, 26)},
   [ALPHA_OPERATION] = {"a D3DTEXTUREOP that is not for colour alone",
                        RANGE(1, 17) | RANGE(24, 26)},
   [ARGUMENT] = {"a D3DTA_ argument", RANGE(0, 6)},
   [RESULT] = {"D3DTA_CURRENT or D3DTA_TEMP", RANGE(1, 1) | RANGE(5, 5)},
   [COORDINATES] = {"a set from 0 to 7, with at most one D3DTSS_TCI_ flag", RANGE(0, 7)},
   [TRANSFORM] = {"one of D3DTEXTURETRANSFORMFLAGS", RANGE(0, 4)},
   [ADDRESS] = {"a D3DTEXTUREADDRESS", RANGE(1, 5)},
   [FILTER] = {"a D3DTEXTUREFILTERTYPE", RANGE(0, 3) | RANGE(6, 8)},
   [MIP_FILTER] = {"D3DTEXF_NONE, D3DTEXF_POINT or D3DTEXF_LINEAR", RANGE(0, 2)},
   [ANISOTROPY] = {"from 1 to 16", RANGE(1, 16)},
};

struct state {
   const char *name;
   enum values values;
};

/* clang-format off */
static const struct state render_states[CHECK9_RENDER_STATES] = {
   [7] = {"ZENABLE", DEPTH}, {"FILLMODE", FILL}, {"SHADEMODE", SHADE},
   [19] = {"SRCBLEND", BLEND}, {"DESTBLEND", BLEND},
   [22] = {"CULLMODE", CULL}, {"ZFUNC", COMPARE},
   [25] = {"ALPHAFUNC", COMPARE},
   [35] = {"FOGTABLEMODE", FOG},
   [53] = {"STENCILFAIL", STENCIL}, {"STENCILZFAIL", STENCIL}, {"STENCILPASS", STENCIL},
          {"STENCILFUNC", COMPARE},
   [140] = {"FOGVERTEXMODE", FOG},
   [145] = {"DIFFUSEMATERIALSOURCE", SOURCE}, {"SPECULARMATERIALSOURCE", SOURCE},
           {"AMBIENTMATERIALSOURCE", SOURCE}, {"EMISSIVEMATERIALSOURCE", SOURCE},
   [151] = {"VERTEXBLEND", VERTEX_BLEND},
   [171] = {"BLENDOP", BLEND_OP}, {"POSITIONDEGREE", DEGREE}, {"NORMALDEGREE", DEGREE},
   [186] = {"CCW_STENCILFAIL", STENCIL}, {"CCW_STENCILZFAIL", STENCIL},
           {"CCW_STENCILPASS", STENCIL}, {"CCW_STENCILFUNC", COMPARE},
   [207] = {"SRCBLENDALPHA", BLEND}, {"DESTBLENDALPHA", BLEND}, {"BLENDOPALPHA", BLEND_OP},
};

static const struct state stage_states[CHECK9_STAGE_STATES] = {
   [1] = {"COLOROP", OPERATION}, {"COLORARG1", ARGUMENT}, {"COLORARG2", ARGUMENT},
         {"ALPHAOP", ALPHA_OPERATION}, {"ALPHAARG1", ARGUMENT}, {"ALPHAARG2", ARGUMENT},
   [11] = {"TEXCOORDINDEX", COORDINATES},
   [24] = {"TEXTURETRANSFORMFLAGS", TRANSFORM},
   [26] = {"COLORARG0", ARGUMENT}, {"ALPHAARG0", ARGUMENT}, {"RESULTARG", RESULT},
};

static const struct state sampler_states[CHECK9_SAMPLER_STATES] = {
   [1] = {"ADDRESSU", ADDRESS}, {"ADDRESSV", ADDRESS}, {"ADDRESSW", ADDRESS},
   [5] = {"MAGFILTER", FILTER}, {"MINFILTER", FILTER}, {"MIPFILTER", MIP_FILTER},
   [10] = {"MAXANISOTROPY", ANISOTROPY},
};

/* The first and last numbers of each run of states. */
static const uint8_t render_runs[] = {
   7, 9,  14, 16,  19, 20,  22, 29,  34, 38,  48, 48,  52, 60,  128, 137,  139, 143,  145, 148,
   151, 152,  154, 163,  165, 168,  170, 176,  178, 195,  198, 209,  0,
};
static const uint8_t stage_runs[] = {1, 11,  22, 24,  26, 28,  32, 32,  0};
static const uint8_t sampler_runs[] = {1, 13,  0};
/* clang-format on */

static const struct {
   const char *prefix;
   const struct state *states;
   const uint8_t *runs;
} kinds[] = {
   [CHECK9_RENDER_STATE] = {"D3DRS_", render_states, render_runs},
   [CHECK9_STAGE_STATE] = {"D3DTSS_", stage_states, stage_runs},
   [CHECK9_SAMPLER_STATE] = {"D3DSAMP_", sampler_states, sampler_runs},
};

bool
check9_state_exists(enum check9_state_kind kind, uint32_t state)
{
   const uint8_t *run = kinds[kind].runs;

   while (*run && state > run[1])
      run += 2;
   return *run && state >= run[0];
}

static bool
is_valid(enum values kind, uint32_t value)
{
   if (kind == ANY || (kind == VERTEX_BLEND && (value == TWEENING || value == NO_WEIGHTS)))
      return true;
   if (kind == ARGUMENT)
      value &= ~COMPLEMENT_AND_REPLICATE;
   if (kind == TRANSFORM)
      value &= ~PROJECTED;
   if (kind == COORDINATES && value >> 16 <= LAST_GENERATOR)
      value &= UINT16_MAX;
   return value < 64 && values[kind].mask >> value & 1;
}

void
check9_state_value(const struct check9_sink *sink, enum check9_state_kind kind, uint32_t state,
                   uint32_t value)
{
   const struct state *row = check9_state_exists(kind, state) ? &kinds[kind].states[state] : NULL;

   if (row && !is_valid(row->values, value)) {
      check9_report(sink, CHECK9_STATE_INVALID_VALUE, NULL, "%s%s cannot be %u; it must be %s",
                    kinds[kind].prefix, row->name, value, values[row->values].text);
   }
}
