/* SPDX-License-Identifier: MIT */

/* The formats to which a texture is converted when the driver cannot be given its own. */

#pragma once

#include "format/format_pipe.h"

/* An uncompressed format of Direct3D 10 that holds all of this one's values. */
enum pipe_format format_plain(enum pipe_format pipe);

/* The same with four channels, which Direct3D 9 has too. */
enum pipe_format format_rgba(enum pipe_format pipe);
