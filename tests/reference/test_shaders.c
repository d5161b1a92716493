/* SPDX-License-Identifier: MIT */

/* Bytecode and the stages before the rasterizer, against the examples of chapters 8 to 14 and 22.
 */

#include <stdio.h>
#include <stdlib.h>
#include <weft/weft.h>

#include "near.h"
#include "reference/pipeline.h"

static struct reference_pipeline pipeline;
static struct reference_shader *shaders[REFERENCE_STAGE_COUNT];
static struct reference_surface words;
static struct reference_counts counts;

static int
finish(void **state)
{
   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++) {
      reference_shader_destroy(shaders[stage]);
      shaders[stage] = NULL;
   }
   reference_surface_finish(&words);
   return 0;
}

/* The words are u0, and take o0.x from stream output. */
static void
start(unsigned count)
{
   static const struct reference_stream_entry entry = {0, 0, 0, 1};

   finish(NULL);
   words = (struct reference_surface){reference_format_find(REFERENCE_D3D10, REFERENCE_RAW), count,
                                      1, 1, 1};
   assert_true(reference_surface_init(&words, NULL));
   reference_pipeline_init(&pipeline, 0, 0);
   pipeline.stages[REFERENCE_COMPUTE_STAGE].unordered[0] = &words;
   pipeline.stream_output = (struct reference_stream_output){&entry, 1, {4}, {&words}, ~0u};
   counts = (struct reference_counts){0};
}

static void
bind(const char *text)
{
   size_t size_B;
   const char *refusal;
   UINT *tokens = weft_assemble(text, &size_B);
   if (!tokens)
      fail_msg("%s", weft_last_error());

   struct reference_shader *shader = reference_shader_create(tokens, size_B / 4, &refusal);
   free(tokens);
   assert_non_null(shader);
   pipeline.stages[shader->kind].shader = shaders[shader->kind] = shader;
}

static void
expect_words(const uint32_t *expected, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (!reference_is_exact(words.cells[i][0]) || words.cells[i][0].low != expected[i])
         fail_msg("word %u is 0x%x to 0x%x, not 0x%x", i, words.cells[i][0].low,
                  words.cells[i][0].high, expected[i]);
   }
}

#define EXPECT(...) \
   expect_words((const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

static void
compute(const char *declarations, const char *body, const char *subroutines)
{
   char text[2048];

   start(4);
   snprintf(text, sizeof(text),
            "cs_5_0\ndcl_uav_raw u0\ndcl_temps 2\n%sdcl_thread_group 1, 1, 1\n%s\n"
            "store_raw u0.xyzw, l(0), r0.xyzw\nret\n%s",
            declarations, body, subroutines);
   bind(text);
   assert_true(reference_dispatch(&pipeline, (uint32_t[]){1, 1, 1}, &counts));
}

#define GIVES(body, ...) (compute("", body, ""), EXPECT(__VA_ARGS__))

static void
integers(void **state)
{
   GIVES("bfrev r0.x, l(0x12345678)\nfirstbit_hi r0.yz, l(0, 0x10000000, 0, 0)\n"
         "firstbit_shi r0.w, l(-2)",
         0x1e6a2c48, 3, ~0u, 31);
   GIVES(
      "ibfe r0.xyz, l(4, 0, 20, 0), l(4, 4, 28, 0), l(0x900000f0)\nbfi r0.w, l(36), l(8), l(0xab), l(-1)",
      ~0u, 0, 0xfffffff9, 0xfffffbff);
   GIVES("udiv r0.xy, r0.zw, l(7, 7, 7, 7), l(2, 0, 2, 0)", 3, ~0u, 1, ~0u);
   GIVES("imul r0.x, r0.y, l(-2), l(3)\nusubb r0.z, r0.w, l(1), l(2)", ~0u, -6, ~0u, 1);
   GIVES("msad r0.x, l(0x0a000105), l(0x01ff0401), l(100)\nishr r0.y, l(-8), l(33)", 116, -4);
}

static void
conversions(void **state)
{
   GIVES("ftoi r0.xyzw, l(-2.9, 3e9, nan, -inf)", -2, INT32_MAX, 0, INT32_MIN);
   GIVES("f32tof16 r0.xyzw, l(1.0, 1e9, -inf, 6.0e-8)", 0x3c00, 0x7bff, 0xfc00, 1);
   GIVES(
      "ftod r1.xyzw, l(0.5, 3.0, 0, 0)\ndmul r0.xy, r1.xyxy, -r1.zwzw\ndlt r0.w, r0.xyxy, r1.xyxy",
      0, 0xbff80000, 0, ~0u);
   GIVES("dadd r0.xy, l(1, 0, 0, 0), l(2, 0, 0, 0)", 3, 0);
}

static void
control_flow(void **state)
{
   GIVES("loop\niadd r0.x, r0.x, l(1)\nswitch r0.x\ncase l(1)\ncontinue\ndefault\ncase l(2)\n"
         "iadd r0.y, r0.y, r0.x\nbreak\nendswitch\nieq r0.z, r0.x, l(4)\nbreakc_nz r0.z\nendloop",
         4, 9);

   compute("", "call l0\ncallc_z r0.x, l0\niadd r0.y, r0.x, l(1)",
           "label l0\niadd r0.x, r0.x, l(5)\nretc_nz r0.x\nmov r0.z, l(1)\nret\n");
   EXPECT(5, 6, 0);
}

/* A quotient's last bit is open, so a branch on it leaves all undecided, but not one on its size.
 */
static void
undecided_branches(void **state)
{
   GIVES("div r1.x, l(1.0), l(3.0)\nlt r1.x, r1.x, l(0.34)\nif_nz r1.x\nmov r0.x, l(7)\nendif", 7);

   compute("", "div r1.x, l(1.0), l(3.0)\nand r1.x, r1.x, l(1)\nif_nz r1.x\nmov r0.x, l(7)\nendif",
           "");
   assert_true(reference_is_undecided(words.format, 0, words.cells[0][0]));
}

/* §18.6, §22.4.11, §22.17.7 */
static void
threads_meet_at_a_barrier(void **state)
{
   start(5);
   bind("cs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\ndcl_input vThreadIDInGroupFlattened\n"
        "dcl_temps 1\ndcl_tgsm_structured g0, 4, 3\ndcl_thread_group 3, 1, 1\n"
        "store_structured g0.x, vThreadIDInGroupFlattened, l(0), vThreadID.x\nsync_g_t\n"
        "iadd r0.x, -vThreadIDInGroupFlattened, l(2)\nld_structured r0.x, r0.x, l(0), g0.xxxx\n"
        "ishl r0.y, vThreadID.x, l(2)\nstore_raw u0.x, r0.y, r0.x\nret\n");
   assert_true(reference_dispatch(&pipeline, (uint32_t[]){2, 1, 1}, &counts));
   EXPECT(2, 1, 0, 5, 4);
}

static void
draw_ids(enum reference_topology topology, struct reference_draw draw)
{
   bind("vs_4_0\ndcl_input_sgv v0.x, vertex_id\ndcl_output o0.x\nmov o0.x, v0.x\nret\n");
   pipeline.input.topology = topology;
   draw.instance_count = 1;
   assert_true(reference_draw(&pipeline, &draw, &counts));
}

/* §8.10, §8.12, §8.16, §14.5: there is no room for the third triangle. */
static void
strips_and_cuts(void **state)
{
   static const uint16_t indices[] = {9, 0xffff, 1, 2, 3, 4, 0xffff, 5, 6, 7};

   start(8);
   pipeline.input.indices = (struct reference_buffer){indices, sizeof(indices)};
   pipeline.input.index_size_B = 2;
   draw_ids(REFERENCE_TRIANGLE_STRIP, (struct reference_draw){true, 10, .base_vertex = 100});
   EXPECT(1, 2, 3, 2, 4, 3, 0, 0);
   assert_int_equal(counts.high[REFERENCE_PRIMITIVES_WRITTEN], 2);
   assert_int_equal(counts.low[REFERENCE_PRIMITIVES_NEEDED], 3);
}

/* The figures of §13.10, with the vertex that dangles. */
static void
adjacency(void **state)
{
   start(19);
   bind(
      "gs_4_0\ndcl_inputprimitive triangleadj\ndcl_input v[6][0].x\ndcl_outputtopology pointlist\n"
      "dcl_output o0.x\ndcl_maxout 6\ndcl_temps 1\nloop\nmov o0.x, v[r0.x + 0][0].x\nemit\n"
      "iadd r0.x, r0.x, l(1)\nult r0.y, r0.x, l(9)\nbreakc_z r0.y\nendloop\nret\n");
   draw_ids(REFERENCE_TRIANGLE_STRIP_ADJACENT, (struct reference_draw){.count = 11});
   EXPECT(0, 1, 2, 6, 4, 3, 2, 5, 6, 8, 4, 0, 4, 2, 6, 9, 8, 7, 0);
}

/* §11.6: a density of 2 gives lines at v = 0 and 0.5. Each point is 10 * v + u. */
static void
isolines(void **state)
{
   start(4);
   bind(
      "hs_5_0\nhs_decls\ndcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
      "dcl_tessellator_domain domain_isoline\ndcl_tessellator_partitioning partitioning_integer\n"
      "dcl_tessellator_output_primitive output_line\nhs_fork_phase\n"
      "dcl_output_siv o0.x, finalLineDensityTessFactor\n"
      "dcl_output_siv o1.x, finalLineDetailTessFactor\nmov o0.x, l(2.0)\nmov o1.x, l(1.0)\nret\n");
   bind("ds_5_0\ndcl_input_control_point_count 1\ndcl_tessellator_domain domain_isoline\n"
        "dcl_input vDomain.xy\ndcl_output o0.x\ndcl_temps 1\n"
        "mad r0.x, vDomain.y, l(10.0), vDomain.x\nftou o0.x, r0.x\nret\n");
   draw_ids(REFERENCE_PATCH_LIST + 1, (struct reference_draw){.count = 1});
   EXPECT(0, 1, 5, 6);
}

static void
cut_tokens_are_refused(void **state)
{
   const char *refusal;

   assert_null(reference_shader_create((const uint32_t[]){0x40, 4, 0x05000036, 0}, 4, &refusal));
   assert_null(reference_shader_create((const uint32_t[]){0x40, 3, 0x01000015}, 3, &refusal));
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(integers),
      cmocka_unit_test(conversions),
      cmocka_unit_test(control_flow),
      cmocka_unit_test(undecided_branches),
      cmocka_unit_test(threads_meet_at_a_barrier),
      cmocka_unit_test(strips_and_cuts),
      cmocka_unit_test(adjacency),
      cmocka_unit_test(isolines),
      cmocka_unit_test(cut_tokens_are_refused),
   };
   return cmocka_run_group_tests(tests, NULL, finish);
}
