/* SPDX-License-Identifier: MIT */

/* With the driver in the same process, any memory will do. */

#include "kernel/memory.h"

#include <stdlib.h>

struct kernel_memory *
kernel_memory_create(struct kernel *kernel, uint64_t size_B)
{
   return calloc(1, size_B);
}

void
kernel_memory_destroy(struct kernel_memory *memory)
{
   free(memory);
}

void *
kernel_memory_map(struct kernel_memory *memory)
{
   return memory;
}

void
kernel_memory_unmap(struct kernel_memory *memory)
{
}
