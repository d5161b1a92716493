/* SPDX-License-Identifier: MIT */

/* What the families that rasterize share: one layout of vertices, shaders for it, and geometry. */

#pragma once

#include "conformance/pipeline/placer.h"
#include "writer.h"

/* Each member is a register, in this order, from the vertex buffer to the pixel shader. */
struct vertex {
   float position[4];
   float smooth[4];
   uint32_t flat[4];
   struct {
      uint32_t mask, seed;
      float depth;
      uint32_t index; /* of a layer or a viewport */
   } control;
   float distances[8];
};

/* What the pixel shader writes to a target. */
enum source {
   SOURCE_FLAT,
   SOURCE_SMOOTH,
   SOURCE_POSITION,
   SOURCE_SYSTEM, /* integers: the primitive, its face, the sample, and coverage */
   SOURCE_EVALUATED,
   SOURCE_DERIVATIVE,
   SOURCE_INDICES, /* integers: the layer and the viewport that were chosen */
};

/* The same for all cases of a variant. */
struct paint {
   unsigned target_count;
   enum source sources[REFERENCE_TARGETS];
   enum reference_interpolation smooth_mode, position_mode; /* 0 is the plain one */
   unsigned clip_count, cull_count;
   const char *depth_register; /* may be NULL */
   bool per_sample, writes_mask, discards, early_depth, reads_coverage;
   bool writes_stencil, reads_inner_coverage;
   bool vertex_indices; /* the vertex shader chooses the layer and the viewport */
};

void paint_vertex_shader(struct scene *scene, const struct paint *paint);
void paint_pixel_shader(struct scene *scene, const struct paint *paint);

struct canvas {
   unsigned width, height, layers, samples;
};

/* Mostly small, and now and then wider or higher than 128 pixels. Sets the viewport to all of it.
 */
struct canvas paint_canvas(struct scene *scene, unsigned samples);

/* The format may be NULL, for one of 32 bits a channel that suits the source. */
struct image *paint_target(struct scene *scene, const struct paint *paint, struct canvas canvas,
                           unsigned slot, const struct reference_format *format);
void paint_targets(struct scene *scene, const struct paint *paint, struct canvas canvas);
struct image *paint_depth(struct scene *scene, struct canvas canvas, unsigned format);

/* 2, 4, 8 or 16. */
unsigned paint_sample_count(struct scene *scene);

/* Culling, winding, the scissor and the viewport. */
void paint_rasterizer(struct scene *scene, struct canvas canvas);

/* For triangles, lines or points: 3, 2 or 1. */
enum reference_topology paint_topology(struct scene *scene, unsigned size);

/* Binds so many vertices for the next pass to draw. They are zeros. */
struct vertex *paint_vertices(struct scene *scene, unsigned count);

/* The same for about so many primitives of the topology that is set, at random. */
struct vertex *paint_geometry(struct scene *scene, unsigned primitives, unsigned flags);
