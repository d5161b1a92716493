/* SPDX-License-Identifier: MIT */

/*
 * How a resource with PIPE_RESOURCE_FLAG_SPARSE divides into tiles (§5.9.2.8), and where they are.
 * Tiles are numbered as Direct3D does: by layer, level, slab, row and column, with each layer's
 * packed levels after its others. Nothing here waits, so no draw may be queued during a change.
 */

#pragma once

#include "jit/abi.h"
#include "stages/tiles/pool.h"

struct tiling {
   struct jit_tiling jit;
   struct tile_pool *pool; /* or NULL */

   unsigned block_B, samples;
   unsigned count, layer_tiles;

   /* How many tiles are mapped in each group, so that no walk visits a huge resource's every one.
    */
   uint16_t *groups;
};

/* NULL for lack of memory. */
struct tiling *tiling_create(const struct pipe_resource *desc);
void tiling_destroy(struct tiling *tiling);

/* NULL for a resource that is not tiled. */
struct tiling *tiling_of(const struct pipe_resource *resource);

/* Another pool than the last ends all mappings. It may be NULL. */
void tiling_use_pool(struct tiling *tiling, struct tile_pool *pool);

/* A place is an offset in the pool's memory, or 0 for none. */
void tiling_map(struct tiling *tiling, unsigned tile, uint32_t place_B);
void tiling_unmap(struct tiling *tiling, unsigned first, unsigned count);

/* The first mapped tile from this one on, or else the end. */
unsigned tiling_next_mapped(const struct tiling *tiling, unsigned tile, unsigned end);

/* NULL if it is not mapped. */
static inline uint8_t *
tiling_tile(const struct tiling *tiling, unsigned tile)
{
   return tiling->jit.tiles_B[tile] ? tiling->pool->memory + tiling->jit.tiles_B[tile] : NULL;
}
