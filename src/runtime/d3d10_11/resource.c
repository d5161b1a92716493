/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/resource.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/swap.h"
#include "runtime/d3d10_11/tiles.h"
#include "runtime/layer/create.h"

#define DIMENSION(name) D3D11_RESOURCE_DIMENSION_##name
#define MISC(name)      D3D11_RESOURCE_MISC_##name

static const struct d3d11_resource_desc *
desc_of(const void *face)
{
   return &((const struct d3d11_resource *)com_object_of(face))->desc;
}

void WINAPI
d3d11_resource_GetType(void *face, D3D11_RESOURCE_DIMENSION *dimension)
{
   if (com_check_pointer("GetType", dimension))
      *dimension = desc_of(face)->dimension;
}

void WINAPI
d3d11_resource_SetEvictionPriority(void *face, UINT priority)
{
   ((struct d3d11_resource *)com_object_of(face))->eviction_priority = priority;
}

UINT WINAPI
d3d11_resource_GetEvictionPriority(void *face)
{
   return ((const struct d3d11_resource *)com_object_of(face))->eviction_priority;
}

static void WINAPI
buffer_GetDesc(ID3D11Buffer *face, D3D11_BUFFER_DESC *out)
{
   const struct d3d11_resource_desc *d = desc_of(face);

   if (com_check_pointer("GetDesc", out))
      *out =
         (D3D11_BUFFER_DESC){d->width, d->usage, d->bind, d->cpu_access, d->misc, d->structure_B};
}

static void WINAPI
texture_1d_GetDesc(ID3D11Texture1D *face, D3D11_TEXTURE1D_DESC *out)
{
   const struct d3d11_resource_desc *d = desc_of(face);

   if (com_check_pointer("GetDesc", out))
      *out = (D3D11_TEXTURE1D_DESC){d->width, d->levels, d->layers,     d->format,
                                    d->usage, d->bind,   d->cpu_access, d->misc};
}

static void WINAPI
texture_2d_GetDesc(void *face, D3D11_TEXTURE2D_DESC *out)
{
   const struct d3d11_resource_desc *d = desc_of(face);

   if (com_check_pointer("GetDesc", out))
      *out = (D3D11_TEXTURE2D_DESC){d->width,   d->height, d->levels, d->layers,     d->format,
                                    d->samples, d->usage,  d->bind,   d->cpu_access, d->misc};
}

static void WINAPI
texture_3d_GetDesc(void *face, D3D11_TEXTURE3D_DESC *out)
{
   const struct d3d11_resource_desc *d = desc_of(face);

   if (com_check_pointer("GetDesc", out))
      *out = (D3D11_TEXTURE3D_DESC){d->width, d->height, d->depth,      d->levels, d->format,
                                    d->usage, d->bind,   d->cpu_access, d->misc};
}

static void WINAPI
texture_2d_GetDesc1(void *face, D3D11_TEXTURE2D_DESC1 *out)
{
   texture_2d_GetDesc(face, (D3D11_TEXTURE2D_DESC *)out);
   if (out)
      out->TextureLayout = desc_of(face)->layout;
}

static void WINAPI
texture_3d_GetDesc1(void *face, D3D11_TEXTURE3D_DESC1 *out)
{
   texture_3d_GetDesc(face, (D3D11_TEXTURE3D_DESC *)out);
   if (out)
      out->TextureLayout = desc_of(face)->layout;
}

static bool
suits_d3d10(const struct com_object *object)
{
   const UINT misc = ((const struct d3d11_resource *)object)->desc.misc;

   return !(misc & (MISC(BUFFER_STRUCTURED) | MISC(RESOURCE_CLAMP)));
}

static bool
is_surface(const struct com_object *object)
{
   const struct d3d11_resource_desc *desc = &((const struct d3d11_resource *)object)->desc;

   return desc->levels == 1 && desc->layers == 1 && desc->dimension != DIMENSION(TEXTURE3D);
}

static bool
has_keyed_mutex(const struct com_object *object)
{
   return ((const struct d3d11_resource *)object)->desc.misc & MISC(SHARED_KEYEDMUTEX);
}

static void
destroy(struct com_object *object)
{
   struct d3d11_resource *resource = (struct d3d11_resource *)object;

   d3d11_surface_finish(&resource->surface);
   free(resource->mappings);
   d3d11_share_leave(resource);
   com_drop((struct com_object *)resource->pool);
   d3d11_child_destroy(object);
}

#define ROW(name, face, test) {&IID_##name, offsetof(struct d3d11_resource, face), test}

#define CLASS(name, Type, Newest)                          \
   {name,                                                  \
    (const struct com_interface[]){                        \
       D3D11_ROW(Type),                                    \
       D3D11_ROW(Newest),                                  \
       D3D11_ROW(Resource),                                \
       D3D11_ROW(DeviceChild),                             \
       ROW(ID3D10##Type, child.d3d10, suits_d3d10),        \
       ROW(ID3D10Resource, child.d3d10, suits_d3d10),      \
       ROW(ID3D10DeviceChild, child.d3d10, suits_d3d10),   \
       ROW(IDXGIObject, dxgi, NULL),                       \
       ROW(IDXGIDeviceSubObject, dxgi, NULL),              \
       ROW(IDXGIResource, dxgi, NULL),                     \
       ROW(IDXGIResource1, dxgi, NULL),                    \
       ROW(IDXGISurface, surface, is_surface),             \
       ROW(IDXGISurface1, surface, is_surface),            \
       ROW(IDXGISurface2, surface, is_surface),            \
       ROW(IDXGIKeyedMutex, keyed_mutex, has_keyed_mutex), \
       {0},                                                \
    },                                                     \
    destroy}

static COM_VTABLE(ID3D11Buffer, buffer_vtable, {
   D3D11_RESOURCE_METHODS,
   .GetDesc = buffer_GetDesc,
});

static COM_VTABLE(ID3D11Texture1D, texture_1d_vtable, {
   D3D11_RESOURCE_METHODS,
   .GetDesc = texture_1d_GetDesc,
});

static COM_VTABLE(ID3D11Texture2D1, texture_2d_vtable, {
   D3D11_RESOURCE_METHODS,
   .GetDesc = texture_2d_GetDesc,
   .GetDesc1 = texture_2d_GetDesc1,
});

static COM_VTABLE(ID3D11Texture3D1, texture_3d_vtable, {
   D3D11_RESOURCE_METHODS,
   .GetDesc = texture_3d_GetDesc,
   .GetDesc1 = texture_3d_GetDesc1,
});

#define KIND(name, Type, Newest, vtable) {"Create" #Type, &(vtable), CLASS(name, Type, Newest)}

static const struct kind {
   const char *method;
   const void *vtable;
   struct com_class class;
} kinds[] = {
   [DIMENSION(BUFFER)] = KIND("buffer", Buffer, Buffer, buffer_vtable),
   [DIMENSION(TEXTURE1D)] = KIND("1D texture", Texture1D, Texture1D, texture_1d_vtable),
   [DIMENSION(TEXTURE2D)] = KIND("2D texture", Texture2D, Texture2D1, texture_2d_vtable),
   [DIMENSION(TEXTURE3D)] = KIND("3D texture", Texture3D, Texture3D1, texture_3d_vtable),
};

struct d3d11_resource *
d3d11_resource_allocate(struct d3d11_device *device, const struct d3d11_resource_desc *desc)
{
   const struct kind *kind = &kinds[desc->dimension];
   struct d3d11_resource *resource =
      d3d11_child_create(device, sizeof(*resource), &kind->class, kind->vtable,
                         d3d10_resource_vtables[desc->dimension]);

   if (resource) {
      com_face_init(&resource->dxgi, &resource->child.object, &d3d11_dxgi_resource_vtable);
      d3d11_surface_init(&resource->surface, &resource->child.object, resource, 0);
      com_face_init(&resource->keyed_mutex, &resource->child.object, &d3d11_keyed_mutex_vtable);
      resource->desc = *desc;
      resource->eviction_priority = DXGI_RESOURCE_PRIORITY_NORMAL;
   }
   return resource;
}

static UINT
round_up(UINT size, UINT unit)
{
   return (size + unit - 1) / unit * unit;
}

static void *
create_in_driver(const struct d3d11_resource *resource, const D3D11_SUBRESOURCE_DATA *data)
{
   const struct d3d11_resource_desc *desc = &resource->desc;
   const struct format_block block = d3d11_format_block(desc->format);
   const UINT same_flags = MISC(GENERATE_MIPS) | MISC(DRAWINDIRECT_ARGS) | MISC(RESOURCE_CLAMP) |
                           MISC(BUFFER_ALLOW_RAW_VIEWS) | MISC(BUFFER_STRUCTURED);
   D3D10DDI_MIPINFO levels[D3D11_REQ_MIP_LEVELS];

   for (UINT i = 0; i < desc->levels; i++) {
      const UINT width = i ? d3d11_minify(desc->width, i) : desc->width;
      const UINT height = i ? d3d11_minify(desc->height, i) : desc->height;
      const UINT depth = i ? d3d11_minify(desc->depth, i) : desc->depth;

      levels[i] = (D3D10DDI_MIPINFO){
         width, height, depth, round_up(width, block.width), round_up(height, block.height), depth};
   }

   const D3DWDDM2_0DDIARG_CREATERESOURCE args = {
      .pMipInfoList = levels,
      .pInitialDataUP = (const D3D10_DDIARG_SUBRESOURCE_UP *)data,
      .ResourceDimension = desc->misc & MISC(TEXTURECUBE) ? D3D10DDIRESOURCE_TEXTURECUBE
                                                          : (D3D10DDIRESOURCE_TYPE)desc->dimension,
      .Usage = desc->usage,
      .BindFlags =
         (desc->bind & ~D3D11_BIND_UNORDERED_ACCESS) |
         (desc->bind & D3D11_BIND_UNORDERED_ACCESS ? D3D11_DDI_BIND_UNORDERED_ACCESS : 0) |
         (resource->back_buffer_usage ? D3D10_DDI_BIND_PRESENT : 0),
      .MapFlags = desc->cpu_access / D3D11_CPU_ACCESS_WRITE,
      .MiscFlags = (desc->misc & same_flags) |
                   (desc->misc & MISC(TILED) ? D3DWDDM1_3DDI_RESOURCE_MISC_TILED : 0) |
                   (desc->misc & MISC(TILE_POOL) ? D3DWDDM1_3DDI_RESOURCE_MISC_TILE_POOL : 0) |
                   (resource->back_buffer_usage & D3D11_USAGE_DISCARDS
                       ? D3D10_DDI_RESOURCE_MISC_DISCARD_ON_PRESENT
                       : 0) |
                   (desc->misc & D3D11_SHARING_FLAGS ? D3D10_DDI_RESOURCE_MISC_SHARED : 0),
      .Format = desc->format,
      .SampleDesc = desc->samples,
      .MipLevels = desc->levels,
      .ArraySize = desc->layers,
      .ByteStride = desc->structure_B,
      .TextureLayout = desc->layout == D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE
                          ? D3DWDDM2_0DDI_TL_64KB_TILE_STANDARD_SWIZZLE
                          : (D3DWDDM2_0DDI_TEXTURE_LAYOUT)desc->layout,
   };

   return weft_wddm2_create_resource(resource->child.device->driver, &args).pDrvPrivate;
}

HRESULT
d3d11_resource_create(struct d3d11_device *device, const struct d3d11_resource_desc *given,
                      const D3D11_SUBRESOURCE_DATA *data, DXGI_USAGE back_buffer_usage,
                      struct d3d11_resource **out)
{
   const char *method = kinds[given->dimension].method;
   struct d3d11_resource_desc desc = *given;
   const char *fault = d3d11_resource_desc_check(device, &desc, data);

   *out = NULL;

   /* A driver whose process has died supports nothing. */
   if (fault && device->removed_reason)
      return DXGI_ERROR_DEVICE_REMOVED;
   if (fault)
      return com_reject(E_INVALIDARG, method, "%s", fault);

   struct d3d11_resource *resource = d3d11_resource_allocate(device, &desc);
   HRESULT result = S_OK;

   if (!resource)
      return E_OUTOFMEMORY;

   resource->back_buffer_usage = back_buffer_usage;
   resource->child.handle = create_in_driver(resource, data);
   if (!resource->child.handle)
      result = d3d11_driver_failed(method);
   else if (desc.misc & D3D11_SHARING_FLAGS)
      result = d3d11_share_create(resource);
   else if (desc.misc & MISC(TILED))
      device->funcs->pfnGetMipPacking(device->driver->handle,
                                      (D3D10DDI_HRESOURCE){resource->child.handle}, &(UINT){0},
                                      &resource->packed_tiles);

   if (FAILED(result))
      com_unref(&resource->child.object);
   else
      *out = resource;
   return result;
}

static HRESULT
create(const struct d3d11_port *port, D3D11_RESOURCE_DIMENSION dimension,
       const struct d3d11_resource_desc *desc, const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   struct d3d11_resource *resource;

   d3d11_clear_result(out);
   if (port->device->layer)
      layer_check_resource(port->device, dimension, desc, data);
   if (!desc)
      return com_reject(E_INVALIDARG, kinds[dimension].method, "the description is null");

   const HRESULT result = d3d11_resource_create(port->device, desc, data, 0, &resource);

   if (SUCCEEDED(result) && port->device->layer)
      layer_check_new_resource(resource, data);
   return FAILED(result) ? result : d3d11_child_return(port, resource, out);
}

/* Two arguments of create(), from the extent, the format and the samples. */
#define DESC(kind, d, ...)                                                                    \
   DIMENSION(kind),                                                                           \
      ((d) ? &(struct d3d11_resource_desc){DIMENSION(kind), __VA_ARGS__, .usage = (d)->Usage, \
                                           .bind = (d)->BindFlags,                            \
                                           .cpu_access = (d)->CPUAccessFlags,                 \
                                           .misc = (d)->MiscFlags}                            \
           : NULL)

static HRESULT WINAPI
CreateBuffer(struct d3d11_port *port, const D3D11_BUFFER_DESC *d,
             const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   return create(port,
                 DESC(BUFFER, d, d->ByteWidth, 1, 1, 1, 1, DXGI_FORMAT_UNKNOWN, {1},
                      .structure_B = d->StructureByteStride),
                 data, out);
}

static HRESULT WINAPI
CreateTexture1D(struct d3d11_port *port, const D3D11_TEXTURE1D_DESC *d,
                const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   return create(port,
                 DESC(TEXTURE1D, d, d->Width, 1, 1, d->MipLevels, d->ArraySize, d->Format, {1}),
                 data, out);
}

static HRESULT WINAPI
CreateTexture2D1(struct d3d11_port *port, const D3D11_TEXTURE2D_DESC1 *d,
                 const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   return create(port,
                 DESC(TEXTURE2D, d, d->Width, d->Height, 1, d->MipLevels, d->ArraySize, d->Format,
                      d->SampleDesc, .layout = d->TextureLayout),
                 data, out);
}

static HRESULT WINAPI
CreateTexture3D1(struct d3d11_port *port, const D3D11_TEXTURE3D_DESC1 *d,
                 const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   return create(port,
                 DESC(TEXTURE3D, d, d->Width, d->Height, d->Depth, d->MipLevels, 1, d->Format, {1},
                      .layout = d->TextureLayout),
                 data, out);
}

static HRESULT WINAPI
CreateTexture2D(struct d3d11_port *port, const D3D11_TEXTURE2D_DESC *d,
                const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   D3D11_TEXTURE2D_DESC1 full = {0};

   return CreateTexture2D1(port, d ? memcpy(&full, d, sizeof(*d)) : NULL, data, out);
}

static HRESULT WINAPI
CreateTexture3D(struct d3d11_port *port, const D3D11_TEXTURE3D_DESC *d,
                const D3D11_SUBRESOURCE_DATA *data, void **out)
{
   D3D11_TEXTURE3D_DESC1 full = {0};

   return CreateTexture3D1(port, d ? memcpy(&full, d, sizeof(*d)) : NULL, data, out);
}

D3D11_ADD(device, CreateBuffer);
D3D11_ADD(device, CreateTexture1D);
D3D11_ADD(device, CreateTexture2D);
D3D11_ADD(device, CreateTexture3D);
D3D11_ADD(device, CreateTexture2D1);
D3D11_ADD(device, CreateTexture3D1);
