/* SPDX-License-Identifier: MIT */

/* How a case ends early, and memory that needs no freeing when it does. */

#pragma once

#include <stddef.h>

struct place {
   const char *file;
   unsigned line;
   const struct place *from; /* the use of the macro, or the table's row, that led here */
};

enum outcome {
   PASSED,
   FAILED,
   SKIPPED,
};

/* Where the next failure is said to be. */
extern const struct place *current_place;

/* Both leave the innermost attempt(), having printed their message as TAP comments. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void skip(const char *reason);

enum outcome attempt(void (*function)(void *), void *argument);
const char *skip_reason(void);

/* Zeroed. It lasts until release_since() is given an earlier mark. */
void *allocate(size_t count, size_t size_B);
void *allocation_mark(void);
void release_since(void *mark);

/* Returns the array, or a copy, with room for one more. It must have grown only this way. */
void *grow(void *array, size_t count, size_t size_B);
#define APPEND(array, count, ...)                   \
   ((array) = grow(array, count, sizeof(*(array))), \
    (array)[(count)++] = (__typeof__(*(array)))__VA_ARGS__)
