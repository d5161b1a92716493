/* SPDX-License-Identifier: MIT */

/* Clears join the scene, so a tile is cleared just before it is drawn to. */

#pragma once

#include "stages/scene.h"

void clear_init_context(struct pipe_context *pipe);
void clear_tile(const struct clear *clear, struct rect tile);

/* Between two resources, of one sample and of texels that are not blocks. */
void clear_queue_copy(struct context *context, struct pipe_resource *to, struct jit_target target,
                      struct rect area, struct pipe_resource *from, struct jit_target source);
