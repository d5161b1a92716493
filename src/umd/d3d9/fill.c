/* SPDX-License-Identifier: MIT */

/* Clear, ColorFill and DepthFill. */

#include "umd/d3d9/blit.h"
#include "umd/d3d9/emit.h"
#include "util/format/u_format.h"

/* The bound view is worth finding: clearing that one joins the queued rendering. */
static struct umd_view *
find_view(struct umd_view *bound, struct umd_view *own)
{
   return bound->resource ? bound : own;
}

static bool
clear_area(struct d3d9_device *device, const D3DDDIARG_CLEAR *args,
           const struct pipe_scissor_state *area)
{
   const unsigned aspects = (args->Flags & D3DCLEAR_ZBUFFER ? PIPE_CLEAR_DEPTH : 0) |
                            (args->Flags & D3DCLEAR_STENCIL ? PIPE_CLEAR_STENCIL : 0);
   union pipe_color_union color;
   bool done = true;

   sm1_unpack_color(color.f, args->FillColor);
   for (unsigned i = 0; i < D3D9_MAX_RENDER_TARGETS && args->Flags & D3DCLEAR_TARGET; i++) {
      const struct d3d9_target *target = &device->targets[i];

      if (!target->resource || target->resource->format->kind == D3D9_FORMAT_NULL)
         continue;

      struct umd_view own = d3d9_target_view(target->resource, target->subresource,
                                             device->state.render[D3DDDIRS_SRGBWRITEENABLE]);
      done &= umd_clear_color(&device->context, find_view(&device->framebuffer.colors[i], &own),
                              &color, area);
      umd_view_fini(&device->context, &own);
      d3d9_resource_written(device, target->resource);
   }

   if (aspects && device->depth_stencil.resource) {
      const struct d3d9_target *target = &device->depth_stencil;
      struct umd_view own = d3d9_target_view(target->resource, target->subresource, false);

      done &= umd_clear_depth_stencil(&device->context, find_view(&device->framebuffer.depth, &own),
                                      aspects, args->FillDepth, args->FillStencil, area);
      umd_view_fini(&device->context, &own);
      d3d9_resource_written(device, target->resource);
   }
   return done;
}

static HRESULT
clear(HANDLE hDevice, const D3DDDIARG_CLEAR *args, UINT rect_count, const RECT *rects)
{
   struct d3d9_device *device = hDevice;
   const bool compute = args->Flags & D3DCLEAR_COMPUTERECTS;
   const struct pipe_scissor_state limit =
      compute ? d3d9_drawable_area(device)
              : (struct pipe_scissor_state){0, 0, D3D9_MAX_EXTENT, D3D9_MAX_EXTENT};
   femode_t mode;

   if (rect_count && !rects)
      return d3d9_invalid(device, "the rectangles to clear are missing");
   if (device->dirty & D3D9_DIRTY_FRAMEBUFFER && FAILED(d3d9_emit_framebuffer(device)))
      return E_OUTOFMEMORY;

   umd_float_mode_enter(&mode);
   bool done = rect_count || !compute || clear_area(device, args, &limit);
   for (unsigned i = 0; i < rect_count; i++) {
      struct pipe_scissor_state area = limit;

      d3d9_area_intersect(&area, &rects[i]);
      done &= clear_area(device, args, &area);
   }
   umd_float_mode_leave(&mode);
   return done ? S_OK : d3d9_out_of_memory(device, "a clear");
}

static struct pipe_scissor_state
area_of(const struct pipe_box *box)
{
   return (struct pipe_scissor_state){box->x, box->y, box->x + box->width, box->y + box->height};
}

/* For memory or a format that cannot be rendered to. */
static bool
fill_blocks(struct d3d9_device *device, const struct d3d9_region *region, const void *block)
{
   const enum pipe_format format = region->resource->desc.format;
   const size_t block_B = util_format_get_blocksize(format);
   const size_t row_B = util_format_get_stride(format, region->box.width);
   const size_t rows = util_format_get_nblocksy(format, region->box.height);
   struct umd_mapping mapping;

   if (!d3d9_region_map(device, region, PIPE_MAP_WRITE, &mapping))
      return false;

   for (size_t x = 0; x < row_B; x += block_B)
      memcpy(mapping.data + x, block, block_B);
   for (size_t y = 1; y < rows; y++)
      memcpy(mapping.data + y * mapping.row_pitch_B, mapping.data, row_B);

   d3d9_region_unmap(device, region, &mapping);
   return true;
}

static bool
fill_color(struct d3d9_device *device, const struct d3d9_region *region, D3DCOLOR value)
{
   struct d3d9_resource *resource = region->resource;
   union pipe_color_union color;

   /* An index is the colour's lowest byte. It is stored as red, and A8P8's alpha as green. */
   sm1_unpack_color(color.f, resource->format->kind == D3D9_FORMAT_INDEXED
                                ? value << 16 | value >> 24 << 8
                                : value);

   if (resource->desc.bind & PIPE_BIND_RENDER_TARGET && !resource->in_client_memory) {
      struct umd_view view = d3d9_target_view(resource, region->subresource, false);
      const struct pipe_scissor_state area = area_of(&region->box);
      const bool done = umd_clear_color(&device->context, &view, &color, &area);

      umd_view_fini(&device->context, &view);
      return done;
   }

   const struct util_format_block *size = &util_format_description(resource->desc.format)->block;
   union pipe_color_union texels[4 * 4];
   uint32_t block[4] = {value >> 31 ? ~0u : 0}; /* D3DDDIFMT_A1 has no packer. */

   for (unsigned i = 0; i < ARRAY_SIZE(texels); i++)
      texels[i] = color;
   if (resource->format->code != D3DDDIFMT_A1) {
      util_format_pack_description(resource->desc.format)
         ->pack_rgba_float((uint8_t *)block, sizeof(block), texels[0].f,
                           size->width * sizeof(color), size->width, size->height);
   }
   return fill_blocks(device, region, block);
}

static bool
lookup_filled(struct d3d9_device *device, HANDLE handle, unsigned subresource, const RECT *rect,
              struct d3d9_region *region)
{
   return d3d9_lookup_region(device, handle, subresource, "surface to fill", region) &&
          d3d9_region_narrow_to_rect(region, rect, "surface to fill");
}

static HRESULT
color_fill(HANDLE hDevice, const D3DDDIARG_COLORFILL *args)
{
   struct d3d9_region region;
   femode_t mode;

   if (!lookup_filled(hDevice, args->hResource, args->SubResourceIndex, &args->DstRect, &region))
      return E_INVALIDARG;

   const struct d3d9_format *format = region.resource->format;
   if (d3d9_format_is_depth(format) || d3d9_format_is_lockable(format) ||
       format->kind == D3D9_FORMAT_PLANAR || region.resource->flags.Volume)
      return d3d9_invalid(hDevice, "a colour cannot fill a volume, a depth buffer or planes");
   if (!d3d9_region_is_aligned(&region))
      return d3d9_invalid(hDevice, "the rectangle splits the blocks of format %s",
                          format_name(FORMAT_D3D9, format->code).text);

   umd_float_mode_enter(&mode);
   const bool done = fill_color(hDevice, &region, args->Color);
   umd_float_mode_leave(&mode);

   d3d9_resource_written(hDevice, region.resource);
   return done ? S_OK : d3d9_out_of_memory(hDevice, "a fill");
}

/* The value is a texel of the format, in which Direct3D puts 24-bit depth above the stencil. */
static float
unpack_depth(const struct d3d9_format *format, uint32_t value)
{
   switch (format->pipe) {
   case PIPE_FORMAT_Z16_UNORM:
      return (value & 0xffff) / 65535.0f;
   case PIPE_FORMAT_Z32_FLOAT:
      return uif(value);
   default:
      return (value >> 8) / 16777215.0f;
   }
}

static HRESULT
depth_fill(HANDLE hDevice, const D3DDDIARG_DEPTHFILL *args)
{
   struct d3d9_device *device = hDevice;
   struct d3d9_region region;
   femode_t mode;

   if (!lookup_filled(device, args->hResource, args->SubResourceIndex, &args->DstRect, &region))
      return E_INVALIDARG;
   if (!d3d9_format_is_depth(region.resource->format) || region.resource->in_client_memory)
      return d3d9_invalid(device, "the surface to fill is not a depth buffer in video memory");

   struct umd_view view = d3d9_target_view(region.resource, region.subresource, false);
   const struct pipe_scissor_state area = area_of(&region.box);

   umd_float_mode_enter(&mode);
   const bool done = umd_clear_depth_stencil(&device->context, &view, PIPE_CLEAR_DEPTHSTENCIL,
                                             unpack_depth(region.resource->format, args->Depth),
                                             args->Depth, &area);
   umd_float_mode_leave(&mode);

   umd_view_fini(&device->context, &view);
   d3d9_resource_written(device, region.resource);
   return done ? S_OK : d3d9_out_of_memory(device, "a fill");
}

void
d3d9_fill_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnClear = clear;
   funcs->pfnColorFill = color_fill;
   funcs->pfnDepthFill = depth_fill;
}
