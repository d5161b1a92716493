/* SPDX-License-Identifier: MIT */

/* From a primitive's vertices to its shapes on the screen (chapter 15). */

#pragma once

#include "stages/pixel/primitive.h"
#include "stages/state.h"

/* Positions on the screen go this far in either direction (§15.16). */
#define GUARD_BAND_PX 32768

#define MAX_DISTANCES 8

struct viewport {
   float scale[3], offset[3];
   float depth_range[2];
   struct rect bounds;
};

struct setup {
   bool rasterizes;
   const struct jit_shader_info *shader; /* the last before the rasterizer */
   struct pipe_rasterizer_state state;
   struct viewport viewports[PIPE_MAX_VIEWPORTS];
   unsigned layers;
   int spread; /* how far from its centre a pixel has samples */

   /* The shader's, or else those from the planes. Both are masks. */
   unsigned clip_distances, cull_distances;
   struct pipe_clip_state planes;

   /* The registers that the pixel shader reads, and those among them that have no perspective. */
   unsigned attributes_offset_B, attributes_B;
   uint32_t linear_attributes;

   bool has_depth_bias;
   float depth_unit; /* or 0 in a float buffer, where it varies */
};

void setup_init(struct setup *setup, const struct state *state, const struct jit_shader_info *last);

/* The planes that a vertex is outside of. */
enum outcode {
   OUTSIDE_DISTANCES = (1 << MAX_DISTANCES) - 1,
   OUTSIDE_NEAR = 1 << 8,
   OUTSIDE_FAR = 1 << 9,
   OUTSIDE_GUARD_BAND = 1 << 10, /* on any side, or behind the eye, or not a number */
};

/* A vertex on the screen. Outside the guard band it has no place and no depth. */
struct corner {
   struct point place;
   float depth, inverse_w;
   uint32_t outcodes;
   uint32_t tag;          /* of the mesh and the viewport that it is for */
   const uint8_t *vertex; /* its position, among its other registers */
   const uint8_t *kept;   /* its attributes in the scene, once a shape has needed them */
};

float setup_distance(const struct setup *setup, const uint8_t *vertex, unsigned number);

/* What is the same for all the shapes that a primitive becomes. */
struct source {
   struct batch *batch;
   const struct setup *setup;
   const struct viewport *viewport;
   struct corner *leading;
   uint32_t id, layer;
   unsigned followers; /* the primitives that come after it in its mesh */
};

/* Each plane adds at most one corner to a convex polygon. */
#define MAX_CLIPPED_CORNERS (3 + 6 + MAX_DISTANCES)

struct polygon {
   unsigned count;
   struct corner *corners[MAX_CLIPPED_CORNERS];
   uint32_t new_corners, new_edges; /* made by the clipper; an edge has the number of its start */
};

/* clip.c. For a line or a triangle that reaches outside. Returns the number of primitives left. */
unsigned clip_and_draw(const struct source *source, const struct polygon *whole);

/* shape.c */
void shape_point(const struct source *source, struct corner *corner);
void shape_line(const struct source *source, struct corner *from, struct corner *to);
void shape_triangle(const struct source *source, struct corner *a, struct corner *b,
                    struct corner *c);
void shape_polygon(const struct source *source, const struct polygon *polygon);
