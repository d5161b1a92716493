/* SPDX-License-Identifier: MIT */

#include "runner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "explain.h"

#define SLICE_VARIANTS 8

/* With --isolate, a case that takes longer has failed. */
#define CASE_TIMEOUT_S 120

struct row {
   const struct suite *suite;
   const struct family_of_cases *family;
   unsigned cases, failed, skipped;
   struct tally tally;
   uint64_t hash;
};

/* In memory that outlives a process that crashes. */
struct progress {
   struct row rows[MAX_PIPELINE_FAMILIES];
   unsigned row_count;

   unsigned row; /* the case that is next, or under way */
   uint32_t number;

   unsigned variants, failures;
   bool variant_failed;
};

static uint32_t
first_case(const struct options *options)
{
   return options->has_range ? options->first[0] : 0;
}

static uint32_t
last_case(const struct options *options, const struct row *row)
{
   unsigned variants = row->family->variant_count;

   if (options->slice && variants > SLICE_VARIANTS)
      variants = SLICE_VARIANTS;
   return options->has_range ? options->last[0] : variants * CASES_PER_VARIANT - 1;
}

static bool
is_selected(const struct options *options, const struct row *row, uint32_t number)
{
   return number <= last_case(options, row) && number % CASES_PER_VARIANT < options->per_variant &&
          number / CASES_PER_VARIANT % options->shard_count == options->shard - 1;
}

static void
end_variant(const struct options *options, struct progress *progress)
{
   const struct row *row = &progress->rows[progress->row];
   uint32_t first = progress->number - progress->number % CASES_PER_VARIANT;

   progress->variants++;
   if (options->tap)
      printf("%s %u - ", progress->variant_failed ? "not ok" : "ok", progress->variants);
   if (options->tap || options->list)
      printf("%s %u-%u: %s\n", name_of(api_names, row->suite->api),
             first > first_case(options) ? first : first_case(options), progress->number,
             row->family->name);
   progress->variant_failed = false;
}

/* Counts the case under way, and moves on. The refusal is NULL if it was drawn. */
static void
conclude(const struct options *options, struct progress *progress, const struct attempt *attempt,
         const char *refusal, bool can_repeat)
{
   struct row *row = &progress->rows[progress->row];
   bool failed = refusal || attempt->tally.wrong;

   row->cases++;
   row->failed += failed;
   row->skipped += attempt->skipped;
   row->tally.values += attempt->tally.values;
   row->tally.wrong += attempt->tally.wrong;
   row->tally.changed += attempt->tally.changed;
   row->tally.undecided += attempt->tally.undecided;

   /* A sum, so that those of shards add up. */
   row->hash += random_next(&(struct random){attempt->hash + attempt->number});

   if (failed) {
      options_print_failure(options, row->suite->api, row->family->name, attempt->number);
      if (refusal)
         printf("%s  not drawn: %s\n", options->prefix, refusal);
      else
         printf("%s  %" PRIu64 " of %" PRIu64 " values are wrong; %s\n", options->prefix,
                attempt->tally.wrong, attempt->tally.values, attempt->mistake.text);
      if (progress->failures++ < options->most_reports && can_repeat)
         explain_attempt(attempt, options->steps, options->prefix);
   }

   progress->variant_failed |= failed;
   if ((progress->number + 1) % CASES_PER_VARIANT == 0 ||
       !is_selected(options, row, progress->number + 1))
      end_variant(options, progress);
   progress->number++;
}

static void
run_rest(const struct options *options, struct progress *progress)
{
   while (progress->row < progress->row_count) {
      const struct row *row = &progress->rows[progress->row];

      if (progress->number > last_case(options, row)) {
         progress->row++;
         progress->number = first_case(options);
      } else if (!is_selected(options, row, progress->number)) {
         progress->number++;
      } else {
         struct attempt attempt = attempt_start(row->family, options->seed, progress->number);
         struct error error;

         alarm(options->isolate ? CASE_TIMEOUT_S : 0);
         bool drawn = options->list || row->family->run(&attempt, &error);
         conclude(options, progress, &attempt, drawn ? NULL : error.message, true);
      }
   }
   for (unsigned i = 0; suites[i]; i++)
      suites[i]->finish();
}

/* Returns false if there can be no child. */
static bool
run_in_children(const struct options *options, struct progress *progress)
{
   while (progress->row < progress->row_count) {
      int status;
      pid_t child = fork();

      if (child == 0) {
         run_rest(options, progress);
         exit(0);
      }
      if (child < 0 || waitpid(child, &status, 0) < 0)
         return false;
      if (progress->row == progress->row_count)
         return status == 0;

      const struct attempt attempt =
         attempt_start(progress->rows[progress->row].family, options->seed, progress->number);
      conclude(options, progress, &attempt,
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the process exited", false);
   }
   return true;
}

static void
print_scores(const struct options *options, const struct progress *progress)
{
   const char *prefix = options->prefix;
   unsigned cases = 0, skipped = 0;

   printf("%s| API   | Family         |  Cases | Passed | Skipped | Values right | Undecided |\n"
          "%s|-------|----------------|-------:|-------:|--------:|-------------:|----------:|\n",
          prefix, prefix);
   for (const struct row *row = progress->rows; row < progress->rows + progress->row_count; row++) {
      const struct tally *tally = &row->tally;

      /* Rounded down, so that only a perfect score reads 100. */
      uint64_t right = tally->values ? 10000 * (tally->values - tally->wrong) / tally->values : 0;
      printf("%s| %-5s | %-14s | %6u | %6u | %7u | %11.2f%% | %8.2f%% |\n", prefix,
             name_of(api_names, row->suite->api), row->family->name, row->cases,
             row->cases - row->failed - row->skipped, row->skipped, right / 100.0,
             tally->changed ? 100.0 * tally->undecided / tally->changed : 0);
      cases += row->cases - row->skipped;
      skipped += row->skipped;
   }
   for (unsigned i = 0; i < progress->row_count && options->hashes; i++)
      options_print_hash(options, progress->rows[i].suite->api, progress->rows[i].family->name,
                         progress->rows[i].hash);
   if (skipped)
      printf("%s%u cases were skipped, since they need what the caps do not offer\n", prefix,
             skipped);
   printf("%s%u of %u cases passed\n", prefix, cases - progress->failures, cases);
}

static void
select_rows(const struct options *options, struct progress *progress)
{
   unsigned index = 0;

   for (const struct suite *const *suite = suites; *suite; suite++) {
      for (const struct family_of_cases *family = (*suite)->families; family->name; family++) {
         if (options->pipeline_families >> index++ & 1 && options->apis >> (*suite)->api & 1)
            progress->rows[progress->row_count++] = (struct row){*suite, family};
      }
   }
   progress->number = first_case(options);
}

int
run_pipeline_suite(const struct options *options)
{
   struct progress *progress =
      mmap(NULL, sizeof(*progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
   bool ran = progress != MAP_FAILED;

   if (ran) {
      select_rows(options, progress);
      if (options->isolate)
         ran = run_in_children(options, progress);
      else
         run_rest(options, progress);
   }
   if (!ran) {
      fprintf(stderr, "weft-conformance: cannot run the cases: %s\n",
              errno ? strerror(errno) : "a process failed as it ended");
      return 2;
   }

   if (progress->variants && !options->list)
      print_scores(options, progress);
   int status = options_conclude(options, progress->variants, progress->failures);
   munmap(progress, sizeof(*progress));
   return status;
}
