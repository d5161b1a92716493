/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <sys/sysinfo.h>
#include <time.h>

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
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);
   return (LARGE_INTEGER){.QuadPart = now.tv_sec * INT64_C(10000000) + now.tv_nsec / 100};
}
