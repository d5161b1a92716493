/* SPDX-License-Identifier: MIT */

/* A device's claim on the monitor, which follows the program's focus. */

#pragma once

#include "runtime/desktop/desktop.h"

struct api9_fullscreen {
   /* Set by the device. */
   HWND focus_window;
   bool leaves_windows_alone;
   bool resumes_by_itself; /* as 9Ex does; otherwise the program has to reset the device */

   bool in_force;
   bool is_busy;            /* the messages that come meanwhile are of our own making */
   atomic_bool inactive;    /* another program has the focus */
   atomic_bool interrupted; /* another has had it, or has set a mode, since the last reset */

   HWND window;
   struct desktop_mode mode;
   struct desktop_placement placement; /* the window's own */
   struct desktop_watch watch;
};

/* Also changes the mode or window of a claim that is in force. */
bool api9_fullscreen_enter(struct api9_fullscreen *claim, HWND window, struct desktop_mode mode);
void api9_fullscreen_leave(struct api9_fullscreen *claim);
