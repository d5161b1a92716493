/* SPDX-License-Identifier: MIT */

/* What Weft's code takes from glibc and Windows' C library lacks. Every file of the DLLs starts
 * with it. */

#pragma once

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP PTHREAD_RECURSIVE_MUTEX_INITIALIZER

#define locale_t                     _locale_t
#define LC_NUMERIC_MASK              LC_NUMERIC
#define newlocale(parts, name, base) _create_locale(parts, name)
#define freelocale                   _free_locale
#define strtod_l                     _strtod_l
#define strtof_l                     (float)_strtod_l

static inline void *
reallocarray(void *memory, size_t count, size_t each_B)
{
   size_t size_B;

   return __builtin_mul_overflow(count, each_B, &size_B) ? NULL : realloc(memory, size_B);
}

static inline void *
memmem(const void *memory, size_t size_B, const void *part, size_t part_B)
{
   for (const char *at = memory; size_B >= part_B; at++, size_B--) {
      if (!memcmp(at, part, part_B))
         return (void *)at;
   }
   return NULL;
}

static inline char *
strsep(char **rest, const char *separators)
{
   char *word = *rest, *end = word ? strpbrk(word, separators) : NULL;

   if (end)
      *end++ = '\0';
   *rest = end;
   return word;
}
