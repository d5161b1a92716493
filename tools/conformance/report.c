/* SPDX-License-Identifier: MIT */

/* The lines that both suites print. */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"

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

void
options_print_failure(const struct options *options, enum reference_api api, const char *family,
                      uint32_t number)
{
   static const char *const variables[] = {"WEFT_DEBUG", "WEFT_SAMPLER", "WEFT_DECODED_MIB",
                                           "GALLIUM_OVERRIDE_CPU_CAPS"};

   printf("%sFAILED: ", options->prefix);
   for (unsigned i = 0; i < sizeof(variables) / sizeof(*variables); i++) {
      const char *value = getenv(variables[i]);
      if (value) {
         printf("%s=", variables[i]);
         print_word(value);
         putchar(' ');
      }
   }
   print_word(options->program);
   printf(" --api %s", name_of(api_names, api));
   if (family)
      printf(" --family %s", family);
   printf(" --seed %u --cases %u", options->seed, number);
   if (options->fault)
      printf(" --fault %s", name_of(fault_names, options->fault));
   putchar('\n');
}

void
options_print_hash(const struct options *options, enum reference_api api, const char *family,
                   uint64_t hash)
{
   printf("%shash %016" PRIx64 " %s %s\n", options->prefix, hash, name_of(api_names, api), family);
}

int
options_conclude(const struct options *options, unsigned variants, unsigned failures)
{
   if (variants == 0) {
      fputs("weft-conformance: the options select no case\n", stderr);
      return 2;
   }
   if (options->tap)
      printf("1..%u\n", variants);
   if (options->piglit)
      printf("PIGLIT: {\"result\": \"%s\"}\n", failures ? "fail" : "pass");
   return failures != 0;
}
