/* SPDX-License-Identifier: MIT */

/* Replaying a folder of traces against their expected pictures. */

#pragma once

#include <stddef.h>

#include "base/error.h"

struct suite_options {
   const char *folder;
   unsigned jobs, shard, shards; /* shards count from 1 */
   float timeout_s, tolerance;
   bool check_read_backs, update;
   const char *junit, *html; /* a file and a folder; either may be NULL */
};

enum suite_verdict {
   SUITE_PASS,
   SUITE_DIFFERS,
   SUITE_ERROR,
};

enum suite_picture {
   SUITE_EXPECTED,
   SUITE_ACTUAL,
   SUITE_DIFFERENCE,
   SUITE_PICTURES,
};

struct suite_case {
   const char *path;
   const char *name; /* within the folder */
   enum suite_verdict verdict;
   struct error detail;
   double time_s;

   /* Files beside the page, or NULL. */
   const char *pictures[SUITE_PICTURES];
   const char *page;          /* the frame browser of a trace that has not passed */
   struct error page_problem; /* or why there is none, if it was tried */
};

extern const char *const suite_verdict_names[], *const suite_picture_names[];

/* Returns the command's exit status. */
int suite_run(const struct suite_options *options, struct error *error);

bool suite_write_junit(const char *path, const struct suite_case *cases, size_t count,
                       struct error *error);
bool suite_write_html(const char *path, const struct suite_case *cases, size_t count,
                      struct error *error);
