/* SPDX-License-Identifier: MIT */

/* The geometry of a cube map (§5.3.8, §7.18.7, §7.18.12). */

#include <math.h>

#include "reference/sampler/sample.h"

/* For each face: where u grows, where v grows, and the outward normal. */
static const int bases[6][3][3] = {
   {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
   {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
   {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

unsigned
reference_cube_face(const double direction[3])
{
   unsigned major = 0;
   for (unsigned axis = 1; axis < 3; axis++) {
      if (fabs(direction[axis]) >= fabs(direction[major]))
         major = axis;
   }
   return 2 * major + (direction[major] < 0);
}

void
reference_cube_to_face(unsigned face, const double vector[3], double local[3])
{
   for (unsigned row = 0; row < 3; row++) {
      const int *basis = bases[face][row];
      local[row] = basis[0] * vector[0] + basis[1] * vector[1] + basis[2] * vector[2];
   }
}

/* Works in half texels from the cube's centre, where each face is `size` away. */
void
reference_cube_cross_edge(unsigned size, unsigned *face, int texel[2])
{
   double half = size, local[3], point[3];

   /* Folding the texel down over the edge puts it half a texel below this face. */
   for (unsigned axis = 0; axis < 2; axis++)
      local[axis] = fmin(fmax(2 * texel[axis] + 1 - half, -half), half);
   local[2] = half - 1;

   for (unsigned axis = 0; axis < 3; axis++) {
      point[axis] = 0;
      for (unsigned row = 0; row < 3; row++)
         point[axis] += bases[*face][row][axis] * local[row];
   }

   *face = reference_cube_face(point);
   reference_cube_to_face(*face, point, local);
   for (unsigned axis = 0; axis < 2; axis++)
      texel[axis] = (int)((local[axis] + half - 1) / 2);
}
