/* SPDX-License-Identifier: MIT */

/* Direct3D 9's fixed pipeline and render states, with values worked out from their pages. */

#include "d3d9_rig.h"

#define EXPECT_AT(x, y, ...) rig_expect_at(#__VA_ARGS__, x, y, (float[4]){__VA_ARGS__}, 1.0 / 4096)
#define NOTHING              UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED
#define DIFFUSE              1, 0.5, 0.25, 0.75

/* The first argument is the diffuse colour, the second the specular, and the texel (0, 0, 0.5,
 * 0.25). */
static void
texture_operations(void **state)
{
   static const float results[][4] = {
      [D3DTOP_SELECTARG1] = {1, 0.5, 0.25, 0.75},
      [D3DTOP_SELECTARG2] = {0.25, 0.125, 0, 0.75},
      [D3DTOP_MODULATE] = {0.25, 0.0625, 0, 0.75},
      [D3DTOP_MODULATE2X] = {0.5, 0.125, 0, 0.75},
      [D3DTOP_MODULATE4X] = {1, 0.25, 0, 0.75},
      [D3DTOP_ADD] = {1, 0.625, 0.25, 0.75},
      [D3DTOP_ADDSIGNED] = {0.75, 0.125, 0, 0.75},
      [D3DTOP_ADDSIGNED2X] = {1, 0.25, 0, 0.75},
      [D3DTOP_SUBTRACT] = {0.75, 0.375, 0.25, 0.75},
      [D3DTOP_ADDSMOOTH] = {1, 0.5625, 0.25, 0.75},
      [D3DTOP_BLENDDIFFUSEALPHA] = {0.8125, 0.40625, 0.1875, 0.75},
      [D3DTOP_BLENDTEXTUREALPHA] = {0.4375, 0.21875, 0.0625, 0.75},
      [D3DTOP_BLENDFACTORALPHA] = {0.4, 0.2, 0.05, 0.75},
      [D3DTOP_BLENDTEXTUREALPHAPM] = {1, 0.59375, 0.25, 0.75},
      [D3DTOP_BLENDCURRENTALPHA] = {0.8125, 0.40625, 0.1875, 0.75},
      [D3DTOP_PREMODULATE] = {1, 0.5, 0.25, 0.75},
      [D3DTOP_MODULATEALPHA_ADDCOLOR] = {1, 0.59375, 0.25, 0.75},
      [D3DTOP_MODULATECOLOR_ADDALPHA] = {1, 0.8125, 0.75, 0.75},
      [D3DTOP_MODULATEINVALPHA_ADDCOLOR] = {1, 0.53125, 0.25, 0.75},
      [D3DTOP_MODULATEINVCOLOR_ADDALPHA] = {0.75, 0.8125, 0.75, 0.75},
      [D3DTOP_BUMPENVMAP] = {1, 0.5, 0.25, 0.75},
      [D3DTOP_BUMPENVMAPLUMINANCE] = {1, 0.5, 0.25, 0.75},
      [D3DTOP_DOTPRODUCT3] = {0, 0, 0, 0},
      [D3DTOP_MULTIPLYADD] = {0.45, 0.4625, 0.6, 0.75},
      [D3DTOP_LERP] = {0.4, 0.275, 0.15, 0.75},
   };

   rig_start();
   rig_texture(0);
   rig.render[D3DDDIRS_TEXTUREFACTOR] = 0x33336699;
   rig.stages[0][D3DDDITSS_COLORARG0] = D3DTA_TFACTOR;
   rig.stages[0][D3DDDITSS_COLORARG1] = rig.stages[0][D3DDDITSS_ALPHAARG1] = D3DTA_DIFFUSE;
   rig.stages[0][D3DDDITSS_COLORARG2] = D3DTA_SPECULAR;
   for (unsigned op = D3DTOP_SELECTARG1; op <= D3DTOP_LERP; op++) {
      rig.stages[0][D3DDDITSS_COLOROP] = op;
      rig_draw(D3DPT_POINTLIST, 1);
      rig_expect_at("an operation", 2, 2, results[op], 1.0 / 4096);
   }

   rig.stages[0][D3DDDITSS_COLOROP] = D3DTOP_DOTPRODUCT3;
   rig.stages[0][D3DDDITSS_COLORARG2] = D3DTA_DIFFUSE | D3DTA_ALPHAREPLICATE;
   EXPECT_POINT(0.25, 0.25, 0.25, 0.25);
}

static void
stages_pass_results_on(void **state)
{
   uint32_t *first = rig.stages[0], *second = rig.stages[1];

   rig_start();
   EXPECT_POINT(DIFFUSE);
   rig.render[D3DDDIRS_SPECULARENABLE] = true;
   EXPECT_POINT(1, 0.625, 0.25, 0.75);
   rig.render[D3DDDIRS_SPECULARENABLE] = false;

   first[D3DDDITSS_RESULTARG] = D3DTA_TEMP;
   second[D3DDDITSS_COLOROP] = second[D3DDDITSS_ALPHAOP] = D3DTOP_MODULATE;
   second[D3DDDITSS_COLORARG1] = second[D3DDDITSS_ALPHAARG1] = D3DTA_TEMP | D3DTA_COMPLEMENT;
   EXPECT_POINT(DIFFUSE);
   rig_texture(0);
   EXPECT_POINT(1, 0.5, 0.21875, 0.5625);

   rig_texture(1);
   first[D3DDDITSS_RESULTARG] = first[D3DDDITSS_COLORARG1] = D3DTA_CURRENT;
   first[D3DDDITSS_COLOROP] = D3DTOP_PREMODULATE;
   second[D3DDDITSS_COLOROP] = second[D3DDDITSS_ALPHAOP] = D3DTOP_SELECTARG2;
   second[D3DDDITSS_TEXCOORDINDEX] = 3;
   EXPECT_POINT(0, 0.5, 0.125, 0.25);

   /* The bump is (0, 1), so u moves from 0.25 to 0.75. Its luminance is 0.5. */
   first[D3DDDITSS_COLOROP] = D3DTOP_BUMPENVMAPLUMINANCE;
   first[D3DDDITSS_TEXCOORDINDEX] = 3;
   rig_set_float(&first[D3DDDITSS_BUMPENVMAT10], 0.5);
   rig_set_float(&first[D3DDDITSS_BUMPENVLSCALE], 1);
   rig_set_float(&first[D3DDDITSS_BUMPENVLOFFSET], 0.25);
   second[D3DDDITSS_COLORARG2] = D3DTA_TEXTURE;
   EXPECT_POINT(0.75, 0.75, 0.375, 0.25);
}

static void
start_lighting(D3DLIGHTTYPE type)
{
   rig_start();
   rig.render[D3DDDIRS_LIGHTING] = true;
   rig.render[D3DDDIRS_COLORVERTEX] = false;
   rig.material.Diffuse = (D3DCOLORVALUE){1, 0.5, 0, 0.125};
   rig.light_count = 1;

   /* Five away, at a cosine of 0.8. */
   rig.lights[0] = (D3DDDI_LIGHT){
      type,       {1, 1, 1},        {1, 1, 1}, .Position = {3, 0, -3.5}, .Direction = {-6, 0, 8},
      .Range = 6, .Attenuation0 = 1};
}

static void
lights(void **state)
{
   start_lighting(D3DLIGHT_DIRECTIONAL);
   EXPECT_POINT(0.8, 0.4, 0, 0.125);
   rig.render[D3DDDIRS_COLORVERTEX] = true;
   EXPECT_POINT(0.8, 0.4, 0.2, 0.75);

   /* Twice as deep, the normal is half as long. */
   start_lighting(D3DLIGHT_DIRECTIONAL);
   rig.world[0].m[2][2] = 2;
   rig_vertices[0].position[2] = 0.25;
   EXPECT_POINT(0.4, 0.2, 0, 0.125);
   rig.render[D3DDDIRS_NORMALIZENORMALS] = true;
   EXPECT_POINT(0.8, 0.4, 0, 0.125);

   /* 1 + 0.1 * 5 + 0.02 * 25 = 2 */
   start_lighting(D3DLIGHT_POINT);
   rig.lights[0].Attenuation1 = 0.1;
   rig.lights[0].Attenuation2 = 0.02;
   rig.lights[0].Ambient.b = rig.material.Ambient.b = 0.5;
   rig.material.Emissive.r = 0.125;
   rig.render[D3DDDIRS_AMBIENT] = 0x33;
   EXPECT_POINT(0.525, 0.2, 0.225, 0.125);
   rig.lights[0].Range = 4.9;
   EXPECT_POINT(0.125, 0, 0.1, 0.125);

   /* ((0.8 - 0.5) / (1 - 0.5))^2 = 0.36 */
   start_lighting(D3DLIGHT_SPOT);
   rig.lights[0].Direction = (D3DVECTOR){0, 0, 1};
   rig.lights[0].Phi = 2 * M_PI / 3;
   rig.lights[0].Falloff = 2;
   EXPECT_POINT(0.288, 0.144, 0, 0.125);

   /* The halfway vector is along (0.6, 0, -1.8), and the square of its cosine 0.9. */
   start_lighting(D3DLIGHT_DIRECTIONAL);
   rig.render[D3DDDIRS_SPECULARENABLE] = true;
   rig.material.Specular.b = 1;
   rig.material.Power = 4;
   EXPECT_POINT(0.8, 0.4, 0.81, 0.125);
   rig.render[D3DDDIRS_LOCALVIEWER] = false;
   EXPECT_POINT(0.8, 0.4, 0.81, 0.125);
}

static void
transforms_and_coordinates(void **state)
{
   uint32_t *stage = rig.stages[0];

   /* A quarter of the first matrix and three quarters of the second move it by one pixel. */
   rig_start();
   rig.render[D3DDDIRS_VERTEXBLEND] = D3DVBF_1WEIGHTS;
   rig.world[0].m[3][0] = -1;
   rig.world[1].m[3][0] = 1;
   rig_draw(D3DPT_POINTLIST, 1);
   EXPECT_AT(3, 2, DIFFUSE);
   EXPECT_AT(2, 2, NOTHING);

   rig_start();
   rig_shader("ps_2_0; dcl t0; mov oC0, t0");
   stage[D3DDDITSS_TEXTURETRANSFORMFLAGS] = D3DTTFF_COUNT4;
   stage[D3DDDITSS_TEXCOORDINDEX] = D3DTSS_TCI_CAMERASPACEPOSITION;
   rig.view.m[3][2] = 0.25;
   EXPECT_POINT(0, 0, 0.75, 1);

   rig_vertices[0].normal[0] = 0.6;
   rig_vertices[0].normal[2] = -0.8;
   stage[D3DDDITSS_TEXCOORDINDEX] = D3DTSS_TCI_CAMERASPACENORMAL;
   EXPECT_POINT(0.6, 0, -0.8, 1);
   stage[D3DDDITSS_TEXCOORDINDEX] = D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR;
   EXPECT_POINT(0.96, 0, -0.28, 1);
   stage[D3DDDITSS_TEXCOORDINDEX] = D3DTSS_TCI_SPHEREMAP;
   EXPECT_POINT(0.8, 0.5, 1, 0);

   /* Two coordinates are moved by the third row. */
   stage[D3DDDITSS_TEXCOORDINDEX] = 3;
   rig.elements[rig.element_count - 1].Type = D3DDECLTYPE_FLOAT2;
   rig.texture_matrices[0].m[2][0] = 2;
   rig.texture_matrices[0].m[3][1] = 7;
   EXPECT_POINT(2.25, 0.75, 1, 0);

   /* (0.25, 0.75) over 0.4 wraps to (0.625, 0.875). */
   rig_start();
   rig_texture(0);
   stage[D3DDDITSS_COLOROP] = D3DTOP_SELECTARG1;
   stage[D3DDDITSS_TEXCOORDINDEX] = 3;
   stage[D3DDDITSS_TEXTURETRANSFORMFLAGS] = D3DTTFF_COUNT3 | D3DTTFF_PROJECTED;
   rig.texture_matrices[0].m[2][2] = 0.8;
   EXPECT_POINT(1, 1, 0.5, 0.25);
}

/* The fog is blue. */
static void
fog_and_alpha_test(void **state)
{
   rig_start();
   rig.render[D3DDDIRS_FOGENABLE] = true;
   rig.render[D3DDDIRS_FOGCOLOR] = 0xff;
   EXPECT_POINT(0.5, 0.25, 0.625, 0.75);

   rig.render[D3DDDIRS_FOGVERTEXMODE] = D3DFOG_LINEAR;
   rig_set_float(&rig.render[D3DDDIRS_FOGEND], 2);
   EXPECT_POINT(0.75, 0.375, 0.4375, 0.75);
   rig.render[D3DDDIRS_FOGTABLEMODE] = D3DFOG_EXP;
   EXPECT_POINT(0.60653066, 0.30326533, 0.545102, 0.75);
   rig.render[D3DDDIRS_FOGTABLEMODE] = D3DFOG_EXP2;
   EXPECT_POINT(0.77880078, 0.38940039, 0.41589941, 0.75);

   /* In perspective, it goes by a w of 1.5. */
   rig.render[D3DDDIRS_FOGTABLEMODE] = D3DFOG_LINEAR;
   rig.projection.m[2][3] = 1;
   EXPECT_POINT(0.25, 0.125, 0.8125, 0.75);

   rig_start();
   rig.render[D3DDDIRS_ALPHATESTENABLE] = true;
   rig.render[D3DDDIRS_ALPHAFUNC] = D3DCMP_GREATER;
   rig.render[D3DDDIRS_ALPHAREF] = 190;
   EXPECT_POINT(DIFFUSE);
   rig.render[D3DDDIRS_ALPHAREF] = 192;
   EXPECT_POINT(NOTHING);
}

static void
points_and_clip_planes(void **state)
{
   /* 4 * 1.5 / sqrt(16 * 0.5^2) = 3 pixels. */
   rig_start();
   rig_shader("ps_2_0; dcl t1; mov oC0, t1");
   rig.render[D3DDDIRS_POINTSPRITEENABLE] = rig.render[D3DDDIRS_POINTSCALEENABLE] = true;
   rig_set_float(&rig.render[D3DDDIRS_POINTSIZE], 1.5);
   rig_set_float(&rig.render[D3DDDIRS_POINTSCALE_A], 0);
   rig_set_float(&rig.render[D3DDDIRS_POINTSCALE_C], 16);
   rig_draw(D3DPT_POINTLIST, 1);
   rig_expect_at("a sprite", 1, 3, (float[]){1 / 6.0, 5 / 6.0, 0, 1}, 0.01);
   assert_int_equal(rig_counts.low[REFERENCE_SAMPLES_PASSED], 9);
   assert_int_equal(rig_counts.high[REFERENCE_SAMPLES_PASSED], 9);

   /* The plane z < 0.6 keeps the point in world space, and not in clip space. */
   rig_start();
   rig.view.m[3][2] = 0.25;
   rig.render[D3DDDIRS_CLIPPLANEENABLE] = 1 << 5;
   rig.clip_planes[5][2] = -1;
   rig.clip_planes[5][3] = 0.6;
   EXPECT_POINT(DIFFUSE);
   rig_vertices[0].position[2] = 0.75;
   rig_shader("vs_1_1; dcl_position v0; mov oPos, v0");
   EXPECT_POINT(NOTHING);
}

/* In pixels, with red and the first coordinate at the value. */
static void
place(unsigned vertex, float x, float y, float value)
{
   rig.elements[0].Usage = D3DDECLUSAGE_POSITIONT;
   rig_vertices[vertex].position[0] = x;
   rig_vertices[vertex].position[1] = y;
   rig_vertices[vertex].colours[0][0] = rig_vertices[vertex].coordinates[0][0] = value;
}

static void
transformed_vertices(void **state)
{
   /* "Rasterization Rules": pixel centres are whole, and the top and left edges are inside. */
   rig_start();
   place(0, 0, 0, 0.125);
   place(1, 4, 0, 0.875);
   place(2, 0, 4, 0.125);
   rig_draw(D3DPT_TRIANGLELIST, 1);
   assert_int_equal(rig_counts.low[REFERENCE_SAMPLES_PASSED], 10);
   assert_int_equal(rig_counts.high[REFERENCE_SAMPLES_PASSED], 10);
   EXPECT_AT(1, 0, 0.3125, 0.5, 0.25, 0.75);

   rig.render[D3DDDIRS_SHADEMODE] = D3DSHADE_FLAT;
   rig_draw(D3DPT_TRIANGLELIST, 1);
   EXPECT_AT(1, 0, 0.125, 0.5, 0.25, 0.75);
   rig_draw(D3DPT_TRIANGLEFAN, 1);
   EXPECT_AT(1, 0, 0.875, 0.5, 0.25, 0.75);
   rig.render[D3DDDIRS_FILLMODE] = D3DFILL_POINT;
   rig_draw(D3DPT_TRIANGLEFAN, 1);
   EXPECT_AT(0, 0, 0.875, 0.5, 0.25, 0.75);
   rig.render[D3DDDIRS_FILLMODE] = D3DFILL_SOLID;

   /* "Texture Wrapping": from 0.125 to -0.125. */
   rig_shader("ps_2_0; dcl t0; mov oC0, t0.x");
   rig.render[D3DDDIRS_WRAP0] = D3DWRAPCOORD_0;
   rig_draw(D3DPT_TRIANGLELIST, 1);
   EXPECT_AT(1, 0, 0.0625, 0.0625, 0.0625, 0.0625);

   rig.render[D3DDDIRS_CULLMODE] = D3DCULL_CW;
   rig_draw(D3DPT_TRIANGLELIST, 1);
   EXPECT_AT(1, 0, NOTHING);

   /* Three pixels for each line, and the last. */
   place(1, 3, 0, 0);
   place(2, 3, 3, 0);
   rig_draw(D3DPT_LINESTRIP, 2);
   assert_int_equal(rig_counts.high[REFERENCE_SAMPLES_PASSED], 7);
   rig.render[D3DDDIRS_LASTPIXEL] = false;
   rig_draw(D3DPT_LINESTRIP, 2);
   assert_int_equal(rig_counts.high[REFERENCE_SAMPLES_PASSED], 6);
}

static void
element_types(void **state)
{
   static const uint8_t bytes[] = {0x33, 0x66, 0x00, 0xc0, 0x00, 0x3c, 0xff, 0x7f};
   static const struct {
      D3DDECLTYPE type;
      float value[4];
   } rows[] = {
      {D3DDECLTYPE_D3DCOLOR, {0, 0.4, 0.2, 192 / 255.0}},
      {D3DDECLTYPE_UBYTE4, {51, 102, 0, 192}},
      {D3DDECLTYPE_SHORT2, {26163, -16384, 0, 1}},
      {D3DDECLTYPE_SHORT4N, {26163 / 32767.0, -16384 / 32767.0, 15360 / 32767.0, 1}},
      {D3DDECLTYPE_USHORT2N, {26163 / 65535.0, 49152 / 65535.0, 0, 1}},
      {D3DDECLTYPE_UDEC3, {563, 25, 0, 1}},
      {D3DDECLTYPE_DEC3N, {-461 / 511.0, 25 / 511.0, 0, 1}},
      {D3DDECLTYPE_FLOAT16_2, {1587, -2, 0, 1}},
   };

   rig_start();
   rig_shader("vs_2_0; dcl_position v0; dcl_tangent2 v1; mov oPos, v0; mov oT0, v1");
   rig_shader("ps_2_0; dcl t0; mov oC0, t0");
   rig.streams[3].buffer = (struct reference_buffer){bytes, sizeof(bytes)};
   for (unsigned i = 0; i < sizeof(rows) / sizeof(*rows); i++) {
      rig.elements[1] = (D3DDDIVERTEXELEMENT){3, 0, rows[i].type, 0, D3DDECLUSAGE_TANGENT, 2};
      rig_draw(D3DPT_POINTLIST, 1);
      rig_expect_at(reference_d3d9_element_format(rows[i].type)->name, 2, 2, rows[i].value, 1e-5);
   }
}

/* "D3DBLEND", and the sRGB curve at a half: 188 of 255. */
static void
blending_and_srgb(void **state)
{
   struct reference_surface bytes = {reference_format_find(REFERENCE_D3D9, D3DDDIFMT_A8R8G8B8),
                                     SIDE, SIDE, 1, 1};

   rig_start();
   rig.render[D3DDDIRS_ALPHABLENDENABLE] = true;
   rig.render[D3DDDIRS_SRCBLEND] = D3DBLEND_BOTHINVSRCALPHA;
   rig.render[D3DDDIRS_COLORWRITEENABLE] = D3DCOLORWRITEENABLE_RED | D3DCOLORWRITEENABLE_GREEN;
   EXPECT_POINT(-6.5, -6.625, UNTOUCHED, UNTOUCHED);

   rig_start();
   assert_true(reference_surface_init(&bytes, NULL));
   rig.targets[0] = &bytes;
   rig.render[D3DDDIRS_SRGBWRITEENABLE] = true;
   rig_draw(D3DPT_POINTLIST, 1);
   assert_near(reference_span_of(reference_surface_at(&bytes, 2, 2, 0, 0)[1]).ideal, 188 / 255.0,
               1e-6);
   assert_near(reference_span_of(reference_surface_at(&bytes, 2, 2, 0, 0)[3]).ideal, 191 / 255.0,
               1e-6);
   reference_surface_finish(&bytes);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(texture_operations),
      cmocka_unit_test(stages_pass_results_on),
      cmocka_unit_test(lights),
      cmocka_unit_test(transforms_and_coordinates),
      cmocka_unit_test(fog_and_alpha_test),
      cmocka_unit_test(points_and_clip_planes),
      cmocka_unit_test(transformed_vertices),
      cmocka_unit_test(element_types),
      cmocka_unit_test(blending_and_srgb),
   };
   return cmocka_run_group_tests(tests, NULL, rig_finish);
}
