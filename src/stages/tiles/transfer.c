/* SPDX-License-Identifier: MIT */

#include "stages/tiles/transfer.h"

#include "util/format/u_format.h"

#include "stages/context.h"
#include "stages/tiles/access.h"

struct tiled_transfer {
   struct pipe_transfer base;
   alignas(16) uint8_t data[];
};

static struct block_span
span_of(struct tiled_transfer *transfer)
{
   return (struct block_span){transfer->data, transfer->base.stride, transfer->base.layer_stride};
}

void *
tiled_map(struct pipe_context *pipe, struct pipe_resource *resource, unsigned level, unsigned usage,
          const struct pipe_box *box, struct pipe_transfer **out)
{
   const size_t row_B = util_format_get_stride(resource->format, box->width);
   const size_t image_B = row_B * util_format_get_nblocksy(resource->format, box->height);
   struct tiled_transfer *transfer = calloc(1, sizeof(*transfer) + image_B * box->depth);

   *out = (struct pipe_transfer *)transfer;
   if (!transfer)
      return NULL;

   scene_wait_for_all(context_of(pipe));
   transfer->base = (struct pipe_transfer){
      .resource = resource,
      .level = level,
      .usage = usage,
      .box = *box,
      .stride = row_B,
      .layer_stride = image_B,
   };
   if (usage & PIPE_MAP_READ)
      tiles_read(resource, level, box, span_of(transfer));
   return transfer->data;
}

void
tiled_unmap(struct pipe_transfer *transfer)
{
   if (transfer->usage & PIPE_MAP_WRITE) {
      tiles_write(transfer->resource, transfer->level, &transfer->box,
                  span_of((struct tiled_transfer *)transfer));
   }
}

void
tiled_clear(struct pipe_context *pipe, struct pipe_surface *surface, struct pipe_box box,
            const void *texel)
{
   const bool is_buffer = surface->texture->target == PIPE_BUFFER;
   const unsigned texel_B = util_format_get_blocksize(surface->format);

   if (is_buffer) {
      u_box_1d((surface->u.buf.first_element + box.x) * texel_B, box.width * texel_B, &box);
   } else {
      box.z = (int16_t)surface->u.tex.first_layer;
      box.depth = (int16_t)(surface->u.tex.last_layer - surface->u.tex.first_layer + 1);
   }
   scene_wait_for_all(context_of(pipe));
   tiles_fill(surface->texture, is_buffer ? 0 : surface->u.tex.level, &box, texel, texel_B);
}
