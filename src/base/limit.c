/* SPDX-License-Identifier: MIT */

#include "base/limit.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

static rlim_t
limit_of(int resource)
{
   struct rlimit limit;

   return getrlimit(resource, &limit) ? RLIM_INFINITY : limit.rlim_cur;
}

bool
limit_allows_memory(size_t size_B)
{
   if (limit_of(RLIMIT_AS) == RLIM_INFINITY && limit_of(RLIMIT_DATA) == RLIM_INFINITY)
      return true;

   /* Only the kernel knows what it has counted so far. */
   void *trial = mmap(NULL, size_B, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

   return trial != MAP_FAILED && !munmap(trial, size_B);
}

bool
limit_allows_file(uint64_t size_B)
{
   if (size_B <= limit_of(RLIMIT_FSIZE))
      return true;

   errno = EFBIG;
   return false;
}
