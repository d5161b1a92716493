/* SPDX-License-Identifier: MIT */

/*
 * A primitive between the clipper and the pixel shader.
 *
 * Its corners are computed in double precision, and each has a slack: how far from there rounding
 * and snapping may put it. Most have none, and then the rules of §3.4 are applied exactly.
 * Otherwise a sample within the slack of an edge may be covered or not, and attributes may shift by
 * as much. How a clipped polygon is cut into triangles is open, so every way is allowed.
 */

#pragma once

#include "reference/pipeline/run.h"

/* A triangle gains at most one with each plane: the volume's six, and eight of the user's. */
#define REFERENCE_MAX_PLANES  20
#define REFERENCE_MAX_CORNERS (3 + REFERENCE_MAX_PLANES)

/* §3.2.4.1, §15.16: how far snapping may move a coordinate. */
#define REFERENCE_SNAP_PX (0.6 / 256)

/* What a few steps of clipping in float32 may lose, as a share of the greatest operand. */
#define REFERENCE_CLIP_ERROR (8 * REFERENCE_EPSILON)

struct reference_corner {
   double weights[3]; /* of the sources, in clip space */
   double slide;      /* how far the weights may be off, where a plane cuts at a shallow angle */
   bool clipped;      /* the clipper made it */
   bool new_edge;     /* and the edge from here to the next corner */

   double x, y, slack; /* in pixels */
   double inverse_w;
};

struct reference_shape {
   const struct reference_vertex *sources[3]; /* the first one leads */
   unsigned source_count;
   struct reference_span positions[3][4]; /* in clip space */
   uint32_t id;

   enum reference_shape_kind {
      REFERENCE_POLYGON,
      REFERENCE_THIN_LINE,
      REFERENCE_SMOOTH_LINE,
   } kind;
   struct reference_corner corners[REFERENCE_MAX_CORNERS];
   unsigned corner_count;
   bool clipped;
   bool conservative;

   /* From clip space to the target (§15.6). */
   double scale[3], offset[3];
   const struct reference_viewport *viewport;
   struct reference_rectangle bounds;
   unsigned layer;

   enum reference_truth drawn, front;
   struct reference_word depth_bias;
   bool loose_depth;
};

static inline double
reference_middle(struct reference_span span)
{
   return (span.low + span.high) / 2;
}

static inline double
reference_radius(struct reference_span span)
{
   return (span.high - span.low) / 2;
}

/* Gives the shape its corners, and returns false if none is left. */
bool reference_clip(struct reference_run *run, struct reference_shape *shape);

/* Where a corner lies, moved by some pixels before it is snapped. */
void reference_project(const struct reference_shape *shape, struct reference_corner *corner,
                       double dx, double dy);

/* For an antialiased line, the alpha is what its coverage may be. */
enum reference_truth reference_covers(const struct reference_shape *shape, bool last_pixel,
                                      double x, double y, struct reference_word *alpha);

/* For a conservative shape: whether the pixel with this centre is drawn, and is inner. */
enum reference_truth reference_touches(const struct reference_shape *shape, double x, double y,
                                       enum reference_truth *inner);

/* Twice a polygon's area, which is positive if it is clockwise, and how far that may be off. */
double reference_area(const struct reference_shape *shape, double *error);

/* Whether a pixel may be shaded once for each of several triangles of the polygon. */
bool reference_may_split(const struct reference_shape *shape, double x, double y);

/* One way to interpolate at a point: each source's share of a value that is divided by w. */
struct reference_mix {
   double shares[3], ddx[3], ddy[3];
   double rounding[3]; /* what float32 may lose, as a share of that source's value */
   double clipping;    /* and as a share of the greatest value */
   double shift;       /* how far the point may seem to move */
};

#define REFERENCE_MAX_MIXES 40

struct reference_mixes {
   struct reference_mix mixes[REFERENCE_MAX_MIXES];
   unsigned count; /* 0 if there is no telling */
};

/* Adds the ways for a point that lies at most so many pixels outside the triangle being drawn. */
void reference_mix_at(const struct reference_shape *shape, double x, double y, double reach,
                      struct reference_mixes *mixes);

struct reference_word reference_interpolate(const struct reference_shape *shape,
                                            const struct reference_mixes *mixes, unsigned output,
                                            unsigned component, bool perspective);

/* With the viewport's range and the bias, and not yet clamped. */
struct reference_word reference_interpolate_depth(const struct reference_shape *shape,
                                                  const struct reference_mixes *mixes);
struct reference_word reference_interpolate_w(const struct reference_shape *shape,
                                              const struct reference_mixes *mixes);

/* §15.10: of a polygon, before any bias is set. */
struct reference_word reference_depth_slope(const struct reference_shape *shape);

void reference_shade_pixels(struct reference_run *run, const struct reference_shape *shape);
