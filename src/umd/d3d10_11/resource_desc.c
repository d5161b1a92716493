/* SPDX-License-Identifier: MIT */

/* Which resources can exist. */

#include "format/format_image.h"
#include "stages/stages.h"
#include "umd/d3d10_11/resource.h"
#include "umd/d3d10_11/tiles.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"

#define MAX_TEXTURE_SIZE 16384u
#define MAX_VOLUME_SIZE  2048u
#define MAX_LAYERS       2048u
#define MAX_BUFFER_B     (1u << 30)
#define MAX_STRUCTURE_B  2048u

#define BUFFER_ONLY_BINDS                                                                         \
   (D3D10_DDI_BIND_VERTEX_BUFFER | D3D10_DDI_BIND_INDEX_BUFFER | D3D10_DDI_BIND_CONSTANT_BUFFER | \
    D3D10_DDI_BIND_STREAM_OUTPUT)

static const struct bind {
   unsigned flag, pipe, format_cap;
   const char *name;
} binds[] = {
   {D3D10_DDI_BIND_VERTEX_BUFFER, PIPE_BIND_VERTEX_BUFFER},
   {D3D10_DDI_BIND_INDEX_BUFFER, PIPE_BIND_INDEX_BUFFER},
   {D3D10_DDI_BIND_CONSTANT_BUFFER, PIPE_BIND_CONSTANT_BUFFER},
   {D3D10_DDI_BIND_STREAM_OUTPUT, PIPE_BIND_STREAM_OUTPUT},
   {D3D10_DDI_BIND_SHADER_RESOURCE, PIPE_BIND_SAMPLER_VIEW, UMD_FORMAT_TEXTURE, "shader resource"},
   {D3D10_DDI_BIND_RENDER_TARGET, PIPE_BIND_RENDER_TARGET, UMD_FORMAT_RENDER_TARGET,
    "render target"},
   {D3D10_DDI_BIND_DEPTH_STENCIL, PIPE_BIND_DEPTH_STENCIL, UMD_FORMAT_DEPTH_STENCIL,
    "depth-stencil target"},
   {D3D11_DDI_BIND_UNORDERED_ACCESS, PIPE_BIND_SHADER_IMAGE, UMD_FORMAT_IMAGE,
    "texture with unordered access"},
   {D3D10_DDI_BIND_PRESENT},
};

static bool
check_range(struct d3d10_device *device, const char *what, unsigned value, unsigned max)
{
   return (value >= 1 && value <= max) ||
          d3d10_invalid(device, "the resource's %s is %u, outside 1 to %u", what, value, max);
}

static bool
check_usage(struct d3d10_device *device, const struct d3d10_resource_desc *desc)
{
   if (desc->usage > D3D10_DDI_USAGE_STAGING)
      return d3d10_invalid(device, "resource usage %u does not exist", desc->usage);
   if (desc->cpu_access & ~(D3D10_DDI_CPU_ACCESS_READ | D3D10_DDI_CPU_ACCESS_WRITE))
      return d3d10_invalid(device, "CPU access flags 0x%x do not exist", desc->cpu_access);
   if (desc->usage == D3D10_DDI_USAGE_STAGING && desc->bind)
      return d3d10_invalid(device, "a staging resource cannot have bind flags");
   if (!d3d10_tiles_check_desc(device, desc))
      return false;
   if (desc->misc & D3D10_DDI_RESOURCE_MISC_SHARED &&
       (desc->cpu_access ||
        desc->bind & (D3D10_DDI_BIND_CONSTANT_BUFFER | D3D10_DDI_BIND_STREAM_OUTPUT)))
      return d3d10_invalid(device,
                           "a shared resource cannot be mapped, hold constants or be streamed to");

   const unsigned output = D3D10_DDI_BIND_RENDER_TARGET | D3D10_DDI_BIND_DEPTH_STENCIL |
                           D3D10_DDI_BIND_STREAM_OUTPUT | D3D11_DDI_BIND_UNORDERED_ACCESS;
   if (desc->usage != D3D10_DDI_USAGE_DEFAULT && desc->bind & output)
      return d3d10_invalid(device, "only a resource of default usage can be a pipeline's output");
   return true;
}

static bool
check_buffer(struct d3d10_device *device, const struct d3d10_resource_desc *desc)
{
   if (!d3d10_desc_is_pool(desc) &&
       !check_range(device, "size in bytes", desc->width, MAX_BUFFER_B))
      return false;
   if (desc->bind & (D3D10_DDI_BIND_DEPTH_STENCIL | D3D10_DDI_BIND_PRESENT))
      return d3d10_invalid(device, "a buffer cannot be presented or hold depth");
   if (desc->misc & D3D10_MISC_STANDARD_SWIZZLE)
      return d3d10_invalid(device, "a buffer has no standard swizzle");

   if (desc->bind & D3D10_DDI_BIND_CONSTANT_BUFFER) {
      if (desc->bind != D3D10_DDI_BIND_CONSTANT_BUFFER)
         return d3d10_invalid(device, "a constant buffer cannot have other bind flags");
      if (desc->width % 16)
         return d3d10_invalid(device, "a constant buffer of %u bytes is not a multiple of 16",
                              desc->width);
   }

   if (desc->misc & D3D11_DDI_RESOURCE_MISC_BUFFER_STRUCTURED &&
       (!desc->structure_B || desc->structure_B > MAX_STRUCTURE_B || desc->structure_B % 4)) {
      return d3d10_invalid(device, "a structure of %u bytes is not a multiple of 4 from 4 to %u",
                           desc->structure_B, MAX_STRUCTURE_B);
   }
   return true;
}

static bool
check_extent(struct d3d10_device *device, const struct d3d10_resource_desc *desc)
{
   const bool line = desc->dimension == D3D10DDIRESOURCE_TEXTURE1D;
   const bool volume = desc->dimension == D3D10DDIRESOURCE_TEXTURE3D;
   const unsigned max = volume ? MAX_VOLUME_SIZE : MAX_TEXTURE_SIZE;

   if (!check_range(device, "width", desc->width, max) ||
       !check_range(device, "height", desc->height, line ? 1 : max) ||
       !check_range(device, "depth", desc->depth, volume ? max : 1) ||
       !check_range(device, "array size", desc->layers, volume ? 1 : MAX_LAYERS) ||
       !check_range(device, "number of levels", desc->levels,
                    util_logbase2(MAX3(desc->width, desc->height, desc->depth)) + 1))
      return false;

   if (desc->dimension == D3D10DDIRESOURCE_TEXTURECUBE &&
       (desc->width != desc->height || desc->layers < 6)) {
      return d3d10_invalid(device, "a cube needs six square faces, not %u of %ux%u", desc->layers,
                           desc->width, desc->height);
   }
   return true;
}

static bool
check_layout(struct d3d10_device *device, const struct d3d10_resource_desc *desc)
{
   const struct format *facts = format_get(FORMAT_DXGI, desc->format);
   const struct format_block unit = format_unit(facts);

   if (desc->misc & D3D10_MISC_STANDARD_SWIZZLE &&
       (!format_can_swizzle(facts) || desc->dimension == D3D10DDIRESOURCE_TEXTURE1D))
      return d3d10_invalid(device, "a 1D texture, or one of %s, has no standard swizzle",
                           facts->name);
   if (!facts->views[0])
      return true;

   if (desc->dimension != D3D10DDIRESOURCE_TEXTURE2D)
      return d3d10_invalid(device, "only a 2D texture can be %s", facts->name);
   if (desc->width % unit.width || desc->height % unit.height)
      return d3d10_invalid(device, "the size of %s is a multiple of %ux%u, which %ux%u is not",
                           facts->name, unit.width, unit.height, desc->width, desc->height);
   return desc->levels == 1 || facts->levels[FORMAT_USE_MIP] ||
          d3d10_invalid(device, "%s has no mips", facts->name);
}

static bool
check_texture(struct d3d10_device *device, const struct d3d10_resource_desc *desc,
              const struct d3d10_format *format)
{
   unsigned caps = d3d10_format_caps(device, format);

   /* Windows lets an sRGB texture have the bind flag, though no view can use it. */
   if (util_format_is_srgb(format->pipe))
      caps |= d3d10_format_caps(device, d3d10_format_find(format->family)) & UMD_FORMAT_IMAGE;
   if (d3d10_format_is_editable(format))
      caps |= UMD_FORMAT_IMAGE;

   if (!check_extent(device, desc) || !check_layout(device, desc))
      return false;
   if (desc->bind & BUFFER_ONLY_BINDS)
      return d3d10_invalid(device, "bind flags 0x%x are for buffers", desc->bind);

   for (unsigned i = 0; i < ARRAY_SIZE(binds); i++) {
      if (desc->bind & binds[i].flag && binds[i].format_cap & ~caps)
         return d3d10_invalid(device, "a %s cannot be %s", binds[i].name, format->name);
   }

   if (desc->dimension == D3D10DDIRESOURCE_TEXTURE1D && util_format_is_compressed(format->pipe))
      return d3d10_invalid(device, "a 1D texture cannot be %s", format->name);
   if (desc->dimension == D3D10DDIRESOURCE_TEXTURE3D && desc->bind & D3D10_DDI_BIND_DEPTH_STENCIL)
      return d3d10_invalid(device, "a volume cannot be a depth-stencil target");
   if (desc->format == DXGI_FORMAT_R1_UNORM && desc->dimension != D3D10DDIRESOURCE_TEXTURE2D)
      return d3d10_invalid(device, "only a 2D texture can be R1_UNORM");

   if (desc->samples == 1)
      return true;
   if (!umd_is_sample_count(desc->samples) || !(caps & UMD_FORMAT_MULTISAMPLE))
      return d3d10_invalid(device, "%s cannot have %u samples", format->name, desc->samples);
   if (desc->dimension != D3D10DDIRESOURCE_TEXTURE2D || desc->levels != 1 || desc->cpu_access ||
       desc->bind & D3D11_DDI_BIND_UNORDERED_ACCESS) {
      return d3d10_invalid(device, "a multisampled resource is a 2D texture of one level, with "
                                   "neither CPU access nor unordered access");
   }
   return true;
}

static enum pipe_texture_target
texture_target(const struct d3d10_resource_desc *desc)
{
   switch (desc->dimension) {
   case D3D10DDIRESOURCE_TEXTURE1D:
      return desc->layers > 1 ? PIPE_TEXTURE_1D_ARRAY : PIPE_TEXTURE_1D;
   case D3D10DDIRESOURCE_TEXTURE2D:
   case D3D10DDIRESOURCE_TEXTURECUBE: /* only its views are cubes */
      return desc->layers > 1 ? PIPE_TEXTURE_2D_ARRAY : PIPE_TEXTURE_2D;
   case D3D10DDIRESOURCE_TEXTURE3D:
      return PIPE_TEXTURE_3D;
   default:
      return PIPE_MAX_TEXTURE_TYPES;
   }
}

bool
d3d10_resource_desc_to_pipe(struct d3d10_device *device, const struct d3d10_resource_desc *desc,
                            struct pipe_resource *pipe)
{
   unsigned unknown_binds = desc->bind;

   *pipe = (struct pipe_resource){
      .target = PIPE_BUFFER,
      .format = PIPE_FORMAT_R8_UNORM,
      .width0 = desc->width,
      .height0 = desc->height,
      .depth0 = desc->depth,
      .array_size = desc->layers,
      .last_level = desc->levels - 1,
      .flags = desc->misc & D3DWDDM1_3DDI_RESOURCE_MISC_TILED ? PIPE_RESOURCE_FLAG_SPARSE : 0,
   };

   for (unsigned i = 0; i < ARRAY_SIZE(binds); i++) {
      pipe->bind |= desc->bind & binds[i].flag ? binds[i].pipe : 0;
      unknown_binds &= ~binds[i].flag;
   }
   if (unknown_binds)
      return d3d10_invalid(device, "bind flags 0x%x are not supported", unknown_binds);
   if (!check_usage(device, desc))
      return false;

   if (desc->dimension == D3D10DDIRESOURCE_BUFFER) {
      return check_range(device, "height", desc->height, 1) &&
             check_range(device, "depth", desc->depth, 1) &&
             check_range(device, "array size", desc->layers, 1) &&
             check_range(device, "number of levels", desc->levels, 1) &&
             check_range(device, "sample count", desc->samples, 1) && check_buffer(device, desc);
   }

   pipe->target = texture_target(desc);
   if (pipe->target == PIPE_MAX_TEXTURE_TYPES)
      return d3d10_invalid(device, "resource dimension %u does not exist", desc->dimension);

   const struct d3d10_format *format = d3d10_format_require(device, desc->format);
   if (!format || !check_texture(device, desc, format))
      return false;

   pipe->format = format->pipe;
   pipe->nr_samples = pipe->nr_storage_samples = desc->samples > 1 ? desc->samples : 0;
   pipe->flags |= desc->misc & D3D10_MISC_CENTER_PATTERN ? STAGES_RESOURCE_FLAG_CENTER_PATTERN : 0;
   return true;
}
