/* SPDX-License-Identifier: MIT */

/* A report's three forms, which docs/check.md describes. */

#include "command/check/report.h"

#include <inttypes.h>

#include "command/xml.h"
#include "inspect/model.h"

/* The other forms have them all. */
#define SUMMARY_PLACES 5

static bool
fails(const struct report_group *group)
{
   return !group->is_suppressed && group->severity <= FINDING_WARNING;
}

static const char *
plural(uint64_t count)
{
   return count == 1 ? "" : "s";
}

static void
put_plain(FILE *stream, const char *text)
{
   fputs(text, stream);
}

static void
put_place(FILE *stream, const struct report_place *place, void (*put)(FILE *, const char *))
{
   const struct finding *finding = &place->finding;
   const char *const parts[] = {finding->call, finding->object};

   if (place->call_number != REPORT_NO_CALL)
      fprintf(stream, "call %" PRIu64 "%s ", place->call_number, finding->call ? "," : ":");
   for (size_t i = 0; i < 2; i++) {
      if (parts[i]) {
         put(stream, parts[i]);
         fputs(": ", stream);
      }
   }
   put(stream, finding->text);
   if (finding->count > 1)
      fprintf(stream, " (%llu in all)", finding->count);
}

static const struct report_place *
first_place(const struct report_group *group)
{
   return list_first_entry(&group->places, struct report_place, link);
}

static void
print_group(FILE *stream, const struct report_group *group)
{
   unsigned shown = 0;

   fprintf(stream, "%s %s", finding_severities[group->severity], group->name);
   if (first_place(group)->finding.number)
      fprintf(stream, " #%d", first_place(group)->finding.number);
   fprintf(stream, ", %" PRIu64 " time%s\n", group->count, plural(group->count));
   list_for_each_entry(struct report_place, place, &group->places, link) {
      if (shown++ == SUMMARY_PLACES) {
         fprintf(stream, "  and %u more, which --json lists\n",
                 group->place_count - SUMMARY_PLACES);
         break;
      }
      fputs("  ", stream);
      put_place(stream, place, put_plain);
      putc('\n', stream);
   }
}

bool
report_print(const struct report *report, FILE *stream, struct error *error)
{
   const struct report_totals totals = report_count(report);

   list_for_each_entry(struct report_group, group, &report->groups, link) {
      if (!group->is_suppressed)
         print_group(stream, group);
   }

   /* "0 errors" would mislead. */
   if (!report->devices && list_is_empty(&report->groups))
      return true;
   fprintf(stream, "weft check: %" PRIu64 " error%s, %" PRIu64 " warning%s", totals.errors,
           plural(totals.errors), totals.warnings, plural(totals.warnings));
   if (totals.notes)
      fprintf(stream, ", %" PRIu64 " note%s", totals.notes, plural(totals.notes));
   if (totals.suppressed)
      fprintf(stream, ", %" PRIu64 " suppressed", totals.suppressed);
   fputs(report->is_cut ? ", up to where the trace is cut\n" : "\n", stream);
   return true;
}

static void
describe_place(json_object *model, const struct report_place *place)
{
   const struct finding *finding = &place->finding;

   model_string(model, "id", finding->name);
   model_integer(model, "number", finding->number);
   model_string(model, "severity", finding_severities[finding->severity]);
   model_string(model, "category", finding_categories[finding->category]);
   model_string(model, "call", finding->call);
   if (place->call_number != REPORT_NO_CALL)
      model_integer(model, "call_number", place->call_number);
   model_string(model, "object", finding->object);
   model_string(model, "text", finding->text);
   model_integer(model, "count", finding->count);
}

bool
report_print_json(const struct report *report, FILE *stream, struct error *error)
{
   const struct report_totals totals = report_count(report);
   json_object *model = model_create();

   model_string(model, report->is_trace ? "trace" : "program", report->subject);
   model_flag(model, "strict", report->is_strict);
   model_integer(model, "status", report_status(report));
   if (report->is_trace)
      model_flag(model, "cut", report->is_cut);
   else
      model_integer(model, "program_status", report->status);
   model_string(model, "failure", report->failure.message[0] ? report->failure.message : NULL);
   model_integer(model, "devices", report->devices);
   model_integer(model, "errors", totals.errors);
   model_integer(model, "warnings", totals.warnings);
   model_integer(model, "notes", totals.notes);

   json_object *lists[] = {model_array(model, "findings"), NULL};

   lists[1] = model_array(model, "suppressed");
   list_for_each_entry(struct report_group, group, &report->groups, link) {
      list_for_each_entry(struct report_place, place, &group->places, link)
         describe_place(model_object(lists[group->is_suppressed], NULL), place);
   }

   const bool is_printed = model_print(stream, model, true, error);

   json_object_put(model);
   return is_printed;
}

static void
open_case(FILE *stream, const struct report *report, const char *name)
{
   fputs("<testcase classname=\"", stream);
   xml_put_text(stream, report->subject);
   fputs("\" name=\"", stream);
   xml_put_text(stream, name);
   fputs("\">", stream);
}

static void
put_case(FILE *stream, const struct report *report, const struct report_group *group)
{
   open_case(stream, report, group->name);
   if (group->is_suppressed)
      fputs("<skipped message=\"suppressed\"/>", stream);
   if (fails(group)) {
      fprintf(stream, "<failure type=\"%s\" message=\"", finding_severities[group->severity]);
      put_place(stream, first_place(group), xml_put_text);
   }
   fputs(fails(group) ? "\">" : "<system-out>", stream);
   list_for_each_entry(struct report_place, place, &group->places, link) {
      put_place(stream, place, xml_put_text);
      putc('\n', stream);
   }
   fprintf(stream, "</%s></testcase>\n", fails(group) ? "failure" : "system-out");
}

bool
report_print_junit(const struct report *report, FILE *stream, struct error *error)
{
   const bool has_failed = report->failure.message[0];
   unsigned failures = 0, skipped = 0;

   list_for_each_entry(struct report_group, group, &report->groups, link) {
      failures += fails(group);
      skipped += group->is_suppressed;
   }
   fprintf(stream,
           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
           "<testsuite name=\"weft check\" tests=\"%u\" failures=\"%u\" errors=\"%d\" "
           "skipped=\"%u\">\n",
           list_length(&report->groups) + 1, failures, has_failed, skipped);
   open_case(stream, report, "run");
   if (has_failed) {
      fputs("<error message=\"", stream);
      xml_put_text(stream, report->failure.message);
      fputs("\"/>", stream);
   }
   fputs("</testcase>\n", stream);
   list_for_each_entry(struct report_group, group, &report->groups, link)
      put_case(stream, report, group);
   fputs("</testsuite>\n</testsuites>\n", stream);
   return true;
}
