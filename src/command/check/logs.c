/* SPDX-License-Identifier: MIT */

/* Reads the files that src/message/finding_log.c writes. */

#include "command/check/sources.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/wine/path.h"

enum field {
   FIELD_KIND,
   FIELD_SEVERITY,
   FIELD_CATEGORY,
   FIELD_NUMBER,
   FIELD_NAME,
   FIELD_CALL,
   FIELD_OBJECT,
   FIELD_TEXT,
   FIELD_COUNT,
   FIELDS,
};

/* Gives the count for one that is not there. */
static unsigned
find_word(const char *const *words, unsigned count, const char *word)
{
   unsigned i = 0;

   while (i < count && (!word || strcmp(words[i], word) != 0))
      i++;
   return i;
}

static bool
read_line(struct report *report, char *line, uint64_t call_number, struct error *error)
{
   const char *fields[FIELDS];
   const bool is_whole = strchr(line, '\n');

   for (unsigned i = 0; i < FIELDS; i++)
      fields[i] = strsep(&line, "\t");
   if (!strcmp(fields[FIELD_KIND], "device")) {
      report->devices += !report->is_trace;
      return true;
   }

   struct finding finding = {
      find_word(finding_severities, FINDING_SEVERITIES, fields[FIELD_SEVERITY]),
      find_word(finding_categories, FINDING_CATEGORIES, fields[FIELD_CATEGORY]),
      0,
      fields[FIELD_NAME],
      fields[FIELD_CALL],
      fields[FIELD_OBJECT],
      fields[FIELD_TEXT],
   };

   if (!is_whole || !fields[FIELD_COUNT] || finding.severity == FINDING_SEVERITIES ||
       finding.category == FINDING_CATEGORIES) {
      error_set(&report->failure, "a finding was not written whole; is TMPDIR's disk full?");
      return true;
   }
   finding.number = (int)strtol(fields[FIELD_NUMBER], NULL, 10);
   finding.count = strtoull(fields[FIELD_COUNT], NULL, 10);
   return report_add(report, &finding, call_number, error);
}

static bool
read_log(struct report *report, const char *path, uint64_t call_number, struct error *error)
{
   FILE *stream = fopen(path, "re");
   char *line = NULL;
   size_t room_B = 0;
   bool is_read = true;

   if (!stream)
      return path_fail(path, error);
   while (is_read && getline(&line, &room_B, stream) > 0)
      is_read = read_line(report, line, call_number, error);
   is_read = is_read && ((feof(stream) && !unlink(path)) || path_fail(path, error));
   free(line);
   fclose(stream);
   return is_read;
}

static int
is_log(const struct dirent *entry)
{
   return entry->d_name[0] != '.';
}

/* A name starts with the time, so the processes come in order. */
bool
logs_collect(struct report *report, const char *folder, uint64_t call_number, struct error *error)
{
   struct dirent **entries;
   const int count = scandir(folder, &entries, is_log, alphasort);
   char path[PATH_MAX];
   bool is_read = true;

   if (count < 0)
      return path_fail(folder, error);
   for (int i = 0; i < count; i++) {
      is_read = is_read && path_join(path, folder, entries[i]->d_name, error) &&
                read_log(report, path, call_number, error);
      free(entries[i]);
   }
   free(entries);
   return is_read;
}
