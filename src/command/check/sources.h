/* SPDX-License-Identifier: MIT */

/* Where a report's findings come from. The folder is that of WEFT_FINDINGS. */

#pragma once

#include "command/check/report.h"

/* Moves what the libraries have logged into the report. None may be writing. */
bool logs_collect(struct report *report, const char *folder, uint64_t call_number,
                  struct error *error);

/* Fails only if it cannot be started or its logs read. Its output may go to standard error. */
bool program_check(struct report *report, char *const *words, const char *folder,
                   bool diverts_output, struct error *error);

bool trace_check(struct report *report, const char *path, const char *folder, struct error *error);
