/* SPDX-License-Identifier: MIT */

/* Growing output, of tokens or of text. */

#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Starts zeroed. A failed allocation is remembered, so that writers check once, at the end. */
struct buffer {
   void *data; /* followed by a zero byte; the owner frees it */
   size_t size_bytes, capacity_bytes;
   bool failed;
};

void buffer_append(struct buffer *buffer, const void *data, size_t size_bytes);
void buffer_printf(struct buffer *buffer, const char *format, ...)
   __attribute__((format(printf, 2, 3)));

/* Prints what lexer_float() reads back to the same bits, whatever the locale. */
void buffer_print_float(struct buffer *buffer, uint32_t bits);
void buffer_print_double(struct buffer *buffer, uint64_t bits);

/* Returns the token's index, for buffer_token_or(). */
size_t buffer_token(struct buffer *buffer, uint32_t token);
void buffer_token_or(struct buffer *buffer, size_t index, uint32_t bits);

static inline size_t
buffer_token_count(const struct buffer *buffer)
{
   return buffer->size_bytes / sizeof(uint32_t);
}

/* Fails with "out of memory" if any write did. */
bool buffer_check(const struct buffer *buffer, struct error *error);
