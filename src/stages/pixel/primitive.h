/* SPDX-License-Identifier: MIT */

/* A primitive on the screen, as setup leaves it for the rasterizer. */

#pragma once

#include "stages/scene.h"
#include "stages/wide.h"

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

/* A vertex on the screen. Outside the guard band it has only its attributes. */
struct corner {
   struct point place;
   float depth, inverse_w;
   floats4 attributes[]; /* the registers from the first that the pixel shader reads */
};

enum shape {
   SHAPE_TRIANGLE, /* clockwise */
   SHAPE_SQUARE,   /* its three corners are one */
   SHAPE_WIDE_LINE,

   /* These cover whole pixels. */
   SHAPE_THIN_LINE,
   SHAPE_SMOOTH_LINE,
   SHAPE_CONSERVATIVE, /* a polygon, and clockwise corners that give its values; see below */
};

/* What all the pieces of a primitive have in common. */
struct primitive_face {
   const struct corner *leading;
   uint32_t id;
   float depth_bias;
   uint16_t layer;
   uint8_t viewport;
   bool is_back;
};

struct primitive {
   const struct corner *corners[3];
   struct primitive_face face;
   struct rect bounds; /* within the scissor */
   union {
      int16_t step[2]; /* from a line's end to a corner of its outline */
      float size;      /* of a square, in pixels */
      uint32_t outline_count;
   };
   uint8_t shape;
   bool is_large;   /* false only for a triangle that is at most a tile wide and high */
   bool is_cut;     /* by the scissor */
   bool last_pixel; /* of a thin line */
};

/* A conservative polygon's points lie just before its first corner. */
static inline const struct point *
primitive_outline(const struct primitive *polygon)
{
   return (const struct point *)polygon->corners[0] - polygon->outline_count;
}

static inline bool
primitive_is_y_major(const struct primitive *line)
{
   const struct point from = line->corners[0]->place, to = line->corners[1]->place;

   return abs(to.y - from.y) > abs(to.x - from.x);
}

static inline int32_t
square_reach(float size)
{
   return lrintf(size * (SUBPIXELS / 2.0f));
}

/* primitive.c. A triangle's fourth side, and any fourth weight, is zero everywhere. */
void primitive_weights(const struct primitive *primitive, struct plane weights[4]);
void primitive_sides(const struct primitive *primitive, struct plane sides[4]);

/* A smooth line reaches this far beyond its outline, on each axis (§3.4.4). */
#define SMOOTH_LINE_REACH (SUBPIXELS + (SUBPIXELS >> 1))

/* line.c. What a pixel's alpha is multiplied by. */
float smooth_line_coverage(const struct primitive *line, int x, int y);

/* These add the blocks that a line covers within an area of one tile, with only their pixels. */
void rasterize_thin_line(struct pixel_list *list, const struct primitive *line, struct rect area);
void rasterize_smooth_line(struct pixel_list *list, const struct primitive *line, struct rect area);

/* conservative.c. The same for a polygon, with the blocks' inner pixels. */
void rasterize_conservative(struct pixel_list *list, const struct primitive *polygon,
                            struct rect area);
