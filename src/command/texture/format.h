/* SPDX-License-Identifier: MIT */

/* Direct3D's texture formats by the names of Mesa's, whose util converts between them. */

#pragma once

#include <weft/dxgitypes.h>

#include "util/format/u_formats.h"

struct format {
   const char *name;
   DXGI_FORMAT dxgi;
   enum pipe_format pipe;
   uint32_t d3d9; /* the D3DFORMAT with the same bytes, or 0; sRGB is a sampler state there */
};

/* Both return NULL for what a filter cannot read. Typeless and depth formats give their view's. */
const struct format *format_from_dxgi(uint32_t dxgi);
const struct format *format_from_pipe(enum pipe_format pipe);

/* An uncompressed format of Direct3D 10 that holds all of this one's values. */
enum pipe_format format_plain(enum pipe_format pipe);

/* The same with four channels, which Direct3D 9 has too. */
enum pipe_format format_rgba(enum pipe_format pipe);
