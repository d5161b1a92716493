/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdbool.h>

/* One line that names the cause of a failure, without a final newline. */
struct error {
   char message[512];
};

/* Both return false, so that a failing function can end with "return error_set(...)". */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "CONTEXT: " before the message. */
bool error_prefix(struct error *error, const char *format, ...)
   __attribute__((format(printf, 2, 3)));
