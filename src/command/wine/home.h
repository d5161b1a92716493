/* SPDX-License-Identifier: MIT */

/* What "weft wine run" keeps between runs. */

#pragma once

#include "command/wine/prefix.h"
#include "command/wine/wine.h"

/* Makes the folder, in the user's cache. */
bool home_find(char home[PATH_MAX], struct error *error);

/* A plain prefix for this release of Wine, which is made the first time. */
bool home_open_prefix(const char *home, const struct wine *wine, struct prefix *prefix,
                      struct error *error);
