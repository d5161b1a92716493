/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/error.h"

/* Fails if the folder holds Windows programs and none is for x86-64. Warns if only some are. */
bool programs_check(const char *folder, struct error *error);
