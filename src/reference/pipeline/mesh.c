/* SPDX-License-Identifier: MIT */

/* The one part that is not ours: Mesa carries the tessellator that §11.7.1 gives as the definition.
 */

#include "compiler/shader_enums.h"
#include "reference/pipeline/run.h"
#include "tessellator/p_tessellator.h"

void
reference_mesh_init(struct reference_mesh *mesh, const struct reference_tessellation *state,
                    const float edges[4], const float inside[2])
{
   const struct pipe_tessellation_factors factors = {{edges[0], edges[1], edges[2], edges[3]},
                                                     {inside[0], inside[1]}};
   enum mesa_prim domain = state->domain == REFERENCE_ISOLINES    ? MESA_PRIM_LINES
                           : state->domain == REFERENCE_TRIANGLES ? MESA_PRIM_TRIANGLES
                                                                  : MESA_PRIM_QUADS;

   /* §11.7.2: rounding to a power of two is the compiler's work. */
   enum pipe_tess_spacing spacing =
      state->partitioning == REFERENCE_FRACTIONAL_ODD    ? PIPE_TESS_SPACING_FRACTIONAL_ODD
      : state->partitioning == REFERENCE_FRACTIONAL_EVEN ? PIPE_TESS_SPACING_FRACTIONAL_EVEN
                                                         : PIPE_TESS_SPACING_EQUAL;
   struct pipe_tessellator *tessellator =
      p_tess_init(domain, spacing, state->output == REFERENCE_TO_CLOCKWISE,
                  state->output == REFERENCE_TO_POINTS);
   struct pipe_tessellator_data data = {0};

   p_tessellate(tessellator, &factors, &data);
   *mesh = (struct reference_mesh){tessellator,  data.domain_points_u,   data.domain_points_v,
                                   data.indices, data.num_domain_points, data.num_indices};
}

void
reference_mesh_finish(struct reference_mesh *mesh)
{
   p_tess_destroy(mesh->tessellator);
}
