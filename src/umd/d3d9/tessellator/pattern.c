/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/tessellator/pattern.h"

#include <math.h>

#include "compiler/shader_enums.h"
#include "tessellator/p_tessellator.h"

static bool
resize(struct d3d9_pattern *pattern, unsigned points, unsigned indices)
{
   return util_dynarray_resize(&pattern->points, struct d3d9_domain_point, points) &&
          util_dynarray_resize(&pattern->indices, uint32_t, indices);
}

static uint32_t *
put_triangle(uint32_t *indices, uint32_t a, uint32_t b, uint32_t c)
{
   memcpy(indices, (uint32_t[]){a, b, c}, sizeof(uint32_t[3]));
   return indices + 3;
}

/* Row by row, which is the order of a presampled map. A triangle's rows get ever shorter. */
static bool
make_grid(struct d3d9_pattern *pattern, unsigned columns, unsigned rows, bool is_triangle)
{
   if (is_triangle ? !resize(pattern, (rows + 1) * (rows + 2) / 2, 3 * rows * rows)
                   : !resize(pattern, (rows + 1) * (columns + 1), 6 * rows * columns))
      return false;

   struct d3d9_domain_point *points = pattern->points.data;
   uint32_t *indices = pattern->indices.data, at = 0;

   for (unsigned row = 0; row <= rows; row++) {
      const unsigned cells = is_triangle ? columns - row : columns;

      for (unsigned column = 0; column <= cells; column++, at++) {
         const uint32_t below = at + cells + 1;

         points[at] = (struct d3d9_domain_point){(double)column / columns, (double)row / rows};
         if (row == rows || column == cells)
            continue;

         indices = put_triangle(indices, at, at + 1, below);
         if (!is_triangle || column + 1 < cells)
            indices = put_triangle(indices, at + 1, below + 1, below);
      }
   }
   return true;
}

static double
snap(double place, float segments)
{
   return round(place * segments) / segments;
}

/* The fixed tessellator works in 16 bits, which would open cracks beside a grid. */
static struct d3d9_domain_point
snap_to_edge(const struct d3d9_division *division, double u, double v)
{
   const float *segments = division->segments;

   if (v == 0)
      u = snap(u, segments[0]);
   else if (u == 0)
      v = snap(v, segments[division->sides - 1]);
   else if (division->sides == 3 && u + v == 1)
      return (struct d3d9_domain_point){snap(u, segments[1]), snap(v, segments[1])};
   else if (u == 1)
      v = snap(v, segments[1]);
   else if (v == 1)
      u = snap(u, segments[2]);
   return (struct d3d9_domain_point){u, v};
}

static bool
make_rings(struct d3d9_pattern *pattern, struct d3d9_division division)
{
   const bool is_triangle = division.sides == 3;
   struct pipe_tessellator **fixed = &pattern->fixed[is_triangle][division.is_continuous];
   struct pipe_tessellation_factors factors = {0};
   struct pipe_tessellator_data data;

   if (!*fixed) {
      *fixed = p_tess_init(is_triangle ? MESA_PRIM_TRIANGLES : MESA_PRIM_QUADS,
                           division.is_continuous ? PIPE_TESS_SPACING_FRACTIONAL_ODD
                                                  : PIPE_TESS_SPACING_EQUAL,
                           true, false);
   }
   if (!*fixed)
      return false;

   /* Its edges start with the one where u is 0. The inside is as fine as the finest edge. */
   for (unsigned i = 0; i < division.sides; i++) {
      float *inside = &factors.inner_tf[is_triangle ? 0 : i % 2];

      division.segments[i] = MIN2(division.segments[i], D3D9_MAX_TESSELLATION_LEVEL);
      factors.outer_tf[(i + 1) % division.sides] = division.segments[i];
      *inside = MAX2(*inside, division.segments[i]);
   }
   p_tessellate(*fixed, &factors, &data);
   if (!resize(pattern, data.num_domain_points, data.num_indices))
      return false;

   struct d3d9_domain_point *points = pattern->points.data;

   memcpy(pattern->indices.data, data.indices, pattern->indices.size);
   for (unsigned i = 0; i < data.num_domain_points; i++) {
      points[i] = (struct d3d9_domain_point){data.domain_points_u[i], data.domain_points_v[i]};
      if (!division.is_continuous)
         points[i] = snap_to_edge(&division, points[i].u, points[i].v);
   }
   return true;
}

bool
d3d9_pattern_divide(struct d3d9_pattern *pattern, struct d3d9_division division)
{
   const struct d3d9_division *old = &pattern->division;
   float *segments = division.segments;
   bool is_same = old->sides == division.sides && old->is_continuous == division.is_continuous;

   for (unsigned i = 0; i < division.sides; i++) {
      segments[i] = segments[i] > 1 ? MIN2(segments[i], D3D9_MAX_SEGMENTS) : 1;
      if (!division.is_continuous)
         segments[i] = floorf(segments[i]);
      is_same &= segments[i] == old->segments[i];
   }
   if (is_same)
      return true;

   const bool is_grid = !division.is_continuous && segments[0] == segments[2] &&
                        segments[1] == segments[division.sides == 4 ? 3 : 0];
   const bool made = is_grid ? make_grid(pattern, segments[0], segments[1], division.sides == 3)
                             : make_rings(pattern, division);

   pattern->division = made ? division : (struct d3d9_division){0};
   return made;
}

void
d3d9_pattern_fini(struct d3d9_pattern *pattern)
{
   for (unsigned i = 0; i < 4; i++) {
      if (pattern->fixed[i / 2][i % 2])
         p_tess_destroy(pattern->fixed[i / 2][i % 2]);
   }
   util_dynarray_fini(&pattern->points);
   util_dynarray_fini(&pattern->indices);
}
