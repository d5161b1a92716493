/* SPDX-License-Identifier: MIT */

/* Compressed textures whose decoded copies do not all fit in WEFT_DECODED_MIB. */

#include <stdlib.h>

#include "gallium.h"
#include "util/u_draw.h"

/* The copy of each takes 5.4 MiB. */
#define TEXTURE_COUNT GALLIUM_MAX_TEXTURES

struct tour {
   struct fill fill;
   unsigned textures_per_frame;
   unsigned frames_per_step; /* then the oldest texture gives way to the next */
};

struct touring {
   struct gallium gallium;
   const struct tour *tour;
   unsigned frame;
};

static void
touring_run(struct job *job)
{
   struct touring *touring = (struct touring *)job;
   struct gallium *gallium = &touring->gallium;
   const unsigned first = touring->frame++ / touring->tour->frames_per_step;

   for (unsigned i = 0; i < touring->tour->textures_per_frame; i++) {
      gallium->pipe->set_sampler_views(gallium->pipe, PIPE_SHADER_FRAGMENT, 0, 1, TEXTURE_COUNT - 1,
                                       false, &gallium->views[(first + i) % TEXTURE_COUNT]);
      util_draw_arrays(gallium->pipe, MESA_PRIM_TRIANGLES, 0, gallium->vertex_count);

      /* Or the next draw would hide this one before it is shaded. */
      gallium_wait(gallium);
   }
}

static struct job *
touring_start(const void *workload, struct error *error)
{
   const struct tour *tour = workload;
   const struct fill fill = fill_resolve(&tour->fill);
   struct touring *touring = bench_alloc(sizeof(*touring));
   struct gallium *gallium = &touring->gallium;

   touring->tour = tour;
   gallium_init(gallium, SAMPLER_RULES_D3D10, false);
   gallium_set_fill(gallium, &fill);
   while (gallium->texture_count < TEXTURE_COUNT)
      gallium_add_noise(gallium, &fill);

   gallium->job.run = touring_run;
   gallium->job.units *= tour->textures_per_frame;
   return &gallium->job;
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
