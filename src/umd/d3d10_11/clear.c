/* SPDX-License-Identifier: MIT */

/* Calls that write a whole view without drawing: clears, mip generation and counter copies. */

#include "stages/tiles/access.h"
#include "umd/d3d10_11/entries.h"
#include "umd/d3d10_11/query.h"
#include "umd/d3d10_11/state.h"
#include "umd/d3d10_11/view.h"
#include "umd/gallium/format.h"
#include "util/format/u_format.h"
#include "util/u_pack_color.h"
#include "util/u_surface.h"

/* Section 5.2.3: floats given for an integer format are truncated, and clamped when packed. */
static union pipe_color_union
convert_color(enum pipe_format format, const float rgba[4])
{
   union pipe_color_union color;

   for (unsigned i = 0; i < 4; i++) {
      const double value = isnan(rgba[i]) ? 0 : rgba[i];

      if (util_format_is_pure_uint(format))
         color.ui[i] = CLAMP(value, 0, UINT32_MAX);
      else if (util_format_is_pure_sint(format))
         color.i[i] = CLAMP(value, INT32_MIN, INT32_MAX);
      else
         color.f[i] = util_format_is_float(format) ? rgba[i] : value;
   }
   return color;
}

static void
clear_target(struct d3d10_device *device, struct d3d10_view *view, const float rgba[4],
             const struct pipe_scissor_state *rect)
{
   const union pipe_color_union color = convert_color(view->base.format, rgba);

   if (!d3d10_predicated_off(device) &&
       !umd_clear_color(&device->context, &view->base, &color, rect))
      d3d10_no_memory(device, "clear");
}

static void
clear_depth_stencil(struct d3d10_device *device, struct d3d10_view *view, unsigned aspects,
                    float depth, uint8_t stencil, const struct pipe_scissor_state *rect)
{
   aspects &= ~view->read_only;
   if (!d3d10_predicated_off(device) &&
       !umd_clear_depth_stencil(&device->context, &view->base, aspects, depth, stencil, rect))
      d3d10_no_memory(device, "clear");
}

void
d3d10_clear_render_target_view(D3D10DDI_HDEVICE handle, D3D10DDI_HRENDERTARGETVIEW view_handle,
                               FLOAT *rgba)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_RENDER_TARGET_VIEW);
   D3D10_LOCK(device);

   if (view && d3d10_check_pointer(device, rgba, "the colour"))
      clear_target(device, view, rgba, NULL);
}

void
d3d10_clear_depth_stencil_view(D3D10DDI_HDEVICE handle, D3D10DDI_HDEPTHSTENCILVIEW view_handle,
                               UINT flags, FLOAT depth, UINT8 stencil)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_DEPTH_STENCIL_VIEW);
   const unsigned aspects = (flags & D3D10_DDI_CLEAR_DEPTH ? PIPE_CLEAR_DEPTH : 0) |
                            (flags & D3D10_DDI_CLEAR_STENCIL ? PIPE_CLEAR_STENCIL : 0);
   D3D10_LOCK(device);

   if (flags & ~D3D10_DDI_CLEAR_FLAG_MASK)
      d3d10_invalid(device, "clear flags 0x%x do not exist", flags);
   else if (view)
      clear_depth_stencil(device, view, aspects, depth, stencil, NULL);
}

/* Writes one texel's bits all over the part of a view that lies in the rectangle. */
static void
fill(struct d3d10_device *device, struct d3d10_view *view, union util_color *texel,
     const D3D10_DDI_RECT *rect)
{
   const struct umd_view *base = &view->base;
   const bool buffer = d3d10_resource_is_buffer(view->resource);
   const unsigned texel_B = util_format_get_blocksize(base->format);
   struct pipe_box box = umd_resource_level_box(base->resource, base->first_level);
   struct umd_mapping mapping;

   box.z = base->first_layer;
   box.depth = base->last_layer - base->first_layer + 1;
   if (buffer)
      box.width = base->size_B / texel_B;
   if (rect) {
      box.x = MAX2(rect->left, 0);
      box.y = MAX2(rect->top, 0);
      box.width = CLAMP(rect->right, 0, box.width) - box.x;
      box.height = CLAMP(rect->bottom, 0, box.height) - box.y;
   }
   if (box.width <= 0 || box.height <= 0 || d3d10_predicated_off(device))
      return;

   struct pipe_box mapped = box;
   if (buffer)
      u_box_1d(base->offset_B + box.x * texel_B, box.width * texel_B, &mapped);
   if (umd_is_tiled(base->resource->pipe)) {
      umd_context_finish(&device->context);
      tiles_fill(base->resource->pipe, base->first_level, &mapped, texel, texel_B);
      return;
   }
   if (!umd_resource_map(&device->context, base->resource, base->first_level, &mapped,
                         PIPE_MAP_WRITE, &mapping)) {
      d3d10_no_memory(device, "clear");
      return;
   }

   util_fill_box(mapping.data, base->format, mapping.row_pitch_B, mapping.slice_pitch_B, 0, 0, 0,
                 box.width, box.height, box.depth, texel);
   umd_resource_unmap(&device->context, base->resource, &mapping);
}

/* Section 3.2.2: toward zero, to a float with a 5-bit exponent. Mesa would take the nearest. */
static float
truncate_to_small_float(float value, int fraction_bits)
{
   if (!isnormal(value))
      return value;

   const float step = ldexpf(1, MAX2(ilogbf(value), -14) - fraction_bits);
   return truncf(value / step) * step;
}

static void
fill_with_floats(struct d3d10_device *device, struct d3d10_view *view, const float rgba[4],
                 const D3D10_DDI_RECT *rect)
{
   union pipe_color_union color = convert_color(view->base.format, rgba);
   union util_color texel;

   for (unsigned i = 0; i < 3 && view->base.format == PIPE_FORMAT_R11G11B10_FLOAT; i++)
      color.f[i] = truncate_to_small_float(color.f[i], i < 2 ? 6 : 5);
   util_pack_color_union(view->base.format, &texel, &color);
   fill(device, view, &texel, rect);
}

void
d3d11_clear_uav_float(D3D10DDI_HDEVICE handle, D3D11DDI_HUNORDEREDACCESSVIEW view_handle,
                      const FLOAT *rgba)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_UNORDERED_ACCESS_VIEW);
   D3D10_LOCK(device);

   if (!view || !d3d10_check_pointer(device, rgba, "the colour"))
      return;
   if (util_format_is_pure_integer(view->base.format))
      d3d10_invalid(device, "a view of integers cannot be cleared to floats");
   else
      fill_with_floats(device, view, rgba, NULL);
}

/* Each channel takes the low bits of its value, with no conversion. */
void
d3d11_clear_uav_uint(D3D10DDI_HDEVICE handle, D3D11DDI_HUNORDEREDACCESSVIEW view_handle,
                     const UINT *values)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_UNORDERED_ACCESS_VIEW);
   union util_color texel = {.ui = {0}};
   D3D10_LOCK(device);

   if (!view || !d3d10_check_pointer(device, values, "the colour"))
      return;

   const struct util_format_description *format = util_format_description(view->base.format);
   for (unsigned i = 0; i < 4; i++) {
      if (format->swizzle[i] <= PIPE_SWIZZLE_W) {
         const struct util_format_channel_description *channel =
            &format->channel[format->swizzle[i]];

         texel.ui[channel->shift / 32] |= (values[i] & BITFIELD_MASK(channel->size))
                                          << channel->shift % 32;
      }
   }
   fill(device, view, &texel, NULL);
}

static struct d3d10_view *
find_output_view(struct d3d10_device *device, D3D11DDI_HANDLETYPE type, const void *handle)
{
   switch (type) {
   case D3D10DDI_HT_RENDERTARGETVIEW:
      return d3d10_object_require(device, handle, D3D10_KIND_RENDER_TARGET_VIEW);
   case D3D10DDI_HT_DEPTHSTENCILVIEW:
      return d3d10_object_require(device, handle, D3D10_KIND_DEPTH_STENCIL_VIEW);
   case D3D11DDI_HT_UNORDEREDACCESSVIEW:
      return d3d10_object_require(device, handle, D3D10_KIND_UNORDERED_ACCESS_VIEW);
   default:
      d3d10_invalid(device, "a handle of type %u is not an output's view", type);
      return NULL;
   }
}

void
d3d11_1_clear_view(D3D10DDI_HDEVICE handle, D3D11DDI_HANDLETYPE type, void *view_handle,
                   const FLOAT *rgba, const D3D10_DDI_RECT *rects, UINT rect_count)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view = find_output_view(device, type, view_handle);
   D3D10_LOCK(device);

   if (!view || !d3d10_check_pointer(device, rgba, "the colour"))
      return;

   const bool whole = !rects || !rect_count;
   for (unsigned i = 0; i < (whole ? 1 : rect_count); i++) {
      const struct pipe_scissor_state rect =
         whole ? (struct pipe_scissor_state){0, 0, UINT16_MAX, UINT16_MAX}
               : d3d10_rect_to_pipe(&rects[i]);

      if (type == D3D10DDI_HT_RENDERTARGETVIEW)
         clear_target(device, view, rgba, &rect);
      else if (type == D3D10DDI_HT_DEPTHSTENCILVIEW)
         clear_depth_stencil(device, view, PIPE_CLEAR_DEPTH, rgba[0], 0, &rect);
      else
         fill_with_floats(device, view, rgba, whole ? NULL : &rects[i]);
   }
}

/* Only the first level of a view has rectangles. */
static void
note_discard(struct strict *strict, const struct umd_view *view, const D3D10_DDI_RECT *rect)
{
   struct pipe_resource *resource = view->resource->pipe;

   for (unsigned level = view->first_level; level <= MAX2(view->first_level, view->last_level);
        level++) {
      struct pipe_box box = umd_resource_level_box(view->resource, level);

      if (resource->target == PIPE_BUFFER) {
         u_box_1d(view->offset_B, view->size_B, &box);
      } else if (resource->target != PIPE_TEXTURE_3D || view->first_level == view->last_level) {
         box.z = view->first_layer;
         box.depth = view->last_layer - view->first_layer + 1;
      }
      if (rect && resource->target != PIPE_BUFFER) {
         const struct pipe_scissor_state part = d3d10_rect_to_pipe(rect);

         u_box_3d(part.minx, part.miny, box.z, part.maxx - part.minx, part.maxy - part.miny,
                  box.depth, &box);
      }
      if (!rect || (resource->target != PIPE_BUFFER && level == view->first_level))
         strict_discard(strict, resource, level, &box, STRICT_DISCARDED);
   }
}

/* The contents become undefined, and keeping them is the repeatable choice. */
void
d3d11_1_discard(D3D10DDI_HDEVICE handle, D3D11DDI_HANDLETYPE type, void *object,
                const D3D10_DDI_RECT *rects, UINT rect_count)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct strict *strict = device->context.strict;
   D3D10_LOCK(device);

   if (type == D3D10DDI_HT_RESOURCE) {
      struct d3d10_resource *resource = d3d10_resource_or_pool(device, object);

      for (unsigned i = 0; strict && resource && !resource->pool && i < resource->desc.levels; i++)
         strict_discard(strict, resource->base.pipe, i, NULL, STRICT_DISCARDED);
      return;
   }

   const struct d3d10_view *view =
      type == D3D10DDI_HT_SHADERRESOURCEVIEW
         ? d3d10_object_require(device, object, D3D10_KIND_SHADER_RESOURCE_VIEW)
         : find_output_view(device, type, object);
   const bool whole = !rects || !rect_count;

   for (unsigned i = 0; strict && view && i < (whole ? 1 : rect_count); i++)
      note_discard(strict, &view->base, whole ? NULL : &rects[i]);
}

void
d3d10_gen_mips(D3D10DDI_HDEVICE handle, D3D10DDI_HSHADERRESOURCEVIEW view_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_SHADER_RESOURCE_VIEW);
   struct error error;
   D3D10_LOCK(device);

   if (!view || !d3d10_resource_check_bind(device, view->resource, D3D10_DDI_BIND_RENDER_TARGET,
                                           "render target, which mip generation needs"))
      return;
   if (!(d3d10_format_caps(device, view->format) & UMD_FORMAT_BLEND)) {
      d3d10_invalid(device, "mips of %s cannot be generated", view->format->name);
      return;
   }
   if (d3d10_predicated_off(device))
      return;

   if (device->context.strict) {
      const struct pipe_box box =
         umd_resource_level_box(view->base.resource, view->base.first_level);

      strict_check_read(device->context.strict, "GenerateMips", view->base.resource->pipe,
                        view->base.first_level, &box);
   }
   if (!umd_generate_mips(&device->context, &view->base, PIPE_TEX_FILTER_LINEAR, &error))
      d3d10_fail(device, d3d10_result_of(&error), "%s", error.message);
}

void
d3d11_copy_structure_count(D3D10DDI_HDEVICE handle, D3D10DDI_HRESOURCE dst_handle, UINT offset_B,
                           D3D11DDI_HUNORDEREDACCESSVIEW view_handle)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_resource *dst = d3d10_resource_require(device, dst_handle);
   struct d3d10_view *view =
      d3d10_object_require(device, view_handle.pDrvPrivate, D3D10_KIND_UNORDERED_ACCESS_VIEW);
   uint32_t count;
   D3D10_LOCK(device);

   if (!dst || !view)
      return;

   if (!view->counter.pipe)
      d3d10_invalid(device, "the view has no counter");
   else if (!d3d10_predicated_off(device) &&
            d3d10_view_access_counter(device, view, &count, PIPE_MAP_READ))
      d3d10_resource_access_words(device, dst, offset_B, &count, 1, PIPE_MAP_WRITE);
}
