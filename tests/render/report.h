/* SPDX-License-Identifier: MIT */

/* How a case ends early, and memory that needs no freeing when it does. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

struct place {
   const char *file;
   unsigned line;
   const struct place *from; /* the use of the macro, or the table's row, that led here */
};

/* Where the next failure is said to be. */
extern const struct place *current_place;

/* Prints the message as TAP comments, and leaves the innermost attempt(), which returns false. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool attempt(void (*function)(void *), void *argument);

/* Zeroed. It lasts until release_since() is given an earlier mark. */
void *allocate(size_t count, size_t size_B);
void *allocation_mark(void);
void release_since(void *mark);

/* Returns the array, or a copy, with room for one more. It must have grown only this way. */
void *grow(void *array, size_t count, size_t size_B);
#define APPEND(array, count, ...)                   \
   ((array) = grow(array, count, sizeof(*(array))), \
    (array)[(count)++] = (__typeof__(*(array)))__VA_ARGS__)
