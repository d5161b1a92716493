/* SPDX-License-Identifier: MIT */

/* Random positions. They are placed in pixels, mostly where snapping leaves no doubt. */

#pragma once

#include "family.h"

enum geometry_flag {
   GEOMETRY_PERSPECTIVE = 1 << 0,
   GEOMETRY_AWKWARD = 1 << 1, /* slivers, no area, far away, and NaN */
   GEOMETRY_CLIPPED = 1 << 2, /* past the near and far planes, and behind the eye */
   GEOMETRY_LEVEL = 1 << 3,   /* all vertices at one depth */
   GEOMETRY_SMALL = 1 << 4,   /* each vertex is near the last */
};

struct placer {
   struct random *random;
   const struct reference_viewport *view;
   unsigned flags;
   double grid;         /* coarse ones put edges through samples */
   double places[3][2]; /* of the last vertices, the newest first */
};

struct placer placer_start(struct random *random, const struct reference_viewport *view,
                           unsigned flags);

/* In clip space, for a vertex of this index in its draw, and mostly at this depth. */
void placer_next(struct placer *placer, unsigned index, double z, float position[4]);
