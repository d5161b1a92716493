/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "command/command.h"
#include "command/trace/comparison.h"
#include "command/trace/moment.h"
#include "inspect/difference.h"
#include "trace/compare.h"
#include "trace/print.h"
#include "trace/reader.h"

enum {
   OPTION_OUTPUT,
   OPTION_TOLERANCE,
   OPTION_JSON,
};

/* Looking into a pipe would consume it; and a trace cannot be one. */
static bool
is_picture(const char *path)
{
   struct stat status;
   char start[8];

   if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
      return true;

   FILE *stream = fopen(path, "rb");
   bool is_png = stream && picture_is_png(start, fread(start, 1, sizeof(start), stream));

   if (stream)
      fclose(stream);
   return is_png;
}

static int
diff_pictures(const struct arguments *arguments, struct error *error)
{
   const char *output = arguments->values[OPTION_OUTPUT];
   struct comparison comparison;
   float tolerance = 0;

   if (!command_parse_float("tolerance", arguments->values[OPTION_TOLERANCE], 0, 255, &tolerance,
                            error) ||
       !comparison_run(arguments->operands[0], arguments->operands[1], tolerance, output,
                       &comparison, error))
      return COMMAND_ERROR;

   /* Text after a piped picture would become part of its file. */
   FILE *stream = output && !strcmp(output, "-") ? stderr : stdout;
   json_object *model = model_create();
   bool is_printed = true;

   model_flag(model, "same", !comparison.differs);
   model_string(model, "difference", comparison.summary);
   if (arguments->values[OPTION_JSON])
      is_printed = model_print(stream, model, true, error);
   else
      fprintf(stream, "%s\n", comparison.summary);
   json_object_put(model);
   return is_printed && comparison.differs ? COMMAND_DIFFERENT : command_status(is_printed);
}

/* Outputs may differ only from that call on. That a trace does not replay is no error here. */
static void
describe_draws(char **paths, uint64_t call, json_object *model)
{
   json_object *draw = model_object(model, "draws");
   struct error cause;

   if (!difference_find((const char *const *)paths, call, draw, &cause))
      model_format(draw, "note", "their outputs cannot be compared: %s", cause.message);
   else if (draw && !json_object_object_length(draw))
      model_string(draw, "note", "no draw's output differs");
}

static int
show_difference(struct call *calls[2], struct error *difference, char **paths, bool as_json,
                struct error *error)
{
   const uint64_t number = calls[!calls[0]]->number;

   if (!calls[0] || !calls[1])
      error_set(difference, "%s ends before it", paths[!calls[1]]);
   if (!as_json)
      printf("call %" PRIu64 " differs: %s\n", number, difference->message);
   for (unsigned i = 0; i < 2 && !as_json; i++) {
      if (!calls[i])
         continue;
      fputs(i ? "+ " : "- ", stdout);
      if (!print_call(stdout, calls[i], false, error))
         return command_status(error_prefix(error, "%s", paths[i]));
   }

   json_object *model = model_create();
   if (as_json) {
      model_flag(model, "same", false);
      model_integer(model, "call", (int64_t)number);
      model_string(model, "difference", difference->message);
   }
   fflush(stdout);
   describe_draws(paths, number, model);
   return moment_report(paths[0], true, model, as_json, error) ? COMMAND_ERROR : COMMAND_DIFFERENT;
}

static int
diff_calls(struct reader *readers[2], char **paths, bool as_json, struct error *error)
{
   for (;;) {
      struct error difference = {0};
      struct call *calls[2];

      for (unsigned i = 0; i < 2; i++) {
         if (!reader_next(readers[i], &calls[i], error))
            return command_status(error_prefix(error, "%s", paths[i]));
      }
      if (!calls[0] && !calls[1]) {
         printf(as_json ? "{\"same\": true, \"calls\": %" PRIu64 "}\n"
                        : "the %" PRIu64 " calls are the same\n",
                readers[0]->calls);
         return COMMAND_SUCCESS;
      }
      if (calls[0] && calls[1] && !compare_calls(calls[0], calls[1], &difference, error))
         return command_status(call_blame(calls[0], error));
      if (!calls[0] || !calls[1] || difference.message[0])
         return show_difference(calls, &difference, paths, as_json, error);
   }
}

static int
run_diff(const struct arguments *arguments, struct error *error)
{
   struct reader *readers[2] = {0};
   char **paths = arguments->operands;
   int status = COMMAND_ERROR;

   if (is_picture(paths[0]) || is_picture(paths[1]) || arguments->values[OPTION_OUTPUT] ||
       arguments->values[OPTION_TOLERANCE])
      return diff_pictures(arguments, error);

   for (unsigned i = 0; i < 2; i++) {
      readers[i] = reader_open(paths[i], error);
      if (!readers[i]) {
         error_prefix(error, "%s", paths[i]);
         break;
      }
      if (readers[i]->cut)
         fprintf(stderr, "weft diff: %s: " READER_CUT_MESSAGE "\n", paths[i]);
   }
   if (readers[1])
      status = diff_calls(readers, paths, arguments->values[OPTION_JSON], error);
   reader_close(readers[0]);
   reader_close(readers[1]);
   return status;
}

const struct command command_diff = {
   .name = "diff",
   .usage = "A B [OPTION...]",
   .summary = "compare two traces, or two pictures",
   .description =
      "For traces, shows the first call that differs, and then the first draw whose output does,\n"
      "with the state and data that differ there. For PNG pictures, gives figures and can draw\n"
      "where they differ. A difference is exit status 1.\n",
   .example = "diff expected.png actual.png --tolerance 2 -o difference.png",
   .options =
      {
         [OPTION_OUTPUT] = {"output", 'o', "PNG", "pictures: draw the differences in red"},
         [OPTION_TOLERANCE] = {"tolerance", 0, "N",
                               "pictures: allow each channel to differ by N of 255"},
         [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
      },
   .min_operands = 2,
   .max_operands = 2,
   .run = run_diff,
};
