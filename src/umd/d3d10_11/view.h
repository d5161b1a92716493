/* SPDX-License-Identifier: MIT */

/* One object serves all four kinds of view. */

#pragma once

#include "umd/d3d10_11/resource.h"

struct d3d10_view {
   struct d3d10_object object;
   struct d3d10_resource *resource;
   const struct d3d10_format *format;
   struct umd_view base;

   bool cube;
   unsigned read_only; /* of a depth-stencil view: PIPE_CLEAR_DEPTH and PIPE_CLEAR_STENCIL */

   /* The hidden counter of an unordered access view, if it has one. */
   struct umd_resource counter;
};

/* Whether a shader that declares this dimension can use the view. If not, it reads zeros. */
bool d3d10_view_suits(const struct d3d10_view *view, enum shader_dimension dimension,
                      enum pipe_texture_target *target);

/* Reads or writes the counter after queued work. */
bool d3d10_view_access_counter(struct d3d10_device *device, struct d3d10_view *view,
                               uint32_t *value, enum pipe_map_flags usage);
