/* SPDX-License-Identifier: MIT */

#include "stages/pixel/list.h"

#include "stages/query.h"
#include "stages/strict/hooks.h"

void
list_begin(struct pixel_list *list, struct turn turn)
{
   list->turn = turn;
   list->draw = NULL;
   list->next_primitive = (struct jit_primitive *)turn.worker->pixel_memory.data;
}

/* With a forced count, any of the rasterizer's samples covers all of the target's (§3.5.6.2). */
static void
mask_samples(const struct pixel_pipeline *pipeline, struct jit_block *block,
             struct jit_samples *samples)
{
   const bool is_forced = pipeline->state.samples != pipeline->state.raster_samples;

   block->pixels = 0;
   for (unsigned i = 0; i < pipeline->state.samples; i++) {
      samples->alive[i] = pipeline->sample_mask >> i & 1 ? block->touched : 0;
      if (!is_forced)
         samples->alive[i] = samples->covered[i] &= samples->alive[i];
      block->pixels |= samples->alive[i];
   }
}

void
list_trim(struct pixel_list *list, unsigned first, struct rect area, unsigned positions)
{
   const struct pixel_pipeline *pipeline = list->pipeline;
   const bool is_masked = pipeline->state.samples != pipeline->state.raster_samples ||
                          pipeline->sample_mask != BITFIELD_MASK(pipeline->state.samples);

   for (unsigned i = first; i < list->count; i++) {
      struct jit_block *block = &list->blocks[i];
      struct jit_samples *samples = &list->samples[i];
      const uint16_t touched = block->touched & block_lanes_within(0, block->x, area.x0, area.x1) &
                               block_lanes_within(1, block->y, area.y0, area.y1);
      const uint16_t spread = positions == 1 ? UINT16_MAX : 0;

      block->pixels = block->touched = touched;
      if (pipeline->is_plain)
         continue;

      for (unsigned sample = 0; sample < JIT_MAX_SAMPLES; sample++)
         samples->alive[sample] = samples->covered[sample] =
            (samples->covered[sample] | spread) & touched;
      if (is_masked)
         mask_samples(pipeline, block, samples);
   }
}

void
list_draw(struct pixel_list *list, const struct command *command, struct rect tile)
{
   if (command->draw != list->draw) {
      list_run(list, false);
      list->draw = command->draw;
      list->pipeline = command->draw->pipeline;
   }
   list->pipeline->rasterize(list, command, tile);
}

static uint64_t
count_invocations(const struct jit_pixel_call *call)
{
   unsigned count = 0;

   for (unsigned i = 0; i < call->base.count; i++)
      count += util_bitcount(call->blocks[i].pixels);
   return count;
}

/* With a forced count, the rasterizer's samples are counted (§20.4.6). */
static uint64_t
count_samples(const struct jit_pixel_call *call)
{
   const struct jit_pixel_state *state = call->state;
   unsigned count = 0;

   if (state->raster_samples == 1)
      return count_invocations(call);

   for (unsigned i = 0; i < call->base.count; i++) {
      const uint16_t *masks = state->samples == state->raster_samples ? call->samples[i].alive
                                                                      : call->samples[i].covered;

      for (unsigned sample = 0; sample < state->raster_samples; sample++)
         count += util_bitcount(masks[sample] & call->blocks[i].pixels);
   }
   return count;
}

static void
smooth_lines(const struct jit_pixel_call *call)
{
   for (size_t i = 0; i < call->base.count; i++) {
      const struct jit_block *block = &call->blocks[i];
      const struct primitive *line = block->primitive->shape;
      float *alpha =
         ((struct jit_pixel_outputs *)(call->outputs + i * call->outputs_B))->colors[0][3];

      for (unsigned pixel = 0; line->shape == SHAPE_SMOOTH_LINE && pixel < JIT_LANES; pixel++) {
         const unsigned x = pixel % BLOCK_PX, y = pixel / BLOCK_PX, lane = jit_block_lane(x, y);

         if (block->pixels >> lane & 1)
            alpha[lane] *= smooth_line_coverage(line, block->x + x, block->y + y);
      }
   }
}

static void
shade(struct pixel_list *list, struct jit_pixel_call *call, bool is_last)
{
   if (list->pipeline->clears_outputs)
      memset(call->outputs, 0, (size_t)call->base.count * call->outputs_B);
   turn_run_shader(&list->turn, list->draw->shader, &call->base, is_last);
   if (list->pipeline->smooths_lines)
      smooth_lines(call);
}

static void
run_steps(struct pixel_list *list, struct jit_pixel_call *call, bool is_last)
{
   const struct pixel_pipeline *pipeline = list->pipeline;
   struct query_mark *mark = list->draw->mark;

   if (unlikely(call->base.thread->watches))
      strict_check_depth(call);
   if (pipeline->early_depth)
      jit_run(pipeline->early_depth, call);
   if (mark && pipeline->counts_early)
      mark->samples += count_samples(call);
   if (mark && pipeline->has_shader)
      mark->invocations += count_invocations(call);
   if (pipeline->runs_shader)
      shade(list, call, is_last);
   if (pipeline->coverage)
      jit_run(pipeline->coverage, call);
   if (pipeline->late_depth)
      jit_run(pipeline->late_depth, call);
   if (mark && !pipeline->counts_early)
      mark->samples += count_samples(call);
   if (unlikely(call->base.thread->watches))
      strict_check_merges(call);

   u_foreach_bit(target, pipeline->targets) {
      call->target = target;
      jit_run(pipeline->merges[target], call);
   }
}

/* §3.5.4.1 */
static void
run_each_sample(struct pixel_list *list, struct jit_pixel_call *call, bool is_last)
{
   for (call->sample = 0; call->sample < call->state->samples; call->sample++) {
      for (unsigned i = 0; i < call->base.count; i++) {
         struct jit_samples *samples = &call->samples[i];

         memset(samples->alive, 0, sizeof(samples->alive));
         call->blocks[i].pixels = samples->alive[call->sample] = samples->covered[call->sample];
      }
      run_steps(list, call, is_last && call->sample + 1 == call->state->samples);
   }
}

void
list_run(struct pixel_list *list, bool is_last)
{
   if (!list->count)
      return;

   const struct pixel_pipeline *pipeline = list->pipeline;
   struct worker *worker = list->turn.worker;
   uint8_t *outputs =
      worker->pixel_memory.data + (size_t)pipeline->capacity * pipeline->primitive_B;
   struct jit_pixel_call call = {
      .base = {list->draw->bindings, &worker->jit,
               .frames = outputs + (size_t)pipeline->capacity * pipeline->outputs_B,
               .frame_B = list->draw->frame_B},
      .state = &pipeline->state,
      .outputs = outputs,
      .outputs_B = pipeline->outputs_B,
      .layer = list->layer,
   };

   for (unsigned first = 0; first < list->count; first += pipeline->capacity) {
      call.base.count = MIN2(list->count - first, pipeline->capacity);
      call.blocks = &list->blocks[first];
      call.samples = &list->samples[first];
      call.inner_pixels = &list->inner_pixels[first];
      (pipeline->per_sample ? run_each_sample : run_steps)(
         list, &call, is_last && first + call.base.count == list->count);
   }
   if (pipeline->is_conservative)
      memset(list->inner_pixels, 0, list->count * sizeof(*list->inner_pixels));
   list->count = 0;
   list->next_primitive = (struct jit_primitive *)worker->pixel_memory.data;
}
