/* SPDX-License-Identifier: MIT */

/* Comparing two PNG files. */

#pragma once

#include "command/texture/picture.h"

struct comparison {
   bool differs;
   char summary[256]; /* the figures, in one line */
};

/*
 * The tolerance is in 255ths, for each channel. The difference picture, if it has a path, is the
 * first one dimmed, with red where they differ; there is none for pictures of different sizes.
 */
bool comparison_run(const char *path_a, const char *path_b, float tolerance,
                    const char *difference_path, struct comparison *comparison,
                    struct error *error);
