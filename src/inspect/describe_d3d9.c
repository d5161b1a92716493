/* SPDX-License-Identifier: MIT */
/* The DDI carries the values of Direct3D 9's states as plain words, so their types are here. */
#include <string.h>

#include "inspect/describe.h"

/* clang-format off */
const struct name describe_comparisons[] = {
   {"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6},
   {"GREATER_EQUAL", 7}, {"ALWAYS", 8}, {0},
};
const struct name describe_factors[] = {
   {"ZERO", 1}, {"ONE", 2}, {"SRC_COLOR", 3}, {"INV_SRC_COLOR", 4}, {"SRC_ALPHA", 5},
   {"INV_SRC_ALPHA", 6}, {"DEST_ALPHA", 7}, {"INV_DEST_ALPHA", 8}, {"DEST_COLOR", 9},
   {"INV_DEST_COLOR", 10}, {"SRC_ALPHA_SAT", 11}, {"BOTH_SRC_ALPHA", 12},
   {"BOTH_INV_SRC_ALPHA", 13}, {"BLEND_FACTOR", 14}, {"INV_BLEND_FACTOR", 15}, {"SRC1_COLOR", 16},
   {"INV_SRC1_COLOR", 17}, {"SRC1_ALPHA", 18}, {"INV_SRC1_ALPHA", 19}, {0},
};
const struct name describe_blend_ops[] = {
   {"ADD", 1}, {"SUBTRACT", 2}, {"REV_SUBTRACT", 3}, {"MIN", 4}, {"MAX", 5}, {0},
};
const struct name describe_stencil_ops[] = {
   {"KEEP", 1}, {"ZERO", 2}, {"REPLACE", 3}, {"INCR_SAT", 4}, {"DECR_SAT", 5}, {"INVERT", 6},
   {"INCR", 7}, {"DECR", 8}, {0},
};
const struct name describe_addresses[] = {
   {"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}, {0},
};
const struct name describe_usages[] = {
   {"POSITION", 0}, {"BLENDWEIGHT", 1}, {"BLENDINDICES", 2}, {"NORMAL", 3}, {"PSIZE", 4},
   {"TEXCOORD", 5}, {"TANGENT", 6}, {"BINORMAL", 7}, {"TESSFACTOR", 8}, {"POSITIONT", 9},
   {"COLOR", 10}, {"FOG", 11}, {"DEPTH", 12}, {"SAMPLE", 13}, {0},
};
const struct name describe_element_types[] = {
   {"FLOAT1", 0}, {"FLOAT2", 1}, {"FLOAT3", 2}, {"FLOAT4", 3}, {"D3DCOLOR", 4}, {"UBYTE4", 5},
   {"SHORT2", 6}, {"SHORT4", 7}, {"UBYTE4N", 8}, {"SHORT2N", 9}, {"SHORT4N", 10}, {"USHORT2N", 11},
   {"USHORT4N", 12}, {"UDEC3", 13}, {"DEC3N", 14}, {"FLOAT16_2", 15}, {"FLOAT16_4", 16},
   {"UNUSED", 17}, {0},
};
static const struct name filters[] = {
   {"NONE", 0}, {"POINT", 1}, {"LINEAR", 2}, {"ANISOTROPIC", 3}, {"PYRAMIDAL_QUAD", 6},
   {"GAUSSIAN_QUAD", 7}, {"CONVOLUTION_MONO", 8}, {0},
};
static const struct name fills[] = {{"POINT", 1}, {"WIREFRAME", 2}, {"SOLID", 3}, {0}};
static const struct name culls[] = {{"NONE", 1}, {"CW", 2}, {"CCW", 3}, {0}};
static const struct name shades[] = {{"FLAT", 1}, {"GOURAUD", 2}, {"PHONG", 3}, {0}};
static const struct name fogs[] = {{"NONE", 0}, {"EXP", 1}, {"EXP2", 2}, {"LINEAR", 3}, {0}};
static const struct name sources[] = {{"MATERIAL", 0}, {"COLOR1", 1}, {"COLOR2", 2}, {0}};
static const struct name vertex_blends[] = {
   {"DISABLE", 0}, {"1WEIGHTS", 1}, {"2WEIGHTS", 2}, {"3WEIGHTS", 3}, {"TWEENING", 255},
   {"0WEIGHTS", 256}, {0},
};
static const struct name operations[] = {
   {"DISABLE", 1}, {"SELECTARG1", 2}, {"SELECTARG2", 3}, {"MODULATE", 4}, {"MODULATE2X", 5},
   {"MODULATE4X", 6}, {"ADD", 7}, {"ADDSIGNED", 8}, {"ADDSIGNED2X", 9}, {"SUBTRACT", 10},
   {"ADDSMOOTH", 11}, {"BLENDDIFFUSEALPHA", 12}, {"BLENDTEXTUREALPHA", 13},
   {"BLENDFACTORALPHA", 14}, {"BLENDTEXTUREALPHAPM", 15}, {"BLENDCURRENTALPHA", 16},
   {"PREMODULATE", 17}, {"MODULATEALPHA_ADDCOLOR", 18}, {"MODULATECOLOR_ADDALPHA", 19},
   {"MODULATEINVALPHA_ADDCOLOR", 20}, {"MODULATEINVCOLOR_ADDALPHA", 21}, {"BUMPENVMAP", 22},
   {"BUMPENVMAPLUMINANCE", 23}, {"DOTPRODUCT3", 24}, {"MULTIPLYADD", 25}, {"LERP", 26}, {0},
};
static const struct name operands[] = {
   {"DIFFUSE", 0}, {"CURRENT", 1}, {"TEXTURE", 2}, {"TFACTOR", 3}, {"SPECULAR", 4}, {"TEMP", 5},
   {"CONSTANT", 6}, {0},
};
/* clang-format on */

#define COMPLEMENT      0x10
#define ALPHA_REPLICATE 0x20

static const struct {
   const char *patterns;
   const struct name *names;
} enumerations[] = {
   {"*FUNC", describe_comparisons},
   {"SRCBLEND* DESTBLEND*", describe_factors},
   {"BLENDOP*", describe_blend_ops},
   {"*STENCIL*FAIL *STENCILPASS", describe_stencil_ops},
   {"ADDRESS*", describe_addresses},
   {"*FILTER", filters},
   {"FILLMODE", fills},
   {"CULLMODE", culls},
   {"SHADEMODE", shades},
   {"FOG*MODE", fogs},
   {"*MATERIALSOURCE", sources},
   {"VERTEXBLEND", vertex_blends},
   {"COLOROP ALPHAOP", operations},
   {"*ARG *ARG0 *ARG1 *ARG2", operands},
};

static const char floats[] = "FOGSTART FOGEND FOGDENSITY POINTSIZE* POINTSCALE_* *BIAS TWEENFACTOR "
                             "PATCHSEGMENTS *TESSELLATIONLEVEL BUMPENV*";

const char *
describe_d3d9_name(enum group group, unsigned state)
{
   static _Thread_local const struct name *tables[2];
   const bool is_render = group == GROUP_RENDER_STATES;
   struct error ignored;

   if (state == (is_render ? SWITCH_ALPHA_TO_COVERAGE : SWITCH_FETCH4))
      return is_render ? "ALPHA_TO_COVERAGE" : "FETCH4";
   if (!tables[is_render]) {
      const struct schema_call *call = schema_find_call(
         is_render ? "d3d9.SetRenderState" : "d3d9.SetTextureStageState", &ignored);
      const struct schema_type *data = schema_find_member(call->arguments, "pData", &ignored)->type;

      tables[is_render] = schema_find_member(data, "State", &ignored)->type->names;
   }

   const char *name = name_of(tables[is_render], state);
   return name ? strchr(name, '_') + 1 : NULL;
}

static const struct name *
names_of(enum group group, unsigned state)
{
   static _Thread_local struct {
      bool is_known;
      const struct name *names;
   } known[2][RENDER_STATE_COUNT];
   __auto_type entry = &known[group == GROUP_RENDER_STATES][state % RENDER_STATE_COUNT];
   const char *name = entry->is_known ? NULL : describe_d3d9_name(group, state);

   for (size_t i = 0; name && i < ARRAY_SIZE(enumerations) && !entry->names; i++)
      entry->names = name_matches(enumerations[i].patterns, name) ? enumerations[i].names : NULL;
   entry->is_known = true;
   return entry->names;
}

static uint32_t
modifiers_of(const struct name *names, uint32_t value)
{
   return names == operands ? value & (COMPLEMENT | ALPHA_REPLICATE) : 0;
}

bool
describe_d3d9_is_valid(enum group group, unsigned state, uint32_t value)
{
   const struct name *names = names_of(group, state);

   return !names || name_of(names, value ^ modifiers_of(names, value));
}

void
describe_d3d9_state(json_object *model, enum group group, unsigned state, uint32_t value)
{
   const char *key = describe_d3d9_name(group, state);
   const struct name *names = names_of(group, state);
   const uint32_t modifiers = modifiers_of(names, value);
   const char *name = names ? name_of(names, value ^ modifiers) : NULL;

   if (!key)
      return;
   if (name) {
      model_format(model, key, "%s%s%s", name, modifiers & COMPLEMENT ? " | COMPLEMENT" : "",
                   modifiers & ALPHA_REPLICATE ? " | ALPHAREPLICATE" : "");
   } else if (name_matches(floats, key)) {
      model_bits(model, key, value);
   } else if (value > UINT16_MAX || name_matches("*COLOR *FACTOR AMBIENT CONSTANT", key)) {
      model_format(model, key, "0x%08x", value);
   } else {
      model_integer(model, key, value);
   }
}
