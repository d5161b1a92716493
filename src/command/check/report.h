/* SPDX-License-Identifier: MIT */

/* All that a run has found, with equal findings counted together. Its size is bounded. */

#pragma once

#include <stdio.h>

#include "base/error.h"
#include "message/finding.h"
#include "util/list.h"

#define REPORT_NO_CALL UINT64_MAX

struct report_place {
   struct list_head link;
   struct finding finding;
   uint64_t call_number; /* the first in a trace, or REPORT_NO_CALL */
};

/* The findings of one identifier. */
struct report_group {
   struct list_head link, places;
   const char *name;
   enum finding_severity severity; /* the worst */
   bool is_suppressed;
   unsigned place_count;
   uint64_t count;
};

/* A ralloc context. */
struct report {
   const char *subject; /* the program or the trace */
   bool is_strict, is_trace, is_cut;
   uint64_t devices;
   int status;           /* the program's, as a shell gives it */
   struct error failure; /* why the run fails whatever was found, or empty */

   struct list_head groups; /* the worst first, and then in the order that they came */
   struct hash_table *groups_by_name, *places;
};

struct report *report_create(const char *subject);
bool report_add(struct report *report, const struct finding *finding, uint64_t call_number,
                struct error *error);

struct report_totals {
   uint64_t errors, warnings, notes, suppressed;
};

struct report_totals report_count(const struct report *report);

/* The command's. */
int report_status(const struct report *report);

bool report_print(const struct report *report, FILE *stream, struct error *error);
bool report_print_json(const struct report *report, FILE *stream, struct error *error);
bool report_print_junit(const struct report *report, FILE *stream, struct error *error);
