/* SPDX-License-Identifier: MIT */

/* The rasterizer and the output merger, against the figures and formulas of §3.4, §15 and §17. */

#include <string.h>

#include "near.h"
#include "reference/pipeline.h"

#define SIDE 16

/* In pixels. A w of 0 stands for 1, and the value goes to every channel. */
struct point {
   float x, y, z, w, value;
};

static struct reference_pipeline pipeline;
static struct reference_shader vertex_shader, pixel_shader;
static struct reference_surface target, depth;
static struct reference_counts counts;

static bool
pass_vertex(const struct reference_shader *shader, struct reference_batch *batch)
{
   batch->invocations->outputs = *batch->invocations->inputs;
   return true;
}

static bool
pass_pixel(const struct reference_shader *shader, struct reference_batch *batch)
{
   for (unsigned i = 0; i < batch->count * 4; i++)
      batch->invocations[i / 4].outputs.registers[0][i % 4] =
         batch->invocations[i / 4].inputs->registers[1][0];
   return true;
}

static int
finish(void **state)
{
   reference_surface_finish(&target);
   reference_surface_finish(&depth);
   return 0;
}

static void
start(uint32_t format, unsigned samples, enum reference_interpolation interpolation)
{
   finish(NULL);
   vertex_shader = (struct reference_shader){pass_vertex, REFERENCE_VERTEX_STAGE,
                                             .outputs = {{{15, 0, {REFERENCE_POSITION}}, {1}}}};
   pixel_shader = (struct reference_shader){pass_pixel, REFERENCE_PIXEL_STAGE,
                                            .inputs[1] = {1, interpolation}, .outputs = {{{15}}}};
   target = (struct reference_surface){reference_format_find(REFERENCE_D3D10, format), SIDE, SIDE,
                                       1, samples};
   assert_true(reference_surface_init(&target, NULL));

   reference_pipeline_init(&pipeline, SIDE, SIDE);
   pipeline.stages[REFERENCE_VERTEX_STAGE].shader = &vertex_shader;
   pipeline.stages[REFERENCE_PIXEL_STAGE].shader = &pixel_shader;
   pipeline.merger.targets[0].surface = &target;
   pipeline.rasterizer.cull = REFERENCE_CULL_NONE;
   counts = (struct reference_counts){0};
}

static void
start_plain(void)
{
   start(2, 1, REFERENCE_CONSTANT);
}

static void
add_depth(unsigned format, float value)
{
   depth = (struct reference_surface){&reference_depth_formats[format], SIDE, SIDE, 1, 1};
   assert_true(reference_surface_init(&depth, NULL));
   reference_surface_clear(&depth, (struct reference_word[4]){reference_float(value)});
   pipeline.merger.depth_stencil.surface = &depth;
}

static void
draw(enum reference_topology topology, const struct point *points, unsigned count)
{
   float vertices[8][5];

   for (unsigned i = 0; i < count; i++) {
      float w = points[i].w ? points[i].w : 1;
      memcpy(vertices[i],
             (float[]){(points[i].x / 8 - 1) * w, (1 - points[i].y / 8) * w, points[i].z * w, w,
                       points[i].value},
             sizeof(*vertices));
   }
   pipeline.input = (struct reference_input){
      topology,
      {{reference_format_find(REFERENCE_D3D10, 2)},
       {reference_format_find(REFERENCE_D3D10, 41), 0, 16}},
      {{{vertices, sizeof(vertices)}, 0, sizeof(*vertices)}},
   };
   assert_true(reference_draw(
      &pipeline, &(struct reference_draw){.count = count, .instance_count = 1}, &counts));
}

#define DRAW(topology, ...)                                  \
   draw(REFERENCE_##topology, (struct point[]){__VA_ARGS__}, \
        sizeof((struct point[]){__VA_ARGS__}) / sizeof(struct point))
#define AT(x, y) {x, y, 0, 0, 1}

/* A picture from a corner: '#' is surely covered, '?' may be, and all else is surely not. */
static void
expect_picture(unsigned left, unsigned top, const char *picture)
{
   char expected[SIDE][SIDE];

   memset(expected, '.', sizeof(expected));
   for (unsigned x = left, y = top; *picture; picture++) {
      if (*picture == ' ') {
         x = left;
         y++;
      } else {
         expected[y][x++] = *picture;
      }
   }
   for (unsigned i = 0; i < SIDE * SIDE; i++) {
      char got = ".#?"[reference_is_set(target.cells[i][0]) - 1];
      if (got != expected[i / SIDE][i % SIDE])
         fail_msg("pixel %u,%u is '%c'", i % SIDE, i / SIDE, got);
   }
   reference_surface_clear(&target, (struct reference_word[4]){0});
}

static void
expect_cell(const struct reference_surface *surface, unsigned x, unsigned y, unsigned sample,
            double value, double width)
{
   struct reference_span span =
      reference_span_of(reference_surface_at(surface, x, y, 0, sample)[0]);

   assert_true(span.low <= (float)value && (float)value <= span.high && !span.nan);
   assert_near(span.high, span.low, width);
}

/* §3.4.2.1: every edge runs through pixel centres. */
static void
top_left_rule(void **state)
{
   start_plain();
   DRAW(TRIANGLE_LIST, AT(0.5, 0.5), AT(4.5, 0.5), AT(0.5, 4.5));
   expect_picture(0, 0, "#### ### ## #");
   DRAW(TRIANGLE_LIST, AT(4.5, 0.5), AT(0.5, 4.5), AT(4.5, 4.5));
   expect_picture(0, 1, "...# ..## .###");
}

/* §3.2.4.1: within 0.6 of a step. */
static void
snapping(void **state)
{
   const float past[] = {0.3, 0.5, 0.7};

   start_plain();
   for (unsigned i = 0; i < 3; i++) {
      float x = 1.5 + past[i] / 256;
      DRAW(TRIANGLE_LIST, AT(x, 0), AT(x, 1), AT(4, 0));
      expect_picture(1, 0, (const char *[]){"##", "?#", ".#"}[i]);
   }
}

/* Lines from the figure of §3.4.3. */
static void
diamond_rule(void **state)
{
   start_plain();
   DRAW(LINE_LIST, AT(0.5, 0.5), AT(1.5, 0.75));
   expect_picture(0, 0, "#");
   DRAW(LINE_LIST, AT(4, 2.5), AT(8.5, 4));
   expect_picture(4, 2, "## ..##");
   DRAW(LINE_LIST, AT(10.5, 2), AT(9, 6.5));
   expect_picture(9, 1, ".# .# # # #");
   DRAW(LINE_STRIP, AT(0.5, 6), AT(2.5, 4), AT(4.5, 6));
   expect_picture(0, 3, "..# .#.# #");
   DRAW(LINE_STRIP, AT(6, 4.5), AT(6, 5.5), AT(6, 6.5));
   expect_picture(5, 4, "# #");
   DRAW(LINE_STRIP, AT(11.5, 8), AT(10.5, 8), AT(9.5, 8));
   expect_picture(10, 7, "##");

   pipeline.rasterizer.legacy =
      (struct reference_legacy){.integer_centres = true, .last_pixel = true};
   DRAW(LINE_LIST, AT(1, 1), AT(3, 1));
   expect_picture(1, 1, "###");
}

/* §3.4.5, §3.4.6 */
static void
wide_lines_and_points(void **state)
{
   start_plain();
   pipeline.rasterizer.lines = REFERENCE_QUADRILATERAL_LINES;
   DRAW(LINE_LIST, AT(1, 2.125), AT(4, 2.125), AT(1, 5.25), AT(4, 5.25));
   expect_picture(1, 1, "### ### . . ###");
   DRAW(POINT_LIST, AT(2, 2), AT(4.75, 1.25));
   expect_picture(1, 1, "#..#");

   start(2, 1, REFERENCE_PERSPECTIVE);
   pipeline.rasterizer.legacy =
      (struct reference_legacy){.point_size = 4, .max_point_size = 8, .sprite_registers = 2};
   DRAW(POINT_LIST, AT(4, 4));
   expect_cell(&target, 3, 5, 0, 0.375, 1e-5);
   expect_picture(2, 2, "#### #### #### ####");
}

/* §15.4: z passes zero at x = 2.5, through the centres of a column. §15.11 */
static void
clipping_and_culling(void **state)
{
   start_plain();
   DRAW(TRIANGLE_LIST, {0, 0, -0.25, 0, 1}, {8, 0, 0.55, 0, 1}, {0, 2, -0.25, 0, 1});
   expect_picture(2, 0, "?###");
   DRAW(TRIANGLE_LIST, AT(0, 0), AT(NAN, 0), AT(0, 9));
   expect_picture(0, 0, "");
   DRAW(TRIANGLE_LIST, AT(14, 15), AT(1e6, 15), AT(14, 1e6));
   assert_int_equal(reference_is_set(reference_surface_at(&target, 15, 15, 0, 0)[0]),
                    REFERENCE_YES);

   start_plain();
   pipeline.rasterizer.cull = REFERENCE_CULL_BACK;
   DRAW(TRIANGLE_LIST, AT(0, 0), AT(2, 0), AT(0, 2), AT(4, 0), AT(4, 2), AT(6, 0));
   expect_picture(0, 0, "#");
   assert_false(counts.undecided);
}

/* §16.4: a quarter of the way from w = 1 to w = 3 is a tenth in clip space. §3.5.5, §19.2.4 */
static void
interpolation(void **state)
{
   const struct point points[] = {{0.5, 0, 0, 1, 0}, {8.5, 0, 0, 3, 1}, {0.5, 16, 0, 1, 0}};

   start(2, 1, REFERENCE_PERSPECTIVE);
   draw(REFERENCE_TRIANGLE_LIST, points, 3);
   expect_cell(&target, 2, 1, 0, 0.1, 1e-6);

   start(2, 4, REFERENCE_SCREEN_SAMPLE);
   draw(REFERENCE_TRIANGLE_LIST, points, 3);
   expect_cell(&target, 2, 1, 2, (2 - 0.375) / 8, 2e-6);

   /* The left edge leaves samples 1 and 3. */
   start(2, 4, REFERENCE_SCREEN_CENTROID);
   draw(REFERENCE_TRIANGLE_LIST, points, 3);
   expect_cell(&target, 0, 1, 3, 0.375 / 8, 2e-6);
   expect_cell(&target, 0, 1, 2, 0, 0);
   expect_cell(&target, 2, 1, 0, 0.25, 2e-6);
}

/* §15.10, §17.11, §17.12 */
static void
depth_and_stencil(void **state)
{
   start_plain();
   add_depth(3, 1);
   pipeline.rasterizer.depth_bias = 3;
   DRAW(TRIANGLE_LIST, {0, 0, 0.2}, {8, 0, 0.2}, {0, 8, 0.2});
   expect_cell(&depth, 1, 1, 0, (13107 + 3) / 65535.0, 0);

   start_plain();
   add_depth(0, 0.5);
   pipeline.rasterizer.slope_scaled_depth_bias = 2;
   pipeline.merger.depth_stencil.stencil_test = true;
   pipeline.merger.depth_stencil.front.depth_fail = REFERENCE_DECREMENT;
   DRAW(TRIANGLE_LIST, {0, 0, 0}, {16, 0, 1}, {0, 16, 0});
   expect_cell(&depth, 1, 1, 0, (1.5 + 2) / 16, 1e-5);
   expect_cell(&depth, 6, 1, 0, 0.5, 0);
   assert_int_equal(reference_surface_at(&depth, 6, 1, 0, 0)[1].low, 255);
   assert_int_equal(counts.low[REFERENCE_SAMPLES_PASSED], 15 + 14 + 13 + 12 + 11 + 10);
   assert_int_equal(counts.high[REFERENCE_SAMPLES_PASSED], 75);
}

/* §17.5: 0.25 * 0.25 + 0.5 * 0.75; an 8-bit target may round each step. */
static void
blending(void **state)
{
   for (unsigned eight_bits = 0; eight_bits < 2; eight_bits++) {
      start(eight_bits ? 28 : 2, 1, REFERENCE_CONSTANT);
      DRAW(POINT_LIST, {0.5, 0.5, 0, 0, eight_bits ? 128 / 255.0 : 0.5});
      pipeline.merger.targets[0].blend = true;
      pipeline.merger.targets[0].colour = (struct reference_equation){
         REFERENCE_SOURCE_ALPHA, REFERENCE_INVERSE_SOURCE_ALPHA, REFERENCE_BLEND_ADD};
      DRAW(POINT_LIST, {0.5, 0.5, 0, 0, 0.25});
      expect_cell(&target, 0, 0, 0, eight_bits ? 112 / 255.0 : 0.4375, eight_bits ? 1.01 / 255 : 0);
   }
}

static void
count_fragment(void *user, const struct reference_step *step)
{
   *(unsigned *)user += step->kind == REFERENCE_STEP_FRAGMENT;
}

static void
one_pixel_alone(void **state)
{
   unsigned fragments = 0;

   start_plain();
   pipeline.observer = &(struct reference_observer){count_fragment, &fragments, true, 2, 1};
   DRAW(TRIANGLE_LIST, AT(0, 0), AT(9, 0), AT(0, 9));
   expect_picture(2, 1, "#");
   assert_int_equal(fragments, 1);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(top_left_rule),        cmocka_unit_test(snapping),
      cmocka_unit_test(diamond_rule),         cmocka_unit_test(wide_lines_and_points),
      cmocka_unit_test(clipping_and_culling), cmocka_unit_test(interpolation),
      cmocka_unit_test(depth_and_stencil),    cmocka_unit_test(blending),
      cmocka_unit_test(one_pixel_alone),
   };
   return cmocka_run_group_tests(tests, NULL, finish);
}
