/* SPDX-License-Identifier: MIT */

/* Memory that a program writes for the driver, and the trace's own copy of it. */

#pragma once

#include "trace/session.h"

/* A ralloc context, and a child of its resource. */
struct contents {
   struct list_head link;
   struct object *resource;
   UINT subresource;

   /* Where the driver has it, or last had it. */
   char *memory;
   struct region region;
   enum mapping_kind kind;

   /* Packed. Capture compares with them, and replay starts a discarded mapping with them. */
   char *bytes;

   /* Capture */
   struct watch *watch;     /* then the program writes to its view, and the bytes are its base */
   struct mapping *mapping; /* the open one, unless the memory is resident */
   bool is_programs;        /* the memory is the program's own */
   bool stale;              /* the driver may have written since the bytes were taken */
   bool replayable;         /* replay has the same bytes */
   bool unsent;             /* none of them is in the trace yet */
   bool unread;             /* the driver has written what no read-back has checked */
};

/* Passes over those that last for one mapping. */
struct contents *contents_find(const struct object *resource, UINT subresource);

struct contents *contents_add(struct object *resource, UINT subresource, enum mapping_kind kind,
                              void *memory, const struct region *region);
void contents_remove(struct contents *contents);

/* Makes a discarded mapping hold the bytes, wherever the driver has put it. */
void contents_restore(const struct contents *contents, const struct mapping *mapping);

/* The XXH64 of the packed bytes, without a copy of them. */
uint64_t region_hash(const struct region *region, const void *memory);
