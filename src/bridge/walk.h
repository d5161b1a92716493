/* SPDX-License-Identifier: MIT */

/*
 * How both ends go through a call's arguments. Each defines struct walker and walk_member(), and
 * then includes the generated ddi_walk.h, which has a step for each member of each structure, and
 * the table walk_calls. Most of a step is constant, so that the compiler leaves only what its
 * member needs.
 */

#pragma once

#include "bridge/protocol.h"

struct walker;

/* The direction is SCHEMA_OUT, SCHEMA_INOUT or 0, and holds for all of the structure. */
#define WALK_PARAMETERS                                                             \
   struct walker *walker, const struct schema_type *type, char *owner, void *outer, \
      unsigned direction

typedef bool walk_function(WALK_PARAMETERS);

struct walk_step {
   const struct schema_member *member;
   char *owner;
   void *outer;
   unsigned direction;

   /* The member's, as constants */
   size_t offset_B, element_B, length;
   enum schema_kind kind;
   unsigned flags;
   bool is_plain; /* it travels as it lies in memory */
   bool has_condition, has_count;
   walk_function *walk_inner; /* a structure that is not plain */
};

#define WALK_INLINE static inline __attribute__((always_inline))

WALK_INLINE unsigned
walk_direction(const struct walk_step *step)
{
   const unsigned own = step->flags & (SCHEMA_OUT | SCHEMA_INOUT);

   return own ? own : step->direction;
}
