/* SPDX-License-Identifier: MIT */

/* A program for weft check, for Linux and for Windows. It does what each of its words says. */

#define COBJMACROS
#include <windows.h>

#include <d3d11.h>
#include <d3d9.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void
need(HRESULT result)
{
   if (FAILED(result))
      exit(9);
}

static void
use_d3d11(BOOL draws)
{
   ID3D11Device *device;
   ID3D11DeviceContext *context;

   need(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                          &device, NULL, &context));
   if (draws)
      ID3D11DeviceContext_Draw(context, 3, 0);
   ID3D11DeviceContext_Release(context);
   ID3D11Device_Release(device);
}

static IDirect3DDevice9 *
open_d3d9(void)
{
   D3DPRESENT_PARAMETERS parameters = {4, 4, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
   IDirect3D9 *factory = Direct3DCreate9(D3D_SDK_VERSION);
   IDirect3DDevice9 *device;

   need(factory ? S_OK : E_FAIL);
   need(IDirect3D9_CreateDevice(factory, 0, D3DDEVTYPE_HAL, NULL,
                                D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device));
   IDirect3D9_Release(factory);
   return device;
}

static void
draw_texture(IDirect3DDevice9 *device, BOOL fills)
{
   static const float vertices[][6] = {{0, 0, 0, 1}, {8, 0, 0, 1}, {0, 8, 0, 1}};
   IDirect3DTexture9 *texture;
   IDirect3DSurface9 *level;

   need(IDirect3DDevice9_CreateTexture(device, 2, 2, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8,
                                       D3DPOOL_DEFAULT, &texture, NULL));
   need(IDirect3DTexture9_GetSurfaceLevel(texture, 0, &level));
   if (fills)
      need(IDirect3DDevice9_ColorFill(device, level, NULL, 0));
   IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture);
   IDirect3DDevice9_SetFVF(device, D3DFVF_XYZRHW | D3DFVF_TEX1);
   IDirect3DDevice9_BeginScene(device);
   need(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, vertices, 24));
   IDirect3DDevice9_EndScene(device);
   IDirect3DSurface9_Release(level);
   IDirect3DTexture9_Release(texture);
}

static void
use_d3d9(const char *word)
{
   IDirect3DDevice9 *device = open_d3d9();

   if (strstr(word, "written"))
      draw_texture(device, !strcmp(word, "written"));
   for (int i = 0; i < (!strcmp(word, "many") ? 100000 : 3 * !strcmp(word, "cull")); i++)
      IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, i % 2 && i > 2 ? 4 + i : 0);
   if (strcmp(word, "leak") != 0)
      IDirect3DDevice9_Release(device);
}

int
main(int argc, char **argv)
{
   for (char **word = argv + 1; *word; word++) {
      if (!strcmp(*word, "abort"))
         abort();
      if (!strcmp(*word, "fail"))
         return 7;
      if (!strcmp(*word, "wait")) {
         puts("waiting");
         (void)fflush(stdout);
         (void)getchar();
      } else if (strstr(*word, "11")) {
         use_d3d11(!strcmp(*word, "draw11"));
      } else {
         use_d3d9(*word);
      }
   }
   return 0;
}
