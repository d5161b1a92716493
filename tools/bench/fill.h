/* SPDX-License-Identifier: MIT */

/* Textured fill: the whole picture covered once by a rotated texture of noise. */

#pragma once

#include "bench.h"
#include "pipe/p_defines.h"
#include "sampler/sampler.h"
#include "util/format/u_formats.h"

/* Zero gives the usual value of each member after the format. */
struct fill {
   enum pipe_format format; /* PIPE_FORMAT_NONE draws without a texture */
   enum sampler_filter filter;
   enum sampler_mip mip;
   enum sampler_reduction reduction;
   enum sampler_address address;    /* wrap */
   enum pipe_texture_target target; /* 2D */
   unsigned size[3];                /* 1024 x 1024 x 1 */
   float texels_per_pixel;          /* 1.4 */
   float stretch;                   /* 1: how much longer a pixel's footprint is than wide */
   unsigned cell_px;                /* the picture's size: each cell is two triangles */

   /* Draw each cell alone, with mip point and the sampler above in turn. For DDI and GL only. */
   bool small_draws;

   /* No rotation and no mip levels. */
   bool flat;
};

/* The start of a struct fill. */
#define FILL_RGBA8       PIPE_FORMAT_R8G8B8A8_UNORM
#define FILL_POINT       SAMPLER_FILTER_POINT, SAMPLER_MIP_POINT
#define FILL_BILINEAR    SAMPLER_FILTER_LINEAR, SAMPLER_MIP_POINT
#define FILL_TRILINEAR   SAMPLER_FILTER_LINEAR, SAMPLER_MIP_LINEAR
#define FILL_ANISOTROPIC SAMPLER_FILTER_ANISOTROPIC, SAMPLER_MIP_LINEAR

#define FILL_CELL_VERTICES 6

struct vertex {
   float position[4];
   float texcoord[4];
};

/* Returns the workload with its defaults filled in. */
struct fill fill_resolve(const struct fill *fill);

struct sampler_desc fill_sampler(const struct fill *fill, enum sampler_rules rules);

/* A comparison's reference is the third coordinate. */
void fill_texcoord(const struct fill *fill, float x_px, float y_px, float texcoord[4]);

/* A list of triangles for the caller to free, with the picture's first row at y = -1. */
struct vertex *fill_vertices(const struct fill *fill, unsigned *count);

/* Pixels, or small draws. */
double fill_units(const struct fill *fill);

/* One level of the texture, with the faces of a cube as its slices. */
struct noise {
   void *texels; /* for the caller to free */
   unsigned width, height, depth;
   unsigned row_B, slice_B;
};

unsigned fill_level_count(const struct fill *fill);
struct noise fill_noise(const struct fill *fill, unsigned level);
