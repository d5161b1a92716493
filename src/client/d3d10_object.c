/* SPDX-License-Identifier: MIT */

/* Creating objects as the runtime does: ask for the size, allocate, create, look for an error. */

#include <stdlib.h>
#include <string.h>

#include "client/d3d10.h"
#include "kernel/allocation.h"

bool
client_creation_begin(struct client_creation *creation, SIZE_T size_B)
{
   *creation = (struct client_creation){
      .object = calloc(1, sizeof(struct client_object) + size_B),
      .failures = last_error_count(),
   };
   if (!creation->object)
      return last_error_set(E_OUTOFMEMORY, "out of memory");
   creation->private_memory = creation->object->private_memory;
   return true;
}

void *
client_creation_finish(struct weft_device *base, const struct client_creation *creation,
                       void (*destroy)(struct weft_device *, void *))
{
   struct client_device *device = (struct client_device *)base;
   struct client_object *object = creation->object;

   if (last_error_count() != creation->failures) {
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
   struct client_device *device = (struct client_device *)base;

   if (!private_memory)
      return;

   struct client_object *object = client_object_of(private_memory);

   pthread_mutex_lock(&device->objects_lock);
   if (object->older)
      object->older->newer = object->newer;
   if (object->newer)
      object->newer->older = object->older;
   else
      device->newest = object->older;
   pthread_mutex_unlock(&device->objects_lock);

   object->destroy(base, private_memory);

   /* The driver may still hold its memory, and a later object may get its address. */
   allocation_rename(object, NULL);
   free(object);
}

/* The DDI names every call and handle of an object after its type. */
#define DEFINE_DESTROY(Type, TYPE)                                                \
   static void destroy_##Type(struct weft_device *device, void *object)           \
   {                                                                              \
      device->funcs.pfnDestroy##Type(device->handle, (D3D10DDI_H##TYPE){object}); \
   }

bool
client_check_entry(bool present, const char *function)
{
   return present || last_error_set(E_INVALIDARG, "%s is not for this version of device", function);
}

#define DEFINE_CREATE(function, table, prefix, Type, TYPE, DESC)                             \
   prefix##_H##TYPE function(struct weft_device *device, const DESC *desc)                   \
   {                                                                                         \
      struct client_creation creation;                                                       \
      if (!client_check_entry((table).pfnCreate##Type, #function))                           \
         return (prefix##_H##TYPE){0};                                                       \
      if (client_creation_begin(&creation,                                                   \
                                (table).pfnCalcPrivate##Type##Size(device->handle, desc))) { \
         (table).pfnCreate##Type(device->handle, desc,                                       \
                                 (prefix##_H##TYPE){creation.private_memory},                \
                                 (prefix##_HRT##TYPE){creation.object});                     \
      }                                                                                      \
      return (prefix##_H##TYPE){client_creation_finish(device, &creation, destroy_##Type)};  \
   }

#define DEFINE_OBJECT(function, Type, TYPE, DESC) \
   DEFINE_DESTROY(Type, TYPE)                     \
   DEFINE_CREATE(function, device->funcs, D3D10DDI, Type, TYPE, DESC)

/* WDDM 2.0 adds a member to the description, and the earlier function serves its devices too. */
#define DEFINE_EXTENDED(function, later, table, prefix, Type, TYPE, DESC, LATER, member)       \
   DEFINE_CREATE(later, HOST_WDDM2_FUNCS(device), prefix, Type, TYPE, LATER)                   \
   static DEFINE_CREATE(function##_directly, table, prefix, Type, TYPE, DESC) prefix##_H##TYPE \
   function(struct weft_device *device, const DESC *desc)                                      \
   {                                                                                           \
      LATER extended = {0};                                                                    \
      if (weft_wddm2_funcs(device))                                                            \
         return later(device, desc ? memcpy(&extended, desc, offsetof(LATER, member)) : NULL); \
      if (!client_check_entry((table).pfnCreate##Type, #function))                             \
         return (prefix##_H##TYPE){0};                                                         \
      return function##_directly(device, desc);                                                \
   }

DEFINE_OBJECT(weft_create_shader_resource_view, ShaderResourceView, SHADERRESOURCEVIEW,
              D3D10DDIARG_CREATESHADERRESOURCEVIEW)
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
DEFINE_DESTROY(RenderTargetView, RENDERTARGETVIEW)
DEFINE_DESTROY(Query, QUERY)
DEFINE_DESTROY(Resource, RESOURCE)

static void
destroy_UnorderedAccessView(struct weft_device *device, void *object)
{
   HOST_D3D11_FUNCS(device).pfnDestroyUnorderedAccessView(device->handle,
                                                          (D3D11DDI_HUNORDEREDACCESSVIEW){object});
}

DEFINE_CREATE(weft_d3d11_create_depth_stencil_view, HOST_D3D11_FUNCS(device), D3D10DDI,
              DepthStencilView, DEPTHSTENCILVIEW, D3D11DDIARG_CREATEDEPTHSTENCILVIEW)
DEFINE_CREATE(weft_d3d11_create_blend_state, HOST_D3D11_FUNCS(device), D3D10DDI, BlendState,
              BLENDSTATE, D3D11_1_DDI_BLEND_DESC)
DEFINE_EXTENDED(weft_d3d11_create_shader_resource_view, weft_wddm2_create_shader_resource_view,
                HOST_D3D11_FUNCS(device), D3D10DDI, ShaderResourceView, SHADERRESOURCEVIEW,
                D3D11DDIARG_CREATESHADERRESOURCEVIEW, D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW,
                Tex2D.PlaneSlice)
DEFINE_EXTENDED(weft_create_render_target_view, weft_wddm2_create_render_target_view, device->funcs,
                D3D10DDI, RenderTargetView, RENDERTARGETVIEW, D3D10DDIARG_CREATERENDERTARGETVIEW,
                D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW, Tex2D.PlaneSlice)
DEFINE_EXTENDED(weft_d3d11_create_unordered_access_view, weft_wddm2_create_unordered_access_view,
                HOST_D3D11_FUNCS(device), D3D11DDI, UnorderedAccessView, UNORDEREDACCESSVIEW,
                D3D11DDIARG_CREATEUNORDEREDACCESSVIEW, D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW,
                Tex2D.PlaneSlice)
DEFINE_EXTENDED(weft_d3d11_create_rasterizer_state, weft_wddm2_create_rasterizer_state,
                HOST_D3D11_FUNCS(device), D3D10DDI, RasterizerState, RASTERIZERSTATE,
                D3D11_1_DDI_RASTERIZER_DESC, D3DWDDM2_0DDI_RASTERIZER_DESC,
                ConservativeRasterizationMode)
DEFINE_EXTENDED(weft_create_query, weft_wddm2_create_query, device->funcs, D3D10DDI, Query, QUERY,
                D3D10DDIARG_CREATEQUERY, D3DWDDM2_0DDIARG_CREATEQUERY, ContextType)

/* clang-format off */
static DEFINE_CREATE(create_d3d10_resource, device->funcs, D3D10DDI, Resource, RESOURCE,
                     D3D10DDIARG_CREATERESOURCE)
static DEFINE_CREATE(create_d3d11_resource, HOST_D3D11_FUNCS(device), D3D10DDI, Resource, RESOURCE,
                     D3D11DDIARG_CREATERESOURCE)
static DEFINE_CREATE(create_wddm2_resource, HOST_WDDM2_FUNCS(device), D3D10DDI, Resource, RESOURCE,
                     D3DWDDM2_0DDIARG_CREATERESOURCE)

static D3D10DDI_HRESOURCE
note_shape(D3D10DDI_HRESOURCE resource, const D3DWDDM2_0DDIARG_CREATERESOURCE *desc)
{
   if (resource.pDrvPrivate) {
      client_object_of(resource.pDrvPrivate)->shape = (struct client_shape){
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
weft_wddm2_create_resource(struct weft_device *device, const D3DWDDM2_0DDIARG_CREATERESOURCE *desc)
{
   return note_shape(create_wddm2_resource(device, desc), desc);
}

D3D10DDI_HRESOURCE
weft_d3d11_create_resource(struct weft_device *device, const D3D11DDIARG_CREATERESOURCE *desc)
{
   D3DWDDM2_0DDIARG_CREATERESOURCE extended = {0};

   if (desc)
      memcpy(&extended, desc, sizeof(*desc));
   return weft_wddm2_funcs(device) ? weft_wddm2_create_resource(device, &extended)
                                   : note_shape(create_d3d11_resource(device, desc), &extended);
}

D3D10DDI_HRESOURCE
weft_create_resource(struct weft_device *device, const D3D10DDIARG_CREATERESOURCE *desc)
{
   union {
      D3DWDDM2_0DDIARG_CREATERESOURCE wddm2;
      D3D11DDIARG_CREATERESOURCE d3d11;
   } extended = {0};

   if (desc)
      memcpy(&extended, desc, sizeof(*desc));
   return weft_d3d11_funcs(device)
             ? weft_d3d11_create_resource(device, &extended.d3d11)
             : note_shape(create_d3d10_resource(device, desc), &extended.wddm2);
}
