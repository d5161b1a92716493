/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

#include "format/format.h"

/* Undocumented: the window's own styles decide what is clipped. */
#define DCX_USESTYLE 0x10000

#define FRAME_STYLES          (WS_OVERLAPPEDWINDOW | WS_POPUP)
#define FRAME_EXTENDED_STYLES (WS_EX_DLGMODALFRAME | WS_EX_WINDOWEDGE | WS_EX_CLIENTEDGE)

static SIZE
size_of(const RECT *rect)
{
   return (SIZE){rect->right - rect->left, rect->bottom - rect->top};
}

static void
move(HWND window, HWND order, const RECT *bounds, UINT flags)
{
   const SIZE size = size_of(bounds);

   SetWindowPos(window, order, bounds->left, bounds->top, size.cx, size.cy, flags | SWP_NOACTIVATE);
}

bool
desktop_has_window(HWND window)
{
   return IsWindow(window);
}

bool
desktop_is_window(HWND window)
{
   return IsWindow(window);
}

bool
desktop_is_minimized(HWND window)
{
   return IsIconic(window);
}

void
desktop_minimize(HWND window)
{
   if (GetWindowLongW(window, GWL_STYLE) & WS_VISIBLE)
      ShowWindow(window, SW_MINIMIZE);
}

POINT
desktop_client_origin(HWND window)
{
   POINT origin = {0};

   ClientToScreen(window, &origin);
   return origin;
}

SIZE
desktop_client_size(HWND window)
{
   RECT client = {0};

   GetClientRect(window, &client);
   return size_of(&client);
}

void
desktop_set_client_size(HWND window, SIZE size)
{
   const struct desktop_placement placement = desktop_get_placement(window);
   RECT bounds = {0, 0, size.cx, size.cy};

   /* Windows leaves no room for a menu either. */
   AdjustWindowRectEx(&bounds, placement.style, FALSE, placement.extended_style);
   move(window, NULL, &bounds, SWP_NOMOVE | SWP_NOZORDER);
}

void
desktop_show(HWND window, const struct weft_image *frame, const RECT *source,
             const RECT *destination)
{
   HDC dc = window ? GetDCEx(window, NULL, DCX_USESTYLE | DCX_CACHE) : NULL;

   if (!dc)
      return;

   const SIZE client = desktop_client_size(window);
   const RECT from = source ? *source : (RECT){0, 0, frame->width, frame->height};
   const RECT to = destination ? *destination : (RECT){0, 0, client.cx, client.cy};
   const SIZE from_size = size_of(&from), to_size = size_of(&to);
   const bool red_first = !format_is(FORMAT_DXGI, frame->format, FORMAT_BGRA);

   /* GDI counts source rows from the bottom, so the bitmap is just the rows that show. */
   const struct {
      BITMAPINFOHEADER header;
      DWORD masks[3];
   } bitmap = {
      {sizeof(BITMAPINFOHEADER), frame->row_pitch_B / sizeof(DWORD), -from_size.cy, 1, 32,
       red_first ? BI_BITFIELDS : BI_RGB},
      {0x0000ff, 0x00ff00, 0xff0000},
   };

   SetStretchBltMode(dc, COLORONCOLOR);
   StretchDIBits(dc, to.left, to.top, to_size.cx, to_size.cy, from.left, 0, from_size.cx,
                 from_size.cy, (const char *)frame->pixels + from.top * frame->row_pitch_B,
                 (const BITMAPINFO *)&bitmap, DIB_RGB_COLORS, SRCCOPY);
   ReleaseDC(window, dc);

   /* Wine sends what GDI drew to the screen when the thread waits for messages. This takes none. */
   MsgWaitForMultipleObjectsEx(0, NULL, 0, 0, 0);
}

struct desktop_placement
desktop_get_placement(HWND window)
{
   struct desktop_placement placement = {0};

   placement.style = GetWindowLongW(window, GWL_STYLE);
   placement.extended_style = GetWindowLongW(window, GWL_EXSTYLE);
   GetWindowRect(window, &placement.bounds);
   placement.is_visible = placement.style & WS_VISIBLE;
   placement.is_topmost = placement.extended_style & WS_EX_TOPMOST;
   return placement;
}

void
desktop_set_placement(HWND window, const struct desktop_placement *placement)
{
   const LONG visible = GetWindowLongW(window, GWL_STYLE) & WS_VISIBLE;

   SetWindowLongW(window, GWL_STYLE, (placement->style & ~WS_VISIBLE) | visible);
   SetWindowLongW(window, GWL_EXSTYLE, placement->extended_style);
   move(window, placement->is_topmost ? HWND_TOPMOST : HWND_NOTOPMOST, &placement->bounds,
        SWP_FRAMECHANGED);
}

static void
cover(HWND window, UINT index, UINT flags)
{
   struct desktop_monitor monitor;

   if (!desktop_get_monitor(index, &monitor))
      return;

   const struct desktop_placement placement = desktop_get_placement(window);

   SetWindowLongW(window, GWL_STYLE, placement.style & ~FRAME_STYLES);
   SetWindowLongW(window, GWL_EXSTYLE, placement.extended_style & ~FRAME_EXTENDED_STYLES);
   move(window, HWND_TOPMOST, &monitor.bounds, SWP_FRAMECHANGED | flags);
}

void
desktop_cover(HWND window, UINT monitor)
{
   cover(window, monitor, 0);
}

void
desktop_spread(HWND window, UINT monitor)
{
   cover(window, monitor, SWP_NOZORDER);
}

void
desktop_restore_frame(HWND window, const struct desktop_placement *placement)
{
   const struct desktop_placement now = desktop_get_placement(window);

   SetWindowLongW(window, GWL_STYLE, now.style | (placement->style & FRAME_STYLES));
   SetWindowLongW(window, GWL_EXSTYLE,
                  now.extended_style | (placement->extended_style & FRAME_EXTENDED_STYLES));
}

bool
desktop_is_foreground(HWND window)
{
   return GetForegroundWindow() == window;
}

void
desktop_reveal(HWND window, bool activates)
{
   ShowWindow(window, activates ? SW_SHOW : SW_SHOWNA);
}
