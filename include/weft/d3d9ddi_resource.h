/* SPDX-License-Identifier: MIT */

/* The Direct3D 9 DDI's formats and resources. Include d3dumddi.h instead. */

#pragma once

#include "d3d9ddi_state.h"
#include "d3dcallbacks.h"

#ifndef __WINE_D3DUKMDT_H
/* The large values are four-character codes. */
typedef enum D3DDDIFORMAT {
   D3DDDIFMT_UNKNOWN = 0,
   D3DDDIFMT_FORCE_DWORD = 0,
   D3DDDIFMT_R8G8B8 = 20,
   D3DDDIFMT_A8R8G8B8 = 21,
   D3DDDIFMT_X8R8G8B8 = 22,
   D3DDDIFMT_R5G6B5 = 23,
   D3DDDIFMT_X1R5G5B5 = 24,
   D3DDDIFMT_A1R5G5B5 = 25,
   D3DDDIFMT_A4R4G4B4 = 26,
   D3DDDIFMT_R3G3B2 = 27,
   D3DDDIFMT_A8 = 28,
   D3DDDIFMT_A8R3G3B2 = 29,
   D3DDDIFMT_X4R4G4B4 = 30,
   D3DDDIFMT_A2B10G10R10 = 31,
   D3DDDIFMT_A8B8G8R8 = 32,
   D3DDDIFMT_X8B8G8R8 = 33,
   D3DDDIFMT_G16R16 = 34,
   D3DDDIFMT_A2R10G10B10 = 35,
   D3DDDIFMT_A16B16G16R16 = 36,
   D3DDDIFMT_A8P8 = 40,
   D3DDDIFMT_P8 = 41,
   D3DDDIFMT_L8 = 50,
   D3DDDIFMT_A8L8 = 51,
   D3DDDIFMT_A4L4 = 52,
   D3DDDIFMT_V8U8 = 60,
   D3DDDIFMT_L6V5U5 = 61,
   D3DDDIFMT_X8L8V8U8 = 62,
   D3DDDIFMT_Q8W8V8U8 = 63,
   D3DDDIFMT_V16U16 = 64,
   D3DDDIFMT_A2W10V10U10 = 67,
   D3DDDIFMT_D16_LOCKABLE = 70,
   D3DDDIFMT_D32 = 71,
   D3DDDIFMT_D15S1 = 73,
   D3DDDIFMT_D24S8 = 75,
   D3DDDIFMT_D24X8 = 77,
   D3DDDIFMT_D24X4S4 = 79,
   D3DDDIFMT_D16 = 80,
   D3DDDIFMT_L16 = 81,
   D3DDDIFMT_D32F_LOCKABLE = 82,
   D3DDDIFMT_D24FS8 = 83,
   D3DDDIFMT_D32_LOCKABLE = 84,
   D3DDDIFMT_S8_LOCKABLE = 85,
   D3DDDIFMT_VERTEXDATA = 100,
   D3DDDIFMT_INDEX16 = 101,
   D3DDDIFMT_INDEX32 = 102,
   D3DDDIFMT_Q16W16V16U16 = 110,
   D3DDDIFMT_R16F = 111,
   D3DDDIFMT_G16R16F = 112,
   D3DDDIFMT_A16B16G16R16F = 113,
   D3DDDIFMT_R32F = 114,
   D3DDDIFMT_G32R32F = 115,
   D3DDDIFMT_A32B32G32R32F = 116,
   D3DDDIFMT_CxV8U8 = 117,
   D3DDDIFMT_A1 = 118,
   D3DDDIFMT_A2B10G10R10_XR_BIAS = 119,
   D3DDDIFMT_BINARYBUFFER = 199,
   D3DDDIFMT_MULTI2_ARGB8 = 0x3154454d,
   D3DDDIFMT_DXT1 = 0x31545844,
   D3DDDIFMT_DXT2 = 0x32545844,
   D3DDDIFMT_YUY2 = 0x32595559,
   D3DDDIFMT_DXT3 = 0x33545844,
   D3DDDIFMT_DXT4 = 0x34545844,
   D3DDDIFMT_DXT5 = 0x35545844,
   D3DDDIFMT_G8R8_G8B8 = 0x42475247,
   D3DDDIFMT_R8G8_B8G8 = 0x47424752,
   D3DDDIFMT_UYVY = 0x59565955,
   D3DDDIFMT_FORCE_UINT = 0x7fffffff,
} D3DDDIFORMAT;
#endif

/* Formats that vendors added, which have no names in the DDI. */
#define WEFT_D3DFMT_ATI1 MAKEFOURCC('A', 'T', 'I', '1')
#define WEFT_D3DFMT_ATI2 MAKEFOURCC('A', 'T', 'I', '2')
#define WEFT_D3DFMT_DF16 MAKEFOURCC('D', 'F', '1', '6')
#define WEFT_D3DFMT_DF24 MAKEFOURCC('D', 'F', '2', '4')
#define WEFT_D3DFMT_INTZ MAKEFOURCC('I', 'N', 'T', 'Z')
#define WEFT_D3DFMT_NULL MAKEFOURCC('N', 'U', 'L', 'L')
#define WEFT_D3DFMT_NV12 MAKEFOURCC('N', 'V', '1', '2')
#define WEFT_D3DFMT_YV12 MAKEFOURCC('Y', 'V', '1', '2')
#define WEFT_D3DFMT_ATOC MAKEFOURCC('A', 'T', 'O', 'C')
#define WEFT_D3DFMT_NVDB MAKEFOURCC('N', 'V', 'D', 'B')
#define WEFT_D3DFMT_RESZ MAKEFOURCC('R', 'E', 'S', 'Z')

typedef enum D3DDDI_POOL {
   D3DDDIPOOL_SYSTEMMEM = 1,
   D3DDDIPOOL_VIDEOMEMORY = 2,
   D3DDDIPOOL_LOCALVIDMEM = 3,
   D3DDDIPOOL_NONLOCALVIDMEM = 4,
   D3DDDIPOOL_FORCE_UINT = 0x7fffffff,
} D3DDDI_POOL;

typedef enum D3DDDIMULTISAMPLE_TYPE {
   D3DDDIMULTISAMPLE_NONE = 0,
   D3DDDIMULTISAMPLE_NONMASKABLE = 1,
   D3DDDIMULTISAMPLE_2_SAMPLES = 2,
   D3DDDIMULTISAMPLE_3_SAMPLES = 3,
   D3DDDIMULTISAMPLE_4_SAMPLES = 4,
   D3DDDIMULTISAMPLE_5_SAMPLES = 5,
   D3DDDIMULTISAMPLE_6_SAMPLES = 6,
   D3DDDIMULTISAMPLE_7_SAMPLES = 7,
   D3DDDIMULTISAMPLE_8_SAMPLES = 8,
   D3DDDIMULTISAMPLE_9_SAMPLES = 9,
   D3DDDIMULTISAMPLE_10_SAMPLES = 10,
   D3DDDIMULTISAMPLE_11_SAMPLES = 11,
   D3DDDIMULTISAMPLE_12_SAMPLES = 12,
   D3DDDIMULTISAMPLE_13_SAMPLES = 13,
   D3DDDIMULTISAMPLE_14_SAMPLES = 14,
   D3DDDIMULTISAMPLE_15_SAMPLES = 15,
   D3DDDIMULTISAMPLE_16_SAMPLES = 16,
   D3DDDIMULTISAMPLE_FORCE_UINT = 0x7fffffff,
} D3DDDIMULTISAMPLE_TYPE;

typedef enum D3DDDI_ROTATION {
   D3DDDI_ROTATION_IDENTITY = 1,
   D3DDDI_ROTATION_90 = 2,
   D3DDDI_ROTATION_180 = 3,
   D3DDDI_ROTATION_270 = 4,
   D3DDDI_ROTATION_FORCE_UINT = 0x7fffffff,
} D3DDDI_ROTATION;

typedef struct D3DDDI_RESOURCEFLAGS {
   union {
      struct {
         UINT RenderTarget : 1;
         UINT ZBuffer : 1;
         UINT Dynamic : 1;
         UINT HintStatic : 1;
         UINT AutogenMipmap : 1;
         UINT DMap : 1;
         UINT WriteOnly : 1;
         UINT NotLockable : 1;
         UINT Points : 1;
         UINT RtPatches : 1;
         UINT NPatches : 1;
         UINT SharedResource : 1;
         UINT DiscardRenderTarget : 1;
         UINT Video : 1;
         UINT CaptureBuffer : 1;
         UINT Primary : 1;
         UINT Texture : 1;
         UINT CubeMap : 1;
         UINT Volume : 1;
         UINT VertexBuffer : 1;
         UINT IndexBuffer : 1;
         UINT DecodeRenderTarget : 1;
         UINT DecodeCompressedBuffer : 1;
         UINT VideoProcessRenderTarget : 1;
         UINT CpuOptimized : 1;
         UINT MightDrawFromLocked : 1;
         UINT Overlay : 1;
         UINT MatchGdiPrimary : 1;
         UINT InterlacedRefresh : 1;
         UINT TextApi : 1;
         UINT RestrictedContent : 1;
         UINT RestrictSharedAccess : 1;
      };
      UINT Value;
   };
} D3DDDI_RESOURCEFLAGS;

/* A buffer's width is its size in bytes. In D3DDDIPOOL_SYSTEMMEM, pSysMem is the surface's storage
 * for as long as the resource lives, and the client touches it only between Lock and Unlock.
 */
typedef struct D3DDDI_SURFACEINFO {
   UINT Width;
   UINT Height;
   UINT Depth;
   WEFT_OPTIONAL WEFT_MEMORY(d3d9_system_memory) const VOID *pSysMem;
   UINT SysMemPitch;
   UINT SysMemSlicePitch;
} D3DDDI_SURFACEINFO;

typedef struct D3DDDIARG_CREATERESOURCE {
   D3DDDIFORMAT Format;
   D3DDDI_POOL Pool;
   D3DDDIMULTISAMPLE_TYPE MultisampleType;
   UINT MultisampleQuality;
   WEFT_COUNT(SurfCount) const D3DDDI_SURFACEINFO *pSurfList;
   UINT SurfCount;
   UINT MipLevels;
   UINT Fvf;
   D3DDDI_VIDEO_PRESENT_SOURCE_ID VidPnSourceId;
   D3DDDI_RATIONAL RefreshRate;
   WEFT_CREATES() WEFT_HANDLE(resource) HANDLE hResource;
   D3DDDI_RESOURCEFLAGS Flags;
   D3DDDI_ROTATION Rotation;
} D3DDDIARG_CREATERESOURCE;

typedef struct D3DDDIRANGE {
   UINT Offset;
   UINT Size;
} D3DDDIRANGE;

typedef struct D3DDDIBOX {
   UINT Left;
   UINT Top;
   UINT Right;
   UINT Bottom;
   UINT Front;
   UINT Back;
} D3DDDIBOX;

typedef struct D3DDDI_LOCKFLAGS {
   union {
      struct {
         UINT ReadOnly : 1;
         UINT WriteOnly : 1;
         UINT NoOverwrite : 1;
         UINT Discard : 1;
         UINT RangeValid : 1;
         UINT AreaValid : 1;
         UINT BoxValid : 1;
         UINT NotifyOnly : 1;
         UINT MightDrawFromLocked : 1;
         UINT DoNotWait : 1;
         UINT Reserved : 22;
      };
      UINT Value;
   };
} D3DDDI_LOCKFLAGS;

typedef struct D3DDDI_UNLOCKFLAGS {
   union {
      struct {
         UINT NotifyOnly : 1;
         UINT Reserved : 31;
      };
      UINT Value;
   };
} D3DDDI_UNLOCKFLAGS;

typedef struct D3DDDI_BLTFLAGS {
   union {
      struct {
         UINT Point : 1;
         UINT Linear : 1;
         UINT SrcColorKey : 1;
         UINT DstColorKey : 1;
         UINT MirrorLeftRight : 1;
         UINT MirrorUpDown : 1;
         UINT LinearToSrgb : 1;
         UINT Rotate : 1;
         UINT BeginPresentToDwm : 1;
         UINT ContinuePresentToDwm : 1;
         UINT EndPresentToDwm : 1;
         UINT Reserved : 21;
      };
      UINT Value;
   };
} D3DDDI_BLTFLAGS;

typedef struct D3DDDI_COLORFILLFLAGS {
   union {
      struct {
         UINT PresentToDwm : 1;
         UINT Reserved : 31;
      };
      UINT Value;
   };
} D3DDDI_COLORFILLFLAGS;

typedef struct D3DDDI_PRESENTFLAGS {
   union {
      struct {
         UINT Blt : 1;
         UINT ColorFill : 1;
         UINT Flip : 1;
         UINT Reserved : 29;
      };
      UINT Value;
   };
} D3DDDI_PRESENTFLAGS;

typedef struct D3DDDI_OPENRESOURCEFLAGS {
   union {
      struct {
         UINT Fullscreen : 1;
         UINT AlphaOverride : 1;
         UINT Reserved : 30;
      };
      UINT Value;
   };
} D3DDDI_OPENRESOURCEFLAGS;

typedef struct D3DDDIARG_LOCK {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT SubResourceIndex;
   union {
      WEFT_WHEN(Flags.RangeValid) D3DDDIRANGE Range;
      WEFT_WHEN(Flags.AreaValid) RECT Area;
      WEFT_WHEN(Flags.BoxValid) D3DDDIBOX Box;
   };
   WEFT_OUT WEFT_OPAQUE VOID *pSurfData;
   WEFT_OUT UINT Pitch;
   WEFT_OUT UINT SlicePitch;
   D3DDDI_LOCKFLAGS Flags;
} D3DDDIARG_LOCK;

typedef struct D3DDDIARG_UNLOCK {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT SubResourceIndex;
   D3DDDI_UNLOCKFLAGS Flags;
} D3DDDIARG_UNLOCK;

typedef struct D3DDDIARG_BLT {
   WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT SrcSubResourceIndex;
   RECT SrcRect;
   WEFT_HANDLE(resource) HANDLE hDstResource;
   UINT DstSubResourceIndex;
   RECT DstRect;
   UINT ColorKey;
   D3DDDI_BLTFLAGS Flags;
} D3DDDIARG_BLT;

typedef struct D3DDDIARG_BUFFERBLT {
   WEFT_HANDLE(resource) HANDLE hDstResource;
   WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT Offset;
   D3DDDIRANGE SrcRange;
} D3DDDIARG_BUFFERBLT;

typedef struct D3DDDIARG_TEXBLT {
   WEFT_HANDLE(resource) HANDLE hDstResource;
   WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT CubeMapFace;
   POINT DstPoint;
   RECT SrcRect;
} D3DDDIARG_TEXBLT;

typedef struct D3DDDIARG_VOLUMEBLT {
   WEFT_HANDLE(resource) HANDLE hDstResource;
   WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT DstX;
   UINT DstY;
   UINT DstZ;
   D3DDDIBOX SrcBox;
} D3DDDIARG_VOLUMEBLT;

typedef struct D3DDDIARG_COLORFILL {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT SubResourceIndex;
   RECT DstRect;
   D3DCOLOR Color;
   D3DDDI_COLORFILLFLAGS Flags;
} D3DDDIARG_COLORFILL;

typedef struct D3DDDIARG_DEPTHFILL {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT SubResourceIndex;
   RECT DstRect;
   UINT Depth;
} D3DDDIARG_DEPTHFILL;

typedef struct D3DDDIARG_GENERATEMIPSUBLEVELS {
   WEFT_HANDLE(resource) HANDLE hResource;
   D3DDDITEXTUREFILTERTYPE Filter;
} D3DDDIARG_GENERATEMIPSUBLEVELS;

typedef struct D3DDDIARG_COMPOSERECTS {
   WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT SrcSubResourceIndex;
   WEFT_HANDLE(resource) HANDLE hDstResource;
   UINT DstSubResourceIndex;
   WEFT_HANDLE(resource) HANDLE hSrcRectDescsVB;
   UINT NumRects;
   WEFT_HANDLE(resource) HANDLE hDstRectDescsVB;
   D3DDDI_COMPOSERECTSOP Operation;
   INT XOffset;
   INT YOffset;
} D3DDDIARG_COMPOSERECTS;

typedef struct D3DDDIARG_SETPRIORITY {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT Priority;
} D3DDDIARG_SETPRIORITY;

typedef struct D3DDDIARG_QUERYRESOURCERESIDENCY {
   WEFT_COUNT(NumResources) WEFT_HANDLE(resource) const HANDLE *pHandleList;
   UINT NumResources;
} D3DDDIARG_QUERYRESOURCERESIDENCY;

typedef struct D3DDDIARG_OPENRESOURCE {
   UINT NumAllocations;
   WEFT_OPAQUE D3DDDI_OPENALLOCATIONINFO *pOpenAllocationInfo;
   WEFT_OPAQUE D3DKMT_HANDLE hKMResource;
   WEFT_OPAQUE VOID *pPrivateDriverData;
   UINT PrivateDriverDataSize;
   WEFT_CREATES() WEFT_HANDLE(resource) HANDLE hResource;
   D3DDDI_ROTATION Rotation;
   D3DDDI_OPENRESOURCEFLAGS Flags;
} D3DDDIARG_OPENRESOURCE;

typedef struct D3DDDIARG_RESOLVESHAREDRESOURCE {
   WEFT_HANDLE(resource) HANDLE hResource;
} D3DDDIARG_RESOLVESHAREDRESOURCE;

typedef struct D3DDDIARG_SETDISPLAYMODE {
   WEFT_HANDLE(resource) HANDLE hResource;
   UINT SubResourceIndex;
} D3DDDIARG_SETDISPLAYMODE;

typedef struct D3DDDIARG_PRESENT {
   WEFT_OPTIONAL WEFT_HANDLE(resource) HANDLE hSrcResource;
   UINT SrcSubResourceIndex;
   WEFT_OPTIONAL WEFT_HANDLE(resource) HANDLE hDstResource;
   UINT DstSubResourceIndex;
   D3DDDI_PRESENTFLAGS Flags;
   D3DDDI_FLIPINTERVAL_TYPE FlipInterval;
} D3DDDIARG_PRESENT;

/* The contents of the two buffers of ComposeRects. */
typedef struct D3DCOMPOSERECTSRCDESC {
   USHORT X;
   USHORT Y;
   USHORT width;
   USHORT height;
} D3DCOMPOSERECTSRCDESC;

typedef struct D3DCOMPOSERECTDSTDESC {
   USHORT RectDescIndex;
   USHORT reserved;
   SHORT X;
   SHORT Y;
} D3DCOMPOSERECTDSTDESC;
