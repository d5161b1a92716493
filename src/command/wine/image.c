/* SPDX-License-Identifier: MIT */

#include "command/wine/image.h"

#include <elf.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "command/wine/path.h"

/* From the PE format's specification. */
#define SIGNATURE_POINTER_B 0x3c
#define DOS_HEADER_B        0x40
#define MACHINE_I386        0x014c
#define MACHINE_AMD64       0x8664
#define DIRECTORY_CLR       14

/* From ECMA-335, II.25.3.3. A program that prefers 32 bits says that it requires them, too. */
#define CLR_FLAGS_B        16
#define CLR_IL_ONLY        0x1
#define CLR_32BIT_REQUIRED 0x2

struct file_header {
   char signature[4];
   uint16_t machine, section_count;
   uint32_t unused[3];
   uint16_t optional_header_B, characteristics;
};

struct optional_header32 {
   uint32_t unused[23], directory_count;
   struct {
      uint32_t address, size_B;
   } directories[DIRECTORY_CLR + 1];
};

struct section {
   char name[8];
   uint32_t virtual_B, address, stored_B, offset_B, unused[4];
};

#define READ(fd, object, offset_B) \
   (pread(fd, &(object), sizeof(object), offset_B) == sizeof(object))

/* A .NET program for any CPU has the headers of a 32-bit one. */
static bool
is_for_any_cpu(int fd, const struct file_header *header, off_t optional_B)
{
   struct optional_header32 optional;
   struct section section;
   uint32_t flags;

   if (!READ(fd, optional, optional_B) || optional.directory_count <= DIRECTORY_CLR ||
       !optional.directories[DIRECTORY_CLR].size_B)
      return false;

   for (unsigned i = 0; i < header->section_count; i++) {
      if (!READ(fd, section, optional_B + header->optional_header_B + i * sizeof(section)))
         return false;

      const uint32_t within_B = optional.directories[DIRECTORY_CLR].address - section.address;

      if (within_B < section.stored_B)
         return READ(fd, flags, (off_t)section.offset_B + within_B + CLR_FLAGS_B) &&
                (flags & (CLR_IL_ONLY | CLR_32BIT_REQUIRED)) == CLR_IL_ONLY;
   }
   return false;
}

static struct image
inspect(int fd)
{
   unsigned char identity[EI_NIDENT];
   struct file_header header;
   uint32_t header_B;
   char mark[32];

   if (READ(fd, identity, 0) && memcmp(identity, ELFMAG, SELFMAG) == 0)
      return (struct image){IMAGE_ELF, identity[EI_CLASS] == ELFCLASS64 ? 64 : 32};

   if (!READ(fd, header_B, SIGNATURE_POINTER_B) || !READ(fd, header, header_B) ||
       memcmp(header.signature, "PE\0", sizeof(header.signature)) != 0)
      return (struct image){IMAGE_NONE};

   struct image image = {IMAGE_PE};

   if (header.machine == MACHINE_AMD64)
      image.bits = 64;
   else if (header.machine == MACHINE_I386)
      image.bits = is_for_any_cpu(fd, &header, (off_t)header_B + sizeof(header)) ? 64 : 32;
   image.is_wines =
      READ(fd, mark, DOS_HEADER_B) && (strncmp(mark, "Wine builtin DLL", sizeof(mark)) == 0 ||
                                       strncmp(mark, "Wine placeholder DLL", sizeof(mark)) == 0);
   return image;
}

struct image
image_inspect(const char *folder, const char *name)
{
   char path[PATH_MAX];
   struct error ignored;
   const int fd =
      path_join(path, folder, name, &ignored) ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;

   if (fd < 0)
      return (struct image){IMAGE_NONE};

   const struct image image = inspect(fd);

   close(fd);
   return image;
}
