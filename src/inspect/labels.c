/* SPDX-License-Identifier: MIT */
#include "inspect/labels.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "ddi_schema.h"
#include "util/ralloc.h"

/* As the runtimes cut them. */
#define MAX_NAME_B 1024

/* A name is sought with each set of these in turn. */
enum {
   OF_VIEWS = 1 << 0,
   ANY_CASE = 1 << 1,
   SEARCH_COUNT = 1 << 2,
};

static struct item *
find_named(const struct list_head *items, const char *name, unsigned search, unsigned *count)
{
   struct item *found = NULL;

   list_for_each_entry(struct item, item, items, link) {
      struct item *inner = find_named(&item->children, name, search, count);
      const bool matches = item->name &&
                           !(search & ANY_CASE ? strcasecmp : strcmp)(item->name, name) &&
                           (search & OF_VIEWS ? item->resource_id : item->extent.levels);

      *count += matches;
      found = matches ? item : inner ? inner : found;
   }
   return found;
}

struct item *
inspector_find_resource(const struct inspector *inspector, const char *text, struct error *error)
{
   unsigned count = 0;
   struct item *item = NULL;
   char *end;

   for (unsigned search = 0; search < SEARCH_COUNT && !item; search++)
      item = find_named(&inspector->adapters, text, search, &count);
   if (count > 1) {
      error_set(error, "%u resources are named '%s'; give a number, such as @%" PRIu64, count, text,
                item->id);
      return NULL;
   }
   if (!item) {
      item = inspector_find(inspector, strtoull(text + (*text == '@'), &end, 10));
      item = *end ? NULL : item;
   }
   item = inspector_view(inspector, item).resource;
   if (!item)
      error_set(error, "there is no resource '%s' then; weft inspect --resources lists them", text);
   return item;
}

char *
labels_load(struct call *call, struct error *error)
{
   const struct value *text = values_find(&call->arguments, "pText");

   if (!text || text->kind != VALUE_BYTES)
      return call_allocate(call, 1, error);

   char *bytes = call_load_bytes(call, text, error);
   if (bytes && text->number > MAX_NAME_B)
      bytes[MAX_NAME_B] = '\0';
   return utf8_mend(bytes);
}

bool
labels_follow_name(struct inspector *inspector, struct error *error)
{
   struct call *call = inspector->call;
   struct item *item = inspector_find(inspector, values_handle(&call->arguments, "hObject"));
   const struct value *chunk = values_find(&call->arguments, "pData");
   const char *bytes = chunk ? call_load_bytes(call, chunk, error) : labels_load(call, error);

   if (!item || !bytes)
      return bytes;
   if (call->schema == &schema_calls[SCHEMA_CALL_weft_SetName]) {
      ralloc_free(item->name);
      item->name = *bytes ? ralloc_strdup(item, bytes) : NULL;
      return item->name || !*bytes || error_no_memory(error);
   }
   if (!chunk || item->definitions)
      return true;
   item->definitions = ralloc_memdup(item, bytes, chunk->number + 1);
   item->definitions_B = chunk->number;
   return item->definitions || error_no_memory(error);
}

bool
labels_follow_event(struct inspector *inspector, struct error *error)
{
   if (inspector->role < ROLE_PRESENT)
      return true;

   ralloc_free(inspector->marker);
   inspector->marker = NULL;
   if (inspector->role == ROLE_MARKER) {
      inspector->marker = ralloc_strdup(inspector, inspector->label);
      inspector->marker_call = inspector->call->number;
      return inspector->marker || error_no_memory(error);
   }
   if (inspector->role == ROLE_END_EVENT && inspector->event_depth) {
      if (--inspector->event_depth < INSPECTOR_MAX_EVENTS)
         ralloc_free(inspector->events[inspector->event_depth]);
   }
   if (inspector->role != ROLE_BEGIN_EVENT || inspector->event_depth++ >= INSPECTOR_MAX_EVENTS)
      return true;

   char **event = &inspector->events[inspector->event_depth - 1];
   *event = ralloc_strdup(inspector, inspector->label);
   inspector->event_calls[inspector->event_depth - 1] = inspector->call->number;
   return *event || error_no_memory(error);
}
