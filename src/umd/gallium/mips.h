/* SPDX-License-Identifier: MIT */

#pragma once

#include "umd/gallium/view.h"

/*
 * Fills each of a colour view's later levels with the means of the level before it, over the area
 * that each texel covers. Fails only for lack of memory.
 */
bool umd_average_mips(struct umd_context *context, const struct umd_view *view);
