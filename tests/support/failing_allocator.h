/* SPDX-License-Identifier: MIT */

/*
 * An instrumented build puts this ahead of every source file, so that allocations.c can refuse
 * what Weft's own code asks for. Interposing malloc() would also hit Mesa and LLVM, which do not
 * survive that.
 */

#pragma once

/* Each function is declared before it becomes a macro. */
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <errno.h>

/* Only a test that fails allocations defines it. */
__attribute__((weak, visibility("default"))) bool allocation_is_refused(void);

static inline bool
allocation_fails(void)
{
   if (!allocation_is_refused || !strncmp(__BASE_FILE__, "../tests/", 9) ||
       !allocation_is_refused())
      return false;
   errno = ENOMEM;
   return true;
}

#define FAILING(function, failure, ...) (allocation_fails() ? (failure) : (function)(__VA_ARGS__))

/* Wine's headers use malloc() as an attribute too, where only a name may stand. */
static inline void *
failing_malloc(size_t size_B)
{
   return FAILING(malloc, NULL, size_B);
}

#define aligned_alloc(...)  FAILING(aligned_alloc, NULL, __VA_ARGS__)
#define calloc(...)         FAILING(calloc, NULL, __VA_ARGS__)
#define malloc(...)         failing_malloc(__VA_ARGS__)
#define mmap(...)           FAILING(mmap, MAP_FAILED, __VA_ARGS__)
#define open_memstream(...) FAILING(open_memstream, NULL, __VA_ARGS__)
#define realloc(...)        FAILING(realloc, NULL, __VA_ARGS__)
#define reallocarray(...)   FAILING(reallocarray, NULL, __VA_ARGS__)
#define strdup(...)         FAILING(strdup, NULL, __VA_ARGS__)
#define strndup(...)        FAILING(strndup, NULL, __VA_ARGS__)
#define asprintf(...)       FAILING(asprintf, -1, __VA_ARGS__)
#define vasprintf(...)      FAILING(vasprintf, -1, __VA_ARGS__)

#if __has_include("util/ralloc.h")
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "util/set.h"

#define ralloc_array_size(...)       FAILING(ralloc_array_size, NULL, __VA_ARGS__)
#define ralloc_asprintf(...)         FAILING(ralloc_asprintf, NULL, __VA_ARGS__)
#define ralloc_context(...)          FAILING(ralloc_context, NULL, __VA_ARGS__)
#define ralloc_memdup(...)           FAILING(ralloc_memdup, NULL, __VA_ARGS__)
#define ralloc_size(...)             FAILING(ralloc_size, NULL, __VA_ARGS__)
#define ralloc_strdup(...)           FAILING(ralloc_strdup, NULL, __VA_ARGS__)
#define ralloc_strndup(...)          FAILING(ralloc_strndup, NULL, __VA_ARGS__)
#define reralloc_size(...)           FAILING(reralloc_size, NULL, __VA_ARGS__)
#define rzalloc_array_size(...)      FAILING(rzalloc_array_size, NULL, __VA_ARGS__)
#define rzalloc_size(...)            FAILING(rzalloc_size, NULL, __VA_ARGS__)
#define _mesa_hash_table_create(...) FAILING(_mesa_hash_table_create, NULL, __VA_ARGS__)
#define _mesa_hash_table_insert(...) FAILING(_mesa_hash_table_insert, NULL, __VA_ARGS__)
#define _mesa_set_add(...)           FAILING(_mesa_set_add, NULL, __VA_ARGS__)
#define _mesa_set_create(...)        FAILING(_mesa_set_create, NULL, __VA_ARGS__)
#define _mesa_pointer_hash_table_create(...) \
   FAILING(_mesa_pointer_hash_table_create, NULL, __VA_ARGS__)
#define _mesa_string_hash_table_create(...) \
   FAILING(_mesa_string_hash_table_create, NULL, __VA_ARGS__)
#endif
