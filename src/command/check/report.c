/* SPDX-License-Identifier: MIT */

#include "command/check/report.h"

#include <string.h>

#include "base/utf8.h"
#include "command/check/identifiers.h"
#include "command/command.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

static uint32_t
hash_place(const void *finding)
{
   return finding_hash(finding) >> 32;
}

static bool
is_same_text(const char *a, const char *b)
{
   return a && b ? !strcmp(a, b) : a == b;
}

static bool
is_same_place(const void *first, const void *second)
{
   const struct finding *a = first, *b = second;

   return is_same_text(a->name, b->name) && is_same_text(a->call, b->call) &&
          is_same_text(a->object, b->object) && is_same_text(a->text, b->text);
}

struct report *
report_create(const char *subject)
{
   struct report *report = rzalloc(NULL, struct report);

   if (!report)
      return NULL;
   list_inithead(&report->groups);
   report->subject = utf8_mend(ralloc_strdup(report, subject));
   report->groups_by_name = _mesa_string_hash_table_create(report);
   report->places = _mesa_hash_table_create(report, hash_place, is_same_place);
   if (report->subject && report->groups_by_name && report->places)
      return report;
   ralloc_free(report);
   return NULL;
}

static void
rank_group(struct report *report, struct report_group *group)
{
   struct list_head *next = report->groups.next;

   while (next != &report->groups &&
          list_entry(next, struct report_group, link)->severity <= group->severity)
      next = next->next;
   list_addtail(&group->link, next);
}

static struct report_group *
find_group(struct report *report, const struct finding *finding)
{
   const struct hash_entry *entry = _mesa_hash_table_search(report->groups_by_name, finding->name);

   if (entry)
      return entry->data;

   struct report_group *group = rzalloc(report, struct report_group);

   if (group)
      group->name = ralloc_strdup(group, finding->name);
   if (!group || !group->name ||
       !_mesa_hash_table_insert(report->groups_by_name, group->name, group))
      return NULL;
   group->severity = finding->severity;
   group->is_suppressed = identifiers_is_suppressed(group->name);
   list_inithead(&group->places);
   rank_group(report, group);
   return group;
}

static bool
copy_text(void *owner, const char **text)
{
   return !*text || (*text = ralloc_strdup(owner, *text));
}

static struct report_place *
find_place(struct report *report, struct report_group *group, struct finding finding,
           uint64_t call_number)
{
   const struct hash_entry *entry = _mesa_hash_table_search(report->places, &finding);

   if (!entry && group->place_count >= FINDING_MAX_PLACES) {
      finding.call = finding.object = NULL;
      finding.text = FINDING_OTHERS_TEXT;
      entry = _mesa_hash_table_search(report->places, &finding);
   }
   if (entry)
      return entry->data;

   struct report_place *place = ralloc(group, struct report_place);

   if (!place || !copy_text(place, &finding.call) || !copy_text(place, &finding.object) ||
       !copy_text(place, &finding.text))
      return NULL;
   finding.name = group->name;
   finding.count = 0;
   *place = (struct report_place){.finding = finding, .call_number = call_number};
   if (!_mesa_hash_table_insert(report->places, &place->finding, place))
      return NULL;
   list_addtail(&place->link, &group->places);
   group->place_count++;
   return place;
}

/* Debug names may hold any bytes, and reach terminals and parsers. */
static const char *
make_plain(char *room, size_t room_B, const char *text)
{
   if (!text || !*text)
      return NULL;
   snprintf(room, room_B, "%s", text);
   for (char *c = room; *c; c++) {
      if ((unsigned char)*c < ' ' || *c == '\x7f')
         *c = ' ';
   }
   return utf8_mend(room);
}

bool
report_add(struct report *report, const struct finding *given, uint64_t call_number,
           struct error *error)
{
   char name[256], call[256], object[2048], text[4096];
   struct finding finding = *given;

   finding.name = make_plain(name, sizeof(name), given->name) ?: "UNKNOWN";
   finding.call = make_plain(call, sizeof(call), given->call);
   finding.object = make_plain(object, sizeof(object), given->object);
   finding.text = make_plain(text, sizeof(text), given->text) ?: "";

   struct report_group *group = find_group(report, &finding);
   struct report_place *place = group ? find_place(report, group, finding, call_number) : NULL;

   if (!place)
      return error_no_memory(error);
   place->finding.count += MAX2(given->count, 1);
   group->count += MAX2(given->count, 1);

   /* A program chooses the severity of each message of its own. */
   if (finding.severity < group->severity) {
      group->severity = finding.severity;
      list_del(&group->link);
      rank_group(report, group);
   }
   return true;
}

struct report_totals
report_count(const struct report *report)
{
   struct report_totals totals = {0};

   list_for_each_entry(struct report_group, group, &report->groups, link) {
      list_for_each_entry(struct report_place, place, &group->places, link) {
         const enum finding_severity severity = place->finding.severity;
         uint64_t *total = group->is_suppressed          ? &totals.suppressed
                           : severity <= FINDING_ERROR   ? &totals.errors
                           : severity == FINDING_WARNING ? &totals.warnings
                                                         : &totals.notes;

         *total += place->finding.count;
      }
   }
   return totals;
}

int
report_status(const struct report *report)
{
   const struct report_totals totals = report_count(report);

   if (report->status)
      return report->status;
   if (report->failure.message[0])
      return COMMAND_ERROR;
   return totals.errors || totals.warnings ? COMMAND_DIFFERENT : COMMAND_SUCCESS;
}
