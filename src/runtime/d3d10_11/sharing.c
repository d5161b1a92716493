/* SPDX-License-Identifier: MIT */

/* Resources that several devices of one process open, and their keyed mutexes. */

#include "runtime/d3d10_11/context.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Like Windows' global handles, they are no multiple of 4, so none is ever a real handle. */
#define FIRST_HANDLE 0x40000002u

struct d3d11_share {
   struct d3d11_share *next;
   unsigned users;
   struct d3d11_resource_desc desc;
   ULONG handle;
   int fd; /* of the memory; -1 until the program asks for the handle */

   const struct d3d11_resource *owner; /* of the keyed mutex */
   UINT64 key;
   bool abandoned;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(lock, PTHREAD_MUTEX_INITIALIZER);
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static struct d3d11_share *shares;

HRESULT
d3d11_share_create(struct d3d11_resource *resource)
{
   static ULONG count;
   struct d3d11_share *share = malloc(sizeof(*share));

   if (!share)
      return E_OUTOFMEMORY;

   pthread_mutex_lock(&lock);
   *share = (struct d3d11_share){shares, 1, resource->desc, FIRST_HANDLE + 4 * count++, -1};
   resource->share = shares = share;
   pthread_mutex_unlock(&lock);
   return S_OK;
}

void
d3d11_share_leave(struct d3d11_resource *resource)
{
   struct d3d11_share *share = resource->share, **link = &shares;

   if (!share)
      return;

   pthread_mutex_lock(&lock);
   if (share->owner == resource) {
      share->owner = NULL;
      share->abandoned = true;
      pthread_cond_broadcast(&released);
   }
   if (!--share->users) {
      while (*link != share)
         link = &(*link)->next;
      *link = share->next;
      if (share->fd >= 0)
         close(share->fd);
      free(share);
   }
   pthread_mutex_unlock(&lock);
}

HRESULT
d3d11_share_get_handle(struct d3d11_resource *resource, HANDLE *handle)
{
   struct d3d11_share *share = resource->share;

   pthread_mutex_lock(&lock);
   if (share->fd < 0) {
      share->fd = weft_export_resource(resource->child.device->driver,
                                       (D3D10DDI_HRESOURCE){resource->child.handle});
   }
   *handle = share->fd >= 0 ? ULongToHandle(share->handle) : NULL;
   pthread_mutex_unlock(&lock);
   return *handle ? S_OK : d3d11_driver_failed("GetSharedHandle");
}

static HRESULT WINAPI
OpenSharedResource(struct d3d11_port *port, HANDLE handle, REFIID iid, void **out)
{
   struct d3d11_resource *resource = NULL;
   struct d3d11_share *share;

   d3d11_clear_result(out);
   pthread_mutex_lock(&lock);
   for (share = shares; share && (share->handle != (uintptr_t)handle || share->fd < 0);)
      share = share->next;
   if (share)
      resource = d3d11_resource_allocate(port->device, &share->desc);
   if (resource) {
      resource->share = share;
      share->users++;
   }
   pthread_mutex_unlock(&lock);

   if (!share)
      return com_reject(E_INVALIDARG, __func__, "no resource of this process has the handle");
   if (!resource)
      return E_OUTOFMEMORY;

   resource->child.handle = weft_import_resource(port->device->driver, share->fd).pDrvPrivate;

   const HRESULT result = !resource->child.handle ? d3d11_driver_failed(__func__)
                          : out                   ? com_query(&resource->child.object, iid, out)
                                                  : S_FALSE;

   com_unref(&resource->child.object);
   return result;
}

static HRESULT WINAPI
OpenSharedResourceByName(struct d3d11_port *port, const WCHAR *name, DWORD access, REFIID iid,
                         void **out)
{
   d3d11_clear_result(out);
   return com_unimplemented("ID3D11Device1::OpenSharedResourceByName");
}

static struct timespec
deadline_after(DWORD wait_ms)
{
   const long long billion = 1000000000;
   struct timespec now;

   clock_gettime(CLOCK_MONOTONIC, &now);

   const long long ns = now.tv_nsec + wait_ms * 1000000LL;

   return (struct timespec){now.tv_sec + ns / billion, ns % billion};
}

/* INFINITE comes to 49 days. */
static HRESULT WINAPI
AcquireSync(IDXGIKeyedMutex *face, UINT64 key, DWORD wait_ms)
{
   const struct d3d11_resource *resource = com_object_of(face);
   const struct timespec deadline = deadline_after(wait_ms);
   struct d3d11_share *share = resource->share;
   HRESULT result = S_OK;

   pthread_mutex_lock(&lock);
   if (share->owner == resource)
      result = com_reject(DXGI_ERROR_INVALID_CALL, __func__, "the device has the mutex already");

   while (result == S_OK && (share->abandoned || share->owner || share->key != key)) {
      if (share->abandoned)
         result = WAIT_ABANDONED;
      else if (pthread_cond_clockwait(&released, &lock, CLOCK_MONOTONIC, &deadline) == ETIMEDOUT)
         result = WAIT_TIMEOUT;
   }
   if (result == S_OK)
      share->owner = resource;
   pthread_mutex_unlock(&lock);
   return result;
}

static HRESULT WINAPI
ReleaseSync(IDXGIKeyedMutex *face, UINT64 key)
{
   const struct d3d11_resource *resource = com_object_of(face);
   struct d3d11_share *share = resource->share;

   D3D11_SUBMIT(resource->child.device->immediate, Flush);
   pthread_mutex_lock(&lock);

   const bool owned = share->owner == resource;

   if (owned) {
      share->owner = NULL;
      share->key = key;
      pthread_cond_broadcast(&released);
   }
   pthread_mutex_unlock(&lock);
   return owned
             ? S_OK
             : com_reject(DXGI_ERROR_INVALID_CALL, __func__, "the device does not have the mutex");
}

COM_VTABLE(IDXGIKeyedMutex, d3d11_keyed_mutex_vtable, {
   D3D11_SUBOBJECT_METHODS,
   .AcquireSync = AcquireSync,
   .ReleaseSync = ReleaseSync,
});

D3D11_BOTH(device, OpenSharedResource);
D3D11_ADD(device, OpenSharedResourceByName);
D3D11_ADD_AS(device, OpenSharedResource1, OpenSharedResource);
