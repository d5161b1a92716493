/* SPDX-License-Identifier: MIT */

#include "command/run/library_path.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

bool
library_path_find(const char *in_build, const char *installed, char folder[PATH_MAX],
                  struct error *error)
{
   const char *const layouts[] = {in_build, installed};
   char command[PATH_MAX];

   if (!realpath("/proc/self/exe", command))
      return error_set(error, "/proc/self/exe: %s", strerror(errno));

   const char *base = dirname(command);

   for (size_t i = 0; i < ARRAY_SIZE(layouts); i++) {
      char path[FILE_PATH_MAX];

      snprintf(path, sizeof(path), "%s/%s", base, layouts[i]);
      if (!realpath(path, folder))
         continue;
      if (strpbrk(folder, ":;"))
         return error_set(error, "a library path cannot hold the ':' or ';' in %s", folder);
      return true;
   }
   return error_set(error, "its libraries are in neither %s nor %s, from %s", layouts[0],
                    layouts[1], base);
}

bool
library_path_prepend(const char *variable, const char *entry)
{
   const char *others = getenv(variable);
   char *path;

   /* An empty entry would stand for the working folder. */
   if (!others || !*others)
      return !setenv(variable, entry, true);
   if (asprintf(&path, "%s:%s", entry, others) < 0)
      return false;

   const bool done = !setenv(variable, path, true);

   free(path);
   return done;
}
