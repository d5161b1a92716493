/* SPDX-License-Identifier: MIT */

/* Stands in front of a context's functions, so that they cost no more outside strict mode. */

#include "util/format/u_format.h"

#include "base/debug.h"
#include "stages/strict/hooks.h"
#include "stages/strict/watch.h"

static void
set_watches(struct strict *strict, const struct jit_watch *watches)
{
   struct pool *pool = &strict->context->pool;

   scene_wait_for_all(strict->context);
   for (unsigned i = 0; i < pool->count; i++)
      pool->workers[i].jit.watches = watches;
}

static void
end_call(struct strict *strict)
{
   set_watches(strict, NULL);
   findings_report(&strict->findings, false);
}

static unsigned
filled_B(const struct state *state, unsigned slot)
{
   const struct stream_target *target = (const struct stream_target *)state->stream_targets[slot];

   return target ? target->filled_B : 0;
}

static void
draw_vbo(struct pipe_context *pipe, const struct pipe_draw_info *info, unsigned first_id,
         const struct pipe_draw_indirect_info *indirect,
         const struct pipe_draw_start_count_bias *range, unsigned range_count)
{
   struct strict *strict = context_of(pipe)->strict;
   const struct state *state = context_of(pipe)->state;
   unsigned before_B[PIPE_MAX_SO_BUFFERS];

   if (strict->is_blitting) {
      strict->inner.draw_vbo(pipe, info, first_id, indirect, range, range_count);
      return;
   }
   if (!prepare_draw(strict)) {
      context_no_memory(strict->context);
      return;
   }
   if (info->index_size && !info->has_user_indices && info->index.resource)
      fixed_check_indices(strict, info, range);
   for (unsigned i = 0; i < PIPE_MAX_SO_BUFFERS; i++)
      before_B[i] = filled_B(state, i);

   set_watches(strict, strict->watches);
   strict->inner.draw_vbo(pipe, info, first_id, indirect, range, range_count);
   end_call(strict);

   for (unsigned i = 0; i < PIPE_MAX_SO_BUFFERS; i++) {
      const struct pipe_stream_output_target *target = state->stream_targets[i];

      if (target) {
         marks_clear_bytes(target->buffer, target->buffer_offset + before_B[i],
                           filled_B(state, i) - before_B[i]);
      }
   }
}

static void
launch_grid(struct pipe_context *pipe, const struct pipe_grid_info *grid)
{
   struct strict *strict = context_of(pipe)->strict;

   if (!prepare_dispatch(strict)) {
      context_no_memory(strict->context);
      return;
   }
   strict->grid = grid->grid;
   set_watches(strict, strict->watches);
   strict->inner.launch_grid(pipe, grid);
   end_call(strict);
}

static void
note_clear(const struct pipe_surface *surface, struct shadow *aspect, unsigned x, unsigned y,
           unsigned width, unsigned height)
{
   if (surface->texture->target == PIPE_BUFFER) {
      const unsigned element_B = util_format_get_blocksize(surface->format);

      marks_clear_bytes(surface->texture, (surface->u.buf.first_element + x) * element_B,
                        width * element_B);
   } else {
      struct pipe_box box;

      u_box_3d(x, y, surface->u.tex.first_layer, width, height,
               surface->u.tex.last_layer - surface->u.tex.first_layer + 1, &box);
      marks_clear_aspect(aspect, surface->u.tex.level, &box);
   }
}

static void
clear_color(struct pipe_context *pipe, struct pipe_surface *surface,
            const union pipe_color_union *color, unsigned x, unsigned y, unsigned width,
            unsigned height, bool conditional)
{
   note_clear(surface, shadow_of(surface->texture), x, y, width, height);
   context_of(pipe)->strict->inner.clear_render_target(pipe, surface, color, x, y, width, height,
                                                       conditional);
}

static void
clear_depth_stencil(struct pipe_context *pipe, struct pipe_surface *surface, unsigned aspects,
                    double depth, unsigned stencil, unsigned x, unsigned y, unsigned width,
                    unsigned height, bool conditional)
{
   struct shadow *shadow = shadow_of(surface->texture);

   if (aspects & PIPE_CLEAR_DEPTH || surface->format == PIPE_FORMAT_S8_UINT)
      note_clear(surface, shadow, x, y, width, height);
   if (aspects & PIPE_CLEAR_STENCIL && shadow)
      note_clear(surface, shadow->stencil, x, y, width, height);
   context_of(pipe)->strict->inner.clear_depth_stencil(pipe, surface, aspects, depth, stencil, x, y,
                                                       width, height, conditional);
}

static void
blit(struct pipe_context *pipe, const struct pipe_blit_info *info)
{
   struct strict *strict = context_of(pipe)->strict;

   /* Marks are not mirrored. */
   if (info->src.box.width < 0 || info->src.box.height < 0) {
      marks_clear(info->dst.resource, info->dst.level, &info->dst.box);
   } else {
      strict_note_copy(strict, info->dst.resource, info->dst.level, &info->dst.box,
                       info->src.resource, info->src.level, &info->src.box);
   }
   strict->is_blitting = true;
   strict->inner.blit(pipe, info);
   strict->is_blitting = false;
}

static bool
get_query_result(struct pipe_context *pipe, struct pipe_query *query, bool wait,
                 union pipe_query_result *result)
{
   struct strict *strict = context_of(pipe)->strict;
   const bool is_ready = strict->inner.get_query_result(pipe, query, wait, result);

   if (is_ready)
      stream_end_all_uses(strict);
   return is_ready;
}

struct strict *
strict_of(struct pipe_context *pipe)
{
   return pipe->draw_vbo == draw_vbo ? context_of(pipe)->strict : NULL;
}

void
strict_name_call(struct strict *strict, const char *call)
{
   strict->call = call;
   strict->call_count++;
}

bool
strict_create(struct context *context)
{
   struct pipe_context *pipe = &context->base;
   const char *trace = getenv("WEFT_TRACE");

   if (!debug_enabled(DEBUG_FLAG_STRICT))
      return true;

   struct strict *strict = context->strict =
      calloc(1, sizeof(*strict) + context->pool.count * sizeof(*strict->groups));
   if (!strict)
      return false;

   strict->context = context;
   strict->inner = *pipe;
   strict->group_count = context->pool.count;

   strict->is_traced = trace && *trace;
   pthread_mutex_init(&strict->streams_lock, NULL);
   list_inithead(&strict->used_streams);
   for (unsigned i = 0; i < context->pool.count; i++)
      context->pool.workers[i].jit.receive_probe = receive_probe;

   pipe->draw_vbo = draw_vbo;
   pipe->launch_grid = launch_grid;
   pipe->clear_render_target = clear_color;
   pipe->clear_depth_stencil = clear_depth_stencil;
   pipe->blit = blit;
   pipe->get_query_result = get_query_result;
   return findings_init(&strict->findings);
}

void
strict_destroy(struct strict *strict)
{
   if (!strict)
      return;

   findings_fini(&strict->findings);
   for (unsigned i = 0; i < strict->group_count; i++)
      scratch_fini(&strict->groups[i].memory);
   pthread_mutex_destroy(&strict->streams_lock);
   free(strict);
}
