/* SPDX-License-Identifier: MIT */

/* Reading a whole file, and writing one so that a failure leaves the old one as it was. */

#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

/* Returns the contents followed by a NUL, for the caller to free; or NULL. Pipes work too. */
void *file_read(const char *path, size_t max_B, size_t *size_B, struct error *error);

/* A host that has closed a standard stream may still print to it, and so into what has its number.
 */
#define FILE_FIRST_OWN_FD 3

/* Takes a descriptor or -1, and returns one that is no standard stream's, or -1. */
int file_move_past_standard(int fd);

struct file_output {
   FILE *stream;
   char *path;
   char *temporary_path; /* NULL for a device or a pipe, which is written directly */
   bool blocked_signal;
};

/* After success, write to the stream and then either commit or discard, on the same thread. */
bool file_output_open(struct file_output *output, const char *path, struct error *error);

/* Also reports any earlier write to the stream that failed. */
bool file_output_commit(struct file_output *output, struct error *error);

void file_output_discard(struct file_output *output);

bool file_write(const char *path, const void *data, size_t size_B, struct error *error);
