/* SPDX-License-Identifier: MIT */

/* Gives a surface a new buffer of shared memory for each frame, on an event queue of our own. */

#include "runtime/desktop/linux/toolkit.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limit.h"

/* Requests and a format of the core protocol, which never change. */
enum {
   DISPLAY_GET_REGISTRY = 1,
   REGISTRY_BIND = 0,
   SHM_CREATE_POOL = 0,
   POOL_CREATE_BUFFER = 0,
   POOL_DESTROY = 1,
   BUFFER_DESTROY = 0,
   SURFACE_ATTACH = 1,
   SURFACE_DAMAGE = 2,
   SURFACE_COMMIT = 6,
   FORMAT_XRGB8888 = 1,
   MARSHAL_DESTROY = 1,
};

static struct wayland {
   void *(*proxy_marshal_flags)(void *proxy, uint32_t request, const void *result, uint32_t version,
                                uint32_t flags, ...);
   int (*proxy_add_listener)(void *proxy, void *listener, void *user);
   void *(*proxy_create_wrapper)(void *proxy);
   void (*proxy_wrapper_destroy)(void *wrapper);
   void (*proxy_set_queue)(void *proxy, void *queue);
   void (*proxy_destroy)(void *proxy);
   void *(*display_create_queue)(void *display);
   int (*display_roundtrip_queue)(void *display, void *queue);
   void (*event_queue_destroy)(void *queue);
   int (*display_get_fd)(void *display);
   const void *registry_interface, *shm_interface, *shm_pool_interface, *buffer_interface;
} wl;

#define SYMBOL(name) {"wl_" #name, offsetof(struct wayland, name)}

static const struct toolkit_symbol symbols[] = {
   SYMBOL(proxy_marshal_flags),   SYMBOL(proxy_add_listener),      SYMBOL(proxy_create_wrapper),
   SYMBOL(proxy_wrapper_destroy), SYMBOL(proxy_set_queue),         SYMBOL(proxy_destroy),
   SYMBOL(display_create_queue),  SYMBOL(display_roundtrip_queue), SYMBOL(event_queue_destroy),
   SYMBOL(display_get_fd),        SYMBOL(registry_interface),      SYMBOL(shm_interface),
   SYMBOL(shm_pool_interface),    SYMBOL(buffer_interface),        {0},
};
static struct toolkit_library library = {"libwayland-client.so.0", symbols, &wl};

/* A compositor may draw from a buffer until the surface has another. */
struct shown {
   void *surface, *buffer;
   uint32_t *pixels;
   SIZE size;
};

#define MAX_SURFACES 16

/* A wl_shm cannot be given back, so one serves for as long as the program keeps its connection. */
static struct connection {
   void *display;
   ino_t socket;
   void *queue, *shm;
   struct shown shown[MAX_SURFACES]; /* the latest is first */
} connection;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(mutex, PTHREAD_MUTEX_INITIALIZER);

static size_t
size_B(SIZE size)
{
   return (size_t)size.cx * size.cy * TOOLKIT_PIXEL_B;
}

static void
on_global(void *user, void *registry, uint32_t name, const char *kind, uint32_t version)
{
   if (!strcmp(kind, "wl_shm") && !connection.shm)
      connection.shm = wl.proxy_marshal_flags(registry, REGISTRY_BIND, wl.shm_interface, 1, 0, name,
                                              kind, 1, NULL);
}

static void
on_global_removed(void *user, void *registry, uint32_t name)
{
}

static void
bind_shm(void)
{
   static void *listener[] = {on_global, on_global_removed};
   void *display = wl.proxy_create_wrapper(connection.display);

   if (!display)
      return;
   wl.proxy_set_queue(display, connection.queue);

   void *registry =
      wl.proxy_marshal_flags(display, DISPLAY_GET_REGISTRY, wl.registry_interface, 1, 0, NULL);

   wl.proxy_wrapper_destroy(display);
   if (!registry)
      return;
   wl.proxy_add_listener(registry, listener, NULL);
   wl.display_roundtrip_queue(connection.display, connection.queue);
   wl.proxy_destroy(registry);
}

static bool
use_display(void *display)
{
   struct stat socket;

   if (fstat(wl.display_get_fd(display), &socket))
      return false;

   /* The earlier connection may be closed, and then its objects cannot even be destroyed. */
   if (connection.display != display || connection.socket != socket.st_ino) {
      for (int i = 0; i < MAX_SURFACES && connection.shown[i].pixels; i++)
         munmap(connection.shown[i].pixels, size_B(connection.shown[i].size));
      connection = (struct connection){display, socket.st_ino};
   }
   if (!connection.queue)
      connection.queue = wl.display_create_queue(display);
   if (connection.queue && !connection.shm)
      bind_shm();
   return connection.shm;
}

static void
destroy_buffer(const struct shown *shown)
{
   if (shown->buffer)
      wl.proxy_marshal_flags(shown->buffer, BUFFER_DESTROY, NULL, 1, MARSHAL_DESTROY);
   if (shown->pixels)
      munmap(shown->pixels, size_B(shown->size));
}

static bool
create_buffer(struct shown *shown)
{
   const size_t total_B = size_B(shown->size);
   const int fd = total_B <= INT32_MAX && limit_allows_file(total_B)
                     ? memfd_create("weft-frame", MFD_CLOEXEC)
                     : -1;
   void *pixels = MAP_FAILED, *pool = NULL;

   if (fd < 0)
      return false;
   if (!ftruncate(fd, (off_t)total_B))
      pixels = mmap(NULL, total_B, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
   if (pixels != MAP_FAILED) {
      shown->pixels = pixels;
      pool = wl.proxy_marshal_flags(connection.shm, SHM_CREATE_POOL, wl.shm_pool_interface, 1, 0,
                                    NULL, fd, (int32_t)total_B);
   }
   close(fd);

   if (pool) {
      shown->buffer = wl.proxy_marshal_flags(pool, POOL_CREATE_BUFFER, wl.buffer_interface, 1, 0,
                                             NULL, 0, shown->size.cx, shown->size.cy,
                                             shown->size.cx * TOOLKIT_PIXEL_B, FORMAT_XRGB8888);
      wl.proxy_marshal_flags(pool, POOL_DESTROY, NULL, 1, MARSHAL_DESTROY);
   }
   if (!shown->buffer)
      destroy_buffer(shown);
   return shown->buffer;
}

static bool
show(void *surface, SIZE size, const struct toolkit_picture *picture)
{
   struct shown next = {surface, .size = size}, *old = connection.shown;

   if (!create_buffer(&next))
      return false;

   while (old->surface != surface && old < &connection.shown[MAX_SURFACES - 1])
      old++;
   if (old->surface == surface && !memcmp(&old->size, &size, sizeof(size)) &&
       size_B(picture->size) < size_B(size))
      memcpy(next.pixels, old->pixels, size_B(size));
   for (LONG y = 0; y < picture->size.cy; y++) {
      memcpy(next.pixels + (size_t)(picture->origin.y + y) * size.cx + picture->origin.x,
             picture->pixels + (size_t)y * picture->size.cx, size_B((SIZE){picture->size.cx, 1}));
   }

   wl.proxy_marshal_flags(surface, SURFACE_ATTACH, NULL, 1, 0, next.buffer, 0, 0);
   wl.proxy_marshal_flags(surface, SURFACE_DAMAGE, NULL, 1, 0, 0, 0, INT32_MAX, INT32_MAX);
   wl.proxy_marshal_flags(surface, SURFACE_COMMIT, NULL, 1, 0);

   destroy_buffer(old);
   memmove(connection.shown + 1, connection.shown, (old - connection.shown) * sizeof(*old));
   connection.shown[0] = next;
   return wl.display_roundtrip_queue(connection.display, connection.queue) >= 0;
}

const char *
toolkit_show_wayland(void *display, void *surface, const struct toolkit_picture *picture)
{
   if (!toolkit_bind(&library))
      return "Wayland's library is older than 1.20";

   pthread_mutex_lock(&mutex);
   const bool is_shown = use_display(display) && show(surface, picture->window_size, picture);
   pthread_mutex_unlock(&mutex);

   return is_shown ? NULL : "no memory could be shared with the compositor";
}
