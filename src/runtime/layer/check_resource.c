/* SPDX-License-Identifier: MIT */

/*
 * Creating resources and views. The runtime and the driver decide what is rejected, and say why.
 * This tells which of Microsoft's identifiers that comes under.
 */

#include "runtime/layer/check.h"

#define BIND(name) D3D11_BIND_##name
#define MISC(name) D3D11_RESOURCE_MISC_##name

#define ALL_BINDS  0x6ffu
#define ALL_MISC   0xffbf7u
#define ALL_ACCESS (D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE)
#define BUFFER_BINDS \
   (BIND(VERTEX_BUFFER) | BIND(INDEX_BUFFER) | BIND(CONSTANT_BUFFER) | BIND(STREAM_OUTPUT))
#define OUTPUT_BINDS \
   (BIND(RENDER_TARGET) | BIND(DEPTH_STENCIL) | BIND(UNORDERED_ACCESS) | BIND(STREAM_OUTPUT))

#define FOR_TEXTURE(dimension, of_buffer, name)                          \
   ((const enum layer_id[]){                                             \
      of_buffer, ID(CREATETEXTURE1D_##name), ID(CREATETEXTURE2D_##name), \
      ID(CREATETEXTURE3D_##name)})[(dimension) - D3D11_RESOURCE_DIMENSION_BUFFER]
#define FOR_ANY(dimension, name) FOR_TEXTURE(dimension, ID(CREATEBUFFER_##name), name)

/* These expect the description in d. */
#define FAULT(name)         FOR_ANY(d->dimension, name)
#define TEXTURE_FAULT(name) FOR_TEXTURE(d->dimension, ID(UNKNOWN), name)

static enum layer_id
classify_buffer(const struct d3d11_resource_desc *d)
{
   const bool holds_constants = d->bind & BIND(CONSTANT_BUFFER);

   if (holds_constants && d->bind != BIND(CONSTANT_BUFFER))
      return ID(CREATEBUFFER_INVALIDCONSTANTBUFFERBINDINGS);
   if (!d->width || (holds_constants && d->width % 16))
      return ID(CREATEBUFFER_INVALIDDIMENSIONS);
   if (d->misc & MISC(BUFFER_STRUCTURED) &&
       (!d->structure_B || d->structure_B % 4 || d->width % d->structure_B ||
        d->structure_B > D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES))
      return ID(CREATEBUFFER_INVALIDSTRUCTURESTRIDE);
   return d->bind & BIND(DEPTH_STENCIL) ? ID(CREATEBUFFER_INVALIDBINDFLAGS) : ID(UNKNOWN);
}

static bool
suits_format(struct d3d11_device *device, const struct d3d11_resource_desc *d)
{
   const struct format *format = format_get(FORMAT_DXGI, d->format);
   const UINT support = layer_format(device, d->format).support;
   const UINT needed =
      (D3D11_FORMAT_SUPPORT_TEXTURE1D << (d->dimension - D3D11_RESOURCE_DIMENSION_TEXTURE1D)) |
      (format->traits & (FORMAT_TYPELESS | FORMAT_VIDEO)
          ? 0
          : (d->bind & BIND(RENDER_TARGET) ? D3D11_FORMAT_SUPPORT_RENDER_TARGET : 0) |
               (d->bind & BIND(DEPTH_STENCIL) ? D3D11_FORMAT_SUPPORT_DEPTH_STENCIL : 0) |
               (d->bind & BIND(UNORDERED_ACCESS) ? D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW
                                                 : 0));

   return (support & needed) == needed &&
          !(d->bind & BIND(SHADER_RESOURCE) && format->traits & FORMAT_DEPTH);
}

static bool
has_valid_size(const struct d3d11_device *device, const struct d3d11_resource_desc *d)
{
   const struct d3d11_limits *limits = d3d11_limits(device);
   const UINT side =
      d->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? limits->volume_side : limits->side;
   const struct format_block block = d3d11_format_block(d->format);

   return d->width - 1 < side && d->height - 1 < side && d->depth - 1 < side &&
          d->layers - 1 < limits->layers && d->width % block.width == 0 &&
          d->height % block.height == 0 && (d->usage != D3D11_USAGE_DYNAMIC || d->layers == 1) &&
          (!(d->misc & MISC(TEXTURECUBE)) || (d->width == d->height && d->layers % 6 == 0));
}

static enum layer_id
classify_texture(struct d3d11_device *device, const struct d3d11_resource_desc *d)
{
   const UINT sizes = d->width | d->height | d->depth;
   const bool has_one_level = d->levels == 1 || sizes == 1;

   if (d->format && !format_get(FORMAT_DXGI, d->format)->name)
      return TEXTURE_FAULT(UNRECOGNIZEDFORMAT);
   if (d->bind & BUFFER_BINDS ||
       (d->bind & BIND(DEPTH_STENCIL) && d->bind & OUTPUT_BINDS & ~BIND(DEPTH_STENCIL)))
      return FAULT(INVALIDBINDFLAGS);
   if (!suits_format(device, d))
      return TEXTURE_FAULT(UNSUPPORTEDFORMAT);
   if (!has_valid_size(device, d))
      return FAULT(INVALIDDIMENSIONS);
   if (d->levels > 32u - __builtin_clz(sizes) ||
       (!has_one_level && (d->usage == D3D11_USAGE_DYNAMIC || d->samples.Count > 1)))
      return TEXTURE_FAULT(INVALIDMIPLEVELS);
   if ((d->samples.Count != 1 || d->samples.Quality) &&
       (d->samples.Quality >= d3d11_format_quality_levels(device, d->format, d->samples.Count) ||
        d->cpu_access || d->bind & BIND(UNORDERED_ACCESS)))
      return ID(CREATETEXTURE2D_INVALIDSAMPLES);
   return ID(UNKNOWN);
}

static bool
has_valid_access(const struct d3d11_resource_desc *d)
{
   switch (d->usage) {
   case D3D11_USAGE_DYNAMIC:
      return d->cpu_access == D3D11_CPU_ACCESS_WRITE;
   case D3D11_USAGE_STAGING:
      return d->cpu_access;
   case D3D11_USAGE_DEFAULT:
      return !d->cpu_access || !(d->bind & (BUFFER_BINDS | BIND(DEPTH_STENCIL)));
   default:
      return !d->cpu_access;
   }
}

/* The description's sizes are known to be valid. */
static bool
has_valid_data(const struct d3d11_resource_desc *d, const D3D11_SUBRESOURCE_DATA *data)
{
   if (!data)
      return d->usage != D3D11_USAGE_IMMUTABLE;

   const UINT levels = d->levels ? d->levels : 32u - __builtin_clz(d->width | d->height | d->depth);

   for (UINT i = 0; i < levels * d->layers; i++) {
      if (!data[i].pSysMem)
         return false;
   }
   return d->samples.Count == 1;
}

static enum layer_id
classify(struct d3d11_device *device, const struct d3d11_resource_desc *d,
         const D3D11_SUBRESOURCE_DATA *data)
{
   if ((UINT)d->usage > D3D11_USAGE_STAGING)
      return FAULT(UNRECOGNIZEDUSAGE);
   if (d->bind & ~ALL_BINDS)
      return FAULT(UNRECOGNIZEDBINDFLAGS);

   const enum layer_id id = d->dimension == D3D11_RESOURCE_DIMENSION_BUFFER
                               ? classify_buffer(d)
                               : classify_texture(device, d);

   if (id)
      return id;
   if (!has_valid_access(d))
      return FAULT(INVALIDCPUACCESSFLAGS);
   if (d->usage == D3D11_USAGE_STAGING
          ? d->bind
          : d->usage != D3D11_USAGE_DEFAULT && (!d->bind || d->bind & OUTPUT_BINDS))
      return FAULT(INVALIDBINDFLAGS);
   if (!has_valid_data(d, data))
      return FAULT(INVALIDINITIALDATA);
   return d->misc ? FAULT(INVALIDMISCFLAGS) : FAULT(INVALIDARG_RETURN);
}

void
layer_check_resource(struct d3d11_device *device, D3D11_RESOURCE_DIMENSION dimension,
                     const struct d3d11_resource_desc *d, const D3D11_SUBRESOURCE_DATA *data)
{
   if (!CHECK_ID(d, FOR_ANY(dimension, NULLDESC), NULL, "the description must not be null"))
      return;
   CHECK_ID(!(d->cpu_access & ~ALL_ACCESS), FAULT(UNRECOGNIZEDCPUACCESSFLAGS), NULL,
            "CPUAccessFlags is 0x%x, and only D3D11_CPU_ACCESS_READ and WRITE exist",
            d->cpu_access);
   CHECK_ID(!(d->misc & ~ALL_MISC), FAULT(UNRECOGNIZEDMISCFLAGS), NULL,
            "MiscFlags has 0x%x, which is not a D3D11_RESOURCE_MISC_FLAG", d->misc & ~ALL_MISC);
   layer_suspect_object(classify(device, d, data), NULL);
   layer_current()->desc = d;
}

void
layer_check_new_resource(const struct d3d11_resource *resource, const D3D11_SUBRESOURCE_DATA *data)
{
   const struct d3d11_resource_desc *d = &resource->desc;
   struct format_image image;

   if (d->bind & BIND(UNORDERED_ACCESS) && !d3d11_resource_is_buffer(resource))
      CHECK_ID(suits_format(resource->child.device, d), TEXTURE_FAULT(UNSUPPORTEDFORMAT), resource,
               "its format %s cannot be bound for unordered access. Create it typeless, and view "
               "it in a format that can",
               FORMAT(d->format));
   for (UINT i = 0; data && i < layer_subresources(resource) && !layer_current()->is_explained;
        i++) {
      d3d11_resource_image(resource, i, NULL, &image);
      layer_check_pitches(FAULT(INVALIDINITIALDATA), resource, image, data[i].SysMemPitch,
                          data[i].SysMemSlicePitch);
   }
}

static bool
has_valid_flags(const struct d3d11_view *view)
{
   const struct d3d11_resource_desc *d = &view->resource->desc;
   const UINT raw = d->misc & MISC(BUFFER_ALLOW_RAW_VIEWS) ? D3D11_BUFFER_UAV_FLAG_RAW : 0;

   if (view->kind == D3D11_VIEW_DEPTH_STENCIL)
      return view->flags <= (D3D11_DSV_READ_ONLY_DEPTH | D3D11_DSV_READ_ONLY_STENCIL);
   return !view->flags || view->flags == raw ||
          (d->structure_B && view->kind == D3D11_VIEW_UNORDERED_ACCESS &&
           (view->flags == D3D11_BUFFER_UAV_FLAG_APPEND ||
            view->flags == D3D11_BUFFER_UAV_FLAG_COUNTER));
}

void
layer_check_view(const struct d3d11_view *view)
{
   static const struct {
      const char *name;
      UINT bind;
      enum layer_id flags;
   } kinds[] = {
      {"SHADER_RESOURCE", BIND(SHADER_RESOURCE), ID(CREATESHADERRESOURCEVIEW_INVALIDFLAGS)},
      {"RENDER_TARGET", BIND(RENDER_TARGET), ID(UNKNOWN)},
      {"DEPTH_STENCIL", BIND(DEPTH_STENCIL), ID(CREATEDEPTHSTENCILVIEW_INVALIDFLAGS)},
      {"UNORDERED_ACCESS", BIND(UNORDERED_ACCESS), ID(CREATEUNORDEREDACCESSVIEW_INVALIDFLAGS)},
   };
   const struct d3d11_resource *resource = view->resource;
   const DXGI_FORMAT format = view->desc.format;
   struct layer_call *call = layer_current();

   call->subject = resource;
   call->desc = &resource->desc;
   if (!CHECK_ID(resource->desc.bind & kinds[view->kind].bind,
                 LAYER_BY_VIEW(view->kind, INVALIDRESOURCE), resource,
                 "its bind flags are 0x%x, and this view needs D3D11_BIND_%s", resource->desc.bind,
                 kinds[view->kind].name) ||
       !CHECK_ID(!format || format_get(FORMAT_DXGI, format)->name,
                 LAYER_BY_VIEW(view->kind, UNRECOGNIZEDFORMAT), resource,
                 "the view's format %u is not a DXGI_FORMAT", format) ||
       call->suspect)
      return;
   if (!CHECK_ID(
          has_valid_flags(view), kinds[view->kind].flags, resource,
          "the view's flags 0x%x do not suit it. %s", view->flags,
          view->kind == D3D11_VIEW_DEPTH_STENCIL
             ? "Only READ_ONLY_DEPTH and READ_ONLY_STENCIL exist"
             : "RAW needs BUFFER_ALLOW_RAW_VIEWS, and APPEND or COUNTER a structured buffer"))
      return;
   call->suspect = view->is_cube && !(resource->desc.misc & MISC(TEXTURECUBE))
                      ? LAYER_BY_VIEW(view->kind, INVALIDRESOURCE)
                      : LAYER_BY_VIEW(view->kind, INVALIDFORMAT);
}
