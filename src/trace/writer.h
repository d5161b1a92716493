/* SPDX-License-Identifier: MIT */

/* Writing a binary trace. The first failure is kept, and nothing is written after it. */

#pragma once

#include "base/error.h"
#include "trace/format.h"

#include <stddef.h>

struct writer;

/*
 * Writes the file's header. The descriptor stays the caller's. A durable writer has each record in
 * the file by the time it is committed, and any other only when it ends a chunk.
 */
struct writer *writer_create(int fd, uint32_t version, uint32_t run, bool durable);

/* Leaves the file as it is. */
void writer_destroy(struct writer *writer);

void writer_fail(struct writer *writer, const char *cause);

/* The cause of the first failure, or NULL. */
const char *writer_failure(const struct writer *writer);

/* These add to the record in hand. */
void writer_call(struct writer *writer, uint32_t id, const char *name, uint32_t thread,
                 uint32_t result);
void writer_number(struct writer *writer, uint64_t number);
void writer_name(struct writer *writer, uint32_t id, const char *name);
void writer_bytes(struct writer *writer, const void *data, size_t size_B);

/* Ends the record and, unless the kind is FORMAT_CHUNK_CALLS, its chunk. */
void writer_commit(struct writer *writer, enum format_chunk_kind kind);
