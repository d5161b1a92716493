/* SPDX-License-Identifier: MIT */

/* IDXGISurface, of a resource that has one subresource or of any one of another's. */

#include "runtime/d3d10_11/context.h"

#include <stdlib.h>

#include "runtime/d3d10_11/swap.h"
#include "runtime/layer/layer.h"

/* D3DFMT_A8R8G8B8 */
#define GDI_FORMAT 21

struct subresource_surface {
   struct com_object object; /* its parent is the resource */
   struct d3d11_surface surface;
};

static struct d3d11_port *
port_of(const struct d3d11_surface *surface)
{
   return &surface->resource->child.device->immediate->port;
}

static HRESULT WINAPI
GetDevice(void *face, REFIID iid, void **device)
{
   return com_query(&port_of(face)->device->object, iid, device);
}

static HRESULT WINAPI
surface_GetParent(void *face, REFIID iid, void **parent)
{
   return com_query(((struct com_object *)com_object_of(face))->parent, iid, parent);
}

static HRESULT WINAPI
GetResource(void *face, REFIID iid, void **resource, UINT *index)
{
   const struct d3d11_surface *surface = face;

   if (index)
      *index = surface->index;
   return com_query(&surface->resource->child.object, iid, resource);
}

static DXGI_SURFACE_DESC
describe(const struct d3d11_surface *surface)
{
   const struct d3d11_resource_desc *desc = &surface->resource->desc;
   const UINT level = surface->index % desc->levels;

   return (DXGI_SURFACE_DESC){d3d11_minify(desc->width, level), d3d11_minify(desc->height, level),
                              desc->format, desc->samples};
}

static HRESULT WINAPI
GetDesc(void *face, DXGI_SURFACE_DESC *out)
{
   const DXGI_SURFACE_DESC desc = describe(face);

   return com_copy_out(__func__, out, &desc, sizeof(desc));
}

static HRESULT WINAPI
Map(void *face, DXGI_MAPPED_RECT *rect, UINT flags)
{
   /* The flags for reading and writing add up to the same numbers. */
   const D3D11_MAP type =
      flags & DXGI_MAP_DISCARD ? D3D11_MAP_WRITE_DISCARD : flags & (DXGI_MAP_READ | DXGI_MAP_WRITE);
   const struct d3d11_surface *surface = face;
   D3D11_MAPPED_SUBRESOURCE mapped = {0};

   if (!com_check_pointer(__func__, rect))
      return E_INVALIDARG;

   const HRESULT result =
      D3D11_ON_IMMEDIATE(Map, &surface->resource->dxgi, surface->index, type, 0, &mapped);

   *rect = (DXGI_MAPPED_RECT){(INT)mapped.RowPitch, mapped.pData};
   return result;
}

static HRESULT WINAPI
Unmap(void *face)
{
   const struct d3d11_surface *surface = face;

   D3D11_ON_IMMEDIATE(Unmap, &surface->resource->dxgi, surface->index);
   return S_OK;
}

static void
copy(struct d3d11_resource *to, UINT to_index, struct d3d11_resource *from, UINT from_index)
{
   struct d3d11_context *context = to->child.device->immediate;

   D3D11_SUBMIT(context, CopySubresourceRegion, .to = {d3d11_use(context, to)},
                .to_index = to_index, .from = {d3d11_use(context, from)}, .from_index = from_index);
}

static void
count_dc(const struct d3d11_surface *surface, int change)
{
   if (layer_tracks(&surface->resource->child.object))
      layer_count_dc(surface->resource, change);
}

static HRESULT WINAPI
surface_GetDC(void *face, BOOL discard, HDC *dc)
{
   struct d3d11_surface *surface = face;
   const DXGI_SURFACE_DESC shape = describe(surface);
   const struct d3d11_resource_desc desc = {D3D11_SURFACE(&shape), .usage = D3D11_USAGE_STAGING,
                                            .cpu_access =
                                               D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE};
   struct d3d11_resource *staging;
   D3D11_MAPPED_SUBRESOURCE mapped;

   if (!dc || !(surface->resource->desc.misc & D3D11_RESOURCE_MISC_GDI_COMPATIBLE) ||
       surface->dc_copy)
      return LAYER_REJECT(IDXGISurface1_GetDC_GDICompatibleFlagNotSet, DXGI_ERROR_INVALID_CALL,
                          "GetDC",
                          "the texture is not GDI-compatible, or has a device context already");

   if (layer_tracks(&surface->resource->child.object))
      layer_check_get_dc(surface->resource);

   HRESULT result = d3d11_resource_create(port_of(surface)->device, &desc, NULL, 0, &staging);

   if (!staging)
      return result;
   if (!discard)
      copy(staging, 0, surface->resource, surface->index);

   result = d3d11_Map(port_of(surface), &staging->dxgi, 0, D3D11_MAP_READ_WRITE, 0, &mapped);
   if (SUCCEEDED(result) && !desktop_dc_create(&surface->dc, mapped.pData, GDI_FORMAT, desc.width,
                                               desc.height, mapped.RowPitch))
      result = com_reject(E_FAIL, "GetDC", "only a Windows program has GDI");
   if (SUCCEEDED(result)) {
      d3d11_bind(&surface->dc_copy, staging);
      *dc = surface->dc.handle;
      count_dc(surface, 1);
   }
   com_unref(&staging->child.object);
   return result;
}

void
d3d11_surface_finish(struct d3d11_surface *surface)
{
   if (surface->dc_copy) {
      desktop_dc_destroy(&surface->dc);
      count_dc(surface, -1);
   }
   d3d11_bind(&surface->dc_copy, NULL);
}

static HRESULT WINAPI
surface_ReleaseDC(void *face, RECT *dirty)
{
   struct d3d11_surface *surface = face;
   struct d3d11_resource *staging = surface->dc_copy;

   if (!staging)
      return LAYER_REJECT(IDXGISurface1_ReleaseDC_GetDCNotCalled, DXGI_ERROR_INVALID_CALL,
                          "ReleaseDC", "the surface has no device context");

   desktop_dc_destroy(&surface->dc);
   count_dc(surface, -1);
   d3d11_Unmap(port_of(surface), &staging->dxgi, 0);
   copy(surface->resource, surface->index, staging, 0);
   d3d11_bind(&surface->dc_copy, NULL);
   return S_OK;
}

static COM_VTABLE(IDXGISurface2, vtable, {
   COM_UNKNOWN_METHODS,
   COM_PRIVATE_DATA_METHODS,
   .GetParent = surface_GetParent,
   .GetDevice = GetDevice,
   .GetDesc = GetDesc,
   .Map = Map,
   .Unmap = Unmap,
   .GetDC = surface_GetDC,
   .ReleaseDC = surface_ReleaseDC,
   .GetResource = GetResource,
});

void
d3d11_surface_init(struct d3d11_surface *surface, struct com_object *object,
                   struct d3d11_resource *resource, UINT index)
{
   *surface = (struct d3d11_surface){{&vtable, object}, resource, index};
}

static struct d3d11_resource *
find_resource(const IDXGISurface *face)
{
   return face && (const void *)face->lpVtbl == &vtable
             ? ((const struct d3d11_surface *)face)->resource
             : NULL;
}

struct com_object *
d3d11_surface_cast(IDXGISurface *face)
{
   struct d3d11_resource *resource = find_resource(face);

   return resource && resource->desc.levels * resource->desc.layers == 1 ? &resource->child.object
                                                                         : NULL;
}

bool
d3d11_surface_is_dynamic(IDXGISurface *face)
{
   const struct d3d11_resource *resource = find_resource(face);

   return resource && resource->desc.usage == D3D11_USAGE_DYNAMIC;
}

static void
destroy(struct com_object *object)
{
   d3d11_surface_finish(&((struct subresource_surface *)object)->surface);
   free(object);
}

#define FACE offsetof(struct subresource_surface, surface)

static const struct com_class class = {
   "subresource surface",
   (const struct com_interface[]){
      {&IID_IDXGISurface, FACE},
      {&IID_IDXGISurface1, FACE},
      {&IID_IDXGISurface2, FACE},
      {&IID_IDXGIDeviceSubObject, FACE},
      {&IID_IDXGIObject, FACE},
      {0},
   },
   destroy,
};

HRESULT WINAPI
d3d11_CreateSubresourceSurface(void *face, UINT index, void **out)
{
   struct d3d11_resource *resource = com_object_of(face);
   const struct d3d11_resource_desc *desc = &resource->desc;

   d3d11_clear_result(out);
   if (!out || index >= desc->levels * desc->layers ||
       desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
      return LAYER_REJECT(IDXGIResource1_CreateSubresourceSurface_InvalidIndex,
                          DXGI_ERROR_INVALID_CALL, "CreateSubresourceSurface",
                          "ppSurface is null, or subresource %u does not exist or is a volume",
                          index);

   struct subresource_surface *surface = malloc(sizeof(*surface));

   if (!surface)
      return E_OUTOFMEMORY;
   com_init(&surface->object, &class, &resource->child.object);
   d3d11_surface_init(&surface->surface, &surface->object, resource, index);
   *out = &surface->surface;
   return S_OK;
}
