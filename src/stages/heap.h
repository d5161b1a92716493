/* SPDX-License-Identifier: MIT */

/* Where the contents of resources lie. */

#pragma once

#include <stddef.h>

/* For the whole process, before its first resource. The memory is zeroed and aligned to 64 bytes.
 */
void stages_set_heap(void *(*allocate)(size_t size_B), void (*release)(void *memory));
