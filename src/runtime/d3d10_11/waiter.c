/* SPDX-License-Identifier: MIT */

/* The events that programs wait on, for a fence's value or for a device's removal. */

#include "runtime/d3d10_11/fence.h"

#include <stdlib.h>

#include "runtime/desktop/desktop.h"

/* How long a watcher may outlast its last waiter. */
#define WATCH_MS 50

struct waiter {
   struct waiter *next;
   const struct d3d11_device *device;
   struct d3d11_fence *fence; /* held; NULL for one that waits for the device's removal */
   UINT64 value;              /* then it is the cookie */
   HANDLE event;              /* a duplicate, since the program may close its own */
};

/* A thread for a shared fence that has waiters, since another process may signal it. */
struct watcher {
   struct watcher *next;
   struct d3d11_fence *fence; /* held */
   pthread_t thread;
   bool is_done;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static struct waiter *waiters;
static struct watcher *watchers;

static void
remove_waiters(bool (*matches)(const struct waiter *, const struct waiter *),
               const struct waiter *pattern, bool wake)
{
   struct waiter *removed = NULL;

   pthread_mutex_lock(&lock);
   for (struct waiter **link = &waiters, *each; (each = *link);) {
      if (matches(each, pattern)) {
         *link = each->next;
         each->next = removed;
         removed = each;
      } else {
         link = &each->next;
      }
   }
   pthread_mutex_unlock(&lock);

   for (struct waiter *next; removed; removed = next) {
      next = removed->next;
      if (wake)
         SetEvent(removed->event);
      CloseHandle(removed->event);
      com_drop((struct com_object *)removed->fence);
      free(removed);
   }
}

static bool
is_due(const struct waiter *waiter, const struct waiter *unused)
{
   return waiter->fence ? d3d11_fence_value(waiter->fence) >= waiter->value
                        : waiter->device->removed_reason != S_OK;
}

static bool
has_device(const struct waiter *waiter, const struct waiter *pattern)
{
   return waiter->device == pattern->device;
}

static bool
has_cookie(const struct waiter *waiter, const struct waiter *pattern)
{
   return has_device(waiter, pattern) && !waiter->fence && waiter->value == pattern->value;
}

void
d3d11_wake_waiters(void)
{
   remove_waiters(is_due, NULL, true);
}

static bool
goes_on(struct watcher *watcher)
{
   pthread_mutex_lock(&lock);

   const struct waiter *waiter = waiters;

   while (waiter && waiter->fence != watcher->fence)
      waiter = waiter->next;
   watcher->is_done = !waiter;
   pthread_mutex_unlock(&lock);
   return waiter;
}

static void *
watch(void *data)
{
   struct d3d11_fence *fence = ((struct watcher *)data)->fence;

   for (;;) {
      const UINT64 seen = *fence->value;

      d3d11_wake_waiters();
      if (!goes_on(data))
         return NULL;

      share_lock(fence->share);
      if (*fence->value == seen)
         share_wait(fence->share, WATCH_MS);
      share_unlock(fence->share);
   }
}

/* Joins a device's watchers that are done, or all of them once it has no waiters. */
static void
join_watchers(const struct d3d11_device *device, bool all)
{
   for (;;) {
      struct watcher **link = &watchers, *each;

      pthread_mutex_lock(&lock);
      while ((each = *link) && !(each->fence->child.device == device && (all || each->is_done)))
         link = &each->next;
      if (each)
         *link = each->next;
      pthread_mutex_unlock(&lock);
      if (!each)
         return;

      pthread_join(each->thread, NULL);
      com_drop(&each->fence->child.object);
      free(each);
   }
}

/* Needs the lock. */
static bool
keep_watch(struct d3d11_fence *fence)
{
   for (const struct watcher *each = watchers; each; each = each->next) {
      if (each->fence == fence && !each->is_done)
         return true;
   }

   struct watcher *watcher = malloc(sizeof(*watcher));

   if (!watcher)
      return false;
   *watcher = (struct watcher){watchers, fence};
   if (!desktop_start_thread(&watcher->thread, watch, watcher)) {
      free(watcher);
      return false;
   }
   com_hold(&fence->child.object);
   watchers = watcher;
   return true;
}

void
d3d11_drop_waiters(const struct d3d11_device *device)
{
   remove_waiters(has_device, &(struct waiter){.device = device}, false);
   join_watchers(device, true);
}

static HRESULT
add(const char *method, struct waiter wanted)
{
   struct waiter *waiter = malloc(sizeof(*waiter));

   if (!waiter)
      return E_OUTOFMEMORY;

   *waiter = wanted;
   waiter->event = com_duplicate_handle(wanted.event);
   if (!waiter->event) {
      free(waiter);
      return com_reject_handle(E_INVALIDARG, method, wanted.event);
   }

   join_watchers(wanted.device, false);
   pthread_mutex_lock(&lock);

   const bool is_watched = !wanted.fence || !wanted.fence->share || keep_watch(wanted.fence);

   if (is_watched) {
      com_hold((struct com_object *)wanted.fence);
      waiter->next = waiters;
      waiters = waiter;
   }
   pthread_mutex_unlock(&lock);

   if (!is_watched) {
      CloseHandle(waiter->event);
      free(waiter);
      return com_reject(E_OUTOFMEMORY, method, "out of memory or of threads");
   }
   d3d11_wake_waiters();
   return S_OK;
}

HRESULT
d3d11_add_waiter(const char *method, struct d3d11_fence *fence, UINT64 value, HANDLE event)
{
   if (d3d11_fence_value(fence) >= value)
      return SetEvent(event) ? S_OK : com_reject(E_INVALIDARG, method, "%p is not an event", event);
   return add(method, (struct waiter){NULL, fence->child.device, fence, value, event});
}

static HRESULT WINAPI
RegisterDeviceRemovedEvent(struct d3d11_port *port, HANDLE event, DWORD *cookie)
{
   static _Atomic DWORD last_cookie;

   if (!com_check_pointer(__func__, cookie))
      return E_INVALIDARG;
   port->device->announces_removal = true;
   *cookie = ++last_cookie;
   return add(__func__, (struct waiter){NULL, port->device, NULL, *cookie, event});
}

static void WINAPI
UnregisterDeviceRemoved(struct d3d11_port *port, DWORD cookie)
{
   remove_waiters(has_cookie, &(struct waiter){.device = port->device, .value = cookie}, false);
}

D3D11_ADD(device, RegisterDeviceRemovedEvent);
D3D11_ADD(device, UnregisterDeviceRemoved);
