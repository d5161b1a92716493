/* SPDX-License-Identifier: MIT */

/*
 * The suite of pipeline cases. A family makes a case from two random streams, draws it with the
 * driver and with the reference, and hands both results to the checks below.
 */

#pragma once

#include <stdio.h>

#include "base/error.h"
#include "conformance/random.h"
#include "reference/pipeline.h"

/* Consecutive cases share their shaders. */
#define CASES_PER_VARIANT 10

struct tally {
   uint64_t values, wrong; /* channels of samples, words of buffers, and counts */
   uint64_t changed;       /* those that the case may have changed */
   uint64_t undecided;     /* those of them for which nearly anything is allowed */
};

/* The first wrong value. */
struct mistake {
   char text[384];
   bool is_pixel;
   unsigned x, y;
};

struct attempt {
   const struct family_of_cases *family;
   uint32_t seed, number;
   struct random fixed;  /* the same for all cases of a variant */
   struct random random; /* this case's own */

   /*
    * A case that fails is run again with these set. Then the family describes it in lines of text,
    * and gives the reference the observer.
    */
   FILE *explanation;
   const struct reference_observer *observer;

   /* Set by the family if the caps do not offer what the case needs. */
   bool skipped;

   struct tally tally;
   struct mistake mistake;
   uint64_t hash;
};

struct family_of_cases {
   const char *name;
   unsigned variant_count; /* by default */

   /* Returns false if the case could not be drawn. */
   bool (*run)(struct attempt *attempt, struct error *error);
   const void *data; /* for that function */
};

struct suite {
   enum reference_api api;
   const struct family_of_cases *families; /* ends with a NULL name */
   void (*finish)(void);                   /* frees what the families keep between cases */
};

extern const struct suite d3d11_suite, d3d9_suite;

/* Ends with NULL. */
extern const struct suite *const suites[];

struct attempt attempt_start(const struct family_of_cases *family, uint32_t seed, uint32_t number);

/* For all that the driver gives back, but the checks of texels and counts call it themselves. */
void attempt_hash(struct attempt *attempt, const void *bytes, size_t size_B);

struct check {
   const char *name;
   const struct reference_surface *allowed;
   const struct reference_surface *before; /* if NULL, all values count as changed */
   bool is_target;                         /* its coordinates are the rasterizer's */
};

/* The driver's result is a surface of exact cells, or texels that are packed in the same order. */
void check_surface(struct attempt *attempt, const struct check *check,
                   const struct reference_surface *actual);
bool check_texels(struct attempt *attempt, const struct check *check, const void *texels,
                  struct error *error);

void check_count(struct attempt *attempt, const char *name, uint64_t low, uint64_t high,
                 uint64_t actual);

/* As a float and as bits, or as a range. The text lasts as long as the calling block. */
#define WORD_TEXT(word) word_text((char[96]){0}, word)
const char *word_text(char text[96], struct reference_word word);
