/* SPDX-License-Identifier: MIT */

#pragma once

#include "bench.h"

#define RACE_MAX_ROUNDS 10000

struct race_options {
   double seconds;
   unsigned rounds; /* exactly so many, if not 0 */
   bool wall_clock, cpu_time;

   /* Each may be NULL. */
   const char *only;     /* run this contender alone, as for a profile */
   const char *against;  /* the library path of another build, which becomes the baseline */
   const char *peer;     /* the program that runs the peer's contenders */
   const char *pictures; /* a folder for the contenders' pictures */
};

/* Over the rounds of one race. */
struct quartiles {
   double low, median, high;
};

struct race_entry {
   const char *name;

   /* The medians for one unit: by the race's measure, and of CPU time. */
   double value, cpu_ns;

   /* This contender's over the subject's, round by round. */
   struct quartiles ratio, cpu_ratio;

   /* The serial share that the two clocks imply if nothing else runs; NaN with one core. */
   double share_by_clocks;

   /* The mean distance from the subject's picture in 8-bit steps, or NaN without pictures. */
   double difference;
};

struct race_result {
   struct race_entry entries[BENCH_MAX_CONTENDERS];
   unsigned count, rounds;
   unsigned subject; /* 1 after a baseline, or else 0 */
   enum bench_measure measure;
};

/* Returns false, with the reason, if the benchmark cannot run on this machine. */
bool race_run(const struct benchmark *benchmark, const struct race_options *options,
              struct race_result *result, struct error *error);
