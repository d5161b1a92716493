/* SPDX-License-Identifier: MIT */

#pragma once

#include <limits.h>

#include "base/error.h"

/* Room for a folder and the name of a file in it. */
#define FILE_PATH_MAX (PATH_MAX + NAME_MAX)

/* The first of the two that exists. Both are relative to the command, so either tree may be moved.
 */
bool library_path_find(const char *in_build, const char *installed, char folder[PATH_MAX],
                       struct error *error);

/* Puts an entry first in a variable that is a list with colons. */
bool library_path_prepend(const char *variable, const char *entry);
