/* SPDX-License-Identifier: MIT */

/* Holding what the driver drew against the reference. */

#pragma once

#include "base/error.h"
#include "trial.h"

/* Mistakes that are put in on purpose, to show that they would be caught. */
enum fault {
   FAULT_NONE,
   FAULT_SWAPPED_FILTERS,
   FAULT_HALF_TEXEL,
   FAULT_LOD,
   FAULT_DROPPED_TAP,
};

extern const struct name fault_names[];

struct verdict {
   struct reference_result allowed[TRIAL_PIXELS];
   double actual[TRIAL_PIXELS][4];
   unsigned wrong_count, first_wrong;
};

/* judge.c */

void judge_reference(const struct trial *trial, unsigned pixel, struct reference_result *result,
                     struct reference_account *account);
void judge_pixels(const struct trial *trial, const union pixel pixels[TRIAL_PIXELS],
                  struct verdict *verdict);

/* Each line starts with the prefix. */
void judge_explain(FILE *stream, const char *prefix, const struct trial *trial,
                   const struct verdict *verdict, unsigned pixel);

/* fault.c */

/* The first changes the copy of a case that the driver is given, and the second its answer. */
void fault_before(enum fault fault, struct trial *trial);
void fault_after(enum fault fault, const struct trial *trial, union pixel pixels[TRIAL_PIXELS]);

/* picture.c */

/* Writes STEM-expected.png, STEM-actual.png and STEM-difference.png. */
bool pictures_write(const char *stem, const struct verdict *verdict, struct error *error);
