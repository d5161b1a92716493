/* SPDX-License-Identifier: MIT */

#include "command/wine/overlay.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/path.h"
#include "command/wine/process.h"
#include "command/wine/receipt.h"
#include "command/wine/wine.h"

#define VIEW      "program"
#define TEMPORARY "weft-temp"

/* The DLL appends a byte to this file of drive C: when its driver starts to serve. */
#define REACHED "weft-reached"

/* In each folder of links: one to the folder that it mirrors. */
#define ORIGIN ".weft-origin"

/* The folders of links that programs can write to, with the inner ones first. */
static const char *const mirrors[] = {PREFIX_SYSTEM32, PREFIX_SYSWOW64, "drive_c/windows",
                                      "drive_c", VIEW};

static bool
add_link(const char *folder, const char *name, const char *target, struct error *error)
{
   char path[PATH_MAX];

   return path_join(path, folder, name, error) &&
          (symlink(target, path) == 0 || errno == EEXIST || path_fail(path, error));
}

/* Leaves out the names that are taken already, and the files that the receipt, if any, lists. */
static bool
link_entries(const char *folder, const char *origin, const struct receipt *hidden,
             struct error *error)
{
   DIR *entries = opendir(origin);
   char target[PATH_MAX];
   bool done = true;

   if (!entries)
      return errno == ENOENT || path_fail(origin, error);
   for (const struct dirent *entry; done && (entry = readdir(entries));) {
      if (!hidden || !receipt_lists(hidden, entry->d_name))
         done = path_join(target, origin, entry->d_name, error) &&
                add_link(folder, entry->d_name, target, error);
   }
   closedir(entries);
   return done;
}

static bool
mirror(const struct overlay *overlay, const char *name, const char *origin,
       const struct receipt *hidden, char folder[PATH_MAX], struct error *error)
{
   return path_join(folder, overlay->path, name, error) && path_make_folders(folder, error) &&
          add_link(folder, ORIGIN, origin, error) && link_entries(folder, origin, hidden, error);
}

static bool
copy_file(const char *from, const char *to, struct error *error)
{
   size_t size_B;
   void *data = file_read(from, PAYLOAD_MAX_B, &size_B, error);
   const bool done = data && file_write(to, data, size_B, error);

   free(data);
   return done;
}

/* Installers write over system32's DLLs, so the links to those lead to copies. */
static bool
link_payload(const struct overlay *overlay, const struct prefix *base, unsigned system,
             struct error *error)
{
   struct payload payload;
   char folder[PATH_MAX], copies[PATH_MAX], copy[PATH_MAX];

   if (!prefix_find_payload(base, system, &payload, error) ||
       !path_join(folder, overlay->path, base->systems[system].name, error) ||
       !path_make_folders(folder, error) ||
       !path_join(copies, overlay->path, strrchr(base->systems[system].name, '/') + 1, error) ||
       !path_make_folders(copies, error))
      return false;
   for (unsigned i = 0; i < payload.count; i++) {
      const struct payload_file *file = &payload.files[i];
      const bool is_dll = strstr(file->name, ".dll");

      if ((is_dll && (!path_join(copy, copies, file->name, error) ||
                      !copy_file(file->source, copy, error))) ||
          !add_link(folder, file->name, is_dll ? copy : file->source, error))
         return false;
   }
   return true;
}

static bool
copy_registry(const struct overlay *overlay, const struct prefix *base, struct error *error)
{
   static const char *const names[] = {"system.reg", "user.reg", "userdef.reg"};
   char from[PATH_MAX], to[PATH_MAX];
   bool done = true;

   for (unsigned i = 0; done && i < sizeof(names) / sizeof(*names); i++) {
      done = path_join(from, base->path, names[i], error) &&
             path_join(to, overlay->path, names[i], error) && copy_file(from, to, error);
   }
   return done;
}

/* What belongs to the run alone lies outside drive C:, so that it does not return to the base. */
static bool
add_own_files(const struct overlay *overlay, struct error *error)
{
   static const char settings[] = "\n[Environment]\n"
                                  "\"TEMP\"=\"C:\\\\" TEMPORARY "\"\n"
                                  "\"TMP\"=\"C:\\\\" TEMPORARY "\"\n";
   char drive[PATH_MAX], path[PATH_MAX];

   return path_join(drive, overlay->path, "drive_c", error) &&
          path_join(path, overlay->path, REACHED, error) && file_write(path, "", 0, error) &&
          add_link(drive, REACHED, path, error) &&
          path_join(path, overlay->path, TEMPORARY, error) && path_make_folders(path, error) &&
          add_link(drive, TEMPORARY, path, error) && overlay_add_settings(overlay, settings, error);
}

static bool
fill(const struct overlay *overlay, const struct prefix *base, struct error *error)
{
   static const char no_updates[] = "disable\n";
   char folder[PATH_MAX], origin[PATH_MAX];

   for (unsigned i = 0; i < base->system_count; i++) {
      if (path_exists(base->path, base->systems[i].name) && !link_payload(overlay, base, i, error))
         return false;
   }
   for (const char *const *name = mirrors; strcmp(*name, VIEW) != 0; name++) {
      if (path_exists(base->path, *name) && (!path_join(origin, base->path, *name, error) ||
                                             !mirror(overlay, *name, origin, NULL, folder, error)))
         return false;
   }

   /* An update would write through the links. */
   return path_join(folder, overlay->path, ".update-timestamp", error) &&
          file_write(folder, no_updates, strlen(no_updates), error) &&
          path_join(folder, overlay->path, "dosdevices", error) &&
          path_join(origin, base->path, "dosdevices", error) && path_make_folders(folder, error) &&
          add_link(folder, "c:", "../drive_c", error) &&
          link_entries(folder, origin, NULL, error) && copy_registry(overlay, base, error) &&
          add_own_files(overlay, error);
}

/* Another run may have made a folder of the same name, and cp merges the two. */
static bool
return_files(const char *folder, struct error *error)
{
   DIR *entries = opendir(folder);
   char origin[PATH_MAX], path[PATH_MAX], output[512];
   bool done = path_join(origin, folder, ORIGIN "/", error);

   if (!entries)
      return true;
   for (const struct dirent *entry; done && (entry = readdir(entries));) {
      struct stat status;

      if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
          fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) ||
          S_ISLNK(status.st_mode))
         continue;
      done = path_join(path, folder, entry->d_name, error) &&
             process_check((const char *[]){"cp", "-a", "--remove-destination", path, origin, NULL},
                           &(struct process_setup){0}, output, sizeof(output), error);
   }
   closedir(entries);
   return done;
}

/* Debian's Wine notes its server's folder in "wineserver", and would leave a new one each time. */
static bool
empty(const struct overlay *overlay, struct error *error)
{
   char path[PATH_MAX];

   wine_server_stop(overlay->path);
   for (unsigned i = 0; i < sizeof(mirrors) / sizeof(*mirrors); i++) {
      if (!path_join(path, overlay->path, mirrors[i], error) ||
          (path_exists(path, ORIGIN) && !return_files(path, error)) ||
          !path_remove_tree(path, error))
         return false;
   }

   DIR *entries = opendir(overlay->path);
   bool done = true;

   if (!entries)
      return path_fail(overlay->path, error);
   for (const struct dirent *entry; done && (entry = readdir(entries));) {
      if (entry->d_name[0] != '.' && strcmp(entry->d_name, "wineserver") != 0)
         done =
            path_join(path, overlay->path, entry->d_name, error) && path_remove_tree(path, error);
   }
   closedir(entries);
   return done;
}

/* Passes over a folder that cannot be emptied, since it may hold a program's files. */
static bool
take_folder(struct overlay *overlay, const char *cache, struct error *error)
{
   for (unsigned number = 0; !process_caught_signal(); number++) {
      char name[32];

      snprintf(name, sizeof(name), "run-%u", number);
      if (!path_join(overlay->path, cache, name, error) || !path_make_folders(overlay->path, error))
         return false;
      overlay->lock = open(overlay->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      if (overlay->lock < 0)
         return path_fail(overlay->path, error);

      const int cause = flock(overlay->lock, LOCK_EX | LOCK_NB) ? errno : 0;

      if (!cause && empty(overlay, &(struct error){0}))
         return true;
      close(overlay->lock);
      if (cause && cause != EWOULDBLOCK)
         return error_set(error, "cannot lock %s: %s", overlay->path, strerror(cause));
   }
   return error_set(error, "interrupted");
}

bool
overlay_open(struct overlay *overlay, const char *cache, const struct prefix *base,
             struct error *error)
{
   if (!take_folder(overlay, cache, error))
      return false;
   if (fill(overlay, base, error))
      return true;
   overlay_close(overlay);
   return false;
}

bool
overlay_add_settings(const struct overlay *overlay, const char *text, struct error *error)
{
   char path[PATH_MAX];

   if (!path_join(path, overlay->path, "user.reg", error))
      return false;

   FILE *stream = fopen(path, "ae");

   if (!stream)
      return path_fail(path, error);
   fputs(text, stream);
   return fclose(stream) == 0 || path_fail(path, error);
}

bool
overlay_hide_install(const struct overlay *overlay, const char *folder, char view[PATH_MAX],
                     struct error *error)
{
   struct receipt receipt;

   return receipt_load(&receipt, folder, error) &&
          mirror(overlay, VIEW, folder, &receipt, view, error);
}

bool
overlay_translate(const struct overlay *overlay, const struct prefix *base, const char *path,
                  char translated[PATH_MAX])
{
   char link[PATH_MAX], drive[PATH_MAX];

   if (!path_join(link, base->path, "drive_c", &(struct error){0}) || !realpath(link, drive))
      return false;

   const size_t length = strlen(drive);

   return !strncmp(path, drive, length) && (path[length] == '/' || !path[length]) &&
          snprintf(translated, PATH_MAX, "%s/drive_c%s", overlay->path, path + length) < PATH_MAX;
}

bool
overlay_was_reached(const struct overlay *overlay)
{
   char path[PATH_MAX];
   struct stat status;

   return path_join(path, overlay->path, REACHED, &(struct error){0}) && !stat(path, &status) &&
          status.st_size;
}

void
overlay_close(struct overlay *overlay)
{
   struct error error;

   if (!empty(overlay, &error))
      fprintf(stderr, "weft wine: files of the run stay in %s: %s\n", overlay->path, error.message);
   close(overlay->lock);
}
