/* SPDX-License-Identifier: MIT */

#include "stages/arena.h"

#include <stdlib.h>
#include <string.h>

#include "util/u_math.h"

#define SLAB_B ((size_t)256 << 10)

/* As many as two full scenes take. Were they freed, each frame would fault their pages in again. */
#define MAX_SPARE_SLABS 40

struct slab {
   struct slab *next;
   size_t size_B;
   uint8_t data[];
};

void
slab_store_fini(struct slab_store *store)
{
   while (store->spare) {
      struct slab *slab = store->spare;

      store->spare = slab->next;
      free(slab);
   }
}

static struct slab *
take_slab(struct slab_store *store, size_t size_B)
{
   simple_mtx_lock(&store->lock);
   struct slab *slab = size_B <= SLAB_B ? store->spare : NULL;
   if (slab) {
      store->spare = slab->next;
      store->count--;
   }
   simple_mtx_unlock(&store->lock);

   if (!slab) {
      size_B = MAX2(size_B, SLAB_B);
      slab = malloc(sizeof(*slab) + size_B);
      if (slab)
         slab->size_B = size_B;
   }
   return slab;
}

static void
return_slabs(struct slab_store *store, struct slab *slab)
{
   simple_mtx_lock(&store->lock);
   for (struct slab *next; slab; slab = next) {
      next = slab->next;
      if (slab->size_B == SLAB_B && store->count < MAX_SPARE_SLABS) {
         slab->next = store->spare;
         store->spare = slab;
         store->count++;
      } else {
         free(slab);
      }
   }
   simple_mtx_unlock(&store->lock);
}

static void
append(struct arena *arena, struct slab *first, struct slab *last)
{
   *(arena->last ? &arena->last->next : &arena->first) = first;
   arena->last = last;
}

void *
arena_grow(struct arena *arena, size_t size_B)
{
   struct slab *slab = take_slab(arena->store, size_B);
   if (!slab)
      return NULL;

   slab->next = NULL;
   append(arena, slab, slab);
   arena->next = slab->data + size_B;
   arena->left_B = slab->size_B - size_B;
   return slab->data;
}

void *
arena_copy(struct arena *arena, const void *data, size_t size_B)
{
   void *copy = arena_allocate(arena, size_B);

   return copy ? memcpy(copy, data, size_B) : NULL;
}

void
arena_adopt(struct arena *arena, struct arena *other)
{
   if (other->first)
      append(arena, other->first, other->last);
   arena->used_B += other->used_B;
   *other = (struct arena){other->store};
}

struct arena
arena_shed(struct arena *arena)
{
   struct arena shed = {arena->store, .used_B = arena->used_B};

   for (; arena->first != arena->last; arena->first = arena->first->next)
      append(&shed, arena->first, arena->first);
   if (shed.last)
      shed.last->next = NULL;
   arena->used_B = 0;
   return shed;
}

void
arena_release(struct arena *arena)
{
   if (arena->first)
      return_slabs(arena->store, arena->first);
   *arena = (struct arena){arena->store};
}

void
arena_rewind(struct arena *arena)
{
   struct slab *slab = arena->first;

   if (!slab)
      return;
   if (slab->next)
      return_slabs(arena->store, slab->next);
   slab->next = NULL;
   *arena = (struct arena){arena->store, slab, slab, slab->data, slab->size_B};
}

void *
scratch_reserve(struct scratch *scratch, size_t size_B)
{
   if (size_B > scratch->size_B || !scratch->data) {
      size_B = align64(size_B + size_B / 2 + 1, 64);

      uint8_t *data = aligned_alloc(64, size_B);
      if (!data)
         return NULL;

      free(scratch->data);
      *scratch = (struct scratch){data, size_B};
   }
   return scratch->data;
}

void
scratch_fini(struct scratch *scratch)
{
   free(scratch->data);
}
