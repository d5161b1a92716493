/* SPDX-License-Identifier: MIT */

#include "trace_follow.h"

#include <stdlib.h>
#include <string.h>

#include "inspect/describe.h"
#include "trace/print.h"

unsigned __wrap_name_distance(const char *a, const char *b);

/* Finding the nearest name to an unknown one would take most of the time. trace_replay does it. */
unsigned
__wrap_name_distance(const char *a, const char *b)
{
   return *a != *b;
}

static bool
show(FILE *stream, struct inspector *inspector, unsigned form, struct error *error)
{
   if (form == 0)
      return print_call(stream, inspector->call, true, error) && inspector_make(inspector, error);
   if (form == 1)
      return print_call_json(stream, inspector->call, true, error) &&
             inspector_make(inspector, error);
   if (!inspector_make(inspector, error))
      return false;

   json_object *model = model_create();

   describe_call(inspector, model);
   describe_events(inspector, model);
   describe_state(inspector, model, DESCRIBE_CODE);
   describe_resources(inspector, model_array(model, "resources"));

   const bool is_shown = model_print(stream, model, false, error);
   json_object_put(model);
   return is_shown;
}

void
trace_follow(const uint8_t *data, size_t size_B)
{
   static FILE *nowhere;
   FILE *input = size_B ? fmemopen((void *)data, size_B, "rb") : NULL;
   struct error error = {0};
   struct reader *reader = input ? reader_open_stream(input, &error) : NULL;
   struct inspector *inspector = reader ? inspector_create(reader, false, &error) : NULL;
   bool is_good = inspector;
   unsigned form = 0;

   nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
   if (!nowhere)
      abort();

   /* An input is shown in one of the three forms, and any change may give it another. */
   for (size_t i = 0; i < size_B; i++)
      form += data[i];
   while (is_good && (is_good = inspector_next(inspector, &error)) && inspector->call)
      is_good = show(nowhere, inspector, form % 3, &error);
   if (input && !is_good && !error.message[0])
      abort();
   inspector_close(inspector);
}
