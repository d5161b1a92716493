/* SPDX-License-Identifier: MIT */

/* The text of a random shader, as the writers of both APIs build it. */

#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "conformance/random.h"

struct text {
   char *data;
   size_t size_B, length;
   struct random *random;
};

void text_put(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds one of the words of "a|b|c)", and returns what follows the bracket. */
const char *text_put_choice(struct text *text, const char *words);

/*
 * Adds lines, after printf's conversions. "$(a|b)" becomes one of the words. The function writes
 * what any other letter after a dollar stands for, and gets '\n' before each line.
 */
void text_expand(struct text *text, void (*replace)(void *writer, char letter), void *writer,
                 const char *format, va_list arguments) __attribute__((format(printf, 4, 0)));
