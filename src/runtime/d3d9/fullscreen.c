/* SPDX-License-Identifier: MIT */

#include "runtime/d3d9/fullscreen.h"

enum cover {
   COVER_QUIETLY,  /* it keeps its place among the other windows, and stays hidden if it is */
   COVER_ON_TOP,   /* it shows above all others */
   COVER_ACTIVELY, /* it is activated as well, if it was hidden */
};

/* The program's procedure does not see what we do to its focus window, as on Windows. */
static void
set_busy(struct api9_fullscreen *claim, bool is_busy)
{
   claim->is_busy = claim->watch.mutes_messages = is_busy;
}

static void
cover_monitor(struct api9_fullscreen *claim, enum cover how)
{
   if (claim->leaves_windows_alone)
      return;

   if (how == COVER_QUIETLY) {
      desktop_spread(claim->window, 0);
   } else {
      desktop_cover(claim->window, 0);
      desktop_reveal(claim->window, how == COVER_ACTIVELY);
   }
}

/* While the window is put away, the device still says that a reset would do. */
static void
lose_focus(struct api9_fullscreen *claim)
{
   claim->interrupted = true;
   desktop_set_mode(0, NULL);
   if (!claim->leaves_windows_alone) {
      desktop_restore_frame(claim->window, &claim->placement);
      desktop_minimize(claim->window);
   }
   claim->inactive = true;
}

static void
regain_focus(struct api9_fullscreen *claim)
{
   claim->inactive = false;
   if (claim->resumes_by_itself && desktop_set_mode(0, &claim->mode))
      claim->interrupted = false;
   cover_monitor(claim, COVER_QUIETLY);
}

static void
follow_focus(void *user, bool has_focus)
{
   struct api9_fullscreen *claim = user;

   if (claim->is_busy || has_focus != claim->inactive)
      return;
   set_busy(claim, true);
   (has_focus ? regain_focus : lose_focus)(claim);
   set_busy(claim, false);
}

static void
follow_mode(void *user)
{
   struct api9_fullscreen *claim = user;
   const struct desktop_mode mode = desktop_get_mode(0);

   if (!claim->is_busy && (mode.width != claim->mode.width || mode.height != claim->mode.height))
      claim->interrupted = true;
}

/* Windows covers the monitor once more, which also undoes the program's first resize. */
static void
settle(void *user)
{
   struct api9_fullscreen *claim = user;

   if (claim->is_busy || claim->inactive)
      return;
   set_busy(claim, true);
   cover_monitor(claim, COVER_ON_TOP);
   set_busy(claim, false);
}

/*
 * The window gets its frame back. Where it lies is then the program's business, and so, outside
 * 9Ex, is taking it from the top.
 */
static void
uncover_monitor(struct api9_fullscreen *claim)
{
   if (claim->leaves_windows_alone)
      return;

   const struct desktop_placement now = desktop_get_placement(claim->window);

   claim->placement.bounds = now.bounds;
   if (!claim->resumes_by_itself)
      claim->placement.is_topmost = now.is_topmost;
   desktop_set_placement(claim->window, &claim->placement);
}

/* If the focus window has yet to be activated, the rest waits for the program's message loop. */
static enum cover
first_cover(const struct api9_fullscreen *claim, HWND focus_window)
{
   const bool is_hidden = !claim->placement.is_visible;

   return desktop_is_foreground(focus_window) || (is_hidden && !claim->resumes_by_itself)
             ? COVER_ON_TOP
             : COVER_QUIETLY;
}

bool
api9_fullscreen_enter(struct api9_fullscreen *claim, HWND window, struct desktop_mode mode)
{
   HWND focus_window = claim->focus_window ? claim->focus_window : window;
   enum cover how = COVER_ACTIVELY;

   set_busy(claim, true);
   if (!desktop_set_mode(0, &mode)) {
      set_busy(claim, false);
      return false;
   }

   if (claim->in_force && claim->window != window)
      uncover_monitor(claim);
   if (!claim->in_force || claim->window != window)
      claim->placement = desktop_get_placement(window);
   claim->window = window;
   claim->mode = mode;

   if (!claim->in_force) {
      how = first_cover(claim, focus_window);
      claim->watch = (struct desktop_watch){follow_focus, follow_mode, settle, claim, true};
      desktop_watch_start(&claim->watch, focus_window);
   }
   cover_monitor(claim, how);
   claim->in_force = true;
   claim->inactive = claim->interrupted = false;
   set_busy(claim, false);
   return true;
}

void
api9_fullscreen_leave(struct api9_fullscreen *claim)
{
   if (!claim->in_force)
      return;

   set_busy(claim, true);
   desktop_set_mode(0, NULL);
   uncover_monitor(claim);
   desktop_watch_stop(&claim->watch);
   claim->in_force = false;
   claim->inactive = claim->interrupted = false;
   set_busy(claim, false);
}
