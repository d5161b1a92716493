/* SPDX-License-Identifier: MIT */

/* Part of d3d11umddi.h: the calls that later versions add or change. */

#pragma once

#include "d3d11ddi_types.h"

struct D3D10_1DDI_DEVICEFUNCS;
struct D3D11DDI_DEVICEFUNCS;
struct D3D11_1DDI_DEVICEFUNCS;
struct D3DWDDM1_3DDI_DEVICEFUNCS;

typedef SIZE_T (*PFND3D10_1DDI_CALCPRIVATESHADERRESOURCEVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice,
   const D3D10_1DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView);
typedef void (*PFND3D10_1DDI_CREATESHADERRESOURCEVIEW)(
   D3D10DDI_HDEVICE hDevice,
   const D3D10_1DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView,
   WEFT_CREATES(pfnCalcPrivateShaderResourceViewSize)
      D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView,
   D3D10DDI_HRTSHADERRESOURCEVIEW hRTShaderResourceView);

typedef SIZE_T (*PFND3D11DDI_CALCPRIVATESHADERRESOURCEVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D11DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView);
typedef void (*PFND3D11DDI_CREATESHADERRESOURCEVIEW)(
   D3D10DDI_HDEVICE hDevice, const D3D11DDIARG_CREATESHADERRESOURCEVIEW *pCreateShaderResourceView,
   WEFT_CREATES(pfnCalcPrivateShaderResourceViewSize)
      D3D10DDI_HSHADERRESOURCEVIEW hShaderResourceView,
   D3D10DDI_HRTSHADERRESOURCEVIEW hRTShaderResourceView);

typedef SIZE_T (*PFND3D10_1DDI_CALCPRIVATEBLENDSTATESIZE)(D3D10DDI_HDEVICE hDevice,
                                                          const D3D10_1_DDI_BLEND_DESC *pBlendDesc);
typedef void (*PFND3D10_1DDI_CREATEBLENDSTATE)(D3D10DDI_HDEVICE hDevice,
                                               const D3D10_1_DDI_BLEND_DESC *pBlendDesc,
                                               WEFT_CREATES(pfnCalcPrivateBlendStateSize)
                                                  D3D10DDI_HBLENDSTATE hBlendState,
                                               D3D10DDI_HRTBLENDSTATE hRTBlendState);

typedef SIZE_T (*PFND3D11_1DDI_CALCPRIVATEBLENDSTATESIZE)(D3D10DDI_HDEVICE hDevice,
                                                          const D3D11_1_DDI_BLEND_DESC *pBlendDesc);
typedef void (*PFND3D11_1DDI_CREATEBLENDSTATE)(D3D10DDI_HDEVICE hDevice,
                                               const D3D11_1_DDI_BLEND_DESC *pBlendDesc,
                                               WEFT_CREATES(pfnCalcPrivateBlendStateSize)
                                                  D3D10DDI_HBLENDSTATE hBlendState,
                                               D3D10DDI_HRTBLENDSTATE hRTBlendState);

typedef SIZE_T (*PFND3D11DDI_CALCPRIVATERESOURCESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D11DDIARG_CREATERESOURCE *pCreateResource);
typedef void (*PFND3D11DDI_CREATERESOURCE)(D3D10DDI_HDEVICE hDevice,
                                           const D3D11DDIARG_CREATERESOURCE *pCreateResource,
                                           WEFT_CREATES(pfnCalcPrivateResourceSize)
                                              D3D10DDI_HRESOURCE hResource,
                                           D3D10DDI_HRTRESOURCE hRTResource);

typedef SIZE_T (*PFND3D11DDI_CALCPRIVATEDEPTHSTENCILVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D11DDIARG_CREATEDEPTHSTENCILVIEW *pCreateDepthStencilView);
typedef void (*PFND3D11DDI_CREATEDEPTHSTENCILVIEW)(
   D3D10DDI_HDEVICE hDevice, const D3D11DDIARG_CREATEDEPTHSTENCILVIEW *pCreateDepthStencilView,
   WEFT_CREATES(pfnCalcPrivateDepthStencilViewSize) D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView,
   D3D10DDI_HRTDEPTHSTENCILVIEW hRTDepthStencilView);

typedef SIZE_T (*PFND3D11_1DDI_CALCPRIVATERASTERIZERSTATESIZE)(
   D3D10DDI_HDEVICE hDevice, const D3D11_1_DDI_RASTERIZER_DESC *pRasterizerDesc);
typedef void (*PFND3D11_1DDI_CREATERASTERIZERSTATE)(
   D3D10DDI_HDEVICE hDevice, const D3D11_1_DDI_RASTERIZER_DESC *pRasterizerDesc,
   WEFT_CREATES(pfnCalcPrivateRasterizerStateSize) D3D10DDI_HRASTERIZERSTATE hRasterizerState,
   D3D10DDI_HRTRASTERIZERSTATE hRTRasterizerState);

typedef SIZE_T (*PFND3D11DDI_CALCPRIVATEUNORDEREDACCESSVIEWSIZE)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW *pCreateUnorderedAccessView);
typedef void (*PFND3D11DDI_CREATEUNORDEREDACCESSVIEW)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEUNORDEREDACCESSVIEW *pCreateUnorderedAccessView,
   WEFT_CREATES(pfnCalcPrivateUnorderedAccessViewSize)
      D3D11DDI_HUNORDEREDACCESSVIEW hUnorderedAccessView,
   D3D11DDI_HRTUNORDEREDACCESSVIEW hRTUnorderedAccessView);

typedef void (*PFND3D11DDI_DESTROYUNORDEREDACCESSVIEW)(
   D3D10DDI_HDEVICE hDevice, WEFT_DESTROYS D3D11DDI_HUNORDEREDACCESSVIEW hUnorderedAccessView);
typedef void (*PFND3D11DDI_CLEARUNORDEREDACCESSVIEWUINT)(
   D3D10DDI_HDEVICE hDevice, D3D11DDI_HUNORDEREDACCESSVIEW hUnorderedAccessView,
   WEFT_COUNT(4) const UINT *pUints);
typedef void (*PFND3D11DDI_CLEARUNORDEREDACCESSVIEWFLOAT)(
   D3D10DDI_HDEVICE hDevice, D3D11DDI_HUNORDEREDACCESSVIEW hUnorderedAccessView,
   WEFT_COUNT(4) const FLOAT *pFloats);
typedef void (*PFND3D11DDI_COPYSTRUCTURECOUNT)(D3D10DDI_HDEVICE hDevice,
                                               D3D10DDI_HRESOURCE hDstBuffer,
                                               UINT DstAlignedByteOffset,
                                               D3D11DDI_HUNORDEREDACCESSVIEW hSrcView);

typedef SIZE_T (*PFND3D11DDI_CALCPRIVATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D11DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_CREATES(pfnCalcPrivateGeometryShaderWithStreamOutput) D3D10DDI_HSHADER hShader,
   D3D10DDI_HRTSHADER hRTShader, WEFT_OPTIONAL const D3D10DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef SIZE_T (*PFND3D11DDI_CALCPRIVATETESSELLATIONSHADERSIZE)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_OPTIONAL const D3D11DDIARG_TESSELLATION_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D11DDI_CREATEHULLSHADER)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_CREATES(pfnCalcPrivateTessellationShaderSize) D3D10DDI_HSHADER hShader,
   D3D10DDI_HRTSHADER hRTShader,
   WEFT_OPTIONAL const D3D11DDIARG_TESSELLATION_IO_SIGNATURES *pSignatures);
typedef PFND3D11DDI_CREATEHULLSHADER PFND3D11DDI_CREATEDOMAINSHADER;

typedef SIZE_T (*PFND3D11_1DDI_CALCPRIVATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_OPTIONAL const D3D11_1DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D11_1DDI_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT)(
   D3D10DDI_HDEVICE hDevice,
   const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *pCreateGeometryShaderWithStreamOutput,
   WEFT_CREATES(pfnCalcPrivateGeometryShaderWithStreamOutput) D3D10DDI_HSHADER hShader,
   D3D10DDI_HRTSHADER hRTShader,
   WEFT_OPTIONAL const D3D11_1DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef SIZE_T (*PFND3D11_1DDI_CALCPRIVATETESSELLATIONSHADERSIZE)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_OPTIONAL const D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D11_1DDI_CREATEHULLSHADER)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_CREATES(pfnCalcPrivateTessellationShaderSize) D3D10DDI_HSHADER hShader,
   D3D10DDI_HRTSHADER hRTShader,
   WEFT_OPTIONAL const D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES *pSignatures);
typedef PFND3D11_1DDI_CREATEHULLSHADER PFND3D11_1DDI_CREATEDOMAINSHADER;

typedef SIZE_T (*PFND3D11_1DDI_CALCPRIVATESHADERSIZE)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_OPTIONAL const D3D11_1DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef void (*PFND3D11_1DDI_CREATEVERTEXSHADER)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_CREATES(pfnCalcPrivateShaderSize) D3D10DDI_HSHADER hShader, D3D10DDI_HRTSHADER hRTShader,
   WEFT_OPTIONAL const D3D11_1DDIARG_STAGE_IO_SIGNATURES *pSignatures);
typedef PFND3D11_1DDI_CREATEVERTEXSHADER PFND3D11_1DDI_CREATEGEOMETRYSHADER;
typedef PFND3D11_1DDI_CREATEVERTEXSHADER PFND3D11_1DDI_CREATEPIXELSHADER;
typedef void (*PFND3D11DDI_CREATECOMPUTESHADER)(
   D3D10DDI_HDEVICE hDevice, WEFT_SHADER(pShaderCode[1] * sizeof(UINT)) const UINT *pShaderCode,
   WEFT_CREATES(pfnCalcPrivateShaderSize) D3D10DDI_HSHADER hShader, D3D10DDI_HRTSHADER hRTShader);
typedef void (*PFND3D11_1DDI_ASSIGNDEBUGBINARY)(D3D10DDI_HDEVICE hDevice, D3D10DDI_HSHADER hShader,
                                                UINT uBinarySize,
                                                WEFT_COUNT(uBinarySize) const void *pBinary);

typedef void (*PFND3D11DDI_SETSHADER_WITH_IFACES)(D3D10DDI_HDEVICE hDevice,
                                                  WEFT_OPTIONAL D3D10DDI_HSHADER hShader,
                                                  UINT NumClassInstances,
                                                  WEFT_COUNT(NumClassInstances) const UINT *pIfaces,
                                                  WEFT_COUNT(NumClassInstances)
                                                     const D3D11DDIARG_POINTERDATA *pPointerData);
typedef void (*PFND3D11_1DDI_SETCONSTANTBUFFERS)(
   D3D10DDI_HDEVICE hDevice, UINT StartSlot, UINT NumBuffers,
   WEFT_OPTIONAL WEFT_COUNT(NumBuffers) const D3D10DDI_HRESOURCE *phBuffers,
   WEFT_OPTIONAL WEFT_COUNT(NumBuffers) const UINT *pFirstConstant,
   WEFT_OPTIONAL WEFT_COUNT(NumBuffers) const UINT *pNumConstants);
typedef void (*PFND3D11DDI_SETUNORDEREDACCESSVIEWS)(
   D3D10DDI_HDEVICE hDevice, UINT StartSlot, UINT NumViews,
   WEFT_OPTIONAL WEFT_COUNT(NumViews) const D3D11DDI_HUNORDEREDACCESSVIEW *phUnorderedAccessView,
   WEFT_OPTIONAL WEFT_COUNT(NumViews) const UINT *pUAVInitialCounts);

/* Element 0 of the two UAV arrays is slot UAVStartSlot, and every slot outside them is emptied. */
typedef void (*PFND3D11DDI_SETRENDERTARGETS)(
   D3D10DDI_HDEVICE hDevice,
   WEFT_OPTIONAL WEFT_COUNT(NumRTVs) const D3D10DDI_HRENDERTARGETVIEW *phRenderTargetView,
   UINT NumRTVs, UINT ClearSlots, WEFT_OPTIONAL D3D10DDI_HDEPTHSTENCILVIEW hDepthStencilView,
   WEFT_OPTIONAL WEFT_COUNT(NumUAVs) const D3D11DDI_HUNORDEREDACCESSVIEW *phUnorderedAccessView,
   WEFT_OPTIONAL WEFT_COUNT(NumUAVs) const UINT *pUAVInitialCounts, UINT UAVStartSlot, UINT NumUAVs,
   UINT UAVRangeStart, UINT UAVRangeSize);
typedef void (*PFND3D11DDI_SETRESOURCEMINLOD)(D3D10DDI_HDEVICE hDevice,
                                              D3D10DDI_HRESOURCE hResource, FLOAT MinLOD);

typedef void (*PFND3D11DDI_DRAWINSTANCEDINDIRECT)(D3D10DDI_HDEVICE hDevice,
                                                  D3D10DDI_HRESOURCE hBufferForArgs,
                                                  UINT AlignedByteOffsetForArgs);
typedef PFND3D11DDI_DRAWINSTANCEDINDIRECT PFND3D11DDI_DRAWINDEXEDINSTANCEDINDIRECT;
typedef PFND3D11DDI_DRAWINSTANCEDINDIRECT PFND3D11DDI_DISPATCHINDIRECT;
typedef void (*PFND3D11DDI_DISPATCH)(D3D10DDI_HDEVICE hDevice, UINT ThreadGroupCountX,
                                     UINT ThreadGroupCountY, UINT ThreadGroupCountZ);

typedef void (*PFND3D11_1DDI_RESOURCEUPDATESUBRESOURCEUP)(
   D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hDstResource, UINT DstSubresource,
   WEFT_OPTIONAL const D3D10_DDI_BOX *pDstBox, WEFT_MEMORY(d3d10_update) const void *pSysMemUP,
   UINT RowPitch, UINT DepthPitch, WEFT_FLAGS(D3D11_1_DDI_COPY_FLAGS) UINT CopyFlags);
typedef void (*PFND3D11_1DDI_RESOURCECOPYREGION)(
   D3D10DDI_HDEVICE hDevice, D3D10DDI_HRESOURCE hDstResource, UINT DstSubresource, UINT DstX,
   UINT DstY, UINT DstZ, D3D10DDI_HRESOURCE hSrcResource, UINT SrcSubresource,
   WEFT_OPTIONAL const D3D10_DDI_BOX *pSrcBox, WEFT_FLAGS(D3D11_1_DDI_COPY_FLAGS) UINT CopyFlags);
typedef BOOL (*PFND3D11_1DDI_FLUSH)(D3D10DDI_HDEVICE hDevice,
                                    WEFT_FLAGS(D3D11_1_DDI_FLUSH_FLAGS) UINT FlushFlags);

/* The pDrvPrivate of a handle, whose type the parameter before it gives. */
typedef WEFT_HANDLE(any) void *D3D11DDI_HANY;
typedef void (*PFND3D11_1DDI_DISCARD)(D3D10DDI_HDEVICE hDevice, D3D11DDI_HANDLETYPE HandleType,
                                      D3D11DDI_HANY hResourceOrView,
                                      WEFT_OPTIONAL WEFT_COUNT(NumRects)
                                         const D3D10_DDI_RECT *pRects,
                                      UINT NumRects);
typedef void (*PFND3D11_1DDI_CLEARVIEW)(D3D10DDI_HDEVICE hDevice, D3D11DDI_HANDLETYPE HandleType,
                                        D3D11DDI_HANY hView, WEFT_COUNT(4) const FLOAT *pColor,
                                        WEFT_OPTIONAL WEFT_COUNT(NumRects)
                                           const D3D10_DDI_RECT *pRects,
                                        UINT NumRects);

typedef void (*PFND3D11_1DDI_CHECKDIRECTFLIPSUPPORT)(D3D10DDI_HDEVICE hDevice,
                                                     D3D10DDI_HRESOURCE hResource1,
                                                     D3D10DDI_HRESOURCE hResource2,
                                                     UINT CheckDirectFlipFlags,
                                                     WEFT_OUT BOOL *pSupported);
typedef void (*PFND3DWDDM1_3DDI_CHECKMULTISAMPLEQUALITYLEVELS)(D3D10DDI_HDEVICE hDevice,
                                                               DXGI_FORMAT Format, UINT SampleCount,
                                                               UINT Flags,
                                                               WEFT_OUT UINT *pNumQualityLevels);

typedef void (*PFND3D10_1DDI_RELOCATEDEVICEFUNCS)(
   D3D10DDI_HDEVICE hDevice, WEFT_OPAQUE struct D3D10_1DDI_DEVICEFUNCS *pDeviceFunctions);
typedef void (*PFND3D11DDI_RELOCATEDEVICEFUNCS)(
   D3D10DDI_HDEVICE hDevice, WEFT_OPAQUE struct D3D11DDI_DEVICEFUNCS *pDeviceFunctions);
typedef void (*PFND3D11_1DDI_RELOCATEDEVICEFUNCS)(
   D3D10DDI_HDEVICE hDevice, WEFT_OPAQUE struct D3D11_1DDI_DEVICEFUNCS *pDeviceFunctions);
typedef void (*PFND3DWDDM1_3DDI_RELOCATEDEVICEFUNCS)(
   D3D10DDI_HDEVICE hDevice, WEFT_OPAQUE struct D3DWDDM1_3DDI_DEVICEFUNCS *pDeviceFunctions);

/*
 * Holds the place of an entry for command lists, markers, protected content or layouts of the
 * device's own. The caps offer none of them, so these are NULL.
 */
typedef void (*PFND3D11DDI_ABSENT)(D3D10DDI_HDEVICE hDevice);
