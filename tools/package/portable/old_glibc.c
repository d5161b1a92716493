/* SPDX-License-Identifier: MIT */

/*
 * What Debian's static libraries and our own objects take from a C library newer than 2.34. The
 * linker sends each call of NAME to __wrap_NAME. src/hlsl/vkd3d/glibc.c is linked in too.
 */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#ifdef __x86_64__
#define FIRST_VERSION "GLIBC_2.2.5"
#else
#define FIRST_VERSION "GLIBC_2.17"
#endif

/* Their newer versions differ only in how they report errors. */
#define FIRST_VERSION_OF(type, name)                             \
   type first_##name(type a, type b);                            \
   __asm__(".symver first_" #name ", " #name "@" FIRST_VERSION); \
   type __wrap_##name(type a, type b)                            \
   {                                                             \
      return first_##name(a, b);                                 \
   }

FIRST_VERSION_OF(double, hypot)
FIRST_VERSION_OF(float, hypotf)
FIRST_VERSION_OF(double, fmod)
FIRST_VERSION_OF(float, fmodf)

/* Like the real one, it cannot report a failure, and must not give bytes that are not random. */
void
__wrap_arc4random_buf(void *bytes, size_t size_B)
{
   for (size_t done_B = 0; done_B < size_B;) {
      const ssize_t got_B = getrandom((char *)bytes + done_B, size_B - done_B, 0);

      if (got_B < 0 && errno != EINTR)
         abort();
      done_B += got_B < 0 ? 0 : got_B;
   }
}

uint32_t
__wrap_arc4random(void)
{
   uint32_t value;

   __wrap_arc4random_buf(&value, sizeof(value));
   return value;
}

size_t
__wrap_strlcpy(char *to, const char *from, size_t size_B)
{
   if (size_B)
      *(char *)mempcpy(to, from, strnlen(from, size_B - 1)) = '\0';
   return strlen(from);
}

struct search {
   uintptr_t address;
   void *unwind_table;
};

static int
search_object(struct dl_phdr_info *object, size_t size_B, void *data)
{
   struct search *search = data;
   int found = 0;

   search->unwind_table = NULL;
   for (unsigned i = 0; i < object->dlpi_phnum; i++) {
      const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
      const uintptr_t start = object->dlpi_addr + segment->p_vaddr;

      if (segment->p_type == PT_GNU_EH_FRAME)
         search->unwind_table = (void *)start;
      found |= segment->p_type == PT_LOAD && search->address - start < segment->p_memsz;
   }
   return found;
}

/* For libgcc's unwinder, which reads no other member. */
int
__wrap__dl_find_object(void *address, struct dl_find_object *result)
{
   struct search search = {(uintptr_t)address};

   if (!dl_iterate_phdr(search_object, &search))
      return -1;
   *result = (struct dl_find_object){.dlfo_eh_frame = search.unwind_table};
   return 0;
}
