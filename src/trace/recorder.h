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
   uint32_t run;    /* 0 until the first start; a forked child keeps its parent's */
   bool exiting;    /* any call may be the last */
   uint64_t faults; /* for watch_update(), within one call */
};

/* A failure, here or later, is reported on standard error and stops only the recording. */
void recorder_start(struct recorder *recorder);
void recorder_stop(struct recorder *recorder, const char *cause);

void recorder_call(struct recorder *recorder, const struct schema_call *call, void *arguments,
                   HRESULT result);

/* Marks the trace as whole, until another call follows. */
void recorder_end(struct recorder *recorder);

void recorder_user_memory(struct recorder *recorder, const struct user_range ranges[USER_SLOTS]);

/* Notes the new resource's shared memory, and records which other resource has it, if one does. */
bool recorder_share(struct recorder *recorder, uint64_t allocation_id);
