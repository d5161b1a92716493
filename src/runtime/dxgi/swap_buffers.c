/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/swap_chain.h"

#include "format/format.h"
#include "runtime/layer/layer.h"

/* What Windows makes a side that is left to a window with no client area. */
#define FALLBACK_SIDE 8

#define FLIP_ONLY_FLAGS \
   (DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT | DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING)

#define CREATION_FAULT(name, text) LAYER_LONE_FAULT(IDXGIFactory_CreateSwapChain_##name, text)

/* For the faults that ResizeBuffers has identifiers of its own for. */
#define FLIP_FAULT(name, text)                                            \
   (resizes ? LAYER_LONE_FAULT(IDXGISwapChain_ResizeBuffers_##name, text) \
            : CREATION_FAULT(name, text))

/* Each returns what is wrong, or NULL. */
static const char *
find_flip_fault(const DXGI_SWAP_CHAIN_DESC1 *desc, bool resizes)
{
   if (desc->BufferCount < 2)
      return FLIP_FAULT(BufferCountOOBForFlipSequential,
                        "the flip model needs two buffers or more");
   if (desc->SampleDesc.Count != 1 || desc->SampleDesc.Quality)
      return CREATION_FAULT(MultiSamplingNotSupportedForFlipSequential,
                            "the flip model allows no multisampling");

   if (!format_get(FORMAT_DXGI, desc->Format)->levels[FORMAT_USE_FLIP])
      return FLIP_FAULT(InvalidFormatForFlipSequential,
                        "the flip model takes R16G16B16A16_FLOAT, R10G10B10A2_UNORM, "
                        "R8G8B8A8_UNORM or B8G8R8A8_UNORM");
   return NULL;
}

static const char *
find_fault(const DXGI_SWAP_CHAIN_DESC1 *desc, bool resizes)
{
   if (!desc->BufferCount || desc->BufferCount > DXGI_MAX_SWAP_CHAIN_BUFFERS) {
      layer_suspect_next(resizes ? LAYER_ID_IDXGISwapChain_ResizeBuffers_BufferCountOOB
                         : desc->BufferCount
                            ? LAYER_ID_IDXGISwapChain_Creation_MaxBufferCountExceeded
                            : LAYER_ID_IDXGISwapChain_Creation_TooFewBuffers,
                         NULL);
      return "BufferCount is not from 1 to 16";
   }
   if (desc->Stereo)
      return LAYER_LONE_FAULT(UNKNOWN, "the adapter has no stereo");
   if (!desc->SampleDesc.Count)
      return LAYER_LONE_FAULT(UNKNOWN, "SampleDesc.Count is 0, and must be 1 or more");
   if ((UINT)desc->Scaling > DXGI_SCALING_NONE)
      return CREATION_FAULT(ScalingUnrecognized, "a window's Scaling is STRETCH or NONE");
   if (desc->AlphaMode != DXGI_ALPHA_MODE_UNSPECIFIED && desc->AlphaMode != DXGI_ALPHA_MODE_IGNORE)
      return CREATION_FAULT(AlphaIsWindowlessOnly, "a window's AlphaMode is UNSPECIFIED or IGNORE");
   if (swap_is_flip_model(desc))
      return find_flip_fault(desc, resizes);
   if ((UINT)desc->SwapEffect > DXGI_SWAP_EFFECT_SEQUENTIAL)
      return CREATION_FAULT(UnknownSwapEffect, "SwapEffect is unknown");
   if (desc->Scaling == DXGI_SCALING_NONE)
      return CREATION_FAULT(ScalingNoneIsFlipModelOnly, "DXGI_SCALING_NONE needs the flip model");
   if (desc->Flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING)
      return CREATION_FAULT(AllowTearingFlagIsFlipModelOnly, "tearing needs the flip model");
   if (desc->Flags & DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT)
      return CREATION_FAULT(WaitableSwapChainsAreFlipModelOnly,
                            "a waitable object needs the flip model");
   return NULL;
}

static HRESULT
create_buffer(struct swap_chain *chain, const char *method, const DXGI_SWAP_CHAIN_DESC1 *desc,
              UINT index, struct com_object **buffer)
{
   DXGI_USAGE usage = desc->BufferUsage | DXGI_USAGE_BACK_BUFFER;
   const D3D11_TEXTURE2D_DESC texture = {
      .Width = desc->Width,
      .Height = desc->Height,
      .MipLevels = 1,
      .ArraySize = 1,
      .Format = desc->Format,
      .SampleDesc = desc->SampleDesc,
      .BindFlags = (usage & DXGI_USAGE_RENDER_TARGET_OUTPUT ? D3D11_BIND_RENDER_TARGET : 0) |
                   (usage & DXGI_USAGE_SHADER_INPUT ? D3D11_BIND_SHADER_RESOURCE : 0) |
                   (usage & DXGI_USAGE_UNORDERED_ACCESS ? D3D11_BIND_UNORDERED_ACCESS : 0),
      .MiscFlags =
         desc->Flags & DXGI_SWAP_CHAIN_FLAG_GDI_COMPATIBLE ? D3D11_RESOURCE_MISC_GDI_COMPATIBLE : 0,
   };

   if (index)
      usage |= DXGI_USAGE_READ_ONLY;
   if (desc->SwapEffect == DXGI_SWAP_EFFECT_DISCARD)
      usage |= DXGI_USAGE_DISCARD_ON_PRESENT | D3D11_USAGE_DISCARDS;
   if (desc->SwapEffect == DXGI_SWAP_EFFECT_FLIP_DISCARD)
      usage |= D3D11_USAGE_DISCARDS;
   return d3d11_back_buffer_create(chain->object.parent, &chain->object, method, &texture, usage,
                                   buffer);
}

void
swap_destroy_buffers(struct com_object *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS])
{
   for (UINT i = 0; i < DXGI_MAX_SWAP_CHAIN_BUFFERS; i++)
      d3d11_back_buffer_destroy(buffers[i]);
}

HRESULT
swap_replace_buffers(struct swap_chain *chain, const char *method, DXGI_SWAP_CHAIN_DESC1 desc)
{
   struct com_object *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS] = {0};
   const D3D_FEATURE_LEVEL needed = dxgi_display_format_level(desc.Format);
   const char *fault = find_fault(&desc, chain->buffers[0]);

   /* Windows looks for a missing format before anything else, and for a wrong one last. */
   if (fault && desc.Format)
      return com_reject(DXGI_ERROR_INVALID_CALL, method, "%s", fault);
   if (!needed || needed > d3d11_device_level(chain->object.parent))
      return LAYER_REJECT(UNKNOWN, E_INVALIDARG, method, "this device cannot display format %s",
                          format_name(FORMAT_DXGI, desc.Format).text);

   const SIZE client = desktop_client_size(chain->window);

   if ((!desc.Width || !desc.Height) && !desktop_has_window(chain->window))
      message_send(MESSAGE_NO_WINDOW, method,
                   "a side is 0, and there is no window to take it from, so it becomes %d",
                   FALLBACK_SIDE);
   if (!desc.Width)
      desc.Width = client.cx ? client.cx : FALLBACK_SIDE;
   if (!desc.Height)
      desc.Height = client.cy ? client.cy : FALLBACK_SIDE;

   for (UINT i = 0; i < swap_buffer_count(&desc); i++) {
      const HRESULT result = create_buffer(chain, method, &desc, i, &buffers[i]);

      if (FAILED(result)) {
         swap_destroy_buffers(buffers);
         return result;
      }
   }

   swap_destroy_buffers(chain->buffers);
   memcpy(chain->buffers, buffers, sizeof(buffers));
   chain->desc = desc;
   chain->has_frame = false;
   chain->source_size = (SIZE){desc.Width, desc.Height};
   return S_OK;
}

HRESULT WINAPI
swap_GetBuffer(IDXGISwapChain4 *face, UINT index, REFIID iid, void **buffer)
{
   struct swap_chain *chain = com_object_of(face);

   if (!buffer)
      return LAYER_REJECT(IDXGISwapChain_GetBuffer_ppSurfaceIsNULL, DXGI_ERROR_INVALID_CALL,
                          "GetBuffer", "ppSurface is NULL");
   *buffer = NULL;
   if (index >= swap_buffer_count(&chain->desc)) {
      layer_suspect_next(index < chain->desc.BufferCount
                            ? LAYER_ID_IDXGISwapChain_GetBuffer_iBufferMustBeZero
                            : LAYER_ID_IDXGISwapChain_GetBuffer_iBufferOOB,
                         chain);
      return com_reject(DXGI_ERROR_INVALID_CALL, "GetBuffer",
                        "this swap effect and buffer count give no access to buffer %u", index);
   }
   return com_query(chain->buffers[index], iid, buffer);
}

HRESULT WINAPI
swap_ResizeBuffers(IDXGISwapChain4 *face, UINT count, UINT width, UINT height, DXGI_FORMAT format,
                   UINT flags)
{
   struct swap_chain *chain = com_object_of(face);
   DXGI_SWAP_CHAIN_DESC1 desc = chain->desc;

   for (UINT i = 0; i < swap_buffer_count(&desc); i++) {
      if (d3d11_back_buffer_is_referenced(chain->buffers[i])) {
         layer_suspect_next(LAYER_ID_IDXGISwapChain_ResizeBuffers_UnreleasedReferences,
                            chain->buffers[i]);
         return com_reject(DXGI_ERROR_INVALID_CALL, "ResizeBuffers",
                           "the program still refers to buffer %u or to a view of it", i);
      }
   }
   if ((flags ^ desc.Flags) & FLIP_ONLY_FLAGS) {
      layer_suspect_next(
         (flags ^ desc.Flags) & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING
            ? LAYER_ID_IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveAllowTearingFlag
            : LAYER_ID_IDXGISwapChain_ResizeBuffers_CannotAddOrRemoveWaitableFlag,
         chain);
      return com_reject(E_INVALIDARG, "ResizeBuffers",
                        "the flags for tearing and for a waitable object cannot change");
   }
   if (layer_tracks(&chain->object))
      layer_check_chain_flags(&chain->object, flags, true);

   desc.BufferCount = count ? count : desc.BufferCount;
   desc.Width = width;
   desc.Height = height;
   desc.Format = format ? format : desc.Format;
   desc.Flags = flags;
   return swap_replace_buffers(chain, "ResizeBuffers", desc);
}
