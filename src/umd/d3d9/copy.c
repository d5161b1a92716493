/* SPDX-License-Identifier: MIT */

/* Copies that do not stretch. */

#include "umd/d3d9/blit.h"
#include "util/format/u_format.h"

static bool
differ_in_texel_size(const struct d3d9_resource *a, const struct d3d9_resource *b)
{
   return util_format_get_blocksizebits(a->desc.format) !=
          util_format_get_blocksizebits(b->desc.format);
}

static bool
copy_through_mappings(struct d3d9_device *device, const struct d3d9_region *dst,
                      const struct d3d9_region *src)
{
   struct umd_mapping from, to;

   d3d9_region_check_read(src, "GetRenderTargetData");
   if (!d3d9_region_map(device, src, PIPE_MAP_READ, &from))
      return false;

   bool done = d3d9_region_map(device, dst, PIPE_MAP_WRITE, &to);
   if (done) {
      if (differ_in_texel_size(dst->resource, src->resource)) {
         femode_t mode;

         umd_float_mode_enter(&mode);
         done = util_format_translate_3d(dst->resource->desc.format, to.data, to.row_pitch_B,
                                         to.slice_pitch_B, 0, 0, 0, src->resource->desc.format,
                                         from.data, from.row_pitch_B, from.slice_pitch_B, 0, 0, 0,
                                         src->box.width, src->box.height, src->box.depth);
         umd_float_mode_leave(&mode);
      } else {
         umd_mapping_move(&to, &from, src->resource->desc.format, &src->box);
      }
      d3d9_region_unmap(device, dst, &to);
   }
   d3d9_region_unmap(device, src, &from);
   return done;
}

HRESULT
d3d9_copy_region(struct d3d9_device *device, const struct d3d9_region *dst,
                 const struct d3d9_region *src)
{
   const struct pipe_box from = d3d9_region_storage_box(src), to = d3d9_region_storage_box(dst);
   const bool copied =
      dst->resource->in_client_memory || src->resource->in_client_memory
         ? copy_through_mappings(device, dst, src)
         : umd_resource_copy(&device->context, &dst->resource->storage, d3d9_region_level(dst),
                             to.x, to.y, to.z, &src->resource->storage, d3d9_region_level(src),
                             &from);

   d3d9_resource_written(device, dst->resource);
   return copied ? S_OK : d3d9_out_of_memory(device, "a copy");
}

/* One axis of a box at a smaller level: every texel that the original touches, if both have it. */
static int
shrink_axis(int src_start, int extent, int dst_start, unsigned src_shift, unsigned dst_shift,
            int src_size, int dst_size, int *src_out, int *dst_out)
{
   const int end = DIV_ROUND_UP(src_start + extent, 1 << src_shift);

   *src_out = MIN2(src_start >> src_shift, src_size - 1);
   *dst_out = MIN2(dst_start >> dst_shift, dst_size - 1);
   return MIN2(MIN2(end, src_size) - *src_out, dst_size - *dst_out);
}

static HRESULT
copy_level(struct d3d9_device *device, const struct d3d9_region *dst_top, unsigned dst_level,
           const struct d3d9_region *src_top, unsigned src_level)
{
   struct d3d9_region dst = d3d9_region_whole(dst_top->resource, dst_top->subresource + dst_level);
   struct d3d9_region src = d3d9_region_whole(src_top->resource, src_top->subresource + src_level);
   const struct pipe_box *s = &src_top->box, *d = &dst_top->box, dst_whole = dst.box;
   int from[3], to[3];

   const int width = shrink_axis(s->x, s->width, d->x, src_level, dst_level, src.box.width,
                                 dst.box.width, &from[0], &to[0]);
   const int height = shrink_axis(s->y, s->height, d->y, src_level, dst_level, src.box.height,
                                  dst.box.height, &from[1], &to[1]);
   const int depth = shrink_axis(s->z, s->depth, d->z, src_level, dst_level, src.box.depth,
                                 dst.box.depth, &from[2], &to[2]);

   u_box_3d(from[0], from[1], from[2], width, height, depth, &src.box);
   u_box_3d(to[0], to[1], to[2], width, height, depth, &dst.box);
   if (src.resource->format->code == D3DDDIFMT_A1)
      return d3d9_compose_region(device, &dst, &src);

   /* Whole blocks go, as many as fit from the block that the destination starts in. */
   d3d9_region_align(&src);
   d3d9_region_align(&dst);
   dst.box.width = src.box.width = MIN2(src.box.width, dst_whole.width - dst.box.x);
   dst.box.height = src.box.height = MIN2(src.box.height, dst_whole.height - dst.box.y);
   return d3d9_copy_region(device, &dst, &src);
}

/* An upload converts between colour formats whose texels differ in size, as AMD's driver does. */
static bool
can_copy(const struct d3d9_resource *to, const struct d3d9_resource *from)
{
   if (util_format_get_blockwidth(to->desc.format) > 1 ||
       util_format_get_blockwidth(from->desc.format) > 1)
      return to->format == from->format;
   return !differ_in_texel_size(to, from) ||
          (from->in_client_memory && to->format->kind == D3D9_FORMAT_COLOR &&
           from->format->kind == D3D9_FORMAT_COLOR);
}

/*
 * The source's box is in its top level and the point in the destination's. A larger source starts
 * at the first of its levels that fits the destination.
 */
static HRESULT
copy_levels(struct d3d9_device *device, HANDLE dst_handle, HANDLE src_handle, unsigned face,
            const UINT point[3], const D3DDDIBOX *box)
{
   struct d3d9_resource *to = d3d9_lookup_image(device, dst_handle, "destination texture");
   struct d3d9_resource *from = to ? d3d9_lookup_image(device, src_handle, "source texture") : NULL;
   HRESULT result = S_OK;

   if (!from)
      return E_INVALIDARG;
   if (to == from || !d3d9_resource_is_texture(to) || !d3d9_resource_is_texture(from) ||
       to->desc.target != from->desc.target)
      return d3d9_invalid(device, "the source and destination are not two textures of one kind");
   if (!can_copy(to, from))
      return d3d9_invalid(device, "format %s cannot be copied to %s",
                          format_name(FORMAT_D3D9, from->format->code).text,
                          format_name(FORMAT_D3D9, to->format->code).text);

   if (!to->flags.CubeMap)
      face = 0;
   if (face >= to->desc.array_size)
      return d3d9_invalid(device, "a cube map has no face %u", face);

   struct d3d9_region dst = d3d9_region_whole(to, face * to->levels);
   struct d3d9_region src = d3d9_region_whole(from, face * from->levels);
   const D3DDDIBOX corner = {point[0],     point[1], point[0] + 1,
                             point[1] + 1, point[2], point[2] + 1};
   unsigned skipped = 0;

   if (!d3d9_region_narrow(&src, box, "source texture") ||
       !d3d9_region_narrow(&dst, &corner, "destination texture"))
      return E_INVALIDARG;

   while (skipped + 1 < from->levels && (u_minify(from->desc.width0, skipped) > to->desc.width0 ||
                                         u_minify(from->desc.height0, skipped) > to->desc.height0 ||
                                         u_minify(from->desc.depth0, skipped) > to->desc.depth0))
      skipped++;

   for (unsigned i = 0; i < MIN2(to->levels, from->levels - skipped) && SUCCEEDED(result); i++)
      result = copy_level(device, &dst, i, &src, skipped + i);
   return result;
}

static HRESULT
tex_blt(HANDLE hDevice, const D3DDDIARG_TEXBLT *args)
{
   const RECT *rect = &args->SrcRect;

   return copy_levels(hDevice, args->hDstResource, args->hSrcResource, args->CubeMapFace,
                      (UINT[3]){args->DstPoint.x, args->DstPoint.y, 0},
                      &(D3DDDIBOX){rect->left, rect->top, rect->right, rect->bottom, 0, 1});
}

static HRESULT
vol_blt(HANDLE hDevice, const D3DDDIARG_VOLUMEBLT *args)
{
   return copy_levels(hDevice, args->hDstResource, args->hSrcResource, 0,
                      (UINT[3]){args->DstX, args->DstY, args->DstZ}, &args->SrcBox);
}

static HRESULT
buf_blt(HANDLE hDevice, const D3DDDIARG_BUFFERBLT *args)
{
   struct d3d9_resource *to = d3d9_lookup_buffer(hDevice, args->hDstResource, "destination buffer");
   struct d3d9_resource *from =
      to ? d3d9_lookup_buffer(hDevice, args->hSrcResource, "source buffer") : NULL;
   const uint64_t size_B = args->SrcRange.Size;

   if (!from)
      return E_INVALIDARG;
   if (args->SrcRange.Offset + size_B > from->desc.width0 ||
       args->Offset + size_B > to->desc.width0) {
      return d3d9_invalid(hDevice, "%u bytes from %u to %u leave buffers of %u and %u",
                          args->SrcRange.Size, args->SrcRange.Offset, args->Offset,
                          from->desc.width0, to->desc.width0);
   }

   if (to->device->context.strict) {
      struct pipe_box to_box, from_box;

      u_box_1d(args->Offset, size_B, &to_box);
      u_box_1d(args->SrcRange.Offset, size_B, &from_box);
      strict_note_copy(to->device->context.strict, to->storage.pipe, 0, &to_box, from->storage.pipe,
                       0, &from_box);
   }
   memmove(to->storage.data + args->Offset, from->storage.data + args->SrcRange.Offset, size_B);
   return S_OK;
}

void
d3d9_copy_init_funcs(D3DDDI_DEVICEFUNCS *funcs)
{
   funcs->pfnTexBlt = tex_blt;
   funcs->pfnVolBlt = vol_blt;
   funcs->pfnBufBlt = buf_blt;
}
