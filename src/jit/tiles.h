/* SPDX-License-Identifier: MIT */

/* Finds the blocks of a tiled resource, given the address of its struct jit_tiling. */

#pragma once

#include "jit/abi.h"
#include "jit/ir_memory.h"

/* Each is a scalar or a vector, or NULL for 0. The block must exist. */
struct tiled_block {
   ir_value level, x, y, z, sample;
};

/* What offsets count from. */
ir_value tiles_memory(struct gallivm_state *g, ir_value tiling);

/* A block that is not mapped gets an offset at which zeros can be read, and nothing written. */
ir_value tiles_locate(struct gallivm_state *g, ir_value tiling, struct tiled_block block,
                      unsigned block_B);
ir_value tiles_is_mapped(struct gallivm_state *g, ir_value offset_B);
