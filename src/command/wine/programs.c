/* SPDX-License-Identifier: MIT */

#include "command/wine/programs.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* From the PE format's specification. */
#define SIGNATURE_POINTER_B 0x3c
#define MACHINE_I386        0x014c
#define MACHINE_AMD64       0x8664

/* Returns 0 for what is not a Windows program. */
static uint16_t
machine_of(DIR *folder, const char *name)
{
   const int fd = openat(dirfd(folder), name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
   uint32_t offset_B;
   struct {
      char signature[4];
      uint16_t machine;
   } header;

   if (fd < 0)
      return 0;

   const bool is_program =
      pread(fd, &offset_B, sizeof(offset_B), SIGNATURE_POINTER_B) == sizeof(offset_B) &&
      pread(fd, &header, sizeof(header), offset_B) == sizeof(header) &&
      memcmp(header.signature, "PE\0", sizeof(header.signature)) == 0;

   close(fd);
   return is_program ? header.machine : 0;
}

bool
programs_check(const char *path, struct error *error)
{
   DIR *folder = opendir(path);
   struct error other = {0};
   bool any_fits = false;

   if (!folder)
      return error_set(error, "%s: %s", path, strerror(errno));

   for (const struct dirent *entry; (entry = readdir(folder));) {
      const uint16_t machine =
         fnmatch("*.exe", entry->d_name, FNM_CASEFOLD) ? 0 : machine_of(folder, entry->d_name);

      if (machine == MACHINE_AMD64)
         any_fits = true;
      else if (machine)
         error_set(&other, "%s is %s program, and only 64-bit x86 programs can use Weft",
                   entry->d_name, machine == MACHINE_I386 ? "a 32-bit" : "another processor's");
   }
   closedir(folder);

   if (!other.message[0])
      return true;
   if (!any_fits)
      return error_set(error, "%s; nothing was installed", other.message);

   for (char *c = other.message; *c; c++)
      *c = iscntrl((unsigned char)*c) ? '?' : *c;
   fprintf(stderr, "weft wine: %s\n", other.message);
   return true;
}
