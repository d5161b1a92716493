/* SPDX-License-Identifier: MIT */

/* What a presentation back end provides. */

#pragma once

#include "base/error.h"
#include "weft/display.h"

/* X11's coordinates have 16 bits; Direct3D's largest texture is this wide too. */
#define DISPLAY_MAX_SIZE_PX 16384

/* Sizes and formats have been checked. All but the first two may be NULL. */
struct display_backend {
   bool (*present)(struct weft_display *display, const struct weft_image *frame,
                   struct error *error);
   void (*close)(struct weft_display *display);

   bool (*set_mode)(struct weft_display *display, const struct weft_display_mode *mode,
                    struct error *error);

   /* Handles events, waiting so long for the first. Returns false once it is closed. */
   bool (*poll)(struct weft_display *display, int timeout_ms);

   bool (*export)(struct weft_display *display, struct weft_scanout *scanout, struct error *error);
   void (*restore)(const struct weft_display *display);
};

/* The first member of each back end's own structure. */
struct weft_display {
   const struct display_backend *backend;
   struct weft_display_mode mode;
   struct weft_display_mode *modes;
   size_t mode_count;
};

/* The argument is what follows the colon of the description, or "". */
struct weft_display *display_open_none(const char *argument, struct error *error);
struct weft_display *display_open_png(const char *argument, struct error *error);
struct weft_display *display_open_x11(const char *argument, struct error *error);
struct weft_display *display_open_kms(const char *argument, struct error *error);

/* Where a frame starts along one axis of its output. */
static inline uint32_t
display_margin_px(uint32_t output_px, uint32_t frame_px)
{
   return output_px > frame_px ? (output_px - frame_px) / 2 : 0;
}

/* The one copy that presenting costs: the frame's top left part, as blue, green, red and a spare
 * byte.
 */
void display_copy_frame(void *destination, size_t row_pitch_B, uint32_t width, uint32_t height,
                        const struct weft_image *frame);
