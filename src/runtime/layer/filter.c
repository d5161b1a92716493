/* SPDX-License-Identifier: MIT */

/* The stacks of storage and retrieval filters. The lowest filter of each cannot be popped. */

#include "runtime/layer/queue.h"

#include <stdlib.h>
#include <string.h>

bool
layer_list_append(struct layer_list *list, const int *items, UINT count)
{
   if (!count)
      return true;

   int *all = list->count + count < count
                 ? NULL
                 : reallocarray(list->items, list->count + count, sizeof(*all));

   if (!all)
      return false;
   memcpy(all + list->count, items, count * sizeof(*all));
   *list = (struct layer_list){all, list->count + count};
   return true;
}

int *
layer_list_find(const struct layer_list *list, int value)
{
   for (UINT i = 0; i < list->count; i++) {
      if (list->items[i] == value)
         return &list->items[i];
   }
   return NULL;
}

bool
layer_lists_match(const struct layer_list lists[LAYER_TRAITS], const int traits[LAYER_TRAITS])
{
   for (unsigned trait = 0; trait < LAYER_TRAITS; trait++) {
      if (layer_list_find(&lists[trait], traits[trait]))
         return true;
   }
   return false;
}

/* An allow list is a combination, which a message must match in each trait that it names. */
bool
layer_filter_allows(const struct layer_filter *filter, const int traits[LAYER_TRAITS])
{
   for (unsigned trait = 0; trait < LAYER_TRAITS; trait++) {
      if (filter->allowed[trait].count && !layer_list_find(&filter->allowed[trait], traits[trait]))
         return false;
   }
   return !layer_lists_match(filter->denied, traits);
}

static bool
read_lists(struct layer_list *lists, const DXGI_INFO_QUEUE_FILTER_DESC *desc)
{
   lists[LAYER_CATEGORY] = (struct layer_list){(int *)desc->pCategoryList, desc->NumCategories};
   lists[LAYER_SEVERITY] = (struct layer_list){(int *)desc->pSeverityList, desc->NumSeverities};
   lists[LAYER_NUMBER] = (struct layer_list){desc->pIDList, desc->NumIDs};
   for (unsigned trait = 0; trait < LAYER_TRAITS; trait++) {
      if (lists[trait].count && !lists[trait].items)
         return false;
   }
   return true;
}

/* The result borrows the program's lists. */
static bool
read_filter(struct layer_filter *filter, const DXGI_INFO_QUEUE_FILTER *given)
{
   return given && read_lists(filter->allowed, &given->AllowList) &&
          read_lists(filter->denied, &given->DenyList);
}

static HRESULT
append(struct layer_filter *to, const struct layer_filter *from)
{
   for (unsigned i = 0; i < LAYER_TRAITS; i++) {
      if (!layer_list_append(&to->allowed[i], from->allowed[i].items, from->allowed[i].count) ||
          !layer_list_append(&to->denied[i], from->denied[i].items, from->denied[i].count))
         return E_OUTOFMEMORY;
   }
   return S_OK;
}

static void
clear(struct layer_filter *filter)
{
   for (unsigned i = 0; i < LAYER_TRAITS; i++) {
      free(filter->allowed[i].items);
      free(filter->denied[i].items);
   }
   *filter = (struct layer_filter){.allows_notes = true, .below = filter->below};
}

static HRESULT
push(struct layer_filter *top, const struct layer_filter *entries)
{
   struct layer_filter filter = {.allows_notes = entries->allows_notes,
                                 .below = malloc(sizeof(filter))};

   if (!filter.below || FAILED(append(&filter, entries))) {
      clear(&filter);
      free(filter.below);
      return E_OUTOFMEMORY;
   }
   *filter.below = *top;
   *top = filter;
   return S_OK;
}

static HRESULT
apply(struct layer_queues queues, enum layer_stack stack, const void *given,
      HRESULT (*change)(struct layer_filter *, const struct layer_filter *))
{
   struct layer_filter entries = {.allows_notes = true};
   HRESULT result = read_filter(&entries, given) ? S_OK : E_INVALIDARG;
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues)
      result = FAILED(result) ? result : change(&queue->filters[stack], &entries);
   return result;
}

HRESULT
layer_filter_add(struct layer_queues queues, enum layer_stack stack, const void *filter)
{
   return apply(queues, stack, filter, append);
}

HRESULT
layer_filter_push(struct layer_queues queues, enum layer_stack stack, const void *filter)
{
   return apply(queues, stack, filter, push);
}

HRESULT
layer_filter_push_copy(struct layer_queues queues, enum layer_stack stack)
{
   HRESULT result = S_OK;
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues)
      result = FAILED(result) ? result : push(&queue->filters[stack], &queue->filters[stack]);
   return result;
}

void
layer_filter_clear(struct layer_queues queues, enum layer_stack stack)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues)
      clear(&queue->filters[stack]);
}

void
layer_filter_pop(struct layer_queues queues, enum layer_stack stack)
{
   COM_LOCKED(&layer_queues_lock);

   LAYER_EACH_QUEUE(queue, queues) {
      struct layer_filter *top = &queue->filters[stack], *below = top->below;

      clear(top);
      if (below)
         *top = *below;
      free(below);
   }
}

UINT
layer_filter_depth(struct layer_queues queues, enum layer_stack stack)
{
   UINT depth = 0;
   COM_LOCKED(&layer_queues_lock);

   for (const struct layer_filter *each = &queues.first->filters[stack]; each; each = each->below)
      depth++;
   return depth;
}

/* Copies the lists to *next, and moves that on. */
static DXGI_INFO_QUEUE_FILTER_DESC
write_lists(const struct layer_list *lists, int **next)
{
   void *starts[LAYER_TRAITS] = {0};

   for (unsigned i = 0; i < LAYER_TRAITS; i++) {
      if (lists[i].count)
         starts[i] = memcpy(*next, lists[i].items, lists[i].count * sizeof(int));
      *next += lists[i].count;
   }
   return (DXGI_INFO_QUEUE_FILTER_DESC){lists[LAYER_CATEGORY].count, starts[LAYER_CATEGORY],
                                        lists[LAYER_SEVERITY].count, starts[LAYER_SEVERITY],
                                        lists[LAYER_NUMBER].count,   starts[LAYER_NUMBER]};
}

HRESULT
layer_filter_get(struct layer_queues queues, enum layer_stack stack, void *filter, SIZE_T *size_B)
{
   const struct layer_filter *top = &queues.first->filters[stack];
   DXGI_INFO_QUEUE_FILTER *out = filter;
   size_t needed_B = sizeof(*out);
   COM_LOCKED(&layer_queues_lock);

   for (unsigned i = 0; i < LAYER_TRAITS; i++)
      needed_B += ((size_t)top->allowed[i].count + top->denied[i].count) * sizeof(int);
   if (!size_B || (out && *size_B < needed_B))
      return E_INVALIDARG;
   *size_B = needed_B;
   if (!out)
      return S_FALSE;

   int *next = (int *)(out + 1);

   out->AllowList = write_lists(top->allowed, &next);
   out->DenyList = write_lists(top->denied, &next);
   return S_OK;
}
