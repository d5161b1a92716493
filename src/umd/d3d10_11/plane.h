/* SPDX-License-Identifier: MIT */

/*
 * Each plane of a video texture is a Gallium resource, whose texels are the plane's blocks. Any
 * other resource is its own one plane.
 */

#pragma once

#include "umd/d3d10_11/resource.h"

static inline struct umd_resource *
d3d10_plane(struct d3d10_resource *resource, unsigned plane)
{
   return plane ? &resource->chroma[plane - 1] : &resource->base;
}

/* Both take what holds for the resource as a whole. */
struct pipe_resource d3d10_plane_desc(const struct d3d10_resource *resource, unsigned plane,
                                      const struct pipe_resource *desc);
struct pipe_box d3d10_plane_box(const struct d3d10_resource *resource, unsigned plane,
                                const struct pipe_box *box);

/* These act on every plane, and fail only for lack of memory. Of dst, only the origin counts. */
bool d3d10_planes_write(struct umd_context *context, const struct d3d10_subresource *dst,
                        const void *data, unsigned row_pitch_B, unsigned slice_pitch_B);
bool d3d10_planes_copy(struct umd_context *context, const struct d3d10_subresource *dst,
                       const struct d3d10_subresource *src);

/* Whether the CPU sees another layout than the stages: planes that adjoin, or the swizzle. */
static inline bool
d3d10_needs_shadow(const struct d3d10_resource *resource)
{
   return resource->facts->planes > 1 || resource->desc.misc & D3D10_MISC_STANDARD_SWIZZLE;
}

/* The usage is Gallium's. Both fail only for lack of memory. */
bool d3d10_shadow_map(struct umd_context *context, const struct d3d10_subresource *sub,
                      struct d3d10_shadow *shadow, unsigned usage, struct umd_mapping *mapping);
bool d3d10_shadow_unmap(struct umd_context *context, const struct d3d10_subresource *sub,
                        const struct d3d10_shadow *shadow);
