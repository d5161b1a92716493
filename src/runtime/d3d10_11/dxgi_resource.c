/* SPDX-License-Identifier: MIT */

/* A resource as DXGI sees it. */

#include "runtime/d3d10_11/context.h"

#include "runtime/d3d10_11/swap.h"
#include "runtime/desktop/share.h"
#include "runtime/layer/layer.h"

static struct d3d11_resource *
resource_of(const void *face)
{
   return com_object_of(face);
}

HRESULT WINAPI
d3d11_subobject_GetParent(void *face, REFIID iid, void **parent)
{
   return com_query(resource_of(face)->child.object.parent, iid, parent);
}

HRESULT WINAPI
d3d11_subobject_GetDevice(void *face, REFIID iid, void **device)
{
   return com_query(&resource_of(face)->child.device->object, iid, device);
}

static HRESULT WINAPI
GetSharedHandle(IDXGIResource1 *face, HANDLE *handle)
{
   struct d3d11_resource *resource = resource_of(face);
   LAYER_CHILD_CALL(&resource->child);

   if (!handle || resource->desc.misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE)
      return com_reject(E_INVALIDARG, __func__, "no place for the result, or shared by NT handle");
   *handle = resource->share ? share_global_handle(resource->share) : NULL;
   return S_OK;
}

static HRESULT WINAPI
CreateSharedHandle(IDXGIResource1 *face, const SECURITY_ATTRIBUTES *attributes, DWORD access,
                   const WCHAR *name, HANDLE *handle)
{
   struct d3d11_resource *resource = resource_of(face);
   LAYER_CHILD_CALL(&resource->child);

   if (!handle || !resource->share || !(resource->desc.misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE))
      return com_reject(E_INVALIDARG, __func__, "the resource is not shared by NT handle");

   const HRESULT result = share_create_nt_handle(resource->share, attributes, name, handle);

   return FAILED(result) ? com_reject(result, __func__, "the name is taken, or there is no memory")
                         : S_OK;
}

static HRESULT WINAPI
GetUsage(IDXGIResource1 *face, DXGI_USAGE *usage)
{
   const struct d3d11_resource *resource = resource_of(face);
   const UINT bind = resource->desc.bind;

   if (!com_check_pointer(__func__, usage))
      return E_INVALIDARG;
   *usage = (resource->back_buffer_usage & ~D3D11_USAGE_DISCARDS) |
            (resource->share ? DXGI_USAGE_SHARED : 0) |
            (bind & D3D11_BIND_SHADER_RESOURCE ? DXGI_USAGE_SHADER_INPUT : 0) |
            (bind & D3D11_BIND_RENDER_TARGET ? DXGI_USAGE_RENDER_TARGET_OUTPUT : 0) |
            (bind & D3D11_BIND_UNORDERED_ACCESS ? DXGI_USAGE_UNORDERED_ACCESS : 0);
   return S_OK;
}

static HRESULT WINAPI
SetEvictionPriority(IDXGIResource1 *face, UINT priority)
{
   resource_of(face)->eviction_priority = priority;
   return S_OK;
}

static HRESULT WINAPI
GetEvictionPriority(IDXGIResource1 *face, UINT *priority)
{
   return com_copy_out(__func__, priority, &resource_of(face)->eviction_priority,
                       sizeof(*priority));
}

COM_VTABLE(IDXGIResource1, d3d11_dxgi_resource_vtable, {
   D3D11_SUBOBJECT_METHODS,
   .GetSharedHandle = GetSharedHandle,
   .GetUsage = GetUsage,
   .SetEvictionPriority = SetEvictionPriority,
   .GetEvictionPriority = GetEvictionPriority,
   .CreateSubresourceSurface = d3d11_CreateSubresourceSurface,
   .CreateSharedHandle = CreateSharedHandle,
});
