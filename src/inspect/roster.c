/* SPDX-License-Identifier: MIT */
#include "inspect/roster.h"

void
roster_init(struct roster *roster)
{
   memset(roster, 0, offsetof(struct roster, rows));
}

json_object *
roster_finish(struct roster *roster)
{
   json_object *list = roster->count ? json_object_new_array_ext(4) : NULL;

   for (unsigned i = 0; i < MIN2(roster->count, ROSTER_ROWS); i++)
      model_add(list, NULL, roster->rows[i].model);
   if (roster->count > ROSTER_ROWS)
      model_format(model_object(list, NULL), "result", "and %u more", roster->count - ROSTER_ROWS);
   return list;
}

void
roster_add(struct roster *roster, uint64_t key, json_object *model)
{
   unsigned at = roster->count++;

   if (at >= ROSTER_ROWS) {
      json_object_put(model);
      return;
   }
   for (; at && roster->rows[at - 1].key > key; at--)
      roster->rows[at] = roster->rows[at - 1];
   roster->rows[at] = (struct roster_row){key, model};
}

bool
roster_has(const struct roster *roster, uint64_t key)
{
   for (unsigned i = 0; i < MIN2(roster->count, ROSTER_ROWS); i++) {
      if (roster->rows[i].key == key)
         return true;
   }
   return false;
}
