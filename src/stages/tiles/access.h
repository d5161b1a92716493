/* SPDX-License-Identifier: MIT */

/*
 * The CPU's access to a tiled resource. What is not mapped reads as zeros and takes no writes, and
 * the time goes by what is mapped. Boxes are Gallium's. The caller has waited for queued draws.
 */

#pragma once

#include "stages/tiles/tiling.h"

/* Blocks in memory, from a box's first on. */
struct block_span {
   uint8_t *data;
   size_t row_B, image_B, sample_B;
};

void tiles_read(const struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
                struct block_span to);
void tiles_write(struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
                 struct block_span from);

/* A buffer takes a value of any power of two of bytes, at a multiple of that. */
void tiles_fill(struct pipe_resource *resource, unsigned level, const struct pipe_box *box,
                const void *value, unsigned value_B);

/* As resource_copy_region(), where either is tiled. Fails only for lack of memory. */
bool tiles_copy(struct pipe_resource *to, unsigned to_level, const struct pipe_box *origin,
                struct pipe_resource *from, unsigned from_level, const struct pipe_box *box);

bool tiles_any_mapped(const struct pipe_resource *resource, unsigned level,
                      const struct pipe_box *box);

/* A whole tile, in the order of §5.9.3.3: by slice, row, column and sample. */
void tiles_read_tile(const struct tiling *tiling, unsigned tile, uint8_t *to);
void tiles_write_tile(struct tiling *tiling, unsigned tile, const uint8_t *from);
