/* SPDX-License-Identifier: MIT */

#include "command/wine/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* As file_write() names its own, with the number of the process next. */
#define TEMPORARY_START ".weft-"

bool
path_join(char path[PATH_MAX], const char *folder, const char *name, struct error *error)
{
   return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
          error_set(error, "%s: %s", folder, strerror(ENAMETOOLONG));
}

bool
path_fail(const char *path, struct error *error)
{
   return error_set(error, "%s: %s", path, strerror(errno));
}

bool
path_exists(const char *folder, const char *name)
{
   char path[PATH_MAX];
   struct error ignored;
   struct stat status;

   return path_join(path, folder, name, &ignored) && lstat(path, &status) == 0;
}

bool
path_make_folders(const char *path, struct error *error)
{
   char partial[PATH_MAX];

   if (!path_join(partial, path, "", error))
      return false;
   for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
      *slash = '\0';
      if (access(partial, F_OK) && mkdir(partial, 0700) && errno != EEXIST)
         return path_fail(partial, error);
      *slash = '/';
   }
   return true;
}

static int
remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
   return remove(path);
}

bool
path_remove_tree(const char *path, struct error *error)
{
   return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
          path_fail(path, error);
}

int
path_lock(const char *folder, struct error *error)
{
   const int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

   if (fd < 0) {
      path_fail(folder, error);
      return -1;
   }
   /* A file system without locks is no reason to stop. */
   if (flock(fd, LOCK_EX) && errno == EINTR) {
      path_fail(folder, error);
      close(fd);
      return -1;
   }
   return fd;
}

bool
path_temporary(char path[PATH_MAX], const char *folder, struct error *error)
{
   char name[64];

   snprintf(name, sizeof(name), TEMPORARY_START "%d-wine.part", (int)getpid());
   return path_join(path, folder, name, error);
}

void
path_sweep(const char *path)
{
   DIR *folder = opendir(path);

   if (!folder)
      return;
   for (const struct dirent *entry; (entry = readdir(folder));) {
      if (fnmatch(TEMPORARY_START "[1-9]*-*.part", entry->d_name, 0))
         continue;

      const pid_t writer = strtol(entry->d_name + strlen(TEMPORARY_START), NULL, 10);

      if (writer == getpid() || (kill(writer, 0) && errno == ESRCH))
         unlinkat(dirfd(folder), entry->d_name, 0);
   }
   closedir(folder);
}
