/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdbool.h>

/* One line that names the cause of a failure, without a final newline. */
struct error {
   char message[512];
   bool no_memory; /* the cause is a lack of memory, and not the input */
};

/* All return false, so that a failing function can end with "return error_set(...)". */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Sets no_memory, which error_set() clears and error_prefix() keeps. */
bool error_no_memory(struct error *error);

/* Puts "CONTEXT: " before the message. */
bool error_prefix(struct error *error, const char *format, ...)
   __attribute__((format(printf, 2, 3)));
