/* SPDX-License-Identifier: MIT */

/* The binary form of a trace, which docs/trace-format.md describes. */

#pragma once

#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "headers are read as structures");

#define FORMAT_MAGIC      "\x89WEFT\r\n\x1a"
#define FORMAT_TEXT_MAGIC "weft-trace"
#define FORMAT_TAIL_MAGIC "WEFTtail"
#define FORMAT_VERSION    2

#define FORMAT_MAX_CALLS_B (64u << 20)
#define FORMAT_MAX_BYTES_B (1u << 30)
#define FORMAT_MAX_NAMES   65536
#define FORMAT_MAX_NAME_B  127

struct format_header {
   char magic[8];
   uint32_t version;
   uint32_t run; /* tells the processes of one capture from those of an earlier one */
};

enum format_chunk_kind {
   FORMAT_CHUNK_CALLS = 1,
   FORMAT_CHUNK_FRAME, /* calls, of which the last ends a frame */
   FORMAT_CHUNK_END,   /* calls, after which the trace is whole */
   FORMAT_CHUNK_BYTES,
};

/* Precedes one zstd frame. */
struct format_chunk {
   uint32_t kind;
   uint32_t stored_B, size_B;
   uint32_t checksum; /* XXH32 of the members above */
};

#define FORMAT_TAIL_SIZE_BITS 20

/* The last bytes of a file whose capture has not ended, from version 2. */
struct format_tail {
   uint64_t offset_B; /* of the records that are in no chunk yet */
   uint64_t extent;   /* where the chunks end and, in the low bits, the size of those records */
   char magic[8];
};

enum format_record {
   FORMAT_RECORD_NAME = 1,
   FORMAT_RECORD_CALL,
};

enum format_tag {
   FORMAT_TAG_NULL,
   FORMAT_TAG_NUMBER,
   FORMAT_TAG_BYTES,
   FORMAT_TAG_STORED_BYTES,
   FORMAT_TAG_LIST,
   FORMAT_TAG_STRUCT,
};

uint32_t format_chunk_checksum(const struct format_chunk *chunk);
