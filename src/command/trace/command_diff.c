/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "command/command.h"
#include "command/trace/comparison.h"
#include "trace/compare.h"
#include "trace/print.h"
#include "trace/reader.h"

enum {
   OPTION_OUTPUT,
   OPTION_TOLERANCE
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
   fprintf(output && !strcmp(output, "-") ? stderr : stdout, "%s\n", comparison.summary);
   return comparison.differs ? COMMAND_DIFFERENT : COMMAND_SUCCESS;
}

static int
show_difference(struct call *calls[2], const char *difference, char **paths, struct error *error)
{
   printf("call %" PRIu64 " differs: ", calls[!calls[0]]->number);
   if (calls[0] && calls[1])
      puts(difference);
   else
      printf("%s ends before it\n", paths[!calls[1]]);

   for (unsigned i = 0; i < 2; i++) {
      if (!calls[i])
         continue;
      fputs(i ? "+ " : "- ", stdout);
      if (!print_call(stdout, calls[i], false, error))
         return command_status(error_prefix(error, "%s", paths[i]));
   }
   return COMMAND_DIFFERENT;
}

static int
diff_calls(struct reader *readers[2], char **paths, struct error *error)
{
   for (;;) {
      struct error difference = {0};
      struct call *calls[2];

      for (unsigned i = 0; i < 2; i++) {
         if (!reader_next(readers[i], &calls[i], error))
            return command_status(error_prefix(error, "%s", paths[i]));
      }
      if (!calls[0] && !calls[1]) {
         printf("the %" PRIu64 " calls are the same\n", readers[0]->calls);
         return COMMAND_SUCCESS;
      }
      if (calls[0] && calls[1] && !compare_calls(calls[0], calls[1], &difference, error))
         return command_status(call_blame(calls[0], error));
      if (!calls[0] || !calls[1] || difference.message[0])
         return show_difference(calls, difference.message, paths, error);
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
      status = diff_calls(readers, paths, error);
   reader_close(readers[0]);
   reader_close(readers[1]);
   return status;
}

const struct command command_diff = {
   .name = "diff",
   .usage = "A B [OPTION...]",
   .summary = "compare two traces, or two pictures",
   .description =
      "For traces, shows the first call that differs. For PNG pictures, gives figures and can\n"
      "draw where they differ. A difference is exit status 1.\n",
   .example = "diff expected.png actual.png --tolerance 2 -o difference.png",
   .options =
      {
         [OPTION_OUTPUT] = {"output", 'o', "PNG", "pictures: draw the differences in red"},
         [OPTION_TOLERANCE] = {"tolerance", 0, "N",
                               "pictures: allow each channel to differ by N of 255"},
      },
   .min_operands = 2,
   .max_operands = 2,
   .run = run_diff,
};
