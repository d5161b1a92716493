/* SPDX-License-Identifier: MIT */

/*
 * As in DXVK Native, an HWND may be a window of SDL or GLFW. Any other value, even NULL, stands for
 * a window that has no size and shows nothing.
 */

#include "runtime/desktop/linux/toolkit.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "format/format.h"

static bool
could_be_an_object(HWND window)
{
   const uintptr_t offset_B = (uintptr_t)window % getpagesize();
   const int saved_errno = errno;
   const bool is_mapped =
      window && !(offset_B % sizeof(void *)) &&
      !msync((char *)window - offset_B, offset_B + TOOLKIT_READABLE_B, MS_ASYNC);

   errno = saved_errno;
   return is_mapped;
}

/* SDL 3 is first, since it may be what serves SDL 2's functions. GLFW is least sure of its own. */
static const struct toolkit *
toolkit_of(HWND window)
{
   static const struct toolkit *const toolkits[] = {&toolkit_sdl3, &toolkit_sdl2, &toolkit_glfw};

   if (!could_be_an_object(window))
      return NULL;
   for (size_t i = 0; i < COM_COUNT(toolkits); i++) {
      if (toolkits[i]->owns(window))
         return toolkits[i];
   }
   return NULL;
}

bool
desktop_has_window(HWND window)
{
   return toolkit_of(window);
}

bool
desktop_is_window(HWND window)
{
   return true;
}

bool
desktop_is_minimized(HWND window)
{
   const struct toolkit *toolkit = toolkit_of(window);

   return toolkit && toolkit->is_minimized(toolkit, window);
}

/* It follows a loss of focus, which we do not watch for. */
void
desktop_minimize(HWND window)
{
}

/* The one monitor is imaginary, and each window lies in its corner. */
POINT
desktop_client_origin(HWND window)
{
   return (POINT){0};
}

SIZE
desktop_client_size(HWND window)
{
   const struct toolkit *toolkit = toolkit_of(window);
   SIZE size = {0};

   if (toolkit)
      toolkit->windows->get_size_px(window, &size.cx, &size.cy);
   return size;
}

void
desktop_set_client_size(HWND window, SIZE size)
{
   const struct toolkit *toolkit = toolkit_of(window);

   if (toolkit && size.cx > 0 && size.cy > 0)
      toolkit->windows->set_size(window, size.cx, size.cy);
}

/* The source's column or row under the centre of a destination's. */
static size_t
nearest(LONG at, LONG to_start, LONG to_end, LONG from_start, LONG from_end)
{
   return from_start + (2 * ((int64_t)at - to_start) + 1) * (from_end - from_start) /
                          (2 * ((int64_t)to_end - to_start));
}

static bool
stretch(const struct toolkit_picture *picture, const struct weft_image *frame, const RECT *from,
        const RECT *to)
{
   const bool red_first = !format_is(FORMAT_DXGI, frame->format, FORMAT_BGRA);
   uint32_t *columns = calloc(picture->size.cx, sizeof(*columns)), *out = picture->pixels;

   if (!columns)
      return false;
   for (LONG x = 0; x < picture->size.cx; x++)
      columns[x] = nearest(picture->origin.x + x, to->left, to->right, from->left, from->right);

   for (LONG y = 0; y < picture->size.cy; y++) {
      const size_t row =
         nearest(picture->origin.y + y, to->top, to->bottom, from->top, from->bottom);
      const uint32_t *in = (const void *)((const char *)frame->pixels + row * frame->row_pitch_B);

      for (LONG x = 0; x < picture->size.cx; x++) {
         const uint32_t pixel = in[columns[x]];

         *out++ = 0xff000000 | (red_first ? __builtin_bswap32(pixel) >> 8 : pixel);
      }
   }
   free(columns);
   return true;
}

void
desktop_show(HWND window, const struct weft_image *frame, const RECT *source,
             const RECT *destination)
{
   static atomic_flag has_failed = ATOMIC_FLAG_INIT;
   const struct toolkit *toolkit = toolkit_of(window);
   SIZE client = {0};

   if (!toolkit)
      return;
   toolkit->windows->get_size_px(window, &client.cx, &client.cy);

   const RECT from = source ? *source : (RECT){0, 0, frame->width, frame->height};
   const RECT to = destination ? *destination : (RECT){0, 0, client.cx, client.cy};
   const POINT origin = {MAX(to.left, 0), MAX(to.top, 0)};
   const SIZE size = {MIN(to.right, client.cx) - origin.x, MIN(to.bottom, client.cy) - origin.y};

   if (size.cx <= 0 || size.cy <= 0 || from.right <= from.left || from.bottom <= from.top)
      return;

   const struct toolkit_picture picture = {malloc((size_t)size.cx * size.cy * TOOLKIT_PIXEL_B),
                                           origin, size, client};
   const char *fault = picture.pixels && stretch(&picture, frame, &from, &to)
                          ? toolkit->show(window, &picture)
                          : "out of memory";

   if (fault && !atomic_flag_test_and_set(&has_failed))
      message_send(MESSAGE_NO_WINDOW, "Present", "the window cannot show the frame: %s", fault);
   free(picture.pixels);
}

/* The style says whether the program itself has made the window cover a monitor. */
struct desktop_placement
desktop_get_placement(HWND window)
{
   const struct toolkit *toolkit = toolkit_of(window);
   POINT at = {0};
   SIZE size = {0};

   if (!toolkit)
      return (struct desktop_placement){0};
   toolkit->windows->get_origin(window, &at.x, &at.y);
   toolkit->windows->get_size(window, &size.cx, &size.cy);
   return (struct desktop_placement){toolkit->is_fullscreen(toolkit, window),
                                     .bounds = {at.x, at.y, at.x + size.cx, at.y + size.cy}};
}

void
desktop_set_placement(HWND window, const struct desktop_placement *placement)
{
   const struct toolkit *toolkit = toolkit_of(window);

   if (toolkit && !placement->style && toolkit->is_fullscreen(toolkit, window))
      toolkit->set_fullscreen(toolkit, window, &placement->bounds);
}

void
desktop_cover(HWND window, UINT monitor)
{
   const struct toolkit *toolkit = toolkit_of(window);

   if (toolkit && !toolkit->is_fullscreen(toolkit, window))
      toolkit->set_fullscreen(toolkit, window, NULL);
}

void
desktop_spread(HWND window, UINT monitor)
{
   desktop_cover(window, monitor);
}

void
desktop_restore_frame(HWND window, const struct desktop_placement *placement)
{
}

bool
desktop_is_foreground(HWND window)
{
   return false;
}

void
desktop_reveal(HWND window, bool activates)
{
}

void
desktop_watch_start(struct desktop_watch *watch, HWND window)
{
}

void
desktop_watch_stop(struct desktop_watch *watch)
{
}
