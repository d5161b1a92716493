/* SPDX-License-Identifier: MIT */

/* The CD3D11_ classes of <d3d11.h> that mingw-w64 lacks, but for those of views. */

#pragma once
#pragma GCC system_header

/* Each class can be left uninitialized, or be copied from the structure that it fills. */
#define WEFT_HELPER_OF(Structure)                                   \
   C##Structure() = default;                                        \
   explicit C##Structure(const Structure &other) : Structure(other) \
   {                                                                \
   }

/* Only for a structure with no padding, and no float. */
#define WEFT_COMPARE_BYTES(Structure)                             \
   inline bool operator==(const Structure &a, const Structure &b) \
   {                                                              \
      return !memcmp(&a, &b, sizeof(a));                          \
   }                                                              \
   inline bool operator!=(const Structure &a, const Structure &b) \
   {                                                              \
      return !(a == b);                                           \
   }

WEFT_COMPARE_BYTES(D3D11_RECT)
WEFT_COMPARE_BYTES(D3D11_BOX)

inline bool
operator==(const D3D11_VIEWPORT &a, const D3D11_VIEWPORT &b)
{
   return a.TopLeftX == b.TopLeftX && a.TopLeftY == b.TopLeftY && a.Width == b.Width &&
          a.Height == b.Height && a.MinDepth == b.MinDepth && a.MaxDepth == b.MaxDepth;
}

inline bool
operator!=(const D3D11_VIEWPORT &a, const D3D11_VIEWPORT &b)
{
   return !(a == b);
}

struct CD3D11_VIDEO_DEFAULT {};
extern "C" const DECLSPEC_SELECTANY CD3D11_DEFAULT D3D11_DEFAULT = {};
extern "C" const DECLSPEC_SELECTANY CD3D11_VIDEO_DEFAULT D3D11_VIDEO_DEFAULT = {};

struct CD3D11_RECT : D3D11_RECT {
   WEFT_HELPER_OF(D3D11_RECT)
   explicit CD3D11_RECT(LONG x0, LONG y0, LONG x1, LONG y1) : D3D11_RECT{x0, y0, x1, y1}
   {
   }
};

struct CD3D11_BOX : D3D11_BOX {
   WEFT_HELPER_OF(D3D11_BOX)
   explicit CD3D11_BOX(LONG x0, LONG y0, LONG z0, LONG x1, LONG y1, LONG z1)
       : D3D11_BOX{UINT(x0), UINT(y0), UINT(z0), UINT(x1), UINT(y1), UINT(z1)}
   {
   }
};

struct CD3D11_COUNTER_DESC : D3D11_COUNTER_DESC {
   WEFT_HELPER_OF(D3D11_COUNTER_DESC)
   explicit CD3D11_COUNTER_DESC(D3D11_COUNTER counter, UINT misc = 0)
       : D3D11_COUNTER_DESC{counter, misc}
   {
   }
};

struct CD3D11_TEXTURE1D_DESC : D3D11_TEXTURE1D_DESC {
   WEFT_HELPER_OF(D3D11_TEXTURE1D_DESC)
   explicit CD3D11_TEXTURE1D_DESC(DXGI_FORMAT format, UINT width, UINT layers = 1, UINT levels = 0,
                                  UINT bind = D3D11_BIND_SHADER_RESOURCE,
                                  D3D11_USAGE usage = D3D11_USAGE_DEFAULT, UINT access = 0,
                                  UINT misc = 0)
       : D3D11_TEXTURE1D_DESC{width, levels, layers, format, usage, bind, access, misc}
   {
   }
};

struct CD3D11_TEXTURE3D_DESC : D3D11_TEXTURE3D_DESC {
   WEFT_HELPER_OF(D3D11_TEXTURE3D_DESC)
   explicit CD3D11_TEXTURE3D_DESC(DXGI_FORMAT format, UINT width, UINT height, UINT depth,
                                  UINT levels = 0, UINT bind = D3D11_BIND_SHADER_RESOURCE,
                                  D3D11_USAGE usage = D3D11_USAGE_DEFAULT, UINT access = 0,
                                  UINT misc = 0)
       : D3D11_TEXTURE3D_DESC{width, height, depth, levels, format, usage, bind, access, misc}
   {
   }
};

/* From a view, it reaches to the right and bottom edges of the view's level. */
struct CD3D11_VIEWPORT : D3D11_VIEWPORT {
   WEFT_HELPER_OF(D3D11_VIEWPORT)
   explicit CD3D11_VIEWPORT(FLOAT x, FLOAT y, FLOAT width, FLOAT height, FLOAT z0 = 0, FLOAT z1 = 1)
       : D3D11_VIEWPORT{x, y, width, height, z0, z1}
   {
   }
   explicit CD3D11_VIEWPORT(ID3D11Buffer *, ID3D11RenderTargetView *view, FLOAT x = 0, FLOAT z0 = 0,
                            FLOAT z1 = 1)
       : D3D11_VIEWPORT{x, 0, -x, 1, z0, z1}
   {
      D3D11_RENDER_TARGET_VIEW_DESC desc;

      view->GetDesc(&desc);
      if (desc.ViewDimension == D3D11_RTV_DIMENSION_BUFFER)
         Width += FLOAT(desc.Buffer.NumElements);
   }
   explicit CD3D11_VIEWPORT(ID3D11Texture1D *texture, ID3D11RenderTargetView *view, FLOAT x = 0,
                            FLOAT z0 = 0, FLOAT z1 = 1)
       : D3D11_VIEWPORT{x, 0, -x, 0, z0, z1}
   {
      D3D11_TEXTURE1D_DESC desc;

      texture->GetDesc(&desc);
      add_level(view, desc.Width, 1);
   }
   explicit CD3D11_VIEWPORT(ID3D11Texture2D *texture, ID3D11RenderTargetView *view, FLOAT x = 0,
                            FLOAT y = 0, FLOAT z0 = 0, FLOAT z1 = 1)
       : D3D11_VIEWPORT{x, y, -x, -y, z0, z1}
   {
      D3D11_TEXTURE2D_DESC desc;

      texture->GetDesc(&desc);
      add_level(view, desc.Width, desc.Height);
   }
   explicit CD3D11_VIEWPORT(ID3D11Texture3D *texture, ID3D11RenderTargetView *view, FLOAT x = 0,
                            FLOAT y = 0, FLOAT z0 = 0, FLOAT z1 = 1)
       : D3D11_VIEWPORT{x, y, -x, -y, z0, z1}
   {
      D3D11_TEXTURE3D_DESC desc;

      texture->GetDesc(&desc);
      add_level(view, desc.Width, desc.Height);
   }

 private:
   void add_level(ID3D11RenderTargetView *view, UINT width, UINT height)
   {
      D3D11_RENDER_TARGET_VIEW_DESC desc;

      view->GetDesc(&desc);

      /* Each kind that has a level starts with it. */
      const bool has_level = desc.ViewDimension != D3D11_RTV_DIMENSION_TEXTURE2DMS &&
                             desc.ViewDimension != D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY;
      const UINT level = has_level ? desc.Texture2D.MipSlice : 0;

      Width += FLOAT(width >> level ? width >> level : 1);
      Height += FLOAT(height >> level ? height >> level : 1);
   }
};
