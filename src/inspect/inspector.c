/* SPDX-License-Identifier: MIT */
#include "inspect/inspector.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "ddi_schema.h"
#include "inspect/labels.h"
#include "inspect/palette.h"
#include "trace/replay.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "util/u_math.h"
#include "weft/d3dumddi.h"

struct call_rules {
   bool is_known;
   enum role role;
   const struct settings_rule *settings;
   const struct note *note;
};

static const struct name roles[] = {
   {"*.Draw*", ROLE_DRAW},
   {"*.Dispatch*", ROLE_DISPATCH},
   {"*.Present*", ROLE_PRESENT},
   {"*.Clear* *.ColorFill *.DepthFill", ROLE_CLEAR},
   {"*.ResourceCopy* *.ResourceConvert* *.ResourceResolveSubresource *Blt *.GenMips "
    "*.GenerateMipSubLevels *.ComposeRects *.CopyStructureCount *.CopyTiles "
    "*.RotateResourceIdentities",
    ROLE_COPY},
   {"*UpdateSubresourceUP *.UpdateTiles *TileMappings *Map *MapDiscard *MapNoOverwrite d3d9.Lock "
    "trace.Write trace.Store trace.Restore",
    ROLE_UPLOAD},
   {"weft.BeginEvent", ROLE_BEGIN_EVENT},
   {"weft.EndEvent", ROLE_END_EVENT},
   {"weft.SetMarker", ROLE_MARKER},
   {0},
};

static void
note_share(struct inspector *inspector, struct item *resource)
{
   inspector->shared_id = resource->id;
}

static void
note_map(struct inspector *inspector, struct item *resource)
{
   resource->mapped = inspector->call->number;
   resource->mappings++;
}

static void
note_unmap(struct inspector *inspector, struct item *resource)
{
   resource->mappings -= resource->mappings > 0;
}

static void
note_lod_clamp(struct inspector *inspector, struct item *resource)
{
   const float min_lod = uif(values_number(&inspector->call->arguments, "MinLOD"));

   resource->min_lod = min_lod > 0 ? min_lod : 0;
}

/* What a few calls say of their hResource. */
static const struct note {
   const char *patterns;
   void (*take)(struct inspector *inspector, struct item *resource);
} notes[] = {
   {"trace.Share", note_share},         {"*Map *MapDiscard *MapNoOverwrite d3d9.Lock", note_map},
   {"*Unmap d3d9.Unlock", note_unmap},  {"*.SetResourceMinLOD", note_lod_clamp},
   {"d3d9.SetPalette", palette_choose}, {0},
};

static const struct call_rules *
rules_for(struct inspector *inspector, const struct schema_call *call)
{
   struct call_rules *rules = &inspector->rules[call - schema_calls];
   const struct name *role = roles;
   const struct note *note = notes;

   if (rules->is_known)
      return rules;
   while (role->text && !name_matches(role->text, call->name))
      role++;
   while (note->patterns && !name_matches(note->patterns, call->name))
      note++;
   *rules = (struct call_rules){true, role->value, settings_rule_find(call), note};
   return rules;
}

struct inspector *
inspector_open(const char *path, bool is_live, struct error *error)
{
   return inspector_create(reader_open(path, error), is_live, error);
}

struct inspector *
inspector_create(struct reader *reader, bool is_live, struct error *error)
{
   struct inspector *inspector = reader ? rzalloc(NULL, struct inspector) : NULL;

   if (!inspector) {
      if (reader)
         error_no_memory(error);
      reader_close(reader);
      return NULL;
   }
   list_inithead(&inspector->adapters);
   inspector->reader = reader;
   inspector->options.present = "none";
   inspector->items = _mesa_hash_table_u64_create(inspector);
   inspector->rules = rzalloc_array(inspector, struct call_rules, SCHEMA_CALL_COUNT);
   inspector->replay = is_live ? replay_create(&inspector->options, false) : NULL;
   if (inspector->items && inspector->rules && (inspector->replay || !is_live))
      return inspector;
   inspector_close(inspector);
   error_no_memory(error);
   return NULL;
}

static void
remove_item(struct inspector *inspector, struct item *item)
{
   list_for_each_entry_safe(struct item, child, &item->children, link)
      remove_item(inspector, child);
   if (item->settings)
      settings_finish(item->settings);
   if (inspector->device == item)
      inspector->device = NULL;
   _mesa_hash_table_u64_remove(inspector->items, item->id);
   list_del(&item->link);
   free(item->description);
   ralloc_free(item);
}

void
inspector_close(struct inspector *inspector)
{
   if (!inspector)
      return;
   list_for_each_entry_safe(struct item, adapter, &inspector->adapters, link)
      remove_item(inspector, adapter);
   replay_destroy(inspector->replay);
   reader_close(inspector->reader);
   ralloc_free(inspector);
}

struct item *
inspector_find(const struct inspector *inspector, uint64_t id)
{
   return id ? _mesa_hash_table_u64_search(inspector->items, id) : NULL;
}

static bool
find_role(struct inspector *inspector, struct error *error)
{
   struct call *call = inspector->call;
   const struct call_rules *rules = rules_for(inspector, call->schema);

   inspector->role = rules->role;
   inspector->is_unmap = rules->note->take == note_unmap;
   if (call->schema == &schema_calls[SCHEMA_CALL_d3d9_SetRenderState] &&
       values_number(&call->arguments, "State") == D3DDDIRS_POINTSIZE &&
       values_number(&call->arguments, "Value") == WEFT_D3D9_RESOLVE_DEPTH)
      inspector->role = ROLE_COPY;
   if (inspector->role != ROLE_BEGIN_EVENT && inspector->role != ROLE_MARKER)
      return true;
   inspector->label = labels_load(call, error);
   return inspector->label || call_blame(call, error);
}

static bool
note_failure(struct inspector *inspector, uint64_t call)
{
   inspector->failed_call = call;
   return false;
}

bool
inspector_next(struct inspector *inspector, struct error *error)
{
   const uint64_t number = inspector->reader->calls;

   if (inspector->has_presented) {
      inspector->frame++;
      inspector->frame_start = inspector->reader->calls;
      inspector->has_presented = false;
   }
   inspector->role = ROLE_NONE;
   inspector->is_unmap = false;
   inspector->label = NULL;
   if (inspector->end && number == inspector->end) {
      inspector->call = NULL;
      inspector->reader->cut = true;
   } else if (!reader_next(inspector->reader, &inspector->call, error)) {
      return note_failure(inspector, number);
   }

   const struct call *call = inspector->call;
   if (!call)
      return inspector->reader->calls || error_set(error, READER_EMPTY_MESSAGE);

   inspector->call_start = inspector->has_user_memory ? inspector->call_start : call->number;
   inspector->has_user_memory =
      call->schema == &schema_calls[SCHEMA_CALL_trace_UserMemory] ||
      (inspector->has_user_memory && call->schema == &schema_calls[SCHEMA_CALL_trace_Store]);

   struct item *device = inspector_find(inspector, values_handle(&call->arguments, "hDevice"));
   inspector->device = device && device->settings ? device : NULL;
   inspector->is_skipped = replay_skips(call);
   return !inspector->device || inspector->is_skipped || find_role(inspector, error) ||
          note_failure(inspector, number);
}

static const struct value *
find_flagged(const struct value *structure, unsigned flag)
{
   for (const struct value *value = structure->child; value; value = value->next) {
      const struct value *found = value->kind == VALUE_STRUCT ? find_flagged(value, flag) : NULL;

      if (found || (value->kind && value->member->flags & flag))
         return found ? found : value;
   }
   return NULL;
}

static bool
fill_item(struct inspector *inspector, struct item *item, struct error *error)
{
   struct call *call = inspector->call;
   const struct value *code = find_flagged(&call->arguments, SCHEMA_SHADER);
   struct item *original = inspector_find(inspector, inspector->shared_id);

   if (name_matches("*.CreateResource", call->schema->name))
      item->extent = item_extent_of(call);
   if (original && name_matches("*.OpenResource", call->schema->name)) {
      item->extent = original->extent;
      item->original_id = original->id;
   }
   if (code) {
      const void *tokens = call_load_bytes(call, code, error);

      if (!tokens)
         return false;
      item->code = ralloc_memdup(item, tokens, code->number + sizeof(uint64_t));
      item->code_B = code->number;
   }

   const bool is_device = !strcmp(item->kind, "device");
   item->description = values_copy(&call->arguments);
   item->settings = is_device ? rzalloc(item, struct settings) : NULL;
   return (item->description && (!code || item->code) && (!is_device || item->settings)) ||
          error_no_memory(error);
}

static bool
add_item(struct inspector *inspector, const struct value *handle, struct error *error)
{
   const struct call *call = inspector->call;
   struct item *owner = inspector->device;

   /* The replay refuses these. */
   if (!handle || !handle->number || inspector_find(inspector, handle->number))
      return true;
   if (!owner && call->schema->table)
      owner = inspector_find(inspector, values_handle(&call->arguments, "hAdapter"));
   if (owner && owner != inspector->device && owner->owner)
      return true;

   struct item *item = rzalloc(inspector, struct item);
   if (!item)
      return error_no_memory(error);
   *item = (struct item){
      .id = handle->number,
      .kind = handle->member->type->name,
      .owner = owner,
      .creation = call->schema,
      .created = call->number,
      .resource_id = values_handle(&call->arguments, "hDrvResource"),
      .written = call->number,
      .written_frame_start = inspector->frame_start,
   };
   list_inithead(&item->children);
   list_addtail(&item->link, owner ? &owner->children : &inspector->adapters);
   _mesa_hash_table_u64_insert(inspector->items, item->id, item);
   return fill_item(inspector, item, error) &&
          (inspector_find(inspector, item->id) || error_no_memory(error));
}

static void
note_written(void *user, const struct view *view)
{
   const struct inspector *inspector = user;
   struct item *resource = view->resource;

   resource->written = inspector->call->number;
   resource->written_frame_start = inspector->frame_start;
   if (inspector->role == ROLE_DRAW) {
      const struct item *depth = inspector_bound(inspector, GROUP_DEPTH, 0, 0);

      resource->drawn = resource->written;
      resource->depth_id = depth ? depth->id : 0;
   }
}

static bool
follow(struct inspector *inspector, struct error *error)
{
   struct call *call = inspector->call;
   const struct call_rules *rules = rules_for(inspector, call->schema);
   const unsigned flags = call->schema->arguments->flags;
   struct item *item = NULL;

   if (flags & SCHEMA_CREATES)
      return add_item(inspector, find_flagged(&call->arguments, SCHEMA_CREATES), error);
   if (flags & SCHEMA_DESTROYS)
      item = inspector_find(inspector, values_get(find_flagged(&call->arguments, SCHEMA_DESTROYS)));
   if (item)
      remove_item(inspector, item);
   if (!inspector->device)
      return true;
   if (call->schema == &schema_calls[SCHEMA_CALL_weft_SetName] ||
       call->schema == &schema_calls[SCHEMA_CALL_weft_SetNamesInShader])
      return labels_follow_name(inspector, error);
   if (call->schema == &schema_calls[SCHEMA_CALL_d3d9_MultiplyTransform])
      return settings_multiply(inspector->device->settings, call, error);
   if (call->schema == &schema_calls[SCHEMA_CALL_d3d9_UpdatePalette])
      return palette_update(inspector, error);

   item = rules->note->take
             ? inspector_find(inspector, values_handle(&call->arguments, "hResource"))
             : NULL;
   if (item)
      rules->note->take(inspector, item);
   inspector_visit_written(inspector, note_written, inspector);
   inspector->has_presented = inspector->role == ROLE_PRESENT;
   return labels_follow_event(inspector, error) &&
          (!rules->settings ||
           settings_apply(inspector->device->settings, rules->settings, call, error));
}

bool
inspector_make(struct inspector *inspector, struct error *error)
{
   struct replay_outcome outcome;

   if (inspector->is_skipped)
      return true;
   if (inspector->replay && !replay_call(inspector->replay, inspector->call, &outcome, error))
      return note_failure(inspector, inspector->call->number);
   return follow(inspector, error) || call_blame(inspector->call, error) ||
          note_failure(inspector, inspector->call->number);
}

bool
inspector_seek(struct inspector *inspector, uint64_t call, struct error *error)
{
   while (inspector_next(inspector, error)) {
      if (!inspector->call) {
         return error_set(error, "there is no call %" PRIu64 ": the calls are 0 to %" PRIu64 "%s",
                          call, inspector->reader->calls - 1,
                          inspector->reader->cut ? ", where the trace is cut" : "");
      }
      if (inspector->call->number == call)
         return true;
      if (!inspector_make(inspector, error))
         return false;
   }
   return false;
}
