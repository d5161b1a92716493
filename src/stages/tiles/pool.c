/* SPDX-License-Identifier: MIT */

#include "stages/tiles/pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void *
tile_memory_reserve(size_t size_B)
{
   void *memory = mmap(NULL, size_B, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

   if (memory == MAP_FAILED)
      return NULL;

   /* One tile, or one entry of a table, must not bring in a huge page. */
   madvise(memory, size_B, MADV_NOHUGEPAGE);
   return memory;
}

struct tile_pool *
tile_pool_create(unsigned count, void *memory)
{
   struct tile_pool *pool = malloc(sizeof(*pool));
   if (!pool)
      return NULL;

   *pool = (struct tile_pool){
      .memory = memory ? memory : tile_memory_reserve(tile_pool_size_B(count)),
      .is_borrowed = memory,
      .references = 1,
      .count = count,
      .capacity = count,
      .mappings = calloc(count + 1, sizeof(*pool->mappings)),
   };
   if (!pool->memory || !pool->mappings)
      tile_pool_reference(&pool, NULL);
   return pool;
}

void
tile_pool_reference(struct tile_pool **slot, struct tile_pool *pool)
{
   struct tile_pool *old = *slot;

   *slot = pool;
   if (pool)
      pool->references++;
   if (!old || --old->references)
      return;

   if (old->memory && !old->is_borrowed)
      munmap(old->memory, tile_pool_size_B(old->capacity));
   free(old->mappings);
   free(old);
}

/* It then holds zeros again. */
static void
free_if_lost(struct tile_pool *pool, unsigned tile)
{
   if (tile >= pool->count && !pool->mappings[tile])
      madvise(pool->memory + tile_pool_offset_B(tile), TILE_B, MADV_DONTNEED);
}

static bool
grow(struct tile_pool *pool, unsigned capacity)
{
   uint64_t *mappings = realloc(pool->mappings, capacity * sizeof(*mappings));
   if (!mappings)
      return false;

   pool->mappings = mappings;
   memset(mappings + pool->capacity, 0, (capacity - pool->capacity) * sizeof(*mappings));

   void *memory = mremap(pool->memory, tile_pool_size_B(pool->capacity), tile_pool_size_B(capacity),
                         MREMAP_MAYMOVE);
   if (memory == MAP_FAILED)
      return false;

   pool->memory = memory;
   pool->capacity = capacity;
   return true;
}

bool
tile_pool_resize(struct tile_pool *pool, unsigned count)
{
   const unsigned before = pool->count;

   if (count > pool->capacity && !grow(pool, count))
      return false;

   pool->count = count;
   for (unsigned tile = count; tile < before; tile++)
      free_if_lost(pool, tile);
   return true;
}

bool
tile_pool_stop_borrowing(struct tile_pool *pool)
{
   uint8_t *memory = tile_memory_reserve(tile_pool_size_B(pool->capacity));
   if (!memory)
      return false;

   for (unsigned tile = 0; tile < pool->capacity; tile++) {
      if (pool->mappings[tile])
         memcpy(memory + tile_pool_offset_B(tile), pool->memory + tile_pool_offset_B(tile), TILE_B);
   }
   pool->memory = memory;
   pool->is_borrowed = false;
   return true;
}

void
tile_pool_hold(struct tile_pool *pool, uint32_t offset_B)
{
   pool->mappings[offset_B / TILE_B - 1]++;
}

void
tile_pool_drop(struct tile_pool *pool, uint32_t offset_B)
{
   pool->mappings[offset_B / TILE_B - 1]--;
   free_if_lost(pool, offset_B / TILE_B - 1);
}
