/* SPDX-License-Identifier: MIT */

/* Devices, contexts, threads, and the lives of objects. */

#include "twins.h"

#include <pthread.h>
#include <stdlib.h>

/* Replaces the device, for this twin. */
static void
use_new_device(UINT flags)
{
   assert_ok(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, flags | D3D11_CREATE_DEVICE_DEBUG,
                               NULL, 0, D3D11_SDK_VERSION, (void *)&device, NULL,
                               (void *)&context));
   keep(device);
   keep(context);
}

static void *
make_context_state(UINT flags, D3D_FEATURE_LEVEL level, REFIID iid)
{
   return MAKE(CreateDeviceContextState, flags, &level, 1, D3D11_SDK_VERSION, iid, NULL);
}

static void
devices(void)
{
   const IID *own = &IID_ID3D11Device;
   D3D11_FEATURE_DATA_THREADING threading;

   TWINS("CREATEDEVICE_INVALIDARGS")
      D3D11CreateDevice(NULL, OR(D3D_DRIVER_TYPE_WARP, D3D_DRIVER_TYPE_UNKNOWN), NULL,
                        D3D11_CREATE_DEVICE_DEBUG, NULL, 0, D3D11_SDK_VERSION, NULL, NULL, NULL);
   TWINS("CREATEFENCE_INVALIDFLAGS")
      MAKE(CreateFence, 0, OR(D3D11_FENCE_FLAG_NONE, 64), &IID_ID3D11Fence);
   TWINS("SETEXCEPTIONMODE_UNRECOGNIZEDFLAGS")
      DEV(SetExceptionMode, OR(0, 2));
   TWINS("DEVICE_CHECKFEATURESUPPORT_MISMATCHED_DATA_SIZE")
      DEV(CheckFeatureSupport, D3D11_FEATURE_THREADING, &threading, OR(sizeof(threading), 4));
   TWINS("DEVICE_CHECKFEATURESUPPORT_INVALIDARG_RETURN")
      DEV(CheckFeatureSupport, OR(999, D3D11_FEATURE_THREADING), OR(&threading, NULL),
          sizeof(threading));
   TWINS("CHECKMULTISAMPLEQUALITYLEVELS_INVALIDFLAGS")
      DEV(CheckMultisampleQualityLevels1, RGBA8, 3, OR(0, 2), &(UINT){0});
   TWINS("CREATEDEFERREDCONTEXT_INVALID_COMMANDLISTFLAGS")
      MAKE(CreateDeferredContext, OR(0, 1));
   TWINS("CREATEDEFERREDCONTEXT_SINGLETHREADED")
      use_new_device(OR(0, D3D11_CREATE_DEVICE_SINGLETHREADED)), make_deferred();
   TWINS("FINISHDISPLAYLIST_ONIMMEDIATECONTEXT")
      context = OR(make_deferred(), context), MAKE_WITH(context, FinishCommandList, FALSE);
   TWINS("CREATEDEVICECONTEXTSTATE_INVALIDFLAGS")
      make_context_state(OR(0, 2), LEVEL(11_0), own);
   TWINS("CREATEDEVICECONTEXTSTATE_FEATURELEVELS_NOT_SUPPORTED")
      make_context_state(0, OR(LEVEL(11_0), 0x1234), own);
   TWINS("CREATEDEVICECONTEXTSTATE_INVALIDREFIID")
      make_context_state(0, LEVEL(11_0), OR(own, &IID_IUnknown));
   TWINS("SWAPDEVICECONTEXTSTATE_NOTSUPPORTED") {
      use_new_device(0);
      context = OR(context, make_deferred());
      CTX(SwapDeviceContextState, make_context_state(0, LEVEL(11_0), own), NULL);
   }
   TWINS("DEVICE_LOCKEDOUT_INTERFACE") {
      use_new_device(0);
      CTX(SwapDeviceContextState, make_context_state(0, LEVEL(10_0), OR(own, &IID_ID3D10Device)),
          NULL);
      CTX(IASetPrimitiveTopology, TOPOLOGY(POINTLIST));
   }
   TWINS("DEVICE_SETTEXTFILTERSIZE_INVALIDDIMENSIONS")
      use_level(0), CALL(AS(ID3D10Device, device), SetTextFilterSize, 1, OR(7, 8));
   TWINS("DEVICE_OPEN_SHARED_RESOURCE_INVALIDARG_RETURN") {
      HANDLE handle;

      assert_ok(CALL(AS(IDXGIResource, TEXTURE(BIND(SHADER_RESOURCE), .misc = MISC(SHARED))),
                     GetSharedHandle, &handle));
      MAKE(OpenSharedResource, OR(handle, NULL), &IID_ID3D11Texture2D);
   }
   TWINS("CORRUPTED_PARAMETER1") {
      void *view = TARGET();

      NEEDS(11_1, 11_0);
      CTX(ClearRenderTargetView, view, FLOATS(0));
   }
   TWINS("DEVICE_REMOVAL_PROCESS_AT_FAULT") {
      setenv("WEFT_TIMEOUT_MS", OR("100000", "50"), true);
      use_new_device(0);
      unsetenv("WEFT_TIMEOUT_MS");
      SHADER(CS, "dcl_constantbuffer cb0[1], immediateIndexed; dcl_uav_raw u0",
             "loop; breakc_nz cb0[0].x; endloop; store_raw u0.x, l(0), l(1)");
      CTX(CSSetConstantBuffers, 0, 1,
          LIST(BUFFER(BIND(CONSTANT_BUFFER), 16,
                      .data = &(D3D11_SUBRESOURCE_DATA){UINTS(OR(1, 0), 0, 0, 0)})));
      CTX(CSSetUnorderedAccessViews, 0, 1,
          LIST(UAV(BUFFER(BIND(UNORDERED_ACCESS), .misc = MISC(BUFFER_ALLOW_RAW_VIEWS)),
                   WORDS(FORMAT(R32_TYPELESS), D3D11_UAV_DIMENSION_BUFFER, 0, 4,
                         D3D11_BUFFER_UAV_FLAG_RAW))),
          NULL);
      CTX(Dispatch, 1, 1, 1);

      void *event = make_query(D3D11_QUERY_EVENT);

      CTX(End, event);
      while (CTX(GetData, event, NULL, 0, 0) == S_FALSE)
         continue;
   }
}

static pthread_t intruder;

static void *
intrude(void *unused)
{
   CTX(IASetPrimitiveTopology, TOPOLOGY(POINTLIST));
   return NULL;
}

static ULONG WINAPI
hook_AddRef(IUnknown *hook)
{
   return 1;
}

/* Runs within the call of the context that frees the hook's owner. */
static ULONG WINAPI
hook_Release(IUnknown *hook)
{
   assert_int_equal(pthread_create(&intruder, NULL, intrude, NULL), 0);
   for (int i = 0; i < OR(20, 60000) && !CALL(dxgi_queue, GetNumStoredMessages, DXGI_DEBUG_ALL);
        i++)
      Sleep(1);
   return 0;
}

static void
threads(void)
{
   static IUnknownVtbl vtable = {.AddRef = hook_AddRef, .Release = hook_Release};
   static IUnknown hook = {&vtable};

   TWINS("CORRUPTED_MULTITHREADING") {
      const D3D11_SAMPLER_DESC desc = plain_sampler();
      ID3D11SamplerState *sampler;

      CALL(AS(ID3D11Multithread, context), SetMultithreadProtected, !wrong);
      assert_ok(DEV(CreateSamplerState, &desc, &sampler));
      assert_ok(CALL(sampler, SetPrivateDataInterface, &IID_IUnknown, &hook));
      CTX(PSSetSamplers, 0, 1, &sampler);
      RELEASE(sampler);
      CTX(PSSetSamplers, 0, 1, LIST(NULL));
      pthread_join(intruder, NULL);
   }
}

static void
make_one_of_each(void)
{
   const D3D11_DEPTH_STENCIL_DESC depth_stencil = {0};
   const D3D11_RASTERIZER_DESC1 rasterizer = plain_rasterizer();
   const D3D11_BLEND_DESC1 blend = plain_blend();
   ID3D11ClassLinkage *linkage = MAKE(CreateClassLinkage);
   ID3D11DeviceContext *deferred = make_deferred();

   for (enum stage stage = 0; stage < STAGES; stage++)
      make_shader(stage, stage_code(stage, "", ""), NULL);
   make_layout(&(D3D11_INPUT_ELEMENT_DESC){"TEXCOORD", 0, RGBA8}, 1);
   BUFFER(0);
   SRV(RESOURCE(D3D11_RESOURCE_DIMENSION_TEXTURE1D, BIND(SHADER_RESOURCE)), NULL);
   UAV(VOLUME(BIND(UNORDERED_ACCESS)), NULL);
   TARGET();
   DEPTH();
   make_sampler(0);
   MAKE(CreateBlendState1, &blend);
   MAKE(CreateDepthStencilState, &depth_stencil);
   MAKE(CreateRasterizerState1, &rasterizer);
   MAKE(CreateFence, 0, D3D11_FENCE_FLAG_NONE, &IID_ID3D11Fence);
   make_query(D3D11_QUERY_EVENT);
   make_query(D3D11_QUERY_OCCLUSION_PREDICATE);
   make_context_state(0, LEVEL(11_0), &IID_ID3D11Device);
   MAKE_WITH(deferred, FinishCommandList, FALSE);
   MAKE_WITH(linkage, GetClassInstance, "lamp", 0);
}

static void
lives(void)
{
   TWINS(
      "LIVE_OBJECT_SUMMARY LIVE_BUFFER LIVE_TEXTURE1D LIVE_TEXTURE2D LIVE_TEXTURE3D "
      "LIVE_SHADERRESOURCEVIEW LIVE_RENDERTARGETVIEW LIVE_DEPTHSTENCILVIEW "
      "LIVE_UNORDEREDACCESSVIEW LIVE_VERTEXSHADER LIVE_HULLSHADER LIVE_DOMAINSHADER "
      "LIVE_GEOMETRYSHADER LIVE_PIXELSHADER LIVE_COMPUTESHADER LIVE_INPUTLAYOUT LIVE_SAMPLER "
      "LIVE_BLENDSTATE LIVE_DEPTHSTENCILSTATE LIVE_RASTERIZERSTATE LIVE_QUERY LIVE_PREDICATE "
      "LIVE_CONTEXT LIVE_COMMANDLIST LIVE_CLASSINSTANCE LIVE_CLASSLINKAGE LIVE_DEVICECONTEXTSTATE "
      "LIVE_FENCE") {
      make_one_of_each();
      if (!wrong)
         release_kept();
      assert_ok(CALL(AS(ID3D11Debug, device), ReportLiveDeviceObjects,
                     D3D11_RLDO_SUMMARY | D3D11_RLDO_DETAIL));
   }
   TWINS("LIVE_DEVICE LIVE_CONTEXT LIVE_SWAPCHAIN WEFT_LIVE_OBJECT LIVE_OBJECT_SUMMARY") {
      use_new_device(0);
      make_chain(DXGI_SWAP_EFFECT_FLIP_DISCARD, 0);
      if (!wrong)
         release_kept();
      assert_ok(CALL(dxgi_debug, ReportLiveObjects, DXGI_DEBUG_ALL, DXGI_DEBUG_RLO_ALL));
   }
   TWINS("WEFT_RELEASED_TOO_OFTEN") {
      void *buffer = BUFFER(BIND(CONSTANT_BUFFER));

      CTX(PSSetConstantBuffers, 0, 1, LIST(buffer));
      release_kept();
      if (wrong)
         RELEASE(buffer);
   }
   TWINS("SETPRIVATEDATA_INVALIDFREEDATA")
      CALL(AS(ID3D11Buffer, BUFFER(0)), SetPrivateData, &WKPDID_D3DDebugObjectName, OR(0, 4), NULL);
   TWINS("SETPRIVATEDATA_CHANGINGPARAMS GETPRIVATEDATA_MOREDATA") {
      ID3D11Buffer *buffer = BUFFER(0);

      CALL(buffer, SetPrivateData, &WKPDID_D3DDebugObjectName, 4, "ring");
      CALL(buffer, SetPrivateData, &WKPDID_D3DDebugObjectName, OR(4, 5), "stack");
      CALL(buffer, GetPrivateData, &WKPDID_D3DDebugObjectName, &(UINT){4}, (char[4]){0});
   }
}

void
objects(void **state)
{
   devices();
   threads();
   lives();
}
