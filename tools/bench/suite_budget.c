/* SPDX-License-Identifier: MIT */

/* Compressed textures whose decoded copies do not all fit in WEFT_DECODED_MIB. */

#include <stdlib.h>

#include "canvas.h"

/* The copy of each takes 5.4 MiB. */
#define TEXTURE_COUNT CANVAS_MAX_TEXTURES

struct tour {
   struct fill fill;
   unsigned textures_per_frame;
   unsigned frames_per_step; /* then the oldest texture gives way to the next */
};

static void
touring_run(struct job *job)
{
   struct canvas *canvas = (struct canvas *)job;
   const struct tour *tour = canvas->workload;
   const unsigned first = canvas->frame++ / tour->frames_per_step;

   for (unsigned i = 0; i < tour->textures_per_frame; i++) {
      canvas->bind_texture(canvas, (first + i) % TEXTURE_COUNT);
      canvas->draw(canvas, 0, canvas->vertex_count);

      /* Or the next draw would hide this one before it is shaded. */
      canvas->wait(canvas);
   }
}

static struct job *
touring_start(const void *workload, struct error *error)
{
   const struct tour *tour = workload;
   const struct fill fill = fill_resolve(&tour->fill);
   struct canvas *canvas = canvas_create(CANVAS_WEFT, false);

   canvas_set_fill(canvas, &fill);
   while (canvas->texture_count < TEXTURE_COUNT)
      canvas->add_noise(canvas, &fill);

   canvas->workload = tour;
   canvas->job.run = touring_run;
   canvas->job.units *= tour->textures_per_frame;
   return &canvas->job;
}

static bool
with_room_for_half(struct error *error)
{
   setenv("WEFT_DECODED_MIB", "24", true);
   return true;
}

static bool
with_no_room(struct error *error)
{
   setenv("WEFT_DECODED_MIB", "0", true);
   return true;
}

static const struct contender all_fit = {"all-fit", touring_start, .isolate = bench_isolate};
static const struct contender half_fit = {"half-fit", touring_start, .isolate = with_room_for_half};
static const struct contender none_fit = {"none-fit", touring_start, .isolate = with_no_room};

static const struct tour few = {{PIPE_FORMAT_BPTC_RGBA_UNORM, FILL_TRILINEAR}, 2, 1};
static const struct tour all = {{PIPE_FORMAT_BPTC_RGBA_UNORM, FILL_TRILINEAR}, TEXTURE_COUNT, ~0u};
static const struct tour bc1 = {{PIPE_FORMAT_DXT1_RGBA, FILL_TRILINEAR}, 1, ~0u};
static const struct tour bc6h = {{PIPE_FORMAT_BPTC_RGB_UFLOAT, FILL_TRILINEAR}, 1, ~0u};
static const struct tour bc7 = {{PIPE_FORMAT_BPTC_RGBA_UNORM, FILL_TRILINEAR}, 1, ~0u};

/* clang-format off */
static const struct benchmark budget[] = {
   {"budget-few", "budget", "Past the budget: two of eight BC7 textures, one new each frame",
    "pixel", &few, {&all_fit, &half_fit}},
   {"budget-all", "budget", "Past the budget: all eight in each frame",
    "pixel", &all, {&all_fit, &half_fit}},
   {"no-copy-bc1", "budget", "BC1 with no decoded copy", "pixel", &bc1, {&all_fit, &none_fit}},
   {"no-copy-bc6h", "budget", "BC6H with no decoded copy", "pixel", &bc6h, {&all_fit, &none_fit}},
   {"no-copy-bc7", "budget", "BC7 with no decoded copy", "pixel", &bc7, {&all_fit, &none_fit}},
};
/* clang-format on */

BENCH_SUITE(budget)
