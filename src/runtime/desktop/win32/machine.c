/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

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
