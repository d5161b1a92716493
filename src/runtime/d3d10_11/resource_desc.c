/* SPDX-License-Identifier: MIT */

/* The API's rules for resources. The driver checks sizes, and which formats suit which bindings. */

#include "runtime/d3d10_11/format.h"
#include "runtime/d3d10_11/level.h"
#include "runtime/d3d10_11/resource.h"
#include "runtime/d3d10_11/tiles.h"

#define MISC(name) D3D11_RESOURCE_MISC_##name

#define BUFFER_FLAGS \
   (MISC(DRAWINDIRECT_ARGS) | MISC(BUFFER_ALLOW_RAW_VIEWS) | MISC(BUFFER_STRUCTURED))
#define TEXTURE_FLAGS \
   (MISC(GENERATE_MIPS) | MISC(TEXTURECUBE) | MISC(RESOURCE_CLAMP) | MISC(GDI_COMPATIBLE))

static bool
has_all(UINT flags, UINT wanted)
{
   return (flags & wanted) == wanted;
}

static const char *
check_mapped_default(const struct d3d11_resource_desc *desc)
{
   const UINT binds =
      D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS |
      (desc->dimension == D3D11_RESOURCE_DIMENSION_BUFFER ? 0 : D3D11_BIND_RENDER_TARGET);

   return desc->bind & ~binds
             ? "a default resource with CPU access is only for shaders, or is a texture that is a render target"
             : NULL;
}

static const char *
check_layout(const struct d3d11_resource_desc *desc)
{
   const bool is_volume = desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;

   if (desc->layout == D3D11_TEXTURE_LAYOUT_UNDEFINED)
      return NULL;
   if (desc->usage != D3D11_USAGE_DEFAULT || !desc->cpu_access)
      return "only a texture of default usage with CPU access has a defined layout";

   switch (desc->layout) {
   case D3D11_TEXTURE_LAYOUT_ROW_MAJOR:
      return is_volume || desc->levels > 1 || desc->layers > 1 || desc->bind
                ? "ROW_MAJOR is for a 2D texture with one subresource and no bind flags"
                : NULL;
   case D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE:
      return (is_volume && desc->levels > 1) ||
                   format_is(FORMAT_DXGI, desc->format, FORMAT_DEPTH | FORMAT_PAIRED)
                ? "depth, and a volume with mips, have no standard swizzle"
                : NULL;
   default:
      return "the layout does not exist";
   }
}

static const char *
check_usage(const struct d3d11_resource_desc *desc, bool has_data)
{
   switch (desc->usage) {
   case D3D11_USAGE_DEFAULT:
      return desc->cpu_access ? check_mapped_default(desc) : NULL;
   case D3D11_USAGE_IMMUTABLE:
      return desc->cpu_access || !desc->bind || !has_data
                ? "an immutable resource needs initial data, a bind flag and no CPU access"
                : NULL;
   case D3D11_USAGE_DYNAMIC:
      if (desc->levels > 1 || desc->layers > 1)
         return "a dynamic resource has only one subresource";
      return desc->cpu_access != D3D11_CPU_ACCESS_WRITE || !desc->bind
                ? "a dynamic resource needs a bind flag, and CPU access for writing only"
                : NULL;
   case D3D11_USAGE_STAGING:
      return desc->cpu_access ? NULL : "a staging resource needs CPU access";
   default:
      return "the usage does not exist";
   }
}

static const char *
check_buffer(struct d3d11_resource_desc *desc)
{
   const UINT shader_binds = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS;

   if (desc->misc & TEXTURE_FLAGS)
      return "a misc flag is for textures";
   if (desc->misc & MISC(BUFFER_ALLOW_RAW_VIEWS) && !(desc->bind & shader_binds))
      return "raw views need a shader resource or unordered access bind flag";

   if (!(desc->misc & MISC(BUFFER_STRUCTURED)))
      desc->structure_B = 0;
   else if (desc->misc & (MISC(BUFFER_ALLOW_RAW_VIEWS) | MISC(DRAWINDIRECT_ARGS)) ||
            desc->bind & ~shader_binds)
      return "a structured buffer serves only as that, to shaders";
   else if (!desc->structure_B || desc->width % desc->structure_B)
      return "the size is not a multiple of the structure's";
   return NULL;
}

static const char *
check_texture_flags(const struct d3d11_device *device, const struct d3d11_resource_desc *desc)
{
   const bool is_2d = desc->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D;

   if (desc->misc & BUFFER_FLAGS)
      return "a misc flag is for buffers";
   if (desc->bind & D3D11_BIND_DEPTH_STENCIL &&
       desc->bind & (D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS))
      return "a depth-stencil target cannot be another kind of output too";
   if (desc->bind & D3D11_BIND_SHADER_RESOURCE &&
       format_is(FORMAT_DXGI, desc->format, FORMAT_DEPTH))
      return "a shader resource needs the typeless counterpart of a depth format";
   if (desc->misc & MISC(GENERATE_MIPS) &&
       !has_all(desc->bind, D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET))
      return "generating mips needs both the shader resource and the render target bind flag";
   if (desc->misc & MISC(TEXTURECUBE) &&
       (!is_2d || (device->level < D3D_FEATURE_LEVEL_10_1 && desc->layers != 6)))
      return "a cube is a 2D texture, and below feature level 10_1 has just six faces";
   if (desc->misc & MISC(GDI_COMPATIBLE) &&
       (!is_2d || desc->usage == D3D11_USAGE_STAGING ||
        format_get(FORMAT_DXGI, desc->format)->family != DXGI_FORMAT_B8G8R8A8_TYPELESS))
      return "GDI needs a 2D texture of B8G8R8A8 that is not for staging";
   return NULL;
}

static const char *
check_texture(const struct d3d11_device *device, struct d3d11_resource_desc *desc, bool has_data)
{
   const struct format_block block = d3d11_format_block(desc->format);

   if (!format_get(FORMAT_DXGI, desc->format)->block.size_B)
      return "the device does not have the format";
   if (desc->levels > D3D11_REQ_MIP_LEVELS)
      return "no texture has that many levels";
   if (block.height > 1 && (desc->width % block.width || desc->height % block.height))
      return "the size is not a whole number of compressed blocks";

   if (!desc->levels) {
      const UINT sizes = desc->width | desc->height | desc->depth;

      while (desc->levels < D3D11_REQ_MIP_LEVELS && sizes >> desc->levels)
         desc->levels++;
   }

   const UINT qualities = d3d11_format_quality_levels(device, desc->format, desc->samples.Count);

   if (!qualities || (desc->samples.Quality >= qualities &&
                      (desc->samples.Count == 1 ||
                       desc->samples.Quality < (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN)))
      return "the format does not have that sample count and quality";
   if (desc->samples.Count > 1 && has_data)
      return "a multisampled texture cannot have initial data";
   return check_texture_flags(device, desc);
}

const char *
d3d11_resource_desc_check(const struct d3d11_device *device, struct d3d11_resource_desc *desc,
                          const D3D11_SUBRESOURCE_DATA *data)
{
   const char *fault = desc->dimension == D3D11_RESOURCE_DIMENSION_BUFFER
                          ? check_buffer(desc)
                          : check_texture(device, desc, data);

   if (!fault)
      fault = d3d11_level_check_resource(device, desc);
   if (!fault)
      fault = check_layout(desc);
   if (!fault)
      fault = d3d11_tiles_check_desc(device, desc);
   if (fault)
      return fault;
   if (desc->misc & ~(D3D11_TILE_FLAGS | BUFFER_FLAGS | TEXTURE_FLAGS | D3D11_SHARING_FLAGS |
                      MISC(SHARED_NTHANDLE)))
      return "guarded and restricted resources are not supported";
   if (has_all(desc->misc, D3D11_SHARING_FLAGS))
      return "a resource is shared either with a keyed mutex or without";
   if (desc->misc & MISC(SHARED_NTHANDLE) && !(desc->misc & D3D11_SHARING_FLAGS))
      return "SHARED_NTHANDLE needs SHARED or SHARED_KEYEDMUTEX";

   for (UINT i = 0; data && i < desc->levels * desc->layers; i++) {
      if (!data[i].pSysMem)
         return "the initial data of a subresource is null";
   }
   return check_usage(desc, data);
}

/* A box ends with a block, or with the texels of a small level. */
static bool
spans_blocks(UINT start, UINT end, UINT size, UINT block)
{
   return start < end && start % block == 0 &&
          (end == size || (end % block == 0 && end - block < size));
}

bool
d3d11_resource_image(const struct d3d11_resource *resource, UINT subresource, const D3D11_BOX *box,
                     struct format_image *image)
{
   const struct d3d11_resource_desc *desc = &resource->desc;
   const UINT level = subresource % desc->levels;

   *image = (struct format_image){
      format_get(FORMAT_DXGI, desc->format ? desc->format : DXGI_FORMAT_R8_TYPELESS),
      d3d11_minify(desc->width, level),
      d3d11_minify(desc->height, level),
      d3d11_minify(desc->depth, level),
   };
   if (subresource >= desc->levels * desc->layers)
      return false;
   if (!box)
      return true;

   const struct format_block unit = format_unit(image->format);

   if (!spans_blocks(box->left, box->right, image->width, unit.width) ||
       !spans_blocks(box->top, box->bottom, image->height, unit.height) ||
       !spans_blocks(box->front, box->back, image->depth, 1))
      return false;

   image->width = box->right - box->left;
   image->height = box->bottom - box->top;
   image->depth = box->back - box->front;
   return true;
}
