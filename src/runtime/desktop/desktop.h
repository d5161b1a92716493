/* SPDX-License-Identifier: MIT */

/*
 * What the runtime needs of its platform: win32/ serves the DLLs, and linux/ the Linux library.
 *
 * Under Wine monitors and windows are the program's. A Linux program has one imaginary monitor, and
 * windows only if they are SDL's or GLFW's.
 */

#pragma once

#include "runtime/com/com.h"

#include <dxgi.h>

#include "weft/escape.h"

#define DESKTOP_MAX_MODES 256

struct desktop_monitor {
   HMONITOR handle;
   RECT bounds;
   WCHAR name[CCHDEVICENAME];
};

struct desktop_mode {
   UINT width;
   UINT height;
   UINT refresh_Hz;
};

/* The primary monitor is the first. Returns false past the last. */
bool desktop_get_monitor(UINT index, struct desktop_monitor *monitor);

/* The index of the monitor that holds most of the window, or lies nearest. */
UINT desktop_monitor_of(HWND window);

/* Returns their number. They ascend by width, then height, then rate, and none repeats. */
UINT desktop_get_modes(UINT monitor, struct desktop_mode modes[DESKTOP_MAX_MODES]);

struct desktop_mode desktop_get_mode(UINT monitor);

/* A rate of 0 matches any. */
bool desktop_has_mode(UINT monitor, const struct desktop_mode *mode);

/* A rate of 0 takes any. NULL brings back the user's own mode. */
bool desktop_set_mode(UINT monitor, const struct desktop_mode *mode);

/* Whether it has a size and can show frames. */
bool desktop_has_window(HWND window);

/* Whether Direct3D accepts it, as it does any handle on Linux. */
bool desktop_is_window(HWND window);

bool desktop_is_minimized(HWND window);
void desktop_minimize(HWND window);
POINT desktop_client_origin(HWND window);
SIZE desktop_client_size(HWND window);
void desktop_set_client_size(HWND window, SIZE size);

/* Stretches part of a frame over part of the client area. NULL stands for all of either. */
void desktop_show(HWND window, const struct weft_image *frame, const RECT *source,
                  const RECT *destination);

/* How a window was before it covered a monitor. */
struct desktop_placement {
   LONG style;
   LONG extended_style;
   RECT bounds;
   bool is_visible;
   bool is_topmost;
};

struct desktop_placement desktop_get_placement(HWND window);
void desktop_set_placement(HWND window, const struct desktop_placement *placement);

/* Takes the window's frame away, and lays it over the monitor and above all others. */
void desktop_cover(HWND window, UINT monitor);

/* The same, but it keeps its place among the others. */
void desktop_spread(HWND window, UINT monitor);

/* Gives the window its frame again, and neither moves nor redraws it. */
void desktop_restore_frame(HWND window, const struct desktop_placement *placement);

bool desktop_is_foreground(HWND window);
void desktop_reveal(HWND window, bool activates);

/* Stands between a window and the program's procedure for it. */
struct desktop_watch {
   void (*on_focus)(void *user, bool has_focus);
   void (*on_mode)(void *user);
   void (*on_settled)(void *user); /* from the message loop: at the start, and after one resize */
   void *user;
   bool mutes_messages; /* the program then hears only of modes and of the focus */
   bool was_resized;
   HWND window;
};

/* Also raises the window. */
void desktop_watch_start(struct desktop_watch *watch, HWND window);
void desktop_watch_stop(struct desktop_watch *watch);

/* Who had the focus since a window went to full screen. */
struct desktop_focus {
   HWND first;
   bool was_ours;
};

struct desktop_focus desktop_get_focus(HWND window);

/* Whether another window has come to the front of the monitor since. */
bool desktop_lost_focus(struct desktop_focus *focus, HWND window, UINT monitor);

/*
 * Hears of a window's messages and leaves its procedure alone. The calls come on the window's
 * thread, with a hold on the object. A Linux program's toolkit keeps its events to itself.
 */
struct desktop_listener {
   struct com_object *object;
   void (*on_alt_enter)(struct com_object *object);
   void (*on_size)(struct com_object *object);

   struct desktop_listener *next;
   HWND window;
   DWORD thread;
   HANDLE hooks[2];
};

void desktop_listen(struct desktop_listener *listener, HWND window);
void desktop_stop_listening(struct desktop_listener *listener);

void desktop_post_message(HWND window, UINT message);

/* From B8G8R8A8 pixels. Fails for want of memory, and then leaves the old one. */
bool desktop_cursor_replace(HCURSOR *cursor, const struct weft_image *image, POINT hot_spot,
                            bool show);

/* Both take NULL. */
void desktop_cursor_destroy(HCURSOR cursor);
void desktop_cursor_show(HCURSOR cursor);

void desktop_cursor_move(POINT position);

/* Starts a thread that takes none of the program's signals. */
bool desktop_start_thread(pthread_t *thread, void *(*function)(void *), void *data);

uint64_t desktop_memory_B(void);

/* Of the heap that resources come from. */
uint64_t desktop_used_memory_B(void);

/* As QueryPerformanceCounter counts. A Linux program gets its monotonic clock at Windows' 10 MHz.
 */
LARGE_INTEGER desktop_ticks(void);

/* What Direct3D 9 does to the x87 control word. A Linux program's floating-point mode is its own.
 */
void desktop_round_to_single_precision(void);
