/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/*
 * From now on the process can get only so much more memory. The cap is relative because sanitizers
 * have mapped terabytes before main(). A later call replaces it.
 */
static inline bool
cap_memory(size_t extra_B)
{
   FILE *status = fopen("/proc/self/status", "r");
   unsigned long long data_KiB = 0;
   struct rlimit limit;
   char line[256];

   if (!status)
      return false;
   while (!data_KiB && fgets(line, sizeof(line), status)) {
      if (!strncmp(line, "VmData:", strlen("VmData:")))
         data_KiB = strtoull(line + strlen("VmData:"), NULL, 10);
   }
   fclose(status);
   if (!data_KiB || getrlimit(RLIMIT_DATA, &limit))
      return false;

   limit.rlim_cur = data_KiB * 1024 + extra_B;
   return !setrlimit(RLIMIT_DATA, &limit);
}
