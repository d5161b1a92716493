/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include <malloc.h>
#include <signal.h>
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

bool
desktop_start_thread(pthread_t *thread, void *(*function)(void *), void *data)
{
   static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
   sigset_t blocked, saved;

   sigfillset(&blocked);
   for (size_t i = 0; i < COM_COUNT(faults); i++)
      sigdelset(&blocked, faults[i]);
   pthread_sigmask(SIG_SETMASK, &blocked, &saved);

   const bool started = !pthread_create(thread, NULL, function, data);

   pthread_sigmask(SIG_SETMASK, &saved, NULL);
   return started;
}

void
desktop_round_to_single_precision(void)
{
}

uint64_t
desktop_used_memory_B(void)
{
   const struct mallinfo2 heap = mallinfo2();

   return heap.uordblks + heap.hblkhd;
}
