/* SPDX-License-Identifier: MIT */
/* Text from a model: what is short takes one line, a list of such records a table. */
#include <stdlib.h>
#include <string.h>

#include "inspect/model.h"

#define LINE_COLUMNS  100
#define TABLE_COLUMNS 40
#define CELL_B        160

/* Without a stream, text is only measured. */
static int
put_text(FILE *stream, const char *text)
{
   int length = 0;

   for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
      /* The second range of controls, U+0080 to U+009F, steers some terminals too. */
      const bool is_high = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
      const bool is_control = *at < ' ' || *at == 0x7f || is_high;

      at += is_high;
      if (stream && is_control)
         fprintf(stream, "\\x%02x", *at);
      else if (stream)
         putc_unlocked(*at, stream);
      length += is_control ? 4 : (*at & 0xc0) != 0x80;
   }
   return length;
}

static int
put_key(FILE *stream, const char *key)
{
   char words[CELL_B];

   /* Our own keys are in lower case, and those of Direct3D keep their spelling. */
   snprintf(words, sizeof(words), "%s", key);
   for (char *at = words; *key >= 'a' && *key <= 'z' && (at = strchr(at, '_'));)
      *at = ' ';
   return put_text(stream, words);
}

static int
put_value(FILE *stream, json_object *value, bool is_inner)
{
   char text[32];
   int length = 0;

   switch (json_object_get_type(value)) {
   case json_type_null:
      return put_text(stream, "none");
   case json_type_boolean:
      return put_text(stream, json_object_get_boolean(value) ? "yes" : "no");
   case json_type_double:
      snprintf(text, sizeof(text), "%.6g", json_object_get_double(value));
      return put_text(stream, text);
   case json_type_array:
      for (size_t i = 0; i < json_object_array_length(value); i++) {
         length += put_text(stream, i ? " " : "(");
         length += put_value(stream, json_object_array_get_idx(value, i), true);
      }
      return length + put_text(stream, length ? ")" : "()");
   case json_type_object: {
      json_object_object_foreach(value, key, child)
      {
         length += put_text(stream, length ? ", " : is_inner ? "{" : "");
         length += put_key(stream, key);
         length += put_text(stream, " ");
         length += put_value(stream, child, true);
      }
      return length + put_text(stream, !length ? "{}" : is_inner ? "}" : "");
   }
   default:
      return put_text(stream, json_object_get_string(value));
   }
}

void
model_print_brief(FILE *stream, json_object *value)
{
   put_value(stream, value, false);
}

/* Neither a record nor a list of anything but numbers and words. */
static bool
is_simple(json_object *value)
{
   if (!json_object_is_type(value, json_type_array))
      return !json_object_is_type(value, json_type_object);
   for (size_t i = 0; i < json_object_array_length(value); i++) {
      json_object *element = json_object_array_get_idx(value, i);

      if (json_object_is_type(element, json_type_array) || !is_simple(element))
         return false;
   }
   return true;
}

static bool
is_flat(json_object *value)
{
   if (!json_object_is_type(value, json_type_object))
      return is_simple(value);
   json_object_object_foreach(value, key, child)
   {
      if (!strcmp(key, "code") || !is_simple(child))
         return false;
   }
   return true;
}

struct table {
   const char *keys[TABLE_COLUMNS];
   int widths[TABLE_COLUMNS];
   unsigned count;
};

static bool
measure_table(json_object *rows, struct table *table)
{
   for (size_t i = 0; i < json_object_array_length(rows); i++) {
      json_object *row = json_object_array_get_idx(rows, i);

      if (!json_object_is_type(row, json_type_object) || !is_flat(row))
         return false;
      json_object_object_foreach(row, key, child)
      {
         const int width = put_value(NULL, child, false);
         unsigned column = 0;

         while (column < table->count && strcmp(table->keys[column], key) != 0)
            column++;
         if (column == TABLE_COLUMNS)
            return false;
         if (column == table->count) {
            table->keys[table->count++] = key;
            table->widths[column] = put_key(NULL, key);
         }
         table->widths[column] = width > table->widths[column] ? width : table->widths[column];
      }
   }
   return true;
}

static void
print_table(FILE *stream, json_object *rows, const struct table *table, int indent)
{
   for (size_t i = 0; i <= json_object_array_length(rows); i++) {
      int gap = indent;

      for (unsigned column = 0; column < table->count; column++) {
         const char *key = table->keys[column];
         json_object *cell =
            i ? json_object_object_get(json_object_array_get_idx(rows, i - 1), key) : NULL;

         if (cell || !i) {
            fprintf(stream, "%*s", gap, "");
            gap = -(i ? put_value(stream, cell, false) : put_key(stream, key));
         }
         gap += table->widths[column] + 2;
      }
      putc('\n', stream);
   }
}

static void print_members(FILE *stream, json_object *object, int indent, bool has_started);

static void
print_elements(FILE *stream, json_object *array, int indent)
{
   struct table table = {0};

   if (measure_table(array, &table)) {
      print_table(stream, array, &table, indent);
      return;
   }
   for (size_t i = 0; i < json_object_array_length(array); i++) {
      json_object *element = json_object_array_get_idx(array, i);
      const bool is_record = json_object_is_type(element, json_type_object);

      fprintf(stream, "%*s%s", indent, "", is_record ? "- " : "");
      if (is_record && json_object_object_length(element)) {
         print_members(stream, element, indent + 2, true);
      } else {
         put_value(stream, element, false);
         putc('\n', stream);
      }
   }
}

/* A vector, which needs no measuring. */
static bool
is_short(json_object *value)
{
   return json_object_is_type(value, json_type_array) && json_object_array_length(value) <= 4 &&
          json_object_is_type(json_object_array_get_idx(value, 0), json_type_double);
}

static void
print_members(FILE *stream, json_object *object, int indent, bool has_started)
{
   json_object_object_foreach(object, key, child)
   {
      const bool is_record = json_object_is_type(child, json_type_object);
      const bool is_list = json_object_is_type(child, json_type_array);

      fprintf(stream, "%*s", has_started ? 0 : indent, "");
      has_started = false;

      const int used = indent + put_key(stream, key) + put_text(stream, ":") + 1;
      if ((!is_record && !is_list) || is_short(child) ||
          (strcmp(key, "code") != 0 && is_flat(child) &&
           used + put_value(NULL, child, false) <= LINE_COLUMNS)) {
         putc(' ', stream);
         put_value(stream, child, false);
         putc('\n', stream);
         continue;
      }
      putc('\n', stream);
      if (is_record)
         print_members(stream, child, indent + 2, false);
      else
         print_elements(stream, child, indent + 2);
   }
}

bool
model_print(FILE *stream, json_object *model, bool as_json, struct error *error)
{
   if (!model_check(error))
      return false;
   if (!as_json) {
      print_members(stream, model, 0, false);
      return true;
   }

   const char *text = json_object_to_json_string_ext(model, JSON_C_TO_STRING_NOSLASHESCAPE);
   if (text)
      fprintf(stream, "%s\n", text);
   return text || error_no_memory(error);
}
