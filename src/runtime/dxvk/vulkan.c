/* SPDX-License-Identifier: MIT */

/*
 * A program for DXVK Native asks SDL for a Vulkan window, which SDL refuses on a machine with no
 * Vulkan driver. "weft run" has SDL load this instead of Vulkan's loader. It names the extensions
 * that SDL looks for, if the program has Weft's runtime, and leaves all else to the real loader.
 */

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

#define VK_SUCCESS                   0
#define VK_INCOMPLETE                5
#define VK_ERROR_INCOMPATIBLE_DRIVER (-9)

struct extension {
   char name[256];
   uint32_t version;
};

static int
enumerate_extensions(const char *layer, uint32_t *count, struct extension *out)
{
   static const struct extension extensions[] = {
      {"VK_KHR_surface", 1},         {"VK_KHR_xlib_surface", 1},     {"VK_KHR_xcb_surface", 1},
      {"VK_KHR_wayland_surface", 1}, {"VK_EXT_headless_surface", 1}, {"VK_KHR_display", 1},
   };
   const uint32_t total = sizeof(extensions) / sizeof(*extensions);

   if (!out || *count > total)
      *count = total;
   if (out)
      memcpy(out, extensions, *count * sizeof(*out));
   return *count < total ? VK_INCOMPLETE : VK_SUCCESS;
}

static int
create_no_instance(void)
{
   return VK_ERROR_INCOMPATIBLE_DRIVER;
}

__attribute__((visibility("default"))) void *vkGetInstanceProcAddr(void *instance,
                                                                   const char *name);

void *
vkGetInstanceProcAddr(void *instance, const char *name)
{
   void *runtime = dlopen("libweft-d3d.so.1", RTLD_LAZY | RTLD_NOLOAD);

   if (runtime) {
      dlclose(runtime);
      if (!strcmp(name, "vkEnumerateInstanceExtensionProperties"))
         return enumerate_extensions;
   }

   /* It stays loaded, since the caller keeps its functions. */
   void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
   __typeof__(vkGetInstanceProcAddr) *find = loader ? dlsym(loader, __func__) : NULL;

   if (find)
      return find(instance, name);
   return strcmp(name, "vkCreateInstance") ? NULL : create_no_instance;
}
