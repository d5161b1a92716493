/* SPDX-License-Identifier: MIT */

#include <json.h>
#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "trace/print.h"

/* JSON's null is a NULL object, so failure travels apart. */
struct json_printer {
   struct call *call;
   bool full, failed;
   struct error *error;
};

static void
add(struct json_printer *printer, json_object *parent, const char *key, json_object *child,
    bool may_be_null)
{
   if (parent && (child || may_be_null) &&
       (key ? json_object_object_add(parent, key, child) : json_object_array_add(parent, child)) ==
          0)
      return;

   json_object_put(child);
   if (!printer->failed)
      printer->failed = !error_no_memory(printer->error);
}

static json_object *
convert_number(const struct schema_type *type, uint64_t number)
{
   char buffer[PRINT_NUMBER_B];
   const char *text = print_number(type, number, buffer);
   char *end;

   if (type->kind == SCHEMA_UNSIGNED)
      return json_object_new_uint64(number);
   if (type->kind == SCHEMA_SIGNED)
      return json_object_new_int64((int64_t)number);

   double value = strtod(text, &end);

   if (type->kind == SCHEMA_FLOAT && !*end && isfinite(value))
      return json_object_new_double_s(value, text);
   return json_object_new_string(text);
}

static json_object *
convert_bytes(struct json_printer *printer, const struct value *value)
{
   json_object *object = json_object_new_object();
   bool shown = printer->full || value_is_text(value) || value->number <= PRINT_BRIEF_B;

   add(printer, object, "size", json_object_new_uint64(value->number), false);
   if (printer->failed || (!shown && !(value->member->flags & SCHEMA_SHADER)))
      return object;

   uint8_t *data = call_load_bytes(printer->call, value, printer->error);
   char *hex = data ? call_allocate(printer->call, 2 * value->number + 1, printer->error) : NULL;

   if (!hex) {
      printer->failed = true;
      return object;
   }
   for (uint64_t i = 0; i < 2 * value->number; i++)
      hex[i] = "0123456789abcdef"[data[i / 2] >> (i % 2 ? 0 : 4) & 15];

   char *shader = print_shader(value, data);

   if (shader)
      add(printer, object, "shader", json_object_new_string(shader), false);
   if (value_is_text(value))
      add(printer, object, "text", json_object_new_string(utf8_mend((char *)data)), false);
   if (shown)
      add(printer, object, "hex", json_object_new_string(hex), false);
   free(shader);
   return object;
}

static bool
is_null(const struct value *value)
{
   return value->kind == VALUE_NULL ||
          (value->kind == VALUE_NUMBER && value->member->type->kind == SCHEMA_HANDLE &&
           !value->number);
}

static json_object *
convert(struct json_printer *printer, const struct value *value)
{
   if (value->kind == VALUE_NUMBER)
      return convert_number(value->member->type, value->number);
   if (value->kind == VALUE_BYTES)
      return convert_bytes(printer, value);

   bool is_list = value->kind == VALUE_LIST;
   json_object *object = is_list ? json_object_new_array() : json_object_new_object();

   for (const struct value *child = value->child; child; child = child->next) {
      add(printer, object, is_list ? NULL : child->member->name,
          is_null(child) ? NULL : convert(printer, child), is_null(child));
   }
   return object;
}

bool
print_call_json(FILE *stream, struct call *call, bool full, struct error *error)
{
   struct json_printer printer = {.call = call, .full = full, .error = error};
   json_object *object = json_object_new_object();
   char result[PRINT_NUMBER_B];

   add(&printer, object, "number", json_object_new_uint64(call->number), false);
   add(&printer, object, "thread", json_object_new_uint64(call->thread), false);
   add(&printer, object, "name", json_object_new_string(call->schema->name), false);
   add(&printer, object, "arguments", convert(&printer, &call->arguments), false);
   add(&printer, object, "result", json_object_new_string(print_result(call->result, result)),
       false);

   const char *text = printer.failed
                         ? NULL
                         : json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE);

   if (text)
      fputs(text, stream);
   else if (!printer.failed)
      error_no_memory(error);
   json_object_put(object);
   return text || call_blame(call, error);
}
