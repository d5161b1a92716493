/* SPDX-License-Identifier: MIT */

#include "runtime/d3d10_11/context.h"

#include <string.h>

#include "runtime/d3d10_11/level.h"
#include "runtime/layer/create.h"

static void WINAPI
GetResource(void *face, void **out)
{
   const struct d3d11_view *view = com_object_of(face);
   struct d3d11_child *resource = &view->resource->child;

   if (com_check_pointer(__func__, out))
      *out = com_give(face == &view->child.d3d10 ? &resource->d3d10 : &resource->d3d11);
}

#define DEFINE_GET_DESC(name, Desc)                                                        \
   static void WINAPI name(void *face, Desc *out) /* NOLINT(bugprone-macro-parentheses) */ \
   {                                                                                       \
      com_copy_out("GetDesc", out, &((struct d3d11_view *)com_object_of(face))->desc,      \
                   sizeof(*out));                                                          \
   }

DEFINE_GET_DESC(shader_resource_GetDesc, D3D11_SHADER_RESOURCE_VIEW_DESC)
DEFINE_GET_DESC(shader_resource_GetDesc1, D3D11_SHADER_RESOURCE_VIEW_DESC1)
DEFINE_GET_DESC(render_target_GetDesc, D3D11_RENDER_TARGET_VIEW_DESC)
DEFINE_GET_DESC(render_target_GetDesc1, D3D11_RENDER_TARGET_VIEW_DESC1)
DEFINE_GET_DESC(unordered_access_GetDesc, D3D11_UNORDERED_ACCESS_VIEW_DESC)
DEFINE_GET_DESC(unordered_access_GetDesc1, D3D11_UNORDERED_ACCESS_VIEW_DESC1)
DEFINE_GET_DESC(d3d10_depth_stencil_GetDesc, D3D10_DEPTH_STENCIL_VIEW_DESC)

static void WINAPI
depth_stencil_GetDesc(void *face, D3D11_DEPTH_STENCIL_VIEW_DESC *out)
{
   const struct d3d11_view *view = com_object_of(face);
   const UINT *words = view->desc.words;

   if (com_check_pointer("GetDesc", out))
      *out = (D3D11_DEPTH_STENCIL_VIEW_DESC){view->desc.format, view->desc.dimension, view->flags,
                                             .Texture2DArray = {words[0], words[1], words[2]}};
}

#define VTABLE(Interface, name, ...) \
   static COM_VTABLE(Interface, name, { \
      D3D11_CHILD_METHODS, \
      .GetResource = GetResource, \
      __VA_ARGS__, \
   })

VTABLE(ID3D11ShaderResourceView1, shader_resource_vtable, .GetDesc = shader_resource_GetDesc,
       .GetDesc1 = shader_resource_GetDesc1);
VTABLE(ID3D11RenderTargetView1, render_target_vtable, .GetDesc = render_target_GetDesc,
       .GetDesc1 = render_target_GetDesc1);
VTABLE(ID3D11DepthStencilView, depth_stencil_vtable, .GetDesc = depth_stencil_GetDesc);
VTABLE(ID3D11UnorderedAccessView1, unordered_access_vtable, .GetDesc = unordered_access_GetDesc,
       .GetDesc1 = unordered_access_GetDesc1);
VTABLE(ID3D10ShaderResourceView1, d3d10_shader_resource_vtable, .GetDesc = shader_resource_GetDesc,
       .GetDesc1 = shader_resource_GetDesc);
VTABLE(ID3D10RenderTargetView, d3d10_render_target_vtable, .GetDesc = render_target_GetDesc);
VTABLE(ID3D10DepthStencilView, d3d10_depth_stencil_vtable, .GetDesc = d3d10_depth_stencil_GetDesc);

static const struct {
   const void *d3d11, *d3d10;
} vtables[] = {
   [D3D11_VIEW_SHADER_RESOURCE] = {&shader_resource_vtable, &d3d10_shader_resource_vtable},
   [D3D11_VIEW_RENDER_TARGET] = {&render_target_vtable, &d3d10_render_target_vtable},
   [D3D11_VIEW_DEPTH_STENCIL] = {&depth_stencil_vtable, &d3d10_depth_stencil_vtable},
   [D3D11_VIEW_UNORDERED_ACCESS] = {&unordered_access_vtable},
};

static void
abandon(struct com_object *object)
{
   struct d3d11_view *view = (struct d3d11_view *)object;

   if (atomic_exchange(&view->is_counted, false))
      view->resource->referenced_views--;
   d3d11_unbind_abandoned(object);
}

static void
destroy(struct com_object *object)
{
   struct d3d11_resource *resource = ((struct d3d11_view *)object)->resource;

   d3d11_child_destroy(object);
   com_drop(&resource->child.object);
}

#define CLASS(name, ...)                                                                       \
   {name,                                                                                      \
    (const struct com_interface[]){__VA_ARGS__, D3D11_ROW(View), D3D11_ROW(DeviceChild), {0}}, \
    destroy, abandon}
#define BOTH(Type) D3D11_ROWS(Type), D3D10_ROW(View), D3D10_ROW(DeviceChild)

static const struct com_class classes[] = {
   [D3D11_VIEW_SHADER_RESOURCE] =
      CLASS("shader resource view", BOTH(ShaderResourceView), D3D11_ROWS(ShaderResourceView1)),
   [D3D11_VIEW_RENDER_TARGET] =
      CLASS("render target view", BOTH(RenderTargetView), D3D11_ROW(RenderTargetView1)),
   [D3D11_VIEW_DEPTH_STENCIL] = CLASS("depth-stencil view", BOTH(DepthStencilView)),
   [D3D11_VIEW_UNORDERED_ACCESS] = CLASS("unordered access view", D3D11_ROW(UnorderedAccessView),
                                         D3D11_ROW(UnorderedAccessView1)),
};

/* The DDI numbers the four dimensions as the API does. */
#define VIEW_ARGS(view)                                                             \
   .hDrvResource = {(view)->resource->child.handle}, .Format = (view)->desc.format, \
   .ResourceDimension = (D3D10DDIRESOURCE_TYPE)(view)->resource->desc.dimension

static void *
create_shader_resource_view(struct weft_device *driver, const struct d3d11_view *view)
{
   const struct d3d11_range *r = &view->range;
   D3DWDDM2_0DDIARG_CREATESHADERRESOURCEVIEW args = {VIEW_ARGS(view)};

   if (d3d11_resource_is_buffer(view->resource)) {
      args.ResourceDimension = D3D11DDIRESOURCE_BUFFEREX;
      args.BufferEx =
         (D3D11DDIARG_BUFFEREX_SHADERRESOURCEVIEW){{r->first_layer}, {r->layers}, view->flags};
   } else if (view->is_cube) {
      args.ResourceDimension = D3D10DDIRESOURCE_TEXTURECUBE;
      args.TexCube = (D3D10_1DDIARG_TEXCUBE_SHADERRESOURCEVIEW){r->first_level, r->levels,
                                                                r->first_layer, r->layers / 6};
   } else if (args.ResourceDimension == D3D10DDIRESOURCE_TEXTURE3D) {
      args.Tex3D = (D3D10DDIARG_TEX3D_SHADERRESOURCEVIEW){r->first_level, r->levels};
   } else {
      args.Tex2D = (D3DWDDM2_0DDIARG_TEX2D_SHADERRESOURCEVIEW){r->first_level, r->first_layer,
                                                               r->levels, r->layers, view->plane};
   }
   return weft_wddm2_create_shader_resource_view(driver, &args).pDrvPrivate;
}

/* Every texture's part of the three output views has the layout of Tex2D. */
static void *
create_in_driver(struct weft_device *driver, const struct d3d11_view *view)
{
   const bool is_buffer = d3d11_resource_is_buffer(view->resource);
   const UINT level = view->range.first_level;
   const UINT first = view->range.first_layer;

   /* Level 9 clears only the first slice, and has no way to draw to the others. */
   const UINT count = d3d11_is_level_9(view->child.device) ? 1 : view->range.layers;

   if (view->kind == D3D11_VIEW_SHADER_RESOURCE)
      return create_shader_resource_view(driver, view);

   if (view->kind == D3D11_VIEW_RENDER_TARGET) {
      D3DWDDM2_0DDIARG_CREATERENDERTARGETVIEW args = {VIEW_ARGS(view),
                                                      .Tex2D = {level, first, count, view->plane}};

      if (is_buffer)
         args.Buffer = (D3D10DDIARG_BUFFER_RENDERTARGETVIEW){{first}, {count}};
      return weft_wddm2_create_render_target_view(driver, &args).pDrvPrivate;
   }

   if (view->kind == D3D11_VIEW_DEPTH_STENCIL) {
      const D3D11DDIARG_CREATEDEPTHSTENCILVIEW args = {VIEW_ARGS(view), .Flags = view->flags,
                                                       .Tex2D = {level, first, count}};

      return weft_d3d11_create_depth_stencil_view(driver, &args).pDrvPrivate;
   }

   D3DWDDM2_0DDIARG_CREATEUNORDEREDACCESSVIEW args = {VIEW_ARGS(view),
                                                      .Tex2D = {level, first, count, view->plane}};

   if (is_buffer)
      args.Buffer = (D3D11DDIARG_BUFFER_UNORDEREDACCESSVIEW){first, count, view->flags};
   return weft_wddm2_create_unordered_access_view(driver, &args).pDrvPrivate;
}

/* What a method was given. The description may be NULL. */
struct request {
   const void *resource, *desc;
   size_t desc_B;
   UINT flags;
   bool names_plane;
};

static HRESULT
create(const struct d3d11_port *port, const char *method, enum d3d11_view_kind kind,
       struct request request, void **out)
{
   struct d3d11_resource *resource = com_object_of(request.resource);
   struct d3d11_view_desc desc = {0};

   d3d11_clear_result(out);
   if (!resource || resource->child.device != port->device) {
      layer_suspect(LAYER_BY_VIEW(kind, INVALIDRESOURCE));
      return com_reject(E_INVALIDARG, method, "the resource is null or another device's");
   }
   if (request.desc)
      memcpy(&desc, request.desc, request.desc_B);

   struct d3d11_view *view = d3d11_child_create(port->device, sizeof(*view), &classes[kind],
                                                vtables[kind].d3d11, vtables[kind].d3d10);

   if (!view)
      return E_OUTOFMEMORY;

   view->kind = kind;
   view->resource = resource;
   view->flags = request.flags;
   view->names_plane = request.desc && request.names_plane;
   view->is_counted = true;
   resource->referenced_views++;
   com_hold(&resource->child.object);

   const char *fault = d3d11_view_describe(view, request.desc ? &desc : NULL);

   if (port->device->layer)
      layer_check_view(view);
   if (fault) {
      com_unref(&view->child.object);
      return com_reject(E_INVALIDARG, method, "%s", fault);
   }
   return d3d11_child_finish(port, method, view, create_in_driver(port->device->driver, view), out);
}

#define DEFINE_CREATE(Method, KIND, Desc, has_plane)                                             \
   static HRESULT WINAPI Method(struct d3d11_port *port, void *resource, const Desc *desc,       \
                                void **out)                                                      \
   {                                                                                             \
      return create(port, __func__, D3D11_VIEW_##KIND,                                           \
                    (struct request){resource, desc, sizeof(*desc), .names_plane = (has_plane)}, \
                    out);                                                                        \
   }

DEFINE_CREATE(CreateShaderResourceView, SHADER_RESOURCE, D3D11_SHADER_RESOURCE_VIEW_DESC, false)
DEFINE_CREATE(CreateShaderResourceView1, SHADER_RESOURCE, D3D11_SHADER_RESOURCE_VIEW_DESC1, true)
DEFINE_CREATE(CreateRenderTargetView, RENDER_TARGET, D3D11_RENDER_TARGET_VIEW_DESC, false)
DEFINE_CREATE(CreateRenderTargetView1, RENDER_TARGET, D3D11_RENDER_TARGET_VIEW_DESC1, true)
DEFINE_CREATE(CreateUnorderedAccessView, UNORDERED_ACCESS, D3D11_UNORDERED_ACCESS_VIEW_DESC, false)
DEFINE_CREATE(CreateUnorderedAccessView1, UNORDERED_ACCESS, D3D11_UNORDERED_ACCESS_VIEW_DESC1, true)

static HRESULT WINAPI
d3d10_CreateDepthStencilView(struct d3d11_port *port, void *resource,
                             const D3D10_DEPTH_STENCIL_VIEW_DESC *desc, void **out)
{
   return create(port, "CreateDepthStencilView", D3D11_VIEW_DEPTH_STENCIL,
                 (struct request){resource, desc, sizeof(*desc)}, out);
}

static HRESULT WINAPI
CreateDepthStencilView(struct d3d11_port *port, void *resource,
                       const D3D11_DEPTH_STENCIL_VIEW_DESC *d, void **out)
{
   if (!d)
      return create(port, __func__, D3D11_VIEW_DEPTH_STENCIL, (struct request){resource}, out);

   const D3D11_TEX2D_ARRAY_DSV *words = &d->Texture2DArray;
   const struct d3d11_view_desc desc = {
      d->Format, d->ViewDimension, {words->MipSlice, words->FirstArraySlice, words->ArraySize}};

   return create(port, __func__, D3D11_VIEW_DEPTH_STENCIL,
                 (struct request){resource, &desc, sizeof(desc), d->Flags}, out);
}

D3D11_BOTH(device, CreateShaderResourceView);
D3D11_BOTH(device, CreateRenderTargetView);
D3D11_ADD(device, CreateDepthStencilView);
D3D11_ADD_AS(d3d10, CreateDepthStencilView, d3d10_CreateDepthStencilView);
D3D11_ADD(device, CreateUnorderedAccessView);
D3D11_ADD_AS(d3d10, CreateShaderResourceView1, CreateShaderResourceView);
D3D11_ADD(device, CreateShaderResourceView1);
D3D11_ADD(device, CreateRenderTargetView1);
D3D11_ADD(device, CreateUnorderedAccessView1);
