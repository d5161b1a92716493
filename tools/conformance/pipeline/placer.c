/* SPDX-License-Identifier: MIT */

#include "placer.h"

#include <math.h>

struct placer
placer_start(struct random *random, const struct reference_viewport *view, unsigned flags)
{
   static const double grids[] = {0.5, 0.25, 1 / 16.0, 1 / 256.0, 1 / 256.0};
   return (struct placer){random, view, flags, RANDOM_PICK(random, grids)};
}

static void
place_vertex(struct placer *placer, unsigned index, double place[2])
{
   struct random *random = placer->random;
   const double starts[] = {placer->view->x, placer->view->y};
   const double sizes[] = {placer->view->width, placer->view->height};
   int kind = index >= 3 && placer->flags & GEOMETRY_AWKWARD ? random_int(random, 0, 19) : 19;
   double t = random_real(random, -0.5, 1.5), far = exp2(random_int(random, 2, kind == 0 ? 9 : 16));

   for (unsigned axis = 0; axis < 2; axis++) {
      double last = placer->places[0][axis], before = placer->places[1][axis];
      double anywhere = starts[axis] + sizes[axis] * random_real(random, -0.2, 1.2);

      if (placer->flags & GEOMETRY_SMALL && index % 64)
         place[axis] = last + (anywhere - last) / sizes[axis] * 3;
      else if (kind <= 1)
         place[axis] = starts[axis] + sizes[axis] * random_real(random, -far, far);
      else if (kind <= 3 && fabs(last) + fabs(before) < 1000)
         place[axis] = last + t * (before - last) + random_real(random, -0.2, 0.2);
      else if (kind <= 5)
         place[axis] = last + random_real(random, -1.5, 1.5);
      else if (kind <= 7)
         place[axis] = placer->places[kind == 6 ? 2 : 0][axis];
      else if (kind <= 9)
         place[axis] = axis == (unsigned)kind % 2 ? last : anywhere;
      else
         place[axis] = anywhere;

      /* A line or an edge at exactly 45 degrees. */
      if (kind == 10 && axis == 1 && fabs(placer->places[0][0]) < 1000)
         place[1] = last + (t < 0.5 ? 1 : -1) * (place[0] - placer->places[0][0]);
      place[axis] = round(place[axis] / placer->grid) * placer->grid;
   }
   for (unsigned i = 6; i-- > 0;)
      placer->places[i / 2][i % 2] = i < 2 ? place[i] : placer->places[i / 2 - 1][i % 2];
}

void
placer_next(struct placer *placer, unsigned index, double z, float position[4])
{
   struct random *random = placer->random;
   const struct reference_viewport *view = placer->view;
   double place[2], w = placer->flags & GEOMETRY_PERSPECTIVE ? random_real(random, 0.5, 4) : 1;

   place_vertex(placer, index, place);
   for (unsigned axis = 0; axis < 2; axis++)
      place[axis] += random_real(random, -0.35, 0.35) / 256;
   if (placer->flags & GEOMETRY_CLIPPED && random_one_in(random, 3))
      z = random_one_in(random, 4) ? random_int(random, 0, 1) : random_real(random, -1, 2);

   position[0] = ((place[0] - view->x) / view->width * 2 - 1) * w;
   position[1] = (1 - (place[1] - view->y) / view->height * 2) * w;
   position[2] = z * w;
   position[3] = w;

   if (placer->flags & GEOMETRY_CLIPPED && placer->flags & GEOMETRY_PERSPECTIVE &&
       random_one_in(random, 8)) {
      position[3] = random_one_in(random, 6) ? 0 : -w;
      position[2] = position[3] - 0.5;
   }
   if (placer->flags & GEOMETRY_AWKWARD && random_one_in(random, 60))
      position[random_int(random, 0, 3)] = NAN;
}
