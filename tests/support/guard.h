/* SPDX-License-Identifier: MIT */

/*
 * Guard pages around the storage of resources, since no sanitizer sees generated code. A program
 * that links idep_guard replaces the allocator from which the stages take that storage, so it works
 * through any interface.
 */

#pragma once

/*
 * Storage lies between regions of 4 GiB that fault, as far as a 32-bit offset reaches. Pages are
 * coarse, so it touches only one of them. The rest of its pages holds GUARD_FILLER, which shows in
 * the result of a stray read, and in guard_overruns() after a stray write.
 */
enum guard_side {
   GUARD_NONE,
   GUARD_BEFORE,
   GUARD_AFTER,
};

#define GUARD_FILLER 0xa5

/* Applies to the resources that are created from now on. */
void guard_resources(enum guard_side side);

/* How many times the filler has been found changed since the last call. Mends what it finds. */
unsigned guard_overruns(void);
