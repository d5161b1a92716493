/* SPDX-License-Identifier: MIT */

/*
 * Fences, and the events that programs wait on. As on Windows these are the runtime's: the driver
 * sees only an event query.
 */

#include "runtime/d3d10_11/fence.h"

#include <stdlib.h>

#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/queue.h"

/* Older headers give D3D11_FENCE_FLAG_NONE the lowest bit. */
#define ALL_FLAGS     0xf
#define SHARING_FLAGS (D3D11_FENCE_FLAG_SHARED | D3D11_FENCE_FLAG_SHARED_CROSS_ADAPTER)

struct d3d11_fence {
   struct d3d11_child child;
   _Atomic UINT64 *value;
   _Atomic UINT64 own_value;
};

struct waiter {
   struct waiter *next;
   const struct d3d11_device *device;
   struct d3d11_fence *fence; /* held; NULL for one that waits for the device's removal */
   UINT64 value;              /* then it is the cookie */
   HANDLE event;              /* a duplicate, since the program may close its own */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static struct waiter *waiters;

UINT64
d3d11_fence_value(const struct d3d11_fence *fence)
{
   return fence->child.device->removed_reason ? UINT64_MAX : *fence->value;
}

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

void
d3d11_drop_waiters(const struct d3d11_device *device)
{
   remove_waiters(has_device, &(struct waiter){.device = device}, false);
}

static HRESULT
add_waiter(const char *method, struct waiter wanted)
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

   com_hold((struct com_object *)waiter->fence);
   pthread_mutex_lock(&lock);
   waiter->next = waiters;
   waiters = waiter;
   pthread_mutex_unlock(&lock);
   d3d11_wake_waiters();
   return S_OK;
}

HRESULT
d3d11_fence_set_event(struct d3d11_fence *fence, UINT64 value, HANDLE event)
{
   return add_waiter("SetEventOnCompletion",
                     (struct waiter){NULL, fence->child.device, fence, value, event});
}

static HRESULT WINAPI
RegisterDeviceRemovedEvent(struct d3d11_port *port, HANDLE event, DWORD *cookie)
{
   static _Atomic DWORD last_cookie;

   if (!com_check_pointer(__func__, cookie))
      return E_INVALIDARG;
   port->device->announces_removal = true;
   *cookie = ++last_cookie;
   return add_waiter(__func__, (struct waiter){NULL, port->device, NULL, *cookie, event});
}

static void WINAPI
UnregisterDeviceRemoved(struct d3d11_port *port, DWORD cookie)
{
   remove_waiters(has_cookie, &(struct waiter){.device = port->device, .value = cookie}, false);
}

static UINT64 WINAPI
GetCompletedValue(void *face)
{
   return d3d11_fence_value(com_object_of(face));
}

/* With no event, the call itself waits. */
static HRESULT WINAPI
SetEventOnCompletion(void *face, UINT64 value, HANDLE event)
{
   if (event)
      return d3d11_fence_set_event(com_object_of(face), value, event);

   HANDLE own = CreateEventW(NULL, FALSE, FALSE, NULL);

   if (!own)
      return E_OUTOFMEMORY;

   const HRESULT result = d3d11_fence_set_event(com_object_of(face), value, own);

   if (SUCCEEDED(result))
      WaitForSingleObject(own, INFINITE);
   CloseHandle(own);
   return result;
}

static HRESULT WINAPI
CreateSharedHandle(void *face, const SECURITY_ATTRIBUTES *attributes, DWORD access,
                   const WCHAR *name, HANDLE *handle)
{
   return com_unimplemented("ID3D11Fence::CreateSharedHandle");
}

static COM_VTABLE(ID3D11Fence, vtable, {
   D3D11_CHILD_METHODS,
   .CreateSharedHandle = CreateSharedHandle,
   .GetCompletedValue = GetCompletedValue,
   .SetEventOnCompletion = SetEventOnCompletion,
});

static const struct com_class class = {
   "fence",
   (const struct com_interface[]){D3D11_ROW(Fence), D3D11_ROW(DeviceChild), {0}},
   d3d11_child_destroy,
};

static struct d3d11_fence *
create(struct d3d11_device *device, UINT64 value)
{
   struct d3d11_fence *fence = d3d11_child_create(device, sizeof(*fence), &class, &vtable, NULL);

   if (fence) {
      fence->value = &fence->own_value;
      fence->own_value = value;
   }
   return fence;
}

static HRESULT
hand_out(struct d3d11_fence *fence, HRESULT result, REFIID iid, void **out)
{
   if (!fence)
      return E_OUTOFMEMORY;
   if (SUCCEEDED(result))
      result = out ? com_query(&fence->child.object, iid, out) : S_FALSE;
   com_unref(&fence->child.object);
   return result;
}

static HRESULT WINAPI
CreateFence(struct d3d11_port *port, UINT64 value, D3D11_FENCE_FLAG flags, REFIID iid, void **out)
{
   d3d11_clear_result(out);
   if (flags & ~ALL_FLAGS)
      return com_reject(E_INVALIDARG, __func__, "flags 0x%x do not exist", flags);
   return hand_out(create(port->device, value), S_OK, iid, out);
}

static HRESULT WINAPI
OpenSharedFence(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return com_unimplemented("ID3D11Device5::OpenSharedFence");
}

void
d3d11_fence_signal(struct d3d11_device *device, struct d3d11_fence *fence, UINT64 value)
{
   const D3D10DDI_HDEVICE handle = device->driver->handle;

   device->funcs->pfnQueryEnd(handle, device->idle_query);
   device->funcs->pfnFlush(handle, D3DWDDM2_0DDI_CONTEXTTYPE_ALL, 0);
   device->funcs->pfnQueryGetData(handle, device->idle_query, &(BOOL){0}, sizeof(BOOL), 0);
   if (fence)
      *fence->value = value;
   d3d11_wake_waiters();
}

static HRESULT
check_use(const struct d3d11_port *port, const char *method, const struct d3d11_fence *fence)
{
   if (port->context->is_deferred)
      return com_reject(DXGI_ERROR_INVALID_CALL, method, "the context is deferred");
   if (!fence || fence->child.device != port->device)
      return com_reject(E_INVALIDARG, method, "the fence is null or another device's");
   return S_OK;
}

static HRESULT
submit_signal(struct d3d11_device *device, struct d3d11_fence *fence, UINT64 value)
{
   COM_LOCKED(&device->immediate->lock);

   if (!device->idle_query.pDrvPrivate)
      device->idle_query =
         weft_create_query(device->driver, &(D3D10DDIARG_CREATEQUERY){D3D10DDI_QUERY_EVENT});
   if (!device->idle_query.pDrvPrivate)
      return d3d11_driver_failed("Signal");

   D3D11_SUBMIT(device->immediate, Signal, .fence = d3d11_keep(device->immediate, fence),
                .value = value);
   return S_OK;
}

/* Only a call that waits learns that a shader hangs, and the program may make no other. */
void
d3d11_flush(struct d3d11_device *device)
{
   if (!device->announces_removal || FAILED(submit_signal(device, NULL, 0)))
      D3D11_SUBMIT(device->immediate, Flush);
}

static HRESULT WINAPI
Signal(struct d3d11_port *port, void *face, UINT64 value)
{
   const HRESULT result = check_use(port, __func__, com_object_of(face));

   return FAILED(result) ? result : submit_signal(port->device, com_object_of(face), value);
}

static HRESULT WINAPI
Wait(struct d3d11_port *port, void *face, UINT64 value)
{
   struct d3d11_fence *fence = com_object_of(face);
   const HRESULT result = check_use(port, __func__, fence);
   COM_LOCKED(&port->context->lock);

   if (FAILED(result) || d3d11_fence_value(fence) >= value)
      return result;
   return d3d11_queue_wait(port->context, fence, value);
}

HRESULT
d3d11_enqueue_event(struct d3d11_device *device, const char *method, HANDLE event)
{
   struct d3d11_fence *fence = create(device, 0);

   if (!fence)
      return E_OUTOFMEMORY;

   HRESULT result = add_waiter(method, (struct waiter){NULL, device, fence, 1, event});

   if (SUCCEEDED(result))
      result = submit_signal(device, fence, 1);
   com_unref(&fence->child.object);
   return result;
}

/* All types of work share one queue. */
static void WINAPI
Flush1(struct d3d11_port *port, D3D11_CONTEXT_TYPE type, HANDLE event)
{
   if (port->context->is_deferred)
      return;
   if (!event)
      d3d11_flush(port->device);
   else if (d3d11_enqueue_event(port->device, __func__, event) == E_OUTOFMEMORY) {
      d3d11_catch_up(port->context);
      SetEvent(event);
   }
}

D3D11_ADD(device, CreateFence);
D3D11_ADD(device, OpenSharedFence);
D3D11_ADD(device, RegisterDeviceRemovedEvent);
D3D11_ADD(device, UnregisterDeviceRemoved);
D3D11_ADD(context, Signal);
D3D11_ADD(context, Wait);
D3D11_ADD(context, Flush1);
