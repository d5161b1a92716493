/* SPDX-License-Identifier: MIT */

/*
 * Changes binary traces. Most changes are made inside a chunk, which is then compressed and summed
 * again, so a finding is a trace that weft replay takes.
 */

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "fuzz.h"
#include "trace/format.h"

#define MAX_CHUNK_B (1u << 20)

/* Returns the offset of a whole chunk, or 0. */
static size_t
choose_chunk(const uint8_t *data, size_t size_B, unsigned *seed)
{
   struct format_chunk chunk;
   size_t chosen = 0, seen = 0;

   for (size_t at = sizeof(struct format_header); at + sizeof(chunk) <= size_B;
        at += sizeof(chunk) + chunk.stored_B) {
      memcpy(&chunk, data + at, sizeof(chunk));
      if (at + sizeof(chunk) + chunk.stored_B <= size_B && rand_r(seed) % ++seen == 0)
         chosen = at;
   }
   return chosen;
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed)
{
   static uint8_t plain[MAX_CHUNK_B], stored[ZSTD_COMPRESSBOUND(MAX_CHUNK_B)];
   static ZSTD_CCtx *packer;
   static ZSTD_DCtx *unpacker;
   const size_t at = choose_chunk(data, size_B, &seed);
   struct format_chunk chunk;

   if (!at || rand_r(&seed) % 16 == 0)
      return LLVMFuzzerMutate(data, size_B, max_B);

   memcpy(&chunk, data + at, sizeof(chunk));
   packer = packer ? packer : ZSTD_createCCtx();
   unpacker = unpacker ? unpacker : ZSTD_createDCtx();

   uint8_t *body = data + at + sizeof(chunk);
   const size_t rest_B = data + size_B - (body + chunk.stored_B);
   size_t plain_B = ZSTD_decompressDCtx(unpacker, plain, sizeof(plain), body, chunk.stored_B);

   if (ZSTD_isError(plain_B))
      return LLVMFuzzerMutate(data, size_B, max_B);

   plain_B =
      LLVMFuzzerMutate(plain, plain_B, plain_B < sizeof(plain) / 2 ? plain_B + 256 : plain_B);

   /* As a capture that did not end leaves its last records. */
   const struct format_tail tail = {at, (uint64_t)at << FORMAT_TAIL_SIZE_BITS | plain_B,
                                    FORMAT_TAIL_MAGIC};

   if (!rest_B && rand_r(&seed) % 16 == 0 && at + plain_B + sizeof(tail) <= max_B) {
      memcpy(mempcpy(data + at, plain, plain_B), &tail, sizeof(tail));
      return at + plain_B + sizeof(tail);
   }

   /* Calls refer to later chunks by their offsets, which hold if this one keeps its size. A higher
    * level than the writer's makes room for that, and a skippable frame fills it.
    */
   size_t stored_B =
      ZSTD_compressCCtx(packer, stored, sizeof(stored), plain, plain_B, rest_B ? 9 : -1);
   const uint32_t padding[] = {ZSTD_MAGIC_SKIPPABLE_START,
                               chunk.stored_B - stored_B - 2 * sizeof(uint32_t)};

   if (stored_B + sizeof(padding) <= chunk.stored_B) {
      memcpy(stored + stored_B, padding, sizeof(padding));
      stored_B = chunk.stored_B;
   }
   if (size_B - chunk.stored_B + stored_B > max_B)
      return size_B;

   memmove(body + stored_B, body + chunk.stored_B, rest_B);
   memcpy(body, stored, stored_B);
   chunk = (struct format_chunk){chunk.kind, stored_B, plain_B};
   chunk.checksum = format_chunk_checksum(&chunk);
   memcpy(data + at, &chunk, sizeof(chunk));
   return body + stored_B + rest_B - data;
}
