/* SPDX-License-Identifier: MIT */

/*
 * A whole frame: a shadow map of boxes on a floor, then the same in perspective with depth and
 * four textures a pixel, then translucent panes blended over them. Also, threads.
 */

#include <math.h>

#include "gallium.h"
#include "util/u_draw.h"
#include "util/u_inlines.h"

#define GRID           8
#define BOX_COUNT      (GRID * GRID)
#define PANE_COUNT     12
#define QUAD_VERTICES  6
#define SOLID_VERTICES ((1 + 4 * BOX_COUNT) * QUAD_VERTICES)
#define PANE_VERTICES  (PANE_COUNT * QUAD_VERTICES)

struct scene {
   struct gallium gallium;
   struct pipe_resource *shadow_map;
   struct pipe_framebuffer_state shadow_framebuffer;
   void *depth_shader, *solid_shader, *pane_shader;
};

/* Slot 4 is the shadow map. */
static const struct fill textures[] = {
   {PIPE_FORMAT_DXT1_SRGBA, FILL_TRILINEAR},
   {PIPE_FORMAT_DXT5_RGBA, FILL_TRILINEAR, .size = {512}},
   {FILL_RGBA8, FILL_BILINEAR, .address = SAMPLER_ADDRESS_CLAMP, .size = {256}},
   {FILL_RGBA8, FILL_TRILINEAR, .size = {512}},
};

/* The input is the position in the world. IMM[1] to IMM[3] are light_position()'s rows. */
static const char solid_shader[] = "FRAG\n"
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

static const char pane_shader[] = "FRAG\n"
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
set_geometry(struct gallium *gallium)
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
   gallium_set_vertices(gallium, vertices, ARRAY_SIZE(vertices));
}

static void
draw(struct gallium *gallium, void *shader, bool translucent, unsigned first, unsigned count)
{
   const struct pipe_depth_stencil_alpha_state depth = {
      .depth_enabled = true,
      .depth_writemask = !translucent,
      .depth_func = PIPE_FUNC_LESS,
   };
   const struct pipe_blend_state blend = {
      .rt[0] = {.blend_enable = translucent,
                .rgb_src_factor = PIPE_BLENDFACTOR_SRC_ALPHA,
                .rgb_dst_factor = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
                .alpha_src_factor = PIPE_BLENDFACTOR_ONE,
                .alpha_dst_factor = PIPE_BLENDFACTOR_INV_SRC_ALPHA,
                .colormask = PIPE_MASK_RGBA},
   };

   cso_set_depth_stencil_alpha(gallium->cso, &depth);
   cso_set_blend(gallium->cso, &blend);
   cso_set_fragment_shader_handle(gallium->cso, shader);
   util_draw_arrays(gallium->pipe, MESA_PRIM_TRIANGLES, first, count);
}

static void
scene_run(struct job *job)
{
   struct scene *scene = (struct scene *)job;
   struct gallium *gallium = &scene->gallium;
   struct pipe_context *pipe = gallium->pipe;
   const union pipe_color_union sky = {.f = {0.5f, 0.7f, 1, 1}};

   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, 0, gallium->texture_count, false,
                           gallium->views);
   cso_set_framebuffer(gallium->cso, &scene->shadow_framebuffer);
   pipe->clear(pipe, PIPE_CLEAR_DEPTH, NULL, &sky, 1, 0);
   draw(gallium, scene->depth_shader, false, SOLID_VERTICES + PANE_VERTICES, SOLID_VERTICES);

   cso_set_framebuffer(gallium->cso, &gallium->framebuffer);
   pipe->set_sampler_views(pipe, PIPE_SHADER_FRAGMENT, 0, gallium->texture_count, 0, false,
                           gallium->views);
   pipe->clear(pipe, PIPE_CLEAR_COLOR0 | PIPE_CLEAR_DEPTHSTENCIL, NULL, &sky, 1, 0);
   draw(gallium, scene->solid_shader, false, 0, SOLID_VERTICES);
   draw(gallium, scene->pane_shader, true, SOLID_VERTICES, PANE_VERTICES);
   gallium_wait(gallium);
}

static void
scene_destroy(struct job *job)
{
   struct scene *scene = (struct scene *)job;
   struct pipe_context *pipe = scene->gallium.pipe;

   cso_set_fragment_shader_handle(scene->gallium.cso, NULL);
   pipe->delete_fs_state(pipe, scene->depth_shader);
   pipe->delete_fs_state(pipe, scene->solid_shader);
   pipe->delete_fs_state(pipe, scene->pane_shader);
   pipe_surface_reference(&scene->shadow_framebuffer.zsbuf, NULL);
   pipe_resource_reference(&scene->shadow_map, NULL);
   gallium_finish(&scene->gallium);
   free(scene);
}

static struct job *
scene_start(enum sampler_rules rules)
{
   const struct fill shadow = {PIPE_FORMAT_Z32_FLOAT, FILL_BILINEAR, SAMPLER_REDUCTION_COMPARISON,
                               SAMPLER_ADDRESS_CLAMP};
   struct scene *scene = bench_alloc(sizeof(*scene));
   struct gallium *gallium = &scene->gallium;

   gallium_init(gallium, rules, true);
   scene->shadow_framebuffer = (struct pipe_framebuffer_state){
      .width = BENCH_SIZE_PX,
      .height = BENCH_SIZE_PX,
      .zsbuf = gallium_create_target(gallium, shadow.format,
                                     PIPE_BIND_DEPTH_STENCIL | PIPE_BIND_SAMPLER_VIEW,
                                     &scene->shadow_map),
   };
   for (unsigned i = 0; i < ARRAY_SIZE(textures); i++) {
      const struct fill texture = fill_resolve(&textures[i]);

      gallium_add_noise(gallium, &texture);
   }
   gallium_add_texture(gallium, &shadow, scene->shadow_map);
   set_geometry(gallium);

   scene->depth_shader = gallium_create_pixel_shader(gallium, "FRAG\nEND\n");
   scene->solid_shader = gallium_create_pixel_shader(gallium, solid_shader);
   scene->pane_shader = gallium_create_pixel_shader(gallium, pane_shader);

   gallium->job.run = scene_run;
   gallium->job.destroy = scene_destroy;
   gallium->job.units = BENCH_SIZE_PX * BENCH_SIZE_PX;
   return &gallium->job;
}

static struct job *
scene_on_stock(const void *unused, struct error *error)
{
   return scene_start(SAMPLER_RULES_STOCK);
}

static struct job *
scene_on_weft(const void *unused, struct error *error)
{
   return scene_start(SAMPLER_RULES_D3D10);
}

static const struct contender stock = {"stock", scene_on_stock};
static const struct contender weft = {"weft", scene_on_weft};
static const struct contender scene_threads[] = {
   {"1-thread", scene_on_weft, 0},
   {"2-threads", scene_on_weft, 2},
};
static const struct contender fill_threads[] = {
   {"1-thread", gallium_fill_on_weft, 0},
   {"2-threads", gallium_fill_on_weft, 2},
};

static const struct fill trilinear = {FILL_RGBA8, FILL_TRILINEAR};

/* clang-format off */
static const struct benchmark scenes[] = {
   {"scene", "scene", "A whole scene",
    "pixel", NULL, {&stock, &weft}},
   {"threads-fill", "threads", "Two threads against one, RGBA8 trilinear",
    "pixel", &trilinear, {&fill_threads[0], &fill_threads[1]}, .wall_clock = true},
   {"threads-scene", "threads", "Two threads against one, the whole scene",
    "pixel", NULL, {&scene_threads[0], &scene_threads[1]}, .wall_clock = true},
};
/* clang-format on */

BENCH_SUITE(scenes)
