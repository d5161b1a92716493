/* SPDX-License-Identifier: MIT */

/* Writing a trace out again in its own form and version, with some values replaced. */

#pragma once

#include "trace/reader.h"

/* A new value for a member that a call has, or for a number among its parameters. */
struct revision {
   uint64_t call;
   const struct schema_member *member;
   uint64_t number; /* or the size of the data, which is that of the old */
   const void *data;
};

/* All of a trace of either form. */
bool revise_to_binary(struct reader *reader, FILE *output, struct error *error);

/* The reader has given no call yet. There is at most one revision for a call, in their order. */
bool revise_trace(struct reader *reader, const struct revision *revisions, size_t count,
                  FILE *output, struct error *error);
