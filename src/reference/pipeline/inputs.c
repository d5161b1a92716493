/* SPDX-License-Identifier: MIT */

/* What a pixel shader reads (§16.3 to §16.5). */

#include "reference/pipeline/quad.h"

/* How far a point of a quad can be from a covered sample of it. */
#define QUAD_REACH_PX 2.9

/* The points at which an input may be evaluated. */
struct points {
   struct reference_mixes mixes;
   struct reference_span x, y;
};

static void
start_points(struct points *points)
{
   points->mixes.count = 0;
   points->x = points->y = reference_span_start(0);
}

static void
add_point(const struct reference_quad *quad, const struct reference_pixel *pixel,
          struct reference_location location, bool covered, struct points *points)
{
   double x = pixel->x + 0.5 + location.x / 16.0, y = pixel->y + 0.5 + location.y / 16.0;
   double origin = quad->run->pipeline->rasterizer.legacy.integer_centres ? 0.5 : 0;

   if (points->x.low > points->x.high) {
      points->x.ideal = x - origin;
      points->y.ideal = y - origin;
   }
   reference_span_add(&points->x, x - origin);
   reference_span_add(&points->y, y - origin);
   reference_mix_at(quad->shape, x, y, covered ? 0 : QUAD_REACH_PX, &points->mixes);
}

static void
add_sample(const struct reference_quad *quad, const struct reference_pixel *pixel, unsigned sample,
           bool covered, struct points *points)
{
   /* A line that ignores samples may still give each its own depth. */
   if (quad->centred)
      add_point(quad, pixel, (struct reference_location){0}, covered, points);
   if (!quad->centred || (quad->sample_count > 1 && quad->shape->kind != REFERENCE_POLYGON))
      add_point(quad, pixel, reference_sample_position(quad->sample_count, sample), covered,
                points);
}

/* §3.5.5, for each coverage that the pixel may have. */
static void
add_centroid(const struct reference_quad *quad, const struct reference_pixel *pixel,
             struct points *points)
{
   uint32_t all = (1u << quad->sample_count) - 1, mask = quad->sample_mask & all;
   uint32_t surely = pixel->split ? 0 : pixel->surely & mask, possibly = pixel->possibly & mask;
   bool may_be_helper = !surely && (!possibly || quad->shader->looks_around);

   if (pixel->possibly == all || (may_be_helper && mask == all) || !mask)
      add_point(quad, pixel, (struct reference_location){0}, false, points);
   if (surely == all)
      return;

   uint32_t first = surely & -surely, candidates = possibly & (first ? 2 * first - 1 : all);
   if (may_be_helper && mask != all)
      candidates |= mask & -mask;
   for (unsigned sample = 0; sample < quad->sample_count; sample++) {
      if (candidates >> sample & 1)
         add_sample(quad, pixel, sample, !quad->shader->looks_around, points);
   }
}

static void
find_points(const struct reference_quad *quad, const struct reference_pixel *pixel,
            struct reference_location location, struct points *points)
{
   bool covered = !quad->shader->looks_around;

   start_points(points);
   if (location.kind == REFERENCE_AT_OFFSET || quad->sample_count == 1)
      add_point(quad, pixel, location, covered && (quad->sample_count == 1 || quad->centred),
                points);
   else if (location.kind == REFERENCE_AT_SAMPLE)
      add_sample(quad, pixel, location.sample, covered, points);
   else if (quad->shape->conservative)
      add_point(quad, pixel, (struct reference_location){0}, false, points);
   else
      add_centroid(quad, pixel, points);
}

static struct reference_word
position_component(const struct reference_quad *quad, const struct points *points, unsigned c)
{
   return c < 2    ? reference_word_of(c ? points->y : points->x)
          : c == 2 ? reference_interpolate_depth(quad->shape, &points->mixes)
                   : reference_interpolate_w(quad->shape, &points->mixes);
}

static void
read_input(const struct reference_quad *quad, const struct points *points, unsigned input,
           unsigned sample, struct reference_word value[4])
{
   const struct reference_declaration *declaration = &quad->shader->inputs[input];
   const struct reference_shape *shape = quad->shape;
   enum reference_interpolation mode = declaration->interpolation;
   bool perspective = mode == REFERENCE_PERSPECTIVE || mode == REFERENCE_PERSPECTIVE_CENTROID ||
                      mode == REFERENCE_PERSPECTIVE_SAMPLE;

   for (unsigned c = 0; c < 4; c++) {
      enum reference_name name = declaration->names[c];

      /* §8.17: behind a geometry shader, the primitive's ID is what that wrote. */
      if (!(declaration->mask >> c & 1))
         value[c] = reference_exact(0);
      else if (name == REFERENCE_FRONT_FACE)
         value[c] = reference_boolean(shape->front, true);
      else if (name == REFERENCE_SAMPLE_INDEX)
         value[c] = reference_exact(sample);
      else if (name == REFERENCE_PRIMITIVE_ID &&
               !quad->run->pipeline->stages[REFERENCE_GEOMETRY_STAGE].shader)
         value[c] = reference_exact(shape->id);
      else if (mode <= REFERENCE_CONSTANT)
         value[c] = shape->sources[0]->registers[input][c];
      else if (name == REFERENCE_POSITION)
         value[c] = position_component(quad, points, c);
      else
         value[c] = reference_interpolate(shape, &points->mixes, input, c, perspective);
   }
}

void
reference_quad_inputs(const struct reference_quad *quad, unsigned pixel, unsigned sample,
                      struct reference_vertex *inputs)
{
   struct points points[3];
   bool found[3] = {0};

   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      enum reference_interpolation mode = quad->shader->inputs[i].interpolation;
      struct reference_location location = {.sample = sample};

      if (mode == REFERENCE_PERSPECTIVE_CENTROID || mode == REFERENCE_SCREEN_CENTROID)
         location.kind = REFERENCE_AT_CENTROID;
      if (mode >= REFERENCE_PERSPECTIVE_SAMPLE)
         location.kind = REFERENCE_AT_SAMPLE;
      if (mode > REFERENCE_CONSTANT && !found[location.kind]) {
         find_points(quad, &quad->pixels[pixel], location, &points[location.kind]);
         found[location.kind] = true;
      }
      read_input(quad, &points[location.kind], i, sample, inputs->registers[i]);
   }
}

void
reference_quad_evaluate(const struct reference_batch *batch, unsigned pixel, unsigned input,
                        struct reference_location location, struct reference_word value[4])
{
   const struct reference_quad *quad = batch->context;
   struct points points;

   /* §16.5.2: a sample that does not exist gives no points, and so an undecided value. */
   if (location.kind == REFERENCE_AT_SAMPLE && location.sample >= quad->sample_count)
      start_points(&points);
   else
      find_points(quad, &quad->pixels[pixel], location, &points);
   read_input(quad, &points, input, batch->invocations[pixel].thread[2], value);
}

struct reference_word
reference_quad_depth(const struct reference_quad *quad, unsigned pixel, unsigned sample)
{
   struct points points;

   start_points(&points);
   add_sample(quad, &quad->pixels[pixel], sample, true, &points);
   return reference_interpolate_depth(quad->shape, &points.mixes);
}
