/* SPDX-License-Identifier: MIT */
#include "command/trace/explain_trace.h"

#include <sys/stat.h>

#include "command/trace/moment.h"
#include "inspect/history.h"

/* Looking into a pipe would consume it; and a trace cannot be one. */
bool
explain_is_trace(const char *path)
{
   struct stat status;
   struct error ignored;
   struct reader *reader =
      !stat(path, &status) && S_ISREG(status.st_mode) ? reader_open(path, &ignored) : NULL;
   const bool is_trace = reader || name_matches("*.trace", path);

   reader_close(reader);
   return is_trace;
}

int
explain_trace(const struct explain_trace_options *options, struct error *error)
{
   struct history_request request = {options->path, .place.target = options->target,
                                     .wants_steps = options->step};
   unsigned pixel[2] = {0};
   bool is_allowed = true;

   if (!options->pixel)
      return command_status(error_set(error, "a trace needs --pixel X,Y"));
   if (!command_parse_pair("pixel", options->pixel, 0, UINT32_MAX, pixel, error) ||
       !moment_parse(options->frame, options->call, &request.moment, error) ||
       !moment_parse_part(options->slice, options->sample, &request.place, error))
      return COMMAND_ERROR;
   request.x = pixel[0];
   request.y = pixel[1];

   json_object *model = model_create();
   const bool is_good = history_explain(&request, model, &is_allowed, error);
   const int status = moment_report(options->path, is_good, model, options->json, error);
   return status == COMMAND_SUCCESS && !is_allowed ? COMMAND_DIFFERENT : status;
}
