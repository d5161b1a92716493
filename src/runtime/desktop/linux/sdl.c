/* SPDX-License-Identifier: MIT */

/* Windows of SDL 2 and SDL 3. Each keeps its ABI, so the little that we need is declared here. */

#include "runtime/desktop/linux/toolkit.h"

#define WINDOW_FULLSCREEN              0x0001
#define WINDOW_MINIMIZED               0x0040
#define SDL2_WINDOW_FULLSCREEN_DESKTOP 0x1001
#define FORMAT_XRGB8888                0x16161804

struct sdl_rect {
   int x, y, width, height;
};

struct sdl2_system_info {
   uint8_t version[3];
   enum {
      SYSTEM_X11 = 2,
      SYSTEM_WAYLAND = 6,
   } system;
   void *display;
   union {
      unsigned long window;
      void *surface;
   };
   uint8_t rest[48];
};

/* The versions differ in results that we ignore, and in the width of flags that we never read. */
static struct sdl {
   struct toolkit_windows windows;
   uint32_t (*get_flags)(void *window);
   void (*set_fullscreen)(void *window, uint32_t mode);
   void *(*get_surface)(void *window);
   void (*update_surface)(void *window);
   void (*blit)(void *source, const struct sdl_rect *from, void *target, struct sdl_rect *to);
   void (*destroy_surface)(void *surface);
   const char *(*get_error)(void);

   /* Only SDL 2. */
   int (*get_system_info)(void *window, struct sdl2_system_info *info);
   uint32_t (*get_id)(void *window);
   void *(*wrap_pixels2)(void *pixels, int width, int height, int bits, int pitch_B,
                         uint32_t format);

   /* Only SDL 3. */
   void **(*list_windows)(int *count);
   void (*free_list)(void *list);
   uint32_t (*get_properties)(void *window);
   void *(*get_pointer)(uint32_t properties, const char *name, void *fallback);
   int64_t (*get_number)(uint32_t properties, const char *name, int64_t fallback);
   void *(*wrap_pixels3)(int width, int height, uint32_t format, void *pixels, int pitch_B);
} sdl2, sdl3;

#define SYMBOL(name, member, ...) {"SDL_" #name, offsetof(struct sdl, member), __VA_ARGS__}

#define SHARED_SYMBOLS                                                                        \
   SYMBOL(GetWindowSize, windows.get_size), SYMBOL(GetWindowSize, windows.get_size_px),       \
      SYMBOL(GetWindowSizeInPixels, windows.get_size_px, true),                               \
      SYMBOL(SetWindowSize, windows.set_size), SYMBOL(GetWindowPosition, windows.get_origin), \
      SYMBOL(GetWindowFlags, get_flags), SYMBOL(SetWindowFullscreen, set_fullscreen),         \
      SYMBOL(GetWindowSurface, get_surface), SYMBOL(UpdateWindowSurface, update_surface),     \
      SYMBOL(GetError, get_error)

static const struct toolkit_symbol symbols2[] = {
   SYMBOL(GetWindowWMInfo, get_system_info),
   SYMBOL(GetWindowID, get_id),
   SYMBOL(CreateRGBSurfaceWithFormatFrom, wrap_pixels2),
   SYMBOL(UpperBlit, blit),
   SYMBOL(FreeSurface, destroy_surface),
   SHARED_SYMBOLS,
   {0},
};

static const struct toolkit_symbol symbols3[] = {
   SYMBOL(GetWindows, list_windows),
   SYMBOL(free, free_list),
   SYMBOL(GetWindowProperties, get_properties),
   SYMBOL(GetPointerProperty, get_pointer),
   SYMBOL(GetNumberProperty, get_number),
   SYMBOL(CreateSurfaceFrom, wrap_pixels3),
   SYMBOL(BlitSurface, blit),
   SYMBOL(DestroySurface, destroy_surface),
   SHARED_SYMBOLS,
   {0},
};

static struct toolkit_library library2 = {"libSDL2-2.0.so.0", symbols2, &sdl2};
static struct toolkit_library library3 = {"libSDL3.so.0", symbols3, &sdl3};

static const struct sdl *
sdl_of(const struct toolkit *toolkit)
{
   return toolkit == &toolkit_sdl2 ? &sdl2 : &sdl3;
}

/* SDL 2 looks for its mark at the window's start. */
static bool
owns2(void *window)
{
   return toolkit_bind(&library2) && sdl2.get_id(window);
}

static bool
owns3(void *window)
{
   int count = 0;
   bool found = false;

   if (!toolkit_bind(&library3))
      return false;

   void **windows = sdl3.list_windows(&count);

   for (int i = 0; windows && i < count; i++)
      found |= windows[i] == window;
   sdl3.free_list(windows);
   return found;
}

static bool
is_minimized(const struct toolkit *toolkit, void *window)
{
   return sdl_of(toolkit)->get_flags(window) & WINDOW_MINIMIZED;
}

static bool
is_fullscreen(const struct toolkit *toolkit, void *window)
{
   return sdl_of(toolkit)->get_flags(window) & WINDOW_FULLSCREEN;
}

/* SDL remembers the bounds itself. */
static void
set_fullscreen(const struct toolkit *toolkit, void *window, const RECT *windowed)
{
   const uint32_t on = toolkit == &toolkit_sdl2 ? SDL2_WINDOW_FULLSCREEN_DESKTOP : true;

   sdl_of(toolkit)->set_fullscreen(window, windowed ? 0 : on);
}

/* For the other video drivers. On X11 and Wayland this would start OpenGL, or remake the window. */
static const char *
show_surface(const struct sdl *sdl, void *window, void *source, POINT origin)
{
   void *target = source ? sdl->get_surface(window) : NULL;

   if (target) {
      sdl->blit(source, NULL, target, &(struct sdl_rect){origin.x, origin.y});
      sdl->update_surface(window);
   }
   sdl->destroy_surface(source);
   return target ? NULL : sdl->get_error();
}

static const char *
show2(void *window, const struct toolkit_picture *picture)
{
   struct sdl2_system_info info = {{2, 0, 6}};
   const bool has_info = sdl2.get_system_info(window, &info);
   const SIZE size = picture->size;

   if (has_info && info.system == SYSTEM_X11)
      return toolkit_show_x11(info.display, info.window, picture);
   if (has_info && info.system == SYSTEM_WAYLAND)
      return toolkit_show_wayland(info.display, info.surface, picture);
   return show_surface(&sdl2, window,
                       sdl2.wrap_pixels2(picture->pixels, size.cx, size.cy, 32,
                                         size.cx * TOOLKIT_PIXEL_B, FORMAT_XRGB8888),
                       picture->origin);
}

static const char *
show3(void *window, const struct toolkit_picture *picture)
{
   const uint32_t properties = sdl3.get_properties(window);
   void *x11 = sdl3.get_pointer(properties, "SDL.window.x11.display", NULL);
   void *wayland = sdl3.get_pointer(properties, "SDL.window.wayland.display", NULL);
   const SIZE size = picture->size;

   if (x11)
      return toolkit_show_x11(x11, sdl3.get_number(properties, "SDL.window.x11.window", 0),
                              picture);
   if (wayland)
      return toolkit_show_wayland(
         wayland, sdl3.get_pointer(properties, "SDL.window.wayland.surface", NULL), picture);
   return show_surface(&sdl3, window,
                       sdl3.wrap_pixels3(size.cx, size.cy, FORMAT_XRGB8888, picture->pixels,
                                         size.cx * TOOLKIT_PIXEL_B),
                       picture->origin);
}

const struct toolkit toolkit_sdl2 = {owns2,         &sdl2.windows,  is_minimized,
                                     is_fullscreen, set_fullscreen, show2};
const struct toolkit toolkit_sdl3 = {owns3,         &sdl3.windows,  is_minimized,
                                     is_fullscreen, set_fullscreen, show3};
