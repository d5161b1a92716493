/* SPDX-License-Identifier: MIT */

#include "command/wine/prefix.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "command/wine/image.h"
#include "command/wine/path.h"
#include "command/wine/registry.h"
#include "command/wine/site.h"
#include "command/wine/wine.h"

/* What the prefix was like. It is written before any change, and removed after the last. */
#define NOTE_NAME     "weft-before.txt"
#define NOTE_HEADING  "# 'weft wine remove --prefix' puts these DLL overrides back.\n"
#define NOTE_SYSWOW64 "# There was no syswow64.\n"
#define NOTE_MAX_B    65536

struct note {
   char path[PATH_MAX];
   bool exists, lacked_syswow64;
   struct overrides overrides;
};

bool
prefix_open(struct prefix *prefix, const char *path, struct error *error)
{
   *prefix = (struct prefix){
      .system_count = 2,
      .systems = {{PREFIX_SYSTEM32, .bits = 64}, {PREFIX_SYSWOW64, .bits = 32}},
   };
   if (!realpath(path, prefix->path))
      return error_set(error, "%s: %s; 'wineboot' makes a prefix", path, strerror(errno));

   /* A new prefix's registry is saved only some time after wineboot has ended. */
   if (!path_exists(path, PREFIX_SYSTEM32) ||
       (!wine_server_find(path) && !path_exists(path, "user.reg")))
      return error_set(error, "%s is not a Wine prefix, which has drive_c and user.reg", path);

   for (unsigned i = 0; i < 2; i++) {
      if (!path_join(prefix->systems[i].path, prefix->path, prefix->systems[i].name, error))
         return false;
   }
   if (image_inspect(prefix->systems[0].path, "kernel32.dll").bits == 32) {
      prefix->system_count = 1;
      prefix->systems[0].bits = 32;
   }
   return true;
}

bool
prefix_find_payload(const struct prefix *prefix, unsigned system, struct payload *payload,
                    struct error *error)
{
   return payload_find(payload, prefix->systems[system].bits, system ? PAYLOAD_NO_DRIVER : 0,
                       error);
}

static bool
note_load(struct note *note, const struct prefix *prefix, struct error *error)
{
   size_t size_B;

   *note = (struct note){.exists = path_exists(prefix->path, NOTE_NAME)};
   if (!path_join(note->path, prefix->path, NOTE_NAME, error))
      return false;
   if (!note->exists)
      return true;

   char *text = file_read(note->path, NOTE_MAX_B, &size_B, error);

   if (!text)
      return false;

   const bool is_ours = strncmp(text, NOTE_HEADING, strlen(NOTE_HEADING)) == 0;

   note->lacked_syswow64 = strstr(text, NOTE_SYSWOW64);
   overrides_parse(&note->overrides, text);
   free(text);
   return is_ours || error_set(error, "%s is not Weft's; move it away first", note->path);
}

static bool
note_save(const struct note *note, struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, note->path, error))
      return false;
   fprintf(output.stream, NOTE_HEADING "%s", note->lacked_syswow64 ? NOTE_SYSWOW64 : "");
   overrides_print(&note->overrides, output.stream);
   return file_output_commit(&output, error);
}

/* What to go back to: a value that the user has changed since the install is theirs. */
static bool
read_users_overrides(struct overrides *overrides, const struct prefix *prefix,
                     const struct note *note, struct error *error)
{
   if (!overrides_read(overrides, prefix->path, error))
      return false;
   for (unsigned i = 0; note->exists && i < OVERRIDE_COUNT; i++) {
      if (strcmp(overrides->values[i], OVERRIDE_NATIVE) == 0)
         memcpy(overrides->values[i], note->overrides.values[i], sizeof(overrides->values[i]));
   }
   return true;
}

/* With "native" alone, a program fails if a file goes missing, where it would get Wine's. */
static bool
write_native_overrides(const struct prefix *prefix, struct error *error)
{
   struct overrides overrides;

   for (unsigned i = 0; i < OVERRIDE_COUNT; i++)
      snprintf(overrides.values[i], sizeof(overrides.values[i]), OVERRIDE_NATIVE);
   return overrides_write(&overrides, prefix->path, error);
}

static bool
remove_files(const struct prefix *prefix, const struct note *note, struct error *error)
{
   for (unsigned i = prefix->system_count; i--;) {
      if (!site_remove(prefix->systems[i].path, SITE_SYSTEM, error))
         return false;
   }
   /* It stays if Wine has filled it meanwhile. */
   if (note->lacked_syswow64)
      rmdir(prefix->systems[1].path);
   return unlink(note->path) == 0 || errno == ENOENT || path_fail(note->path, error);
}

static bool
install_files(const struct prefix *prefix, const struct payload *payloads, struct error *error)
{
   for (unsigned i = 0; i < prefix->system_count; i++) {
      const char *folder = prefix->systems[i].path;

      /* So that Weft is there already if Wine gains 32 bits. */
      if (mkdir(folder, 0777) && errno != EEXIST)
         return path_fail(folder, error);
      if (!site_install(folder, SITE_SYSTEM, &payloads[i], error))
         return false;
   }
   return true;
}

static bool
install(const struct prefix *prefix, struct note *note, struct error *error)
{
   struct payload payloads[2];
   struct overrides overrides;
   struct error ignored;

   for (unsigned i = 0; i < prefix->system_count; i++) {
      if (!prefix_find_payload(prefix, i, &payloads[i], error))
         return false;
      if (!path_exists(prefix->path, prefix->systems[i].name))
         note->lacked_syswow64 = true;
      else if (!site_check(prefix->systems[i].path, SITE_SYSTEM, &payloads[i], error))
         return false;
   }
   if (!read_users_overrides(&overrides, prefix, note, error))
      return false;
   note->overrides = overrides;
   if (!note_save(note, error))
      return false;

   if (!install_files(prefix, payloads, error) || !write_native_overrides(prefix, error)) {
      if (!note->exists)
         remove_files(prefix, note, &ignored);
      return false;
   }
   overrides_warn_of_exceptions(prefix->path);
   printf("Programs in the prefix %s now use Weft\n", prefix->path);
   return true;
}

static bool
uninstall(const struct prefix *prefix, struct note *note, struct error *error)
{
   struct overrides overrides;

   if (note->exists && (!read_users_overrides(&overrides, prefix, note, error) ||
                        !overrides_write(&overrides, prefix->path, error)))
      return false;
   if (!remove_files(prefix, note, error))
      return false;
   printf("Weft is %s installed in the prefix %s\n", note->exists ? "no longer" : "not",
          prefix->path);
   return true;
}

static bool
change(const char *path, bool (*action)(const struct prefix *, struct note *, struct error *),
       struct error *error)
{
   struct prefix prefix;
   struct note note;
   const int lock = prefix_open(&prefix, path, error) ? path_lock(path, error) : -1;

   if (lock < 0)
      return false;
   path_sweep(path);

   const bool done = note_load(&note, &prefix, error) && action(&prefix, &note, error);

   close(lock);
   return done;
}

bool
prefix_install(const char *path, struct error *error)
{
   return change(path, install, error);
}

bool
prefix_remove(const char *path, struct error *error)
{
   return change(path, uninstall, error);
}
