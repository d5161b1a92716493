/* SPDX-License-Identifier: MIT */

/* Present finishes the frame and shows it. It never waits for a vertical blank. */

#include "runtime/dxgi/swap_chain.h"

#include <math.h>

#include "runtime/desktop/desktop.h"
#include "runtime/layer/layer.h"

#define MAX_SYNC_INTERVAL 4

#define FAULT(name, text) LAYER_LONE_FAULT(IDXGISwapChain_Present_##name, text)

struct showing {
   const struct swap_chain *chain;
   const DXGI_PRESENT_PARAMETERS *parameters;
};

static LONG
scale(LONG position, LONG from, LONG to)
{
   return (int64_t)position * to / from;
}

static void
show_part(const struct swap_chain *chain, const struct weft_image *frame, SIZE from,
          const RECT *part)
{
   const SIZE to =
      chain->desc.Scaling == DXGI_SCALING_NONE ? from : desktop_client_size(chain->window);
   const RECT destination = {scale(part->left, from.cx, to.cx), scale(part->top, from.cy, to.cy),
                             scale(part->right, from.cx, to.cx),
                             scale(part->bottom, from.cy, to.cy)};

   desktop_show(chain->window, frame, part, &destination);
}

static uint8_t
to_byte(float value)
{
   return (uint8_t)lroundf(value * 255);
}

/* Fills what a frame that is not stretched leaves of the window. */
static void
show_background(const struct swap_chain *chain, SIZE covered)
{
   const DXGI_RGBA *color = &chain->background;
   const uint8_t pixel[4] = {to_byte(color->b), to_byte(color->g), to_byte(color->r), 0xff};
   const struct weft_image image = {pixel, sizeof(pixel), 1, 1, DXGI_FORMAT_B8G8R8A8_UNORM};
   const SIZE client = desktop_client_size(chain->window);

   if (covered.cx < client.cx)
      desktop_show(chain->window, &image, NULL, &(RECT){covered.cx, 0, client.cx, client.cy});
   if (covered.cy < client.cy)
      desktop_show(chain->window, &image, NULL, &(RECT){0, covered.cy, client.cx, client.cy});
}

/* Outside the dirty rectangles the window keeps the earlier frame, unless that scrolls. */
static void
show(void *user, const struct weft_image *frame)
{
   const struct showing *showing = user;
   const struct swap_chain *chain = showing->chain;
   const DXGI_PRESENT_PARAMETERS *parameters = showing->parameters;
   const bool is_turned = chain->rotation > DXGI_MODE_ROTATION_IDENTITY;
   const SIZE size = is_turned ? (SIZE){frame->width, frame->height} : chain->source_size;

   if (chain->target)
      dxgi_note_frame(chain, frame);
   if (!desktop_has_window(chain->window))
      return;

   if (chain->desc.Scaling == DXGI_SCALING_NONE)
      show_background(chain, size);
   if (!parameters->DirtyRectsCount || parameters->pScrollRect || is_turned) {
      show_part(chain, frame, size, &(RECT){0, 0, size.cx, size.cy});
      return;
   }
   for (UINT i = 0; i < parameters->DirtyRectsCount; i++)
      show_part(chain, frame, size, &parameters->pDirtyRects[i]);
}

/* Whether the rectangle, moved back along the offset, lies in the buffers. */
static bool
is_inside(const struct swap_chain *chain, const RECT *rect, POINT offset)
{
   return rect->left >= offset.x && rect->left <= rect->right &&
          (int64_t)rect->right - offset.x <= chain->desc.Width && rect->top >= offset.y &&
          rect->top <= rect->bottom && (int64_t)rect->bottom - offset.y <= chain->desc.Height;
}

static const char *
find_fault(const struct swap_chain *chain, UINT interval, UINT flags,
           const DXGI_PRESENT_PARAMETERS *parameters)
{
   const bool tears = flags & DXGI_PRESENT_ALLOW_TEARING;

   if (interval > MAX_SYNC_INTERVAL && !(flags & DXGI_PRESENT_TEST))
      return FAULT(SyncIntervalOOB, "SyncInterval is above 4");
   if (tears && interval)
      return FAULT(AllowTearingRequiresPresentIntervalZero, "tearing needs an interval of 0");
   if (tears && !(chain->desc.Flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING))
      return FAULT(AllowTearingRequiresCreationFlag,
                   "tearing needs DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING");
   if (tears && chain->target)
      return FAULT(FullscreenAllowTearingIsInvalid, "tearing is for a window, not for full screen");
   if (chain->target && chain->rotation > DXGI_MODE_ROTATION_IDENTITY)
      return LAYER_LONE_FAULT(UNKNOWN, "a swap chain in full screen cannot be rotated");
   if (!parameters || (parameters->DirtyRectsCount && !parameters->pDirtyRects))
      return LAYER_LONE_FAULT(UNKNOWN, "an argument is NULL");

   for (UINT i = 0; i < parameters->DirtyRectsCount; i++) {
      if (!is_inside(chain, &parameters->pDirtyRects[i], (POINT){0}))
         return FAULT(DirtyRectOutOfBackbufferBounds, "a dirty rectangle is not inside the buffer");
   }
   if (parameters->pScrollRect && parameters->pScrollOffset &&
       (!is_inside(chain, parameters->pScrollRect, (POINT){0}) ||
        !is_inside(chain, parameters->pScrollRect, *parameters->pScrollOffset)))
      return FAULT(ScrollRectOutOfBackbufferBounds,
                   "the scroll rectangle or its source is not inside the buffer");
   return NULL;
}

/* Every frame shows at the refresh that it asked for, so a program never sees one missed. */
static void
count_frame(DXGI_FRAME_STATISTICS *statistics, UINT interval)
{
   statistics->PresentCount++;
   statistics->PresentRefreshCount += interval ? interval : 1;
   statistics->SyncRefreshCount = statistics->PresentRefreshCount;
   statistics->SyncQPCTime = desktop_ticks();
}

/* No frame is ever queued, so each gives its place back at once. */
static void
allow_frames(const struct swap_chain *chain, LONG count)
{
   if (chain->latency_semaphore && count > 0)
      ReleaseSemaphore(chain->latency_semaphore, count, NULL);
}

HRESULT WINAPI
swap_Present1(IDXGISwapChain4 *face, UINT interval, UINT flags,
              const DXGI_PRESENT_PARAMETERS *parameters)
{
   struct swap_chain *chain = com_object_of(face);
   const char *fault = find_fault(chain, interval, flags, parameters);
   const bool flips = swap_is_flip_model(&chain->desc);

   if (fault)
      return com_reject(DXGI_ERROR_INVALID_CALL, "Present", "%s", fault);
   if (layer_tracks(&chain->object))
      layer_check_present(&chain->object, chain->buffers[0],
                          chain->desc.SwapEffect == DXGI_SWAP_EFFECT_DISCARD ||
                             chain->desc.SwapEffect == DXGI_SWAP_EFFECT_FLIP_DISCARD,
                          flags, parameters);
   if (FAILED(d3d11_device_check_not_removed(chain->object.parent)))
      return DXGI_ERROR_DEVICE_REMOVED;
   if (swap_check_occlusion(chain, flags & DXGI_PRESENT_TEST)) {
      if (!(flags & DXGI_PRESENT_TEST))
         allow_frames(chain, 1);
      return DXGI_STATUS_OCCLUDED;
   }
   if (flags & DXGI_PRESENT_TEST)
      return S_OK;
   if (flags & DXGI_PRESENT_DO_NOT_WAIT && d3d11_device_is_stalled(chain->object.parent))
      return DXGI_ERROR_WAS_STILL_DRAWING;

   /* The last buffer holds the frame that is showing. */
   const bool repeats = flags & DXGI_PRESENT_DO_NOT_SEQUENCE;
   const UINT count = swap_buffer_count(&chain->desc), first = repeats ? count - 1 : 0;
   struct d3d11_ramp ramp;
   const struct d3d11_present present = {
      .interval = interval,
      .rotation = chain->rotation,
      .ramp = chain->target && dxgi_get_ramp(chain, &ramp) ? &ramp : NULL,
      .on_frame = show,
      .user = &(struct showing){chain, parameters},
      .unbind = flips && !repeats,
   };
   HRESULT result = S_OK;

   if (parameters->DirtyRectsCount && first < count - 1 && chain->has_frame)
      result = d3d11_back_buffer_complete(chain->buffers[0], chain->buffers[count - 1], parameters);
   if (SUCCEEDED(result))
      result = d3d11_present(chain->buffers + first, count - first, &present);
   if (SUCCEEDED(result)) {
      chain->has_frame = true;
      count_frame(&chain->statistics, interval);
      dxgi_note_statistics(chain, &chain->statistics);
   }
   allow_frames(chain, 1);
   return result;
}

HRESULT WINAPI
swap_Present(IDXGISwapChain4 *face, UINT interval, UINT flags)
{
   return swap_Present1(face, interval, flags, &(DXGI_PRESENT_PARAMETERS){0});
}

HRESULT WINAPI
swap_GetLastPresentCount(IDXGISwapChain4 *face, UINT *count)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("GetLastPresentCount", count, &chain->statistics.PresentCount,
                       sizeof(*count));
}

HRESULT WINAPI
swap_GetFrameStatistics(IDXGISwapChain4 *face, DXGI_FRAME_STATISTICS *statistics)
{
   const struct swap_chain *chain = com_object_of(face);
   const HRESULT result =
      com_copy_out("GetFrameStatistics", statistics, &chain->statistics, sizeof(*statistics));

   if (FAILED(result))
      return result;
   if (!swap_is_flip_model(&chain->desc) && !chain->target)
      return LAYER_REJECT(IDXGISwapChain_GetFrameStatistics_UnsupportedStatistics,
                          DXGI_ERROR_INVALID_CALL, "GetFrameStatistics",
                          "a window has statistics only in the flip model");
   return statistics->PresentCount ? S_OK : DXGI_ERROR_FRAME_STATISTICS_DISJOINT;
}

HRESULT WINAPI
swap_SetSourceSize(IDXGISwapChain4 *face, UINT width, UINT height)
{
   struct swap_chain *chain = com_object_of(face);

   if (!width || width > chain->desc.Width || !height || height > chain->desc.Height)
      return LAYER_REJECT(IDXGISwapChain_SetSourceSize_WidthHeight, E_INVALIDARG, "SetSourceSize",
                          "%ux%u is not inside the buffer", width, height);
   chain->source_size = (SIZE){width, height};
   return S_OK;
}

HRESULT WINAPI
swap_GetSourceSize(IDXGISwapChain4 *face, UINT *width, UINT *height)
{
   const struct swap_chain *chain = com_object_of(face);

   if (!width || !height)
      return LAYER_REJECT(IDXGISwapChain_GetSourceSize_NullPointers, E_INVALIDARG, "GetSourceSize",
                          "an argument is NULL");
   *width = chain->source_size.cx;
   *height = chain->source_size.cy;
   return S_OK;
}

HRESULT WINAPI
swap_SetMaximumFrameLatency(IDXGISwapChain4 *face, UINT latency)
{
   struct swap_chain *chain = com_object_of(face);

   if (!chain->latency_semaphore || !latency || latency > DXGI_MAX_SWAP_CHAIN_BUFFERS) {
      layer_suspect_next(chain->latency_semaphore
                            ? LAYER_ID_IDXGISwapChain_SetMaximumFrameLatency_MaxLatencyIsOutOfBounds
                            : LAYER_ID_IDXGISwapChain_SetMaximumFrameLatency_OnlyWaitable,
                         chain);
      return com_reject(DXGI_ERROR_INVALID_CALL, "SetMaximumFrameLatency",
                        "the swap chain has no waitable object, or %u is not from 1 to 16",
                        latency);
   }
   allow_frames(chain, (LONG)latency - (LONG)chain->frame_latency);
   chain->frame_latency = latency;
   return S_OK;
}

HRESULT WINAPI
swap_GetMaximumFrameLatency(IDXGISwapChain4 *face, UINT *latency)
{
   const struct swap_chain *chain = com_object_of(face);

   if (!chain->latency_semaphore || !latency) {
      layer_suspect_next(latency ? LAYER_ID_IDXGISwapChain_GetMaximumFrameLatency_OnlyWaitable
                                 : LAYER_ID_IDXGISwapChain_GetMaximumFrameLatency_pMaxLatencyIsNULL,
                         chain);
      return com_reject(DXGI_ERROR_INVALID_CALL, "GetMaximumFrameLatency",
                        "the swap chain has no waitable object, or pMaxLatency is NULL");
   }
   *latency = chain->frame_latency;
   return S_OK;
}

/* The program closes it. */
HANDLE WINAPI
swap_GetFrameLatencyWaitableObject(IDXGISwapChain4 *face)
{
   const struct swap_chain *chain = com_object_of(face);

   return chain->latency_semaphore ? com_duplicate_handle(chain->latency_semaphore) : NULL;
}
