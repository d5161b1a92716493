/* SPDX-License-Identifier: MIT */
/* Between history.c, which follows the calls, and history_record.c, which tells of them. */
#pragma once

#include "inspect/fragment.h"
#include "inspect/history.h"

struct historian {
   const struct history_request *request;
   const struct history_plan *plan;
   struct inspector *inspector;
   struct near_primitives near;
   uint64_t budget; /* of the reference's work */

   /* The depth buffer that goes with the target, and both values as they are now. */
   uint64_t depth_id;
   struct view target, depth;
   struct texel colour_texel, depth_texel;
   bool is_stale;

   json_object *events, *decision, *lost;
   uint64_t undetailed; /* the deciding draw, if its detail is missing */
   unsigned details;
   bool is_allowed;
};

/* What one call does to the pixel. */
struct touch {
   struct historian *historian;
   bool writes_target, writes_depth;
   bool is_drawn;          /* the target is among those of a draw */
   bool is_unordered;      /* and one of its shaders has an unordered access view */
   const char *blind_spot; /* what the reference cannot know of this draw, or NULL */
   struct fragment_request before;
   struct fragment_result fragments;
   struct error refusal; /* why the reference gave none */
};

/* For a call that has been made, and whose values have been read. */
bool history_record(struct touch *touch, struct error *error);
/* Takes the model over. */
void history_decide(struct historian *historian, json_object *decision);
