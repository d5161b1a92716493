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

#include "base/file.h"
#include "ddi_schema.h"
#include "message/message.h"
#include "trace/encode.h"
#include "util/ralloc.h"

/* Returns the emptied file, or -1. It is taken if it is in use, or was written in this same run. */
static int
claim_file(const char *path, uint32_t run, bool *taken)
{
   int fd = file_move_past_standard(open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666));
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
   bool taken = true;

   if (run_text)
      recorder->run = strtoul(run_text, NULL, 10);
   else if (!recorder->run && getrandom(&recorder->run, sizeof(recorder->run), 0) < 0)
      recorder->run = getpid();

   /* The later processes of a run write FILE.2, FILE.3 and so on. */
   for (unsigned number = 1; taken; number++) {
      recorder->path = number == 1 ? ralloc_strdup(recorder->session, path)
                                   : ralloc_asprintf(recorder->session, "%s.%u", path, number);
      if (!recorder->path)
         break;
      recorder->fd = claim_file(recorder->path, recorder->run, &taken);
   }

   const bool opened = recorder->path && recorder->fd >= 0;

   recorder->writer =
      opened ? writer_create(recorder->fd, FORMAT_VERSION, recorder->run, true) : NULL;
   if (recorder->writer)
      return;
   message_send(MESSAGE_CAPTURE_FAILED, NULL, "%s: %s; nothing is captured", path, strerror(errno));
   if (opened)
      close(recorder->fd);
}

void
recorder_stop(struct recorder *recorder, const char *cause)
{
   if (!recorder->writer)
      return;
   if (cause)
      message_send(MESSAGE_CAPTURE_FAILED, NULL, "%s: %s; the trace stops here", recorder->path,
                   cause);
   writer_destroy(recorder->writer);
   recorder->writer = NULL;
   close(recorder->fd);
}

static void
commit(struct recorder *recorder, enum format_chunk_kind kind)
{
   if (!recorder->writer)
      return;
   writer_commit(recorder->writer, kind);
   if (writer_failure(recorder->writer))
      recorder_stop(recorder, writer_failure(recorder->writer));
}

void
recorder_end(struct recorder *recorder)
{
   commit(recorder, FORMAT_CHUNK_END);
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
   commit(recorder, recorder->exiting ? FORMAT_CHUNK_END
                    : ends_frame      ? FORMAT_CHUNK_FRAME
                                      : FORMAT_CHUNK_CALLS);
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
         device->device->user.slots[slot].memory + range->offset_B};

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

bool
recorder_share(struct recorder *recorder, uint64_t allocation_id)
{
   struct session *session = recorder->session;
   struct object *opener = session->target, *created = session->created;
   const struct object *shared = find_sharer(&session->adapters, allocation_id);

   created->allocation_id = allocation_id;
   if (!shared)
      return false;

   struct PFNTRACE_SHARE_arguments share = {shared->owner->key.handle, shared->key.handle};

   session->shared_id = shared->id;
   session->target = shared->owner;
   session->created = NULL;
   recorder_call(recorder, &schema_calls[SCHEMA_CALL_trace_Share], &share, S_OK);
   session->target = opener;
   session->created = created;
   return true;
}
