/* SPDX-License-Identifier: MIT */

#pragma once

#include "judge.h"

#define MAX_PIPELINE_FAMILIES 64

struct options {
   const char *program;
   const char *prefix; /* makes a line a TAP comment */

   uint32_t apis, families;    /* a bit for each */
   uint64_t pipeline_families; /* in the order of the suites */
   uint32_t seed;
   uint32_t first[2], last[2]; /* the range of cases, for each API */
   uint32_t per_variant;
   uint32_t shard, shard_count;
   enum fault fault;
   const char *pictures;
   uint32_t most_reports;
   bool pipeline, sampling, has_range, slice, isolate, steps, hashes;
   bool tap, piglit, list, help;
};

extern const char options_help[];

bool options_parse(int argc, char **argv, struct options *options, struct error *error);

/* The command that reproduces a case. Sampling cases are numbered without a family. */
void options_print_failure(const struct options *options, enum reference_api api,
                           const char *family, uint32_t number);
void options_print_hash(const struct options *options, enum reference_api api, const char *family,
                        uint64_t hash);

/* Ends the output, and returns the exit status. */
int options_conclude(const struct options *options, unsigned variants, unsigned failures);
