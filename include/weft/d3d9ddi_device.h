/* SPDX-License-Identifier: MIT */

/*
 * The calls into a Direct3D 9 device. Include d3dumddi.h instead.
 *
 * User memory is read at each draw, never later: Stride bytes for each vertex from VStart, or for
 * the NumVertices from BaseVertexIndex + MinIndex, and the indices that the primitives need.
 */

#pragma once

#include "d3d9ddi_resource.h"
#include "d3d9ddi_state.h"

typedef HRESULT (*PFND3DDDI_SETRENDERSTATE)(WEFT_HANDLE(device) HANDLE hDevice,
                                            const D3DDDIARG_RENDERSTATE *pData);
typedef HRESULT (*PFND3DDDI_UPDATEWINFO)(WEFT_HANDLE(device) HANDLE hDevice,
                                         const D3DDDIARG_WINFO *pData);
typedef HRESULT (*PFND3DDDI_VALIDATEDEVICE)(WEFT_HANDLE(device) HANDLE hDevice,
                                            D3DDDIARG_VALIDATETEXTURESTAGESTATE *pData);
typedef HRESULT (*PFND3DDDI_SETTEXTURESTAGESTATE)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_TEXTURESTAGESTATE *pData);
typedef HRESULT (*PFND3DDDI_SETTEXTURE)(WEFT_HANDLE(device) HANDLE hDevice, UINT Stage,
                                        WEFT_OPTIONAL WEFT_HANDLE(resource) HANDLE hTexture);
typedef HRESULT (*PFND3DDDI_SETPIXELSHADER)(WEFT_HANDLE(device) HANDLE hDevice,
                                            WEFT_OPTIONAL WEFT_HANDLE(pixel_shader)
                                               HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_SETPIXELSHADERCONST)(WEFT_HANDLE(device) HANDLE hDevice,
                                                 const D3DDDIARG_SETPIXELSHADERCONST *pData,
                                                 WEFT_COUNT(pData->Count * 4ull)
                                                    const FLOAT *pRegisters);
typedef HRESULT (*PFND3DDDI_SETSTREAMSOURCEUM)(WEFT_HANDLE(device) HANDLE hDevice,
                                               const D3DDDIARG_SETSTREAMSOURCEUM *pData,
                                               WEFT_OPTIONAL WEFT_MEMORY(d3d9_user_vertices)
                                                  const VOID *pUMBuffer);
typedef HRESULT (*PFND3DDDI_SETINDICES)(WEFT_HANDLE(device) HANDLE hDevice,
                                        const D3DDDIARG_SETINDICES *pData);
typedef HRESULT (*PFND3DDDI_SETINDICESUM)(WEFT_HANDLE(device) HANDLE hDevice, UINT IndexSize,
                                          WEFT_OPTIONAL WEFT_MEMORY(d3d9_user_indices)
                                             const VOID *pUMBuffer);
typedef HRESULT (*PFND3DDDI_DRAWPRIMITIVE)(WEFT_HANDLE(device) HANDLE hDevice,
                                           const D3DDDIARG_DRAWPRIMITIVE *pData,
                                           WEFT_OPTIONAL const UINT *pFlagBuffer);
typedef HRESULT (*PFND3DDDI_DRAWINDEXEDPRIMITIVE)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_DRAWINDEXEDPRIMITIVE *pData);
typedef HRESULT (*PFND3DDDI_DRAWRECTPATCH)(WEFT_HANDLE(device) HANDLE hDevice,
                                           const D3DDDIARG_DRAWRECTPATCH *pData,
                                           WEFT_OPTIONAL const D3DDDIRECTPATCH_INFO *pInfo,
                                           WEFT_OPTIONAL WEFT_COUNT(4) const FLOAT *pPatch);
typedef HRESULT (*PFND3DDDI_DRAWTRIPATCH)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_DRAWTRIPATCH *pData,
                                          WEFT_OPTIONAL const D3DDDITRIPATCH_INFO *pInfo,
                                          WEFT_OPTIONAL WEFT_COUNT(3) const FLOAT *pPatch);
typedef HRESULT (*PFND3DDDI_DRAWPRIMITIVE2)(WEFT_HANDLE(device) HANDLE hDevice,
                                            const D3DDDIARG_DRAWPRIMITIVE2 *pData);
typedef HRESULT (*PFND3DDDI_DRAWINDEXEDPRIMITIVE2)(WEFT_HANDLE(device) HANDLE hDevice,
                                                   const D3DDDIARG_DRAWINDEXEDPRIMITIVE2 *pData,
                                                   UINT dwIndicesSize,
                                                   WEFT_MEMORY(d3d9_draw_indices)
                                                      const VOID *pIndexBuffer,
                                                   WEFT_OPTIONAL const UINT *pFlagBuffer);
typedef HRESULT (*PFND3DDDI_VOLBLT)(WEFT_HANDLE(device) HANDLE hDevice,
                                    const D3DDDIARG_VOLUMEBLT *pData);
typedef HRESULT (*PFND3DDDI_BUFBLT)(WEFT_HANDLE(device) HANDLE hDevice,
                                    const D3DDDIARG_BUFFERBLT *pData);
typedef HRESULT (*PFND3DDDI_TEXBLT)(WEFT_HANDLE(device) HANDLE hDevice,
                                    const D3DDDIARG_TEXBLT *pData);
typedef HRESULT (*PFND3DDDI_STATESET)(WEFT_HANDLE(device) HANDLE hDevice,
                                      D3DDDIARG_STATESET *pData);
typedef HRESULT (*PFND3DDDI_SETPRIORITY)(WEFT_HANDLE(device) HANDLE hDevice,
                                         const D3DDDIARG_SETPRIORITY *pData);
typedef HRESULT (*PFND3DDDI_CLEAR)(WEFT_HANDLE(device) HANDLE hDevice, const D3DDDIARG_CLEAR *pData,
                                   UINT NumRect, WEFT_COUNT(NumRect) const RECT *pRect);
typedef HRESULT (*PFND3DDDI_UPDATEPALETTE)(WEFT_HANDLE(device) HANDLE hDevice,
                                           const D3DDDIARG_UPDATEPALETTE *pData,
                                           WEFT_COUNT(pData->NumEntries * 4ull)
                                              const VOID *pPaletteData);
typedef HRESULT (*PFND3DDDI_SETPALETTE)(WEFT_HANDLE(device) HANDLE hDevice,
                                        const D3DDDIARG_SETPALETTE *pData);
typedef HRESULT (*PFND3DDDI_SETVERTEXSHADERCONST)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_SETVERTEXSHADERCONST *pData,
                                                  WEFT_COUNT(pData->Count * 16ull)
                                                     const VOID *pRegisters);
typedef HRESULT (*PFND3DDDI_MULTIPLYTRANSFORM)(WEFT_HANDLE(device) HANDLE hDevice,
                                               const D3DDDIARG_MULTIPLYTRANSFORM *pData);
typedef HRESULT (*PFND3DDDI_SETTRANSFORM)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_SETTRANSFORM *pData);
typedef HRESULT (*PFND3DDDI_SETVIEWPORT)(WEFT_HANDLE(device) HANDLE hDevice,
                                         const D3DDDIARG_VIEWPORTINFO *pData);
typedef HRESULT (*PFND3DDDI_SETZRANGE)(WEFT_HANDLE(device) HANDLE hDevice,
                                       const D3DDDIARG_ZRANGE *pData);
typedef HRESULT (*PFND3DDDI_SETMATERIAL)(WEFT_HANDLE(device) HANDLE hDevice,
                                         const D3DDDIARG_SETMATERIAL *pData);
typedef HRESULT (*PFND3DDDI_SETLIGHT)(WEFT_HANDLE(device) HANDLE hDevice,
                                      const D3DDDIARG_SETLIGHT *pData,
                                      WEFT_OPTIONAL const D3DDDI_LIGHT *pLightProperties);
typedef HRESULT (*PFND3DDDI_CREATELIGHT)(WEFT_HANDLE(device) HANDLE hDevice,
                                         const D3DDDIARG_CREATELIGHT *pData);
typedef HRESULT (*PFND3DDDI_DESTROYLIGHT)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_DESTROYLIGHT *pData);
typedef HRESULT (*PFND3DDDI_SETCLIPPLANE)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_SETCLIPPLANE *pData);
typedef HRESULT (*PFND3DDDI_GETINFO)(WEFT_HANDLE(device) HANDLE hDevice, UINT DevInfoID,
                                     WEFT_OUT WEFT_COUNT(DevInfoSize) VOID *pDevInfoStruct,
                                     UINT DevInfoSize);
typedef HRESULT (*PFND3DDDI_LOCK)(WEFT_HANDLE(device) HANDLE hDevice, D3DDDIARG_LOCK *pData);
typedef HRESULT (*PFND3DDDI_UNLOCK)(WEFT_HANDLE(device) HANDLE hDevice,
                                    const D3DDDIARG_UNLOCK *pData);
typedef HRESULT (*PFND3DDDI_CREATERESOURCE)(WEFT_HANDLE(device) HANDLE hDevice,
                                            D3DDDIARG_CREATERESOURCE *pResource);
typedef HRESULT (*PFND3DDDI_DESTROYRESOURCE)(WEFT_HANDLE(device) HANDLE hDevice,
                                             WEFT_DESTROYS WEFT_HANDLE(resource) HANDLE hResource);
typedef HRESULT (*PFND3DDDI_SETDISPLAYMODE)(WEFT_HANDLE(device) HANDLE hDevice,
                                            const D3DDDIARG_SETDISPLAYMODE *pData);
typedef HRESULT (*PFND3DDDI_PRESENT)(WEFT_HANDLE(device) HANDLE hDevice,
                                     const D3DDDIARG_PRESENT *pData);
typedef HRESULT (*PFND3DDDI_FLUSH)(WEFT_HANDLE(device) HANDLE hDevice);
typedef HRESULT (*PFND3DDDI_CREATEVERTEXSHADERFUNC)(WEFT_HANDLE(device) HANDLE hDevice,
                                                    D3DDDIARG_CREATEVERTEXSHADERFUNC *pData,
                                                    WEFT_SHADER(pData->Size) const UINT *pCode);
typedef HRESULT (*PFND3DDDI_DELETEVERTEXSHADERFUNC)(WEFT_HANDLE(device) HANDLE hDevice,
                                                    WEFT_DESTROYS WEFT_HANDLE(vertex_shader)
                                                       HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_SETVERTEXSHADERFUNC)(WEFT_HANDLE(device) HANDLE hDevice,
                                                 WEFT_OPTIONAL WEFT_HANDLE(vertex_shader)
                                                    HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_CREATEVERTEXSHADERDECL)(WEFT_HANDLE(device) HANDLE hDevice,
                                                    D3DDDIARG_CREATEVERTEXSHADERDECL *pData,
                                                    WEFT_COUNT(pData->NumVertexElements)
                                                       const D3DDDIVERTEXELEMENT *pVertexElements);
typedef HRESULT (*PFND3DDDI_DELETEVERTEXSHADERDECL)(WEFT_HANDLE(device) HANDLE hDevice,
                                                    WEFT_DESTROYS WEFT_HANDLE(declaration)
                                                       HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_SETVERTEXSHADERDECL)(WEFT_HANDLE(device) HANDLE hDevice,
                                                 WEFT_OPTIONAL WEFT_HANDLE(declaration)
                                                    HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_SETVERTEXSHADERCONSTI)(WEFT_HANDLE(device) HANDLE hDevice,
                                                   const D3DDDIARG_SETVERTEXSHADERCONST *pData,
                                                   WEFT_COUNT(pData->Count * 4ull)
                                                      const INT *pRegisters);
typedef HRESULT (*PFND3DDDI_SETVERTEXSHADERCONSTB)(WEFT_HANDLE(device) HANDLE hDevice,
                                                   const D3DDDIARG_SETVERTEXSHADERCONST *pData,
                                                   WEFT_COUNT(pData->Count) const BOOL *pRegisters);
typedef HRESULT (*PFND3DDDI_SETSCISSORRECT)(WEFT_HANDLE(device) HANDLE hDevice, const RECT *pRect);
typedef HRESULT (*PFND3DDDI_SETSTREAMSOURCE)(WEFT_HANDLE(device) HANDLE hDevice,
                                             const D3DDDIARG_SETSTREAMSOURCE *pData);
typedef HRESULT (*PFND3DDDI_SETSTREAMSOURCEFREQ)(WEFT_HANDLE(device) HANDLE hDevice,
                                                 const D3DDDIARG_SETSTREAMSOURCEFREQ *pData);
typedef HRESULT (*PFND3DDDI_SETCONVOLUTIONKERNELMONO)(
   WEFT_HANDLE(device) HANDLE hDevice, const D3DDDIARG_SETCONVOLUTIONKERNELMONO *pData);
typedef HRESULT (*PFND3DDDI_COMPOSERECTS)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_COMPOSERECTS *pData);
typedef HRESULT (*PFND3DDDI_BLT)(WEFT_HANDLE(device) HANDLE hDevice, const D3DDDIARG_BLT *pData);
typedef HRESULT (*PFND3DDDI_COLORFILL)(WEFT_HANDLE(device) HANDLE hDevice,
                                       const D3DDDIARG_COLORFILL *pData);
typedef HRESULT (*PFND3DDDI_DEPTHFILL)(WEFT_HANDLE(device) HANDLE hDevice,
                                       const D3DDDIARG_DEPTHFILL *pData);
typedef HRESULT (*PFND3DDDI_CREATEQUERY)(WEFT_HANDLE(device) HANDLE hDevice,
                                         D3DDDIARG_CREATEQUERY *pData);
typedef HRESULT (*PFND3DDDI_DESTROYQUERY)(WEFT_HANDLE(device) HANDLE hDevice,
                                          WEFT_DESTROYS WEFT_HANDLE(query) HANDLE hQuery);
typedef HRESULT (*PFND3DDDI_ISSUEQUERY)(WEFT_HANDLE(device) HANDLE hDevice,
                                        const D3DDDIARG_ISSUEQUERY *pData);
typedef HRESULT (*PFND3DDDI_GETQUERYDATA)(WEFT_HANDLE(device) HANDLE hDevice,
                                          const D3DDDIARG_GETQUERYDATA *pData);
typedef HRESULT (*PFND3DDDI_SETRENDERTARGET)(WEFT_HANDLE(device) HANDLE hDevice,
                                             const D3DDDIARG_SETRENDERTARGET *pData);
typedef HRESULT (*PFND3DDDI_SETDEPTHSTENCIL)(WEFT_HANDLE(device) HANDLE hDevice,
                                             const D3DDDIARG_SETDEPTHSTENCIL *pData);
typedef HRESULT (*PFND3DDDI_GENERATEMIPSUBLEVELS)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_GENERATEMIPSUBLEVELS *pData);
typedef HRESULT (*PFND3DDDI_SETPIXELSHADERCONSTI)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_SETPIXELSHADERCONST *pData,
                                                  WEFT_COUNT(pData->Count * 4ull)
                                                     const INT *pRegisters);
typedef HRESULT (*PFND3DDDI_SETPIXELSHADERCONSTB)(WEFT_HANDLE(device) HANDLE hDevice,
                                                  const D3DDDIARG_SETPIXELSHADERCONST *pData,
                                                  WEFT_COUNT(pData->Count) const BOOL *pRegisters);
typedef HRESULT (*PFND3DDDI_CREATEPIXELSHADER)(WEFT_HANDLE(device) HANDLE hDevice,
                                               D3DDDIARG_CREATEPIXELSHADER *pData,
                                               WEFT_SHADER(pData->CodeSize) const UINT *pCode);
typedef HRESULT (*PFND3DDDI_DELETEPIXELSHADER)(WEFT_HANDLE(device) HANDLE hDevice,
                                               WEFT_DESTROYS WEFT_HANDLE(pixel_shader)
                                                  HANDLE hShaderHandle);
typedef HRESULT (*PFND3DDDI_DESTROYDEVICE)(WEFT_DESTROYS WEFT_HANDLE(device) HANDLE hDevice);
typedef HRESULT (*PFND3DDDI_QUERYRESOURCERESIDENCY)(WEFT_HANDLE(device) HANDLE hDevice,
                                                    const D3DDDIARG_QUERYRESOURCERESIDENCY *pData);
typedef HRESULT (*PFND3DDDI_OPENRESOURCE)(WEFT_HANDLE(device) HANDLE hDevice,
                                          D3DDDIARG_OPENRESOURCE *pResource);
typedef HRESULT (*PFND3DDDI_RESOLVESHAREDRESOURCE)(WEFT_HANDLE(device) HANDLE hDevice,
                                                   const D3DDDIARG_RESOLVESHAREDRESOURCE *pData);

/* Holds the place of a call that the driver leaves NULL, and whose feature it does not advertise:
 * video, overlays, content protection and asynchronous locks.
 */
typedef void *PFND3DDDI_ABSENT;

/* As of Windows 7. */
typedef struct D3DDDI_DEVICEFUNCS {
   PFND3DDDI_SETRENDERSTATE pfnSetRenderState;
   PFND3DDDI_UPDATEWINFO pfnUpdateWInfo;
   PFND3DDDI_VALIDATEDEVICE pfnValidateDevice;
   PFND3DDDI_SETTEXTURESTAGESTATE pfnSetTextureStageState;
   PFND3DDDI_SETTEXTURE pfnSetTexture;
   PFND3DDDI_SETPIXELSHADER pfnSetPixelShader;
   PFND3DDDI_SETPIXELSHADERCONST pfnSetPixelShaderConst;
   PFND3DDDI_SETSTREAMSOURCEUM pfnSetStreamSourceUm;
   PFND3DDDI_SETINDICES pfnSetIndices;
   PFND3DDDI_SETINDICESUM pfnSetIndicesUm;
   PFND3DDDI_DRAWPRIMITIVE pfnDrawPrimitive;
   PFND3DDDI_DRAWINDEXEDPRIMITIVE pfnDrawIndexedPrimitive;
   PFND3DDDI_DRAWRECTPATCH pfnDrawRectPatch;
   PFND3DDDI_DRAWTRIPATCH pfnDrawTriPatch;
   PFND3DDDI_DRAWPRIMITIVE2 pfnDrawPrimitive2;
   PFND3DDDI_DRAWINDEXEDPRIMITIVE2 pfnDrawIndexedPrimitive2;
   PFND3DDDI_VOLBLT pfnVolBlt;
   PFND3DDDI_BUFBLT pfnBufBlt;
   PFND3DDDI_TEXBLT pfnTexBlt;
   PFND3DDDI_STATESET pfnStateSet;
   PFND3DDDI_SETPRIORITY pfnSetPriority;
   PFND3DDDI_CLEAR pfnClear;
   PFND3DDDI_UPDATEPALETTE pfnUpdatePalette;
   PFND3DDDI_SETPALETTE pfnSetPalette;
   PFND3DDDI_SETVERTEXSHADERCONST pfnSetVertexShaderConst;
   PFND3DDDI_MULTIPLYTRANSFORM pfnMultiplyTransform;
   PFND3DDDI_SETTRANSFORM pfnSetTransform;
   PFND3DDDI_SETVIEWPORT pfnSetViewport;
   PFND3DDDI_SETZRANGE pfnSetZRange;
   PFND3DDDI_SETMATERIAL pfnSetMaterial;
   PFND3DDDI_SETLIGHT pfnSetLight;
   PFND3DDDI_CREATELIGHT pfnCreateLight;
   PFND3DDDI_DESTROYLIGHT pfnDestroyLight;
   PFND3DDDI_SETCLIPPLANE pfnSetClipPlane;
   PFND3DDDI_GETINFO pfnGetInfo;
   PFND3DDDI_LOCK pfnLock;
   PFND3DDDI_UNLOCK pfnUnlock;
   PFND3DDDI_CREATERESOURCE pfnCreateResource;
   PFND3DDDI_DESTROYRESOURCE pfnDestroyResource;
   PFND3DDDI_SETDISPLAYMODE pfnSetDisplayMode;
   PFND3DDDI_PRESENT pfnPresent;
   PFND3DDDI_FLUSH pfnFlush;
   PFND3DDDI_CREATEVERTEXSHADERFUNC pfnCreateVertexShaderFunc;
   PFND3DDDI_DELETEVERTEXSHADERFUNC pfnDeleteVertexShaderFunc;
   PFND3DDDI_SETVERTEXSHADERFUNC pfnSetVertexShaderFunc;
   PFND3DDDI_CREATEVERTEXSHADERDECL pfnCreateVertexShaderDecl;
   PFND3DDDI_DELETEVERTEXSHADERDECL pfnDeleteVertexShaderDecl;
   PFND3DDDI_SETVERTEXSHADERDECL pfnSetVertexShaderDecl;
   PFND3DDDI_SETVERTEXSHADERCONSTI pfnSetVertexShaderConstI;
   PFND3DDDI_SETVERTEXSHADERCONSTB pfnSetVertexShaderConstB;
   PFND3DDDI_SETSCISSORRECT pfnSetScissorRect;
   PFND3DDDI_SETSTREAMSOURCE pfnSetStreamSource;
   PFND3DDDI_SETSTREAMSOURCEFREQ pfnSetStreamSourceFreq;
   PFND3DDDI_SETCONVOLUTIONKERNELMONO pfnSetConvolutionKernelMono;
   PFND3DDDI_COMPOSERECTS pfnComposeRects;
   PFND3DDDI_BLT pfnBlt;
   PFND3DDDI_COLORFILL pfnColorFill;
   PFND3DDDI_DEPTHFILL pfnDepthFill;
   PFND3DDDI_CREATEQUERY pfnCreateQuery;
   PFND3DDDI_DESTROYQUERY pfnDestroyQuery;
   PFND3DDDI_ISSUEQUERY pfnIssueQuery;
   PFND3DDDI_GETQUERYDATA pfnGetQueryData;
   PFND3DDDI_SETRENDERTARGET pfnSetRenderTarget;
   PFND3DDDI_SETDEPTHSTENCIL pfnSetDepthStencil;
   PFND3DDDI_GENERATEMIPSUBLEVELS pfnGenerateMipSubLevels;
   PFND3DDDI_SETPIXELSHADERCONSTI pfnSetPixelShaderConstI;
   PFND3DDDI_SETPIXELSHADERCONSTB pfnSetPixelShaderConstB;
   PFND3DDDI_CREATEPIXELSHADER pfnCreatePixelShader;
   PFND3DDDI_DELETEPIXELSHADER pfnDeletePixelShader;
   PFND3DDDI_ABSENT pfnCreateDecodeDevice;
   PFND3DDDI_ABSENT pfnDestroyDecodeDevice;
   PFND3DDDI_ABSENT pfnSetDecodeRenderTarget;
   PFND3DDDI_ABSENT pfnDecodeBeginFrame;
   PFND3DDDI_ABSENT pfnDecodeEndFrame;
   PFND3DDDI_ABSENT pfnDecodeExecute;
   PFND3DDDI_ABSENT pfnDecodeExtensionExecute;
   PFND3DDDI_ABSENT pfnCreateVideoProcessDevice;
   PFND3DDDI_ABSENT pfnDestroyVideoProcessDevice;
   PFND3DDDI_ABSENT pfnVideoProcessBeginFrame;
   PFND3DDDI_ABSENT pfnVideoProcessEndFrame;
   PFND3DDDI_ABSENT pfnSetVideoProcessRenderTarget;
   PFND3DDDI_ABSENT pfnVideoProcessBlt;
   PFND3DDDI_ABSENT pfnCreateExtensionDevice;
   PFND3DDDI_ABSENT pfnDestroyExtensionDevice;
   PFND3DDDI_ABSENT pfnExtensionExecute;
   PFND3DDDI_ABSENT pfnCreateOverlay;
   PFND3DDDI_ABSENT pfnUpdateOverlay;
   PFND3DDDI_ABSENT pfnFlipOverlay;
   PFND3DDDI_ABSENT pfnGetOverlayColorControls;
   PFND3DDDI_ABSENT pfnSetOverlayColorControls;
   PFND3DDDI_ABSENT pfnDestroyOverlay;
   PFND3DDDI_DESTROYDEVICE pfnDestroyDevice;
   PFND3DDDI_QUERYRESOURCERESIDENCY pfnQueryResourceResidency;
   PFND3DDDI_OPENRESOURCE pfnOpenResource;
   PFND3DDDI_ABSENT pfnGetCaptureAllocationHandle;
   PFND3DDDI_ABSENT pfnCaptureToSysMem;
   PFND3DDDI_ABSENT pfnLockAsync;
   PFND3DDDI_ABSENT pfnUnlockAsync;
   PFND3DDDI_ABSENT pfnRename;
   PFND3DDDI_ABSENT pfnCreateVideoProcessor;
   PFND3DDDI_ABSENT pfnSetVideoProcessBltState;
   PFND3DDDI_ABSENT pfnGetVideoProcessBltStatePrivate;
   PFND3DDDI_ABSENT pfnSetVideoProcessStreamState;
   PFND3DDDI_ABSENT pfnGetVideoProcessStreamStatePrivate;
   PFND3DDDI_ABSENT pfnVideoProcessBltHD;
   PFND3DDDI_ABSENT pfnDestroyVideoProcessor;
   PFND3DDDI_ABSENT pfnCreateAuthenticatedChannel;
   PFND3DDDI_ABSENT pfnAuthenticatedChannelKeyExchange;
   PFND3DDDI_ABSENT pfnQueryAuthenticatedChannel;
   PFND3DDDI_ABSENT pfnConfigureAuthenticatedChannel;
   PFND3DDDI_ABSENT pfnDestroyAuthenticatedChannel;
   PFND3DDDI_ABSENT pfnCreateCryptoSession;
   PFND3DDDI_ABSENT pfnCryptoSessionKeyExchange;
   PFND3DDDI_ABSENT pfnDestroyCryptoSession;
   PFND3DDDI_ABSENT pfnEncryptionBlt;
   PFND3DDDI_ABSENT pfnGetPitch;
   PFND3DDDI_ABSENT pfnStartSessionKeyRefresh;
   PFND3DDDI_ABSENT pfnFinishSessionKeyRefresh;
   PFND3DDDI_ABSENT pfnGetEncryptionBltKey;
   PFND3DDDI_ABSENT pfnDecryptionBlt;
   PFND3DDDI_RESOLVESHAREDRESOURCE pfnResolveSharedResource;
} D3DDDI_DEVICEFUNCS;
