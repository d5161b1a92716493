/* SPDX-License-Identifier: MIT */

/* How finely to divide: "Adaptive Tessellation", on the page "Tessellation". */

#include "umd/d3d9/tessellator/tessellator.h"

static double
level_of_vertex(const struct d3d9_device *device, const struct d3d9_declaration *declaration,
                const d3d9_vector *vertex, double segments)
{
   const int position = d3d9_find_element(declaration, SM1_USAGE_POSITION);
   const int factor = d3d9_find_element(declaration, SM1_USAGE_TESSFACTOR);
   double depth = 0;

   for (unsigned c = 0; c < 4 && position >= 0; c++)
      depth += (double)vertex[position][c] * d3d9_render_float(device, D3DDDIRS_ADAPTIVETESS_X + c);
   return segments * (factor < 0 ? 1 : vertex[factor][0]) / depth;
}

static double
bound(const struct d3d9_device *device, D3DDDIRENDERSTATETYPE state)
{
   return MAX2(d3d9_render_float(device, state), 1);
}

/* What lies behind the eye, or at it, gets the finest level. */
static double
clamp_level(const struct d3d9_device *device, double level)
{
   const double finest = bound(device, D3DDDIRS_MAXTESSELLATIONLEVEL);

   return MAX2(level >= 0 && level < finest ? level : finest,
               bound(device, D3DDDIRS_MINTESSELLATIONLEVEL));
}

struct d3d9_division
d3d9_division_of(const struct d3d9_device *device, const struct d3d9_declaration *declaration,
                 unsigned sides, const d3d9_vector *const *corners, const float *segments)
{
   const uint32_t *render = device->state.render;
   struct d3d9_division division = {sides,
                                    render[D3DDDIRS_PATCHEDGESTYLE] == D3DPATCHEDGE_CONTINUOUS};

   memcpy(division.segments, segments, sides * sizeof(*segments));
   for (unsigned i = 0; i < sides && render[D3DDDIRS_ENABLEADAPTIVETESSELLATION]; i++) {
      const double sum =
         level_of_vertex(device, declaration, corners[i], segments[i]) +
         level_of_vertex(device, declaration, corners[(i + 1) % sides], segments[i]);

      division.segments[i] = fmin(clamp_level(device, sum / 2), D3D9_MAX_TESSELLATION_LEVEL);
   }
   return division;
}

/* "Displacement Mapping": these states count even while tessellation is not adaptive. */
float
d3d9_coarseness(const struct d3d9_device *device, const struct d3d9_declaration *declaration,
                const d3d9_vector *vertex)
{
   const double level = level_of_vertex(device, declaration, vertex,
                                        d3d9_render_float(device, D3DDDIRS_PATCHSEGMENTS));

   return bound(device, D3DDDIRS_MAXTESSELLATIONLEVEL) / clamp_level(device, level);
}
