/* SPDX-License-Identifier: MIT */

/* The layer's checks of a draw, from the state that the inspector has followed. */

#pragma once

#include "command/check/identifiers.h"
#include "command/check/report.h"
#include "inspect/inspector.h"

struct tracer {
   struct inspector *inspector;
   struct report *report;
   struct error *error;
   bool has_failed;
   unsigned findings; /* of the call in hand */

   struct hash_table_u64 *facts;       /* of shaders, by the call that created each */
   struct hash_table_u64 *user_memory; /* the calls that bound Direct3D 9's last */
};

/* Such as: buffer "ring" @7. The text lasts to the end of the expression. */
struct tracer_label {
   char text[320];
};

struct tracer_label tracer_label(const struct tracer *tracer, const struct item *item);

/* For the call in hand. The item may be NULL. */
void tracer_add(struct tracer *tracer, struct finding finding, const struct item *item);

/* Zeroed at first, and freed with the item. NULL if memory has run out. */
void *tracer_facts(struct tracer *tracer, struct item *item, size_t size_B, bool *is_new);

static inline uint32_t
tracer_field(const struct tracer *tracer, enum group group, enum stage stage, unsigned slot,
             unsigned field)
{
   return (uint32_t)values_get(
      inspector_setting(tracer->inspector, group, stage, slot)->fields[field]);
}

/* Each takes any call of its API's devices. */
void tracer_check_d3d9(struct tracer *tracer, enum role role);
void tracer_check_d3d10(struct tracer *tracer, enum role role);
