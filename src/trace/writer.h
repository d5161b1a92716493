/* SPDX-License-Identifier: MIT */

/* Writing a binary trace. The first failure is kept, and nothing is written after it. */

#pragma once

#include "base/error.h"
#include "trace/format.h"

#include <stddef.h>

struct writer;

/* Writes the file's header. The descriptor stays the caller's. */
struct writer *writer_create(int fd, uint32_t run);
void writer_destroy(struct writer *writer);

void writer_fail(struct writer *writer, const char *cause);

/* The cause of the first failure, or NULL. */
const char *writer_failure(const struct writer *writer);

/* These add to the record in hand. */
void writer_number(struct writer *writer, uint64_t number);
void writer_name(struct writer *writer, uint32_t id, const char *name);
void writer_bytes(struct writer *writer, const void *data, size_t size_B);

/* Ends the record. Unless the kind is FORMAT_CHUNK_CALLS, everything reaches the file now. */
void writer_commit(struct writer *writer, enum format_chunk_kind kind);

/* Compresses and writes one chunk. */
void writer_chunk(struct writer *writer, enum format_chunk_kind kind, const void *data,
                  size_t size_B);
