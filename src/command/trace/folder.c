/* SPDX-License-Identifier: MIT */

#include "command/trace/folder.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

#include "base/name.h"

static int
compare_entries(const FTSENT **a, const FTSENT **b)
{
   return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool
add_entry(const FTSENT *entry, struct util_dynarray *paths, struct error *error)
{
   const char *extension = strrchr(entry->fts_name, '.');

   if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
      return error_set(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
   if ((entry->fts_info != FTS_F && entry->fts_info != FTS_SLNONE) || !extension ||
       !name_equal(extension, FOLDER_EXTENSION))
      return true;

   char *path = ralloc_strdup(paths->mem_ctx, entry->fts_path);
   char **added = path ? util_dynarray_grow(paths, char *, 1) : NULL;

   if (added)
      *added = path;
   return added || error_no_memory(error);
}

bool
folder_find_traces(const char *folder, struct util_dynarray *paths, struct error *error)
{
   FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_entries);
   bool found = true;

   if (!tree)
      return error_set(error, "%s: %s", folder, strerror(errno));

   for (const FTSENT *entry; found && (entry = fts_read(tree));)
      found = add_entry(entry, paths, error);
   fts_close(tree);
   return found &&
          (paths->size || error_set(error, "%s holds no *" FOLDER_EXTENSION " files", folder));
}
