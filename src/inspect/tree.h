/* SPDX-License-Identifier: MIT */
/*
 * A frame as a tree. Each node has a "kind" and its time in "ms". A "frame", an "event" and a
 * "pass", which is a run of calls with the same targets, have "children". A "marker" has a "name",
 * and a "draw", "dispatch", "clear", "copy" or "present" has what describe_call() gives.
 */
#pragma once

#include "inspect/describe.h"

struct tree_visitor {
   /* Sees a call's node just after the call has been made. */
   bool (*call)(void *user, const struct inspector *inspector, json_object *node,
                struct error *error);
   void *user;
   /* Sees the same calls just before they are made. */
   bool (*before)(void *user, const struct inspector *inspector, struct error *error);
   uint64_t max_calls; /* after which the frame is taken to end; 0 for no limit */
};

/*
 * Makes the calls of the next frame, and gives its model to put; or NULL at the trace's end. The
 * inspector is live. It waits for each call, so a frame takes longer than in a replay.
 */
bool tree_build(struct inspector *inspector, const struct tree_visitor *visitor,
                json_object **frame, struct error *error);
void tree_print(FILE *stream, json_object *frame);
