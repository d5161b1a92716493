/* SPDX-License-Identifier: MIT */

/* Runs the pixel shader over a shape, and takes each sample to the output merger (chapter 16). */

#include <math.h>

#include "reference/pipeline/quad.h"

/* One sample of the targets, on its way. */
struct fragment {
   enum reference_truth covered, kept;
   struct reference_tests tests;
   struct reference_word depth;
};

static enum reference_truth
bit_of(uint32_t surely, uint32_t possibly, uint32_t bits)
{
   return reference_truth_of(possibly & bits, !(surely & bits));
}

static void
find_coverage(const struct reference_quad *quad, struct reference_pixel *pixel)
{
   const struct reference_shape *shape = quad->shape;

   if (pixel->x < shape->bounds.left || pixel->x >= shape->bounds.right ||
       pixel->y < shape->bounds.top || pixel->y >= shape->bounds.bottom)
      return;

   if (shape->conservative) {
      enum reference_truth covered =
         reference_touches(shape, pixel->x + 0.5, pixel->y + 0.5, &pixel->inner);

      pixel->possibly = covered != REFERENCE_NO ? (1u << quad->sample_count) - 1 : 0;
      pixel->surely = covered == REFERENCE_YES ? pixel->possibly : 0;
      return;
   }

   for (unsigned sample = 0; sample < (quad->centred ? 1 : quad->sample_count); sample++) {
      struct reference_location at =
         reference_sample_position(quad->centred ? 1 : quad->sample_count, sample);
      uint32_t bits = quad->centred ? (1u << quad->sample_count) - 1 : 1u << sample;
      enum reference_truth covered = reference_covers(
         shape, quad->run->pipeline->rasterizer.legacy.last_pixel, pixel->x + 0.5 + at.x / 16.0,
         pixel->y + 0.5 + at.y / 16.0, &pixel->line_alpha);
      pixel->surely |= covered == REFERENCE_YES ? bits : 0;
      pixel->possibly |= covered != REFERENCE_NO ? bits : 0;
   }
   pixel->split = pixel->possibly && quad->sample_count > 1 && !quad->centred &&
                  reference_may_split(shape, pixel->x + 0.5, pixel->y + 0.5);
}

static bool
is_watched(const struct reference_quad *quad, const struct reference_pixel *pixel)
{
   const struct reference_observer *observer = quad->run->pipeline->observer;
   return !observer || !observer->only_one ||
          (pixel->x == (int)observer->x && pixel->y == (int)observer->y);
}

/* §3.5.6.2: with a forced count, any of the rasterizer's samples covers all of the targets'. */
static enum reference_truth
covers_stored(const struct reference_quad *quad, const struct reference_pixel *pixel,
              unsigned sample)
{
   const struct reference_pipeline *pipeline = quad->run->pipeline;
   bool masked = !(pipeline->merger.sample_mask >> sample & 1);

   /* §3.5.6.4: without targets, the mask has no part. */
   if (!is_watched(quad, pixel) || (masked && quad->stored_count))
      return REFERENCE_NO;
   return bit_of(pixel->surely, pixel->possibly,
                 pipeline->rasterizer.forced_samples ? ~0u : 1u << sample);
}

/* §17.10, §17.11. Before the shader, there is no invocation. */
static void
test(const struct reference_quad *quad, unsigned pixel, unsigned sample,
     const struct reference_invocation *shaded, struct fragment *fragment)
{
   const struct reference_depth_stencil *state = &quad->run->pipeline->merger.depth_stencil;
   const struct reference_shape *shape = quad->shape;
   const struct reference_pixel *at = &quad->pixels[pixel];
   struct reference_word *cells = NULL;

   if (state->surface) {
      cells = reference_surface_at(state->surface, at->x, at->y, shape->layer, sample);
      struct reference_word depth = shaded && quad->shader->writes_depth
                                       ? shaded->depth
                                       : reference_quad_depth(quad, pixel, sample);
      const float near = shape->viewport->min_depth, far = shape->viewport->max_depth;
      fragment->depth = reference_clamp(depth, fminf(near, far), fmaxf(near, far));
      if (shape->loose_depth)
         fragment->depth = reference_either(fragment->depth, reference_saturate(depth));
   }
   fragment->tests = reference_test_sample(
      state, cells, reference_both(fragment->covered, fragment->kept), shape->front,
      fragment->depth,
      shaded && quad->shader->writes_stencil ? shaded->stencil : reference_exact(state->reference));
}

static enum reference_truth
passes(const struct fragment *fragment)
{
   return reference_both(reference_both(fragment->covered, fragment->kept),
                         reference_both(fragment->tests.stencil, fragment->tests.depth));
}

/* §20.4.6: with a forced count, it is the rasterizer's samples that are counted, once a pixel. */
static void
count_passed(const struct reference_quad *quad, const struct reference_pixel *pixel,
             const struct fragment *fragments, unsigned first, unsigned end)
{
   unsigned low = 0, high = 0;

   for (unsigned sample = first; sample < end; sample++) {
      low += passes(&fragments[sample]) == REFERENCE_YES;
      high += passes(&fragments[sample]) != REFERENCE_NO;
   }
   if (quad->run->pipeline->rasterizer.forced_samples) {
      low = low ? __builtin_popcount(pixel->surely) : 0;
      high = __builtin_popcount(pixel->possibly);
   }
   reference_count(quad->run, REFERENCE_SAMPLES_PASSED, low, high);
}

/* §16.9.4, §17.18. Between 0 and 1, alpha may take any of the samples. */
static enum reference_truth
is_kept(const struct reference_quad *quad, const struct reference_invocation *invocation,
        unsigned sample)
{
   enum reference_truth kept = reference_not(invocation->discarded);
   struct reference_word alpha = invocation->outputs.registers[0][3];
   uint32_t mask = invocation->mask.ideal;

   if (quad->shader->writes_mask)
      return reference_both(kept, reference_is_exact(invocation->mask)
                                     ? bit_of(mask, mask, 1u << sample)
                                     : REFERENCE_MAYBE);
   if (!quad->run->pipeline->merger.alpha_to_coverage)
      return kept;
   return reference_both(
      kept,
      (reference_compare(REFERENCE_GREATER, alpha, reference_float(0)) & REFERENCE_YES) |
         (reference_compare(REFERENCE_GREATER_EQUAL, alpha, reference_float(1)) & REFERENCE_NO));
}

static void
write_targets(const struct reference_quad *quad, const struct reference_pixel *pixel,
              unsigned sample, const struct reference_invocation *invocation,
              enum reference_truth arrives)
{
   const struct reference_merger *merger = &quad->run->pipeline->merger;

   /* §16.9.1: a target is left alone if nothing is declared for it. */
   for (unsigned i = 0; i < REFERENCE_TARGETS && arrives != REFERENCE_NO; i++) {
      struct reference_surface *surface = merger->targets[i].surface;
      if (surface && quad->shader->outputs[0][i].mask)
         reference_write_sample(
            merger, i, &invocation->outputs, arrives,
            reference_surface_at(surface, pixel->x, pixel->y, quad->shape->layer, sample));
   }
}

static void
report(const struct reference_quad *quad, const struct reference_pixel *pixel, unsigned sample,
       const struct fragment *fragment)
{
   const struct reference_pipeline *pipeline = quad->run->pipeline;

   if (fragment->covered == REFERENCE_NO)
      return;
   reference_report(pipeline->observer,
                    &(struct reference_step){
                       REFERENCE_STEP_FRAGMENT,
                       .fragment = {pixel->x, pixel->y, quad->shape->layer, sample,
                                    quad->shape->front != REFERENCE_NO, fragment->covered,
                                    fragment->kept, fragment->tests.stencil, fragment->tests.depth,
                                    fragment->depth, &pipeline->merger},
                    });
}

static void
finish_pixel(const struct reference_quad *quad, unsigned index,
             struct reference_invocation *invocation, struct fragment *fragments, unsigned first,
             unsigned end)
{
   const struct reference_shader *shader = quad->shader;
   const struct reference_pixel *pixel = &quad->pixels[index];
   bool late = shader && !shader->early_depth, surely_shaded = false;

   /* §3.4.4; and §16.9.1 for the components that are not declared. */
   struct reference_word(*outputs)[4] = invocation->outputs.registers;
   if (quad->shape->kind == REFERENCE_SMOOTH_LINE)
      outputs[0][3] = reference_mul(outputs[0][3], pixel->line_alpha);
   for (unsigned i = 0; i < REFERENCE_TARGETS * 4 && shader; i++) {
      if (!(shader->outputs[0][i / 4].mask >> i % 4 & 1))
         outputs[i / 4][i % 4] = reference_any(0);
   }

   for (unsigned sample = first; sample < end; sample++) {
      struct fragment *fragment = &fragments[sample];
      if (fragment->covered == REFERENCE_NO)
         continue;

      if (shader)
         fragment->kept = is_kept(quad, invocation, sample);
      if (late)
         test(quad, index, sample, invocation, fragment);
      if (shader)
         write_targets(quad, pixel, sample, invocation, passes(fragment));

      /* §20.4.7: a pixel that fails a test need not have been shaded, unless §16.12.2 says so. */
      surely_shaded |= fragment->covered == REFERENCE_YES &&
                       ((late && (shader->writes_depth || shader->writes_memory)) ||
                        (fragment->tests.stencil | fragment->tests.depth) == REFERENCE_YES);
      report(quad, pixel, sample, fragment);
   }
   if (late)
      count_passed(quad, pixel, fragments, first, end);
   reference_count(quad->run, REFERENCE_PIXEL_INVOCATIONS, shader && surely_shaded, 0);
}

/* §16.3.2 */
static struct reference_word
input_coverage(const struct reference_quad *quad, const struct reference_pixel *pixel)
{
   uint32_t possibly = pixel->possibly & quad->sample_mask;
   return (struct reference_word){possibly, pixel->split ? 0 : pixel->surely & quad->sample_mask,
                                  possibly};
}

/* One invocation for each pixel, for the targets' samples from the first to before the end. */
static void
shade(struct reference_quad *quad, unsigned first, unsigned end)
{
   const struct reference_shader *shader = quad->shader;
   struct fragment fragments[4][16];
   enum reference_truth active[4];

   for (unsigned i = 0; i < 4; i++) {
      enum reference_truth idle = REFERENCE_YES;

      /* §16.12.1 */
      for (unsigned sample = first; sample < end; sample++) {
         struct fragment *fragment = &fragments[i][sample];
         *fragment = (struct fragment){covers_stored(quad, &quad->pixels[i], sample),
                                       REFERENCE_YES,
                                       {REFERENCE_YES, REFERENCE_YES}};
         if (fragment->covered != REFERENCE_NO && (!shader || shader->early_depth))
            test(quad, i, sample, NULL, fragment);
         idle = reference_both(idle, reference_not(passes(fragment)));
      }
      if (!shader || shader->early_depth)
         count_passed(quad, &quad->pixels[i], fragments[i], first, end);
      active[i] = reference_not(idle);
      for (unsigned sample = first; sample < end && active[i] == REFERENCE_NO; sample++) {
         report(quad, &quad->pixels[i], sample, &fragments[i][sample]);
         fragments[i][sample].covered = REFERENCE_NO;
      }
   }

   struct reference_invocation invocations[4];
   struct reference_vertex inputs[4];
   unsigned pixels[4], count = 0;

   /* Helpers matter only to derivatives. */
   for (unsigned i = 0; i < 4 && (active[0] | active[1] | active[2] | active[3]) != REFERENCE_NO;
        i++) {
      const struct reference_pixel *pixel = &quad->pixels[i];
      if (active[i] == REFERENCE_NO && !(shader && shader->looks_around))
         continue;

      invocations[count] = (struct reference_invocation){
         &inputs[count],
         1,
         .primitive_id = quad->shape->id,
         .thread = {pixel->x, pixel->y, first},
         .coverage = input_coverage(quad, pixel),
         .inner_coverage = reference_select(pixel->inner, reference_exact(1), reference_exact(0)),
         .active = active[i]};
      if (shader)
         reference_quad_inputs(quad, i, first, &inputs[count]);
      pixels[count++] = i;
   }

   struct reference_batch batch = {.invocations = invocations,
                                   .count = count,
                                   .evaluate = reference_quad_evaluate,
                                   .sample_count = quad->sample_count,
                                   .centred = quad->run->pipeline->rasterizer.centred,
                                   .context = quad};
   if (shader && count)
      reference_invoke(quad->run, REFERENCE_PIXEL_STAGE, &batch);

   for (unsigned i = 0; i < count; i++) {
      finish_pixel(quad, pixels[i], &invocations[i], fragments[pixels[i]], first, end);

      /* It may have run more than once. */
      for (unsigned slot = 0; slot < 64 && shader && shader->writes_memory && !quad->per_sample &&
                              quad->pixels[pixels[i]].split;
           slot++)
         reference_surface_forget(batch.stage->unordered[slot]);
   }
}

static void
draw_quad(struct reference_quad *quad, int x, int y)
{
   uint32_t possibly = 0;

   for (int i = 0; i < 4; i++) {
      quad->pixels[i] = (struct reference_pixel){x + i % 2, y + i / 2, .inner = REFERENCE_NO};
      find_coverage(quad, &quad->pixels[i]);
      possibly |= quad->pixels[i].possibly;
   }
   if (!possibly)
      return;

   /* §20.4.7: helpers may count, in each triangle of a polygon. */
   unsigned count = quad->stored_count ? quad->stored_count : 1;
   unsigned pieces = quad->shape->corner_count > 3 ? quad->shape->corner_count - 2 : 1;
   if (quad->shader)
      reference_count(quad->run, REFERENCE_PIXEL_INVOCATIONS, 0,
                      4 * pieces * (quad->per_sample ? count : 1));

   for (unsigned first = 0; first < count; first += quad->per_sample ? 1 : count)
      shade(quad, first, quad->per_sample ? first + 1 : count);
}

/* §16.2 */
static bool
runs_per_sample(const struct reference_shader *shader)
{
   for (unsigned i = 0; i < REFERENCE_REGISTERS; i++) {
      if (shader->inputs[i].interpolation >= REFERENCE_PERSPECTIVE_SAMPLE)
         return true;
   }
   return reference_find_name(shader->inputs, REFERENCE_SAMPLE_INDEX) >= 0;
}

static void
choose_samples(struct reference_quad *quad)
{
   const struct reference_pipeline *pipeline = quad->run->pipeline;
   const struct reference_merger *merger = &pipeline->merger;
   unsigned forced = pipeline->rasterizer.forced_samples;

   if (merger->depth_stencil.surface)
      quad->stored_count = merger->depth_stencil.surface->samples;
   for (unsigned i = 0; i < REFERENCE_TARGETS; i++) {
      if (merger->targets[i].surface)
         quad->stored_count = merger->targets[i].surface->samples;
   }
   quad->sample_count = forced ? forced : quad->stored_count ? quad->stored_count : 1;
   quad->sample_mask = forced || !quad->stored_count ? ~0u : merger->sample_mask;
   quad->per_sample = quad->shader && runs_per_sample(quad->shader);

   /* §15.14.1 */
   quad->centred =
      quad->shape->kind != REFERENCE_POLYGON || (pipeline->rasterizer.centred && !forced);
}

void
reference_shade_pixels(struct reference_run *run, const struct reference_shape *shape)
{
   const struct reference_observer *observer = run->pipeline->observer;
   struct reference_quad quad = {run, shape, run->pipeline->stages[REFERENCE_PIXEL_STAGE].shader};
   double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;

   for (unsigned i = 0; i < shape->corner_count; i++) {
      const struct reference_corner *corner = &shape->corners[i];
      double margin = corner->slack + (shape->kind == REFERENCE_POLYGON ? shape->conservative : 3);
      left = fmin(left, corner->x - margin);
      top = fmin(top, corner->y - margin);
      right = fmax(right, corner->x + margin);
      bottom = fmax(bottom, corner->y + margin);
   }
   if (observer && observer->only_one) {
      left = right = observer->x;
      top = bottom = observer->y;
   }
   left = fmin(fmax(left, shape->bounds.left), INT16_MAX);
   top = fmin(fmax(top, shape->bounds.top), INT16_MAX);

   choose_samples(&quad);
   for (int y = (int)top & ~1; y <= bottom && y < shape->bounds.bottom; y += 2) {
      for (int x = (int)left & ~1; x <= right && x < shape->bounds.right && !run->forgotten; x += 2)
         draw_quad(&quad, x, y);
   }
}
