/* SPDX-License-Identifier: MIT */

/* GDI drawing into a mapped surface, for GetDC. */

#pragma once

#include "runtime/com/com.h"

struct desktop_dc {
   HDC handle;
   HANDLE bitmap;
};

/* The format is a D3DFORMAT. Fails in a Linux program, and for a format that GDI lacks. */
bool desktop_dc_create(struct desktop_dc *dc, void *pixels, UINT format, UINT width, UINT height,
                       UINT row_pitch_B);
void desktop_dc_destroy(struct desktop_dc *dc);
