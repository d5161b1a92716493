/* SPDX-License-Identifier: MIT */

/* The totals of a run, by API and family. */

#pragma once

#include "judge.h"

/* Widths are counted in hundredths of 1/255, and the last bin takes all above it. */
#define SCORE_WIDTH_BINS 2000

struct family_score {
   uint64_t cases, passed, pixels, wrong_pixels;
   uint64_t widths[SCORE_WIDTH_BINS];
};

struct score {
   struct family_score families[2][FAMILY_COUNT];
};

/* A case that could not be drawn has no verdict, and has failed. */
void score_add(struct score *score, const struct trial *trial, const struct verdict *verdict);

/* A Markdown table, each line after the prefix. */
void score_print(FILE *stream, const char *prefix, const struct score *score);
