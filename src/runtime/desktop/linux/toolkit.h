/* SPDX-License-Identifier: MIT */

/*
 * The libraries whose windows a Linux program may pass as an HWND. Weft links none of them, nor
 * Xlib or Wayland's, and loads none: it calls only what the program has loaded.
 */

#pragma once

#include "runtime/desktop/desktop.h"

#define TOOLKIT_PIXEL_B 4

/* Opaque B8G8R8A8 pixels with no gap between rows, and their place in a window. */
struct toolkit_picture {
   uint32_t *pixels;
   POINT origin;
   SIZE size;
   SIZE window_size; /* which holds all of it */
};

/* Functions that all three libraries have in one form. */
struct toolkit_windows {
   void (*get_origin)(void *window, int *x, int *y);
   void (*get_size)(void *window, int *width, int *height);
   void (*get_size_px)(void *window, int *width, int *height);
   void (*set_size)(void *window, int width, int height);
};

struct toolkit {
   /* Safe for any address that has TOOLKIT_READABLE_B of memory. The rest need it to be true. */
   bool (*owns)(void *window);

   const struct toolkit_windows *windows;
   bool (*is_minimized)(const struct toolkit *toolkit, void *window);
   bool (*is_fullscreen)(const struct toolkit *toolkit, void *window);

   /* NULL covers the monitor, which keeps its mode. */
   void (*set_fullscreen)(const struct toolkit *toolkit, void *window, const RECT *windowed);

   /* Returns NULL, or why it could not. */
   const char *(*show)(void *window, const struct toolkit_picture *picture);
};

#define TOOLKIT_READABLE_B 256

extern const struct toolkit toolkit_sdl2, toolkit_sdl3, toolkit_glfw;

struct toolkit_symbol {
   const char *name;
   size_t offset_B;  /* of its pointer among the library's functions */
   bool is_optional; /* if it is absent, the pointer stays as an earlier row left it */
};

struct toolkit_library {
   const char *soname;

   const struct toolkit_symbol *symbols; /* ends with an empty row */
   void *functions;
   atomic_bool is_bound;
};

/* Fills in the functions, if the program has the library. It then stays loaded. */
bool toolkit_bind(struct toolkit_library *library);

/* The display is Xlib's, and the surface is a wl_surface. They return as "show" does. */
const char *toolkit_show_x11(void *display, unsigned long window,
                             const struct toolkit_picture *picture);
const char *toolkit_show_wayland(void *display, void *surface,
                                 const struct toolkit_picture *picture);
