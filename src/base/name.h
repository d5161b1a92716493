/* SPDX-License-Identifier: MIT */

/* Names as users type them: in any letter case, with '-' for '_', and sometimes misspelt. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* A table ends with a NULL text. Where two rows share a value, the first is its usual name. */
struct name {
   const char *text;
   uint32_t value;
};

bool name_equal(const char *a, const char *b);

/* Returns what follows the prefix, or NULL if the text does not start with it. */
const char *name_after_prefix(const char *text, const char *prefix);

/* The patterns are parted by spaces, and in each a * stands for any text. Letter case counts. */
bool name_matches(const char *patterns, const char *text);

/* The number of edits between two names; long names are compared by their start. */
unsigned name_distance(const char *a, const char *b);

/* Returns NULL for a value that the table lacks. */
const char *name_of(const struct name *table, uint32_t value);

/* Fails with "unknown WHAT 'TEXT'; did you mean 'NEAREST'?". */
bool name_parse(const struct name *table, const char *what, const char *text, uint32_t *value,
                struct error *error);
