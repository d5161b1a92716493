/* SPDX-License-Identifier: MIT */

/* Random changes to one call, of the kinds that get past replay's checks and reach the driver. */

#pragma once

#include "trace/call.h"

#define CHANGER_MAX_OBJECTS 256

/* Starts as zeros. */
struct changer {
   unsigned seed;
   uint64_t renamed_count;

   struct {
      uint64_t id;
      const struct schema_type *kind;
   } objects[CHANGER_MAX_OBJECTS];
   unsigned object_count;
};

unsigned changer_below(struct changer *changer, unsigned limit);

/* The copy owns all its data, and frees what it held. */
void changer_copy_call(struct call *copy, struct call *call);

/* Later changes may name the object that a call has created. */
void changer_note_created(struct changer *changer, struct call *call);

/* Gives the object that the call creates a handle that the trace does not use. */
void changer_rename_created(struct changer *changer, struct call *call);

/* Another call of the table with the same parameters, such as that of another stage. */
void changer_choose_sibling(struct changer *changer, struct call *call);

/* One number, flag, enumerator or handle. */
void changer_change_number(struct changer *changer, struct call *call);

/* If replay wanted data or a list of another length, supplies that, and returns true. */
bool changer_fit_to_refusal(struct call *call, const struct error *refusal);
