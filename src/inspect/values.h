/* SPDX-License-Identifier: MIT */
/*
 * A call's arguments by the names of their members, which all versions of a table share. Each
 * function takes NULL, and treats what is left out as zero.
 */
#pragma once

#include "trace/call.h"

/* The first member with one of the names, which are parted by spaces, at any depth. */
const struct value *values_find(const struct value *structure, const char *names);
const struct value *values_element(const struct value *list, uint64_t index);

static inline uint64_t
values_get(const struct value *value)
{
   return value && value->kind == VALUE_NUMBER ? value->number : 0;
}

static inline uint32_t
values_number(const struct value *structure, const char *names)
{
   return (uint32_t)values_get(values_find(structure, names));
}

static inline uint64_t
values_handle(const struct value *structure, const char *names)
{
   return values_get(values_find(structure, names));
}

static inline bool
values_is_handle(const struct value *value)
{
   return value->kind == VALUE_NUMBER && value->member->type->kind == SCHEMA_HANDLE;
}

/* Stores a number, a list or a structure that has no pointer as C lays it out, as far as it fits.
 */
void values_store(const struct value *value, void *address, size_t size_B);

/* A copy that outlasts the call, in one block to free(). Of data it has only the size. */
struct value *values_copy(const struct value *value);
