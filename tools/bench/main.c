/* SPDX-License-Identifier: MIT */

#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "race.h"
#include "report.h"
#include "worker.h"

/* The groups that have a geometric mean. All rows have one only against another build. */
static const char *const headlines[] = {"ten", "frames-kinds", "frames*", "*"};

#define HEADLINE_COUNT (sizeof(headlines) / sizeof(*headlines))

struct mean {
   double log_sum, least;
   unsigned count;
};

static const char help[] =
   "Usage: weft-bench [OPTION...] [PATTERN...]\n"
   "Runs the benchmarks whose name or group matches a pattern, or all of them.\n"
   "\n"
   "  --list            name the benchmarks and their groups\n"
   "  --time SECONDS    measure each for this long, and five rounds at least (default 1)\n"
   "  --rounds N        or for exactly N rounds\n"
   "  --against FOLDER  race each subject against itself on the build whose libraries are there\n"
   "  --peer PROGRAM    also run the frames there, as tools/bench/with-peer arranges\n"
   "  --wall, --cpu     compare by wall-clock time, or by CPU time, whatever a row's usual clock\n"
   "  --pictures FOLDER save each contender's last picture there\n"
   "  --only CONTENDER  run one contender alone, as for a profile\n"
   "  --markdown        print a Markdown table\n"
   "\n"
   "A ratio is the other contender's time over the subject's: the median of the rounds, then its\n"
   "quartiles. \"differs\" is the mean distance between their pictures, in 8-bit steps.\n"
   "\n"
   "Example:\n"
   "  weft-bench --time 0.5 ten 'aniso*'\n";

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
   bool selected[BENCH_MAX_BENCHMARKS] = {0};
   unsigned kept = 0;

   for (int p = 0; p < pattern_count; p++) {
      bool found = false;

      for (unsigned i = 0; i < bench_count; i++) {
         if (matches(bench_all[i], patterns[p]))
            selected[i] = found = true;
      }
      if (!found)
         bench_die("no benchmark or group matches '%s'; see --list", patterns[p]);
   }
   for (unsigned i = 0; i < bench_count; i++) {
      if (selected[i] || !pattern_count)
         bench_all[kept++] = bench_all[i];
   }
   bench_count = kept;
}

static bool
is_headline(unsigned headline, unsigned index)
{
   return index < bench_count && !fnmatch(headlines[headline], bench_all[index]->group, 0);
}

static void
run_benchmarks(const struct race_options *options, bool markdown)
{
   const unsigned headline_count = HEADLINE_COUNT - !options->against;
   struct mean means[HEADLINE_COUNT] = {0};

   report_start(markdown);
   for (unsigned i = 0; i < bench_count; i++) {
      struct race_result result;
      struct error error;

      if (!race_run(bench_all[i], options, &result, &error)) {
         report_skip(markdown, bench_all[i], error.message);
         continue;
      }
      report_result(markdown, bench_all[i], &result);

      for (unsigned h = 0; h < headline_count; h++) {
         const double ratio = result.entries[0].ratio.median;
         struct mean *mean = &means[h];

         if (is_headline(h, i) && result.subject && result.measure != BENCH_SERIAL_SHARE) {
            mean->log_sum += log(ratio);
            mean->least = mean->count++ ? fmin(mean->least, ratio) : ratio;
         }
         if (is_headline(h, i) && !is_headline(h, i + 1) && mean->count > 1)
            report_mean(markdown, headlines[h], mean->count, exp(mean->log_sum / mean->count),
                        mean->least);
      }
   }
}

static bool
holds(const char *folder, const char *name)
{
   char path[PATH_MAX];

   return snprintf(path, sizeof(path), "%s/%s", folder, name) < PATH_MAX && !access(path, R_OK);
}

/* The dynamic linker would pass over a wrong folder, and this build would race itself. */
static const char *
find_libraries(const char *folder)
{
   static char search[3 * PATH_MAX];
   char absolute[PATH_MAX];

   if (!holds(folder, "libweft.so.0") || !realpath(folder, absolute))
      bench_die("cannot read %s/libweft.so.0: %m", folder);
   if (!holds(folder, "libweft-d3d.so.1") && !holds(folder, "runtime/libweft-d3d.so.1"))
      bench_die("cannot read %s/libweft-d3d.so.1: %m", folder);
   if (strpbrk(absolute, ":;"))
      bench_die("libraries cannot be loaded from a path with ':' or ';', as %s is", absolute);
   snprintf(search, sizeof(search), "%s:%s/runtime", absolute, absolute);
   return search;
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
      {"help", no_argument, NULL, 'h'},
      {"list", no_argument, NULL, 'l'},
      {"markdown", no_argument, NULL, 'm'},
      {"only", required_argument, NULL, 'o'},
      {"time", required_argument, NULL, 't'},
      {"wall", no_argument, NULL, 'w'},
      {"worker", no_argument, NULL, 'W'},
      {"against", required_argument, NULL, 'a'},
      {"rounds", required_argument, NULL, 'r'},
      {"cpu", no_argument, NULL, 'c'},
      {"peer", required_argument, NULL, 'p'},
      {"pictures", required_argument, NULL, 'P'},
      {NULL},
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
      case 'c':
         options.cpu_time = true;
         break;
      case 'p':
         options.peer = optarg;
         break;
      case 'P':
         options.pictures = optarg;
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

   if (options.wall_clock && options.cpu_time)
      bench_die("--wall excludes --cpu");

   if (worker && argc - optind == 2)
      return worker_serve(argv[optind], argv[optind + 1]);

   select_benchmarks(&argv[optind], argc - optind);
   if (!list)
      run_benchmarks(&options, markdown);
   for (unsigned i = 0; list && i < bench_count; i++)
      printf("%-20s %-12s %s\n", bench_all[i]->name, bench_all[i]->group, bench_all[i]->title);
   return 0;
}
