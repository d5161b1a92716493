/* SPDX-License-Identifier: MIT */

#include "umd/gallium/resource.h"

#include <inttypes.h>

#include "stages/stages.h"
#include "util/format/u_format.h"
#include "util/u_inlines.h"
#include "util/u_resource.h"
#include "util/u_surface.h"
#include "vgpu/vgpu.h"

/* It takes about as long to move this much as to wake a thread. */
#define MOVE_PIECE_B ((size_t)128 << 10)

/* Only pixels are queued, with a copy of their constants, so only these uses outlast a call. */
#define QUEUED_BINDS                                                             \
   (PIPE_BIND_SAMPLER_VIEW | PIPE_BIND_RENDER_TARGET | PIPE_BIND_SHADER_BUFFER | \
    PIPE_BIND_SHADER_IMAGE)

/* What a resource costs beyond its contents, roughly. */
#define OVERHEAD_B 1024

struct pipe_resource
umd_image_desc(enum pipe_format format, unsigned width, unsigned height, unsigned bind)
{
   return (struct pipe_resource){
      .target = PIPE_TEXTURE_2D,
      .format = format,
      .width0 = width,
      .height0 = height,
      .depth0 = 1,
      .array_size = 1,
      .bind = bind,
   };
}

struct pipe_resource
umd_buffer_desc(unsigned size_B, unsigned bind)
{
   struct pipe_resource desc = umd_image_desc(PIPE_FORMAT_R8_UNORM, size_B, 1, bind);

   desc.target = PIPE_BUFFER;
   return desc;
}

static bool
adopt(struct umd_context *context, struct umd_resource *resource, struct pipe_resource *pipe,
      const struct pipe_resource *desc, struct error *error)
{
   *resource = (struct umd_resource){.pipe = pipe};

   if (pipe && pipe->target == PIPE_BUFFER && !(pipe->bind & QUEUED_BINDS) && !umd_is_tiled(pipe)) {
      resource->data = pipe_buffer_map(context->pipe, pipe,
                                       PIPE_MAP_READ_WRITE | PIPE_MAP_UNSYNCHRONIZED |
                                          PIPE_MAP_PERSISTENT | PIPE_MAP_COHERENT,
                                       &resource->data_transfer);
      if (!resource->data)
         pipe_resource_reference(&resource->pipe, NULL);
   }

   if (!resource->pipe) {
      return error_set(error, "out of memory for %ux%ux%u of %s (a resource holds at most 2 GiB)",
                       desc->width0, desc->height0, MAX2(desc->depth0, desc->array_size),
                       util_format_short_name(desc->format));
   }
   return true;
}

bool
umd_resource_init(struct umd_context *context, struct umd_resource *resource,
                  const struct pipe_resource *desc, struct error *error)
{
   struct pipe_resource *pipe = context->screen->resource_create(context->screen, desc);

   if (pipe && context->strict && !strict_track(context->strict, pipe))
      pipe_resource_reference(&pipe, NULL);
   return adopt(context, resource, pipe, desc, error);
}

uint64_t
umd_resource_external_size(struct umd_context *context, const struct pipe_resource *desc)
{
   struct pipe_screen *screen = context->screen;
   uint64_t size_B = 0;

   if (desc->target != PIPE_BUFFER && !screen->can_create_resource(screen, desc))
      return 0;

   struct pipe_resource *layout = screen->resource_create_unbacked(screen, desc, &size_B);
   if (!layout)
      return 0;

   pipe_resource_reference(&layout, NULL);
   return size_B;
}

bool
umd_resource_init_external(struct umd_context *context, struct umd_resource *resource,
                           const struct pipe_resource *desc, void *memory, struct error *error)
{
   struct pipe_screen *screen = context->screen;

   if (!adopt(context, resource, screen->resource_from_user_memory(screen, desc, memory), desc,
              error))
      return false;

   resource->external = true;
   return true;
}

/* Any other reference may be that of queued rendering. */
static void
release_storage(struct umd_context *context, struct umd_resource *resource)
{
   const struct pipe_resource *pipe = resource->pipe;
   const bool lives_on = pipe && p_atomic_read(&pipe->reference.count) > 1;
   const uint64_t size_B = lives_on && !umd_is_tiled(pipe) ? util_resource_size(pipe) : 0;

   pipe_resource_reference(&resource->pipe, NULL);
   if (lives_on)
      umd_context_retire(context, size_B + OVERHEAD_B);
}

void
umd_resource_fini(struct umd_context *context, struct umd_resource *resource)
{
   if (resource->external)
      umd_context_finish(context);
   if (resource->data)
      pipe_buffer_unmap(context->pipe, resource->data_transfer);

   release_storage(context, resource);
   *resource = (struct umd_resource){0};
}

struct pipe_box
umd_resource_level_box(const struct umd_resource *resource, unsigned level)
{
   const struct pipe_resource *pipe = resource->pipe;

   return (struct pipe_box){
      .width = u_minify(pipe->width0, level),
      .height = u_minify(pipe->height0, level),
      .depth = util_num_layers(pipe, level),
   };
}

static bool
axis_holds(char axis, int64_t start, int64_t extent, int64_t size, int64_t block,
           struct error *error)
{
   const int64_t end = start + extent;

   if (start < 0 || extent <= 0 || end > DIV_ROUND_UP(size, block) * block) {
      return error_set(error, "%c from %" PRId64 " to %" PRId64 " is not inside 0 to %" PRId64,
                       axis, start, end, size);
   }
   if (start % block || (end % block && end != size)) {
      return error_set(error, "%c from %" PRId64 " to %" PRId64 " splits a block of %" PRId64, axis,
                       start, end, block);
   }
   return true;
}

bool
umd_resource_holds(const struct umd_resource *resource, unsigned level, const struct pipe_box *box,
                   struct error *error)
{
   if (level > resource->pipe->last_level)
      return error_set(error, "level %u does not exist", level);

   const struct util_format_block *block = &util_format_description(resource->pipe->format)->block;
   const struct pipe_box whole = umd_resource_level_box(resource, level);

   return axis_holds('x', box->x, box->width, whole.width, block->width, error) &&
          axis_holds('y', box->y, box->height, whole.height, block->height, error) &&
          axis_holds('z', box->z, box->depth, whole.depth, 1, error);
}

static bool
map(struct umd_context *context, struct umd_resource *resource, unsigned level,
    const struct pipe_box *box, unsigned usage, struct umd_mapping *mapping)
{
   struct pipe_context *pipe = context->pipe;
   const struct pipe_box whole = umd_resource_level_box(resource, level);
   struct pipe_box inside = *box;

   inside.width = MIN2(box->width, whole.width - box->x);
   inside.height = MIN2(box->height, whole.height - box->y);

   mapping->data = (resource->pipe->target == PIPE_BUFFER ? pipe->buffer_map : pipe->texture_map)(
      pipe, resource->pipe, level, usage, &inside, &mapping->transfer);
   if (!mapping->data)
      return false;

   mapping->row_pitch_B = mapping->transfer->stride;
   mapping->slice_pitch_B = resource->pipe->target == PIPE_BUFFER ? mapping->row_pitch_B
                                                                  : mapping->transfer->layer_stride;
   return true;
}

bool
umd_resource_is_busy(struct umd_context *context, struct umd_resource *resource)
{
   const struct pipe_box texel = {.width = 1, .height = 1, .depth = 1};
   struct umd_mapping mapping;

   if (resource->data || umd_is_tiled(resource->pipe))
      return false;
   if (!map(context, resource, 0, &texel, PIPE_MAP_READ_WRITE | PIPE_MAP_DONTBLOCK, &mapping))
      return true;

   umd_resource_unmap(context, resource, &mapping);
   return false;
}

/* Queued rendering keeps the old storage alive. Without memory for new the map simply waits, as it
 * does in strict mode.
 */
static void
discard(struct umd_context *context, struct umd_resource *resource)
{
   if (resource->external || context->strict || !umd_resource_is_busy(context, resource))
      return;

   struct pipe_resource *fresh = context->screen->resource_create(context->screen, resource->pipe);
   if (fresh) {
      release_storage(context, resource);
      resource->pipe = fresh;
      context->renames++;
   }
}

static bool
reach(struct umd_context *context, struct umd_resource *resource, unsigned level,
      const struct pipe_box *box, unsigned usage, struct umd_mapping *mapping)
{
   if (resource->data) {
      const unsigned size_B = resource->pipe->width0;

      *mapping = (struct umd_mapping){resource->data + box->x, size_B, size_B};
      return true;
   }

   if (usage & PIPE_MAP_DISCARD_WHOLE_RESOURCE)
      discard(context, resource);
   return map(context, resource, level, box, usage, mapping);
}

bool
umd_resource_map(struct umd_context *context, struct umd_resource *resource, unsigned level,
                 const struct pipe_box *box, unsigned usage, struct umd_mapping *mapping)
{
   if (!reach(context, resource, level, box, usage, mapping))
      return false;
   if (unlikely(context->strict))
      strict_note_map(context->strict, resource->pipe, level, box, usage);
   return true;
}

void
umd_resource_unmap(struct umd_context *context, struct umd_resource *resource,
                   struct umd_mapping *mapping)
{
   struct pipe_context *pipe = context->pipe;

   if (unlikely(context->strict) && mapping->data)
      strict_note_unmap(context->strict, resource->pipe);
   if (mapping->transfer) {
      (resource->pipe->target == PIPE_BUFFER ? pipe->buffer_unmap
                                             : pipe->texture_unmap)(pipe, mapping->transfer);
   }
   *mapping = (struct umd_mapping){0};
}

void
umd_mapping_move(const struct umd_mapping *dst, const struct umd_mapping *src,
                 enum pipe_format format, const struct pipe_box *box)
{
   const size_t row_B = util_format_get_stride(format, box->width);
   const size_t rows = util_format_get_nblocksy(format, box->height), slices = box->depth;
   const bool backwards = (uintptr_t)dst->data > (uintptr_t)src->data;

   for (size_t k = 0; k < slices; k++) {
      const size_t z = backwards ? slices - 1 - k : k;

      for (size_t j = 0; j < rows; j++) {
         const size_t y = backwards ? rows - 1 - j : j;

         memmove(dst->data + z * dst->slice_pitch_B + y * dst->row_pitch_B,
                 src->data + z * src->slice_pitch_B + y * src->row_pitch_B, row_B);
      }
   }
}

struct shared_move {
   const struct umd_mapping *dst, *src;
   size_t row_B, rows, all_rows, rows_a_piece;
};

static void
move_piece(void *data, unsigned piece, void *scratch)
{
   const struct shared_move *m = data;

   for (size_t i = piece * m->rows_a_piece; i < MIN2((piece + 1) * m->rows_a_piece, m->all_rows);
        i++) {
      const size_t y = i % m->rows, z = i / m->rows;

      memcpy(m->dst->data + z * m->dst->slice_pitch_B + y * m->dst->row_pitch_B,
             m->src->data + z * m->src->slice_pitch_B + y * m->src->row_pitch_B, m->row_B);
   }
}

/* For memory that does not overlap. */
static void
move_on_all_threads(struct umd_context *context, const struct umd_mapping *dst,
                    const struct umd_mapping *src, enum pipe_format format,
                    const struct pipe_box *box)
{
   struct shared_move m = {dst, src, util_format_get_stride(format, box->width),
                           util_format_get_nblocksy(format, box->height)};

   m.all_rows = m.rows * box->depth;
   if (m.all_rows * m.row_B < 4 * MOVE_PIECE_B) {
      umd_mapping_move(dst, src, format, box);
      return;
   }
   m.rows_a_piece = DIV_ROUND_UP(MOVE_PIECE_B, m.row_B);
   vgpu_share(context->pipe, DIV_ROUND_UP(m.all_rows, m.rows_a_piece), 0, move_piece, &m);
}

bool
umd_resource_write(struct umd_context *context, struct umd_resource *resource, unsigned level,
                   const struct pipe_box *box, const void *data, unsigned row_pitch_B,
                   unsigned slice_pitch_B)
{
   const struct umd_mapping src = {(uint8_t *)data, row_pitch_B, slice_pitch_B};
   struct umd_mapping dst;

   if (!umd_resource_map(context, resource, level, box, PIPE_MAP_WRITE, &dst))
      return false;

   move_on_all_threads(context, &dst, &src, resource->pipe->format, box);
   umd_resource_unmap(context, resource, &dst);
   return true;
}

bool
umd_resource_copy(struct umd_context *context, struct umd_resource *dst, unsigned dst_level,
                  unsigned x, unsigned y, unsigned z, struct umd_resource *src, unsigned src_level,
                  const struct pipe_box *src_box)
{
   const enum pipe_format src_format = src->pipe->format, dst_format = dst->pipe->format;
   struct umd_mapping from, to;
   struct pipe_box dst_box;

   u_box_3d(x, y, z,
            util_format_get_nblocksx(src_format, src_box->width) *
               util_format_get_blockwidth(dst_format),
            util_format_get_nblocksy(src_format, src_box->height) *
               util_format_get_blockheight(dst_format),
            src_box->depth, &dst_box);
   if (unlikely(context->strict))
      strict_note_copy(context->strict, dst->pipe, dst_level, &dst_box, src->pipe, src_level,
                       src_box);

   /* A mapping shows only the first sample, and of a tiled resource it is a copy. */
   if (src->pipe->nr_samples > 1 || umd_is_tiled(src->pipe) || umd_is_tiled(dst->pipe) ||
       stages_queues_copy(dst->pipe, src->pipe, src_box)) {
      context->pipe->resource_copy_region(context->pipe, dst->pipe, dst_level, x, y, z, src->pipe,
                                          src_level, src_box);
      return umd_context_check(context, &(struct error){0});
   }

   if (!reach(context, src, src_level, src_box, PIPE_MAP_READ, &from))
      return false;

   const bool mapped = reach(context, dst, dst_level, &dst_box, PIPE_MAP_WRITE, &to);
   if (mapped && dst->pipe == src->pipe)
      umd_mapping_move(&to, &from, src_format, src_box);
   else if (mapped)
      move_on_all_threads(context, &to, &from, src_format, src_box);
   if (mapped)
      umd_resource_unmap(context, dst, &to);
   umd_resource_unmap(context, src, &from);
   return mapped;
}
