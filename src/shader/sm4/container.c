/* SPDX-License-Identifier: MIT */

#include "shader/sm4/container.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct header {
   char magic[4];
   uint32_t checksum[4];
   uint32_t version, size_bytes, chunk_count;
};

#define CHUNK_HEADER_BYTES 8
#define MD5_BLOCK_BYTES    64

static uint32_t
read_word(const void *data, size_t offset_bytes)
{
   uint32_t word;
   memcpy(&word, (const char *)data + offset_bytes, sizeof(word));
   return word;
}

/* RFC 1321, section 3.4. */
static void
md5_block(uint32_t state[4], const uint32_t sines[64], const void *block)
{
   static const uint8_t shifts[4][4] = {
      {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
   uint32_t a = state[0], b = state[1], c = state[2], d = state[3];

   for (unsigned i = 0; i < 64; i++) {
      const uint32_t mixes[] = {(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
      const size_t words[] = {i, 5 * i + 1, 3 * i + 5, 7 * (size_t)i};
      unsigned round = i / 16, shift = shifts[round][i % 4];
      uint32_t sum = a + mixes[round] + sines[i] + read_word(block, words[round] % 16 * 4);

      a = d;
      d = c;
      c = b;
      b += sum << shift | sum >> (32 - shift);
   }
   state[0] += a;
   state[1] += b;
   state[2] += c;
   state[3] += d;
}

/* MD5 with a last block of its own, which is why no library can compute it. */
static void
checksum(const void *container, size_t container_bytes, uint32_t state[4])
{
   const char *data = (const char *)container + offsetof(struct header, version);
   size_t left = container_bytes - offsetof(struct header, version);
   uint32_t bits = left * 8, sines[64], last[2][16] = {0};

   for (unsigned i = 0; i < 64; i++)
      sines[i] = (uint32_t)ldexp(fabs(sin(i + 1)), 32);
   memcpy(state, (uint32_t[]){0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}, 16);

   for (; left >= MD5_BLOCK_BYTES; left -= MD5_BLOCK_BYTES, data += MD5_BLOCK_BYTES)
      md5_block(state, sines, data);

   bool spills = left >= MD5_BLOCK_BYTES - 8;
   uint8_t *tail = (uint8_t *)(spills ? last[0] : &last[1][1]);
   memcpy(tail, data, left);
   tail[left] = 0x80;
   last[1][0] = bits;
   last[1][15] = bits >> 2 | 1;

   if (spills)
      md5_block(state, sines, last[0]);
   md5_block(state, sines, last[1]);
}

bool
container_detect(const void *code, size_t size_bytes)
{
   return size_bytes >= 4 && !memcmp(code, "DXBC", 4);
}

static size_t
chunk_offset(const void *container, size_t index)
{
   return read_word(container, sizeof(struct header) + 4 * index);
}

bool
container_validate(const void *code, size_t size_bytes, struct error *error)
{
   struct header header;
   uint32_t sum[4];

   if (!container_detect(code, size_bytes))
      return error_set(error, "not a DXBC container");
   if (size_bytes < sizeof(header))
      return error_set(error, "the container ends inside its header");

   memcpy(&header, code, sizeof(header));
   if (header.size_bytes > size_bytes || header.size_bytes < sizeof(header))
      return error_set(error, "the container claims %u bytes, but has %zu", header.size_bytes,
                       size_bytes);
   if (header.chunk_count > (header.size_bytes - sizeof(header)) / 4)
      return error_set(error, "the container is too small for its %u chunks", header.chunk_count);

   for (unsigned i = 0; i < header.chunk_count; i++) {
      size_t offset = chunk_offset(code, i), room = header.size_bytes - CHUNK_HEADER_BYTES;
      if (offset > room || read_word(code, offset + 4) > room - offset)
         return error_set(error, "chunk %u runs past the end of the container", i);
   }

   checksum(code, header.size_bytes, sum);
   if (memcmp(sum, header.checksum, sizeof(sum)) != 0)
      return error_set(error, "the container's checksum does not match its contents");
   return true;
}

bool
container_find(const void *container, const char *tag, struct container_chunk *chunk)
{
   for (unsigned i = 0; i < read_word(container, offsetof(struct header, chunk_count)); i++) {
      const char *start = (const char *)container + chunk_offset(container, i);

      if (!memcmp(start, tag, 4)) {
         *chunk = (struct container_chunk){tag, start + CHUNK_HEADER_BYTES, read_word(start, 4)};
         return true;
      }
   }
   return false;
}

void
container_write(const struct container_chunk *chunks, unsigned count, struct buffer *output)
{
   struct header header = {{'D', 'X', 'B', 'C'}, .version = 1, .chunk_count = count};
   size_t offset = sizeof(header) + count * sizeof(uint32_t);

   buffer_append(output, &header, sizeof(header));
   for (unsigned i = 0; i < count; i++) {
      buffer_token(output, offset);
      offset += CHUNK_HEADER_BYTES + chunks[i].size_bytes;
   }
   for (unsigned i = 0; i < count; i++) {
      buffer_append(output, chunks[i].tag, 4);
      buffer_token(output, chunks[i].size_bytes);
      buffer_append(output, chunks[i].data, chunks[i].size_bytes);
   }

   if (!output->failed) {
      struct header *written = output->data;
      written->size_bytes = offset;
      checksum(written, offset, written->checksum);
   }
}

unsigned
container_select(const void *container, const char *tags, bool keep,
                 const struct container_chunk *more, struct buffer *output)
{
   const unsigned total = read_word(container, offsetof(struct header, chunk_count));
   struct container_chunk *chunks = calloc(total + 1, sizeof(*chunks));
   size_t kept_bytes = 0;
   unsigned count = 0;

   for (unsigned i = 0; chunks && i < total; i++) {
      const char *start = (const char *)container + chunk_offset(container, i), *tag = tags;

      while (*tag && memcmp(tag, start, 4) != 0)
         tag += 4;
      if ((*tag != '\0') != keep)
         continue;

      /* Chunks that overlap could make the copy as large as the square of the original. */
      kept_bytes += read_word(start, 4);
      if (kept_bytes > read_word(container, offsetof(struct header, size_bytes)))
         break;
      chunks[count++] =
         (struct container_chunk){start, start + CHUNK_HEADER_BYTES, read_word(start, 4)};
   }
   if (chunks && more)
      chunks[count++] = *more;

   output->failed |= !chunks;
   container_write(chunks, count, output);
   free(chunks);
   return count;
}

bool
container_copy_tokens(const void *code, size_t size_bytes, struct shader_code *tokens,
                      struct error *error)
{
   struct container_chunk chunk = {NULL, code, size_bytes};

   if (size_bytes > SHADER_MAX_CODE_BYTES)
      return error_set(error, "the shader has %zu bytes; the limit is %u", size_bytes,
                       SHADER_MAX_CODE_BYTES);
   if (container_detect(code, size_bytes)) {
      if (!container_validate(code, size_bytes, error))
         return false;
      if (!container_find(code, "SHEX", &chunk) && !container_find(code, "SHDR", &chunk))
         return error_set(error, "the container holds no shader of model 4 or 5");
   }
   if (chunk.size_bytes < sizeof(uint32_t))
      return error_set(error, "the shader ends before its version token");

   tokens->count = chunk.size_bytes / sizeof(uint32_t);
   tokens->tokens = calloc(tokens->count, sizeof(uint32_t));
   if (!tokens->tokens)
      return error_no_memory(error);

   memcpy(tokens->tokens, chunk.data, tokens->count * sizeof(uint32_t));
   return true;
}
