/* SPDX-License-Identifier: MIT */

/* What the virtual GPU can do with a Gallium format. */

#pragma once

#include "util/format/u_formats.h"

struct pipe_screen;

enum umd_format_cap {
   UMD_FORMAT_TEXTURE = 1 << 0,
   UMD_FORMAT_FILTER = 1 << 1,
   UMD_FORMAT_RENDER_TARGET = 1 << 2,
   UMD_FORMAT_BLEND = 1 << 3,
   UMD_FORMAT_DEPTH_STENCIL = 1 << 4,
   UMD_FORMAT_MULTISAMPLE = 1 << 5, /* as a target, with UMD_SAMPLE_COUNT samples */
   UMD_FORMAT_VERTEX = 1 << 6,
   UMD_FORMAT_IMAGE = 1 << 7,
};

/* The one count above 1 that llvmpipe has. */
#define UMD_SAMPLE_COUNT 4

unsigned umd_format_caps(struct pipe_screen *screen, enum pipe_format format);
