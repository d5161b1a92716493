/* SPDX-License-Identifier: MIT */
/* Whether a clear, an update or a copy includes a pixel, and where a copy takes it from. */
#pragma once

#include "inspect/inspector.h"

struct reach {
   bool has_pixel;     /* false too where the arguments do not say */
   struct view source; /* its resource may be NULL */
   int x, y;
};

/* For the call in hand, which is known to write the place. */
struct reach reach_of(const struct inspector *inspector, const struct view *place, unsigned x,
                      unsigned y);
