/* SPDX-License-Identifier: MIT */

#include "command/wine/site.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/image.h"
#include "command/wine/path.h"
#include "command/wine/receipt.h"

struct contents {
   void *data;
   size_t size_B;
};

/* Of a file that was set aside. */
struct saved_name {
   char text[NAME_MAX + 1];
};

static struct saved_name
saved_name(const char *name)
{
   struct saved_name saved;

   snprintf(saved.text, sizeof(saved.text), "%.200s.before-weft", name);
   return saved;
}

/* Wine's own files can be had again, so a newer one of the user's may take their place. */
static bool
can_set_aside(const char *folder, const char *name)
{
   const struct saved_name saved = saved_name(name);

   return !path_exists(folder, saved.text) || image_inspect(folder, saved.text).is_wines;
}

static bool
check_room(const struct receipt *receipt, enum site_kind kind, const struct payload *payload,
           struct error *error)
{
   DIR *folder = opendir(receipt->folder);
   bool clear = true;

   if (!folder)
      return path_fail(receipt->folder, error);

   /* Wine ignores case, so the user's D3D11.DLL is in the way of our d3d11.dll. */
   for (const struct dirent *entry; clear && (entry = readdir(folder));) {
      const struct payload_file *file = payload_file_named(payload, entry->d_name);

      if (!file || receipt_owner(receipt, entry->d_name) != RECEIPT_USER)
         continue;
      if (kind != SITE_SYSTEM || strcmp(file->name, entry->d_name) != 0 ||
          !can_set_aside(receipt->folder, file->name))
         clear =
            error_set(error, "%s/%s is not Weft's, so nothing was installed; move it away first",
                      receipt->folder, entry->d_name);
   }
   closedir(folder);
   return clear;
}

bool
site_check(const char *folder, enum site_kind kind, const struct payload *payload,
           struct error *error)
{
   struct receipt receipt;

   return receipt_load(&receipt, folder, error) && check_room(&receipt, kind, payload, error);
}

/* What has the name may be a link into Wine's own tree, so it is never written through. */
static bool
place(const struct receipt *receipt, const char *name, const struct contents *contents,
      struct error *error)
{
   char path[PATH_MAX], saved[PATH_MAX], temporary[PATH_MAX];
   struct stat status;

   if (!path_join(path, receipt->folder, name, error) ||
       !path_join(saved, receipt->folder, saved_name(name).text, error) ||
       !path_temporary(temporary, receipt->folder, error) ||
       !file_write(temporary, contents->data, contents->size_B, error))
      return error_prefix(error, "%s", name);

   /* Whoever may read it may run it. Some file systems have no modes, and run any file. */
   if (stat(temporary, &status) == 0)
      chmod(temporary, status.st_mode | (status.st_mode & 0444) >> 2);

   if ((receipt_owner(receipt, name) != RECEIPT_USER || rename(path, saved) == 0) &&
       rename(temporary, path) == 0)
      return true;
   path_fail(path, error);
   unlink(temporary);
   return false;
}

static bool
take_away(const struct receipt *receipt, enum site_kind kind, const char *name, struct error *error)
{
   const enum receipt_owner owner = receipt_owner(receipt, name);
   const struct saved_name saved_as = saved_name(name);
   const bool was_saved = kind == SITE_SYSTEM && path_exists(receipt->folder, saved_as.text);
   char path[PATH_MAX], saved[PATH_MAX];

   if (!path_join(path, receipt->folder, name, error) ||
       !path_join(saved, receipt->folder, saved_as.text, error))
      return false;

   if (owner != RECEIPT_USER) {
      const bool failed = was_saved ? rename(saved, path) : owner == RECEIPT_WEFT && unlink(path);

      return !failed || path_fail(path, error);
   }

   /* In a system folder, one with nothing saved is an original that the install never came to. */
   if (was_saved || (kind == SITE_PROGRAM && receipt_lists(receipt, name)))
      fprintf(stderr, "weft wine: %s is not the file that was installed, so it stays\n", path);
   if (was_saved && image_inspect(receipt->folder, saved_as.text).is_wines)
      return unlink(saved) == 0 || path_fail(saved, error);
   if (was_saved)
      fprintf(stderr, "weft wine: the one from before the install is %s\n", saved);
   return true;
}

/* Meanwhile the receipt lists both the old and the new, so an interruption strands neither. */
static bool
write_files(struct receipt *receipt, enum site_kind kind, const struct payload *payload,
            const struct contents *contents, struct error *error)
{
   struct receipt final = *receipt;

   receipt_clear(&final);
   for (unsigned i = 0; i < payload->count; i++) {
      const char *name = payload->files[i].name;

      if (!receipt_add(receipt, name, contents[i].data, contents[i].size_B, error) ||
          !receipt_add(&final, name, contents[i].data, contents[i].size_B, error))
         return false;
   }
   if (!receipt_save(receipt, error))
      return false;

   for (unsigned i = 0; i < payload->count; i++) {
      if (!place(receipt, payload->files[i].name, &contents[i], error))
         return false;
   }
   for (const char *const *name = payload_names; *name; name++) {
      if (!payload_file_named(payload, *name) && !take_away(receipt, kind, *name, error))
         return false;
   }
   return receipt_save(&final, error);
}

bool
site_install(const char *folder, enum site_kind kind, const struct payload *payload,
             struct error *error)
{
   struct contents contents[PAYLOAD_MAX_FILES] = {0};
   struct receipt receipt;
   bool done = receipt_load(&receipt, folder, error) && check_room(&receipt, kind, payload, error);

   for (unsigned i = 0; done && i < payload->count; i++) {
      contents[i].data =
         file_read(payload->files[i].source, PAYLOAD_MAX_B, &contents[i].size_B, error);
      done = contents[i].data;
   }
   if (done) {
      path_sweep(folder);
      done = write_files(&receipt, kind, payload, contents, error);
   }
   for (unsigned i = 0; i < payload->count; i++)
      free(contents[i].data);
   return done;
}

bool
site_remove(const char *folder, enum site_kind kind, struct error *error)
{
   struct receipt receipt;

   if (!receipt_load(&receipt, folder, error))
      return false;
   path_sweep(folder);
   if (!receipt.exists)
      return true;

   for (const char *const *name = payload_names; *name; name++) {
      if (!take_away(&receipt, kind, *name, error))
         return false;
   }
   return unlink(receipt.path) == 0 || path_fail(receipt.path, error);
}

bool
site_is_installed(const char *folder)
{
   return path_exists(folder, RECEIPT_NAME);
}
