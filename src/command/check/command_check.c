/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "command/check/identifiers.h"
#include "command/check/sources.h"
#include "command/command.h"
#include "command/wine/path.h"
#include "command/wine/process.h"
#include "util/ralloc.h"

enum {
   OPTION_STRICT,
   OPTION_SUPPRESS,
   OPTION_JSON,
   OPTION_JUNIT,
};

static bool
is_standard_output(const char *path)
{
   return path && (!*path || !strcmp(path, "-"));
}

/* Finds out now, and not after the program has run. A pipe is opened only once. */
static bool
check_output(const char *path, char *const *inputs, struct error *error)
{
   struct file_output output;
   struct stat status;

   if (!path || is_standard_output(path) || (!stat(path, &status) && S_ISFIFO(status.st_mode)))
      return true;
   for (; *inputs; inputs++) {
      if (!command_check_output(path, *inputs, error))
         return false;
   }
   if (!file_output_open(&output, path, error))
      return false;
   file_output_discard(&output);
   return true;
}

static bool
check_outputs(const struct arguments *arguments, struct error *error)
{
   const char *json = arguments->values[OPTION_JSON], *junit = arguments->values[OPTION_JUNIT];

   if (json && junit &&
       (!strcmp(json, junit) || (is_standard_output(json) && is_standard_output(junit)) ||
        !command_check_output(json, junit, error)))
      return error_set(error, "--json and --junit need a file each");
   return check_output(json, arguments->operands, error) &&
          check_output(junit, arguments->operands, error);
}

static bool
add_debug_flag(const char *flag, struct error *error)
{
   const char *users = getenv("WEFT_DEBUG") ?: "";
   char *flags;

   if (asprintf(&flags, "%s%s%s", users, *users ? "," : "", flag) < 0)
      return error_no_memory(error);

   const bool is_set = !setenv("WEFT_DEBUG", flags, true);

   free(flags);
   return is_set || error_no_memory(error);
}

/* Its path is absolute, since the program may change its directory. */
static bool
make_folder(char folder[PATH_MAX], struct error *error)
{
   const char *temporary = getenv("TMPDIR");
   char parent[PATH_MAX];

   if (!temporary || !*temporary)
      temporary = "/tmp";
   if (!realpath(temporary, parent))
      return path_fail(temporary, error);
   return path_join(folder, parent, "weft-check-XXXXXX", error) &&
          (mkdtemp(folder) || path_fail(parent, error));
}

static bool
gather(struct report *report, const struct arguments *arguments, bool diverts_output,
       struct error *error)
{
   char folder[PATH_MAX];

   process_catch_signals();
   if (!identifiers_silence(report->is_trace, error) ||
       !add_debug_flag(report->is_strict ? "strict" : "layer", error) ||
       !make_folder(folder, error))
      return false;

   const bool is_done =
      (!setenv(FINDING_FOLDER_VARIABLE, folder, true) || error_no_memory(error)) &&
      (report->is_trace
          ? trace_check(report, arguments->operands[0], folder, error)
          : program_check(report, arguments->operands, folder, diverts_output, error));

   path_remove_tree(folder, &(struct error){0});
   return is_done;
}

static bool
write_report(const struct report *report, const char *path,
             bool (*print)(const struct report *, FILE *, struct error *), struct error *error)
{
   struct file_output output;

   if (!path || is_standard_output(path))
      return !path || print(report, stdout, error);
   if (!file_output_open(&output, path, error))
      return false;
   if (print(report, output.stream, error))
      return file_output_commit(&output, error);
   file_output_discard(&output);
   return false;
}

static int
run_check(const struct arguments *arguments, struct error *error)
{
   const char *json = arguments->values[OPTION_JSON], *junit = arguments->values[OPTION_JUNIT];
   const bool takes_output = is_standard_output(json) || is_standard_output(junit);

   if (!identifiers_suppress(getenv(FINDING_SUPPRESS_VARIABLE), error))
      return command_status(error_prefix(error, FINDING_SUPPRESS_VARIABLE));
   if (!identifiers_suppress(arguments->values[OPTION_SUPPRESS], error))
      return command_status(error_prefix(error, "--suppress"));
   if (!check_outputs(arguments, error))
      return COMMAND_ERROR;

   struct report *report = report_create(arguments->operands[0]);
   int status = COMMAND_ERROR;

   if (!report)
      return command_status(error_no_memory(error));
   report->is_strict = arguments->values[OPTION_STRICT];
   report->is_trace = !arguments->runs_program;
   if (gather(report, arguments, takes_output, error) &&
       write_report(report, junit, report_print_junit, error) &&
       write_report(report, json, report_print_json, error) &&
       report_print(report, takes_output ? stderr : stdout, error)) {
      status = report_status(report);
      *error = report->failure;
   }
   ralloc_free(report);
   return status;
}

const struct command command_check = {
   .name = "check",
   .usage = "[OPTION...] TRACE | -- COMMAND [ARGUMENT...]",
   .summary = "find the Direct3D mistakes of a program or a trace",
   .description =
      "Runs an unchanged program, native or under Wine, with the debug layer on, or checks the\n"
      "draws of a trace. The exit status is the program's if that fails, 2 if it never reached\n"
      "Weft, 1 if there was an error or a warning, and otherwise 0.\n",
   .example = "check --strict --junit check.xml -- ./game --level 3",
   .options =
      {
         [OPTION_STRICT] = {"strict", 0, NULL, "also find what is undefined, at some cost"},
         [OPTION_SUPPRESS] = {"suppress", 0, "ID,...",
                              "ignore these messages, by name or number; may be repeated",
                              .repeats = true},
         [OPTION_JSON] = {"json", 0, "[FILE.json]", "write the report as JSON, or print it",
                          .optional_ending = ".json"},
         [OPTION_JUNIT] = {"junit", 0, "FILE", "write the report as JUnit XML"},
      },
   .min_operands = 1,
   .max_operands = 1,
   .runs_after_dashes = true,
   .run = run_check,
};
