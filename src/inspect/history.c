/* SPDX-License-Identifier: MIT */
/*
 * The driver replays the trace, and says which primitives come near the pixel. Only for those is
 * the pixel read back, and only those does the reference draw, starting from the driver's values.
 */
#include "inspect/history.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/historian.h"
#include "util/ralloc.h"

/*
 * A fragment's detail has to be taken before it is known to be the last. So many draws get one,
 * and if the last to write the pixel is not among them, the trace is replayed again.
 */
#define DETAILED_DRAWS 32

/* What the survey has learnt. */
struct history_plan {
   struct error refusal;
   uint64_t first_call, last_call, last_draw;
   uint64_t id, created, depth_id;
   struct view view;   /* without its resource */
   json_object *parts; /* of the result: its "target", and how to "follow" it further back */
};

struct planner {
   const struct history_request *request;
   struct history_plan plans[2];
};

static void
make_plan(void *user, const struct inspector *inspector, bool is_pending)
{
   struct planner *planner = user;
   const struct history_request *request = planner->request;
   struct history_plan *plan = &planner->plans[is_pending];
   struct view view;

   json_object_put(plan->parts);
   plan->parts = NULL;
   plan->last_call = inspector->call->number;
   if (!place_find(inspector, &request->place, &view, &plan->refusal) ||
       !contents_format(&view, &plan->refusal))
      return;

   const struct item *resource = view.resource;
   const unsigned width = item_minify(resource->extent.width, view.level);
   const unsigned height = item_minify(resource->extent.height, view.level);
   if (request->x >= width || request->y >= height) {
      error_set(&plan->refusal, "there is no pixel %u,%u: those of @%" PRIu64 " are 0,0 to %u,%u",
                request->x, request->y, resource->id, width - 1, height - 1);
      return;
   }
   plan->first_call =
      MAX2(MIN2(inspector->frame_start, resource->written_frame_start), resource->created);
   plan->last_draw = resource->drawn;
   plan->id = resource->id;
   plan->created = resource->created;
   plan->depth_id = resource->depth_id;
   plan->view = view;
   plan->view.resource = NULL;
   plan->parts = model_create();
   error_no_memory(&plan->refusal);
   place_describe(inspector, model_object(plan->parts, "target"), &view);
   place_describe_command(plan->parts, "follow", request->path, &view, plan->first_call - 1,
                          (int)request->x, (int)request->y);
}

static void
note_near(void *user, UINT primitive, UINT instance)
{
   struct near_primitives *near = user;
   const unsigned bit = fragment_near_bit(primitive, instance);

   near->words[bit / 64] |= UINT64_C(1) << bit % 64;
   near->any = true;
   for (uint32_t last = near->last; last < primitive;)
      atomic_compare_exchange_weak(&near->last, &last, primitive);
}

static bool
read_texels(struct historian *historian, struct error *error)
{
   const struct history_request *request = historian->request;
   const unsigned sample = request->place.sample;
   const struct view *depth = &historian->depth;
   const bool has_sample = depth->resource && sample < depth->resource->extent.samples;

   historian->is_stale = false;
   return texel_read(historian->inspector, &historian->target, request->x, request->y, sample,
                     &historian->colour_texel, error) &&
          texel_read(historian->inspector, has_sample ? depth : &(struct view){0}, request->x,
                     request->y, sample, &historian->depth_texel, error);
}

static bool
contains(const struct view *view, const struct view *place)
{
   return place->resource && view->resource == place->resource &&
          place->level - view->level < view->levels &&
          (place->layer - view->layer < view->layers ||
           (view->levels > 1 && view->resource->extent.is_volume));
}

static void
note_written(void *user, const struct view *view)
{
   struct touch *touch = user;

   touch->writes_target |= contains(view, &touch->historian->target);
   touch->writes_depth |= contains(view, &touch->historian->depth);
}

/* Objects come and go, so the two views are found afresh for each call. */
static void
find_views(struct historian *historian, struct touch *touch)
{
   const struct inspector *inspector = historian->inspector;
   struct item *resource = inspector_find(inspector, historian->plan->id);
   struct view target = historian->plan->view;

   target.resource = resource && resource->created == historian->plan->created ? resource : NULL;
   for (unsigned slot = 0;
        inspector->role == ROLE_DRAW && slot <= INSPECTOR_DEPTH && !touch->is_drawn; slot++) {
      const struct view view = inspector_target(inspector, slot);

      touch->is_drawn = contains(&view, &target);
      touch->before.slot = slot;
      touch->before.layer = touch->is_drawn ? target.layer - view.layer : 0;
      target.format = touch->is_drawn ? view.format : target.format;
   }

   struct view depth = historian->depth;
   if (touch->is_drawn) {
      const struct item *bound = inspector_bound(inspector, GROUP_DEPTH, 0, 0);

      depth = inspector_target(inspector, INSPECTOR_DEPTH);
      depth.layer += touch->before.layer < depth.layers ? touch->before.layer : 0;
      historian->depth_id = bound ? bound->id : 0;
   } else {
      const struct view whole =
         inspector_view(inspector, inspector_find(inspector, historian->depth_id));

      depth = whole.resource == depth.resource ? depth : whole;
   }
   depth.resource = depth.resource == target.resource ? NULL : depth.resource;
   historian->is_stale |=
      target.resource != historian->target.resource || target.format != historian->target.format ||
      depth.resource != historian->depth.resource || depth.level != historian->depth.level ||
      depth.layer != historian->depth.layer;
   historian->target = target;
   historian->depth = depth;
}

static bool
has_smaller_target(const struct historian *historian)
{
   for (unsigned slot = 0; slot <= INSPECTOR_DEPTH; slot++) {
      const struct view view = inspector_target(historian->inspector, slot);

      if (view.resource && !inspector_covers(&view, &historian->target))
         return true;
   }
   return false;
}

/* Fails only for lack of memory. */
static bool
ask_reference(struct touch *touch, const struct near_primitives *near, struct error *error)
{
   struct historian *historian = touch->historian;
   const uint64_t call = historian->inspector->call->number;
   const struct item *depth = historian->depth.resource;
   struct fragment_request request = touch->before;
   struct rerun *rerun = !depth || contents_format(&historian->depth, &touch->refusal)
                            ? rerun_create(historian->inspector, true, &touch->refusal)
                            : NULL;

   if (!rerun)
      return !touch->refusal.no_memory || error_no_memory(error);
   if (has_smaller_target(historian))
      touch->blind_spot = "the reference differs, but the targets differ in size or samples";
   if (touch->is_unordered)
      touch->blind_spot = "the reference differs, but does not see other pixels' unordered writes";
   if (rerun->has_tiles || historian->target.resource->extent.is_tiled ||
       (depth && depth->extent.is_tiled))
      touch->blind_spot = "the reference differs, but does not know which tiles are mapped";
   if (request.slot == INSPECTOR_DEPTH) {
      request.depth = request.colour;
      request.colour = (struct texel){0};
   }
   request.near = near;
   request.wants_detail = historian->details < DETAILED_DRAWS || call == historian->plan->last_draw;

   /* One endless draw leaves as much for the others. */
   rerun->budget = historian->budget / 2;
   historian->budget -= rerun->budget;
   if (!fragment_follow(rerun, &request, &touch->fragments, &touch->refusal))
      fragment_forget(&touch->fragments);
   historian->budget += rerun->budget;
   historian->details += touch->fragments.detail != NULL;
   ralloc_free(rerun);
   return !touch->refusal.no_memory || error_no_memory(error);
}

static bool
has_unordered_views(const struct inspector *inspector)
{
   for (enum stage stage = 0; stage < STAGE_COMPUTE; stage++) {
      const struct listing *listing =
         item_listing(inspector_bound(inspector, GROUP_SHADER, stage, 0));

      if (listing && listing->has_unordered)
         return true;
   }
   return false;
}

static bool
follow_write(struct historian *historian, struct touch *touch, struct error *error)
{
   struct inspector *inspector = historian->inspector;
   const struct history_request *request = historian->request;
   const bool is_draw = inspector->role == ROLE_DRAW;

   /* Such a draw changes what the reference would read, and may write anywhere. */
   touch->is_unordered =
      is_draw && settings_count(inspector->device->settings, GROUP_UNORDERED, STAGE_PIXEL) &&
      has_unordered_views(inspector);
   if (historian->is_stale && !read_texels(historian, error))
      return false;
   touch->before.colour = historian->colour_texel;
   touch->before.depth = historian->depth_texel;
   if (historian->near.any)
      memset(&historian->near, 0, sizeof(historian->near));
   if (touch->is_unordered && touch->is_drawn && !ask_reference(touch, NULL, error))
      return false;

   weft_watch_pixel(request->x, request->y, is_draw ? note_near : NULL, &historian->near);
   const bool is_made = inspector_make(inspector, error);
   weft_watch_pixel(0, 0, NULL, NULL);
   if (!is_made || (is_draw && !touch->is_unordered && !historian->near.any))
      return is_made;
   if (!read_texels(historian, error))
      return false;
   if (!touch->is_drawn)
      return history_record(touch, error);

   /* Nothing comes near of a draw that a predicate has left out. */
   if (touch->is_unordered)
      return !historian->near.any || history_record(touch, error);
   return ask_reference(touch, &historian->near, error) && history_record(touch, error);
}

static bool
follow_call(struct historian *historian, struct error *error)
{
   const struct history_request *request = historian->request;
   struct inspector *inspector = historian->inspector;
   const bool unmaps_target =
      inspector->is_unmap &&
      values_handle(&inspector->call->arguments, "hResource") == historian->plan->id;

   if ((!inspector->role || inspector->role > ROLE_PRESENT) && !unmaps_target) {
      historian->is_stale |= inspector->call->schema->arguments->flags & SCHEMA_DESTROYS;
      return inspector_make(inspector, error);
   }

   struct touch touch = {historian, unmaps_target,
                         .before = {request->path, request->x, request->y, request->place.sample,
                                    .wants_steps = request->wants_steps}};
   find_views(historian, &touch);
   inspector_visit_written(inspector, note_written, &touch);

   const bool is_followed = touch.writes_target || touch.writes_depth
                               ? follow_write(historian, &touch, error)
                               : inspector_make(inspector, error);
   fragment_forget(&touch.fragments);
   return is_followed;
}

static bool
replay(struct historian *historian, struct error *error)
{
   const struct history_plan *plan = historian->plan;
   struct inspector *inspector = historian->inspector =
      inspector_open(historian->request->path, true, error);
   bool is_good = inspector && inspector_seek(inspector, plan->first_call, error) &&
                  follow_call(historian, error);

   while (is_good && inspector->call->number < plan->last_call)
      is_good = inspector_seek(inspector, inspector->call->number + 1, error) &&
                follow_call(historian, error);
   if (is_good) {
      find_views(historian, &(struct touch){historian});
      is_good = read_texels(historian, error);
   }
   inspector_close(inspector);
   return is_good;
}

static bool
find_detail(struct historian *historian, struct error *error)
{
   struct history_plan plan = *historian->plan;
   struct historian again = {historian->request, &plan, .budget = 2 * RERUN_BUDGET,
                             .events = json_object_new_array()};

   plan.first_call = plan.last_call = plan.last_draw = historian->undetailed;

   const bool is_good = replay(&again, error);
   history_decide(historian, again.decision);
   json_object_put(again.events);
   json_object_put(again.lost);
   return is_good;
}

static bool
explain(const struct history_request *request, const struct history_plan *plan, json_object *model,
        bool *is_allowed, struct error *error)
{
   struct historian historian = {request,
                                 plan,
                                 .budget = 2 * RERUN_BUDGET,
                                 .depth_id = plan->depth_id,
                                 .is_allowed = true,
                                 .events = json_object_new_array()};
   const bool is_good =
      replay(&historian, error) && (!historian.undetailed || find_detail(&historian, error));

   model_add(model, "target", json_object_get(json_object_object_get(plan->parts, "target")));
   model_integers(model, "pixel", (int64_t[]){request->x, request->y}, 2);
   if (request->place.sample)
      model_integer(model, "sample", request->place.sample);
   texel_describe(model, "value", &historian.colour_texel);
   model_add(model, "history", historian.events);
   if (historian.lost)
      model_add(model, "lost_fragment", historian.lost);
   if (historian.decision) {
      model_add(model, "decided_by", historian.decision);
   } else if (plan->first_call == plan->created) {
      model_format(model, "note", "the pixel is as call %" PRIu64 " created it", plan->created);
   } else {
      model_format(model, "note", "calls %" PRIu64 " to %" PRIu64 " leave the pixel as it was",
                   plan->first_call, plan->last_call);
      model_string(model, "follow",
                   json_object_get_string(json_object_object_get(plan->parts, "follow")));
   }
   *is_allowed = historian.is_allowed;
   return is_good;
}

bool
history_explain(const struct history_request *request, json_object *model, bool *is_allowed,
                struct error *error)
{
   struct planner planner = {request};
   struct survey survey;
   bool is_good = survey_visit(request->path, request->moment, &survey, make_plan, &planner, error);

   if (is_good) {
      const struct history_plan *plan =
         &planner.plans[planner.plans[0].last_call != survey.last_call];

      model_integer(model, "frame", (int64_t)survey.frame);
      model_integer(model, "call", (int64_t)survey.last_call);
      if (!plan->parts)
         *error = plan->refusal;
      is_good = plan->parts && explain(request, plan, model, is_allowed, error);
   }
   json_object_put(planner.plans[0].parts);
   json_object_put(planner.plans[1].parts);
   return is_good;
}
