/* SPDX-License-Identifier: MIT */

/*
 * The code of every DLL; its .spec file says which entry points it exports. Each is a Linux library
 * with a Windows export table, which Wine loads from the program's folder in place of its own.
 */

#include "runtime/desktop/win32.h"

/* An export table holds 32-bit offsets, which may not reach another library. */
#define FORWARD(name)                                        \
   __asm__(".pushsection .text\n"                            \
           ".globl shim_" #name "\n"                         \
           ".hidden shim_" #name "\n"                        \
           "shim_" #name ": jmp *" #name "@GOTPCREL(%rip)\n" \
           ".popsection")

FORWARD(CreateDXGIFactory);
FORWARD(CreateDXGIFactory1);
FORWARD(CreateDXGIFactory2);
FORWARD(D3D10CoreCreateDevice);
FORWARD(D3D11CoreCreateDevice);
FORWARD(D3D11CreateDevice);
FORWARD(D3D11CreateDeviceAndSwapChain);
FORWARD(D3DPERF_BeginEvent);
FORWARD(D3DPERF_EndEvent);
FORWARD(D3DPERF_GetStatus);
FORWARD(D3DPERF_QueryRepeatFrame);
FORWARD(D3DPERF_SetMarker);
FORWARD(D3DPERF_SetOptions);
FORWARD(D3DPERF_SetRegion);
FORWARD(DXGIGetDebugInterface1);
FORWARD(Direct3DCreate9);
FORWARD(Direct3DCreate9Ex);
FORWARD(Direct3DShaderValidatorCreate9);

static void *
find(const char *library, const char *name)
{
   return GetProcAddress(LoadLibraryA(library), name);
}

BOOL WINAPI DllMain(HINSTANCE instance, DWORD reason, void *reserved);

BOOL WINAPI
DllMain(HINSTANCE instance, DWORD reason, void *reserved)
{
   HMODULE pinned;

   if (reason != DLL_PROCESS_ATTACH)
      return TRUE;

   /* The rasterizer's threads outlive devices, so their code must never be unloaded. */
   return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                             (const WCHAR *)instance, &pinned) &&
          weft_runtime_attach(find);
}
