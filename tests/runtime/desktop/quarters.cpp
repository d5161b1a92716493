/* SPDX-License-Identifier: MIT */

/*
 * Presents four coloured quarters in a window: quarters d3d9|d3d11 WIDTH HEIGHT [ACTION]
 *
 * It builds on Weft's headers or DXVK Native's, with SDL2, SDL3 or GLFW defined. It prints the
 * adapter and the back buffer's size, and keeps its window until standard input ends.
 */

#include <d3d11_1.h>
#include <d3d9.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(SDL2)
#include <SDL2/SDL.h>
#elif defined(SDL3)
#include <SDL3/SDL.h>
#else
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#endif

#define WIDTH  200
#define HEIGHT 120

#define MUST(call) (FAILED(call) ? (fprintf(stderr, "%s failed\n", #call), exit(1)) : (void)0)

static const uint32_t colours[] = {0xff0000, 0x00ff00, 0x0000ff, 0x336699};
static const char *action = "";

#ifdef GLFW

static HWND
open_window(void)
{
   glfwInit();
   glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
   return glfwCreateWindow(WIDTH, HEIGHT, "quarters", nullptr, nullptr);
}

static void
handle_events(void)
{
   glfwWaitEventsTimeout(0.05);
}

#else

static HWND
open_window(void)
{
   const int flags = getenv("NO_VULKAN_FLAG") ? 0 : SDL_WINDOW_VULKAN;

   SDL_Init(SDL_INIT_VIDEO);
#ifdef SDL2
   HWND window = SDL_CreateWindow("quarters", 0, 0, WIDTH, HEIGHT, flags);
#else
   HWND window = SDL_CreateWindow("quarters", WIDTH, HEIGHT, flags);
#endif
   if (!window)
      fprintf(stderr, "%s\n", SDL_GetError());
   return window;
}

static void
handle_events(void)
{
   SDL_Event event;

   while (SDL_WaitEventTimeout(&event, 50)) {
   }
}

static void
print_surface(HWND window)
{
   const SDL_Surface *surface = SDL_GetWindowSurface((SDL_Window *)window);

   for (int i = 0; i < 4; i++) {
      const char *row = (const char *)surface->pixels + i / 2 * (surface->h - 1) * surface->pitch;

      printf(" %06x", ((const uint32_t *)row)[i % 2 * (surface->w - 1)] & 0xffffff);
   }
}

#endif

static RECT
quarter(int i, LONG width, LONG height)
{
   return {i % 2 * width / 2, i / 2 * height / 2, (i % 2 + 1) * width / 2,
           (i / 2 + 1) * height / 2};
}

static void
present_d3d9(HWND window, UINT width, UINT height)
{
   const RECT corner = {0, 0, 1, 1}, last = quarter(3, WIDTH, HEIGHT);
   IDirect3D9 *d3d = Direct3DCreate9(D3D_SDK_VERSION);
   D3DPRESENT_PARAMETERS parameters = {width, height};
   D3DADAPTER_IDENTIFIER9 adapter;
   IDirect3DDevice9 *device;

   parameters.SwapEffect = D3DSWAPEFFECT_COPY;
   parameters.Windowed = TRUE;
   MUST(d3d->GetAdapterIdentifier(0, 0, &adapter));
   MUST(d3d->CreateDevice(0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING,
                          &parameters, &device));
   for (int i = 0; i < 4; i++) {
      const RECT at = quarter(i, parameters.BackBufferWidth, parameters.BackBufferHeight);
      const D3DRECT area = {at.left, at.top, at.right, at.bottom};

      MUST(device->Clear(1, &area, D3DCLEAR_TARGET, colours[i], 0, 0));
   }
   MUST(device->Present(nullptr, nullptr, nullptr, nullptr));
   if (!strcmp(action, "part"))
      MUST(device->Present(&corner, &last, nullptr, nullptr));

   printf("%.4s %ux%u", adapter.Description, parameters.BackBufferWidth,
          parameters.BackBufferHeight);
   device->Release();
   d3d->Release();
}

static void
act(IDXGISwapChain *chain)
{
   const DXGI_MODE_DESC larger = {2 * WIDTH, 2 * HEIGHT};

   if (!strcmp(action, "resize"))
      MUST(chain->ResizeTarget(&larger));
   else if (!strcmp(action, "cover") || !strcmp(action, "uncover"))
      MUST(chain->SetFullscreenState(TRUE, nullptr));
   else
      return;
   handle_events();
   if (!strcmp(action, "uncover"))
      MUST(chain->SetFullscreenState(FALSE, nullptr));
   handle_events();
   MUST(chain->ResizeBuffers(0, 0, 0, DXGI_FORMAT_UNKNOWN, 0));
}

/* Its objects are kept, since releasing the swap chain would end a full screen. */
static void
present_d3d11(HWND window, UINT width, UINT height)
{
   DXGI_SWAP_CHAIN_DESC desc = {{width, height, {}, DXGI_FORMAT_R8G8B8A8_UNORM},
                                {1},
                                DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                1,
                                window,
                                TRUE};
   static IDXGIFactory *factory;
   static IDXGIAdapter *adapter;
   static IDXGISwapChain *chain;
   static ID3D11Device *device;
   static ID3D11DeviceContext *context;
   static ID3D11DeviceContext1 *context1;
   static ID3D11Resource *buffer;
   static ID3D11RenderTargetView *view;
   DXGI_ADAPTER_DESC adapter_desc;

   MUST(CreateDXGIFactory1(IID_PPV_ARGS(&factory)));
   MUST(factory->EnumAdapters(0, &adapter));
   MUST(adapter->GetDesc(&adapter_desc));
   MUST(D3D11CreateDeviceAndSwapChain(adapter, D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, nullptr, 0,
                                      D3D11_SDK_VERSION, &desc, &chain, &device, nullptr,
                                      &context));
   act(chain);
   MUST(chain->GetDesc(&desc));
   MUST(chain->GetBuffer(0, IID_PPV_ARGS(&buffer)));
   MUST(device->CreateRenderTargetView(buffer, nullptr, &view));
   MUST(context->QueryInterface(IID_PPV_ARGS(&context1)));
   for (int i = 0; i < 4; i++) {
      const RECT at = quarter(i, desc.BufferDesc.Width, desc.BufferDesc.Height);
      const float colour[4] = {(colours[i] >> 16) / 255.0f, (colours[i] >> 8 & 255) / 255.0f,
                               (colours[i] & 255) / 255.0f};

      context1->ClearView(view, colour, &at, 1);
   }
   MUST(chain->Present(0, 0));
   printf("%.4ls %ux%u", adapter_desc.Description, desc.BufferDesc.Width, desc.BufferDesc.Height);
}

int
main(int argc, char **argv)
{
   static uint64_t stranger[64];
   HWND window = open_window();

   if (argc < 4 || !window)
      return 1;
   if (argc > 4)
      action = argv[4];
   handle_events();

   if (!strcmp(action, "number"))
      window = (HWND)0x1230;
   if (!strcmp(action, "stranger"))
      window = stranger;
   (strcmp(argv[1], "d3d9") ? present_d3d11 : present_d3d9)(window, atoi(argv[2]), atoi(argv[3]));
#ifndef GLFW
   if (!strcmp(action, "surface"))
      print_surface(window);
   if (strstr(action, "cover") && SDL_GetWindowFlags((SDL_Window *)window) & SDL_WINDOW_FULLSCREEN)
      printf(" fullscreen");
#endif
   puts("");
   fflush(stdout);
   return getchar() != EOF;
}
