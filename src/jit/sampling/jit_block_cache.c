/* SPDX-License-Identifier: MIT */

/*
 * The blocks that a thread has lately decoded for generated code. An entry is known by the block's
 * own bits, so no write can make it stale, not even one by another process.
 */

#include "jit/sampling/jit_decode.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "util/format/u_format.h"

/* Enough for the blocks under a tile, on two levels of a few textures. */
#define ENTRY_BITS 10

struct entry {
   uint64_t bits[2];
   enum pipe_format format;
   union jit_block block;
};

/* On the heap, since thread-local storage would be taken from the stack of every host thread. */
static pthread_key_t key;
static bool has_key;

static void
create_key(void)
{
   has_key = !pthread_key_create(&key, free);
}

static struct entry *
entries_of_thread(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, create_key);
   if (!has_key)
      return NULL;

   struct entry *entries = pthread_getspecific(key);

   if (!entries) {
      entries = calloc(1 << ENTRY_BITS, sizeof(*entries));
      if (entries && pthread_setspecific(key, entries)) {
         free(entries);
         return NULL;
      }
   }
   return entries;
}

void
jit_decode_texels(enum pipe_format format, const uint8_t *base, const uint32_t *places,
                  unsigned count, uint32_t *words)
{
   const unsigned last_word_B = util_format_get_blocksize(format) - sizeof(uint64_t);
   const bool wide = util_format_get_blocksize(jit_decoded_format(format)) > sizeof(*words);
   struct entry *entries = entries_of_thread(), spare;
   const size_t mask = entries ? (1 << ENTRY_BITS) - 1 : 0;

   if (!entries) {
      entries = &spare;
      spare = (struct entry){0};
   }

   for (size_t i = 0; i < count; i++) {
      const uint8_t *block = base + (size_t)(places[i] / JIT_BLOCK_TEXELS) * sizeof(uint64_t);
      struct entry *entry =
         &entries[(uintptr_t)block * 0x09e3779b97f4a7c1 >> (64 - ENTRY_BITS) & mask];
      uint64_t first, last;

      memcpy(&first, block, sizeof(first));
      memcpy(&last, block + last_word_B, sizeof(last));
      if (unlikely((entry->bits[0] ^ first) | (entry->bits[1] ^ last) | (entry->format ^ format))) {
         entry->bits[0] = first;
         entry->bits[1] = last;
         entry->format = format;
         jit_decode_block(format, (const uint8_t *)entry->bits, &entry->block);
      }

      if (wide)
         memcpy(&words[2 * i], &entry->block.wide[places[i] % JIT_BLOCK_TEXELS], sizeof(uint64_t));
      else
         words[i] = entry->block.words[places[i] % JIT_BLOCK_TEXELS];
   }
}
