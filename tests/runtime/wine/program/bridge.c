/* SPDX-License-Identifier: MIT */

#define INITGUID
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

void
check(BOOL holds, const char *text, int line)
{
   if (!holds) {
      printf("line %d: %s does not hold\n", line, text);
      exit(1);
   }
}

void
pause_at(const char *line)
{
   char answer[16];

   puts(line);
   CHECK(fgets(answer, sizeof(answer), stdin) != NULL);
}

ID3D11Device1 *
open_d3d11(ID3D11DeviceContext **context)
{
   ID3D11Device *device;

   OK(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                        &device, NULL, context));
   OK(ID3D11Device_QueryInterface(device, &IID_ID3D11Device1, (void **)&device));
   ID3D11Device_Release(device);
   return (ID3D11Device1 *)device;
}

static D3DPRESENT_PARAMETERS parameters = {8, 8, D3DFMT_A8R8G8B8,
                                           .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};

IDirect3DDevice9 *
open_d3d9(DWORD flags)
{
   IDirect3DDevice9 *device;

   OK(IDirect3D9_CreateDevice(Direct3DCreate9(D3D_SDK_VERSION), 0, D3DDEVTYPE_HAL,
                              GetDesktopWindow(), D3DCREATE_HARDWARE_VERTEXPROCESSING | flags,
                              &parameters, &device));
   return device;
}

IDirect3DDevice9Ex *
open_d3d9_ex(void)
{
   IDirect3DDevice9Ex *device;
   IDirect3D9Ex *factory;

   OK(Direct3DCreate9Ex(D3D_SDK_VERSION, &factory));
   OK(IDirect3D9Ex_CreateDeviceEx(factory, 0, D3DDEVTYPE_HAL, GetDesktopWindow(),
                                  D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, NULL, &device));
   return device;
}

ID3D11Texture2D *
create_texture(ID3D11Device1 *device, UINT misc_flags)
{
   const D3D11_TEXTURE2D_DESC desc = {8,
                                      8,
                                      1,
                                      1,
                                      DXGI_FORMAT_R8G8B8A8_UNORM,
                                      {1},
                                      .BindFlags =
                                         D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                      .MiscFlags = misc_flags};
   ID3D11Texture2D *texture;

   OK(ID3D11Device1_CreateTexture2D(device, &desc, NULL, &texture));
   return texture;
}

void
fill(ID3D11DeviceContext *context, ID3D11Texture2D *texture, uint32_t colour)
{
   uint32_t row[8];

   for (unsigned x = 0; x < 8; x++)
      row[x] = colour;
   for (unsigned y = 0; y < 8; y++) {
      const D3D11_BOX box = {0, y, 0, 8, y + 1, 1};

      ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)texture, 0, &box, row,
                                            sizeof(row), 0);
   }
}

HRESULT
read_texel(ID3D11DeviceContext *context, ID3D11Texture2D *texture, uint32_t *colour)
{
   const D3D11_TEXTURE2D_DESC desc = {8,
                                      8,
                                      1,
                                      1,
                                      DXGI_FORMAT_R8G8B8A8_UNORM,
                                      {1},
                                      D3D11_USAGE_STAGING,
                                      .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Resource *staging;
   ID3D11Device *device;

   ID3D11DeviceContext_GetDevice(context, &device);

   HRESULT result = ID3D11Device_CreateTexture2D(device, &desc, NULL, (ID3D11Texture2D **)&staging);

   ID3D11Device_Release(device);
   if (FAILED(result))
      return result;

   ID3D11DeviceContext_CopyResource(context, staging, (ID3D11Resource *)texture);
   result = ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped);
   if (SUCCEEDED(result))
      *colour = *(const uint32_t *)((const char *)mapped.pData + (size_t)7 * mapped.RowPitch + 28);
   ID3D11Resource_Release(staging);
   return result;
}

/* The test kills the driver's process at the pause. */
static void
scene_lose_driver(char **arguments)
{
   const D3D11_BUFFER_DESC desc = {1 << 20, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                   D3D11_CPU_ACCESS_WRITE};
   ID3D11DeviceContext *context;
   ID3D11Device1 *device = open_d3d11(&context);
   ID3D11Texture2D *texture = create_texture(device, 0);
   IDirect3DDevice9 *device9 = open_d3d9(0);
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Resource *buffer;
   ID3D11Texture2D *guarded = create_texture(device, D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX);
   IDXGIKeyedMutex *mutex;
   uint32_t colour;

   OK(ID3D11Texture2D_QueryInterface(guarded, &IID_IDXGIKeyedMutex, (void **)&mutex));
   OK(ID3D11Device1_CreateBuffer(device, &desc, NULL, (ID3D11Buffer **)&buffer));
   pause_at("ready");

   /* More than a channel holds. */
   for (unsigned i = 0; i < 100000; i++)
      fill(context, texture, i);
   OK(ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
   memset(mapped.pData, 1, desc.ByteWidth);
   ID3D11DeviceContext_Unmap(context, buffer, 0);
   CHECK(read_texel(context, texture, &colour) == DXGI_ERROR_DEVICE_REMOVED);
   CHECK(FAILED(ID3D11Device1_GetDeviceRemovedReason(device)));
   CHECK(IDirect3DDevice9_Present(device9, NULL, NULL, NULL, NULL) == D3DERR_DEVICELOST);

   CHECK(IDXGIKeyedMutex_AcquireSync(mutex, 7, INFINITE) == DXGI_ERROR_DEVICE_REMOVED);

   IDXGIKeyedMutex_Release(mutex);
   ID3D11Texture2D_Release(guarded);
   ID3D11Resource_Release(buffer);
   ID3D11Texture2D_Release(texture);
   ID3D11DeviceContext_Release(context);
   CHECK(!ID3D11Device1_Release(device) && !IDirect3DDevice9_Release(device9));

   texture = create_texture(open_d3d11(&context), 0);
   fill(context, texture, 0x11223344);
   OK(read_texel(context, texture, &colour));
   CHECK(colour == 0x11223344);
}

/* Makes 125 fills, the last of which no call has waited for, and dies as the argument says. */
static void
scene_die(char **arguments)
{
   ID3D11DeviceContext *context;
   ID3D11Texture2D *texture = create_texture(open_d3d11(&context), 0);

   for (unsigned i = 0; i < 125; i++)
      fill(context, texture, i);
   if (!strcmp(arguments[0], "killed"))
      pause_at("ready");
   SetErrorMode(SEM_NOGPFAULTERRORBOX);
   RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
}

int
main(int argc, char **argv)
{
   static const struct {
      const char *name;
      void (*run)(char **arguments);
   } scenes[] = {
      {"pages", scene_pages},
      {"many-textures", scene_many_textures},
      {"large-upload", scene_large_upload},
      {"x87", scene_x87},
      {"share", scene_share},
      {"open", scene_open},
      {"share-d3d9", scene_share_d3d9},
      {"open-d3d9", scene_open_d3d9},
      {"lose-driver", scene_lose_driver},
      {"die", scene_die},
      {"exit", scene_exit},
   };

   setbuf(stdout, NULL);
   for (size_t i = 0; argc > 1 && i < ARRAYSIZE(scenes); i++) {
      if (!strcmp(argv[1], scenes[i].name)) {
         scenes[i].run(argv + 2);
         puts("done");
         return 0;
      }
   }
   return 2;
}
