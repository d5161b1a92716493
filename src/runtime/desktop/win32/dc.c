/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/dc.h"

/* The arguments of two functions of gdi32 that mingw-w64 does not declare (d3dkmthk.h). */
struct create_request {
   void *memory;
   UINT format, width, height, pitch_B;
   HDC device_dc;
   PALETTEENTRY *palette;
   HDC dc;
   HANDLE bitmap;
};

struct destroy_request {
   HDC dc;
   HANDLE bitmap;
};

static bool
call_gdi(const char *name, void *request)
{
   LONG(WINAPI * function)(void *) = (void *)GetProcAddress(GetModuleHandleW(L"gdi32"), name);

   return function && !function(request);
}

bool
desktop_dc_create(struct desktop_dc *dc, void *pixels, UINT format, UINT width, UINT height,
                  UINT row_pitch_B)
{
   struct create_request request = {pixels, format,      width,
                                    height, row_pitch_B, CreateCompatibleDC(NULL)};
   const bool made = call_gdi("D3DKMTCreateDCFromMemory", &request);

   DeleteDC(request.device_dc);
   *dc = made ? (struct desktop_dc){request.dc, request.bitmap} : (struct desktop_dc){0};
   return made;
}

void
desktop_dc_destroy(struct desktop_dc *dc)
{
   if (dc->handle)
      call_gdi("D3DKMTDestroyDCFromMemory", &(struct destroy_request){dc->handle, dc->bitmap});
   *dc = (struct desktop_dc){0};
}
