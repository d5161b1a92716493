/* SPDX-License-Identifier: MIT */

#include "score.h"

#include <inttypes.h>
#include <math.h>

void
score_add(struct score *score, const struct trial *trial, const struct verdict *verdict)
{
   struct family_score *family = &score->families[trial->api][trial->family];

   family->cases++;
   family->passed += verdict && verdict->wrong_count == 0;
   family->pixels += TRIAL_PIXELS;
   family->wrong_pixels += verdict ? verdict->wrong_count : TRIAL_PIXELS;

   /* A pixel counts by its widest channel, so that constant channels flatter nothing. */
   for (unsigned i = 0; i < TRIAL_PIXELS && verdict; i++) {
      double width = 0;
      for (unsigned c = 0; c < 4; c++)
         width = fmax(width, verdict->allowed[i].high[c] - verdict->allowed[i].low[c]);
      family->widths[lround(fmin(width * 25500, SCORE_WIDTH_BINS - 1))]++;
   }
}

static double
median_width(const struct family_score *family)
{
   uint64_t total = 0, below = 0;
   for (unsigned bin = 0; bin < SCORE_WIDTH_BINS; bin++)
      total += family->widths[bin];

   unsigned bin = 0;
   while (2 * (below + family->widths[bin]) < total)
      below += family->widths[bin++];
   return bin / 100.0;
}

void
score_print(FILE *stream, const char *prefix, const struct score *score)
{
   fprintf(stream,
           "%s| API   | Family      |  Cases | Passed | Pixels right | Median width x 255 |\n",
           prefix);
   fprintf(stream,
           "%s|-------|-------------|-------:|-------:|-------------:|-------------------:|\n",
           prefix);

   for (unsigned api = 0; api < 2; api++) {
      for (unsigned i = 0; i < FAMILY_COUNT; i++) {
         const struct family_score *family = &score->families[api][i];
         if (!family->cases)
            continue;

         /* Rounded down, so that only a perfect score reads 100. */
         uint64_t right = 10000 * (family->pixels - family->wrong_pixels) / family->pixels;
         fprintf(stream, "%s| %-5s | %-11s | %6" PRIu64 " | %6" PRIu64 " | %11.2f%% | %18.2f |\n",
                 prefix, name_of(api_names, api), name_of(family_names, i), family->cases,
                 family->passed, right / 100.0, median_width(family));
      }
   }
}
