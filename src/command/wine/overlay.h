/* SPDX-License-Identifier: MIT */

/*
 * The prefix of one run: another prefix with Weft laid over it. It has a copy of the registry, and
 * links to the files. So it is quick to make, has a server to itself, and changes neither.
 */

#pragma once

#include "command/wine/prefix.h"

struct overlay {
   char path[PATH_MAX];
   int lock;
};

/* Takes a folder in the cache that no other run is using. */
bool overlay_open(struct overlay *overlay, const char *cache, const struct prefix *base,
                  struct error *error);

/* The text is in the form of user.reg. */
bool overlay_add_settings(const struct overlay *overlay, const char *text, struct error *error);

/* Gives a folder that shows all the files of another, but those that Weft installed there. */
bool overlay_hide_install(const struct overlay *overlay, const char *folder, char view[PATH_MAX],
                          struct error *error);

/* Gives a real path's place on the overlay's drive C:. False if it is not on the base's. */
bool overlay_translate(const struct overlay *overlay, const struct prefix *base, const char *path,
                       char translated[PATH_MAX]);

/* Whether one of its programs has started Weft's driver. */
bool overlay_was_reached(const struct overlay *overlay);

/* Ends its programs. Files that they made beside the links move to where the links lead. */
void overlay_close(struct overlay *overlay);
