/* SPDX-License-Identifier: MIT */

/*
 * A texel for each pixel, which llvmpipe draws in 8-bit arithmetic on its linear path. That needs a
 * rectangle, RGBA8 throughout, one mip level, no depth buffer, and a shader that only samples.
 */

#include "canvas.h"

struct sprite {
   struct fill fill;
   enum canvas_mode mode;
};

static struct job *
start(const struct sprite *sprite, enum canvas_kind kind)
{
   struct canvas *canvas = canvas_create(kind, false);

   canvas_set_fill(canvas, &sprite->fill);
   canvas->set_mode(canvas, sprite->mode);
   return &canvas->job;
}

static struct job *
start_on_stock(const void *sprite, struct error *error)
{
   return start(sprite, CANVAS_STOCK);
}

static struct job *
start_on_weft(const void *sprite, struct error *error)
{
   return start(sprite, CANVAS_WEFT);
}

static const struct contender stock = {"stock", start_on_stock, BENCH_DEFAULT_THREADS,
                                       bench_isolate};
static const struct contender weft = {"weft", start_on_weft, BENCH_DEFAULT_THREADS, bench_isolate};

/* clang-format off */
#define ROW(name, title, filter, mode)                                                         \
   {name, "linear", title, "pixel",                                                            \
    &(const struct sprite){{FILL_RGBA8, filter, .address = SAMPLER_ADDRESS_CLAMP,              \
                            .texels_per_pixel = 1, .flat = true}, mode},                       \
    {&stock, &weft}, BENCH_WALL_TIME}

static const struct benchmark linear[] = {
   ROW("linear-copy", "A 1:1 copy, point", FILL_POINT, CANVAS_PLAIN),
   ROW("linear-blend", "A 1:1 blend, point", FILL_POINT, CANVAS_BLENDED),
   ROW("linear-copy-bilinear", "A 1:1 copy, bilinear", FILL_BILINEAR, CANVAS_PLAIN),
   ROW("linear-blend-bilinear", "A 1:1 blend, bilinear", FILL_BILINEAR, CANVAS_BLENDED),
};
/* clang-format on */

BENCH_SUITE(linear)
