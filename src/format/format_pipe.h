/* SPDX-License-Identifier: MIT */

/* Gallium's twins of Direct3D's formats. */

#pragma once

#include "format/format.h"
#include "util/format/u_formats.h"

/* PIPE_FORMAT_NONE if the driver lacks it. A typeless format gives its usual member's. */
enum pipe_format format_to_pipe(const struct format *format);

/*
 * The format in which shaders read this one; like format_get(), never NULL. Direct3D 9's is the
 * twin of DXGI's, and the same for sRGB, which is a sampler state there.
 */
const struct format *format_from_pipe(enum format_api api, enum pipe_format pipe);
