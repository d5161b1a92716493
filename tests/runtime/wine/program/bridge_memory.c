/* SPDX-License-Identifier: MIT */

/* The program's memory, and its floating-point unit. */

#include "bridge.h"

#include <stdlib.h>

static void
check_known(const void *address)
{
   void *memory = (void *)address;
   MEMORY_BASIC_INFORMATION info;
   DWORD before;

   CHECK(VirtualQuery(memory, &info, sizeof(info)) && info.State == MEM_COMMIT);
   CHECK(VirtualProtect(memory, 4, PAGE_READONLY, &before) && IsBadWritePtr(memory, 4));
   CHECK(VirtualProtect(memory, 4, PAGE_READWRITE, &(DWORD){0}) && !IsBadWritePtr(memory, 4));
   CHECK(VirtualProtect(memory, 4, before, &(DWORD){0}));
}

void
scene_pages(char **arguments)
{
   const D3D11_BUFFER_DESC desc = {1 << 20, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   IDirect3DDevice9 *device9 = open_d3d9(0);
   ID3D11DeviceContext *context;
   ID3D11Device1 *device = open_d3d11(&context);
   IDirect3DVertexBuffer9 *vertices;
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Resource *buffer;

   OK(IDirect3DDevice9_CreateVertexBuffer(device9, 64, 0, 0, D3DPOOL_MANAGED, &vertices, NULL));
   OK(IDirect3DVertexBuffer9_Lock(vertices, 0, 0, &mapped.pData, 0));
   check_known(mapped.pData);
   check_known(vertices->lpVtbl);

   OK(ID3D11Device1_CreateBuffer(device, &desc, NULL, (ID3D11Buffer **)&buffer));
   OK(ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   check_known(mapped.pData);
   check_known(buffer->lpVtbl);
}

/* 5 GiB in all, of which only a page of each is ever touched. */
#define TEXTURES 80
#define SIDE     4096

static uint32_t *
lock_last_texel(IDirect3DTexture9 *texture)
{
   D3DLOCKED_RECT locked;

   OK(IDirect3DTexture9_LockRect(texture, 0, &locked, NULL, 0));
   return (uint32_t *)((char *)locked.pBits + (ptrdiff_t)(SIDE - 1) * locked.Pitch) + SIDE - 1;
}

void
scene_many_textures(char **arguments)
{
   IDirect3DDevice9 *device = open_d3d9(0);
   IDirect3DTexture9 *textures[TEXTURES];

   for (unsigned i = 0; i < TEXTURES; i++) {
      OK(IDirect3DDevice9_CreateTexture(device, SIDE, SIDE, 1, i % 8 ? 0 : D3DUSAGE_DYNAMIC,
                                        D3DFMT_A8R8G8B8, i % 8 ? D3DPOOL_MANAGED : D3DPOOL_DEFAULT,
                                        &textures[i], NULL));
      *lock_last_texel(textures[i]) = 0xff000000 + i;
      OK(IDirect3DTexture9_UnlockRect(textures[i], 0));
   }
   CHECK(VirtualAlloc(NULL, 512 << 20, MEM_RESERVE, PAGE_NOACCESS) != NULL);
   for (unsigned i = 0; i < TEXTURES; i++) {
      CHECK(*lock_last_texel(textures[i]) == 0xff000000 + i);
      OK(IDirect3DTexture9_UnlockRect(textures[i], 0));
   }
}

/* Larger than a channel, with rows that are apart and of an odd size. */
void
scene_large_upload(char **arguments)
{
   const UINT width = 7001, height = 5000, pitch_B = width + 6;
   const D3D11_TEXTURE2D_DESC desc = {width,
                                      height,
                                      1,
                                      1,
                                      DXGI_FORMAT_R8_UNORM,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
   uint8_t *texels = malloc((size_t)pitch_B * height);
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11DeviceContext *context;
   ID3D11Device1 *device = open_d3d11(&context);
   const D3D11_SUBRESOURCE_DATA data = {texels, pitch_B};
   ID3D11Resource *texture;

   for (size_t i = 0; i < (size_t)pitch_B * height; i++)
      texels[i] = i * 2654435761u >> 13;
   OK(ID3D11Device1_CreateTexture2D(device, &desc, &data, (ID3D11Texture2D **)&texture));
   OK(ID3D11DeviceContext_Map(context, texture, 0, D3D11_MAP_READ, 0, &mapped));
   for (size_t y = 0; y < height; y++)
      CHECK(!memcmp((char *)mapped.pData + y * mapped.RowPitch, texels + y * pitch_B, width));
   free(texels);
}

static WORD
word_after_device(WORD word, DWORD flags)
{
   __asm__ volatile("fldcw %0" : : "m"(word));
   open_d3d9(flags);
   __asm__ volatile("fnstcw %0" : "=m"(word));
   return word;
}

void
scene_x87(char **arguments)
{
   const WORD extended_upwards = 0x0b7f, single_nearest = 0x007f;

   CHECK(word_after_device(extended_upwards, D3DCREATE_FPU_PRESERVE) == extended_upwards);
   CHECK(word_after_device(extended_upwards, 0) ==
         (sizeof(void *) == 4 ? single_nearest : extended_upwards));
}
