/* SPDX-License-Identifier: MIT */

/* Results on standard output, as aligned text or as a Markdown table. */

#pragma once

#include "race.h"

void report_start(bool markdown);
void report_result(bool markdown, const struct benchmark *benchmark,
                   const struct race_result *result);
void report_skip(bool markdown, const struct benchmark *benchmark, const char *reason);
void report_mean(bool markdown, const char *group, unsigned count, double mean, double least);
