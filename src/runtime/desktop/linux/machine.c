/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <sys/sysinfo.h>

uint64_t
desktop_memory_B(void)
{
   struct sysinfo system = {0};

   sysinfo(&system);
   return (uint64_t)system.totalram * system.mem_unit;
}

LARGE_INTEGER
desktop_ticks(void)
{
   LARGE_INTEGER ticks;

   QueryPerformanceCounter(&ticks);
   return ticks;
}
