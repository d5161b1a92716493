/* SPDX-License-Identifier: MIT */

/*
 * System memory that both the runtime and the driver can reach. It has an address only while it is
 * mapped, which lets a 32-bit program own more than its addresses cover.
 */

#pragma once

#include "kernel/kernel.h"

struct kernel_memory;

/* Zeroed, or NULL. The kernel's device outlives it. */
struct kernel_memory *kernel_memory_create(struct kernel *kernel, uint64_t size_B);

/* Takes NULL. */
void kernel_memory_destroy(struct kernel_memory *memory);

/* These nest. NULL for want of addresses. */
void *kernel_memory_map(struct kernel_memory *memory);
void kernel_memory_unmap(struct kernel_memory *memory);
