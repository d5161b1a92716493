/* SPDX-License-Identifier: MIT */
#include "inspect/page/store.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define CHUNK_B (1u << 20)
/* At most, for the element around a chunk. */
#define MARKUP_B 96

struct chunk {
   uint64_t offset_B;
   uint8_t *data;
   uLongf size_B;
};

void
store_init(struct store *store, void *memory, enum store_kind kind, uint64_t limit_B,
           uint64_t work_limit_B)
{
   *store = (struct store){kind, .limit_B = limit_B, .work_limit_B = work_limit_B};
   util_dynarray_init(&store->pending, memory);
   util_dynarray_init(&store->chunks, memory);
}

static uint64_t
cost_of(uint64_t compressed_B)
{
   return (compressed_B + 2) / 3 * 4 + MARKUP_B;
}

/* Whether this much more fits, even if nothing that is pending gets smaller. */
static bool
surely_fits(const struct store *store, uint64_t page_B, uint64_t pending_B)
{
   return store->used_B + page_B + cost_of(compressBound(store->pending.size + pending_B)) <=
          store->limit_B;
}

static bool
add_chunk(struct store *store, const void *data, size_t size_B, bool *fits, struct error *error)
{
   void *memory = store->chunks.mem_ctx;
   struct chunk chunk = {store->offset_B, NULL, compressBound(size_B)};
   uint8_t *room = malloc(chunk.size_B);
   const bool is_done = room && compress2(room, &chunk.size_B, data, size_B, Z_BEST_SPEED) == Z_OK;

   *fits = store->used_B + cost_of(chunk.size_B) <= store->limit_B;
   chunk.data = is_done && *fits ? ralloc_memdup(memory, room, chunk.size_B) : NULL;
   free(room);
   if (is_done && !*fits)
      return true;

   struct chunk *added = chunk.data ? util_dynarray_grow(&store->chunks, struct chunk, 1) : NULL;
   if (!added)
      return error_no_memory(error);
   *added = chunk;
   store->used_B += cost_of(chunk.size_B);
   store->offset_B += size_B;
   return true;
}

bool
store_flush(struct store *store, struct error *error)
{
   const size_t size_B = store->pending.size;
   bool fits;

   util_dynarray_clear(&store->pending);
   return !size_B || add_chunk(store, store->pending.data, size_B, &fits, error);
}

bool
store_add(struct store *store, const void *data, size_t size_B, int64_t *address,
          struct error *error)
{
   const int64_t next =
      (int64_t)(store->offset_B + store->pending.size) * STORE_COUNT + store->kind;
   /* What is pending is not yet counted as used, so it stays a small part of the share. */
   const uint64_t chunk_B = MIN2(CHUNK_B, store->limit_B / 32);
   bool fits;

   *address = STORE_REFUSED;
   if (store->work_B + size_B > store->work_limit_B)
      return true;
   store->work_B += size_B;

   if (size_B >= chunk_B || !surely_fits(store, 0, size_B)) {
      if (!store_flush(store, error) || !add_chunk(store, data, size_B, &fits, error))
         return false;
      *address = fits ? next : STORE_REFUSED;
      return true;
   }

   void *room = util_dynarray_grow_bytes(&store->pending, 1, size_B);
   if (!room)
      return error_no_memory(error);
   memcpy(room, data, size_B);
   *address = next;
   return store->pending.size < chunk_B || store_flush(store, error);
}

/* Base 64 adds a third, and deflate at worst a thousandth. */
bool
store_charge(struct store *store, size_t text_B, bool *fits, struct error *error)
{
   const uint64_t page_B = text_B + text_B / 2;

   if (!surely_fits(store, page_B, 0) && !store_flush(store, error))
      return false;
   *fits = surely_fits(store, page_B, 0);
   store->used_B += *fits ? page_B : 0;
   return true;
}

/* Half is there from the start, and the rest of the pace leaves room for the last picture. */
bool
store_is_ahead(const struct store *store, double progress)
{
   const double share = 0.5 + 0.3 * progress;

   return (double)store->used_B > share * (double)store->limit_B ||
          (double)store->work_B > share * (double)store->work_limit_B;
}

/* RFC 4648, section 4. Neither the C library nor zlib has it. */
static void
write_base64(FILE *stream, const uint8_t *data, size_t size_B)
{
   static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

   for (size_t at = 0; at < size_B; at += 3) {
      const size_t left_B = size_B - at;
      const uint32_t bits =
         data[at] << 16 | (left_B > 1 ? data[at + 1] << 8 : 0) | (left_B > 2 ? data[at + 2] : 0);

      for (unsigned i = 0; i < 4; i++)
         putc_unlocked(i <= left_B ? digits[bits >> (18 - 6 * i) & 63] : '=', stream);
   }
}

void
store_write(const struct store *store, FILE *stream)
{
   util_dynarray_foreach(&store->chunks, struct chunk, chunk) {
      fprintf(stream, "<script type=text/plain data-address=%" PRIu64 ">",
              chunk->offset_B * STORE_COUNT + store->kind);
      write_base64(stream, chunk->data, chunk->size_B);
      fputs("</script>\n", stream);
   }
}
