/* SPDX-License-Identifier: MIT */

/* From a call of a trace to arguments that are safe to hand to the driver. */

#pragma once

#include "trace/call.h"
#include "trace/session.h"

struct binding {
   void *arguments;
   bool creates;
   bool destroys_nothing; /* as after a creation that failed */
   void **created_handle; /* where the new object's handle goes */
   const char *size_call;
   unsigned tables_passed; /* of other versions of the DDI */

   /* Of a call that fetches a query's data. */
   const struct object *query;
   const struct value *captured_data;
   const void *data;
};

/*
 * Checks every handle, and that every pointer leads to as much as the driver will read. Sets the
 * session's target, created and destroyed objects, even if it then fails.
 */
bool bind_call(struct session *session, struct call *call, struct binding *binding,
               struct error *error);

/* Its steps, for a call that comes in another form. */
struct binder {
   struct session *session;
   struct binding *binding;
   struct error *error;
   struct call *call; /* a trace's */
};

bool bind_begin(struct binder *binder, const struct schema_call *call, uint64_t target);
bool bind_handle(struct binder *binder, const struct schema_member *member, uint64_t id,
                 void **address);
bool bind_unrecorded(struct binder *binder, const struct schema_member *member, char *owner);
bool bind_may_be_null(const struct schema_member *member, const void *owner);
bool bind_finish(const struct binder *binder);
