/* SPDX-License-Identifier: MIT */
/* What the HLSL source called a shader's constants and slots. */
#include <stdlib.h>
#include <string.h>

#include "inspect/contents.h"
#include "inspect/describe.h"

#define VECTOR_B 16
/* A longer variable has its values only among the registers. */
#define MAX_VECTORS 4
#define MAX_PATH_B  256

#define PIXEL_SAMPLERS 16 /* Direct3D 9's; those for vertices follow */

/* D3D_SHADER_VARIABLE_TYPE */
enum {
   TYPE_BOOL = 1,
   TYPE_INT = 2,
   TYPE_UINT = 19,
};

static const struct shader_names *
names_of(const struct inspector *inspector, enum stage stage)
{
   return item_names(inspector_bound(inspector, GROUP_SHADER, stage, 0));
}

void
describe_binding(const struct inspector *inspector, json_object *model, enum group group,
                 enum stage stage, unsigned slot)
{
   const char *file = group_infos[group].slot_prefix;

   if (group == GROUP_TEXTURES) {
      stage = slot < PIXEL_SAMPLERS ? STAGE_PIXEL : STAGE_VERTEX;
      slot -= slot < PIXEL_SAMPLERS ? 0 : PIXEL_SAMPLERS;
   } else if (group >= GROUP_FIRST_SHARED || !file) {
      return;
   }

   const struct shader_names *names = names_of(inspector, stage);
   for (size_t i = 0; i < names->binding_count; i++) {
      const struct shader_binding *binding = &names->bindings[i];

      if (slot - binding->first >= binding->count || strcmp(binding->file, file) != 0)
         continue;
      if (binding->count > 1)
         model_format(model, "variable", "%s[%u]", binding->name, slot - binding->first);
      else
         model_string(model, "variable", binding->name);
      return;
   }
}

static json_object *
add_row(json_object *model, const char *name)
{
   json_object *row = model_object(model_list(model, "variables"), NULL);

   model_string(row, "name", name);
   return row;
}

static unsigned
width_of(const struct shader_variable *variable)
{
   return variable->class == SHADER_CLASS_STRUCT
             ? 4
             : MIN2(variable->class == SHADER_CLASS_COLUMNS ? variable->rows : variable->columns,
                    4);
}

static void
describe_registers(const struct inspector *inspector, json_object *model, enum stage stage,
                   const struct shader_binding *binding, const struct shader_variable *variable)
{
   const enum group group = *binding->file == 'c'   ? GROUP_FLOATS
                            : *binding->file == 'i' ? GROUP_INTEGERS
                                                    : GROUP_BOOLEANS;
   json_object *row = add_row(model, binding->name);

   if (binding->count > 1)
      model_format(row, "register", "%s%u to %s%u", binding->file, binding->first, binding->file,
                   binding->first + binding->count - 1);
   else
      model_format(row, "register", "%s%u", binding->file, binding->first);
   if (binding->count > MAX_VECTORS)
      return;

   json_object *value = model_array(row, "value");
   for (unsigned i = 0; i < binding->count; i++) {
      const struct setting *setting =
         inspector_setting(inspector, group, stage, binding->first + i);

      for (unsigned c = 0; c < (group == GROUP_BOOLEANS ? 1 : width_of(variable)); c++) {
         if (group == GROUP_FLOATS)
            model_bits(value, NULL, values_get(setting->fields[c]));
         else
            model_integer(value, NULL, (int32_t)values_get(setting->fields[c]));
      }
   }
}

/* The part of a constant buffer that is bound. Beyond it a shader reads zeros (§7.5). */
struct block {
   unsigned slot;
   const uint8_t *data;
   uint64_t size_B;
};

static void
describe_word(json_object *value, const struct block *block, uint64_t offset_B, unsigned type)
{
   uint32_t word = 0;

   if (block->data && offset_B + sizeof(word) <= block->size_B)
      memcpy(&word, block->data + offset_B, sizeof(word));
   if (type == TYPE_BOOL || type == TYPE_INT || type == TYPE_UINT)
      model_integer(value, NULL, type == TYPE_INT ? (int32_t)word : (int64_t)word);
   else
      model_bits(value, NULL, word);
}

/* Each element of an array, and each row or column of a matrix, starts a register. */
static void
describe_member(json_object *model, const struct block *block, const char *path,
                const struct shader_variable *variable)
{
   const unsigned first = variable->offset_B / VECTOR_B, width = width_of(variable);
   const unsigned component = variable->offset_B % VECTOR_B / 4;
   const uint64_t vectors =
      variable->class == SHADER_CLASS_STRUCT
         ? DIV_ROUND_UP((uint64_t)variable->size_B, VECTOR_B)
         : (uint64_t)MAX2(variable->element_count, 1) *
              (variable->class == SHADER_CLASS_COLUMNS ? variable->columns : variable->rows);
   json_object *row = add_row(model, path);

   if (vectors == 1)
      model_format(row, "register", "cb%u[%u].%.*s", block->slot, first, width, &"xyzw"[component]);
   else
      model_format(row, "register", "cb%u[%u] and on", block->slot, first);
   if (!vectors || vectors > MAX_VECTORS)
      return;

   json_object *value = model_array(row, "value");
   for (uint64_t i = 0; i < vectors * width; i++)
      describe_word(value, block, variable->offset_B + i / width * VECTOR_B + i % width * 4,
                    variable->type);
}

/* A structure is given by its members, unless there is an array of it. */
static void
describe_members(json_object *model, const struct block *block, const struct shader_names *names,
                 const char *block_name)
{
   char path[MAX_PATH_B];
   size_t ends[SHADER_MAX_STRUCT_DEPTH + 2] = {0};
   unsigned open_depth = 0;

   for (size_t i = 0; i < names->variable_count; i++) {
      const struct shader_variable *variable = &names->variables[i];
      const unsigned depth = variable->depth;

      if (depth > open_depth || variable->block_type || strcmp(variable->block, block_name) != 0)
         continue;
      snprintf(path + ends[depth], sizeof(path) - ends[depth], "%s%s", depth ? "." : "",
               variable->name);
      ends[depth + 1] = strlen(path);
      open_depth = depth;
      if (variable->class == SHADER_CLASS_STRUCT && variable->element_count <= 1)
         open_depth += !variable->unused;
      else if (!variable->unused)
         describe_member(model, block, path, variable);
   }
}

static void
describe_block(const struct inspector *inspector, json_object *model, enum stage stage,
               const struct shader_binding *binding)
{
   const struct setting *setting =
      inspector_setting(inspector, GROUP_CONSTANT_BUFFERS, stage, binding->first);
   const struct item *buffer =
      inspector_bound(inspector, GROUP_CONSTANT_BUFFERS, stage, binding->first);
   struct block block = {binding->first};
   struct weft_access part = {0};
   struct error ignored;

   if (buffer && contents_access(inspector, buffer, &part, &ignored)) {
      const uint64_t start_B = MIN2(values_get(setting->fields[1]) * VECTOR_B, part.row_B);

      block.data = part.data + start_B;
      block.size_B = part.row_B - start_B;
      if (setting->fields[2])
         block.size_B = MIN2(block.size_B, values_get(setting->fields[2]) * VECTOR_B);
   }
   describe_members(model, &block, names_of(inspector, stage), binding->name);
   free(part.copy);
}

void
describe_variables(const struct inspector *inspector, json_object *model, enum stage stage)
{
   const struct shader_names *names = names_of(inspector, stage);
   const struct shader_variable *variable = names->variables;
   unsigned seen = 0;

   for (size_t i = 0; i < names->binding_count && inspector->replay; i++) {
      const struct shader_binding *binding = &names->bindings[i];

      if (names->in_blocks) {
         if (!strcmp(binding->file, "cb") && binding->first < ITEM_CONSTANT_BUFFERS &&
             !(seen & BITFIELD_BIT(binding->first))) {
            seen |= BITFIELD_BIT(binding->first);
            describe_block(inspector, model, stage, binding);
         }
         continue;
      }

      /* In a constant table, each binding has one variable, which its members follow. */
      while (variable->depth)
         variable++;
      if (*binding->file != 's')
         describe_registers(inspector, model, stage, binding, variable);
      variable++;
   }
}
