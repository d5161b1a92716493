/* SPDX-License-Identifier: MIT */

/* Random vertices. */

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

struct vertex *
paint_geometry(struct scene *scene, unsigned primitives, unsigned flags)
{
   struct random *random = scene->random;
   unsigned count = vertices_for(scene->next.pipeline.input.topology, primitives);
   struct vertex *vertices = paint_vertices(scene, count);
   struct placer placer = placer_start(random, scene->next.pipeline.rasterizer.viewports, flags);
   double level = random_int(random, 0, 15) / 15.0;

   for (struct vertex *vertex = vertices; vertex < vertices + count; vertex++) {
      placer_next(&placer, vertex - vertices,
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
