/* SPDX-License-Identifier: MIT */

/*
 * What the headers cannot say about a few calls. Capture and replay share these rules, so that both
 * see the same extents. A rule goes by the call's name, so a later table whose arguments start the
 * same way needs none of its own. Each function finds the call's device in session->target.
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

/* What a draw reads of the program's own memory. */
struct user_range {
   int64_t offset_B;
   uint64_t size_B;
};

static inline bool
user_range_is_valid(const struct user_range *range)
{
   return range->size_B <= USER_MEMORY_B &&
          (uint64_t)range->offset_B <= USER_MEMORY_B - range->size_B;
}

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
   void (*user_ranges)(struct session *session, void *arguments,
                       struct user_range ranges[USER_SLOTS]);
   HRESULT (*present)(struct session *session, void *resource, UINT subresource);
};

/* Each ends with a NULL pattern. The first match counts. */
extern const struct rule rules_d3d10[], rules_d3d9[], rules_d3d9_draw[];

/* Never NULL. */
const struct rule *rule_find(const struct schema_call *call);

static inline const struct rule *
rule_of(const struct session *session, const struct schema_call *call)
{
   const struct rule **rule = &session->rules[call - schema_calls];

   if (!*rule)
      *rule = rule_find(call);
   return *rule;
}

/* Steps that the two generations share. */
bool rule_create_kernel(struct session *session, struct error *error);
bool rule_charge(struct session *session, struct object *resource, double size_B,
                 struct error *error);
bool rule_check_memory(struct session *session, const struct shape *shape, double layers,
                       struct error *error);
struct weft_opened_resource *rule_open_shared(struct session *session, struct error *error);
bool rule_track_opened(struct session *session, void *arguments);
HRESULT rule_call_present(struct session *session, void *arguments);
