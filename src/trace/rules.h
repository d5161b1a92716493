/* SPDX-License-Identifier: MIT */

/*
 * What capture and replay need to know of a few calls, beyond the extents of ddi/facts.h. A rule
 * goes by the call's name, so a later table whose arguments start the same way needs none of its
 * own. Each function finds the call's device in session->target.
 */

#pragma once

#include "trace/session.h"

enum rule_role {
   RULE_ORDINARY,
   RULE_QUESTION, /* changes nothing, so replay leaves it out */
   RULE_SIZE, /* a question about an object, whose description is recorded once, with its creation
               */
   RULE_DRAW,
   RULE_PRESENT,
   RULE_QUERY_DATA,
};

/* The part of its source that a copy reads, in texels. */
struct source_rows {
   uint32_t top, bottom;
   UINT subresource;
   bool of_all_levels; /* then the rows are those of the top one */
};

struct rule {
   const char *pattern; /* for fnmatch(), with its extended patterns */
   enum rule_role role;

   /* Capture: the call neither reads nor writes the resources that it names. */
   bool keeps_contents;

   /* Capture: nor does it count as a use of them. It can come from any thread. */
   bool only_names;

   /* Capture: a question that is left out, for its size. */
   bool is_unrecorded;

   /* Capture: it reads what is bound, though it is no draw. */
   bool reads_bound;

   /* Capture: it may write through views, though it is no draw; it lets shaders read the resource
    * that it names; it finishes the device's writes to shared resources.
    */
   bool writes_views, samples, flushes;

   struct source_rows (*source_rows)(const void *arguments);

   /* Replay: supplies what belongs to this process, before the call. */
   bool (*prepare)(struct session *session, void *arguments, struct error *error);

   /* Notes what a successful call did. Fails only for want of memory. */
   bool (*track)(struct session *session, void *arguments);

   /* The mapping that the call ends. */
   struct mapping *(*unmaps)(struct session *session, void *arguments);

   /* Capture: the argument of Direct3D 10's CreateDevice. */
   D3D10DDIARG_CREATEDEVICE *(*device_data)(void *arguments);

   /* Draws */
   HRESULT (*present)(struct session *session, void *resource, UINT subresource);
};

/* Each ends with a NULL pattern. The first match counts. */
extern const struct rule rules_d3d10[], rules_d3d9[], rules_d3d9_draw[];

struct session_rules rules_find(const struct schema_call *call);

static inline const struct session_rules *
rules_of(const struct session *session, const struct schema_call *call)
{
   struct session_rules *rules = &session->rules[call - schema_calls];

   if (!rules->own)
      *rules = rules_find(call);
   return rules;
}

static inline const struct rule *
rule_of(const struct session *session, const struct schema_call *call)
{
   return rules_of(session, call)->own;
}

/* Notes what a successful call did. Fails only for want of memory. */
bool rule_track(struct session *session, const struct schema_call *call, void *arguments);

/* What the call reads of the program's own memory. Returns false at once if it reads none. */
bool rule_user_ranges(const struct session *session, const struct schema_call *call,
                      const void *arguments, struct user_range ranges[USER_SLOTS]);

/* Steps that the two generations share. */
bool rule_create_kernel(struct session *session, struct error *error);
bool rule_track_device(struct session *session, void *arguments);
bool rule_charge(struct session *session, struct object *resource, double size_B,
                 struct error *error);
bool rule_check_memory(struct session *session, const struct shape *shape, double layers,
                       struct error *error);
struct weft_opened_resource *rule_open_shared(struct session *session, struct error *error);
bool rule_track_opened(struct session *session, void *arguments);
HRESULT rule_call_present(struct session *session, void *arguments);
