/* SPDX-License-Identifier: MIT */

#include "bridge/program/heap.h"

#include <stdlib.h>

/* Each view is also one of the 65,530 mappings that Linux allows a process. */
#define MAX_IDLE_GRANULES (sizeof(void *) == 4 ? 96u : 16384u)

bool
heap_open(struct heap *heap, struct system_file *file)
{
   *heap = (struct heap){PTHREAD_MUTEX_INITIALIZER, file,
                         calloc(BRIDGE_GRANULES, sizeof(struct heap_view *))};
   TAILQ_INIT(&heap->recent);
   return file && heap->views;
}

static void
keep_idle(struct heap *heap, uint64_t granules)
{
   struct heap_view *view = TAILQ_LAST(&heap->recent, heap_views);

   while (view && heap->idle_granules > granules) {
      struct heap_view *newer = TAILQ_PREV(view, heap_views, link);

      if (!view->pins) {
         system_unmap(view->memory, (uint64_t)view->granules * BRIDGE_GRANULE_B);
         TAILQ_REMOVE(&heap->recent, view, link);
         heap->views[view->first] = NULL;
         heap->idle_granules -= view->granules;
         free(view);
      }
      view = newer;
   }
}

void
heap_close(struct heap *heap)
{
   keep_idle(heap, 0);
   system_close(heap->file);
   free(heap->views);
   pthread_mutex_destroy(&heap->lock);
}

static struct heap_view *
map_view(struct heap *heap, const struct bridge_place *place)
{
   const uint64_t offset_B = (uint64_t)place->first * BRIDGE_GRANULE_B;
   const uint64_t size_B = (uint64_t)place->granules * BRIDGE_GRANULE_B;
   struct heap_view *view = malloc(sizeof(*view));
   char *memory = view ? system_map(heap->file, offset_B, size_B) : NULL;

   if (view && !memory) {
      keep_idle(heap, 0);
      memory = system_map(heap->file, offset_B, size_B);
   }
   if (!memory) {
      free(view);
      return NULL;
   }
   *view = (struct heap_view){.memory = memory, .first = place->first, .granules = place->granules};
   return heap->views[place->first] = view;
}

void *
heap_pin(struct heap *heap, const struct bridge_place *place)
{
   if (!place->granules)
      return NULL;

   pthread_mutex_lock(&heap->lock);

   struct heap_view *view = heap->views[place->first];

   if (view) {
      TAILQ_REMOVE(&heap->recent, view, link);
      heap->idle_granules -= view->pins ? 0 : view->granules;
   } else {
      view = map_view(heap, place);
   }
   if (view) {
      TAILQ_INSERT_HEAD(&heap->recent, view, link);
      view->pins++;
   }
   pthread_mutex_unlock(&heap->lock);
   return view ? view->memory + place->offset_B : NULL;
}

void
heap_unpin(struct heap *heap, const struct bridge_place *place)
{
   pthread_mutex_lock(&heap->lock);

   struct heap_view *view = heap->views[place->first];

   /* Programs go on writing after an unlock, so the newest view stays, whatever its size. */
   if (view->pins == 1) {
      keep_idle(heap, view->granules < MAX_IDLE_GRANULES ? MAX_IDLE_GRANULES - view->granules : 0);
      heap->idle_granules += view->granules;
   }
   view->pins--;
   pthread_mutex_unlock(&heap->lock);
}

bool
heap_find_offset(struct heap *heap, const void *memory, uint64_t *offset_B)
{
   const struct heap_view *view;

   pthread_mutex_lock(&heap->lock);
   TAILQ_FOREACH(view, &heap->recent, link)
   {
      const uintptr_t within_B = (uintptr_t)memory - (uintptr_t)view->memory;

      if (within_B / BRIDGE_GRANULE_B < view->granules) {
         *offset_B = (uint64_t)view->first * BRIDGE_GRANULE_B + within_B;
         break;
      }
   }
   pthread_mutex_unlock(&heap->lock);
   return view;
}
