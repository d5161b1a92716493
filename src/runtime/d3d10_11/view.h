/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/resource.h"

enum d3d11_view_kind {
   D3D11_VIEW_SHADER_RESOURCE,
   D3D11_VIEW_RENDER_TARGET,
   D3D11_VIEW_DEPTH_STENCIL,
   D3D11_VIEW_UNORDERED_ACCESS,
};

/* The layout of every view's description, but for the flags that a depth-stencil view's inserts. */
struct d3d11_view_desc {
   DXGI_FORMAT format;
   UINT dimension;
   UINT words[5];
};

enum d3d11_aspect {
   D3D11_ASPECT_MAIN = 1 << 0, /* colour or depth */
   D3D11_ASPECT_STENCIL = 1 << 1,
};

/* What a binding reads or writes. A volume's slices and a buffer's elements count as layers. */
struct d3d11_range {
   const struct d3d11_resource *resource;
   UINT first_level, levels, first_layer, layers;
   unsigned aspects; /* or a bit for each plane of a video format */
};

#define D3D11_WHOLE(resource) (&(struct d3d11_range){resource, 0, INT32_MAX, 0, INT32_MAX, ~0u})

struct d3d11_view {
   struct d3d11_child child;
   enum d3d11_view_kind kind;
   struct d3d11_resource *resource; /* held */
   struct d3d11_view_desc desc;
   struct d3d11_range range;
   UINT flags; /* of a buffer's view, or a depth-stencil view */
   UINT plane;
   bool names_plane; /* its description is of Direct3D 11.3, and so has a PlaneSlice */
   bool is_cube;
   atomic_bool is_counted; /* among the resource's referenced views */
};

/*
 * Given the view's kind, resource and depth-stencil flags, fills in the rest from the description,
 * or from the resource for NULL. Returns the fault, or NULL.
 */
const char *d3d11_view_describe(struct d3d11_view *view, const struct d3d11_view_desc *desc);

/* Of its first level, in texels of its plane. */
UINT d3d11_view_width(const struct d3d11_view *view);
UINT d3d11_view_height(const struct d3d11_view *view);

/* The view may be NULL. */
static inline bool
d3d11_view_overlaps(const struct d3d11_view *view, const struct d3d11_range *b)
{
   if (!view || view->resource != b->resource)
      return false;

   const struct d3d11_range *a = &view->range;

   return d3d11_resource_is_buffer(a->resource) ||
          (a->aspects & b->aspects && a->first_level < b->first_level + b->levels &&
           b->first_level < a->first_level + a->levels &&
           a->first_layer < b->first_layer + b->layers &&
           b->first_layer < a->first_layer + a->layers);
}
