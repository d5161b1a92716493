/* SPDX-License-Identifier: MIT */

/* Making a trace's calls on the driver. */

#pragma once

#include "trace/revise.h"
#include "weft/probe.h"
#include "weft/weft.h"

struct replay;

/* The options must outlast the replay; frames go where they say. Read-backs are compared with those
 * captured unless the caller has changed what is drawn.
 */
struct replay *replay_create(const struct weft_options *options, bool check_read_backs);

/* Destroys the objects that the trace left. */
void replay_destroy(struct replay *replay);

struct replay_outcome {
   bool drew, presented;
   bool has_picture; /* the draw has a 2D target, of colour or of depth */

   struct error difference; /* empty unless a read-back was not as captured */
   struct revision today;   /* what it then was; the data lasts as long as the call */
};

/* Whether the call failed when it was captured, or found the GPU busy, and so changed nothing. */
bool replay_skips(const struct call *call);

/* A failure's message has the call's number. It is safe to go on after one. */
bool replay_call(struct replay *replay, struct call *call, struct replay_outcome *outcome,
                 struct error *error);

/* Presents the first colour target of the draw that has just been made, or else its depth. */
bool replay_present_target(struct replay *replay, const struct call *draw, struct error *error);

/* For a debugger. */
struct object;
struct session *replay_session(const struct replay *replay);
const struct weft_probe *replay_probe(const struct object *device);
HRESULT replay_access(const struct object *resource, struct weft_access *access);
