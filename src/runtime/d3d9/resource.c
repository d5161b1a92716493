/* SPDX-License-Identifier: MIT */

/* IDirect3DResource9. */

#include "runtime/d3d9/resource.h"

/* Undocumented. Wrappers that move a program to Direct3D 9Ex ask for it. */
#define HIDDEN_MANAGED_POOL 6

void
api9_resource_init(struct api9_resource *resource, D3DRESOURCETYPE type, D3DPOOL pool, DWORD usage)
{
   resource->type = type;
   resource->pool = pool;
   resource->usage = usage;
   LIST_INSERT_HEAD(&resource->child.device->resources, resource, link);
}

const char *
api9_pool_name(D3DPOOL pool)
{
   return (const char *[]){"default", "managed", "system", "scratch"}[pool];
}

HRESULT
api9_resource_check(struct api9_device *device, D3DPOOL *pool, DWORD usage, const HANDLE *shared)
{
   if (shared && !device->extended)
      return api9_fail(device, E_NOTIMPL, "only Direct3D 9Ex takes a shared handle");
   if (*pool == D3DPOOL_MANAGED && device->extended)
      return api9_invalid(device, "Direct3D 9Ex has no managed pool; use the default pool");
   if (*pool == HIDDEN_MANAGED_POOL && device->extended)
      *pool = D3DPOOL_MANAGED;
   if (*pool > D3DPOOL_SCRATCH)
      return api9_invalid(device, "there is no pool %u", *pool);
   if (usage & D3DUSAGE_DYNAMIC && (*pool == D3DPOOL_MANAGED || *pool == D3DPOOL_SCRATCH))
      return api9_invalid(device,
                          "a resource of the %s pool cannot be dynamic; use the default pool",
                          api9_pool_name(*pool));
   return D3D_OK;
}

HRESULT
api9_data_set(struct com_object *owner, REFGUID guid, const void *data, DWORD size_B, DWORD flags)
{
   const bool is_interface = flags & D3DSPD_IUNKNOWN;

   if (!guid || (!data && size_B) || (is_interface && size_B != sizeof(void *)))
      return api9_reject(D3DERR_INVALIDCALL, "SetPrivateData", "the data does not suit its size");

   return com_data_set(owner, guid, is_interface ? &data : data, size_B, is_interface) ==
                COM_DATA_OK
             ? D3D_OK
             : E_OUTOFMEMORY;
}

HRESULT
api9_data_get(struct com_object *owner, REFGUID guid, void *data, DWORD *size_B)
{
   if (!guid)
      return api9_reject(D3DERR_INVALIDCALL, "GetPrivateData", "the identifier is null");

   switch (com_data_get(owner, guid, data, size_B ? (UINT *)size_B : &(UINT){0})) {
   case COM_DATA_NOT_FOUND:
      return D3DERR_NOTFOUND;
   case COM_DATA_TOO_SMALL:
      return D3DERR_MOREDATA;
   default:
      return D3D_OK;
   }
}

HRESULT
api9_data_free(struct com_object *owner, REFGUID guid)
{
   if (!guid)
      return api9_reject(D3DERR_INVALIDCALL, "FreePrivateData", "the identifier is null");
   return com_data_remove(owner, guid) == COM_DATA_OK ? D3D_OK : D3DERR_NOTFOUND;
}

HRESULT WINAPI
Resource_SetPrivateData(void *iface, REFGUID guid, const void *data, DWORD size_B, DWORD flags)
{
   const HRESULT result = api9_data_set(com_object_of(iface), guid, data, size_B, flags);

   if (SUCCEEDED(result))
      api9_resource_send_name(com_object_of(iface), guid);
   return result;
}

HRESULT WINAPI
Resource_GetPrivateData(void *iface, REFGUID guid, void *data, DWORD *size_B)
{
   return api9_data_get(com_object_of(iface), guid, data, size_B);
}

HRESULT WINAPI
Resource_FreePrivateData(void *iface, REFGUID guid)
{
   return api9_data_free(com_object_of(iface), guid);
}

/* Only what can be evicted has a priority. */
DWORD WINAPI
Resource_SetPriority(void *iface, DWORD priority)
{
   API9_CHILD_METHOD(iface);
   struct api9_resource *resource = com_object_of(iface);
   const DWORD old = resource->priority;

   if (resource->pool == (device->extended ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED))
      resource->priority = priority;
   return old;
}

DWORD WINAPI
Resource_GetPriority(void *iface)
{
   API9_CHILD_METHOD(iface);

   return ((const struct api9_resource *)com_object_of(iface))->priority;
}

void WINAPI
Resource_PreLoad(void *iface)
{
   API9_CHILD_METHOD(iface);
   struct api9_resource *resource = com_object_of(iface);

   if (resource->pool == D3DPOOL_MANAGED && resource->type < D3DRTYPE_VERTEXBUFFER)
      api9_image_upload((struct api9_image *)resource);
}

D3DRESOURCETYPE WINAPI
Resource_GetType(void *iface)
{
   return ((const struct api9_resource *)com_object_of(iface))->type;
}
