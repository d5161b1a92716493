/* SPDX-License-Identifier: MIT */

/* What the Direct3D drivers cost. libweft.so has its own Mesa, so it gets its own process. */

#include <stdlib.h>

#include "canvas.h"
#include "ddi.h"
#include "gl.h"

static bool
sample_with_stock(struct error *error)
{
   setenv("WEFT_DEBUG", "stock", true);
   return true;
}

/* For one thread, and for two. */
#define CONTENDERS(name, start, isolate) \
   {                                     \
      {name, start, 0, isolate},         \
      {                                  \
         name, start, 2, isolate         \
      }                                  \
   }

static const struct contender stock[] = CONTENDERS("stock", canvas_fill_on_stock, bench_isolate);
static const struct contender weft_gl[] =
   CONTENDERS("weft-gl", canvas_fill_on_weft_gl, bench_isolate);
static const struct contender d3d10[] = CONTENDERS("d3d10", ddi_d3d10_start, bench_isolate);
static const struct contender d3d10_stock[] =
   CONTENDERS("d3d10-stock", ddi_d3d10_start, sample_with_stock);
static const struct contender d3d9 = {"d3d9", ddi_d3d9_start, 0, bench_isolate};
static const struct contender gl_stock = {"gl-stock", gl_start, 0, gl_choose_stock};

static const struct fill trilinear = {FILL_RGBA8, FILL_TRILINEAR};
static const struct fill small_draws = {FILL_RGBA8, FILL_TRILINEAR, .cell_px = 8,
                                        .small_draws = true};

/* clang-format off */
static const struct benchmark driver[] = {
   {"ddi-overhead", "ddi", "Fill through the DDI with stock's sampler",
    "pixel", &trilinear, {&stock[0], &d3d10_stock[0]}},
   {"ddi-overhead-2", "ddi", "Fill through the DDI with stock's sampler, two threads",
    "pixel", &trilinear, {&stock[1], &d3d10_stock[1]}, BENCH_WALL_TIME},
   {"ddi-fill", "ddi", "Fill through the DDI",
    "pixel", &trilinear, {&stock[0], &d3d10[0], &weft_gl[0]}},
   {"ddi-fill-2", "ddi", "Fill through the DDI, two threads",
    "pixel", &trilinear, {&stock[1], &d3d10[1], &weft_gl[1]}, BENCH_WALL_TIME},
   {"d3d9-fill", "ddi", "Fill through Direct3D 9's DDI",
    "pixel", &trilinear, {&d3d10[0], &d3d9}},
   {"small-draws", "ddi", "Draws of 64 pixels, with a sampler change between them",
    "draw", &small_draws, {&gl_stock, &d3d10[0]}},
};
/* clang-format on */

BENCH_SUITE(driver)
