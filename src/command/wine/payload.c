/* SPDX-License-Identifier: MIT */

#include "command/wine/payload.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "wine_layouts.h"

#define LIBRARY(folder, name)                       \
   {                                                \
      name,                                         \
      {                                             \
         folder "/" name, WINE_LIBRARY_DIR "/" name \
      }                                             \
   }
#define DLL(name) \
   {name, {"src/runtime/wine/" name ".so", WINE_LIBRARY_DIR "/weft/wine/" name ".so"}}

/* The sources, in the build tree and installed, are relative to the command, so either may move. */
static const struct {
   const char *name;
   const char *sources[2];
} files[PAYLOAD_COUNT] = {
   LIBRARY("src", "libweft.so.0"),
   LIBRARY("src", "libweft-capture.so"),
   LIBRARY("src/runtime", "libweft-d3d.so.1"),
   DLL("dxgi.dll"),
   DLL("d3d9.dll"),
   DLL("d3d10core.dll"),
   DLL("d3d11.dll"),
};

const char *
payload_name(unsigned index)
{
   return files[index].name;
}

void *
payload_read(unsigned index, size_t *size_B, struct error *error)
{
   const char *const *sources = files[index].sources;
   char command[PATH_MAX], path[PATH_MAX];

   if (!realpath("/proc/self/exe", command)) {
      error_set(error, "/proc/self/exe: %s", strerror(errno));
      return NULL;
   }

   const char *base = dirname(command);

   for (unsigned i = 0; i < 2; i++) {
      if (!path_join(path, base, sources[i], error))
         return NULL;
      if (access(path, F_OK) == 0)
         return file_read(path, PAYLOAD_MAX_B, size_B, error);
   }
   error_set(error,
             "this Weft has no %s: it is built on x86-64, with libwine-dev and wine64-tools "
             "(looked for %s and %s, from %s)",
             files[index].name, sources[0], sources[1], base);
   return NULL;
}

bool
path_join(char path[PATH_MAX], const char *folder, const char *name, struct error *error)
{
   return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
          error_set(error, "%s: %s", folder, strerror(ENAMETOOLONG));
}
