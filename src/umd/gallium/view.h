/* SPDX-License-Identifier: MIT */

/* Views of a resource. They make their Gallium objects on first use, and follow a rename. */

#pragma once

#include "umd/gallium/resource.h"

/* Fill in all but the last two members, which start as NULL. Ranges are the caller's to check. */
struct umd_view {
   struct umd_resource *resource;
   enum pipe_format format;
   enum pipe_texture_target target;  /* for sampling; may change at any time */
   uint8_t swizzle[4];               /* for sampling: enum pipe_swizzle */
   unsigned first_level, last_level; /* a render target uses the first */
   unsigned first_layer, last_layer; /* for a volume's render target, its slices */
   unsigned offset_B, size_B;        /* for a buffer */

   struct pipe_sampler_view *sampler_view;
   struct pipe_surface *surface;
};

/* A view of the whole resource in its own format. */
struct umd_view umd_view_of(struct umd_resource *resource);

/* Releases the Gallium objects. The view may be changed and used again afterwards. */
void umd_view_fini(struct umd_context *context, struct umd_view *view);

/* Both keep the reference, and return NULL for lack of memory. */
struct pipe_sampler_view *umd_view_sampler_view(struct umd_context *context, struct umd_view *view);
struct pipe_surface *umd_view_surface(struct umd_context *context, struct umd_view *view);

/*
 * Binds render targets, any of which may be NULL, and describes the result, which is as large as
 * the smallest. With no target at all, the size given in the description stands. So does a sample
 * count other than 0.
 */
bool umd_view_bind_targets(struct umd_context *context, struct umd_view *const *colors,
                           unsigned color_count, struct umd_view *depth,
                           struct pipe_framebuffer_state *framebuffer);
