/* SPDX-License-Identifier: MIT */

/* A struct fill, of a 2D RGBA8 texture with a linear filter, through GL on surfaceless EGL. */

#pragma once

#include "bench.h"

struct job *gl_start(const void *fill, struct error *error);

/* Isolates that choose the GL: this build's stock llvmpipe, or conda-forge's Mesa 26. */
bool gl_choose_stock(struct error *error);
bool gl_choose_mesa26(struct error *error);
