/* SPDX-License-Identifier: MIT */
#include "inspect/page/rows.h"

#define BRIEF_B 200

struct lister {
   json_object *rows, *last_call;
   struct store *store;
   bool fits;
};

static void
add_brief(json_object *row, json_object *node)
{
   json_object *targets = json_object_object_get(node, "targets");
   json_object *value = targets ? targets : json_object_object_get(node, "arguments");
   char text[BRIEF_B + 1] = "";

   if (!value || (!targets && !json_object_object_length(value)))
      return;

   FILE *stream = fmemopen(text, BRIEF_B, "w");
   if (stream) {
      setvbuf(stream, NULL, _IONBF, 0);
      for (size_t i = 0; i < (targets ? json_object_array_length(targets) : 1); i++) {
         fputs(i ? "; " : "", stream);
         model_print_brief(stream, targets ? json_object_array_get_idx(targets, i) : value);
      }
      fclose(stream);
   }
   model_string(stream ? row : NULL, "brief", text);
}

static bool
add_row(struct lister *lister, json_object *node, unsigned depth, struct error *error)
{
   static const char *const kept[] = {"kind", "call", "ms", "outputs", "changed", "record"};
   const char *name = json_object_get_string(json_object_object_get(node, "name"));
   json_object *row = model_create(), *call = json_object_object_get(node, "call");
   size_t text_B = 0;

   model_integer(row, "depth", depth);
   model_format(row, "name", "%.*s", BRIEF_B, name ? name : "");
   add_brief(row, node);
   for (size_t i = 0; i < ARRAY_SIZE(kept); i++) {
      json_object *member = json_object_object_get(node, kept[i]);

      if (member)
         model_add(row, kept[i], json_object_get(member));
   }

   const bool is_good =
      model_check(error) &&
      (json_object_to_json_string_length(row, 0, &text_B) || error_no_memory(error)) &&
      store_charge(lister->store, text_B + 1, &lister->fits, error);
   if (is_good && lister->fits)
      model_add(lister->rows, NULL, row);
   else
      json_object_put(row);
   lister->last_call = call && lister->fits ? call : lister->last_call;
   return is_good;
}

static bool
add_children(struct lister *lister, json_object *node, unsigned depth, struct error *error)
{
   json_object *children = json_object_object_get(node, "children");

   for (size_t i = 0; children && lister->fits && i < json_object_array_length(children); i++) {
      json_object *child = json_object_array_get_idx(children, i);

      if (!add_row(lister, child, depth, error) || !add_children(lister, child, depth + 1, error))
         return false;
   }
   return true;
}

bool
rows_add(json_object *index, json_object *frame, bool has_more, struct store *store,
         struct error *error)
{
   struct lister lister = {model_array(index, "rows"), NULL, store, true};

   if (!add_children(&lister, frame, 0, error))
      return false;
   if (has_more || !lister.fits)
      model_integer(index, "endsAfter", json_object_get_int64(lister.last_call));
   return true;
}
