/* SPDX-License-Identifier: MIT */

/* The files that put Weft before a Windows program. */

#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

/* Far above a build with debugging information. */
#define PAYLOAD_MAX_B ((size_t)1 << 30)

#define PAYLOAD_LIBRARY_COUNT 5
#define PAYLOAD_MAX_FILES     (PAYLOAD_LIBRARY_COUNT + 4)

/* Windows' DLLs that Weft stands in for, without ".dll". */
extern const char *const payload_libraries[PAYLOAD_LIBRARY_COUNT];

/* Every name that a release has installed, with the DLLs first. Ends with NULL. */
extern const char *const payload_names[];

enum payload_flags {
   /* Linux stubs in place of the PE files that forward; see src/wine/forward/forward.S. */
   PAYLOAD_STUBS = 1 << 0,
   /* For syswow64, whose runtime finds the driver in system32. */
   PAYLOAD_NO_DRIVER = 1 << 1,
};

/* A file comes after those that it needs. */
struct payload {
   unsigned count;
   struct payload_file {
      char name[32];
      char source[PATH_MAX];
   } files[PAYLOAD_MAX_FILES];
};

bool payload_find(struct payload *payload, unsigned bits, enum payload_flags flags,
                  struct error *error);

/* Ignores letter case, as Wine does. Returns NULL if there is none. */
const struct payload_file *payload_file_named(const struct payload *payload, const char *name);
