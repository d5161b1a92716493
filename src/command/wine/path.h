/* SPDX-License-Identifier: MIT */

#pragma once

#include <limits.h>

#include "base/error.h"

bool path_join(char path[PATH_MAX], const char *folder, const char *name, struct error *error);

/* Sets "PATH: " and what errno says, and returns false. */
bool path_fail(const char *path, struct error *error);

/* A link counts as itself, whatever it names. */
bool path_exists(const char *folder, const char *name);

/* Makes the folder and any above it. */
bool path_make_folders(const char *path, struct error *error);

/* Follows no link. It is no failure if there is nothing. */
bool path_remove_tree(const char *path, struct error *error);

/* Waits for other commands to leave the folder. Returns a descriptor to close, or -1. */
int path_lock(const char *folder, struct error *error);

/* A name for a file that is not complete, of the kind that path_sweep() finds. */
bool path_temporary(char path[PATH_MAX], const char *folder, struct error *error);

/* Removes the incomplete files of commands that were killed. */
void path_sweep(const char *folder);
