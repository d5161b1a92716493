/* SPDX-License-Identifier: MIT */

/* Creating objects as the runtime does: ask for the size, allocate, create, look for an error. */

#include <stdlib.h>
#include <string.h>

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

/* A device has the entries of one version only. */
static bool
check_entry(bool present, const char *function)
{
   return present || host_fail(E_INVALIDARG, "%s is not for this version of device", function);
}

#define DEFINE_CREATE(function, table, prefix, Type, TYPE, DESC)                        \
   prefix##_H##TYPE function(struct weft_device *device, const DESC *desc)              \
   {                                                                                    \
      struct creation creation;                                                         \
      if (!check_entry((table).pfnCreate##Type, #function))                             \
         return (prefix##_H##TYPE){0};                                                  \
      if (begin(&creation, (table).pfnCalcPrivate##Type##Size(device->handle, desc))) { \
         (table).pfnCreate##Type(device->handle, desc,                                  \
                                 (prefix##_H##TYPE){creation.private_memory},           \
                                 (prefix##_HRT##TYPE){creation.object});                \
      }                                                                                 \
      return (prefix##_H##TYPE){finish(device, &creation, destroy_##Type)};             \
   }

#define DEFINE_OBJECT(function, Type, TYPE, DESC) \
   DEFINE_DESTROY(Type, TYPE)                     \
   DEFINE_CREATE(function, device->funcs, D3D10DDI, Type, TYPE, DESC)

#define D3D11_FUNCS(device) (((struct host_device *)(device))->d3d11_funcs)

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

static void
destroy_UnorderedAccessView(struct weft_device *device, void *object)
{
   D3D11_FUNCS(device).pfnDestroyUnorderedAccessView(device->handle,
                                                     (D3D11DDI_HUNORDEREDACCESSVIEW){object});
}

DEFINE_CREATE(weft_d3d11_create_shader_resource_view, D3D11_FUNCS(device), D3D10DDI,
              ShaderResourceView, SHADERRESOURCEVIEW, D3D11DDIARG_CREATESHADERRESOURCEVIEW)
DEFINE_CREATE(weft_d3d11_create_depth_stencil_view, D3D11_FUNCS(device), D3D10DDI, DepthStencilView,
              DEPTHSTENCILVIEW, D3D11DDIARG_CREATEDEPTHSTENCILVIEW)
DEFINE_CREATE(weft_d3d11_create_blend_state, D3D11_FUNCS(device), D3D10DDI, BlendState, BLENDSTATE,
              D3D11_1_DDI_BLEND_DESC)
DEFINE_CREATE(weft_d3d11_create_rasterizer_state, D3D11_FUNCS(device), D3D10DDI, RasterizerState,
              RASTERIZERSTATE, D3D11_1_DDI_RASTERIZER_DESC)
DEFINE_CREATE(weft_d3d11_create_unordered_access_view, D3D11_FUNCS(device), D3D11DDI,
              UnorderedAccessView, UNORDEREDACCESSVIEW, D3D11DDIARG_CREATEUNORDEREDACCESSVIEW)

/* clang-format off */
static DEFINE_CREATE(create_d3d10_resource, device->funcs, D3D10DDI, Resource, RESOURCE,
                     D3D10DDIARG_CREATERESOURCE)
static DEFINE_CREATE(create_d3d11_resource, D3D11_FUNCS(device), D3D10DDI, Resource, RESOURCE,
                     D3D11DDIARG_CREATERESOURCE)

static D3D10DDI_HRESOURCE
note_shape(D3D10DDI_HRESOURCE resource, const D3D11DDIARG_CREATERESOURCE *desc)
{
   if (resource.pDrvPrivate) {
      host_object_of(resource.pDrvPrivate)->shape = (struct host_shape){
         .dimension = desc->ResourceDimension,
         .format = desc->Format,
         .width = desc->pMipInfoList->TexelWidth,
         .height = desc->pMipInfoList->TexelHeight,
         .levels = desc->MipLevels,
      };
   }
   return resource;
}
/* clang-format on */

D3D10DDI_HRESOURCE
weft_d3d11_create_resource(struct weft_device *device, const D3D11DDIARG_CREATERESOURCE *desc)
{
   return note_shape(create_d3d11_resource(device, desc), desc);
}

D3D10DDI_HRESOURCE
weft_create_resource(struct weft_device *device, const D3D10DDIARG_CREATERESOURCE *desc)
{
   D3D11DDIARG_CREATERESOURCE extended = {0};

   if (desc)
      memcpy(&extended, desc, sizeof(*desc));
   return weft_d3d11_funcs(device) ? weft_d3d11_create_resource(device, &extended)
                                   : note_shape(create_d3d10_resource(device, desc), &extended);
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

/* The upper half of a shader's first token. */
enum {
   PIXEL,
   VERTEX,
   GEOMETRY,
   HULL,
   DOMAIN,
   COMPUTE
};

static D3D10DDI_HSHADER
create_d3d11_shader(struct weft_device *device, const UINT *tokens)
{
   static const D3D11_1DDIARG_STAGE_IO_SIGNATURES plain;
   static const D3D11_1DDIARG_TESSELLATION_IO_SIGNATURES patch;
   const D3DWDDM1_3DDI_DEVICEFUNCS *funcs = &D3D11_FUNCS(device);
   const UINT stage = tokens[0] >> 16;
   const bool tessellates = stage == HULL || stage == DOMAIN;
   struct creation creation;

   if (begin(&creation,
             tessellates
                ? funcs->pfnCalcPrivateTessellationShaderSize(device->handle, tokens, &patch)
                : funcs->pfnCalcPrivateShaderSize(device->handle, tokens, &plain))) {
      const D3D10DDI_HSHADER shader = {creation.private_memory};
      const D3D10DDI_HRTSHADER runtime = {creation.object};

      if (stage == COMPUTE)
         funcs->pfnCreateComputeShader(device->handle, tokens, shader, runtime);
      else if (stage == HULL)
         funcs->pfnCreateHullShader(device->handle, tokens, shader, runtime, &patch);
      else if (stage == DOMAIN)
         funcs->pfnCreateDomainShader(device->handle, tokens, shader, runtime, &patch);
      else if (stage == GEOMETRY)
         funcs->pfnCreateGeometryShader(device->handle, tokens, shader, runtime, &plain);
      else if (stage == VERTEX)
         funcs->pfnCreateVertexShader(device->handle, tokens, shader, runtime, &plain);
      else
         funcs->pfnCreatePixelShader(device->handle, tokens, shader, runtime, &plain);
   }
   return (D3D10DDI_HSHADER){finish(device, &creation, destroy_Shader)};
}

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

   if (weft_d3d11_funcs(device))
      return create_d3d11_shader(device, tokens);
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

   if (!check_entry(funcs->pfnCreateGeometryShaderWithStreamOutput, __func__))
      return (D3D10DDI_HSHADER){0};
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

D3D10DDI_HSHADER
weft_d3d11_create_stream_output_shader(struct weft_device *device,
                                       const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *desc)
{
   static const D3D11_1DDIARG_STAGE_IO_SIGNATURES signatures;
   const D3DWDDM1_3DDI_DEVICEFUNCS *funcs = &D3D11_FUNCS(device);
   struct creation creation;

   if (!check_entry(funcs->pfnCreateGeometryShaderWithStreamOutput, __func__))
      return (D3D10DDI_HSHADER){0};
   if (begin(&creation, funcs->pfnCalcPrivateGeometryShaderWithStreamOutput(device->handle, desc,
                                                                            &signatures))) {
      funcs->pfnCreateGeometryShaderWithStreamOutput(
         device->handle, desc, (D3D10DDI_HSHADER){creation.private_memory},
         (D3D10DDI_HRTSHADER){creation.object}, &signatures);
   }
   return (D3D10DDI_HSHADER){finish(device, &creation, destroy_Shader)};
}
