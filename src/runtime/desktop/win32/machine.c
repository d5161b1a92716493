/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include "bridge/program/process.h"

uint64_t
desktop_memory_B(void)
{
   MEMORYSTATUSEX status = {.dwLength = sizeof(status)};

   GlobalMemoryStatusEx(&status);
   return status.ullTotalPhys;
}

LARGE_INTEGER
desktop_ticks(void)
{
   LARGE_INTEGER ticks;

   QueryPerformanceCounter(&ticks);
   return ticks;
}

bool
desktop_start_thread(pthread_t *thread, void *(*function)(void *), void *data)
{
   return !pthread_create(thread, NULL, function, data);
}

/* See D3DCREATE_FPU_PRESERVE: 24 bits, to nearest, no exceptions. Win64 leaves the x87 alone. */
void
desktop_round_to_single_precision(void)
{
#ifdef __i386__
   const WORD exceptions = 0x003f, precision = 0x0300, rounding = 0x0c00;
   WORD word;

   __asm__ volatile("fnstcw %0" : "=m"(word));
   word = (word & ~(precision | rounding)) | exceptions;
   __asm__ volatile("fldcw %0" : : "m"(word));
#endif
}

uint64_t
desktop_used_memory_B(void)
{
   return process_heap_use_B();
}
