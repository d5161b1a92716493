/* SPDX-License-Identifier: MIT */

#include "command/run/gl_environment.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/run/library_path.h"
#include "loader_layouts.h"
#include "util/macros.h"

static const char egl_vendor_file[] = "egl_vendor.json";

/* Gallium comes first, so that a fault in it is reported under its own name. */
static const char *const libraries[] = {
   "libgallium_weft.so",
   "libEGL_weft.so.0",
   "libGLX_weft.so.0",
};

static bool
load_libraries(const char *folder, struct error *error)
{
   for (size_t i = 0; i < ARRAY_SIZE(libraries); i++) {
      char path[FILE_PATH_MAX];

      snprintf(path, sizeof(path), "%s/%s", folder, libraries[i]);
      error_set(error, "%s is damaged: loading it crashes", path);
      if (!dlopen(path, RTLD_NOW | RTLD_LOCAL))
         return error_set(error, "%s", dlerror());
   }
   return true;
}

/*
 * GLVND passes over a vendor that does not load, and says nothing. So try first, in a child,
 * because the dynamic linker crashes on a file that was cut short.
 */
static bool
check_libraries(const char *folder, struct error *error)
{
   struct outcome {
      bool loaded;
      struct error error;
   } *outcome =
      mmap(NULL, sizeof(*outcome), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

   if (outcome == MAP_FAILED)
      return error_set(error, "mmap: %s", strerror(errno));

   const pid_t child = fork();

   if (child == 0) {
      outcome->loaded = load_libraries(folder, &outcome->error);
      _exit(0);
   }
   if (child < 0)
      error_set(&outcome->error, "fork: %s", strerror(errno));
   else
      TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));

   const bool loaded = outcome->loaded;

   *error = outcome->error;
   munmap(outcome, sizeof(*outcome));
   return loaded;
}

static bool
set_variables(const char *folder, const char *egl_vendor_path)
{
   const struct {
      const char *name, *value;
   } settings[] = {
      {"__EGL_VENDOR_LIBRARY_FILENAMES", egl_vendor_path},
      {"__GLX_VENDOR_LIBRARY_NAME", "weft"},
      /* With these two, any other Mesa that a program reaches fails rather than draws. */
      {"GALLIUM_DRIVER", "weft"},
      {"LIBGL_ALWAYS_SOFTWARE", "true"},
      /* Each of these would choose another driver. */
      {"__GLX_FORCE_VENDOR_LIBRARY_0"},
      {"LIBGL_ALWAYS_INDIRECT"},
      {"MESA_LOADER_DRIVER_OVERRIDE"},
   };

   for (size_t i = 0; i < ARRAY_SIZE(settings); i++) {
      if (!settings[i].value)
         unsetenv(settings[i].name);
      else if (setenv(settings[i].name, settings[i].value, true))
         return false;
   }
   return library_path_prepend("LD_LIBRARY_PATH", folder);
}

static bool
holds(const char *folder, const char *name)
{
   char path[FILE_PATH_MAX];

   snprintf(path, sizeof(path), "%s/%s", folder, name);
   return !access(path, F_OK);
}

/* The archive leaves GL out. Its other parts are in this folder only when it is installed. */
static bool
is_left_out(const char *folder)
{
   return holds(folder, "dxvk") && !holds(folder, egl_vendor_file) && !holds(folder, libraries[0]);
}

bool
gl_environment_enter(struct error *error)
{
   char folder[PATH_MAX], egl_vendor_path[FILE_PATH_MAX];

   if (!library_path_find(LOADER_BUILD_DIR, LOADER_INSTALL_DIR, folder, error))
      return false;
   snprintf(egl_vendor_path, sizeof(egl_vendor_path), "%s/%s", folder, egl_vendor_file);

   if (is_left_out(folder)) {
      fputs(
         "weft run: this copy of Weft runs Direct3D programs only; for OpenGL, build it from source\n",
         stderr);
   } else if (!check_libraries(folder, error)) {
      return false;
   } else if (access(egl_vendor_path, R_OK)) {
      return error_set(error, "%s: %s", egl_vendor_path, strerror(errno));
   }
   return set_variables(folder, egl_vendor_path) || error_no_memory(error);
}
