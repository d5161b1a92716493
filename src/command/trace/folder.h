/* SPDX-License-Identifier: MIT */

/* The traces under a folder. */

#pragma once

#include "base/error.h"
#include "util/u_dynarray.h"

#define FOLDER_EXTENSION ".trace"

/*
 * Appends their paths, which belong to the array's ralloc context. The order is the same on every
 * machine, so that shards agree. Finding none is an error.
 */
bool folder_find_traces(const char *folder, struct util_dynarray *paths, struct error *error);
