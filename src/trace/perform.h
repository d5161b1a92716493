/* SPDX-License-Identifier: MIT */

/* Making a call on the driver in the place of a program's runtime, for a replay or for the bridge.
 */

#pragma once

#include "trace/bind.h"
#include "trace/rules.h"

/* The options must outlast the session; errors and frames go where they say. */
struct session *perform_start(const struct weft_options *options);

/* Destroys the objects that are left, and the session. */
void perform_finish(struct session *session);

struct performance {
   int64_t returned;
   HRESULT result; /* that, or what the driver has reported; weft_last_error() has the cause */
};

/* Fails for a call that the driver must not get, and for want of memory. */
bool perform_call(struct session *session, const struct schema_call *call,
                  const struct binding *binding, struct performance *done, struct error *error);

/* Stores what the next draw reads of the program's own memory. */
bool perform_fill_user_memory(const struct device_state *device, uint64_t slot,
                              const struct user_range *range, const void *data,
                              struct error *error);
