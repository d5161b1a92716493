/* SPDX-License-Identifier: MIT */
#include "command/trace/moment.h"
#include "inspect/trim.h"

enum {
   OPTION_FRAME,
   OPTION_CALL,
   OPTION_OUTPUT,
   OPTION_JSON,
};

static int
run_trim(const struct arguments *arguments, struct error *error)
{
   const char *const *values = arguments->values, *path = arguments->operands[0];
   struct moment moment;

   if (!values[OPTION_OUTPUT])
      return command_status(error_set(error, "-o is missing: name the trace to write"));
   if (!moment_parse(values[OPTION_FRAME], values[OPTION_CALL], &moment, error) ||
       !command_check_output(values[OPTION_OUTPUT], path, error))
      return COMMAND_ERROR;

   json_object *model = model_create();
   const bool is_good = trim_trace(path, moment, values[OPTION_OUTPUT], model, error);
   return moment_report(path, is_good, model, values[OPTION_JSON], error);
}

const struct command command_trim = {
   .name = "trim",
   .usage = "TRACE -o OUT [OPTION...]",
   .summary = "cut a trace down to one draw or one frame",
   .description =
      "Writes a trace with just one draw or frame, and the objects, state and data that it uses.\n"
      "The result is checked to replay to the same pixels.\n",
   .example = "trim game.trace --call 1520 -o bug.trace",
   .options =
      {
         [OPTION_FRAME] = {"frame", 0, "N", "keep this frame, counted from 0 (the last)"},
         [OPTION_CALL] = {"call", 0, "N", "keep this draw, dispatch, clear or copy"},
         [OPTION_OUTPUT] = {"output", 'o', "OUT", "the trace to write"},
         [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
      },
   .min_operands = 1,
   .max_operands = 1,
   .run = run_trim,
};
