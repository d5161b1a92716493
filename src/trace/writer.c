/* SPDX-License-Identifier: MIT */

#include "trace/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "trace/tail.h"
#include "util/bitset.h"
#include "util/mesa-blake3.h"
#include "util/u_dynarray.h"

#define MAX_NUMBER_B 10

/* Below this, zstd finds the repeats within a chunk, for less than a chunk of their own costs. */
#define STORED_APART_B 1024

/* Each hash has one place, so that memory stays the same however long the trace grows. */
#define STORED_SLOTS (1u << 16)

struct writer {
   int fd;
   uint64_t offset_B;
   const char *failure;

   /* A durable writer keeps a copy of the calls in a tail or, if it can have none, ends each chunk
    * after one record.
    */
   bool durable, tail_refused;
   struct tail tail;

   ZSTD_CCtx *zstd;
   struct util_dynarray names, record; /* in hand */
   struct util_dynarray calls, compressed;
   BITSET_DECLARE(named, FORMAT_MAX_NAMES);

   struct stored {
      blake3_hash hash;
      uint64_t offset_B;
   } stored[STORED_SLOTS];
};

void
writer_fail(struct writer *writer, const char *cause)
{
   if (!writer->failure)
      writer->failure = cause;
}

const char *
writer_failure(const struct writer *writer)
{
   return writer->failure;
}

static void
write_all(struct writer *writer, const void *data, size_t size_B)
{
   if (!tail_size_is_allowed(writer->offset_B + size_B))
      writer_fail(writer, strerror(EFBIG));

   for (size_t done_B = 0; done_B < size_B && !writer->failure;) {
      ssize_t written_B = write(writer->fd, (const char *)data + done_B, size_B - done_B);

      if (written_B >= 0)
         done_B += written_B;
      else if (errno != EINTR)
         writer_fail(writer, strerror(errno));
   }
   writer->offset_B += size_B;
}

struct writer *
writer_create(int fd, uint32_t version, uint32_t run, bool durable)
{
   const struct format_header header = {FORMAT_MAGIC, version, run};
   struct writer *writer = calloc(1, sizeof(*writer));

   if (writer)
      writer->zstd = ZSTD_createCCtx();
   if (!writer || !writer->zstd) {
      free(writer);
      return NULL;
   }
   ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, 1);
   ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
   writer->fd = fd;
   writer->durable = durable;
   write_all(writer, &header, sizeof(header));
   return writer;
}

void
writer_destroy(struct writer *writer)
{
   tail_unmap(&writer->tail);
   util_dynarray_fini(&writer->names);
   util_dynarray_fini(&writer->record);
   util_dynarray_fini(&writer->calls);
   util_dynarray_fini(&writer->compressed);
   ZSTD_freeCCtx(writer->zstd);
   free(writer);
}

static void
write_chunk(struct writer *writer, enum format_chunk_kind kind, const void *data, size_t size_B)
{
   if (size_B > (kind == FORMAT_CHUNK_BYTES ? FORMAT_MAX_BYTES_B : FORMAT_MAX_CALLS_B))
      writer_fail(writer, "a call holds more data than a trace can");
   if (writer->failure)
      return;

   size_t bound_B = ZSTD_compressBound(size_B);
   struct format_chunk *chunk =
      util_dynarray_resize_bytes(&writer->compressed, sizeof(*chunk) + bound_B, 1);

   if (!chunk) {
      writer_fail(writer, "out of memory");
      return;
   }
   chunk = writer->compressed.data;

   size_t stored_B = ZSTD_compress2(writer->zstd, chunk + 1, bound_B, data, size_B);

   if (ZSTD_isError(stored_B)) {
      writer_fail(writer, ZSTD_getErrorName(stored_B));
      return;
   }
   *chunk = (struct format_chunk){kind, stored_B, size_B};
   chunk->checksum = format_chunk_checksum(chunk);
   write_all(writer, chunk, sizeof(*chunk) + stored_B);
}

/* The tail holds no record. */
static void
close_tail(struct writer *writer)
{
   if (!writer->tail.window || writer->failure)
      return;
   tail_unmap(&writer->tail);
   if (ftruncate(writer->fd, (off_t)writer->offset_B) != 0)
      writer_fail(writer, strerror(errno));
}

/* After a failure the tail stays as it is, with the last calls that there was room for. */
static void
update_tail(struct writer *writer)
{
   if (writer->tail.window && !writer->failure)
      tail_publish(&writer->tail, writer->offset_B, writer->calls.data, writer->calls.size);
}

static void
end_chunk(struct writer *writer, enum format_chunk_kind kind)
{
   if (kind != FORMAT_CHUNK_CALLS || writer->calls.size)
      write_chunk(writer, kind, writer->calls.data, writer->calls.size);
   util_dynarray_clear(&writer->calls);
   update_tail(writer);
   if (writer->tail.window &&
       (kind == FORMAT_CHUNK_END || !tail_leaves_room(&writer->tail, writer->offset_B, 0) ||
        !tail_disk_has_room(writer->fd)))
      close_tail(writer);
}

static void
append(struct writer *writer, struct util_dynarray *buffer, const void *data, size_t size_B)
{
   if (!size_B)
      return;

   void *end = util_dynarray_grow_bytes(buffer, size_B, 1);

   if (end)
      memcpy(end, data, size_B);
   else
      writer_fail(writer, "out of memory");
}

static void
append_number(struct writer *writer, struct util_dynarray *buffer, uint64_t number)
{
   uint8_t *end = util_dynarray_ensure_cap(buffer, buffer->size + MAX_NUMBER_B);

   if (!end) {
      writer_fail(writer, "out of memory");
      return;
   }
   for (; number >= 0x80; number >>= 7)
      *end++ = number | 0x80;
   *end++ = number;
   buffer->size = end - (uint8_t *)buffer->data;
}

void
writer_number(struct writer *writer, uint64_t number)
{
   append_number(writer, &writer->record, number);
}

void
writer_name(struct writer *writer, uint32_t id, const char *name)
{
   /* Zero ends a structure. */
   id++;

   /* A name's own record goes ahead of the record in hand. */
   if (!BITSET_TEST(writer->named, id)) {
      BITSET_SET(writer->named, id);
      append_number(writer, &writer->names, FORMAT_RECORD_NAME);
      append_number(writer, &writer->names, id);
      append_number(writer, &writer->names, strlen(name));
      append(writer, &writer->names, name, strlen(name));
   }
   writer_number(writer, id);
}

void
writer_call(struct writer *writer, uint32_t id, const char *name, uint32_t thread, uint32_t result)
{
   writer_number(writer, FORMAT_RECORD_CALL);
   writer_name(writer, id, name);
   writer_number(writer, thread);
   writer_number(writer, result);
}

static uint64_t
store_once(struct writer *writer, const void *data, size_t size_B)
{
   struct stored new;

   _mesa_blake3_compute(data, size_B, new.hash);

   struct stored *slot = &writer->stored[new.hash[0] | new.hash[1] << 8];

   if (!memcmp(slot->hash, new.hash, sizeof(new.hash)))
      return slot->offset_B;

   if (writer->tail.window &&
       !tail_leaves_room(&writer->tail, writer->offset_B,
                         sizeof(struct format_chunk) + ZSTD_compressBound(size_B))) {
      end_chunk(writer, FORMAT_CHUNK_CALLS);
      close_tail(writer);
   }
   new.offset_B = writer->offset_B;
   write_chunk(writer, FORMAT_CHUNK_BYTES, data, size_B);
   update_tail(writer);
   *slot = new;
   return new.offset_B;
}

void
writer_bytes(struct writer *writer, const void *data, size_t size_B)
{
   writer_number(writer, size_B < STORED_APART_B ? FORMAT_TAG_BYTES : FORMAT_TAG_STORED_BYTES);
   writer_number(writer, size_B);
   if (size_B < STORED_APART_B)
      append(writer, &writer->record, data, size_B);
   else
      writer_number(writer, store_once(writer, data, size_B));
}

void
writer_commit(struct writer *writer, enum format_chunk_kind kind)
{
   const size_t size_B = (size_t)writer->names.size + writer->record.size;
   const bool oversized = size_B > TAIL_RECORDS_B;

   if (writer->calls.size + size_B > TAIL_RECORDS_B)
      end_chunk(writer, FORMAT_CHUNK_CALLS);
   if (oversized)
      close_tail(writer);

   append(writer, &writer->calls, writer->names.data, writer->names.size);
   append(writer, &writer->calls, writer->record.data, writer->record.size);
   util_dynarray_clear(&writer->names);
   util_dynarray_clear(&writer->record);

   const bool waits = kind == FORMAT_CHUNK_CALLS && !oversized && !writer->failure;

   if (waits && writer->durable && !writer->tail.window && !writer->tail_refused)
      writer->tail_refused = !tail_open(&writer->tail, writer->fd, writer->offset_B);
   if (waits && !writer->tail_refused)
      update_tail(writer);
   else
      end_chunk(writer, kind);
}
