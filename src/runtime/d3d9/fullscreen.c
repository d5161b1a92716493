/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/fullscreen.h"

/* The program's procedure does not see what we do to its focus window, as on Windows. */
static void
cover_monitor(struct api9_fullscreen *claim)
{
   if (claim->leaves_windows_alone)
      return;

   claim->watch.mutes_messages = true;
   desktop_cover(claim->window, 0);
   claim->watch.mutes_messages = false;
}

static void
lose_focus(struct api9_fullscreen *claim)
{
   desktop_set_mode(0, NULL);
   claim->inactive = claim->interrupted = true;

   if (!claim->leaves_windows_alone) {
      claim->watch.mutes_messages = true;
      desktop_minimize(claim->window);
      claim->watch.mutes_messages = false;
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

static void
follow_focus(void *user, bool has_focus)
{
   struct api9_fullscreen *claim = user;

   if (!has_focus && !claim->inactive)
      lose_focus(claim);
   else if (has_focus && claim->inactive)
      regain_focus(claim);
}

/* The window gets its frame back. Where it lies is then the program's business. */
static void
uncover_monitor(struct api9_fullscreen *claim)
{
   if (claim->leaves_windows_alone)
      return;

   claim->placement.bounds = desktop_get_placement(claim->window).bounds;
   claim->watch.mutes_messages = true;
   desktop_set_placement(claim->window, &claim->placement);
   claim->watch.mutes_messages = false;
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

   if (!claim->in_force) {
      claim->watch = (struct desktop_watch){.on_focus = follow_focus, .user = claim};
      desktop_watch_start(&claim->watch, focus_window);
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
   desktop_watch_stop(&claim->watch);
   claim->in_force = false;
   claim->inactive = claim->interrupted = false;
}
