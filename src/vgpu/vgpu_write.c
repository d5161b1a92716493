/* SPDX-License-Identifier: MIT */

/* Every call that can write a compressed texture, followed by an update of its decoded copy. */

#include "util/format/u_format.h"
#include "util/u_inlines.h"

#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_screen.h"

static void
vgpu_written(struct pipe_context *context, struct pipe_resource *texture, unsigned level,
             const struct pipe_box *box)
{
   vgpu_decoded_update(&vgpu_screen(context->screen)->decoded, vgpu_context_unwrap(context),
                       texture, level, box);
}

static void
vgpu_texture_unmap(struct pipe_context *context, struct pipe_transfer *transfer)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   /* A mapping is the texture's own memory, so the writes are already there. */
   if (transfer->usage & PIPE_MAP_WRITE)
      vgpu_written(context, transfer->resource, transfer->level, &transfer->box);
   inner->texture_unmap(inner, transfer);
}

static void
vgpu_texture_subdata(struct pipe_context *context, struct pipe_resource *texture, unsigned level,
                     unsigned usage, const struct pipe_box *box, const void *data,
                     unsigned stride_B, uintptr_t layer_stride_B)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   inner->texture_subdata(inner, texture, level, usage, box, data, stride_B, layer_stride_B);
   vgpu_written(context, texture, level, box);
}

static void
vgpu_clear_texture(struct pipe_context *context, struct pipe_resource *texture, unsigned level,
                   const struct pipe_box *box, const void *data)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   inner->clear_texture(inner, texture, level, box, data);
   vgpu_written(context, texture, level, box);
}

static void
vgpu_resource_copy_region(struct pipe_context *context, struct pipe_resource *dst,
                          unsigned dst_level, unsigned x, unsigned y, unsigned z,
                          struct pipe_resource *src, unsigned src_level,
                          const struct pipe_box *src_box)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);
   struct pipe_box box;

   inner->resource_copy_region(inner, dst, dst_level, x, y, z, src, src_level, src_box);

   /* Blocks are copied one for one, and the source's may be single texels. */
   u_box_3d(x, y, z,
            util_format_get_nblocksx(src->format, src_box->width) *
               util_format_get_blockwidth(dst->format),
            util_format_get_nblocksy(src->format, src_box->height) *
               util_format_get_blockheight(dst->format),
            src_box->depth, &box);
   vgpu_written(context, dst, dst_level, &box);
}

static void
vgpu_blit(struct pipe_context *context, const struct pipe_blit_info *info)
{
   GUEST_CALL();
   struct pipe_context *inner = vgpu_context_unwrap(context);

   inner->blit(inner, info);
   vgpu_written(context, info->dst.resource, info->dst.level, &info->dst.box);
}

void
vgpu_context_init_write_functions(struct pipe_context *context)
{
   context->texture_unmap = vgpu_texture_unmap;
   context->texture_subdata = vgpu_texture_subdata;
   context->clear_texture = context->clear_texture ? vgpu_clear_texture : NULL;
   context->resource_copy_region = vgpu_resource_copy_region;
   context->blit = vgpu_blit;
}
