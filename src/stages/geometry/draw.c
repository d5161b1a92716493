/* SPDX-License-Identifier: MIT */

/* Works out from the state what a draw's batches need, and runs them. */

#include "nir_xfb_info.h"
#include "util/format/u_format.h"

#include "stages/bindings.h"
#include "stages/geometry/batch.h"

static const enum pipe_shader_type geometry_stages[] = {
   PIPE_SHADER_VERTEX,
   PIPE_SHADER_TESS_CTRL,
   PIPE_SHADER_TESS_EVAL,
   PIPE_SHADER_GEOMETRY,
};

static bool
choose_fetcher(struct context *context, const struct pipe_vertex_element *element,
               struct fetcher *fetcher)
{
   const struct state *state = context->state;
   const struct pipe_vertex_buffer *slot = &state->vertex_buffers[element->vertex_buffer_index];
   const struct jit_step_key key = jit_step_key(JIT_STEP_FETCH, element->src_format);

   *fetcher = (struct fetcher){NULL, resource_no_view.data, element->src_stride, 0,
                               element->instance_divisor};
   if (element->src_format && element->vertex_buffer_index < state->vertex_buffer_count)
      fetcher->buffer = slot->buffer.resource;
   if (!fetcher->buffer)
      return true;

   const uint64_t start_B = (uint64_t)slot->buffer_offset + element->src_offset;
   const uint64_t end_B = start_B + util_format_get_blocksize(element->src_format);

   if (end_B <= fetcher->buffer->width0) {
      fetcher->data = stages_resource(fetcher->buffer)->data + start_B;
      fetcher->elements =
         fetcher->stride_B ? (fetcher->buffer->width0 - end_B) / fetcher->stride_B + 1 : 1;
   }
   fetcher->code = shader_find_step(context, &key);
   return fetcher->code;
}

static bool
choose_fetchers(struct context *context)
{
   static const struct vertex_elements none;
   const struct state *state = context->state;
   const struct vertex_elements *elements = state->elements ? state->elements : &none;
   struct draw *draw = &context->draw;

   draw->fetcher_count = 0;
   u_foreach_bit(i, stage_info(&state->stages[PIPE_SHADER_VERTEX])->inputs) {
      if (!choose_fetcher(context, &elements->elements[i], &draw->fetchers[draw->fetcher_count++]))
         return false;
   }
   return true;
}

/* From the last stage back. A hull shader without control points passes on those that it gets. */
static void
lay_out_vertices(const struct state *state, struct draw *draw)
{
   const struct jit_shader_info *pixel = stage_info(&state->stages[PIPE_SHADER_FRAGMENT]);
   uint32_t read = pixel ? pixel->inputs : 0;

   draw->last = NULL;
   for (unsigned i = ARRAY_SIZE(geometry_stages); i--;) {
      const struct stage *stage = &state->stages[geometry_stages[i]];
      struct program *program = &draw->programs[geometry_stages[i]];
      const struct jit_shader_info *info = program->info = stage_info(stage);

      if (!info)
         continue;
      if (!draw->last) {
         draw->last = program;
         draw->stream_output = stage->shader->stream_output;
      }

      const bool passes_on = info->stage == MESA_SHADER_TESS_CTRL && !info->outputs;
      const unsigned registers = JIT_VERTEX_GENERIC + util_last_bit(info->outputs | read);

      program->position_B = -info->first_output * JIT_REGISTER_B;
      program->vertex_B = program->position_B + registers * JIT_REGISTER_B;
      program->has_gaps = read & ~info->outputs || info->stage == MESA_SHADER_TESS_CTRL;
      read = info->inputs | (passes_on ? read : 0);
   }
}

/* Whether a shader's atomics need an order, or stages share a UAV that may be written. */
static bool
needs_order(const struct state *state)
{
   uint64_t used = 0, shared = 0, written = 0;

   for (unsigned type = 0; type <= PIPE_SHADER_FRAGMENT; type++) {
      const struct jit_shader_info *info = stage_info(&state->stages[type]);

      if (!info || !info->images)
         continue;
      if (info->ordered && type != PIPE_SHADER_FRAGMENT)
         return true;
      shared |= used & info->images;
      used |= info->images;
      written |= info->writes_memory ? info->images : 0;
   }
   return shared & written;
}

static bool
prepare_programs(struct context *context)
{
   struct draw *draw = &context->draw;

   arena_rewind(&context->call_memory);
   draw->frame_B = 0;
   for (unsigned i = 0; i < ARRAY_SIZE(geometry_stages); i++) {
      struct stage *stage = &context->state->stages[geometry_stages[i]];
      struct program *program = &draw->programs[geometry_stages[i]];

      if (!program->info)
         continue;
      if (!bindings_prepare(context, stage, &program->bindings))
         return false;

      program->code = stage->code;
      draw->frame_B = MAX2(draw->frame_B, stage->code->frame_B);
   }
   return true;
}

static void
wait_for_buffer(struct context *context, struct pipe_resource *buffer, bool writes)
{
   if (buffer)
      scene_wait(context, scene_last_use(buffer, writes));
}

static void
wait_for_buffers(struct context *context)
{
   const struct draw *draw = &context->draw;

   for (unsigned i = 0; i < draw->fetcher_count; i++)
      wait_for_buffer(context, draw->fetchers[i].buffer, false);

   u_foreach_bit(i, draw->stream_output ? draw->stream_output->buffers_written : 0) {
      const struct pipe_stream_output_target *target = context->state->stream_targets[i];

      wait_for_buffer(context, target ? target->buffer : NULL, true);
   }
}

static void
describe_input(struct context *context, const struct pipe_draw_info *info,
               const struct pipe_draw_start_count_bias *range)
{
   struct draw *draw = &context->draw;
   struct assembler *assembler = &draw->assembler;

   *assembler = assembler_of(info, range->count, context->state->patch_vertices,
                             draw->programs[PIPE_SHADER_GEOMETRY].info);
   draw->base_vertex = info->index_size ? (uint32_t)range->index_bias : range->start;
   draw->first_instance = info->start_instance;

   if (info->index_size && info->has_user_indices) {
      assembler->indices =
         (const uint8_t *)info->index.user + (size_t)range->start * info->index_size;
      assembler->index_count = range->count;
   } else if (info->index_size && info->index.resource) {
      const uint32_t total = info->index.resource->width0 / info->index_size,
                     start = MIN2(range->start, total);

      wait_for_buffer(context, info->index.resource, false);
      assembler->indices =
         stages_resource(info->index.resource)->data + (size_t)start * info->index_size;
      assembler->index_count = total - start;
   }
}

static void
draw_vbo(struct pipe_context *pipe, const struct pipe_draw_info *info, unsigned first_id,
         const struct pipe_draw_indirect_info *indirect,
         const struct pipe_draw_start_count_bias *range, unsigned range_count)
{
   struct context *context = context_of(pipe);
   struct state *state = context->state;
   struct draw *draw = &context->draw;

   assert(!indirect && range_count == 1);
   if (!range->count || !info->instance_count || context->pool.timed_out)
      return;

   shader_trim_steps(context);
   if (state->dirty & DIRTY_VERTEX_INPUT && !choose_fetchers(context))
      return;
   if (state->dirty & DIRTY_SETUP) {
      lay_out_vertices(state, draw);
      draw->is_serial = needs_order(state);
      setup_init(&draw->setup, state, draw->last->info);
   }
   state->dirty &= ~(DIRTY_VERTEX_INPUT | DIRTY_SETUP);

   /* These may end the scene, so pixels come last. */
   describe_input(context, info, range);
   wait_for_buffers(context);
   if (!prepare_programs(context) || (draw->setup.rasterizes && !pixels_prepare(context)))
      return;

   draw->setup.spread = context->pixels.pipeline.positions > 1 ? SUBPIXELS / 2 : 0;
   batch_run_all(context);

   if (context->building->ordered)
      scene_submit(context, context_caller(context));
   else
      scene_submit_if_idle(context);
}

void
draw_init_context(struct pipe_context *pipe)
{
   pipe->draw_vbo = draw_vbo;
}
