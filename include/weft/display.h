/* SPDX-License-Identifier: MIT */

/*
 * Where presented frames go. A device opens a display of its own, so only a client that chooses
 * modes, follows a window's size or gives one display to several devices needs this header.
 *
 * A function that fails returns NULL or false, and weft_last_error() says why. One thread at a time
 * may use a display.
 */

#pragma once

#include <stdbool.h>

#include "escape.h"

struct weft_display;

/* The description is one of:
 *
 *    none            nowhere
 *    png[:PATH]      files, in whose path "%d" or "%04d" is the frame's number from 0
 *    x11[:DISPLAY]   a window, which opens with the first frame or mode
 *    kms[:DEVICE]    the first connected monitor of a device such as /dev/dri/card0
 *
 * NULL takes the variable WEFT_PRESENT, and failing that "none".
 */
WEFT_API struct weft_display *weft_open_display(const char *description);

/* Closes the window, or gives the monitor back to the console. Takes NULL. */
WEFT_API void weft_close_display(struct weft_display *display);

/* Gives the monitor back before the process dies. Safe in a signal handler. */
WEFT_API void weft_display_restore(const struct weft_display *display);

/* Returns the number of modes, and stores as many as fit, the preferred one first. A window has its
 * screen's mode, and the headless back ends have none, but these take any size.
 */
WEFT_API size_t weft_display_get_modes(const struct weft_display *display,
                                       struct weft_display_mode *modes, size_t capacity);

/* What a driver's SetDisplayMode does. The nearest refresh rate is taken. */
WEFT_API bool weft_display_set_mode(struct weft_display *display,
                                    const struct weft_display_mode *mode);

/* The monitor's mode or the window's size; zeros before the first frame or mode. */
WEFT_API struct weft_display_mode weft_display_get_mode(const struct weft_display *display);

/* What a driver's Present does. A frame is never scaled: it is centred on black, and what does not
 * fit is cut from its right and bottom.
 */
WEFT_API bool weft_display_present(struct weft_display *display, const struct weft_image *frame);

/* Keeps the last frame showing for this long, or for ever if negative. Returns false, which is no
 * failure, as soon as there is nothing to look at: the window is closed, or the display headless.
 */
WEFT_API bool weft_display_wait(struct weft_display *display, int timeout_ms);

/* A linear buffer that a monitor scans out. Every second frame is written to it. */
struct weft_scanout {
   int dma_buf; /* for the caller to close */
   uint32_t drm_format;
   uint32_t width;
   uint32_t height;
   uint32_t row_pitch_B;
};

/* Exports the buffer that is showing, where the KMS device allows it. */
WEFT_API bool weft_display_export(struct weft_display *display, struct weft_scanout *scanout);
