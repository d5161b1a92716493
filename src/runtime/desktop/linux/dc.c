/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/dc.h"

bool
desktop_dc_create(struct desktop_dc *dc, void *pixels, UINT format, UINT width, UINT height,
                  UINT row_pitch_B)
{
   return false;
}

void
desktop_dc_destroy(struct desktop_dc *dc)
{
}
