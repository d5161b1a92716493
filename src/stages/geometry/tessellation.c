/* SPDX-License-Identifier: MIT */

/* The hull shader, the tessellator and the domain shader (chapters 10 to 12). */

#include "compiler/shader_enums.h"
#include "tessellator/p_tessellator.h"

#include "stages/geometry/batch.h"

/* With the greatest factors, rounded up to whole vectors. */
#define MAX_DOMAIN_POINTS (65 * 65 + JIT_LANES)

static_assert(BATCH_PATCHES + 1 <= JIT_LANES, "a batch's patches are one vector");

struct tessellator {
   struct pipe_tessellator *fixed;
   unsigned mode;

   /* Neighbouring patches often have the same factors. */
   bool has_pattern;
   struct pipe_tessellation_factors factors;
   struct pipe_tessellator_data pattern;
   float domain[2][MAX_DOMAIN_POINTS];
};

void
tessellator_destroy(struct tessellator *tessellator)
{
   if (tessellator && tessellator->fixed)
      p_tess_destroy(tessellator->fixed);
   free(tessellator);
}

static bool
configure(struct batch *batch, const struct jit_shader_info *hull)
{
   static const enum mesa_prim domains[] = {
      [TESS_PRIMITIVE_TRIANGLES] = MESA_PRIM_TRIANGLES,
      [TESS_PRIMITIVE_QUADS] = MESA_PRIM_QUADS,
      [TESS_PRIMITIVE_ISOLINES] = MESA_PRIM_LINES,
   };
   static const enum pipe_tess_spacing spacings[] = {
      [TESS_SPACING_EQUAL] = PIPE_TESS_SPACING_EQUAL,
      [TESS_SPACING_FRACTIONAL_ODD] = PIPE_TESS_SPACING_FRACTIONAL_ODD,
      [TESS_SPACING_FRACTIONAL_EVEN] = PIPE_TESS_SPACING_FRACTIONAL_EVEN,
   };
   const unsigned mode =
      hull->domain << 4 | hull->spacing << 2 | hull->counterclockwise << 1 | hull->makes_points;

   if (batch->tessellator && batch->tessellator->mode == mode)
      return true;

   tessellator_destroy(batch->tessellator);
   batch->tessellator = calloc(1, sizeof(*batch->tessellator));
   if (batch->tessellator) {
      batch->tessellator->fixed = p_tess_init(domains[hull->domain], spacings[hull->spacing],
                                              !hull->counterclockwise, hull->makes_points);
      batch->tessellator->mode = batch->tessellator->fixed ? mode : 0;
   }
   batch->failed |= !batch->tessellator || !batch->tessellator->fixed;
   return !batch->failed;
}

static const struct pipe_tessellator_data *
find_pattern(struct tessellator *tessellator, const struct jit_patch *patch)
{
   struct pipe_tessellator_data *pattern = &tessellator->pattern;
   struct pipe_tessellation_factors factors = {0};

   memcpy(factors.outer_tf, patch->outer_factors, sizeof(factors.outer_tf));
   memcpy(factors.inner_tf, patch->inner_factors, sizeof(factors.inner_tf));
   if (tessellator->has_pattern &&
       !memcmp((const void *)&factors, (const void *)&tessellator->factors, sizeof(factors)))
      return pattern;

   p_tessellate(tessellator->fixed, &factors, pattern);
   memcpy(tessellator->domain[0], pattern->domain_points_u,
          pattern->num_domain_points * sizeof(float));
   memcpy(tessellator->domain[1], pattern->domain_points_v,
          pattern->num_domain_points * sizeof(float));
   tessellator->factors = factors;
   tessellator->has_pattern = true;
   return pattern;
}

/* The control points are one primitive of a mesh. */
static void
shade_domain(struct batch *batch, const struct jit_patch *patch, const struct mesh *points)
{
   const struct jit_shader_info *hull = batch->draw->programs[PIPE_SHADER_TESS_CTRL].info;
   const struct program *program = &batch->draw->programs[PIPE_SHADER_TESS_EVAL];
   const struct pipe_tessellator_data *pattern = find_pattern(batch->tessellator, patch);
   const unsigned count = pattern->num_domain_points;
   const unsigned size = hull->makes_points ? 1 : hull->domain == TESS_PRIMITIVE_ISOLINES ? 2 : 3;
   uint32_t offsets_B[MAX_PRIMITIVE_VERTICES][JIT_LANES];
   struct jit_vertex_call call = shade_call(batch, program, count);

   for (unsigned i = 0; i < program->info->input_vertices; i++) {
      const unsigned point = MIN2(i, points->size - 1);

      offsets_B[i][0] = (points->indices ? points->indices[point] : point) * points->vertex_B;
   }

   call.inputs = points->vertices;
   call.input_offsets_B = offsets_B;
   call.ids = points->ids;
   call.patch = patch;
   call.domain[0] = batch->tessellator->domain[0];
   call.domain[1] = batch->tessellator->domain[1];
   call.outputs = shade_outputs(batch, PIPE_SHADER_TESS_EVAL,
                                (size_t)align(count, JIT_LANES) * program->vertex_B);
   if (!call.outputs || !count)
      return;

   jit_run(program->code, &call);
   batch->binned.counts.pipeline.ds_invocations += count;
   shade_primitives(batch, &(struct mesh){call.outputs, program->vertex_B, count, size,
                                          pattern->num_indices / size, pattern->indices,
                                          points->ids, true});
}

void
tessellate(struct batch *batch, const struct mesh *patches)
{
   const struct program *program = &batch->draw->programs[PIPE_SHADER_TESS_CTRL];
   const struct jit_shader_info *hull = program->info;
   uint32_t offsets_B[MAX_PRIMITIVE_VERTICES][JIT_LANES];
   struct jit_vertex_call call = shade_call(batch, program, patches->count);

   for (unsigned lane = 0; lane < JIT_LANES; lane++) {
      const uint32_t *indices =
         &patches->indices[(size_t)MIN2(lane, patches->count - 1) * patches->size];

      for (unsigned i = 0; i < hull->input_vertices; i++)
         offsets_B[i][lane] = indices[MIN2(i, patches->size - 1)] * patches->vertex_B;
   }

   call.inputs = patches->vertices;
   call.input_offsets_B = offsets_B;
   call.ids = patches->ids;
   call.lane_B =
      sizeof(struct jit_patch) + (hull->outputs ? hull->output_vertices * program->vertex_B : 0);
   call.outputs = shade_outputs(batch, PIPE_SHADER_TESS_CTRL, (size_t)JIT_LANES * call.lane_B);
   if (!configure(batch, hull) || batch->failed)
      return;

   jit_run(program->code, &call);
   batch->binned.counts.pipeline.hs_invocations += patches->count;

   for (size_t i = 0; i < patches->count && !batch->failed; i++) {
      const struct jit_patch *patch = (const struct jit_patch *)(call.outputs + i * call.lane_B);
      struct mesh points = *patches;

      points.indices += i * patches->size;
      if (hull->outputs)
         points = (struct mesh){(const uint8_t *)(patch + 1), program->vertex_B,
                                .size = hull->output_vertices};
      points.ids = &patches->ids[i];
      shade_domain(batch, patch, &points);
   }
}
