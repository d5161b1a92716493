/* SPDX-License-Identifier: MIT */

/*
 * Direct3D 9 tessellates before the vertex stage. So the CPU turns patches into vertices, which are
 * then drawn like any others. It works in doubles: two patches sum the terms of the edge that they
 * share in different orders, and the difference is lost when that is rounded to a float.
 *
 * Control points and results have one vector of four floats for each element of the declaration.
 */

#pragma once

#include <math.h>

#include "format/patch.h"
#include "umd/d3d9/emit.h"
#include "umd/d3d9/input.h"
#include "umd/d3d9/tessellator/pattern.h"

typedef float d3d9_vector[4];

/* The triangles of one call, on their way to being drawn. */
struct d3d9_mesh {
   struct d3d9_device *device;
   struct d3d9_declaration declaration;
   uint8_t lookups[SM1_SEMANTIC_COUNT];
   struct util_dynarray vertices, indices;
   unsigned vertex_count;
};

/* mesh.c */
void d3d9_mesh_init(struct d3d9_mesh *mesh, struct d3d9_device *device,
                    const struct d3d9_declaration *input, bool of_npatches);

/*
 * Adds a patch, whose points are then those of the device's pattern. The caller fills in their
 * vertices before it adds another.
 */
HRESULT d3d9_mesh_add(struct d3d9_mesh *mesh, const struct d3d9_division *division,
                      d3d9_vector **vertices);

/* Draws what is left, unless the result so far is a failure. */
HRESULT d3d9_mesh_finish(struct d3d9_mesh *mesh, HRESULT result);

/* level.c. The division that the render states make of the segments asked for each edge. */
struct d3d9_division d3d9_division_of(const struct d3d9_device *device,
                                      const struct d3d9_declaration *declaration, unsigned sides,
                                      const d3d9_vector *const *corners, const float *segments);

/* How many times coarser than the finest level a vertex is: 2 to the power of its LOD. */
float d3d9_coarseness(const struct d3d9_device *device, const struct d3d9_declaration *declaration,
                      const d3d9_vector *vertex);

/* fetch.c. A vertex is numbered within its streams, and a place within the draw. */
void d3d9_fetch_vertex(const struct d3d9_device *device, const struct d3d9_draw *draw,
                       int64_t vertex, unsigned instance, d3d9_vector *values);
int64_t d3d9_vertex_at(const struct d3d9_draw *draw, unsigned place);
unsigned d3d9_fetched_instances(const struct d3d9_device *device, const struct d3d9_draw *draw);

/* spline.c. The control points that make one point of a patch, and its two derivatives. */
struct d3d9_blend {
   unsigned count;
   struct d3d9_term {
      unsigned point;
      double weights[3]; /* in the value, and in its derivatives by u and by v */
   } terms[6 * 6];
};

void d3d9_spline_blend(const struct patch_shape *shape, struct d3d9_domain_point at,
                       struct d3d9_blend *blend);

/* The control point that is at a corner, or is nearest to it. */
unsigned d3d9_spline_corner(const struct patch_shape *shape, unsigned corner);

/* The element with this usage and index 0, or -1. */
static inline int
d3d9_find_element(const struct d3d9_declaration *declaration, enum sm1_usage usage)
{
   const uint8_t semantic = SM1_SEMANTIC(usage, 0);

   return declaration->components[semantic] ? declaration->element_index[semantic] : -1;
}

static inline double
d3d9_dot(const double a[3], const double b[3])
{
   return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Leaves a vector of zeros alone. */
static inline void
d3d9_normalize(double vector[3])
{
   const double length = sqrt(d3d9_dot(vector, vector));

   for (unsigned c = 0; c < 3 && length > 0; c++)
      vector[c] /= length;
}
