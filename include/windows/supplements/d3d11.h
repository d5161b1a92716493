/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#define D3D11_DEFAULT_BLEND_FACTOR_ALPHA                          1.0f
#define D3D11_DEFAULT_BLEND_FACTOR_BLUE                           1.0f
#define D3D11_DEFAULT_BLEND_FACTOR_GREEN                          1.0f
#define D3D11_DEFAULT_BLEND_FACTOR_RED                            1.0f
#define D3D11_DEFAULT_BORDER_COLOR_COMPONENT                      0.0f
#define D3D11_DS_OUTPUT_REGISTER_COUNT                            32
#define D3D11_GS_INPUT_REGISTER_COUNT                             32
#define D3D11_GS_MAX_INSTANCE_COUNT                               32
#define D3D11_GS_MAX_OUTPUT_VERTEX_COUNT_ACROSS_INSTANCES         1024
#define D3D11_GS_OUTPUT_REGISTER_COUNT                            32
#define D3D11_HS_MAXTESSFACTOR_LOWER_BOUND                        1.0f
#define D3D11_HS_MAXTESSFACTOR_UPPER_BOUND                        64.0f
#define D3D11_IA_INDEX_INPUT_RESOURCE_SLOT_COUNT                  1
#define D3D11_IA_PATCH_MAX_CONTROL_POINT_COUNT                    32
#define D3D11_IA_VERTEX_INPUT_STRUCTURE_ELEMENTS_COMPONENTS       128
#define D3D11_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT             32
#define D3D11_MAX_BORDER_COLOR_COMPONENT                          1.0f
#define D3D11_MAX_DEPTH                                           1.0f
#define D3D11_MAX_POSITION_VALUE                                  3.402823466e+34f
#define D3D11_MAX_TEXTURE_DIMENSION_2_TO_EXP                      17
#define D3D11_MIN_BORDER_COLOR_COMPONENT                          0.0f
#define D3D11_MIN_DEPTH                                           0.0f
#define D3D11_MIN_MAXANISOTROPY                                   0
#define D3D11_MIP_LOD_BIAS_MAX                                    15.99f
#define D3D11_MIP_LOD_BIAS_MIN                                    (-16.0f)
#define D3D11_MIP_LOD_FRACTIONAL_BIT_COUNT                        8
#define D3D11_MIP_LOD_RANGE_BIT_COUNT                             8
#define D3D11_SUBPIXEL_FRACTIONAL_BIT_COUNT                       8
#define D3D11_SUBTEXEL_FRACTIONAL_BIT_COUNT                       8
#define D3D11_TESSELLATOR_MAX_EVEN_TESSELLATION_FACTOR            64
#define D3D11_TESSELLATOR_MAX_ISOLINE_DENSITY_TESSELLATION_FACTOR 64
#define D3D11_TESSELLATOR_MAX_ODD_TESSELLATION_FACTOR             63
#define D3D11_TESSELLATOR_MAX_TESSELLATION_FACTOR                 64
#define D3D11_TESSELLATOR_MIN_EVEN_TESSELLATION_FACTOR            2
#define D3D11_TESSELLATOR_MIN_ISOLINE_DENSITY_TESSELLATION_FACTOR 1
#define D3D11_TESSELLATOR_MIN_ODD_TESSELLATION_FACTOR             1
#define D3D11_VS_INPUT_REGISTER_COUNT                             32
#define D3D11_VS_OUTPUT_REGISTER_COUNT                            32

#define D3D11_FEATURE_DISPLAYABLE         ((D3D11_FEATURE)20)
#define D3D11_FORMAT_SUPPORT2_DISPLAYABLE 0x10000

typedef struct D3D11_FEATURE_DATA_DISPLAYABLE {
   BOOL DisplayableTexture;
   D3D11_SHARED_RESOURCE_TIER SharedResourceTier;
} D3D11_FEATURE_DATA_DISPLAYABLE;

typedef D3D11_UAV_FLAG D3D11_BUFFER_UAV_FLAG;

typedef enum D3D11_TEXTURECUBE_FACE {
   D3D11_TEXTURECUBE_FACE_POSITIVE_X,
   D3D11_TEXTURECUBE_FACE_NEGATIVE_X,
   D3D11_TEXTURECUBE_FACE_POSITIVE_Y,
   D3D11_TEXTURECUBE_FACE_NEGATIVE_Y,
   D3D11_TEXTURECUBE_FACE_POSITIVE_Z,
   D3D11_TEXTURECUBE_FACE_NEGATIVE_Z
} D3D11_TEXTURECUBE_FACE;

/* Older versions encode only whether a filter compares. */
#ifndef D3D11_FILTER_REDUCTION_TYPE_SHIFT
#define D3D11_FILTER_REDUCTION_TYPE_SHIFT 7
#define D3D11_FILTER_REDUCTION_TYPE_MASK  3

typedef enum D3D11_FILTER_REDUCTION_TYPE {
   D3D11_FILTER_REDUCTION_TYPE_STANDARD,
   D3D11_FILTER_REDUCTION_TYPE_COMPARISON,
   D3D11_FILTER_REDUCTION_TYPE_MINIMUM,
   D3D11_FILTER_REDUCTION_TYPE_MAXIMUM
} D3D11_FILTER_REDUCTION_TYPE;

#undef D3D11_ENCODE_BASIC_FILTER
#undef D3D11_DECODE_IS_COMPARISON_FILTER
#define D3D11_ENCODE_BASIC_FILTER(min, mag, mip, reduction) \
   ((D3D11_FILTER)((3 & (reduction)) << 7 | (3 & (min)) << 4 | (3 & (mag)) << 2 | (3 & (mip))))
#define D3D11_DECODE_FILTER_REDUCTION(filter) ((D3D11_FILTER_REDUCTION_TYPE)((filter) >> 7 & 3))
#define D3D11_DECODE_IS_COMPARISON_FILTER(filter) \
   (D3D11_DECODE_FILTER_REDUCTION(filter) == D3D11_FILTER_REDUCTION_TYPE_COMPARISON)
#endif

#if defined(__cplusplus) && !defined(D3D11_NO_HELPERS) && !defined(CINTERFACE)
extern "C++" {
#include "d3d11_classes.h"
#include "d3d11_views.h"
}
#endif
