/* SPDX-License-Identifier: MIT */

#include "hlsl/scan.h"

#include <string.h>

static bool
is_in_word(char c)
{
   return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Stops at the closing character, or at the end of the line; a backslash hides either. */
static const char *
skip_to(const char *at, char closing)
{
   for (; *at && *at != '\n' && *at != closing; at++)
      at += at[0] == '\\' && (at[1] == '\n' || (closing == '"' && at[1]));
   return at;
}

static const char *
skip_blanks(struct scan *scan, const char *at)
{
   for (;;) {
      if (*at == '\n') {
         scan->in_directive = scan->line_has_token = false;
         at++;
      } else if (*at && strchr(" \t\v\f", *at)) {
         at++;
      } else if (!strncmp(at, "\\\n", 2)) {
         at += 2;
      } else if (!strncmp(at, "//", 2)) {
         at = skip_to(at, '\n');
      } else if (!strncmp(at, "/*", 2)) {
         const char *end = strstr(at + 2, "*/");

         at = end ? end + 2 : at + strlen(at);
      } else {
         return at;
      }
   }
}

bool
scan_next(struct scan *scan)
{
   const char *at = scan->start = skip_blanks(scan, scan->end);

   if (*at == '"') {
      at = skip_to(at + 1, '"');
      at += *at == '"';
   } else if (is_in_word(*at)) {
      while (is_in_word(*at))
         at++;
   } else if (*at) {
      scan->in_directive |= *at == '#' && !scan->line_has_token;
      at++;
   }
   scan->line_has_token = true;
   scan->end = at;
   return at != scan->start;
}

bool
scan_is(const struct scan *scan, const char *token)
{
   return !strncmp(scan->start, token, scan->end - scan->start) && !token[scan->end - scan->start];
}
