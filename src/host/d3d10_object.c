/* SPDX-License-Identifier: MIT */

/* Creating objects as the runtime does: ask for the size, allocate, create, look for an error. */

#include <stdlib.h>

#include "host/allocation.h"
#include "host/d3d10.h"

struct creation {
   struct host_object *object;
   void *private_memory;
   unsigned failures;
};

static bool
begin(struct creation *creation, SIZE_T size_B)
{
   *creation = (struct creation){
      .object = calloc(1, sizeof(struct host_object) + size_B),
      .failures = host_failure_count(),
   };
   if (!creation->object)
      return host_fail(E_OUTOFMEMORY, "out of memory");
   creation->private_memory = creation->object->private_memory;
   return true;
}

/* Returns the private memory, or NULL if the driver reported an error. */
static void *
finish(struct weft_device *base, const struct creation *creation,
       void (*destroy)(struct weft_device *, void *))
{
   struct host_device *device = (struct host_device *)base;
   struct host_object *object = creation->object;

   if (host_failure_count() != creation->failures) {
      if (object)
         allocation_release(&device->kernel, object);
      free(object);
      return NULL;
   }

   object->destroy = destroy;
   pthread_mutex_lock(&device->objects_lock);
   object->older = device->newest;
   if (object->older)
      object->older->newer = object;
   device->newest = object;
   pthread_mutex_unlock(&device->objects_lock);
   return object->private_memory;
}

void
weft_destroy(struct weft_device *base, void *private_memory)
{
   struct host_device *device = (struct host_device *)base;

   if (!private_memory)
      return;

   struct host_object *object = host_object_of(private_memory);

   pthread_mutex_lock(&device->objects_lock);
   if (object->older)
      object->older->newer = object->newer;
   if (object->newer)
      object->newer->older = object->older;
   else
      device->newest = object->older;
   pthread_mutex_unlock(&device->objects_lock);

   object->destroy(base, private_memory);
   free(object);
}

/* The DDI names every call and handle of an object after its type. */
#define DEFINE_DESTROY(Type, TYPE)                                                \
   static void destroy_##Type(struct weft_device *device, void *object)           \
   {                                                                              \
      device->funcs.pfnDestroy##Type(device->handle, (D3D10DDI_H##TYPE){object}); \
   }

#define DEFINE_OBJECT(function, Type, TYPE, DESC)                                             \
   DEFINE_DESTROY(Type, TYPE)                                                                 \
   D3D10DDI_H##TYPE function(struct weft_device *device, const DESC *desc)                    \
   {                                                                                          \
      struct creation creation;                                                               \
      if (begin(&creation, device->funcs.pfnCalcPrivate##Type##Size(device->handle, desc))) { \
         device->funcs.pfnCreate##Type(device->handle, desc,                                  \
                                       (D3D10DDI_H##TYPE){creation.private_memory},           \
                                       (D3D10DDI_HRT##TYPE){creation.object});                \
      }                                                                                       \
      return (D3D10DDI_H##TYPE){finish(device, &creation, destroy_##Type)};                   \
   }

DEFINE_OBJECT(weft_create_shader_resource_view, ShaderResourceView, SHADERRESOURCEVIEW,
              D3D10DDIARG_CREATESHADERRESOURCEVIEW)
DEFINE_OBJECT(weft_create_render_target_view, RenderTargetView, RENDERTARGETVIEW,
              D3D10DDIARG_CREATERENDERTARGETVIEW)
DEFINE_OBJECT(weft_create_depth_stencil_view, DepthStencilView, DEPTHSTENCILVIEW,
              D3D10DDIARG_CREATEDEPTHSTENCILVIEW)
DEFINE_OBJECT(weft_create_element_layout, ElementLayout, ELEMENTLAYOUT,
              D3D10DDIARG_CREATEELEMENTLAYOUT)
DEFINE_OBJECT(weft_create_blend_state, BlendState, BLENDSTATE, D3D10_DDI_BLEND_DESC)
DEFINE_OBJECT(weft_create_depth_stencil_state, DepthStencilState, DEPTHSTENCILSTATE,
              D3D10_DDI_DEPTH_STENCIL_DESC)
DEFINE_OBJECT(weft_create_rasterizer_state, RasterizerState, RASTERIZERSTATE,
              D3D10_DDI_RASTERIZER_DESC)
DEFINE_OBJECT(weft_create_sampler, Sampler, SAMPLER, D3D10_DDI_SAMPLER_DESC)
DEFINE_OBJECT(weft_create_query, Query, QUERY, D3D10DDIARG_CREATEQUERY)
DEFINE_DESTROY(Resource, RESOURCE)
DEFINE_DESTROY(Shader, SHADER)

D3D10DDI_HRESOURCE
weft_create_resource(struct weft_device *device, const D3D10DDIARG_CREATERESOURCE *desc)
{
   struct creation creation;

   if (begin(&creation, device->funcs.pfnCalcPrivateResourceSize(device->handle, desc))) {
      device->funcs.pfnCreateResource(device->handle, desc,
                                      (D3D10DDI_HRESOURCE){creation.private_memory},
                                      (D3D10DDI_HRTRESOURCE){creation.object});
   }

   D3D10DDI_HRESOURCE resource = {finish(device, &creation, destroy_Resource)};

   if (resource.pDrvPrivate) {
      creation.object->shape = (struct host_shape){
         .dimension = desc->ResourceDimension,
         .format = desc->Format,
         .width = desc->pMipInfoList->TexelWidth,
         .height = desc->pMipInfoList->TexelHeight,
         .levels = desc->MipLevels,
      };
   }
   return resource;
}

static D3D10DDI_HRESOURCE
refuse_sharing(HRESULT result, const char *invalid)
{
   host_fail(result, "%s", result == E_INVALIDARG ? invalid : "out of memory or file descriptors");
   return (D3D10DDI_HRESOURCE){0};
}

/* The new runtime handle exists only once the driver has seen the allocation's data. Until then the
 * allocation goes by the address of its description.
 */
static D3D10DDI_HRESOURCE
open_allocation(struct weft_device *device, struct allocation_opened *opened,
                const struct host_shape *shape)
{
   struct host_kernel *kernel = &((struct host_device *)device)->kernel;
   struct creation creation;
   const D3D10DDIARG_OPENRESOURCE desc = {
      .NumAllocations = 1,
      .pOpenAllocationInfo = &opened->info,
      .hKMResource = {opened->info.hAllocation},
      .pPrivateDriverData = opened->resource_data,
      .PrivateDriverDataSize = opened->resource_data_B,
   };

   if (!begin(&creation, device->funcs.pfnCalcPrivateOpenedResourceSize(device->handle, &desc))) {
      allocation_release(kernel, opened);
      return (D3D10DDI_HRESOURCE){0};
   }
   allocation_rename(opened, creation.object);
   creation.object->shape = *shape;
   device->funcs.pfnOpenResource(device->handle, &desc,
                                 (D3D10DDI_HRESOURCE){creation.private_memory},
                                 (D3D10DDI_HRTRESOURCE){creation.object});
   return (D3D10DDI_HRESOURCE){finish(device, &creation, destroy_Resource)};
}

D3D10DDI_HRESOURCE
weft_open_resource(struct weft_device *device, D3D10DDI_HRESOURCE shared)
{
   struct host_kernel *kernel = &((struct host_device *)device)->kernel;
   struct host_object *original = shared.pDrvPrivate ? host_object_of(shared.pDrvPrivate) : NULL;
   struct allocation_opened opened;
   const HRESULT result =
      original ? allocation_open(original, kernel, &opened, &opened) : E_INVALIDARG;

   return FAILED(result) ? refuse_sharing(result, "the resource to open is not shared")
                         : open_allocation(device, &opened, &original->shape);
}

int
weft_export_resource(struct weft_device *device, D3D10DDI_HRESOURCE shared)
{
   struct host_object *object = shared.pDrvPrivate ? host_object_of(shared.pDrvPrivate) : NULL;
   int fd = -1;
   const HRESULT result =
      object ? allocation_export(object, &object->shape, sizeof(object->shape), &fd) : E_INVALIDARG;

   if (FAILED(result))
      refuse_sharing(result, "the resource to export is not shared");
   return fd;
}

D3D10DDI_HRESOURCE
weft_import_resource(struct weft_device *device, int fd)
{
   struct host_kernel *kernel = &((struct host_device *)device)->kernel;
   struct allocation_opened opened;
   struct host_shape shape;
   const HRESULT result = allocation_import(fd, &shape, sizeof(shape), kernel, &opened, &opened);

   return FAILED(result)
             ? refuse_sharing(result, "the descriptor is not a resource that Weft " WEFT_VERSION
                                      " exported")
             : open_allocation(device, &opened, &shape);
}

static const D3D10DDIARG_STAGE_IO_SIGNATURES no_signatures;

D3D10DDI_HSHADER
weft_create_shader(struct weft_device *device, const UINT *tokens,
                   const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   const PFND3D10DDI_CREATEVERTEXSHADER create_stage[] = {
      funcs->pfnCreatePixelShader,
      funcs->pfnCreateVertexShader,
      funcs->pfnCreateGeometryShader,
   };
   UINT stage = tokens[0] >> 16;
   struct creation creation;

   if (stage >= sizeof(create_stage) / sizeof(*create_stage)) {
      host_fail(E_INVALIDARG, "version token 0x%08x is not that of a Direct3D 10 shader",
                tokens[0]);
      return (D3D10DDI_HSHADER){0};
   }
   if (!signatures)
      signatures = &no_signatures;
   if (begin(&creation, funcs->pfnCalcPrivateShaderSize(device->handle, tokens, signatures))) {
      create_stage[stage](device->handle, tokens, (D3D10DDI_HSHADER){creation.private_memory},
                          (D3D10DDI_HRTSHADER){creation.object}, signatures);
   }
   return (D3D10DDI_HSHADER){finish(device, &creation, destroy_Shader)};
}

D3D10DDI_HSHADER
weft_create_stream_output_shader(struct weft_device *device,
                                 const D3D10DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc,
                                 const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   const D3D10DDI_DEVICEFUNCS *funcs = &device->funcs;
   struct creation creation;

   if (!signatures)
      signatures = &no_signatures;
   if (begin(&creation, funcs->pfnCalcPrivateGeometryShaderWithStreamOutput(device->handle, desc,
                                                                            signatures))) {
      funcs->pfnCreateGeometryShaderWithStreamOutput(
         device->handle, desc, (D3D10DDI_HSHADER){creation.private_memory},
         (D3D10DDI_HRTSHADER){creation.object}, signatures);
   }
   return (D3D10DDI_HSHADER){finish(device, &creation, destroy_Shader)};
}
