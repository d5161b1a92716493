/* SPDX-License-Identifier: MIT */
/* The fragments of one draw at one pixel, in the order of their primitives' keys. */
#pragma once

#include "inspect/model.h"
#include "util/bitset.h"

/* Later ones are counted. */
#define ROSTER_ROWS        256
#define ROSTER_ABSENT_BITS 4096

struct roster {
   unsigned count;

   /* Primitives that have no fragment. Numbers share bits. */
   bool has_absent;
   BITSET_DECLARE(absent, ROSTER_ABSENT_BITS);

   struct roster_row {
      uint64_t key;
      json_object *model;
   } rows[ROSTER_ROWS];
};

void roster_init(struct roster *roster);
/* Gives the rows as an array to put, or NULL if there are none. */
json_object *roster_finish(struct roster *roster);

/* Takes the model over. */
void roster_add(struct roster *roster, uint64_t key, json_object *model);
bool roster_has(const struct roster *roster, uint64_t key);

static inline bool
roster_is_full(const struct roster *roster)
{
   return roster->count >= ROSTER_ROWS;
}

static inline void
roster_add_absent(struct roster *roster, uint64_t number)
{
   BITSET_SET(roster->absent, number % ROSTER_ABSENT_BITS);
   roster->has_absent = true;
}

static inline bool
roster_may_be_absent(const struct roster *roster, uint64_t number)
{
   return BITSET_TEST(roster->absent, number % ROSTER_ABSENT_BITS);
}
