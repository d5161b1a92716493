/* SPDX-License-Identifier: MIT */

/* The surfaces that the tessellator divides, in doubles. */

#pragma once

#include "reference/d3d9/link.h"

/* One vertex: a value for each element of the declaration. */
struct point {
   double values[REFERENCE_REGISTERS][4];
};

/* A triangle's points go row by row from its top, and an N-patch's are its three corners. */
struct net {
   const struct reference_d3d9_state *state;
   unsigned sides, width, height, degree;
   D3DDDIBASISTYPE basis;
   bool is_npatch;
   struct point *points;
};

/* Before any look-up in the displacement map. */
void reference9_surface_point(const struct net *net, double u, double v, struct point *point);

/* The point that stands for a corner in "Adaptive Tessellation". The corners go clockwise. */
const struct point *reference9_corner(const struct net *net, unsigned corner);
