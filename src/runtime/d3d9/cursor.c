/* SPDX-License-Identifier: MIT */

/* The cursor is the window system's. Without one, nothing shows it. */

#include "runtime/d3d9/resource.h"

#include "runtime/desktop/desktop.h"

static bool
suits_cursor(UINT side, UINT limit)
{
   return !(side & (side - 1)) && side <= limit;
}

void
api9_cursor_finish(struct api9_device *device)
{
   desktop_cursor_destroy(device->cursor);
}

static HRESULT
replace_cursor(struct api9_device *device, struct api9_surface *surface, POINT hot_spot)
{
   D3DLOCKED_BOX locked;
   const HRESULT result = api9_surface_map(surface, NULL, D3DLOCK_READONLY, &locked);

   if (FAILED(result))
      return result;

   const struct weft_image image = {locked.pBits, locked.RowPitch, surface->width, surface->height};
   const bool made =
      desktop_cursor_replace(&device->cursor, &image, hot_spot, device->shows_cursor);

   api9_surface_unlock(surface);
   return made ? D3D_OK : api9_out_of_memory(device);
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

   const HRESULT result = replace_cursor(device, surface, (POINT){hot_x, hot_y});

   device->has_cursor |= SUCCEEDED(result);
   return result;
}

static void WINAPI
Device_SetCursorPosition(IDirect3DDevice9Ex *iface, int x, int y, DWORD flags)
{
   desktop_cursor_move((POINT){x, y});
}

static BOOL WINAPI
Device_ShowCursor(IDirect3DDevice9Ex *iface, BOOL show)
{
   API9_DEVICE_METHOD(iface);
   const bool showed = device->shows_cursor;

   device->shows_cursor = show && device->has_cursor;
   if (device->cursor)
      desktop_cursor_show(show ? device->cursor : NULL);
   return showed;
}

API9_ADD(SetCursorProperties);
API9_ADD(SetCursorPosition);
API9_ADD(ShowCursor);
