/* SPDX-License-Identifier: MIT */
#include <stdlib.h>
#include <string.h>

#include "inspect/contents.h"
#include "inspect/describe.h"
#include "weft/d3dumddi.h"

#define VECTOR_B    16
#define MAX_VECTORS 4096
#define FEW_VECTORS 32

static const struct name stages[] = {
   {"vertex_stage", STAGE_VERTEX},
   {"hull_stage", STAGE_HULL},
   {"domain_stage", STAGE_DOMAIN},
   {"geometry_stage", STAGE_GEOMETRY},
   {"pixel_stage", STAGE_PIXEL},
   {"compute_stage", STAGE_COMPUTE},
   {0},
};

static const struct listing *
listing_of(const struct inspector *inspector, enum stage stage)
{
   return item_listing(inspector_bound(inspector, GROUP_SHADER, stage, 0));
}

bool
describe_is_used(const struct inspector *inspector, enum group group, enum stage stage,
                 unsigned slot)
{
   if (inspector->role != ROLE_DRAW && inspector->role != ROLE_DISPATCH)
      return true;
   if (group == GROUP_PREDICATE || group == GROUP_KERNEL)
      return true;
   if ((inspector->role == ROLE_DISPATCH) != (stage == STAGE_COMPUTE))
      return false;
   if (group >= GROUP_FIRST_SHARED || group == GROUP_SHADER || group == GROUP_UNORDERED)
      return true;

   const struct listing *listing = listing_of(inspector, stage);
   if (!listing || slot >= ITEM_REGISTERS)
      return listing;
   switch (group) {
   case GROUP_CONSTANT_BUFFERS:
      return slot < ITEM_CONSTANT_BUFFERS && listing->vectors[slot];
   case GROUP_FLOATS:
      return BITSET_TEST(listing->floats, slot);
   case GROUP_INTEGERS:
      return BITSET_TEST(listing->integers, slot);
   case GROUP_BOOLEANS:
      return BITSET_TEST(listing->booleans, slot);
   case GROUP_VIEWS:
      return BITSET_TEST(listing->views, slot);
   default:
      return BITSET_TEST(listing->samplers, slot);
   }
}

static void
describe_constants(const struct inspector *inspector, json_object *model, enum stage stage,
                   unsigned slot, unsigned flags)
{
   const struct setting *setting =
      inspector_setting(inspector, GROUP_CONSTANT_BUFFERS, stage, slot);
   const struct listing *listing = listing_of(inspector, stage);
   const uint64_t first = values_get(setting->fields[1]);
   uint64_t count = setting->fields[2] ? values_get(setting->fields[2]) : MAX_VECTORS;
   struct weft_access part = {0};
   struct error ignored;

   if (listing && slot < ITEM_CONSTANT_BUFFERS && listing->vectors[slot])
      count = MIN2(count, listing->vectors[slot]);
   if (!inspector->replay ||
       !contents_access(inspector, inspector_bound(inspector, GROUP_CONSTANT_BUFFERS, stage, slot),
                        &part, &ignored))
      return;

   json_object *values = model_object(model, "values");
   for (uint64_t i = 0; i < count && (first + i + 1) * VECTOR_B <= part.row_B; i++) {
      uint32_t words[4];
      char key[32];

      if (i == FEW_VECTORS && flags & DESCRIBE_FEW) {
         model_string(model, "more", "weft inspect --call has the rest");
         break;
      }
      memcpy(words, part.data + (first + i) * VECTOR_B, VECTOR_B);
      snprintf(key, sizeof(key), "cb%u[%u]", slot, (unsigned)i);

      json_object *vector = model_array(values, key);
      for (unsigned c = 0; c < 4; c++)
         model_bits(vector, NULL, words[c]);
   }
   free(part.copy);
}

static void
describe_register(json_object *vector, enum group group, const struct setting *setting)
{
   for (unsigned c = 0; c < SETTING_FIELDS && setting->fields[c]; c++) {
      if (group == GROUP_FLOATS)
         model_bits(vector, NULL, setting->fields[c]->number);
      else
         model_integer(vector, NULL, (int32_t)setting->fields[c]->number);
   }
}

/* Where a slot is just an object, or a structure, its members are the slot's own. */
static void
describe_fields(const struct inspector *inspector, json_object *parent, const char *key,
                enum group group, const struct setting *setting, unsigned flags)
{
   const struct group_info *info = &group_infos[group];
   const struct value *first = setting->fields[0];
   const bool is_spread = first && (values_is_handle(first) || first->kind == VALUE_STRUCT);

   if (first && (is_spread || !info->fields[1]))
      describe_value(inspector, parent, key, first, flags);

   json_object *model = json_object_object_get(parent, key);
   if (!json_object_is_type(model, json_type_object) && !info->fields[1])
      return;
   if (!json_object_is_type(model, json_type_object))
      model = model_object(parent, key);
   for (unsigned i = is_spread; i < SETTING_FIELDS; i++) {
      if (setting->fields[i])
         describe_value(inspector, model, info->fields[i], setting->fields[i], flags);
   }
   model_integer(model, "set_by", (int64_t)setting->call);
}

static void
name_slot(char *key, size_t size_B, enum group group, unsigned slot)
{
   if (group == GROUP_TRANSFORMS && slot >= D3DTS_WORLD)
      snprintf(key, size_B, "world%u", slot - D3DTS_WORLD);
   else if (group == GROUP_TRANSFORMS && slot >= D3DTS_TEXTURE0)
      snprintf(key, size_B, "texture%u", slot - D3DTS_TEXTURE0);
   else if (group == GROUP_TRANSFORMS)
      snprintf(key, size_B, "%s", slot == D3DTS_VIEW ? "view" : "projection");
   else
      snprintf(key, size_B, "%s%u", group_infos[group].slot_prefix,
               group == GROUP_STAGE_STATES ? slot / STAGE_STATE_COUNT : slot);
}

/* The runtime sends these to every sampler, where they would hide what a program has set. */
static bool
is_switched_off(enum group group, unsigned slot, uint32_t value)
{
   const unsigned state = slot % STAGE_STATE_COUNT;

   if (group == GROUP_RENDER_STATES)
      return slot == SWITCH_ALPHA_TO_COVERAGE && value == WEFT_D3D9_ALPHA_TO_COVERAGE_OFF;
   return group == GROUP_STAGE_STATES &&
          (state == SWITCH_FETCH4
              ? value == WEFT_D3D9_FETCH4_OFF
              : !value && (state == D3DDDITSS_MIPMAPLODBIAS || state == D3DDDITSS_MAXMIPLEVEL));
}

/* The blend factor, and Direct3D 9's user memory, count even with no object. */
static bool
is_empty(const struct inspector *inspector, enum group group, enum stage stage, unsigned slot)
{
   const struct setting *setting = inspector_setting(inspector, group, stage, slot);
   const struct value *first = setting->fields[0];

   if (!setting->call || group == GROUP_BLEND || group == GROUP_DEPTH_STENCIL)
      return !setting->call;
   if (is_switched_off(group, slot, values_get(first)))
      return true;
   if (!first)
      return !values_get(setting->fields[1]) && !values_get(setting->fields[3]);
   return values_is_handle(first) && !inspector_bound(inspector, group, stage, slot);
}

void
describe_group(const struct inspector *inspector, json_object *model, enum group group,
               enum stage stage, unsigned flags)
{
   const struct group_info *info = &group_infos[group];

   if (group == GROUP_TARGETS || group == GROUP_DEPTH || group == GROUP_UNORDERED ||
       group == GROUP_STREAM_OUTPUT)
      flags &= ~DESCRIBE_HASHES;
   for (unsigned slot = 0; slot < settings_count(inspector->device->settings, group, stage);
        slot++) {
      const struct setting *setting = inspector_setting(inspector, group, stage, slot);
      char key[32];

      if (is_empty(inspector, group, stage, slot) ||
          !describe_is_used(inspector, group, stage, slot))
         continue;
      if (!info->slot_prefix) {
         describe_fields(inspector, model, info->name, group, setting, flags);
         continue;
      }

      json_object *slots = model_section(model, info->name);
      name_slot(key, sizeof(key), group, slot);
      if (group == GROUP_RENDER_STATES) {
         describe_d3d9_state(slots, group, slot, values_get(setting->fields[0]));
      } else if (group == GROUP_STAGE_STATES) {
         describe_d3d9_state(model_section(slots, key), group, slot % STAGE_STATE_COUNT,
                             values_get(setting->fields[0]));
      } else if (group >= GROUP_FLOATS && group <= GROUP_BOOLEANS) {
         describe_register(model_array(slots, key), group, setting);
      } else if (group == GROUP_CONSTANT_BUFFERS &&
                 inspector_bound(inspector, group, stage, slot)) {
         describe_fields(inspector, slots, key, group, setting, flags & ~DESCRIBE_HASHES);
         describe_constants(inspector, json_object_object_get(slots, key), stage, slot, flags);
      } else {
         describe_fields(inspector, slots, key, group, setting, flags);
      }
      if (json_object_is_type(json_object_object_get(slots, key), json_type_object))
         describe_binding(inspector, json_object_object_get(slots, key), group, stage, slot);
   }
}

static void
describe_empty_slot(const struct inspector *inspector, json_object *model, enum group group,
                    enum stage stage, unsigned slot, const char *outcome)
{
   char key[32];

   if (inspector_bound(inspector, group, stage, slot))
      return;
   name_slot(key, sizeof(key), group, slot);

   json_object *row = model_object(model_section(model, "empty_slots"), key);
   const uint64_t call = inspector_setting(inspector, group, stage, slot)->call;
   describe_binding(inspector, row, group, stage, slot);
   model_string(row, "reads", outcome);
   if (call)
      model_integer(row, "set_by", (int64_t)call);
}

void
describe_empty_slots(const struct inspector *inspector, json_object *model, enum stage stage)
{
   const struct listing *listing = listing_of(inspector, stage);
   unsigned slot;

   if (!listing)
      return;
   if (inspector_is_d3d9(inspector->device)) {
      BITSET_FOREACH_SET(slot, listing->samplers, ITEM_REGISTERS)
      {
         describe_empty_slot(
            inspector, model, GROUP_TEXTURES, 0,
            settings_sampler_slot(slot + (stage == STAGE_VERTEX ? D3DVERTEXTEXTURESAMPLER0 : 0)),
            "opaque black");
      }
      return;
   }
   for (slot = 0; slot < ITEM_CONSTANT_BUFFERS; slot++) {
      if (listing->vectors[slot])
         describe_empty_slot(inspector, model, GROUP_CONSTANT_BUFFERS, stage, slot, "zeros");
   }
   BITSET_FOREACH_SET(slot, listing->views, ITEM_REGISTERS)
   describe_empty_slot(inspector, model, GROUP_VIEWS, stage, slot, "zeros");
   BITSET_FOREACH_SET(slot, listing->samplers, ITEM_REGISTERS)
   describe_empty_slot(inspector, model, GROUP_SAMPLERS, stage, slot, "the default sampler");
}

static void
describe_stages(const struct inspector *inspector, json_object *model, unsigned flags)
{
   for (const struct name *stage = stages; stage->text; stage++) {
      json_object *section = model_object(model, stage->text);

      for (enum group group = 0; group < GROUP_FIRST_SHARED; group++)
         describe_group(inspector, section, group, stage->value, flags);
      if (describe_is_used(inspector, GROUP_SHADER, stage->value, 0)) {
         describe_variables(inspector, section, stage->value);
         describe_empty_slots(inspector, section, stage->value);
      }
      if (section && !json_object_object_length(section))
         json_object_object_del(model, stage->text);
   }
}

void
describe_state(const struct inspector *inspector, json_object *model, unsigned flags)
{
   for (enum group group = GROUP_FIRST_SHARED; inspector->device && group < GROUP_COUNT; group++) {
      if (group == GROUP_STREAM_OUTPUT)
         describe_stages(inspector, model, flags);
      describe_group(inspector, model, group, 0, flags);
   }
}
