/* SPDX-License-Identifier: MIT */

/* What stands in the program for the driver's objects. A proxy's address is the object's handle. */

#pragma once

#include "bridge/program/process.h"

/* Of an adapter, and of all that descends from it. The channel's lock guards the rest. */
struct connection {
   struct scope scope; /* first, for its functions */
   struct channel channel;
   struct process *process;
   uint64_t last_id;

   struct user_memory user;
   bool has_gamma;

   struct open_mapping *mappings; /* oldest first */
   size_t mapping_count, mapping_room;
   unsigned live_mappings; /* of buffers that a draw may read meanwhile */
};

/* A Direct3D 9 image in the program's own memory, which the driver sees in a block of the heap. */
struct mirror {
   void *original, *copy;
   size_t size_B;
   struct bridge_place place;
};

struct proxy {
   uint64_t id;
   struct connection *connection;
   struct facts facts;
   bool owns_memory; /* or it lies in the runtime's private memory */

   /* Resources */
   HANDLE runtime_handle;
   LIST_ENTRY(proxy) link;
   struct mirror mirror;

   /* Buffers: what lets the next mapping do without an answer; see mapping.c. */
   struct bridge_place place;
   UINT row_pitch_B, slice_pitch_B;
   char *shadow;
   bool shadow_is_current;
};

/* Any thread may call these. A resource can be found from when it is added until it is released. */
void proxy_add_resource(struct proxy *resource);
struct proxy *proxy_find_resource(HANDLE runtime_handle);

/* The caller holds the lock. */
void proxy_release(struct proxy *proxy);

/* Zeroed memory in the heap, until it is freed or the connection ends. The caller holds the lock.
 */
bool connection_allocate(struct connection *connection, uint64_t size_B,
                         struct bridge_place *place);
void connection_free(struct connection *connection, const struct bridge_place *place);

/* NULL on failure, with the last error set. */
struct connection *connection_create(void);
void connection_destroy(struct connection *connection);
