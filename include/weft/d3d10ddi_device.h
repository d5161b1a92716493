/* SPDX-License-Identifier: MIT */

/* Part of d3d10umddi.h: the device's calls. They report failure through pfnSetErrorCb. */

#pragma once

#include "d3d10ddi_query.h"
#include "d3d10ddi_resource.h"
#include "d3d10ddi_shader.h"
#include "d3d10ddi_state.h"

struct D3D10DDI_DEVICEFUNCS;

typedef void (*PFND3D10DDI_DRAW)(D3D10DDI_HDEVICE hDevice, UINT VertexCount,
                                 UINT StartVertexLocation);
typedef void (*PFND3D10DDI_DRAWINDEXED)(D3D10DDI_HDEVICE hDevice, UINT IndexCount,
                                        UINT StartIndexLocation, INT BaseVertexLocation);
typedef void (*PFND3D10DDI_DRAWINSTANCED)(D3D10DDI_HDEVICE hDevice, UINT VertexCountPerInstance,
                                          UINT InstanceCount, UINT StartVertexLocation,
                                          UINT StartInstanceLocation);
typedef void (*PFND3D10DDI_DRAWINDEXEDINSTANCED)(D3D10DDI_HDEVICE hDevice,
                                                 UINT IndexCountPerInstance, UINT InstanceCount,
                                                 UINT StartIndexLocation, INT BaseVertexLocation,
                                                 UINT StartInstanceLocation);
typedef void (*PFND3D10DDI_DRAWAUTO)(D3D10DDI_HDEVICE hDevice);

typedef void (*PFND3D10DDI_IA_SETTOPOLOGY)(D3D10DDI_HDEVICE hDevice,
                                           D3D10_DDI_PRIMITIVE_TOPOLOGY PrimitiveTopology);
typedef void (*PFND3D10DDI_IA_SETVERTEXBUFFERS)(D3D10DDI_HDEVICE hDevice, UINT StartSlot,
                                                UINT NumBuffers,
                                                WEFT_OPTIONAL WEFT_COUNT(NumBuffers)
                                                   const D3D10DDI_HRESOURCE *phBuffers,
                                                WEFT_COUNT(NumBuffers) const UINT *pStrides,
                                                WEFT_COUNT(NumBuffers) const UINT *pOffsets);
typedef void (*PFND3D10DDI_IA_SETINDEXBUFFER)(D3D10DDI_HDEVICE hDevice,
                                              WEFT_OPTIONAL D3D10DDI_HRESOURCE hBuffer,
                                              DXGI_FORMAT Format, UINT Offset);
typedef void (*PFND3D10DDI_SETINPUTLAYOUT)(D3D10DDI_HDEVICE hDevice,
                                           WEFT_OPTIONAL D3D10DDI_HELEMENTLAYOUT hInputLayout);

typedef void (*PFND3D10DDI_SETSHADER)(D3D10DDI_HDEVICE hDevice,
                                      WEFT_OPTIONAL D3D10DDI_HSHADER hShader);
typedef void (*PFND3D10DDI_SETCONSTANTBUFFERS)(D3D10DDI_HDEVICE hDevice, UINT StartSlot,
                                               UINT NumBuffers,
                                               WEFT_OPTIONAL WEFT_COUNT(NumBuffers)
                                                  const D3D10DDI_HRESOURCE *phBuffers);
typedef void (*PFND3D10DDI_SETSHADERRESOURCES)(
   D3D10DDI_HDEVICE hDevice, UINT StartSlot, UINT NumViews,
   WEFT_OPTIONAL WEFT_COUNT(NumViews) const D3D10DDI_HSHADERRESOURCEVIEW *phShaderResourceViews);
typedef void (*PFND3D10DDI_SETSAMPLERS)(D3D10DDI_HDEVICE hDevice, UINT StartSlot, UINT NumSamplers,
                                        WEFT_OPTIONAL WEFT_COUNT(NumSamplers)
                                           const D3D10DDI_HSAMPLER *phSamplers);
typedef void (*PFND3D10DDI_SETTEXTFILTERSIZE)(D3D10DDI_HDEVICE hDevice, UINT Width, UINT Height);
typedef void (*PFND3D10DDI_SO_SETTARGETS)(D3D10DDI_HDEVICE hDevice, UINT NumBuffers,
                                          UINT ClearTargets,
                                          WEFT_OPTIONAL WEFT_COUNT(NumBuffers)
                                             const D3D10DDI_HRESOURCE *phBuffers,
                                          WEFT_COUNT(NumBuffers) const UINT *pOffsets);

typedef void (*PFND3D10DDI_SETRASTERIZERSTATE)(D3D10DDI_HDEVICE hDevice,
                                               WEFT_OPTIONAL D3D10DDI_HRASTERIZERSTATE hState);
typedef void (*PFND3D10DDI_SETVIEWPORTS)(D3D10DDI_HDEVICE hDevice, UINT NumViewports,
                                         UINT ClearViewports,
                                         WEFT_COUNT(NumViewports)
                                            const D3D10_DDI_VIEWPORT *pViewports);
typedef void (*PFND3D10DDI_SETSCISSORRECTS)(D3D10DDI_HDEVICE hDevice, UINT NumRects,
                                            UINT ClearRects,
                                            WEFT_COUNT(NumRects) const D3D10_DDI_RECT *pRects);
typedef void (*PFND3D10DDI_SETRENDERTARGETS)(
   D3D10DDI_HDEVICE hDevice,
   WEFT_OPTIONAL WEFT_COUNT(NumViews) const D3D10DDI_HRENDERTARGETVIEW *phRenderTargetView,
   UINT NumViews, UINT ClearSlots, WEFT_OPTIONAL D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView);
typedef void (*PFND3D10DDI_SETBLENDSTATE)(D3D10DDI_HDEVICE hDevice,
                                          WEFT_OPTIONAL D3D10DDI_HBLENDSTATE hState,
                                          WEFT_OPTIONAL WEFT_COUNT(4) const FLOAT *pBlendFactor,
                                          UINT SampleMask);
typedef void (*PFND3D10DDI_SETDEPTHSTENCILSTATE)(D3D10DDI_HDEVICE hDevice,
                                                 WEFT_OPTIONAL D3D10DDI_HDEPTHSTENCILSTATE hState,
                                                 UINT StencilRef);
typedef void (*PFND3D10DDI_CLEARRENDERTARGETVIEW)(D3D10DDI_HDEVICE hDevice,
                                                  D3D10DDI_HRENDERTARGETVIEW hRenderTargetView,
                                                  WEFT_COUNT(4) FLOAT *pColorRGBA);
typedef void (*PFND3D10DDI_CLEARDEPTHSTENCILVIEW)(D3D10DDI_HDEVICE hDevice,
                                                  D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView,
                                                  WEFT_FLAGS(D3D10_DDI_CLEAR_FLAG) UINT Flags,
                                                  FLOAT Depth, UINT8 Stencil);

typedef void (*PFND3D10DDI_RESOURCEMAP)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hResource,
                                        UINT Subresource, D3D10_DDI_MAP DDIMap,
                                        WEFT_FLAGS(D3D10_DDI_MAP_FLAG) UINT Flags,
                                        WEFT_OUT D3D10DDI_MAPPED_SUBRESOURCE *pMappedSubResource);
typedef void (*PFND3D10DDI_RESOURCEUNMAP)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hResource,
                                          UINT Subresource);
typedef BOOL (*PFND3D10DDI_RESOURCEISSTAGINGBUSY)(D3D10DDI_HDEVICE hDevice,
                                                  D3D10DDI_HRESOURCE hResource);
typedef void (*PFND3D10DDI_RESOURCEUPDATESUBRESOURCEUP)(
   D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hDstResource, UINT DstSubresource,
   WEFT_OPTIONAL const D3D10_DDI_BOX *pDstBox, WEFT_MEMORY(d3d10_update) const void *pSysMemUP,
   UINT RowPitch, UINT DepthPitch);
typedef void (*PFND3D10DDI_RESOURCECOPY)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hDstResource,
                                         D3D10DDI_HRESOURCE hSrcResource);
typedef void (*PFND3D10DDI_RESOURCECOPYREGION)(D3D10DDI_HDEVICE hDevice,
                                               D3D10DDI_HRESOURCE hDstResource, UINT DstSubresource,
                                               UINT DstX, UINT DstY, UINT DstZ,
                                               D3D10DDI_HRESOURCE hSrcResource, UINT SrcSubresource,
                                               WEFT_OPTIONAL const D3D10_DDI_BOX *pSrcBox);
typedef void (*PFND3D10DDI_RESOURCERESOLVESUBRESOURCE)(
   D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hDstResource, UINT DstSubresource,
   D3D10DDI_HRESOURCE hSrcResource, UINT SrcSubresource, DXGI_FORMAT ResolveFormat);
typedef void (*PFND3D10DDI_GENMIPS)(D3D10DDI_HDEVICE hDevice,
                                    D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView);
typedef void (*PFND3D10DDI_RESOURCEREADAFTERWRITEHAZARD)(D3D10DDI_HDEVICE hDevice,
                                                         D3D10DDI_HRESOURCE hResource);
typedef void (*PFND3D10DDI_SHADERRESOURCEVIEWREADAFTERWRITEHAZARD)(
   D3D10DDI_HDEVICE hDevice, D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView,
   D3D10DDI_HRESOURCE hResource);

typedef void (*PFND3D10DDI_QUERYBEGIN)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HQUERY hQuery);
typedef void (*PFND3D10DDI_QUERYEND)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HQUERY hQuery);
typedef void (*PFND3D10DDI_QUERYGETDATA)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HQUERY hQuery,
                                         WEFT_OUT WEFT_OPTIONAL WEFT_COUNT(DataSize) void *pData,
                                         UINT DataSize,
                                         WEFT_FLAGS(D3D10_DDI_GET_DATA_FLAG) UINT Flags);
typedef void (*PFND3D10DDI_SETPREDICATION)(D3D10DDI_HDEVICE hDevice,
                                           WEFT_OPTIONAL D3D10DDI_HQUERY hQuery,
                                           BOOL PredicateValue);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATERESOURCESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATERESOURCE *pCreateResource);
typedef void (*PFND3D10DDI_CREATERESOURCE)(D3D10DDI_HDEVICE hDevice,
                                           const D3D10DDIARG_CREATERESOURCE *pCreateResource,
                                           WEFT_CREATES(pfnCalcPrivateResourceSize)
                                              D3D10DDI_HRESOURCE hResource,
                                           D3D10DDI_HRTRESOURCE hRTResource);
typedef void (*PFND3D10DDI_DESTROYRESOURCE)(D3D10DDI_HDEVICE hDevice,
                                            WEFT_DESTROYS D3D10DDI_HRESOURCE hResource);
typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEOPENEDRESOURCESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_OPENRESOURCE *pOpenResource);
typedef void (*PFND3D10DDI_OPENRESOURCE)(D3D10DDI_HDEVICE hDevice,
                                         const D3D10DDIARG_OPENRESOURCE *pOpenResource,
                                         WEFT_CREATES(pfnCalcPrivateOpenedResourceSize)
                                            D3D10DDI_HRESOURCE hResource,
                                         D3D10DDI_HRTRESOURCE hRTResource);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATESHADERRESOURCEVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView);
typedef void (*PFND3D10DDI_CREATESHADERRESOURCEVIEW)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView,
   WEFT_CREATES(pfnCalcPrivateShaderResourceViewSize)
      D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView,
   D3D10DDI_HRTSHADERRESOURCEVIEW hRTShaderResourceView);
typedef void (*PFND3D10DDI_DESTROYSHADERRESOURCEVIEW)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATERENDERTARGETVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATERENDERTARGETVIEW *pCreateRenderTargetView);
typedef void (*PFND3D10DDI_CREATERENDERTARGETVIEW)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATERENDERTARGETVIEW *pCreateRenderTargetView,
   WEFT_CREATES(pfnCalcPrivateRenderTargetViewSize) D3D10DDI_HRENDERTARGETVIEW hRenderTargetView,
   D3D10DDI_HRTRENDERTARGETVIEW hRTRenderTargetView);
typedef void (*PFND3D10DDI_DESTROYRENDERTARGETVIEW)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HRENDERTARGETVIEW hRenderTargetView);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEDEPTHSTENCILVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATEDEPTHSTENCILVIEW *pCreateDepthStencilView);
typedef void (*PFND3D10DDI_CREATEDEPTHSTENCILVIEW)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATEDEPTHSTENCILVIEW *pCreateDepthStencilView,
   WEFT_CREATES(pfnCalcPrivateDepthStencilViewSize) D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView,
   D3D10DDI_HRTDEPTHSTENCILVIEW hRTDepthStencilView);
typedef void (*PFND3D10DDI_DESTROYDEPTHSTENCILVIEW)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEELEMENTLAYOUTSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATEELEMENTLAYOUT *pCreateElementLayout);
typedef void (*PFND3D10DDI_CREATEELEMENTLAYOUT)(
   D3D10DDI_HDEVICE hDevice, const D3D10DDIARG_CREATEELEMENTLAYOUT *pCreateElementLayout,
   WEFT_CREATES(pfnCalcPrivateElementLayoutSize) D3D10DDI_HELEMENTLAYOUT hElementLayout,
   D3D10DDI_HRTELEMENTLAYOUT hRTElementLayout);
typedef void (*PFND3D10DDI_DESTROYELEMENTLAYOUT)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HELEMENTLAYOUT hElementLayout);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEQUERYSIZE)(D3D10DDI_HDEVICE hDevice,
                                                   const D3D10DDIARG_CREATEQUERY *pCreateQuery);
typedef void (*PFND3D10DDI_CREATEQUERY)(D3D10DDI_HDEVICE hDevice,
                                        const D3D10DDIARG_CREATEQUERY *pCreateQuery,
                                        WEFT_CREATES(pfnCalcPrivateQuerySize)
                                           D3D10DDI_HQUERY hQuery,
                                        D3D10DDI_HRTQUERY hRTQuery);
typedef void (*PFND3D10DDI_DESTROYQUERY)(D3D10DDI_HDEVICE hDevice,
                                         WEFT_DESTROYS D3D10DDI_HQUERY hQuery);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEBLENDSTATESIZE)(D3D10DDI_HDEVICE hDevice,
                                                        const D3D10_DDI_BLEND_DESC *pBlendDesc);
typedef void (*PFND3D10DDI_CREATEBLENDSTATE)(D3D10DDI_HDEVICE hDevice,
                                             const D3D10_DDI_BLEND_DESC *pBlendDesc,
                                             WEFT_CREATES(pfnCalcPrivateBlendStateSize)
                                                D3D10DDI_HBLENDSTATE hBlendState,
                                             D3D10DDI_HRTBLENDSTATE hRTBlendState);
typedef void (*PFND3D10DDI_DESTROYBLENDSTATE)(D3D10DDI_HDEVICE hDevice,
                                              WEFT_DESTROYS D3D10DDI_HBLENDSTATE hBlendState);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEDEPTHSTENCILSTATESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10_DDI_DEPTH_STENCIL_DESC *pDepthStencilDesc);
typedef void (*PFND3D10DDI_CREATEDEPTHSTENCILSTATE)(
   D3D10DDI_HDEVICE hDevice, const D3D10_DDI_DEPTH_STENCIL_DESC *pDepthStencilDesc,
   WEFT_CREATES(pfnCalcPrivateDepthStencilStateSize) D3D10DDI_HDEPTHSTENCILSTATE hDepthStencilState,
   D3D10DDI_HRTDEPTHSTENCILSTATE hRTDepthStencilState);
typedef void (*PFND3D10DDI_DESTROYDEPTHSTENCILSTATE)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HDEPTHSTENCILSTATE hDepthStencilState);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATERASTERIZERSTATESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D10_DDI_RASTERIZER_DESC *pRasterizerDesc);
typedef void (*PFND3D10DDI_CREATERASTERIZERSTATE)(D3D10DDI_HDEVICE hDevice,
                                                  const D3D10_DDI_RASTERIZER_DESC *pRasterizerDesc,
                                                  WEFT_CREATES(pfnCalcPrivateRasterizerStateSize)
                                                     D3D10DDI_HRASTERIZERSTATE hRasterizerState,
                                                  D3D10DDI_HRTRASTERIZERSTATE hRTRasterizerState);
typedef void (*PFND3D10DDI_DESTROYRASTERIZERSTATE)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D10DDI_HRASTERIZERSTATE hRasterizerState);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATESAMPLERSIZE)(D3D10DDI_HDEVICE hDevice,
                                                     const D3D10_DDI_SAMPLER_DESC *pSamplerDesc);
typedef void (*PFND3D10DDI_CREATESAMPLER)(D3D10DDI_HDEVICE hDevice,
                                          const D3D10_DDI_SAMPLER_DESC *pSamplerDesc,
                                          WEFT_CREATES(pfnCalcPrivateSamplerSize)
                                             D3D10DDI_HSAMPLER hSampler,
                                          D3D10DDI_HRTSAMPLER hRTSampler);
typedef void (*PFND3D10DDI_DESTROYSAMPLER)(D3D10DDI_HDEVICE hDevice,
                                           WEFT_DESTROYS D3D10DDI_HSAMPLER hSampler);

typedef SIZE_T (*PFND3D10DDI_CALCPRIVATESHADERSIZE)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D10DDI_CREATEVERTEXSHADER)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_CREATES(pfnCalcPrivateShaderSize) D3D10DDI_HSHADER hShader, D3D10DDI_HRTSHADER hRTShader,
   WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef PFND3D10DDI_CREATEVERTEXSHADER PFND3D10DDI_CREATEGEOMETRYSHADER;
typedef PFND3D10DDI_CREATEVERTEXSHADER PFND3D10DDI_CREATEPIXELSHADER;
typedef SIZE_T (*PFND3D10DDI_CALCPRIVATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D10DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_CREATES(pfnCalcPrivateGeometryShaderWithStreamOutput) D3D10DDI_HSHADER hShader,
   D3D10DDI_HRTSHADER hRTShader, WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D10DDI_DESTROYSHADER)(D3D10DDI_HDEVICE hDevice,
                                          WEFT_DESTROYS D3D10DDI_HSHADER hShader);

typedef void (*PFND3D10DDI_CHECKFORMATSUPPORT)(D3D10DDI_HDEVICE hDevice, DXGI_FORMAT Format,
                                               WEFT_OUT WEFT_FLAGS(D3D10_DDI_FORMAT_SUPPORT)
                                                  UINT *pFormatCaps);
typedef void (*PFND3D10DDI_CHECKMULTISAMPLEQUALITYLEVELS)(D3D10DDI_HDEVICE hDevice,
                                                          DXGI_FORMAT Format, UINT SampleCount,
                                                          WEFT_OUT UINT *pNumQualityLevels);
typedef void (*PFND3D10DDI_CHECKCOUNTERINFO)(D3D10DDI_HDEVICE hDevice,
                                             WEFT_OUT D3D10DDI_COUNTER_INFO *pCounterInfo);
typedef void (*PFND3D10DDI_CHECKCOUNTER)(D3D10DDI_HDEVICE hDevice, D3D10DDI_QUERY Query,
                                         WEFT_OUT D3D10DDI_COUNTER_TYPE *pCounterType,
                                         WEFT_OUT UINT *pActiveCounters, WEFT_OPAQUE CHAR *pName,
                                         WEFT_INOUT WEFT_OPTIONAL UINT *pNameLength,
                                         WEFT_OPAQUE CHAR *pUnits,
                                         WEFT_INOUT WEFT_OPTIONAL UINT *pUnitsLength,
                                         WEFT_OPAQUE CHAR *pDescription,
                                         WEFT_INOUT WEFT_OPTIONAL UINT *pDescriptionLength);

typedef void (*PFND3D10DDI_FLUSH)(D3D10DDI_HDEVICE hDevice);
typedef void (*PFND3D10DDI_RELOCATEDEVICEFUNCS)(
   D3D10DDI_HDEVICE hDevice, WEFT_OPAQUE struct D3D10DDI_DEVICEFUNCS *pDeviceFunctions);
typedef void (*PFND3D10DDI_DESTROYDEVICE)(WEFT_DESTROYS D3D10DDI_HDEVICE hDevice);

typedef struct D3D10DDI_DEVICEFUNCS {
   PFND3D10DDI_RESOURCEUPDATESUBRESOURCEUP pfnDefaultConstantBufferUpdateSubresourceUP;
   PFND3D10DDI_SETCONSTANTBUFFERS pfnVsSetConstantBuffers;
   PFND3D10DDI_SETSHADERRESOURCES pfnPsSetShaderResources;
   PFND3D10DDI_SETSHADER pfnPsSetShader;
   PFND3D10DDI_SETSAMPLERS pfnPsSetSamplers;
   PFND3D10DDI_SETSHADER pfnVsSetShader;
   PFND3D10DDI_DRAWINDEXED pfnDrawIndexed;
   PFND3D10DDI_DRAW pfnDraw;
   PFND3D10DDI_RESOURCEMAP pfnDynamicIABufferMapNoOverwrite;
   PFND3D10DDI_RESOURCEUNMAP pfnDynamicIABufferUnmap;
   PFND3D10DDI_RESOURCEMAP pfnDynamicConstantBufferMapDiscard;
   PFND3D10DDI_RESOURCEMAP pfnDynamicIABufferMapDiscard;
   PFND3D10DDI_RESOURCEUNMAP pfnDynamicConstantBufferUnmap;
   PFND3D10DDI_SETCONSTANTBUFFERS pfnPsSetConstantBuffers;
   PFND3D10DDI_SETINPUTLAYOUT pfnIaSetInputLayout;
   PFND3D10DDI_IA_SETVERTEXBUFFERS pfnIaSetVertexBuffers;
   PFND3D10DDI_IA_SETINDEXBUFFER pfnIaSetIndexBuffer;
   PFND3D10DDI_DRAWINDEXEDINSTANCED pfnDrawIndexedInstanced;
   PFND3D10DDI_DRAWINSTANCED pfnDrawInstanced;
   PFND3D10DDI_RESOURCEMAP pfnDynamicResourceMapDiscard;
   PFND3D10DDI_RESOURCEUNMAP pfnDynamicResourceUnmap;
   PFND3D10DDI_SETCONSTANTBUFFERS pfnGsSetConstantBuffers;
   PFND3D10DDI_SETSHADER pfnGsSetShader;
   PFND3D10DDI_IA_SETTOPOLOGY pfnIaSetTopology;
   PFND3D10DDI_RESOURCEMAP pfnStagingResourceMap;
   PFND3D10DDI_RESOURCEUNMAP pfnStagingResourceUnmap;
   PFND3D10DDI_SETSHADERRESOURCES pfnVsSetShaderResources;
   PFND3D10DDI_SETSAMPLERS pfnVsSetSamplers;
   PFND3D10DDI_SETSHADERRESOURCES pfnGsSetShaderResources;
   PFND3D10DDI_SETSAMPLERS pfnGsSetSamplers;
   PFND3D10DDI_SETRENDERTARGETS pfnSetRenderTargets;
   PFND3D10DDI_SHADERRESOURCEVIEWREADAFTERWRITEHAZARD pfnShaderResourceViewReadAfterWriteHazard;
   PFND3D10DDI_RESOURCEREADAFTERWRITEHAZARD pfnResourceReadAfterWriteHazard;
   PFND3D10DDI_SETBLENDSTATE pfnSetBlendState;
   PFND3D10DDI_SETDEPTHSTENCILSTATE pfnSetDepthStencilState;
   PFND3D10DDI_SETRASTERIZERSTATE pfnSetRasterizerState;
   PFND3D10DDI_QUERYEND pfnQueryEnd;
   PFND3D10DDI_QUERYBEGIN pfnQueryBegin;
   PFND3D10DDI_RESOURCECOPYREGION pfnResourceCopyRegion;
   PFND3D10DDI_RESOURCEUPDATESUBRESOURCEUP pfnResourceUpdateSubresourceUP;
   PFND3D10DDI_SO_SETTARGETS pfnSoSetTargets;
   PFND3D10DDI_DRAWAUTO pfnDrawAuto;
   PFND3D10DDI_SETVIEWPORTS pfnSetViewports;
   PFND3D10DDI_SETSCISSORRECTS pfnSetScissorRects;
   PFND3D10DDI_CLEARRENDERTARGETVIEW pfnClearRenderTargetView;
   PFND3D10DDI_CLEARDEPTHSTENCILVIEW pfnClearDepthStencilView;
   PFND3D10DDI_SETPREDICATION pfnSetPredication;
   PFND3D10DDI_QUERYGETDATA pfnQueryGetData;
   PFND3D10DDI_FLUSH pfnFlush;
   PFND3D10DDI_GENMIPS pfnGenMips;
   PFND3D10DDI_RESOURCECOPY pfnResourceCopy;
   PFND3D10DDI_RESOURCERESOLVESUBRESOURCE pfnResourceResolveSubresource;
   PFND3D10DDI_RESOURCEMAP pfnResourceMap;
   PFND3D10DDI_RESOURCEUNMAP pfnResourceUnmap;
   PFND3D10DDI_RESOURCEISSTAGINGBUSY pfnResourceIsStagingBusy;
   PFND3D10DDI_RELOCATEDEVICEFUNCS pfnRelocateDeviceFuncs;
   PFND3D10DDI_CALCPRIVATERESOURCESIZE pfnCalcPrivateResourceSize;
   PFND3D10DDI_CALCPRIVATEOPENEDRESOURCESIZE pfnCalcPrivateOpenedResourceSize;
   PFND3D10DDI_CREATERESOURCE pfnCreateResource;
   PFND3D10DDI_OPENRESOURCE pfnOpenResource;
   PFND3D10DDI_DESTROYRESOURCE pfnDestroyResource;
   PFND3D10DDI_CALCPRIVATESHADERRESOURCEVIEWSIZE pfnCalcPrivateShaderResourceViewSize;
   PFND3D10DDI_CREATESHADERRESOURCEVIEW pfnCreateShaderResourceView;
   PFND3D10DDI_DESTROYSHADERRESOURCEVIEW pfnDestroyShaderResourceView;
   PFND3D10DDI_CALCPRIVATERENDERTARGETVIEWSIZE pfnCalcPrivateRenderTargetViewSize;
   PFND3D10DDI_CREATERENDERTARGETVIEW pfnCreateRenderTargetView;
   PFND3D10DDI_DESTROYRENDERTARGETVIEW pfnDestroyRenderTargetView;
   PFND3D10DDI_CALCPRIVATEDEPTHSTENCILVIEWSIZE pfnCalcPrivateDepthStencilViewSize;
   PFND3D10DDI_CREATEDEPTHSTENCILVIEW pfnCreateDepthStencilView;
   PFND3D10DDI_DESTROYDEPTHSTENCILVIEW pfnDestroyDepthStencilView;
   PFND3D10DDI_CALCPRIVATEELEMENTLAYOUTSIZE pfnCalcPrivateElementLayoutSize;
   PFND3D10DDI_CREATEELEMENTLAYOUT pfnCreateElementLayout;
   PFND3D10DDI_DESTROYELEMENTLAYOUT pfnDestroyElementLayout;
   PFND3D10DDI_CALCPRIVATEBLENDSTATESIZE pfnCalcPrivateBlendStateSize;
   PFND3D10DDI_CREATEBLENDSTATE pfnCreateBlendState;
   PFND3D10DDI_DESTROYBLENDSTATE pfnDestroyBlendState;
   PFND3D10DDI_CALCPRIVATEDEPTHSTENCILSTATESIZE pfnCalcPrivateDepthStencilStateSize;
   PFND3D10DDI_CREATEDEPTHSTENCILSTATE pfnCreateDepthStencilState;
   PFND3D10DDI_DESTROYDEPTHSTENCILSTATE pfnDestroyDepthStencilState;
   PFND3D10DDI_CALCPRIVATERASTERIZERSTATESIZE pfnCalcPrivateRasterizerStateSize;
   PFND3D10DDI_CREATERASTERIZERSTATE pfnCreateRasterizerState;
   PFND3D10DDI_DESTROYRASTERIZERSTATE pfnDestroyRasterizerState;
   PFND3D10DDI_CALCPRIVATESHADERSIZE pfnCalcPrivateShaderSize;
   PFND3D10DDI_CREATEVERTEXSHADER pfnCreateVertexShader;
   PFND3D10DDI_CREATEGEOMETRYSHADER pfnCreateGeometryShader;
   PFND3D10DDI_CREATEPIXELSHADER pfnCreatePixelShader;
   PFND3D10DDI_CALCPRIVATEGEOMETRYSHADERWITHSTREAMOUTPUT
   pfnCalcPrivateGeometryShaderWithStreamOutput;
   PFND3D10DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT pfnCreateGeometryShaderWithStreamOutput;
   PFND3D10DDI_DESTROYSHADER pfnDestroyShader;
   PFND3D10DDI_CALCPRIVATESAMPLERSIZE pfnCalcPrivateSamplerSize;
   PFND3D10DDI_CREATESAMPLER pfnCreateSampler;
   PFND3D10DDI_DESTROYSAMPLER pfnDestroySampler;
   PFND3D10DDI_CALCPRIVATEQUERYSIZE pfnCalcPrivateQuerySize;
   PFND3D10DDI_CREATEQUERY pfnCreateQuery;
   PFND3D10DDI_DESTROYQUERY pfnDestroyQuery;
   PFND3D10DDI_CHECKFORMATSUPPORT pfnCheckFormatSupport;
   PFND3D10DDI_CHECKMULTISAMPLEQUALITYLEVELS pfnCheckMultisampleQualityLevels;
   PFND3D10DDI_CHECKCOUNTERINFO pfnCheckCounterInfo;
   PFND3D10DDI_CHECKCOUNTER pfnCheckCounter;
   PFND3D10DDI_DESTROYDEVICE pfnDestroyDevice;
   PFND3D10DDI_SETTEXTFILTERSIZE pfnSetTextFilterSize;
} D3D10DDI_DEVICEFUNCS;
