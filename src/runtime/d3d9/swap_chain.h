/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d9/resource.h"

#define API9_MAX_BACK_BUFFERS 30

struct api9_back_buffers {
   UINT count;
   struct api9_surface *surfaces[API9_MAX_BACK_BUFFERS];
   struct api9_surface *front; /* the last frame, without its samples */
};

struct api9_swap_chain {
   struct api9_child child;
   D3DPRESENT_PARAMETERS parameters; /* with no defaults left to fill in */
   struct api9_back_buffers buffers;
   UINT present_count;
   UINT beam; /* 0 in the vertical blank, and otherwise one more than the line */
};

/* Fills in the program's defaults, and gives a copy that also names the window. */
HRESULT api9_parameters_resolve(struct api9_device *device, D3DPRESENT_PARAMETERS *given,
                                D3DPRESENT_PARAMETERS *resolved);

HRESULT api9_back_buffers_create(struct api9_device *device,
                                 const D3DPRESENT_PARAMETERS *parameters,
                                 struct api9_back_buffers *buffers);
void api9_back_buffers_drop(struct api9_back_buffers *buffers);

/* Has one reference, and no buffers yet. */
struct api9_swap_chain *api9_swap_chain_create(struct api9_device *device);

/* Takes the buffers, in place of the chain's old ones. */
void api9_swap_chain_adopt(struct api9_swap_chain *chain, const D3DPRESENT_PARAMETERS *parameters,
                           const struct api9_back_buffers *buffers);

/* Brings the first back buffer to the front, and shows that. The rectangles may be NULL. */
HRESULT api9_front_present(struct api9_swap_chain *chain, HWND window, const RECT *source,
                           const RECT *destination, DWORD flags);
HRESULT api9_front_read(const struct api9_swap_chain *chain, struct api9_surface *screen);

/* The kernel's on_frame, with the device as its user. */
void api9_front_show(void *user, const struct weft_image *frame);

/* The device's own swap chain, its depth buffer, and its claim on the monitor. */
HRESULT api9_screen_init(struct api9_device *device, D3DPRESENT_PARAMETERS *parameters);
void api9_screen_finish(struct api9_device *device);

/* What Present returns in place of showing a frame, or D3D_OK. */
HRESULT api9_screen_status(const struct api9_device *device);
