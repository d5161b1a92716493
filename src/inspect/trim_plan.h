/* SPDX-License-Identifier: MIT */
/* Which calls of a trace a part of it depends on. Finding them needs no driver. */
#pragma once

#include "inspect/survey.h"

/* A ralloc context. */
struct trim_plan {
   uint64_t first_call, last_call; /* of the part */
   uint64_t frame;
   /* The calls that created its objects, and those before it that set its state or mapped them. */
   struct hash_table_u64 *calls;
   /* By the call that created a resource: see the two functions below. */
   struct hash_table_u64 *first_uses;
};

/* Each is tried if the one before it does not replay to the same pixels. */
enum trim_effort {
   TRIM_LEAST,
   TRIM_ALL_CONTENTS, /* also those that seem not to be read */
   TRIM_FROM_FRAME,   /* the frame's earlier calls too */
   TRIM_FROM_START,
};

struct trim_plan *trim_plan_create(const char *path, struct moment moment, enum trim_effort effort,
                                   struct error *error);
/* Whether the first thing done to it is to clear it all. */
bool trim_plan_clears(const struct trim_plan *plan, const struct item *resource);
/* Whether the call creates a large buffer of vertices or indices for the part's only draw. */
bool trim_plan_thins(const struct trim_plan *plan, uint64_t call);
bool trim_plan_has(const struct trim_plan *plan, uint64_t call);

static inline bool
trim_plan_needs(const struct trim_plan *plan, const struct item *item)
{
   return item && trim_plan_has(plan, item->created);
}
