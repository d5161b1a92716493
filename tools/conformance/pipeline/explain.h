/* SPDX-License-Identifier: MIT */

#pragma once

#include "family.h"

/*
 * Runs a failed case again, and prints the case and the history of its first wrong pixel, each line
 * after the prefix. With steps, that includes the result of each instruction.
 */
void explain_attempt(const struct attempt *failed, bool steps, const char *prefix);
