/* SPDX-License-Identifier: MIT */

/* Gallium's calls on a tiled resource. Any queued draw may use its tiles, so all of them wait. */

#pragma once

#include "pipe/p_context.h"

/* The mapping is a copy of the box, so it suits small ones. What is only written is not read. */
void *tiled_map(struct pipe_context *pipe, struct pipe_resource *resource, unsigned level,
                unsigned usage, const struct pipe_box *box, struct pipe_transfer **out);
void tiled_unmap(struct pipe_transfer *transfer);

/* The box's z is not read, and for a buffer its x counts the view's elements. */
void tiled_clear(struct pipe_context *pipe, struct pipe_surface *surface, struct pipe_box box,
                 const void *texel);
