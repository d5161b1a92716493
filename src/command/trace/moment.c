/* SPDX-License-Identifier: MIT */
#include "command/trace/moment.h"

static bool
parse_number(const char *option, const char *text, uint64_t *number, struct error *error)
{
   unsigned parsed = 0;
   const bool is_valid = command_parse_unsigned(option, text, 0, UINT32_MAX, &parsed, error);

   *number = text ? parsed : SURVEY_NONE;
   return is_valid;
}

bool
moment_parse(const char *frame, const char *call, struct moment *moment, struct error *error)
{
   *moment = (struct moment){0};
   return parse_number("frame", frame, &moment->frame, error) &&
          parse_number("call", call, &moment->call, error) &&
          (!frame || !call || error_set(error, "give --frame or --call, not both"));
}

bool
moment_parse_part(const char *slice, const char *sample, struct place_request *request,
                  struct error *error)
{
   return command_parse_unsigned("slice", slice, 0, UINT16_MAX, &request->slice, error) &&
          command_parse_unsigned("sample", sample, 0, UINT16_MAX, &request->sample, error);
}

int
moment_report(const char *path, bool succeeded, json_object *model, bool as_json,
              struct error *error)
{
   succeeded =
      succeeded ? model_print(stdout, model, as_json, error) : error_prefix(error, "%s", path);
   json_object_put(model);
   return command_status(succeeded);
}
