/* SPDX-License-Identifier: MIT */

/* Resources that two processes see. The first starts the program that its argument names. */

#include "bridge.h"

#include <stdlib.h>
#include <string.h>

#define NAME L"weft's test"

static HANDLE
start(const char *program, const char *scene, const char *kind, HANDLE handle)
{
   STARTUPINFOA startup = {sizeof(startup)};
   PROCESS_INFORMATION process;
   char command[64];

   snprintf(command, sizeof(command), "bridge %s %lu %s", scene, HandleToULong(handle), kind);
   CHECK(CreateProcessA(program, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process));
   return process.hProcess;
}

static void
finish(HANDLE process)
{
   DWORD status;

   CHECK(!WaitForSingleObject(process, INFINITE) && GetExitCodeProcess(process, &status) &&
         !status);
}

static IDXGIKeyedMutex *
mutex_of(ID3D11Texture2D *texture)
{
   IDXGIKeyedMutex *mutex;

   OK(ID3D11Texture2D_QueryInterface(texture, &IID_IDXGIKeyedMutex, (void **)&mutex));
   ID3D11Texture2D_Release(texture);
   return mutex;
}

/* Each in turn finds the other's colour, and leaves the next. */
static void
take_turns(ID3D11DeviceContext *context, ID3D11Texture2D *texture, IDXGIKeyedMutex *mutex,
           uint32_t first)
{
   uint32_t colour;

   for (uint32_t turn = first; turn < 20; turn += 2) {
      OK(IDXGIKeyedMutex_AcquireSync(mutex, turn, 200000));
      OK(read_texel(context, texture, &colour));
      CHECK(colour == turn);
      fill(context, texture, turn + 1);
      OK(IDXGIKeyedMutex_ReleaseSync(mutex, turn + 1));
   }
}

static ID3D11Texture2D *
open_texture(ID3D11Device1 *device, HANDLE handle, const char *kind)
{
   void *texture = NULL;

   if (!strcmp(kind, "global"))
      ID3D11Device1_OpenSharedResource(device, handle, &IID_ID3D11Texture2D, &texture);
   else if (!strcmp(kind, "named"))
      ID3D11Device1_OpenSharedResourceByName(device, NAME, DXGI_SHARED_RESOURCE_READ,
                                             &IID_ID3D11Texture2D, &texture);
   else
      ID3D11Device1_OpenSharedResource1(device, handle, &IID_ID3D11Texture2D, &texture);
   return texture;
}

/* PROGRAM global|inherited|named */
void
scene_share(char **arguments)
{
   const BOOL is_global = !strcmp(arguments[1], "global");
   ID3D11DeviceContext *context;
   ID3D11Device1 *device = open_d3d11(&context);
   ID3D11Texture2D *texture =
      create_texture(device, D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX |
                                (is_global ? 0 : D3D11_RESOURCE_MISC_SHARED_NTHANDLE));
   SECURITY_ATTRIBUTES inherited = {sizeof(inherited), NULL, TRUE};
   IDXGIResource1 *resource;
   HANDLE handle;

   OK(ID3D11Texture2D_QueryInterface(texture, &IID_IDXGIResource1, (void **)&resource));
   OK(is_global ? IDXGIResource1_GetSharedHandle(resource, &handle)
                : IDXGIResource1_CreateSharedHandle(
                     resource, &inherited, DXGI_SHARED_RESOURCE_READ | DXGI_SHARED_RESOURCE_WRITE,
                     strcmp(arguments[1], "named") ? NULL : NAME, &handle));
   IDXGIResource1_Release(resource);

   /* An NT handle alone keeps the resource. */
   if (!is_global) {
      CHECK(!ID3D11Texture2D_Release(texture));
      texture = open_texture(device, handle, arguments[1]);
      CHECK(texture != NULL);
   }

   HANDLE other = start(arguments[0], "open", arguments[1], handle);
   IDXGIKeyedMutex *mutex = mutex_of(texture);

   take_turns(context, texture, mutex, 0);
   finish(other);
   CHECK(IDXGIKeyedMutex_AcquireSync(mutex, 21, 200000) == WAIT_ABANDONED);
   CHECK(!IDXGIKeyedMutex_Release(mutex));
   CHECK(is_global || CloseHandle(handle));
   CHECK(!open_texture(device, handle, arguments[1]));
}

/* Ends with the mutex in its hands. */
void
scene_open(char **arguments)
{
   ID3D11DeviceContext *context;
   ID3D11Texture2D *texture = open_texture(
      open_d3d11(&context), ULongToHandle(strtoul(arguments[0], NULL, 10)), arguments[1]);

   CHECK(texture != NULL);

   IDXGIKeyedMutex *mutex = mutex_of(texture);

   take_turns(context, texture, mutex, 1);
   OK(IDXGIKeyedMutex_AcquireSync(mutex, 20, 0));
}

static IDirect3DSurface9 *
share_surface(IDirect3DDevice9Ex *device, HANDLE *handle)
{
   IDirect3DSurface9 *surface;

   OK(IDirect3DDevice9Ex_CreateRenderTarget(device, 8, 8, D3DFMT_A8R8G8B8, 0, 0, TRUE, &surface,
                                            handle));
   return surface;
}

static void
exchange_texel(IDirect3DSurface9 *surface, uint32_t found, uint32_t left)
{
   const RECT part = {3, 5, 4, 7};
   D3DLOCKED_RECT locked;

   OK(IDirect3DSurface9_LockRect(surface, &locked, &part, 0));

   uint32_t *texel = (uint32_t *)((char *)locked.pBits + locked.Pitch);

   CHECK(*texel == found);
   *texel = left;
   OK(IDirect3DSurface9_UnlockRect(surface));
}

void
scene_share_d3d9(char **arguments)
{
   IDirect3DDevice9Ex *device = open_d3d9_ex();
   HANDLE handle = NULL;
   IDirect3DSurface9 *surface = share_surface(device, &handle);

   OK(IDirect3DDevice9Ex_ColorFill(device, surface, NULL, 0x11111111));
   exchange_texel(surface, 0x11111111, 0x22222222);
   OK(IDirect3DDevice9Ex_Present(device, NULL, NULL, NULL, NULL));
   finish(start(arguments[0], "open-d3d9", "", handle));
   exchange_texel(surface, 0x33333333, 0);
}

void
scene_open_d3d9(char **arguments)
{
   HANDLE handle = ULongToHandle(strtoul(arguments[0], NULL, 10));
   IDirect3DDevice9Ex *device = open_d3d9_ex();

   exchange_texel(share_surface(device, &handle), 0x22222222, 0x33333333);
   OK(IDirect3DDevice9Ex_Present(device, NULL, NULL, NULL, NULL));
}
