/* SPDX-License-Identifier: MIT */

/*
 * A list, kept in the folder, of what was put there. A file is Weft's only while its name and its
 * hash are on it, so one that the user brought or changed is never touched.
 */

#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

#define RECEIPT_NAME "weft-installed.txt"

struct receipt {
   const char *folder;
   char path[PATH_MAX];
   bool exists;
   char text[16384];
};

enum receipt_owner {
   RECEIPT_ABSENT,
   RECEIPT_WEFT,
   RECEIPT_USER,
};

/* A missing receipt is an empty one. Fails if another file has its name. */
bool receipt_load(struct receipt *receipt, const char *folder, struct error *error);

void receipt_clear(struct receipt *receipt);
bool receipt_add(struct receipt *receipt, const char *name, const void *data, size_t size_B,
                 struct error *error);
bool receipt_save(const struct receipt *receipt, struct error *error);

enum receipt_owner receipt_owner(const struct receipt *receipt, const char *name);

/* With whatever hash. */
bool receipt_lists(const struct receipt *receipt, const char *name);
