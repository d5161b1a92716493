/* SPDX-License-Identifier: MIT */

/* Handles are indices with a generation, so a stale or invented one is never followed. */

#pragma once

#include "util/u_dynarray.h"

enum d3d9_object_type {
   D3D9_OBJECT_FREE,
   D3D9_OBJECT_RESOURCE,
   D3D9_OBJECT_VERTEX_SHADER,
   D3D9_OBJECT_PIXEL_SHADER,
   D3D9_OBJECT_DECLARATION,
   D3D9_OBJECT_QUERY,
};

struct d3d9_handle_slot {
   void *object;
   uint32_t generation;
   uint32_t next_free; /* One more than an index, as is the low half of a handle. */
   enum d3d9_object_type type;
};

/* Zeros make an empty table. */
struct d3d9_handles {
   struct util_dynarray slots;
   uint32_t first_free;
};

/* Returns NULL for lack of memory. */
void *d3d9_handles_add(struct d3d9_handles *handles, enum d3d9_object_type type, void *object);

/* The handle must be one that d3d9_handles_find() accepts. */
void d3d9_handles_remove(struct d3d9_handles *handles, void *handle);

static inline void *
d3d9_handles_find(const struct d3d9_handles *handles, enum d3d9_object_type type, void *handle)
{
   const struct d3d9_handle_slot *slots = handles->slots.data;
   const uint32_t index = (uint32_t)(uintptr_t)handle - 1;

   if (index >= util_dynarray_num_elements(&handles->slots, struct d3d9_handle_slot) ||
       slots[index].type != type || slots[index].generation != (uintptr_t)handle >> 32)
      return NULL;
   return slots[index].object;
}
