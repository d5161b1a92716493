/* SPDX-License-Identifier: MIT */

#include "stages/heap.h"
#include "weft/kernel.h"

static const struct weft_heap *chosen;

void
weft_set_heap(const struct weft_heap *heap)
{
   chosen = heap;
   stages_set_heap(heap->allocate, heap->release);
}

const struct weft_heap *
weft_get_heap(void)
{
   return chosen;
}
