/* SPDX-License-Identifier: MIT */
#include "inspect/page/record.h"

#include "inspect/place.h"
#include "util/hash_table.h"

#define XXH_INLINE_ALL
#include "util/xxhash.h"

/* Targets, depth and unordered access views; more can only be the buffers of a swap chain. */
#define MAX_OUTPUTS 80

static const struct name stages[] = {
   {"VS", STAGE_VERTEX},
   {"HS", STAGE_HULL},
   {"DS", STAGE_DOMAIN},
   {"GS", STAGE_GEOMETRY},
   {"PS", STAGE_PIXEL},
   {"CS", STAGE_COMPUTE},
   {0},
};

struct outputs {
   struct view views[MAX_OUTPUTS];
   unsigned count;
};

static void
add_output(void *user, const struct view *view)
{
   struct outputs *outputs = user;

   if (!view->resource->extent.is_buffer && outputs->count < MAX_OUTPUTS)
      outputs->views[outputs->count++] = *view;
}

static void
find_outputs(const struct inspector *inspector, struct outputs *outputs)
{
   struct error ignored;
   struct view view;

   outputs->count = 0;
   if (inspector->role != ROLE_PRESENT)
      inspector_visit_written(inspector, add_output, outputs);
   else if (place_find(inspector, &(struct place_request){0}, &view, &ignored))
      add_output(outputs, &view);
}

static json_object *
add_binding(json_object *array, const struct view *view, const struct album_shot *shot)
{
   json_object *binding = model_object(array, NULL);

   model_integer(binding, "image", shot->image);
   model_integer(binding, "level", view->level);
   model_integer(binding, "levels", view->levels);
   model_integer(binding, "layer", view->layer);
   model_integer(binding, "layers", view->layers);
   return binding;
}

static bool
take_input(struct recording *recording, struct view view, const char *slot, bool *is_partial,
           struct error *error)
{
   struct album_shot shot;

   if (!view.resource || view.resource->extent.is_buffer)
      return true;
   if (!album_take_texture(&recording->album, &view, &shot, error))
      return false;
   *is_partial |= shot.is_partial;
   if (shot.image >= 0)
      model_string(add_binding(recording->inputs, &view, &shot), "slot", slot);
   return true;
}

static bool
take_group(struct recording *recording, enum group group, const struct name *stage,
           bool *is_partial, struct error *error)
{
   const struct inspector *inspector = recording->album.inspector;
   const unsigned count = settings_count(inspector->device->settings, group, stage->value);
   char name[32];

   for (unsigned slot = 0; slot < count; slot++) {
      struct item *item = inspector_bound(inspector, group, stage->value, slot);

      if (!item || !describe_is_used(inspector, group, stage->value, slot))
         continue;
      snprintf(name, sizeof(name), group == GROUP_VIEWS ? "%s t%u" : "%s %u", stage->text, slot);
      if (!take_input(recording, inspector_view(inspector, item), name, is_partial, error))
         return false;
   }
   return true;
}

static bool
runs_shaders(const struct inspector *inspector)
{
   return inspector->role == ROLE_DRAW || inspector->role == ROLE_DISPATCH;
}

static bool
take_inputs(struct recording *recording, struct error *error)
{
   const struct inspector *inspector = recording->album.inspector;
   const struct value *arguments = &inspector->call->arguments;
   bool is_partial = false, is_good = true;

   if (inspector->role == ROLE_COPY) {
      const struct view source =
         inspector_subresource(inspector_find(inspector, values_handle(arguments, "hSrcResource")),
                               values_number(arguments, "SrcSubresource SrcSubResourceIndex"));

      is_good = take_input(recording, source, "Source", &is_partial, error);
   } else if (runs_shaders(inspector)) {
      is_good =
         take_group(recording, GROUP_TEXTURES, &(struct name){"Sampler"}, &is_partial, error);
      for (const struct name *stage = stages; is_good && stage->text; stage++)
         is_good = take_group(recording, GROUP_VIEWS, stage, &is_partial, error);
   }
   recording->without_textures += is_partial;
   return is_good;
}

bool
record_before(void *user, const struct inspector *inspector, struct error *error)
{
   struct recording *recording = user;
   struct album *album = &recording->album;
   const struct survey *calls = &recording->calls;
   const uint64_t call = MIN2(inspector->call->number, calls->last_call);
   struct album_shot shot;
   struct outputs outputs;

   album->progress =
      MAX2((double)(call - calls->first_call) / (double)(calls->last_call - calls->first_call + 1),
           (double)recording->count / (double)recording->max_count);
   recording->count++;
   if (inspector->role == ROLE_MARKER)
      return true;

   recording->leaves_out = call != calls->last_call && recording->count != recording->max_count &&
                           store_is_ahead(album->targets, album->progress);
   find_outputs(inspector, &outputs);
   for (unsigned i = 0; i < outputs.count; i++) {
      if (!album_take_target(album, &outputs.views[i], false, recording->leaves_out, &shot, error))
         return false;
   }

   json_object_put(recording->inputs);
   recording->inputs = json_object_new_array_ext(4);
   return recording->inputs ? take_inputs(recording, error) : error_no_memory(error);
}

static bool
take_outputs(struct recording *recording, json_object *node, struct error *error)
{
   json_object *array = model_array(node, "outputs");
   struct outputs outputs;
   struct album_shot shot;
   bool is_partial = false;
   uint64_t changed = 0;

   find_outputs(recording->album.inspector, &outputs);
   for (const struct view *view = outputs.views; view < outputs.views + outputs.count; view++) {
      if (!album_take_target(&recording->album, view, true, recording->leaves_out, &shot, error))
         return false;
      if (shot.image >= 0)
         add_binding(array, view, &shot);
      is_partial |= shot.is_partial;
      changed = MAX2(changed, shot.changed);
   }
   recording->without_targets += is_partial;
   if (!is_partial && outputs.count && recording->album.inspector->role != ROLE_PRESENT)
      model_integer(node, "changed", (int64_t)changed);
   return true;
}

static bool
recall(struct hash_table_u64 *table, uint64_t key, int64_t *address)
{
   *address = (int64_t)(uintptr_t)_mesa_hash_table_u64_search(table, key) - 1;
   return *address != STORE_REFUSED;
}

static void
remember(struct hash_table_u64 *table, uint64_t key, int64_t address)
{
   if (address != STORE_REFUSED)
      _mesa_hash_table_u64_insert(table, key, (void *)(uintptr_t)(address + 1));
}

/* As JSON that ends with a zero. Most of a call's state is that of an earlier call. */
static bool
store_model(struct recording *recording, json_object *model, int64_t *address, struct error *error)
{
   size_t size_B = 0;

   if (!model_check(error))
      return false;

   const char *text = json_object_to_json_string_length(model, 0, &size_B);
   if (!text)
      return error_no_memory(error);

   const uint64_t hash = XXH64(text, size_B, 0);
   if (recall(recording->texts, hash, address))
      return true;
   if (!store_add(recording->state, text, size_B + 1, address, error))
      return false;
   remember(recording->texts, hash, *address);
   return true;
}

static bool
store_shaders(struct recording *recording, json_object *shaders, bool *is_partial,
              struct error *error)
{
   const struct inspector *inspector = recording->album.inspector;

   for (const struct name *stage = stages; stage->text; stage++) {
      struct item *shader = inspector_bound(inspector, GROUP_SHADER, stage->value, 0);
      int64_t address;

      if (!shader || !describe_is_used(inspector, GROUP_SHADER, stage->value, 0))
         continue;
      if (!recall(recording->shaders, shader->created, &address)) {
         json_object *model = model_create();

         describe_item(inspector, model, shader, DESCRIBE_CODE);

         const bool is_stored = store_model(recording, model, &address, error);
         json_object_put(model);
         if (!is_stored)
            return false;
         remember(recording->shaders, shader->created, address);
      }
      *is_partial |= address == STORE_REFUSED;
      model_integer(shaders, stage->text, address);
   }
   return true;
}

static bool
store_state(struct recording *recording, json_object *sections, bool *is_partial,
            struct error *error)
{
   json_object *state = model_create();
   int64_t address = STORE_REFUSED;

   describe_state(recording->album.inspector, state, 0);

   bool is_good = model_check(error);
   for (struct lh_entry *entry = is_good ? lh_table_head(json_object_get_object(state)) : NULL;
        entry && is_good; entry = lh_entry_next(entry)) {
      is_good = store_model(recording, lh_entry_v(entry), &address, error);
      *is_partial |= address == STORE_REFUSED;
      model_integer(sections, lh_entry_k(entry), address);
   }
   json_object_put(state);
   return is_good;
}

bool
record_after(void *user, const struct inspector *inspector, json_object *node, struct error *error)
{
   struct recording *recording = user;

   if (inspector->role == ROLE_MARKER)
      return true;

   json_object *record = model_create();
   bool is_partial =
      runs_shaders(inspector) && store_is_ahead(recording->state, recording->album.progress);
   int64_t address = STORE_REFUSED;
   bool is_good = model_check(error) && take_outputs(recording, node, error);

   model_add(record, "arguments", json_object_get(json_object_object_get(node, "arguments")));
   model_add(record, "inputs", json_object_get(recording->inputs));
   if (is_good && runs_shaders(inspector) && !is_partial) {
      is_good = store_state(recording, model_object(record, "state"), &is_partial, error) &&
                store_shaders(recording, model_object(record, "shaders"), &is_partial, error);
   }
   is_good = is_good && store_model(recording, record, &address, error);
   json_object_put(record);
   recording->without_state += is_partial || address == STORE_REFUSED;
   model_integer(node, "record", address);
   return is_good;
}
