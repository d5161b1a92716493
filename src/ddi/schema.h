/* SPDX-License-Identifier: MIT */

/* The DDI as data. tools/gen fills these tables from the headers; see weft/annotations.h. */

#pragma once

#include "base/name.h"

struct region;
struct scope;

enum schema_kind {
   SCHEMA_UNSIGNED,
   SCHEMA_SIGNED,
   SCHEMA_FLOAT,
   SCHEMA_ENUM,
   SCHEMA_FLAGS,
   SCHEMA_HANDLE, /* the type's name is the kind of object */
   SCHEMA_BYTES,
   SCHEMA_STRUCT,
   /* These two belong to a process, and are not in traces. */
   SCHEMA_COOKIE, /* a handle of the runtime's */
   SCHEMA_TABLE,
};

struct schema_type {
   const char *name;
   enum schema_kind kind;
   size_t size_B;
   const struct name *names;
   const struct schema_member *members; /* ends with a NULL name */
   const struct schema_table *table;

   /* Of a structure */
   unsigned flags;       /* of all that it holds or points to */
   const uint8_t *order; /* of its members, with each after those that its extent depends on */
   unsigned member_count;
};

enum schema_flag {
   SCHEMA_POINTER = 1 << 0,
   SCHEMA_OUT = 1 << 1,
   SCHEMA_OPTIONAL = 1 << 2,
   SCHEMA_CREATES = 1 << 3,
   SCHEMA_DESTROYS = 1 << 4,
   SCHEMA_SHADER = 1 << 5,
   SCHEMA_INOUT = 1 << 6,
};

/* Finds the extent of a WEFT_MEMORY pointer, from the structure that holds it and the structure
 * that holds or points to that one.
 */
typedef bool schema_memory_rule(struct scope *scope, void *owner, void *outer,
                                struct region *region, struct error *error);

struct schema_member {
   const char *name;
   uint32_t name_id;
   const struct schema_type *type; /* of one element */
   size_t offset_B;
   unsigned flags;

   unsigned length; /* of an array */
   uint64_t (*count)(const void *owner);
   uint64_t (*when)(const void *owner);
   schema_memory_rule *memory;
   const char *size_call;
};

struct schema_call {
   const char *name; /* such as "d3d10.Draw" */
   uint32_t name_id;
   const struct schema_table *table; /* NULL for an entry point */
   unsigned slot;
   const struct schema_type *arguments; /* a structure of the parameters */
   int64_t (*invoke)(void *function, void *arguments);
   bool returns_hresult, returns_nothing;
};

struct schema_table {
   const char *name;
   const struct schema_call *calls;
   unsigned count;
};

extern const struct schema_call schema_calls[]; /* ends with a NULL name */
extern const struct schema_table schema_tables[];

/* HRESULT, with the names of its values. */
extern const struct schema_type schema_result;

#define schema_foreach_member(member, type) \
   for (const struct schema_member *(member) = (type)->members; (member)->name; (member)++)

static inline bool
schema_is_recorded(const struct schema_member *member)
{
   return member->type->kind < SCHEMA_COOKIE;
}

static inline bool
schema_is_list(const struct schema_member *member)
{
   return member->length || (member->count && member->type->kind != SCHEMA_BYTES);
}

/* Whether a call only reads the resource in this member, going by its name. */
bool schema_is_source(const struct schema_member *member);

/* These take names in any letter case, and suggest the nearest when there is none. */
const struct schema_call *schema_find_call(const char *name, struct error *error);
const struct schema_member *schema_find_member(const struct schema_type *type, const char *name,
                                               struct error *error);

/* A number or a handle in memory. A float travels as its bits, and a signed number extended. */
uint64_t schema_load(const struct schema_type *type, const void *address);
void schema_store(const struct schema_type *type, void *address, uint64_t value);

/* Whether a number survives schema_store(). */
bool schema_fits(const struct schema_type *type, uint64_t value);

/* The handle of the device or adapter that a call goes to. */
void *schema_call_target(const struct schema_call *call, const void *arguments);
