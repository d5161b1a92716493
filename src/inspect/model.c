/* SPDX-License-Identifier: MIT */
#include "inspect/model.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

static _Thread_local bool has_failed;

json_object *
model_create(void)
{
   json_object *model = json_object_new_object();

   has_failed |= !model;
   return model;
}

json_object *
model_add(json_object *parent, const char *key, json_object *child)
{
   if (parent && child &&
       !(key ? json_object_object_add(parent, key, child) : json_object_array_add(parent, child)))
      return child;
   json_object_put(child);
   has_failed = true;
   return NULL;
}

json_object *
model_object(json_object *parent, const char *key)
{
   return model_add(parent, key, json_object_new_object());
}

json_object *
model_array(json_object *parent, const char *key)
{
   return model_add(parent, key, json_object_new_array_ext(4));
}

json_object *
model_section(json_object *parent, const char *key)
{
   json_object *child = json_object_object_get(parent, key);

   return child ? child : model_object(parent, key);
}

json_object *
model_list(json_object *parent, const char *key)
{
   json_object *child = json_object_object_get(parent, key);

   return child ? child : model_array(parent, key);
}

void
model_string(json_object *parent, const char *key, const char *text)
{
   const char *at = text;

   while (at && utf8_length(at))
      at += utf8_length(at);
   if (!at)
      return;

   /* JSON cannot hold what is not UTF-8, as a path may be. */
   char *mended = *at ? utf8_mend(strdup(text)) : NULL;
   model_add(parent, key, *at && !mended ? NULL : json_object_new_string(*at ? mended : text));
   free(mended);
}

void
model_format(json_object *parent, const char *key, const char *format, ...)
{
   va_list arguments;
   char *text;

   va_start(arguments, format);
   if (vasprintf(&text, format, arguments) < 0)
      text = NULL;
   va_end(arguments);
   has_failed |= !text;
   model_string(parent, key, text);
   free(text);
}

void
model_integer(json_object *parent, const char *key, int64_t number)
{
   model_add(parent, key, json_object_new_int64(number));
}

void
model_flag(json_object *parent, const char *key, bool flag)
{
   model_add(parent, key, json_object_new_boolean(flag));
}

void
model_real(json_object *parent, const char *key, double number)
{
   if (!isfinite(number)) {
      model_string(parent, key, isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
      return;
   }

   /* Nine digits tell any two floats apart. */
   json_object *real = model_add(parent, key, json_object_new_double(number));
   if (real)
      json_object_set_serializer(real, json_object_double_to_json_string, "%.9g", NULL);
}

void
model_reals(json_object *parent, const char *key, const double *numbers, unsigned count)
{
   json_object *array = model_array(parent, key);

   for (unsigned i = 0; i < count; i++)
      model_real(array, NULL, numbers[i]);
}

void
model_integers(json_object *parent, const char *key, const int64_t *numbers, unsigned count)
{
   json_object *array = model_array(parent, key);

   for (unsigned i = 0; i < count; i++)
      model_integer(array, NULL, numbers[i]);
}

void
model_bits(json_object *parent, const char *key, uint32_t bits)
{
   float number;

   memcpy(&number, &bits, sizeof(number));
   if (isnan(number) || fpclassify(number) == FP_SUBNORMAL)
      model_format(parent, key, "int %d", (int32_t)bits);
   else
      model_real(parent, key, number);
}

bool
model_check(struct error *error)
{
   const bool failed = has_failed;

   has_failed = false;
   return !failed || error_no_memory(error);
}
