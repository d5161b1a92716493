/* SPDX-License-Identifier: MIT */

/*
 * What Weft's drivers tell the kernel's side beyond the DDI, through pfnEscapeCb. Only a client
 * that supplies its own callbacks needs this header; it may leave pfnEscapeCb NULL, and should
 * return E_NOTIMPL for a type that it does not know.
 */

#pragma once

#include "d3dcallbacks.h"
#include "dxgitypes.h"

/* Pixels in memory, top row first. */
struct weft_image {
   const void *pixels;
   size_t row_pitch_B;
   uint32_t width;
   uint32_t height;
   DXGI_FORMAT format; /* R8G8B8A8, B8G8R8A8 or B8G8R8X8; UNORM or UNORM_SRGB */
};

struct weft_display_mode {
   uint32_t width;
   uint32_t height;
   uint32_t refresh_mHz; /* 0 for any, or unknown */
};

enum weft_escape_type {
   /* The cause of a failure, sent before pfnSetErrorCb is called or the HRESULT returned. */
   WEFT_ESCAPE_ERROR = 1,
   /* A finished frame, whose pixels last until the callback returns. */
   WEFT_ESCAPE_PRESENT = 2,
   /* The mode of the primary surface that SetDisplayMode names. */
   WEFT_ESCAPE_SET_MODE = 3,
   /* RotateResourceIdentities has given each of two shared resources the other's allocation. */
   WEFT_ESCAPE_TRADE = 4,
};

/* The pPrivateDriverData of D3DDDICB_ESCAPE. */
struct weft_escape {
   enum weft_escape_type type;
   union {
      struct {
         HRESULT result;
         const char *message;
      } error;
      struct weft_image frame;
      struct weft_display_mode mode;
      D3DKMT_HANDLE traded[2];
   };
};

/* Among the flags of either driver's Present: show depth as grey, and integers from 0 to 255. */
#define WEFT_PRESENT_ANY_FORMAT 0x80000000u

/* How the private data of each allocation starts. The rest is the driver's own, and comes back to
 * it when the resource is opened. pfnLockCb gives the memory, zeroed and aligned to a page.
 */
struct weft_allocation {
   uint64_t size_B;
   uint64_t id; /* random, and the same for all who open the allocation */
};

/* For a layer between the runtime and the driver, which does not see the callbacks: the id of the
 * allocation that the driver has created or opened on this thread since the last call, or 0.
 */
WEFT_API uint64_t weft_take_allocation_id(void);

/* A driver's way to the kernel's side, from the arguments of OpenAdapter and CreateDevice. */
struct weft_kernel {
   const D3DDDI_DEVICECALLBACKS *callbacks;
   HANDLE adapter;
   HANDLE device;
};

static inline HRESULT
weft_send_escape(const struct weft_kernel *kernel, struct weft_escape *escape)
{
   D3DDDICB_ESCAPE data;

   if (!kernel->callbacks || !kernel->callbacks->pfnEscapeCb)
      return S_OK;

   data.hDevice = kernel->device;
   data.Flags.Value = 0;
   data.pPrivateDriverData = escape;
   data.PrivateDriverDataSize = sizeof(*escape);
   data.hContext = NULL;
   return kernel->callbacks->pfnEscapeCb(kernel->adapter, &data);
}
