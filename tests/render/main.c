/* SPDX-License-Identifier: MIT */

/* Runs render tests, and prints a TAP line for each case. docs/render-tests.md has the format. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/name.h"
#include "render/backend.h"
#include "render/parse.h"

/* A case runs on each that has its API. */
static const struct backend *const backends[] = {&d3d11_backend, &d3d9_backend};

struct run {
   const char *path, *pattern;
   unsigned count, failures;

   /* The statements outside cases so far, and last the case's own. */
   struct text *texts;
   size_t text_count;

   struct description description;
   const struct backend *backend;
};

/* The first line that Weft has printed during the case. */
static char complaint[512];

static ssize_t
note_complaint(void *cookie, const char *text, size_t size_B)
{
   if (!*complaint && size_B > strlen("weft: ") && name_after_prefix(text, "weft: ")) {
      snprintf(complaint, sizeof(complaint), "%.*s", (int)size_B, text);
      complaint[strcspn(complaint, "\n")] = '\0';
   }
   return write(STDERR_FILENO, text, size_B);
}

/* Most of Direct3D 11's methods have no result, and say only on standard error that they refuse. */
static bool
listen_for_complaints(void)
{
   FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = note_complaint});

   if (!stream || setvbuf(stream, NULL, _IOLBF, 0) || setenv("WEFT_DEBUG", "errors", false))
      return false;
   stderr = stream;
   return true;
}

static void
parse(void *argument)
{
   struct run *run = argument;

   run->description = parse_case(run->texts, run->text_count);
}

static void
execute(void *argument)
{
   const struct run *run = argument;

   complaint[0] = '\0';
   run->backend->open(&run->description);
   for (const struct step *step = run->description.steps; step; step = step->next) {
      current_place = step->place;
      if (step->kind >= STEP_PROBE)
         probe_check(run->backend, step);
      else
         run->backend->step(step);
      if (*complaint)
         fail("%s", complaint);
   }
}

static void
close_backend(void *argument)
{
   ((const struct run *)argument)->backend->close();
}

static void
report(struct run *run, bool passed, const char *name)
{
   printf("%s %u - %s\n", passed ? "ok" : "not ok", ++run->count, name);
   fflush(stdout);
   run->failures += !passed;
}

static void
run_case(struct run *run, const char *name)
{
   const struct place *start = current_place;
   void *mark = allocation_mark();

   if (!attempt(parse, run)) {
      report(run, false, name);
   } else {
      for (size_t i = 0; i < COUNT(backends); i++) {
         if (!(backends[i]->apis & run->description.api))
            continue;
         run->backend = backends[i];

         const bool passed = attempt(execute, run);

         current_place = start;
         report(run, attempt(close_backend, run) && passed, name);
      }
   }
   release_since(mark);
}

static void
run_file(void *argument)
{
   struct run *run = argument;
   struct text text = text_load(run->path), line;
   bool pending = false, any = false;

   run->text_count = 0;
   while (text_take_item(&text, STATEMENT_ENDS, &line)) {
      const struct statement statement = statement_split(line);

      pending = !name_equal(statement.command, "case");
      if (pending) {
         APPEND(run->texts, run->text_count, {line.at, line.end});
         continue;
      }

      const char *name = text_string(text_trim(statement.fields));

      if (!*name || strchr(name, '#') || !statement.has_body)
         fail("a case needs a name without '#', and a body in braces");
      any = true;
      APPEND(run->texts, run->text_count, {statement.body.at, statement.body.end});
      if (strstr(name, run->pattern))
         run_case(run, name);
      run->text_count--;
   }
   if (pending || !any)
      fail("%s does not end with a case", run->path);
}

int
main(int argc, char **argv)
{
   struct run run = {.pattern = ""};
   int first = 1;

   if (argc > 2 && !strcmp(argv[1], "--case")) {
      run.pattern = argv[2];
      first = 3;
   }
   if (first == argc || argv[first][0] == '-') {
      fprintf(stderr, "usage: %s [--case PART_OF_NAME] FILE.test...\n", argv[0]);
      return 2;
   }

   if (!getenv("WEFT_DEBUG") && !listen_for_complaints()) {
      perror(argv[0]);
      return EXIT_FAILURE;
   }

   for (int i = first; i < argc; i++) {
      run.path = argv[i];
      if (!attempt(run_file, &run))
         report(&run, false, run.path);
      release_since(NULL);
   }
   if (!run.count)
      printf("# no case has '%s' in its name\n", run.pattern);
   printf("1..%u\n", run.count);
   return run.failures || !run.count ? EXIT_FAILURE : EXIT_SUCCESS;
}
