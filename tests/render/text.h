/* SPDX-License-Identifier: MIT */

/* A test's text, in which every letter remembers where it was written. */

#pragma once

#include <stdbool.h>

#include "render/report.h"

struct letter {
   char c;
   const struct place *place;
};

struct text {
   const struct letter *at, *end;
};

/* Reads a file, drops its comments and expands all that starts with a dollar sign. */
struct text text_load(const char *path);

struct text text_trim(struct text text);
char *text_string(struct text text);

/* The text starts with a bracket. Takes all up to its partner, and returns what lies between. */
struct text text_take_group(struct text *text);

/* Takes all up to one of the separators that is outside braces, and that too. Skips empty items. */
bool text_take_item(struct text *text, const char *separators, struct text *item);

#define STATEMENT_ENDS "\n;"
#define WORD_ENDS      " \n,"
