/* SPDX-License-Identifier: MIT */

#include "base/limit.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

/* The first two numbers in a file. What is no number, such as "max", gives 0. */
static void
read_numbers(const char *folder, const char *name, long numbers[2])
{
   char path[2 * PATH_MAX], text[64], *end = text;

   snprintf(path, sizeof(path), "%s/%s", folder, name);

   FILE *file = fopen(path, "re");
   if (!file)
      return;

   if (fgets(text, sizeof(text), file)) {
      numbers[0] = strtol(text, &end, 10);
      numbers[1] = strtol(end, NULL, 10);
   }
   fclose(file);
}

/* A container sees only the end of its group's path, so a folder that is missing is passed over. */
static unsigned
quota_of_group(const char *hierarchy, const char *controllers, const char *group)
{
   char folder[PATH_MAX];
   long least = UINT_MAX;

   snprintf(folder, sizeof(folder), "%s/%s%s/", hierarchy, controllers, group);
   for (char *end; (end = strrchr(folder, '/')) && end >= folder + strlen(hierarchy);) {
      long times_us[3] = {0};

      *end = '\0';
      read_numbers(folder, *controllers ? "cpu.cfs_quota_us" : "cpu.max", times_us);
      if (*controllers)
         read_numbers(folder, "cpu.cfs_period_us", times_us + 1);
      if (times_us[0] > 0 && times_us[1] > 0 && (times_us[0] - 1) / times_us[1] < least)
         least = (times_us[0] - 1) / times_us[1] + 1;
   }
   return least;
}

/* Each line is NUMBER:CONTROLLERS:GROUP, and version 2 names no controllers. */
unsigned
limit_cpu_quota(const char *membership, const char *hierarchy)
{
   FILE *file = fopen(membership, "re");
   unsigned least = UINT_MAX;
   char line[PATH_MAX];

   while (file && fgets(line, sizeof(line), file)) {
      char *rest = line;
      const char *controllers = strsep(&rest, ":") ? strsep(&rest, ":") : NULL;

      if (rest && (!*controllers || strstr(controllers, "cpu"))) {
         const unsigned quota = quota_of_group(hierarchy, controllers, strsep(&rest, "\n"));

         least = quota < least ? quota : least;
      }
   }
   if (file)
      fclose(file);
   return least;
}
