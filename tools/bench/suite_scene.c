/* SPDX-License-Identifier: MIT */

/*
 * A whole frame: a shadow map of boxes on a floor, then the same in perspective with depth and
 * four textures a pixel, then translucent panes blended over them. Also, threads.
 */

#include <math.h>

#include "canvas.h"
#include "util/macros.h"

#define GRID           8
#define BOX_COUNT      (GRID * GRID)
#define PANE_COUNT     12
#define QUAD_VERTICES  6
#define SOLID_VERTICES ((1 + 4 * BOX_COUNT) * QUAD_VERTICES)
#define PANE_VERTICES  (PANE_COUNT * QUAD_VERTICES)

enum {
   DEPTH_SHADER,
   SOLID_SHADER,
   PANE_SHADER
};

/* Slot 4 is the shadow map. */
static const struct fill textures[] = {
   {PIPE_FORMAT_DXT1_SRGBA, FILL_TRILINEAR},
   {PIPE_FORMAT_DXT5_RGBA, FILL_TRILINEAR, .size = {512}},
   {FILL_RGBA8, FILL_BILINEAR, .address = SAMPLER_ADDRESS_CLAMP, .size = {256}},
   {FILL_RGBA8, FILL_TRILINEAR, .size = {512}},
};

/* The input is the position in the world. IMM[1] to IMM[3] are light_position()'s rows. */
static const char solid_tgsi[] = "FRAG\n"
                                 "DCL IN[0], GENERIC[0], PERSPECTIVE\n"
                                 "DCL OUT[0], COLOR\n"
                                 "DCL SAMP[0]\nDCL SAMP[1]\nDCL SAMP[2]\nDCL SAMP[4]\n"
                                 "DCL SVIEW[0], 2D, FLOAT\n"
                                 "DCL SVIEW[1], 2D, FLOAT\n"
                                 "DCL SVIEW[2], 2D, FLOAT\n"
                                 "DCL SVIEW[4], SHADOW2D, FLOAT\n"
                                 "DCL TEMP[0..4]\n"
                                 "IMM[0] FLT32 {0.25, 0.15, 0.5, 2.0}\n"
                                 "IMM[1] FLT32 {0.0125, 0.005, 0.0, 0.5}\n"
                                 "IMM[2] FLT32 {0.0, 0.01, 0.02, 0.05}\n"
                                 "IMM[3] FLT32 {0.0, -0.1, 0.0, 0.79}\n"
                                 "MUL TEMP[0], IN[0].xzzz, IMM[0].xxxx\n"
                                 "MAD TEMP[0], IN[0].yyyy, IMM[0].yxxx, TEMP[0]\n"
                                 "TEX TEMP[1], TEMP[0], SAMP[0], 2D\n"
                                 "MUL TEMP[0], TEMP[0], IMM[0].wwww\n"
                                 "TEX TEMP[2], TEMP[0], SAMP[1], 2D\n"
                                 "DP4 TEMP[0].x, IN[0], IMM[1]\n"
                                 "DP4 TEMP[0].y, IN[0], IMM[2]\n"
                                 "DP4 TEMP[0].z, IN[0], IMM[3]\n"
                                 "TEX TEMP[3], TEMP[0], SAMP[2], 2D\n"
                                 "TEX TEMP[4], TEMP[0], SAMP[4], SHADOW2D\n"
                                 "DP3 TEMP[2].x, TEMP[2], IMM[0].zzzz\n"
                                 "MAD TEMP[3], TEMP[2].xxxx, TEMP[4].xxxx, TEMP[3]\n"
                                 "MUL OUT[0], TEMP[1], TEMP[3]\n"
                                 "END\n";

static const char solid_direct3d[] = "ps_4_0\n"
                                     "dcl_sampler s0, mode_default\n"
                                     "dcl_sampler s1, mode_default\n"
                                     "dcl_sampler s2, mode_default\n"
                                     "dcl_sampler s4, mode_comparison\n"
                                     "dcl_resource_texture2d (float,float,float,float) t0\n"
                                     "dcl_resource_texture2d (float,float,float,float) t1\n"
                                     "dcl_resource_texture2d (float,float,float,float) t2\n"
                                     "dcl_resource_texture2d (float,float,float,float) t4\n"
                                     "dcl_input_ps linear v1.xyzw\n"
                                     "dcl_output o0.xyzw\n"
                                     "dcl_temps 5\n"
                                     "mul r0.xy, v1.xzxx, l(0.25, 0.25, 0.0, 0.0)\n"
                                     "mad r0.xy, v1.yyyy, l(0.15, 0.25, 0.0, 0.0), r0.xyxx\n"
                                     "sample r1.xyzw, r0.xyxx, t0.xyzw, s0\n"
                                     "add r0.xy, r0.xyxx, r0.xyxx\n"
                                     "sample r2.xyzw, r0.xyxx, t1.xyzw, s1\n"
                                     "dp4 r0.x, v1.xyzw, l(0.0125, 0.005, 0.0, 0.5)\n"
                                     "dp4 r0.y, v1.xyzw, l(0.0, 0.01, 0.02, 0.05)\n"
                                     "dp4 r0.z, v1.xyzw, l(0.0, -0.1, 0.0, 0.79)\n"
                                     "sample r3.xyzw, r0.xyxx, t2.xyzw, s2\n"
                                     "sample_c r4.x, r0.xyxx, t4.xxxx, s4, r0.z\n"
                                     "dp3 r2.x, r2.xyzx, l(0.5, 0.5, 0.5, 0.0)\n"
                                     "mad r3.xyzw, r2.xxxx, r4.xxxx, r3.xyzw\n"
                                     "mul o0.xyzw, r1.xyzw, r3.xyzw\n"
                                     "ret\n";

static const char pane_direct3d[] = "ps_4_0\n"
                                    "dcl_sampler s3, mode_default\n"
                                    "dcl_resource_texture2d (float,float,float,float) t3\n"
                                    "dcl_input_ps linear v1.xy\n"
                                    "dcl_output o0.xyzw\n"
                                    "sample o0.xyzw, v1.xyxx, t3.xyzw, s3\n"
                                    "ret\n";

static const char pane_tgsi[] = "FRAG\n"
                                "DCL IN[0], GENERIC[0], PERSPECTIVE\n"
                                "DCL OUT[0], COLOR\n"
                                "DCL SAMP[3]\n"
                                "DCL SVIEW[3], 2D, FLOAT\n"
                                "TEX OUT[0], IN[0], SAMP[3], 2D\n"
                                "END\n";

/* The eye is 6 above the origin and looks along z, downwards enough that the floor fills the view.
 */
static void
eye_position(const float world[4], float clip[4])
{
   const float pitch = 0.6f, y = world[1] - 6;
   const float distance = world[2] * cosf(pitch) - y * sinf(pitch);

   clip[0] = 2 * world[0];
   clip[1] = -2 * (y * cosf(pitch) + world[2] * sinf(pitch));
   clip[2] = distance - 2;
   clip[3] = distance;
}

static void
light_position(const float world[4], float clip[4])
{
   clip[0] = 2 * (0.0125f * world[0] + 0.005f * world[1] + 0.5f) - 1;
   clip[1] = 2 * (0.01f * world[1] + 0.02f * world[2] + 0.05f) - 1;
   clip[2] = 2 * (0.8f - 0.1f * world[1]) - 1;
   clip[3] = 1;
}

/* From a corner and two edges. Returns the next vertex. */
static struct vertex *
add_quad(struct vertex *vertex, const float corner[3], const float a[3], const float b[3])
{
   static const float steps[QUAD_VERTICES][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};

   for (unsigned i = 0; i < QUAD_VERTICES; i++, vertex++) {
      for (unsigned c = 0; c < 3; c++)
         vertex->texcoord[c] = corner[c] + steps[i][0] * a[c] + steps[i][1] * b[c];
      vertex->texcoord[3] = 1;
      eye_position(vertex->texcoord, vertex->position);
   }
   return vertex;
}

/* The solids from near to far, the panes from far to near, and the solids as the light sees them.
 */
static void
set_geometry(struct canvas *canvas)
{
   struct vertex vertices[2 * SOLID_VERTICES + PANE_VERTICES], *next = vertices;

   for (unsigned i = 0; i < BOX_COUNT; i++) {
      const unsigned column = i % GRID, row = i / GRID;
      const float x = 3.0f * column - 11.2f + row % 2, z = 5 + 3.5f * row,
                  height = 1 + i * 7 % 5 * 0.4f;
      const float wide[3] = {1.4f, 0, 0}, high[3] = {0, height, 0}, deep[3] = {0, 0, 1.4f};

      next = add_quad(next, (float[]){x, 0, z}, wide, high);
      next = add_quad(next, (float[]){x, height, z}, wide, deep);
      next = add_quad(next, (float[]){x, 0, z}, deep, high);
      next = add_quad(next, (float[]){x + wide[0], 0, z}, deep, high);
   }
   next = add_quad(next, (float[]){-40, 0, 0}, (float[]){80, 0, 0}, (float[]){0, 0, 47});

   for (unsigned i = 0; i < PANE_COUNT; i++) {
      next = add_quad(next, (float[]){i * 5 % 8 - 5.0f, 0.5f, 15.5f - i}, (float[]){2, 0, 0.3f},
                      (float[]){0, 2.5f, 0});
   }
   for (unsigned i = 0; i < SOLID_VERTICES; i++, next++) {
      *next = vertices[i];
      light_position(next->texcoord, next->position);
   }
   canvas->set_vertices(canvas, vertices, ARRAY_SIZE(vertices));
}

static void
draw(struct canvas *canvas, unsigned shader, unsigned first, unsigned count)
{
   canvas->set_mode(canvas, shader == PANE_SHADER ? CANVAS_TRANSLUCENT : CANVAS_SOLID);
   canvas->bind_shader(canvas, shader);
   canvas->draw(canvas, first, count);
}

static void
scene_run(struct job *job)
{
   static const float sky[4] = {0.5f, 0.7f, 1, 1};
   struct canvas *canvas = (struct canvas *)job;

   canvas->begin_pass(canvas, NULL);
   draw(canvas, DEPTH_SHADER, SOLID_VERTICES + PANE_VERTICES, SOLID_VERTICES);
   canvas->begin_pass(canvas, sky);
   draw(canvas, SOLID_SHADER, 0, SOLID_VERTICES);
   draw(canvas, PANE_SHADER, SOLID_VERTICES, PANE_VERTICES);
   canvas->wait(canvas);
}

static struct job *
scene_start(enum canvas_kind kind)
{
   const struct fill shadow = {PIPE_FORMAT_Z32_FLOAT, FILL_BILINEAR, SAMPLER_REDUCTION_COMPARISON,
                               SAMPLER_ADDRESS_CLAMP};
   struct canvas *canvas = canvas_create(kind, true);

   for (unsigned i = 0; i < ARRAY_SIZE(textures); i++) {
      const struct fill texture = fill_resolve(&textures[i]);

      canvas->add_noise(canvas, &texture);
   }
   canvas->add_shadow_map(canvas, &shadow);
   set_geometry(canvas);

   canvas->set_shader(canvas, DEPTH_SHADER, &(struct canvas_shader){"FRAG\nEND\n"});
   canvas->set_shader(canvas, SOLID_SHADER, &(struct canvas_shader){solid_tgsi, solid_direct3d});
   canvas->set_shader(canvas, PANE_SHADER, &(struct canvas_shader){pane_tgsi, pane_direct3d});

   canvas->job.run = scene_run;
   canvas->job.units = BENCH_SIZE_PX * BENCH_SIZE_PX;
   return &canvas->job;
}

static struct job *
scene_on_stock(const void *unused, struct error *error)
{
   return scene_start(CANVAS_STOCK);
}

static struct job *
scene_on_weft(const void *unused, struct error *error)
{
   return scene_start(CANVAS_WEFT);
}

static const struct contender stock = {"stock", scene_on_stock};
static const struct contender weft = {"weft", scene_on_weft, 0, bench_isolate};
static const struct contender scene_threads[] = {
   {"1-thread", scene_on_weft, 0, bench_isolate},
   {"2-threads", scene_on_weft, 2, bench_isolate},
};
static const struct contender fill_threads[] = {
   {"1-thread", canvas_fill_on_weft, 0, bench_isolate},
   {"2-threads", canvas_fill_on_weft, 2, bench_isolate},
};

static const struct fill trilinear = {FILL_RGBA8, FILL_TRILINEAR};

/* clang-format off */
static const struct benchmark scenes[] = {
   {"scene", "scene", "A whole scene",
    "pixel", NULL, {&stock, &weft}},
   {"threads-fill", "threads", "Two threads against one, RGBA8 trilinear",
    "pixel", &trilinear, {&fill_threads[0], &fill_threads[1]}, BENCH_WALL_TIME},
   {"threads-scene", "threads", "Two threads against one, the whole scene",
    "pixel", NULL, {&scene_threads[0], &scene_threads[1]}, BENCH_WALL_TIME},
};
/* clang-format on */

BENCH_SUITE(scenes)
