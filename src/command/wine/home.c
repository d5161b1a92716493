/* SPDX-License-Identifier: MIT */

#include "command/wine/home.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "command/wine/path.h"
#include "command/wine/process.h"

bool
home_find(char home[PATH_MAX], struct error *error)
{
   const char *cache = getenv("XDG_CACHE_HOME"), *user = getenv("HOME");
   bool named;

   if (cache && *cache == '/')
      named = path_join(home, cache, "weft/wine", error);
   else if (user && *user == '/')
      named = path_join(home, user, ".cache/weft/wine", error);
   else
      named = error_set(error, "HOME is not set");

   return (named && path_make_folders(home, error)) ||
          error_prefix(error, "set XDG_CACHE_HOME to a folder for Weft's own prefix");
}

/* It gets its name last, so one that was interrupted is made again. */
static bool
make_prefix(const char *home, const struct wine *wine, const char *path, struct error *error)
{
   char work[PATH_MAX];
   struct prefix made;

   if (!path_join(work, home, "prefix.part", error))
      return false;
   wine_server_stop(work);
   if (!path_remove_tree(work, error) || !path_make_folders(work, error))
      return false;

   bool done =
      wine_run_tool(work, (const char *[]){wine->command, "wineboot", "--init", NULL}, error);

   if (done)
      wine_server_wait(work);
   wine_server_stop(work);
   if (process_caught_signal())
      done = error_set(error, "interrupted");

   done = done && prefix_open(&made, work, error) &&
          (rename(work, path) == 0 || path_fail(path, error));
   if (!done)
      path_remove_tree(work, &(struct error){0});
   return done || error_prefix(error, "cannot make a prefix");
}

bool
home_open_prefix(const char *home, const struct wine *wine, struct prefix *prefix,
                 struct error *error)
{
   char name[sizeof(wine->version) + 16], path[PATH_MAX];
   const int lock = path_lock(home, error);

   if (lock < 0)
      return false;

   /* One that was made before Wine's 32-bit half was installed has no DLLs for it. */
   snprintf(name, sizeof(name), "prefix-%s+32", wine->version);
   if (!wine->old_wow64 && !path_exists(home, name))
      snprintf(name, sizeof(name), "prefix-%s", wine->version);

   const bool made = path_join(path, home, name, error) &&
                     (path_exists(home, name) || make_prefix(home, wine, path, error));

   close(lock);
   return made && prefix_open(prefix, path, error);
}
