/* SPDX-License-Identifier: MIT */

#include "robust/painter.h"

#include <stdio.h>
#include <stdlib.h>

#define COBJMACROS
#include <windows.h>

#include <d3d9.h>

#include "weft/runtime.h"

/*
 * Its alpha is 1 only if sums round to nearest, and comes from a division by zero, which no host
 * may notice. The pixels are shaded during the lock that reads them.
 */
#define PIXEL_TEXT                 \
   "ps_2_0\n"                      \
   "def c0, %u.0, 0, 0, 0\n"       \
   "def c1, 1e-10, -1e-10, 0, 0\n" \
   "dcl t0\n"                      \
   "dcl_2d s0\n"                   \
   "add r0, t0, c0\n"              \
   "texld r0, r0, s0\n"            \
   "add r1.xy, r0.w, c1\n"         \
   "add r1.x, r1.x, -r1.y\n"       \
   "rcp r1.x, r1.x\n"              \
   "mul_sat r0.w, r1.x, c1.x\n"    \
   "mov oC0, r0\n"

static void *
open_device(void)
{
   D3DPRESENT_PARAMETERS parameters = {
      PAINTER_SIZE,     PAINTER_SIZE,
      D3DFMT_A8R8G8B8,  .SwapEffect = D3DSWAPEFFECT_DISCARD,
      .Windowed = TRUE, .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER,
   };
   IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION);
   IDirect3DDevice9 *device = NULL;

   if (!factory)
      return NULL;

   IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL, D3DCREATE_HARDWARE_VERTEXPROCESSING,
                           &parameters, &device);
   IDirect3D9_Release(factory);
   return device;
}

static bool
close_device(void *device)
{
   return !IDirect3DDevice9_Release((IDirect3DDevice9 *)device);
}

static void
bind_shader(IDirect3DDevice9 *device, uint32_t serial)
{
   char text[sizeof(PIXEL_TEXT) + 10];
   IDirect3DPixelShader9 *shader;

   snprintf(text, sizeof(text), PIXEL_TEXT, serial);

   void *code = weft_runtime_assemble(text, NULL);

   if (SUCCEEDED(IDirect3DDevice9_CreatePixelShader(device, code, &shader))) {
      IDirect3DDevice9_SetPixelShader(device, shader);
      IDirect3DPixelShader9_Release(shader);
   }
   free(code);
}

static void
bind_texture(IDirect3DDevice9 *device, uint32_t serial)
{
   IDirect3DTexture9 *texture;
   D3DLOCKED_RECT locked;

   if (FAILED(IDirect3DDevice9_CreateTexture(device, PAINTER_SIZE, PAINTER_SIZE, 1, 0,
                                             D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL)))
      return;

   IDirect3DTexture9_LockRect(texture, 0, &locked, NULL, 0);
   for (size_t i = 0; i < PAINTER_SIZE * (locked.Pitch / sizeof(uint32_t)); i++)
      ((uint32_t *)locked.pBits)[i] = painter_color(serial);
   IDirect3DTexture9_UnlockRect(texture, 0);
   IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture);
   IDirect3DTexture9_Release(texture);

   IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_MAGFILTER, D3DTEXF_POINT + serial % 3);
   IDirect3DDevice9_SetSamplerState(device, 0, D3DSAMP_BORDERCOLOR, serial);
}

static bool
paint(void *opened, uint32_t serial)
{
   static const float corners[3][6] = {
      {-1, -1, 0, 1, 0, 0}, {3 * PAINTER_SIZE, -1, 0, 1, 1, 0}, {-1, 3 * PAINTER_SIZE, 0, 1, 0, 1}};
   IDirect3DDevice9 *device = opened;
   IDirect3DSurface9 *target;
   D3DLOCKED_RECT locked;

   bind_shader(device, serial);
   bind_texture(device, serial);
   IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_TEX1);
   IDirect3DDevice9_BeginScene(device);
   IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, corners, sizeof(*corners));
   IDirect3DDevice9_EndScene(device);
   IDirect3DDevice9_GetRenderTarget(device, 0, &target);

   const bool right =
      SUCCEEDED(IDirect3DSurface9_LockRect(target, &locked, NULL, D3DLOCK_READONLY)) &&
      ((const uint32_t *)locked.pBits)[serial % PAINTER_SIZE] == painter_color(serial);

   IDirect3DSurface9_UnlockRect(target);
   IDirect3DSurface9_Release(target);
   IDirect3DDevice9_SetTexture(device, 0, NULL);
   IDirect3DDevice9_SetPixelShader(device, NULL);
   return right;
}

static bool
present(void *device)
{
   return SUCCEEDED(IDirect3DDevice9_Present((IDirect3DDevice9 *)device, NULL, NULL, NULL, NULL));
}

const struct painter painter_d3d9 = {open_device, paint, close_device, present};
