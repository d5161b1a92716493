/* SPDX-License-Identifier: MIT */

/* The gallery's textures, each drawn to show what one family of filters does. */

#pragma once

#include "command/texture/texture.h"

enum pattern {
   /* Thin light and dark lines, with a hue for each mip level. */
   PATTERN_LINES,
   /* Shapes in black and white, to become depth. */
   PATTERN_SHAPES,
   /* Lettering, to become one bit. */
   PATTERN_TEXT,
};

bool pattern_create(struct texture *texture, enum pattern pattern, struct error *error);
