/* SPDX-License-Identifier: MIT */

/*
 * Finding the pages of a large buffer that a program has written, without reading the others.
 *
 * The program gets a private mapping of a memory file. The kernel copies a page at its first write,
 * be it the program's or a system call's, and /proc/self/pagemap tells such copies from the file's
 * pages. That takes no signal, unlike mprotect(), and works where containers block userfaultfd.
 */

#pragma once

#include <stddef.h>
#include <stdint.h>

struct watch {
   char *view; /* the program's */
   char *base; /* the file, which shows through the view wherever that has not been written */
   size_t size_B, page_B;

   /* The pages that may differ between the two, in order. */
   uint32_t *written;
   size_t written_count;

   uint64_t faults, visits;
};

/* A child of the ralloc context. NULL if the system cannot do it; the caller then compares all. */
struct watch *watch_create(void *context, size_t size_B);

/* Brings the list of pages up to date. Watches that are updated together share *faults, from 0. */
void watch_update(struct watch *watch, uint64_t *faults);

/* Makes the view the same as the base. */
void watch_reset(struct watch *watch);

/* They are the same, and nobody is writing. Resets once comparing again has cost as much. */
void watch_rest(struct watch *watch);

/* In a child process, which must leave its parent's watches alone. */
void watch_after_fork(void);
