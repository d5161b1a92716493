/* SPDX-License-Identifier: MIT */

/* Clears, filtered copies and mip generation. None disturbs bound state or counts in a query. */

#pragma once

#include "umd/gallium/view.h"

/*
 * These clear the view's first level in all its layers. The rectangle is clipped to the view, and
 * NULL means all of it. The colour is an integer one for an integer format. They fail only for lack
 * of memory.
 */
bool umd_clear_color(struct umd_context *context, struct umd_view *view,
                     const union pipe_color_union *color, const struct pipe_scissor_state *rect);

/* The aspects are PIPE_CLEAR_DEPTH and PIPE_CLEAR_STENCIL. */
bool umd_clear_depth_stencil(struct umd_context *context, struct umd_view *view, unsigned aspects,
                             float depth, uint8_t stencil, const struct pipe_scissor_state *rect);

struct umd_blit_image {
   struct umd_resource *resource;
   enum pipe_format format;
   unsigned level;
   struct pipe_box box; /* in the source, a negative extent mirrors */
};

/* Stretches, converts and resolves. Fails if the destination's format cannot be rendered to. */
bool umd_blit(struct umd_context *context, const struct umd_blit_image *dst,
              const struct umd_blit_image *src, enum pipe_tex_filter filter, struct error *error);

/* Fills the view's later levels from its first. The linear filter keeps the mean. */
bool umd_generate_mips(struct umd_context *context, const struct umd_view *view,
                       enum pipe_tex_filter filter, struct error *error);
