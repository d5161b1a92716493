/* SPDX-License-Identifier: MIT */

/* Resources that several devices open, and their keyed mutexes. */

#include "runtime/d3d10_11/context.h"

#include <time.h>

#include "client/client.h"
#include "runtime/d3d10_11/queue.h"
#include "runtime/desktop/share.h"
#include "runtime/layer/layer.h"

struct state {
   struct d3d11_resource_desc desc;

   /* The keyed mutex. Its owner is a resource's address in that process, or 0. */
   uint64_t owner, key;
   uint32_t process, is_abandoned;
};

_Static_assert(sizeof(struct state) <= SHARE_STATE_B, "it lies in the share");

HRESULT
d3d11_share_create(struct d3d11_resource *resource)
{
   const int file = weft_export_resource(resource->child.device->driver,
                                         (D3D10DDI_HRESOURCE){resource->child.handle});

   resource->share = file >= 0 ? share_create(SHARE_D3D11_RESOURCE, file) : NULL;
   if (!resource->share)
      return file >= 0 ? E_OUTOFMEMORY : d3d11_driver_failed("sharing a resource");

   *(struct state *)share_lock(resource->share) = (struct state){resource->desc};
   share_unlock(resource->share);
   return S_OK;
}

static bool
is_owner(const struct state *state, const struct d3d11_resource *resource)
{
   return state->owner == (uintptr_t)resource && state->process == share_this_process();
}

bool
d3d11_share_is_acquired(const struct d3d11_resource *resource)
{
   const struct state *state = share_lock(resource->share);
   const bool owned = is_owner(state, resource) && !state->is_abandoned;

   share_unlock(resource->share);
   return owned;
}

void
d3d11_share_leave(struct d3d11_resource *resource)
{
   if (!resource->share)
      return;

   struct state *state = share_lock(resource->share);

   if (is_owner(state, resource)) {
      state->is_abandoned = true;
      share_wake_all(resource->share);
   }
   share_unlock(resource->share);
   share_close(resource->share);
}

static HRESULT
open_share(struct d3d11_device *device, const char *method, struct share *share, REFIID iid,
           void **out)
{
   d3d11_clear_result(out);
   if (!share)
      return com_reject(E_INVALIDARG, method, "no resource is shared by that handle or name");

   const struct d3d11_resource_desc desc = ((const struct state *)share_lock(share))->desc;

   share_unlock(share);

   struct d3d11_resource *resource = d3d11_resource_allocate(device, &desc);

   if (!resource) {
      share_close(share);
      return E_OUTOFMEMORY;
   }
   resource->share = share;
   resource->child.handle = weft_import_resource(device->driver, share_file(share)).pDrvPrivate;

   const HRESULT result = !resource->child.handle ? d3d11_driver_failed(method)
                          : out                   ? com_query(&resource->child.object, iid, out)
                                                  : S_FALSE;

   com_unref(&resource->child.object);
   return result;
}

static HRESULT WINAPI
OpenSharedResource(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return open_share(
      port->device, __func__,
      share_is_global_handle(handle) ? share_open(SHARE_D3D11_RESOURCE, handle) : NULL, iid, out);
}

static HRESULT WINAPI
OpenSharedResource1(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   return open_share(
      port->device, __func__,
      share_is_global_handle(handle) ? NULL : share_open(SHARE_D3D11_RESOURCE, handle), iid, out);
}

static HRESULT WINAPI
OpenSharedResourceByName(struct d3d11_port *port, const WCHAR *name, DWORD access, REFIID iid,
                         void **out)
{
   return open_share(port->device, __func__,
                     name ? share_open_named(SHARE_D3D11_RESOURCE, name) : NULL, iid, out);
}

static int64_t
now_ms(void)
{
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);
   return now.tv_sec * INT64_C(1000) + now.tv_nsec / 1000000;
}

static bool
is_removed(const struct d3d11_device *device)
{
   kernel_catch_up(client_d3d10_kernel(device->driver));
   return device->removed_reason;
}

/* INFINITE comes to 49 days. */
static HRESULT WINAPI
AcquireSync(IDXGIKeyedMutex *face, UINT64 key, DWORD wait_ms)
{
   const struct d3d11_resource *resource = com_object_of(face);
   const int64_t end_ms = now_ms() + wait_ms + (wait_ms > 0);
   struct state *state = share_lock(resource->share);
   HRESULT result = S_OK;
   LAYER_CHILD_CALL(&resource->child);

   if (is_owner(state, resource) && !state->is_abandoned)
      result = com_reject(DXGI_ERROR_INVALID_CALL, __func__,
                          "the device has the mutex already. Call ReleaseSync first");

   while (result == S_OK && (state->owner || state->key != key)) {
      const int64_t left_ms = end_ms - now_ms();

      if (state->is_abandoned || (state->owner && !share_process_is_alive(state->process)))
         result = WAIT_ABANDONED;
      else if (left_ms <= 0)
         result = WAIT_TIMEOUT;
      else if (is_removed(resource->child.device))
         result = DXGI_ERROR_DEVICE_REMOVED;
      else
         share_wait(resource->share, left_ms < INT32_MAX ? left_ms : INT32_MAX);
   }
   if (result == S_OK) {
      state->owner = (uintptr_t)resource;
      state->process = share_this_process();
   }
   share_unlock(resource->share);
   return result;
}

static HRESULT WINAPI
ReleaseSync(IDXGIKeyedMutex *face, UINT64 key)
{
   const struct d3d11_resource *resource = com_object_of(face);
   LAYER_CHILD_CALL(&resource->child);

   D3D11_SUBMIT(resource->child.device->immediate, Flush);
   d3d11_catch_up(resource->child.device->immediate);

   struct state *state = share_lock(resource->share);
   const bool owned = is_owner(state, resource) && !state->is_abandoned;

   if (owned) {
      state->owner = 0;
      state->key = key;
      share_wake_all(resource->share);
   }
   share_unlock(resource->share);
   return owned ? S_OK
                : com_reject(DXGI_ERROR_INVALID_CALL, __func__,
                             "the device does not have the mutex. Call AcquireSync first");
}

COM_VTABLE(IDXGIKeyedMutex, d3d11_keyed_mutex_vtable, {
   D3D11_SUBOBJECT_METHODS,
   .AcquireSync = AcquireSync,
   .ReleaseSync = ReleaseSync,
});

D3D11_BOTH(device, OpenSharedResource);
D3D11_ADD(device, OpenSharedResource1);
D3D11_ADD(device, OpenSharedResourceByName);
