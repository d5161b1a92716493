/* SPDX-License-Identifier: MIT */

/* Clipping, the perspective divide, the viewport and snapping (§15.4 to §15.6, §15.16). */

#include <math.h>
#include <string.h>

#include "reference/pipeline/shape.h"

/*
 * §15.4 allows any guard band. This holds to one of nearly the whole 16.8 range, since cutting a
 * primitive at the viewport would leave no edge exact.
 */
#define GUARD_BAND_PX 32000

struct plane {
   double distances[3]; /* of the sources */
   double error;
};

struct planes {
   struct plane planes[REFERENCE_MAX_PLANES];
   unsigned count;
};

static void
add_plane(struct planes *planes, struct reference_shape *shape,
          const struct reference_span distances[3], bool visible)
{
   struct plane *plane = &planes->planes[planes->count++];

   *plane = (struct plane){0};
   for (unsigned i = 0; i < shape->source_count; i++) {
      double distance = reference_middle(distances[i]), radius = reference_radius(distances[i]);
      plane->distances[i] = distance;
      if (!visible)
         continue;

      plane->error = fmax(plane->error, radius + REFERENCE_CLIP_ERROR * fabs(distance));
      if (distances[i].low < 0 && distances[i].high >= 0)
         shape->drawn = reference_both(shape->drawn, REFERENCE_MAYBE);
   }
}

/* The plane a * position[axis] + b * w >= 0. */
static void
add_volume_plane(struct planes *planes, struct reference_shape *shape, unsigned axis, double a,
                 double b)
{
   struct reference_span distances[3] = {0};

   for (unsigned i = 0; i < shape->source_count; i++) {
      struct reference_span value = shape->positions[i][axis], w = shape->positions[i][3];
      double middle = a * reference_middle(value) + b * reference_middle(w);
      double radius = fabs(a) * reference_radius(value) + fabs(b) * reference_radius(w);
      distances[i] = (struct reference_span){middle, middle - radius, middle + radius};
   }
   add_plane(planes, shape, distances, axis == 2);

   /* At a corner of the clipper's own, w - z has the errors of both. */
   for (unsigned i = 0; i < shape->source_count && axis == 2; i++)
      planes->planes[planes->count - 1].error +=
         REFERENCE_CLIP_ERROR * fabs(b * shape->positions[i][3].ideal);
}

/* §15.4.1. Returns false if there is no telling where the plane lies. */
static bool
add_user_plane(struct planes *planes, struct reference_shape *shape,
               const struct reference_span distances[3])
{
   for (unsigned i = 0; i < shape->source_count; i++) {
      if (distances[i].low > distances[i].high) {
         shape->drawn = REFERENCE_NO;
         return true;
      }
   }
   for (unsigned i = 0; i < shape->source_count; i++) {
      if (distances[i].nan || !isfinite(distances[i].high - distances[i].low))
         return false;
   }
   if (planes->count < REFERENCE_MAX_PLANES)
      add_plane(planes, shape, distances, true);
   return true;
}

static bool
add_user_planes(const struct reference_run *run, struct planes *planes,
                struct reference_shape *shape)
{
   struct reference_span distances[3];
   bool decided = true;

   for (unsigned at = 0; at < REFERENCE_REGISTERS * 4; at++) {
      enum reference_name name = run->outputs[at / 4].names[at % 4];
      if (name != REFERENCE_CLIP_DISTANCE && name != REFERENCE_CULL_DISTANCE)
         continue;

      /* §15.4.2: a NaN counts as outside. */
      enum reference_truth outside = REFERENCE_YES;
      for (unsigned i = 0; i < shape->source_count; i++) {
         struct reference_word word = shape->sources[i]->registers[at / 4][at % 4];
         distances[i] = reference_span_of(word);
         outside = reference_both(outside, reference_not(reference_compare(
                                              REFERENCE_GREATER_EQUAL, word, reference_exact(0))));
      }
      if (name == REFERENCE_CULL_DISTANCE)
         shape->drawn = reference_both(shape->drawn, reference_not(outside));
      else
         decided &= add_user_plane(planes, shape, distances);
   }
   return decided;
}

static double
distance_of(const struct plane *plane, const struct reference_corner *corner)
{
   return corner->weights[0] * plane->distances[0] + corner->weights[1] * plane->distances[1] +
          corner->weights[2] * plane->distances[2];
}

static struct reference_corner
crossing(const struct plane *plane, const struct reference_corner *inside,
         const struct reference_corner *outside)
{
   double from = distance_of(plane, inside), fall = from - distance_of(plane, outside);
   double t = from / fall, length = 0;
   struct reference_corner corner = {.clipped = true};

   for (unsigned i = 0; i < 3; i++) {
      corner.weights[i] = (1 - t) * inside->weights[i] + t * outside->weights[i];
      length = fmax(length, fabs(outside->weights[i] - inside->weights[i]));
   }
   corner.slide =
      (1 - t) * inside->slide + t * outside->slide + fmin(plane->error / fall, 1) * length;
   return corner;
}

static void
cut(struct reference_shape *shape, const struct plane *plane)
{
   struct reference_corner kept[2 * REFERENCE_MAX_CORNERS];
   unsigned count = 0;

   for (unsigned i = 0; i < shape->corner_count; i++) {
      const struct reference_corner *here = &shape->corners[i];
      const struct reference_corner *next = &shape->corners[(i + 1) % shape->corner_count];
      bool inside = distance_of(plane, here) >= 0;

      if (inside)
         kept[count++] = *here;
      shape->clipped |= !inside;

      /* A line has no edge that leads back. */
      if (inside != (distance_of(plane, next) >= 0) && (shape->source_count == 3 || i == 0)) {
         kept[count] = inside ? crossing(plane, here, next) : crossing(plane, next, here);
         kept[count++].new_edge = inside || here->new_edge;
      }
   }
   shape->corner_count = count < REFERENCE_MAX_CORNERS ? count : REFERENCE_MAX_CORNERS;
   memcpy(shape->corners, kept, shape->corner_count * sizeof(*kept));
}

/* One clip coordinate of a corner, and how far off it may be. */
static double
coordinate(const struct reference_shape *shape, const struct reference_corner *corner,
           unsigned axis, double *error)
{
   double value = 0, radius = 0, greatest = 0;

   for (unsigned i = 0; i < shape->source_count; i++) {
      value += corner->weights[i] * reference_middle(shape->positions[i][axis]);
      radius += fabs(corner->weights[i]) * reference_radius(shape->positions[i][axis]);
      greatest = fmax(greatest, fabs(reference_middle(shape->positions[i][axis])));
   }
   *error = radius + (corner->clipped ? REFERENCE_CLIP_ERROR + 2 * corner->slide : 0) * greatest;
   return value;
}

void
reference_project(const struct reference_shape *shape, struct reference_corner *corner, double dx,
                  double dy)
{
   double w_error, w = coordinate(shape, corner, 3, &w_error), places[2], slacks[2];

   for (unsigned axis = 0; axis < 2; axis++) {
      double error, divided = coordinate(shape, corner, axis, &error) / w;
      double scale = fabs(shape->scale[axis]), moved = axis ? dy : dx;
      double place = divided * shape->scale[axis] + shape->offset[axis] + moved;

      /* An error in w moves a far corner along its ray, which the pixels that are seen hardly feel.
       */
      double seen = corner->clipped && scale > 1 ? fmin(fabs(divided), 2) : fabs(divided);
      error = (error + seen * w_error) / w * scale +
              4 * REFERENCE_EPSILON *
                 ((fabs(divided) + 1) * scale + fabs(shape->offset[axis]) + fabs(moved));

      if (corner->clipped) {
         /* It may also be found for each sample, from sources that were snapped. */
         places[axis] = place;
         slacks[axis] = error + REFERENCE_SNAP_PX;
      } else {
         double low = ceil((place - error - REFERENCE_SNAP_PX) * 256) / 256;
         double high = floor((place + error + REFERENCE_SNAP_PX) * 256) / 256;
         places[axis] = (low + high) / 2;
         slacks[axis] = (high - low) / 2;
      }
   }
   corner->x = places[0];
   corner->y = places[1];
   corner->slack = hypot(slacks[0], slacks[1]);
   corner->inverse_w = 1 / w;
}

/* §20.4.7: from a guard band without end to none. */
static void
count_pieces(struct reference_run *run, const struct reference_shape *shape, unsigned plane_count)
{
   unsigned inside = 0;

   for (unsigned i = 0; i < shape->source_count; i++) {
      const struct reference_span *position = shape->positions[i];
      inside +=
         fabs(position[0].ideal) < position[3].ideal && fabs(position[1].ideal) < position[3].ideal;
   }

   bool whole = inside == shape->source_count && !shape->clipped;
   reference_count(run, REFERENCE_CLIPPER_PRIMITIVES,
                   shape->drawn == REFERENCE_YES && inside && !shape->clipped,
                   whole || shape->source_count < 3 ? 1 : 1 + plane_count);
}

bool
reference_clip(struct reference_run *run, struct reference_shape *shape)
{
   const struct reference_observer *observer = run->pipeline->observer;
   struct planes planes = {0};

   if (run->pipeline->rasterizer.depth_clip && !(observer && observer->waives_depth_clip)) {
      add_volume_plane(&planes, shape, 2, 1, 0);
      add_volume_plane(&planes, shape, 2, -1, 1);
   }
   bool decided = (observer && observer->waives_distances) || add_user_planes(run, &planes, shape);

   /* Between them, these leave no w below zero. */
   for (unsigned side = 0; side < 4 && planes.count < REFERENCE_MAX_PLANES; side++) {
      double sign = side % 2 ? -1 : 1;
      add_volume_plane(&planes, shape, side / 2, sign * shape->scale[side / 2],
                       GUARD_BAND_PX + sign * shape->offset[side / 2]);
   }

   shape->corner_count = shape->source_count;
   for (unsigned i = 0; i < shape->source_count; i++) {
      shape->corners[i] = (struct reference_corner){0};
      shape->corners[i].weights[i] = 1;
   }
   for (unsigned i = 0; i < planes.count; i++)
      cut(shape, &planes.planes[i]);
   count_pieces(run, shape, planes.count);
   if (shape->drawn == REFERENCE_NO || !shape->corner_count)
      return false;

   for (unsigned i = 0; i < shape->corner_count; i++) {
      struct reference_corner *corner = &shape->corners[i];
      double error, w = coordinate(shape, corner, 3, &error);

      /* A corner at the eye: a point is gone, and a triangle is seen edge on. */
      if (w == 0 && error == 0 && shape->source_count != 2 &&
          run->pipeline->rasterizer.fill == REFERENCE_FILL_SOLID)
         return false;
      decided &= w > 0;
      reference_project(shape, corner, 0, 0);
   }
   if (!decided)
      reference_forget(run);
   return decided;
}
