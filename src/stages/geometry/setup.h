/* SPDX-License-Identifier: MIT */

/* From a primitive's vertices to its shapes on the screen (chapter 15). */

#pragma once

#include "stages/pixel/primitive.h"
#include "stages/state.h"

/* Positions on the screen go this far in either direction (§15.16). */
#define GUARD_BAND_PX 32768

#define MAX_DISTANCES 8

struct batch;
struct mesh;

typedef void mesh_placer(struct batch *batch, const struct mesh *mesh);
WIDE_DECLARE(mesh_placer, place_mesh);

struct viewport {
   floats4 scale, offset; /* the fourth lanes are 1 and 0 */
   struct rect bounds;
};

struct setup {
   bool rasterizes;
   mesh_placer *place_mesh;
   const struct jit_shader_info *shader; /* the last before the rasterizer */
   struct pipe_rasterizer_state state;
   struct viewport viewports[PIPE_MAX_VIEWPORTS];
   unsigned layers;
   int spread; /* how far from its centre a pixel has samples */

   /* The shader's, or else those from the planes. Both are masks. */
   unsigned clip_distances, cull_distances;
   unsigned depth_planes; /* the outcodes of those that clip */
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

float setup_distance(const struct setup *setup, const uint8_t *vertex, unsigned number);

static inline const struct jit_vertex_scalars *
setup_scalars(const uint8_t *vertex)
{
   return (const struct jit_vertex_scalars *)(vertex + JIT_VERTEX_SCALARS * JIT_REGISTER_B);
}

/* What is the same for all the shapes that a primitive becomes. */
struct source {
   struct batch *batch;
   const struct setup *setup;
   const struct viewport *viewport;
   struct primitive_face face;
   unsigned expected; /* it and the primitives that follow it in its mesh */
};

/* Each plane adds at most one corner to a convex polygon. */
#define MAX_CLIPPED_CORNERS (3 + 6 + MAX_DISTANCES)

/* Or a line, or a point. */
struct polygon {
   unsigned count;
   const struct corner *corners[MAX_CLIPPED_CORNERS];
   const uint8_t *vertices[MAX_CLIPPED_CORNERS]; /* NULL for a corner that the clipper made */
   uint32_t new_edges;                           /* an edge has the number of its start */
};

/* Twice the area, and positive if the corners are clockwise. */
static inline int64_t
area_of(const struct corner *a, const struct corner *b, const struct corner *c)
{
   return (int64_t)(b->place.x - a->place.x) * (c->place.y - a->place.y) -
          (int64_t)(b->place.y - a->place.y) * (c->place.x - a->place.x);
}

/* clip.c. For a line or a triangle that reaches outside. Returns false if nothing is left. */
bool clip_polygon(const struct source *source, const uint16_t outcodes[3], struct polygon *polygon);

/* shape.c */
float shape_depth_bias(const struct setup *setup, const struct corner *a, const struct corner *b,
                       const struct corner *c);
void shape_point(const struct source *source, const struct corner *corner, const uint8_t *vertex);
void shape_line(const struct source *source, const struct corner *from, const struct corner *to);

/* Its values are those of the triangle from the first corner that ends at the given one. */
void shape_conservative(const struct source *source, const struct polygon *polygon, unsigned last);
