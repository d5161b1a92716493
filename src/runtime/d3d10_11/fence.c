/* SPDX-License-Identifier: MIT */

/* As on Windows, fences are the runtime's. The driver sees only an event query. */

#include "runtime/d3d10_11/fence.h"

#include "runtime/d3d10_11/context.h"
#include "runtime/d3d10_11/queue.h"
#include "runtime/layer/layer.h"

/* Older headers give D3D11_FENCE_FLAG_NONE the lowest bit. */
#define ALL_FLAGS     0xf
#define SHARING_FLAGS (D3D11_FENCE_FLAG_SHARED | D3D11_FENCE_FLAG_SHARED_CROSS_ADAPTER)

UINT64
d3d11_fence_value(const struct d3d11_fence *fence)
{
   return fence->child.device->removed_reason ? UINT64_MAX : *fence->value;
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
   struct d3d11_fence *fence = com_object_of(face);
   LAYER_CHILD_CALL(&fence->child);

   if (event)
      return d3d11_add_waiter(__func__, fence, value, event);

   HANDLE own = CreateEventW(NULL, FALSE, FALSE, NULL);

   if (!own)
      return E_OUTOFMEMORY;

   const HRESULT result = d3d11_add_waiter(__func__, com_object_of(face), value, own);

   if (SUCCEEDED(result))
      WaitForSingleObject(own, INFINITE);
   CloseHandle(own);
   return result;
}

static HRESULT WINAPI
CreateSharedHandle(void *face, const SECURITY_ATTRIBUTES *attributes, DWORD access,
                   const WCHAR *name, HANDLE *handle)
{
   const struct d3d11_fence *fence = com_object_of(face);
   LAYER_CHILD_CALL(&fence->child);

   if (!handle || !fence->share)
      return com_reject(E_INVALIDARG, __func__,
                        "no place for the result, or the fence is not shared");

   const HRESULT result = share_create_nt_handle(fence->share, attributes, name, handle);

   return FAILED(result) ? com_reject(result, __func__, "the name is taken, or there is no memory")
                         : S_OK;
}

static COM_VTABLE(ID3D11Fence, vtable, {
   D3D11_CHILD_METHODS,
   .CreateSharedHandle = CreateSharedHandle,
   .GetCompletedValue = GetCompletedValue,
   .SetEventOnCompletion = SetEventOnCompletion,
});

static void
destroy(struct com_object *object)
{
   share_close(((struct d3d11_fence *)object)->share);
   d3d11_child_destroy(object);
}

static const struct com_class class = {
   "fence",
   (const struct com_interface[]){D3D11_ROW(Fence), D3D11_ROW(DeviceChild), {0}},
   destroy,
};

/* Takes over the share, which may be NULL. The value is atomic, so it needs no lock. */
static struct d3d11_fence *
create(struct d3d11_device *device, struct share *share)
{
   struct d3d11_fence *fence = d3d11_child_create(device, sizeof(*fence), &class, &vtable, NULL);

   if (!fence) {
      share_close(share);
      return NULL;
   }
   fence->share = share;
   fence->value = share ? share_lock(share) : &fence->own_value;
   if (share)
      share_unlock(share);
   return fence;
}

static HRESULT
hand_out(struct d3d11_fence *fence, REFIID iid, void **out)
{
   if (!fence)
      return E_OUTOFMEMORY;

   const HRESULT result = out ? com_query(&fence->child.object, iid, out) : S_FALSE;

   com_unref(&fence->child.object);
   return result;
}

static HRESULT WINAPI
CreateFence(struct d3d11_port *port, UINT64 value, D3D11_FENCE_FLAG flags, REFIID iid, void **out)
{
   d3d11_clear_result(out);
   if (flags & ~ALL_FLAGS)
      return LAYER_FAULT(CREATEFENCE_INVALIDFLAGS,
                         com_reject(E_INVALIDARG, __func__, "flags 0x%x do not exist", flags));

   struct share *share = flags & SHARING_FLAGS ? share_create(SHARE_FENCE, -1) : NULL;
   struct d3d11_fence *fence =
      share || !(flags & SHARING_FLAGS) ? create(port->device, share) : NULL;

   if (fence)
      *fence->value = value;
   return hand_out(fence, iid, out);
}

static HRESULT WINAPI
OpenSharedFence(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   struct share *share = share_open(SHARE_FENCE, handle);

   d3d11_clear_result(out);
   if (!share)
      return com_reject(E_INVALIDARG, __func__, "%p is not the handle of a fence", handle);
   return hand_out(create(port->device, share), iid, out);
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
   if (fence && fence->share) {
      share_lock(fence->share);
      share_wake_all(fence->share);
      share_unlock(fence->share);
   }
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

HRESULT
d3d11_submit_signal(struct d3d11_device *device, struct d3d11_fence *fence, UINT64 value)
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
   if (!device->announces_removal || FAILED(d3d11_submit_signal(device, NULL, 0)))
      D3D11_SUBMIT(device->immediate, Flush);
}

static HRESULT WINAPI
Signal(struct d3d11_port *port, void *face, UINT64 value)
{
   const HRESULT result = check_use(port, __func__, com_object_of(face));

   return FAILED(result) ? result : d3d11_submit_signal(port->device, com_object_of(face), value);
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
   struct d3d11_fence *fence = create(device, NULL);

   if (!fence)
      return E_OUTOFMEMORY;

   HRESULT result = d3d11_add_waiter(method, fence, 1, event);

   if (SUCCEEDED(result))
      result = d3d11_submit_signal(device, fence, 1);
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
D3D11_ADD(context, Signal);
D3D11_ADD(context, Wait);
D3D11_ADD(context, Flush1);
