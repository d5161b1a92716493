/* SPDX-License-Identifier: MIT */
#include "inspect/historian.h"
#include "inspect/reach.h"

static json_object *
start_record(const struct inspector *inspector, json_object *record)
{
   describe_call(inspector, record);
   describe_events(inspector, record);
   return record;
}

static void
copy_members(json_object *to, json_object *from)
{
   if (!from)
      return;
   json_object_object_foreach(from, key, child) model_add(to, key, json_object_get(child));
}

void
history_decide(struct historian *historian, json_object *decision)
{
   json_object_put(historian->decision);
   historian->decision = decision;
   historian->undetailed = 0;
}

static void
describe_stage(const struct inspector *inspector, json_object *model, enum stage stage,
               unsigned flags)
{
   for (enum group group = GROUP_SHADER; group <= GROUP_BOOLEANS; group++)
      describe_group(inspector, model, group, stage, flags);
   describe_variables(inspector, model, stage);
   describe_empty_slots(inspector, model, stage);
}

/* The state goes between what the fragment starts with and what becomes of it. */
static json_object *
join_detail(const struct touch *touch, const struct reference_word cells[4], bool is_allowed)
{
   const struct historian *historian = touch->historian;
   const struct inspector *inspector = historian->inspector;
   const struct texel *texel = &historian->colour_texel;
   json_object *record = start_record(inspector, model_create());

   place_describe_inspection(record, "state", historian->request->path, inspector->call->number);
   if (inspector_bound(inspector, GROUP_SHADER, STAGE_VERTEX, 0))
      describe_stage(inspector, model_object(record, "vertex_stage"), STAGE_VERTEX, DESCRIBE_FEW);
   copy_members(record, touch->fragments.start);
   describe_stage(inspector, record, STAGE_PIXEL, DESCRIBE_CODE);
   copy_members(record, touch->fragments.detail);

   json_object *values = model_object(record, "value");
   texel_describe_cells(values, "reference", texel, cells, TEXEL_IDEAL);
   texel_describe_cells(values, "allowed_from", texel, cells, TEXEL_LOW);
   texel_describe_cells(values, "allowed_to", texel, cells, TEXEL_HIGH);
   texel_describe(values, "driver", texel);
   model_flag(values, "driver_is_allowed", is_allowed);
   return record;
}

static void
record_fragments(struct touch *touch, json_object *event)
{
   struct historian *historian = touch->historian;
   const struct fragment_result *fragments = &touch->fragments;
   const uint64_t call = historian->inspector->call->number;
   const bool is_depth = touch->before.slot == INSPECTOR_DEPTH;
   const struct reference_word *cells = is_depth ? fragments->depth : fragments->colour;
   const bool is_allowed =
      texel_is_allowed(&historian->colour_texel, cells) &&
      (is_depth || texel_is_allowed(&historian->depth_texel, fragments->depth));

   if (fragments->list)
      model_add(event, "fragments", json_object_get(fragments->list));
   if (!is_allowed) {
      texel_describe_cells(event, "reference", &historian->colour_texel, cells, TEXEL_IDEAL);
      if (!is_depth)
         texel_describe_cells(event, "reference_depth", &historian->depth_texel, fragments->depth,
                              TEXEL_IDEAL);
      model_string(event, "note",
                   touch->blind_spot ? touch->blind_spot
                                     : "the driver's value is OUTSIDE what the reference allows");
   }
   if (is_allowed && !fragments->list) {
      model_string(
         event, "note",
         "Direct3D leaves open what this draws, as for a position that is huge or not finite");
   }
   historian->is_allowed &= is_allowed || touch->blind_spot;
   if (fragments->has_written || !texel_equal(&touch->before.colour, &historian->colour_texel)) {
      const bool is_whole = fragments->detail || !fragments->list;

      history_decide(historian, is_whole ? join_detail(touch, cells, is_allowed) : NULL);
      historian->undetailed = is_whole ? 0 : call;
   } else if (fragments->detail && call == historian->request->moment.call) {
      historian->lost = join_detail(touch, cells, is_allowed);
   }
}

static bool
record_source(const struct historian *historian, const struct reach *reach, json_object *event,
              struct error *error)
{
   const struct view *source = &reach->source;
   const unsigned samples = source->resource->extent.samples;
   const bool resolves = samples > historian->target.resource->extent.samples;
   json_object *values = resolves ? model_array(event, "source_samples") : NULL;

   for (unsigned i = 0; resolves && i < samples; i++) {
      struct texel texel;

      if (!texel_read(historian->inspector, source, reach->x, reach->y, i, &texel, error))
         return false;
      texel_describe(values, NULL, &texel);
   }
   place_describe_command(event, "follow", historian->request->path, source,
                          source->resource->written, reach->x, reach->y);
   return true;
}

bool
history_record(struct touch *touch, struct error *error)
{
   struct historian *historian = touch->historian;
   const struct inspector *inspector = historian->inspector;
   const struct history_request *request = historian->request;
   const bool has_changed = !texel_equal(&touch->before.colour, &historian->colour_texel);
   const bool depth_has_changed = !texel_equal(&touch->before.depth, &historian->depth_texel);
   const struct reach reach =
      reach_of(inspector, touch->writes_target ? &historian->target : &historian->depth, request->x,
               request->y);

   if (!has_changed && !depth_has_changed && !reach.has_pixel && !touch->fragments.list &&
       !*touch->refusal.message)
      return true;

   json_object *event = start_record(inspector, model_object(historian->events, NULL));
   if (touch->writes_target) {
      texel_describe(event, "before", &touch->before.colour);
      texel_describe(event, "after", &historian->colour_texel);
   }
   if (touch->writes_depth) {
      texel_describe(event, "depth_before", &touch->before.depth);
      texel_describe(event, "depth_after", &historian->depth_texel);
   }
   if (touch->is_drawn && !*touch->refusal.message) {
      record_fragments(touch, event);
      return true;
   }
   if (*touch->refusal.message)
      model_string(event, "note", touch->refusal.message);
   if (reach.source.resource && touch->writes_target &&
       !record_source(historian, &reach, event, error))
      return false;
   if (!has_changed && !(touch->writes_target && reach.has_pixel))
      return true;

   /* Without a fragment, all that can be said of a shader's write is its state. */
   history_decide(historian, model_create());
   copy_members(historian->decision, event);
   if (inspector->role == ROLE_DRAW || inspector->role == ROLE_DISPATCH) {
      place_describe_inspection(historian->decision, "state", request->path,
                                inspector->call->number);
      describe_stage(inspector, historian->decision,
                     inspector->role == ROLE_DRAW ? STAGE_PIXEL : STAGE_COMPUTE, DESCRIBE_CODE);
   }
   return true;
}
