/* SPDX-License-Identifier: MIT */

#include "support/api9.h"

#include <stdlib.h>
#include <string.h>

#include "weft/weft.h"

struct vertex {
   float x, y, z, rhw;
   D3DCOLOR color;
   float u, v, w;
};

IDirect3DDevice9Ex *device;

D3DPRESENT_PARAMETERS
usual_parameters(void)
{
   return (D3DPRESENT_PARAMETERS){
      .BackBufferWidth = SIDE,
      .BackBufferHeight = SIDE,
      .BackBufferFormat = D3DFMT_A8R8G8B8,
      .SwapEffect = D3DSWAPEFFECT_DISCARD,
      .Windowed = TRUE,
      .EnableAutoDepthStencil = TRUE,
      .AutoDepthStencilFormat = D3DFMT_D24S8,
   };
}

int
open_device_on(IDirect3D9 *factory, DWORD flags)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   assert_non_null(factory);
   OK(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL,
                              D3DCREATE_HARDWARE_VERTEXPROCESSING | flags, &parameters,
                              (IDirect3DDevice9 **)&device));
   assert_int_equal(IDirect3D9_Release(factory), 1);
   CALL(Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, 1.0f, 0);
   return 0;
}

int
open_device(void **state)
{
   return open_device_on(Direct3DCreate9(D3D_SDK_VERSION), 0);
}

int
open_ex_device(void **state)
{
   IDirect3D9Ex *factory;

   OK(Direct3DCreate9Ex(D3D_SDK_VERSION, &factory));
   return open_device_on((IDirect3D9 *)factory, 0);
}

int
close_device(void **state)
{
   release_kept();
   return IDirect3DDevice9Ex_Release(device) != 0;
}

ULONG
references(void *object)
{
   IUnknown *unknown = object;

   IUnknown_AddRef(unknown);
   return IUnknown_Release(unknown);
}

IDirect3DTexture9 *
new_texture(UINT width, UINT height, UINT levels, DWORD usage, D3DFORMAT format, D3DPOOL pool)
{
   IDirect3DTexture9 *texture;

   CALL(CreateTexture, width, height, levels, usage, format, pool, &texture, NULL);
   return keep(texture);
}

IDirect3DSurface9 *
level_of(IDirect3DTexture9 *texture, UINT level)
{
   IDirect3DSurface9 *surface;

   OK(IDirect3DTexture9_GetSurfaceLevel(texture, level, &surface));
   return keep(surface);
}

void
write_level(IDirect3DTexture9 *texture, UINT level, const void *rows, size_t row_B)
{
   D3DSURFACE_DESC desc;
   D3DLOCKED_RECT locked;

   OK(IDirect3DTexture9_GetLevelDesc(texture, level, &desc));
   OK(IDirect3DTexture9_LockRect(texture, level, &locked, NULL, 0));
   for (size_t y = 0; y < desc.Height; y++)
      memcpy((char *)locked.pBits + y * locked.Pitch, (const char *)rows + y * row_B, row_B);
   OK(IDirect3DTexture9_UnlockRect(texture, level));
}

void
fill_level(IDirect3DTexture9 *texture, UINT level, D3DCOLOR color, DWORD lock_flags)
{
   D3DSURFACE_DESC desc;
   D3DLOCKED_RECT locked;

   OK(IDirect3DTexture9_GetLevelDesc(texture, level, &desc));
   OK(IDirect3DTexture9_LockRect(texture, level, &locked, NULL, lock_flags));
   for (size_t y = 0; y < desc.Height; y++) {
      for (size_t x = 0; x < desc.Width; x++)
         ((D3DCOLOR *)((char *)locked.pBits + y * locked.Pitch))[x] = color;
   }
   OK(IDirect3DTexture9_UnlockRect(texture, level));
}

IDirect3DVertexBuffer9 *
new_buffer(const void *data, UINT size_B, DWORD fvf)
{
   IDirect3DVertexBuffer9 *buffer;
   void *memory;

   CALL(CreateVertexBuffer, size_B, 0, fvf, D3DPOOL_DEFAULT, &buffer, NULL);
   OK(IDirect3DVertexBuffer9_Lock(buffer, 0, 0, &memory, 0));
   memcpy(memory, data, size_B);
   OK(IDirect3DVertexBuffer9_Unlock(buffer));
   return keep(buffer);
}

void
bind_texture(void *texture)
{
   CALL(SetTexture, 0, texture);
}

void
set_filters(DWORD min_and_mag, DWORD mip)
{
   CALL(SetSamplerState, 0, D3DSAMP_MINFILTER, min_and_mag);
   CALL(SetSamplerState, 0, D3DSAMP_MAGFILTER, min_and_mag);
   CALL(SetSamplerState, 0, D3DSAMP_MIPFILTER, mip);
}

void
set_pixel_shader(const char *text)
{
   UINT *tokens = weft_assemble(text, NULL);
   IDirect3DPixelShader9 *shader;

   assert_non_null(tokens);
   CALL(CreatePixelShader, tokens, &shader);
   CALL(SetPixelShader, keep(shader));
   free(tokens);
}

void
set_vertex_shader(const char *text)
{
   UINT *tokens = weft_assemble(text, NULL);
   IDirect3DVertexShader9 *shader;

   assert_non_null(tokens);
   CALL(CreateVertexShader, tokens, &shader);
   CALL(SetVertexShader, keep(shader));
   free(tokens);
}

void
set_declaration(const D3DVERTEXELEMENT9 *elements)
{
   IDirect3DVertexDeclaration9 *declaration;

   CALL(CreateVertexDeclaration, elements, &declaration);
   CALL(SetVertexDeclaration, keep(declaration));
}

void
draw_corners(D3DCOLOR color, float z)
{
   const struct corner corners[] = CORNERS(z, color);

   CALL(SetFVF, CORNER_FVF);
   CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof(corners[0]));
}

/* Shifted by half a pixel, so that its edges are the target's. */
static void
draw_quad(struct vertex corner, float u_range, float v_range)
{
   struct vertex quad[4];

   for (unsigned i = 0; i < 4; i++) {
      quad[i] = corner;
      quad[i].x = i & 1 ? SIDE - 0.5f : -0.5f;
      quad[i].y = i & 2 ? SIDE - 0.5f : -0.5f;
      quad[i].rhw = 1.0f;
      quad[i].u += i & 1 ? u_range : 0;
      quad[i].v += i & 2 ? v_range : 0;
   }
   CALL(SetFVF, D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1 | D3DFVF_TEXCOORDSIZE3(0));
   CALL(BeginScene);
   CALL(DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, quad, sizeof(quad[0]));
   CALL(EndScene);
}

void
draw_color(D3DCOLOR color, float z)
{
   draw_quad((struct vertex){.z = z, .color = color}, 0, 0);
}

void
draw_sample(float u, float v, float w)
{
   draw_quad((struct vertex){.color = WHITE, .u = u, .v = v, .w = w}, 0, 0);
}

void
draw_mapped(float u_range, float v_range)
{
   draw_quad((struct vertex){.color = WHITE}, u_range, v_range);
}

D3DCOLOR
read_pixel(UINT x, UINT y)
{
   const RECT pixel = {x, y, x + 1, y + 1};
   IDirect3DSurface9 *target, *copy;
   D3DSURFACE_DESC desc;
   D3DLOCKED_RECT locked;

   CALL(GetRenderTarget, 0, &target);
   OK(IDirect3DSurface9_GetDesc(target, &desc));
   CALL(CreateOffscreenPlainSurface, desc.Width, desc.Height, desc.Format, D3DPOOL_SYSTEMMEM, &copy,
        NULL);
   CALL(GetRenderTargetData, target, copy);
   OK(IDirect3DSurface9_LockRect(copy, &locked, &pixel, D3DLOCK_READONLY));

   const D3DCOLOR color = *(const D3DCOLOR *)locked.pBits;

   OK(IDirect3DSurface9_UnlockRect(copy));
   IDirect3DSurface9_Release(copy);
   IDirect3DSurface9_Release(target);
   return color;
}
