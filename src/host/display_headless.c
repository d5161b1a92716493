/* SPDX-License-Identifier: MIT */

#include <stdlib.h>
#include <string.h>

#include "host/display.h"
#include "host/image.h"

struct png_display {
   struct display base;
   unsigned frames;
   char pattern[];
};

static bool
present_nowhere(struct display *display, const struct weft_image *frame, struct error *error)
{
   return true;
}

static bool
present_to_png(struct display *base, const struct weft_image *frame, struct error *error)
{
   struct png_display *display = (struct png_display *)base;

   return image_save_numbered(frame, display->pattern, display->frames++, error);
}

static void
close_headless(struct display *display)
{
   free(display);
}

static struct png_display *
open_headless(const char *pattern, struct error *error)
{
   size_t pattern_B = strlen(pattern) + 1;
   struct png_display *display = calloc(1, sizeof(*display) + pattern_B);

   if (!display) {
      error_set(error, "out of memory");
      return NULL;
   }
   display->base.present = *pattern ? present_to_png : present_nowhere;
   display->base.close = close_headless;
   memcpy(display->pattern, pattern, pattern_B);
   return display;
}

struct display *
display_open_none(const char *argument, struct error *error)
{
   return (struct display *)open_headless("", error);
}

struct display *
display_open_png(const char *argument, struct error *error)
{
   return (struct display *)open_headless(*argument ? argument : "frame-%04d.png", error);
}
