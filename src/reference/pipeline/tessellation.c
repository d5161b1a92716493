/* SPDX-License-Identifier: MIT */

/* Chapters 10 to 12. §11.7.9 allows any order of primitives; this is the tessellator's own. */

#include <stdlib.h>

#include "reference/pipeline/run.h"

/* Returns false for a factor that is undecided. */
static bool
read_factor(const struct reference_shader *hull, const struct reference_vertex *constants,
            enum reference_name name, float *factor)
{
   int at = reference_find_name(hull->outputs[0], name);
   struct reference_span span =
      reference_span_of(at < 0 ? reference_exact(0) : constants->registers[at / 4][at % 4]);

   *factor = span.ideal;
   return span.low > span.high || (span.low == span.high && !span.nan);
}

/* §10.10 */
static bool
read_factors(const struct reference_shader *hull, const struct reference_vertex *constants,
             float edges[4], float inside[2])
{
   if (hull->tessellation.domain == REFERENCE_ISOLINES)
      return read_factor(hull, constants, REFERENCE_LINE_DENSITY, &edges[0]) &&
             read_factor(hull, constants, REFERENCE_LINE_DETAIL, &edges[1]);

   bool quad = hull->tessellation.domain == REFERENCE_QUADS, decided = true;
   unsigned first = quad ? REFERENCE_QUAD_FACTORS : REFERENCE_TRIANGLE_FACTORS, sides = 3 + quad;
   for (unsigned i = 0; i < sides + 1 + quad; i++)
      decided &=
         read_factor(hull, constants, first + i, i < sides ? &edges[i] : &inside[i - sides]);
   return decided;
}

static void
shade_mesh(struct reference_run *run, const struct reference_mesh *mesh,
           const struct reference_invocation *hull)
{
   const struct reference_tessellation *state =
      &run->pipeline->stages[REFERENCE_HULL_STAGE].shader->tessellation;
   unsigned size = state->output < REFERENCE_TO_CLOCKWISE ? state->output : 3;
   unsigned count = size == 1 ? mesh->point_count : mesh->index_count;
   struct reference_invocation points[3];

   reference_count(run, REFERENCE_DOMAIN_INVOCATIONS, mesh->point_count, count);
   for (unsigned i = 0; i < count && !run->forgotten; i++) {
      unsigned point = size == 1 ? i : mesh->indices[i];
      float u = mesh->u[point], v = mesh->v[point];

      /* §11.7.14: these are 16-bit fractions, so the third is exact. */
      points[i % size] = (struct reference_invocation){
         .inputs = hull->control_points,
         .input_count = REFERENCE_CONTROL_POINTS,
         .patch = &hull->outputs,
         .primitive_id = hull->primitive_id,
         .domain = {reference_float(u), reference_float(v),
                    reference_float(state->domain == REFERENCE_TRIANGLES ? 1 - u - v : 0)},
      };
      reference_invoke(run, REFERENCE_DOMAIN_STAGE,
                       &(struct reference_batch){.invocations = &points[i % size], .count = 1});

      /* §11.7.9.1: each primitive has its patch's ID. */
      if (i % size == size - 1)
         reference_shade_geometry(run,
                                  &(struct reference_primitive){
                                     {&points[0].outputs, &points[1].outputs, &points[2].outputs},
                                     size,
                                     hull->primitive_id,
                                  });
   }
}

void
reference_tessellate(struct reference_run *run, const struct reference_vertex *control_points,
                     unsigned count, uint32_t id)
{
   const struct reference_shader *shader = run->pipeline->stages[REFERENCE_HULL_STAGE].shader;
   struct reference_invocation hull = {control_points, count, .primitive_id = id};
   float edges[4] = {0}, inside[2] = {0};

   hull.control_points = calloc(REFERENCE_CONTROL_POINTS, sizeof(*hull.control_points));
   if (!hull.control_points) {
      run->no_memory = run->forgotten = true;
      return;
   }

   reference_invoke(run, REFERENCE_HULL_STAGE,
                    &(struct reference_batch){.invocations = &hull, .count = 1});
   reference_count(run, REFERENCE_HULL_INVOCATIONS, 1, 1);

   if (read_factors(shader, &hull.outputs, edges, inside)) {
      struct reference_mesh mesh;
      reference_mesh_init(&mesh, &shader->tessellation, edges, inside);
      shade_mesh(run, &mesh, &hull);
      reference_mesh_finish(&mesh);
   } else {
      reference_forget(run);
   }
   free(hull.control_points);
}
