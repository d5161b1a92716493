/* SPDX-License-Identifier: MIT */

/* Direct3D 10's resources map themselves, and two of their flags have other values. */

#include "runtime/d3d10_11/context.h"

#include <string.h>

#define SAME_FLAGS                                                   \
   (D3D10_RESOURCE_MISC_GENERATE_MIPS | D3D10_RESOURCE_MISC_SHARED | \
    D3D10_RESOURCE_MISC_TEXTURECUBE)
#define MOVED_FLAGS (D3D10_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D10_RESOURCE_MISC_GDI_COMPATIBLE)
#define MOVE_SHIFT  4

static UINT
flags_to_d3d11(UINT flags)
{
   return (flags & SAME_FLAGS) | (flags & MOVED_FLAGS) << MOVE_SHIFT;
}

static UINT
flags_from_d3d11(UINT flags)
{
   return (flags & SAME_FLAGS) | (flags >> MOVE_SHIFT & MOVED_FLAGS);
}

/* Each description is the start of Direct3D 11's. */
#define DEFINE_RESOURCE(Type, TYPE)                                                    \
   static HRESULT WINAPI Create##Type(void *port, const D3D10_##TYPE##_DESC *given,    \
                                      const D3D11_SUBRESOURCE_DATA *data, void **out)  \
   {                                                                                   \
      D3D11_##TYPE##_DESC desc = {0};                                                  \
      if (given)                                                                       \
         memcpy(&desc, given, sizeof(*given));                                         \
      desc.MiscFlags = flags_to_d3d11(desc.MiscFlags);                                 \
      return d3d11_methods.device.Create##Type(port, given ? &desc : NULL, data, out); \
   }                                                                                   \
   static void WINAPI Type##_GetDesc(ID3D10##Type *face, D3D10_##TYPE##_DESC *out)     \
   {                                                                                   \
      void *other = &((struct d3d11_child *)com_object_of(face))->d3d11;               \
      D3D11_##TYPE##_DESC desc;                                                        \
      ID3D11##Type##_GetDesc((ID3D11##Type *)other, &desc);                            \
      desc.MiscFlags = flags_from_d3d11(desc.MiscFlags);                               \
      com_copy_out("GetDesc", out, &desc, sizeof(*out));                               \
   }

DEFINE_RESOURCE(Buffer, BUFFER)
DEFINE_RESOURCE(Texture1D, TEXTURE1D)
DEFINE_RESOURCE(Texture2D, TEXTURE2D)
DEFINE_RESOURCE(Texture3D, TEXTURE3D)

/* The result is the start of Direct3D 11's. */
static HRESULT
map(void *face, UINT index, D3D10_MAP type, UINT flags, void *out, size_t size_B)
{
   D3D11_MAPPED_SUBRESOURCE mapped;
   const HRESULT result =
      D3D11_ON_IMMEDIATE(Map, face, index, (D3D11_MAP)type, flags, out ? &mapped : NULL);

   if (out)
      memcpy(out, &mapped, SUCCEEDED(result) ? size_B : sizeof(mapped.pData));
   return result;
}

static HRESULT WINAPI
buffer_Map(ID3D10Buffer *face, D3D10_MAP type, UINT flags, void **out)
{
   return map(face, 0, type, flags, out, sizeof(*out));
}

static HRESULT WINAPI
texture_1d_Map(ID3D10Texture1D *face, UINT index, D3D10_MAP type, UINT flags, void **out)
{
   return map(face, index, type, flags, out, sizeof(*out));
}

static HRESULT WINAPI
texture_2d_Map(ID3D10Texture2D *face, UINT index, D3D10_MAP type, UINT flags,
               D3D10_MAPPED_TEXTURE2D *out)
{
   return map(face, index, type, flags, out, sizeof(*out));
}

static HRESULT WINAPI
texture_3d_Map(ID3D10Texture3D *face, UINT index, D3D10_MAP type, UINT flags,
               D3D10_MAPPED_TEXTURE3D *out)
{
   return map(face, index, type, flags, out, sizeof(*out));
}

static void WINAPI
texture_Unmap(void *face, UINT index)
{
   D3D11_ON_IMMEDIATE(Unmap, face, index);
}

static void WINAPI
buffer_Unmap(ID3D10Buffer *face)
{
   texture_Unmap(face, 0);
}

#define VTABLE(Type, name, map, unmap) \
   static COM_VTABLE(ID3D10##Type, name, { \
      D3D11_RESOURCE_METHODS, \
      .Map = (map), \
      .Unmap = (unmap), \
      .GetDesc = Type##_GetDesc, \
   })

VTABLE(Buffer, buffer_vtable, buffer_Map, buffer_Unmap);
VTABLE(Texture1D, texture_1d_vtable, texture_1d_Map, texture_Unmap);
VTABLE(Texture2D, texture_2d_vtable, texture_2d_Map, texture_Unmap);
VTABLE(Texture3D, texture_3d_vtable, texture_3d_Map, texture_Unmap);

const void *const d3d10_resource_vtables[] = {
   [D3D11_RESOURCE_DIMENSION_BUFFER] = &buffer_vtable,
   [D3D11_RESOURCE_DIMENSION_TEXTURE1D] = &texture_1d_vtable,
   [D3D11_RESOURCE_DIMENSION_TEXTURE2D] = &texture_2d_vtable,
   [D3D11_RESOURCE_DIMENSION_TEXTURE3D] = &texture_3d_vtable,
};

D3D11_ADD(d3d10, CreateBuffer);
D3D11_ADD(d3d10, CreateTexture1D);
D3D11_ADD(d3d10, CreateTexture2D);
D3D11_ADD(d3d10, CreateTexture3D);
