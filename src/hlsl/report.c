/* SPDX-License-Identifier: MIT */

#include "hlsl/report.h"

#include <stdlib.h>
#include <string.h>

#include "hlsl/places.h"
#include "hlsl/scan.h"

/* Finding a place reads the whole source, and nobody reads further. */
#define MAX_MESSAGES 200

/* Finds "E1234: " or "W1234: " after a place. */
static const char *
find_code(const char *line, const char *end)
{
   for (const char *at = line; (at = memmem(at, end - at, ": ", 2)); at += 2) {
      if ((at[2] == 'E' || at[2] == 'W') && strspn(at + 3, "0123456789") == 4 && at[7] == ':')
         return at + 2;
   }
   return NULL;
}

/* Returns what follows "NAME:LINE:COLUMN: ", or NULL. */
static const char *
parse_place(const char *line, struct place *place)
{
   const size_t length = strlen(place->name);
   char *rest;

   if (strncmp(line, place->name, length) != 0 || line[length] != ':')
      return NULL;
   place->line = strtoul(line + length + 1, &rest, 10);
   if (*rest != ':')
      return NULL;
   place->column = strtoul(rest + 1, &rest, 10);
   return strncmp(rest, ": ", 2) ? NULL : rest + 2;
}

static void
report_line(const struct places *places, const char *line, const char *end, struct buffer *messages)
{
   const char *code = find_code(line, end), *rest = NULL;
   struct place place = {places ? places->sources->items[0].name : NULL};

   /* The preprocessor's own messages, whose codes start with 4, have the right places. */
   if (places && !(code && code[1] == '4'))
      rest = parse_place(line, &place);
   if (rest) {
      places_find(places, &place);
      buffer_printf(messages, "%s:%u:%u: ", place.name, place.line, place.column);
      line = rest;
   }

   /* Editors and build logs look for these words. */
   if (code && code >= line) {
      buffer_printf(messages, "%.*s%s ", (int)(code - line), line,
                    *code == 'E' ? "error" : "warning");
      line = code;
   }
   buffer_printf(messages, "%.*s\n", (int)(end - line), line);
}

/* The warnings that fxc has too, with its numbers for them. */
static const struct {
   const char *code, *number;
} twins[] = {
   {"W5300", "3206"}, /* a vector is truncated */
   {"W5301", "4008"}, /* a division by zero */
   {"W5302", "3554"}, /* an unknown attribute */
};

#define TWIN_COUNT (sizeof(twins) / sizeof(*twins))

/* A bit for each that a "#pragma warning(disable : NUMBER...)" names. vkd3d-shader ignores it. */
static unsigned
find_disabled(const char *text)
{
   struct scan scan = {.end = text};
   unsigned disabled = 0;

   while (scan_next(&scan)) {
      if (!scan.in_directive || !scan_is(&scan, "warning"))
         continue;
      for (bool disabling = false; scan_next(&scan) && scan.in_directive && !scan_is(&scan, ")");) {
         disabling = scan_is(&scan, "disable") || (disabling && !scan_is(&scan, ";"));

         /* The preprocessor runs the numbers together, but each has four digits. */
         for (const char *at = scan.start; disabling && scan.end - at >= 4; at += 4) {
            for (unsigned i = 0; i < TWIN_COUNT; i++)
               disabled |= (unsigned)!memcmp(at, twins[i].number, 4) << i;
         }
      }
   }
   return disabled;
}

static bool
is_disabled(const char *code, unsigned disabled)
{
   for (unsigned i = 0; code && i < TWIN_COUNT; i++) {
      if (!strncmp(code, twins[i].code, strlen(twins[i].code)))
         return disabled >> i & 1;
   }
   return false;
}

bool
report_messages(const struct vkd3d *vkd3d, struct sources *sources, const char *text,
                struct buffer *messages)
{
   struct places places = {0};
   const bool placed = places_init(&places, vkd3d, sources);
   const unsigned disabled =
      places.plain.data && !places.plain.failed ? find_disabled(places.plain.data) : 0;
   unsigned warnings = 0, others = 0, left_out = 0;

   for (const char *line = text, *end; *line; line = end + (*end == '\n')) {
      end = strchrnul(line, '\n');

      const char *code = find_code(line, end);

      if (is_disabled(code, disabled))
         continue;

      /* Counted apart, so that no number of warnings hides an error. */
      if (++*(code && *code == 'W' ? &warnings : &others) <= MAX_MESSAGES)
         report_line(placed ? &places : NULL, line, end, messages);
      else
         left_out++;
   }
   if (left_out)
      buffer_printf(messages, "%s: %u more messages are left out\n", sources->job->name, left_out);
   places_finish(&places);
   return warnings;
}
