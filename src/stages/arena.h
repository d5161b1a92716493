/* SPDX-License-Identifier: MIT */

/* Memory that is handed out in order and given back all at once. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/simple_mtx.h"

struct slab;

/* Keeps some slabs for the next arena, of any thread. It starts as zeros. */
struct slab_store {
   simple_mtx_t lock;
   struct slab *spare;
   unsigned count;
};

struct arena {
   struct slab_store *store;
   struct slab *first, *last;
   uint8_t *next;
   size_t left_B;
   size_t used_B; /* what was asked for, which depends on nothing else */
};

void slab_store_fini(struct slab_store *store);

void *arena_grow(struct arena *arena, size_t size_B);

/* Aligned to 16 bytes, and not cleared. NULL for lack of memory. */
static inline void *
arena_allocate(struct arena *arena, size_t size_B)
{
   size_B = (size_B + 15) & ~(size_t)15;
   arena->used_B += size_B;
   if (size_B > arena->left_B || !arena->next)
      return arena_grow(arena, size_B);

   arena->left_B -= size_B;
   arena->next += size_B;
   return arena->next - size_B;
}

void *arena_copy(struct arena *arena, const void *data, size_t size_B);

/* Takes back the last allocation, if no other has followed it. */
static inline void
arena_undo(struct arena *arena, void *memory, size_t size_B)
{
   arena->used_B -= size_B;
   arena->left_B += size_B;
   arena->next = memory;
}

/*
 * Gives away the slabs that are full, with the count of bytes used. What lies in the last stays
 * valid until a later call gives that away.
 */
struct arena arena_shed(struct arena *arena);

/* Moves all of the other's memory over, and leaves it empty. */
void arena_adopt(struct arena *arena, struct arena *other);

void arena_release(struct arena *arena);

/* The same, but it keeps one slab for itself. */
void arena_rewind(struct arena *arena);

/* Memory that is used over and over, aligned to 64 bytes. It starts as zeros. */
struct scratch {
   uint8_t *data;
   size_t size_B;
};

/* Growing loses the contents. NULL for lack of memory. */
void *scratch_reserve(struct scratch *scratch, size_t size_B);
void scratch_fini(struct scratch *scratch);
