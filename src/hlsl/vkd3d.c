/* SPDX-License-Identifier: MIT */

#include "hlsl/vkd3d.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LIBRARY "libvkd3d-shader.so.1"

static struct vkd3d functions;
static struct error failure;

/* Ours lies at a fixed distance from the driver's library, which every caller has loaded. */
static bool
find_own(char *path, size_t size_B)
{
   static const char *const folders[] = {"weft/hlsl", "hlsl/vkd3d"}; /* installed, and as built */
   void *driver = dlopen(DRIVER_SONAME, RTLD_LAZY | RTLD_NOLOAD);
   char origin[PATH_MAX];
   bool found = false;

   if (!driver)
      return false;
   if (!dlinfo(driver, RTLD_DI_ORIGIN, origin)) {
      for (unsigned i = 0; !found && i < sizeof(folders) / sizeof(*folders); i++) {
         found = snprintf(path, size_B, "%s/%s/" LIBRARY, origin, folders[i]) < (int)size_B &&
                 !access(path, F_OK);
      }
   }
   dlclose(driver);
   return found;
}

/* Its notes to its own developers would land on the host's standard error. */
static void
drop_note(const char *format, va_list arguments)
{
}

static bool
open_library(const char *path, struct error *error)
{
   void *library = dlopen(path, RTLD_NOW);
   if (!library)
      return error_set(error, "%s", dlerror());

   const char *(*get_version)(unsigned *, unsigned *) = dlsym(library, "vkd3d_shader_get_version");
   void (*set_log)(void (*)(const char *, va_list)) =
      dlsym(library, "vkd3d_shader_set_log_callback");
   const struct vkd3d found = {
      .compile = dlsym(library, "vkd3d_shader_compile"),
      .preprocess = dlsym(library, "vkd3d_shader_preprocess"),
      .free_code = dlsym(library, "vkd3d_shader_free_shader_code"),
      .free_messages = dlsym(library, "vkd3d_shader_free_messages"),
   };
   unsigned major = 0, minor = 0;

   if (get_version)
      get_version(&major, &minor);
   if ((major > 2 || (major == 2 && minor >= 1)) && found.compile && found.preprocess &&
       found.free_code && found.free_messages) {
      if (set_log && !secure_getenv("VKD3D_SHADER_DEBUG"))
         set_log(drop_note);
      functions = found;
      return true;
   }

   dlclose(library);
   return get_version ? error_set(error, "%s is version %u.%u", path, major, minor)
                      : error_set(error, "%s is another library", path);
}

static void
load(void)
{
   const char *chosen = secure_getenv("WEFT_VKD3D");
   char own[PATH_MAX];

   if (chosen && *chosen) {
      if (!open_library(chosen, &failure))
         error_prefix(&failure, "HLSL needs vkd3d-shader 2.1 or later: WEFT_VKD3D");
   } else if (find_own(own, sizeof(own))) {
      if (!open_library(own, &failure))
         error_prefix(&failure, "HLSL needs vkd3d-shader 2.1 or later");
   } else if (!open_library(LIBRARY, &failure)) {
      error_prefix(&failure, "this build of Weft has no HLSL compiler; install vkd3d-shader 2.1 or "
                             "later, or name its library in WEFT_VKD3D");
   }
}

const struct vkd3d *
vkd3d_load(struct error *error)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, load);
   if (functions.compile)
      return &functions;
   *error = failure;
   return NULL;
}
