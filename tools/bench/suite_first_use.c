/* SPDX-License-Identifier: MIT */

/* Creating a pixel shader and its first draw, which translates it or finds it in the disk cache. */

#include <stdlib.h>

#include "canvas.h"

#define VARIANT_COUNT 5
#define VIEWPORT_PX   8

struct first_use {
   struct job job;
   struct fill fills[VARIANT_COUNT];
   struct canvas *contexts[VARIANT_COUNT];
   bool cold;
   float scale;
};

static const struct fill variants[VARIANT_COUNT] = {
   {FILL_RGBA8, FILL_BILINEAR, .size = {64}},
   {FILL_RGBA8, FILL_TRILINEAR, .size = {64}},
   {FILL_RGBA8, FILL_ANISOTROPIC, .size = {64}},
   {PIPE_FORMAT_R16G16B16A16_FLOAT, FILL_TRILINEAR, .size = {64}},
   {PIPE_FORMAT_Z32_FLOAT, FILL_BILINEAR, SAMPLER_REDUCTION_COMPARISON, .size = {64}},
};

/* A new shader object has no variants, and no cache in memory knows a new constant. */
static void
first_use_prepare(struct job *job)
{
   struct first_use *first_use = (struct first_use *)job;

   for (unsigned i = 0; i < VARIANT_COUNT; i++)
      first_use->contexts[i]->set_shader(first_use->contexts[i], 0, NULL);
   if (first_use->cold)
      first_use->scale -= 1.0f / 2048;
}

static void
first_use_run(struct job *job)
{
   struct first_use *first_use = (struct first_use *)job;

   for (unsigned i = 0; i < VARIANT_COUNT; i++) {
      canvas_set_fill_shader(first_use->contexts[i], &first_use->fills[i], first_use->scale);
      first_use->contexts[i]->job.run(&first_use->contexts[i]->job);
   }
}

static void
first_use_destroy(struct job *job)
{
   struct first_use *first_use = (struct first_use *)job;

   for (unsigned i = 0; i < VARIANT_COUNT; i++)
      first_use->contexts[i]->job.destroy(&first_use->contexts[i]->job);
   free(first_use);
}

static struct job *
first_use_start(const struct fill *fills, enum canvas_kind kind)
{
   struct first_use *first_use = bench_alloc(sizeof(*first_use));

   first_use->job =
      (struct job){first_use_run, first_use_destroy, first_use_prepare, .units = VARIANT_COUNT};
   first_use->cold = getenv("MESA_SHADER_CACHE_DISABLE");
   first_use->scale = 1;
   for (unsigned i = 0; i < VARIANT_COUNT; i++) {
      struct canvas *canvas = first_use->contexts[i] = canvas_create(kind, false);

      first_use->fills[i] = fill_resolve(&fills[i]);
      canvas_set_fill(canvas, &fills[i]);
      canvas->set_viewport(canvas, VIEWPORT_PX);
   }
   return &first_use->job;
}

static struct job *
start_on_stock(const void *fills, struct error *error)
{
   return first_use_start(fills, CANVAS_STOCK);
}

static struct job *
start_on_weft(const void *fills, struct error *error)
{
   return first_use_start(fills, CANVAS_WEFT);
}

static bool
without_cache(struct error *error)
{
   setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
   return true;
}

/* The race's first run, which is not timed, fills it. */
static bool
with_cache(struct error *error)
{
   unsetenv("MESA_SHADER_CACHE_DISABLE");
   setenv("WEFT_DEBUG", "compile", true);
   setenv("MESA_SHADER_CACHE_DIR", WEFT_BUILD_FOLDER "/shader-cache", true);
   return true;
}

static const struct contender stock = {"stock", start_on_stock, .isolate = without_cache};
static const struct contender stock_warm = {"stock-warm", start_on_stock, .isolate = with_cache};
static const struct contender weft = {"weft", start_on_weft, .isolate = without_cache};
static const struct contender weft_warm = {"weft-warm", start_on_weft, .isolate = with_cache};

/* clang-format off */
static const struct benchmark first_use[] = {
   {"first-use", "compile", "First use of a shader variant",
    "variant", variants, {&stock, &weft}},
   {"first-use-warm", "compile", "First use with a warm disk cache",
    "variant", variants, {&weft, &weft_warm, &stock_warm}},
};
/* clang-format on */

BENCH_SUITE(first_use)
