/* SPDX-License-Identifier: MIT */

/* A window. The last frame stays in memory shared with the server, to redraw the window from. */

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/shm.h>
#include <xcb/xcb.h>

#include "base/limit.h"
#include "display/display.h"

#define DEPTH   24
#define PIXEL_B 4

struct x11_display {
   struct weft_display base;
   struct weft_display_mode screen_mode;

   xcb_connection_t *connection;
   const xcb_screen_t *screen;
   xcb_visualid_t visual;
   bool can_share;

   xcb_window_t window;
   xcb_gcontext_t context;
   xcb_atom_t delete_window;
   bool closed;

   /* The window takes each frame's size until a mode is set or someone else resizes it. */
   bool keeps_size;

   struct {
      void *pixels;
      uint32_t width, height;
      xcb_shm_seg_t segment; /* or XCB_NONE, and then the pixels go through the socket */
   } image;
};

static bool
succeeded(struct x11_display *display, xcb_void_cookie_t request)
{
   xcb_generic_error_t *refusal = xcb_request_check(display->connection, request);
   const bool done = !refusal && !xcb_connection_has_error(display->connection);

   free(refusal);
   return done;
}

static void
wait_for_server(struct x11_display *display)
{
   free(xcb_get_input_focus_reply(display->connection, xcb_get_input_focus(display->connection),
                                  NULL));
}

static xcb_atom_t
atom(struct x11_display *display, const char *name)
{
   xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(
      display->connection, xcb_intern_atom(display->connection, false, strlen(name), name), NULL);
   const xcb_atom_t result = reply ? reply->atom : XCB_ATOM_NONE;

   free(reply);
   return result;
}

static size_t
image_size_B(uint32_t width, uint32_t height)
{
   return (size_t)width * height * PIXEL_B;
}

static void
image_destroy(struct x11_display *display)
{
   if (display->image.segment)
      xcb_shm_detach(display->connection, display->image.segment);
   if (display->image.pixels)
      munmap(display->image.pixels, image_size_B(display->image.width, display->image.height));
   memset(&display->image, 0, sizeof(display->image));
}

static bool
image_create(struct x11_display *display, uint32_t width, uint32_t height, struct error *error)
{
   const size_t size_B = image_size_B(width, height);
   const int fd = memfd_create("weft-frame", MFD_CLOEXEC);
   void *pixels = MAP_FAILED;

   if (fd >= 0 && limit_allows_file(size_B) && ftruncate(fd, (off_t)size_B) == 0)
      pixels = mmap(NULL, size_B, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
   if (pixels == MAP_FAILED) {
      error_set(error, "no memory for a frame of %ux%u: %s", width, height, strerror(errno));
      if (fd >= 0)
         close(fd);
      return false;
   }
   display->image.pixels = pixels;
   display->image.width = width;
   display->image.height = height;

   if (!display->can_share) {
      close(fd);
      return true;
   }

   /* xcb closes the descriptor. */
   const xcb_shm_seg_t segment = xcb_generate_id(display->connection);

   if (succeeded(display, xcb_shm_attach_fd_checked(display->connection, segment, fd, true)))
      display->image.segment = segment;
   return true;
}

/* Returns when the server has read the pixels. */
static void
redraw(struct x11_display *display)
{
   const uint32_t width = display->image.width, height = display->image.height;
   const int16_t x = (int16_t)display_margin_px(display->base.mode.width, width);
   const int16_t y = (int16_t)display_margin_px(display->base.mode.height, height);

   if (display->image.segment) {
      xcb_shm_put_image(display->connection, display->window, display->context, width, height, 0, 0,
                        width, height, x, y, DEPTH, XCB_IMAGE_FORMAT_Z_PIXMAP, false,
                        display->image.segment, 0);
   } else {
      /* A request has room for the widest row. */
      for (uint32_t row = 0; row < height; row++) {
         xcb_put_image(display->connection, XCB_IMAGE_FORMAT_Z_PIXMAP, display->window,
                       display->context, width, 1, x, (int16_t)(y + row), 0, DEPTH, width * PIXEL_B,
                       (const uint8_t *)display->image.pixels + image_size_B(width, row));
      }
   }
   wait_for_server(display);
}

static void
note_size(struct x11_display *display, const xcb_configure_notify_event_t *event)
{
   struct weft_display_mode *mode = &display->base.mode;

   display->keeps_size |= event->width != mode->width || event->height != mode->height;
   mode->width = event->width;
   mode->height = event->height;
}

/* Returns whether the window needs redrawing. After a resize the server clears it, and asks. */
static bool
handle_events(struct x11_display *display)
{
   bool exposed = false;

   for (xcb_generic_event_t *event; (event = xcb_poll_for_event(display->connection));) {
      /* The top bit marks an event that another client sent. */
      switch (event->response_type & 0x7f) {
      case XCB_EXPOSE:
         exposed = true;
         break;
      case XCB_CONFIGURE_NOTIFY:
         note_size(display, (const xcb_configure_notify_event_t *)event);
         break;
      case XCB_CLIENT_MESSAGE:
         if (((xcb_client_message_event_t *)event)->data.data32[0] == display->delete_window) {
            xcb_destroy_window(display->connection, display->window);
            xcb_flush(display->connection);
            display->closed = true;
         }
         break;
      case XCB_DESTROY_NOTIFY:
         display->closed = true;
         break;
      default:
         break;
      }
      free(event);
   }
   display->closed |= xcb_connection_has_error(display->connection) != 0;
   return exposed && !display->closed;
}

static bool
check_open(struct x11_display *display, struct error *error)
{
   handle_events(display);
   if (xcb_connection_has_error(display->connection))
      return error_set(error, "the connection to the X server was lost");
   return !display->closed || error_set(error, "the window was closed");
}

static bool
window_create(struct x11_display *display, uint32_t width, uint32_t height, struct error *error)
{
   static const char title[] = "Weft", class[] = "weft\0Weft";
   xcb_connection_t *connection = display->connection;
   const xcb_window_t window = xcb_generate_id(connection);
   const xcb_colormap_t colormap = xcb_generate_id(connection);
   const uint32_t mask =
      XCB_CW_BACK_PIXEL | XCB_CW_BORDER_PIXEL | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP;
   const uint32_t values[] = {0, 0, XCB_EVENT_MASK_EXPOSURE | XCB_EVENT_MASK_STRUCTURE_NOTIFY,
                              colormap};

   xcb_create_colormap(connection, XCB_COLORMAP_ALLOC_NONE, colormap, display->screen->root,
                       display->visual);
   if (!succeeded(display, xcb_create_window_checked(
                              connection, DEPTH, window, display->screen->root, 0, 0, width, height,
                              0, XCB_WINDOW_CLASS_INPUT_OUTPUT, display->visual, mask, values)))
      return error_set(error, "the X server refused a window of %ux%u", width, height);

   display->window = window;
   display->context = xcb_generate_id(connection);
   display->delete_window = atom(display, "WM_DELETE_WINDOW");
   xcb_create_gc(connection, display->context, window, 0, NULL);
   xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, atom(display, "WM_PROTOCOLS"),
                       XCB_ATOM_ATOM, 32, 1, &display->delete_window);
   xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                       8, strlen(title), title);
   xcb_change_property(connection, XCB_PROP_MODE_REPLACE, window, XCB_ATOM_WM_CLASS,
                       XCB_ATOM_STRING, 8, sizeof(class), class);
   xcb_map_window(connection, window);
   return true;
}

/* A window manager may choose another size, which then arrives as an event. */
static bool
window_set_size(struct x11_display *display, uint32_t width, uint32_t height, struct error *error)
{
   struct weft_display_mode *mode = &display->base.mode;

   if (!display->window) {
      if (!window_create(display, width, height, error))
         return false;
   } else if (width != mode->width || height != mode->height) {
      xcb_configure_window(display->connection, display->window,
                           XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                           (const uint32_t[]){width, height});
   }
   *mode = (struct weft_display_mode){width, height};
   return true;
}

static bool
x11_present(struct weft_display *base, const struct weft_image *frame, struct error *error)
{
   struct x11_display *display = (struct x11_display *)base;

   if (!check_open(display, error))
      return false;
   if (!display->keeps_size && !window_set_size(display, frame->width, frame->height, error))
      return false;

   if (frame->width != display->image.width || frame->height != display->image.height) {
      image_destroy(display);
      if (!image_create(display, frame->width, frame->height, error))
         return false;
      xcb_clear_area(display->connection, false, display->window, 0, 0, 0, 0);
   }
   display_copy_frame(display->image.pixels, image_size_B(frame->width, 1), frame->width,
                      frame->height, frame);
   redraw(display);
   return true;
}

static bool
x11_set_mode(struct weft_display *base, const struct weft_display_mode *mode, struct error *error)
{
   struct x11_display *display = (struct x11_display *)base;

   if (!check_open(display, error) || !window_set_size(display, mode->width, mode->height, error))
      return false;
   display->keeps_size = true;
   wait_for_server(display);
   return true;
}

static void
catch_up(struct x11_display *display)
{
   while (handle_events(display) && display->image.pixels)
      redraw(display);
}

static bool
x11_poll(struct weft_display *base, int timeout_ms)
{
   struct x11_display *display = (struct x11_display *)base;
   struct pollfd server = {xcb_get_file_descriptor(display->connection), POLLIN};

   if (!display->window)
      return false;
   catch_up(display);
   if (!display->closed && poll(&server, 1, timeout_ms) > 0)
      catch_up(display);
   return !display->closed;
}

/* The server frees the window and the segment with the connection. */
static void
x11_close(struct weft_display *base)
{
   struct x11_display *display = (struct x11_display *)base;

   image_destroy(display);
   xcb_disconnect(display->connection);
   free(display);
}

/* Descriptors pass only over a local socket, and only from version 1.2 of the extension. */
static bool
can_share_memory(xcb_connection_t *connection)
{
   const xcb_query_extension_reply_t *extension = xcb_get_extension_data(connection, &xcb_shm_id);
   int domain;
   socklen_t domain_B = sizeof(domain);

   if (!extension || !extension->present ||
       getsockopt(xcb_get_file_descriptor(connection), SOL_SOCKET, SO_DOMAIN, &domain, &domain_B) ||
       domain != AF_UNIX)
      return false;

   xcb_shm_query_version_reply_t *version =
      xcb_shm_query_version_reply(connection, xcb_shm_query_version(connection), NULL);
   const bool new_enough = version && (version->major_version > 1 || version->minor_version >= 2);

   free(version);
   return new_enough;
}

static xcb_visualid_t
find_visual(const xcb_screen_t *screen)
{
   for (xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(screen); depth.rem;
        xcb_depth_next(&depth)) {
      for (xcb_visualtype_iterator_t visual = xcb_depth_visuals_iterator(depth.data); visual.rem;
           xcb_visualtype_next(&visual)) {
         if (depth.data->depth == DEPTH && visual.data->_class == XCB_VISUAL_CLASS_TRUE_COLOR &&
             visual.data->red_mask == 0xff0000 && visual.data->blue_mask == 0xff)
            return visual.data->visual_id;
      }
   }
   return XCB_NONE;
}

/* xcb gives one code for a server that is absent and for one that refuses. */
static bool
explain_failure(const char *name, struct error *error)
{
   char *host, socket_path[64];
   int number;

   if (!xcb_parse_display(name, &host, &number, NULL))
      return error_set(error, "'%s' is not the name of an X display, such as :0", name);

   const bool local = !*host;

   free(host);
   snprintf(socket_path, sizeof(socket_path), "/tmp/.X11-unix/X%d", number);
   if (local && access(socket_path, F_OK))
      return error_set(error, "no X server runs on %s; start one, or set DISPLAY to another", name);
   return error_set(error,
                    "the X server on %s refused the connection; check that it has that screen, "
                    "and that XAUTHORITY names a file with permission for it",
                    name);
}

static bool
connect_to(struct x11_display *display, const char *name, struct error *error)
{
   int screen_number;

   if (!name || !*name)
      return error_set(error, "DISPLAY is not set; start an X server, or present on kms or png");

   display->connection = xcb_connect(name, &screen_number);
   if (xcb_connection_has_error(display->connection))
      return explain_failure(name, error);

   const xcb_setup_t *setup = xcb_get_setup(display->connection);
   xcb_screen_iterator_t screens = xcb_setup_roots_iterator(setup);

   while (screen_number--)
      xcb_screen_next(&screens);
   display->screen = screens.data;
   display->visual = find_visual(display->screen);
   if (!display->visual || setup->image_byte_order != XCB_IMAGE_ORDER_LSB_FIRST)
      return error_set(error, "%s has no 24-bit colour; start the X server with depth 24", name);

   display->can_share = can_share_memory(display->connection);
   display->screen_mode.width = display->screen->width_in_pixels;
   display->screen_mode.height = display->screen->height_in_pixels;
   return true;
}

struct weft_display *
display_open_x11(const char *argument, struct error *error)
{
   static const struct display_backend backend = {
      .present = x11_present,
      .close = x11_close,
      .set_mode = x11_set_mode,
      .poll = x11_poll,
   };
   struct x11_display *display = calloc(1, sizeof(*display));
   char name[256];

   if (!display) {
      error_no_memory(error);
      return NULL;
   }
   display->base = (struct weft_display){&backend, .modes = &display->screen_mode, .mode_count = 1};

   /* "x11:1" and "x11::1" both mean display :1. */
   snprintf(name, sizeof(name), "%s%s", strchr(argument, ':') ? "" : ":", argument);
   if (connect_to(display, *argument ? name : getenv("DISPLAY"), error))
      return &display->base;
   x11_close(&display->base);
   return NULL;
}
