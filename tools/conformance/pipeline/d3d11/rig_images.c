/* SPDX-License-Identifier: MIT */

/* Creating resources and views, and reading them back. A failure shows in weft_last_result(). */

#include <string.h>

#include "reference/format/tiles.h"
#include "rig.h"

static bool
is_buffer(const struct image *image)
{
   return image->shape >= IMAGE_TYPED_BUFFER;
}

static D3D10DDIRESOURCE_TYPE
dimension_of(const struct image *image)
{
   return is_buffer(image)           ? D3D10DDIRESOURCE_BUFFER
          : image->shape == IMAGE_1D ? D3D10DDIRESOURCE_TEXTURE1D
          : image->shape == IMAGE_2D ? D3D10DDIRESOURCE_TEXTURE2D
                                     : D3D10DDIRESOURCE_TEXTURE3D;
}

/* A depth format's typeless one comes just before it, or two for D16, and its views after it. */
static DXGI_FORMAT
resource_format(const struct image *image)
{
   uint32_t code = image->surface.format->code;

   if (image->use == IMAGE_DEPTH)
      return code - (code == DXGI_FORMAT_D16_UNORM ? 2 : 1);
   return is_buffer(image) ? DXGI_FORMAT_UNKNOWN : code;
}

static UINT
bind_flags_of(const struct image *image)
{
   static const UINT flags[] = {
      [IMAGE_TARGET] = D3D10_DDI_BIND_RENDER_TARGET,
      [IMAGE_DEPTH] = D3D10_DDI_BIND_DEPTH_STENCIL,
      [IMAGE_STREAM] = D3D10_DDI_BIND_STREAM_OUTPUT | D3D10_DDI_BIND_VERTEX_BUFFER,
      [IMAGE_UNORDERED] = D3D11_DDI_BIND_UNORDERED_ACCESS,
      [IMAGE_RESOURCE] = D3D10_DDI_BIND_SHADER_RESOURCE,
   };
   UINT multisampled = D3D10_DDI_BIND_SHADER_RESOURCE |
                       (image->use == IMAGE_RESOURCE ? D3D10_DDI_BIND_RENDER_TARGET : 0);
   return flags[image->use] | (image->surface.samples > 1 ? multisampled : 0);
}

/* The elements of a buffer that lie before its view. */
static UINT
first_element(const struct image *image)
{
   if (image->surface.tiles)
      return image->surface.tiles->origin / (image->stride_B ? image->stride_B / 4 : 1);
   return image->inset && is_buffer(image) ? 4 : 0;
}

static UINT
first_byte(const struct image *image)
{
   return first_element(image) *
          (image->stride_B ? image->stride_B : image->surface.format->block_B);
}

static UINT
subresource_of(const struct image *image, unsigned layer)
{
   return is_buffer(image) || image->shape == IMAGE_3D ? 0 : image->inset ? 2 * layer + 3 : layer;
}

static void
upload(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource)
{
   const struct reference_surface *surface = &image->surface;
   UINT row_B = surface->width * surface->format->block_B, slice_B = row_B * surface->height;
   const D3D10_DDI_BOX box = {first_byte(image), 0, 0, first_byte(image) + row_B, 1, 1};

   for (unsigned layer = 0; layer < (image->shape == IMAGE_3D ? 1 : surface->layers); layer++)
      rig->funcs->pfnResourceUpdateSubresourceUP(
         rig->handle, resource, subresource_of(image, layer), is_buffer(image) ? &box : NULL,
         image->texels + layer * slice_B, row_B, slice_B, 0);
}

static D3D10DDI_HRESOURCE
create_resource(struct rig *rig, const struct image *image, bool staging, UINT quality)
{
   const struct reference_surface *surface = &image->surface;
   UINT width = is_buffer(image) ? first_byte(image) + surface->width * surface->format->block_B
                                 : surface->width;
   UINT height = surface->height, depth = image->shape == IMAGE_3D ? surface->layers : 1;
   const D3D10DDI_MIPINFO levels[] = {{2 * width, 2 * height, 1, 2 * width, 2 * height, 1},
                                      {width, height, depth, width, height, depth}};
   bool inset = image->inset && !is_buffer(image);

   D3D11DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &levels[!inset],
      .ResourceDimension = dimension_of(image),
      .Format = resource_format(image),
      .SampleDesc = {surface->samples, surface->samples > 1 ? quality : 0},
      .MipLevels = 1 + inset,
      .ArraySize = surface->layers / depth + inset,
   };
   if (staging) {
      desc.Usage = D3D10_DDI_USAGE_STAGING;
      desc.MapFlags = D3D10_DDI_CPU_ACCESS_READ;
   } else {

      desc.BindFlags = bind_flags_of(image);
      desc.ByteStride = image->stride_B;
      if (image->shape >= IMAGE_RAW && image->use != IMAGE_STREAM)
         desc.MiscFlags = image->stride_B ? D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED
                                          : D3D11_DDI_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;
      desc.MiscFlags |= surface->tiles ? D3DWDDM1_3DDI_RESOURCE_MISC_TILED : 0;
   }
   return (D3D10DDI_HRESOURCE){
      rig_keep(rig, weft_d3d11_create_resource(rig->device, &desc).pDrvPrivate)};
}

D3D10DDI_HRESOURCE
rig_create_buffer(struct rig *rig, UINT bind_flags, UINT misc_flags,
                  struct reference_buffer contents)
{
   const D3D10DDI_MIPINFO level = {contents.size_B, 1, 1, contents.size_B, 1, 1};
   const D3D11DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = &level,
      .pInitialDataUP = &(D3D10_DDIARG_SUBRESOURCE_UP){contents.data},
      .ResourceDimension = D3D10DDIRESOURCE_BUFFER,
      .BindFlags = bind_flags,
      .MiscFlags = misc_flags,
      .SampleDesc.Count = 1,
      .MipLevels = 1,
      .ArraySize = 1,
   };
   return (D3D10DDI_HRESOURCE){
      contents.data ? rig_keep(rig, weft_d3d11_create_resource(rig->device, &desc).pDrvPrivate)
                    : NULL};
}

static DXGI_FORMAT
view_format(const struct image *image)
{
   return image->shape == IMAGE_RAW          ? DXGI_FORMAT_R32_TYPELESS
          : image->shape == IMAGE_STRUCTURED ? DXGI_FORMAT_UNKNOWN
                                             : image->surface.format->code;
}

static UINT
element_count(const struct image *image)
{
   return image->surface.width / (image->stride_B ? image->stride_B / 4 : 1);
}

/* The views of 1D, 2D and 3D textures have the same three members, but for a resource's. */
static void *
create_target_view(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource)
{
   const D3D10DDIARG_CREATERENDERTARGETVIEW desc = {
      resource, view_format(image), dimension_of(image),
      .Tex2D = {image->inset, image->inset, image->surface.layers}};
   D3D10DDI_HRENDERTARGETVIEW view = weft_create_render_target_view(rig->device, &desc);
   FLOAT colour[4];

   memcpy(colour, image->clear, sizeof(colour));
   if (view.pDrvPrivate && !image->texels)
      rig->funcs->pfnClearRenderTargetView(rig->handle, view, colour);
   return rig_keep(rig, view.pDrvPrivate);
}

static void *
create_depth_view(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource)
{
   D3D11DDIARG_CREATEDEPTHSTENCILVIEW desc = {
      resource, view_format(image), dimension_of(image),
      .Tex2D = {image->inset, image->inset, image->surface.layers}};
   D3D10DDI_HDEPTHSTENCILVIEW view = weft_d3d11_create_depth_stencil_view(rig->device, &desc);

   if (view.pDrvPrivate)
      rig->funcs->pfnClearDepthStencilView(rig->handle, view, D3D10_DDI_CLEAR_FLAG_MASK,
                                           image->clear[0], image->clear[1]);
   rig_keep(rig, view.pDrvPrivate);

   desc.Flags = (image->read_only_depth ? D3D11_DDI_CREATE_DSV_READ_ONLY_DEPTH : 0) |
                (image->read_only_stencil ? D3D11_DDI_CREATE_DSV_READ_ONLY_STENCIL : 0);
   return rig_keep(rig, weft_d3d11_create_depth_stencil_view(rig->device, &desc).pDrvPrivate);
}

static void *
create_unordered_view(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource)
{
   D3D11DDIARG_CREATEUNORDEREDACCESSVIEW desc = {
      resource, view_format(image), dimension_of(image),
      .Tex2D = {image->inset, image->inset, image->surface.layers}};
   UINT flags = image->shape == IMAGE_RAW          ? D3D11_DDI_BUFFER_UAV_FLAG_RAW
                : image->counting == IMAGE_APPEND  ? D3D11_DDI_BUFFER_UAV_FLAG_APPEND
                : image->counting == IMAGE_COUNTER ? D3D11_DDI_BUFFER_UAV_FLAG_COUNTER
                                                   : 0;
   if (is_buffer(image))
      desc.Buffer = (D3D11DDIARG_BUFFER_UNORDEREDACCESSVIEW){first_element(image),
                                                             element_count(image), flags};

   D3D11DDI_HUNORDEREDACCESSVIEW view = weft_d3d11_create_unordered_access_view(rig->device, &desc);
   if (view.pDrvPrivate && !image->texels)
      rig->funcs->pfnClearUnorderedAccessViewFloat(rig->handle, view, image->clear);
   return rig_keep(rig, view.pDrvPrivate);
}

static void *
create_resource_view(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource,
                     DXGI_FORMAT format)
{
   D3D11DDIARG_CREATESHADERRESOURCEVIEW desc = {resource, format, D3D10DDIRESOURCE_TEXTURE2D,
                                                .Tex2D = {0, 0, 1, image->surface.layers}};
   if (is_buffer(image)) {
      desc.ResourceDimension = D3D11DDIRESOURCE_BUFFEREX;
      desc.BufferEx =
         (D3D11DDIARG_BUFFEREX_SHADERRESOURCEVIEW){.FirstElement = first_element(image),
                                                   .NumElements = element_count(image),
                                                   .Flags = image->shape == IMAGE_RAW};
   }
   return rig_keep(rig, weft_d3d11_create_shader_resource_view(rig->device, &desc).pDrvPrivate);
}

struct rig_image
rig_create_image(struct rig *rig, const struct scene *scene, const struct image *image)
{
   UINT quality = scene->centre_pattern ? D3D10_1_DDIARG_CENTER_MULTISAMPLE_PATTERN
                  : scene->model > 40   ? D3D10_1_DDIARG_STANDARD_MULTISAMPLE_PATTERN
                                        : 0;
   struct rig_image made = {create_resource(rig, image, false, quality)};
   if (!made.resource.pDrvPrivate)
      return made;

   if (image->surface.tiles) {
      struct rig_pool pool = rig_create_pool(rig, made.resource);

      rig_map_level(rig, &pool, image->surface.tiles, image->shape == IMAGE_3D, 0, 1);
   }
   if (image->texels)
      upload(rig, image, made.resource);
   if (image->use == IMAGE_TARGET || (image->use == IMAGE_RESOURCE && !image->texels))
      made.view = create_target_view(rig, image, made.resource);
   if (image->use == IMAGE_DEPTH)
      made.view = create_depth_view(rig, image, made.resource);
   if (image->use == IMAGE_UNORDERED)
      made.view = create_unordered_view(rig, image, made.resource);
   if (image->use == IMAGE_RESOURCE)
      made.view = create_resource_view(rig, image, made.resource, view_format(image));
   if (image->use == IMAGE_STREAM)
      made.view = made.resource.pDrvPrivate;
   return made;
}

void *
rig_create_texture(struct rig *rig, const struct reference_texture *texture)
{
   const bool is_volume = texture->kind == REFERENCE_3D, is_tiled = texture->images->tiles;
   D3D10DDI_MIPINFO levels[8];

   for (unsigned i = 0; i < texture->level_count; i++) {
      UINT width = texture->width >> i, height = texture->height >> i;
      UINT depth = is_volume ? texture->depth >> i : 1;
      levels[i] = (D3D10DDI_MIPINFO){width, height, depth, width, height, depth};
   }

   const D3D11DDIARG_CREATERESOURCE desc = {
      .pMipInfoList = levels,
      .ResourceDimension = is_volume                         ? D3D10DDIRESOURCE_TEXTURE3D
                           : texture->kind == REFERENCE_CUBE ? D3D10DDIRESOURCE_TEXTURECUBE
                                                             : D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = D3D10_DDI_BIND_SHADER_RESOURCE,
      .MiscFlags = is_tiled ? D3DWDDM1_3DDI_RESOURCE_MISC_TILED : 0,
      .Format = texture->format->code,
      .SampleDesc.Count = 1,
      .MipLevels = texture->level_count,
      .ArraySize = texture->layer_count,
   };
   D3D11DDIARG_CREATESHADERRESOURCEVIEW view = {
      {rig_keep(rig, weft_d3d11_create_resource(rig->device, &desc).pDrvPrivate)},
      desc.Format,
      desc.ResourceDimension,
      .Tex2D = {0, 0, desc.MipLevels, desc.ArraySize}};
   if (!view.hDrvResource.pDrvPrivate)
      return NULL;

   if (is_tiled) {
      struct rig_pool pool = rig_create_pool(rig, view.hDrvResource);

      for (unsigned i = 0; i < desc.MipLevels; i++)
         rig_map_level(rig, &pool, texture->images[i].tiles, is_volume, i, desc.MipLevels);
   }
   for (unsigned i = 0; i < desc.MipLevels * desc.ArraySize; i++) {
      const struct reference_image *image = &texture->images[i];

      rig->funcs->pfnResourceUpdateSubresourceUP(rig->handle, view.hDrvResource, i, NULL,
                                                 image->data, image->row_pitch_B,
                                                 image->slice_pitch_B, 0);
   }

   /* Both start with their first level and their count of levels. */
   if (desc.ResourceDimension != D3D10DDIRESOURCE_TEXTURE2D)
      view.TexCube = (D3D10_1DDIARG_TEXCUBE_SHADERRESOURCEVIEW){0, desc.MipLevels, 0, 1};
   return rig_keep(rig, weft_d3d11_create_shader_resource_view(rig->device, &view).pDrvPrivate);
}

static void
read_staging(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE staging, uint8_t *bytes)
{
   const struct reference_surface *surface = &image->surface;
   size_t row_B = (size_t)surface->width * surface->format->block_B;

   for (unsigned layer = 0; layer < surface->layers && weft_last_result() == S_OK; layer++) {
      unsigned subresource = subresource_of(image, layer),
               slice = image->shape == IMAGE_3D ? layer : 0;
      D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};

      rig->funcs->pfnStagingResourceMap(rig->handle, staging, subresource, D3D10_DDI_MAP_READ, 0,
                                        &mapped);
      for (unsigned y = 0; y < surface->height && mapped.pData; y++, bytes += row_B)
         memcpy(bytes,
                (const uint8_t *)mapped.pData + first_byte(image) + slice * mapped.DepthPitch +
                   y * mapped.RowPitch,
                row_B);
      if (mapped.pData)
         rig->funcs->pfnStagingResourceUnmap(rig->handle, staging, subresource);
   }
}

static void
read_plain(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource, void *bytes)
{
   D3D10DDI_HRESOURCE staging = create_resource(rig, image, true, 0);

   if (weft_last_result() == S_OK)
      rig->funcs->pfnResourceCopy(rig->handle, staging, resource);
   read_staging(rig, image, staging, bytes);
}

/* Samples lie side by side in a row, and layers below each other. Stencil comes from t1. */
static void
bind_reader(struct rig *rig, unsigned kind)
{
   static const char *const types[] = {"float,float,float,float", "uint,uint,uint,uint",
                                       "sint,sint,sint,sint"};
   char text[1024];

   snprintf(
      text, sizeof(text),
      "ps_4_1\ndcl_constantbuffer cb0[1], immediateIndexed\n"
      "dcl_resource_texture2dmsarray(0) (%s) t0\n"
      "dcl_resource_texture2dmsarray(0) (uint,uint,uint,uint) t1\n"
      "dcl_input_ps_siv linear noperspective v0.xy, position\ndcl_output o0.xyzw\n"
      "dcl_temps 3\nftou r0.xy, v0.xyxx\nudiv r1.x, r1.w, r0.x, cb0[0].x\n"
      "udiv r1.z, r1.y, r0.y, cb0[0].y\nldms r0.xyzw, r1.xyzz, t0.xyzw, r1.w\n"
      "ldms r2.xyzw, r1.xyzz, t1.xyzw, r1.w\nmovc o0.xyzw, cb0[0].zwzz, r2.xyzw, r0.xyzw\nret\n",
      types[kind]);
   if (!rig->reader_vertex.pDrvPrivate)
      rig->reader_vertex = weft_create_shader_from_text(
         rig->device, "vs_4_0\ndcl_input_sgv v0.x, vertex_id\ndcl_output_siv o0.xyzw, position\n"
                      "dcl_temps 1\nieq r0.xyzw, v0.xxxx, l(1, 2, 3, 3)\n"
                      "movc o0.xyzw, r0.xyzw, l(3.0, 3.0, 0, 0), l(-1.0, -1.0, 0, 1.0)\nret\n");
   if (!rig->reader_pixel[kind].pDrvPrivate)
      rig->reader_pixel[kind] = weft_create_shader_from_text(rig->device, text);

   rig->funcs->pfnVsSetShader(rig->handle, rig->reader_vertex);
   rig->funcs->pfnPsSetShader(rig->handle, rig->reader_pixel[kind]);
}

static void
read_samples(struct rig *rig, const struct image *image, D3D10DDI_HRESOURCE resource, void *bytes)
{
   const struct reference_surface *surface = &image->surface;
   const struct image wide = {
      {FORMAT_UINT4, surface->width * surface->samples, surface->height * surface->layers, 1, 1}};
   const D3D10_DDI_VIEWPORT viewport = {0, 0, wide.surface.width, wide.surface.height, 0, 1};
   bool is_depth = image->use == IMAGE_DEPTH,
        has_stencil = is_depth && surface->format->channels[1].bits;
   const uint32_t constants[] = {surface->samples, surface->height, 0, has_stencil};

   D3D10DDI_HRESOURCE target = create_resource(rig, &wide, false, 0);
   D3D10DDI_HRESOURCE buffer = rig_create_buffer(rig, D3D10_DDI_BIND_CONSTANT_BUFFER, 0,
                                                 (struct reference_buffer){constants, 16});
   D3D10DDI_HRENDERTARGETVIEW view = {create_target_view(rig, &wide, target)};
   const D3D10DDI_HSHADERRESOURCEVIEW sources[] = {
      {create_resource_view(rig, image, resource, surface->format->code + is_depth)},
      {has_stencil ? create_resource_view(rig, image, resource, surface->format->code + 2) : NULL},
   };
   if (weft_last_result() != S_OK)
      return;

   enum reference_type type = surface->format->channels[0].type;
   bind_reader(rig, type == REFERENCE_UINT ? 1 : type == REFERENCE_SINT ? 2 : 0);
   rig->funcs->pfnSetRenderTargets(rig->handle, &view, 1, 7, (D3D10DDI_HDEPTHSTENCILVIEW){0}, NULL,
                                   NULL, 1, 0, 1, 0);
   rig->funcs->pfnSetViewports(rig->handle, 1, 0, &viewport);
   rig->funcs->pfnPsSetShaderResources(rig->handle, 0, 2, sources);
   rig->funcs->pfnPsSetConstantBuffers(rig->handle, 0, 1, &buffer, NULL, NULL);
   rig->funcs->pfnDraw(rig->handle, 3, 0);
   rig->funcs->pfnPsSetShaderResources(rig->handle, 0, 2, (D3D10DDI_HSHADERRESOURCEVIEW[2]){0});
   read_plain(rig, &wide, target, bytes);
}

void
rig_read_image(struct rig *rig, const struct image *image, struct rig_image made, void *bytes)
{
   (image->surface.samples > 1 ? read_samples : read_plain)(rig, image, made.resource, bytes);
}

void
rig_read_resolved(struct rig *rig, const struct image *image, struct rig_image made, void *bytes)
{
   struct image single = *image;

   single.surface.samples = 1;
   single.surface.tiles = NULL;
   D3D10DDI_HRESOURCE resolved = create_resource(rig, &single, false, 0);
   for (unsigned layer = 0; layer < image->surface.layers && resolved.pDrvPrivate; layer++)
      rig->funcs->pfnResourceResolveSubresource(rig->handle, resolved, layer, made.resource, layer,
                                                image->surface.format->code);
   read_plain(rig, &single, resolved, bytes);
}

uint32_t
rig_read_counter(struct rig *rig, struct rig_image made)
{
   const struct image word = {{format_of(REFERENCE_RAW), 1, 1, 1, 1}, .shape = IMAGE_RAW};
   D3D10DDI_HRESOURCE staging = create_resource(rig, &word, true, 0);
   uint32_t count = 0;

   if (staging.pDrvPrivate)
      rig->funcs->pfnCopyStructureCount(rig->handle, staging, 0,
                                        (D3D11DDI_HUNORDEREDACCESSVIEW){made.view});
   read_staging(rig, &word, staging, (uint8_t *)&count);
   return count;
}
