/* SPDX-License-Identifier: MIT */

/* Just enough of HLSL's spelling to tell code from comments and directives. */

#pragma once

#include <stdbool.h>

/* Over text that ends with a zero byte, and whose lines end with LF. Set "end" to its start. */
struct scan {
   const char *start, *end; /* of the token: a word, a string, or any other single character */
   bool in_directive;
   bool line_has_token;
};

/* Returns false at the end of the text. */
bool scan_next(struct scan *scan);

bool scan_is(const struct scan *scan, const char *token);
