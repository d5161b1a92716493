/* SPDX-License-Identifier: MIT */

/*
 * What a swap chain needs of a Direct3D 10 or 11 device. In the other direction the device uses
 * only DXGI's public interfaces.
 */

#pragma once

#include "runtime/com/com.h"

#include <d3d11_4.h>
#include <dxgi1_2.h>

#include "weft/escape.h"

/* The device behind any of its interfaces, with no new reference; NULL if it is something else. */
struct com_object *d3d11_device_cast(IUnknown *unknown);

D3D_FEATURE_LEVEL d3d11_device_level(const struct com_object *device);

/* S_OK or DXGI_ERROR_DEVICE_REMOVED. */
HRESULT d3d11_device_check_not_removed(const struct com_object *device);

/* Whether its work waits for a fence. */
bool d3d11_device_is_stalled(const struct com_object *device);

/* Ours, in a back buffer's usage: its swap effect leaves it undefined after Present. */
#define D3D11_USAGE_DISCARDS 0x80000000u

/*
 * A texture that the caller holds, and that has no reference yet: com_query() hands it out.
 * While the program refers to it, so does it to the swap chain, which
 * IDXGISurface::GetParent returns. IDXGIResource::GetUsage returns the usage.
 */
HRESULT d3d11_back_buffer_create(struct com_object *device, struct com_object *swap_chain,
                                 const char *method, const D3D11_TEXTURE2D_DESC *desc,
                                 DXGI_USAGE usage, struct com_object **buffer);

/* Whether the program refers to the buffer or to a view of it, which forbids resizing. */
bool d3d11_back_buffer_is_referenced(const struct com_object *buffer);

/* Ends the hold, for a swap chain that resizes or goes away. Takes NULL. */
void d3d11_back_buffer_destroy(struct com_object *buffer);

/*
 * Fills what a buffer's dirty rectangles leave out from the frame before it, part of which may
 * scroll. The rectangles lie inside the buffers.
 */
HRESULT d3d11_back_buffer_complete(struct com_object *buffer, struct com_object *previous,
                                   const DXGI_PRESENT_PARAMETERS *parameters);

/* The texture that is all of one of our surfaces, with no new reference; otherwise NULL. */
struct com_object *d3d11_surface_cast(IDXGISurface *surface);

bool d3d11_surface_is_dynamic(IDXGISurface *surface);

#define D3D11_RAMP_LEVELS 256

struct d3d11_ramp {
   uint16_t red[D3D11_RAMP_LEVELS], green[D3D11_RAMP_LEVELS], blue[D3D11_RAMP_LEVELS];
};

struct d3d11_present {
   UINT interval;
   DXGI_MODE_ROTATION rotation;   /* that the program has drawn with, and that the frame loses */
   const struct d3d11_ramp *ramp; /* may be NULL */

   /* Optional: gets the frame, on the calling thread. So does WEFT_PRESENT's display. */
   void (*on_frame)(void *user, const struct weft_image *frame);
   void *user;

   /* As the flip model does, take the first buffer off the output merger. */
   bool unbind;
};

/* Presents the first buffer; then each takes the contents of the next, and the last the first's. */
HRESULT d3d11_present(struct com_object *const *buffers, UINT count,
                      const struct d3d11_present *present);
