/* SPDX-License-Identifier: MIT */

/* The 2x2 pixels that are shaded together (§3.5.7). They start at even coordinates. */

#pragma once

#include "reference/pipeline/shape.h"

struct reference_pixel {
   int x, y;

   /* A bit for each of the rasterizer's samples, before any mask. */
   uint32_t surely, possibly;

   bool split;                 /* its samples may be shared out between several invocations */
   enum reference_truth inner; /* it lies wholly within a conservative triangle */
   struct reference_word line_alpha;
};

struct reference_quad {
   struct reference_run *run;
   const struct reference_shape *shape;
   const struct reference_shader *shader; /* may be NULL */

   unsigned sample_count; /* the rasterizer's */
   unsigned stored_count; /* the targets' */
   uint32_t sample_mask;  /* of the rasterizer's samples */
   bool centred;          /* coverage is tested at the centre alone */
   bool per_sample;

   struct reference_pixel pixels[4];
};

/* The inputs of one pixel's invocation, which at sample frequency is for one sample. */
void reference_quad_inputs(const struct reference_quad *quad, unsigned pixel, unsigned sample,
                           struct reference_vertex *inputs);

/* For reference_batch, whose context is the quad. */
void reference_quad_evaluate(const struct reference_batch *batch, unsigned pixel, unsigned input,
                             struct reference_location location, struct reference_word value[4]);

struct reference_word reference_quad_depth(const struct reference_quad *quad, unsigned pixel,
                                           unsigned sample);
