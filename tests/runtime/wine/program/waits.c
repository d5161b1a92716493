/* SPDX-License-Identifier: MIT */

/* Waits for what only Wine has: another process at a shared fence, and a window that is minimized.
 */

#define COBJMACROS
#define INITGUID
#include <d3d11_4.h>
#include <stdio.h>
#include <stdlib.h>

#define PATIENCE_MS 120000
#define TEXEL       0x12345678

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define EXPECT(condition)         ((condition) ? (void)0 : fail(#condition))
#define MUST(...)                 EXPECT(CALL(__VA_ARGS__) == S_OK)

/* The values that the fence goes through. */
enum {
   START,
   CHILD_WAITS,
   WRITTEN,
   READ
};

static ID3D11Device5 *device;
static ID3D11DeviceContext4 *context;
static HANDLE event;

static void
fail(const char *what)
{
   printf("failed: %s\n", what);
   exit(1);
}

static void
open_device(void)
{
   ID3D11Device *first;
   ID3D11DeviceContext *immediate;

   EXPECT(!D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_WARP, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                             &first, NULL, &immediate));
   MUST(first, QueryInterface, &IID_ID3D11Device5, (void **)&device);
   MUST(immediate, QueryInterface, &IID_ID3D11DeviceContext4, (void **)&context);
   event = CreateEventW(NULL, FALSE, FALSE, NULL);
}

static void
wait_for(ID3D11Fence *fence, UINT64 value)
{
   MUST(fence, SetEventOnCompletion, value, event);
   EXPECT(WaitForSingleObject(event, PATIENCE_MS) == WAIT_OBJECT_0);
}

/* Its copy is queued before the parent has written anything. */
static void
be_child(HANDLE handle)
{
   const D3D11_TEXTURE2D_DESC desc = {
      1, 1, 1, 1, DXGI_FORMAT_R32_UINT, {1}, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
   ID3D11Resource *shared, *staging;
   D3D11_MAPPED_SUBRESOURCE mapped;
   ID3D11Fence *fence;

   MUST(device, OpenSharedFence, handle, &IID_ID3D11Fence, (void **)&fence);
   MUST(device, OpenSharedResourceByName, L"texel", DXGI_SHARED_RESOURCE_READ, &IID_ID3D11Resource,
        (void **)&shared);
   MUST(device, CreateTexture2D, &desc, NULL, (void *)&staging);
   MUST(context, Signal, fence, CHILD_WAITS);
   MUST(context, Wait, fence, WRITTEN);
   CALL(context, CopyResource, staging, shared);
   MUST(context, Signal, fence, READ);
   wait_for(fence, READ);
   MUST(context, Map, staging, 0, D3D11_MAP_READ, 0, &mapped);
   EXPECT(*(const UINT *)mapped.pData == TEXEL);
}

static void
be_parent(void)
{
   const D3D11_TEXTURE2D_DESC desc = {1,
                                      1,
                                      1,
                                      1,
                                      DXGI_FORMAT_R32_UINT,
                                      {1},
                                      .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                      .MiscFlags = D3D11_RESOURCE_MISC_SHARED |
                                                   D3D11_RESOURCE_MISC_SHARED_NTHANDLE};
   const SECURITY_ATTRIBUTES inherited = {sizeof(inherited), NULL, TRUE};
   HANDLE fence_handle, texture_handle;
   PROCESS_INFORMATION child;
   ID3D11Resource *texture;
   IDXGIResource1 *resource;
   ID3D11Fence *fence;
   char command[64];
   DWORD status;

   MUST(device, CreateFence, START, D3D11_FENCE_FLAG_SHARED, &IID_ID3D11Fence, (void **)&fence);
   MUST(fence, CreateSharedHandle, &inherited, GENERIC_ALL, NULL, &fence_handle);
   MUST(device, CreateTexture2D, &desc, NULL, (void *)&texture);
   MUST(texture, QueryInterface, &IID_IDXGIResource1, (void **)&resource);
   MUST(resource, CreateSharedHandle, NULL, DXGI_SHARED_RESOURCE_READ, L"texel", &texture_handle);

   snprintf(command, sizeof(command), "waits.exe %lu", HandleToULong(fence_handle));
   EXPECT(CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL,
                         &(STARTUPINFOA){sizeof(STARTUPINFOA)}, &child));
   wait_for(fence, CHILD_WAITS);
   Sleep(100);
   EXPECT(CALL(fence, GetCompletedValue) == CHILD_WAITS);

   CALL(context, UpdateSubresource, texture, 0, NULL, &(UINT){TEXEL}, 4, 0);
   MUST(context, Signal, fence, WRITTEN);
   wait_for(fence, READ);
   EXPECT(WaitForSingleObject(child.hProcess, PATIENCE_MS) == WAIT_OBJECT_0);
   EXPECT(GetExitCodeProcess(child.hProcess, &status) && !status);
}

static void
hear_of_occlusion(void)
{
   const DXGI_SWAP_CHAIN_DESC1 desc = {64,    64,  DXGI_FORMAT_R8G8B8A8_UNORM,
                                       FALSE, {1}, .BufferCount = 1};
   HWND window = CreateWindowA("static", "waits", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 200, 200,
                               NULL, NULL, NULL, NULL);
   IDXGISwapChain1 *chain;
   IDXGIFactory2 *factory;
   DWORD cookie;

   EXPECT(!CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
   MUST(factory, CreateSwapChainForHwnd, (IUnknown *)device, window, &desc, NULL, NULL, &chain);
   MUST(factory, RegisterOcclusionStatusEvent, event, &cookie);

   ShowWindow(window, SW_MINIMIZE);
   EXPECT(WaitForSingleObject(event, 0) == WAIT_OBJECT_0);
   EXPECT(CALL(chain, Present, 0, 0) == DXGI_STATUS_OCCLUDED);
   EXPECT(WaitForSingleObject(event, 0) == WAIT_TIMEOUT);
   ShowWindow(window, SW_RESTORE);
   EXPECT(WaitForSingleObject(event, 0) == WAIT_OBJECT_0);
   MUST(chain, Present, 0, DXGI_PRESENT_TEST);

   CALL(factory, UnregisterOcclusionStatus, cookie);
   ShowWindow(window, SW_MINIMIZE);
   EXPECT(WaitForSingleObject(event, 0) == WAIT_TIMEOUT);
}

int
main(int argc, char **argv)
{
   open_device();
   if (argc > 1) {
      be_child(ULongToHandle(strtoul(argv[1], NULL, 10)));
   } else {
      be_parent();
      hear_of_occlusion();
   }
   return 0;
}
