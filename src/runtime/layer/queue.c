/* SPDX-License-Identifier: MIT */

#include "runtime/layer/queue.h"

#include <d3d11.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum producer {
   PROGRAM,
   DXGI,
   DIRECT3D,
   PRODUCERS,
};

static struct layer_queue shared[PRODUCERS] = {
   {.limit = LAYER_DEFAULT_LIMIT}, {.limit = LAYER_DEFAULT_LIMIT}, {.limit = LAYER_DEFAULT_LIMIT}};
static uint64_t last_serial;
static atomic_bool never_breaks;

struct com_lock layer_queues_lock;

__attribute__((constructor)) static void
init_lock(void)
{
   com_lock_init(&layer_queues_lock, true);
}

struct layer_queues
layer_queues_of(const GUID *producer)
{
   if (IsEqualGUID(producer, &DXGI_DEBUG_ALL))
      return (struct layer_queues){shared, PRODUCERS};
   if (IsEqualGUID(producer, &DXGI_DEBUG_DX))
      return (struct layer_queues){shared + DXGI, PRODUCERS - DXGI};
   if (IsEqualGUID(producer, &DXGI_DEBUG_DXGI))
      return (struct layer_queues){shared + DXGI, 1};
   return (struct layer_queues){
      shared + (IsEqualGUID(producer, &DXGI_DEBUG_D3D11) ? DIRECT3D : PROGRAM), 1};
}

static struct layer_stored **
place_of(const struct layer_queue *queue, size_t index)
{
   return &queue->messages[(queue->first + index) % queue->capacity];
}

/* Frees the oldest messages, and returns how many. */
static size_t
keep_newest(struct layer_queue *queue, UINT64 count)
{
   size_t freed = 0;

   for (; queue->count > count; queue->count--, freed++) {
      free(*place_of(queue, 0));
      queue->first = (queue->first + 1) % queue->capacity;
   }
   return freed;
}

void
layer_queue_finish(struct layer_queue *queue)
{
   const struct layer_queues one = {queue, 1};

   keep_newest(queue, 0);
   free(queue->messages);
   for (unsigned trait = 0; trait < LAYER_TRAITS; trait++)
      free(queue->breaks[trait].items);
   for (enum layer_stack stack = 0; stack < LAYER_STACKS; stack++) {
      while (queue->filters[stack].below)
         layer_filter_pop(one, stack);
      layer_filter_clear(one, stack);
   }
}

static bool
make_room(struct layer_queue *queue)
{
   if (queue->count < queue->capacity)
      return true;

   const size_t capacity = 2 * queue->capacity + 16;
   struct layer_stored **messages = calloc(capacity, sizeof(void *));

   if (!messages)
      return false;
   for (size_t i = 0; i < queue->count; i++)
      messages[i] = *place_of(queue, i);
   free(queue->messages);
   queue->messages = messages;
   queue->capacity = capacity;
   queue->first = 0;
   return true;
}

static struct layer_stored *
copy_message(const struct layer_stored *header, const char *text)
{
   const size_t text_B = strlen(text) + 1;
   struct layer_stored *copy = malloc(sizeof(*copy) + text_B);

   if (copy) {
      *copy = *header;
      memcpy(copy->text, text, text_B);
   }
   return copy;
}

struct outcome {
   bool is_denied, is_muted, breaks, is_lost;
};

/* Windows stores no INFO until it is asked to, and programs fail on any message that is stored. */
static void
offer(struct layer_queue *queue, const struct layer_stored *header, const char *text, bool is_note,
      struct outcome *outcome)
{
   const struct layer_filter *filter = &queue->filters[LAYER_STORAGE];
   const bool is_unwanted =
      is_note && !filter->allows_notes &&
      !layer_list_find(&filter->allowed[LAYER_SEVERITY], FINDING_INFO) &&
      !layer_list_find(&filter->allowed[LAYER_NUMBER], header->traits[LAYER_NUMBER]);

   outcome->is_denied = !layer_filter_allows(filter, header->traits);
   outcome->is_muted |= queue->is_muted;
   queue->totals[outcome->is_denied || is_unwanted ? LAYER_DENIED : LAYER_ALLOWED]++;
   if (outcome->is_denied || is_unwanted)
      return;
   outcome->breaks |= layer_lists_match(queue->breaks, header->traits);

   struct layer_stored *copy = text && make_room(queue) ? copy_message(header, text) : NULL;

   outcome->is_lost |= !copy;
   if (copy)
      *place_of(queue, queue->count++) = copy;
   queue->totals[LAYER_DISCARDED] += keep_newest(queue, queue->limit);
}

static struct outcome
store(struct layer_queue *queue, const GUID *producer, const struct finding *finding,
      bool is_programs)
{
   const bool is_note = !is_programs && finding->severity == FINDING_INFO;
   char *text = finding_describe(finding);
   struct outcome outcome = {0};
   COM_LOCKED(&layer_queues_lock);
   const struct layer_stored header = {
      ++last_serial, *producer, {finding->category, finding->severity, finding->number}};

   if (queue)
      offer(queue, &header, text, is_note, &outcome);
   if (!outcome.is_denied)
      offer(layer_queues_of(producer).first, &header, text, is_note, &outcome);
   free(text);
   return outcome;
}

bool
layer_queue_send(struct layer_queue *queue, const GUID *producer, const struct finding *finding,
                 bool is_programs)
{
   const struct outcome outcome = store(queue, producer, finding, is_programs);

   if (outcome.is_denied)
      return true;
   if (!outcome.is_muted)
      finding_print(finding);
   finding_log(finding);

   /* As on Windows, this ends a program that no debugger watches. */
   if (outcome.breaks && !never_breaks) {
#ifdef _WIN32
      DebugBreak();
#else
      raise(SIGTRAP);
#endif
   }
   return !outcome.is_lost;
}

void
layer_queue_store(struct layer_queue *queue, const GUID *producer, const struct finding *finding)
{
   store(queue, producer, finding, false);
}

void
layer_queue_end_breaks(void)
{
   never_breaks = true;
}

void
layer_queue_clear(struct layer_queues queues)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues)
      keep_newest(queue, 0);
}

void
layer_queue_set_limit(struct layer_queues queues, UINT64 limit)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues) {
      queue->limit = limit;
      queue->totals[LAYER_DISCARDED] += keep_newest(queue, limit);
   }
}

UINT64
layer_queue_limit(struct layer_queues queues)
{
   COM_LOCKED(&layer_queues_lock);

   return queues.first->limit;
}

static bool
is_retrievable(const struct layer_queue *queue, size_t index)
{
   return layer_filter_allows(&queue->filters[LAYER_RETRIEVAL], (*place_of(queue, index))->traits);
}

UINT64
layer_queue_count(struct layer_queues queues, enum layer_count what)
{
   UINT64 count = 0;
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues) {
      if (what != LAYER_RETRIEVABLE)
         count += what == LAYER_STORED ? queue->count : queue->totals[what];
      for (size_t i = 0; what == LAYER_RETRIEVABLE && i < queue->count; i++)
         count += is_retrievable(queue, i);
   }
   return count;
}

/* The oldest retrievable message from the places on, one of which moves past it. */
static const struct layer_stored *
take_oldest(struct layer_queues queues, size_t *places)
{
   const struct layer_stored *oldest = NULL;
   size_t *moved = NULL, *place = places;

   LAYER_EACH_QUEUE(queue, queues) {
      while (*place < queue->count && !is_retrievable(queue, *place))
         ++*place;
      if (*place < queue->count &&
          (!oldest || (*place_of(queue, *place))->serial < oldest->serial)) {
         oldest = *place_of(queue, *place);
         moved = place;
      }
      place++;
   }
   if (moved)
      ++*moved;
   return oldest;
}

static bool
is_empty(const struct layer_filter *filter)
{
   UINT entries = 0;

   for (unsigned trait = 0; trait < LAYER_TRAITS; trait++)
      entries |= filter->allowed[trait].count | filter->denied[trait].count;
   return !entries;
}

HRESULT
layer_queue_get(struct layer_queues queues, UINT64 index, struct layer_stored **copy)
{
   const struct layer_stored *message;
   size_t places[PRODUCERS] = {0};
   COM_LOCKED(&layer_queues_lock);

   if (queues.count == 1 && is_empty(&queues.first->filters[LAYER_RETRIEVAL])) {
      message = index < queues.first->count ? *place_of(queues.first, index) : NULL;
   } else {
      while ((message = take_oldest(queues, places)) && index)
         index--;
   }
   *copy = message ? copy_message(message, message->text) : NULL;
   return *copy ? S_OK : message ? E_OUTOFMEMORY : E_INVALIDARG;
}

void
layer_queue_set_muted(struct layer_queues queues, bool is_muted)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues)
      queue->is_muted = is_muted;
}

bool
layer_queue_is_muted(struct layer_queues queues)
{
   COM_LOCKED(&layer_queues_lock);

   return queues.first->is_muted;
}

HRESULT
layer_queue_set_break(struct layer_queues queues, enum layer_trait trait, int value, bool breaks)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues) {
      struct layer_list *list = &queue->breaks[trait];
      int *found = layer_list_find(list, value);

      if (found && !breaks)
         *found = list->items[--list->count];
      else if (!found && breaks && !layer_list_append(list, &value, 1))
         return E_OUTOFMEMORY;
   }
   return S_OK;
}

bool
layer_queue_breaks(struct layer_queues queues, enum layer_trait trait, int value)
{
   COM_LOCKED(&layer_queues_lock);

   return layer_list_find(&queues.first->breaks[trait], value);
}
