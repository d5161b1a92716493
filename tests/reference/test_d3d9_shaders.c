/* SPDX-License-Identifier: MIT */

/* Shader models 1 to 3, with values worked out from each instruction's page. */

#include <stdio.h>
#include <string.h>

#include "d3d9_rig.h"

struct row {
   const char *text;
   float expected[4];
   double tolerance; /* beyond 2^-14 */
};

static const float constants[][4] = {
   {1, 2, 3, 4},         {0.5, -0.25, 0, -2},      {-0.5, 0.5, 0, 0.6},
   {0.25, 0.75, 0.5, 1}, {INFINITY, 0, -1.6, 2.4},
};

/* The frame has the version, and what comes before the row's text and after it. */
static void
run_rows(const char *before, const char *after, const struct row *rows)
{
   for (const struct row *row = rows; row->text; row++) {
      char text[512];

      rig_start();
      memcpy(rig.vertex.floats, constants, sizeof(constants));
      memcpy(rig.pixel.floats, constants, sizeof(constants));
      memcpy(rig.vertex.integers[0], (int32_t[]){3, 0, 1, 0}, sizeof(int32_t[4]));
      memcpy(rig.pixel.integers[0], (int32_t[]){3, 0, 1, 0}, sizeof(int32_t[4]));
      rig.vertex.booleans[1] = rig.pixel.booleans[1] = true;
      for (unsigned i = 0; i < 4; i++) {
         rig_texture(i);
         rig_set_float(&rig.stages[i][D3DDDITSS_BUMPENVMAT10], 0.5);
         rig_set_float(&rig.stages[i][D3DDDITSS_BUMPENVLSCALE], 0.5);
         rig_set_float(&rig.stages[i][D3DDDITSS_BUMPENVLOFFSET], 0.25);
      }
      rig_texture(REFERENCE_D3D9_VERTEX_SAMPLER);

      if (*before == 'v')
         rig_shader("ps_3_0; dcl_texcoord v0; mov oC0, v0");
      snprintf(text, sizeof(text), "%s; %s; %s", before, row->text, after);
      rig_shader(text);
      rig_draw(D3DPT_POINTLIST, 1);
      rig_expect_at(text, 2, 2, row->expected, row->tolerance + 0x1p-14);
   }
}

#define ROWS(...)  ((const struct row[]){__VA_ARGS__, {NULL}})
#define ALL(value) {value, value, value, value}

static void
vertex_arithmetic(void **state)
{
   run_rows(
      "vs_2_0; dcl_position v0; mov oPos, v0; mov r0, c1.z; mov r1, c1", "mov oT0, r0",
      ROWS({"add r0, c0, r1", {1.5, 1.75, 3, 2}}, {"sub r0.yw, c0.wzyx, -r1", {0, 2.75, 0, -1}},
           {"mad r0, c0, r1, r1", {1, -0.75, 0, -10}}, {"mul r0, c4.x, r1.z", ALL(0)},
           {"dp3 r0.x, c0, r1; dp4 r0.y, c0, r1", {0, -8}},
           {"rcp r0.x, r1.w; rsq r0.y, r1.y; exp r0.z, r1.w; log r0.w, r1.y", {-0.5, 2, 0.25, -2}},
           {"expp r0.x, c0.z; logp r0.y, c0.w", {8, 2}, 0x1p-10}, {"pow r0, r1.w, c0.z", ALL(8)},
           {"min r0.xy, r1, c2; max r0.zw, r1, c2", {-0.5, -0.25, 0, 0.6}},
           {"slt r0, r1, c2", {0, 1, 0, 1}}, {"sge r0, r1, c2", {1, 0, 1, 0}},
           {"sgn r0, r1, r2, r3", {1, -1, 0, -1}}, {"abs r0, r1", {0.5, 0.25, 0, 2}},
           {"frc r0, r1", {0.5, 0.75, 0, 0}}, {"lrp r0, r1.x, c0, r0", {0.5, 1, 1.5, 2}},
           {"dst r0, c0, r1", {1, -0.5, 3, -2}}, {"lit r0, c0.xyxz", {1, 1, 8, 1}, 0x1p-8},
           {"lit r0, r1.yxxx", {1, 0, 0, 1}}, {"crs r0.xyz, c0, r1", {0.75, 1.5, -1.25}},
           {"mul r2, c0.zwxx, c0.x; mov r2.z, r1.z; nrm r0, r2", {0.6, 0.8, 0, 0.2}},
           {"sincos r0.xy, c0.x, c2, c3", {0.54030231, 0.84147098}, 0.001},
           {"m4x4 r0, r1, c0", {-8, 4.3125, -1.575, -2.0625}},
           {"m3x2 r0.xy, r1, c1", {0.3125, -0.375}},
           {"mova a0.xy, c4.zw; add r0, c[a0.x + 2], r1.z; mov r0.w, c[a0.y]", {1, 2, 3, 0.6}},
           {"mov r0, c0; def c0, 7, 8, 9, 10", {7, 8, 9, 10}}));

   run_rows("vs_1_1; dcl_position v0; mov oPos, v0", "mov oT0, r0",
            ROWS({"mov a0.x, c4.z; mov r0, c[a0.x + 3]", {0.5, -0.25, 0, -2}},
                 {"mov a0.x, c2.w; mov r0, c[a0.x]", {1, 2, 3, 4}},
                 {"expp r0, c4.w", {4, 0.4, 5.2780316, 1}, 0x1p-10}));
}

static void
flow_control(void **state)
{
   run_rows(
      "vs_3_0; dcl_position v0; dcl_2d s0; dcl_position o0; dcl_texcoord o1; mov o0, v0", "",
      ROWS(
         {"loop aL, i0; add r0, r0, c[aL]; endloop; mov o1, r0", {1, 2.25, 3, 2.6}},
         {"defi i1, 2, 3, -2, 0; loop aL, i1; rep i0; add r0, r0, c[aL]; endrep; endloop; mov o1, r0",
          {2.25, 1.5, 1.5, -3}},
         {"rep i0; add r0, r0, c0; break_gt r0.y, c0.z; add r0.x, r0, c0; endrep; mov o1, r0",
          {3, 4, 6, 8}},
         {"if b0; mov o1, c0; else; if b1; mov o1, c1; endif; endif", {0.5, -0.25, 0, -2}},
         {"defb b1, false; mov o1, c0; if b1; mov o1, c1; endif", {1, 2, 3, 4}},
         {"setp_lt p0, c1, r0; mov o1, c0; (!p0) mov o1, c3", {0.25, 2, 0.5, 4}},
         {"setp_ge p0, c1, r0; rep i0; add r0, r0, c0; breakp p0.x; endrep; mov o1, r0",
          {1, 2, 3, 4}},
         {"call l1; callnz l1, b0; callnz l1, !b0; mov o1, r0; ret; label l1; add r0, r0, c0; ret",
          {2, 4, 6, 8}},
         {"mov_sat o1, -c1_abs.w; mov_sat o1.xy, c1", {0.5}},
         {"texldl r0, c3, s0.wzyx; mov o1, r0", {0.25, 0.5, 1, 0}}));
}

static void
pixel_models_2_and_3(void **state)
{
   run_rows("ps_3_0; dcl vPos.xy; dcl vFace; dcl_texcoord3 v0; dcl_2d s0; dcl_2d s9; mov r1, c0",
            "mov oC0, r0",
            ROWS({"cmp r0, c1, r1, -r1", {1, -2, 3, -4}}, {"dp2add r0, r1, c1, r1.w", ALL(4)},
                 {"mov r0.xy, vPos; cmp r0.zw, vFace, r1, -r1", {2, 2, 3, 4}},
                 {"mul r2, vPos.xyxy, r1; dsx r0.xy, r2; dsy r0.zw, r2", {1, 0, 0, 4}},
                 {"texld r0, v0, s0", {0, 1, 0.5, 0.25}},
                 {"texldp r0, v0.yxzw, s0", {0, 0, 0.5, 0.25}}, {"texld r0, v0, s9", {0, 0, 0, 1}},
                 {"mov r0, c3; texkill r0", {0.25, 0.75, 0.5, 1}},
                 {"mov r0, c1.xxxw; texkill r0", ALL(UNTOUCHED)}));
}

static void
pixel_model_1(void **state)
{
   run_rows("ps_1_3", "",
            ROWS({"mul r0, c0, v0", {1, 0.5, 0.25, 0.75}},
                 {"add_d2 r0, v0_bx2, 1-v1", {0.875, 0.4375, 0.25, 0.5}},
                 {"mul_x4 r0, -v1_bias, v0.a", {0.75, 1, 1, 0}},
                 {"mov r0, v0; cnd r0, r0.a, v1, v0", {0.25, 0.125, 0, 0.5}},
                 {"mov r0, c3.b; cnd r0, r0.a, v1, v0", {1, 0.5, 0.25, 0.75}},
                 {"mov r0, v0; mov r0.a, r0.b; +mov r0.rgb, r0.a", {0.75, 0.75, 0.75, 0.25}},
                 {"texcoord t3; mov r0, t3", {0.25, 0.75, 0.5, 1}},
                 {"tex t2; texbem t3, t2; mov r0, t3", {1, 1, 0.5, 0.25}},
                 {"tex t2; texbeml t3, t2; mov r0, t3", {0.5, 0.5, 0.25, 0.125}},
                 {"texcoord t2; texreg2gb t3, t2; mov r0, t3", {1, 0, 0.5, 0.25}},
                 {"mov t0, v0.a; mov t0.rgb, v1; texreg2ar t1, t0; mov r0, t1", {1, 0, 0.5, 0.25}},
                 {"texcoord t0; texdp3 t3, t0; mov r0, t3", ALL(0.21875)},
                 {"texcoord t0; texm3x3pad t1, t0; texm3x3pad t2, t0; texm3x3 t3, t0; mov r0, t3",
                  {0.109375, 0.1640625, 0.21875, 1}}));

   run_rows("ps_1_4", "",
            ROWS({"cnd r0, c2, v0, v1", {0.25, 0.125, 0, 0.75}},
                 {"texcrd r0.rg, t3_dw.xyw; mov r0.ba, v1", {0.125, 0.375, 0, 0.5}},
                 {"texcrd r1.rgb, t3; phase; texld r0, r1", {0, 1, 0.5, 0.25}},
                 {"mov r0, v1; bem r0.rg, r0, v0", {0.5, 0.125, 0, 0.5}},
                 {"mov_d8 r0, v0_x2", {0.25, 0.125, 0.0625, 0.1875}}));
}

static void
count_step(void *user, const struct reference_step *step)
{
   float *results = user;

   if (step->kind == REFERENCE_STEP_INSTRUCTION && step->shader->kind == REFERENCE_PIXEL_STAGE)
      results[step->instruction.index] += reference_bits_float(step->instruction.result[0].ideal);
}

static void
one_pixel_reports_its_steps(void **state)
{
   float results[4] = {0};

   rig_start();
   rig_shader("ps_3_0; dcl vPos.xy; mov r0, vPos.x; add r0, r0, r0; mov oC0, r0");
   rig_set_float(&rig.render[D3DDDIRS_POINTSIZE], 3);
   rig.observer = &(struct reference_observer){count_step, results, true, 3, 2};
   rig_draw(D3DPT_POINTLIST, 1);

   assert_memory_equal(results, ((float[]){0, 3, 6, 6}), sizeof(results));
   rig_expect_at("its neighbour", 2, 2, (float[])ALL(UNTOUCHED), 0);
}

static void
bad_bytecode_is_refused(void **state)
{
   const char *refusal;

   assert_null(reference_d3d9_program_create((uint32_t[]){0x00010040, 0xffff}, 2, &refusal));
   assert_string_equal(refusal, "this is no shader of models 1 to 3");
   assert_null(reference_d3d9_program_create((uint32_t[]){0xffff0300, 0}, 2, &refusal));
   assert_string_equal(refusal, "the shader has no end");
   assert_null(reference_d3d9_program_create((uint32_t[]){0xffff0300, 43, 0xffff}, 3, &refusal));
   assert_string_equal(refusal, "its blocks do not nest");
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(vertex_arithmetic),           cmocka_unit_test(flow_control),
      cmocka_unit_test(pixel_models_2_and_3),        cmocka_unit_test(pixel_model_1),
      cmocka_unit_test(one_pixel_reports_its_steps), cmocka_unit_test(bad_bytecode_is_refused),
   };
   return cmocka_run_group_tests(tests, NULL, rig_finish);
}
