/* SPDX-License-Identifier: MIT */

/* Windows of GLFW 3, which keeps its ABI, so the little that we need is declared here. */

#include "runtime/desktop/linux/toolkit.h"

#define ICONIFIED        0x20002
#define CURSOR           0x33001
#define CURSOR_NORMAL    0x34001
#define CURSOR_CAPTURED  0x34004
#define PLATFORM_WAYLAND 0x60003
#define PLATFORM_X11     0x60004
#define DONT_CARE        (-1)

struct glfw_mode {
   int width, height;
};

static struct glfw {
   struct toolkit_windows windows;
   int (*get_input_mode)(void *window, int mode);
   int (*get_attribute)(void *window, int attribute);
   void *(*get_monitor)(void *window);
   void (*set_monitor)(void *window, void *monitor, int x, int y, int width, int height, int rate);
   void *(*get_primary_monitor)(void);
   const struct glfw_mode *(*get_mode)(void *monitor);

   /* Before 3.4 a build has one platform, and only that one's functions. */
   int (*get_platform)(void);
   void *(*get_x11_display)(void);
   unsigned long (*get_x11_window)(void *window);
   void *(*get_wayland_display)(void);
   void *(*get_wayland_surface)(void *window);
} glfw;

#define SYMBOL(name, member, ...) {"glfw" #name, offsetof(struct glfw, member), __VA_ARGS__}

static const struct toolkit_symbol symbols[] = {
   SYMBOL(GetFramebufferSize, windows.get_size_px),
   SYMBOL(GetWindowSize, windows.get_size),
   SYMBOL(SetWindowSize, windows.set_size),
   SYMBOL(GetWindowPos, windows.get_origin),
   SYMBOL(GetInputMode, get_input_mode),
   SYMBOL(GetWindowAttrib, get_attribute),
   SYMBOL(GetWindowMonitor, get_monitor),
   SYMBOL(SetWindowMonitor, set_monitor),
   SYMBOL(GetPrimaryMonitor, get_primary_monitor),
   SYMBOL(GetVideoMode, get_mode),
   SYMBOL(GetPlatform, get_platform, true),
   SYMBOL(GetX11Display, get_x11_display, true),
   SYMBOL(GetX11Window, get_x11_window, true),
   SYMBOL(GetWaylandDisplay, get_wayland_display, true),
   SYMBOL(GetWaylandWindow, get_wayland_surface, true),
   {0},
};

static struct toolkit_library library = {"libglfw.so.3", symbols, &glfw};

/* GLFW neither lists nor checks its windows. This reads one member, which has few values. */
static bool
owns(void *window)
{
   const int cursor = toolkit_bind(&library) ? glfw.get_input_mode(window, CURSOR) : 0;

   return cursor >= CURSOR_NORMAL && cursor <= CURSOR_CAPTURED;
}

static bool
is_minimized(const struct toolkit *toolkit, void *window)
{
   return glfw.get_attribute(window, ICONIFIED);
}

static bool
is_fullscreen(const struct toolkit *toolkit, void *window)
{
   return glfw.get_monitor(window);
}

static void
set_fullscreen(const struct toolkit *toolkit, void *window, const RECT *windowed)
{
   if (windowed) {
      glfw.set_monitor(window, NULL, windowed->left, windowed->top,
                       windowed->right - windowed->left, windowed->bottom - windowed->top,
                       DONT_CARE);
      return;
   }

   void *monitor = glfw.get_primary_monitor();
   const struct glfw_mode *mode = monitor ? glfw.get_mode(monitor) : NULL;

   if (mode)
      glfw.set_monitor(window, monitor, 0, 0, mode->width, mode->height, DONT_CARE);
}

static bool
runs_on(int platform)
{
   return !glfw.get_platform || glfw.get_platform() == platform;
}

static const char *
show(void *window, const struct toolkit_picture *picture)
{
   if (glfw.get_x11_display && glfw.get_x11_window && runs_on(PLATFORM_X11))
      return toolkit_show_x11(glfw.get_x11_display(), glfw.get_x11_window(window), picture);
   if (glfw.get_wayland_display && glfw.get_wayland_surface && runs_on(PLATFORM_WAYLAND))
      return toolkit_show_wayland(glfw.get_wayland_display(), glfw.get_wayland_surface(window),
                                  picture);
   return "GLFW runs on neither X11 nor Wayland";
}

const struct toolkit toolkit_glfw = {owns,          &glfw.windows,  is_minimized,
                                     is_fullscreen, set_fullscreen, show};
