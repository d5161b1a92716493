/* SPDX-License-Identifier: MIT */

#pragma once

#include "bench.h"

#define RACE_MAX_ROUNDS 1000

struct race_options {
   double seconds;
   bool wall_clock;
   unsigned rounds;     /* exactly so many, if not 0 */
   const char *against; /* the library folder of another build, whose subject is the only rival */
   const char *only;    /* run this contender alone, as for a profile */
};

/* Over the rounds of one race. */
struct quartiles {
   double low, median, high;
};

struct race_entry {
   const char *name;
   double ns; /* the median for one unit */

   /* This contender's time over the subject's, round by round. */
   struct quartiles ratio;

   /* The mean distance from the subject's picture in 8-bit steps, or NaN without pictures. */
   double difference;
};

struct race_result {
   struct race_entry entries[BENCH_MAX_CONTENDERS];
   unsigned count, rounds;
   bool wall_clock;
};

/* Returns false, with the reason, if the benchmark cannot run on this machine. */
bool race_run(const struct benchmark *benchmark, const struct race_options *options,
              struct race_result *result, struct error *error);

/* The other end of an isolated contender: "weft-bench --worker BENCHMARK CONTENDER". */
int race_serve(const struct benchmark *benchmark, const char *contender_name);
