/* SPDX-License-Identifier: MIT */

#pragma once

#include <stddef.h>

/* The bytes of the character that starts a C string, or 0 if that is its end or is not UTF-8. */
size_t utf8_length(const char *text);

/* Turns each byte of a C string that is not UTF-8 into '?'. Takes NULL, and returns the string. */
char *utf8_mend(char *text);
