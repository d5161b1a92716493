/* SPDX-License-Identifier: MIT */

#include "umd/d3d10_11/plane.h"

#include "format/format_image.h"

struct pipe_box
d3d10_plane_box(const struct d3d10_resource *resource, unsigned plane, const struct pipe_box *box)
{
   const struct format_block block = format_plane_block(resource->facts, plane);
   struct pipe_box result = *box;

   if (resource->facts->traits & FORMAT_VIDEO)
      u_box_3d(box->x / block.width, box->y / block.height, box->z, box->width / block.width,
               box->height / block.height, box->depth, &result);
   return result;
}

struct pipe_resource
d3d10_plane_desc(const struct d3d10_resource *resource, unsigned plane,
                 const struct pipe_resource *desc)
{
   const struct format_block block = format_plane_block(resource->facts, plane);
   struct pipe_resource result = *desc;

   if (resource->facts->traits & FORMAT_VIDEO) {
      result.format = d3d10_format_find(resource->facts->views[plane])->pipe;
      result.width0 /= block.width;
      result.height0 /= block.height;
   }
   return result;
}

static struct format_image
image_of(const struct d3d10_subresource *sub)
{
   return (struct format_image){sub->resource->facts, sub->box.width, sub->box.height,
                                sub->box.depth};
}

bool
d3d10_planes_write(struct umd_context *context, const struct d3d10_subresource *dst,
                   const void *data, unsigned row_pitch_B, unsigned slice_pitch_B)
{
   struct format_image image = image_of(dst);

   image.row_pitch_B = row_pitch_B;
   for (unsigned i = 0; i < image.format->planes; i++) {
      const struct format_plane plane = format_image_plane(&image, i);
      const struct pipe_box box = d3d10_plane_box(dst->resource, i, &dst->box);

      if (!umd_resource_write(context, d3d10_plane(dst->resource, i), dst->level, &box,
                              (const char *)data + plane.offset_B, plane.row_pitch_B,
                              slice_pitch_B))
         return false;
   }
   return true;
}

bool
d3d10_planes_copy(struct umd_context *context, const struct d3d10_subresource *dst,
                  const struct d3d10_subresource *src)
{
   for (unsigned i = 0; i < src->resource->facts->planes; i++) {
      const struct pipe_box to = d3d10_plane_box(dst->resource, i, &dst->box);
      const struct pipe_box from = d3d10_plane_box(src->resource, i, &src->box);

      if (!umd_resource_copy(context, d3d10_plane(dst->resource, i), dst->level, to.x, to.y, to.z,
                             d3d10_plane(src->resource, i), src->level, &from))
         return false;
   }
   return true;
}

static uint64_t
lay_out_shadow(const struct d3d10_subresource *sub, struct format_image *image)
{
   const struct d3d10_resource_desc *desc = &sub->resource->desc;

   *image = image_of(sub);
   if (desc->misc & D3D10_MISC_STANDARD_SWIZZLE)
      image->order = desc->dimension == D3D10DDIRESOURCE_TEXTURE3D ? FORMAT_ORDER_SWIZZLED_3D
                                                                   : FORMAT_ORDER_SWIZZLED_2D;
   return format_image_pack(image);
}

/* Reads the planes into the shadow, or writes them from it. */
static bool
exchange(struct umd_context *context, const struct d3d10_subresource *sub, uint8_t *shadow,
         enum pipe_map_flags usage)
{
   const struct format_box whole = {0, 0, 0, sub->box.width, sub->box.height, sub->box.depth};
   const bool reads = usage == PIPE_MAP_READ;
   struct format_image image;

   lay_out_shadow(sub, &image);
   for (unsigned i = 0; i < image.format->planes; i++) {
      struct umd_resource *resource = d3d10_plane(sub->resource, i);
      const struct pipe_box box = d3d10_plane_box(sub->resource, i, &sub->box);
      struct umd_mapping own;

      if (!umd_resource_map(context, resource, sub->level, &box, usage, &own))
         return false;

      if (image.order == FORMAT_ORDER_ROWS) {
         const struct format_plane plane = format_image_plane(&image, i);
         const struct umd_mapping theirs = {shadow + plane.offset_B, plane.row_pitch_B};

         umd_mapping_move(reads ? &theirs : &own, reads ? &own : &theirs, resource->pipe->format,
                          &box);
      } else if (reads) {
         format_image_write(&image, shadow, &whole, own.data, own.row_pitch_B, own.slice_pitch_B);
      } else {
         format_image_read(&image, shadow, &whole, own.data, own.row_pitch_B, own.slice_pitch_B);
      }
      umd_resource_unmap(context, resource, &own);
   }
   return true;
}

bool
d3d10_shadow_map(struct umd_context *context, const struct d3d10_subresource *sub,
                 struct d3d10_shadow *shadow, unsigned usage, struct umd_mapping *mapping)
{
   struct format_image image;
   const struct pipe_resource desc = umd_buffer_desc(lay_out_shadow(sub, &image), 0);

   if (!shadow->buffer.pipe &&
       !umd_resource_init(context, &shadow->buffer, &desc, &(struct error){0}))
      return false;
   if (!(usage & PIPE_MAP_DISCARD_WHOLE_RESOURCE) &&
       !exchange(context, sub, shadow->buffer.data, PIPE_MAP_READ))
      return false;

   shadow->is_written = usage & PIPE_MAP_WRITE;
   *mapping = (struct umd_mapping){shadow->buffer.data, image.row_pitch_B, image.slice_pitch_B};
   return true;
}

bool
d3d10_shadow_unmap(struct umd_context *context, const struct d3d10_subresource *sub,
                   const struct d3d10_shadow *shadow)
{
   return !shadow->is_written || exchange(context, sub, shadow->buffer.data, PIPE_MAP_WRITE);
}
