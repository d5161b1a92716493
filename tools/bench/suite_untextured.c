/* SPDX-License-Identifier: MIT */

/* What the virtual GPU's layer costs where its sampler has nothing to win: draws with no texture.
 */

#include "gallium.h"
#include "util/u_draw.h"

/* Triangles of 32 pixels, so that the calls outweigh the rasterizer. */
static const struct fill cells = {PIPE_FORMAT_NONE, .cell_px = 8};

static const bool without_changes = false, with_changes = true;

struct draws {
   struct gallium gallium;
   bool changes_state;
};

static void
change_state(struct gallium *gallium, unsigned draw)
{
   const float tint[4] = {(float)(draw % 256) / 255, 0.5f, 1, 1};
   const struct pipe_constant_buffer constants = {.user_buffer = tint, .buffer_size = sizeof(tint)};
   const struct pipe_blend_state blend = {.rt[0].colormask =
                                             draw % 2 ? PIPE_MASK_RGBA : PIPE_MASK_R};

   gallium->pipe->set_constant_buffer(gallium->pipe, PIPE_SHADER_FRAGMENT, 0, false, &constants);
   cso_set_blend(gallium->cso, &blend);
}

static void
draws_run(struct job *job)
{
   struct draws *draws = (struct draws *)job;
   struct gallium *gallium = &draws->gallium;

   for (unsigned draw = 0; draw < gallium->vertex_count / 3; draw++) {
      if (draws->changes_state || draw == 0)
         change_state(gallium, draw);
      util_draw_arrays(gallium->pipe, MESA_PRIM_TRIANGLES, 3 * draw, 3);
   }
   gallium_wait(gallium);
}

static struct job *
draws_start(const bool *changes_state, enum sampler_rules rules)
{
   struct draws *draws = bench_alloc(sizeof(*draws));
   struct gallium *gallium = &draws->gallium;

   gallium_init(gallium, rules, false);
   gallium_set_fill(gallium, &cells);
   gallium_set_pixel_shader(gallium, "FRAG\n"
                                     "DCL OUT[0], COLOR\n"
                                     "DCL CONST[0][0]\n"
                                     "MOV OUT[0], CONST[0][0]\n"
                                     "END\n");
   draws->changes_state = *changes_state;
   gallium->job.run = draws_run;
   gallium->job.units = gallium->vertex_count / 3.0;
   return &gallium->job;
}

static struct job *
draws_on_stock(const void *workload, struct error *error)
{
   return draws_start(workload, SAMPLER_RULES_STOCK);
}

static struct job *
draws_on_weft(const void *workload, struct error *error)
{
   return draws_start(workload, SAMPLER_RULES_GL);
}

static const struct contender stock = {"stock", draws_on_stock};
static const struct contender weft = {"weft", draws_on_weft};

static const struct benchmark untextured[] = {
   {"plain-draws",
    "untextured",
    "One small triangle a draw",
    "draw",
    &without_changes,
    {&stock, &weft}},
   {"plain-changes",
    "untextured",
    "The same, with new state each draw",
    "draw",
    &with_changes,
    {&stock, &weft}},
};

BENCH_SUITE(untextured)
