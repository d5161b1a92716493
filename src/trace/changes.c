/* SPDX-License-Identifier: MIT */

#include "trace/changes.h"

#include <string.h>

#include "ddi_schema.h"
#include "trace/contents.h"
#include "trace/watch.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

/* A larger read-back is recorded as its hash. */
#define READ_DATA_B 256

/* Changes nearer than a grain are recorded as one, in whole words. */
#define WORD_B        4
#define GRAIN_B       256
#define SEARCH_STEP_B 4096
#define MAX_RECORD_B  (64u << 20)

/* Comparing less than this takes no longer than asking the kernel. */
#define WATCHED_B (64u << 10)

/* Changed bytes that are in the copy, and not yet in the trace. */
struct run {
   struct recorder *recorder;
   struct contents *contents;
   uint64_t start_B, end_B;
};

static void
record_bytes(const struct run *run, uint64_t offset_B, uint64_t size_B)
{
   const struct contents *contents = run->contents;
   HANDLE device = run->recorder->session->target->key.handle;
   HANDLE resource = contents->resource->key.handle;
   const char *data = contents->bytes + offset_B;

   if (contents->kind == MAPPING_RESIDENT) {
      recorder_call(run->recorder, &schema_calls[SCHEMA_CALL_trace_Store],
                    &(struct PFNTRACE_STORE_arguments){device, resource, contents->subresource,
                                                       offset_B, size_B, data},
                    S_OK);
   } else {
      recorder_call(run->recorder, &schema_calls[SCHEMA_CALL_trace_Write],
                    &(struct PFNTRACE_WRITE_arguments){device, resource, contents->subresource, 0,
                                                       offset_B, size_B, data},
                    S_OK);
   }
}

static void
end_run(struct run *run)
{
   for (uint64_t at_B = run->start_B; at_B < run->end_B && !run->contents->unsent;
        at_B += MAX_RECORD_B)
      record_bytes(run, at_B, MIN2(run->end_B - at_B, MAX_RECORD_B));
   run->start_B = run->end_B = 0;
}

/* All else is taken from the copy, since another thread may still be writing. */
static void
take_grain(struct run *run, const char *now, uint64_t offset_B, size_t size_B)
{
   struct contents *contents = run->contents;
   char *before = contents->bytes + offset_B;
   size_t first = 0, last = size_B - 1;

   while (first < last && now[first] == before[first])
      first++;
   while (first < last && now[last] == before[last])
      last--;
   first -= first % WORD_B;
   size_B = MIN2(ALIGN_POT(last + 1, WORD_B), size_B) - first;
   offset_B += first;

   memcpy(before + first, now + first, size_B);
   if (contents->watch)
      memcpy(contents->memory + offset_B, before + first, size_B);

   if (offset_B - run->end_B >= GRAIN_B || !run->end_B) {
      end_run(run);
      run->start_B = offset_B;
   }
   run->end_B = offset_B + size_B;
}

/* The offset is in the copy. */
static void
compare_span(struct run *run, const char *now, uint64_t offset_B, uint64_t size_B)
{
   const char *before = run->contents->bytes + offset_B;

   for (uint64_t step_B = 0; step_B < size_B; step_B += SEARCH_STEP_B) {
      const uint64_t end_B = MIN2(step_B + SEARCH_STEP_B, size_B);

      if (!memcmp(now + step_B, before + step_B, end_B - step_B))
         continue;
      for (uint64_t at_B = step_B; at_B < end_B; at_B += GRAIN_B) {
         const size_t grain_B = MIN2(GRAIN_B, end_B - at_B);

         if (memcmp(now + at_B, before + at_B, grain_B) != 0)
            take_grain(run, now + at_B, offset_B + at_B, grain_B);
      }
   }
}

static void
compare_pages(struct run *run, struct watch *watch)
{
   watch_update(watch, &run->recorder->faults);
   for (size_t i = 0; i < watch->written_count; i++) {
      const size_t offset_B = watch->written[i] * watch->page_B;

      compare_span(run, watch->view + offset_B, offset_B,
                   MIN2(watch->page_B, watch->size_B - offset_B));
   }
}

static void
compare_rows(struct run *run, const struct source_rows *rows)
{
   const struct contents *contents = run->contents;
   const struct shape *shape = &contents->resource->facts.shape;
   const struct region *region = &contents->region;
   uint64_t first = 0, end = region->rows * region->slices;

   if (rows && contents->kind == MAPPING_RESIDENT && region->slices == 1) {
      const unsigned level = rows->of_all_levels ? contents->subresource % shape->levels : 0;

      if (!rows->of_all_levels && rows->subresource != contents->subresource)
         return;

      /* One more on each side, for filters and for the rounding of small levels. */
      first = CLAMP((rows->top >> level) / shape->block.height, 1, end) - 1;
      end = MIN2((rows->bottom >> level) / shape->block.height + 2ull, end);
   }
   for (uint64_t row = first; row < end; row++) {
      compare_span(run, contents->memory + region_row_offset_B(region, row), row * region->row_B,
                   region->row_B);
   }
}

static bool
is_live(const struct contents *contents)
{
   return contents->bytes && (contents->kind == MAPPING_RESIDENT || contents->mapping);
}

static void
record_changes(struct recorder *recorder, struct contents *contents, const struct source_rows *rows)
{
   struct run run = {recorder, contents};

   /* The driver needs what is in a view even when the trace has stopped. */
   if (!is_live(contents) || (!recorder->writer && !contents->watch))
      return;

   if (contents->watch)
      compare_pages(&run, contents->watch);
   else if (contents->unsent)
      region_pack(&contents->region, contents->memory, contents->bytes);
   else
      compare_rows(&run, rows);

   if (contents->unsent) {
      run = (struct run){recorder, contents, 0, region_size_B(&contents->region)};
      contents->unsent = false;
      contents->replayable = true;
   }
   end_run(&run);
   if (contents->watch && list_is_empty(&contents->resource->mappings))
      watch_rest(contents->watch);
}

static void
take_copy(struct contents *contents)
{
   region_pack(&contents->region, contents->memory, contents->bytes);
   if (contents->watch)
      watch_reset(contents->watch);
   contents->stale = false;
}

static bool
allocate_copy(struct recorder *recorder, struct contents *contents)
{
   const uint64_t size_B = contents ? region_size_B(&contents->region) : 0;

   if (contents && !contents->bytes) {
      /* With a heap of the client's, the program is in another process, which no watch can see. */
      if (contents->resource->facts.shape.is_buffer && contents->kind != MAPPING_PASSING &&
          !contents->is_programs && size_B >= WATCHED_B && !weft_get_heap())
         contents->watch = watch_create(contents, size_B);
      contents->bytes = contents->watch ? contents->watch->base : ralloc_size(contents, size_B);

      /* A new watch is zeros, as a new buffer mostly is. Neither then has to be touched. */
      contents->stale = !contents->watch || contents->memory[0] ||
                        memcmp(contents->memory, contents->memory + 1, size_B - 1) != 0;
   }
   if (contents && contents->bytes)
      return true;
   recorder_stop(recorder, "out of memory");
   return false;
}

void
changes_created(struct recorder *recorder, struct object *resource)
{
   list_for_each_entry(struct contents, contents, &resource->contents, link) {
      if (recorder->writer && allocate_copy(recorder, contents))
         take_copy(contents);
   }
}

static void
record_read(struct recorder *recorder, const struct mapping *mapping)
{
   struct PFNTRACE_READ_arguments read = {
      .hDevice = recorder->session->target->key.handle,
      .hResource = mapping->resource->key.handle,
      .Subresource = mapping->subresource,
   };
   char packed[READ_DATA_B];

   if (!recorder->writer)
      return;
   if (region_size_B(&mapping->region) > sizeof(packed)) {
      read.Hash = region_hash(&mapping->region, mapping->memory);
   } else {
      region_pack(&mapping->region, mapping->memory, packed);
      read.pData = packed;
   }
   recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_Read], &read, S_OK);
}

static void
map_resident(struct recorder *recorder, struct mapping *mapping, struct contents *contents)
{
   if (!contents->bytes && recorder->writer && allocate_copy(recorder, contents) && contents->stale)
      take_copy(contents);

   /* Only what the driver has written is worth checking. */
   if (mapping->read && (contents->unread || !mapping->written)) {
      record_changes(recorder, contents, NULL);
      record_read(recorder, mapping);
      contents->unread = false;
   }
   if (contents->watch)
      *mapping->memory_argument = contents->watch->view + (mapping->memory - contents->memory);
}

static void
map_for_writing(struct recorder *recorder, struct mapping *mapping, struct contents *contents)
{
   if (contents && mapping->kind == MAPPING_PASSING) {
      contents->stale = true;
      contents->replayable = false;
   }
   if (!contents || mapping->kind == MAPPING_PASSING) {
      contents = contents_add(mapping->resource, mapping->subresource, mapping->kind,
                              mapping->memory, &mapping->region);
   }

   const bool is_first = contents && !contents->bytes;

   if (!allocate_copy(recorder, contents))
      return;

   /* Replay starts the first discard with zeros too. */
   contents->replayable |= is_first && mapping->discarded && !contents->stale;
   if (mapping->discarded && contents->replayable)
      contents_restore(contents, mapping);
   contents->unsent = mapping->discarded && !contents->replayable;
   contents->memory = mapping->memory;
   contents->region = mapping->region;
   if (contents->stale || contents->unsent)
      take_copy(contents);

   contents->mapping = mapping;
   mapping->contents = contents;
   if (contents->watch)
      *mapping->memory_argument = contents->watch->view;
}

void
changes_mapped(struct recorder *recorder, struct mapping *mapping)
{
   struct contents *contents = contents_find(mapping->resource, mapping->subresource);

   if (mapping->kind == MAPPING_RESIDENT) {
      mapping->contents = contents;
      map_resident(recorder, mapping, contents);
      return;
   }
   if (mapping->read && !mapping->discarded)
      record_read(recorder, mapping);
   if (mapping->written && recorder->writer)
      map_for_writing(recorder, mapping, contents);
}

void
changes_unmapped(struct recorder *recorder, struct mapping *mapping)
{
   struct contents *contents = mapping->contents;

   /* An image in the program's memory waits for the copy that reads it, which names the rows. */
   if (contents &&
       (contents->kind != MAPPING_RESIDENT || contents->resource->facts.shape.is_buffer))
      record_changes(recorder, contents, NULL);
   mapping_end(recorder->session, mapping);
   if (!contents)
      return;

   contents->mapping = NULL;
   if (contents->watch && list_is_empty(&contents->resource->mappings))
      watch_rest(contents->watch);
   if (contents->kind == MAPPING_PASSING)
      contents_remove(contents);
}

void
changes_before_use(struct recorder *recorder, struct object *resource,
                   const struct source_rows *rows)
{
   list_for_each_entry(struct contents, contents, &resource->contents, link)
      record_changes(recorder, contents, rows);
}

void
changes_before_draw(struct recorder *recorder)
{
   const struct device_state *device = recorder->session->target->device;

   /* Direct3D 10 forbids a draw from a mapped buffer, but the driver reads what is there. */
   list_for_each_entry(struct mapping, mapping, &device->mappings, device_link) {
      if (mapping->contents && mapping->kind == MAPPING_REPEATED &&
          mapping->resource->is_dynamic_buffer)
         record_changes(recorder, mapping->contents, NULL);
   }

   u_foreach_bit64(slot, device->bound_slots) {
      const struct object *resource = session_find_id(recorder->session, device->bound_ids[slot]);

      if (!resource)
         continue;

      /* Old programs write after the unlock too, which a large static buffer shows only in a watch.
       */
      list_for_each_entry(struct contents, contents, &resource->contents, link) {
         if (contents->watch || contents->is_programs || contents->region.row_B < WATCHED_B ||
             resource->is_dynamic_buffer || !list_is_empty(&resource->mappings))
            record_changes(recorder, contents, NULL);
      }
   }
}

void
changes_overwritten(struct object *resource)
{
   list_for_each_entry(struct contents, contents, &resource->contents, link) {
      contents->stale = contents->unread = true;
      contents->replayable = false;
      if (is_live(contents))
         take_copy(contents);
   }
}
