/* SPDX-License-Identifier: MIT */

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "command/command.h"
#include "command/trace/range.h"
#include "trace/format.h"
#include "trace/print.h"
#include "trace/reader.h"

enum {
   OPTION_OUTPUT,
   OPTION_CALLS,
   OPTION_NAME,
   OPTION_FULL,
   OPTION_JSON
};

/* With or without the table's prefix. */
static bool
call_is_selected(const char *pattern, const char *name)
{
   const char *dot = strchr(name, '.');

   return !pattern || fnmatch(pattern, name, FNM_CASEFOLD) == 0 ||
          (dot && fnmatch(pattern, dot + 1, FNM_CASEFOLD) == 0);
}

static bool
check_pattern(const char *pattern, struct error *error)
{
   for (const struct schema_call *call = schema_calls; call->name; call++) {
      if (call_is_selected(pattern, call->name))
         return true;
   }
   return schema_find_call(pattern, error);
}

static bool
dump(FILE *stream, struct reader *reader, struct range calls, const struct arguments *arguments,
     struct error *error)
{
   bool json = arguments->values[OPTION_JSON], full = arguments->values[OPTION_FULL];
   const char *separator = "\n";

   if (json)
      fprintf(stream, "{\"version\":%u,\"cut\":%s,\"calls\":[", reader->version,
              reader->cut ? "true" : "false");
   else
      fprintf(stream, "%s %u\n", FORMAT_TEXT_MAGIC, reader->version);

   for (struct call *call; reader->calls <= calls.last && !ferror(stream);) {
      if (!reader_next(reader, &call, error))
         return false;
      if (!call)
         break;
      if (!range_has(calls, call->number) ||
          !call_is_selected(arguments->values[OPTION_NAME], call->schema->name))
         continue;
      if (json)
         fputs(separator, stream);
      separator = ",\n";
      if (!(json ? print_call_json : print_call)(stream, call, full, error))
         return false;
   }
   if (json)
      fputs("\n]}\n", stream);
   return true;
}

static int
run_dump(const struct arguments *arguments, struct error *error)
{
   const char *path = arguments->operands[0], *output_path = arguments->values[OPTION_OUTPUT];
   struct file_output output = {.stream = stdout};
   struct range calls = RANGE_ALL;

   if (output_path && !strcmp(output_path, "-"))
      output_path = NULL;
   if (!range_parse("calls", arguments->values[OPTION_CALLS], &calls, error) ||
       !check_pattern(arguments->values[OPTION_NAME], error))
      return COMMAND_ERROR;

   struct reader *reader = reader_open(path, error);

   if (!reader)
      return command_status(error_prefix(error, "%s", path));

   bool done = !output_path || file_output_open(&output, output_path, error);

   if (done) {
      done =
         dump(output.stream, reader, calls, arguments, error) || error_prefix(error, "%s", path);
      if (output_path && done)
         done = file_output_commit(&output, error);
      else if (output_path)
         file_output_discard(&output);
   }
   if (done && reader->cut)
      fprintf(stderr, "weft dump: %s: " READER_CUT_MESSAGE "\n", path);
   reader_close(reader);
   return command_status(done);
}

const struct command command_dump = {
   .name = "dump",
   .usage = "TRACE [OPTION...]",
   .summary = "print a trace as text or JSON",
   .description =
      "Prints each call with its number, symbolic names and disassembled shaders. With --full\n"
      "the text is itself a trace, which can be edited and replayed.\n",
   .example = "dump bug.trace --name 'Create*' --calls 100-200",
   .options =
      {
         [OPTION_OUTPUT] = {"output", 'o', "FILE", "write here, not to standard output"},
         [OPTION_CALLS] = {"calls", 0, "RANGE", "only these calls: 7, 7-9 or 7-"},
         [OPTION_NAME] = {"name", 0, "PATTERN",
                          "only calls of this name, in which * and ? are wild"},
         [OPTION_FULL] = {"full", 0, NULL, "print all data, however long"},
         [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
      },
   .min_operands = 1,
   .max_operands = 1,
   .run = run_dump,
};
