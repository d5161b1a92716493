/* SPDX-License-Identifier: MIT */

/* A font of capitals, digits and a few signs, for labels. */

#pragma once

#include "command/texture/picture.h"

#define FONT_ADVANCE_PX 6
#define FONT_HEIGHT_PX  7

/* Draws from the top left corner, each dot a square of the scale, clipped to the picture. */
void font_draw(struct picture *picture, unsigned x, unsigned y, unsigned scale,
               const uint8_t color[4], const char *text);
