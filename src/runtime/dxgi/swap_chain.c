/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/swap_chain.h"

#include "runtime/layer/layer.h"

#include <stdlib.h>

static HRESULT WINAPI
swap_GetParent(IDXGISwapChain4 *face, REFIID iid, void **parent)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_query(chain->factory, iid, parent);
}

static HRESULT WINAPI
swap_GetDesc(IDXGISwapChain4 *face, DXGI_SWAP_CHAIN_DESC *out)
{
   const struct swap_chain *chain = com_object_of(face);
   const DXGI_SWAP_CHAIN_DESC desc = {
      .BufferDesc = {chain->desc.Width, chain->desc.Height, chain->fullscreen.RefreshRate,
                     chain->desc.Format, chain->fullscreen.ScanlineOrdering,
                     chain->fullscreen.Scaling},
      .SampleDesc = chain->desc.SampleDesc,
      .BufferUsage = chain->desc.BufferUsage,
      .BufferCount = chain->desc.BufferCount,
      .OutputWindow = chain->window,
      .Windowed = chain->fullscreen.Windowed,
      .SwapEffect = chain->desc.SwapEffect,
      .Flags = chain->desc.Flags,
   };

   return com_copy_out("IDXGISwapChain::GetDesc", out, &desc, sizeof(desc));
}

static HRESULT WINAPI
swap_GetDesc1(IDXGISwapChain4 *face, DXGI_SWAP_CHAIN_DESC1 *desc)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("IDXGISwapChain1::GetDesc1", desc, &chain->desc, sizeof(*desc));
}

static HRESULT WINAPI
swap_GetFullscreenDesc(IDXGISwapChain4 *face, DXGI_SWAP_CHAIN_FULLSCREEN_DESC *desc)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("GetFullscreenDesc", desc, &chain->fullscreen, sizeof(*desc));
}

static HRESULT WINAPI
swap_GetHwnd(IDXGISwapChain4 *face, HWND *window)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("GetHwnd", window, &chain->window, sizeof(HWND));
}

static HRESULT WINAPI
swap_GetCoreWindow(IDXGISwapChain4 *face, REFIID iid, void **window)
{
   if (window)
      *window = NULL;
   return LAYER_REJECT(IDXGISwapChain_GetCoreWindow_WrongType, DXGI_ERROR_INVALID_CALL,
                       "GetCoreWindow", "the swap chain is an HWND's");
}

static BOOL WINAPI
swap_IsTemporaryMonoSupported(IDXGISwapChain4 *face)
{
   return FALSE;
}

static HRESULT WINAPI
swap_GetRestrictToOutput(IDXGISwapChain4 *face, IDXGIOutput **output)
{
   const struct swap_chain *chain = com_object_of(face);

   if (output && chain->restriction)
      IDXGIOutput_AddRef(chain->restriction);
   return com_copy_out("GetRestrictToOutput", output, &chain->restriction, sizeof(IDXGIOutput *));
}

static bool
is_unit(float value)
{
   return value >= 0 && value <= 1;
}

static HRESULT WINAPI
swap_SetBackgroundColor(IDXGISwapChain4 *face, const DXGI_RGBA *color)
{
   struct swap_chain *chain = com_object_of(face);

   if (!color)
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "SetBackgroundColor", "pColor is NULL");
   if (!(is_unit(color->r) && is_unit(color->g) && is_unit(color->b)))
      return LAYER_REJECT(IDXGISwapChain1_SetBackgroundColor_OutOfRange, E_INVALIDARG,
                          "SetBackgroundColor", "a component is not from 0 to 1");
   chain->background = *color;
   return S_OK;
}

static HRESULT WINAPI
swap_GetBackgroundColor(IDXGISwapChain4 *face, DXGI_RGBA *color)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("GetBackgroundColor", color, &chain->background, sizeof(*color));
}

static HRESULT WINAPI
swap_SetRotation(IDXGISwapChain4 *face, DXGI_MODE_ROTATION rotation)
{
   struct swap_chain *chain = com_object_of(face);

   if (!swap_is_flip_model(&chain->desc) || (UINT)rotation > DXGI_MODE_ROTATION_ROTATE270) {
      layer_suspect_next(swap_is_flip_model(&chain->desc)
                            ? LAYER_ID_IDXGISwapChain1_SetRotation_InvalidRotation
                            : LAYER_ID_IDXGISwapChain1_SetRotation_FlipSequentialRequired,
                         chain);
      return com_reject(DXGI_ERROR_INVALID_CALL, "SetRotation",
                        "the swap chain is not of the flip model, or rotation %u does not exist",
                        rotation);
   }
   chain->rotation = rotation;
   return S_OK;
}

static HRESULT WINAPI
swap_GetRotation(IDXGISwapChain4 *face, DXGI_MODE_ROTATION *rotation)
{
   const struct swap_chain *chain = com_object_of(face);

   return com_copy_out("GetRotation", rotation, &chain->rotation, sizeof(*rotation));
}

static HRESULT WINAPI
swap_SetMatrixTransform(IDXGISwapChain4 *face, const DXGI_MATRIX_3X2_F *matrix)
{
   return LAYER_REJECT(IDXGISwapChain_SetMatrixTransform_RequiresCompositionSwapChain,
                       DXGI_ERROR_INVALID_CALL, "MatrixTransform",
                       "only a swap chain for composition has one");
}

static HRESULT WINAPI
swap_GetMatrixTransform(IDXGISwapChain4 *face, DXGI_MATRIX_3X2_F *matrix)
{
   return swap_SetMatrixTransform(face, matrix);
}

/* Before Direct3D 12 the buffers trade contents, so the first is always the one to draw to. */
static UINT WINAPI
swap_GetCurrentBackBufferIndex(IDXGISwapChain4 *face)
{
   return 0;
}

static HRESULT WINAPI
swap_CheckColorSpaceSupport(IDXGISwapChain4 *face, DXGI_COLOR_SPACE_TYPE space, UINT *out)
{
   const UINT support = space == DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709
                           ? DXGI_SWAP_CHAIN_COLOR_SPACE_SUPPORT_FLAG_PRESENT
                           : 0;

   return com_copy_out("CheckColorSpaceSupport", out, &support, sizeof(support));
}

static HRESULT WINAPI
swap_SetColorSpace1(IDXGISwapChain4 *face, DXGI_COLOR_SPACE_TYPE space)
{
   if (space != DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709)
      return LAYER_REJECT(IDXGISwapChain3_SetColorSpace1_InvalidColorSpace, E_INVALIDARG,
                          "SetColorSpace1", "only sRGB can be shown");
   return S_OK;
}

static HRESULT WINAPI
swap_ResizeBuffers1(IDXGISwapChain4 *face, UINT count, UINT width, UINT height, DXGI_FORMAT format,
                    UINT flags, const UINT *node_masks, IUnknown *const *queues)
{
   return LAYER_REJECT(IDXGISwapChain_ResizeBuffers1_D3D12Only, DXGI_ERROR_INVALID_CALL,
                       "ResizeBuffers1", "it is for Direct3D 12");
}

static HRESULT WINAPI
swap_SetHDRMetaData(IDXGISwapChain4 *face, DXGI_HDR_METADATA_TYPE type, UINT size_B, void *data)
{
   if (type == DXGI_HDR_METADATA_TYPE_NONE)
      return S_OK;
   if (type != DXGI_HDR_METADATA_TYPE_HDR10 || !data || size_B != sizeof(DXGI_HDR_METADATA_HDR10))
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, "SetHDRMetaData",
                          "the data is not a DXGI_HDR_METADATA_HDR10");

   /* It is a hint for the monitor, and one without HDR ignores it. */
   return S_OK;
}

static COM_VTABLE(IDXGISwapChain4, swap_chain_vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = swap_GetParent,
   .GetDevice = dxgi_GetParent,
   .Present = swap_Present,
   .GetBuffer = swap_GetBuffer,
   .SetFullscreenState = swap_SetFullscreenState,
   .GetFullscreenState = swap_GetFullscreenState,
   .GetDesc = swap_GetDesc,
   .ResizeBuffers = swap_ResizeBuffers,
   .ResizeTarget = swap_ResizeTarget,
   .GetContainingOutput = swap_GetContainingOutput,
   .GetFrameStatistics = swap_GetFrameStatistics,
   .GetLastPresentCount = swap_GetLastPresentCount,
   .GetDesc1 = swap_GetDesc1,
   .GetFullscreenDesc = swap_GetFullscreenDesc,
   .GetHwnd = swap_GetHwnd,
   .GetCoreWindow = swap_GetCoreWindow,
   .Present1 = swap_Present1,
   .IsTemporaryMonoSupported = swap_IsTemporaryMonoSupported,
   .GetRestrictToOutput = swap_GetRestrictToOutput,
   .SetBackgroundColor = swap_SetBackgroundColor,
   .GetBackgroundColor = swap_GetBackgroundColor,
   .SetRotation = swap_SetRotation,
   .GetRotation = swap_GetRotation,
   .SetSourceSize = swap_SetSourceSize,
   .GetSourceSize = swap_GetSourceSize,
   .SetMaximumFrameLatency = swap_SetMaximumFrameLatency,
   .GetMaximumFrameLatency = swap_GetMaximumFrameLatency,
   .GetFrameLatencyWaitableObject = swap_GetFrameLatencyWaitableObject,
   .SetMatrixTransform = swap_SetMatrixTransform,
   .GetMatrixTransform = swap_GetMatrixTransform,
   .GetCurrentBackBufferIndex = swap_GetCurrentBackBufferIndex,
   .CheckColorSpaceSupport = swap_CheckColorSpaceSupport,
   .SetColorSpace1 = swap_SetColorSpace1,
   .ResizeBuffers1 = swap_ResizeBuffers1,
   .SetHDRMetaData = swap_SetHDRMetaData,
});

/* Not left to the destructor, since the window procedure runs and may still use the swap chain. */
static void
swap_chain_abandon(struct com_object *object)
{
   struct swap_chain *chain = (struct swap_chain *)object;

   if (chain->target && layer_tracks(object))
      layer_report(LAYER_ID_IDXGISwapChain_Release_SwapChainIsFullscreen, object,
                   "it is released in full screen. Call SetFullscreenState with FALSE first");
   desktop_stop_listening(&chain->listener);
   swap_leave_fullscreen(chain);
}

static void
swap_chain_destroy(struct com_object *object)
{
   struct swap_chain *chain = (struct swap_chain *)object;

   swap_destroy_buffers(chain->buffers);
   if (chain->latency_semaphore)
      CloseHandle(chain->latency_semaphore);
   if (chain->restriction)
      IDXGIOutput_Release(chain->restriction);
   if (chain->adapter)
      com_unref(&chain->adapter->object);
   com_unref(chain->factory);
   free(chain);
}

#define FACE offsetof(struct swap_chain, face)

static const struct com_class swap_chain_class = {
   .name = "swap chain",
   .interfaces =
      (const struct com_interface[]){
         {&IID_IDXGIObject, FACE},
         {&IID_IDXGIDeviceSubObject, FACE},
         {&IID_IDXGISwapChain, FACE},
         {&IID_IDXGISwapChain1, FACE},
         {&IID_IDXGISwapChain2, FACE},
         {&IID_IDXGISwapChain3, FACE},
         {&IID_IDXGISwapChain4, FACE},
         {0},
      },
   .destroy = swap_chain_destroy,
   .abandon = swap_chain_abandon,
};

HRESULT
swap_chain_create(struct com_object *factory, IUnknown *unknown, HWND window,
                  const DXGI_SWAP_CHAIN_DESC1 *desc,
                  const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *fullscreen, IDXGIOutput *restriction,
                  IDXGISwapChain1 **out)
{
   struct com_object *device = d3d11_device_cast(unknown);

   if (!device)
      return LAYER_REJECT(IDXGIFactory_CreateSwapChain_InvalidDevice, DXGI_ERROR_UNSUPPORTED,
                          "CreateSwapChain",
                          "pDevice is not one of Weft's Direct3D 10 or 11 devices");

   struct swap_chain *chain = calloc(1, sizeof(*chain));

   if (!chain)
      return E_OUTOFMEMORY;

   com_init(&chain->object, &swap_chain_class, device);
   com_face_init(&chain->face, &chain->object, &swap_chain_vtable);
   com_ref(factory);
   if (restriction)
      IDXGIOutput_AddRef(restriction);
   chain->factory = factory;
   chain->adapter = dxgi_adapter_create(factory);
   chain->restriction = restriction;
   chain->window = window;
   chain->fullscreen = *fullscreen;
   chain->fullscreen.Windowed = TRUE;
   chain->frame_latency = 1;
   chain->background.a = 1;
   chain->rotation = DXGI_MODE_ROTATION_IDENTITY;

   const bool is_ready = chain->adapter && (!layer_is_on() || layer_track(&chain->object, NULL));
   HRESULT result =
      is_ready ? swap_replace_buffers(chain, "CreateSwapChain", *desc) : E_OUTOFMEMORY;

   if (SUCCEEDED(result) && desc->Flags & DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT) {
      chain->latency_semaphore = CreateSemaphoreW(NULL, 1, INT32_MAX, NULL);
      result = chain->latency_semaphore ? S_OK : E_OUTOFMEMORY;
   }
   if (SUCCEEDED(result) && !fullscreen->Windowed)
      result = swap_SetFullscreenState((IDXGISwapChain4 *)&chain->face, TRUE, NULL);

   /* A side that is left to the window is that of the window in full screen. */
   if (SUCCEEDED(result) && chain->target && (!desc->Width || !desc->Height))
      result = swap_replace_buffers(chain, "CreateSwapChain", *desc);
   if (FAILED(result)) {
      com_unref(&chain->object);
      return result;
   }
   if (layer_tracks(&chain->object))
      layer_check_chain_flags(&chain->object, desc->Flags, false);
   swap_listen(chain);
   *out = (IDXGISwapChain1 *)&chain->face;
   return S_OK;
}
