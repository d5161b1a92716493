/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/error.h"

/*
 * Runs a Windows program on Weft, over the prefix if there is one, and returns the exit status.
 * The words end with NULL.
 */
int run_program(char *const *words, unsigned count, const char *prefix, struct error *error);
