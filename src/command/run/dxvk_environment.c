/* SPDX-License-Identifier: MIT */

#include "command/run/dxvk_environment.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/run/library_path.h"
#include "loader_layouts.h"
#include "util/macros.h"

#ifdef DXVK_BUILD_DIR

static const char *const libraries[] = {
   "libdxvk_d3d9.so.0",
   "libdxvk_d3d10core.so.0",
   "libdxvk_d3d11.so.0",
   "libdxvk_dxgi.so.0",
};

#define READ_AT(fd, place, offset_B) \
   (pread(fd, place, sizeof(*(place)), offset_B) == sizeof(*(place)))

static bool
lists_rpath(int fd, const ElfW(Phdr) * segment)
{
   ElfW(Dyn) entry;

   for (size_t at_B = 0;
        at_B < segment->p_filesz && READ_AT(fd, &entry, segment->p_offset + at_B) && entry.d_tag;
        at_B += sizeof(entry)) {
      if (entry.d_tag == DT_RPATH)
         return true;
   }
   return false;
}

/* The folders of a DT_RPATH, unlike those of a DT_RUNPATH, come before LD_LIBRARY_PATH. */
static bool
has_rpath(int fd)
{
   ElfW(Ehdr) header;
   ElfW(Phdr) segment;

   if (!READ_AT(fd, &header, 0) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
       header.e_phentsize != sizeof(segment))
      return false;
   for (size_t i = 0;
        i < header.e_phnum && READ_AT(fd, &segment, header.e_phoff + i * sizeof(segment)); i++) {
      if (segment.p_type == PT_DYNAMIC)
         return lists_rpath(fd, &segment);
   }
   return false;
}

static bool
names_dxvk(int fd)
{
   static const char prefix[] = "libdxvk_";
   char block[65536];
   ssize_t size_B;

   /* The blocks overlap, so that no name is cut. */
   for (off_t at_B = 0; (size_B = pread(fd, block, sizeof(block), at_B)) > 0;
        at_B += sizeof(block) - sizeof(prefix)) {
      if (memmem(block, size_B, prefix, strlen(prefix)))
         return true;
   }
   return false;
}

/* Preloading costs each child its time, and upsets sanitizers, so it is kept for these. */
static bool
may_find_its_own(const char *program)
{
   const int fd = strchr(program, '/') ? open(program, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
   const bool may = fd >= 0 && has_rpath(fd) && names_dxvk(fd);

   if (fd >= 0)
      close(fd);
   return may;
}

bool
dxvk_environment_enter(const char *program, struct error *error)
{
   char folder[PATH_MAX], path[FILE_PATH_MAX];

   if (!library_path_find(DXVK_BUILD_DIR, DXVK_INSTALL_DIR, folder, error))
      return false;

   const bool preloads = may_find_its_own(program);

   if (preloads && strchr(folder, ' '))
      return error_set(error, "%s has an RPATH, and LD_PRELOAD cannot hold the space in %s",
                       program, folder);

   /* The dynamic linker would pass over a missing one, and might find DXVK's. */
   for (size_t i = 0; i < ARRAY_SIZE(libraries); i++) {
      snprintf(path, sizeof(path), "%s/%s", folder, libraries[i]);
      if (access(path, R_OK))
         return error_set(error, "%s: %s", path, strerror(errno));
      if (preloads && !library_path_prepend("LD_PRELOAD", path))
         return error_no_memory(error);
   }

   snprintf(path, sizeof(path), "%s/libweft-vulkan.so", folder);
   return (library_path_prepend("LD_LIBRARY_PATH", folder) &&
           !setenv("SDL_VULKAN_LIBRARY", path, false)) ||
          error_no_memory(error);
}

#else

bool
dxvk_environment_enter(const char *program, struct error *error)
{
   return true;
}

#endif
