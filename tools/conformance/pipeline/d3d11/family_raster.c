/* SPDX-License-Identifier: MIT */

/* Coverage, clipping, interpolation and multisampling. */

#include <math.h>

#include "paint.h"
#include "recipes.h"

static void
write_shaders(struct scene *scene, const struct paint *paint)
{
   paint_vertex_shader(scene, paint);
   paint_pixel_shader(scene, paint);
}

static struct canvas
start_canvas(struct scene *scene, const struct paint *paint, unsigned multisampled_one_in)
{
   bool multisampled = random_one_in(scene->random, multisampled_one_in);
   struct canvas canvas = paint_canvas(scene, multisampled ? paint_sample_count(scene) : 1);

   paint_targets(scene, paint, canvas);
   paint_rasterizer(scene, canvas);
   return canvas;
}

/* Summing shows a pixel that is drawn twice, where one primitive would hide another. */
static void
maybe_accumulate(struct scene *scene)
{
   struct reference_target *target = scene->next.pipeline.merger.targets;

   target->blend = random_one_in(scene->random, 2);
   target->colour.destination = target->alpha.destination = REFERENCE_ONE;
}

static unsigned
maybe_perspective(struct scene *scene)
{
   return random_one_in(scene->random, 2) ? GEOMETRY_PERSPECTIVE : 0;
}

static void
draw_primitives(struct scene *scene, unsigned size, unsigned most, unsigned flags)
{
   unsigned count = random_int(scene->random, (most + 2) / 3, most);

   /* A long draw is divided between threads, and must still come out in order (§4.2). */
   if (most >= 10 && random_one_in(scene->random, 30)) {
      count = random_int(scene->random, 300, 1500);
      flags = GEOMETRY_SMALL;
   }
   paint_topology(scene, size);
   paint_geometry(scene, count, flags);
   scene_add_pass(scene);
}

void
build_triangles(struct scene *scene, uint32_t number)
{
   const struct paint paint = {2, {SOURCE_FLAT, SOURCE_SYSTEM}};

   choose_model(scene);
   write_shaders(scene, &paint);
   start_canvas(scene, &paint, 6);
   maybe_accumulate(scene);
   draw_primitives(scene, 3, 10, GEOMETRY_AWKWARD | maybe_perspective(scene));
}

void
build_lines(struct scene *scene, uint32_t number)
{
   struct paint paint = {3, {SOURCE_FLAT, SOURCE_SYSTEM, SOURCE_SMOOTH}};
   struct reference_rasterizer *state = &scene->next.pipeline.rasterizer;
   bool antialiased = number % 80 == 79;

   choose_model(scene);
   paint.smooth_mode = random_one_in(scene->fixed, 2) ? REFERENCE_SCREEN : REFERENCE_PERSPECTIVE;
   write_shaders(scene, &paint);
   start_canvas(scene, &paint, 4);
   maybe_accumulate(scene);

   /* §3.4.4 decides little, so it gets few cases, in which only a sum of coverage is kept. */
   if (antialiased) {
      struct reference_target *targets = scene->next.pipeline.merger.targets;
      state->lines = REFERENCE_ANTIALIASED_LINES;
      targets[0].blend = true;
      targets[0].write_mask = 8;
      targets[1].write_mask = targets[2].write_mask = 0;
   }

   bool wireframe = random_one_in(scene->random, 4);
   state->fill = wireframe ? REFERENCE_FILL_WIREFRAME : REFERENCE_FILL_SOLID;
   draw_primitives(scene, 2 + wireframe,
                   antialiased ? 2
                   : wireframe ? 5
                               : 14,
                   GEOMETRY_AWKWARD | maybe_perspective(scene));
}

void
build_points(struct scene *scene, uint32_t number)
{
   struct paint paint = {4, {SOURCE_FLAT, SOURCE_SYSTEM, SOURCE_SMOOTH, SOURCE_POSITION}};

   choose_model(scene);
   write_shaders(scene, &paint);
   start_canvas(scene, &paint, 3);
   maybe_accumulate(scene);
   scene->next.pipeline.rasterizer.depth_clip = !random_one_in(scene->random, 4);
   scene->next.pipeline.rasterizer.fill = random_int(scene->random, 2, 3);
   draw_primitives(scene, 1, 60, GEOMETRY_AWKWARD | GEOMETRY_CLIPPED | maybe_perspective(scene));
}

void
build_clipping(struct scene *scene, uint32_t number)
{
   struct paint paint = {3, {SOURCE_FLAT, SOURCE_SMOOTH, SOURCE_POSITION}};
   struct random *fixed = scene->fixed;

   choose_model(scene);
   paint.smooth_mode = random_one_in(fixed, 3) ? REFERENCE_SCREEN : REFERENCE_PERSPECTIVE;
   paint.clip_count = RANDOM_PICK(fixed, ((const unsigned[]){0, 0, 0, 1, 1, 2, 3, 5, 8}));
   paint.cull_count = random_one_in(fixed, 3) ? random_int(fixed, 0, 8 - paint.clip_count) : 0;
   write_shaders(scene, &paint);
   start_canvas(scene, &paint, 6);
   maybe_accumulate(scene);

   unsigned size = RANDOM_PICK(scene->random, ((const unsigned[]){1, 2, 3, 3, 3, 3, 3, 3}));
   unsigned flags = GEOMETRY_CLIPPED | (random_one_in(scene->random, 4) ? GEOMETRY_AWKWARD : 0);
   scene->next.pipeline.rasterizer.depth_clip = !random_one_in(scene->random, 3);
   if (random_one_in(scene->random, 12))
      scene->next.pipeline.rasterizer.fill = REFERENCE_FILL_WIREFRAME;
   draw_primitives(scene, size, size == 1 ? 40 : 6, flags | maybe_perspective(scene));
}

void
build_interpolation(struct scene *scene, uint32_t number)
{
   struct paint paint = {3, {SOURCE_SMOOTH, SOURCE_POSITION, SOURCE_DERIVATIVE, SOURCE_EVALUATED}};
   struct reference_rasterizer *state = &scene->next.pipeline.rasterizer;
   struct random *fixed = scene->fixed;

   choose_model(scene);
   paint.smooth_mode =
      random_int(fixed, REFERENCE_CONSTANT,
                 scene->model == 40 ? REFERENCE_SCREEN_CENTROID : REFERENCE_SCREEN_SAMPLE);
   paint.position_mode =
      RANDOM_PICK(fixed, ((const unsigned[]){REFERENCE_SCREEN, REFERENCE_SCREEN,
                                             REFERENCE_SCREEN_CENTROID, REFERENCE_SCREEN_SAMPLE}));
   if (scene->model == 40 && paint.position_mode == REFERENCE_SCREEN_SAMPLE)
      paint.position_mode = REFERENCE_SCREEN;
   paint.target_count = random_int(fixed, 2, scene->model == 50 ? 4 : 3);
   write_shaders(scene, &paint);
   start_canvas(scene, &paint, 2);

   /* §15.14.1: only quadrilateral lines can be shaded for each sample. */
   unsigned size = random_one_in(scene->random, 8) ? 2 : 3;
   if (size == 2) {
      state->lines = REFERENCE_QUADRILATERAL_LINES;
      state->centred = false;
   }
   if (random_one_in(scene->random, 3)) {
      state->viewports->min_depth = random_real(scene->random, 0, 0.5);
      state->viewports->max_depth = random_real(scene->random, 0.5, 1);
   }
   if (random_one_in(scene->random, 4))
      scene->next.pipeline.merger.sample_mask = random_next(scene->random) | 1;
   draw_primitives(scene, size, 4,
                   GEOMETRY_PERSPECTIVE | (random_one_in(scene->random, 4) ? GEOMETRY_AWKWARD : 0));
}

/* §17.18 decides only the ends, so few alphas lie between. */
static void
choose_alphas(struct scene *scene, struct vertex *vertices)
{
   static const float alphas[] = {0, 0, -1, NAN, 1, 1, 1, 1, 1, 2, INFINITY, 1};

   for (unsigned i = 0; i < 4 * scene->next.draw.count; i++) {
      if (!random_one_in(scene->random, 16))
         vertices[i / 4].flat[i % 4] = reference_float_bits(RANDOM_PICK(scene->random, alphas));
   }
}

/* §3.5.6: a count of 1 goes with any target, and the others with one sample. */
static unsigned
force_samples(struct scene *scene, unsigned samples)
{
   unsigned forced = RANDOM_PICK(scene->random, ((const unsigned[]){1, 4, 8, 16}));

   scene->next.pipeline.rasterizer.forced_samples = forced;
   scene->next.pipeline.merger.depth_stencil.depth_test = false;
   return forced == 1 ? samples : 1;
}

void
build_multisampling(struct scene *scene, uint32_t number)
{
   struct paint paint = {2, {SOURCE_FLAT, SOURCE_SYSTEM}};
   struct reference_merger *merger = &scene->next.pipeline.merger;
   struct random *fixed = scene->fixed, *random = scene->random;

   choose_model(scene);
   paint.per_sample = scene->model > 40 && random_one_in(fixed, 3);
   paint.writes_mask = scene->model > 40 && random_one_in(fixed, 3);
   paint.reads_coverage = scene->model == 50 && !random_one_in(fixed, 3);
   paint.discards = random_one_in(fixed, 3);
   write_shaders(scene, &paint);

   unsigned samples = paint_sample_count(scene);
   bool forced = scene->model == 50 && !paint.per_sample && random_one_in(random, 5);
   scene->centre_pattern =
      scene->model > 40 && !paint.per_sample && !forced && random_one_in(random, 10);
   struct canvas canvas = paint_canvas(scene, forced ? force_samples(scene, samples) : samples);

   const struct reference_format *format = format_for(FORMAT_TARGET, number);
   bool integer = reference_format_is_integer(format);
   paint_target(scene, &paint, canvas, 0, format)->resolved = canvas.samples > 1 && !integer;
   paint_target(scene, &paint, canvas, 1, format_of(12));
   if (scene->model > 40 && !forced && random_one_in(random, 3))
      paint_depth(scene, canvas, random_int(random, 0, 3))->clear[0] = 0.75;
   paint_rasterizer(scene, canvas);
   merger->sample_mask = random_one_in(random, 3) ? random_next(random) : ~0u;
   merger->alpha_to_coverage = !integer && random_one_in(random, 3);
   scene->counters = 1 << REFERENCE_SAMPLES_PASSED;

   paint_topology(scene, 3);
   unsigned flags = maybe_perspective(scene);
   struct vertex *vertices = paint_geometry(scene, random_int(random, 2, 6), flags);
   if (merger->alpha_to_coverage)
      choose_alphas(scene, vertices);
   scene_add_pass(scene);
}

void
build_conservative(struct scene *scene, uint32_t number)
{
   struct paint paint = {4, {SOURCE_FLAT, SOURCE_SYSTEM, SOURCE_SMOOTH, SOURCE_POSITION}};
   struct reference_pipeline *pipeline = &scene->next.pipeline;
   struct random *fixed = scene->fixed, *random = scene->random;

   paint.target_count = random_int(fixed, 2, 4);
   paint.per_sample = random_one_in(fixed, 5);
   paint.reads_coverage = random_one_in(fixed, 4);
   paint.reads_inner_coverage = !paint.reads_coverage;
   paint.clip_count = random_one_in(fixed, 5) ? random_int(fixed, 1, 3) : 0;
   paint.smooth_mode =
      random_int(fixed, REFERENCE_PERSPECTIVE,
                 paint.per_sample ? REFERENCE_SCREEN_SAMPLE : REFERENCE_SCREEN_CENTROID);
   write_shaders(scene, &paint);

   unsigned samples = random_one_in(random, 3) ? paint_sample_count(scene) : 1;
   bool forced = !paint.per_sample && random_one_in(random, 6);
   struct canvas canvas = paint_canvas(scene, forced ? force_samples(scene, samples) : samples);
   paint_targets(scene, &paint, canvas);
   if (!forced && random_one_in(random, 4))
      paint_depth(scene, canvas, number)->clear[0] = 0.75;
   paint_rasterizer(scene, canvas);
   maybe_accumulate(scene);

   pipeline->rasterizer.conservative = true;
   pipeline->merger.sample_mask = random_one_in(random, 5) ? random_next(random) | 1 : ~0u;
   scene->counters = (2u << REFERENCE_SAMPLES_PASSED) - 1;

   unsigned flags = RANDOM_PICK(random, ((const unsigned[]){0, GEOMETRY_AWKWARD, GEOMETRY_AWKWARD,
                                                            GEOMETRY_SMALL, GEOMETRY_CLIPPED}));
   draw_primitives(scene, 3, number % 4 ? 4 : 10, flags | maybe_perspective(scene));
}
