/* SPDX-License-Identifier: MIT */

#include "options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "pipeline/family.h"

#define SLICE_PER_VARIANT 4
#define MAX_NUMBER        1000000000

const char options_help[] =
   "Usage: weft-conformance [OPTIONS]\n"
   "Draws random cases through the driver and checks every pixel against the reference.\n"
   "\n"
   "  --suite NAME      sampling (the default), or pipeline for all the other stages\n"
   "  --api NAME        d3d10 or d3d9 (default: both)\n"
   "  --seed N          another set of cases (default: 1)\n"
   "  --cases A[-B]     one case, or a range (default: 0-5039 for d3d10, 0-2047 for d3d9);\n"
   "                    each family of the pipeline has its own numbers\n"
   "  --family NAME     point, linear, anisotropic, comparison, minimum, maximum, one-bit, tent,\n"
   "                    gaussian, gather, lod or load; or one that --suite pipeline --list shows,\n"
   "                    which selects that suite; may be repeated\n"
   "  --shard I/N       the Ith of N parts, counted from 1\n"
   "  --per-variant N   only the first N of the 16 cases (pipeline: 10) that share their shaders\n"
   "  --slice           every filter in the fewest shaders, or a few shaders of each pipeline family\n"
   "  --fault NAME      add a mistake, to see it caught: swapped-filters, half-texel, lod or\n"
   "                    dropped-tap\n"
   "  --pictures DIR    where the pictures of failures go (default: conformance-failures)\n"
   "  --reports N       explain and picture at most N failures (default: 10)\n"
   "  --steps           pipeline: explain with the result of each instruction\n"
   "  --isolate         pipeline: go on after a case that crashes or hangs\n"
   "  --hashes          print a hash of all that the driver gave back, for each family\n"
   "  --tap             print a TAP line for each variant\n"
   "  --piglit          end with the result line that piglit reads\n"
   "  --list            describe the variants and draw nothing\n"
   "\n"
   "WEFT_DEBUG=stock runs the cases on llvmpipe's own sampler.\n"
   "Exit status: 0 if every case passes, 1 if one fails, 2 for an error.\n";

static bool
read_number(const char **text, uint32_t *value)
{
   if (!isdigit((unsigned char)**text))
      return false;

   char *end;
   unsigned long long number = strtoull(*text, &end, 10);
   *text = end;
   *value = (uint32_t)number;
   return number <= MAX_NUMBER;
}

static bool
parse_number(const char *option, const char *text, uint32_t least, uint32_t most, uint32_t *value,
             struct error *error)
{
   const char *rest = text;
   if (read_number(&rest, value) && !*rest && *value >= least && *value <= most)
      return true;
   return error_set(error, "--%s takes a number from %u to %u, not '%s'", option, least, most,
                    text);
}

/* A lone number stands for both. */
static bool
read_ordered_pair(const char *text, char separator, uint32_t *first, uint32_t *second)
{
   if (!read_number(&text, first))
      return false;

   *second = *first;
   if (*text == separator) {
      text++;
      if (!read_number(&text, second))
         return false;
   }
   return !*text && *first <= *second;
}

static bool
add_name(const struct name *names, const char *what, const char *text, uint32_t *set,
         struct error *error)
{
   uint32_t value;
   if (!name_parse(names, what, text, &value, error))
      return false;
   *set |= 1u << value;
   return true;
}

/* Both APIs may have a family of one name. */
static bool
add_family(struct options *options, const char *text, struct error *error)
{
   struct name names[FAMILY_COUNT + MAX_PIPELINE_FAMILIES + 1] = {0};
   unsigned count = 0;
   uint32_t found;

   for (; family_names[count].text; count++)
      names[count] = family_names[count];
   for (const struct suite *const *suite = suites; *suite; suite++) {
      for (const struct family_of_cases *family = (*suite)->families; family->name; family++) {
         if (name_equal(family->name, text))
            options->pipeline_families |= UINT64_C(1) << (count - FAMILY_COUNT);
         names[count] = (struct name){family->name, count};
         count++;
      }
   }
   if (!name_parse(names, "family", text, &found, error))
      return false;

   options->families |= found < FAMILY_COUNT ? 1u << found : 0;
   options->sampling |= found < FAMILY_COUNT;
   options->pipeline |= found >= FAMILY_COUNT;
   return true;
}

static bool
apply(struct options *options, int option, const char *text, struct error *error)
{
   static const struct name suite_names[] = {{"sampling", false}, {"pipeline", true}, {NULL}};
   uint32_t fault, pipeline;

   switch (option) {
   case 'a':
      return add_name(api_names, "API", text, &options->apis, error);
   case 'f':
      return add_family(options, text, error);
   case 'u':
      if (!name_parse(suite_names, "suite", text, &pipeline, error))
         return false;
      options->pipeline |= pipeline;
      options->sampling |= !pipeline;
      return true;
   case 'e':
      return options->steps = true;
   case 'i':
      return options->isolate = true;
   case 'H':
      return options->hashes = true;
   case 's':
      return parse_number("seed", text, 0, MAX_NUMBER, &options->seed, error);
   case 'v':
      return parse_number("per-variant", text, 1, TRIALS_PER_VARIANT, &options->per_variant, error);
   case 'r':
      return parse_number("reports", text, 0, MAX_NUMBER, &options->most_reports, error);
   case 'c':
      if (!read_ordered_pair(text, '-', &options->first[0], &options->last[0]))
         return error_set(error, "--cases takes a number or a range such as 0-99, not '%s'", text);
      options->first[1] = options->first[0];
      options->last[1] = options->last[0];
      return options->has_range = true;
   case 'S':
      if (!read_ordered_pair(text, '/', &options->shard, &options->shard_count) ||
          !options->shard || !strchr(text, '/'))
         return error_set(error, "--shard takes a part and a count such as 1/4, not '%s'", text);
      return true;
   case 'q':
      options->per_variant = SLICE_PER_VARIANT;
      for (unsigned api = 0; api < 2; api++)
         options->last[api] = variant_slice_size(api) * TRIALS_PER_VARIANT - 1;
      return options->slice = true;
   case 'F':
      if (!name_parse(fault_names, "fault", text, &fault, error))
         return false;
      options->fault = fault;
      return true;
   case 'p':
      options->pictures = text;
      return true;
   case 't':
      return options->tap = true;
   case 'P':
      return options->piglit = true;
   case 'l':
      return options->list = true;
   default:
      return options->help = true;
   }
}

bool
options_parse(int argc, char **argv, struct options *options, struct error *error)
{
   static const struct option table[] = {
      {"suite", required_argument, NULL, 'u'},
      {"api", required_argument, NULL, 'a'},
      {"seed", required_argument, NULL, 's'},
      {"cases", required_argument, NULL, 'c'},
      {"family", required_argument, NULL, 'f'},
      {"shard", required_argument, NULL, 'S'},
      {"per-variant", required_argument, NULL, 'v'},
      {"slice", no_argument, NULL, 'q'},
      {"fault", required_argument, NULL, 'F'},
      {"pictures", required_argument, NULL, 'p'},
      {"reports", required_argument, NULL, 'r'},
      {"steps", no_argument, NULL, 'e'},
      {"isolate", no_argument, NULL, 'i'},
      {"hashes", no_argument, NULL, 'H'},
      {"tap", no_argument, NULL, 't'},
      {"piglit", no_argument, NULL, 'P'},
      {"list", no_argument, NULL, 'l'},
      {"help", no_argument, NULL, 'h'},
      {NULL},
   };

   *options = (struct options){
      .program = argv[0],
      .seed = 1,
      .per_variant = TRIALS_PER_VARIANT,
      .shard = 1,
      .shard_count = 1,
      .pictures = "conformance-failures",
      .most_reports = 10,
   };

   for (unsigned api = 0; api < 2; api++)
      options->last[api] = variant_default_count(api) * TRIALS_PER_VARIANT - 1;

   for (int option; (option = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
      if (option == ':')
         return error_set(error, "%s needs a value", argv[optind - 1]);
      if (option == '?')
         return error_set(error, "unknown option '%s'; try --help", argv[optind - 1]);
      if (!apply(options, option, optarg, error))
         return false;
   }
   if (optind < argc)
      return error_set(error, "unexpected argument '%s'; try --help", argv[optind]);
   if (options->pipeline && (options->sampling || options->fault))
      return error_set(error, "the pipeline suite cannot run with sampling's families or faults");
   if (!options->pipeline && (options->steps || options->isolate))
      return error_set(error, "--steps and --isolate need --suite pipeline");

   options->prefix = options->tap ? "# " : "";
   options->pipeline_families =
      options->pipeline_families ? options->pipeline_families : UINT64_MAX;
   options->apis = options->apis ? options->apis : ~0u;
   options->families = options->families ? options->families : ~0u;
   return true;
}
