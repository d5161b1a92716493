/* SPDX-License-Identifier: MIT */

/* Where presented frames go. */

#pragma once

#include "common/error.h"
#include "weft/escape.h"

/* The first member of each back end's own structure. */
struct display {
   bool (*present)(struct display *display, const struct weft_image *frame, struct error *error);
   void (*close)(struct display *display);
};

/* Takes "BACKEND" or "BACKEND:ARGUMENT"; NULL stands for WEFT_PRESENT, or failing that "none". */
struct display *display_open(const char *description, struct error *error);

/* The back ends. The argument is "" if there is none. */
struct display *display_open_none(const char *argument, struct error *error);
struct display *display_open_png(const char *argument, struct error *error);
