/* SPDX-License-Identifier: MIT */

#include "command/screen.h"

#include <signal.h>
#include <sys/param.h>

#include "weft/weft.h"

#define PAGE_MS 4000

static struct weft_display *_Atomic open_display;

/* The default action is back in place, and is taken when this returns. */
static void
on_signal(int number)
{
   const struct weft_display *display = open_display;

   if (display)
      weft_display_restore(display);
   raise(number);
}

struct weft_display *
screen_open(const char *description, struct error *error)
{
   static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
   const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND};

   open_display = weft_open_display(description);
   if (!open_display) {
      error_set(error, "%s", weft_last_error());
      return NULL;
   }

   for (size_t i = 0; i < sizeof(signals) / sizeof(*signals); i++) {
      struct sigaction before;

      /* An ignored signal, as under nohup, stays ignored. */
      if (!sigaction(signals[i], NULL, &before) && before.sa_handler == SIG_DFL)
         sigaction(signals[i], &action, NULL);
   }
   return open_display;
}

void
screen_close(struct weft_display *display)
{
   open_display = NULL;
   weft_close_display(display);
}

bool
screen_show(struct weft_display *display, const struct picture *picture, struct error *error)
{
   struct weft_display_mode mode = {picture->width, picture->height};

   weft_display_get_modes(display, &mode, 1);
   for (unsigned top = 0;;) {
      const unsigned height = MIN(mode.height, picture->height), last = picture->height - height;
      const struct weft_image page = {picture_pixel(picture, 0, MIN(top, last)),
                                      (size_t)picture->width * 4, picture->width, height,
                                      DXGI_FORMAT_R8G8B8A8_UNORM};

      if (!weft_display_present(display, &page))
         return error_set(error, "%s", weft_last_error());
      if (!weft_display_wait(display, PAGE_MS))
         return true;

      /* Pages overlap, so that what one of them cuts is whole on the next. */
      top = top < last ? top + height - height / 4 : 0;
      mode = weft_display_get_mode(display);
   }
}
