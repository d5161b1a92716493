/* SPDX-License-Identifier: MIT */

/* The capture layer's file, and the records that are not calls. The caller holds the layer's lock.
 */

#pragma once

#include "trace/rules.h"
#include "trace/writer.h"

struct recorder {
   struct session *session;
   struct writer *writer; /* NULL once recording has stopped */
   char *path;
   int fd;
};

/* A failure, here or later, is reported on standard error and stops only the recording. */
void recorder_start(struct recorder *recorder);
void recorder_stop(struct recorder *recorder, const char *cause);

void recorder_call(struct recorder *recorder, const struct schema_call *call, void *arguments,
                   HRESULT result);

/* Writes out the calls so far. */
void recorder_flush(struct recorder *recorder, enum format_chunk_kind kind);

/* Calls follow the end of the trace, so that it is no longer whole. */
void recorder_resume(struct recorder *recorder);

/* What a new mapping holds, and what the program has changed in one since the last look. */
void recorder_mapped(struct recorder *recorder, struct mapping *mapping);
void recorder_changes(struct recorder *recorder, struct mapping *mapping);

/* Records the last changes, and ends the mapping. */
void recorder_unmapped(struct recorder *recorder, struct mapping *mapping);

/* Something other than a mapping may write to the object. */
void recorder_forget_contents(struct object *object);

void recorder_user_memory(struct recorder *recorder, const struct user_range ranges[USER_SLOTS]);

/* Notes the new resource's shared memory, and records which other resource has it already. */
void recorder_share(struct recorder *recorder, uint64_t allocation_id);
