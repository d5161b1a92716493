/* SPDX-License-Identifier: MIT */

#include "display/display.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/name.h"
#include "image/image.h"
#include "message/last_error.h"

enum backend {
   BACKEND_NONE,
   BACKEND_PNG,
   BACKEND_X11,
   BACKEND_KMS,
};

static const struct name backend_names[] = {
   {"none", BACKEND_NONE},
   {"headless", BACKEND_NONE},
   {"png", BACKEND_PNG},
   {"x11", BACKEND_X11},
   {"kms", BACKEND_KMS},
   {"drm", BACKEND_KMS},
   {0},
};

static struct weft_display *(*const backends[])(const char *, struct error *) = {
   [BACKEND_NONE] = display_open_none,
   [BACKEND_PNG] = display_open_png,
   [BACKEND_X11] = display_open_x11,
   [BACKEND_KMS] = display_open_kms,
};

struct weft_display *
weft_open_display(const char *description)
{
   if (!description)
      description = getenv("WEFT_PRESENT");
   if (!description || !*description)
      description = "none";

   const size_t length = strcspn(description, ":");
   struct weft_display *display = NULL;
   struct error error;
   char name[32];
   uint32_t backend;

   snprintf(name, sizeof(name), "%.*s", (int)length, description);
   if (name_parse(backend_names, "presentation back end", name, &backend, &error))
      display = backends[backend](description + length + (description[length] == ':'), &error);
   if (!display)
      last_error_set_from(E_FAIL, &error);
   return display;
}

void
weft_close_display(struct weft_display *display)
{
   if (display)
      display->backend->close(display);
}

void
weft_display_restore(const struct weft_display *display)
{
   if (display->backend->restore)
      display->backend->restore(display);
}

size_t
weft_display_get_modes(const struct weft_display *display, struct weft_display_mode *modes,
                       size_t capacity)
{
   for (size_t i = 0; i < display->mode_count && i < capacity; i++)
      modes[i] = display->modes[i];
   return display->mode_count;
}

struct weft_display_mode
weft_display_get_mode(const struct weft_display *display)
{
   return display->mode;
}

static bool
check_size(const char *what, uint32_t width, uint32_t height)
{
   return (width && height && width <= DISPLAY_MAX_SIZE_PX && height <= DISPLAY_MAX_SIZE_PX) ||
          last_error_set(E_INVALIDARG, "a %s of %ux%u is outside 1x1 to %ux%u", what, width, height,
                         DISPLAY_MAX_SIZE_PX, DISPLAY_MAX_SIZE_PX);
}

bool
weft_display_set_mode(struct weft_display *display, const struct weft_display_mode *mode)
{
   struct error error;

   if (!check_size("mode", mode->width, mode->height))
      return false;
   if (display->backend->set_mode)
      return display->backend->set_mode(display, mode, &error) ||
             last_error_set_from(E_FAIL, &error);
   display->mode = *mode;
   return true;
}

bool
weft_display_present(struct weft_display *display, const struct weft_image *frame)
{
   struct image_layout layout;
   struct error error;

   if (!check_size("frame", frame->width, frame->height))
      return false;
   if (!image_get_layout(frame->format, &layout, &error))
      return last_error_set_from(E_INVALIDARG, &error);
   return display->backend->present(display, frame, &error) || last_error_set_from(E_FAIL, &error);
}

static int64_t
now_ms(void)
{
   struct timespec time;

   clock_gettime(CLOCK_MONOTONIC, &time);
   return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

bool
weft_display_wait(struct weft_display *display, int timeout_ms)
{
   const int64_t end_ms = now_ms() + timeout_ms;
   int left_ms = timeout_ms;

   while (display->backend->poll && display->backend->poll(display, left_ms)) {
      if (timeout_ms < 0)
         continue;
      left_ms = (int)(end_ms - now_ms());
      if (left_ms <= 0)
         return true;
   }
   return false;
}

bool
weft_display_export(struct weft_display *display, struct weft_scanout *scanout)
{
   struct error error;

   if (!display->backend->export)
      return last_error_set(E_NOTIMPL, "only a KMS display has buffers to export");
   return display->backend->export(display, scanout, &error) || last_error_set_from(E_FAIL, &error);
}

void
display_copy_frame(void *destination, size_t row_pitch_B, uint32_t width, uint32_t height,
                   const struct weft_image *frame)
{
   struct image_layout layout;
   struct error error;

   image_get_layout(frame->format, &layout, &error);
   for (uint32_t y = 0; y < height; y++) {
      const char *from = (const char *)frame->pixels + y * frame->row_pitch_B;
      uint32_t *to = (uint32_t *)((char *)destination + y * row_pitch_B);

      if (layout.bgr) {
         memcpy(to, from, width * sizeof(*to));
         continue;
      }
      /* Whole words, because video memory is slow to take single bytes. */
      for (uint32_t x = 0; x < width; x++) {
         uint32_t rgba;

         memcpy(&rgba, from + x * sizeof(rgba), sizeof(rgba));
         to[x] = __builtin_bswap32(rgba) >> 8;
      }
   }
}
