/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/factory.h"

#include <stdlib.h>

#include "runtime/dxgi/swap_chain.h"
#include "runtime/layer/layer.h"

static HRESULT WINAPI
factory_EnumAdapterByGpuPreference(IDXGIFactory7 *face, UINT index, DXGI_GPU_PREFERENCE preference,
                                   REFIID iid, void **adapter)
{
   if (!adapter)
      return LAYER_REJECT(IDXGIFactory_EnumAdapters_ppAdapterInterfaceIsNULL,
                          DXGI_ERROR_INVALID_CALL, "EnumAdapters", "ppAdapter is NULL");
   *adapter = NULL;
   if (index)
      return DXGI_ERROR_NOT_FOUND;
   return dxgi_hand_out(dxgi_adapter_create(com_object_of(face)), iid, adapter);
}

static HRESULT WINAPI
factory_EnumAdapters(void *face, UINT index, void **adapter)
{
   return factory_EnumAdapterByGpuPreference(face, index, DXGI_GPU_PREFERENCE_UNSPECIFIED,
                                             &IID_IDXGIAdapter1, adapter);
}

static HRESULT WINAPI
factory_EnumAdapterByLuid(IDXGIFactory7 *face, LUID luid, REFIID iid, void **adapter)
{
   const bool is_ours = luid.LowPart == DXGI_ADAPTER_LUID.LowPart && !luid.HighPart;

   return factory_EnumAdapterByGpuPreference(face, is_ours ? 0 : 1, DXGI_GPU_PREFERENCE_UNSPECIFIED,
                                             iid, adapter);
}

static HRESULT WINAPI
factory_EnumWarpAdapter(IDXGIFactory7 *face, REFIID iid, void **adapter)
{
   return factory_EnumAdapterByLuid(face, DXGI_ADAPTER_LUID, iid, adapter);
}

static HRESULT WINAPI
factory_CreateSoftwareAdapter(IDXGIFactory7 *face, HMODULE module, IDXGIAdapter **adapter)
{
   if (!module)
      return LAYER_REJECT(IDXGIFactory_CreateSoftwareAdapter_ModuleIsNULL, DXGI_ERROR_INVALID_CALL,
                          "CreateSoftwareAdapter", "Module is NULL");
   return factory_EnumAdapters(face, 0, (void **)adapter);
}

/* Windows gives NULL even after MakeWindowAssociation. */
static HRESULT WINAPI
factory_GetWindowAssociation(IDXGIFactory7 *face, HWND *window)
{
   if (!window)
      return LAYER_REJECT(IDXGIFactory_GetWindowAssociation_phWndIsNULL, DXGI_ERROR_INVALID_CALL,
                          "GetWindowAssociation", "pWindowHandle is NULL");
   *window = NULL;
   return S_OK;
}

static HRESULT WINAPI
factory_CreateSwapChainForHwnd(IDXGIFactory7 *face, IUnknown *device, HWND window,
                               const DXGI_SWAP_CHAIN_DESC1 *desc,
                               const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *fullscreen,
                               IDXGIOutput *restriction, IDXGISwapChain1 **swap_chain)
{
   static const DXGI_SWAP_CHAIN_FULLSCREEN_DESC windowed = {.Windowed = TRUE};

   if (swap_chain)
      *swap_chain = NULL;
   if (!device || !desc || !swap_chain) {
      layer_suspect_next(!device ? LAYER_ID_IDXGIFactory_CreateSwapChain_NullDeviceInterface
                         : !desc ? LAYER_ID_IDXGIFactory_CreateSwapChain_pDescIsNULL
                                 : LAYER_ID_IDXGIFactory_CreateSwapChain_ppSwapChainIsNULL,
                         NULL);
      return com_reject(DXGI_ERROR_INVALID_CALL, "CreateSwapChain", "an argument is NULL");
   }
   if (!desktop_is_window(window))
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, "CreateSwapChain", "%p is not a window",
                          window);
   return swap_chain_create(com_object_of(face), device, window, desc,
                            fullscreen ? fullscreen : &windowed, restriction, swap_chain);
}

static HRESULT WINAPI
factory_CreateSwapChain(IDXGIFactory7 *face, IUnknown *device, DXGI_SWAP_CHAIN_DESC *desc,
                        IDXGISwapChain **swap_chain)
{
   if (!desc)
      return factory_CreateSwapChainForHwnd(face, device, NULL, NULL, NULL, NULL,
                                            (IDXGISwapChain1 **)swap_chain);

   const DXGI_MODE_DESC *mode = &desc->BufferDesc;
   const DXGI_SWAP_CHAIN_DESC1 buffers = {
      .Width = mode->Width,
      .Height = mode->Height,
      .Format = mode->Format,
      .SampleDesc = desc->SampleDesc,
      .BufferUsage = desc->BufferUsage,
      .BufferCount = desc->BufferCount,
      .Scaling = DXGI_SCALING_STRETCH,
      .SwapEffect = desc->SwapEffect,
      .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
      .Flags = desc->Flags,
   };
   const DXGI_SWAP_CHAIN_FULLSCREEN_DESC fullscreen = {mode->RefreshRate, mode->ScanlineOrdering,
                                                       mode->Scaling, desc->Windowed};

   return factory_CreateSwapChainForHwnd(face, device, desc->OutputWindow, &buffers, &fullscreen,
                                         NULL, (IDXGISwapChain1 **)swap_chain);
}

/* Microsoft documents this result for the Windows that has neither core windows nor composition. */
static HRESULT
refuse_swap_chain(const char *method, bool has_arguments, IDXGISwapChain1 **swap_chain)
{
   if (swap_chain)
      *swap_chain = NULL;
   if (!has_arguments || !swap_chain)
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, method, "an argument is NULL");
   return LAYER_REJECT(UNKNOWN, E_NOTIMPL, method, "there are only swap chains for an HWND");
}

static HRESULT WINAPI
factory_CreateSwapChainForCoreWindow(IDXGIFactory7 *face, IUnknown *device, IUnknown *window,
                                     const DXGI_SWAP_CHAIN_DESC1 *desc, IDXGIOutput *restriction,
                                     IDXGISwapChain1 **swap_chain)
{
   return refuse_swap_chain("CreateSwapChainForCoreWindow", device && window && desc, swap_chain);
}

static HRESULT WINAPI
factory_CreateSwapChainForComposition(IDXGIFactory7 *face, IUnknown *device,
                                      const DXGI_SWAP_CHAIN_DESC1 *desc, IDXGIOutput *restriction,
                                      IDXGISwapChain1 **swap_chain)
{
   return refuse_swap_chain("CreateSwapChainForComposition", device && desc, swap_chain);
}

static BOOL WINAPI
factory_IsCurrent(IDXGIFactory7 *face)
{
   return TRUE;
}

static BOOL WINAPI
factory_IsWindowedStereoEnabled(IDXGIFactory7 *face)
{
   return FALSE;
}

static HRESULT WINAPI
factory_GetSharedResourceAdapterLuid(IDXGIFactory7 *face, HANDLE resource, LUID *luid)
{
   if (!resource || !luid)
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, "GetSharedResourceAdapterLuid",
                          "an argument is NULL");
   *luid = DXGI_ADAPTER_LUID;
   return S_OK;
}

static HRESULT WINAPI
factory_RegisterStereoStatusWindow(IDXGIFactory7 *face, HWND window, UINT message, DWORD *cookie)
{
   return dxgi_register_event(face, window, cookie);
}

static UINT WINAPI
factory_GetCreationFlags(IDXGIFactory7 *face)
{
   const struct dxgi_factory *factory = com_object_of(face);

   return factory->flags;
}

static HRESULT WINAPI
factory_CheckFeatureSupport(IDXGIFactory7 *face, DXGI_FEATURE feature, void *data, UINT size_B)
{
   if (feature != DXGI_FEATURE_PRESENT_ALLOW_TEARING || !data || size_B != sizeof(BOOL)) {
      layer_suspect_next(feature == DXGI_FEATURE_PRESENT_ALLOW_TEARING
                            ? LAYER_ID_IDXGIFactory_CheckFeatureSupport_InvalidSize
                            : LAYER_ID_IDXGIFactory_CheckFeatureSupport_InvalidFeature,
                         NULL);
      return com_reject(DXGI_ERROR_INVALID_CALL, "IDXGIFactory5::CheckFeatureSupport",
                        "feature %u is unknown, or its data is not %u bytes", feature, size_B);
   }
   *(BOOL *)data = TRUE;
   return S_OK;
}

static HRESULT WINAPI
factory_UnregisterAdaptersChangedEvent(IDXGIFactory7 *face, DWORD cookie)
{
   return S_OK;
}

static COM_VTABLE(IDXGIFactory7, factory_vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = dxgi_GetParent,
   .EnumAdapters = factory_EnumAdapters,
   .MakeWindowAssociation = factory_MakeWindowAssociation,
   .GetWindowAssociation = factory_GetWindowAssociation,
   .CreateSwapChain = factory_CreateSwapChain,
   .CreateSoftwareAdapter = factory_CreateSoftwareAdapter,
   .EnumAdapters1 = factory_EnumAdapters,
   .IsCurrent = factory_IsCurrent,
   .IsWindowedStereoEnabled = factory_IsWindowedStereoEnabled,
   .CreateSwapChainForHwnd = factory_CreateSwapChainForHwnd,
   .CreateSwapChainForCoreWindow = factory_CreateSwapChainForCoreWindow,
   .GetSharedResourceAdapterLuid = factory_GetSharedResourceAdapterLuid,
   .RegisterStereoStatusWindow = factory_RegisterStereoStatusWindow,
   .RegisterStereoStatusEvent = dxgi_register_event,
   .UnregisterStereoStatus = dxgi_unregister,
   .RegisterOcclusionStatusWindow = factory_RegisterOcclusionStatusWindow,
   .RegisterOcclusionStatusEvent = factory_RegisterOcclusionStatusEvent,
   .UnregisterOcclusionStatus = factory_UnregisterOcclusionStatus,
   .CreateSwapChainForComposition = factory_CreateSwapChainForComposition,
   .GetCreationFlags = factory_GetCreationFlags,
   .EnumAdapterByLuid = factory_EnumAdapterByLuid,
   .EnumWarpAdapter = factory_EnumWarpAdapter,
   .CheckFeatureSupport = factory_CheckFeatureSupport,
   .EnumAdapterByGpuPreference = factory_EnumAdapterByGpuPreference,
   .RegisterAdaptersChangedEvent = dxgi_register_event,
   .UnregisterAdaptersChangedEvent = factory_UnregisterAdaptersChangedEvent,
});

/* Windows withholds IDXGIFactory1, though no later version, from CreateDXGIFactory's factories. */
static bool
offers_version_1(const struct com_object *object)
{
   return !((const struct dxgi_factory *)object)->is_original;
}

static void
factory_destroy(struct com_object *object)
{
   struct dxgi_factory *factory = (struct dxgi_factory *)object;

   factory_forget_windows(factory);
   pthread_mutex_destroy(&factory->lock);
   free(factory);
}

#define FACE offsetof(struct dxgi_factory, face)

static const struct com_class factory_class = {
   .name = "DXGI factory",
   .interfaces =
      (const struct com_interface[]){
         {&IID_IDXGIObject, FACE},
         {&IID_IDXGIFactory, FACE},
         {&IID_IDXGIFactory1, FACE, offers_version_1},
         {&IID_IDXGIFactory2, FACE},
         {&IID_IDXGIFactory3, FACE},
         {&IID_IDXGIFactory4, FACE},
         {&IID_IDXGIFactory5, FACE},
         {&IID_IDXGIFactory6, FACE},
         {&IID_IDXGIFactory7, FACE},
         {0},
      },
   .destroy = factory_destroy,
};

static HRESULT
factory_create(UINT flags, bool is_original, REFIID iid, void **out)
{
   if (!out || flags & ~DXGI_CREATE_FACTORY_DEBUG)
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_INVALID_CALL, "CreateDXGIFactory",
                          "ppFactory is NULL, or the flags %#x are unknown", flags);

   if (flags & DXGI_CREATE_FACTORY_DEBUG)
      layer_turn_on();

   struct dxgi_factory *factory = calloc(1, sizeof(*factory));

   if (factory) {
      com_init(&factory->object, &factory_class, NULL);
      com_face_init(&factory->face, &factory->object, &factory_vtable);
      pthread_mutex_init(&factory->lock, NULL);
      factory->flags = flags;
      factory->is_original = is_original;
   }
   return dxgi_hand_out(factory, iid, out);
}

COM_EXPORT HRESULT WINAPI
CreateDXGIFactory(REFIID iid, void **factory)
{
   return factory_create(0, true, iid, factory);
}

COM_EXPORT HRESULT WINAPI
CreateDXGIFactory1(REFIID iid, void **factory)
{
   return factory_create(0, false, iid, factory);
}

COM_EXPORT HRESULT WINAPI
CreateDXGIFactory2(UINT flags, REFIID iid, void **factory)
{
   return factory_create(flags, false, iid, factory);
}
