/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/d3d10_11/device.h"

#include "format/format_image.h"
#include "runtime/desktop/dc.h"

/* What the four kinds of description say. A buffer's width is in bytes. */
struct d3d11_resource_desc {
   D3D11_RESOURCE_DIMENSION dimension;
   UINT width, height, depth, levels, layers;
   DXGI_FORMAT format;
   DXGI_SAMPLE_DESC samples;
   D3D11_USAGE usage;
   UINT bind, cpu_access, misc;
   UINT structure_B;
   D3D11_TEXTURE_LAYOUT layout;
};

/* The start of the description of a 2D texture with one subresource. */
#define D3D11_SURFACE(d)                                                              \
   D3D11_RESOURCE_DIMENSION_TEXTURE2D, (d)->Width, (d)->Height, 1, 1, 1, (d)->Format, \
      (d)->SampleDesc

#define D3D11_SHARING_FLAGS (D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX)

/* A default texture's subresource, while it is mapped. */
struct d3d11_mapping {
   D3D11_MAP type; /* 0 if it is not */
   D3D10DDI_MAPPED_SUBRESOURCE memory;
};

/* One subresource as DXGI sees it. The face is the resource's own, or another object's. */
struct d3d11_surface {
   struct com_face face;
   struct d3d11_resource *resource;
   UINT index;

   /* Between GetDC and ReleaseDC, GDI draws into a mapped copy, which is held. */
   struct d3d11_resource *dc_copy;
   struct desktop_dc dc;
};

struct d3d11_resource {
   struct d3d11_child child;
   struct com_face dxgi, keyed_mutex;
   struct d3d11_surface surface;
   struct d3d11_resource_desc desc;
   UINT eviction_priority;
   FLOAT min_lod;
   bool is_streaming;             /* dynamic, and mapped by the immediate context */
   DXGI_USAGE back_buffer_usage;  /* 0 unless it is a swap chain's */
   _Atomic UINT referenced_views; /* those that the program has not released */
   struct share *share;           /* if it has one of D3D11_SHARING_FLAGS */

   /* One for each subresource, from the first Map of a default texture. */
   struct d3d11_mapping *mappings;

   /* Of a tiled one. */
   struct d3d11_resource *pool; /* held; may be NULL */
   UINT packed_tiles;           /* of each layer */
};

/* Completes the description, and checks what the driver does not. Returns the fault, or NULL. */
const char *d3d11_resource_desc_check(const struct d3d11_device *device,
                                      struct d3d11_resource_desc *desc,
                                      const D3D11_SUBRESOURCE_DATA *data);

/* The resource has one reference. */
HRESULT d3d11_resource_create(struct d3d11_device *device, const struct d3d11_resource_desc *desc,
                              const D3D11_SUBRESOURCE_DATA *data, DXGI_USAGE back_buffer_usage,
                              struct d3d11_resource **out);

/* The same with no storage yet, or NULL. */
struct d3d11_resource *d3d11_resource_allocate(struct d3d11_device *device,
                                               const struct d3d11_resource_desc *desc);

static inline UINT
d3d11_minify(UINT size, UINT level)
{
   return size >> level ? size >> level : 1;
}

static inline bool
d3d11_resource_is_buffer(const struct d3d11_resource *resource)
{
   return resource->desc.dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

static inline bool
d3d11_resource_is_power_of_two(const struct d3d11_resource_desc *desc)
{
   return !(desc->width & (desc->width - 1)) && !(desc->height & (desc->height - 1)) &&
          !(desc->depth & (desc->depth - 1));
}

/* From feature level 10_1, such a format can be copied to and from integers of its size. */
static inline bool
d3d11_resource_is_compressed(const struct d3d11_resource *resource)
{
   return format_get(FORMAT_DXGI, resource->desc.format)->block.height > 1 ||
          resource->desc.format == DXGI_FORMAT_R9G9B9E5_SHAREDEXP;
}

static inline bool
d3d11_box_is_empty(const D3D11_BOX *box)
{
   return box && (box->left >= box->right || box->top >= box->bottom || box->front >= box->back);
}

/*
 * Measures a box, or all of a subresource for NULL, as rows with no pitches yet. Fails unless it
 * lies within the resource, on whole blocks.
 */
bool d3d11_resource_image(const struct d3d11_resource *resource, UINT subresource,
                          const D3D11_BOX *box, struct format_image *image);

void WINAPI d3d11_resource_GetType(void *face, D3D11_RESOURCE_DIMENSION *dimension);
void WINAPI d3d11_resource_SetEvictionPriority(void *face, UINT priority);
UINT WINAPI d3d11_resource_GetEvictionPriority(void *face);

#define D3D11_RESOURCE_METHODS                                   \
   D3D11_CHILD_METHODS, .GetType = d3d11_resource_GetType,       \
      .SetEvictionPriority = d3d11_resource_SetEvictionPriority, \
      .GetEvictionPriority = d3d11_resource_GetEvictionPriority

/* By D3D11_RESOURCE_DIMENSION. */
extern const void *const d3d10_resource_vtables[];

extern const struct IDXGIResource1_methods d3d11_dxgi_resource_vtable;
extern const struct IDXGIKeyedMutex_methods d3d11_keyed_mutex_vtable;

void d3d11_surface_init(struct d3d11_surface *surface, struct com_object *object,
                        struct d3d11_resource *resource, UINT index);
void d3d11_surface_finish(struct d3d11_surface *surface);
HRESULT WINAPI d3d11_CreateSubresourceSurface(void *face, UINT index, void **out);

HRESULT WINAPI d3d11_subobject_GetParent(void *face, REFIID iid, void **parent);
HRESULT WINAPI d3d11_subobject_GetDevice(void *face, REFIID iid, void **device);

#define D3D11_SUBOBJECT_METHODS                                                           \
   COM_UNKNOWN_METHODS, COM_PRIVATE_DATA_METHODS, .GetParent = d3d11_subobject_GetParent, \
      .GetDevice = d3d11_subobject_GetDevice

/* What the resources that are one shared resource on several devices have in common. */
HRESULT d3d11_share_create(struct d3d11_resource *resource);
void d3d11_share_leave(struct d3d11_resource *resource);
bool d3d11_share_is_acquired(const struct d3d11_resource *resource);
