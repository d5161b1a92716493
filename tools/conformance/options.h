/* SPDX-License-Identifier: MIT */

#pragma once

#include "judge.h"

struct options {
   uint32_t apis, families; /* a bit for each */
   uint32_t seed;
   uint32_t first[2], last[2]; /* the range of cases, for each API */
   uint32_t per_variant;
   uint32_t shard, shard_count;
   enum fault fault;
   const char *pictures;
   uint32_t most_reports;
   bool tap, piglit, list, help;
};

extern const char options_help[];

bool options_parse(int argc, char **argv, struct options *options, struct error *error);
