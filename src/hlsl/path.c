/* SPDX-License-Identifier: MIT */

#include "hlsl/path.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

/* Unlike strcasecmp(), this does not depend on the host's locale. */
static bool
equal_but_for_case(const char *a, const char *b)
{
   for (; *a && *b; a++, b++) {
      const bool letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';

      if (*a != *b && !(letter && (*a ^ *b) == 0x20))
         return false;
   }
   return *a == *b;
}

/* The last part of the path starts at the offset. */
static bool
respell_last(char *path, size_t offset, struct error *error)
{
   char *last = path + offset;
   const char first = *last;
   bool found = false, unique = true;

   *last = '\0';
   DIR *folder = opendir(offset ? path : ".");
   *last = first;
   if (!folder)
      return true;

   for (const struct dirent *entry; unique && (entry = readdir(folder));) {
      if (!equal_but_for_case(entry->d_name, last))
         continue;
      if (found)
         unique = error_set(error, "%s and %s differ only in letter case; spell the name as one is",
                            path, entry->d_name);
      memcpy(last, entry->d_name, strlen(last));
      found = true;
   }
   closedir(folder);
   return unique;
}

bool
path_resolve(const char *folder, const char *name, char path[PATH_MAX], struct error *error)
{
   if (*name == '/' || *name == '\\')
      folder = "";

   const bool joint = *folder && !strchr("/\\", folder[strlen(folder) - 1]);

   if (snprintf(path, PATH_MAX, "%s%s%s", folder, joint ? "/" : "", name) >= PATH_MAX)
      return error_set(error, "the name of a file is longer than %d bytes", PATH_MAX - 1);
   if (!access(path, F_OK))
      return true;

   for (char *slash = path; (slash = strchr(slash, '\\'));)
      *slash = '/';
   for (size_t start = 0; path[start += strspn(path + start, "/")];) {
      const size_t end = start + strcspn(path + start, "/");
      const char next = path[end];

      path[end] = '\0';
      if (access(path, F_OK) && !respell_last(path, start, error))
         return false;
      path[end] = next;
      start = end;
   }
   return true;
}

void *
path_read(const char *name, char path[PATH_MAX], size_t max_B, size_t *size_B, struct error *error)
{
   return path_resolve("", name, path, error) ? file_read(path, max_B, size_B, error) : NULL;
}
