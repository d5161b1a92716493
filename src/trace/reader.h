/* SPDX-License-Identifier: MIT */

/* Reading a trace of either form, one call at a time. Nothing in the file is trusted. */

#pragma once

#include "trace/call.h"

#define READER_CUT_MESSAGE "the trace is cut, and ends at its last whole frame"

struct reader {
   FILE *stream;
   uint64_t size_B, position_B; /* for showing progress */
   uint64_t calls;

   /* The capture did not end, so the calls stop after the last whole frame. */
   bool cut;

   struct call call;

   /* Leaves the call's schema NULL at the end. */
   bool (*next)(struct reader *reader, struct error *error);
   void (*close)(struct reader *reader);
};

struct reader *reader_open(const char *path, struct error *error);

/* Takes the stream over, which must be able to seek. */
struct reader *reader_open_stream(FILE *stream, struct error *error);

void reader_close(struct reader *reader);

/* Gives NULL at the end. A call lasts until the next is read. */
bool reader_next(struct reader *reader, struct call **call, struct error *error);

/* Between reader.c and the two forms. */
struct reader *reader_open_binary(FILE *stream, uint64_t size_B, struct error *error);
struct reader *reader_open_text(FILE *stream, struct error *error);
bool reader_check_version(uint64_t version, struct error *error);
unsigned reader_bytes_limit_B(const struct schema_member *member);
bool reader_check_bytes(uint64_t size_B, unsigned limit_B, struct error *error);
bool reader_load_bytes(struct reader *reader, const struct value *value, void *data,
                       struct error *error);
