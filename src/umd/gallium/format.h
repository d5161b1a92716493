/* SPDX-License-Identifier: MIT */

/* What the virtual GPU can do with a Gallium format. */

#pragma once

#include <stdbool.h>

#include "util/format/u_formats.h"

struct pipe_screen;

enum umd_format_cap {
   UMD_FORMAT_TEXTURE = 1 << 0,
   UMD_FORMAT_FILTER = 1 << 1,
   UMD_FORMAT_RENDER_TARGET = 1 << 2,
   UMD_FORMAT_BLEND = 1 << 3,
   UMD_FORMAT_DEPTH_STENCIL = 1 << 4,
   UMD_FORMAT_MULTISAMPLE = 1 << 5, /* as a target, with any sample count */
   UMD_FORMAT_VERTEX = 1 << 6,
   UMD_FORMAT_IMAGE = 1 << 7,
};

#define UMD_MAX_SAMPLES 16

static inline bool
umd_is_sample_count(unsigned count)
{
   return count && !(count & (count - 1)) && count <= UMD_MAX_SAMPLES;
}

unsigned umd_format_caps(struct pipe_screen *screen, enum pipe_format format);
