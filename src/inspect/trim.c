/* SPDX-License-Identifier: MIT */
/* The new trace is put together as text, in which calls are easily made up, and then converted. */
#include "inspect/trim.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "inspect/contents.h"
#include "inspect/place.h"
#include "inspect/rerun.h"
#include "inspect/trim_plan.h"
#include "trace/contents.h"
#include "trace/format.h"
#include "trace/print.h"
#include "trace/replay.h"
#include "trace/rules.h"
#include "util/ralloc.h"

/* Earlier calls whose effects last, though they are no setting. They stay if their objects do. */
static const char lasting[] = "*.CreateLight *.DestroyLight *.MultiplyTransform *Palette "
                              "*.SetResourceMinLOD *SetName* *.AssignDebugBinary *TileMappings "
                              "*.ResizeTilePool *.QueryBegin *.QueryEnd *.IssueQuery trace.Share";

static const struct rerun_span whole = {0, UINT64_MAX};

struct trimmer {
   const struct trim_plan *plan;
   struct inspector *inspector;
   FILE *text;
   const struct item *resource; /* whose contents are being written */
   struct rerun *rerun;         /* of the part's only draw, or NULL */
   uint64_t calls, resources;
};

/* Empties the slots of objects that are left out. Fails where the call cannot do without one. */
static bool
drop_handles(const struct trimmer *trimmer, struct value *value, bool may_empty)
{
   if (value->member && values_is_handle(value) && value->number &&
       !(value->member->flags & SCHEMA_CREATES) &&
       !trim_plan_needs(trimmer->plan, inspector_find(trimmer->inspector, value->number))) {
      if (!may_empty || !(value->member->flags & SCHEMA_OPTIONAL))
         return false;
      value->number = 0;
   }
   for (struct value *child = value->child; child; child = child->next) {
      if (!drop_handles(trimmer, child, may_empty))
         return false;
   }
   return true;
}

static bool
is_kept(const struct trimmer *trimmer, struct call *call)
{
   const struct inspector *inspector = trimmer->inspector;
   const enum rule_role role = rule_of(replay_session(inspector->replay), call->schema)->role;

   if (inspector->is_skipped || role == RULE_QUESTION || role == RULE_SIZE)
      return false;
   if (call->number >= trimmer->plan->first_call)
      return role != RULE_QUERY_DATA && drop_handles(trimmer, &call->arguments, true);
   if (trim_plan_has(trimmer->plan, call->number))
      return drop_handles(trimmer, &call->arguments, true);
   return name_matches(lasting, call->schema->name) &&
          drop_handles(trimmer, &call->arguments, false);
}

static void
start_call(struct trimmer *trimmer, const char *family, const char *name)
{
   const struct item *resource = trimmer->resource;

   trimmer->calls++;
   fprintf(trimmer->text, "%.*s.%s(hDevice = @%" PRIu64 ", %shResource = @%" PRIu64 ", ",
           (int)strcspn(family, "."), family, name, resource->owner->id,
           name_matches("Lock Unlock", name) ? "pData = {" : "", resource->id);
}

/* Of each row, the bytes outside the span become zeros, which take no room. */
static void
end_with_data(const struct trimmer *trimmer, const struct weft_access *part, struct rerun_span span)
{
   static const char digits[] = "0123456789abcdef";
   const uint64_t rows = (uint64_t)part->rows * part->depth;

   fprintf(trimmer->text, "Size = %" PRIu64 ", pData = <", rows * part->row_B);
   for (uint64_t row = 0; row < rows; row++) {
      const uint8_t *bytes = contents_row(part, row);

      for (size_t i = 0; i < part->row_B; i++) {
         const uint8_t byte = i >= span.start && i < span.end ? bytes[i] : 0;

         putc_unlocked(digits[byte >> 4], trimmer->text);
         putc_unlocked(digits[byte & 15], trimmer->text);
      }
   }
   fputs(">)\n", trimmer->text);
}

static bool
write_part(void *user, const struct weft_access *part)
{
   struct trimmer *trimmer = user;
   const bool is_thinned =
      trimmer->rerun && trim_plan_thins(trimmer->plan, trimmer->resource->created);

   start_call(trimmer, "trace", "Restore");
   fprintf(trimmer->text, "Level = %u, Layer = %u, Sample = %u, Plane = %u, ", part->level,
           part->layer, part->sample, part->plane);
   end_with_data(trimmer, part, is_thinned ? rerun_fetched(trimmer->rerun, part->data) : whole);
   return true;
}

/*
 * Later writes to a discarded mapping are only what has changed since earlier ones, and those to a
 * buffer of Direct3D 9 need it to have been locked.
 */
static void
write_mapping(struct trimmer *trimmer, const struct contents *contents)
{
   const struct item *resource = trimmer->resource;
   const char *family = resource->creation->name;
   const bool is_d3d9 = inspector_is_d3d9(resource->owner);
   const bool is_repeated = contents->kind == MAPPING_REPEATED && contents->bytes;
   const unsigned subresource = contents->subresource;

   if (!is_repeated && (contents->is_programs || !is_d3d9))
      return;
   start_call(trimmer, family, is_d3d9 ? "Lock" : "DynamicResourceMapDiscard");
   if (is_d3d9)
      fprintf(trimmer->text, "SubResourceIndex = %u, Flags = %s})\n", subresource,
              is_repeated ? "Discard" : "0");
   else
      fprintf(trimmer->text, "Subresource = %u, DDIMap = D3D10_DDI_MAP_WRITE_DISCARD)\n",
              subresource);
   if (is_repeated) {
      start_call(trimmer, "trace", "Write");
      fprintf(trimmer->text, "Subresource = %u, ", subresource);
      end_with_data(trimmer,
                    &(struct weft_access){.data = (const BYTE *)contents->bytes,
                                          .depth = 1,
                                          .row_B = region_size_B(&contents->region),
                                          .rows = 1},
                    whole);
   }
   start_call(trimmer, family, is_d3d9 ? "Unlock" : "DynamicResourceUnmap");
   fprintf(trimmer->text, is_d3d9 ? "SubResourceIndex = %u})\n" : "Subresource = %u)\n",
           subresource);
}

static bool
write_contents(struct trimmer *trimmer, const struct list_head *items, struct error *error)
{
   const struct inspector *inspector = trimmer->inspector;

   list_for_each_entry(struct item, item, items, link) {
      if (!trim_plan_needs(trimmer->plan, item))
         continue;
      if (!write_contents(trimmer, &item->children, error))
         return false;
      if (!item->extent.levels ||
          (item->written == item->created && !item->extent.is_shared &&
           !trim_plan_thins(trimmer->plan, item->created)) ||
          trim_plan_clears(trimmer->plan, item))
         continue;

      const struct object *object = session_find_id(replay_session(inspector->replay), item->id);
      trimmer->resource = item;
      trimmer->resources++;
      if (object && !item->mappings && trimmer->plan->first_call != trimmer->plan->last_call) {
         list_for_each_entry(struct contents, contents, &object->contents, link)
            write_mapping(trimmer, contents);
      }
      if (!contents_visit(inspector, item, write_part, trimmer, error))
         return false;
   }
   return true;
}

struct outcome {
   const struct inspector *inspector;
   uint64_t hash;
   struct error *error;
   bool has_failed;
};

static void
hash_view(void *user, const struct view *view)
{
   struct outcome *outcome = user;
   uint64_t hash = 0;

   outcome->has_failed |= !contents_hash(outcome->inspector, view->resource, &hash, outcome->error);
   outcome->hash = outcome->hash * 31 + hash;
}

/* Of all that the call in hand has written or presented. */
static bool
hash_outcome(const struct inspector *inspector, uint64_t *hash, struct error *error)
{
   struct outcome outcome = {inspector, 0, error};
   struct error ignored;
   struct view view;

   inspector_visit_written(inspector, hash_view, &outcome);
   if (inspector->role == ROLE_PRESENT &&
       place_find(inspector, &(struct place_request){0}, &view, &ignored))
      hash_view(&outcome, &view);
   *hash = outcome.hash;
   return !outcome.has_failed;
}

static bool
write_start(struct trimmer *trimmer, struct error *error)
{
   struct inspector *inspector = trimmer->inspector;
   struct error ignored;

   if (inspector->role == ROLE_DRAW && trimmer->plan->first_call == trimmer->plan->last_call)
      trimmer->rerun = rerun_create(inspector, false, &ignored);

   const bool is_written = write_contents(trimmer, &inspector->adapters, error);
   ralloc_free(trimmer->rerun);
   return is_written;
}

/* A thinned buffer is created with zeros, since it is restored later. */
static bool
drop_initial_data(const struct trimmer *trimmer, struct value *value, struct error *error)
{
   if (value->kind == VALUE_BYTES) {
      value->data = call_allocate(trimmer->inspector->call, value->number, error);
      return value->data;
   }
   for (struct value *child = value->child; child; child = child->next) {
      if (!drop_initial_data(trimmer, child, error))
         return false;
   }
   return true;
}

static bool
write_text(struct trimmer *trimmer, uint64_t *hash, struct error *error)
{
   struct inspector *inspector = trimmer->inspector;

   fprintf(trimmer->text, FORMAT_TEXT_MAGIC " %d\n", FORMAT_VERSION);
   for (uint64_t number = 0; number <= trimmer->plan->last_call; number++) {
      if (!inspector_seek(inspector, number, error) ||
          (number == trimmer->plan->first_call && !write_start(trimmer, error)))
         return false;

      /* What a call destroys is known before it, and its arguments may be changed only after it. */
      const bool destroys = inspector->call->schema->arguments->flags & SCHEMA_DESTROYS;
      bool keeps = destroys && is_kept(trimmer, inspector->call);
      if (!inspector_make(inspector, error))
         return false;
      keeps = destroys ? keeps : is_kept(trimmer, inspector->call);
      trimmer->calls += keeps;
      if (trim_plan_thins(trimmer->plan, number) &&
          !drop_initial_data(trimmer, &inspector->call->arguments, error))
         return false;
      if (keeps && !print_call(trimmer->text, inspector->call, true, error))
         return false;
   }
   return hash_outcome(inspector, hash, error) &&
          ((!fflush(trimmer->text) && !ferror(trimmer->text)) ||
           error_set(error, "a temporary file: %s", strerror(errno)));
}

static bool
check(const char *path, uint64_t last_call, uint64_t expected, struct error *error)
{
   struct inspector *inspector = inspector_open(path, true, error);
   uint64_t hash = 0;
   const bool is_replayed = inspector && inspector_seek(inspector, last_call, error) &&
                            inspector_make(inspector, error) &&
                            hash_outcome(inspector, &hash, error);

   inspector_close(inspector);
   if (!is_replayed)
      return error_prefix(error, "that part does not replay alone");
   return hash == expected || error_set(error, "that part does not draw the same each time");
}

static bool
convert(const char *text_path, const char *path, struct error *error)
{
   struct reader *reader = reader_open(text_path, error);
   struct file_output output;
   bool is_written = reader && file_output_open(&output, path, error);

   if (is_written && revise_to_binary(reader, output.stream, error)) {
      is_written = file_output_commit(&output, error);
   } else if (is_written) {
      file_output_discard(&output);
      is_written = error_prefix(error, "%s", path);
   }
   reader_close(reader);
   return is_written;
}

/* The flag says that it failed only because the result is not the same. */
static bool
attempt(const char *path, const struct trim_plan *plan, const char *output, json_object *model,
        bool *differs, struct error *error)
{
   struct trimmer trimmer = {plan, inspector_open(path, true, error)};
   char text_path[32] = "";
   uint64_t hash = 0;

   trimmer.text = trimmer.inspector ? tmpfile() : NULL;
   if (trimmer.text)
      snprintf(text_path, sizeof(text_path), "/proc/self/fd/%d", fileno(trimmer.text));
   else if (trimmer.inspector)
      error_set(error, "a temporary file: %s", strerror(errno));

   bool is_good = trimmer.text && write_text(&trimmer, &hash, error);
   inspector_close(trimmer.inspector);
   if (is_good && !check(text_path, trimmer.calls - 1, hash, error)) {
      is_good = false;
      *differs = !error->no_memory;
   }
   is_good = is_good && convert(text_path, output, error);
   if (is_good) {
      model_string(model, "saved", output);
      model_integer(model, "frame", (int64_t)plan->frame);
      model_integer(model, "first_call", (int64_t)plan->first_call);
      model_integer(model, "last_call", (int64_t)plan->last_call);
      model_integer(model, "calls", (int64_t)trimmer.calls);
      model_integer(model, "restored_resources", (int64_t)trimmer.resources);
   }
   if (trimmer.text)
      fclose(trimmer.text);
   return is_good;
}

bool
trim_trace(const char *path, struct moment moment, const char *output, json_object *model,
           struct error *error)
{
   for (enum trim_effort effort = TRIM_LEAST;; effort++) {
      struct trim_plan *plan = trim_plan_create(path, moment, effort, error);
      bool differs = false;
      const bool is_good = plan && attempt(path, plan, output, model, &differs, error);

      ralloc_free(plan);
      if (is_good && effort >= TRIM_FROM_FRAME)
         model_string(model, "note",
                      "earlier calls are kept, for a predicate, counter, stream output or patch");
      if (!differs || effort == TRIM_FROM_START)
         return is_good;
   }
}
