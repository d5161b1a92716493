/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/handle.h"

static_assert(sizeof(void *) == 8, "a handle holds two 32-bit halves");

void *
d3d9_handles_add(struct d3d9_handles *handles, enum d3d9_object_type type, void *object)
{
   if (!handles->first_free) {
      struct d3d9_handle_slot *added =
         util_dynarray_grow(&handles->slots, struct d3d9_handle_slot, 1);
      if (!added)
         return NULL;

      *added = (struct d3d9_handle_slot){.generation = 1};
      handles->first_free = util_dynarray_num_elements(&handles->slots, struct d3d9_handle_slot);
   }

   const uint32_t number = handles->first_free;
   struct d3d9_handle_slot *slot =
      util_dynarray_element(&handles->slots, struct d3d9_handle_slot, number - 1);

   handles->first_free = slot->next_free;
   slot->type = type;
   slot->object = object;
   return (void *)((uintptr_t)slot->generation << 32 | number);
}

void
d3d9_handles_remove(struct d3d9_handles *handles, void *handle)
{
   const uint32_t number = (uint32_t)(uintptr_t)handle;
   struct d3d9_handle_slot *slot =
      util_dynarray_element(&handles->slots, struct d3d9_handle_slot, number - 1);

   *slot = (struct d3d9_handle_slot){
      .generation = slot->generation + 1,
      .next_free = handles->first_free,
   };
   handles->first_free = number;
}
