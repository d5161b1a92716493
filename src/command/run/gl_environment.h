/* SPDX-License-Identifier: MIT */

#pragma once

#include "base/error.h"

/*
 * Changes this process's environment so that the GL programs that it starts run on Weft or not at
 * all. Fails if Weft's GL libraries cannot be found or loaded.
 */
bool gl_environment_enter(struct error *error);
