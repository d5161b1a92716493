/* SPDX-License-Identifier: MIT */

/* The cursor is the window system's. Without one, nothing shows it. */

#include "runtime/d3d9/resource.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/desktop/win32.h"

static bool
suits_cursor(UINT side, UINT limit)
{
   return !(side & (side - 1)) && side <= limit;
}

void
api9_cursor_finish(struct api9_device *device)
{
   if (device->cursor)
      win32->DestroyCursor(device->cursor);
}

/* The alpha channel decides what shows, so the mask's contents do not matter. */
static HCURSOR
create_cursor(const struct api9_surface *surface, const D3DLOCKED_BOX *locked, POINT hot_spot)
{
   const size_t row_B = surface->width * sizeof(D3DCOLOR);
   char *pixels = malloc(row_B * surface->height);

   if (!pixels)
      return NULL;

   for (size_t y = 0; y < surface->height; y++)
      memcpy(pixels + y * row_B, (const char *)locked->pBits + y * locked->RowPitch, row_B);

   ICONINFO info = {FALSE, hot_spot.x, hot_spot.y,
                    win32->CreateBitmap(surface->width, surface->height, 1, 1, NULL),
                    win32->CreateBitmap(surface->width, surface->height, 1, 32, pixels)};
   HCURSOR cursor = win32->CreateIconIndirect(&info);

   win32->DeleteObject(info.hbmMask);
   win32->DeleteObject(info.hbmColor);
   free(pixels);
   return cursor;
}

static HRESULT
replace_cursor(struct api9_device *device, struct api9_surface *surface, POINT hot_spot)
{
   D3DLOCKED_BOX locked;
   const HRESULT result = api9_surface_map(surface, NULL, D3DLOCK_READONLY, &locked);

   if (FAILED(result))
      return result;

   HCURSOR cursor = create_cursor(surface, &locked, hot_spot);

   api9_surface_unlock(surface);
   if (!cursor)
      return api9_out_of_memory(device);

   if (device->shows_cursor)
      win32->SetCursor(cursor);
   api9_cursor_finish(device);
   device->cursor = cursor;
   return D3D_OK;
}

static HRESULT WINAPI
Device_SetCursorProperties(IDirect3DDevice9Ex *iface, UINT hot_x, UINT hot_y,
                           IDirect3DSurface9 *bitmap)
{
   API9_DEVICE_METHOD(iface);
   struct api9_surface *surface;
   D3DDISPLAYMODE mode;

   if (FAILED(api9_surface_find(device, bitmap, &surface)))
      return D3DERR_INVALIDCALL;

   api9_mode_get("SetCursorProperties", &mode);
   if (surface->image->format != D3DFMT_A8R8G8B8 || !suits_cursor(surface->width, mode.Width) ||
       !suits_cursor(surface->height, mode.Height))
      return api9_invalid(device,
                          "a cursor is A8R8G8B8, with sides of powers of two that fit the screen");

   const HRESULT result = win32 ? replace_cursor(device, surface, (POINT){hot_x, hot_y}) : D3D_OK;

   device->has_cursor |= SUCCEEDED(result);
   return result;
}

static void WINAPI
Device_SetCursorPosition(IDirect3DDevice9Ex *iface, int x, int y, DWORD flags)
{
   POINT current;

   /* Programs call this for every mouse message, and a move would send another. */
   if (win32 && win32->GetCursorPos(&current) && (current.x != x || current.y != y))
      win32->SetCursorPos(x, y);
}

static BOOL WINAPI
Device_ShowCursor(IDirect3DDevice9Ex *iface, BOOL show)
{
   API9_DEVICE_METHOD(iface);
   const bool showed = device->shows_cursor;

   device->shows_cursor = show && device->has_cursor;
   if (device->cursor)
      win32->SetCursor(show ? device->cursor : NULL);
   return showed;
}

API9_ADD(SetCursorProperties);
API9_ADD(SetCursorPosition);
API9_ADD(ShowCursor);
