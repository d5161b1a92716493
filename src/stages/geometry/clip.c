/* SPDX-License-Identifier: MIT */

/*
 * Clipping (§15.4), in double precision. An edge is cut in the same way from either side, so
 * neighbours leave no gap between them.
 */

#include "stages/geometry/batch.h"

/* After the distances and the two depth planes, which have the numbers of their outcodes. */
#define FIRST_GUARD_PLANE (MAX_DISTANCES + 2)
#define PLANES            (FIRST_GUARD_PLANE + 4)

/* All that is linear in clip space. The position's x and y have passed the viewport, times w. */
struct vertex {
   union {
      struct {
         double position[4], weights[3], distances[PLANES];
      };
      double values[4 + 3 + PLANES];
   };
   int original; /* its number, or -1 */
   bool starts_new_edge;
};

struct ring {
   unsigned count;
   struct vertex vertices[MAX_CLIPPED_CORNERS];
};

/* Returns false if the primitive is to be dropped (§15.4, §15.4.1). */
static bool
read_vertex(const struct source *source, const uint8_t *vertex, unsigned outcodes, int number,
            struct vertex *out)
{
   const struct viewport *viewport = source->viewport;
   const float *given = (const float *)vertex;
   const double w = given[3];

   *out = (struct vertex){.position = {[2] = given[2], w}, .original = number};
   out->weights[number] = 1;
   out->distances[MAX_DISTANCES] = given[2];
   out->distances[MAX_DISTANCES + 1] = w - given[2];

   for (unsigned axis = 0; axis < 2; axis++) {
      double *sides = &out->distances[FIRST_GUARD_PLANE + 2 * axis];

      out->position[axis] =
         (double)given[axis] * viewport->scale[axis] + w * viewport->offset[axis];
      sides[0] = GUARD_BAND_PX * w + out->position[axis];
      sides[1] = GUARD_BAND_PX * w - out->position[axis];

      /* Its neighbours, which may not be clipped, have it inside. */
      for (unsigned i = 0; i < 2 && !(outcodes & OUTSIDE_GUARD_BAND); i++)
         sides[i] = fmax(sides[i], 0);
   }

   u_foreach_bit(i, source->setup->clip_distances) {
      const float distance = setup_distance(source->setup, vertex, i);

      if (isnan(distance))
         return false;
      out->distances[i] = CLAMP(distance, -FLT_MAX, FLT_MAX);
   }
   return isfinite(out->position[0] + out->position[1] + out->position[2] + w);
}

static struct vertex
intersect(const struct vertex *inside, const struct vertex *outside, unsigned plane)
{
   const double near = inside->distances[plane], far = outside->distances[plane];
   struct vertex cut = {.original = -1};

   for (unsigned i = 0; i < ARRAY_SIZE(cut.values); i++)
      cut.values[i] = (near * outside->values[i] - far * inside->values[i]) / (near - far);

   /* What cancels between far vertices is put right on the plane. */
   cut.distances[plane] = 0;
   if (plane >= FIRST_GUARD_PLANE) {
      const double limit = GUARD_BAND_PX * cut.position[3];

      cut.position[(plane - FIRST_GUARD_PLANE) / 2] = plane % 2 ? limit : -limit;
      cut.distances[plane ^ 1] = 2 * limit;
   } else if (plane >= MAX_DISTANCES) {
      cut.position[2] = plane % 2 ? cut.position[3] : 0;
      cut.distances[plane ^ 1] = cut.position[3];
   }
   return cut;
}

static void
append(struct ring *ring, struct vertex vertex, bool starts_new_edge)
{
   vertex.starts_new_edge = starts_new_edge;
   if (ring->count < ARRAY_SIZE(ring->vertices))
      ring->vertices[ring->count++] = vertex;
}

/* A line is a ring without its closing edge. */
static void
cut_ring(const struct ring *ring, unsigned plane, bool is_line, struct ring *kept)
{
   kept->count = 0;
   for (unsigned i = 0; i < ring->count; i++) {
      const struct vertex *here = &ring->vertices[i],
                          *next = &ring->vertices[(i + 1) % ring->count];
      const double from = here->distances[plane], to = is_line && i ? from : next->distances[plane];

      if (from >= 0)
         append(kept, *here, here->starts_new_edge || (from == 0 && to < 0));
      if (from > 0 && to < 0)
         append(kept, intersect(here, next, plane), true);
      if (from < 0 && to > 0)
         append(kept, intersect(next, here, plane), here->starts_new_edge);
   }
}

static void
interpolate(const struct setup *setup, const struct polygon *whole, const struct vertex *vertex,
            struct corner *out)
{
   for (unsigned i = 0; i < setup->attributes_B / sizeof(float); i++) {
      const unsigned number = i / 4, component = i % 4;
      const double start = whole->corners[0]->attributes[number][component];
      double value = start;

      for (unsigned corner = 1; corner < whole->count; corner++) {
         const double w = ((const float *)whole->vertices[corner])[3];
         const double weight =
            vertex->weights[corner] *
            (setup->linear_attributes >> number & 1 ? w / vertex->position[3] : 1);

         value += weight != 0
                     ? weight * (whole->corners[corner]->attributes[number][component] - start)
                     : 0;
      }
      out->attributes[number][component] = value;
   }
}

static int32_t
snap(double place)
{
   return lrint(CLAMP(place, -GUARD_BAND_PX, GUARD_BAND_PX) * SUBPIXELS);
}

/* NULL for lack of memory. */
static const struct corner *
project(const struct source *source, const struct polygon *whole, const struct vertex *vertex)
{
   const struct viewport *viewport = source->viewport;
   const double *position = vertex->position;
   struct corner *corner =
      batch_allocate(source->batch, sizeof(*corner) + source->setup->attributes_B);

   if (corner) {
      corner->place =
         (struct point){snap(position[0] / position[3]), snap(position[1] / position[3])};
      corner->depth = position[2] / position[3] * viewport->scale[2] + viewport->offset[2];
      corner->inverse_w = CLAMP(1 / position[3], FLT_MIN, FLT_MAX);
      interpolate(source->setup, whole, vertex, corner);
   }
   return corner;
}

static bool
place_ring(const struct source *source, const struct ring *ring, const uint16_t outcodes[3],
           struct polygon *polygon)
{
   const struct polygon whole = *polygon;

   polygon->count = ring->count;
   for (unsigned i = 0; i < ring->count; i++) {
      const struct vertex *vertex = &ring->vertices[i];
      const bool is_placed =
         vertex->original >= 0 && !(outcodes[vertex->original] & OUTSIDE_GUARD_BAND);

      /* Only a primitive that passes through the eye has such a corner, and it is seen edge on. */
      if (!(vertex->position[3] > 0))
         return false;

      polygon->corners[i] =
         is_placed ? whole.corners[vertex->original] : project(source, &whole, vertex);
      polygon->vertices[i] = vertex->original >= 0 ? whole.vertices[vertex->original] : NULL;
      polygon->new_edges |= vertex->starts_new_edge << i;
      if (!polygon->corners[i])
         return false;
   }
   return true;
}

bool
clip_polygon(const struct source *source, const uint16_t outcodes[3], struct polygon *polygon)
{
   struct ring rings[2], *ring = rings;
   unsigned planes = 0;

   ring->count = polygon->count;
   for (int i = 0; i < (int)polygon->count; i++) {
      if (!read_vertex(source, polygon->vertices[i], outcodes[i], i, &ring->vertices[i]))
         return false;
      planes |= outcodes[i] & ~source->setup->cull_distances;
   }
   if (planes & OUTSIDE_GUARD_BAND)
      planes |= BITFIELD_RANGE(FIRST_GUARD_PLANE, 4);

   u_foreach_bit(plane, planes) {
      struct ring *kept = &rings[ring == rings];

      cut_ring(ring, plane, polygon->count == 2, kept);
      ring = kept;
      if (ring->count < polygon->count)
         return false;
   }
   return place_ring(source, ring, outcodes, polygon);
}
