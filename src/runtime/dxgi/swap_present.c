/* SPDX-License-Identifier: MIT */

/* Present finishes the frame and shows it. It never waits for a vertical blank. */

#include "runtime/dxgi/swap_chain.h"

#include "runtime/desktop/desktop.h"

#define MAX_SYNC_INTERVAL 4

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
show_part(const struct swap_chain *chain, const struct weft_image *frame, const RECT *part)
{
   const SIZE from = chain->source_size;
   const SIZE to =
      chain->desc.Scaling == DXGI_SCALING_NONE ? from : desktop_client_size(chain->window);
   const RECT destination = {scale(part->left, from.cx, to.cx), scale(part->top, from.cy, to.cy),
                             scale(part->right, from.cx, to.cx),
                             scale(part->bottom, from.cy, to.cy)};

   desktop_show(chain->window, frame, part, &destination);
}

/* Outside the dirty rectangles the window keeps the earlier frame, unless that scrolls. */
static void
show(void *user, const struct weft_image *frame)
{
   const struct showing *showing = user;
   const struct swap_chain *chain = showing->chain;
   const DXGI_PRESENT_PARAMETERS *parameters = showing->parameters;

   if (!parameters->DirtyRectsCount || parameters->pScrollRect) {
      show_part(chain, frame, &(RECT){0, 0, chain->source_size.cx, chain->source_size.cy});
      return;
   }
   for (UINT i = 0; i < parameters->DirtyRectsCount; i++)
      show_part(chain, frame, &parameters->pDirtyRects[i]);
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
   if (interval > MAX_SYNC_INTERVAL && !(flags & DXGI_PRESENT_TEST))
      return "SyncInterval is above 4";
   if (flags & DXGI_PRESENT_ALLOW_TEARING &&
       (interval || chain->target || !(chain->desc.Flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING)))
      return "tearing needs an interval of 0, a window, and the swap chain's flag";
   if (!parameters || (parameters->DirtyRectsCount && !parameters->pDirtyRects))
      return "an argument is NULL";

   for (UINT i = 0; i < parameters->DirtyRectsCount; i++) {
      if (!is_inside(chain, &parameters->pDirtyRects[i], (POINT){0}))
         return "a dirty rectangle is not inside the buffer";
   }
   if (parameters->pScrollRect && parameters->pScrollOffset &&
       (!is_inside(chain, parameters->pScrollRect, (POINT){0}) ||
        !is_inside(chain, parameters->pScrollRect, *parameters->pScrollOffset)))
      return "the scroll rectangle or its source is not inside the buffer";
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

HRESULT WINAPI
swap_Present1(IDXGISwapChain4 *face, UINT interval, UINT flags,
              const DXGI_PRESENT_PARAMETERS *parameters)
{
   struct swap_chain *chain = com_object_of(face);
   const char *fault = find_fault(chain, interval, flags, parameters);
   const bool flips = swap_is_flip_model(&chain->desc);

   if (fault)
      return com_reject(DXGI_ERROR_INVALID_CALL, "Present", "%s", fault);
   if (FAILED(d3d11_device_check_not_removed(chain->object.parent)))
      return DXGI_ERROR_DEVICE_REMOVED;
   if (!flips && desktop_is_minimized(chain->window))
      return DXGI_STATUS_OCCLUDED;
   if (flags & DXGI_PRESENT_TEST)
      return S_OK;

   /* The last buffer holds the frame that is showing. */
   const bool repeats = flags & DXGI_PRESENT_DO_NOT_SEQUENCE;
   const UINT count = swap_buffer_count(&chain->desc), first = repeats ? count - 1 : 0;
   const struct d3d11_present present = {
      .interval = interval,
      .on_frame = desktop_has_windows() ? show : NULL,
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
   }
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
      return com_reject(DXGI_ERROR_INVALID_CALL, "GetFrameStatistics",
                        "a window has statistics only in the flip model");
   return statistics->PresentCount ? S_OK : DXGI_ERROR_FRAME_STATISTICS_DISJOINT;
}

HRESULT WINAPI
swap_SetSourceSize(IDXGISwapChain4 *face, UINT width, UINT height)
{
   struct swap_chain *chain = com_object_of(face);

   if (!width || width > chain->desc.Width || !height || height > chain->desc.Height)
      return com_reject(E_INVALIDARG, "SetSourceSize", "%ux%u is not inside the buffer", width,
                        height);
   chain->source_size = (SIZE){width, height};
   return S_OK;
}

HRESULT WINAPI
swap_GetSourceSize(IDXGISwapChain4 *face, UINT *width, UINT *height)
{
   const struct swap_chain *chain = com_object_of(face);

   if (!width || !height)
      return com_reject(E_INVALIDARG, "GetSourceSize", "an argument is NULL");
   *width = chain->source_size.cx;
   *height = chain->source_size.cy;
   return S_OK;
}

static bool
is_waitable(const struct swap_chain *chain)
{
   return chain->desc.Flags & DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT;
}

HRESULT WINAPI
swap_SetMaximumFrameLatency(IDXGISwapChain4 *face, UINT latency)
{
   struct swap_chain *chain = com_object_of(face);

   if (!is_waitable(chain) || !latency || latency > DXGI_MAX_SWAP_CHAIN_BUFFERS)
      return com_reject(DXGI_ERROR_INVALID_CALL, "SetMaximumFrameLatency",
                        "the swap chain has no waitable object, or %u is not from 1 to 16",
                        latency);
   chain->frame_latency = latency;
   return S_OK;
}

HRESULT WINAPI
swap_GetMaximumFrameLatency(IDXGISwapChain4 *face, UINT *latency)
{
   const struct swap_chain *chain = com_object_of(face);

   if (!is_waitable(chain) || !latency)
      return com_reject(DXGI_ERROR_INVALID_CALL, "GetMaximumFrameLatency",
                        "the swap chain has no waitable object, or pMaxLatency is NULL");
   *latency = chain->frame_latency;
   return S_OK;
}

/* No frame is ever queued, so the event, which the program closes, is always set. */
HANDLE WINAPI
swap_GetFrameLatencyWaitableObject(IDXGISwapChain4 *face)
{
#ifdef _WIN32
   if (is_waitable(com_object_of(face)))
      return CreateEventW(NULL, TRUE, TRUE, NULL);
#endif
   return NULL;
}
