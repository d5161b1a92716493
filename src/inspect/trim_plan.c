/* SPDX-License-Identifier: MIT */
#include "inspect/trim_plan.h"

#include <inttypes.h>
#include <string.h>

#include "inspect/describe.h"
#include "inspect/reach.h"
#include "util/hash_table.h"
#include "util/ralloc.h"

#define LARGE_BUFFER_B 16384

struct planner {
   struct trim_plan *plan;
   struct inspector *inspector;
   bool is_least, has_failed;
};

/* The values of first_uses are their addresses. */
static char cleared, thinned, used;

bool
trim_plan_has(const struct trim_plan *plan, uint64_t call)
{
   return _mesa_hash_table_u64_search(plan->calls, call);
}

bool
trim_plan_clears(const struct trim_plan *plan, const struct item *resource)
{
   return _mesa_hash_table_u64_search(plan->first_uses, resource->created) == &cleared;
}

bool
trim_plan_thins(const struct trim_plan *plan, uint64_t call)
{
   return _mesa_hash_table_u64_search(plan->first_uses, call) == &thinned;
}

/* Without memory for it, a resource that was used may pass for cleared. The replay finds that out.
 */
static void
note_use(const struct planner *planner, const struct item *resource, char *use)
{
   if (resource && !_mesa_hash_table_u64_search(planner->plan->first_uses, resource->created))
      _mesa_hash_table_u64_insert(planner->plan->first_uses, resource->created, use);
}

static void
note_clear(void *user, const struct view *view)
{
   const struct planner *planner = user;
   const struct extent *extent = &view->resource->extent;

   if (extent->levels == 1 && view->layers == extent->layers * extent->depth &&
       reach_of(planner->inspector, view, 0, 0).has_pixel &&
       reach_of(planner->inspector, view, extent->width - 1, extent->height - 1).has_pixel)
      note_use(planner, view->resource, &cleared);
}

static void
note_arguments(const struct planner *planner, const struct value *value)
{
   const struct inspector *inspector = planner->inspector;

   if (value->member && values_is_handle(value))
      note_use(planner,
               inspector_view(inspector, inspector_find(inspector, value->number)).resource, &used);
   for (const struct value *child = value->child; child; child = child->next)
      note_arguments(planner, child);
}

static void
keep_call(struct planner *planner, uint64_t call)
{
   _mesa_hash_table_u64_insert(planner->plan->calls, call, planner->plan);
   planner->has_failed |= !trim_plan_has(planner->plan, call);
}

static void keep_item(struct planner *planner, const struct item *item);

static void
keep_handles(struct planner *planner, const struct value *value)
{
   if (value->member && values_is_handle(value))
      keep_item(planner, inspector_find(planner->inspector, value->number));
   for (const struct value *child = value->child; child; child = child->next)
      keep_handles(planner, child);
}

static void
keep_item(struct planner *planner, const struct item *item)
{
   if (!item || trim_plan_needs(planner->plan, item) || planner->has_failed)
      return;
   keep_call(planner, item->created);
   if (item->mappings)
      keep_call(planner, item->mapped);
   keep_item(planner, item->owner);
   keep_item(planner, inspector_find(planner->inspector, item->original_id));
   keep_handles(planner, item->description);
   if (!item->extent.is_tiled)
      return;
   list_for_each_entry(struct item, sibling, &item->owner->children, link)
      keep_item(planner, sibling->extent.is_tile_pool ? sibling : NULL);
}

/* A clear of Direct3D 9 reads the state too. */
static void
keep_state(struct planner *planner)
{
   const struct inspector *inspector = planner->inspector;
   const bool is_shaded = inspector->role == ROLE_DRAW || inspector->role == ROLE_DISPATCH;
   const bool may_thin = planner->is_least && planner->plan->first_call == planner->plan->last_call;

   for (enum group group = 0; group < GROUP_COUNT; group++) {
      if (!is_shaded && group != GROUP_PREDICATE && !inspector_is_d3d9(inspector->device))
         continue;
      for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
         for (unsigned i = 0; i < settings_count(inspector->device->settings, group, stage); i++) {
            const struct setting *setting = inspector_setting(inspector, group, stage, i);

            if (!setting->call || !describe_is_used(inspector, group, stage, i))
               continue;
            if (setting->call < planner->plan->first_call)
               keep_call(planner, setting->call);

            struct item *item = inspector_bound(inspector, group, stage, i);
            keep_item(planner, item);
            if (may_thin && (group == GROUP_VERTEX_BUFFERS || group == GROUP_INDICES) && item &&
                item->extent.width >= LARGE_BUFFER_B)
               note_use(planner, item, &thinned);
            if (is_shaded)
               note_use(planner, inspector_view(inspector, item).resource, &used);
         }
      }
   }
}

static void
keep_events(struct planner *planner)
{
   const struct inspector *inspector = planner->inspector;

   for (unsigned i = 0; i < MIN2(inspector->event_depth, INSPECTOR_MAX_EVENTS); i++)
      keep_call(planner, inspector->event_calls[i]);
   if (inspector->marker)
      keep_call(planner, inspector->marker_call);
}

static void
note_start(void *user, const struct inspector *inspector, bool is_pending)
{
   *(uint64_t *)user = inspector->role > ROLE_UPLOAD && inspector->role <= ROLE_PRESENT
                          ? inspector->call_start
                          : SURVEY_NONE;
}

static bool
walk(struct planner *planner, struct error *error)
{
   struct inspector *inspector = planner->inspector;

   for (uint64_t number = planner->plan->first_call; number <= planner->plan->last_call; number++) {
      if (!inspector_seek(inspector, number, error))
         return false;

      const struct call *call = inspector->call;
      if (number == planner->plan->first_call)
         keep_events(planner);
      if (inspector->role == ROLE_CLEAR && planner->is_least)
         inspector_visit_written(inspector, note_clear, planner);
      if (inspector->role)
         note_arguments(planner, &call->arguments);
      if (!inspector->is_skipped && !(call->schema->arguments->flags & SCHEMA_DESTROYS))
         keep_handles(planner, &call->arguments);
      if (inspector->role > ROLE_UPLOAD && inspector->role < ROLE_PRESENT)
         keep_state(planner);
      if (!inspector_make(inspector, error))
         return false;
      if (call->schema->arguments->flags & SCHEMA_CREATES)
         keep_call(planner, number);
   }
   return !planner->has_failed || error_no_memory(error);
}

struct trim_plan *
trim_plan_create(const char *path, struct moment moment, enum trim_effort effort,
                 struct error *error)
{
   struct survey survey;
   uint64_t start;

   if (!survey_visit(path, moment, &survey, note_start, &start, error))
      return NULL;
   if (moment.call != SURVEY_NONE && start == SURVEY_NONE) {
      error_set(error, "call %" PRIu64 " draws nothing; weft inspect lists those that do",
                moment.call);
      return NULL;
   }

   struct trim_plan *plan = ralloc(NULL, struct trim_plan);
   if (plan) {
      const bool has_frame = moment.call == SURVEY_NONE || effort == TRIM_FROM_FRAME;

      *plan = (struct trim_plan){effort == TRIM_FROM_START ? 0
                                 : has_frame               ? survey.first_call
                                                           : start,
                                 survey.last_call, survey.frame, _mesa_hash_table_u64_create(plan),
                                 _mesa_hash_table_u64_create(plan)};
   }

   struct planner planner = {plan, .is_least = effort == TRIM_LEAST};
   if (plan && plan->calls && plan->first_uses)
      planner.inspector = inspector_open(path, false, error);
   else
      error_no_memory(error);

   const bool is_planned = planner.inspector && walk(&planner, error);
   inspector_close(planner.inspector);
   if (is_planned)
      return plan;
   ralloc_free(plan);
   return NULL;
}
