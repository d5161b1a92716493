/* SPDX-License-Identifier: MIT */

/* The fixed pipeline, with results worked out from the formulas of the programming guide. */

#include "scene.h"

/* clang-format off */

static const float right_by_4[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1};
static const float left_by_4[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1};
static const float away_by_quarter[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0.25f, 1};
static const float stretch_z[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.6f, 0, 0, 0, 0, 1};
static const float perspective[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5f, 1, 0, 0, 0, 0};
static const float singular[16] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1};
static const float counting[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

#define WHITE {1, 1, 1, 1}
static const D3DDDI_LIGHT sun = {D3DLIGHT_DIRECTIONAL, WHITE, WHITE, .Direction = {0, 0, 2}};
static const D3DDDI_LIGHT glow = {D3DLIGHT_DIRECTIONAL, .Ambient = {1, 0.5f, 1}, .Direction = {0, 0, -1}};

/* From (0, 0, 0.5) these lie 2 away, straight along the normal. The spot points 30 degrees off. */
static const D3DDDI_LIGHT lamp = {D3DLIGHT_POINT, WHITE, .Position = {0, 0, -1.5f}, .Range = 3, .Attenuation0 = 1, .Attenuation1 = 0.5f, .Attenuation2 = 0.5f};
static const D3DDDI_LIGHT far_lamp = {D3DLIGHT_POINT, WHITE, .Position = {0, 0, -1.5f}, .Range = 1.9f, .Attenuation0 = 1};
#define SPOT(theta, phi) {D3DLIGHT_SPOT, WHITE, .Position = {0, 0, -1.5f}, .Direction = {1, 0, 1.7320508f}, .Range = 3, .Falloff = 2, .Attenuation0 = 1, .Theta = (theta), .Phi = (phi)}
static const D3DDDI_LIGHT spot_edge = SPOT(0, 2.0943951f), spot_inside = SPOT(1.2f, 2), spot_outside = SPOT(0.5f, 1);

#define ALL(x)      {x, x, x, x}
#define TEXEL(i, j) {(i) / 8.0f, (j) / 8.0f, 0.5f, 0.75f}
#define LIT(k)      {0.5f * (k), 0.25f * (k), (k) + 0.125f, 0.75f} /* The material under light k. */
#define LIGHTING    RS(LIGHTING, 1)
#define FACING      INPUT(NORMAL, 0, 0, 0, -1)
#define TILTED      INPUT(NORMAL, 0, 0.6f, 0, -0.8f)
#define SHOW_T0     SHADER("ps_2_0|dcl t0|mov oC0, t0")
#define SHOW_V1     SHADER("ps_2_0|dcl v1|mov oC0, v1")
#define GENERATE(n) TSS(0, TEXCOORDINDEX, (n) << 16), SHOW_T0
#define SHOW_EYE    GENERATE(2)
#define FOG(kind, mode) RS(FOGENABLE, 1), RS(FOG##kind##MODE, D3DFOG_##mode)
#define FOGGED(f)       {f, f, f, 1} /* White under black fog. */

/* ARG1 is the texel (0.25, 0.625, 0.5, 0.75), ARG2 is (0.5, 0.25, 1, 0.25), and ARG0 is 0.2. */
#define DIFFUSE     INPUT(COLOR, 0, 0.5f, 0.25f, 1, 0.25f)
#define GRID_0      TEXTURE(0, GRID), TEXCOORD(0, 0.3f, 0.7f)
#define COLOR(op)   GRID_0, DIFFUSE, RS(TEXTUREFACTOR, 0x33333333), TSS(0, COLORARG0, D3DTA_TFACTOR), TSS(0, COLOROP, D3DTOP_##op)
#define SELECT(arg) DIFFUSE, TSS(0, COLOROP, D3DTOP_SELECTARG1), TSS(0, COLORARG1, arg)
#define BUMP(op)    COLOR(op), TSSF(0, BUMPENVMAT00, 0.5f), TSSF(0, BUMPENVMAT01, 1), TSSF(0, BUMPENVMAT10, 0.4f), TEXTURE(1, GRID), TEXCOORD(1, 0.05f, 0.05f), TSS(1, COLOROP, D3DTOP_SELECTARG1)

static const struct scene scenes[] = {
   {"no colour is white", ALL(1), {{STEP_END}}},
   {"world and view", {0, 0, 0.75f, 1}, {MATRIX(D3DTS_WORLD, right_by_4), MATRIX(D3DTS_VIEW, left_by_4), INPUT(POSITION, 0, 0, 0, 0.75f), SHOW_EYE}},
   {"projection", NOT_DRAWN, {MATRIX(D3DTS_PROJECTION, right_by_4)}},
   {"pretransformed", {0.5f, 0.25f, 1, 0.25f}, {INPUT(POSITIONT, 0, 4, 4, 0.5f, 0), DIFFUSE, LIGHTING, MATRIX(D3DTS_PROJECTION, right_by_4)}},
   {"pretransformed elements reach ps_3_0", {1, 2, 3, 4}, {INPUT(POSITIONT, 0, 4, 4, 0.5f, 2), INPUT(TANGENT, 0, 1, 2, 3, 4), SHADER("ps_3_0|dcl_tangent v0|mov oC0, v0")}},
   {"two matrices blend", {0, 0, 0.6875f, 1}, {RS(VERTEXBLEND, D3DVBF_1WEIGHTS), INPUT(BLENDWEIGHT, 0, 0.25f), MATRIX(D3DTS_WORLD + 1, away_by_quarter), SHOW_EYE}},
   {"four matrices blend", {0, 0, 0.6f, 1}, {RS(VERTEXBLEND, D3DVBF_3WEIGHTS), INPUT(BLENDWEIGHT, 0, 0.2f, 0.2f, 0.2f), MATRIX(D3DTS_WORLD, left_by_4), MATRIX(D3DTS_WORLD + 2, right_by_4), MATRIX(D3DTS_WORLD + 3, away_by_quarter), SHOW_EYE}},
   {"indexed blending", {0, 0, 0.5625f, 1}, {RS(VERTEXBLEND, D3DVBF_1WEIGHTS), RS(INDEXEDVERTEXBLENDENABLE, 1), INPUT(BLENDWEIGHT, 0, 0.25f), INPUT(BLENDINDICES, 0, 200, 7), MATRIX(D3DTS_WORLD + 200, away_by_quarter), SHOW_EYE}},
   {"an index with no weights", {0, 0, 0.75f, 1}, {RS(VERTEXBLEND, D3DVBF_0WEIGHTS), RS(INDEXEDVERTEXBLENDENABLE, 1), INPUT(BLENDINDICES, 0, 1e9f), MATRIX(D3DTS_WORLD + 255, away_by_quarter), SHOW_EYE}},
   {"tweening", {0, 0, 0.6f, 1}, {RS(VERTEXBLEND, D3DVBF_TWEENING), RSF(TWEENFACTOR, 0.25f), INPUT(POSITION, 1, 0, 0, 0.9f), SHOW_EYE}},
   {"an unknown blend mode is off", ALL(1), {RS(VERTEXBLEND, 77), INPUT(BLENDWEIGHT, 0, 0.25f), MATRIX(D3DTS_WORLD + 1, right_by_4)}},
   {"a clip plane in world space cuts", NOT_DRAWN, {MATRIX(D3DTS_VIEW, away_by_quarter), PLANE(0, 0, 1, -0.6f), TRIANGLE(1)}},
   {"a clip plane in world space keeps", ALL(1), {MATRIX(D3DTS_WORLD, away_by_quarter), PLANE(0, 0, 1, -0.6f), TRIANGLE(1)}},
   {"Gouraud shading", {0.25f, 0, 0, 1}, {INPUT(COLOR, 0, 0, 0, 0, 1), ACROSS(0.5f), TRIANGLE(1)}},
   {"flat shading", {0.25f, 0, 0, 1}, {INPUT(COLOR, 0, 0.25f, 0, 0, 1), ACROSS(0.25f), DOWN(0.25f), TRIANGLE(1), RS(SHADEMODE, D3DSHADE_FLAT)}},
   {"the alpha test", NOT_DRAWN, {DIFFUSE, RS(ALPHATESTENABLE, 1), RS(ALPHAFUNC, D3DCMP_GREATER), RS(ALPHAREF, 0x80)}},

   {"no lights leave the emission", LIT(0), {LIGHTING, FACING}},
   {"ambient light", {0.05f, 0.2f, 0.125f, 0.75f}, {LIGHTING, RS(AMBIENT, 0x336600)}},
   {"a light's ambient needs no normal", {0.25f, 0.25f, 0.125f, 0.75f}, {LIGHTING, LIGHT(glow)}},
   {"a directional light", LIT(0.8f), {LIGHTING, TILTED, LIGHT(sun)}},
   {"a point light", LIT(0.25f), {LIGHTING, FACING, LIGHT(lamp)}},
   {"a point light out of range", LIT(0), {LIGHTING, FACING, LIGHT(far_lamp)}},
   {"a light moves with the view", LIT(0.25f), {LIGHTING, FACING, LIGHT(lamp), MATRIX(D3DTS_VIEW, away_by_quarter)}},
   {"between a spot's cones", LIT(0.535898f), {LIGHTING, FACING, LIGHT(spot_edge)}},
   {"inside a spot", LIT(0.8f), {LIGHTING, TILTED, LIGHT(spot_inside)}},
   {"outside a spot", LIT(0), {LIGHTING, FACING, LIGHT(spot_outside)}},
   {"lights add up and are clamped", {0.625f, 0.3125f, 1, 0.75f}, {LIGHTING, FACING, LIGHT(sun), LIGHT(spot_outside), LIGHT(lamp)}},
   {"normals take the inverse transpose", LIT(0.625f), {LIGHTING, FACING, LIGHT(sun), MATRIX(D3DTS_WORLD, stretch_z)}},
   {"normals take a singular matrix as it is", LIT(0.5f), {LIGHTING, FACING, LIGHT(sun), MATRIX(D3DTS_WORLD, singular)}},
   {"normalized normals", LIT(0.8f), {LIGHTING, INPUT(NORMAL, 0, 3, 0, -4), LIGHT(sun), RS(NORMALIZENORMALS, 1)}},
   {"a highlight", {0.64f, 0.32f, 0.16f, 0}, {LIGHTING, TILTED, LIGHT(sun), RS(SPECULARENABLE, 1), RS(LOCALVIEWER, 0), SHOW_V1}},
   {"a highlight for a local viewer", {0.8f, 0.4f, 0.2f, 0}, {LIGHTING, FACING, LIGHT(sun), RS(SPECULARENABLE, 1), INPUT(POSITION, 0, 0.4f, 0, 0.3f), RSF(POINTSIZE, 8), SHOW_V1}},
   {"diffuse from the vertex", {0.4f, 0.2f, 0.925f, 0.25f}, {LIGHTING, TILTED, LIGHT(sun), DIFFUSE}},
   {"COLORVERTEX off", LIT(0.8f), {LIGHTING, TILTED, LIGHT(sun), DIFFUSE, RS(COLORVERTEX, 0)}},
   {"ambient and emission from the vertex", {0.75f, 0.5f, 1, 0.25f}, {LIGHTING, RS(AMBIENT, 0xffffff), DIFFUSE, INPUT(COLOR, 1, 0.25f, 0.25f, 0), RS(AMBIENTMATERIALSOURCE, D3DMCS_COLOR2), RS(EMISSIVEMATERIALSOURCE, D3DMCS_COLOR1)}},
   {"specular from the vertex", {0.25f, 0, 0.5f, 1}, {LIGHTING, FACING, LIGHT(sun), RS(SPECULARENABLE, 1), INPUT(COLOR, 1, 0.25f, 0, 0.5f), SHOW_V1}},
   {"an unknown source is the material", LIT(0.8f), {LIGHTING, TILTED, LIGHT(sun), DIFFUSE, RS(DIFFUSEMATERIALSOURCE, 0x101)}},

   {"linear vertex fog", FOGGED(0.75f), {FOG(VERTEX, LINEAR), RSF(FOGSTART, 0.25f), RSF(FOGEND, 1.25f)}},
   {"exponential vertex fog", FOGGED(0.367879f), {FOG(VERTEX, EXP), RSF(FOGDENSITY, 2)}},
   {"squared table fog", FOGGED(0.778801f), {FOG(TABLE, EXP2), FOG(VERTEX, LINEAR)}},
   {"range fog", FOGGED(0.5f), {FOG(VERTEX, LINEAR), RS(RANGEFOGENABLE, 1), INPUT(POSITION, 0, 0.4f, 0, 0.3f), RSF(POINTSIZE, 8)}},
   {"table fog from w", FOGGED(0.25f), {FOG(TABLE, LINEAR), RSF(FOGEND, 4), MATRIX(D3DTS_PROJECTION, perspective), INPUT(POSITION, 0, 0, 0, 3)}},
   {"an empty range of vertex fog", FOGGED(0), {FOG(VERTEX, LINEAR), RSF(FOGSTART, 1)}},
   {"an empty range of table fog", FOGGED(1), {FOG(TABLE, LINEAR), RSF(FOGSTART, 1)}},
   {"fog from the specular alpha", FOGGED(0.25f), {FOG(VERTEX, LINEAR), INPUT(POSITIONT, 0, 4, 4, 0.5f, 1), INPUT(COLOR, 1, 0, 0, 0, 0.25f)}},
   {"unknown fog modes are none", FOGGED(1), {RS(FOGENABLE, 2), RS(FOGTABLEMODE, 0x103), RS(FOGVERTEXMODE, ~0u)}},

   {"a stage picks its coordinates", {3, 4, 0, 1}, {TEXCOORD(0, 1, 2), TEXCOORD(5, 3, 4), TSS(0, TEXCOORDINDEX, 5), SHOW_T0}},
   {"generated normals", {0.6f, 0, -0.8f, 1}, {TILTED, GENERATE(1)}},
   {"generated reflections", {0.96f, 0, -0.28f, 1}, {TILTED, GENERATE(3)}},
   {"a sphere map", {0.8f, 0.5f, 0, 1}, {TILTED, GENERATE(4)}},
   {"2D coordinates translate by the third row", {20, 24, 28, 32}, {TEXCOORD(0, 1, 2), MATRIX(D3DTS_TEXTURE0, counting), TSS(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT4), SHOW_T0}},
   {"3D coordinates translate by the fourth row", {51, 58, 65, 72}, {TEXCOORD(0, 1, 2, 3), MATRIX(D3DTS_TEXTURE0, counting), TSS(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT4), SHOW_T0}},
   {"pretransformed coordinates take no matrix", {1, 2, 0, 1}, {INPUT(POSITIONT, 0, 4, 4, 0.5f, 1), TEXCOORD(0, 1, 2), MATRIX(D3DTS_TEXTURE0, counting), TSS(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2), SHOW_T0}},
   {"projection by the third coordinate", TEXEL(2, 5), {TEXTURE(0, GRID), TEXCOORD(0, 0.6f, 1.4f, 2, 7), TSS(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED)}},
   {"garbage flags project by the last", TEXEL(2, 5), {TEXTURE(0, GRID), TEXCOORD(0, 0.6f, 1.4f, 7, 2), TSS(0, TEXTURETRANSFORMFLAGS, ~0u)}},

   {"a small point misses", NOT_DRAWN, {INPUT(POSITION, 0, 0.5f, 0, 0.5f), RSF(POINTSIZE, 3)}},
   {"a point's size from the vertex", ALL(1), {INPUT(POSITION, 0, 0.5f, 0, 0.5f), INPUT(PSIZE, 0, 5)}},
   {"a point's least size", ALL(1), {INPUT(POSITION, 0, 0.5f, 0, 0.5f), RSF(POINTSIZE_MIN, 5)}},
   {"a point's greatest size", NOT_DRAWN, {INPUT(POSITION, 0, 0.5f, 0, 0.5f), RSF(POINTSIZE, 5), RSF(POINTSIZE_MAX, 3)}},
   {"a point of no size", NOT_DRAWN, {RSF(POINTSIZE, 0), RSF(POINTSIZE_MIN, 0)}},
   {"a sprite", {0.25f, 0.625f, 0, 1}, {INPUT(POSITION, 0, 0.5f, 0.25f, 0.5f), RSF(POINTSIZE, 8), RS(POINTSPRITEENABLE, 1), SHOW_T0}},
   {"a scaled sprite", {0.25f, 0.5f, 0, 1}, {INPUT(POSITION, 0, 0.4f, 0, 0.3f), RSF(POINTSIZE, 1.6f), RS(POINTSPRITEENABLE, 1), RS(POINTSCALEENABLE, 1), RSF(POINTSCALE_B, 2), RSF(POINTSCALE_C, 8), SHOW_T0}},

   {"DISABLE", {0.5f, 0.25f, 1, 0.25f}, {COLOR(DISABLE)}},
   {"SELECTARG1", TEXEL(2, 5), {COLOR(SELECTARG1)}},
   {"SELECTARG2", {0.5f, 0.25f, 1, 0.75f}, {COLOR(SELECTARG2)}},
   {"MODULATE", {0.125f, 0.15625f, 0.5f, 0.75f}, {COLOR(MODULATE)}},
   {"MODULATE2X", {0.25f, 0.3125f, 1, 0.75f}, {COLOR(MODULATE2X)}},
   {"MODULATE4X", {0.5f, 0.625f, 1, 0.75f}, {COLOR(MODULATE4X)}},
   {"ADD", {0.75f, 0.875f, 1, 0.75f}, {COLOR(ADD)}},
   {"ADDSIGNED", {0.25f, 0.375f, 1, 0.75f}, {COLOR(ADDSIGNED)}},
   {"ADDSIGNED2X", {0.5f, 0.75f, 1, 0.75f}, {COLOR(ADDSIGNED2X)}},
   {"SUBTRACT", {0, 0.375f, 0, 0.75f}, {COLOR(SUBTRACT)}},
   {"ADDSMOOTH", {0.625f, 0.71875f, 1, 0.75f}, {COLOR(ADDSMOOTH)}},
   {"BLENDDIFFUSEALPHA", {0.4375f, 0.34375f, 0.875f, 0.75f}, {COLOR(BLENDDIFFUSEALPHA)}},
   {"BLENDTEXTUREALPHA", {0.3125f, 0.53125f, 0.625f, 0.75f}, {COLOR(BLENDTEXTUREALPHA)}},
   {"BLENDFACTORALPHA", {0.45f, 0.325f, 0.9f, 0.75f}, {COLOR(BLENDFACTORALPHA)}},
   {"BLENDTEXTUREALPHAPM", {0.375f, 0.6875f, 0.75f, 0.75f}, {COLOR(BLENDTEXTUREALPHAPM)}},
   {"BLENDCURRENTALPHA", {0.3125f, 0.53125f, 0.625f, 0.75f}, {COLOR(SELECTARG1), TSS(1, COLOROP, D3DTOP_BLENDCURRENTALPHA), TSS(1, COLORARG1, D3DTA_CURRENT), TSS(1, COLORARG2, D3DTA_DIFFUSE)}},
   {"PREMODULATE", {0.125f, 0.15625f, 0.25f, 0.75f}, {COLOR(PREMODULATE), TEXTURE(1, GRID), TEXCOORD(1, 0.55f, 0.3f), TSS(1, COLOROP, D3DTOP_SELECTARG2)}},
   {"MODULATEALPHA_ADDCOLOR", {0.625f, 0.8125f, 1, 0.75f}, {COLOR(MODULATEALPHA_ADDCOLOR)}},
   {"MODULATECOLOR_ADDALPHA", {0.875f, 0.90625f, 1, 0.75f}, {COLOR(MODULATECOLOR_ADDALPHA)}},
   {"MODULATEINVALPHA_ADDCOLOR", {0.375f, 0.6875f, 0.75f, 0.75f}, {COLOR(MODULATEINVALPHA_ADDCOLOR)}},
   {"MODULATEINVCOLOR_ADDALPHA", {1, 0.84375f, 1, 0.75f}, {COLOR(MODULATEINVCOLOR_ADDALPHA)}},
   {"BUMPENVMAP", {0.375f, 0.25f, 0.5f, 0.25f}, {BUMP(BUMPENVMAP)}},
   {"BUMPENVMAPLUMINANCE", {0.1875f, 0.125f, 0.25f, 0.25f}, {BUMP(BUMPENVMAPLUMINANCE), TSSF(0, BUMPENVLSCALE, 0.5f), TSSF(0, BUMPENVLOFFSET, 0.25f)}},
   {"DOTPRODUCT3 fills alpha too", ALL(0.3125f), {COLOR(DOTPRODUCT3), TSS(0, COLORARG2, D3DTA_TEXTURE)}},
   {"MULTIPLYADD", {0.325f, 0.35625f, 0.7f, 0.75f}, {COLOR(MULTIPLYADD)}},
   {"LERP", {0.45f, 0.325f, 0.9f, 0.75f}, {COLOR(LERP)}},
   {"an alpha operation", {0.25f, 0.625f, 0.5f, 0.1875f}, {COLOR(SELECTARG1), TSS(0, ALPHAOP, D3DTOP_MODULATE)}},
   {"a stage's constant", {0.2f, 0.4f, 0.6f, 0.25f}, {SELECT(D3DTA_CONSTANT), TSS(0, CONSTANT, 0x336699)}},
   {"complement and alpha replication", {0.75f, 0.75f, 0.75f, 0.25f}, {SELECT(D3DTA_DIFFUSE | D3DTA_COMPLEMENT | D3DTA_ALPHAREPLICATE)}},
   {"the specular argument", {0, 1, 0.5f, 0.25f}, {SELECT(D3DTA_SPECULAR), INPUT(COLOR, 1, 0, 1, 0.5f)}},
   {"the temporary register", {0.75f, 0.875f, 1, 0.25f}, {COLOR(SELECTARG1), TSS(0, RESULTARG, D3DTA_TEMP), TSS(1, COLOROP, D3DTOP_ADD), TSS(1, COLORARG1, D3DTA_TEMP)}},
   {"a missing texture passes the colour on", {0.5f, 0.25f, 1, 0.25f}, {DIFFUSE, TSS(0, COLOROP, D3DTOP_SUBTRACT)}},
   {"specular is added last", {0.375f, 0.40625f, 1, 0.75f}, {COLOR(MODULATE), INPUT(COLOR, 1, 0.25f, 0.25f, 1), RS(SPECULARENABLE, 1)}},
   {"an unknown operation disables", {0.5f, 0.25f, 1, 0.25f}, {GRID_0, DIFFUSE, TSS(0, COLOROP, 0x104)}},
   {"an unknown argument is the current colour", {0.5f, 0.25f, 1, 0.25f}, {SELECT(0xffffff0f)}},
};

/* clang-format on */

int
main(void)
{
   return scene_run("fixed pipeline", scenes, sizeof(scenes) / sizeof(scenes[0]));
}
