/* SPDX-License-Identifier: MIT */

/* Random vertices. They are placed in pixels, mostly where snapping leaves no doubt. */

#include <math.h>

#include "paint.h"

enum reference_topology
paint_topology(struct scene *scene, unsigned size)
{
   static const enum reference_topology lines[] = {
      REFERENCE_LINE_LIST,  REFERENCE_LINE_LIST,          REFERENCE_LINE_STRIP,
      REFERENCE_LINE_STRIP, REFERENCE_LINE_LIST_ADJACENT, REFERENCE_LINE_STRIP_ADJACENT};
   static const enum reference_topology triangles[] = {
      REFERENCE_TRIANGLE_LIST,          REFERENCE_TRIANGLE_LIST,
      REFERENCE_TRIANGLE_STRIP,         REFERENCE_TRIANGLE_STRIP,
      REFERENCE_TRIANGLE_LIST_ADJACENT, REFERENCE_TRIANGLE_STRIP_ADJACENT};

   return scene->next.pipeline.input.topology = size == 1   ? REFERENCE_POINT_LIST
                                                : size == 2 ? RANDOM_PICK(scene->random, lines)
                                                            : RANDOM_PICK(scene->random, triangles);
}

struct vertex *
paint_vertices(struct scene *scene, unsigned count)
{
   struct reference_input *input = &scene->next.pipeline.input;
   struct vertex *vertices = scene_allocate(scene, count * sizeof(*vertices));

   for (unsigned i = 0; i < sizeof(*vertices) / 16; i++)
      input->elements[i] =
         (struct reference_element){i == 2 || i == 3 ? FORMAT_UINT4 : FORMAT_FLOAT4, 0, 16 * i};
   input->slots[0] =
      (struct reference_vertex_buffer){{vertices, count * sizeof(*vertices)}, 0, sizeof(*vertices)};
   scene->next.draw.count = count;
   return vertices;
}

static unsigned
vertices_for(enum reference_topology topology, unsigned primitives)
{
   static const uint8_t steps[] = {0, 1, 2, 1, 3, 1, [10] = 4, 1, 6, 2};
   static const uint8_t extra[] = {0, 0, 0, 1, 0, 2, [10] = 0, 3, 0, 4};

   if (topology > REFERENCE_PATCH_LIST)
      return primitives * (topology - REFERENCE_PATCH_LIST);
   return primitives * steps[topology] + extra[topology];
}

struct placer {
   struct random *random;
   const struct reference_viewport *view;
   unsigned flags;
   double grid;         /* coarse ones put edges through samples */
   double places[3][2]; /* of the last vertices, the newest first */
};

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

      if (kind <= 1)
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

static void
choose_position(struct placer *placer, unsigned index, double z, float position[4])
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

struct vertex *
paint_geometry(struct scene *scene, unsigned primitives, unsigned flags)
{
   static const double grids[] = {0.5, 0.25, 1 / 16.0, 1 / 256.0, 1 / 256.0};
   struct random *random = scene->random;
   unsigned count = vertices_for(scene->next.pipeline.input.topology, primitives);
   struct vertex *vertices = paint_vertices(scene, count);
   struct placer placer = {random, scene->next.pipeline.rasterizer.viewports, flags,
                           RANDOM_PICK(random, grids)};
   double level = random_int(random, 0, 15) / 15.0;

   for (struct vertex *vertex = vertices; vertex < vertices + count; vertex++) {
      choose_position(&placer, vertex - vertices,
                      flags & GEOMETRY_LEVEL ? level : random_real(random, 0, 1), vertex->position);
      for (unsigned c = 0; c < 4; c++) {
         vertex->smooth[c] = random_real(random, -1, 2);
         vertex->flat[c] = reference_float_bits(random_real(random, 0, 1));
      }
      for (unsigned i = 0; i < 8; i++)
         vertex->distances[i] = random_one_in(random, 200) ? NAN
                                : random_one_in(random, 4) ? random_int(random, -8, 0) / 8.0
                                                           : random_real(random, 0, 2);
      vertex->control.mask = random_next(random);
      vertex->control.seed = random_int(random, 0, 0xffff);
      vertex->control.depth =
         random_one_in(random, 8) ? random_float(random) : random_int(random, 0, 15) / 15.0f;
      vertex->control.index =
         random_one_in(random, 8) ? random_word(random) : (uint32_t)random_int(random, 0, 3);
   }
   return vertices;
}
