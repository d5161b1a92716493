/* SPDX-License-Identifier: MIT */

#include "base/name.h"

#include <limits.h>
#include <string.h>

#define COMPARED_LENGTH 96

/* Not tolower(): the host program's locale must not change what a name means. */
static int
fold(char c)
{
   if (c >= 'A' && c <= 'Z')
      return c - 'A' + 'a';
   return c == '-' ? '_' : c;
}

const char *
name_after_prefix(const char *text, const char *prefix)
{
   for (; *prefix; text++, prefix++) {
      if (fold(*text) != fold(*prefix))
         return NULL;
   }
   return text;
}

bool
name_equal(const char *a, const char *b)
{
   const char *rest = name_after_prefix(a, b);
   return rest && !*rest;
}

unsigned
name_distance(const char *a, const char *b)
{
   const size_t a_length = strnlen(a, COMPARED_LENGTH), b_length = strnlen(b, COMPARED_LENGTH);
   unsigned row[COMPARED_LENGTH + 1];

   for (size_t j = 0; j <= b_length; j++)
      row[j] = j;

   for (size_t i = 0; i < a_length; i++) {
      unsigned diagonal = row[0]++;

      for (size_t j = 0; j < b_length; j++) {
         const unsigned replace = diagonal + (fold(a[i]) != fold(b[j]));
         const unsigned insert = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);

         diagonal = row[j + 1];
         row[j + 1] = replace < insert ? replace : insert;
      }
   }
   return row[b_length];
}

const char *
name_of(const struct name *table, uint32_t value)
{
   while (table->text && table->value != value)
      table++;
   return table->text;
}

bool
name_parse(const struct name *table, const char *what, const char *text, uint32_t *value,
           struct error *error)
{
   for (const struct name *row = table; row->text; row++) {
      if (name_equal(text, row->text)) {
         *value = row->value;
         return true;
      }
   }

   const char *nearest = "";
   unsigned least = UINT_MAX;

   for (const struct name *row = table; row->text; row++) {
      const unsigned distance = name_distance(text, row->text);

      if (distance < least) {
         least = distance;
         nearest = row->text;
      }
   }
   return error_set(error, "unknown %s '%.100s'; did you mean '%s'?", what, text, nearest);
}

static bool
matches_first(const char *pattern, const char *text)
{
   if (*pattern == '*')
      return matches_first(pattern + 1, text) || (*text && matches_first(pattern, text + 1));
   if (!*pattern || *pattern == ' ')
      return !*text;
   return *pattern == *text && matches_first(pattern + 1, text + 1);
}

bool
name_matches(const char *patterns, const char *text)
{
   const char *space = strchr(patterns, ' ');

   return matches_first(patterns, text) || (space && name_matches(space + 1, text));
}
