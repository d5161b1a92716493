/* SPDX-License-Identifier: MIT */

/* Every instruction, with results worked out from the pseudocode of its reference page. */

#include "scene.h"

#include <math.h>

/* clang-format off */

/* A vertex shader leaves its result in r0, as a pixel shader does. */
#define SHOW_T0    SHADER("ps_2_0|dcl t0|mov oC0, t0")
#define VS1(text)  SHADER("vs_1_1|dcl_position v0|mov oPos, v0|" text "|mov oT0, r0"), SHOW_T0
#define VS2(text)  SHADER("vs_2_x|dcl_position v0|mov oPos, v0|" text "|mov oT0, r0"), SHOW_T0
#define VS3(text)  SHADER("vs_3_0|dcl_position v0|dcl_position o0|" text "|mov o0, v0")
#define SHOW_V0    SHADER("ps_3_0|dcl_texcoord v0|mov oC0, v0")
#define PS13(text) SHADER("ps_1_3|" text)
#define PS14(text) SHADER("ps_1_4|" text)
#define PS2(text)  SHADER("ps_2_0|" text "|mov oC0, r0")
#define PS3(text)  SHADER("ps_3_0|" text "|mov oC0, r0")

#define C2          {0.25f, 0.5f, 0.75f, 1}
#define ALL(x)      {x, x, x, x}
#define TEXEL(i, j) {(i) / 8.0f, (j) / 8.0f, 0.5f, 0.75f}
#define FACE(f)     {(f) / 8.0f, 0.5f, 0, 1}

/* Texel (2, 5), for sampler 0 of models 2 and 3, and as t0 = (0.25, 0.625, 0.5, 0.75) in model 1. */
#define GRID_0    TEXTURE(0, GRID), TEXCOORD(0, 0.3f, 0.7f)
#define SAMPLER_0 "dcl_2d s0|dcl_texcoord v0|"

#define BUMP_1     TSSF(1, BUMPENVMAT00, 0.5f), TSSF(1, BUMPENVMAT01, 1), TSSF(1, BUMPENVMAT10, 0.4f), TSSF(1, BUMPENVMAT11, -0.2f)
#define DEPTH_TEST RS(ZENABLE, 1)
#define PADS_3X3   "tex t0|texm3x3pad t1, t0|texm3x3pad t2, t0|"

static const struct scene scenes[] = {
   {"mov with a swizzle and a mask", {4, 0, 2, 0}, {PS3("mov r0.xz, c0.wzyx")}},
   {"add", {1.5f, 1.75f, 5, 4}, {PS2("mov r0, c0|add r0, r0, c1")}},
   {"sub", {0.5f, 2.25f, 1, 4}, {PS2("mov r0, c0|sub r0, r0, c1")}},
   {"mul", {0.5f, -0.5f, 6, 0}, {PS3("mul r0, c0, c1")}},
   {"mad", {0.75f, 0, 6.75f, 1}, {PS3("mad r0, c0, c1, c2")}},
   {"lrp", {0.625f, 0.875f, 2.75f, 4}, {PS3("lrp r0, c2, c0, c1")}},
   {"dp2add, dp3 and dp4", {4.25f, 3.5f, 7.5f, 0}, {PS3("dp2add r0.x, c0, c2, c0.z|dp3 r0.y, c0, c2|dp4 r0.z, c0, c2")}},
   {"min and max", {0.5f, -0.25f, 3, 4}, {PS3("min r0.xy, c0, c1|max r0.zw, c0, c1")}},
   {"abs and frc", {1.5f, 0.25f, 0.75f, 0.5f}, {PS3("abs r0.x, c3.x|abs r0.y, c1.y|frc r0.z, c1.y|frc r0.w, c3.x")}},
   {"rcp, rsq, exp and log", {0.25f, 2, 8, -2}, {PS3("rcp r0.x, c0|rsq r0.y, c1.y|exp r0.z, c0.z|log r0.w, c1.y")}},
   {"rcp, rsq and log of zero", {INFINITY, INFINITY, -INFINITY, 0}, {PS3("rcp r0.x, c1.w|rsq r0.y, -c1.w|log r0.z, c1.w|rcp r0.w, c3.z")}},
   {"pow", {9, 2.25f, 1, 0}, {PS3("pow r0.x, c0.z, c0.y|pow r0.y, c3.x, c0.y|pow r0.z, c1.w, c1.w|pow r0.w, c1.w, c0.y")}},
   {"zero times infinity", {0, 1, 0, 1}, {PS3("mul r0.x, c3.z, c3.y|mad r0.y, c3.y, c3.z, c0.x|dp3 r0.z, c3.z, c1.w|lrp r0.w, c3.y, c3.z, c0.x")}},
   {"crs", {4.75f, -0.5f, -1.25f, 0}, {PS3("crs r0.xyz, c0, c1")}},
   {"nrm scales w too", {0.6f, 0, -0.8f, 2}, {PS3("def c9, 3, 0, -4, 10|nrm r0, c9")}},
   {"nrm of zero", ALL(0), {PS3("mov r0, c0|nrm r0, c1.w")}},
   {"sincos", {0.877583f, 0.479426f, 0, 0}, {PS3("sincos r0.xy, c1.x")}},
   {"sincos of model 2", {0, 0.841471f, 0, 0}, {PS2("sincos r0.y, c0.x, c1, c2")}},
   {"cmp", {1, 0.5f, 3, 4}, {PS3("cmp r0, c1, c0, c2")}},
   {"modifiers of model 3", {0.25f, -0.5f, 1, 0}, {PS3("mov r0.x, c1_abs.y|mov r0.y, -c1_abs.x|mov_sat_pp r0.zw, c3.xxzx")}},
   {"def wins over the buffer", {5, 6, 7, 8}, {PS3("def c0, 5, 6, 7, 8|mov r0, c0")}},
   {"dsx and dsy", {0.25f, 0.5f, 0, 0}, {PS3("dcl_texcoord v0|dsx r0.x, v0.x|dsy r0.y, v0.x"), TEXCOORD(0, 0), ACROSS(2), DOWN(4), TRIANGLE(1)}},
   {"vPos", {4, 4, 0, 0}, {PS3("dcl vPos.xy|mov r0.xy, vPos"), TRIANGLE(1)}},
   {"vFace in front", ALL(1), {PS3("dcl vFace|mov r0, vFace"), TRIANGLE(1)}},
   {"vFace behind", ALL(-1), {PS3("dcl vFace|mov r0, vFace"), TRIANGLE(-1)}},
   {"oDepth passes", C2, {PS3("mov oDepth, c2.x|mov r0, c2"), INPUT(POSITION, 0, 0, 0, 0.9f), DEPTH_TEST}},
   {"oDepth fails", NOT_DRAWN, {PS3("mov oDepth, c2.z|mov r0, c2"), INPUT(POSITION, 0, 0, 0, 0.1f), DEPTH_TEST}},

   {"slt and sge", {1, 0, 1, 0}, {VS1("slt r0.xy, c2, c1.xxxx|sge r0.zw, c2.yyyx, c1.x")}},
   {"sgn", {1, -1, 1, 0}, {VS2("sgn r0, c1, r1, r2")}},
   {"dst", {1, -0.5f, 3, 0}, {VS1("dst r0, c0, c1")}},
   {"lit", {1, 1, 16, 1}, {VS1("lit r0, c0")}},
   {"lit facing away", {1, 0, 0, 1}, {VS1("lit r0, c1.yxxz")}},
   {"expp of model 1", {0.25f, 0.5f, 0.353553f, 1}, {VS1("expp r0, c3.x")}},
   {"expp and logp", {0.353553f, 3, 0, 0}, {VS2("expp r0.x, c3.x|logp r0.y, -c3.w")}},
   {"m4x4", {7.5f, 1.5f, 1.875f, 1}, {VS1("def c3, 0, 0, 0, 1|m4x4 r0, c2, c0")}},
   {"m4x3", {7.5f, 1.5f, 1.875f, 0}, {VS1("m4x3 r0.xyz, c2, c0")}},
   {"m3x4", {3.5f, 1.5f, 0.875f, 0.25f}, {VS1("def c3, 1, 0, 0, 1|m3x4 r0, c2, c0")}},
   {"m3x3", {3.5f, 1.5f, 0.875f, 0}, {VS1("m3x3 r0.xyz, c2, c0")}},
   {"m3x2", {3.5f, 1.5f, 0, 0}, {VS1("m3x2 r0.xy, c2, c0")}},
   {"mov rounds an address down", {0.5f, -0.25f, 2, 0}, {VS1("mov a0.x, c2.z|mov r0, c1[a0.x]")}},
   {"mova rounds to the nearest", C2, {VS2("mova a0.y, c2.z|mov r0, c1[a0.y]")}},
   {"a negative address", C2, {VS2("mova a0.x, -c0.y|mov r0, c[a0.x + 4]")}},
   {"an index finds a def", {5.25f, 6.5f, 7.75f, 9}, {VS2("def c3, 5, 6, 7, 8|mova a0.x, c0.x|add r0, c2[a0.x], c1[a0.x]")}},
   {"indices out of range read zero", ALL(0), {VS2("def c9, -1, 300, 1e30, nan|mova a0, c9|add r0, c0[a0.x], c0[a0.y]|add r0, r0, c0[a0.z]|add r0, r0, c0[a0.w]")}},
   {"indexed inputs and outputs", {5, 6, 7, 8}, {VS3("dcl_texcoord v1|dcl_texcoord o2|defi i2, 1, 1, 0, 0|loop aL, i2|mov o1[aL], v0[aL]|endloop"), SHOW_V0, TEXCOORD(0, 5, 6, 7, 8)}},
   {"indexed registers out of range", C2, {VS3("dcl_texcoord o11|defi i2, 1, 200, 0, 0|loop aL, i2|add o11, v0[aL], c2|mov o0[aL], c0|endloop"), SHOW_V0}},
   {"indexed pixel inputs", {4, 6, 0, 2}, {PS3("dcl_texcoord v0|dcl_texcoord1 v1|defi i2, 2, 0, 1, 0|loop aL, i2|add r0, r0, v0[aL]|endloop"), TEXCOORD(0, 1, 2), TEXCOORD(1, 3, 4)}},

   {"if and else on booleans", {1, 4, 0, 0}, {PS3("if b0|mov r0.x, c0.x|else|mov r0.x, c0.y|endif|if b1|mov r0.y, c0.z|else|mov r0.y, c0.w|endif")}},
   {"defb and defi", ALL(2), {PS3("defb b1, true|defi i0, 2, 0, 0, 0|if b1|rep i0|add r0, r0, c0.x|endrep|endif")}},
   {"if with comparisons", {1, 0, 1, 0}, {PS3("if_gt c0.y, c0.x|mov r0.x, c0.x|endif|if_lt c0.x, c0.x|mov r0.y, c0.x|endif|if_le c0.x, c0.x|mov r0.z, c0.x|endif|if_ne c0.x, c0.x|mov r0.w, c0.x|endif")}},
   {"setp and predicates", {0.25f, 2, 0.75f, 0.75f}, {PS3("setp_eq p0, c2, c1.x|(p0) mov r0, c0|(!p0) mov r0, c2|setp_ge p0.x, c0, c2|if p0.x|mov r0.w, c2.z|endif")}},
   {"rep counts to 255 at most", {3, 255, 0, 0}, {PS3("rep i0|add r0.x, r0.x, c0.x|endrep|rep i1|add r0.y, r0.y, c0.x|endrep")}},
   {"loop steps aL", {9, 0, 0, 0}, {VS2("def c5, 7, 0, 0, 0|def c3, 1.5, 0, 0, 0|loop aL, i0|add r0.x, r0.x, c0[aL].x|endloop")}},
   {"an inner loop restores aL", ALL(-0.25f), {VS2("defi i2, 1, 1, 0, 0|loop aL, i2|loop aL, i0|nop|endloop|mov r0, c0[aL].y|endloop")}},
   {"the three breaks", {1, 4, 3, 0}, {PS3("rep i1|add r0.x, r0.x, c0.x|break|endrep|rep i1|add r0.y, r0.y, c0.x|break_ge r0.y, c0.w|endrep|rep i1|add r0.z, r0.z, c0.x|setp_lt p0, r0.z, c0.z|breakp !p0.x|endrep")}},
   {"call and callnz", ALL(6), {SHADER("ps_3_0|call l1|callnz l1, b0|callnz l1, b1|callnz l2, !b0|mov oC0, r0|ret|label l1|add r0, r0, c0.x|call l2|ret|label l2|add r0, r0, c0.y|ret")}},

   {"semantics link, not registers", {1, 2, 0.75f, 1}, {VS3("dcl_normal3 o5.xy|dcl_depth o5.zw|mov o5.xy, c0|mov o5.zw, c2"), PS3("dcl_depth v7.zw|dcl_normal3 v7.xy|mov r0, v7")}},
   {"a missing output is zero", ALL(0), {VS3("nop"), SHOW_V0}},
   {"diffuse starts white", {0.25f, 1, 1, 1}, {SHADER("vs_1_1|dcl_position v0|mov oPos, v0|mov oD0.x, c2")}},
   {"colours are clamped before model 3", {0.5f, 0, 1, 0}, {SHADER("vs_2_0|dcl_position v0|mov oPos, v0|mov oD1, c1"), PS2("dcl v1|mov r0, v1")}},
   {"model 3 does not clamp colours", {0.5f, -0.25f, 2, 0}, {VS3("dcl_color o1|mov o1, c1"), PS3("dcl_color v0|mov r0, v0")}},
   {"oFog", {0.25f, 0.25f, 1, 1}, {SHADER("vs_1_1|dcl_position v0|mov oPos, v0|mov oFog, c2.x"), RS(FOGENABLE, 1), RS(FOGCOLOR, 0xff)}},
   {"no oFog is full fog", {0, 0, 1, 1}, {SHADER("vs_1_1|dcl_position v0|mov oPos, v0"), RS(FOGENABLE, 1), RS(FOGCOLOR, 0xff)}},
   {"ps_3_0 has no fog", C2, {PS3("mov r0, c2"), RS(FOGENABLE, 1), RS(FOGTABLEMODE, D3DFOG_LINEAR)}},
   {"oPts", ALL(1), {SHADER("vs_1_1|dcl_position v0|mov oPos, v0|mov oPts, c3.w"), INPUT(POSITION, 0, 0.75f, 0, 0.5f)}},
   {"a shader's clip planes are in clip space", NOT_DRAWN, {VS1("nop"), PLANE(0, 0, 1, -0.6f), TRIANGLE(1)}},

   {"texld", TEXEL(2, 5), {PS2("dcl_2d s0|dcl t0.xy|texld r0, t0, s0"), GRID_0}},
   {"texld with a sampler swizzle", {0.75f, 0.5f, 0.625f, 0.25f}, {PS3(SAMPLER_0 "texld r0, v0, s0.wzyx"), GRID_0}},
   {"texld of nothing", {0, 0, 0, 1}, {PS3(SAMPLER_0 "texld r0, v0, s0")}},
   {"texld of a cube", FACE(3), {PS3("dcl_cube s5|dcl_texcoord v0|texld r0, v0, s5"), TEXTURE(5, CUBE), TEXCOORD(0, 0, -2, 1)}},
   {"texld follows the bound kind", {0, 1, 1, 1}, {PS3(SAMPLER_0 "texld r0, v0, s0"), TEXTURE(0, VOLUME), TEXCOORD(0, 0.3f, 0.7f, 0.7f)}},
   {"texldp", TEXEL(2, 5), {PS3(SAMPLER_0 "texldp r0, v0, s0"), TEXTURE(0, GRID), TEXCOORD(0, 0.6f, 1.4f, 0, 2)}},
   {"texldb", {0.125f, 0, 0.75f, 0.75f}, {PS3(SAMPLER_0 "texldb r0, v0, s0"), TEXTURE(0, GRID), TEXCOORD(0, 0.1f, 0.1f, 0, 2), ACROSS(1), TRIANGLE(1)}},
   {"texldl", {0.125f, 0.25f, 0.625f, 0.75f}, {PS3(SAMPLER_0 "texldl r0, v0, s0"), TEXTURE(0, GRID), TEXCOORD(0, 0.3f, 0.7f, 0, 1)}},
   {"texldd", {0, 0.125f, 0.75f, 0.75f}, {PS3(SAMPLER_0 "texldd r0, v0, s0, c1.xwww, c1.w"), GRID_0}},
   {"texldl in a vertex shader", TEXEL(2, 5), {VS3("dcl_2d s1|dcl_texcoord o1|def c9, 0.3, 0.7, 0, 0|texldl o1, c9, s1"), SHOW_V0, TEXTURE(258, GRID)}},
   {"FETCH4", {53, 62, 63, 52}, {PS3(SAMPLER_0 "texld r0, v0, s0"), TEXTURE(0, NUMBERS), TEXCOORD(0, 0.26f, 0.74f), TSS(0, MIPMAPLODBIAS, WEFT_D3D9_FETCH4_ON)}},
   {"texkill reads w from model 2", NOT_DRAWN, {PS2("dcl t0|texkill t0"), TEXCOORD(0, 1, 1, 1, -1)}},
   {"texkill keeps to its mask", ALL(0), {PS3("mov r1, c1|texkill r1.xzw")}},
   {"texkill of model 1", NOT_DRAWN, {PS13("texkill t1"), TEXCOORD(1, 1, 1, -1)}},
   {"texkill ignores w in model 1", C2, {PS14("texkill t0|mov r0, c2"), TEXCOORD(0, 1, 1, 1, -1)}},

   {"model 1 clamps constants", {0.5f, 0.25f, 0.5f, 0.125f}, {PS13("mul r0, c4, c0|mul r0.z, r0, c3.x")}},
   {"model 1 keeps range in registers", C2, {PS13("add r1, c0, c0|mul_d2 r0, r1, c2")}},
   {"result shifts", {0.25f, 0.5f, 1, 0.125f}, {PS14("mov_x2 r0.x, c4.w|mov_x4 r0.y, c4.w|mov_x8 r0.z, c4.w|mov_d4 r1, c2|mov_d8 r0.w, c2|nop")}},
   {"source modifiers", {0.25f, 0.5f, 0.75f, 0.5f}, {PS14("mov r0.x, c2_bias.z|mov r0.y, c2_bx2.z|mov r0.z, 1-c2.x|mov r0.w, c2_x2.x")}},
   {"negated source modifiers", {0.25f, 0.5f, 1, 0.5f}, {PS14("mov r0.x, -c2_bias.x|mov r0.y, -c2_bx2.x|mov r0.z, -c4_x2.z|mov r0.w, -c4.z")}},
   {"cnd", {0.5f, 0.25f, 0.75f, 1}, {PS14("cnd r0, c2, c2, c4")}},
   {"a co-issued pair reads first", {1, 1, 1, 0.75f}, {PS13("mov r0, c2|mov r0.rgb, r0.a|+mov r0.a, r0.b")}},
   {"colour inputs", {0.5f, 0.5f, 0.25f, 1}, {PS13("add r0, v0, v1"), INPUT(COLOR, 0, 0.25f, 0, 0, 1), INPUT(COLOR, 1, 0.25f, 0.5f, 0.25f, 0)}},
   {"tex", TEXEL(2, 5), {PS13("tex t0|mov r0, t0"), GRID_0}},
   {"tex is projected by the stage", TEXEL(2, 5), {PS13("tex t0|mov r0, t0"), TEXTURE(0, GRID), TEXCOORD(0, 0.6f, 1.4f, 2), TSS(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED)}},
   {"texcoord clamps", {0.5f, 0, 0.25f, 0.5f}, {PS13("texcoord t2|mov_d2 r0, t2"), TEXCOORD(2, 3, -1, 0.5f, 0)}},
   {"texbem", TEXEL(3, 1), {PS13("tex t0|texbem t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, GRID), TEXCOORD(1, 0.05f, 0.05f), BUMP_1}},
   {"texbeml", {0.1875f, 0.0625f, 0.25f, 0.375f}, {PS13("tex t0|texbeml t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, GRID), TEXCOORD(1, 0.05f, 0.05f), BUMP_1, TSSF(1, BUMPENVLSCALE, 0.5f), TSSF(1, BUMPENVLOFFSET, 0.25f)}},
   {"texreg2ar", TEXEL(6, 2), {PS13("tex t0|texreg2ar t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, GRID)}},
   {"texreg2gb", TEXEL(5, 4), {PS13("tex t0|texreg2gb t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, GRID)}},
   {"texreg2rgb", FACE(2), {PS13("tex t0|texreg2rgb t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, CUBE)}},
   {"texdp3", ALL(0.375f), {PS13("tex t0|texdp3 t1, t0|mov r0, t1"), GRID_0, TEXCOORD(1, 1, 1, -1)}},
   {"texdp3tex", TEXEL(3, 0), {PS13("tex t0|texdp3tex t1, t0|mov r0, t1"), GRID_0, TEXTURE(1, GRID), TEXCOORD(1, 1, 1, -0.9f)}},
   {"texm3x2tex", TEXEL(2, 4), {PS13("tex t0|texm3x2pad t1, t0|texm3x2tex t2, t0|mov r0, t2"), GRID_0, TEXTURE(2, GRID), TEXCOORD(1, 1.2f), TEXCOORD(2, 0, 0, 1.1f)}},
   {"texm3x2depth passes", C2, {PS13("tex t0|texm3x2pad t1, t0|texm3x2depth t2, t0|mov r0, c2"), GRID_0, TEXCOORD(1, 1), TEXCOORD(2, 0, 1), INPUT(POSITION, 0, 0, 0, 0.9f), DEPTH_TEST}},
   {"texm3x2depth is 1 where w is 0", NOT_DRAWN, {PS13("tex t0|texm3x2pad t1, t0|texm3x2depth t2, t0|mov r0, c2"), GRID_0, TEXCOORD(1, -1), DEPTH_TEST}},
   {"texm3x3", {0.5f, 0.25f, 0.625f, 1}, {PS13(PADS_3X3 "texm3x3 t3, t0|mov r0, t3"), GRID_0, TEXCOORD(1, 0, 0, 1), TEXCOORD(2, 1), TEXCOORD(3, 0, 1)}},
   {"texm3x3tex", FACE(5), {PS13(PADS_3X3 "texm3x3tex t3, t0|mov r0, t3"), GRID_0, TEXTURE(3, CUBE), TEXCOORD(1, 1), TEXCOORD(3, 0, -1)}},
   {"texm3x3spec", FACE(5), {PS13(PADS_3X3 "texm3x3spec t3, t0, c2|mov r0, t3"), GRID_0, TEXTURE(3, CUBE), TEXCOORD(1, 20)}},
   {"texm3x3vspec", FACE(3), {PS13(PADS_3X3 "texm3x3vspec t3, t0|mov r0, t3"), GRID_0, TEXTURE(3, CUBE), TEXCOORD(1, 20, 0, 0, 1), TEXCOORD(2, 0, 0, 0, 2), TEXCOORD(3, 0, 0, 0, 0)}},
   {"texcrd and its divisors", {0.25f, 0.5f, 1, 0.125f}, {PS14("texcrd r0.xy, t0_dw.xyw|texcrd r1.xy, t0_dz|texcrd r2.xyz, t0|mov r0.z, r1.x|mov_d8 r0.w, r2.x"), TEXCOORD(0, 1, 2, 0, 4)}},
   {"a dependent read after phase", TEXEL(2, 5), {PS14("texld r0, t0|add r2, r0, c4.w|sub_sat r2, r2, c4.w|phase|texld r1, r2|mov r0, r1"), GRID_0, TEXTURE(1, GRID)}},
   {"bem", {0.6f, 0.95f, 0, 0}, {PS14("bem r1.xy, c2, c4|phase|mov r0, r1"), BUMP_1}},
   {"texdepth passes", C2, {PS14("mov r5, c2.xzzz|phase|texdepth r5|mov r0, c2"), INPUT(POSITION, 0, 0, 0, 0.9f), DEPTH_TEST}},
   {"texdepth fails", NOT_DRAWN, {PS14("mov r5, c2.yzzz|phase|texdepth r5|mov r0, c2"), DEPTH_TEST}},
};

/* clang-format on */

int
main(void)
{
   return scene_run("instructions", scenes, sizeof(scenes) / sizeof(scenes[0]));
}
