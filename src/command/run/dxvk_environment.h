/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/error.h"

/* Changes this process's environment so that its programs get Weft in place of DXVK Native. */
bool dxvk_environment_enter(const char *program, struct error *error);
