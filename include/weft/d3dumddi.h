/* SPDX-License-Identifier: MIT */

/*
 * The Direct3D 9 DDI. Where a call creates an adapter, a device or a resource, the handle carries
 * the runtime's name for it on the way in, and the driver's on the way out.
 */

#pragma once

#include "d3d9caps.h"
#include "d3d9ddi_device.h"

#define D3D_UMD_INTERFACE_VERSION_WIN7 0x2003

#define D3DDDIERR_OUTOFVIDEOMEMORY         ((HRESULT)0x8876017c)
#define D3DDDIERR_CONFLICTINGRENDERSTATE   ((HRESULT)0x88760821)
#define D3DDDIERR_UNSUPPORTEDTEXTUREFILTER ((HRESULT)0x88760822)

typedef enum D3DDDICAPS_TYPE {
   D3DDDICAPS_DDRAW = 1,
   D3DDDICAPS_DDRAW_MODE_SPECIFIC = 2,
   D3DDDICAPS_GETFORMATCOUNT = 3,
   D3DDDICAPS_GETFORMATDATA = 4,
   D3DDDICAPS_GETMULTISAMPLEQUALITYLEVELS = 5,
   D3DDDICAPS_GETD3DQUERYCOUNT = 6,
   D3DDDICAPS_GETD3DQUERYDATA = 7,
   D3DDDICAPS_GETD3D3CAPS = 8,
   D3DDDICAPS_GETD3D5CAPS = 9,
   D3DDDICAPS_GETD3D6CAPS = 10,
   D3DDDICAPS_GETD3D7CAPS = 11,
   D3DDDICAPS_GETD3D8CAPS = 12,
   D3DDDICAPS_GETD3D9CAPS = 13,
   D3DDDICAPS_GETDECODEGUIDCOUNT = 14,
   D3DDDICAPS_GETVIDEOPROCESSORDEVICEGUIDCOUNT = 22,
   D3DDDICAPS_GETEXTENSIONGUIDCOUNT = 31,
   D3DDDICAPS_GETGAMMARAMPCAPS = 34,
   D3DDDICAPS_FORCE_UINT = 0x7fffffff,
} D3DDDICAPS_TYPE;

#define FORMATOP_TEXTURE                              0x00000001
#define FORMATOP_VOLUMETEXTURE                        0x00000002
#define FORMATOP_CUBETEXTURE                          0x00000004
#define FORMATOP_OFFSCREEN_RENDERTARGET               0x00000008
#define FORMATOP_SAME_FORMAT_RENDERTARGET             0x00000010
#define FORMATOP_ZSTENCIL                             0x00000040
#define FORMATOP_ZSTENCIL_WITH_ARBITRARY_COLOR_DEPTH  0x00000080
#define FORMATOP_SAME_FORMAT_UP_TO_ALPHA_RENDERTARGET 0x00000100
#define FORMATOP_DISPLAYMODE                          0x00000400
#define FORMATOP_3DACCELERATION                       0x00000800
#define FORMATOP_PIXELSIZE                            0x00001000
#define FORMATOP_CONVERT_TO_ARGB                      0x00002000
#define FORMATOP_OFFSCREENPLAIN                       0x00004000
#define FORMATOP_SRGBREAD                             0x00008000
#define FORMATOP_BUMPMAP                              0x00010000
#define FORMATOP_DMAP                                 0x00020000
#define FORMATOP_NOFILTER                             0x00040000
#define FORMATOP_MEMBEROFGROUP_ARGB                   0x00080000
#define FORMATOP_SRGBWRITE                            0x00100000
#define FORMATOP_NOALPHABLEND                         0x00200000
#define FORMATOP_AUTOGENMIPMAP                        0x00400000
#define FORMATOP_VERTEXTEXTURE                        0x00800000
#define FORMATOP_NOTEXCOORDWRAPNORMIP                 0x01000000
#define FORMATOP_PLANAR                               0x02000000
#define FORMATOP_OVERLAY                              0x04000000
#define FORMATOP_CAPTURE                              0x08000000
#define FORMATOP_VIDEO_ENCODER                        0x10000000
#define FORMATOP_MULTIPLANE_OVERLAY                   0x20000000

/* In the two masks, bit n - 1 stands for multisample type n. */
typedef struct FORMATOP {
   D3DDDIFORMAT Format;
   UINT Operations;
   UINT FlipMsTypes;
   UINT BltMsTypes;
   UINT PrivateFormatBitCount;
} FORMATOP;

typedef struct DDIMULTISAMPLEQUALITYLEVELSDATA {
   D3DDDIFORMAT Format;
   BOOL Flip;
   D3DDDIMULTISAMPLE_TYPE MsType;
   UINT QualityLevels;
} DDIMULTISAMPLEQUALITYLEVELSDATA;

typedef struct DDIGAMMACAPS {
   UINT GammaCaps;
} DDIGAMMACAPS;

typedef struct D3DDDIARG_GETCAPS {
   D3DDDICAPS_TYPE Type;
   WEFT_OPAQUE VOID *pInfo;
   WEFT_INOUT WEFT_COUNT(DataSize) VOID *pData;
   UINT DataSize;
} D3DDDIARG_GETCAPS;

typedef struct D3DDDI_CREATEDEVICEFLAGS {
   union {
      struct {
         UINT AllowMultithreading : 1;
         UINT AllowFlipBatching : 1;
         UINT Reserved : 30;
      };
      UINT Value;
   };
} D3DDDI_CREATEDEVICEFLAGS;

typedef struct D3DDDIARG_CREATEDEVICE {
   WEFT_CREATES() WEFT_HANDLE(device) HANDLE hDevice;
   UINT Interface;
   UINT Version;
   WEFT_OPAQUE const D3DDDI_DEVICECALLBACKS *pCallbacks;
   WEFT_OPAQUE VOID *pCommandBuffer;
   UINT CommandBufferSize;
   WEFT_OPAQUE VOID *pAllocationList;
   UINT AllocationListSize;
   WEFT_OPAQUE VOID *pPatchLocationList;
   UINT PatchLocationListSize;
   D3DDDI_DEVICEFUNCS *pDeviceFuncs;
   D3DDDI_CREATEDEVICEFLAGS Flags;
   D3DGPU_VIRTUAL_ADDRESS CommandBuffer;
} D3DDDIARG_CREATEDEVICE;

typedef HRESULT (*PFND3DDDI_GETCAPS)(WEFT_HANDLE(adapter) HANDLE hAdapter,
                                     const D3DDDIARG_GETCAPS *pData);
typedef HRESULT (*PFND3DDDI_CREATEDEVICE)(WEFT_HANDLE(adapter) HANDLE hAdapter,
                                          D3DDDIARG_CREATEDEVICE *pCreateData);
typedef HRESULT (*PFND3DDDI_CLOSEADAPTER)(WEFT_DESTROYS WEFT_HANDLE(adapter) HANDLE hAdapter);

typedef struct D3DDDI_ADAPTERFUNCS {
   PFND3DDDI_GETCAPS pfnGetCaps;
   PFND3DDDI_CREATEDEVICE pfnCreateDevice;
   PFND3DDDI_CLOSEADAPTER pfnCloseAdapter;
} D3DDDI_ADAPTERFUNCS;

typedef struct D3DDDIARG_OPENADAPTER {
   WEFT_CREATES() WEFT_HANDLE(adapter) HANDLE hAdapter;
   UINT Interface;
   UINT Version;
   WEFT_OPAQUE const D3DDDI_ADAPTERCALLBACKS *pAdapterCallbacks;
   D3DDDI_ADAPTERFUNCS *pAdapterFuncs;
   WEFT_OUT UINT DriverVersion;
} D3DDDIARG_OPENADAPTER;

typedef HRESULT (*PFND3DDDI_OPENADAPTER)(D3DDDIARG_OPENADAPTER *pOpenData);

WEFT_API HRESULT OpenAdapter(D3DDDIARG_OPENADAPTER *pOpenData);
