/* SPDX-License-Identifier: MIT */

/* The Direct3D 9 formats that the driver has. Its rows come from format/formats.csv. */

#pragma once

#include <stdbool.h>

#include "format/format.h"
#include "util/format/u_formats.h"
#include "weft/d3dumddi.h"

/* The traits that exclude one another. */
enum d3d9_format_kind {
   D3D9_FORMAT_COLOR,
   D3D9_FORMAT_SHADOW = FORMAT_SHADOW,
   D3D9_FORMAT_RAW_DEPTH = FORMAT_RAW_DEPTH,
   D3D9_FORMAT_NULL = FORMAT_NULL,
   D3D9_FORMAT_PACKED = FORMAT_PACKED,
   D3D9_FORMAT_PLANAR = FORMAT_PLANAR,
   D3D9_FORMAT_INDEXED = FORMAT_INDEXED,
   D3D9_FORMAT_FEATURE = FORMAT_FEATURE,
};

struct d3d9_format {
   uint32_t code; /* D3DDDIFORMAT or a four-character code */
   enum pipe_format pipe;
   char channels[5]; /* Where red, green, blue and alpha come from: one of "xyzw01" each. */
   uint32_t operations;
   enum d3d9_format_kind kind;
};

extern const struct d3d9_format d3d9_formats[];
extern const unsigned d3d9_format_count;

/* Returns NULL for a format that is not supported. */
const struct d3d9_format *d3d9_format_find(uint32_t code);

bool d3d9_format_is_depth(const struct d3d9_format *format);

/* Depth or stencil that a program can read. Two such formats cannot be depth buffers. */
bool d3d9_format_is_lockable(const struct d3d9_format *format);

bool d3d9_format_can_multisample(const struct d3d9_format *format);
bool d3d9_format_can_fetch4(const struct d3d9_format *format);

/* The sRGB twin, if the format has the given operation (FORMATOP_SRGBREAD or _SRGBWRITE). */
enum pipe_format d3d9_format_srgb(const struct d3d9_format *format, uint32_t operation);
