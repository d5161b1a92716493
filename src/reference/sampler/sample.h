/* SPDX-License-Identifier: MIT */

/* What the reference's stages share: footprint.c, then sample.c, tap.c and texel.c below it. */

#pragma once

#include "reference/format/tiles.h"

/* §3.2.4.1: conversion to eight fractional bits may be off by 0.6 of the last. */
#define FIXED_POINT_ERROR (0.6 / 256)

/* The specification gives no figure for this one. */
#define LOD_ERROR (2.0 / 256)

/* A few roundings in single precision. */
#define FLOAT_ERROR 0x1p-22

/* Bounds that are NaN mean that the value can only be NaN. */
struct span {
   double low[4], high[4];
};

/* One evaluation of a request: the ideal one, or the one that gathers all that is allowed. */
struct sample {
   const struct reference_texture *texture;
   const struct reference_sampler *sampler;
   const struct reference_request *request;
   bool ideal;
   struct reference_account *account; /* only the ideal evaluation keeps one */

   /* It filters in place of each texel a 1 if that is not mapped, and otherwise a 0. */
   bool seeks_holes;

   enum reference_reduction reduction;
   bool srgb;
   unsigned layer; /* for a cube, that of its first face */
   unsigned face;
   double position[3], position_error; /* normalised; for a cube, within the face */
   double compare_low, compare_high;

   /* Filled in along the way. */
   struct span read; /* covers every texel that was read */
   bool may_be_nan[4];
   bool blended;
};

static inline bool
kind_is_cube(enum reference_kind kind)
{
   return kind == REFERENCE_CUBE || kind == REFERENCE_CUBE_ARRAY;
}

/* The axes of one image. */
static inline unsigned
kind_axes(enum reference_kind kind)
{
   return kind == REFERENCE_3D ? 3 : kind <= REFERENCE_1D_ARRAY ? 1 : 2;
}

static inline unsigned
level_size(const struct reference_texture *texture, unsigned level, unsigned axis)
{
   unsigned size = axis == 0 ? texture->width : axis == 1 ? texture->height : texture->depth;
   return size >> level ? size >> level : 1;
}

static inline bool
texel_is_mapped(const struct reference_texture *texture, unsigned level, unsigned layer, unsigned x,
                unsigned y, unsigned z)
{
   return reference_is_mapped(texture->images[level].tiles, x, y, z + layer);
}

/* §5.9.4.5.4, §5.8.5: the shader's clamp is past the view's last level. */
static inline bool
sample_is_emptied(const struct sample *sample)
{
   return sample->request->min_lod > sample->texture->level_count - 1;
}

/* cube.c */

unsigned reference_cube_face(const double direction[3]);

/* A vector's components along the face's two axes, and along its outward normal. */
void reference_cube_to_face(unsigned face, const double vector[3], double local[3]);

/* Moves a texel that is one step beyond one edge onto the adjoining face. */
void reference_cube_cross_edge(unsigned size, unsigned *face, int texel[2]);

/* footprint.c */

/* One reading of the derivatives. */
struct footprint {
   double lod_low, lod_high; /* before any bias */
   double ratio;             /* 1 when isotropic */
   double ratio_error;
   double long_axis[2]; /* normalised */
};

#define MAX_FOOTPRINTS 8

/* Returns how many readings are allowed. The ideal evaluation has one. */
unsigned reference_footprints(const struct sample *sample, struct footprint out[MAX_FOOTPRINTS]);

/* texel.c */

struct span reference_span_empty(void);

/* Adds one term to a reduction that started as reference_reduction_start's. */
struct span reference_reduction_start(const struct sample *sample);
void reference_reduce(const struct sample *sample, struct span *total, const struct span *term,
                      double weight);

/* Adds one of the allowed outcomes to a span. */
void reference_allow(struct sample *sample, struct span *span, const struct span *outcome);

/* Addresses, decodes and compares one texel. Its weight is only for the account. */
struct span reference_fetch(struct sample *sample, unsigned level, const int index[3], unsigned tap,
                            double weight);

/* Covers all that a level holds, for where the position is lost. */
struct span reference_fetch_any(struct sample *sample, unsigned level);

/* tap.c */

struct tap {
   enum reference_filter filter;
   unsigned level, number;
   double shift[2]; /* normalised */
   double weight;   /* in the whole sample */
};

struct span reference_filter_tap(struct sample *sample, const struct tap *tap);

/* Gives the texels of a 2x2 footprint, as gather4 or as FETCH4 orders them. */
struct span reference_gather(struct sample *sample, bool fetch4);
