/* SPDX-License-Identifier: MIT */

/* Reading a trace of either form, one call at a time. Nothing in the file is trusted. */

#pragma once

#include "trace/call.h"
#include "util/u_dynarray.h"

#define READER_EMPTY_MESSAGE "the trace holds no calls"
#define READER_CUT_MESSAGE   "the trace is cut: its capture did not end"

/* Where a text has a number, a digit of data, or the start of a call's parameters. */
struct reader_place {
   const struct value *value;
   const struct schema_type *type; /* of a number; NULL for a digit */
   uint64_t start_B, end_B;
};

struct reader {
   FILE *stream;
   uint64_t size_B, position_B; /* for showing progress */
   uint64_t calls;
   uint32_t version, run;
   bool is_text;

   /* The capture did not end, so the calls stop wherever the program or the file did. */
   bool cut;

   /* Of the call in hand, if a text's reader is asked for them. */
   bool notes_places;
   struct util_dynarray places;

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
