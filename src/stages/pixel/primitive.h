/* SPDX-License-Identifier: MIT */

/* A primitive on the screen, as setup leaves it for the rasterizer. */

#pragma once

#include "stages/scene.h"

/* §3.4.1 */
#define SUBPIXEL_BITS 8
#define SUBPIXELS     (1 << SUBPIXEL_BITS)

/* In subpixels. */
struct point {
   int32_t x, y;
};

/* A linear function of a point. */
struct plane {
   int32_t a, b;
   int64_t c;
};

static inline int64_t
plane_at(struct plane plane, struct point point)
{
   return (int64_t)plane.a * point.x + (int64_t)plane.b * point.y + plane.c;
}

/* Zero at the point. */
static inline struct plane
plane_along(int32_t a, int32_t b, struct point point)
{
   return (struct plane){a, b, -((int64_t)a * point.x + (int64_t)b * point.y)};
}

/* Positive inside a clockwise polygon with this edge. */
static inline struct plane
plane_of_edge(struct point from, struct point to)
{
   return plane_along(from.y - to.y, to.x - from.x, from);
}

static inline struct point
pixel_center(int x, int y)
{
   return (struct point){x * SUBPIXELS + SUBPIXELS / 2, y * SUBPIXELS + SUBPIXELS / 2};
}

/* All but a triangle have two ends, and then the step from an end to a corner of their outline. */
enum shape {
   SHAPE_TRIANGLE, /* clockwise */
   SHAPE_SQUARE,
   SHAPE_WIDE_LINE,
   SHAPE_THIN_LINE,
   SHAPE_SMOOTH_LINE,
};

struct primitive {
   struct jit_primitive jit;
   struct point points[3];
   struct rect bounds; /* within the scissor */
   uint8_t shape;
   bool last_pixel; /* of a thin line */
};

static inline bool
primitive_is_y_major(const struct primitive *line)
{
   return abs(line->points[1].y - line->points[0].y) > abs(line->points[1].x - line->points[0].x);
}

/* A line's attributes change along it, or along its major axis if it is thin. */
static ALWAYS_INLINE void
primitive_weights(const struct primitive *primitive, enum shape shape, struct plane weights[3])
{
   const struct point *points = primitive->points;
   int32_t dx = points[1].x - points[0].x, dy = points[1].y - points[0].y;

   if (shape == SHAPE_TRIANGLE) {
      weights[0] = plane_of_edge(points[1], points[2]);
      weights[1] = plane_of_edge(points[2], points[0]);
      weights[2] = plane_of_edge(points[0], points[1]);
      return;
   }

   if (shape == SHAPE_THIN_LINE)
      *(primitive_is_y_major(primitive) ? &dx : &dy) = 0;

   const bool is_constant = shape == SHAPE_SQUARE || (!dx && !dy);
   weights[0] = is_constant ? (struct plane){.c = 1} : plane_along(-dx, -dy, points[1]);
   weights[1] = is_constant ? (struct plane){0} : plane_along(dx, dy, points[0]);
   weights[2] = (struct plane){0};
}

/* The outline of any shape but a triangle. */
static inline void
primitive_sides(const struct primitive *primitive, struct plane sides[4])
{
   const struct point a = primitive->points[0], b = primitive->points[1],
                      step = primitive->points[2];
   const struct point corners[] = {
      {a.x - step.x, a.y - step.y},
      {b.x - step.x, b.y - step.y},
      {b.x + step.x, b.y + step.y},
      {a.x + step.x, a.y + step.y},
   };

   for (unsigned i = 0; i < 4; i++)
      sides[i] = plane_of_edge(corners[i], corners[(i + 1) % 4]);
}

/* A smooth line reaches this far beyond its outline, on each axis (§3.4.4). */
#define SMOOTH_LINE_REACH (3 * SUBPIXELS / 2)

/* What a pixel's alpha is multiplied by. */
float smooth_line_coverage(const struct primitive *line, int x, int y);

/* These add the blocks that the primitive covers within an area of one tile. */
void rasterize_triangle(struct pixel_list *list, const struct primitive *triangle,
                        struct rect area);
void rasterize_outline(struct pixel_list *list, const struct primitive *primitive,
                       struct rect area);
void rasterize_thin_line(struct pixel_list *list, const struct primitive *line, struct rect area);
void rasterize_smooth_line(struct pixel_list *list, const struct primitive *line, struct rect area);
