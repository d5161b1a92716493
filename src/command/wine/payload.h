/* SPDX-License-Identifier: MIT */

/* The files that go into a program's folder. They are copies, so it needs nothing else of Weft. */

#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

#define PAYLOAD_COUNT 7

/* Far above a build with debugging information. */
#define PAYLOAD_MAX_B ((size_t)1 << 30)

/* The libraries come before the DLLs that need them. */
const char *payload_name(unsigned index);

/* Returns the contents for the caller to free, or NULL. */
void *payload_read(unsigned index, size_t *size_B, struct error *error);

bool path_join(char path[PATH_MAX], const char *folder, const char *name, struct error *error);
