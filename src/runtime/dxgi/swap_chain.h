/* SPDX-License-Identifier: MIT */

/*
 * A swap chain takes no lock: moving its window runs the program's window procedure, perhaps on
 * another thread, which commonly calls ResizeBuffers.
 */

#pragma once

#include "runtime/dxgi/factory.h"
#include "runtime/dxgi/ownership.h"

/* Its parent, for the counting of references, is the device. */
struct swap_chain {
   struct com_object object;
   struct com_face face;

   struct com_object *factory;
   struct dxgi_adapter *adapter;
   IDXGIOutput *restriction;
   HWND window;

   DXGI_SWAP_CHAIN_DESC1 desc;
   struct com_object *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS];
   bool has_frame;   /* in the last buffer */
   SIZE source_size; /* the part of a buffer that shows */

   DXGI_SWAP_CHAIN_FULLSCREEN_DESC fullscreen;
   struct dxgi_output *target; /* NULL while windowed */
   struct desktop_placement windowed_placement;
   SIZE target_size; /* of the mode that ResizeTarget asked for, or zeros */
   bool changed_mode;
   bool is_switching;
   struct desktop_focus focus;
   struct desktop_listener listener;
   atomic_bool is_occluded; /* as last announced */

   DXGI_FRAME_STATISTICS statistics; /* of the last Present */
   UINT frame_latency;
   HANDLE latency_semaphore; /* if it is waitable */
   DXGI_MODE_ROTATION rotation;
   DXGI_RGBA background;
};

static inline bool
swap_is_flip_model(const DXGI_SWAP_CHAIN_DESC1 *desc)
{
   return desc->SwapEffect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL ||
          desc->SwapEffect == DXGI_SWAP_EFFECT_FLIP_DISCARD;
}

/* Where frames are discarded, a program can reach only the first buffer, so there is no other. */
static inline UINT
swap_buffer_count(const DXGI_SWAP_CHAIN_DESC1 *desc)
{
   const bool discards = desc->SwapEffect == DXGI_SWAP_EFFECT_DISCARD ||
                         desc->SwapEffect == DXGI_SWAP_EFFECT_FLIP_DISCARD;

   return discards ? 1 : desc->BufferCount;
}

HRESULT swap_chain_create(struct com_object *factory, IUnknown *device, HWND window,
                          const DXGI_SWAP_CHAIN_DESC1 *desc,
                          const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *fullscreen,
                          IDXGIOutput *restriction, IDXGISwapChain1 **out);

/* swap_buffers.c. A failure leaves the description and the buffers as they were. */
HRESULT swap_replace_buffers(struct swap_chain *chain, const char *method,
                             DXGI_SWAP_CHAIN_DESC1 desc);
void swap_destroy_buffers(struct com_object *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS]);
HRESULT WINAPI swap_GetBuffer(IDXGISwapChain4 *face, UINT index, REFIID iid, void **buffer);
HRESULT WINAPI swap_ResizeBuffers(IDXGISwapChain4 *face, UINT count, UINT width, UINT height,
                                  DXGI_FORMAT format, UINT flags);

/* swap_fullscreen.c */
void swap_leave_fullscreen(struct swap_chain *chain);
void swap_listen(struct swap_chain *chain);

/* Whether frames would not show. Before a real one, a full screen that is lost ends. */
bool swap_check_occlusion(struct swap_chain *chain, bool is_test);

HRESULT WINAPI swap_SetFullscreenState(IDXGISwapChain4 *face, BOOL fullscreen, IDXGIOutput *target);
HRESULT WINAPI swap_GetFullscreenState(IDXGISwapChain4 *face, BOOL *fullscreen,
                                       IDXGIOutput **target);
HRESULT WINAPI swap_ResizeTarget(IDXGISwapChain4 *face, const DXGI_MODE_DESC *mode);
HRESULT WINAPI swap_GetContainingOutput(IDXGISwapChain4 *face, IDXGIOutput **output);

/* swap_present.c */
HRESULT WINAPI swap_Present(IDXGISwapChain4 *face, UINT interval, UINT flags);
HRESULT WINAPI swap_Present1(IDXGISwapChain4 *face, UINT interval, UINT flags,
                             const DXGI_PRESENT_PARAMETERS *parameters);
HRESULT WINAPI swap_GetLastPresentCount(IDXGISwapChain4 *face, UINT *count);
HRESULT WINAPI swap_GetFrameStatistics(IDXGISwapChain4 *face, DXGI_FRAME_STATISTICS *statistics);
HRESULT WINAPI swap_SetSourceSize(IDXGISwapChain4 *face, UINT width, UINT height);
HRESULT WINAPI swap_GetSourceSize(IDXGISwapChain4 *face, UINT *width, UINT *height);
HRESULT WINAPI swap_SetMaximumFrameLatency(IDXGISwapChain4 *face, UINT latency);
HRESULT WINAPI swap_GetMaximumFrameLatency(IDXGISwapChain4 *face, UINT *latency);
HANDLE WINAPI swap_GetFrameLatencyWaitableObject(IDXGISwapChain4 *face);
