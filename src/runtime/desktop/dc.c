/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/dc.h"

#include <winternl.h>

#include <ddk/d3dkmthk.h>

#include "runtime/desktop/win32.h"

#define GDI(name) ((__typeof__(name) *)win32->find("gdi32", #name))

bool
desktop_dc_create(struct desktop_dc *dc, void *pixels, UINT format, UINT width, UINT height,
                  UINT row_pitch_B)
{
   D3DKMT_CREATEDCFROMMEMORY request = {pixels, format, width, height, row_pitch_B};

   if (!win32)
      return false;

   request.hDeviceDc = win32->CreateCompatibleDC(NULL);

   const NTSTATUS status = GDI(D3DKMTCreateDCFromMemory)(&request);

   win32->DeleteDC(request.hDeviceDc);
   *dc = status ? (struct desktop_dc){0} : (struct desktop_dc){request.hDc, request.hBitmap};
   return !status;
}

void
desktop_dc_destroy(struct desktop_dc *dc)
{
   if (dc->handle)
      GDI(D3DKMTDestroyDCFromMemory)(&(D3DKMT_DESTROYDCFROMMEMORY){dc->handle, dc->bitmap});
   *dc = (struct desktop_dc){0};
}
