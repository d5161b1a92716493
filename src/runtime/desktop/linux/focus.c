/* SPDX-License-Identifier: MIT */

/* The focus and the keyboard are the business of the program's toolkit. */

#include "runtime/desktop/desktop.h"

struct desktop_focus
desktop_get_focus(HWND window)
{
   return (struct desktop_focus){0};
}

bool
desktop_lost_focus(struct desktop_focus *focus, HWND window, UINT monitor)
{
   return false;
}

void
desktop_listen(struct desktop_listener *listener, HWND window)
{
}

void
desktop_stop_listening(struct desktop_listener *listener)
{
}

void
desktop_post_message(HWND window, UINT message)
{
}
