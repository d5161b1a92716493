/* SPDX-License-Identifier: MIT */

/* What the adapter advertises. Weft's runtime answers CheckFeatureSupport from this. */

#include "umd/d3d10_11/entries.h"

#define SUPPORTED_LEVELS \
   (D3D11DDI_ENCODE_3DPIPELINESUPPORT_CAP(D3DWDDM2_0DDI_3DPIPELINELEVEL_12_1 + 1) - 1)

/* Each is the least that a shader asks for, and gets 32 bits (§7.20.4.2). */
#define PRECISIONS (D3D11_DDI_SHADER_MIN_PRECISION_10_BIT | D3D11_DDI_SHADER_MIN_PRECISION_16_BIT)

unsigned
d3d10_level_of(enum d3d10_version version, UINT flags)
{
   static const unsigned levels[] = {
      [D3D11_1DDI_3DPIPELINELEVEL_9_1] = 91,      [D3D11_1DDI_3DPIPELINELEVEL_9_2] = 92,
      [D3D11_1DDI_3DPIPELINELEVEL_9_3] = 93,      [D3D11DDI_3DPIPELINELEVEL_10_0] = 100,
      [D3D11DDI_3DPIPELINELEVEL_10_1] = 101,      [D3D11DDI_3DPIPELINELEVEL_11_0] = 110,
      [D3D11_1DDI_3DPIPELINELEVEL_11_1] = 111,    [D3DWDDM2_0DDI_3DPIPELINELEVEL_12_0] = 120,
      [D3DWDDM2_0DDI_3DPIPELINELEVEL_12_1] = 121,
   };
   static const unsigned highest[] = {
      [D3D10_VERSION_10_0] = 100, [D3D10_VERSION_10_1] = 101,     [D3D10_VERSION_11_0] = 110,
      [D3D10_VERSION_11_1] = 111, [D3D10_VERSION_WDDM_1_3] = 111, [D3D10_VERSION_WDDM_2_0] = 121,
   };
   const unsigned index = D3D11DDI_EXTRACT_3DPIPELINELEVEL_FROM_FLAGS(flags);

   if (version < D3D10_VERSION_11_0)
      return highest[version];
   return index < ARRAY_SIZE(levels) && levels[index] <= highest[version] ? levels[index] : 0;
}

static HRESULT
give(const D3D10_2DDIARG_GETCAPS *args, const void *caps, size_t size_B)
{
   if (!args->pData || args->DataSize != size_B)
      return E_INVALIDARG;

   memcpy(args->pData, caps, size_B);
   return S_OK;
}

#define GIVE(args, type, ...) give(args, &(type){__VA_ARGS__}, sizeof(type))

HRESULT
d3d10_get_caps(D3D10DDI_HADAPTER handle, const D3D10_2DDIARG_GETCAPS *args)
{
   if (!args)
      return E_INVALIDARG;

   switch (args->Type) {
   case D3D11DDICAPS_THREADING:
      return GIVE(args, D3D11DDI_THREADING_CAPS, D3D11DDICAPS_FREETHREADED);
   case D3D11DDICAPS_SHADER:
      return GIVE(args, D3D11DDI_SHADER_CAPS,
                  D3D11DDICAPS_SHADER_COMPUTE_PLUS_RAW_AND_STRUCTURED_BUFFERS_IN_SHADER_4_X |
                     D3D11DDICAPS_SHADER_DOUBLES | D3D11DDICAPS_SHADER_SPECIFIED_STENCIL_REF |
                     D3D11DDICAPS_SHADER_TYPED_UAV_LOAD_ADDITIONAL_FORMATS |
                     D3D11DDICAPS_SHADER_ROVS);
   case D3D11DDICAPS_3DPIPELINESUPPORT:
      return GIVE(args, D3D11DDI_3DPIPELINESUPPORT_CAPS, SUPPORTED_LEVELS);
   case D3D11_1DDICAPS_D3D11_OPTIONS:
      return GIVE(args, D3D11_1DDI_D3D11_OPTIONS_DATA, .OutputMergerLogicOp = TRUE);
   case D3D11_1DDICAPS_ARCHITECTURE_INFO:
      return GIVE(args, D3D11_1DDI_ARCHITECTURE_INFO_DATA, FALSE);
   case D3D11_1DDICAPS_SHADER_MIN_PRECISION_SUPPORT:
      return GIVE(args, D3D11_DDI_SHADER_MIN_PRECISION_SUPPORT_DATA, PRECISIONS, PRECISIONS);
   case D3DWDDM1_3DDICAPS_D3D11_OPTIONS1:
      return GIVE(args, D3DWDDM1_3DDI_D3D11_OPTIONS_DATA1,
                  D3DWDDM1_3DDI_TILED_RESOURCES_TIER_1_SUPPORTED |
                     D3DWDDM1_3DDI_TILED_RESOURCES_TIER_2_SUPPORTED |
                     D3DWDDM2_0DDI_TILED_RESOURCES_TIER_3_SUPPORTED);
   case D3DWDDM1_3DDICAPS_MARKER:
      return GIVE(args, D3DWDDM1_3DDI_MARKER_TYPE, D3DWDDM1_3DDI_MARKER_TYPE_NONE);
   case D3DWDDM2_0DDICAPS_D3D11_OPTIONS2:
      return GIVE(args, D3DWDDM2_0DDI_D3D11_OPTIONS2_DATA,
                  D3DWDDM2_0DDI_CONSERVATIVE_RASTERIZATION_TIER_3);
   case D3DWDDM2_0DDICAPS_MEMORY_ARCHITECTURE:
      return GIVE(args, D3DWDDM2_0DDI_MEMORY_ARCHITECTURE_CAPS, .UMA = TRUE, .CacheCoherent = TRUE);
   case D3DWDDM2_0DDICAPS_TEXTURE_LAYOUT:
      return GIVE(args, D3DWDDM2_0DDI_TEXTURE_LAYOUT_CAPS, .Supports64KStandardSwizzle = TRUE);
   case D3DWDDM2_0DDICAPS_D3D11_OPTIONS3:
      return GIVE(args, D3DWDDM2_0DDI_D3D11_OPTIONS3_DATA, TRUE);
   case D3DWDDM2_0DDICAPS_GPUVA_CAPS:
      return GIVE(args, D3DWDDM2_0DDI_GPUVA_CAPS_DATA, 40);
   default:
      return E_NOTIMPL;
   }
}
