/* SPDX-License-Identifier: MIT */

#include "renderer.h"

#include <d3d9.h>
#include <stdio.h>

#define FORMAT D3DFMT_A8R8G8B8

static IDirect3DDevice9 *device;
static IDirect3DSurface9 *target, *one_pixel, *staging;

static void
bind_texture(const struct work *work, UINT stage, D3DFORMAT format)
{
   IDirect3DTexture9 *texture;

   CHECK(IDirect3DDevice9_CreateTexture(device, work->side, work->side, work->level_count, 0,
                                        format, D3DPOOL_MANAGED, &texture, NULL));
   for (UINT i = 0; i < work->level_count; i++) {
      const UINT side = work->side >> i, rows = format == FORMAT ? side : (side + 3) / 4;
      const UINT row_B = rows * (format == FORMAT ? 4 : 8);
      D3DLOCKED_RECT locked;

      CHECK(IDirect3DTexture9_LockRect(texture, i, &locked, NULL, 0));
      for (UINT y = 0; y < rows; y++)
         memcpy((char *)locked.pBits + y * locked.Pitch, (const char *)work->levels[i] + y * row_B,
                row_B);
      CHECK(IDirect3DTexture9_UnlockRect(texture, i));
   }
   CHECK(IDirect3DDevice9_SetTexture(device, stage, (IDirect3DBaseTexture9 *)texture));
   CHECK(IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MINFILTER, D3DTEXF_LINEAR));
   CHECK(IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR));
   CHECK(IDirect3DDevice9_SetSamplerState(device, stage, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR));
}

static void
bind_vertices(const struct work *work)
{
   const UINT size_B = work->quad_count * QUAD_VERTICES * sizeof(struct vertex);
   IDirect3DVertexBuffer9 *buffer;
   void *data;

   CHECK(IDirect3DDevice9_CreateVertexBuffer(device, size_B, D3DUSAGE_WRITEONLY, 0, D3DPOOL_DEFAULT,
                                             &buffer, NULL));
   CHECK(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &data, 0));
   memcpy(data, work->vertices, size_B);
   CHECK(IDirect3DVertexBuffer9_Unlock(buffer));
   CHECK(IDirect3DDevice9_SetStreamSource(device, 0, buffer, 0, sizeof(struct vertex)));
   CHECK(IDirect3DDevice9_SetFVF(device, D3DFVF_XYZW | D3DFVF_TEX1));
}

static void
bind_shaders(const struct work *work)
{
   IDirect3DVertexShader9 *vertex_shader;
   IDirect3DPixelShader9 *pixel_shader;
   size_t size_B;

   CHECK(IDirect3DDevice9_CreateVertexShader(device, load_shader("vertex_2", &size_B),
                                             &vertex_shader));
   CHECK(IDirect3DDevice9_CreatePixelShader(
      device, load_shader(work->is_scene ? "scene_2" : "fill_2", &size_B), &pixel_shader));
   CHECK(IDirect3DDevice9_SetVertexShader(device, vertex_shader));
   CHECK(IDirect3DDevice9_SetPixelShader(device, pixel_shader));
}

void
renderer_start(HWND window, const struct work *work)
{
   D3DPRESENT_PARAMETERS parameters = {work->side,
                                       work->side,
                                       FORMAT,
                                       .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                       .hDeviceWindow = window,
                                       .Windowed = TRUE,
                                       .EnableAutoDepthStencil = work->is_scene,
                                       .AutoDepthStencilFormat = D3DFMT_D24S8};
   IDirect3D9 *d3d = Direct3DCreate9(D3D_SDK_VERSION);
   D3DADAPTER_IDENTIFIER9 adapter;

   check(d3d ? S_OK : E_FAIL, "Direct3DCreate9");
   CHECK(IDirect3D9_GetAdapterIdentifier(d3d, 0, 0, &adapter));
   printf("adapter: %s\n", adapter.Description);
   CHECK(IDirect3D9_CreateDevice(d3d, 0, D3DDEVTYPE_HAL, window,
                                 D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE,
                                 &parameters, &device));
   CHECK(IDirect3DDevice9_GetRenderTarget(device, 0, &target));
   CHECK(IDirect3DDevice9_CreateRenderTarget(device, 1, 1, FORMAT, 0, 0, FALSE, &one_pixel, NULL));
   CHECK(IDirect3DDevice9_CreateOffscreenPlainSurface(device, 1, 1, FORMAT, D3DPOOL_SYSTEMMEM,
                                                      &staging, NULL));
   CHECK(IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, D3DCULL_NONE));

   bind_vertices(work);
   bind_shaders(work);
   bind_texture(work, 0, FORMAT);
   if (work->is_scene)
      bind_texture(work, 1, D3DFMT_DXT1);
}

void
renderer_draw(const struct work *work)
{
   const UINT draws = work->is_separate ? work->quad_count : 1;
   const UINT vertices = work->quad_count / draws * QUAD_VERTICES;

   if (work->is_scene)
      CHECK(IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0, 1, 0));
   CHECK(IDirect3DDevice9_BeginScene(device));
   for (UINT i = 0; i < draws; i++) {
      CHECK(IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MIPFILTER,
                                             i % 2 ? D3DTEXF_POINT : D3DTEXF_LINEAR));
      CHECK(IDirect3DDevice9_DrawPrimitive(device, D3DPT_TRIANGLELIST, i * vertices, vertices / 3));
   }
   CHECK(IDirect3DDevice9_EndScene(device));
}

uint32_t
renderer_read(unsigned x, unsigned y)
{
   const RECT rect = {x, y, x + 1, y + 1};
   D3DLOCKED_RECT locked;

   CHECK(IDirect3DDevice9_StretchRect(device, target, &rect, one_pixel, NULL, D3DTEXF_NONE));
   CHECK(IDirect3DDevice9_GetRenderTargetData(device, one_pixel, staging));
   CHECK(IDirect3DSurface9_LockRect(staging, &locked, NULL, D3DLOCK_READONLY));

   const uint32_t pixel = *(const uint32_t *)locked.pBits & 0xffffff;

   CHECK(IDirect3DSurface9_UnlockRect(staging));
   return pixel;
}

void
renderer_present(void)
{
   CHECK(IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL));
}
