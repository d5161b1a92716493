/* SPDX-License-Identifier: MIT */

#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "race.h"
#include "report.h"

#define MAX_BENCHMARKS 256

/* The group whose geometric mean is the headline figure. */
#define HEADLINE_GROUP "ten"

static const char help[] =
   "Usage: weft-bench [OPTION...] [PATTERN...]\n"
   "Runs the benchmarks whose name or group matches a pattern, or all of them.\n"
   "\n"
   "  --list            name the benchmarks and their groups\n"
   "  --time SECONDS    measure each for this long, and five rounds at least (default 1)\n"
   "  --rounds N        or for exactly N rounds\n"
   "  --against FOLDER  race each subject against itself on the build whose libraries are there\n"
   "  --wall            use wall-clock time instead of CPU time\n"
   "  --only CONTENDER  run one contender alone, as for a profile\n"
   "  --markdown        print a Markdown table\n"
   "\n"
   "A ratio is the other contender's time over the subject's: the median of the rounds, then its\n"
   "quartiles. \"differs\" is the mean distance between their pictures, in 8-bit steps.\n"
   "\n"
   "Example:\n"
   "  weft-bench --time 0.5 ten 'aniso*'\n";

static const struct benchmark *benchmarks[MAX_BENCHMARKS];
static unsigned benchmark_count;

void
bench_die(const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   fputs("weft-bench: ", stderr);
   vfprintf(stderr, format, arguments);
   fputc('\n', stderr);
   va_end(arguments);
   exit(2);
}

void *
bench_alloc(size_t size_B)
{
   void *memory = calloc(1, size_B);

   if (!memory)
      bench_die("out of memory");
   return memory;
}

bool
bench_isolate(struct error *error)
{
   return true;
}

void
bench_register(const struct benchmark *suite, size_t count)
{
   if (benchmark_count + count > MAX_BENCHMARKS)
      bench_die("more than %u benchmarks", MAX_BENCHMARKS);
   for (size_t i = 0; i < count; i++)
      benchmarks[benchmark_count++] = &suite[i];
}

static bool
matches(const struct benchmark *benchmark, const char *pattern)
{
   return !fnmatch(pattern, benchmark->name, FNM_CASEFOLD) ||
          !fnmatch(pattern, benchmark->group, FNM_CASEFOLD);
}

/* Keeps the benchmarks that match a pattern, in their own order. */
static void
select_benchmarks(char *const *patterns, int pattern_count)
{
   bool selected[MAX_BENCHMARKS] = {0};
   unsigned kept = 0;

   for (int p = 0; p < pattern_count; p++) {
      bool found = false;

      for (unsigned i = 0; i < benchmark_count; i++) {
         if (matches(benchmarks[i], patterns[p]))
            selected[i] = found = true;
      }
      if (!found)
         bench_die("no benchmark or group matches '%s'; see --list", patterns[p]);
   }
   for (unsigned i = 0; i < benchmark_count; i++) {
      if (selected[i] || !pattern_count)
         benchmarks[kept++] = benchmarks[i];
   }
   benchmark_count = kept;
}

static bool
is_headline(unsigned index)
{
   return index < benchmark_count && !strcmp(benchmarks[index]->group, HEADLINE_GROUP);
}

static void
run_benchmarks(const struct race_options *options, bool markdown)
{
   double log_sum = 0, least = INFINITY;
   unsigned count = 0;

   report_start(markdown);
   for (unsigned i = 0; i < benchmark_count; i++) {
      struct race_result result;
      struct error error;

      if (!race_run(benchmarks[i], options, &result, &error)) {
         report_skip(markdown, benchmarks[i], error.message);
         continue;
      }
      report_result(markdown, benchmarks[i], &result);

      if (is_headline(i) && !options->only) {
         log_sum += log(result.entries[0].ratio.median);
         least = fmin(least, result.entries[0].ratio.median);
         if (++count > 1 && !is_headline(i + 1))
            report_mean(markdown, HEADLINE_GROUP, count, exp(log_sum / count), least);
      }
   }
}

/* The dynamic linker would pass over a wrong folder, and this build would race itself. */
static const char *
find_libraries(const char *folder)
{
   static char absolute[PATH_MAX];
   char library[PATH_MAX];

   snprintf(library, sizeof(library), "%s/libweft.so.0", folder);
   if (access(library, R_OK) || !realpath(folder, absolute))
      bench_die("cannot read %s: %m", library);
   if (strpbrk(absolute, ":;"))
      bench_die("libraries cannot be loaded from a path with ':' or ';', as %s is", absolute);
   return absolute;
}

static unsigned
parse_rounds(const char *text)
{
   char *end;
   const long rounds = strtol(text, &end, 10);

   if (*end || rounds < 1 || rounds > RACE_MAX_ROUNDS)
      bench_die("--rounds needs a number from 1 to %u, not '%s'", RACE_MAX_ROUNDS, text);
   return rounds;
}

int
main(int argc, char **argv)
{
   static const struct option long_options[] = {
      {"help", no_argument, NULL, 'h'},         {"list", no_argument, NULL, 'l'},
      {"markdown", no_argument, NULL, 'm'},     {"only", required_argument, NULL, 'o'},
      {"time", required_argument, NULL, 't'},   {"wall", no_argument, NULL, 'w'},
      {"worker", no_argument, NULL, 'W'},       {"against", required_argument, NULL, 'a'},
      {"rounds", required_argument, NULL, 'r'}, {NULL},
   };
   struct race_options options = {.seconds = 1};
   bool list = false, markdown = false, worker = false;
   char *end;

   for (int option; (option = getopt_long(argc, argv, "h", long_options, NULL)) != -1;) {
      switch (option) {
      case 'a':
         options.against = find_libraries(optarg);
         break;
      case 'r':
         options.rounds = parse_rounds(optarg);
         break;
      case 'h':
         fputs(help, stdout);
         return 0;
      case 'l':
         list = true;
         break;
      case 'm':
         markdown = true;
         break;
      case 'o':
         options.only = optarg;
         break;
      case 't':
         options.seconds = strtod(optarg, &end);
         if (end == optarg || *end || !(options.seconds >= 0))
            bench_die("--time needs a number of seconds, not '%s'", optarg);
         break;
      case 'w':
         options.wall_clock = true;
         break;
      case 'W':
         worker = true;
         break;
      default:
         return 2;
      }
   }
   if (markdown && options.only)
      bench_die("--markdown compares contenders, so it excludes --only");

   if (worker && argc - optind == 2) {
      select_benchmarks(&argv[optind], 1);
      return race_serve(benchmarks[0], argv[optind + 1]);
   }

   select_benchmarks(&argv[optind], argc - optind);
   if (!list)
      run_benchmarks(&options, markdown);
   for (unsigned i = 0; list && i < benchmark_count; i++)
      printf("%-20s %-10s %s\n", benchmarks[i]->name, benchmarks[i]->group, benchmarks[i]->title);
   return 0;
}
