/* SPDX-License-Identifier: MIT */

/* DXGI's factories, swap chains, outputs and surfaces. */

#include "twins.h"

#define FLIP     DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL
#define BLIT     DXGI_SWAP_EFFECT_DISCARD
#define TEARING  DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING
#define WAITABLE DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT

static IDXGIFactory2 *
make_factory(void)
{
   void *factory;

   assert_ok(CreateDXGIFactory2(DXGI_CREATE_FACTORY_DEBUG, &IID_IDXGIFactory2, &factory));
   return keep(factory);
}

static IDXGIOutput *
find_output(void)
{
   IDXGIFactory2 *factory = make_factory();
   IDXGIAdapter *adapter = MAKE_WITH(factory, EnumAdapters, 0);

   return MAKE_WITH(adapter, EnumOutputs, 0);
}

static void
creation(void)
{
#define CHAIN(name, change)                                                                      \
   TWINS(name) {                                                                                 \
      DXGI_SWAP_CHAIN_DESC1 d = {16,    16,                                                      \
                                 RGBA8, FALSE,                                                   \
                                 {1},   DXGI_USAGE_RENDER_TARGET_OUTPUT,                         \
                                 2,     .SwapEffect = FLIP},                                     \
                            *desc = &d;                                                          \
      IDXGIFactory2 *factory = make_factory();                                                   \
      void *owner = device, *made = NULL, *out = &made;                                          \
      if (wrong)                                                                                 \
         (change);                                                                               \
      assert_true(wrong == FAILED(CALL(factory, CreateSwapChainForHwnd, owner, NULL, desc, NULL, \
                                       NULL, out)));                                             \
      if (made)                                                                                  \
         keep(made);                                                                             \
   }
#define FAULT(name, ...) CHAIN("IDXGIFactory_CreateSwapChain_" #name, (__VA_ARGS__))
   CHAIN("IDXGISwapChain_Creation_TooFewBuffers", d.BufferCount = 0)
   CHAIN("IDXGISwapChain_Creation_MaxBufferCountExceeded", d.BufferCount = 17)
   CHAIN("CREATETEXTURE2D_INVALIDSAMPLES", (d.SwapEffect = BLIT, d.SampleDesc.Count = 3))
   FAULT(NullDeviceInterface, owner = NULL)
   FAULT(InvalidDevice, owner = factory)
   FAULT(pDescIsNULL, desc = NULL)
   FAULT(ppSwapChainIsNULL, out = NULL)
   FAULT(UnknownSwapEffect, d.SwapEffect = 2)
   FAULT(BufferCountOOBForFlipSequential, d.BufferCount = 1)
   FAULT(InvalidFormatForFlipSequential, d.Format = FORMAT(R8G8B8A8_UNORM_SRGB))
   FAULT(MultiSamplingNotSupportedForFlipSequential, d.SampleDesc.Count = 4)
   FAULT(ScalingUnrecognized, d.Scaling = 7)
   FAULT(AlphaIsWindowlessOnly, d.AlphaMode = DXGI_ALPHA_MODE_PREMULTIPLIED)
   FAULT(ScalingNoneIsFlipModelOnly, d.SwapEffect = BLIT, d.Scaling = DXGI_SCALING_NONE)
   FAULT(AllowTearingFlagIsFlipModelOnly, d.SwapEffect = BLIT, d.Flags = TEARING)
   FAULT(WaitableSwapChainsAreFlipModelOnly, d.SwapEffect = BLIT, d.Flags = WAITABLE)
   TWINS("IDXGIFactory_CreateSwapChain_InvalidFlags")
      make_chain(FLIP, OR(DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH, 0x10000));
}

/* The rest uses "chain", and may put something in "out". */
#define WITH(name, effect, flags, ...)                    \
   TWINS("IDXGISwapChain" name) {                         \
      IDXGISwapChain4 *chain = make_chain(effect, flags); \
      void *out = NULL;                                   \
      __VA_ARGS__;                                        \
      if (out)                                            \
         keep(out);                                       \
   }
#define DO(...)       CALL(chain, __VA_ARGS__)
#define ON(name, ...) WITH(name, FLIP, 0, DO(__VA_ARGS__))
#define RESIZE(name, count, format, flags) \
   ON("_ResizeBuffers_" #name, ResizeBuffers, count, 8, 8, format, flags)

static void
buffers(void)
{
   const IID *texture = &IID_ID3D11Texture2D;

   ON("_GetBuffer_ppSurfaceIsNULL", GetBuffer, 0, texture, OR(&out, NULL))
   ON("_GetBuffer_iBufferOOB", GetBuffer, OR(1, 2), texture, &out)
   WITH("_GetBuffer_iBufferMustBeZero", BLIT, 0, DO(GetBuffer, OR(0, 1), texture, &out))
   WITH("_ResizeBuffers_UnreleasedReferences", FLIP, 0, if (wrong) DO(GetBuffer, 0, texture, &out);
        DO(ResizeBuffers, 0, 8, 8, 0, 0))
   RESIZE(BufferCountOOB, OR(16, 17), 0, 0)
   RESIZE(BufferCountOOBForFlipSequential, OR(2, 1), 0, 0)
   RESIZE(InvalidFormatForFlipSequential, 0, OR(RGBA8, FORMAT(R8G8B8A8_UNORM_SRGB)), 0)
   RESIZE(InvalidSwapChainFlag, 0, 0, OR(DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH, 0x10000))
   RESIZE(CannotAddOrRemoveAllowTearingFlag, 0, 0, OR(0, TEARING))
   RESIZE(CannotAddOrRemoveWaitableFlag, 0, 0, OR(0, WAITABLE))
   WITH("_ResizeBuffers1_D3D12Only", FLIP, 0,
        wrong ? DO(ResizeBuffers1, 0, 8, 8, 0, 0, NULL, NULL) : DO(ResizeBuffers, 0, 8, 8, 0, 0))
   ON("_SetSourceSize_WidthHeight", SetSourceSize, OR(16, 17), 16)
   ON("_GetSourceSize_NullPointers", GetSourceSize, &(UINT){0}, OR(&(UINT){0}, NULL))
}

static void
presentation(void)
{
   const UINT tear = DXGI_PRESENT_ALLOW_TEARING;
   RECT inside = {0, 0, 16, 16}, outside = {0, 0, 17, 16};

   ON("_Present_SyncIntervalOOB", Present, OR(4, 5), 0)
   ON("_Present_AllowTearingRequiresCreationFlag", Present, 0, OR(0, tear))
   WITH("_Present_AllowTearingRequiresPresentIntervalZero", FLIP, TEARING,
        DO(Present, OR(0, 1), tear))
   WITH("_Present_FullscreenAllowTearingIsInvalid", FLIP, TEARING,
        DO(SetFullscreenState, wrong, NULL), DO(Present, 0, tear),
        DO(SetFullscreenState, FALSE, NULL))
   ON("_Present_DirtyRectOutOfBackbufferBounds", Present1, 0, 0,
      &(DXGI_PRESENT_PARAMETERS){1, OR(&inside, &outside)})
   ON("_Present_ScrollRectOutOfBackbufferBounds", Present1, 0, 0,
      &(DXGI_PRESENT_PARAMETERS){1, &inside, &inside, &(POINT){OR(0, 1)}})
   ON("_Present_UnsupportedFlags", Present, 0, OR(DXGI_PRESENT_DO_NOT_WAIT, 0x10000))
   ON("_Present_ScrollInfoWithNoDirtyRectsSpecified", Present1, 0, 0,
      &(DXGI_PRESENT_PARAMETERS){OR(1, 0), &inside, &inside, &(POINT){0}})
   WITH("_Present_PartialPresentationWithSwapEffectDiscard",
        OR(FLIP, DXGI_SWAP_EFFECT_FLIP_DISCARD), 0, DO(Present, 0, 0),
        DO(Present1, 0, 0, &(DXGI_PRESENT_PARAMETERS){1, &inside}))
   WITH("_GetFrameStatistics_UnsupportedStatistics", OR(FLIP, BLIT), 0,
        DO(GetFrameStatistics, &(DXGI_FRAME_STATISTICS){0}))
   WITH("_SetMaximumFrameLatency_OnlyWaitable", FLIP, OR(WAITABLE, 0),
        DO(SetMaximumFrameLatency, 1))
   WITH("_SetMaximumFrameLatency_MaxLatencyIsOutOfBounds", FLIP, WAITABLE,
        DO(SetMaximumFrameLatency, OR(16, 17)))
   WITH("_GetMaximumFrameLatency_OnlyWaitable", FLIP, OR(WAITABLE, 0),
        DO(GetMaximumFrameLatency, &(UINT){0}))
   WITH("_GetMaximumFrameLatency_pMaxLatencyIsNULL", FLIP, WAITABLE,
        DO(GetMaximumFrameLatency, OR(&(UINT){0}, NULL)))
   WITH("1_SetRotation_FlipSequentialRequired", OR(FLIP, BLIT), 0,
        DO(SetRotation, DXGI_MODE_ROTATION_ROTATE90))
   ON("1_SetRotation_InvalidRotation", SetRotation, OR(DXGI_MODE_ROTATION_ROTATE270, 5))
   ON("1_SetBackgroundColor_OutOfRange", SetBackgroundColor, &(DXGI_RGBA){OR(1, 255)})
   ON("3_SetColorSpace1_InvalidColorSpace", SetColorSpace1,
      OR(0, DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020))
   ON("_SetFullscreenState_InvalidTarget", SetFullscreenState, FALSE, OR(NULL, find_output()))
   WITH("_Release_SwapChainIsFullscreen", FLIP, 0, DO(SetFullscreenState, TRUE, NULL),
        DO(SetFullscreenState, wrong, NULL))
   ON("_ResizeTarget_pNewTargetParametersIsNULL", ResizeTarget, OR(&(DXGI_MODE_DESC){0}, NULL))
   ON("_GetContainingOutput_ppOutputIsNULL", GetContainingOutput, OR((void *)&out, NULL))
   WITH("_GetCoreWindow_WrongType", FLIP, 0,
        wrong ? DO(GetCoreWindow, &IID_IUnknown, &out) : DO(GetHwnd, &(HWND){0}))
   WITH("_SetMatrixTransform_RequiresCompositionSwapChain", FLIP, 0,
        wrong ? DO(SetMatrixTransform, &(DXGI_MATRIX_3X2_F){0}) : DO(SetSourceSize, 8, 8))
}

/* In the flip model, Present takes the back buffer off the pipeline. */
static void
flipping(void)
{
   for (int computes = 0; computes < 2; computes++) {
      TWINS("DEVICE_%s_NOT_SET_DUE_TO_FLIP_PRESENT",
            computes ? "UNORDEREDACCESSVIEW" : "DRAW_RENDERTARGETVIEW") {
         IDXGISwapChain *chain = make_chain(OR(BLIT, FLIP), 0);
         void *buffer = MAKE_WITH(chain, GetBuffer, 0, &IID_ID3D11Texture2D);

         bind_pipeline();
         SHADER(CS, "dcl_uav_typed_texture2d (unorm,unorm,unorm,unorm) u0", "");
         computes ? CTX(CSSetUnorderedAccessViews, 0, 1, LIST(UAV(buffer, NULL)), NULL)
                  : CTX(OMSetRenderTargets, 1, LIST(RTV(buffer, NULL)), NULL);
         DO(Present, 0, 0);
         computes ? CTX(Dispatch, 1, 1, 1) : CTX(Draw, 3, 0);
      }
   }
}

/* These methods are for the device that has the output in full screen. */
static void
ownership(void)
{
#define OWNED(name, owns, ...)                                          \
   TWINS("IDXGIOutput_" #name) {                                        \
      IDXGIOutput *output = find_output();                              \
      if (owns)                                                         \
         assert_ok(CALL(output, TakeOwnership, (void *)device, FALSE)); \
      if (!wrong)                                                       \
         assert_ok(CALL(output, SetGammaControl, &gamma));              \
      CALL(output, __VA_ARGS__);                                        \
      CALL(output, ReleaseOwnership);                                   \
   }
#define UNOWNED(name, ...) OWNED(name##_NoOwnerDevice, !wrong, __VA_ARGS__)
   static DXGI_GAMMA_CONTROL gamma;
   static DXGI_GAMMA_CONTROL_CAPABILITIES caps;

   UNOWNED(GetCammaControlCapabilities, GetGammaControlCapabilities, &caps)
   UNOWNED(SetGammaControl, SetGammaControl, &gamma)
   UNOWNED(GetGammaControl, GetGammaControl, &gamma)
   UNOWNED(GetFrameStatistics, GetFrameStatistics, &(DXGI_FRAME_STATISTICS){0})
   UNOWNED(GetDisplaySurfaceData, GetDisplaySurfaceData, AS(IDXGISurface, TEXTURE(STAGING)))
   UNOWNED(SetDisplaySurface, SetDisplaySurface, AS(IDXGISurface, TEXTURE(BIND(RENDER_TARGET))))
   OWNED(GetGammaControl_NoGammaControls, true, GetGammaControl, &gamma)
}

static void
the_rest(void)
{
#define USE(name, Type, made, ...) \
   TWINS(name) {                   \
      Type *object = made;         \
      void *out = NULL;            \
      CALL(object, __VA_ARGS__);   \
      if (out)                     \
         keep(out);                \
   }
#define FACTORY(name, ...) USE("IDXGIFactory_" #name, IDXGIFactory2, make_factory(), __VA_ARGS__)
#define OUTPUT(name, ...)  USE("IDXGIOutput_" #name, IDXGIOutput, find_output(), __VA_ARGS__)
#define MATCH(name, ...) \
   OUTPUT(FindClosestMatchingMode_##name, FindClosestMatchingMode, __VA_ARGS__, NULL)
#define ON_DEVICE(name, ...) USE(name, IDXGIDevice2, AS(IDXGIDevice2, device), __VA_ARGS__)
   DXGI_MODE_DESC mode = {.Format = RGBA8}, found;
   HANDLE event = CreateEventA(NULL, FALSE, FALSE, NULL);

   FACTORY(EnumAdapters_ppAdapterInterfaceIsNULL, EnumAdapters, 1, OR((void *)&out, NULL))
   FACTORY(CreateSoftwareAdapter_ModuleIsNULL, CreateSoftwareAdapter, OR((HMODULE)&mode, NULL),
           (void *)&out)
   FACTORY(GetWindowAssociation_phWndIsNULL, GetWindowAssociation, OR(&(HWND){0}, NULL))
   FACTORY(MakeWindowAssociation_InvalidFlags, MakeWindowAssociation, NULL,
           OR(DXGI_MWA_NO_ALT_ENTER, 8))
   USE("IDXGIFactory_CheckFeatureSupport_InvalidFeature", IDXGIFactory5,
       AS(IDXGIFactory5, make_factory()), CheckFeatureSupport, OR(0, 1), &(BOOL){0}, sizeof(BOOL))
   USE("IDXGIFactory_CheckFeatureSupport_InvalidSize", IDXGIFactory5,
       AS(IDXGIFactory5, make_factory()), CheckFeatureSupport, 0, &(BOOL){0},
       OR(sizeof(BOOL), sizeof(bool)))
   OUTPUT(GetDisplayModeList_pNumModesIsNULL, GetDisplayModeList, RGBA8, 0, OR(&(UINT){0}, NULL),
          NULL)
   MATCH(pModeToMatchOrpClosestMatchIsNULL, &mode, OR(&found, NULL))
   MATCH(ModeHasInvalidWidthOrHeight, &(DXGI_MODE_DESC){640, OR(480, 0), .Format = RGBA8}, &found)
   MATCH(UnknownFormatIsInvalidForConfiguration, OR(&mode, &(DXGI_MODE_DESC){0}), &found)
   ON_DEVICE("ENQUEUESETEVENT_INVALIDARG_RETURN", EnqueueSetEvent, OR(event, NULL))
   ON_DEVICE("OFFERRESOURCES_INVALIDRESOURCE", OfferResources, OR(0, 1), NULL,
             DXGI_OFFER_RESOURCE_PRIORITY_LOW)
   ON_DEVICE("OFFERRESOURCES_INVALIDPRIORITY", OfferResources, 0, NULL,
             OR(DXGI_OFFER_RESOURCE_PRIORITY_LOW, 0))
   ON_DEVICE("UNKNOWN", SetMaximumFrameLatency, OR(16, 17))
   USE("IDXGIResource1_CreateSubresourceSurface_InvalidIndex", IDXGIResource1,
       AS(IDXGIResource1, TEXTURE(0)), CreateSubresourceSurface, OR(0, 1), (void *)&out)
   TWINS("IDXGISurface1_GetDC_GDICompatibleFlagNotSet IDXGISurface1_ReleaseDC_GetDCNotCalled") {
      IDXGISurface1 *surface = AS(IDXGISurface1, TEXTURE(STAGING));

      wrong ? CALL(surface, GetDC, FALSE, &(HDC){0})
            : CALL(surface, Map, &(DXGI_MAPPED_RECT){0}, DXGI_MAP_READ);
      wrong ? CALL(surface, ReleaseDC, NULL) : CALL(surface, Unmap);
   }
   TWINS("STRING_FROM_APPLICATION") {
      ID3D11InfoQueue *queue = AS(ID3D11InfoQueue, device);

      CALL(queue, AddApplicationMessage, D3D11_MESSAGE_SEVERITY_MESSAGE, OR(NULL, "hello"));
   }
   CloseHandle(event);
}

void
swap_chains(void **state)
{
   creation();
   buffers();
   presentation();
   flipping();
   ownership();
   the_rest();
}
