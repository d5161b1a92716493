/* SPDX-License-Identifier: MIT */
/*
 * A debugger's way into the drivers, past the DDI's rules on who may read or write a resource. It
 * takes the DDI's handles, changes no state, and is neither captured nor bridged.
 */
#pragma once

#include "wintypes.h"

/* One sample of one plane of a subresource. A volume's level has all its slices. */
struct weft_access {
   UINT level, layer, sample, plane;
   /* If not NULL, what to store there, with its rows packed. */
   const void *source;
   UINT64 source_B;

   /* The driver fills in the rest. The data lasts until the device's next call. */
   const BYTE *data;
   void *copy; /* for the caller to free(), if the data had to be gathered */
   UINT width, height, depth;
   UINT row_B, rows, row_pitch_B, slice_pitch_B;
};

struct weft_probe {
   /* Waits for what writes the resource. E_INVALIDARG means that it has no such part. */
   HRESULT (*access)(void *device, void *resource, struct weft_access *access);
   /* Waits for all rendering. */
   void (*finish)(void *device);
};

WEFT_API const struct weft_probe *weft_d3d9_probe(void);
WEFT_API const struct weft_probe *weft_d3d10_probe(void);

/*
 * Until the function is NULL, it is told of each primitive of any device that comes near the pixel,
 * culled or not, and of some others. Its numbers are those that it had in the input assembler. That
 * happens on any thread, and before the draw returns. No draw may be under way.
 */
WEFT_API void weft_watch_pixel(UINT x, UINT y,
                               void (*note)(void *user, UINT primitive, UINT instance), void *user);

/* Tells strict mode that this process writes to a mapping only the bytes that have changed. */
WEFT_API void weft_expect_replay(void);
