/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

/* Properties of the window. The procedure stays if another is chained after ours. */
#define WATCH     L"weft-watch"
#define PROCEDURE L"weft-procedure"

static LRESULT CALLBACK
filter(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
   const struct desktop_watch *watch = GetPropW(window, WATCH);
   const WNDPROC procedure = (WNDPROC)GetPropW(window, PROCEDURE);

   if (watch && watch->mutes_messages && message != WM_DISPLAYCHANGE && message != WM_ACTIVATEAPP)
      return DefWindowProcW(window, message, wparam, lparam);

   if (watch && message == WM_ACTIVATEAPP)
      watch->on_focus(watch->user, wparam);
   else if (watch && message == WM_SYSCOMMAND && wparam == SC_RESTORE)
      DefWindowProcW(window, message, wparam, lparam);

   return (IsWindowUnicode(window) ? CallWindowProcW : CallWindowProcA)(procedure, window, message,
                                                                        wparam, lparam);
}

/* In the window's own character set, which setting a procedure would otherwise change. */
static LONG_PTR
swap_procedure(HWND window, LONG_PTR procedure)
{
   return (IsWindowUnicode(window) ? SetWindowLongPtrW : SetWindowLongPtrA)(window, GWLP_WNDPROC,
                                                                            procedure);
}

void
desktop_watch_start(struct desktop_watch *watch, HWND window)
{
   SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
   if (!GetPropW(window, PROCEDURE))
      SetPropW(window, PROCEDURE, (HANDLE)swap_procedure(window, (LONG_PTR)filter));
   SetPropW(window, WATCH, watch);
   watch->window = window;
}

void
desktop_watch_stop(struct desktop_watch *watch)
{
   HWND window = watch->window;

   if (GetPropW(window, WATCH) != watch)
      return;

   const LONG_PTR current = swap_procedure(window, (LONG_PTR)GetPropW(window, PROCEDURE));

   RemovePropW(window, WATCH);
   if (current == (LONG_PTR)filter)
      RemovePropW(window, PROCEDURE);
   else
      swap_procedure(window, current);
}
