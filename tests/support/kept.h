/* SPDX-License-Identifier: MIT */

/* The COM objects that a case holds until it ends. */

#pragma once

/* Takes a reference over, and returns the object. */
void *keep(void *object);

/* Releases them, last first. Returns how many references the first has left. */
unsigned release_kept(void);
