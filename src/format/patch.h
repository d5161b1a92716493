/* SPDX-License-Identifier: MIT */

/* Where the control points of Direct3D 9's patches lie in a stream, and which layouts exist. */

#pragma once

#include <stdbool.h>

#include "weft/d3dumddi.h"

#define PATCH_MAX_SIDE 256 /* in control points */

/* A triangle's points are one row: its top corner, then the two below that, and so on. */
struct patch_shape {
   unsigned sides;
   uint32_t basis, degree;
   uint64_t first;
   uint32_t width, height, stride;
};

struct patch_shape patch_shape_of_rectangle(const D3DDDIRECTPATCH_INFO *info);
struct patch_shape patch_shape_of_triangle(const D3DDDITRIPATCH_INFO *info);

/* Returns NULL for a shape that can be drawn. */
const char *patch_shape_fault(const struct patch_shape *shape);

/* The vertices from a valid shape's first point to its last. */
static inline uint64_t
patch_shape_extent(const struct patch_shape *shape)
{
   return (uint64_t)(shape->height - 1) * shape->stride + shape->width;
}
