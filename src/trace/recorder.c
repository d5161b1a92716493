/* SPDX-License-Identifier: MIT */

#include "trace/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ddi_schema.h"
#include "trace/encode.h"
#include "util/ralloc.h"

/* A larger read-back is recorded as its hash. */
#define READ_DATA_B 256

/* Changes nearer than this are recorded as one. */
#define CHANGE_GRAIN_B 256
#define SEARCH_STEP_B  4096

/* Returns the emptied file, or -1. It is taken if it is in use, or was written in this same run. */
static int
claim_file(const char *path, uint32_t run, bool *taken)
{
   int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
   struct format_header header;
   struct stat status;

   *taken = false;
   if (fd < 0 || fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
      return fd;

   *taken = (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
            (pread(fd, &header, sizeof(header), 0) == sizeof(header) && header.run == run);
   if (!*taken && ftruncate(fd, 0) == 0)
      return fd;
   close(fd);
   return -1;
}

void
recorder_start(struct recorder *recorder)
{
   const char *path = getenv("WEFT_TRACE"), *run_text = getenv("WEFT_TRACE_RUN");
   uint32_t run = run_text ? strtoul(run_text, NULL, 10) : 0;
   bool taken = true;

   if (!run_text && getrandom(&run, sizeof(run), 0) < 0)
      run = getpid();

   /* The later processes of a run write FILE.2, FILE.3 and so on. */
   for (unsigned number = 1; taken; number++) {
      recorder->path = number == 1 ? ralloc_strdup(recorder->session, path)
                                   : ralloc_asprintf(recorder->session, "%s.%u", path, number);
      if (!recorder->path)
         break;
      recorder->fd = claim_file(recorder->path, run, &taken);
   }

   const bool opened = recorder->path && recorder->fd >= 0;

   recorder->writer = opened ? writer_create(recorder->fd, run) : NULL;
   if (recorder->writer)
      return;
   fprintf(stderr, "weft: %s: %s; nothing is captured\n", path, strerror(errno));
   if (opened)
      close(recorder->fd);
}

void
recorder_stop(struct recorder *recorder, const char *cause)
{
   if (!recorder->writer)
      return;
   if (cause)
      fprintf(stderr, "weft: %s: %s; the trace stops here\n", recorder->path, cause);
   writer_destroy(recorder->writer);
   recorder->writer = NULL;
   close(recorder->fd);
}

void
recorder_flush(struct recorder *recorder, enum format_chunk_kind kind)
{
   if (!recorder->writer)
      return;
   writer_commit(recorder->writer, kind);
   if (writer_failure(recorder->writer))
      recorder_stop(recorder, writer_failure(recorder->writer));
}

void
recorder_resume(struct recorder *recorder)
{
   if (recorder->writer)
      writer_chunk(recorder->writer, FORMAT_CHUNK_CALLS, "", 0);
}

void
recorder_call(struct recorder *recorder, const struct schema_call *call, void *arguments,
              HRESULT result)
{
   static _Thread_local uint32_t thread_from_1;
   static uint32_t threads;

   if (!recorder->writer)
      return;
   if (!thread_from_1)
      thread_from_1 = ++threads;

   bool ends_frame = rule_of(recorder->session, call)->role == RULE_PRESENT;

   encode_call(recorder->writer, recorder->session, call, arguments, thread_from_1 - 1, result);
   recorder_flush(recorder, ends_frame ? FORMAT_CHUNK_FRAME : FORMAT_CHUNK_CALLS);
}

void
recorder_forget_contents(struct object *object)
{
   if (object) {
      ralloc_free(object->contents);
      object->contents = NULL;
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

   if (region_size_B(&mapping->region) > sizeof(packed)) {
      read.Hash = region_hash(&mapping->region, mapping->memory);
   } else {
      region_pack(&mapping->region, mapping->memory, packed);
      read.pData = packed;
   }
   recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_Read], &read, S_OK);
}

void
recorder_mapped(struct recorder *recorder, struct mapping *mapping)
{
   uint64_t size_B = region_size_B(&mapping->region);

   if (mapping->appends && mapping->resource->contents) {
      ralloc_steal(mapping, mapping->resource->contents);
      mapping->snapshot = mapping->resource->contents;
      mapping->resource->contents = NULL;
   }
   recorder_forget_contents(mapping->resource);
   if (!recorder->writer || mapping->discarded)
      return;

   if (!mapping->snapshot && mapping->written) {
      mapping->snapshot = ralloc_size(mapping, size_B);
      if (!mapping->snapshot) {
         recorder_stop(recorder, "out of memory");
         return;
      }
      region_pack(&mapping->region, mapping->memory, mapping->snapshot);
   }
   if (mapping->read)
      record_read(recorder, mapping);
}

static void
record_write(struct recorder *recorder, const struct mapping *mapping, const char *now,
             uint64_t start_B, uint64_t end_B)
{
   struct PFNTRACE_WRITE_arguments write = {
      .hDevice = recorder->session->target->key.handle,
      .hResource = mapping->resource->key.handle,
      .Subresource = mapping->subresource,
      .Offset = start_B,
      .Size = end_B - start_B,
      .pData = now + start_B,
   };

   while (mapping_find(recorder->session, write.hResource, write.Subresource, write.Mapping) !=
          mapping)
      write.Mapping++;
   recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_Write], &write, S_OK);
}

/* Moves on by grains for as long as they are the same, or for as long as they differ. */
static uint64_t
skip_grains(const char *a, const char *b, uint64_t offset_B, uint64_t size_B, bool same)
{
   while (same && size_B - offset_B > SEARCH_STEP_B &&
          !memcmp(a + offset_B, b + offset_B, SEARCH_STEP_B))
      offset_B += SEARCH_STEP_B;
   while (offset_B < size_B &&
          !memcmp(a + offset_B, b + offset_B, MIN2(CHANGE_GRAIN_B, size_B - offset_B)) == same)
      offset_B += CHANGE_GRAIN_B;
   return MIN2(offset_B, size_B);
}

void
recorder_changes(struct recorder *recorder, struct mapping *mapping)
{
   uint64_t size_B = region_size_B(&mapping->region);
   char *before = mapping->snapshot;
   void *copy;

   if (!recorder->writer || !mapping->written || !size_B)
      return;

   const char *now = encode_packed(recorder->writer, &mapping->region, mapping->memory, &copy);

   /* What a discarded resource held is undefined, so nothing of it can be taken as known. */
   if (now && !before)
      record_write(recorder, mapping, now, 0, size_B);

   for (uint64_t start_B, end_B = 0;
        now && before && (start_B = skip_grains(now, before, end_B, size_B, true)) < size_B;) {
      end_B = skip_grains(now, before, start_B, size_B, false);
      memcpy(before + start_B, now + start_B, end_B - start_B);
      record_write(recorder, mapping, now, start_B, end_B);
   }
   free(copy);
}

void
recorder_unmapped(struct recorder *recorder, struct mapping *mapping)
{
   struct object *resource = mapping->resource;
   struct mapping *older =
      mapping_find(recorder->session, resource->key.handle, mapping->subresource, 1);

   recorder_changes(recorder, mapping);
   if (older) {
      recorder_changes(recorder, older);
   } else if (mapping->appends && mapping->written) {
      /* More is likely to be appended, and then need not begin with a copy of the whole buffer. */
      ralloc_steal(resource, mapping->snapshot);
      resource->contents = mapping->snapshot;
   }
   older = mapping_end(recorder->session, mapping);
   if (older)
      recorder_mapped(recorder, older);
}

void
recorder_user_memory(struct recorder *recorder, const struct user_range ranges[USER_SLOTS])
{
   const struct object *device = recorder->session->target;

   for (UINT slot = 0; slot < USER_SLOTS; slot++) {
      const struct user_range *range = &ranges[slot];

      if (!range->size_B || !user_range_is_valid(range))
         continue;

      struct PFNTRACE_USERMEMORY_arguments memory = {
         device->key.handle, slot, range->offset_B, range->size_B,
         device->device->user[slot].memory + range->offset_B};

      recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_UserMemory], &memory, S_OK);
   }
}

static struct object *
find_sharer(struct list_head *objects, uint64_t allocation_id)
{
   list_for_each_entry(struct object, object, objects, link) {
      struct object *found = object->allocation_id == allocation_id
                                ? object
                                : find_sharer(&object->children, allocation_id);

      if (found)
         return found;
   }
   return NULL;
}

void
recorder_share(struct recorder *recorder, uint64_t allocation_id)
{
   struct session *session = recorder->session;
   struct object *opener = session->target, *created = session->created;
   const struct object *shared = find_sharer(&session->adapters, allocation_id);

   created->allocation_id = allocation_id;
   if (!shared)
      return;

   struct PFNTRACE_SHARE_arguments share = {shared->owner->key.handle, shared->key.handle};

   session->shared_id = shared->id;
   session->target = shared->owner;
   session->created = NULL;
   recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_Share], &share, S_OK);
   session->target = opener;
   session->created = created;
}
