/* SPDX-License-Identifier: MIT */

#include "shader/names.h"

#include <stdlib.h>
#include <string.h>

#include "shader/sm1/sm1_text.h"
#include "shader/sm4/container.h"

#define VARIABLE_USED 2

/* Both tables are records that point to one another by offsets from the table's start. */
struct reader {
   const char *data;
   size_t size_bytes;
   unsigned model; /* 4 or 5; 0 for a constant table */
   struct buffer bindings, variables;
   size_t name_count;
   struct error *error;
};

static bool
read_record(struct reader *reader, uint64_t offset_B, void *record, size_t size_B)
{
   if (offset_B + size_B > reader->size_bytes) {
      error_set(reader->error, "a record lies outside the table");
      return false;
   }
   memcpy(record, reader->data + offset_B, size_B);
   return true;
}

/* Records may be shared, so it is their names that are counted, which bounds the work. */
static bool
read_name(struct reader *reader, size_t offset_B, const char **name)
{
   if (++reader->name_count > SHADER_MAX_NAMES)
      return error_set(reader->error, "there are more than %d", SHADER_MAX_NAMES);

   for (size_t i = offset_B; i < reader->size_bytes; i++) {
      if (!reader->data[i]) {
         *name = reader->data + offset_B;
         return true;
      }
      if (reader->data[i] <= ' ' || reader->data[i] > '~')
         return error_set(reader->error, "a name holds the byte 0x%02x", (uint8_t)reader->data[i]);
      if (i - offset_B == SHADER_MAX_NAME_BYTES)
         return error_set(reader->error, "a name has more than %d bytes", SHADER_MAX_NAME_BYTES);
   }
   return error_set(reader->error, "a name lies outside the table");
}

/* Completes the variable and adds it, followed by its members. */
static bool
add_variable(struct reader *reader, struct shader_variable variable, uint32_t name,
             uint32_t type_offset_B)
{
   struct {
      uint16_t class, type, rows, columns, element_count, member_count;
      uint32_t members, inheritance[4], name;
   } type = {0};

   if (variable.depth > SHADER_MAX_STRUCT_DEPTH)
      return error_set(reader->error, "structures nest more than %d deep", SHADER_MAX_STRUCT_DEPTH);
   if (!read_name(reader, name, &variable.name) ||
       !read_record(reader, type_offset_B, &type, reader->model == 5 ? sizeof(type) : 16) ||
       (type.name && !read_name(reader, type.name, &variable.type_name)))
      return false;

   variable.class = type.class;
   variable.type = type.type;
   variable.rows = type.rows;
   variable.columns = type.columns;
   variable.element_count = type.element_count;
   buffer_append(&reader->variables, &variable, sizeof(variable));

   for (uint64_t i = 0; i < type.member_count; i++) {
      struct {
         uint32_t name, type, offset_B;
      } member = {0};
      const size_t member_B = reader->model ? sizeof(member) : 8;

      if (!read_record(reader, type.members + i * member_B, &member, member_B))
         return false;

      const struct shader_variable inner = {
         .block = variable.block,
         .block_type = variable.block_type,
         .depth = variable.depth + 1,
         .offset_B = variable.offset_B + member.offset_B,
      };
      if (!add_variable(reader, inner, member.name, member.type))
         return false;
   }
   return true;
}

static bool
read_block(struct reader *reader, uint64_t offset_B)
{
   struct {
      uint32_t name, variable_count, variables, size_B, flags, type;
   } block;
   struct shader_variable variable = {0};

   if (!read_record(reader, offset_B, &block, sizeof(block)) ||
       !read_name(reader, block.name, &variable.block))
      return false;

   for (uint64_t i = 0; i < block.variable_count; i++) {
      struct {
         uint32_t name, offset_B, size_B, flags, type;
      } record;

      if (!read_record(reader, block.variables + i * (reader->model == 5 ? 40 : 24), &record,
                       sizeof(record)))
         return false;

      variable.block_type = block.type;
      variable.offset_B = record.offset_B;
      variable.size_B = record.size_B;
      variable.unused = !(record.flags & VARIABLE_USED);
      if (!add_variable(reader, variable, record.name, record.type))
         return false;
   }
   return true;
}

static bool
read_binding(struct reader *reader, uint64_t offset_B)
{
   static const char *const files[] = {"cb", "t", "t", "s", "u", "t", "u", "t", "u", "u", "u", "u"};
   struct {
      uint32_t name, type, return_type, dimension, sample_count, first, count, flags;
   } record;

   if (!read_record(reader, offset_B, &record, sizeof(record)))
      return false;
   if (record.type >= sizeof(files) / sizeof(*files))
      return error_set(reader->error, "a resource has the unknown type %u", record.type);

   struct shader_binding binding = {
      .file = files[record.type],
      .first = record.first,
      .count = record.count,
      .type = record.type,
      .return_type = record.return_type,
      .dimension = record.dimension,
      .sample_count = record.sample_count,
      .flags = record.flags,
   };
   if (!read_name(reader, record.name, &binding.name))
      return false;
   buffer_append(&reader->bindings, &binding, sizeof(binding));
   return true;
}

static bool
read_definitions(struct reader *reader)
{
   struct {
      uint32_t block_count, blocks, binding_count, bindings;
      uint8_t minor, major;
   } header;

   if (!read_record(reader, 0, &header, sizeof(header)))
      return false;

   reader->model = header.major >= 5 ? 5 : 4;
   for (uint64_t i = 0; i < header.block_count; i++) {
      if (!read_block(reader, header.blocks + i * 24))
         return false;
   }
   for (uint64_t i = 0; i < header.binding_count; i++) {
      if (!read_binding(reader, header.bindings + i * 32))
         return false;
   }
   return true;
}

static bool
read_constant_table(struct reader *reader)
{
   static const char *const files[] = {"b", "i", "c", "s"};
   struct {
      uint32_t size_B, creator, version, constant_count, constants;
   } header;

   if (!read_record(reader, 0, &header, sizeof(header)))
      return false;

   for (uint64_t i = 0; i < header.constant_count; i++) {
      struct {
         uint32_t name;
         uint16_t file, first, count, reserved;
         uint32_t type, default_value;
      } record;

      if (!read_record(reader, header.constants + i * sizeof(record), &record, sizeof(record)))
         return false;
      if (record.file >= sizeof(files) / sizeof(*files))
         return error_set(reader->error, "a constant has the unknown register set %u", record.file);

      struct shader_binding binding = {NULL, files[record.file], record.first, record.count};
      if (!read_name(reader, record.name, &binding.name) ||
          !add_variable(reader, (struct shader_variable){0}, record.name, record.type))
         return false;
      buffer_append(&reader->bindings, &binding, sizeof(binding));
   }
   return true;
}

/* The compiler's comments stand between the version and the first instruction. */
static bool
find_constant_table(const char *code, size_t size_bytes, struct container_chunk *table)
{
   for (size_t at = 0, end = 4; size_bytes >= end + 4;) {
      uint32_t token;

      memcpy(&token, code + at, sizeof(token));
      if (!at && !sm1_is_version(token))
         return false;

      at = end;
      memcpy(&token, code + at, sizeof(token));
      end = at + 4 * sm1_comment_length(token);
      if (end == at || end > size_bytes)
         return false;
      if (end - at >= 8 && !memcmp(code + at + 4, "CTAB", 4)) {
         *table = (struct container_chunk){"CTAB", code + at + 8, end - at - 8};
         return true;
      }
   }
   return false;
}

bool
shader_names_read(const void *code, size_t size_bytes, struct shader_names *names,
                  struct error *error)
{
   const bool contained = container_detect(code, size_bytes);
   struct container_chunk table;

   *names = (struct shader_names){.in_blocks = contained};
   if (!(contained ? container_find(code, "RDEF", &table)
                   : find_constant_table(code, size_bytes, &table)))
      return true;

   struct reader reader = {table.data, table.size_bytes, .error = error};
   const bool read = (contained ? read_definitions(&reader) : read_constant_table(&reader)) &&
                     buffer_check(&reader.bindings, error) &&
                     buffer_check(&reader.variables, error);

   names->bindings = reader.bindings.data;
   names->binding_count = reader.bindings.size_bytes / sizeof(*names->bindings);
   names->variables = reader.variables.data;
   names->variable_count = reader.variables.size_bytes / sizeof(*names->variables);
   if (!read)
      shader_names_finish(names);
   return read;
}

void
shader_names_finish(struct shader_names *names)
{
   free(names->bindings);
   free(names->variables);
   *names = (struct shader_names){0};
}
