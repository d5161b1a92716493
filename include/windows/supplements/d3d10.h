/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#if defined(__cplusplus) && !defined(D3D10_NO_HELPERS)
struct CD3D10_TEXTURE3D_DESC : D3D10_TEXTURE3D_DESC {
   CD3D10_TEXTURE3D_DESC() = default;
   explicit CD3D10_TEXTURE3D_DESC(const D3D10_TEXTURE3D_DESC &other) : D3D10_TEXTURE3D_DESC(other)
   {
   }
   explicit CD3D10_TEXTURE3D_DESC(DXGI_FORMAT format, UINT width, UINT height, UINT depth,
                                  UINT levels = 0, UINT bind = D3D10_BIND_SHADER_RESOURCE,
                                  D3D10_USAGE usage = D3D10_USAGE_DEFAULT, UINT access = 0,
                                  UINT misc = 0)
       : D3D10_TEXTURE3D_DESC{width, height, depth, levels, format, usage, bind, access, misc}
   {
   }
};
#endif
