/* SPDX-License-Identifier: MIT */

/* The process exits while a thread is inside Weft, and keeper.dll releases an object after that. */

#include "bridge.h"

#include <string.h>

static ID3D11DeviceContext *context;

static DWORD WINAPI
read_for_ever(void *texture)
{
   while (SUCCEEDED(read_texel(context, texture, &(uint32_t){0})))
      continue;
   return 1;
}

static DWORD WINAPI
present_for_ever(void *data)
{
   IDirect3DDevice9 *device = data;

   while (SUCCEEDED(IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL)))
      continue;
   return 1;
}

void
scene_exit(char **arguments)
{
   void **kept = (void **)GetProcAddress(LoadLibraryA("keeper.dll"), "kept");

   if (!strcmp(arguments[0], "d3d9")) {
      IDirect3DDevice9 *device = open_d3d9(D3DCREATE_MULTITHREADED);

      OK(IDirect3DDevice9_CreateTexture(device, 8, 8, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT,
                                        (IDirect3DTexture9 **)kept, NULL));
      CreateThread(NULL, 0, present_for_ever, device, 0, NULL);
   } else {
      ID3D11Device1 *device = open_d3d11(&context);

      *kept = create_texture(device, 0);
      CreateThread(NULL, 0, read_for_ever, create_texture(device, 0), 0, NULL);
   }
   Sleep(100);
   ExitProcess(0);
}
