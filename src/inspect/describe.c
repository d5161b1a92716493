/* SPDX-License-Identifier: MIT */
#include "inspect/describe.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "inspect/contents.h"
#include "inspect/palette.h"
#include "trace/print.h"

/* Ours alone: objects are given by their labels. */
#define DESCRIBE_BRIEFLY (1u << 31)

void
describe_label(json_object *parent, const char *key, const struct item *item)
{
   if (item && item->name)
      model_format(parent, key, "@%" PRIu64 " \"%s\"", item->id, item->name);
   else if (item)
      model_format(parent, key, "@%" PRIu64, item->id);
   else
      model_string(parent, key, "null");
}

static void
describe_number(json_object *parent, const char *key, const struct value *value)
{
   const struct schema_type *type = value->member->type;
   const char *name = NULL;
   char text[PRINT_NUMBER_B];

   /* Only Direct3D 9's vertex elements have these as bytes. */
   if (type->size_B == 1 && name_matches("Usage Type", value->member->name))
      name = name_of(*value->member->name == 'U' ? describe_usages : describe_element_types,
                     value->number);
   if (name)
      model_string(parent, key, name);
   else if (type->kind == SCHEMA_FLOAT)
      model_bits(parent, key, value->number);
   else if (type->kind == SCHEMA_SIGNED ||
            (type->kind == SCHEMA_UNSIGNED && value->number <= 1 << 24))
      model_integer(parent, key, (int64_t)value->number);
   else
      model_string(parent, key, print_number(type, value->number, text));
}

/* Without the Hungarian prefix. */
static const char *
key_of(const struct schema_member *member)
{
   const char *name = member->name, *rest = name + strspn(name, "ph");

   return !strcmp(name, "hDrvResource") ? "resource" : isupper((unsigned char)*rest) ? rest : name;
}

/* Then only the first of the eight targets counts. */
static bool
is_shared_blend(const struct value *structure, const struct value *value)
{
   return value->kind == VALUE_LIST && value->child &&
          !strcmp(value->member->name, "RenderTarget") &&
          !values_number(structure, "IndependentBlendEnable");
}

/* A structure that only wraps the arguments adds no level. */
static void
describe_members(const struct inspector *inspector, json_object *model,
                 const struct value *structure, unsigned flags)
{
   for (const struct value *value = structure->child; value; value = value->next) {
      const struct schema_member *member = value->member;

      if (!value->kind || value->kind == VALUE_BYTES || member->flags & SCHEMA_CREATES ||
          name_matches("hDevice hAdapter pSignatures", member->name))
         continue;
      if (value->kind == VALUE_STRUCT && name_matches("pData pCreate* p*Desc", member->name))
         describe_members(inspector, model, value, flags);
      else if (is_shared_blend(structure, value))
         describe_value(inspector, model_array(model, member->name), NULL, value->child, flags);
      else
         describe_value(inspector, model, key_of(member), value, flags);
   }
}

void
describe_value(const struct inspector *inspector, json_object *parent, const char *key,
               const struct value *value, unsigned flags)
{
   if (values_is_handle(value)) {
      struct item *item = inspector_find(inspector, value->number);

      if (item && !(flags & DESCRIBE_BRIEFLY))
         describe_item(inspector, model_object(parent, key), item, flags);
      else
         describe_label(parent, key, item);
   } else if (value->kind == VALUE_NUMBER) {
      describe_number(parent, key, value);
   } else if (value->kind == VALUE_STRUCT) {
      describe_members(inspector, model_object(parent, key), value, flags);
   } else if (value->kind == VALUE_LIST) {
      json_object *array = model_array(parent, key);

      for (const struct value *element = value->child; element; element = element->next)
         describe_value(inspector, array, NULL, element, flags);
   }
}

static void
describe_extent(json_object *model, const struct extent *extent)
{
   if (extent->is_buffer) {
      model_integer(model, "bytes", extent->width);
      return;
   }
   if (extent->is_volume)
      model_format(model, "size", "%ux%ux%u", extent->width, extent->height, extent->depth);
   else
      model_format(model, "size", "%ux%u", extent->width, extent->height);
   model_string(model, "format", format_name(extent->api, extent->format).text);
   model_integer(model, "levels", extent->levels);
   if (extent->layers > 1)
      model_integer(model, extent->is_cube ? "faces" : "layers", extent->layers);
   if (extent->samples > 1)
      model_integer(model, "samples", extent->samples);
}

static void
describe_code(json_object *model, struct item *shader)
{
   const struct listing *listing = item_listing(shader);
   json_object *lines = listing ? model_array(model, "code") : NULL;

   for (const char *line = listing ? listing->text : ""; *line; line += *line == '\n') {
      const int length = (int)strcspn(line, "\n");
      const char *text = line + strspn(line, " ");

      /* Comments hold tables of names, as numbers. */
      if (strncmp(text, "comment", 7) != 0 && *text != '0')
         model_format(lines, NULL, "%.*s", length, line);
      line += length;
   }
}

void
describe_item(const struct inspector *inspector, json_object *model, struct item *item,
              unsigned flags)
{
   struct error ignored;
   uint64_t hash;

   model_format(model, "id", "@%" PRIu64, item->id);
   model_string(model, "name", item->name);
   if (item->extent.levels) {
      describe_extent(model, &item->extent);
      if (item->min_lod > 0)
         model_real(model, "min_lod", item->min_lod);
      model_integer(model, "written_by", (int64_t)item->written);
      if (flags & DESCRIBE_HASHES && palette_is_used(item))
         model_format(model, "palette", "%016" PRIx64, palette_hash(item));
      if (flags & DESCRIBE_HASHES && contents_hash(inspector, item, &hash, &ignored))
         model_format(model, "contents", "%016" PRIx64, hash);
      return;
   }

   /* A handle that a text uses again could lead back here. */
   const bool is_view = inspector_view(inspector, item).resource;
   model_integer(model, "created_by", (int64_t)item->created);
   describe_members(inspector, model, item->description, flags | (is_view ? 0 : DESCRIBE_BRIEFLY));
   if (flags & DESCRIBE_CODE)
      describe_code(model, item);
}

void
describe_call(const struct inspector *inspector, json_object *model)
{
   const struct call *call = inspector->call;
   const char *dot = strchr(call->schema->name, '.');

   model_integer(model, "call", (int64_t)call->number);
   model_string(model, "name", dot ? dot + 1 : call->schema->name);
   describe_members(inspector, model_object(model, "arguments"), &call->arguments,
                    DESCRIBE_BRIEFLY);
}

void
describe_events(const struct inspector *inspector, json_object *model)
{
   for (unsigned i = 0; i < MIN2(inspector->event_depth, INSPECTOR_MAX_EVENTS); i++) {
      const char *outer = json_object_get_string(json_object_object_get(model, "event"));

      model_format(model, "event", "%s%s%s", outer ? outer : "", outer ? " > " : "",
                   inspector->events[i]);
   }
   model_string(model, "after_marker", inspector->marker);
}

static void
list_resources(const struct inspector *inspector, json_object *array, const struct list_head *items)
{
   list_for_each_entry(struct item, item, items, link) {
      if (item->extent.levels)
         describe_item(inspector, model_object(array, NULL), item, 0);
      list_resources(inspector, array, &item->children);
   }
}

void
describe_resources(const struct inspector *inspector, json_object *array)
{
   list_resources(inspector, array, &inspector->adapters);
}
