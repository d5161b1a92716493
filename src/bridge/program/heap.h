/* SPDX-License-Identifier: MIT */

/*
 * The program's views of the driver's heap. A span is mapped while somebody has it pinned, and for
 * as long after as there are addresses to spare, so a 32-bit program can own more than it can map.
 */

#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "bridge/program/system.h"

struct heap_view {
   TAILQ_ENTRY(heap_view) link;
   char *memory;
   uint32_t first, granules;
   unsigned pins;
};

struct heap {
   pthread_mutex_t lock;
   struct system_file *file;
   struct heap_view **views;                 /* by first granule */
   TAILQ_HEAD(heap_views, heap_view) recent; /* the one that was pinned last is the first */
   uint64_t idle_granules;
};

/* Takes the file over. */
bool heap_open(struct heap *heap, struct system_file *file);

/* For one with nothing pinned. */
void heap_close(struct heap *heap);

/* Returns the place's address, or NULL. Any thread may call these. */
void *heap_pin(struct heap *heap, const struct bridge_place *place);
void heap_unpin(struct heap *heap, const struct bridge_place *place);

/* Of an address within a view. */
bool heap_find_offset(struct heap *heap, const void *memory, uint64_t *offset_B);

static inline uint64_t
heap_offset_of(const struct bridge_place *place)
{
   return (uint64_t)place->first * BRIDGE_GRANULE_B + place->offset_B;
}
