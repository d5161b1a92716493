/* SPDX-License-Identifier: MIT */

/* One call of a trace, as either reader gives it. Its shape already agrees with the schema. */

#pragma once

#include <stdio.h>

#include "ddi/schema.h"
#include "weft/wintypes.h"

/* Limits of one call. */
#define CALL_MAX_VALUES  (1u << 20)
#define CALL_MAX_BYTES_B ((uint64_t)1 << 31)

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define CALL_IS_SANITIZED 1
#else
#define CALL_IS_SANITIZED 0
#endif

enum value_kind {
   VALUE_NULL,
   VALUE_NUMBER, /* also a handle's number, and a float's bits */
   VALUE_BYTES,
   VALUE_LIST,
   VALUE_STRUCT,
};

struct value {
   enum value_kind kind;
   const struct schema_member *member; /* the elements of a list have the list's */
   struct value *child, *next;
   uint64_t number; /* or how many bytes or elements there are */

   /* Bytes that are stored apart have no data, only a place in the file. */
   const void *data;
   uint64_t file_offset_B;
};

struct call {
   const struct schema_call *schema;
   uint64_t number;
   uint32_t thread;
   HRESULT result;
   struct value arguments;
   unsigned line, column; /* 0 in a binary trace */

   struct reader *reader;
   void *memory; /* a ralloc context, which lasts until the next call is read */
   struct linear_ctx *small_memory;
   unsigned values;
   uint64_t data_B;
};

/* Frees what the last call held. */
bool call_reset(struct call *call, struct error *error);

/* Zeroed memory, which lasts as long as the call. */
void *call_allocate(struct call *call, uint64_t size_B, struct error *error);

/* Counts data towards the limit of one call, before any of it has to be loaded. */
bool call_count_data(struct call *call, uint64_t size_B, struct error *error);

/* Adds a value at the end of a list of children, and moves the end. */
struct value *call_append(struct call *call, struct value ***end,
                          const struct schema_member *member, struct error *error);

/* A copy of a value's bytes, aligned and followed by eight zeros. */
void *call_load_bytes(struct call *call, const struct value *value, struct error *error);

/* Whether the bytes are the program's words, such as a name. */
bool value_is_text(const struct value *value);

/* Puts the call's number, name and place before the message, and returns false. */
bool call_blame(const struct call *call, struct error *error);

/* Returns NULL for a member that is left out. */
const struct value *value_find(const struct value *structure, const struct schema_member *member);
