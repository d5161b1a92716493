/* SPDX-License-Identifier: MIT */

/* What a draw costs where the sampler has nothing to win. */

#include "canvas.h"

/* Triangles of 32 pixels, so that the calls outweigh the rasterizer. */
static const struct fill cells = {PIPE_FORMAT_NONE, .cell_px = 8};

static const bool without_changes = false, with_changes = true;

static const struct canvas_shader tint_shader = {
   "FRAG\n"
   "DCL OUT[0], COLOR\n"
   "DCL CONST[0][0]\n"
   "MOV OUT[0], CONST[0][0]\n"
   "END\n",

   "ps_4_0\n"
   "dcl_constantbuffer cb0[1], immediateIndexed\n"
   "dcl_output o0.xyzw\n"
   "mov o0.xyzw, cb0[0].xyzw\n"
   "ret\n",
};

static void
draws_run(struct job *job)
{
   struct canvas *canvas = (struct canvas *)job;
   const bool *changes_state = canvas->workload;

   for (unsigned draw = 0; draw < canvas->vertex_count / 3; draw++) {
      if (*changes_state || draw == 0) {
         canvas->set_constant(canvas, (float[]){(float)(draw % 256) / 255, 0.5f, 1, 1});
         canvas->set_mode(canvas, draw % 2 ? CANVAS_PLAIN : CANVAS_RED_ONLY);
      }
      canvas->draw(canvas, 3 * draw, 3);
   }
   canvas->wait(canvas);
}

static struct job *
draws_start(const bool *changes_state, enum canvas_kind kind)
{
   struct canvas *canvas = canvas_create(kind, false);

   canvas_set_fill(canvas, &cells);
   canvas->set_shader(canvas, 1, &tint_shader);
   canvas->bind_shader(canvas, 1);
   canvas->workload = changes_state;
   canvas->job.run = draws_run;
   canvas->job.units = canvas->vertex_count / 3.0;
   return &canvas->job;
}

static struct job *
draws_on_stock(const void *workload, struct error *error)
{
   return draws_start(workload, CANVAS_STOCK);
}

static struct job *
draws_on_weft(const void *workload, struct error *error)
{
   return draws_start(workload, CANVAS_WEFT);
}

static struct job *
draws_on_weft_gl(const void *workload, struct error *error)
{
   return draws_start(workload, CANVAS_WEFT_GL);
}

static const struct contender stock = {"stock", draws_on_stock};
static const struct contender weft = {"weft", draws_on_weft, .isolate = bench_isolate};
static const struct contender weft_gl = {"weft-gl", draws_on_weft_gl};

static const struct benchmark untextured[] = {
   {"plain-draws",
    "untextured",
    "One small triangle a draw",
    "draw",
    &without_changes,
    {&stock, &weft, &weft_gl}},
   {"plain-changes",
    "untextured",
    "The same, with new state each draw",
    "draw",
    &with_changes,
    {&stock, &weft, &weft_gl}},
};

BENCH_SUITE(untextured)
