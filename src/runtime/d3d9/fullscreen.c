/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/fullscreen.h"

#include "runtime/desktop/win32.h"

/* Properties of the focus window. The procedure stays if another is chained after ours. */
#define CLAIM     u"weft-d3d9-claim"
#define PROCEDURE u"weft-d3d9-procedure"

/* The program's procedure does not see what we do to its focus window, as on Windows. */
static void
cover_monitor(struct api9_fullscreen *claim)
{
   if (claim->leaves_windows_alone)
      return;

   claim->mutes_messages = true;
   desktop_cover(claim->window, 0);
   claim->mutes_messages = false;
}

static void
lose_focus(struct api9_fullscreen *claim)
{
   desktop_set_mode(0, NULL);
   claim->inactive = claim->interrupted = true;

   if (!claim->leaves_windows_alone &&
       win32->GetWindowLongW(claim->window, GWL_STYLE) & WS_VISIBLE) {
      claim->mutes_messages = true;
      win32->ShowWindow(claim->window, SW_MINIMIZE);
      claim->mutes_messages = false;
   }
}

static void
regain_focus(struct api9_fullscreen *claim)
{
   claim->inactive = false;
   if (claim->resumes_by_itself)
      desktop_set_mode(0, &claim->mode);
   cover_monitor(claim);
}

static LRESULT CALLBACK
watch_focus(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
   struct api9_fullscreen *claim = win32->GetPropW(window, CLAIM);
   const WNDPROC procedure = (WNDPROC)win32->GetPropW(window, PROCEDURE);

   if (claim && claim->mutes_messages && message != WM_DISPLAYCHANGE && message != WM_ACTIVATEAPP)
      return win32->DefWindowProcW(window, message, wparam, lparam);

   if (claim && message == WM_ACTIVATEAPP && !wparam && !claim->inactive)
      lose_focus(claim);
   else if (claim && message == WM_ACTIVATEAPP && wparam && claim->inactive)
      regain_focus(claim);
   else if (claim && message == WM_SYSCOMMAND && wparam == SC_RESTORE)
      win32->DefWindowProcW(window, message, wparam, lparam);

   return (win32->IsWindowUnicode(window) ? win32->CallWindowProcW : win32->CallWindowProcA)(
      procedure, window, message, wparam, lparam);
}

/* In the window's own character set, which setting a procedure would otherwise change. */
static LONG_PTR
swap_procedure(HWND window, LONG_PTR procedure)
{
   return (win32->IsWindowUnicode(window) ? win32->SetWindowLongPtrW : win32->SetWindowLongPtrA)(
      window, GWLP_WNDPROC, procedure);
}

static void
start_watching(struct api9_fullscreen *claim, HWND window)
{
   if (!win32->GetPropW(window, PROCEDURE))
      win32->SetPropW(window, PROCEDURE, (HANDLE)swap_procedure(window, (LONG_PTR)watch_focus));
   win32->SetPropW(window, CLAIM, claim);
   claim->watched_window = window;
}

static void
stop_watching(struct api9_fullscreen *claim)
{
   HWND window = claim->watched_window;

   if (win32->GetPropW(window, CLAIM) != claim)
      return;

   const LONG_PTR current = swap_procedure(window, (LONG_PTR)win32->GetPropW(window, PROCEDURE));

   win32->RemovePropW(window, CLAIM);
   if (current == (LONG_PTR)watch_focus)
      win32->RemovePropW(window, PROCEDURE);
   else
      swap_procedure(window, current);
}

/* The window gets its frame back. Where it lies is then the program's business. */
static void
uncover_monitor(struct api9_fullscreen *claim)
{
   if (claim->leaves_windows_alone)
      return;

   claim->placement.bounds = desktop_get_placement(claim->window).bounds;
   claim->mutes_messages = true;
   desktop_set_placement(claim->window, &claim->placement);
   claim->mutes_messages = false;
}

bool
api9_fullscreen_enter(struct api9_fullscreen *claim, HWND window, struct desktop_mode mode)
{
   HWND focus_window = claim->focus_window ? claim->focus_window : window;

   if (!desktop_set_mode(0, &mode))
      return false;

   if (claim->in_force && claim->window != window)
      uncover_monitor(claim);
   if (!claim->in_force || claim->window != window)
      claim->placement = desktop_get_placement(window);
   claim->window = window;
   claim->mode = mode;

   if (win32 && !claim->in_force) {
      win32->SetWindowPos(focus_window, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE);
      start_watching(claim, focus_window);
   }
   cover_monitor(claim);
   claim->in_force = true;
   claim->inactive = claim->interrupted = false;
   return true;
}

void
api9_fullscreen_leave(struct api9_fullscreen *claim)
{
   if (!claim->in_force)
      return;

   desktop_set_mode(0, NULL);
   uncover_monitor(claim);
   if (win32)
      stop_watching(claim);
   claim->in_force = false;
   claim->inactive = claim->interrupted = false;
}
