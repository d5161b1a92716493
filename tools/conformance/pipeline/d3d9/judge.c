/* SPDX-License-Identifier: MIT */

/* Has the driver and the reference draw a scene, and compares what they leave. */

#include <stdlib.h>
#include <string.h>
#include <weft/weft.h>

#include "scene.h"

struct trial9 {
   struct scene9 *scene;
   struct results9 results;
   struct reference_d3d9_program *programs[2];
   struct reference_surface before[SCENE9_DEPTH + 1], after[SCENE9_DEPTH + 1];
   struct reference_surface resolved[2][SCENE9_DEPTH + 1];
};

static void
describe_states(FILE *stream, const uint32_t *states, const uint32_t *defaults, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (states[i] != defaults[i])
         fprintf(stream, states[i] <= 0xffff ? " %u=%u" : " %u=0x%x", i, states[i]);
   }
   fputc('\n', stream);
}

/* States go by their numbers, and only where they differ from the defaults. */
static void
describe(FILE *stream, const struct scene9 *scene)
{
   const struct reference_d3d9_state *state = &scene->state;
   const struct reference_viewport *view = &state->viewport;
   static struct reference_d3d9_state defaults;

   reference_d3d9_state_init(&defaults, 0, 0);
   fprintf(stream, "%ux%u with %u samples; viewport %g,%g %gx%g from %g to %g; targets",
           scene->width, scene->height, scene->samples, view->x, view->y, view->width, view->height,
           view->min_depth, view->max_depth);
   for (unsigned i = 0; i <= SCENE9_DEPTH; i++)
      fprintf(stream, " %s", scene->targets[i].format ? scene9_format(scene, i)->name : "-");

   fputs("\nelements, by usage and index, with type and method:", stream);
   for (const D3DDDIVERTEXELEMENT *at = state->elements;
        at < state->elements + state->element_count; at++)
      fprintf(stream, " %u.%u %s/%u", at->Usage, at->UsageIndex,
              at->Type == D3DDECLTYPE_UNUSED ? "-" : reference_d3d9_element_format(at->Type)->name,
              at->Method);
   fprintf(stream, "\n%s%s", scene->texts[REFERENCE_VERTEX_STAGE],
           scene->texts[REFERENCE_PIXEL_STAGE]);

   for (unsigned i = 0; i < SCENE9_SAMPLERS; i++) {
      const struct reference_texture *texture = state->textures[i];
      if (texture)
         fprintf(stream, "texture %u: %s, kind %u, %u levels, %s\n", i, texture->format->name,
                 texture->kind, texture->level_count,
                 reference_filter_name(state->samplers[i].min));
      if (i < REFERENCE_D3D9_STAGES &&
          memcmp(state->stages[i], defaults.stages[i], sizeof(state->stages[i])) != 0) {
         fprintf(stream, "stage %u:", i);
         describe_states(stream, state->stages[i], defaults.stages[i], D3DDDITSS_CONSTANT + 1);
      }
   }
   for (unsigned i = 0; i < state->light_count; i++)
      fprintf(stream, "light %u is of type %u\n", i, state->lights[i].Type);
   for (const struct pass9 *pass = scene->passes; pass < scene->passes + scene->pass_count;
        pass++) {
      if (pass->draw.sides)
         fprintf(stream, "a patch of %u sides, with %g, %g, %g and %g segments, in place of ",
                 pass->draw.sides, pass->draw.segments[0], pass->draw.segments[1],
                 pass->draw.segments[2], pass->draw.segments[3]);
      fprintf(stream, "%u %sprimitives of type %u, with render states", pass->draw.primitive_count,
              pass->draw.indexed ? "indexed " : "", pass->draw.type);
      describe_states(stream, pass->render, defaults.render, SCENE9_RENDER_STATES);
   }
}

static bool
decode_shaders(struct trial9 *trial, struct error *error)
{
   for (unsigned kind = 0; kind < 2; kind++) {
      const char *text = trial->scene->texts[kind], *refusal;
      size_t size_B;
      if (!*text)
         continue;

      UINT *tokens = weft_assemble(text, &size_B);
      if (!tokens)
         return error_set(error, "%s", weft_last_error());
      trial->programs[kind] = reference_d3d9_program_create(tokens, size_B / 4, &refusal);
      free(tokens);
      if (!trial->programs[kind])
         return error_set(error, "the reference refuses a shader: %s", refusal);
   }
   trial->scene->state.vertex.program = trial->programs[REFERENCE_VERTEX_STAGE];
   trial->scene->state.pixel.program = trial->programs[REFERENCE_PIXEL_STAGE];
   return true;
}

static bool
start_surface(const struct scene9 *scene, unsigned target, struct reference_surface *surface)
{
   const D3DDDIARG_CLEAR *clear = &scene->clear;
   struct reference_word value[4] = {reference_float(clear->FillDepth),
                                     reference_exact(clear->FillStencil)};

   *surface = (struct reference_surface){scene9_format(scene, target), scene->width, scene->height,
                                         1, scene->samples};
   if (!reference_surface_init(surface, scene->samples > 1 ? NULL : scene->targets[target].texels))
      return false;

   if (target != SCENE9_DEPTH)
      reference_d3d9_colour(clear->FillColor, value);
   if (scene->samples > 1)
      reference_surface_clear(surface, value);
   return true;
}

static bool
resolve(struct reference_surface *resolved, const struct reference_surface *surface, bool is_depth)
{
   *resolved = *surface;
   resolved->samples = 1;
   if (!reference_surface_init(resolved, NULL))
      return false;
   if (is_depth)
      reference_d3d9_resolve_depth(resolved, surface);
   else
      reference_resolve(resolved, surface);
   return true;
}

static bool
draw_reference(struct trial9 *trial, struct reference_counts *counts)
{
   struct scene9 *scene = trial->scene;

   for (unsigned i = 0; i <= SCENE9_DEPTH; i++) {
      if (!scene->targets[i].format)
         continue;
      if (!start_surface(scene, i, &trial->before[i]) || !start_surface(scene, i, &trial->after[i]))
         return false;
      *(i == SCENE9_DEPTH ? &scene->state.depth : &scene->state.targets[i]) = &trial->after[i];
   }
   for (unsigned i = 0; i < scene->pass_count; i++) {
      memcpy(scene->render, scene->passes[i].render, sizeof(scene->state.render));
      if (!reference_d3d9_draw(&scene->state, &scene->passes[i].draw, counts))
         return false;
   }
   for (unsigned i = 0; i < SCENE9_DEPTH + (scene->resolves_depth ? 1u : 0) && scene->samples > 1;
        i++) {
      if (scene->targets[i].format &&
          (!resolve(&trial->resolved[0][i], &trial->before[i], i == SCENE9_DEPTH) ||
           !resolve(&trial->resolved[1][i], &trial->after[i], i == SCENE9_DEPTH)))
         return false;
   }
   return true;
}

/* Direct3D 9 cannot read single samples. Those of depth show in the colours and in the count. */
static bool
judge(struct attempt *attempt, struct trial9 *trial, struct error *error)
{
   static const char *const names[] = {"target 0", "target 1", "target 2", "target 3", "depth"};
   struct scene9 *scene = trial->scene;
   struct reference_counts counts = {0};
   bool resolved = scene->samples > 1;

   if (attempt->explanation)
      describe(attempt->explanation, scene);
   if (!decode_shaders(trial, error) || !rig9_draw(scene, &trial->results, error))
      return false;
   attempt->skipped = trial->results.skipped;
   if (attempt->skipped)
      return true;

   scene->state.observer = attempt->observer;
   if (!draw_reference(trial, &counts))
      return error_no_memory(error);

   for (unsigned i = 0; i < SCENE9_DEPTH + 1u - (resolved && !scene->resolves_depth); i++) {
      const struct check check = {names[i], resolved ? &trial->resolved[1][i] : &trial->after[i],
                                  resolved ? &trial->resolved[0][i] : &trial->before[i], true};
      if (scene->targets[i].format &&
          !check_texels(attempt, &check, trial->results.texels[i], error))
         return false;
   }
   check_count(attempt, "the number of samples that passed", counts.low[REFERENCE_SAMPLES_PASSED],
               counts.undecided ? UINT64_MAX : counts.high[REFERENCE_SAMPLES_PASSED],
               trial->results.samples_passed);
   return true;
}

bool
scene9_judge(struct attempt *attempt, struct error *error)
{
   struct trial9 *trial = calloc(1, sizeof(*trial));
   if (!trial)
      return error_no_memory(error);

   trial->scene = scene9_create(attempt);
   bool drawn = trial->scene ? judge(attempt, trial, error) : error_no_memory(error);

   for (unsigned i = 0; i <= SCENE9_DEPTH; i++) {
      reference_surface_finish(&trial->before[i]);
      reference_surface_finish(&trial->after[i]);
   }
   for (unsigned i = 0; i < 2 * (SCENE9_DEPTH + 1); i++)
      reference_surface_finish(&trial->resolved[i % 2][i / 2]);
   reference_d3d9_program_destroy(trial->programs[0]);
   reference_d3d9_program_destroy(trial->programs[1]);
   free(trial->scene);
   free(trial);
   return drawn;
}
