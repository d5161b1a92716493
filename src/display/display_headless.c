/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include "display/display.h"
#include "image/image.h"

struct headless_display {
   struct weft_display base;
   unsigned frames;
   char pattern[]; /* empty for nowhere */
};

static bool
headless_present(struct weft_display *base, const struct weft_image *frame, struct error *error)
{
   struct headless_display *display = (struct headless_display *)base;

   base->mode.width = frame->width;
   base->mode.height = frame->height;
   return !*display->pattern ||
          image_save_numbered(frame, display->pattern, display->frames++, error);
}

static void
headless_close(struct weft_display *display)
{
   free(display);
}

static struct weft_display *
headless_open(const char *pattern, struct error *error)
{
   static const struct display_backend backend = {headless_present, headless_close};
   const size_t pattern_B = strlen(pattern) + 1;
   struct headless_display *display = calloc(1, sizeof(*display) + pattern_B);

   if (!display) {
      error_no_memory(error);
      return NULL;
   }
   display->base.backend = &backend;
   memcpy(display->pattern, pattern, pattern_B);
   return &display->base;
}

struct weft_display *
display_open_none(const char *argument, struct error *error)
{
   return headless_open("", error);
}

struct weft_display *
display_open_png(const char *argument, struct error *error)
{
   return headless_open(*argument ? argument : "frame-%04d.png", error);
}
