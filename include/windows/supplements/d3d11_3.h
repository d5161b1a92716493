/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#ifdef WEFT_HELPER_OF
extern "C++" {

struct CD3D11_QUERY_DESC1 : D3D11_QUERY_DESC1 {
   WEFT_HELPER_OF(D3D11_QUERY_DESC1)
   explicit CD3D11_QUERY_DESC1(D3D11_QUERY query, UINT misc = 0,
                               D3D11_CONTEXT_TYPE context = D3D11_CONTEXT_TYPE_ALL)
       : D3D11_QUERY_DESC1{query, misc, context}
   {
   }
};

struct CD3D11_RASTERIZER_DESC2 : D3D11_RASTERIZER_DESC2 {
   WEFT_HELPER_OF(D3D11_RASTERIZER_DESC2)
   explicit CD3D11_RASTERIZER_DESC2(CD3D11_DEFAULT tag)
       : D3D11_RASTERIZER_DESC2(weft_extended<D3D11_RASTERIZER_DESC2>(CD3D11_RASTERIZER_DESC(tag)))
   {
   }
   explicit CD3D11_RASTERIZER_DESC2(D3D11_FILL_MODE fill, D3D11_CULL_MODE cull, BOOL front_is_ccw,
                                    INT bias, FLOAT bias_clamp, FLOAT slope_bias, BOOL depth_clip,
                                    BOOL scissor, BOOL multisample, BOOL smooth_lines, UINT samples,
                                    D3D11_CONSERVATIVE_RASTERIZATION_MODE conservative)
       : D3D11_RASTERIZER_DESC2{fill,        cull,         front_is_ccw, bias,
                                bias_clamp,  slope_bias,   depth_clip,   scissor,
                                multisample, smooth_lines, samples,      conservative}
   {
   }
};

struct CD3D11_TEXTURE2D_DESC1 : D3D11_TEXTURE2D_DESC1 {
   WEFT_HELPER_OF(D3D11_TEXTURE2D_DESC1)
   explicit CD3D11_TEXTURE2D_DESC1(DXGI_FORMAT format, UINT width, UINT height, UINT layers = 1,
                                   UINT levels = 0, UINT bind = D3D11_BIND_SHADER_RESOURCE,
                                   D3D11_USAGE usage = D3D11_USAGE_DEFAULT, UINT access = 0,
                                   UINT samples = 1, UINT quality = 0, UINT misc = 0,
                                   D3D11_TEXTURE_LAYOUT layout = D3D11_TEXTURE_LAYOUT_UNDEFINED)
       : D3D11_TEXTURE2D_DESC1{width, height, levels, layers, format, {samples, quality},
                               usage, bind,   access, misc,   layout}
   {
   }
   explicit CD3D11_TEXTURE2D_DESC1(const D3D11_TEXTURE2D_DESC &earlier,
                                   D3D11_TEXTURE_LAYOUT layout = D3D11_TEXTURE_LAYOUT_UNDEFINED)
       : D3D11_TEXTURE2D_DESC1(weft_extended<D3D11_TEXTURE2D_DESC1>(earlier))
   {
      TextureLayout = layout;
   }
};

struct CD3D11_TEXTURE3D_DESC1 : D3D11_TEXTURE3D_DESC1 {
   WEFT_HELPER_OF(D3D11_TEXTURE3D_DESC1)
   explicit CD3D11_TEXTURE3D_DESC1(DXGI_FORMAT format, UINT width, UINT height, UINT depth,
                                   UINT levels = 0, UINT bind = D3D11_BIND_SHADER_RESOURCE,
                                   D3D11_USAGE usage = D3D11_USAGE_DEFAULT, UINT access = 0,
                                   UINT misc = 0,
                                   D3D11_TEXTURE_LAYOUT layout = D3D11_TEXTURE_LAYOUT_UNDEFINED)
       : D3D11_TEXTURE3D_DESC1{width, height, depth,  levels, format,
                               usage, bind,   access, misc,   layout}
   {
   }
   explicit CD3D11_TEXTURE3D_DESC1(const D3D11_TEXTURE3D_DESC &earlier,
                                   D3D11_TEXTURE_LAYOUT layout = D3D11_TEXTURE_LAYOUT_UNDEFINED)
       : D3D11_TEXTURE3D_DESC1(weft_extended<D3D11_TEXTURE3D_DESC1>(earlier))
   {
      TextureLayout = layout;
   }
};

struct CD3D11_SHADER_RESOURCE_VIEW_DESC1 : D3D11_SHADER_RESOURCE_VIEW_DESC1 {
   WEFT_HELPER_OF(D3D11_SHADER_RESOURCE_VIEW_DESC1)
   explicit CD3D11_SHADER_RESOURCE_VIEW_DESC1(D3D11_SRV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT levels = ~0u, UINT slice = 0,
                                              UINT slices = ~0u, UINT flags = 0, UINT plane = 0)
       : CD3D11_SHADER_RESOURCE_VIEW_DESC1(
            CD3D11_SHADER_RESOURCE_VIEW_DESC(kind, format, level, levels, slice, slices, flags),
            plane)
   {
   }
   explicit CD3D11_SHADER_RESOURCE_VIEW_DESC1(ID3D11Buffer *buffer, DXGI_FORMAT format, UINT first,
                                              UINT count, UINT flags = 0)
       : CD3D11_SHADER_RESOURCE_VIEW_DESC1(
            CD3D11_SHADER_RESOURCE_VIEW_DESC(buffer, format, first, count, flags), 0)
   {
   }
   explicit CD3D11_SHADER_RESOURCE_VIEW_DESC1(ID3D11Texture1D *texture, D3D11_SRV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT levels = ~0u, UINT slice = 0,
                                              UINT slices = ~0u)
       : CD3D11_SHADER_RESOURCE_VIEW_DESC1(
            CD3D11_SHADER_RESOURCE_VIEW_DESC(texture, kind, format, level, levels, slice, slices),
            0)
   {
   }
   explicit CD3D11_SHADER_RESOURCE_VIEW_DESC1(ID3D11Texture2D *texture, D3D11_SRV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT levels = ~0u, UINT slice = 0,
                                              UINT slices = ~0u, UINT plane = 0)
       : CD3D11_SHADER_RESOURCE_VIEW_DESC1(
            CD3D11_SHADER_RESOURCE_VIEW_DESC(texture, kind, format, level, levels, slice, slices),
            plane)
   {
   }
   explicit CD3D11_SHADER_RESOURCE_VIEW_DESC1(ID3D11Texture3D *texture,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT levels = ~0u)
       : CD3D11_SHADER_RESOURCE_VIEW_DESC1(
            CD3D11_SHADER_RESOURCE_VIEW_DESC(texture, format, level, levels), 0)
   {
   }

 private:
   CD3D11_SHADER_RESOURCE_VIEW_DESC1(const D3D11_SHADER_RESOURCE_VIEW_DESC &earlier, UINT plane)
       : D3D11_SHADER_RESOURCE_VIEW_DESC1(weft_extended<D3D11_SHADER_RESOURCE_VIEW_DESC1>(earlier))
   {
      if (ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2D)
         Texture2D.PlaneSlice = plane;
      if (ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY)
         Texture2DArray.PlaneSlice = plane;
   }
};

struct CD3D11_RENDER_TARGET_VIEW_DESC1 : D3D11_RENDER_TARGET_VIEW_DESC1 {
   WEFT_HELPER_OF(D3D11_RENDER_TARGET_VIEW_DESC1)
   explicit CD3D11_RENDER_TARGET_VIEW_DESC1(D3D11_RTV_DIMENSION kind,
                                            DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                            UINT level = 0, UINT slice = 0, UINT slices = ~0u,
                                            UINT plane = 0)
       : CD3D11_RENDER_TARGET_VIEW_DESC1(
            CD3D11_RENDER_TARGET_VIEW_DESC(kind, format, level, slice, slices), plane)
   {
   }
   explicit CD3D11_RENDER_TARGET_VIEW_DESC1(ID3D11Buffer *buffer, DXGI_FORMAT format, UINT first,
                                            UINT count)
       : CD3D11_RENDER_TARGET_VIEW_DESC1(
            CD3D11_RENDER_TARGET_VIEW_DESC(buffer, format, first, count), 0)
   {
   }
   explicit CD3D11_RENDER_TARGET_VIEW_DESC1(ID3D11Texture1D *texture, D3D11_RTV_DIMENSION kind,
                                            DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                            UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : CD3D11_RENDER_TARGET_VIEW_DESC1(
            CD3D11_RENDER_TARGET_VIEW_DESC(texture, kind, format, level, slice, slices), 0)
   {
   }
   explicit CD3D11_RENDER_TARGET_VIEW_DESC1(ID3D11Texture2D *texture, D3D11_RTV_DIMENSION kind,
                                            DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                            UINT level = 0, UINT slice = 0, UINT slices = ~0u,
                                            UINT plane = 0)
       : CD3D11_RENDER_TARGET_VIEW_DESC1(
            CD3D11_RENDER_TARGET_VIEW_DESC(texture, kind, format, level, slice, slices), plane)
   {
   }
   explicit CD3D11_RENDER_TARGET_VIEW_DESC1(ID3D11Texture3D *texture,
                                            DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                            UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : CD3D11_RENDER_TARGET_VIEW_DESC1(
            CD3D11_RENDER_TARGET_VIEW_DESC(texture, format, level, slice, slices), 0)
   {
   }

 private:
   CD3D11_RENDER_TARGET_VIEW_DESC1(const D3D11_RENDER_TARGET_VIEW_DESC &earlier, UINT plane)
       : D3D11_RENDER_TARGET_VIEW_DESC1(weft_extended<D3D11_RENDER_TARGET_VIEW_DESC1>(earlier))
   {
      if (ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D)
         Texture2D.PlaneSlice = plane;
      if (ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DARRAY)
         Texture2DArray.PlaneSlice = plane;
   }
};

struct CD3D11_UNORDERED_ACCESS_VIEW_DESC1 : D3D11_UNORDERED_ACCESS_VIEW_DESC1 {
   WEFT_HELPER_OF(D3D11_UNORDERED_ACCESS_VIEW_DESC1)
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC1(D3D11_UAV_DIMENSION kind,
                                               DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                               UINT level = 0, UINT slice = 0, UINT slices = ~0u,
                                               UINT flags = 0, UINT plane = 0)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC1(
            CD3D11_UNORDERED_ACCESS_VIEW_DESC(kind, format, level, slice, slices, flags), plane)
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC1(ID3D11Buffer *buffer, DXGI_FORMAT format, UINT first,
                                               UINT count, UINT flags = 0)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC1(
            CD3D11_UNORDERED_ACCESS_VIEW_DESC(buffer, format, first, count, flags), 0)
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC1(ID3D11Texture1D *texture, D3D11_UAV_DIMENSION kind,
                                               DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                               UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC1(
            CD3D11_UNORDERED_ACCESS_VIEW_DESC(texture, kind, format, level, slice, slices), 0)
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC1(ID3D11Texture2D *texture, D3D11_UAV_DIMENSION kind,
                                               DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                               UINT level = 0, UINT slice = 0, UINT slices = ~0u,
                                               UINT plane = 0)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC1(
            CD3D11_UNORDERED_ACCESS_VIEW_DESC(texture, kind, format, level, slice, slices), plane)
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC1(ID3D11Texture3D *texture,
                                               DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                               UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC1(
            CD3D11_UNORDERED_ACCESS_VIEW_DESC(texture, format, level, slice, slices), 0)
   {
   }

 private:
   CD3D11_UNORDERED_ACCESS_VIEW_DESC1(const D3D11_UNORDERED_ACCESS_VIEW_DESC &earlier, UINT plane)
       : D3D11_UNORDERED_ACCESS_VIEW_DESC1(
            weft_extended<D3D11_UNORDERED_ACCESS_VIEW_DESC1>(earlier))
   {
      if (ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2D)
         Texture2D.PlaneSlice = plane;
      if (ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2DARRAY)
         Texture2DArray.PlaneSlice = plane;
   }
};
}
#endif
