/* SPDX-License-Identifier: MIT */

/* Clears join the scene, so a tile is cleared just before it is drawn to. */

#pragma once

#include "stages/scene.h"

void clear_init_context(struct pipe_context *pipe);
void clear_tile(const struct clear *clear, struct rect tile);
