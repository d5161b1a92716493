/* SPDX-License-Identifier: MIT */

/* Signatures in their chunks, and from declarations. */

#include "shader/sm4/signature.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shader/sm4/container.h"
#include "shader/sm4/instruction.h"

/* The longest form of an element. Older chunks lack its first or last member. */
struct record {
   uint32_t stream, name_offset, index, system_value, type, number;
   uint8_t mask, usage, padding[2];
   uint32_t precision;
};

struct layout {
   char tag[5];
   enum signature_kind kind;
   bool has_stream, has_precision;
};

/* The first rows are in the order of enum signature_kind. */
static const struct layout layouts[] = {
   {"ISGN", SIGNATURE_INPUT},
   {"OSGN", SIGNATURE_OUTPUT},
   {"PCSG", SIGNATURE_PATCH},
   {"OSG5", SIGNATURE_OUTPUT, true},
   {"ISG1", SIGNATURE_INPUT, true, true},
   {"OSG1", SIGNATURE_OUTPUT, true, true},
   {"PSG1", SIGNATURE_PATCH, true, true},
};
#define STREAM_LAYOUT     (&layouts[3])
#define PRECISION_LAYOUTS (&layouts[4])

static size_t
record_start(const struct layout *layout)
{
   return layout->has_stream ? 0 : offsetof(struct record, name_offset);
}

static size_t
record_bytes(const struct layout *layout)
{
   return (layout->has_precision ? sizeof(struct record) : offsetof(struct record, precision)) -
          record_start(layout);
}

/* For what a shader writes, the chunk holds the components that are not used. */
static uint8_t
usage_flip(enum signature_kind kind, uint32_t version_token)
{
   bool written =
      kind == SIGNATURE_OUTPUT || (kind == SIGNATURE_PATCH && version_token >> 16 == SHADER_HULL);
   return written ? 0xf : 0;
}

static bool
read_name(const struct container_chunk *chunk, size_t offset, char name[SIGNATURE_NAME_BYTES])
{
   const char *data = chunk->data;

   for (size_t i = 0; i < SIGNATURE_NAME_BYTES && offset + i < chunk->size_bytes; i++) {
      name[i] = data[offset + i];
      if (!signature_is_name_character(name[i]))
         return i && !name[i];
   }
   return false;
}

static bool
read_chunk(const struct container_chunk *chunk, const struct layout *layout, uint8_t flip,
           struct signature *signature, struct error *error)
{
   size_t size = record_bytes(layout);
   struct {
      uint32_t count, offset;
   } header;

   if (chunk->size_bytes < sizeof(header))
      return error_set(error, "it ends inside its header");

   memcpy(&header, chunk->data, sizeof(header));
   if (header.count > SIGNATURE_MAX_ELEMENTS ||
       header.offset + header.count * size > chunk->size_bytes)
      return error_set(error, "there is no room for %u elements", header.count);

   for (unsigned i = 0; i < header.count; i++) {
      struct signature_element *element = &signature->elements[i];
      struct record r = {0};

      memcpy((char *)&r + record_start(layout),
             (const char *)chunk->data + header.offset + i * size, size);
      *element = (struct signature_element){"",       r.index, r.system_value, r.type,     r.number,
                                            r.stream, r.mask,  r.usage ^ flip, r.precision};
      if (!read_name(chunk, r.name_offset, element->name))
         return error_set(error, "element %u has no valid name", i);
   }
   signature->present = true;
   signature->count = header.count;
   return true;
}

bool
signatures_read(const void *container, uint32_t version_token, struct signature *signatures,
                struct error *error)
{
   for (size_t i = 0; i < sizeof(layouts) / sizeof(*layouts); i++) {
      const struct layout *layout = &layouts[i];
      struct container_chunk chunk;

      if (container_find(container, layout->tag, &chunk) &&
          !read_chunk(&chunk, layout, usage_flip(layout->kind, version_token),
                      &signatures[layout->kind], error))
         return error_prefix(error, "the %s chunk", layout->tag);
   }
   return true;
}

static void
write_chunk(const struct signature *signature, const struct layout *layout, uint8_t flip,
            struct buffer *chunk)
{
   const uint32_t header[] = {signature->count, 2 * sizeof(uint32_t)};
   size_t names_offset = sizeof(header) + signature->count * record_bytes(layout);
   uint32_t name_offsets[SIGNATURE_MAX_ELEMENTS];
   struct buffer names = {0};

   buffer_append(chunk, header, sizeof(header));
   for (unsigned i = 0; i < signature->count; i++) {
      const struct signature_element *e = &signature->elements[i];
      unsigned first = 0;

      name_offsets[i] = names_offset + names.size_bytes;
      while (strcmp(signature->elements[first].name, e->name) != 0)
         first++;
      if (first == i)
         buffer_append(&names, e->name, strlen(e->name) + 1);
      name_offsets[i] = name_offsets[first];

      struct record record = {e->stream,       name_offsets[i], e->index,
                              e->system_value, e->type,         e->number,
                              e->mask,         e->used ^ flip,  .precision = e->precision};
      buffer_append(chunk, (char *)&record + record_start(layout), record_bytes(layout));
   }

   buffer_append(&names, "\xab\xab\xab", -names.size_bytes % 4);
   buffer_append(chunk, names.data, names.size_bytes);
   chunk->failed |= names.failed;
   free(names.data);
}

static bool
any_precision(const struct signature *signatures)
{
   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++) {
      for (unsigned i = 0; i < signatures[kind].count; i++) {
         if (signatures[kind].elements[i].precision)
            return true;
      }
   }
   return false;
}

void
signatures_write_container(const struct signature *signatures, const uint32_t *tokens, size_t count,
                           const struct buffer *level9, struct buffer *container)
{
   struct container_chunk chunks[SIGNATURE_KINDS + 2];
   struct buffer contents[SIGNATURE_KINDS] = {0};
   bool model_5 = (tokens[0] & 0xf0) == 0x50;
   bool has_precision = any_precision(signatures);
   enum shader_stage stage = tokens[0] >> 16;
   unsigned used = 0;

   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++) {
      bool streams = kind == SIGNATURE_OUTPUT && stage == SHADER_GEOMETRY && model_5;
      const struct layout *layout = has_precision ? &PRECISION_LAYOUTS[kind]
                                    : streams     ? STREAM_LAYOUT
                                                  : &layouts[kind];

      if (kind == SIGNATURE_PATCH && stage != SHADER_HULL && stage != SHADER_DOMAIN)
         continue;
      write_chunk(&signatures[kind], layout, usage_flip(kind, tokens[0]), &contents[kind]);
      chunks[used++] =
         (struct container_chunk){layout->tag, contents[kind].data, contents[kind].size_bytes};
      container->failed |= contents[kind].failed;
   }

   chunks[used++] = (struct container_chunk){model_5 || stage == SHADER_COMPUTE ? "SHEX" : "SHDR",
                                             tokens, count * sizeof(uint32_t)};
   if (level9->size_bytes)
      chunks[used++] = (struct container_chunk){"Aon9", level9->data, level9->size_bytes};
   container_write(chunks, used, container);
   for (unsigned kind = 0; kind < SIGNATURE_KINDS; kind++)
      free(contents[kind].data);
}

/* Signatures number the tessellation factors by kind, where declarations number each one. */
static const struct semantic {
   enum sm4_system_value first_declared;
   const char *name;
   uint32_t system_value;
   enum signature_type type;
} semantics[] = {
   {SM4_SV_NONE, "TEXCOORD", 0, SIGNATURE_FLOAT},
   {SM4_SV_POSITION, "SV_Position", 1, SIGNATURE_FLOAT},
   {SM4_SV_CLIP_DISTANCE, "SV_ClipDistance", 2, SIGNATURE_FLOAT},
   {SM4_SV_CULL_DISTANCE, "SV_CullDistance", 3, SIGNATURE_FLOAT},
   {SM4_SV_TARGET_ARRAY_INDEX, "SV_RenderTargetArrayIndex", 4, SIGNATURE_UINT},
   {SM4_SV_VIEWPORT_INDEX, "SV_ViewportArrayIndex", 5, SIGNATURE_UINT},
   {SM4_SV_VERTEX_ID, "SV_VertexID", 6, SIGNATURE_UINT},
   {SM4_SV_PRIMITIVE_ID, "SV_PrimitiveID", 7, SIGNATURE_UINT},
   {SM4_SV_INSTANCE_ID, "SV_InstanceID", 8, SIGNATURE_UINT},
   {SM4_SV_FRONT_FACE, "SV_IsFrontFace", 9, SIGNATURE_UINT},
   {SM4_SV_SAMPLE_INDEX, "SV_SampleIndex", 10, SIGNATURE_UINT},
   {SM4_SV_QUAD_EDGE, "SV_TessFactor", 11, SIGNATURE_FLOAT},
   {SM4_SV_QUAD_INSIDE, "SV_InsideTessFactor", 12, SIGNATURE_FLOAT},
   {SM4_SV_TRIANGLE_EDGE, "SV_TessFactor", 13, SIGNATURE_FLOAT},
   {SM4_SV_TRIANGLE_INSIDE, "SV_InsideTessFactor", 14, SIGNATURE_FLOAT},
   {SM4_SV_LINE_DETAIL, "SV_TessFactor", 15, SIGNATURE_FLOAT},
   {SM4_SV_LINE_DENSITY, "SV_TessFactor", 16, SIGNATURE_FLOAT},
   {SM4_SV_COUNT},
};

static const char *const result_names[SM4_FILE_COUNT] = {
   [SM4_FILE_DEPTH] = "SV_Depth",
   [SM4_FILE_DEPTH_GREATER_EQUAL] = "SV_DepthGreaterEqual",
   [SM4_FILE_DEPTH_LESS_EQUAL] = "SV_DepthLessEqual",
   [SM4_FILE_OUTPUT_COVERAGE] = "SV_Coverage",
   [SM4_FILE_STENCIL_REFERENCE] = "SV_StencilRef",
};

static void
derive_element(struct signature *signature, const struct sm4_instruction *declaration,
               enum shader_stage stage, uint32_t stream)
{
   const struct sm4_operand *operand = &declaration->operands[0];
   bool named = strchr(sm4_opcodes[declaration->opcode].form, 'v');
   uint32_t value = named && declaration->words[0] < SM4_SV_COUNT ? declaration->words[0] : 0;
   const struct semantic *semantic = semantics;

   while (semantic[1].first_declared <= value)
      semantic++;

   struct signature_element new = {
      "", 0, semantic->system_value, semantic->type, SIGNATURE_NO_REGISTER, stream,
      1,  1, operand->precision};
   const char *name = result_names[operand->file];
   if (!name) {
      new.number = operand->index[operand->dimensions - 1].offset;
      new.index =
         value ? value - semantic->first_declared + (value == SM4_SV_LINE_DETAIL) : new.number;
      new.mask = new.used = operand->mask;
      name =
         stage == SHADER_PIXEL && operand->file == SM4_FILE_OUTPUT ? "SV_Target" : semantic->name;
   }
   snprintf(new.name, sizeof(new.name), "%s", name);

   for (struct signature_element *e = signature->elements;
        e < signature->elements + signature->count; e++) {
      if (e->stream != stream || strcmp(e->name, name) != 0)
         continue;
      if (e->number == new.number && e->index == new.index) {
         e->mask = e->used |= new.mask;
         return;
      }
      new.index += value == SM4_SV_CLIP_DISTANCE || value == SM4_SV_CULL_DISTANCE;
   }
   if (signature->count < SIGNATURE_MAX_ELEMENTS)
      signature->elements[signature->count++] = new;
}

/* Returns SIGNATURE_KINDS for a register that no signature lists. */
static enum signature_kind
kind_of(const struct sm4_operand *operand, enum shader_stage stage, bool in_patch_phase)
{
   if (result_names[operand->file])
      return SIGNATURE_OUTPUT;
   if (!operand->dimensions)
      return SIGNATURE_KINDS;

   switch (operand->file) {
   case SM4_FILE_INPUT:
   case SM4_FILE_INPUT_CONTROL_POINT:
      return SIGNATURE_INPUT;
   case SM4_FILE_OUTPUT:
      return in_patch_phase ? SIGNATURE_PATCH : SIGNATURE_OUTPUT;
   case SM4_FILE_PATCH_CONSTANT:
      return stage == SHADER_DOMAIN ? SIGNATURE_PATCH : SIGNATURE_KINDS;
   default:
      return SIGNATURE_KINDS;
   }
}

void
signatures_derive(const uint32_t *tokens, size_t count, struct signature *signatures)
{
   struct cursor cursor = {tokens, SM4_HEADER_TOKENS, count, false};
   struct sm4_instruction instruction;
   enum shader_stage stage = tokens[0] >> 16;
   bool in_patch_phase = false;
   struct error ignored;
   uint32_t stream = 0;

   while (cursor_left(&cursor) && sm4_decode(&cursor, &instruction, &ignored)) {
      enum sm4_opcode opcode = instruction.opcode;

      in_patch_phase |= opcode == SM4_OP_HS_FORK_PHASE || opcode == SM4_OP_HS_JOIN_PHASE;
      if (opcode == SM4_OP_DCL_STREAM)
         stream = instruction.operands[0].index[0].offset;
      if (opcode < SM4_OP_DCL_INPUT || opcode > SM4_OP_DCL_OUTPUT_SIV)
         continue;

      enum signature_kind kind = kind_of(&instruction.operands[0], stage, in_patch_phase);
      if (kind != SIGNATURE_KINDS && !signatures[kind].present)
         derive_element(&signatures[kind], &instruction, stage,
                        kind == SIGNATURE_OUTPUT ? stream : 0);
   }
}
