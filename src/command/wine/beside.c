/* SPDX-License-Identifier: MIT */

#include "command/wine/beside.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command/wine/image.h"
#include "command/wine/path.h"
#include "command/wine/site.h"
#include "command/wine/wine.h"

#define OTHER_WAYS "'weft wine install --prefix PREFIX' or 'weft wine run PROGRAM'"

/* One name for each kind, or "". */
struct programs {
   char wide[NAME_MAX + 1], narrow[NAME_MAX + 1], foreign[NAME_MAX + 1];
};

static bool
find_programs(struct programs *programs, const char *path, struct error *error)
{
   DIR *folder = opendir(path);

   *programs = (struct programs){0};
   if (!folder)
      return path_fail(path, error);

   for (const struct dirent *entry; (entry = readdir(folder));) {
      if (fnmatch("*.exe", entry->d_name, FNM_CASEFOLD))
         continue;

      const struct image image = image_inspect(path, entry->d_name);
      char *name = image.bits == 64   ? programs->wide
                   : image.bits == 32 ? programs->narrow
                                      : programs->foreign;

      if (image.kind != IMAGE_PE)
         continue;
      for (const char *c = entry->d_name; *c; c++)
         *name++ = iscntrl((unsigned char)*c) ? '?' : *c;
      *name = '\0';
   }
   closedir(folder);
   return true;
}

/* A stub serves plain "wine" wherever it loads at all, and a PE file never does. */
static bool
stubs_load(unsigned bits)
{
   struct error ignored;
   struct wine wine;

   return bits == 64 || (wine_find(&wine, &ignored) && wine.old_wow64);
}

static void
report(const char *path, const struct programs *programs, unsigned bits, bool with_stubs)
{
   const char *other = bits == 64 ? programs->narrow : programs->wide;
   const unsigned other_bits = bits == 64 ? 32 : 64;

   if (with_stubs)
      printf("%u-bit programs in %s now use Weft under Wine\n", bits, path);
   else
      printf("Weft's 32-bit DLLs are now in %s\n", path);
   fflush(stdout);

   if (bits == 32)
      fputs(with_stubs ? "weft wine: a Wine with new WoW64, unlike this one, cannot load these "
                         "DLLs. For such a Wine, remove them and use " OTHER_WAYS "\n"
                       : "weft wine: this Wine would bypass them, and use its own Direct3D in "
                         "silence. Use " OTHER_WAYS "\n",
            stderr);
   if (*other)
      fprintf(stderr,
              "weft wine: %s is a %u-bit program, and cannot use these DLLs. Give --bits %u if it "
              "is the one that draws. To serve both widths, remove them and use " OTHER_WAYS "\n",
              other, other_bits, other_bits);
   if (*programs->foreign)
      fprintf(stderr, "weft wine: %s is another processor's program, and cannot use Weft\n",
              programs->foreign);
}

static bool
install(const char *path, unsigned bits, struct error *error)
{
   const bool is_first = !site_is_installed(path);
   struct programs programs;
   struct payload payload;
   struct error ignored;

   if (!find_programs(&programs, path, error))
      return false;
   if (*programs.foreign && !*programs.wide && !*programs.narrow)
      return error_set(error,
                       "%s is another processor's program, and only x86 programs can use Weft; "
                       "nothing was installed",
                       programs.foreign);

   /* A 64-bit program often comes with a 32-bit installer or launcher. */
   if (!bits)
      bits = *programs.narrow && !*programs.wide ? 32 : 64;

   const bool with_stubs = stubs_load(bits);

   if (!payload_find(&payload, bits, with_stubs ? PAYLOAD_STUBS : 0, error))
      return false;
   if (!site_install(path, SITE_PROGRAM, &payload, error)) {
      if (is_first)
         site_remove(path, SITE_PROGRAM, &ignored);
      return false;
   }
   report(path, &programs, bits, with_stubs);
   return true;
}

static int
lock_folder(const char *path, struct error *error)
{
   const int lock = path_lock(path, error);

   if (lock < 0 && errno == ENOTDIR)
      error_set(error, "%s: %s; name the program's folder", path, strerror(ENOTDIR));
   return lock;
}

bool
beside_install(const char *path, unsigned bits, struct error *error)
{
   if (path_exists(path, "drive_c") && path_exists(path, "dosdevices"))
      return error_set(error, "%s is a Wine prefix; put --prefix before it", path);

   const int lock = lock_folder(path, error);

   if (lock < 0)
      return false;

   const bool done = install(path, bits, error);

   close(lock);
   return done;
}

bool
beside_remove(const char *path, struct error *error)
{
   const int lock = lock_folder(path, error);

   if (lock < 0)
      return false;

   const bool was_installed = site_is_installed(path);
   const bool done = site_remove(path, SITE_PROGRAM, error);

   if (done)
      printf("Weft is %s installed in %s\n", was_installed ? "no longer" : "not", path);
   close(lock);
   return done;
}
