/* SPDX-License-Identifier: MIT */

#include "umd/d3d9/caps.h"

#include <float.h>

#include "umd/d3d9/device.h"
#include "umd/d3d9/format.h"
#include "umd/gallium/format.h"

#define FILTERS                                                                                \
   (D3DPTFILTERCAPS_MINFPOINT | D3DPTFILTERCAPS_MINFLINEAR | D3DPTFILTERCAPS_MINFANISOTROPIC | \
    D3DPTFILTERCAPS_MINFPYRAMIDALQUAD | D3DPTFILTERCAPS_MINFGAUSSIANQUAD |                     \
    D3DPTFILTERCAPS_MAGFPOINT | D3DPTFILTERCAPS_MAGFLINEAR | D3DPTFILTERCAPS_MAGFANISOTROPIC | \
    D3DPTFILTERCAPS_MAGFPYRAMIDALQUAD | D3DPTFILTERCAPS_MAGFGAUSSIANQUAD |                     \
    D3DPTFILTERCAPS_MIPFPOINT | D3DPTFILTERCAPS_MIPFLINEAR)
#define ADDRESS_MODES                                                          \
   (D3DPTADDRESSCAPS_WRAP | D3DPTADDRESSCAPS_MIRROR | D3DPTADDRESSCAPS_CLAMP | \
    D3DPTADDRESSCAPS_BORDER | D3DPTADDRESSCAPS_INDEPENDENTUV | D3DPTADDRESSCAPS_MIRRORONCE)
#define COMPARISONS                                                                    \
   (D3DPCMPCAPS_NEVER | D3DPCMPCAPS_LESS | D3DPCMPCAPS_EQUAL | D3DPCMPCAPS_LESSEQUAL | \
    D3DPCMPCAPS_GREATER | D3DPCMPCAPS_NOTEQUAL | D3DPCMPCAPS_GREATEREQUAL | D3DPCMPCAPS_ALWAYS)
#define BLENDS                                                                                    \
   (D3DPBLENDCAPS_ZERO | D3DPBLENDCAPS_ONE | D3DPBLENDCAPS_SRCCOLOR | D3DPBLENDCAPS_INVSRCCOLOR | \
    D3DPBLENDCAPS_SRCALPHA | D3DPBLENDCAPS_INVSRCALPHA | D3DPBLENDCAPS_DESTALPHA |                \
    D3DPBLENDCAPS_INVDESTALPHA | D3DPBLENDCAPS_DESTCOLOR | D3DPBLENDCAPS_INVDESTCOLOR |           \
    D3DPBLENDCAPS_SRCALPHASAT | D3DPBLENDCAPS_BLENDFACTOR)

static const D3DCAPS9 device_caps = {
   .DeviceType = D3DDEVTYPE_HAL,
   .Caps2 = D3DCAPS2_DYNAMICTEXTURES | D3DCAPS2_CANAUTOGENMIPMAP | D3DCAPS2_CANSHARERESOURCE,
   .Caps3 = D3DCAPS3_ALPHA_FULLSCREEN_FLIP_OR_DISCARD | D3DCAPS3_LINEAR_TO_SRGB_PRESENTATION |
            D3DCAPS3_COPY_TO_VIDMEM | D3DCAPS3_COPY_TO_SYSTEMMEM,
   .PresentationIntervals = D3DPRESENT_INTERVAL_ONE | D3DPRESENT_INTERVAL_IMMEDIATE,
   .DevCaps = D3DDEVCAPS_EXECUTESYSTEMMEMORY | D3DDEVCAPS_EXECUTEVIDEOMEMORY |
              D3DDEVCAPS_TLVERTEXSYSTEMMEMORY | D3DDEVCAPS_TLVERTEXVIDEOMEMORY |
              D3DDEVCAPS_TEXTUREVIDEOMEMORY | D3DDEVCAPS_DRAWPRIMTLVERTEX |
              D3DDEVCAPS_CANRENDERAFTERFLIP | D3DDEVCAPS_DRAWPRIMITIVES2 |
              D3DDEVCAPS_DRAWPRIMITIVES2EX | D3DDEVCAPS_HWTRANSFORMANDLIGHT |
              D3DDEVCAPS_HWRASTERIZATION | D3DDEVCAPS_QUINTICRTPATCHES | D3DDEVCAPS_RTPATCHES |
              D3DDEVCAPS_RTPATCHHANDLEZERO | D3DDEVCAPS_NPATCHES,
   .PrimitiveMiscCaps = D3DPMISCCAPS_MASKZ | D3DPMISCCAPS_CULLNONE | D3DPMISCCAPS_CULLCW |
                        D3DPMISCCAPS_CULLCCW | D3DPMISCCAPS_COLORWRITEENABLE |
                        D3DPMISCCAPS_CLIPTLVERTS | D3DPMISCCAPS_TSSARGTEMP | D3DPMISCCAPS_BLENDOP |
                        D3DPMISCCAPS_INDEPENDENTWRITEMASKS | D3DPMISCCAPS_PERSTAGECONSTANT |
                        D3DPMISCCAPS_FOGANDSPECULARALPHA | D3DPMISCCAPS_SEPARATEALPHABLEND |
                        D3DPMISCCAPS_MRTINDEPENDENTBITDEPTHS |
                        D3DPMISCCAPS_MRTPOSTPIXELSHADERBLENDING | D3DPMISCCAPS_POSTBLENDSRGBCONVERT,
   .RasterCaps = D3DPRASTERCAPS_ZTEST | D3DPRASTERCAPS_FOGVERTEX | D3DPRASTERCAPS_FOGTABLE |
                 D3DPRASTERCAPS_MIPMAPLODBIAS | D3DPRASTERCAPS_FOGRANGE |
                 D3DPRASTERCAPS_ANISOTROPY | D3DPRASTERCAPS_WFOG | D3DPRASTERCAPS_ZFOG |
                 D3DPRASTERCAPS_COLORPERSPECTIVE | D3DPRASTERCAPS_SCISSORTEST |
                 D3DPRASTERCAPS_SLOPESCALEDEPTHBIAS | D3DPRASTERCAPS_DEPTHBIAS |
                 D3DPRASTERCAPS_MULTISAMPLE_TOGGLE,
   .ZCmpCaps = COMPARISONS,
   .SrcBlendCaps = BLENDS | D3DPBLENDCAPS_BOTHSRCALPHA | D3DPBLENDCAPS_BOTHINVSRCALPHA,
   .DestBlendCaps = BLENDS,
   .AlphaCmpCaps = COMPARISONS,
   .ShadeCaps = D3DPSHADECAPS_COLORGOURAUDRGB | D3DPSHADECAPS_SPECULARGOURAUDRGB |
                D3DPSHADECAPS_ALPHAGOURAUDBLEND | D3DPSHADECAPS_FOGGOURAUD,
   .TextureCaps = D3DPTEXTURECAPS_PERSPECTIVE | D3DPTEXTURECAPS_ALPHA |
                  D3DPTEXTURECAPS_ALPHAPALETTE | D3DPTEXTURECAPS_TEXREPEATNOTSCALEDBYSIZE |
                  D3DPTEXTURECAPS_PROJECTED | D3DPTEXTURECAPS_CUBEMAP | D3DPTEXTURECAPS_VOLUMEMAP |
                  D3DPTEXTURECAPS_MIPMAP | D3DPTEXTURECAPS_MIPVOLUMEMAP |
                  D3DPTEXTURECAPS_MIPCUBEMAP,
   .TextureFilterCaps = FILTERS | D3DPTFILTERCAPS_CONVOLUTIONMONO,
   .CubeTextureFilterCaps = FILTERS,
   .VolumeTextureFilterCaps = FILTERS,
   .TextureAddressCaps = ADDRESS_MODES,
   .VolumeTextureAddressCaps = ADDRESS_MODES,
   .LineCaps = D3DLINECAPS_TEXTURE | D3DLINECAPS_ZTEST | D3DLINECAPS_BLEND | D3DLINECAPS_ALPHACMP |
               D3DLINECAPS_FOG,
   .MaxTextureWidth = D3D9_MAX_EXTENT,
   .MaxTextureHeight = D3D9_MAX_EXTENT,
   .MaxVolumeExtent = D3D9_MAX_VOLUME_EXTENT,
   .MaxTextureRepeat = 8192,
   .MaxTextureAspectRatio = D3D9_MAX_EXTENT,
   .MaxAnisotropy = SAMPLER_MAX_ANISOTROPY,
   .MaxVertexW = 1e10f,
   .GuardBandLeft = -D3D9_GUARD_BAND,
   .GuardBandTop = -D3D9_GUARD_BAND,
   .GuardBandRight = D3D9_GUARD_BAND,
   .GuardBandBottom = D3D9_GUARD_BAND,
   .StencilCaps = D3DSTENCILCAPS_KEEP | D3DSTENCILCAPS_ZERO | D3DSTENCILCAPS_REPLACE |
                  D3DSTENCILCAPS_INCRSAT | D3DSTENCILCAPS_DECRSAT | D3DSTENCILCAPS_INVERT |
                  D3DSTENCILCAPS_INCR | D3DSTENCILCAPS_DECR | D3DSTENCILCAPS_TWOSIDED,
   .FVFCaps = SM1_TEXTURE_STAGES | D3DFVFCAPS_PSIZE,
   .TextureOpCaps = BITFIELD_MASK(D3DTOP_LERP),
   .MaxTextureBlendStages = SM1_TEXTURE_STAGES,
   .MaxSimultaneousTextures = SM1_TEXTURE_STAGES,
   .VertexProcessingCaps = D3DVTXPCAPS_TEXGEN | D3DVTXPCAPS_MATERIALSOURCE7 |
                           D3DVTXPCAPS_DIRECTIONALLIGHTS | D3DVTXPCAPS_POSITIONALLIGHTS |
                           D3DVTXPCAPS_LOCALVIEWER | D3DVTXPCAPS_TWEENING |
                           D3DVTXPCAPS_TEXGEN_SPHEREMAP,
   .MaxActiveLights = FIXED_MAX_LIGHTS,
   .MaxUserClipPlanes = D3D9_MAX_CLIP_PLANES,
   .MaxVertexBlendMatrices = 4,
   .MaxVertexBlendMatrixIndex = FIXED_MAX_WORLD_MATRICES - 1,
   .MaxPointSize = D3D9_MAX_POINT_SIZE,
   .MaxPrimitiveCount = D3D9_MAX_PRIMITIVES,
   .MaxVertexIndex = 0xffffff,
   .MaxStreams = D3D9_MAX_STREAMS,
   .MaxStreamStride = D3D9_MAX_STRIDE,
   .VertexShaderVersion = D3DVS_VERSION(3, 0),
   .MaxVertexShaderConst = 256,
   .PixelShaderVersion = D3DPS_VERSION(3, 0),
   .PixelShader1xMaxValue = FLT_MAX,
   .DevCaps2 = D3DDEVCAPS2_STREAMOFFSET | D3DDEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES |
               D3DDEVCAPS2_VERTEXELEMENTSCANSHARESTREAMOFFSET | D3DDEVCAPS2_DMAPNPATCH |
               D3DDEVCAPS2_PRESAMPLEDDMAPNPATCH | D3DDEVCAPS2_ADAPTIVETESSNPATCH |
               D3DDEVCAPS2_ADAPTIVETESSRTPATCH,
   .MaxNpatchTessellationLevel = D3D9_MAX_TESSELLATION_LEVEL,
   .NumberOfAdaptersInGroup = 1,
   .DeclTypes = D3DDTCAPS_UBYTE4 | D3DDTCAPS_UBYTE4N | D3DDTCAPS_SHORT2N | D3DDTCAPS_SHORT4N |
                D3DDTCAPS_USHORT2N | D3DDTCAPS_USHORT4N | D3DDTCAPS_UDEC3 | D3DDTCAPS_DEC3N |
                D3DDTCAPS_FLOAT16_2 | D3DDTCAPS_FLOAT16_4,
   .NumSimultaneousRTs = D3D9_MAX_RENDER_TARGETS,
   .StretchRectFilterCaps = D3DPTFILTERCAPS_MINFPOINT | D3DPTFILTERCAPS_MINFLINEAR |
                            D3DPTFILTERCAPS_MAGFPOINT | D3DPTFILTERCAPS_MAGFLINEAR,
   .VS20Caps =
      {
         .Caps = D3DVS20CAPS_PREDICATION,
         .DynamicFlowControlDepth = 24,
         .NumTemps = 32,
         .StaticFlowControlDepth = 4,
      },
   .PS20Caps =
      {
         .Caps = D3DPS20CAPS_ARBITRARYSWIZZLE | D3DPS20CAPS_GRADIENTINSTRUCTIONS |
                 D3DPS20CAPS_PREDICATION | D3DPS20CAPS_NODEPENDENTREADLIMIT |
                 D3DPS20CAPS_NOTEXINSTRUCTIONLIMIT,
         .DynamicFlowControlDepth = 24,
         .NumTemps = 32,
         .StaticFlowControlDepth = 4,
         .NumInstructionSlots = 512,
      },
   .VertexTextureFilterCaps = FILTERS | D3DPTFILTERCAPS_CONVOLUTIONMONO,
   .MaxVShaderInstructionsExecuted = 65535,
   .MaxPShaderInstructionsExecuted = 65535,
   .MaxVertexShader30InstructionSlots = 32768,
   .MaxPixelShader30InstructionSlots = 32768,
};

static const D3DDDIQUERYTYPE queries[] = {
   D3DDDIQUERYTYPE_EVENT,         D3DDDIQUERYTYPE_OCCLUSION,
   D3DDDIQUERYTYPE_TIMESTAMP,     D3DDDIQUERYTYPE_TIMESTAMPDISJOINT,
   D3DDDIQUERYTYPE_TIMESTAMPFREQ,
};

static HRESULT
answer(const D3DDDIARG_GETCAPS *args, const void *data, size_t size_B)
{
   if (args->DataSize < size_B)
      return E_INVALIDARG;

   memcpy(args->pData, data, size_B);
   return S_OK;
}

static HRESULT
answer_number(const D3DDDIARG_GETCAPS *args, UINT number)
{
   return answer(args, &number, sizeof(number));
}

static UINT
multisample_types(const struct d3d9_format *format)
{
   UINT types = 0;

   /* Type 1 is the one that cannot be masked. */
   for (unsigned type = 1; format && d3d9_format_can_multisample(format) && type <= UMD_MAX_SAMPLES;
        type *= 2)
      types |= BITFIELD_BIT(type - 1);
   return types;
}

static HRESULT
list_formats(const D3DDDIARG_GETCAPS *args)
{
   FORMATOP *list = args->pData;

   if (args->DataSize < d3d9_format_count * sizeof(*list))
      return E_INVALIDARG;

   for (unsigned i = 0; i < d3d9_format_count; i++) {
      const struct d3d9_format *format = &d3d9_formats[i];
      const UINT types = multisample_types(format);

      list[i] = (FORMATOP){format->code, format->operations, types, types};
   }
   return S_OK;
}

static HRESULT
count_quality_levels(const D3DDDIARG_GETCAPS *args)
{
   DDIMULTISAMPLEQUALITYLEVELSDATA *data = args->pData;

   if (args->DataSize < sizeof(*data))
      return E_INVALIDARG;

   const struct d3d9_format *format = d3d9_format_find(data->Format);
   const unsigned type = data->MsType;

   if (type == D3DDDIMULTISAMPLE_NONE)
      data->QualityLevels = format != NULL;
   else
      data->QualityLevels = type <= 32 && multisample_types(format) & BITFIELD_BIT(type - 1);
   return S_OK;
}

HRESULT
d3d9_get_caps(const D3DDDIARG_GETCAPS *args)
{
   if (!args->pData)
      return E_INVALIDARG;

   switch (args->Type) {
   case D3DDDICAPS_GETD3D9CAPS:
      return answer(args, &device_caps, sizeof(device_caps));
   case D3DDDICAPS_GETFORMATCOUNT:
      return answer_number(args, d3d9_format_count);
   case D3DDDICAPS_GETFORMATDATA:
      return list_formats(args);
   case D3DDDICAPS_GETMULTISAMPLEQUALITYLEVELS:
      return count_quality_levels(args);
   case D3DDDICAPS_GETD3DQUERYCOUNT:
      return answer_number(args, ARRAY_SIZE(queries));
   case D3DDDICAPS_GETD3DQUERYDATA:
      return answer(args, queries, sizeof(queries));
   case D3DDDICAPS_GETDECODEGUIDCOUNT:
   case D3DDDICAPS_GETVIDEOPROCESSORDEVICEGUIDCOUNT:
   case D3DDDICAPS_GETEXTENSIONGUIDCOUNT:
   case D3DDDICAPS_GETGAMMARAMPCAPS:
      return answer_number(args, 0);
   default:
      return E_NOTIMPL;
   }
}
