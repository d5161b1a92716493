/* SPDX-License-Identifier: MIT */

#include "command/check/trace.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "command/check/sources.h"
#include "command/wine/process.h"
#include "trace/rules.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "weft/d3d11umddi.h"
#include "weft/d3dumddi.h"

/* A view with no name of its own goes by its resource's. */
struct tracer_label
tracer_label(const struct tracer *tracer, const struct item *item)
{
   const struct item *resource = inspector_view(tracer->inspector, (struct item *)item).resource;
   const bool borrows = !item->name && resource && resource->name;
   const char *name = borrows ? resource->name : item->name;
   const char *kind = item != resource ? item->kind : item->extent.is_buffer ? "buffer" : "texture";
   struct tracer_label label;

   snprintf(label.text, sizeof(label.text), "%s @%" PRIu64 "%s%.200s%s", kind, item->id,
            borrows ? " of \""
            : name  ? " \""
                    : "",
            name ?: "", name ? "\"" : "");
   for (size_t i = 0; i < strlen(kind); i++)
      label.text[i] = kind[i] == '_' ? ' ' : kind[i];
   return label;
}

void
tracer_add(struct tracer *tracer, struct finding finding, const struct item *item)
{
   const struct call *call = tracer->inspector->call;
   const struct tracer_label label = item ? tracer_label(tracer, item) : (struct tracer_label){0};
   const char *dot = strchr(call->schema->name, '.');

   finding.call = dot ? dot + 1 : call->schema->name;
   finding.object = label.text;
   tracer->findings += finding.severity <= FINDING_ERROR;
   tracer->has_failed |= !report_add(tracer->report, &finding, call->number, tracer->error);
}

void *
tracer_facts(struct tracer *tracer, struct item *item, size_t size_B, bool *is_new)
{
   /* A trace may bind one API's shader on the other's device. */
   const uint64_t key = 2 * item->created + inspector_is_d3d9(tracer->inspector->device);
   void *facts = _mesa_hash_table_u64_search(tracer->facts, key);

   *is_new = !facts;
   if (facts)
      return facts;
   facts = rzalloc_size(item, size_B);
   if (facts)
      _mesa_hash_table_u64_insert(tracer->facts, key, facts);
   else
      tracer->has_failed = !error_no_memory(tracer->error);
   return facts;
}

/* What the driver has refused, unless the checks have said why already. */
static void
add_failure(struct tracer *tracer, const char *text)
{
   struct finding finding = identifier_call_failed;

   finding.text = text;
   if (!tracer->findings)
      tracer_add(tracer, finding, NULL);
}

static bool
is_mistake(const struct call *call)
{
   return FAILED(call->result) && call->result != D3DDDIERR_WASSTILLDRAWING &&
          call->result != DXGI_DDI_ERR_WASSTILLDRAWING &&
          rules_find(call->schema).own->role != RULE_QUESTION;
}

/* The inspector gives no role to a call that failed. */
static enum role
role_of(const struct inspector *inspector)
{
   const char *name = inspector->call->schema->name;

   if (!inspector->is_skipped)
      return inspector->role;
   return name_matches("*.Draw*", name)       ? ROLE_DRAW
          : name_matches("*.Dispatch*", name) ? ROLE_DISPATCH
                                              : ROLE_NONE;
}

static bool
check_call(struct tracer *tracer, const char *folder)
{
   struct inspector *inspector = tracer->inspector;
   const struct call *call = inspector->call;
   struct error fault = {0};

   tracer->findings = 0;
   tracer->report->devices += !inspector->device && !inspector->is_skipped &&
                              name_matches("*.CreateDevice", call->schema->name);
   if (inspector->device)
      (inspector_is_d3d9(inspector->device) ? tracer_check_d3d9
                                            : tracer_check_d3d10)(tracer, role_of(inspector));
   if (is_mistake(call)) {
      error_set(&fault, "the driver refused it with %#x when it was captured", call->result);
      add_failure(tracer, fault.message);
   }
   if (!inspector_make(inspector, &fault)) {
      if (!inspector->replay || fault.no_memory) {
         *tracer->error = fault;
         return false;
      }
      add_failure(tracer, fault.message);
   }

   /* The sanitizer has published what it found by the time that a call returns. */
   return !tracer->has_failed &&
          (!inspector->replay || !inspector->role ||
           logs_collect(tracer->report, folder, call->number, tracer->error));
}

static bool
check_calls(struct tracer *tracer, const char *folder)
{
   struct inspector *inspector = tracer->inspector;

   tracer->facts = _mesa_hash_table_u64_create(inspector);
   tracer->user_memory = _mesa_hash_table_u64_create(inspector);
   if (!tracer->facts || !tracer->user_memory)
      return error_no_memory(tracer->error);

   while (!process_caught_signal()) {
      if (!inspector_next(inspector, tracer->error))
         return false;
      if (!inspector->call) {
         tracer->report->is_cut = inspector->reader->cut;
         return true;
      }
      if (!check_call(tracer, folder))
         return false;
   }
   tracer->report->status = 128 + process_caught_signal();
   error_set(&tracer->report->failure, "stopped by SIG%s", sigabbrev_np(process_caught_signal()));
   return true;
}

bool
trace_check(struct report *report, const char *path, const char *folder, struct error *error)
{
   struct tracer tracer = {inspector_open(path, report->is_strict, error), report, error};

   if (!tracer.inspector && !access(path, X_OK))
      return error_set(error, "%s is no trace; to run it, put -- before it", path);

   const bool is_checked = tracer.inspector && check_calls(&tracer, folder);

   inspector_close(tracer.inspector);
   if (!is_checked)
      return error_prefix(error, "%s", path);
   if (!report->devices && !report->status)
      error_set(&report->failure, "%s creates no device, so there is nothing to check", path);
   return logs_collect(report, folder, REPORT_NO_CALL, error);
}
