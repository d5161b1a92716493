/* SPDX-License-Identifier: MIT */

/*
 * llvmpipe runs each vertex stage over a whole batch of input, and takes no account of how much
 * tessellation and geometry shaders make of it. These keep the results within its integers.
 */

#pragma once

#include "umd/d3d10_11/device.h"

/* How draws with the bound shaders are divided. */
struct shader_parts d3d10_batch_parts(const struct d3d10_device *device);

/* Draws after d3d10_emit_graphics(), or reports why not. */
void d3d10_batch_draw(struct d3d10_device *device, struct pipe_draw_info *info,
                      const struct pipe_draw_start_count_bias *range);
