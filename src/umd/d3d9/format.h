/* SPDX-License-Identifier: MIT */

/* Direct3D 9's formats: how each is stored, how it samples, and what it may be used for. */

#pragma once

#include <stdbool.h>

#include "util/format/u_formats.h"
#include "weft/d3dumddi.h"

enum d3d9_format_kind {
   D3D9_FORMAT_COLOR,
   D3D9_FORMAT_SHADOW,    /* Depth that is compared when sampled. */
   D3D9_FORMAT_RAW_DEPTH, /* Depth that is sampled as a number. */
   D3D9_FORMAT_NULL,      /* A render target that receives nothing. */
   D3D9_FORMAT_PACKED,    /* Video: pairs of pixels that share their chroma. */
   D3D9_FORMAT_PLANAR,    /* Video: rows of luma, then half as many rows of chroma. */
   D3D9_FORMAT_INDEXED,   /* Bytes that are filled and copied, but that nothing looks up. */
   D3D9_FORMAT_FEATURE,   /* Not storage: a vendor's way to advertise an extension. */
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
bool d3d9_format_can_multisample(const struct d3d9_format *format);
bool d3d9_format_can_fetch4(const struct d3d9_format *format);

/* The sRGB twin, if the format has the given operation (FORMATOP_SRGBREAD or _SRGBWRITE). */
enum pipe_format d3d9_format_srgb(const struct d3d9_format *format, uint32_t operation);
