/* SPDX-License-Identifier: MIT */

/* Divides a triangle or a square of parameters into small triangles. */

#pragma once

#include "util/u_dynarray.h"

#define D3D9_MAX_SEGMENTS 256

/* For patterns that are no grid, which are those of Direct3D 11's tessellator. */
#define D3D9_MAX_TESSELLATION_LEVEL 64

/* The edges go round from (0, 0), first along u. Triangles turn the same way. */
struct d3d9_division {
   unsigned sides;
   bool is_continuous;
   float segments[4];
};

struct d3d9_domain_point {
   double u, v;
};

/* Zeros make an empty one. */
struct d3d9_pattern {
   struct d3d9_division division;
   struct util_dynarray points, indices; /* of struct d3d9_domain_point, and of uint32_t */
   struct pipe_tessellator *fixed[2][2]; /* by sides, and by style */
};

/* Takes any numbers of segments, and fails only for lack of memory. */
bool d3d9_pattern_divide(struct d3d9_pattern *pattern, struct d3d9_division division);
void d3d9_pattern_fini(struct d3d9_pattern *pattern);
