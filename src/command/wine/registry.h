/* SPDX-License-Identifier: MIT */

/* The values under a prefix's HKCU\Software\Wine\DllOverrides that decide who serves Direct3D. */

#pragma once

#include <stdio.h>

#include "command/wine/payload.h"

/* Wine looks for "d3d9" first in system32, and for "*d3d9" first anywhere else. */
#define OVERRIDE_COUNT (2 * PAYLOAD_LIBRARY_COUNT)

#define OVERRIDE_ABSENT "-"
#define OVERRIDE_NATIVE "\"native\""

/* Each is spelled as after the "=" of a .reg file. */
struct overrides {
   char values[OVERRIDE_COUNT][128];
};

/* Reads the lines of a .reg file, up to the next key. */
void overrides_parse(struct overrides *overrides, const char *text);
void overrides_print(const struct overrides *overrides, FILE *stream);

/* These need Wine only while it runs in the prefix. Another release's would update the prefix. */
bool overrides_read(struct overrides *overrides, const char *prefix, struct error *error);
bool overrides_write(const struct overrides *overrides, const char *prefix, struct error *error);

/* Names each program whose own settings ask for Wine's Direct3D. */
void overrides_warn_of_exceptions(const char *prefix);
