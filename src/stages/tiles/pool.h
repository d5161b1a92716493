/* SPDX-License-Identifier: MIT */

/*
 * The memory of tiled resources (§5.9.2.2): a tile of zeros that is never written, and then the
 * pool's own tiles, which cost nothing until they are.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TILE_B (1u << 16)

/* With the zeros, that fills the 31 bits that generated code has for an offset. */
#define TILE_POOL_MAX_TILES ((1u << 15) - 1)

struct tile_pool {
   uint8_t *memory;
   bool is_borrowed;
   unsigned references;

   /* Tiles past the count last as long as something maps them (§5.9.2.2.2). */
   unsigned count, capacity;
   uint64_t *mappings; /* of each tile */
};

static inline uint32_t
tile_pool_offset_B(unsigned tile)
{
   return (tile + 1) * TILE_B;
}

static inline size_t
tile_pool_size_B(unsigned count)
{
   return tile_pool_offset_B(count);
}

/* The memory may be NULL. If not, it is of tile_pool_size_B() and the pool cannot be resized. */
struct tile_pool *tile_pool_create(unsigned count, void *memory);
void tile_pool_reference(struct tile_pool **slot, struct tile_pool *pool);

/* These two move the memory, so no draw may be queued. A failure changes nothing. */
bool tile_pool_resize(struct tile_pool *pool, unsigned count);
bool tile_pool_stop_borrowing(struct tile_pool *pool);

/* Counts a mapping of the tile at this offset, or its end. */
void tile_pool_hold(struct tile_pool *pool, uint32_t offset_B);
void tile_pool_drop(struct tile_pool *pool, uint32_t offset_B);

/* Zeros that take no memory until they are written, for munmap(). NULL for lack of addresses. */
void *tile_memory_reserve(size_t size_B);
