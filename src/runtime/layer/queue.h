/* SPDX-License-Identifier: MIT */

/* Stored messages, with their filters and breaks. Any thread may use any queue. */

#pragma once

#include "runtime/layer/layer.h"

#include <dxgidebug.h>

#define LAYER_DEFAULT_LIMIT DXGI_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT

/* In the order of a filter's description. */
enum layer_trait {
   LAYER_CATEGORY,
   LAYER_SEVERITY,
   LAYER_NUMBER,
   LAYER_TRAITS,
};

struct layer_list {
   int *items;
   UINT count;
};

struct layer_filter {
   struct layer_list allowed[LAYER_TRAITS], denied[LAYER_TRAITS];
   bool allows_notes; /* the layer's own INFO, which the first storage filter keeps out */
   struct layer_filter *below;
};

enum layer_stack {
   LAYER_STORAGE,
   LAYER_RETRIEVAL,
   LAYER_STACKS,
};

enum layer_count {
   LAYER_ALLOWED,
   LAYER_DENIED,
   LAYER_DISCARDED,
   LAYER_STORED,
   LAYER_RETRIEVABLE,
};

struct layer_stored {
   uint64_t serial;
   GUID producer;
   int traits[LAYER_TRAITS];
   char text[];
};

struct layer_queue {
   struct layer_stored **messages; /* a ring */
   size_t first, count, capacity;
   UINT64 limit, totals[LAYER_STORED];
   struct layer_filter filters[LAYER_STACKS]; /* the top of each stack */
   struct layer_list breaks[LAYER_TRAITS];
   bool is_muted;
};

/* One queue, or the several that a producer such as DXGI_DEBUG_ALL stands for. */
struct layer_queues {
   struct layer_queue *first;
   size_t count;
};

/* IDXGIInfoQueue's queues. Every producer that is not ours shares the program's. */
struct layer_queues layer_queues_of(const GUID *producer);

void layer_queue_finish(struct layer_queue *queue);

/*
 * Stores the finding in the device's queue, if one is given, and in its producer's. Unless a filter
 * of the program's denies it, it is then printed and logged, and may break. Fails for lack of
 * memory.
 */
bool layer_queue_send(struct layer_queue *queue, const GUID *producer,
                      const struct finding *finding, bool is_programs);

/* Only stores it, for one that the driver has printed and logged. */
void layer_queue_store(struct layer_queue *queue, const GUID *producer,
                       const struct finding *finding);

/* While the process exits, no message breaks. */
void layer_queue_end_breaks(void);

void layer_queue_clear(struct layer_queues queues);
void layer_queue_set_limit(struct layer_queues queues, UINT64 limit);
UINT64 layer_queue_limit(struct layer_queues queues);
UINT64 layer_queue_count(struct layer_queues queues, enum layer_count what);

/* A copy to free, of a message among those that the retrieval filters allow. */
HRESULT layer_queue_get(struct layer_queues queues, UINT64 index, struct layer_stored **copy);

void layer_queue_set_muted(struct layer_queues queues, bool is_muted);
bool layer_queue_is_muted(struct layer_queues queues);
HRESULT layer_queue_set_break(struct layer_queues queues, enum layer_trait trait, int value,
                              bool breaks);
bool layer_queue_breaks(struct layer_queues queues, enum layer_trait trait, int value);

/* Filters are DXGI_INFO_QUEUE_FILTER, whose layout Direct3D's have too. */
HRESULT layer_filter_add(struct layer_queues queues, enum layer_stack stack, const void *filter);
HRESULT layer_filter_get(struct layer_queues queues, enum layer_stack stack, void *filter,
                         SIZE_T *size_B);
void layer_filter_clear(struct layer_queues queues, enum layer_stack stack);
HRESULT layer_filter_push(struct layer_queues queues, enum layer_stack stack, const void *filter);
HRESULT layer_filter_push_copy(struct layer_queues queues, enum layer_stack stack);
void layer_filter_pop(struct layer_queues queues, enum layer_stack stack);
UINT layer_filter_depth(struct layer_queues queues, enum layer_stack stack);

/* The rest is shared by queue.c and filter.c. One lock guards all queues. */
extern struct com_lock layer_queues_lock;

#define LAYER_EACH_QUEUE(queue, queues)                                                      \
   for (struct layer_queue *queue = (queues).first; /* NOLINT(bugprone-macro-parentheses) */ \
        (queue) < (queues).first + (queues).count; (queue)++)

bool layer_list_append(struct layer_list *list, const int *items, UINT count);
int *layer_list_find(const struct layer_list *list, int value);

/* Whether any of a message's traits is in its list. */
bool layer_lists_match(const struct layer_list lists[LAYER_TRAITS], const int traits[LAYER_TRAITS]);
bool layer_filter_allows(const struct layer_filter *filter, const int traits[LAYER_TRAITS]);
