/* SPDX-License-Identifier: MIT */

/*
 * The CD3D11_ classes of views. mingw-w64 lacks two, and of the other two it only declares the
 * constructors that take a resource.
 */

#pragma once
#pragma GCC system_header

/* What a view covers, once the texture has settled an unknown format and counts of -1. */
struct weft_view_range {
   DXGI_FORMAT format;
   UINT level, levels, slice, slices;

   static weft_view_range whole(ID3D11Texture1D *texture)
   {
      D3D11_TEXTURE1D_DESC desc;

      texture->GetDesc(&desc);
      return {desc.Format, 0, desc.MipLevels, 0, desc.ArraySize};
   }
   static weft_view_range whole(ID3D11Texture2D *texture)
   {
      D3D11_TEXTURE2D_DESC desc;

      texture->GetDesc(&desc);
      return {desc.Format, 0, desc.MipLevels, 0, desc.ArraySize};
   }
   static weft_view_range whole(ID3D11Texture3D *texture)
   {
      D3D11_TEXTURE3D_DESC desc;

      texture->GetDesc(&desc);
      return {desc.Format, 0, desc.MipLevels, 0, desc.Depth};
   }

   /* A caller that leaves nothing open need not give a texture. */
   template <typename Texture> weft_view_range of(Texture *texture, UINT faces = 1) const
   {
      const weft_view_range all = texture ? whole(texture) : *this;

      return {format ? format : all.format, level, levels == ~0u ? all.levels - level : levels,
              slice, slices == ~0u ? (all.slices - slice) / faces : slices};
   }
};

inline CD3D11_SHADER_RESOURCE_VIEW_DESC::CD3D11_SHADER_RESOURCE_VIEW_DESC(ID3D11Buffer *,
                                                                          DXGI_FORMAT format,
                                                                          UINT first, UINT count,
                                                                          UINT flags)
    : CD3D11_SHADER_RESOURCE_VIEW_DESC(D3D11_SRV_DIMENSION_BUFFEREX, format, first, count, 0, 0,
                                       flags)
{
}

inline CD3D11_SHADER_RESOURCE_VIEW_DESC::CD3D11_SHADER_RESOURCE_VIEW_DESC(ID3D11Texture1D *texture,
                                                                          D3D11_SRV_DIMENSION kind,
                                                                          DXGI_FORMAT format,
                                                                          UINT level, UINT levels,
                                                                          UINT slice, UINT slices)
{
   const weft_view_range range = weft_view_range{format, level, levels, slice, slices}.of(texture);

   *this = CD3D11_SHADER_RESOURCE_VIEW_DESC(kind, range.format, level, range.levels, slice,
                                            range.slices);
}

inline CD3D11_SHADER_RESOURCE_VIEW_DESC::CD3D11_SHADER_RESOURCE_VIEW_DESC(ID3D11Texture2D *texture,
                                                                          D3D11_SRV_DIMENSION kind,
                                                                          DXGI_FORMAT format,
                                                                          UINT level, UINT levels,
                                                                          UINT slice, UINT slices)
{
   const UINT faces = kind == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY ? 6 : 1;
   const weft_view_range range =
      weft_view_range{format, level, levels, slice, slices}.of(texture, faces);

   *this = CD3D11_SHADER_RESOURCE_VIEW_DESC(kind, range.format, level, range.levels, slice,
                                            range.slices);
}

inline CD3D11_SHADER_RESOURCE_VIEW_DESC::CD3D11_SHADER_RESOURCE_VIEW_DESC(ID3D11Texture3D *texture,
                                                                          DXGI_FORMAT format,
                                                                          UINT level, UINT levels)
{
   const weft_view_range range = weft_view_range{format, level, levels, 0, 0}.of(texture);

   *this = CD3D11_SHADER_RESOURCE_VIEW_DESC(D3D11_SRV_DIMENSION_TEXTURE3D, range.format, level,
                                            range.levels);
}

/* The three kinds of view that have one level take the same arguments first. */
template <typename Helper, typename Texture, typename Kind, typename... Rest>
Helper
weft_view_of_level(Texture *texture, Kind kind, DXGI_FORMAT format, UINT level, UINT slice,
                   UINT slices, Rest... rest)
{
   const weft_view_range range = weft_view_range{format, level, 1, slice, slices}.of(texture);

   return Helper(kind, range.format, level, slice, range.slices, rest...);
}

inline CD3D11_RENDER_TARGET_VIEW_DESC::CD3D11_RENDER_TARGET_VIEW_DESC(ID3D11Texture1D *texture,
                                                                      D3D11_RTV_DIMENSION kind,
                                                                      DXGI_FORMAT format,
                                                                      UINT level, UINT slice,
                                                                      UINT slices)
{
   *this = weft_view_of_level<CD3D11_RENDER_TARGET_VIEW_DESC>(texture, kind, format, level, slice,
                                                              slices);
}

inline CD3D11_RENDER_TARGET_VIEW_DESC::CD3D11_RENDER_TARGET_VIEW_DESC(ID3D11Texture2D *texture,
                                                                      D3D11_RTV_DIMENSION kind,
                                                                      DXGI_FORMAT format,
                                                                      UINT level, UINT slice,
                                                                      UINT slices)
{
   *this = weft_view_of_level<CD3D11_RENDER_TARGET_VIEW_DESC>(texture, kind, format, level, slice,
                                                              slices);
}

inline CD3D11_RENDER_TARGET_VIEW_DESC::CD3D11_RENDER_TARGET_VIEW_DESC(ID3D11Texture3D *texture,
                                                                      DXGI_FORMAT format,
                                                                      UINT level, UINT slice,
                                                                      UINT slices)
{
   *this = weft_view_of_level<CD3D11_RENDER_TARGET_VIEW_DESC>(
      texture, D3D11_RTV_DIMENSION_TEXTURE3D, format, level, slice, slices);
}

struct CD3D11_DEPTH_STENCIL_VIEW_DESC : D3D11_DEPTH_STENCIL_VIEW_DESC {
   WEFT_HELPER_OF(D3D11_DEPTH_STENCIL_VIEW_DESC)
   explicit CD3D11_DEPTH_STENCIL_VIEW_DESC(D3D11_DSV_DIMENSION kind,
                                           DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN, UINT level = 0,
                                           UINT slice = 0, UINT slices = ~0u, UINT flags = 0)
       : D3D11_DEPTH_STENCIL_VIEW_DESC{format, kind, flags, {}}
   {
      /* The other kinds are this one, or its start. */
      Texture2DArray = {level, slice, slices};
      if (kind == D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY)
         Texture2DMSArray = {slice, slices};
   }
   explicit CD3D11_DEPTH_STENCIL_VIEW_DESC(ID3D11Texture1D *texture, D3D11_DSV_DIMENSION kind,
                                           DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN, UINT level = 0,
                                           UINT slice = 0, UINT slices = ~0u, UINT flags = 0)
       : D3D11_DEPTH_STENCIL_VIEW_DESC(weft_view_of_level<CD3D11_DEPTH_STENCIL_VIEW_DESC>(
            texture, kind, format, level, slice, slices, flags))
   {
   }
   explicit CD3D11_DEPTH_STENCIL_VIEW_DESC(ID3D11Texture2D *texture, D3D11_DSV_DIMENSION kind,
                                           DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN, UINT level = 0,
                                           UINT slice = 0, UINT slices = ~0u, UINT flags = 0)
       : D3D11_DEPTH_STENCIL_VIEW_DESC(weft_view_of_level<CD3D11_DEPTH_STENCIL_VIEW_DESC>(
            texture, kind, format, level, slice, slices, flags))
   {
   }
};

struct CD3D11_UNORDERED_ACCESS_VIEW_DESC : D3D11_UNORDERED_ACCESS_VIEW_DESC {
   WEFT_HELPER_OF(D3D11_UNORDERED_ACCESS_VIEW_DESC)

   /* For a buffer, the level and the slice are the first element and their number. */
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC(D3D11_UAV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT slice = 0, UINT slices = ~0u,
                                              UINT flags = 0)
       : D3D11_UNORDERED_ACCESS_VIEW_DESC{format, kind, {}}
   {
      /* The other kinds are this one, or its start. */
      Texture2DArray = {level, slice, slices};
      if (kind == D3D11_UAV_DIMENSION_BUFFER)
         Buffer = {level, slice, flags};
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC(ID3D11Buffer *, DXGI_FORMAT format, UINT first,
                                              UINT count, UINT flags = 0)
       : CD3D11_UNORDERED_ACCESS_VIEW_DESC(D3D11_UAV_DIMENSION_BUFFER, format, first, count, 0,
                                           flags)
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC(ID3D11Texture1D *texture, D3D11_UAV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : D3D11_UNORDERED_ACCESS_VIEW_DESC(weft_view_of_level<CD3D11_UNORDERED_ACCESS_VIEW_DESC>(
            texture, kind, format, level, slice, slices))
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC(ID3D11Texture2D *texture, D3D11_UAV_DIMENSION kind,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : D3D11_UNORDERED_ACCESS_VIEW_DESC(weft_view_of_level<CD3D11_UNORDERED_ACCESS_VIEW_DESC>(
            texture, kind, format, level, slice, slices))
   {
   }
   explicit CD3D11_UNORDERED_ACCESS_VIEW_DESC(ID3D11Texture3D *texture,
                                              DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN,
                                              UINT level = 0, UINT slice = 0, UINT slices = ~0u)
       : D3D11_UNORDERED_ACCESS_VIEW_DESC(weft_view_of_level<CD3D11_UNORDERED_ACCESS_VIEW_DESC>(
            texture, D3D11_UAV_DIMENSION_TEXTURE3D, format, level, slice, slices))
   {
   }
};
