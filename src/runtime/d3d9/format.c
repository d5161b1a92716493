/* SPDX-License-Identifier: MIT */

/* The layout of every format that can be in the program's memory, with or without the driver. */

#include "runtime/d3d9/adapter.h"

struct api9_block
api9_format_block(D3DFORMAT format)
{
   static const struct {
      struct api9_block block;
      UINT formats[28]; /* ends with 0 */
   } layouts[] = {
      {{8, 1, 1}, {D3DFMT_A1}},
      {{1, 1, 1},
       {D3DFMT_R3G3B2, D3DFMT_A8, D3DFMT_P8, D3DFMT_L8, D3DFMT_A4L4, WEFT_D3DFMT_NULL,
        WEFT_D3DFMT_NV12, WEFT_D3DFMT_YV12}},
      {{1, 1, 2},
       {D3DFMT_R5G6B5, D3DFMT_X1R5G5B5, D3DFMT_A1R5G5B5, D3DFMT_A4R4G4B4, D3DFMT_A8R3G3B2,
        D3DFMT_X4R4G4B4, D3DFMT_A8P8, D3DFMT_A8L8, D3DFMT_V8U8, D3DFMT_L6V5U5, D3DFMT_L16,
        D3DFMT_R16F, D3DFMT_CxV8U8, D3DFMT_D16, D3DFMT_D16_LOCKABLE, WEFT_D3DFMT_DF16}},
      {{1, 1, 3}, {D3DFMT_R8G8B8}},
      {{1, 1, 4},
       {D3DFMT_A8R8G8B8, D3DFMT_X8R8G8B8, D3DFMT_A2B10G10R10, D3DFMT_A8B8G8R8, D3DFMT_X8B8G8R8,
        D3DFMT_G16R16, D3DFMT_A2R10G10B10, D3DFMT_X8L8V8U8, D3DFMT_Q8W8V8U8, D3DFMT_V16U16,
        D3DFMT_A2W10V10U10, D3DFMT_G16R16F, D3DFMT_R32F, D3DFMT_D24S8, D3DFMT_D24X8, D3DFMT_D24FS8,
        D3DFMT_D32F_LOCKABLE, WEFT_D3DFMT_INTZ, WEFT_D3DFMT_DF24}},
      {{1, 1, 8}, {D3DFMT_A16B16G16R16, D3DFMT_Q16W16V16U16, D3DFMT_A16B16G16R16F, D3DFMT_G32R32F}},
      {{1, 1, 16}, {D3DFMT_A32B32G32R32F}},
      {{2, 1, 4}, {D3DFMT_UYVY, D3DFMT_YUY2, D3DFMT_R8G8_B8G8, D3DFMT_G8R8_G8B8}},
      {{4, 4, 8}, {D3DFMT_DXT1, WEFT_D3DFMT_ATI1}},
      {{4, 4, 16}, {D3DFMT_DXT2, D3DFMT_DXT3, D3DFMT_DXT4, D3DFMT_DXT5, WEFT_D3DFMT_ATI2}},
   };

   for (size_t i = 0; i < COM_COUNT(layouts); i++) {
      for (const UINT *listed = layouts[i].formats; *listed; listed++) {
         if (*listed == (UINT)format)
            return layouts[i].block;
      }
   }
   return (struct api9_block){1, 1, 0};
}

bool
api9_format_is_depth(D3DFORMAT format)
{
   return api9_format_operations(format) & FORMATOP_ZSTENCIL;
}

bool
api9_format_is_planar(D3DFORMAT format)
{
   return (UINT)format == WEFT_D3DFMT_NV12 || (UINT)format == WEFT_D3DFMT_YV12;
}

bool
api9_format_is_foreign(D3DFORMAT format)
{
   return (UINT)format == WEFT_D3DFMT_ATI1 || (UINT)format == WEFT_D3DFMT_ATI2;
}
