/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#ifdef WEFT_HELPER_OF
extern "C++" {

/* A structure whose later version only adds members at its end. Those start as zero. */
template <typename Later, typename Earlier>
Later
weft_extended(const Earlier &earlier)
{
   Later later;

   static_assert(sizeof(Later) > sizeof(Earlier), "");
   memset(&later, 0, sizeof(later));
   memcpy(&later, static_cast<const void *>(&earlier), sizeof(earlier));
   return later;
}

struct CD3D11_BLEND_DESC1 : D3D11_BLEND_DESC1 {
   WEFT_HELPER_OF(D3D11_BLEND_DESC1)
   explicit CD3D11_BLEND_DESC1(CD3D11_DEFAULT) : D3D11_BLEND_DESC1()
   {
      for (D3D11_RENDER_TARGET_BLEND_DESC1 &target : RenderTarget) {
         target.SrcBlend = target.SrcBlendAlpha = D3D11_BLEND_ONE;
         target.DestBlend = target.DestBlendAlpha = D3D11_BLEND_ZERO;
         target.BlendOp = target.BlendOpAlpha = D3D11_BLEND_OP_ADD;
         target.LogicOp = D3D11_LOGIC_OP_NOOP;
         target.RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL;
      }
   }
};

struct CD3D11_RASTERIZER_DESC1 : D3D11_RASTERIZER_DESC1 {
   WEFT_HELPER_OF(D3D11_RASTERIZER_DESC1)
   explicit CD3D11_RASTERIZER_DESC1(CD3D11_DEFAULT tag)
       : D3D11_RASTERIZER_DESC1(weft_extended<D3D11_RASTERIZER_DESC1>(CD3D11_RASTERIZER_DESC(tag)))
   {
   }
   explicit CD3D11_RASTERIZER_DESC1(D3D11_FILL_MODE fill, D3D11_CULL_MODE cull, BOOL front_is_ccw,
                                    INT bias, FLOAT bias_clamp, FLOAT slope_bias, BOOL depth_clip,
                                    BOOL scissor, BOOL multisample, BOOL smooth_lines, UINT samples)
       : D3D11_RASTERIZER_DESC1{fill,        cull,         front_is_ccw, bias,
                                bias_clamp,  slope_bias,   depth_clip,   scissor,
                                multisample, smooth_lines, samples}
   {
   }
};
}
#endif
