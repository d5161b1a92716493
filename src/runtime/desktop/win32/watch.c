/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/desktop.h"

/* Properties of the window. The procedure stays if another is chained after ours. */
#define WATCH     L"weft-watch"
#define PROCEDURE L"weft-procedure"

/* An address, which none of the program's timers has for its number. */
#define SETTLING ((UINT_PTR)filter)

static LRESULT CALLBACK
filter(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
   struct desktop_watch *watch = GetPropW(window, WATCH);
   const WNDPROC procedure = (WNDPROC)GetPropW(window, PROCEDURE);

   if (message == WM_TIMER && wparam == SETTLING) {
      KillTimer(window, SETTLING);
      if (watch)
         watch->on_settled(watch->user);
      return 0;
   }
   if (watch && watch->mutes_messages && message != WM_DISPLAYCHANGE && message != WM_ACTIVATEAPP)
      return DefWindowProcW(window, message, wparam, lparam);

   if (watch && message == WM_SIZE && wparam == SIZE_RESTORED && !watch->was_resized) {
      watch->was_resized = true;
      SetTimer(window, SETTLING, USER_TIMER_MINIMUM, NULL);
   }

   if (watch && message == WM_ACTIVATEAPP)
      watch->on_focus(watch->user, wparam);
   else if (watch && message == WM_DISPLAYCHANGE)
      watch->on_mode(watch->user);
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
   if (!desktop_is_foreground(window))
      SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
   if (!GetPropW(window, PROCEDURE))
      SetPropW(window, PROCEDURE, (HANDLE)swap_procedure(window, (LONG_PTR)filter));
   SetPropW(window, WATCH, watch);
   SetTimer(window, SETTLING, USER_TIMER_MINIMUM, NULL);
   watch->window = window;
}

void
desktop_watch_stop(struct desktop_watch *watch)
{
   HWND window = watch->window;

   if (GetPropW(window, WATCH) != watch)
      return;

   const LONG_PTR current = swap_procedure(window, (LONG_PTR)GetPropW(window, PROCEDURE));

   KillTimer(window, SETTLING);
   RemovePropW(window, WATCH);
   if (current == (LONG_PTR)filter)
      RemovePropW(window, PROCEDURE);
   else
      swap_procedure(window, current);
}
