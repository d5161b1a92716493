/* SPDX-License-Identifier: MIT */

/* A resource as DXGI sees it. */

#include "runtime/d3d10_11/context.h"

/* D3DFMT_A8R8G8B8 */
#define GDI_FORMAT 21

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

   if (!handle || resource->desc.misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE)
      return com_reject(E_INVALIDARG, __func__, "no place for the result, or shared by NT handle");
   *handle = NULL;
   return resource->share ? d3d11_share_get_handle(resource, handle) : S_OK;
}

static HRESULT WINAPI
CreateSharedHandle(IDXGIResource1 *face, const SECURITY_ATTRIBUTES *attributes, DWORD access,
                   const WCHAR *name, HANDLE *handle)
{
   struct d3d11_resource *resource = resource_of(face);

   if (!handle || !resource->share || !(resource->desc.misc & D3D11_RESOURCE_MISC_SHARED_NTHANDLE))
      return com_reject(E_INVALIDARG, __func__, "the resource is not shared by NT handle");
   if (name)
      return com_unimplemented("IDXGIResource1::CreateSharedHandle with a name");
   return d3d11_share_get_handle(resource, handle);
}

static HRESULT WINAPI
GetUsage(IDXGIResource1 *face, DXGI_USAGE *usage)
{
   const struct d3d11_resource *resource = resource_of(face);
   const UINT bind = resource->desc.bind;

   if (!com_check_pointer(__func__, usage))
      return E_INVALIDARG;
   *usage = resource->back_buffer_usage | (resource->share ? DXGI_USAGE_SHARED : 0) |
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

static HRESULT WINAPI
CreateSubresourceSurface(IDXGIResource1 *face, UINT index, IDXGISurface2 **surface)
{
   d3d11_clear_result((void **)surface);
   return com_unimplemented("IDXGIResource1::CreateSubresourceSurface");
}

COM_VTABLE(IDXGIResource1, d3d11_dxgi_resource_vtable, {
   D3D11_SUBOBJECT_METHODS,
   .GetSharedHandle = GetSharedHandle,
   .GetUsage = GetUsage,
   .SetEvictionPriority = SetEvictionPriority,
   .GetEvictionPriority = GetEvictionPriority,
   .CreateSubresourceSurface = CreateSubresourceSurface,
   .CreateSharedHandle = CreateSharedHandle,
});

static HRESULT WINAPI
surface_GetDesc(IDXGISurface1 *face, DXGI_SURFACE_DESC *out)
{
   const struct d3d11_resource_desc *desc = &resource_of(face)->desc;

   if (!com_check_pointer("GetDesc", out))
      return E_INVALIDARG;
   *out = (DXGI_SURFACE_DESC){desc->width, desc->height, desc->format, desc->samples};
   return S_OK;
}

static HRESULT WINAPI
surface_Map(IDXGISurface1 *face, DXGI_MAPPED_RECT *rect, UINT flags)
{
   /* The flags for reading and writing add up to the same numbers. */
   const D3D11_MAP type =
      flags & DXGI_MAP_DISCARD ? D3D11_MAP_WRITE_DISCARD : flags & (DXGI_MAP_READ | DXGI_MAP_WRITE);
   D3D11_MAPPED_SUBRESOURCE mapped = {0};

   if (!com_check_pointer("Map", rect))
      return E_INVALIDARG;

   const HRESULT result = d3d11_Map(d3d11_immediate_port(face), face, 0, type, 0, &mapped);

   *rect = (DXGI_MAPPED_RECT){(INT)mapped.RowPitch, mapped.pData};
   return result;
}

static HRESULT WINAPI
surface_Unmap(IDXGISurface1 *face)
{
   d3d11_Unmap(d3d11_immediate_port(face), face, 0);
   return S_OK;
}

static HRESULT WINAPI
surface_GetDC(IDXGISurface1 *face, BOOL discard, HDC *dc)
{
   struct d3d11_resource *resource = resource_of(face), *copy;
   struct d3d11_port *port = d3d11_immediate_port(face);
   struct d3d11_resource_desc desc = resource->desc;
   D3D11_MAPPED_SUBRESOURCE mapped;

   if (!dc || !(desc.misc & D3D11_RESOURCE_MISC_GDI_COMPATIBLE) || resource->dc_copy)
      return com_reject(DXGI_ERROR_INVALID_CALL, "GetDC",
                        "the texture is not GDI-compatible, or has a device context already");

   desc.usage = D3D11_USAGE_STAGING;
   desc.cpu_access = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE;
   desc.bind = desc.misc = 0;

   HRESULT result = d3d11_resource_create(port->device, &desc, NULL, 0, &copy);

   if (!copy)
      return result;
   if (!discard)
      D3D11_SUBMIT(port->context, CopyResource, .to = {copy->child.handle},
                   .from = {resource->child.handle});

   result = d3d11_Map(port, &copy->surface, 0, D3D11_MAP_READ_WRITE, 0, &mapped);
   if (SUCCEEDED(result) && !desktop_dc_create(&resource->dc, mapped.pData, GDI_FORMAT, desc.width,
                                               desc.height, mapped.RowPitch))
      result = com_reject(E_FAIL, "GetDC", "only a Windows program has GDI");
   if (SUCCEEDED(result)) {
      d3d11_bind(&resource->dc_copy, copy);
      *dc = resource->dc.handle;
   }
   com_unref(&copy->child.object);
   return result;
}

static HRESULT WINAPI
surface_ReleaseDC(IDXGISurface1 *face, RECT *dirty)
{
   struct d3d11_resource *resource = resource_of(face), *copy = resource->dc_copy;
   struct d3d11_port *port = d3d11_immediate_port(face);

   if (!copy)
      return com_reject(DXGI_ERROR_INVALID_CALL, "ReleaseDC", "the surface has no device context");

   desktop_dc_destroy(&resource->dc);
   d3d11_Unmap(port, &copy->surface, 0);
   D3D11_SUBMIT(port->context, CopyResource, .to = {resource->child.handle},
                .from = {copy->child.handle});
   d3d11_bind(&resource->dc_copy, NULL);
   return S_OK;
}

COM_VTABLE(IDXGISurface1, d3d11_surface_vtable, {
   D3D11_SUBOBJECT_METHODS,
   .GetDesc = surface_GetDesc,
   .Map = surface_Map,
   .Unmap = surface_Unmap,
   .GetDC = surface_GetDC,
   .ReleaseDC = surface_ReleaseDC,
});
