/* SPDX-License-Identifier: MIT */

/* What the headers of a program or a DLL say. */

#pragma once

#include <stdbool.h>

struct image {
   enum image_kind {
      IMAGE_NONE, /* absent, unreadable or of no known kind */
      IMAGE_PE,
      IMAGE_ELF,
   } kind;

   /* Of the process that it runs in, on a 64-bit Wine. 0 if it is not for x86. */
   unsigned bits;

   /* One of the files that Wine puts in a prefix, and puts back when it updates one. */
   bool is_wines;
};

struct image image_inspect(const char *folder, const char *name);
