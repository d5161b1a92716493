/* SPDX-License-Identifier: MIT */

#include "command/wine/payload.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/wine/path.h"
#include "wine_layouts.h"

#define INSTALLED_DIR WINE_LIBRARY_DIR "/weft/wine"

const char *const payload_libraries[] = {"dxgi", "d3d9", "d3d10core", "d3d11", "dxgidebug"};

const char *const payload_names[] = {
   "dxgidebug.dll",
   "d3d11.dll",
   "d3d10core.dll",
   "d3d9.dll",
   "dxgi.dll",
   "weft-d3d.dll",
   "weft-bridge",
   "libweft-d3d.so.0",
   "libweft-capture.so",
   "libweft.so.0",
   NULL,
};

/* The folders, in the build tree and installed, are relative to the command, so either may move. */
static bool
add(struct payload *payload, const char *name, const char *source, const char *built,
    const char *installed, struct error *error)
{
   struct payload_file *file = &payload->files[payload->count++];
   const char *const folders[] = {built, installed};
   char command[PATH_MAX], folder[PATH_MAX], path[PATH_MAX];

   if (!realpath("/proc/self/exe", command))
      return path_fail("/proc/self/exe", error);

   const char *base = dirname(command);

   snprintf(file->name, sizeof(file->name), "%s", name);
   for (unsigned i = 0; i < 2; i++) {
      if (!path_join(folder, base, folders[i], error) || !path_join(path, folder, source, error))
         return false;
      if (realpath(path, file->source))
         return true;
   }
   return error_set(error,
                    "this Weft has no %s: it is built on x86-64, with mingw-w64's compilers "
                    "(looked in %s and %s, from %s)",
                    source, built, installed, base);
}

static bool
add_driver(struct payload *payload, struct error *error)
{
   return add(payload, "libweft.so.0", "libweft.so.0", "src", WINE_LIBRARY_DIR, error) &&
          add(payload, "libweft-capture.so", "libweft-capture.so", "src", WINE_LIBRARY_DIR,
              error) &&
          add(payload, "weft-bridge", "weft-bridge", "src/bridge", INSTALLED_DIR, error);
}

bool
payload_find(struct payload *payload, unsigned bits, enum payload_flags flags, struct error *error)
{
   const char *runtime = bits == 64 ? "weft-d3d-x86_64.dll" : "weft-d3d-i386.dll";

   payload->count = 0;
   if (!(flags & PAYLOAD_NO_DRIVER) && !add_driver(payload, error))
      return false;
   if (!add(payload, "weft-d3d.dll", runtime, "src/wine", INSTALLED_DIR, error))
      return false;

   for (unsigned i = 0; i < PAYLOAD_LIBRARY_COUNT; i++) {
      char name[32], source[32];

      snprintf(name, sizeof(name), "%s.dll", payload_libraries[i]);
      snprintf(source, sizeof(source), "%s-%u.%s", payload_libraries[i], bits,
               flags & PAYLOAD_STUBS ? "stub" : "dll");
      if (!add(payload, name, source, "src/wine/forward", INSTALLED_DIR, error))
         return false;
   }
   return true;
}

const struct payload_file *
payload_file_named(const struct payload *payload, const char *name)
{
   for (unsigned i = 0; i < payload->count; i++) {
      if (strcasecmp(payload->files[i].name, name) == 0)
         return &payload->files[i];
   }
   return NULL;
}
