/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "draw.h"
#include "options.h"
#include "pipeline/family.h"
#include "pipeline/runner.h"
#include "score.h"

struct run {
   struct options options;
   struct rigs rigs;
   struct score score;
   uint64_t hashes[2][FAMILY_COUNT];
   unsigned variants, cases, failures;

   struct trial trial, given;
   struct verdict verdict;
};

static bool
write_pictures(const struct run *run, struct error *error)
{
   const struct trial *trial = &run->trial;
   const char *folder = run->options.pictures;
   char stem[PATH_MAX];

   if (mkdir(folder, 0777) != 0 && errno != EEXIST)
      return error_set(error, "cannot create %s: %s", folder, strerror(errno));

   snprintf(stem, sizeof(stem), "%s/%s-%u-%u", folder, name_of(api_names, trial->api), trial->seed,
            trial->number);
   if (!pictures_write(stem, &run->verdict, error))
      return false;
   printf("%s  pictures: %s-{expected,actual,difference}.png\n", run->options.prefix, stem);
   return true;
}

/* The refusal is NULL if the case was drawn. */
static void
report(struct run *run, const struct error *refusal)
{
   options_print_failure(&run->options, run->trial.api, NULL, run->trial.number);
   if (run->failures++ >= run->options.most_reports)
      return;

   char indent[8];
   snprintf(indent, sizeof(indent), "%s  ", run->options.prefix);
   fputs(indent, stdout);
   variant_print(stdout, &run->trial);
   printf("\n%s", indent);
   trial_print(stdout, &run->trial);
   if (refusal) {
      printf("\n%snot drawn: %s\n", indent, refusal->message);
      return;
   }

   printf("\n%s%u of %u pixels are wrong; the first is\n", indent, run->verdict.wrong_count,
          TRIAL_PIXELS);
   judge_explain(stdout, indent, &run->trial, &run->verdict, run->verdict.first_wrong);

   struct error error;
   if (!write_pictures(run, &error))
      fprintf(stderr, "weft-conformance: %s\n", error.message);
}

static void
run_case(struct run *run, enum reference_api api, uint32_t number)
{
   union pixel pixels[TRIAL_PIXELS];
   struct error error;

   variant_choose(&run->trial, api, run->options.seed, number);
   bool drawn = trial_generate(&run->trial) || error_no_memory(&error);
   if (drawn) {
      run->given = run->trial;
      fault_before(run->options.fault, &run->given);
      drawn = rigs_draw(&run->rigs, &run->given, pixels, &error);
   }
   if (drawn) {
      struct attempt bytes = {.hash = number};
      attempt_hash(&bytes, pixels, sizeof(pixels));
      run->hashes[api][run->trial.family] += bytes.hash;

      fault_after(run->options.fault, &run->trial, pixels);
      judge_pixels(&run->trial, pixels, &run->verdict);
   }

   run->cases++;
   score_add(&run->score, &run->trial, drawn ? &run->verdict : NULL);
   if (!drawn || run->verdict.wrong_count)
      report(run, drawn ? NULL : &error);
   trial_finish(&run->trial);
}

static void
run_variant(struct run *run, enum reference_api api, uint32_t variant)
{
   const struct options *options = &run->options;
   uint32_t start = variant * TRIALS_PER_VARIANT, end = start + options->per_variant - 1;
   uint32_t first = start > options->first[api] ? start : options->first[api];
   uint32_t last = end < options->last[api] ? end : options->last[api];

   variant_choose(&run->trial, api, options->seed, first);
   if (first > last || variant % options->shard_count != options->shard - 1 ||
       !(options->families >> run->trial.family & 1))
      return;

   unsigned earlier_failures = run->failures;
   for (uint32_t number = first; number <= last && !options->list; number++)
      run_case(run, api, number);

   run->variants++;
   if (options->tap)
      printf("%s %u - ", run->failures == earlier_failures ? "ok" : "not ok", run->variants);
   if (options->tap || options->list) {
      printf("%s %u-%u: ", name_of(api_names, api), first, last);
      variant_print(stdout, &run->trial);
      putchar('\n');
   }
}

static int
run_all(struct run *run)
{
   const struct options *options = &run->options;

   for (enum reference_api api = 0; api < 2; api++) {
      for (uint32_t variant = options->first[api] / TRIALS_PER_VARIANT;
           options->apis >> api & 1 && variant <= options->last[api] / TRIALS_PER_VARIANT;
           variant++)
         run_variant(run, api, variant);
   }
   rigs_finish(&run->rigs);

   if (run->variants && !options->list) {
      score_print(stdout, options->prefix, &run->score);
      for (unsigned i = 0; i < 2 * FAMILY_COUNT && options->hashes; i++) {
         unsigned api = i / FAMILY_COUNT, family = i % FAMILY_COUNT;
         if (run->score.families[api][family].cases)
            options_print_hash(options, api, name_of(family_names, family),
                               run->hashes[api][family]);
      }
      printf("%s%u of %u cases passed\n", options->prefix, run->cases - run->failures, run->cases);
   }
   return options_conclude(options, run->variants, run->failures);
}

int
main(int argc, char **argv)
{
   static struct run run;
   struct error error;

   if (!options_parse(argc, argv, &run.options, &error)) {
      fprintf(stderr, "weft-conformance: %s\n", error.message);
      return 2;
   }
   if (run.options.help) {
      fputs(options_help, stdout);
      return 0;
   }

   /* If the driver crashes, what was printed says how far the run got. */
   setvbuf(stdout, NULL, _IOLBF, 0);
   return run.options.pipeline ? run_pipeline_suite(&run.options) : run_all(&run);
}
