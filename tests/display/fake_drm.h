/* SPDX-License-Identifier: MIT */

/* Stands in for libdrm, to reach the failures that no emulated device gives. A file is the device,
 * and holds its dumb buffers.
 */

#pragma once

#include <stdint.h>

#define FAKE_CONSOLE_FRAMEBUFFER 99

/* Its monitor has the modes 8x6 at 60 Hz, 16x12 at 60 Hz, 16x12 at 75 Hz and 32x24 at 60 Hz. */
extern struct fake_drm {
   const char *failing; /* the function that fails, with this errno; or NULL */
   int error;

   uint32_t framebuffer; /* the one that is scanned out */
   int objects;          /* created, and not yet destroyed */
} fake_drm;

/* Returns the display's description. */
const char *fake_drm_reset(void);

/* What the monitor shows. */
uint32_t fake_drm_pixel(unsigned x, unsigned y);
