/* SPDX-License-Identifier: MIT */

#include "stages/pixel/primitive.h"

/* A line's attributes change along it, or along its major axis if it is thin. */
void
primitive_weights(const struct primitive *primitive, struct plane weights[4])
{
   const struct point a = primitive->corners[0]->place, b = primitive->corners[1]->place;
   int32_t dx = b.x - a.x, dy = b.y - a.y;

   memset(weights, 0, 4 * sizeof(*weights));
   if (primitive->shape == SHAPE_TRIANGLE ||
       (primitive->shape == SHAPE_CONSERVATIVE && (dx || dy))) {
      weights[0] = plane_of_edge(b, primitive->corners[2]->place);
      weights[1] = plane_of_edge(primitive->corners[2]->place, a);
      weights[2] = plane_of_edge(a, b);
      return;
   }

   if (primitive->shape == SHAPE_THIN_LINE)
      *(primitive_is_y_major(primitive) ? &dx : &dy) = 0;
   weights[0] = dx || dy ? plane_along(-dx, -dy, b) : (struct plane){.c = 1};
   weights[1] = plane_along(dx, dy, a);
}

void
primitive_sides(const struct primitive *primitive, struct plane sides[4])
{
   struct point a = primitive->corners[0]->place, b = primitive->corners[1]->place, step;

   if (primitive->shape == SHAPE_CONSERVATIVE && primitive->outline_count > 3) {
      memset(sides, 0, 4 * sizeof(*sides));
      return;
   }
   if (primitive->shape == SHAPE_TRIANGLE || primitive->shape == SHAPE_CONSERVATIVE) {
      primitive_weights(primitive, sides);
      return;
   }

   if (primitive->shape == SHAPE_SQUARE) {
      step = (struct point){0, square_reach(primitive->size)};
      a.x -= step.y;
      b.x += step.y;
   } else {
      step = (struct point){primitive->step[0], primitive->step[1]};
   }

   const struct point outline[] = {
      {a.x - step.x, a.y - step.y},
      {b.x - step.x, b.y - step.y},
      {b.x + step.x, b.y + step.y},
      {a.x + step.x, a.y + step.y},
   };

   for (unsigned i = 0; i < 4; i++)
      sides[i] = plane_of_edge(outline[i], outline[(i + 1) % 4]);
}
