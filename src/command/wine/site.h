/* SPDX-License-Identifier: MIT */

/*
 * Putting the payload in one folder, and taking it away. The files are copies, so the folder needs
 * nothing else of Weft. Wherever either step is interrupted, either can be run next.
 */

#pragma once

#include "command/wine/payload.h"

enum site_kind {
   SITE_PROGRAM, /* a file in the way stops the install */
   SITE_SYSTEM,  /* it is set aside, and comes back */
};

/* Changes nothing. Fails if site_install() would refuse. */
bool site_check(const char *folder, enum site_kind kind, const struct payload *payload,
                struct error *error);

bool site_install(const char *folder, enum site_kind kind, const struct payload *payload,
                  struct error *error);

/* It is no failure if nothing is installed. */
bool site_remove(const char *folder, enum site_kind kind, struct error *error);

bool site_is_installed(const char *folder);
