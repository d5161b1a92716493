/* SPDX-License-Identifier: MIT */

/* The display that --display names. A command has at most one. */

#pragma once

#include "command/texture/picture.h"
#include "weft/display.h"

/* From here on, a signal that ends the command first gives the monitor back to the console. */
struct weft_display *screen_open(const char *description, struct error *error);

/* Takes NULL. */
void screen_close(struct weft_display *display);

/* Shows the picture until the window is closed. One that is too tall goes by a page at a time. */
bool screen_show(struct weft_display *display, const struct picture *picture, struct error *error);
