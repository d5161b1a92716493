/* SPDX-License-Identifier: MIT */

/* Draws over the program's own connection, so that frames keep their order with its requests. */

#include "runtime/desktop/linux/toolkit.h"

#include <X11/Xlib.h>

#define FUNCTIONS(X) \
   X(XCreateGC) X(XFreeGC) X(XGetWindowAttributes) X(XInitImage) X(XPutImage) X(XSync)
#define MEMBER(name) __typeof__(name) *(name);
#define SYMBOL(name) {#name, offsetof(struct xlib, name)},

static struct xlib {
   FUNCTIONS(MEMBER)
} xlib;

static struct toolkit_library library = {
   "libX11.so.6", (const struct toolkit_symbol[]){FUNCTIONS(SYMBOL){0}}, &xlib};

const char *
toolkit_show_x11(void *display, unsigned long window, const struct toolkit_picture *picture)
{
   XWindowAttributes attributes;

   if (!toolkit_bind(&library) || !xlib.XGetWindowAttributes(display, window, &attributes))
      return "Xlib does not know the window";

   XImage image = {
      .width = picture->size.cx,
      .height = picture->size.cy,
      .format = ZPixmap,
      .data = (char *)picture->pixels,
      .byte_order = LSBFirst,
      .bitmap_unit = 32,
      .bitmap_pad = 32,
      .depth = attributes.depth,
      .bits_per_pixel = 32,
   };

   if (attributes.visual->red_mask != 0xff0000 || attributes.visual->blue_mask != 0xff ||
       !xlib.XInitImage(&image))
      return "the X server has no 24-bit colour";

   GC context = xlib.XCreateGC(display, window, 0, NULL);

   if (!context)
      return "out of memory";
   xlib.XPutImage(display, window, context, &image, 0, 0, picture->origin.x, picture->origin.y,
                  image.width, image.height);
   xlib.XFreeGC(display, context);
   xlib.XSync(display, False);
   return NULL;
}
