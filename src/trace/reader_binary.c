/* SPDX-License-Identifier: MIT */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "trace/format.h"
#include "trace/reader.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

struct known_name {
   const char *text;

   /* What it was last found to name. */
   const struct schema_call *call;
   const struct schema_type *owner;
   const struct schema_member *member;
};

/* A ralloc context, which owns the names. */
struct binary_reader {
   struct reader base;
   uint64_t next_B, end_B; /* the next chunk, and the end of the last that is to be read */
   uint64_t start_B;       /* where the chunks that went with the calls in hand began */

   uint64_t tail_offset_B, tail_B; /* of the records that follow the chunks */

   ZSTD_DCtx *zstd;
   struct util_dynarray compressed, calls;
   const uint8_t *at, *end;

   struct util_dynarray names; /* by their numbers */
};

static bool
read_at(FILE *stream, uint64_t offset_B, void *data, size_t size_B)
{
   return fseeko(stream, (off_t)offset_B, SEEK_SET) == 0 &&
          fread(data, 1, size_B, stream) == size_B;
}

static bool
read_chunk_header(FILE *stream, uint64_t offset_B, struct format_chunk *chunk, struct error *error)
{
   if (!read_at(stream, offset_B, chunk, sizeof(*chunk)) ||
       chunk->checksum != format_chunk_checksum(chunk) || chunk->kind < FORMAT_CHUNK_CALLS ||
       chunk->kind > FORMAT_CHUNK_BYTES)
      return error_set(error, "the chunk at byte %" PRIu64 " has a damaged header", offset_B);

   uint32_t limit_B = chunk->kind == FORMAT_CHUNK_BYTES ? FORMAT_MAX_BYTES_B : FORMAT_MAX_CALLS_B;

   if (chunk->size_B > limit_B || chunk->stored_B > ZSTD_compressBound(limit_B)) {
      return error_set(error, "the chunk at byte %" PRIu64 " holds more than the limit of %u bytes",
                       offset_B, limit_B);
   }
   return true;
}

/* Reads what follows the header that was read last. */
static bool
decompress(struct binary_reader *reader, const struct format_chunk *chunk, uint64_t offset_B,
           void *data, struct error *error)
{
   if (offset_B + sizeof(*chunk) + chunk->stored_B > reader->base.size_B)
      return error_set(error, "the chunk at byte %" PRIu64 " is cut", offset_B);
   if (!data || !util_dynarray_resize_bytes(&reader->compressed, chunk->stored_B + 1, 1))
      return error_no_memory(error);

   size_t read_B = fread(reader->compressed.data, 1, chunk->stored_B, reader->base.stream);
   size_t size_B =
      ZSTD_decompressDCtx(reader->zstd, data, chunk->size_B, reader->compressed.data, read_B);

   if (size_B != chunk->size_B) {
      return error_set(error, "the chunk at byte %" PRIu64 " is damaged: %s", offset_B,
                       ZSTD_isError(size_B) ? ZSTD_getErrorName(size_B) : "it is too short");
   }
   return true;
}

bool
reader_load_bytes(struct reader *base, const struct value *value, void *data, struct error *error)
{
   struct format_chunk chunk;

   if (!read_chunk_header(base->stream, value->file_offset_B, &chunk, error))
      return false;
   if (chunk.kind != FORMAT_CHUNK_BYTES || chunk.size_B != value->number) {
      return error_set(error, "there are no %" PRIu64 " bytes stored at byte %" PRIu64,
                       value->number, value->file_offset_B);
   }
   return decompress((struct binary_reader *)base, &chunk, value->file_offset_B, data, error);
}

static bool
read_chunk(struct binary_reader *reader, struct error *error)
{
   uint64_t offset_B = reader->next_B;
   struct format_chunk chunk;

   if (!read_chunk_header(reader->base.stream, offset_B, &chunk, error))
      return false;
   reader->next_B += sizeof(chunk) + chunk.stored_B;
   if (chunk.kind == FORMAT_CHUNK_BYTES)
      return true;

   uint8_t *data =
      util_dynarray_resize_bytes(&reader->calls, chunk.size_B + 1, 1) ? reader->calls.data : NULL;

   if (!decompress(reader, &chunk, offset_B, data, error))
      return false;
   reader->at = data;
   reader->end = data + chunk.size_B;
   return true;
}

static bool
read_tail(struct binary_reader *reader, struct error *error)
{
   if (!util_dynarray_resize_bytes(&reader->calls, reader->tail_B, 1))
      return error_no_memory(error);
   if (!read_at(reader->base.stream, reader->tail_offset_B, reader->calls.data, reader->tail_B))
      return error_set(error, "the records at byte %" PRIu64 " are cut", reader->tail_offset_B);

   reader->at = reader->calls.data;
   reader->end = reader->at + reader->tail_B;
   reader->tail_B = 0;
   return true;
}

static bool
take_number(struct binary_reader *reader, uint64_t *number, struct error *error)
{
   *number = 0;
   for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
      *number |= (uint64_t)(*reader->at & 0x7f) << shift;
      if (!(*reader->at++ & 0x80))
         return true;
   }
   return error_set(error, "a number does not end");
}

static bool
take_bytes(struct binary_reader *reader, uint64_t size_B, const void **data, struct error *error)
{
   if (size_B > (size_t)(reader->end - reader->at))
      return error_set(error, "%" PRIu64 " bytes go past the end of the chunk", size_B);
   *data = reader->at;
   reader->at += size_B;
   return true;
}

/* NULL if it is not defined. */
static struct known_name *
name_at(const struct binary_reader *reader, uint64_t id)
{
   struct known_name *names = reader->names.data;

   return id < reader->names.size / sizeof(*names) && names[id].text ? &names[id] : NULL;
}

static bool
read_name_record(struct binary_reader *reader, struct error *error)
{
   uint64_t id, size_B;
   const void *text = NULL;

   if (!take_number(reader, &id, error) || !take_number(reader, &size_B, error) ||
       !take_bytes(reader, size_B, &text, error))
      return false;
   if (size_B > FORMAT_MAX_NAME_B)
      return error_set(error, "name %" PRIu64 " is longer than %u characters", id,
                       FORMAT_MAX_NAME_B);
   if (id >= FORMAT_MAX_NAMES || name_at(reader, id))
      return error_set(error, "name %" PRIu64 " is out of range or defined twice", id);

   /* Names go into messages. */
   for (const uint8_t *letter = text; letter < reader->at; letter++) {
      if (*letter <= ' ' || *letter > '~')
         return error_set(error, "name %" PRIu64 " is not text", id);
   }

   const size_t old_B = reader->names.size, needed_B = (id + 1) * sizeof(struct known_name);

   if (needed_B > old_B) {
      void *added = util_dynarray_grow_bytes(&reader->names, 1, needed_B - old_B);

      if (!added)
         return error_no_memory(error);
      memset(added, 0, needed_B - old_B);
   }

   struct known_name *name = util_dynarray_element(&reader->names, struct known_name, id);

   name->text = ralloc_strndup(reader, text, size_B);
   return name->text || error_no_memory(error);
}

static struct known_name *
find_name(struct binary_reader *reader, uint64_t id, struct error *error)
{
   struct known_name *name = name_at(reader, id);

   if (!name)
      error_set(error, "name %" PRIu64 " is not defined", id);
   return name;
}

static bool read_value(struct binary_reader *reader, struct value *value, bool is_element,
                       struct error *error);

/* The schema has no cycles, so it bounds the recursion. */
static bool
read_struct(struct binary_reader *reader, const struct schema_type *type, struct value *structure,
            struct error *error)
{
   for (struct value **end = &structure->child;;) {
      uint64_t id;

      if (!take_number(reader, &id, error))
         return false;
      if (!id)
         return true;

      struct known_name *name = find_name(reader, id, error);

      if (name && name->owner != type) {
         name->owner = type;
         name->member = schema_find_member(type, name->text, error);
      }
      if (!name || !name->member)
         return false;
      if (value_find(structure, name->member))
         return error_set(error, "%s is given twice", name->text);

      struct value *value = call_append(&reader->base.call, &end, name->member, error);

      if (!value || !read_value(reader, value, false, error))
         return error_prefix(error, "%s", name->text);
   }
}

static bool
read_list(struct binary_reader *reader, struct value *list, struct error *error)
{
   struct value **end = &list->child;

   for (uint64_t i = 0; i < list->number; i++) {
      struct value *element = call_append(&reader->base.call, &end, list->member, error);

      if (!element || !read_value(reader, element, true, error))
         return false;
   }
   return true;
}

static bool
read_value(struct binary_reader *reader, struct value *value, bool is_element, struct error *error)
{
   const struct schema_type *type = value->member->type;
   uint64_t tag;

   if (!take_number(reader, &tag, error))
      return false;
   if (tag == FORMAT_TAG_NULL)
      return true;
   if (tag != FORMAT_TAG_STRUCT && !take_number(reader, &value->number, error))
      return false;

   if (!is_element && schema_is_list(value->member)) {
      value->kind = VALUE_LIST;
      if (tag == FORMAT_TAG_LIST)
         return read_list(reader, value, error);
   } else if (type->kind == SCHEMA_STRUCT) {
      value->kind = VALUE_STRUCT;
      if (tag == FORMAT_TAG_STRUCT)
         return read_struct(reader, type, value, error);
   } else if (type->kind == SCHEMA_BYTES) {
      value->kind = VALUE_BYTES;
      if (!reader_check_bytes(value->number, reader_bytes_limit_B(value->member), error) ||
          !call_count_data(&reader->base.call, value->number, error))
         return false;
      if (tag == FORMAT_TAG_BYTES)
         return take_bytes(reader, value->number, &value->data, error);
      if (tag == FORMAT_TAG_STORED_BYTES)
         return take_number(reader, &value->file_offset_B, error);
   } else if (tag == FORMAT_TAG_NUMBER) {
      value->kind = VALUE_NUMBER;
      return schema_fits(type, value->number) || error_set(error, "the number is out of range");
   }
   return error_set(error, "tag %" PRIu64 " does not suit it", tag);
}

static bool
read_call_record(struct binary_reader *reader, struct error *error)
{
   struct call *call = &reader->base.call;
   uint64_t id, thread, result;

   if (!take_number(reader, &id, error) || !take_number(reader, &thread, error) ||
       !take_number(reader, &result, error))
      return false;

   struct known_name *name = find_name(reader, id, error);

   if (name && !name->call)
      name->call = schema_find_call(name->text, error);
   if (!name || !name->call)
      return false;

   call->schema = name->call;
   call->thread = (uint32_t)thread;
   call->result = (HRESULT)result;
   return read_struct(reader, call->schema->arguments, &call->arguments, error);
}

static bool
next_call(struct reader *base, struct error *error)
{
   struct binary_reader *reader = (struct binary_reader *)base;

   if (reader->at == reader->end)
      reader->start_B = reader->next_B;
   else
      base->position_B = reader->next_B - (reader->next_B - reader->start_B) *
                                             (reader->end - reader->at) / reader->calls.size;

   for (uint64_t record;;) {
      while (reader->at == reader->end) {
         const bool has_chunk = reader->next_B < reader->end_B;

         if (!has_chunk && !reader->tail_B)
            return true;
         if (!(has_chunk ? read_chunk : read_tail)(reader, error))
            return false;
      }
      if (!take_number(reader, &record, error))
         return false;
      if (record == FORMAT_RECORD_CALL)
         return read_call_record(reader, error);
      if (record != FORMAT_RECORD_NAME)
         return error_set(error, "there is no kind of record %" PRIu64, record);
      if (!read_name_record(reader, error))
         return false;
   }
}

/* Returns where the chunks end. */
static uint64_t
find_tail(struct binary_reader *reader, uint64_t size_B)
{
   struct format_tail tail;

   if (reader->base.version < 2 || size_B < sizeof(struct format_header) + sizeof(tail) ||
       !read_at(reader->base.stream, size_B - sizeof(tail), &tail, sizeof(tail)) ||
       memcmp(tail.magic, FORMAT_TAIL_MAGIC, sizeof(tail.magic)) != 0)
      return size_B;

   reader->tail_offset_B = tail.offset_B;
   reader->tail_B = tail.extent & BITFIELD_MASK(FORMAT_TAIL_SIZE_BITS);
   return MIN2(tail.extent >> FORMAT_TAIL_SIZE_BITS, size_B);
}

/* Finds where the calls stop. Damage is left for reading to report, with the call's number. */
static void
find_end(struct binary_reader *reader, uint64_t size_B)
{
   uint64_t offset_B = sizeof(struct format_header);
   struct format_chunk chunk = {0};
   struct error ignored;

   reader->next_B = reader->end_B = offset_B;
   while (offset_B + sizeof(chunk) <= size_B) {
      if (!read_chunk_header(reader->base.stream, offset_B, &chunk, &ignored)) {
         /* Zeros are the gap before a tail that the file has lost. */
         if (!memcmp(&chunk, &(struct format_chunk){0}, sizeof(chunk)) && reader->base.version > 1)
            break;
         reader->end_B = size_B;
         return;
      }
      offset_B += sizeof(chunk) + chunk.stored_B;
      if (offset_B <= size_B)
         reader->end_B = offset_B;
   }
   reader->base.cut = reader->end_B != size_B || chunk.kind != FORMAT_CHUNK_END || reader->tail_B;
}

static void
close_reader(struct reader *base)
{
   struct binary_reader *reader = (struct binary_reader *)base;

   util_dynarray_fini(&reader->compressed);
   util_dynarray_fini(&reader->calls);
   ZSTD_freeDCtx(reader->zstd);
   util_dynarray_fini(&reader->names);
   ralloc_free(reader);
}

struct reader *
reader_open_binary(FILE *stream, uint64_t size_B, struct error *error)
{
   struct format_header header;

   if (!read_at(stream, 0, &header, sizeof(header))) {
      error_set(error, "the trace is cut within its header");
      return NULL;
   }
   if (!reader_check_version(header.version, error))
      return NULL;

   struct binary_reader *reader = rzalloc(NULL, struct binary_reader);

   if (reader) {
      reader->base = (struct reader){.stream = stream,
                                     .version = header.version,
                                     .run = header.run,
                                     .next = next_call,
                                     .close = close_reader};
      reader->zstd = ZSTD_createDCtx();
      if (reader->zstd) {
         find_end(reader, find_tail(reader, size_B));
         return &reader->base;
      }
      close_reader(&reader->base);
   }
   error_no_memory(error);
   return NULL;
}
