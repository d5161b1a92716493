/* SPDX-License-Identifier: MIT */

/* Weft in place of a prefix's own Direct3D, for every program and every way of loading it. */

#pragma once

#include "command/wine/payload.h"

#define PREFIX_SYSTEM32 "drive_c/windows/system32"
#define PREFIX_SYSWOW64 "drive_c/windows/syswow64"

struct prefix {
   char path[PATH_MAX]; /* absolute, as Wine needs it */

   /* A 32-bit prefix has only system32. Another's syswow64 need not exist yet. */
   unsigned system_count;
   struct prefix_system {
      const char *name; /* within the prefix */
      char path[PATH_MAX];
      unsigned bits;
   } systems[2];
};

/* Fails if the folder is no prefix. */
bool prefix_open(struct prefix *prefix, const char *path, struct error *error);

bool prefix_find_payload(const struct prefix *prefix, unsigned system, struct payload *payload,
                         struct error *error);

bool prefix_install(const char *path, struct error *error);
bool prefix_remove(const char *path, struct error *error);
