/* SPDX-License-Identifier: MIT */

/*
 * Which points a shape covers (§3.4). Snapped coordinates have at most 24 bits, so in double
 * precision their products are exact, and their quotients keep their order.
 */

#include <math.h>

#include "reference/pipeline/shape.h"

struct reference_location
reference_sample_position(unsigned count, unsigned sample)
{
   /* The pattern of N samples starts at N - 1. */
   /* clang-format off */
   static const int8_t patterns[][2] = {
      {0, 0},
      {4, 4}, {-4, -4},
      {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
      {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
      {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
      {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
   };
   /* clang-format on */
   const int8_t *position = patterns[sample < count ? count - 1 + sample : 0];
   return (struct reference_location){REFERENCE_AT_OFFSET, position[0], position[1]};
}

struct approach {
   double along;    /* from the first end, in pixels */
   double length;   /* of the segment */
   double distance; /* to its nearest point */
   double slack;    /* of that point */
};

static struct approach
approach(const struct reference_corner *a, const struct reference_corner *b, double x, double y)
{
   double dx = b->x - a->x, dy = b->y - a->y, length = sqrt(dx * dx + dy * dy);
   double along = length > 0 ? ((x - a->x) * dx + (y - a->y) * dy) / length : 0;
   double t = length > 0 ? fmin(fmax(along / length, 0), 1) : 0;
   double off_x = a->x + t * dx - x, off_y = a->y + t * dy - y;

   /* Where the slack grows quickly along the edge, a farther point of it may come nearer. */
   double growth = fabs(b->slack - a->slack) / length, slack = (1 - t) * a->slack + t * b->slack;
   slack = growth < 0.5 ? slack / (1 - growth) : fmax(a->slack, b->slack);
   return (struct approach){along, length, sqrt(off_x * off_x + off_y * off_y), slack};
}

/*
 * Counts the edges on the point's left or through it, each without its lower end. That puts top and
 * left edges inside and the others outside, which is the rule of §3.4.2.1.
 */
static enum reference_truth
polygon_covers(const struct reference_shape *shape, double x, double y)
{
   bool inside = false;

   for (unsigned i = 0; i < shape->corner_count; i++) {
      const struct reference_corner *a = &shape->corners[i];
      const struct reference_corner *b = &shape->corners[(i + 1) % shape->corner_count];
      const struct reference_corner *top = a->y < b->y ? a : b, *bottom = a->y < b->y ? b : a;

      if (a->slack > 0 || b->slack > 0) {
         struct approach nearest = approach(a, b, x, y);

         if (nearest.distance <= nearest.slack)
            return REFERENCE_MAYBE;
      }
      inside ^= top->y <= y && y < bottom->y &&
                (x - top->x) * (bottom->y - top->y) >= (y - top->y) * (bottom->x - top->x);
   }
   return inside ? REFERENCE_YES : REFERENCE_NO;
}

/*
 * Turned by 45 degrees, a pixel's diamond is a square. Its lower edges are those at +radius, and
 * only they belong to it.
 */
struct turned {
   double u, v;
};

static bool
in_diamond(struct turned point, double radius, bool with_right_corner)
{
   return (point.u > -radius && point.u <= radius && point.v > -radius && point.v <= radius) ||
          (with_right_corner && point.u == radius && point.v == -radius);
}

static bool
meets_diamond(struct turned from, struct turned to, double radius, bool with_right_corner)
{
   const double starts[] = {from.u, from.v}, steps[] = {to.u - from.u, to.v - from.v};
   double first = 0, last = 1;
   bool first_open = false, last_open = false;

   /* Only a y-major line has that corner, so both steps have one sign, and neither is zero. */
   if (with_right_corner) {
      double t = (radius - from.u) / steps[0];
      if (t >= 0 && t <= 1 && t == (-radius - from.v) / steps[1])
         return true;
   }

   for (unsigned i = 0; i < 2; i++) {
      if (steps[i] == 0) {
         if (starts[i] <= -radius || starts[i] > radius)
            return false;
         continue;
      }

      double open = (-radius - starts[i]) / steps[i], closed = (radius - starts[i]) / steps[i];
      double enters = steps[i] > 0 ? open : closed, leaves = steps[i] > 0 ? closed : open;
      if (enters >= first) {
         first_open = steps[i] > 0 || (enters == first && first_open);
         first = enters;
      }
      if (leaves <= last) {
         last_open = steps[i] < 0 || (leaves == last && last_open);
         last = leaves;
      }
   }
   return radius > 0 && (first < last || (first == last && !first_open && !last_open));
}

/* §3.4.3: the line covers the pixels whose diamonds it leaves. */
static enum reference_truth
thin_line_covers(const struct reference_shape *shape, bool last_pixel, double x, double y)
{
   const struct reference_corner *a = &shape->corners[0], *b = &shape->corners[1];
   struct turned from = {a->y - y + (a->x - x), a->y - y - (a->x - x)};
   struct turned to = {b->y - y + (b->x - x), b->y - y - (b->x - x)};
   struct approach nearest = approach(a, b, x, y);

   if (a->slack == 0 && b->slack == 0) {
      bool y_major = fabs(b->y - a->y) > fabs(b->x - a->x);
      bool covered =
         meets_diamond(from, to, 0.5, y_major) && (last_pixel || !in_diamond(to, 0.5, y_major));
      return covered ? REFERENCE_YES : REFERENCE_NO;
   }

   /* §15.4.1: a clipped line may end at the plane, or lose the pixels that lie beyond it. */
   if ((a->clipped && hypot(a->x - x, a->y - y) <= 1 + a->slack) ||
       (b->clipped && hypot(b->x - x, b->y - y) <= 1 + b->slack))
      return REFERENCE_MAYBE;

   double growth = fmin(1 / nearest.length, 1) * fabs(b->slack - a->slack);
   double margin = M_SQRT2 * (nearest.slack + growth) + 0x1p-20, end = M_SQRT2 * b->slack + 0x1p-20;
   return reference_truth_of(meets_diamond(from, to, 0.5 + margin, false) &&
                                (last_pixel || !in_diamond(to, 0.5 - end, false)),
                             !meets_diamond(from, to, 0.5 - margin, false) ||
                                (!last_pixel && in_diamond(to, 0.5 + end, false)));
}

/*
 * §3.4.4 gives a guideline and no tolerance. These bounds hold for any kernel from one pixel to the
 * guideline's three: a pixel whose centre is within the line gets a fair share, and far ones
 * little.
 */
static enum reference_truth
smooth_line_covers(const struct reference_shape *shape, double x, double y,
                   struct reference_word *alpha)
{
   struct approach nearest = approach(&shape->corners[0], &shape->corners[1], x, y);
   double least = nearest.distance - nearest.slack, most = nearest.distance + nearest.slack;
   bool within = most < 0.5 && nearest.along > 1.5 && nearest.along < nearest.length - 1.5;

   *alpha =
      reference_word_of((struct reference_span){fmax(1 - nearest.distance, 0), within ? 0.4 : 0,
                                                least > 1.25   ? 0.2
                                                : least > 0.75 ? 0.45
                                                               : 1});
   return reference_truth_of(least < 1.5 * M_SQRT2 + 0.5, !within);
}

enum reference_truth
reference_covers(const struct reference_shape *shape, bool last_pixel, double x, double y,
                 struct reference_word *alpha)
{
   return reference_both(
      shape->drawn, shape->kind == REFERENCE_POLYGON     ? polygon_covers(shape, x, y)
                    : shape->kind == REFERENCE_THIN_LINE ? thin_line_covers(shape, last_pixel, x, y)
                                                         : smooth_line_covers(shape, x, y, alpha));
}

double
reference_area(const struct reference_shape *shape, double *error)
{
   const struct reference_corner *corners = shape->corners;
   unsigned count = shape->corner_count;
   double area = 0;

   *error = 0;
   for (unsigned i = 0; i < count; i++) {
      const struct reference_corner *here = &corners[i], *next = &corners[(i + 1) % count];
      const struct reference_corner *last = &corners[(i + count - 1) % count];

      area += here->x * next->y - next->x * here->y;
      *error += here->slack * (hypot(next->x - last->x, next->y - last->y) + next->slack);
   }
   return area;
}

/*
 * Microsoft's "Conservative Rasterization" has a square swept along the edges. Half its side may be
 * anything from the first of these to the second, for the outer and the inner coverage alike.
 */
#define LEAST_UNCERTAINTY_PX    (1.0 / 512)
#define GREATEST_UNCERTAINTY_PX (1.0 / 256)

/* Half the side of the least square about the point that meets the edge. */
static double
square_to_edge(const struct reference_corner *a, const struct reference_corner *b, double x,
               double y)
{
   double dx = b->x - a->x, dy = b->y - a->y;
   double across = fabs((x - a->x) * dy - (y - a->y) * dx) / (fabs(dx) + fabs(dy));
   double along_x = fabs(x - (a->x + b->x) / 2) - fabs(dx) / 2;
   double along_y = fabs(y - (a->y + b->y) / 2) - fabs(dy) / 2;

   return fmax(across, fmax(along_x, along_y));
}

enum reference_truth
reference_touches(const struct reference_shape *shape, double x, double y,
                  enum reference_truth *inner)
{
   enum reference_truth clear = REFERENCE_YES, inside = polygon_covers(shape, x, y);

   for (unsigned i = 0; i < shape->corner_count; i++) {
      const struct reference_corner *a = &shape->corners[i];
      const struct reference_corner *b = &shape->corners[(i + 1) % shape->corner_count];
      double gap = square_to_edge(a, b, x, y) - 0.5, slack = fmax(a->slack, b->slack);

      clear = reference_both(clear, reference_truth_of(gap + slack >= LEAST_UNCERTAINTY_PX,
                                                       gap - slack <= GREATEST_UNCERTAINTY_PX));
   }

   *inner = reference_both(inside, clear);
   return reference_both(shape->drawn, reference_not(reference_both(reference_not(inside), clear)));
}

bool
reference_may_split(const struct reference_shape *shape, double x, double y)
{
   for (unsigned i = 0; i < shape->corner_count; i++) {
      for (unsigned j = i + 2; j < shape->corner_count - (i == 0); j++) {
         struct approach nearest = approach(&shape->corners[i], &shape->corners[j], x, y);
         if (nearest.distance <= M_SQRT1_2 + nearest.slack)
            return true;
      }
   }
   return false;
}
