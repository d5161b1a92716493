/* SPDX-License-Identifier: MIT */

/* Blt, and the other copies that filter. */

#include "umd/d3d9/blit.h"

#include "util/format/u_format.h"

struct umd_blit_image
d3d9_blit_image(const struct d3d9_region *region)
{
   return (struct umd_blit_image){&region->resource->storage, region->resource->desc.format,
                                  d3d9_region_level(region), d3d9_region_storage_box(region)};
}

/* Stands in for a region that the virtual GPU cannot reach, or not as it is. */
static HRESULT
create_scratch(struct d3d9_device *device, uint32_t format, const struct pipe_box *box,
               struct d3d9_region *region)
{
   const D3DDDI_SURFACEINFO surface = {box->width, box->height};
   const D3DDDIARG_CREATERESOURCE args = {format, .pSurfList = &surface, .SurfCount = 1};
   struct d3d9_resource *resource;
   const HRESULT result = d3d9_resource_create(device, &args, NULL, &resource);

   if (SUCCEEDED(result))
      *region = d3d9_region_whole(resource, 0);
   return result;
}

/* BT.601, from studio range. */
static D3DCOLOR
yuv_to_color(int y, int u, int v)
{
   const int luma = 298 * (y - 16) + 128;
   const int r = luma + 409 * (v - 128), b = luma + 516 * (u - 128);
   const int g = luma - 100 * (u - 128) - 208 * (v - 128);

   return 0xff000000 | CLAMP(r / 256, 0, 255) << 16 | CLAMP(g / 256, 0, 255) << 8 |
          CLAMP(b / 256, 0, 255);
}

/* NV12 interleaves U and V at the full pitch. YV12 has all of V and then all of U, at half. */
static D3DCOLOR
read_pixel(const struct d3d9_resource *surface, const struct umd_mapping *whole, size_t x, size_t y)
{
   const size_t pitch_B = whole->row_pitch_B, height = surface->desc.height0;
   const uint8_t *row = whole->data + y * pitch_B, *chroma = whole->data + height * pitch_B;

   switch (surface->format->code) {
   case D3DDDIFMT_R8G8B8:
      return 0xff000000 | row[3 * x + 2] << 16 | row[3 * x + 1] << 8 | row[3 * x];
   case D3DDDIFMT_YUY2:
      return yuv_to_color(row[2 * x], row[x / 2 * 4 + 1], row[x / 2 * 4 + 3]);
   case D3DDDIFMT_UYVY:
      return yuv_to_color(row[2 * x + 1], row[x / 2 * 4], row[x / 2 * 4 + 2]);
   case WEFT_D3DFMT_NV12:
      chroma += y / 2 * pitch_B + x / 2 * 2;
      return yuv_to_color(row[x], chroma[0], chroma[1]);
   default:
      chroma += y / 2 * (pitch_B / 2) + x / 2;
      return yuv_to_color(row[x], chroma[height / 2 * (pitch_B / 2)], chroma[0]);
   }
}

static void
convert_pixels(const struct umd_mapping *to, const struct umd_mapping *whole,
               const struct d3d9_region *src)
{
   for (int y = 0; y < src->box.height; y++) {
      D3DCOLOR *row = (D3DCOLOR *)(to->data + (size_t)y * to->row_pitch_B);

      for (int x = 0; x < src->box.width; x++)
         row[x] = read_pixel(src->resource, whole, src->box.x + x, src->box.y + y);
   }
}

/* The stages cannot sample these. */
static bool
needs_conversion(const struct d3d9_resource *surface)
{
   return surface->format->kind == D3D9_FORMAT_PACKED ||
          surface->format->kind == D3D9_FORMAT_PLANAR || surface->format->code == D3DDDIFMT_R8G8B8;
}

static HRESULT
stage_converted_source(struct d3d9_device *device, const struct d3d9_region *src,
                       struct d3d9_region *scratch)
{
   const struct d3d9_region whole = d3d9_region_whole(src->resource, src->subresource);
   struct umd_mapping from, to;
   const HRESULT result = create_scratch(device, D3DDDIFMT_X8R8G8B8, &src->box, scratch);

   if (FAILED(result))
      return result;
   if (!d3d9_region_map(device, &whole, PIPE_MAP_READ, &from))
      return d3d9_out_of_memory(device, "a conversion");

   const bool mapped = d3d9_region_map(device, scratch, PIPE_MAP_WRITE, &to);
   if (mapped) {
      convert_pixels(&to, &from, src);
      d3d9_region_unmap(device, scratch, &to);
   }
   d3d9_region_unmap(device, &whole, &from);
   return mapped ? S_OK : d3d9_out_of_memory(device, "a conversion");
}

/* Gives a single-sampled copy of the source in video memory. The caller frees it, even on failure.
 */
static HRESULT
stage_source(struct d3d9_device *device, const struct d3d9_region *src, struct d3d9_region *scratch)
{
   if (needs_conversion(src->resource))
      return stage_converted_source(device, src, scratch);

   struct d3d9_region blocks = *src;
   d3d9_region_align(&blocks);

   HRESULT result = create_scratch(device, src->resource->format->code, &blocks.box, scratch);
   if (FAILED(result))
      return result;

   result = src->resource->desc.nr_samples > 1
               ? d3d9_blit(device, scratch, &blocks, (D3DDDI_BLTFLAGS){0})
               : d3d9_copy_region(device, scratch, &blocks);
   u_box_2d(src->box.x - blocks.box.x, src->box.y - blocks.box.y, src->box.width, src->box.height,
            &scratch->box);
   return result;
}

static HRESULT
render_blit(struct d3d9_device *device, const struct d3d9_region *dst,
            const struct d3d9_region *src, D3DDDI_BLTFLAGS flags)
{
   struct umd_blit_image to = d3d9_blit_image(dst), from = d3d9_blit_image(src);
   const bool linear = flags.Linear && !d3d9_format_is_depth(src->resource->format);
   struct error error;
   femode_t mode;

   if (flags.LinearToSrgb)
      to.format = d3d9_format_srgb(dst->resource->format, FORMATOP_SRGBWRITE);
   if (flags.MirrorLeftRight) {
      from.box.x += from.box.width;
      from.box.width = -from.box.width;
   }
   if (flags.MirrorUpDown) {
      from.box.y += from.box.height;
      from.box.height = -from.box.height;
   }

   umd_float_mode_enter(&mode);
   const bool done = umd_blit(&device->context, &to, &from,
                              linear ? PIPE_TEX_FILTER_LINEAR : PIPE_TEX_FILTER_NEAREST, &error);
   umd_float_mode_leave(&mode);

   d3d9_resource_written(device, dst->resource);
   return done ? S_OK : d3d9_report(device, &error);
}

static HRESULT
copy_exactly(struct d3d9_device *device, const struct d3d9_region *dst,
             const struct d3d9_region *src)
{
   if (src->resource->format->code == D3DDDIFMT_A1 && dst->resource != src->resource)
      return d3d9_compose_region(device, dst, src);
   if (!d3d9_region_is_aligned(dst) || !d3d9_region_is_aligned(src))
      return d3d9_invalid(device, "a rectangle splits the blocks of format %s",
                          format_name(FORMAT_D3D9, src->resource->format->code).text);
   return d3d9_copy_region(device, dst, src);
}

HRESULT
d3d9_blit(struct d3d9_device *device, const struct d3d9_region *dst, const struct d3d9_region *src,
          D3DDDI_BLTFLAGS flags)
{
   const struct d3d9_resource *to = dst->resource, *from = src->resource;
   const bool planar = from->format->kind == D3D9_FORMAT_PLANAR;
   const bool depth = d3d9_format_is_depth(to->format);
   const bool plain = dst->box.width == src->box.width && dst->box.height == src->box.height &&
                      to->desc.format == from->desc.format && !flags.MirrorLeftRight &&
                      !flags.MirrorUpDown && !flags.LinearToSrgb;

   if (to->format->kind == D3D9_FORMAT_NULL || from->format->kind == D3D9_FORMAT_NULL)
      return S_OK;
   if (to->format->kind == D3D9_FORMAT_PLANAR || depth != d3d9_format_is_depth(from->format) ||
       (!plain &&
        (!(to->desc.bind & (PIPE_BIND_RENDER_TARGET | PIPE_BIND_DEPTH_STENCIL)) ||
         from->format->code == D3DDDIFMT_A1 || from->format->kind == D3D9_FORMAT_INDEXED ||
         (!depth && d3d9_format_is_lockable(from->format))))) {
      return d3d9_invalid(device, "format %s cannot be stretched or converted to %s",
                          format_name(FORMAT_D3D9, from->format->code).text,
                          format_name(FORMAT_D3D9, to->format->code).text);
   }
   if (plain && !planar && to->desc.nr_samples == from->desc.nr_samples &&
       (to != from || to->desc.nr_samples <= 1))
      return copy_exactly(device, dst, src);

   /* A blit cannot read what it is writing. */
   const bool stage = from->in_client_memory || needs_conversion(from) || to == from;
   struct d3d9_region source = {NULL}, target = {NULL};
   HRESULT result = stage ? stage_source(device, src, &source) : S_OK;

   if (SUCCEEDED(result) && to->in_client_memory)
      result = create_scratch(device, to->format->code, &dst->box, &target);
   if (SUCCEEDED(result))
      result = render_blit(device, target.resource ? &target : dst, stage ? &source : src, flags);
   if (SUCCEEDED(result) && target.resource)
      result = d3d9_copy_region(device, dst, &target);

   if (target.resource)
      d3d9_resource_destroy(device, target.resource);
   if (source.resource)
      d3d9_resource_destroy(device, source.resource);
   return result;
}

static bool
is_depth_copy(const struct d3d9_region *dst, const struct d3d9_region *src)
{
   const struct d3d9_resource *to = dst->resource, *from = src->resource;

   if (dst->box.width != src->box.width || dst->box.height != src->box.height ||
       to->desc.nr_samples > 1 || from->desc.nr_samples > 1 || to->format == from->format)
      return false;
   return (d3d9_format_is_depth(from->format) && d3d9_format_is_lockable(to->format)) ||
          (d3d9_format_is_depth(to->format) && d3d9_format_is_lockable(from->format));
}

static HRESULT
blt(HANDLE hDevice, const D3DDDIARG_BLT *args)
{
   struct d3d9_region dst, src;

   if (args->Flags.SrcColorKey || args->Flags.DstColorKey)
      return d3d9_fail(hDevice, E_NOTIMPL, "colour keys are not supported");

   if (!d3d9_lookup_region(hDevice, args->hSrcResource, args->SrcSubResourceIndex, "source surface",
                           &src) ||
       !d3d9_lookup_region(hDevice, args->hDstResource, args->DstSubResourceIndex,
                           "destination surface", &dst) ||
       !d3d9_region_narrow_to_rect(&src, &args->SrcRect, "source surface") ||
       !d3d9_region_narrow_to_rect(&dst, &args->DstRect, "destination surface"))
      return E_INVALIDARG;

   const HRESULT result = is_depth_copy(&dst, &src) ? d3d9_copy_depth(hDevice, &dst, &src)
                                                    : d3d9_blit(hDevice, &dst, &src, args->Flags);

   /* This is how a runtime reads rendering back. */
   return SUCCEEDED(result) && dst.resource->in_client_memory ? d3d9_removal_status(hDevice)
                                                              : result;
}

HRESULT
d3d9_resolve_depth(struct d3d9_device *device)
{
   struct d3d9_resource *texture = device->pixel.samplers[0].texture;
   const struct d3d9_target *depth = &device->depth_stencil;

   /* The command does nothing unless everything is in place, as with AMD's driver. */
   if (!texture || !d3d9_format_is_depth(texture->format) || !depth->resource ||
       depth->resource == texture)
      return S_OK;

   const struct d3d9_region dst = d3d9_region_whole(texture, 0);
   const struct d3d9_region src = d3d9_region_whole(depth->resource, depth->subresource);

   return d3d9_blit(device, &dst, &src, (D3DDDI_BLTFLAGS){0});
}

HRESULT
d3d9_generate_mips(struct d3d9_device *device, struct d3d9_resource *texture)
{
   const struct umd_view view = umd_view_of(&texture->storage);
   struct error error;

   d3d9_resource_written(device, texture);
   if (!umd_generate_mips(&device->context, &view, texture->mip_filter, &error))
      return d3d9_report(device, &error);

   texture->mips_stale = false;
   return S_OK;
}

static HRESULT
generate_mip_sub_levels(HANDLE hDevice, const D3DDDIARG_GENERATEMIPSUBLEVELS *args)
{
   struct d3d9_resource *texture = d3d9_lookup_image(hDevice, args->hResource, "texture");
   femode_t mode;

   if (!texture)
      return E_INVALIDARG;
   if (texture->in_client_memory || !(texture->format->operations & FORMATOP_AUTOGENMIPMAP))
      return d3d9_invalid(hDevice, "mips cannot be generated in system memory or for format %s",
                          format_name(FORMAT_D3D9, texture->format->code).text);

   /* The filter also serves whenever the driver regenerates the levels by itself. */
   texture->mip_filter =
      args->Filter == D3DDDITEXF_POINT ? PIPE_TEX_FILTER_NEAREST : PIPE_TEX_FILTER_LINEAR;

   umd_float_mode_enter(&mode);
   const HRESULT result = d3d9_generate_mips(hDevice, texture);
   umd_float_mode_leave(&mode);
   return result;
}

void
d3d9_blit_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnBlt = blt;
   funcs->pfnGenerateMipSubLevels = generate_mip_sub_levels;
}
