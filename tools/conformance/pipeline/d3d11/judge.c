/* SPDX-License-Identifier: MIT */

/* Runs a scene in the reference and in the driver, and compares all that it wrote. */

#include "judge.h"

#include <stdlib.h>
#include <string.h>

#include "conformance/draw.h"
#include "rig.h"

static struct scene scene;
static struct rig rigs[3];

/* The last scene's shaders, and each image as it was at the start. */
static char texts[REFERENCE_STAGE_COUNT][SCENE_TEXT_B];
static struct reference_shader *shaders[REFERENCE_STAGE_COUNT];
static struct reference_surface starts[SCENE_IMAGES];

static bool
decode_shaders(struct error *error)
{
   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++) {
      if (strcmp(texts[stage], scene.texts[stage]) == 0)
         continue;

      reference_shader_destroy(shaders[stage]);
      shaders[stage] = NULL;
      *texts[stage] = 0;
      if (!*scene.texts[stage])
         continue;

      size_t size_B;
      const char *refusal;
      UINT *tokens = weft_assemble(scene.texts[stage], &size_B);
      if (!tokens)
         return error_set(error, "%s", weft_last_error());
      shaders[stage] = reference_shader_create(tokens, size_B / 4, &refusal);
      free(tokens);
      if (!shaders[stage])
         return error_set(error, "the reference cannot run a shader: %s", refusal);
      memcpy(texts[stage], scene.texts[stage], SCENE_TEXT_B);
   }
   return true;
}

/* §5.2.3.1: an integer channel takes the number, not its bits. */
static bool
start_surface(const struct image *image, struct reference_surface *surface)
{
   struct reference_word colour[4];

   *surface = image->surface;
   surface->counter = reference_exact(image->first_count);
   if (!reference_surface_init(surface, image->texels))
      return false;

   for (unsigned c = 0; c < 4; c++) {
      enum reference_type type = surface->format->channels[c].type;
      colour[c] = type == REFERENCE_UINT || type == REFERENCE_SINT
                     ? reference_exact((int64_t)image->clear[c])
                     : reference_float(image->clear[c]);
   }
   if (!image->texels)
      reference_surface_clear(surface, colour);
   reference_surface_drop_unmapped(surface);
   return true;
}

/* §8.9 */
static void
feed_back(const struct pass *pass, struct reference_vertex_buffer *slot,
          struct reference_draw *draw)
{
   const struct reference_surface *surface = &pass->streamed->surface;
   uint32_t *words = scene_allocate(&scene, 4 * (size_t)surface->width),
            filled_B = surface->counter.ideal;

   for (unsigned i = 0; i < surface->width; i++)
      words[i] = surface->cells[i][0].ideal;
   slot->buffer = (struct reference_buffer){words, 4 * surface->width};
   *draw = (struct reference_draw){
      .count = filled_B > slot->offset_B ? (filled_B - slot->offset_B) / slot->stride_B : 0,
      .instance_count = 1};
}

static bool
run_reference(const struct attempt *attempt, struct reference_counts *counts)
{
   for (unsigned i = 0; i < scene.image_count; i++) {
      if (!start_surface(&scene.images[i], &starts[i]) ||
          !start_surface(&scene.images[i], &scene.images[i].surface))
         return false;
   }

   enum reference_truth predicate = REFERENCE_MAYBE;
   for (unsigned i = 0; i < scene.pass_count; i++) {
      struct pass *pass = &scene.passes[i];
      struct reference_pipeline pipeline = pass->pipeline;
      struct reference_draw draw = pass->draw;

      /* §20.2. A predicate that is undecided is not used. */
      pass->predicated &= predicate != REFERENCE_MAYBE;
      if (pass->predicated && (predicate == REFERENCE_YES) == pass->predicate_value)
         continue;

      /* §17.13 */
      struct reference_depth_stencil *tests = &pipeline.merger.depth_stencil;
      const struct image *depth = (const struct image *)tests->surface;
      tests->depth_write &= depth && !depth->read_only_depth;
      tests->write_mask = depth && depth->read_only_stencil ? 0 : tests->write_mask;

      pipeline.observer = attempt->observer;
      for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++)
         pipeline.stages[stage].shader = shaders[stage];
      if (pass->streamed)
         feed_back(pass, pipeline.input.slots, &draw);
      if (!(shaders[REFERENCE_COMPUTE_STAGE] ? reference_dispatch(&pipeline, pass->groups, counts)
                                             : reference_draw(&pipeline, &draw, counts)))
         return false;
      if (i == 0 && !counts->undecided)
         predicate = reference_truth_of(counts->high[REFERENCE_SAMPLES_PASSED],
                                        !counts->low[REFERENCE_SAMPLES_PASSED]);
   }
   return true;
}

static int
compare_records(const void *a, const void *b, void *count)
{
   const struct reference_word *x = a, *y = b;

   for (unsigned i = 0; i < 4 * *(unsigned *)count; i += 4) {
      if (x[i].ideal != y[i].ideal)
         return x[i].ideal < y[i].ideal ? -1 : 1;
   }
   return 0;
}

static void
sort_records(struct reference_surface *surface, unsigned count)
{
   qsort_r(surface->cells, surface->width / count, count * sizeof(*surface->cells), compare_records,
           &count);
}

/* What ld gave for a sample is stored again, to undo its conversion. */
static void
restore_samples(struct reference_surface *actual, const uint32_t *words)
{
   for (size_t i = 0; i < 4 * reference_surface_count(actual); i++)
      actual->cells[i / 4][i % 4] = reference_exact(
         reference_store(actual->format, actual->srgb, i % 4, reference_exact(words[i])).ideal);
}

static bool
check_resolve(struct attempt *attempt, struct rig *rig, unsigned index,
              const struct reference_surface *samples, void *bytes, struct error *error)
{
   struct reference_surface resolved = *samples;

   resolved.samples = 1;
   if (!reference_surface_init(&resolved, NULL))
      return error_no_memory(error);

   reference_resolve(&resolved, samples);
   rig_read_resolved(rig, &scene.images[index], rig->images[index], bytes);
   bool read =
      driver_is_content(error) &&
      check_texels(attempt, &(struct check){"the resolve", &resolved, NULL, true}, bytes, error);
   reference_surface_finish(&resolved);
   return read;
}

static bool
check_image(struct attempt *attempt, struct rig *rig, unsigned index, void *bytes,
            struct error *error)
{
   struct image *image = &scene.images[index];
   struct reference_surface actual = image->surface, *allowed = &image->surface;
   bool multisampled = allowed->samples > 1;
   char name[32];

   snprintf(name, sizeof(name), "image %u", index);
   rig_read_image(rig, image, rig->images[index], bytes);
   if (!driver_is_content(error))
      return false;
   if (!reference_surface_init(&actual, multisampled ? NULL : bytes))
      return error_no_memory(error);

   attempt_hash(attempt, bytes,
                reference_surface_count(allowed) * (multisampled ? 16 : allowed->format->block_B));
   if (multisampled)
      restore_samples(&actual, bytes);
   if (image->counting)
      check_count(attempt, "a UAV's counter",
                  reference_is_exact(allowed->counter) ? allowed->counter.low : 0,
                  reference_is_exact(allowed->counter) ? allowed->counter.low : UINT64_MAX,
                  rig_read_counter(rig, rig->images[index]));
   if (image->unordered_records) {
      sort_records(allowed, image->stride_B / 4);
      sort_records(&actual, image->stride_B / 4);
   }
   check_surface(attempt,
                 &(struct check){name, allowed, image->unordered_records ? NULL : &starts[index],
                                 image->use <= IMAGE_DEPTH},
                 &actual);

   /* From the driver's own samples, so that nothing undecided carries over. */
   bool read = !image->resolved || check_resolve(attempt, rig, index, &actual, bytes, error);
   reference_surface_finish(&actual);
   return read && driver_is_content(error);
}

static void
check_counts(struct attempt *attempt, const struct reference_counts *allowed,
             const uint64_t *actual)
{
   static const char *const names[] = {"IAVertices",    "IAPrimitives",  "VSInvocations",
                                       "GSInvocations", "GSPrimitives",  "CInvocations",
                                       "CPrimitives",   "PSInvocations", "HSInvocations",
                                       "DSInvocations", "CSInvocations", "the occlusion count"};

   for (unsigned i = 0; i < REFERENCE_COUNTER_COUNT; i++) {
      char name[64];
      if (i < REFERENCE_PRIMITIVES_WRITTEN)
         snprintf(name, sizeof(name), "%s", names[i]);
      else
         snprintf(name, sizeof(name), "stream %u's %s",
                  (i - REFERENCE_PRIMITIVES_WRITTEN) % REFERENCE_STREAMS,
                  i < REFERENCE_PRIMITIVES_NEEDED ? "NumPrimitivesWritten"
                                                  : "PrimitivesStorageNeeded");
      if (scene.counters >> i & 1)
         check_count(attempt, name, allowed->undecided ? 0 : allowed->low[i],
                     allowed->undecided ? UINT64_MAX : allowed->high[i], actual[i]);
   }
}

static bool
judge(struct attempt *attempt, struct rig *rig, struct error *error)
{
   struct reference_counts allowed = {0};
   uint64_t counts[REFERENCE_COUNTER_COUNT] = {0};

   if (!decode_shaders(error))
      return false;
   if (!run_reference(attempt, &allowed))
      return error_no_memory(error);
   if (attempt->explanation)
      return true;
   if (!rig_draw(rig, &scene, counts, error))
      return false;

   for (unsigned i = 0; i < scene.image_count; i++) {
      if (scene.images[i].use == IMAGE_RESOURCE)
         continue;

      void *bytes = calloc(reference_surface_count(&scene.images[i].surface), 16);
      bool checked = bytes ? check_image(attempt, rig, i, bytes, error) : error_no_memory(error);
      free(bytes);
      if (!checked)
         return false;
   }
   check_counts(attempt, &allowed, counts);
   return true;
}

bool
scene_judge(struct attempt *attempt, struct error *error)
{
   scene_build(&scene, attempt);
   if (attempt->explanation)
      scene_describe(&scene, attempt->explanation);

   struct rig *rig = &rigs[scene.model == 40 ? 0 : scene.model == 41 ? 1 : 2];
   if (!rig_open(rig, scene.model, error))
      return false;

   attempt->skipped = !rig_offers(rig, &scene);
   bool drawn = attempt->skipped || judge(attempt, rig, error);

   rig_release(rig);
   for (unsigned i = 0; i < scene.image_count; i++) {
      reference_surface_finish(&scene.images[i].surface);
      reference_surface_finish(&starts[i]);
   }
   return drawn;
}

void
scene_judge_finish(void)
{
   for (unsigned i = 0; i < 3; i++)
      rig_close(&rigs[i]);
   for (unsigned stage = 0; stage < REFERENCE_STAGE_COUNT; stage++) {
      reference_shader_destroy(shaders[stage]);
      shaders[stage] = NULL;
      *texts[stage] = 0;
   }
}
