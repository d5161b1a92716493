/* SPDX-License-Identifier: MIT */

/* The live objects of a capture or a replay, and what is known about each. */

#pragma once

#include "ddi/facts.h"
#include "util/list.h"
#include "weft/extension.h"
#include "weft/kernel.h"

#define SESSION_RECENT    1024
#define OBJECT_MAX_TABLES 3

/* After Direct3D 9's user slots come its sixteen pixel samplers, and five for vertices. */
#define BOUND_SLOTS (USER_SLOTS + 21)

/* How long a trace's knowledge of mapped memory lasts. */
enum mapping_kind {
   MAPPING_PASSING,  /* until the mapping ends */
   MAPPING_REPEATED, /* from one mapping of the whole subresource to the next */
   MAPPING_RESIDENT, /* the memory has one address, and the program can write at any time */
};

struct mapping {
   struct list_head device_link, resource_link;
   struct object *resource;
   UINT subresource;
   enum mapping_kind kind;
   char *memory;
   struct region region;
   bool read, written, discarded;
   struct contents *contents;
   struct mapping_copy *copy; /* the bridge's */
   void **memory_argument;    /* where the call that maps gives the address */
};

/* A ralloc context. */
struct object {
   /* Direct3D 9's handles mean something only within their device. */
   struct object_key {
      const struct object *device;
      void *handle;
   } key;
   uint64_t id;
   const struct schema_type *kind;
   HANDLE runtime_handle; /* replay */
   struct facts facts;

   struct object *owner;
   struct list_head link, children; /* oldest first */

   /* Adapters and devices */
   struct object_table {
      const struct schema_table *schema;
      void **functions; /* the driver's */
   } tables[OBJECT_MAX_TABLES];
   struct device_state *device;

   /* Resources */
   struct list_head mappings; /* newest first */
   uint64_t allocation_id;    /* capture: of shared memory */
   uint64_t size_B;           /* replay: roughly what the driver allocates */
   struct exported *exported; /* capture */
   struct list_head contents;
   bool only_cpu_writes; /* or a call that names it */
   bool is_dynamic_buffer;

   /* What a view draws into. */
   struct target {
      uint64_t resource_id;
      UINT subresource;
   } target;

   /* Queries */
   bool repeats; /* the same calls give the same result */
};

struct device_state {
   struct list_head mappings; /* of all its resources, newest first */

   struct user_memory user;
   void *reserved[USER_SLOTS]; /* replay: stands in for that memory */

   /* Direct3D 9's buffers and textures */
   uint64_t bound_slots, bound_ids[BOUND_SLOTS];

   struct target colour, depth;

   /* Capture: its resources that have shared memory. */
   struct list_head shared;
   bool has_exported, is_predicated;

   struct weft_kernel *kernel; /* replay */
};

/* A ralloc context. */
struct session {
   struct scope scope; /* first, since the memory rules of pseudo.h get only this */

   struct set *by_handle;
   struct hash_table_u64 *by_id;
   struct object *recent[SESSION_RECENT]; /* by the last bits of their numbers */
   struct list_head adapters;

   /* Indexed like schema_calls, and filled as they come. */
   struct session_rules {
      const struct rule *own;
      const struct facts_rule *facts;
      bool is_simple; /* it needs nothing done before or after */
   } *rules;

   /* The driver's, for each new device, and for each of Direct3D 9. */
   const WEFT_FUNCS *extension;
   const WEFT9_FUNCS *extension9;

   /* Of the call in hand. */
   struct object *target, *created, *destroyed;
   struct mapping *mapped;

   /* What the next OpenResource opens. */
   uint64_t shared_id;

   /* Replay */
   const struct weft_options *options;
   bool is_live; /* the calls are a running program's, which can wait or not as it likes */

   /* Finds the memory and the shape for OpenResource. NULL for those of shared_id. */
   bool (*open_shared)(struct session *session, struct weft_opened_resource *opened,
                       struct error *error);
   HRESULT reported;
   uint64_t resources_B;
};

struct session *session_create(void);
void session_destroy(struct session *session);

/* An object of the target's, or the target itself. Without a target, a device or an adapter. */
struct object *session_find(const struct session *session, const void *handle);
struct object *session_find_id(const struct session *session, uint64_t id);

/* The same, at once, for most objects. */
static inline struct object *
session_find_recent(const struct session *session, uint64_t id)
{
   struct object *object = session->recent[id % SESSION_RECENT];

   return object && object->id == id ? object : NULL;
}

/* The object is the target's, but cannot be found until it is added. Free it with ralloc_free(). */
struct object *object_create(struct session *session, const struct schema_type *kind);
bool object_add(struct session *session, struct object *object);

/* Frees the handle for another object, ahead of object_remove(). */
void object_forget_handle(struct session *session, struct object *object);

/* With its children. */
void object_remove(struct session *session, struct object *object);

/* The driver's function, or NULL if the object's tables lack the call. */
void *object_function(const struct object *object, const struct schema_call *call);

/* By the name that follows the dot. */
const struct schema_call *object_find_call(const struct object *object, const char *name);

/* Adds a mapping of the target's, and leaves it in session->mapped. */
bool mapping_add(struct session *session, struct mapping mapping);

/*
 * An unlock of a Direct3D 9 buffer does not say which of its locks it ends, so the one before this
 * grows to cover both.
 */
void mapping_end(struct session *session, struct mapping *mapping);

/* The age counts back from the subresource's latest mapping. */
struct mapping *mapping_find(const struct session *session, const void *resource, UINT subresource,
                             UINT age);
