/* SPDX-License-Identifier: MIT */

/* Fails each of Weft's allocations in turn. LeakSanitizer then finds what a failure left behind. */

#pragma once

#include <stdbool.h>

/* Runs the attempt with the first allocation failing, then with the second, and so on, until it
 * runs out of allocations. Skips the case in a build that is not instrumented.
 */
void fail_each_allocation(void (*attempt)(void *user), void *user);

/* Whether the allocation has failed yet in this attempt. */
bool allocation_has_failed(void);

/* Lets the rest of this attempt allocate freely. */
void stop_failing_allocations(void);
