/* SPDX-License-Identifier: MIT */

/*
 * ExitProcess ends the other threads wherever they are, and only then do DLLs release their static
 * objects. Windows' own locks do not wait from then on, and the linker makes ours do the same.
 */

#include <errno.h>
#include <pthread.h>

unsigned char __stdcall RtlDllShutdownInProgress(void);
int __real_pthread_mutex_lock(pthread_mutex_t *mutex);
int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex);

int
__wrap_pthread_mutex_lock(pthread_mutex_t *mutex)
{
   if (!pthread_mutex_trylock(mutex))
      return 0;
   return RtlDllShutdownInProgress() ? EOWNERDEAD : __real_pthread_mutex_lock(mutex);
}
