/* SPDX-License-Identifier: MIT */

/* File names as Windows takes them: with either slash, and in any letter case. */

#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

/*
 * Gives the name as it is spelt on disk, as far as it exists, so it serves for a new file too. A
 * relative name starts in the folder, which may be "". Fails if it is too long, or fits two files.
 */
bool path_resolve(const char *folder, const char *name, char path[PATH_MAX], struct error *error);

/* file_read() of such a name. */
void *path_read(const char *name, char path[PATH_MAX], size_t max_B, size_t *size_B,
                struct error *error);
