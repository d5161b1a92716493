/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "draw.h"
#include "options.h"
#include "score.h"

struct run {
   struct options options;
   const char *program;
   const char *prefix; /* makes a line a TAP comment */
   struct rigs rigs;
   struct score score;
   unsigned variants, cases, failures;

   struct trial trial, given;
   struct verdict verdict;
};

/* Quoted for the shell, if it needs to be. */
static void
print_word(const char *word)
{
   static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
   const char *quote = word[strspn(word, plain)] ? "'" : "";

   fputs(quote, stdout);
   for (; *word; word++)
      *word == '\'' ? fputs("'\\''", stdout) : putchar(*word);
   fputs(quote, stdout);
}

static void
print_command(const struct run *run)
{
   static const char *const variables[] = {"WEFT_DEBUG", "WEFT_SAMPLER", "WEFT_DECODED_MIB",
                                           "GALLIUM_OVERRIDE_CPU_CAPS"};
   const struct trial *trial = &run->trial;

   printf("%sFAILED: ", run->prefix);
   for (unsigned i = 0; i < sizeof(variables) / sizeof(*variables); i++) {
      const char *value = getenv(variables[i]);
      if (value) {
         printf("%s=", variables[i]);
         print_word(value);
         putchar(' ');
      }
   }
   print_word(run->program);
   printf(" --api %s --seed %u --cases %u", name_of(api_names, trial->api), trial->seed,
          trial->number);
   if (run->options.fault)
      printf(" --fault %s", name_of(fault_names, run->options.fault));
   putchar('\n');
}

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
   printf("%s  pictures: %s-{expected,actual,difference}.png\n", run->prefix, stem);
   return true;
}

/* The refusal is NULL if the case was drawn. */
static void
report(struct run *run, const struct error *refusal)
{
   print_command(run);
   if (run->failures++ >= run->options.most_reports)
      return;

   char indent[8];
   snprintf(indent, sizeof(indent), "%s  ", run->prefix);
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

   if (run->variants == 0) {
      fputs("weft-conformance: the options select no case\n", stderr);
      return 2;
   }
   if (!options->list) {
      score_print(stdout, run->prefix, &run->score);
      printf("%s%u of %u cases passed\n", run->prefix, run->cases - run->failures, run->cases);
   }
   if (options->tap)
      printf("1..%u\n", run->variants);
   if (options->piglit)
      printf("PIGLIT: {\"result\": \"%s\"}\n", run->failures ? "fail" : "pass");
   return run->failures != 0;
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
   run.program = argv[0];
   run.prefix = run.options.tap ? "# " : "";
   return run_all(&run);
}
