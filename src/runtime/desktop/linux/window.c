/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

bool
desktop_has_windows(void)
{
   return false;
}

bool
desktop_is_window(HWND window)
{
   return true;
}

bool
desktop_is_minimized(HWND window)
{
   return false;
}

void
desktop_minimize(HWND window)
{
}

POINT
desktop_client_origin(HWND window)
{
   return (POINT){0};
}

SIZE
desktop_client_size(HWND window)
{
   return (SIZE){0};
}

void
desktop_set_client_size(HWND window, SIZE size)
{
}

void
desktop_show(HWND window, const struct weft_image *frame, const RECT *source,
             const RECT *destination)
{
}

struct desktop_placement
desktop_get_placement(HWND window)
{
   return (struct desktop_placement){0};
}

void
desktop_set_placement(HWND window, const struct desktop_placement *placement)
{
}

void
desktop_cover(HWND window, UINT monitor)
{
}

void
desktop_watch_start(struct desktop_watch *watch, HWND window)
{
}

void
desktop_watch_stop(struct desktop_watch *watch)
{
}
