/* SPDX-License-Identifier: MIT */

#include "trace/format.h"

#include <stddef.h>

#define XXH_INLINE_ALL
#include "util/xxhash.h"

uint32_t
format_chunk_checksum(const struct format_chunk *chunk)
{
   return XXH32(chunk, offsetof(struct format_chunk, checksum), 0);
}
